"""Snapshots of an environment's first worlds, and clips, which are runs of them."""

import math
import time
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from hyperray.core.arrays import Arrays, to_host
from hyperray.envs.batch import BatchEnv

WORLDS = 16
FPS = 30

_CLIP_SECONDS = 3.0  # simulated
_CLIP_WAIT = 0.4  # real seconds, for which a slow environment's viewer lags
_CLIP_BYTES = 2**24


class Clip(NamedTuple):
    """Snapshots `dt` apart, stacked along a first axis."""

    arrays: Arrays
    dt: float

    @property
    def length(self) -> int:
        return len(self.arrays["steps"])

    def at(self, index: int) -> Arrays:
        return {name: array[index] for name, array in self.arrays.items()}


def clip_of(snapshots: list[Arrays], dt: float) -> Clip:
    return Clip({name: np.stack([each[name] for each in snapshots]) for name in snapshots[0]}, dt)


def snapshot(env: BatchEnv) -> Arrays:
    """What it takes to draw its first worlds. "steps" has a row for each."""
    return env._viewer_snapshot(WORLDS) | {"steps": to_host(env.steps[:WORLDS])}


class Recorder:
    """Call it after each step that is watched. It takes at most about `FPS` snapshots a second.

    An environment that outruns real time is recorded for a few simulated seconds, and then left
    alone while those play.
    """

    def __init__(self, env: BatchEnv, publish: Callable[[Clip], None]) -> None:
        self._env, self._publish = env, publish
        self._stride = max(1, round(1 / FPS / env.dt))
        self._dt = self._stride * env.dt
        self._snapshots: list[Arrays] = []
        self._steps, self._began, self._resume = 0, 0.0, -math.inf

    def __call__(self, now: float) -> None:
        if now < self._resume:
            return
        self._steps += 1
        if self._steps % self._stride:
            return
        taken = self._snapshots
        if not taken:
            self._began = now
        taken.append(snapshot(self._env))
        size = len(taken) * sum(array.nbytes for array in taken[0].values())
        seconds = len(taken) * self._dt
        if seconds >= _CLIP_SECONDS or now - self._began >= _CLIP_WAIT or size >= _CLIP_BYTES:
            self._snapshots, self._resume = [], self._began + min(seconds, _CLIP_SECONDS)
            self._publish(clip_of(taken, self._dt))

    def forget(self) -> None:
        """Drop an unfinished clip, which would be old by the time that it is finished."""
        if self._snapshots and time.monotonic() - self._began > _CLIP_WAIT:
            self._snapshots = []

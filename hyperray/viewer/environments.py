"""Watching an environment of this process. Its thread copies a few rows, and draws nothing."""

import math
import threading
import time

import numpy as np
from gymnasium.vector import AsyncVectorEnv, AutoresetMode, SyncVectorEnv

from hyperray.core.arrays import Array, Mask, OffHost, to_host
from hyperray.core.errors import InputError
from hyperray.envs.batch import BatchEnv, batch_of
from hyperray.envs.watching.clips import Clip, Recorder, clip_of, snapshot
from hyperray.envs.watching.painters import painter_of
from hyperray.viewer.curves import panels
from hyperray.viewer.subject import Answer, Json, Picture, Query, Subject
from hyperray.viewer.worlds import Showing, WorldPictures

_PATIENCE_SECONDS, _IDLE_SECONDS = 2.0, 0.5
_KEPT_ROWS = 4096


class Episodes:
    """The returns and lengths of finished episodes. Old rows are merged, so memory is bounded."""

    def __init__(self, env: BatchEnv) -> None:
        self.steps, self._mode = 0, env.autoreset_mode
        self._returns, self._starts = np.zeros(env.num_envs), np.zeros(env.num_envs, np.int64)
        # Episodes, and their sums of the step, the return and the length.
        self._rows: list[tuple[float, ...]] = []

    def step(self, rewards: Array, ended: Mask) -> None:
        self.steps += 1
        self._returns += rewards
        if np.count_nonzero(ended):
            self._finish(ended)
            self._starts[ended] += self._mode is AutoresetMode.NEXT_STEP

    def reset(self, mask: Mask) -> None:
        if self._mode is AutoresetMode.DISABLED:  # a wrapper's time limit shows only as a reset
            self._finish(mask & (self._starts < self.steps))
        self._returns[mask], self._starts[mask] = 0, self.steps

    def _finish(self, ended: Mask) -> None:
        if count := int(np.count_nonzero(ended)):
            lengths = count * self.steps - self._starts[ended].sum()
            step = self.steps * len(self._returns)
            self._rows.append((count, count * step, self._returns[ended].sum(), lengths))
            self._returns[ended], self._starts[ended] = 0, self.steps
        if len(self._rows) == _KEPT_ROWS:
            self._rows = [*map(tuple, np.reshape(self._rows, (-1, 2, 4)).sum(axis=1).tolist())]

    def panels(self) -> list[Json]:
        counts, *sums = np.reshape(self._rows[:], (-1, 4)).T
        steps, returns, lengths = (each / counts for each in sums)
        return panels({"train/return": (steps, returns), "train/episode_length": (steps, lengths)})


class EnvironmentSubject(Subject):
    """While it is open, it is one of the environment's observers."""

    def __init__(self, env: object, threads: int) -> None:
        inner = getattr(env, "unwrapped", env)
        if isinstance(inner, SyncVectorEnv | AsyncVectorEnv):
            raise InputError(
                f"a {type(inner).__name__} steps its environments one by one, so the viewer cannot "
                "watch it. Make one of hyperray's with make_vec and no vectorization_mode"
                + ", or watch one world with view(env.unwrapped.envs[0])"
                * hasattr(inner, "envs")
            )
        if (batch := batch_of(env)) is None:
            raise InputError(
                "the viewer watches hyperray's environments, from gymnasium.make or make_vec, "
                f"and not {env!r:.80}"
            )
        batch._require_open()
        self._batch, self._pictures = batch, WorldPictures(painter_of(batch, threads))
        self.title = getattr(getattr(inner, "spec", None), "id", None) or type(batch).__name__
        self._episodes, self._record = Episodes(batch), Recorder(batch, self._show)
        self._showing: Showing | None = None
        self._reading = threading.Lock()  # held while the server's thread reads the environment
        # `_changed` is infinite during a change.
        self._watched_until, self._changed, self._settled = -math.inf, -math.inf, False
        batch.add_observer(self)

    def before_change(self) -> None:
        with self._reading:
            self._changed, self._settled = math.inf, False

    def after_step(self, rewards: Array, ended: Mask) -> None:
        self._episodes.step(to_host(rewards), to_host(ended))
        if (now := time.monotonic()) < self._watched_until:
            self._record(now)

    def after_reset(self, mask: Mask) -> None:
        self._episodes.reset(to_host(mask))

    def after_change(self) -> None:
        self._changed = time.monotonic()

    def _show(self, clip: Clip) -> None:
        self._showing = Showing(clip, time.monotonic())

    def answers(self) -> dict[str, Answer]:
        return {"about": self._about, "live": self._live, "progress": self._progress}

    def _about(self, _: Query) -> Json:
        return {"kind": "worlds", "title": self.title, "live": True, "replays": False}

    def _progress(self, _: Query) -> Json:
        batch, idle = self._batch, time.monotonic() - self._changed > _PATIENCE_SECONDS
        return {
            "status": "closed" if batch.closed else "idle" if idle else "running",
            "facts": {
                "Worlds": f"{batch.num_envs:,}",
                "Steps": f"{self._episodes.steps * batch.num_envs:,}",
                "One step": f"{batch.dt:g} s",
            },
            "panels": self._episodes.panels(),
            "saved": [],
        }

    def _live(self, query: Query) -> Picture | Json | None:
        now = time.monotonic()
        if now > self._watched_until:
            self._record.forget()
        self._watched_until = now + _PATIENCE_SECONDS
        self._settle(now)
        if self._showing is None:
            return {"waiting": "Waiting for the environment to step"}
        return self._pictures.live(self._showing, query, {})

    def _settle(self, now: float) -> None:
        """Show where an environment stopped, as at the end of a notebook's cell."""
        playing = self._showing is not None and self._showing.overdue < 0
        with self._reading:
            if self._settled or playing or now - self._changed < _IDLE_SECONDS:
                return
            # Only a GPU's own thread may bring its arrays to the host.
            if self._batch._started and not isinstance(self._batch.counters, OffHost):
                self._record.forget()
                self._show(clip_of([snapshot(self._batch)], self._batch.dt))
                self._settled = True

    def close(self) -> None:
        self._batch.remove_observer(self)
        self._pictures.close()

"""A training run's worlds, for a viewer in another process. Two files in the run's folder carry it.

The viewer keeps touching `WATCHED`, and only while that goes on does the trainer write `CLIP`.
"""

import contextlib
import math
import time
import warnings
import zipfile
from pathlib import Path

import numpy as np

from hyperray.core.errors import InputError
from hyperray.core.files import atomic_path
from hyperray.envs.batch import batch_of
from hyperray.envs.watching.clips import Clip, Recorder

WATCHED, CLIP = ".watched", ".clip.npz"
CLIP_VERSION = 1

_LOOK_SECONDS, _PATIENCE_SECONDS = 0.5, 3.0
_MAX_CLIP_BYTES = 2**28


class Broadcast:
    """Call it after each step of `env`. Unwatched, that costs one reading of the clock."""

    def __init__(self, env: object, folder: Path) -> None:
        self._folder = folder
        self._record = Recorder(batch, self._write) if (batch := batch_of(env)) else None
        self._next_look, self._until, self._touched = -math.inf, -math.inf, 0

    def __call__(self) -> None:
        now = time.monotonic()
        if now >= self._next_look:
            self._look(now)
        if now < self._until and self._record:
            try:
                self._record(now)
            except Exception as error:  # nothing that a viewer asks for may end the training
                self._record = None
                warnings.warn(f"this run can no longer be watched: {error}", stacklevel=1)

    def _look(self, now: float) -> None:
        self._next_look = now + _LOOK_SECONDS
        if now >= self._until and self._record:
            self._record.forget()
        with contextlib.suppress(OSError):
            # A change counts, and not the time itself, which may come from another host's clock.
            touched = (self._folder / WATCHED).lstat().st_mtime_ns
            if touched != self._touched:
                self._touched, self._until = touched, now + _PATIENCE_SECONDS

    def _write(self, clip: Clip) -> None:
        with atomic_path(self._folder / CLIP) as draft:
            np.savez(draft, allow_pickle=False, version=CLIP_VERSION, dt=clip.dt, **clip.arrays)

    def close(self) -> None:
        for name in (WATCHED, CLIP):
            with contextlib.suppress(OSError):
                (self._folder / name).unlink()


def read_clip(path: Path) -> Clip:
    try:
        with zipfile.ZipFile(path) as stored:
            if sum(entry.file_size for entry in stored.infolist()) > _MAX_CLIP_BYTES:
                raise ValueError(f"it is past the limit of {_MAX_CLIP_BYTES:,} bytes")
            arrays = {
                name.removesuffix(".npy"): np.lib.format.read_array(stored.open(name))
                for name in stored.namelist()
            }
        if arrays.pop("version") != CLIP_VERSION:
            raise ValueError("another version of hyperray wrote it")
        dt = float(arrays.pop("dt"))
        if not (dt > 0 and len(arrays["steps"])):
            raise ValueError("it is empty")
    except Exception as error:  # zipfile, its decompressors and NumPy each raise their own
        raise InputError(f"cannot read {path}: {error}") from None
    return Clip(arrays, dt)

"""Keyframed assets, whose one joint coordinate is the time."""

import functools
from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass
from typing import Literal

import numpy as np

from hyperray.core.checks import real_array
from hyperray.core.poses import Floats, rotation_matrices
from hyperray.core.rigid import slerp
from hyperray.scene.asset import Asset
from hyperray.scene.fields import Record, frozen
from hyperray.scene.placing import affine

Interpolation = Literal["STEP", "LINEAR", "CUBICSPLINE"]


@dataclass(frozen=True, eq=False)
class Track(Record):
    """Vectors, or unit (w, x, y, z) quaternions, at increasing times. The ends hold.

    A cubic track has `slopes` of (2, keys, width): into each key, and out of it.
    """

    times: Floats
    values: Floats
    interpolation: Interpolation = "STEP"
    slopes: Floats | None = None

    def at(self, times: Floats) -> Floats:
        """(N, width), or (1, width) from a track of one key."""
        if len(self.times) == 1:
            return self.values
        times = np.clip(times, self.times[0], self.times[-1])
        keys = np.searchsorted(self.times, times, side="right") - 1
        if self.interpolation == "STEP":
            return self.values[keys]
        keys = np.minimum(keys, len(self.times) - 2)
        span = self.times[keys + 1, None] - self.times[keys, None]
        share = (times - self.times[keys])[:, None] / span
        start, end = self.values[keys], self.values[keys + 1]
        is_rotation = start.shape[1] == 4
        if self.slopes is None:
            return slerp(start, end, share[:, 0]) if is_rotation else start + (end - start) * share
        bend = (1 - share) * self.slopes[1, keys] - share * self.slopes[0, keys + 1]
        values: Floats = start + (end - start) * share**2 * (3 - 2 * share)
        values += span * share * (1 - share) * bend
        if is_rotation:
            # Between q and −q, which are one rotation, the spline can pass through zero.
            values = np.where(np.abs(values).max(axis=1, keepdims=True) < 1e-9, start, values)
            values /= np.linalg.norm(values, axis=1, keepdims=True)
        return values


@dataclass(frozen=True, eq=False, repr=False)
class AnimatedAsset(Asset):
    """`tracks` has the translation, rotation and scale that stand in for some links' joints."""

    _: KW_ONLY
    tracks: Mapping[int, tuple[Track, Track, Track]]
    last_key: float
    loop: bool

    @property
    def duration(self) -> float:
        return self.last_key

    @functools.cached_property
    def rest(self) -> Floats:
        return frozen(np.zeros(1))

    def link_transforms(self, joints: Floats) -> Floats:
        times = real_array("joints", joints, (None, 1), np.float64)[:, 0]
        times = times % self.last_key if self.loop and self.last_key > 0 else times
        transforms = np.empty((len(times), len(self.links), 4, 4))
        with np.errstate(over="ignore", invalid="ignore"):  # a render refuses what reaches so far
            for index, link in enumerate(self.links):
                own = link.origin
                if index in self.tracks:
                    shift, turn, size = (track.at(times) for track in self.tracks[index])
                    linear = rotation_matrices(turn) * size[:, None]
                    own = own @ affine(np.broadcast_to(linear, (len(times), 3, 3)), shift)
                parent = link.parent
                transforms[:, index] = own if parent is None else transforms[:, parent] @ own
        return transforms

    def __repr__(self) -> str:
        return f"<Asset {self.name!r}: {len(self.links)} links, animated for {self.last_key:g} s>"

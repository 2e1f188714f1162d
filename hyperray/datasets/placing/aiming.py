"""Cameras that have a target at a chosen pixel and distance, within ranges of pose."""

import math
from typing import NamedTuple, Self

import numpy as np

from hyperray.camera.camera import Camera
from hyperray.core.errors import SceneError
from hyperray.core.poses import Floats, look_at
from hyperray.core.rigid import multiply, quaternion_of, rotate
from hyperray.datasets.placing.entries import Span
from hyperray.planning.free_space import FreeSpace
from hyperray.planning.surroundings import (
    AROUND,
    DOWN,
    UP,
    Flags,
    Surroundings,
    cast_fans,
    directions,
)

_SMALLEST = 0.06  # the share of the image's side that a target's size spans
_ROUNDS = 20
_LEAST_SEEN = 0.35
_CLEARANCE = 0.2  # metres, and less beside a small target
_USUAL_ROLL = 4.0  # a standard deviation, in degrees
_TO_THE_FLOOR = np.vstack([DOWN, 0.8 * AROUND[::2] + DOWN])


class PoseRanges(NamedTuple):
    """Metres over the floor or the ground, and degrees. A positive pitch looks up."""

    height: Span | None = None
    pitch: Span | None = None
    roll: Span | None = None

    @classmethod
    def of(cls, holder: object) -> Self:
        return cls(*(getattr(holder, name) for name in cls._fields))

    def admits_height(self, space: FreeSpace, places: Floats) -> Flags:
        if not self.height:
            return np.ones(len(places), bool)
        heights = heights_of(space, places)
        slack = 0.02 * self.height[0] if self.height[0] == self.height[1] else 0
        return np.asarray(abs(heights - heights.clip(*self.height)) <= slack)

    def places(
        self, space: FreeSpace, count: int, clearance: float, stream: np.random.Generator
    ) -> Floats:
        """Points of free space, raised or lowered to the range of heights."""
        if not self.height:
            return space.sample(count, clearance, stream)
        found, clearance = np.empty((0, 3)), min(clearance, 0.7 * self.height[0])
        for _ in range(_ROUNDS):
            starts = space.sample(2 * count, clearance, stream)
            rises = stream.uniform(*self.height, len(starts)) - heights_of(space, starts)
            places, ways = starts + np.outer(rises, UP), np.where(rises[:, None] > 0, UP, DOWN)
            fits = space.probe.clearance(places, 1.01 * clearance) >= clearance
            if not space.terrain:
                fits &= np.isinf(space.probe.raycast(starts, ways, abs(rises))["range"])
            fits &= self.admits_height(space, places) & space.admits(
                Surroundings.of(space.probe, places)
            )
            if len(found := np.vstack([found, places[fits]])) >= count:
                return found[:count]
        raise SceneError(
            f"{space.scene.name or 'the scene'} has next to no free space at a height of "
            f"{self.height[0]:g} to {self.height[1]:g} m"
        )

    def turns(self, usual_pitch: Span, count: int, stream: np.random.Generator) -> Floats:
        pitches = np.radians(stream.uniform(*self.pitch or usual_pitch, count))
        level = look_at((0, 0, 0), directions(stream.uniform(0, math.tau, count), pitches))
        rolls = (
            stream.uniform(*self.roll, count) if self.roll else stream.normal(0, _USUAL_ROLL, count)
        )
        return multiply(level[:, 3:], quaternion_of(np.outer(np.radians(rolls), (1.0, 0.0, 0.0))))


def heights_of(space: FreeSpace, places: Floats) -> Floats:
    if space.terrain:
        return places[:, 2] - space.ground(places)
    # Some of the rays pass a table.
    drops = cast_fans(space.probe, places, _TO_THE_FLOOR)["range"] / np.linalg.norm(
        _TO_THE_FLOOR, axis=1
    )
    return np.asarray(np.where(np.isfinite(drops), drops, 0).max(axis=1))


def pixel_rays(camera: Camera, count: int, stream: np.random.Generator) -> Floats:
    """Through pixels from all over the image, in the camera's frame."""
    sides = np.array([camera.width, camera.height])
    pixels = stream.uniform(0, sides - 1, (count, 2))
    rays = camera.unproject(np.rint(pixels) if camera.model == "lidar" else pixels)
    return np.where(np.isnan(rays), (1, 0, 0), rays)  # off the lens


def furthest(camera: Camera, sizes: Floats) -> Floats:
    """The distances at which things look as small as they usually may."""
    across = math.sqrt(camera.width * camera.height)
    spread = 1.0 if camera.model == "lidar" else min(across / camera.K[0, 0], 1.5)
    return sizes / (spread * _SMALLEST)


def usual_distances(camera: Camera, sizes: Floats, stream: np.random.Generator) -> Floats:
    """At which things look small as often as large."""
    return furthest(camera, sizes) * log_uniform((_SMALLEST, 1), len(sizes), stream)


def log_uniform(ends: Span, count: int, stream: np.random.Generator) -> Floats:
    return np.asarray(ends[0] * (ends[1] / ends[0]) ** stream.random(count))


def aimed(turns: Floats, rays: Floats, targets: Floats, distances: Floats) -> Floats:
    """The poses from which each target lies along a ray of the camera."""
    return np.hstack([targets - distances[:, None] * rotate(turns, rays), turns])


def good_views(
    space: FreeSpace, ranges: PoseRanges, places: Floats, points: Floats, own: np.ndarray | int = -1
) -> np.ndarray:
    """The rows of places that are free, and see enough of their target's (N, K, 3) points.

    `own` is the instance of each target that is a part of the scene.
    """
    offsets = points - places[:, None]
    distances = np.linalg.norm(offsets, axis=2)
    needed = np.minimum(_CLEARANCE, 0.3 * distances.min(axis=1))
    rows = np.flatnonzero(space.probe.clearance(places, 1.01 * needed) >= needed)
    rows = rows[ranges.admits_height(space, places[rows])]
    hits = space.probe.raycast(places[rows, None], offsets[rows], distances[rows])
    if isinstance(own, int):
        is_seen = np.isinf(hits["range"])
    else:
        is_seen = hits["instance"] == own[rows, None]
    return np.asarray(rows[is_seen.mean(axis=1) >= _LEAST_SEEN])


def firsts_in_free_space(space: FreeSpace, places: Floats, owners: np.ndarray) -> np.ndarray:
    """The row of each owner's first place, unless that is outside the rooms or in a building."""
    rows = np.unique(owners, return_index=True)[1]
    return rows[space.admits(Surroundings.of(space.probe, places[rows]))]

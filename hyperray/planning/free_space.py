"""Where a drone or a camera can be: in a scene's rooms, over its ground, or else around it."""

import copy
import itertools
import warnings
import weakref

import numpy as np
from numpy.typing import NDArray

from hyperray.core.checks import real_number, whole_number
from hyperray.core.errors import InputError
from hyperray.core.memory import require_memory
from hyperray.core.poses import MAX_COORDINATE, Floats
from hyperray.core.streams import random_stream
from hyperray.planning.rooms import Rooms, find_rooms
from hyperray.planning.surroundings import AROUND, Flags, Surroundings
from hyperray.planning.terrain import Altitude, Terrain, checked_altitude, find_terrain
from hyperray.render.probe import Probe
from hyperray.scene.bounds import has_horizon, subject_box
from hyperray.scene.fields import of_type
from hyperray.scene.scene import Scene

_BATCH = 1024
# Sampling gives up when fewer than one in this many candidates is usable.
_PATIENCE = 100_000

_surveys: weakref.WeakKeyDictionary[Scene, tuple[Floats, Terrain | None, Rooms | None]]
_surveys = weakref.WeakKeyDictionary()


def sample_free_space(
    scene: Scene,
    count: int,
    clearance: float = 0.4,
    seed: int = 0,
    *,
    altitude: Altitude | None = None,
) -> NDArray[np.float32]:
    """(count, 3) points, spread evenly through a scene's rooms.

    None is inside a wall or furniture, or above or outside the building. Outdoors they are over the
    ground. Any other scene gives points in the open air among and around its objects.

    Args:
        scene: The scene to sample.
        count: The number of points. A larger count only adds points to a smaller one.
        clearance: The least distance from any surface, in metres.
        seed: Fixes the points.
        altitude: Outdoors, the metres over the ground, or a (low, high) range.
    """
    count = whole_number("count", count, 0)
    require_memory(64 * count, f"a sample of {count:,} points")
    clearance = real_number("clearance", clearance, 0, MAX_COORDINATE / 10)
    stream = random_stream(seed, "free space")
    return FreeSpace(scene, altitude).sample(count, clearance, stream).astype(np.float32)


class FreeSpace:
    """A scene's probe, and what a survey of the scene found. A scene is surveyed once."""

    def __init__(self, scene: Scene, altitude: Altitude | None = None) -> None:
        self.scene = of_type("scene", scene, Scene)
        self.probe = Probe(scene)
        if scene not in _surveys:
            box = subject_box(scene.instances, scene.bounds)
            terrain = find_terrain(self.probe, scene, box)
            rooms = None if terrain else find_rooms(self.probe, box, scene.bounds)
            _surveys[scene] = box, terrain, rooms
        self.box, self.terrain, self._rooms = _surveys[scene]
        if altitude is not None:
            altitude = checked_altitude("altitude", altitude)
            self.widen()
            if not self.terrain:
                message = "altitude has no effect in a scene that is not outdoors"
                warnings.warn(message, stacklevel=2)
        self.altitude = altitude or (self.terrain.usual_altitude if self.terrain else (0.0, 0.0))

    def widen(self) -> None:
        """Take in a flat ground that was left out as a mere stage for what stands on it."""
        if not self.has_rooms and not has_horizon(self.scene.instances):
            terrain = find_terrain(self.probe, self.scene, self.scene.bounds)
            if terrain:
                self.box, self.terrain = self.scene.bounds, terrain

    def ground(self, places: Floats) -> Floats:
        """Outdoors, its height at (..., 2 or 3) places; NaN off the edge."""
        assert self.terrain
        return self.terrain.ground(self.probe, places)

    def plot(self, width: float) -> "FreeSpace":
        """Outdoors, just a square of it, in which there is much to fly around."""
        if not self.terrain:
            return self
        points = self.sample(32, 1.0, random_stream(0, "plot"))
        crowding = (1 - self.probe.clearance(points[:, None] + 5 * AROUND, 2.0) / 2).mean(axis=1)
        part, half = copy.copy(self), np.array([width / 2, width / 2, np.inf])
        part.box = (points[crowding.argmax()] + np.array([-half, half])).clip(*self.box)
        return part

    @property
    def has_rooms(self) -> bool:
        return self._rooms is not None

    def admits(self, around: Surroundings) -> Flags:
        """Which points have the surroundings of free space; a sealed cavity can have them too."""
        if self.terrain:
            return self.terrain.admit(around)
        return around.sky > 0.3 if self._rooms is None else self._rooms.admit(around)

    def sample(self, count: int, clearance: float, stream: np.random.Generator) -> Floats:
        """Candidates come in fixed batches, so a larger count only adds points to a smaller."""
        found, total = [np.empty((0, 3))], 0
        for tried in itertools.count(0, _BATCH):
            if total >= count:
                break
            if tried > _PATIENCE * (total + 1):
                raise InputError(
                    f"{self.scene.name or 'the scene'} has next to no free space that is "
                    f"{clearance:g} m from every surface; ask for less clearance"
                    + " or another altitude"
                    * bool(self.terrain)
                )
            anchors, points = self._candidates(clearance, stream)
            points = points.astype(np.float32).astype(np.float64)  # test what the caller gets
            clear = self.probe.clearance(points, 1.01 * clearance + 1e-6) > clearance
            if self._rooms is not None:  # keep clear of where a missing wall or ceiling would be
                low, high = self.box
                clear &= ((points >= low + clearance) & (points <= high - clearance)).all(axis=1)
            points = points[clear][self._in_sight(anchors[clear], points[clear])]
            found.append(points[self.admits(Surroundings.of(self.probe, points))])
            total += len(found[-1])
        return np.concatenate(found)[:count]

    def _candidates(self, clearance: float, stream: np.random.Generator) -> tuple[Floats, Floats]:
        """Places known to be free, and a random point near each."""
        if self._rooms is not None:
            anchors = stream.choice(self._rooms.centres, _BATCH)
            return anchors, anchors + self._rooms.grid.voxel * stream.uniform(
                -0.5, 0.5, (_BATCH, 3)
            )
        low, high = self.box
        if self.terrain:
            shares = stream.uniform(0, 1, (_BATCH, 3))
            margin = np.minimum(clearance, (high - low) / 4)
            points = low + margin + (high - low - 2 * margin) * shares
            # Over steep ground, rounding must not move a point after its height is chosen.
            points = points.astype(np.float32).astype(np.float64)
            lowest, highest = self.altitude
            points[:, 2] = self.ground(points) + lowest + (highest - lowest) * shares[:, 2]
            points = points[np.isfinite(points[:, 2])]
            return points, points
        size = float(np.max(high - low))
        margin = 2 * clearance + (0.15 * size or 1.0)
        points = stream.uniform(low - (margin, margin, 0), high + margin, (_BATCH, 3))
        return points, points

    def _in_sight(self, anchors: Floats, points: Floats) -> Flags:
        if self._rooms is None:
            return np.ones(len(points), bool)
        offsets = points - anchors
        offsets[~offsets.any(axis=1)] = 1e-9
        hits = self.probe.raycast(anchors, offsets, np.linalg.norm(offsets, axis=1))
        return np.asarray(np.isinf(hits["range"]))

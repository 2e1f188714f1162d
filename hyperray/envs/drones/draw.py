"""Candidate episodes in one scene, as a task's `plan` sees them."""

import copy
import math
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from hyperray.core.arrays import Array
from hyperray.core.streams import keyed_uniform
from hyperray.envs.drones.now import in_scene, turned
from hyperray.envs.drones.settings import Bounds
from hyperray.envs.drones.sites import Site


@dataclass
class Draw:
    """N candidate episodes in one scene, which `Task.plan` receives.

    An episode takes its first candidate that is not refused. A task may change `origin`, `heading`
    and `state`. Points and directions are in the episode's frame. Queries skip refused candidates,
    so refuse early; without a scene they meet nothing.

    Attributes:
        origin: (N, 3), the spawn point in the scene, in metres.
        heading: (N,), the spawn heading in radians.
        state: (N, agents, 13 + rotors), the drones' start in the episode's frame.
        station: (N, agents, 3), the point that each start lies around.
        radius: (N, agents), the radius of each drone's bounding sphere, in metres.
        valid: (N,) booleans for the candidates that are not yet refused.
    """

    keys: Array  # (N, 3): the world's key, the episode and the attempt
    site: Site | None
    radius: Array
    full_push: Array  # (N, agents): each drone's thrust at full command, in m/s²
    bounds: Bounds  # its position bound is for drones of their nominal size
    origin: Array = field(init=False)
    heading: Array = field(init=False)
    state: Array = field(init=False)
    station: Array = field(init=False)
    valid: Array = field(init=False)

    def __post_init__(self) -> None:
        self.valid = np.ones(len(self), np.bool_)
        self.origin = self.free_points("origin")
        self.heading = self.uniform("heading", 0, math.tau) * (self.site is not None)

    def __len__(self) -> int:
        return len(self.keys)

    @property
    def prepared(self) -> Any:
        """What the task's `prepare` returned for this scene."""
        return self.site.prepared if self.site else None

    def uniform(self, name: str, low: ArrayLike = 0.0, high: ArrayLike = 1.0, *shape: int) -> Array:
        """(N, *shape) uniform draws.

        Args:
            name: The same name gives the same draws, so give each use its own.
            low: The lowest value, which broadcasts to the draws.
            high: The highest value, likewise.
            *shape: The shape of one candidate's draws.
        """
        shares = keyed_uniform(0, f"plan {name}", self.keys, math.prod(shape))
        drawn: Array = np.add(low, np.subtract(high, low) * shares.reshape(len(self), *shape))
        return drawn

    def free_points(self, name: str, *shape: int) -> Array:
        """(N, *shape, 3) points of free space, in the scene's frame.

        Args:
            name: The same name gives the same points, so give each use its own.
            *shape: How many points each candidate gets.
        """
        if self.site is None:
            return np.zeros((len(self), *shape, 3))
        points = self.site.points
        return points[self.uniform(name, 0, len(points), *shape).astype(np.intp)]

    def require(self, condition: Array) -> None:
        """Refuse the candidates that do not meet a condition.

        Args:
            condition: (N, ...) booleans. A candidate's must all be true.
        """
        self.valid &= condition.all(axis=tuple(range(1, condition.ndim)))

    def survivors(self) -> tuple["Draw", Array]:
        """A Draw of only the candidates that are not yet refused, and their rows in this one.

        Use it for costly tests, and hand its verdict back with `draw.valid[rows] = few.valid`.
        """
        few, rows = copy.copy(self), np.flatnonzero(self.valid)
        for name in self.__dataclass_fields__:
            if isinstance(array := getattr(self, name, None), np.ndarray):
                setattr(few, name, array[rows])
        return few, rows

    def to_scene(self, points: Array) -> Array:
        """Points in the scene's frame.

        Args:
            points: (N, ..., 3) metres in the episode's frame.
        """
        return in_scene(points, self.origin, self.heading)

    def from_scene(self, points: Array) -> Array:
        """Points in the episode's frame.

        Args:
            points: (N, ..., 3) metres in the scene's frame.
        """
        origin = self.origin.reshape(-1, *(1,) * (points.ndim - 2), 3)
        return turned(points - origin, -self.heading)

    def require_clear(self, points: Array, distance: ArrayLike) -> None:
        """Refuse the candidates that have a point too near a surface.

        Args:
            points: (N, ..., 3), in metres.
            distance: The least clearance in metres, which broadcasts to the points.
        """
        if self.site is not None and self.valid.any():
            rows = self.valid.copy()
            wanted = np.broadcast_to(distance, points.shape[:-1])[rows].astype(np.float32)
            room = self.site.space.probe.clearance(self._placed(points, rows), wanted + 0.01)
            self.valid[rows] = (room >= wanted).all(axis=tuple(range(1, room.ndim)))

    def require_sight(self, starts: Array, ends: Array) -> None:
        """Refuse the candidates that have a surface between a start and its end.

        Args:
            starts: (N, ..., 3) points in metres.
            ends: (N, ..., 3) points in metres.
        """
        starts, ends = np.broadcast_arrays(starts, ends)
        ways = ends - starts
        self.require(np.isinf(self.raycast(starts, ways + 1e-9, np.linalg.norm(ways, axis=-1))))

    def raycast(self, starts: Array, directions: ArrayLike, reach: ArrayLike = math.inf) -> Array:
        """(N, ...) metres to the first surface; infinite if there is none within `reach`.

        Args:
            starts: (N, ..., 3) points in metres.
            directions: Vectors that broadcast with the starts.
            reach: How far to look, in metres.
        """
        starts, ways = np.broadcast_arrays(starts, np.asarray(directions, np.float64))
        ranges, rows = np.full(starts.shape[:-1], math.inf), self.valid
        if self.site is not None and rows.any():
            ranges[rows] = self.site.space.probe.raycast(
                self._placed(starts, rows),
                turned(ways[rows], self.heading[rows]),
                np.broadcast_to(reach, ranges.shape)[rows],
            )["range"]
        return ranges

    def _placed(self, points: Array, rows: Array) -> Array:
        return in_scene(points[rows], self.origin[rows], self.heading[rows])

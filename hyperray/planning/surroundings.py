"""What a fan of rays says about a point: whether it is walled in, roofed, or inside a solid."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from hyperray.core.poses import Floats
from hyperray.render.outputs import Frames
from hyperray.render.probe import Probe

Flags = NDArray[np.bool_]

DOWN, UP = (0.0, 0.0, -1.0), (0.0, 0.0, 1.0)

# Shares of level rays that must hit. A roof makes up for windows and a missing wall.
_WALLED, _WALLED_UNDER_ROOF = 0.85, 0.65
_LEVEL_NORMAL = 0.98


def directions(azimuths: ArrayLike, elevations: ArrayLike) -> Floats:
    """Unit vectors, from angles that broadcast together."""
    around, up = np.broadcast_arrays(azimuths, elevations)
    return np.stack([np.cos(around) * np.cos(up), np.sin(around) * np.cos(up), np.sin(up)], -1)


def cast_fans(probe: Probe, points: Floats, fan: ArrayLike) -> Frames:
    """Cast the same (..., 3) directions from each point. Results have shape (points, ...)."""
    return probe.raycast(np.expand_dims(points, tuple(range(1, np.ndim(fan)))), fan)


# No ray runs along an axis, where seams and gaps line up.
AROUND = directions((np.arange(16) + 0.3) * np.pi / 8, 0.0)
_ABOVE = directions((np.arange(12) + 0.7) * np.pi / 6, np.radians(35))
_DETAIL_ELEVATIONS = np.linspace(-0.6, 0.3, 24)


def crosses_edge(first: Frames, second: Frames) -> Flags:
    """Whether neighbouring rays meet different objects or different slopes."""
    bend = np.abs(first["normal"] - second["normal"]).sum(axis=-1)
    return np.asarray((first["instance"] != second["instance"]) | (bend > 0.3))


def detail(probe: Probe, points: Floats) -> Floats:
    """How likely a step of one degree is to cross an edge. It is about 0.01 in a bare room."""
    pair = (directions(np.arange(24) * 2.4 + step, _DETAIL_ELEVATIONS) for step in (0, 0.0175))
    first, second = (cast_fans(probe, points, fan) for fan in pair)
    return np.asarray(crosses_edge(first, second).mean(axis=1))


@dataclass(frozen=True)
class Surroundings:
    """One value for each point."""

    points: Floats
    floor_distance: NDArray[np.float32]  # infinite over nothing
    level_floor: Flags
    walls: Floats  # the share of level rays that hit
    sky: Floats  # the share of slanting upward rays that escape; few do from a deep atrium
    fronts: Floats  # the share of those rays' hits that are on a front face
    reach: Floats  # the longest of those rays

    @classmethod
    def of(cls, probe: Probe, points: Floats) -> "Surroundings":
        hits = cast_fans(probe, points, np.vstack([DOWN, AROUND, _ABOVE]))
        hit = np.isfinite(hits["range"][:, 1:])
        return cls(
            points=points,
            floor_distance=hits["range"][:, 0],
            level_floor=hits["normal"][:, 0, 2] > _LEVEL_NORMAL,
            walls=hit[:, : len(AROUND)].mean(axis=1),
            sky=1 - hit[:, len(AROUND) :].mean(axis=1),
            fronts=hits["front"][:, 1:].sum(axis=1) / np.maximum(hit.sum(axis=1), 1),
            reach=hits["range"][:, 1:].max(axis=1),
        )

    @property
    def roofed(self) -> Flags:
        return self.sky < 0.2

    @property
    def enclosed(self) -> Flags:
        """Over a floor and between walls. The inside of a wardrobe is enclosed too."""
        needed = np.where(self.roofed, _WALLED_UNDER_ROOF, _WALLED)
        return np.asarray(np.isfinite(self.floor_distance) & (self.walls >= needed))

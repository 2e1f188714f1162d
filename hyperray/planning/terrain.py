"""The ground of an outdoor scene: whether it has one, where, and how high to fly over it."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from hyperray.core.checks import parsed_numbers
from hyperray.core.errors import InputError
from hyperray.core.poses import Floats
from hyperray.planning.surroundings import AROUND, DOWN, UP, Flags, Surroundings, cast_fans
from hyperray.render.probe import Probe
from hyperray.scene.landscape.classes import TAXONOMY
from hyperray.scene.scene import Scene

# Metres over the ground: one height, or the lowest and the highest.
Altitude = float | str | Sequence[float]
MAX_ALTITUDE = 10_000.0

_LEAST_WIDTH = 60.0  # metres
_COLUMNS = 24  # along each side, in a survey
_AMONG_OBSTACLES, _OVER_BARE_GROUND = (1.5, 8.0), (10.0, 40.0)
_HIGHEST_STOREY = 8.0


def checked_altitude(name: str, value: Any) -> tuple[float, float]:
    span = parsed_numbers(name, value)
    if len(span) not in (1, 2) or not 0 < span[0] <= span[-1] <= MAX_ALTITUDE:
        raise InputError(
            f"{name} must be one height or a rising pair, over 0 and up to {MAX_ALTITUDE:,.0f} m; "
            f"not {value!r}"
        )
    return span[0], span[-1]


class Terrain(NamedTuple):
    bottom: float  # under everything
    top: float
    has_obstacles: bool = False

    @property
    def usual_altitude(self) -> tuple[float, float]:
        return _AMONG_OBSTACLES if self.has_obstacles else _OVER_BARE_GROUND

    def ground(self, probe: Probe, places: Floats) -> Floats:
        """The height of the lowest surface that faces up, at (..., 2 or 3); NaN off the edge."""
        starts = _at(places, self.bottom).reshape(-1, 3)
        first = probe.raycast(starts, UP)
        heights = self.bottom + first["range"].astype(np.float64)
        # That is the underside of a slab or of something buried, unless it is wound the other way.
        if (under := first["front"] & np.isfinite(heights)).any():
            starts[..., 2] = heights + 1e-3 + 1e-6 * (self.top - self.bottom)
            second = probe.raycast(starts[under], UP)["range"]
            heights[under] = np.where(
                np.isfinite(second), starts[under, 2] + second, heights[under]
            )
        return np.where(np.isfinite(heights), heights, np.nan).reshape(places.shape[:-1])

    def skyline(self, probe: Probe, places: Floats) -> Floats:
        """Likewise, of the highest surface."""
        drops = probe.raycast(_at(places, self.top), DOWN)["range"].astype(np.float64)
        return np.where(np.isfinite(drops), self.top - drops, np.nan)

    @staticmethod
    def admit(around: Surroundings) -> Flags:
        """Not in a building. Under a canopy no sky may show, but some view is long."""
        return (around.sky > 0) | ((around.fronts > 0.4) & (around.reach > 15))


def _at(places: Floats, height: float) -> Floats:
    return np.concatenate([places[..., :2], np.full((*places.shape[:-1], 1), height)], axis=-1)


def terrain_of(scene: Scene) -> Terrain:
    """For any scene, outdoors or not."""
    return Terrain(float(scene.bounds[0, 2]) - 1, float(scene.bounds[1, 2]) + 1)


def find_terrain(probe: Probe, scene: Scene, box: Floats) -> Terrain | None:
    """None unless the scene is a wide piece of ground, and no building or large object."""
    width, length, height = box[1] - box[0]
    is_wide = max(width, length) >= _LEAST_WIDTH and height < 0.6 * min(width, length)
    if not (is_wide or scene.taxonomy == TAXONOMY):
        return None
    shares = (np.indices((_COLUMNS, _COLUMNS)).reshape(2, -1).T + np.array([0.37, 0.61])) / _COLUMNS
    places, terrain = box[0, :2] + shares * np.array([width, length]), terrain_of(scene)
    ground = terrain.ground(probe, places)
    points = np.column_stack([places, ground + 1.5])[np.isfinite(ground)]
    if scene.taxonomy != TAXONOMY and (
        len(points) < len(places) / 4 or _is_building(probe, points, box)
    ):
        return None
    covered = terrain.skyline(probe, points) > points[:, 2] + 1
    return terrain._replace(has_obstacles=bool(covered.sum() > 0.03 * len(points)))


def _is_building(probe: Probe, points: Floats, box: Floats) -> bool:
    """Most of it has a flat roof, unlike a canopy, or upright walls, unlike a hollow."""
    above, beside = (probe.raycast(points + shift, UP) for shift in (0, 0.2))
    is_flat = abs(above["normal"] - beside["normal"]).sum(axis=1) < 0.1
    is_roofed = np.isfinite(above["range"]) & is_flat & Surroundings.of(probe, points).roofed
    level = cast_fans(probe, points, AROUND)
    walls = (np.isfinite(level["range"]) & (abs(level["normal"][..., 2]) < 0.1)).mean(axis=1)
    is_walled = walls > (0.7 if box[1, 2] - box[0, 2] < _HIGHEST_STOREY else 0.95)
    return bool(is_roofed.mean() > 0.6 or (is_walled & ~is_roofed).mean() > 0.6)

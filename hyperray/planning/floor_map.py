"""A map of where a drone can fly, on one level at about eye height."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from hyperray.core.errors import InputError
from hyperray.core.poses import Floats
from hyperray.planning.free_space import FreeSpace
from hyperray.planning.surroundings import UP, Flags, Surroundings, cast_fans

CELL = 0.2
# What a route keeps from every surface. It fits a 0.8 m door wherever the grid falls.
ROUTE_CLEARANCE = 0.28
# More room than this makes a place no better.
AMPLE_CLEARANCE = 1.4

_EYE_HEIGHT = 1.3
_MAX_SIDE = 40.0
_SEEDS = 1000


@dataclass(frozen=True)
class FloorMap:
    """Cell (i, j) is at `origin` + CELL × (i, j, 0)."""

    origin: Floats
    flyable: Flags  # one connected region
    clearance: Floats  # on a grid twice as fine, with cell (i, j) at [2i, 2j]

    def points(self, cells: NDArray[np.intp]) -> Floats:
        """(N, 3) positions of (N, 2) cells."""
        return self.origin + CELL * np.pad(cells, ((0, 0), (0, 1)))


def map_floor(space: FreeSpace, stream: np.random.Generator) -> FloorMap | None:
    """The largest region of the main floor, or None if there is no floor to fly over."""
    from scipy import ndimage

    seeds = _eye_level_seeds(space, stream)
    if not len(seeds):
        return None
    low, high = space.box[:, :2]
    middle = stream.choice(seeds)[:2] if (high - low).max() > _MAX_SIDE else low
    low = np.maximum(low, np.minimum(middle - _MAX_SIDE / 2, high - _MAX_SIDE))
    low = low + stream.uniform(0, CELL, 2)  # so that no two seeds give the very same route
    shape = np.ceil(np.clip(high - low, 0, _MAX_SIDE) / CELL).astype(int) + 1
    origin = np.append(low, seeds[0, 2])
    fine = origin + CELL / 2 * np.moveaxis(np.indices((*2 * shape, 1))[..., 0], 0, -1)
    clearance = space.probe.clearance(fine.reshape(-1, 3), AMPLE_CLEARANCE).reshape(2 * shape)

    if space.has_rooms:  # a window without glass is no way to go
        margins = np.minimum(fine - space.box[0], space.box[1] - fine)[..., :2].min(axis=-1)
        clearance = np.minimum(clearance, margins)
    flyable = clearance[::2, ::2] >= ROUTE_CLEARANCE
    around = Surroundings.of(space.probe, fine[::2, ::2][flyable])
    flyable[flyable.copy()] = space.admits(around) & np.isfinite(around.floor_distance)
    # Neighbours that touch only at a corner are close enough to be joined safely too.
    regions = ndimage.label(flyable, np.ones((3, 3)))[0]
    cells = np.round((seeds[:, :2] - low) / CELL).astype(int)
    votes = regions[tuple(cells[((cells >= 0) & (cells < shape)).all(axis=1)].T)]
    if not votes.any():
        return None
    main = np.bincount(votes[votes > 0]).argmax()
    return FloorMap(origin, regions == main, clearance.astype(np.float64))


def _eye_level_seeds(space: FreeSpace, stream: np.random.Generator) -> Floats:
    """Free points, all at eye height above the floor that has most air over it."""
    try:
        points = space.sample(_SEEDS, ROUTE_CLEARANCE, stream)
    except InputError:
        return np.empty((0, 3))
    around = Surroundings.of(space.probe, points)
    floored = np.isfinite(around.floor_distance)
    if floored.mean() < 0.3:
        return np.empty((0, 3))
    points, floors = points[floored], (points[:, 2] - around.floor_distance)[floored]
    level = np.abs(floors - floors[:, None]) < 0.3
    # The lowest of the large floors: a roof or a gallery can have as much air as the ground.
    support = level.sum(axis=1)
    main = level[np.where(support >= 0.6 * support.max(), floors, np.inf).argmin()]
    points, floor = points[main], np.median(floors[main])
    ceilings = points[:, 2] + cast_fans(space.probe, points, UP)["range"]
    if space.has_rooms:
        ceilings = np.minimum(ceilings, space.box[1, 2])
    headroom = np.quantile(ceilings, 0.5, method="lower") - floor
    eye = floor + min(_EYE_HEIGHT, 0.55 * headroom)
    points = points[ceilings > eye]
    points[:, 2] = eye
    return np.asarray(points)

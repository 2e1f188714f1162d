"""Find a scene's rooms: split its walled-in air into sealed regions, and judge each by its view.

Labels play no part, so this works on any mesh.
"""

from dataclasses import dataclass

import numpy as np

from hyperray.core.poses import Floats
from hyperray.core.streams import random_stream
from hyperray.planning.surroundings import Flags, Surroundings, detail
from hyperray.render.probe import Probe

_VOXELS = 100_000
_MAX_VOXELS_ALONG = 1000
_SURVEY_POINTS, _POINTS_IN_EACH_REGION = 1500, 8

# A room shows mostly front faces; the inside of a wall or a wardrobe shows their backs.
_ROOM_FRONTS = 0.6
# Next to the main room, a sealed region this much barer is a cavity between walls.
_CAVITY_DETAIL = 0.25
# In cubic metres. Anything smaller may be the space under a table, or a crate.
_SMALLEST_INTERIOR = 10.0
# An interior that takes this share of the scene is one, whatever its size.
_FILLING = 0.25
# In metres. A smaller solid may be a pillar, or a slab of ground.
_SMALLEST_BOX_ROOM = (2.3, 2.3, 1.8)


class Grid:
    """Voxels over a box, and what they show of a building's outline."""

    def __init__(self, probe: Probe, box: Floats) -> None:
        from scipy import ndimage

        size = box[1] - box[0]
        flat, long = np.sqrt(size[:2].prod() / _VOXELS), size.max() / _MAX_VOXELS_ALONG
        self.voxel = float(max(np.cbrt(size.prod() / _VOXELS), flat, long))
        shape = np.ceil(size / self.voxel).astype(int) + 1
        self._origin: Floats = box.mean(axis=0) - self.voxel * (shape - 1) / 2
        # No surface passes between two neighbours that are both clear by half a voxel.
        clearance = probe.clearance(self.centres(np.ones(shape, bool)), 0.52 * self.voxel)
        solid = (clearance < 0.51 * self.voxel).reshape(shape)

        # Seen from above, lintels close the gaps that doors and windows leave in the walls.
        level = np.array([[0, 1, 0], [1, 1, 1], [0, 1, 0]])[..., None]
        outline = ndimage.binary_fill_holes(_reaches(solid, axis=2, backward=True), level)
        self._outline: Flags = ndimage.binary_erosion(outline, np.ones((3, 3, 3)))
        sides = np.sum([_reaches(solid, axis, back) for axis in (0, 1) for back in (0, 1)], axis=0)
        walled_in = ((sides >= 3) | self._outline) & _reaches(solid, axis=2, backward=False)
        self.regions = ndimage.label(walled_in & ~solid)[0]

    def centres(self, chosen: Flags) -> Floats:
        return self._origin + self.voxel * np.argwhere(chosen)

    def indoors(self, around: Surroundings) -> Flags:
        """Enclosed points and, under an open sky, those within the outline of the walls."""
        voxels = np.round((around.points - self._origin) / self.voxel).astype(int)
        outlined = self._outline[tuple(voxels.clip(0, np.subtract(self._outline.shape, 1)).T)]
        likely = np.isfinite(around.floor_distance) & (around.walls > 0.3) & ~around.roofed
        return np.asarray(around.enclosed | (outlined & likely))


@dataclass(frozen=True)
class Rooms:
    grid: Grid
    centres: Floats  # of the voxels in rooms
    has_roof: bool

    def admit(self, around: Surroundings) -> Flags:
        """Where the building has a roof, an enclosed place under the open sky is its yard."""
        return self.grid.indoors(around) & (around.roofed | (not self.has_roof))


def find_rooms(probe: Probe, box: Floats, bounds: Floats) -> Rooms | None:
    """The rooms within `box`, or None for an open scene. `bounds` holds the whole scene."""
    size = box[1] - box[0]
    if size.min() <= 1e-6 * size.max():
        return None
    grid = Grid(probe, box)
    if not grid.regions.any():
        return None
    survey = _Survey(probe, grid)
    volumes, fronts = survey.volumes, survey.mean(survey.around.fronts)
    level = survey.mean(survey.around.level_floor) > 0.6
    # Without a level floor, only a cave that fills the scene is more than a gap between objects.
    is_room = (fronts > _ROOM_FRONTS) & (level | (volumes > _FILLING * size.prod()))

    # A room may also be a plain box seen from within, or have walls that face any way.
    largest = int(volumes.argmax())
    spans = np.ptp(grid.centres(grid.regions == largest), axis=0)
    is_room[largest] |= (
        volumes[largest] > max(_SMALLEST_INTERIOR, 10 * volumes[is_room].sum())
        and (spans + 2 * grid.voxel > _SMALLEST_BOX_ROOM).all()
        and spans.prod() > 0.3 * np.ptp(bounds, axis=0).prod()
        and level[largest]
    )
    if volumes[is_room].sum() < min(_SMALLEST_INTERIOR, _FILLING * size.prod()):
        return None

    details = survey.mean(detail(probe, survey.around.points))
    large = is_room & (volumes >= 0.1 * volumes[is_room].max())
    main = np.where(large, details, -1).argmax()
    is_room &= (details >= _CAVITY_DETAIL * details[main]) & (fronts >= 0.85 * fronts[main])
    is_room &= volumes >= min(0.3 * _SMALLEST_INTERIOR, 0.5 * volumes[main])

    roofed = (volumes * survey.mean(survey.around.roofed))[is_room].sum()
    has_roof = roofed > min(0.3 * volumes[is_room].sum(), 5 * _SMALLEST_INTERIOR)
    return Rooms(grid, grid.centres(is_room[grid.regions]), bool(has_roof))


class _Survey:
    """Views from a few random voxels of every region, and from more of a large one."""

    def __init__(self, probe: Probe, grid: Grid) -> None:
        sizes = np.bincount(grid.regions.ravel())
        chances = np.maximum(_SURVEY_POINTS / sizes[1:].sum(), _POINTS_IN_EACH_REGION / sizes)
        chances[0] = 0  # solid or outdoors
        chosen = random_stream(0, "room survey").random(grid.regions.shape) < chances[grid.regions]
        self.around = Surroundings.of(probe, grid.centres(chosen))
        self._regions = grid.regions[chosen]
        self._weights = (
            grid.indoors(self.around) * grid.voxel**3 / chances[self._regions].clip(0, 1)
        )
        # The indoor part of each region.
        self.volumes = np.bincount(self._regions, self._weights, len(sizes))

    def mean(self, values: Flags | Floats) -> Floats:
        """Each region's mean of a value per point, over its indoor part."""
        sums = np.bincount(self._regions, self._weights * values, len(self.volumes))
        return np.asarray(sums / np.where(self.volumes > 0, self.volumes, 1), np.float64)


def _reaches(solid: Flags, axis: int, backward: int) -> Flags:
    """Voxels at or past a solid one, going along `axis`."""
    if backward:
        return np.flip(_reaches(np.flip(solid, axis), axis, False), axis)
    return np.asarray(np.logical_or.accumulate(solid, axis))

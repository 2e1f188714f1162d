"""Grids of points over the part of a scene that matters."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import sparse

from hyperray.core.poses import Floats
from hyperray.render.packing.scene import PackedScene

# +x, −x, +y, −y, +z and −z, as `facing_of` in native/shared/tables.h numbers them.
FACINGS = np.kron(np.eye(3), [[1], [-1]]).astype(np.float32) + 0

_CORE_MARGIN = 8.0  # metres


def core_box(scene: PackedScene, bounds: Floats) -> Floats:
    """(2, 3): the scene's bounds, less any vast and plain surroundings."""
    corners = scene.geometries[0].triangles["vertices"]
    points = [corners[:: 1 + len(corners) // 8191].reshape(-1, 3), scene.placements["offset"][1:]]
    if not sum(map(len, points)):
        return np.array([[-0.5] * 3, [0.5] * 3])
    low, high = np.quantile(np.vstack(points), (0.02, 0.98), axis=0)
    margin = max(_CORE_MARGIN, 0.25 * max(high - low))
    return np.asarray(np.clip([low - margin, high + margin], *bounds))


class Grid(NamedTuple):
    origin: Floats
    spacing: float
    sides: tuple[int, int, int]

    @classmethod
    def over(cls, box: Floats, most_points: float, most_along: int = 128) -> "Grid":
        """Its outermost points lie outside the box, and so not in the walls of a room."""
        size = box[1] - box[0]
        spacing = max(float(size.max()) / most_along, 1e-6 * float(abs(box).max()), 1e-9)
        while math.prod(sides := (size / spacing + 2.3).astype(int).tolist()) > max(most_points, 8):
            spacing *= 1.05
        x, y, z = sides
        # Off centre, since the middle of a scene is a likely place for a wall too.
        return cls(box.mean(axis=0) - (np.array(sides) - 0.94) * spacing / 2, spacing, (x, y, z))

    @property
    def size(self) -> int:
        return math.prod(self.sides)

    def points(self) -> NDArray[np.float32]:
        steps = np.indices(self.sides[::-1]).reshape(3, -1)[::-1].T
        return np.ascontiguousarray(self.origin + steps * self.spacing, np.float32)

    def nearest(self, positions: NDArray[np.float32]) -> NDArray[np.intp]:
        steps = np.rint((positions - self.origin) / self.spacing).astype(np.intp)
        return np.asarray(np.ravel_multi_index(steps.T[::-1], self.sides[::-1], mode="clip"))

    def neighbours(self) -> NDArray[np.intp]:
        """(points, facings). A point on the border stands for the neighbour that it lacks."""
        return self.nearest(self.points()[:, None] + FACINGS * np.float32(self.spacing)).T

    def links(self, sight: ArrayLike = 1.0) -> sparse.csr_array:
        """Joins neighbours that see each other. `sight` is (points, facings), in spacings."""
        sees = np.broadcast_to(np.asarray(sight) >= 1, (self.size, 6))
        numbers = np.arange(self.size).reshape(self.sides[::-1])
        pairs = []
        for axis in range(3):
            line = np.moveaxis(numbers, 2 - axis, 0)
            lower, upper = line[:-1].ravel(), line[1:].ravel()
            pairs.append(
                np.stack([lower, upper])[:, sees[lower, 2 * axis] & sees[upper, 2 * axis + 1]]
            )
        ends = np.hstack(pairs)
        one_way = sparse.coo_array((np.ones(ends.shape[1], np.float32), ends), (self.size,) * 2)
        return (one_way + one_way.T).tocsr()

    def record(self, first: int) -> tuple[object, ...]:
        return self.origin, 1 / self.spacing, self.sides, first


def diffused(
    values: NDArray[np.floating], links: sparse.csr_array, steps: int
) -> NDArray[np.floating]:
    """(N, channels), each time averaged with those that they are linked to."""
    weights = links + sparse.eye_array(links.shape[0], dtype=links.dtype)
    weights = (sparse.diags_array(1 / weights.sum(axis=1)) @ weights).tocsr()
    for _ in range(steps):
        values = weights @ values
    return values

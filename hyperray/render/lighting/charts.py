"""Lays a grid of texels over each side of each triangle, so that no UVs are needed."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from hyperray import _render
from hyperray.render.lighting.tables import TableWriter
from hyperray.render.packing.scene import PackedScene

_MAX_CELLS = 1023
_TEXELS_PER_RUN = 4096
# A corner whose cosine is below this would skew its grid too much.
_BLUNT = -0.5


class Charts(NamedTuple):
    """By side: the front of triangle n is 2n, and its back 2n + 1."""

    shapes: NDArray[np.uint32]  # as in a Chart
    sizes: NDArray[np.int64]  # how many texels; 0 for a side that has none
    first_triangles: NDArray[np.uint32]  # by placement

    @property
    def starts(self) -> NDArray[np.int64]:
        """Counted from the first side's first texel, and then their number."""
        return np.concatenate([[0], self.sizes.cumsum()])

    def runs(self) -> NDArray[np.uint64]:
        """Cuts the sides into tasks of about equal size."""
        starts = self.starts
        cuts = starts.searchsorted(np.arange(0, starts[-1], _TEXELS_PER_RUN))
        return np.unique([*cuts, len(self.sizes)]).astype(np.uint64)

    def write(self, table: TableWriter, first_texel: int) -> None:
        """`first_texel` must be above 0."""
        used = self.sizes > 0
        charts = np.zeros(
            len(used) + 2, _render.CHART
        )  # a moving object reads the first triangle's
        charts["first_quad"][:-2] = (self.starts[:-1] + first_texel) * used
        charts["shape"][:-2] = self.shapes * used
        table.header["first_placement"] = table.add(self.first_triangles)
        table.header["chart_quad"] = table.add(charts) // 4


class ChartLayout:
    """Every triangle of every placement: its `corners`, its part, and by side its grid's size."""

    def __init__(self, scene: PackedScene) -> None:
        placed = [
            scene.geometries[each["geometry"]].triangles["vertices"] @ each["linear"].T
            + each["offset"]
            for each in scene.placements
        ]
        parts = [
            (scene.geometries[each["geometry"]].triangles["part"] & _render.PART_BITS)
            + each["first_part"]
            for each in scene.placements
        ]
        self.parts = np.concatenate(parts).astype(np.intp)
        self._first_triangles = np.cumsum([0, *map(len, placed[:-1])]).astype(np.uint32)
        corners, rows = np.concatenate(placed), np.arange(sum(map(len, placed)))
        # Edge k runs from corner k to the next. A grid starts at the corner opposite the longest,
        # so that the two halves of a rectangle share theirs, or else runs along the longest.
        edges = (np.roll(corners, -1, axis=1) - corners).astype(np.float64)
        lengths = np.linalg.norm(edges, axis=-1)
        longest = lengths.argmax(axis=1)
        widest = (longest + 2) % 3
        product = -np.einsum("ij,ij->i", edges[rows, widest], edges[rows, widest - 1])
        blunt = product < _BLUNT * lengths[rows, widest] * lengths[rows, widest - 1]
        corner = np.where(blunt, longest, widest)
        first, second = edges[rows, corner], -edges[rows, corner - 1]
        width = lengths[rows, corner]
        foot = np.einsum("ij,ij->i", first, second) / width.clip(1e-30) ** 2
        shear = np.rint(foot.clip(0, 1) * 1023) * blunt
        height = np.linalg.norm(second - first * (shear / 1023)[:, None], axis=-1)
        self._fixed_bits = (shear.astype(np.uint32) << 20 | corner.astype(np.uint32) << 30).repeat(
            2
        )
        self._has_area = np.cross(first, second).any(axis=-1).repeat(2)
        self.extents = np.stack([width, height]).astype(np.float32).repeat(2, axis=1)
        self.corners: NDArray[np.float32] = corners

    def fitted(self, least: ArrayLike, most_texels: float) -> tuple[Charts, float]:
        """Charts with a spacing of `least` by side, times the smallest factor that lets them fit.

        A side whose spacing is infinite gets no texels. Returns the factor too.
        """
        used = self._has_area & np.isfinite(least)
        extents = self.extents / np.asarray(least, np.float32)
        large = extents[:, used & (extents.max(axis=0) > 1)]
        room = most_texels - 4 * (np.count_nonzero(used) - large.shape[1])
        factor = 1.0
        while (cells := np.ceil(large / factor).clip(1, _MAX_CELLS)).max(initial=1) > 1:
            excess = (cells + 1).prod(axis=0).sum(dtype=float) / max(room, 1)
            if excess <= 1:
                break
            factor *= float(np.clip(np.sqrt(excess), 1.02, 2))
        columns, rows = np.ceil(extents / factor).clip(1, _MAX_CELLS).astype(np.uint32)
        sizes = (columns + 1).astype(np.int64) * (rows + 1) * used
        return Charts(self._fixed_bits | columns | rows << 10, sizes, self._first_triangles), factor

"""Meters a scene's light once, so that exposure is a smooth function of where a camera is."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hyperray.render.lighting.grids import FACINGS, Grid, diffused
from hyperray.render.lighting.surveyor import Surveyor, Vectors
from hyperray.render.lighting.tables import TableWriter

_MIDDLE_GREY = 0.25
_LUMINANCE = np.array([0.2126, 0.7152, 0.0722], np.float32)
_ROWS = 4
# A window or a lamp counts as no more than this many times the mean around it.
_GLARE = 2.5
# Eyes and cameras leave some of a light's colour in the picture, and a blue sky blue.
_ADAPTATION, _WARMTH_RANGE = 0.65, (-0.15, 1.6)


class Meter(NamedTuple):
    grid: Grid
    sight: Vectors  # (points, facings), in spacings

    @classmethod
    def of(cls, surveyor: Surveyor) -> "Meter":
        grid = Grid.over(surveyor.core, np.clip(surveyor.triangles / 5, 1500, 20_000))
        origins = grid.points().repeat(6, axis=0)
        directions = np.tile(FACINGS, (grid.size, 1))
        sight = surveyor.free_lengths(origins, directions, 2 * grid.spacing) / grid.spacing
        return cls(grid, sight.reshape(-1, 6))

    def write(self, table: TableWriter, surveyor: Surveyor) -> None:
        surveyor.use(table.words())
        seen = surveyor.panoramas(self.grid.points(), _ROWS, samples=1)
        levels, links = seen @ _LUMINANCE, self.grid.links(self.sight)
        # Black is a void or the inside of a wall, and no camera exposes for those.
        weights = (levels > 0) * np.sin((np.arange(_ROWS)[:, None] + 0.5) * np.pi / _ROWS)

        def local_mean(values: NDArray[np.floating], steps: int) -> NDArray[np.floating]:
            sums = np.einsum("nyx,nyxc->nc", weights, values)
            blurred = diffused(np.column_stack([sums, weights.sum(axis=(1, 2))]), links, steps)
            return np.asarray(blurred[:, :-1] / blurred[:, -1:].clip(1e-30))

        limit = _GLARE * local_mean(levels[..., None], 3)[..., None]
        colors = local_mean(seen * np.minimum(limit / levels.clip(1e-30), 1)[..., None], 3)
        level = colors @ _LUMINANCE
        lit = level > 1e-30
        red, _, blue = (colors + 0.01 * level[:, None] + 1e-30).T
        warmth = np.clip(_ADAPTATION * np.log2(red / blue), *_WARMTH_RANGE)
        readings = np.column_stack([np.log2(_MIDDLE_GREY / level.clip(1e-30)), warmth, lit])
        readings = diffused(readings * lit[:, None], links, 12)
        # A point that saw nothing takes after its neighbours, and failing them after the scene.
        readings += 1e-3 * diffused(readings, self.grid.links(), 4) + 1e-6 * readings.mean(axis=0)

        records = np.zeros((self.grid.size, 2, 4), np.float32)
        records[:, 0, :3], records[:, 1, :3] = self.sight[:, 1::2], self.sight[:, 0::2]
        records[~lit, :, :3] = -1
        records[..., 3] = readings[:, :2] / readings[:, 2:].clip(1e-30)
        table.header["meter"] = self.grid.record(table.add(records) // 4)

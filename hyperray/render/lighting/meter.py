"""Meters a scene's light once, so that exposure is a smooth function of where a camera is."""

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


class Meter:
    """`surveyor` must hold the scene's LightTable."""

    def __init__(self, surveyor: Surveyor) -> None:
        self.grid = grid = Grid.over(surveyor.core, np.clip(surveyor.triangles / 5, 1500, 20_000))
        rays = grid.points().repeat(6, axis=0), np.tile(FACINGS, (grid.size, 1))
        lengths = surveyor.free_lengths(*rays, 2 * grid.spacing)
        self._sight = lengths.reshape(-1, 6) / grid.spacing
        self.links = grid.links(self._sight)

        colors = self._colors(surveyor.panoramas(grid.points(), _ROWS, samples=1))
        level = colors @ _LUMINANCE
        self._lit = level > 1e-30
        red, _, blue = (colors + 0.01 * level[:, None] + 1e-30).T
        warmth = np.clip(_ADAPTATION * np.log2(red / blue), *_WARMTH_RANGE)
        readings = np.column_stack([np.log2(level.clip(1e-30)), warmth, self._lit])
        readings = diffused(readings * self._lit[:, None], self.links, 12)
        # A point that saw nothing takes after its neighbours, and failing them after the scene.
        readings += 1e-3 * diffused(readings, grid.links(), 4) + 1e-6 * readings.mean(axis=0)
        self._stops, self._warmth = (readings[:, :2] / readings[:, 2:].clip(1e-30)).T

    def _colors(self, seen: Vectors) -> NDArray[np.floating]:
        """The mean of what is seen from each point and its neighbours."""
        levels = seen @ _LUMINANCE
        # Black is a void or the inside of a wall, and no camera exposes for those.
        weights = (levels > 0) * np.sin((np.arange(_ROWS)[:, None] + 0.5) * np.pi / _ROWS)

        def local_mean(values: NDArray[np.floating]) -> NDArray[np.floating]:
            sums = np.einsum("nyx,nyxc->nc", weights, values)
            blurred = diffused(np.column_stack([sums, weights.sum(axis=(1, 2))]), self.links, 3)
            return np.asarray(blurred[:, :-1] / blurred[:, -1:].clip(1e-30))

        limit = _GLARE * local_mean(levels[..., None])[..., None]
        return local_mean(seen * np.minimum(limit / levels.clip(1e-30), 1)[..., None])

    def levels_at(self, receivers: Vectors) -> Vectors:
        """The radiance that a camera in front of each receiver takes for middle grey."""
        ahead = receivers[:, :3] + receivers[:, 3:] * np.float32(0.6 * self.grid.spacing)
        return np.asarray(np.exp2(self._stops).astype(np.float32)[self.grid.nearest(ahead)])

    def write(self, table: TableWriter) -> None:
        records = np.zeros((self.grid.size, 2, 4), np.float32)
        records[:, 0, :3], records[:, 1, :3] = self._sight[:, 1::2], self._sight[:, 0::2]
        records[~self._lit, :, :3] = -1
        records[:, 0, 3], records[:, 1, 3] = np.log2(_MIDDLE_GREY) - self._stops, self._warmth
        table.header["meter"] = self.grid.record(table.add(records) // 4)

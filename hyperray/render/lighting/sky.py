"""A scene's background as a light: its texels, and how bright each cell of each tile is."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hyperray._render import SKY_TILES_AROUND, SKY_TILES_DOWN
from hyperray.core.poses import Floats
from hyperray.core.srgb import decode_srgb
from hyperray.render.lighting.tables import BRIGHTEST, TableWriter, packed_colors
from hyperray.scene.dome import Dome
from hyperray.scene.fields import Rgb
from hyperray.scene.light import Light
from hyperray.scene.material import Texture

_MAX_TILE_SIDE = 64
# Few cells are quicker to choose among, and will do for a sky no brighter than this times its mean.
_EVEN_TILE_SIDE, _EVEN_PEAK = 4, 50
# A sun is what lies within this many radians of the brightest texel, if that gives this share of
# all the sky's light.
_SUN_REACH, _SUN_SHARE = 0.06, 0.1


class Sky(NamedTuple):
    pixels: NDArray[np.float32]  # equirectangular; one texel is a plain colour
    nearest: bool = False

    @classmethod
    def of(cls, background: Rgb | Texture | Dome) -> "Sky":
        if isinstance(background, Dome):
            return cls(background.pixels)
        if isinstance(background, Texture):
            linear = decode_srgb(np.arange(256, dtype=np.uint8)).astype(np.float32)
            return cls(linear[background.image.pixels[..., :3]], background.filter == "nearest")
        return cls(np.array([[background]], np.float32))

    def write(self, table: TableWriter) -> None:
        header, level = table.header, self.pixels
        header["sky_color"] = level[0, 0]
        if level.size == 3 or not level.any():
            return
        header["sky_height"], header["sky_width"] = level.shape[:2]
        header["sky_color"] = scale = float(level.max()) / BRIGHTEST
        header["sky_nearest"] = self.nearest
        starts = [table.add(packed_colors(level / scale))]
        while min(level.shape[:2]) > 1:
            height, width = (side // 2 * 2 for side in level.shape[:2])
            level = level[0:height:2] + level[1:height:2]
            level = (level[:, 0:width:2] + level[:, 1:width:2]) / 4
            starts.append(table.add(packed_colors(level / scale)))
        header["sky_levels"] = len(starts)
        header["first_sky_level"] = table.add(np.array(starts, np.uint32))

    def tiles(self) -> Floats:
        """(tiles, side, side): the brightness of the cells, or no tiles for a black sky."""
        levels = self.pixels.sum(axis=-1, dtype=np.float64)
        height, width = levels.shape
        is_even = levels.max() <= _EVEN_PEAK * levels.mean()
        side = min(-(-width // SKY_TILES_AROUND), _EVEN_TILE_SIDE if is_even else _MAX_TILE_SIDE)
        # Bilinear filtering spreads a quarter of each texel to its neighbours.
        levels = 6 * levels + np.roll(levels, 1, axis=1) + np.roll(levels, -1, axis=1)
        levels = (
            6 * levels
            + np.pad(levels, ((2, 0), (0, 0)), "edge")[1:-1]
            + np.pad(levels, ((0, 1), (0, 0)), "edge")[1:]
        )
        levels = _resampled(levels.T, np.linspace(0, 1, width + 1), SKY_TILES_AROUND * side).T
        rims = (1 - np.cos(np.linspace(0, np.pi, height + 1))) / 2
        cells = _resampled(levels, rims, SKY_TILES_DOWN * side)
        tiles = cells.reshape(SKY_TILES_DOWN, side, SKY_TILES_AROUND, side).swapaxes(1, 2)
        return tiles.reshape(-1, side, side)[: None if self.pixels.any() else 0]

    def without_sun(self) -> tuple["Sky", list[Light]]:
        """The same light, with a photographed sun as a light of its own."""
        height, width = self.pixels.shape[:2]
        polar = (np.arange(height, dtype=np.float32)[:, None] + 0.5) * (np.pi / height)
        azimuth = np.pi - (np.arange(width, dtype=np.float32) + 0.5) * (2 * np.pi / width)
        across = np.sin(polar) * np.cos(azimuth), np.sin(polar) * np.sin(azimuth)
        directions = np.stack(np.broadcast_arrays(*across, np.cos(polar)), axis=-1)
        areas = np.broadcast_to(np.sin(polar) * (2 * np.pi**2 / (width * height)), (height, width))
        levels = self.pixels.sum(axis=-1)
        near = directions @ directions.reshape(-1, 3)[levels.argmax()] > np.cos(_SUN_REACH)
        glow = np.quantile(self.pixels[near], 0.25, axis=0)
        excess = (self.pixels[near] - glow).clip(0) * areas[near][:, None]
        if not excess.sum() > _SUN_SHARE * (levels * areas).sum():
            return self, []
        toward = excess.sum(axis=-1, dtype=np.float64) @ directions[near] / excess.sum(dtype=float)
        pixels, color = self.pixels.copy(), excess.sum(axis=0, dtype=np.float64)
        pixels[near] = np.minimum(pixels[near], glow)
        radius = min(2 * np.sqrt(max(1 - np.linalg.norm(toward), 0)), _SUN_REACH)
        sun = Light("directional", direction=tuple(-toward), color=tuple(color), radius=radius)
        return Sky(pixels, self.nearest), [sun]


def _resampled(rows: Floats, rims: Floats, count: int) -> Floats:
    """The integrals over `count` equal steps, of rows that lie between rims from 0 to 1."""
    sums = np.vstack([0 * rows[:1], (rows * np.diff(rims)[:, None]).cumsum(axis=0)])
    places = np.interp(np.linspace(0, 1, count + 1), rims, np.arange(len(rims)))
    whole = np.minimum(places.astype(int), len(rows) - 1)
    reached = sums[whole] + (sums[whole + 1] - sums[whole]) * (places - whole)[:, None]
    return np.asarray(np.diff(reached, axis=0).clip(0))

"""Soft contact shadows for floors, walls and ceilings, baked into occlusion textures.

Ambient light is flat, so without them furniture seems to float and corners vanish. Everything
that shades or lights a surface is a box, whose blurred outline is a product of two profiles.
"""

import dataclasses
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hyperray.core.poses import Floats
from hyperray.scene.furniture.kit import Point, on_grid, single
from hyperray.scene.material import Material, Texture
from hyperray.scene.textures.canvas import smooth, to_image

_MAX_SIDE = 192
# Open surfaces are below full light, which leaves room for the glow of lamps and windows.
# Ceilings are brighter, because ambient light is all they get.
_OPEN_SURFACE, _OPEN_CEILING = 0.3, 0.06
# How far an effect spreads, in metres, and its strength.
_SHADOWS = ((0.16, 0.6), (0.6, 0.8))
_GLOW = (0.9, 0.9)


class Block(NamedTuple):
    """A box that blocks ambient light, or adds to it if its density is negative."""

    centre: Point
    half_axes: Floats  # (3, 3), one axis in each column
    density: float


class Blocks:
    def __init__(self, blocks: Sequence[Block]) -> None:
        # Each block counts once for each of its effects.
        effects = [
            (block.centre, block.half_axes, spread, strength * block.density)
            for block in blocks
            for spread, strength in (_SHADOWS if block.density > 0 else (_GLOW,))
        ]
        columns = map(np.array, zip(*effects, strict=True))
        self._centres, self._half_axes, self._spreads, strengths = columns
        self._masses = strengths * np.linalg.norm(self._half_axes, axis=1).prod(axis=1)

    def shade(
        self, material: Material, points: Floats, frame: Floats, texel: float
    ) -> tuple[Material, NDArray[np.float32]]:
        """For a flat surface: `material` with an occlusion texture, and its points' second UVs.

        The rows of `frame` are two axes in its plane, then its normal. It lies at the first point.
        """
        points = points @ frame.T
        low, extent = points.min(axis=0), np.maximum(np.ptp(points, axis=0), 1e-6)
        columns, rows = np.clip(on_grid(extent[:2] / texel), 2, _MAX_SIDE).astype(int)
        across = low[0] + (np.arange(columns) + 0.5) * extent[0] / columns
        down = low[1] + (np.arange(rows) + 0.5) * extent[1] / rows
        light = self._light(frame, across, down, points[0, 2])
        texture = Texture(to_image(light), wrap_u="clamp", wrap_v="clamp", uv_set=1)
        places = single((points - low)[:, :2] / extent[:2])
        return dataclasses.replace(material, occlusion_texture=texture), places

    def _light(self, frame: Floats, across: Floats, down: Floats, level: float) -> Floats:
        centres, half = self._centres @ frame.T, np.abs(frame @ self._half_axes).sum(axis=2)
        lows, highs = centres - half, centres + half
        near, far = np.maximum([lows[:, 2] - level, highs[:, 2] - level], 0) / self._spreads
        if frame[2, 2] > 0:
            far *= 3  # a floor's light comes from above, so even low things shade it well
        # A box at an angle is spread thinly over its bounds.
        weights = self._masses / half.prod(axis=1) * (1 / (1 + near * near) - 1 / (1 + far * far))
        used = np.abs(weights) > 0.004
        ends, widths = np.array([lows[used], highs[used]]), 2 * self._spreads[used, None]
        row, column = (
            np.subtract(*smooth((line - ends[..., axis, None]) / widths + 0.5))
            for axis, line in enumerate((across, down))
        )
        darkness = column.T @ (weights[used, None] * row)
        darkness = np.maximum(darkness + (_OPEN_CEILING if frame[2, 2] < 0 else _OPEN_SURFACE), 0)
        light: Floats = 1 / (1 + darkness * (1 + darkness / 2))
        return light

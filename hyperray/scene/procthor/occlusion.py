"""Soft contact shadows for floors, walls and ceilings, baked into occlusion textures.

Ambient light is flat, so without them furniture seems to float and corners vanish. Everything
that shades or lights a surface is a box, whose blurred outline is a product of two profiles.
"""

import dataclasses
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from hyperray.core.poses import Floats
from hyperray.scene.furniture.kit import Point, on_grid
from hyperray.scene.material import Texture
from hyperray.scene.mesh import Mesh
from hyperray.scene.textures.canvas import smooth, to_image

_MAX_SIDE = 192
# Open surfaces are a little below full light, which leaves room for the glow of lamps.
_OPEN_SURFACE = 0.22
# How far an effect spreads, in metres, and its strength.
_SHADOWS = ((0.14, 0.5), (0.6, 0.85))
_GLOW = (0.9, 0.9)


class Block(NamedTuple):
    """A box that blocks ambient light, or adds to it if its density is negative."""

    centre: Point
    half_axes: Floats  # (3, 3), one axis in each column
    density: float


class Blocks:
    def __init__(self, blocks: Sequence[Block]) -> None:
        self._centres = np.array([block.centre for block in blocks])
        self._half_axes = np.array([block.half_axes for block in blocks])
        self._densities = np.array([block.density for block in blocks])

    def shade(self, mesh: Mesh, frame: Floats, texel: float, world: Floats | None = None) -> Mesh:
        """A flat, textured mesh with its occlusion texture on a second UV set.

        The rows of `frame` are two axes in its plane, then its normal. `world` holds its vertices'
        places, if its instance moves them.
        """
        assert mesh.uvs is not None
        points = (mesh.vertices if world is None else world) @ frame.T
        low, extent = points.min(axis=0), np.maximum(np.ptp(points, axis=0), 1e-6)
        columns, rows = np.clip(on_grid(extent[:2] / texel), 2, _MAX_SIDE).astype(int)
        across = low[0] + (np.arange(columns) + 0.5) * extent[0] / columns
        down = low[1] + (np.arange(rows) + 0.5) * extent[1] / rows
        light = self._light(frame, across, down, low[2])
        texture = Texture(to_image(light), wrap_u="clamp", wrap_v="clamp", uv_set=1)
        places = on_grid((points - low)[:, :2] / extent[:2]).astype(np.float32)
        material = dataclasses.replace(mesh.material, occlusion_texture=texture)
        return dataclasses.replace(mesh, material=material, uvs=np.stack([mesh.uvs[0], places]))

    def _light(self, frame: Floats, across: Floats, down: Floats, level: float) -> Floats:
        centres, half = self._centres @ frame.T, np.abs(frame @ self._half_axes).sum(axis=2)
        # A box at an angle fills only a part of its bounds.
        filled = np.linalg.norm(self._half_axes, axis=1).prod(axis=1) / half.prod(axis=1)
        lows, highs = centres - half, centres + half
        near, far = np.maximum(lows[:, 2] - level, 0), np.maximum(highs[:, 2] - level, 0)
        darkness = np.full((len(down), len(across)), _OPEN_SURFACE)
        shadows, glows = np.maximum(self._densities, 0), np.minimum(self._densities, 0)
        effects = [*((*shadow, shadows) for shadow in _SHADOWS), (*_GLOW, glows)]
        for spread, strength, densities in effects:
            depth = 1 / (1 + (near / spread) ** 2) - 1 / (1 + (far / spread) ** 2)
            weights = strength * densities * filled * depth
            used = np.abs(weights) > 0.003
            row, column = (
                smooth((line - lows[used, axis, None]) / (2 * spread) + 0.5)
                - smooth((line - highs[used, axis, None]) / (2 * spread) + 0.5)
                for axis, line in enumerate((across, down))
            )
            darkness += column.T @ (weights[used, None] * row)
        darkness = np.maximum(darkness, 0)
        light: Floats = 1 / (1 + darkness * (1 + darkness / 2))
        return light

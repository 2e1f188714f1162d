"""Pale, tiling surface patterns, made to be tinted by a material's colour."""

import functools
from collections.abc import Callable

import numpy as np

from hyperray.scene.material import Texture
from hyperray.scene.textures.canvas import (
    Field,
    coordinates,
    noise,
    scatter,
    smooth,
    to_image,
    zigzag,
)

_SIDE = 256
_SHAPE = (_SIDE, _SIDE)


@functools.cache
def surface_texture(pattern: str) -> Texture:
    return Texture(to_image(_PATTERNS[pattern]()))


def _streaks(side: int) -> Field:
    """Wood grain along u."""
    rings = zigzag(noise("rings", (side, side), (side // 32, 2), 2) * 3)
    return noise("streaks", (side, side), (side // 6, 3), 3, 0.8) * 0.035 - rings * 0.1


def _planks() -> Field:
    side, rows = 512, 16
    y, x = np.arange(side)[:, None], np.arange(side)
    row = y * rows // side
    along = (x + (scatter("plank joints", rows) * side).astype(np.intp)[row]) % side
    tone = scatter("plank tones", rows, 2)[row, along * 2 // side]
    joints = (y % (side // rows) == 0) | (along % (side // 2) == 0)
    wood: Field = 0.93 + 0.055 * tone + _streaks(side)[y, along] - 0.2 * joints
    return wood


def _herringbone() -> Field:
    side, cell, length = 512, 16, 4
    y, x = np.arange(side)[:, None], np.arange(side)
    row, column = y // cell, x // cell
    step = (column - row) % (2 * length)
    level, rise = step < length, 2 * length - 1 - step
    tones = scatter("herringbone", side // cell, side // cell)
    tone = tones[np.where(level, row, row - rise), np.where(level, column - step, column)]
    top, left = y % cell == 0, x % cell == 0
    joints = np.where(level, top | left & (step == 0), left | top & (rise == 0))
    grain = _streaks(side)
    wood: Field = 0.93 + 0.06 * tone + np.where(level, grain, grain.T) - 0.17 * joints
    return wood


def _courses(rows: int, columns: int, stagger: float, joint: float) -> tuple[Field, Field]:
    """Of a wall of blocks: each block's own tone, and 1 on the joints (`joint` pixels wide)."""
    u, v = coordinates(*_SHAPE)
    row = (v * rows).astype(np.intp)
    along = u * columns + row % 2 * stagger
    tone = scatter("courses", rows, columns)[row, along.astype(np.intp) % columns]
    edge = np.minimum(zigzag(along) / columns, zigzag(v * rows) / rows) * _SIDE
    return tone, 1 - smooth(edge - joint / 2 + 0.5)


def _tiles(rows: int, columns: int, stagger: float, variation: float) -> Field:
    tone, joints = _courses(rows, columns, stagger, 1.5)
    glaze = 0.95 + variation * tone + 0.018 * noise("glaze", _SHAPE, (8, 8), 3, 0.7)
    glaze += 0.018 * scatter("grit", *_SHAPE)
    pattern: Field = glaze - 0.2 * joints
    return pattern


def _checker() -> Field:
    u, v = coordinates(*_SHAPE)
    dark = (np.floor(u * 4) + np.floor(v * 4)) % 2
    checks: Field = _tiles(4, 4, 0, 0.015) * (1 - 0.5 * dark)
    return checks


def _brick() -> Field:
    tone, joints = _courses(16, 5, 0.5, 2.2)
    clay = 0.84 + 0.08 * tone + 0.045 * noise("clay", _SHAPE, (24, 16), 4, 0.8)
    pattern: Field = clay + (0.99 - clay) * joints
    return pattern


def _marble() -> Field:
    u, v = coordinates(*_SHAPE)
    veins = zigzag(2 * u + v + 0.6 * noise("veins", _SHAPE, (3, 3), 6, 0.55))
    pattern: Field = 0.11 * smooth(veins * 9 + 0.15) + _mottled("marble", 0.85, 0.016, 0.009)
    return pattern


def _mottled(name: str, base: float, blotches: float, speckle: float) -> Field:
    fine = noise(f"{name} speckle", _SHAPE, (64, 64), 3, 0.9)
    pattern: Field = base + blotches * noise(name, _SHAPE, (5, 5), 4, 0.8) + speckle * fine
    return pattern


def _plaster() -> Field:
    return _mottled("plaster", 0.955, 0.011, 0.011)


def _fabric() -> Field:
    threads = noise("threads", _SHAPE, (128, 16), 2)
    return _mottled("fabric", 0.92, 0.012, 0.015) + 0.03 * (threads + threads.T)


def _stripes() -> Field:
    across = zigzag(coordinates(*_SHAPE)[0] * 8)
    pattern: Field = (
        _plaster() - 0.1 * smooth((across - 0.27) * 32) + 0.07 * smooth((across - 0.44) * 32)
    )
    return pattern


def _trellis() -> Field:
    u, v = coordinates(*_SHAPE)
    swing = smooth(2 * zigzag(v * 4)) / 2
    lines = smooth(1.7 - np.abs(zigzag(u * 6) - swing) * 26)
    return _plaster() - 0.13 + 0.17 * lines


def _sprigs() -> Field:
    u, v = coordinates(*_SHAPE)
    x, y = zigzag(u * 6 + np.floor(v * 6 + 0.5) / 2), zigzag(v * 6)
    petals = np.minimum((x - 0.11) ** 2 + 3 * y * y, 3 * x * x + (y - 0.14) ** 2)
    return _plaster() - 0.17 * smooth((0.014 - petals) * 160)


def _boards() -> Field:
    return _plaster() - 0.16 * smooth(1.3 - zigzag(coordinates(*_SHAPE)[0] * 8) * 32)


def _wicker() -> Field:
    u, v = coordinates(*_SHAPE)
    over = zigzag(u * 8 + np.floor(v * 32) / 2)
    weave: Field = 0.62 + 0.36 * over + 0.4 * zigzag(v * 32)
    return weave


_PATTERNS: dict[str, Callable[[], Field]] = {
    "planks": _planks,
    "herringbone": _herringbone,
    "wood": lambda: 0.95 + _streaks(_SIDE),
    "veneer": lambda: 0.95 + _streaks(_SIDE).T,
    "paint": lambda: _mottled("paint", 0.985, 0.004, 0.007) + 0.3 * _streaks(_SIDE).T,
    "tiles": lambda: _tiles(4, 4, 0, 0.03),
    "subway": lambda: _tiles(12, 5, 0.5, 0.03),
    "mosaic": lambda: _tiles(12, 12, 0, 0.06),
    "checker": _checker,
    "brick": _brick,
    "marble": _marble,
    "granite": lambda: _mottled("granite", 0.86, 0.025, 0.09),
    "concrete": lambda: _mottled("concrete", 0.91, 0.035, 0.02),
    "carpet": lambda: _mottled("carpet", 0.9, 0.018, 0.055),
    "plaster": _plaster,
    "fabric": _fabric,
    "stripes": _stripes,
    "trellis": _trellis,
    "sprigs": _sprigs,
    "boards": _boards,
    "wicker": _wicker,
}

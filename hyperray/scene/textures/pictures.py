"""Paintings and rugs."""

import functools

import numpy as np

from hyperray.scene.material import Texture
from hyperray.scene.textures.canvas import (
    Field,
    blank,
    coordinates,
    noise,
    paint,
    scatter,
    shade,
    smooth,
    to_image,
    zigzag,
)

_SIDE = 160
# Each runs from paper to ink.
_PAINTS = (
    ("f3e6d0", "eab676", "d9824f", "a8543c", "4d3b42"),
    ("e6eef0", "a9c6cf", "6699ad", "35647f", "1d3349"),
    ("f1eddc", "d9c574", "94a86f", "55795a", "28443b"),
    ("f7e8df", "eeb7a2", "cf7f7a", "6b7f92", "2e3c55"),
    ("f2ecdf", "e5b53f", "cf5b3b", "2f7d80", "22303f"),
)
# Ground, then two colours of ornament.
RUG_DYES = (
    ("a4523f", "e6d5b8", "33415a"),
    ("3b516e", "ddd6c4", "b5764c"),
    ("73866c", "e8e1cd", "414f42"),
    ("c9a25a", "f0e7d2", "6b5640"),
    ("dfd6c4", "8d8272", "b98c6b"),
    ("85878a", "e2dfd8", "4a4d54"),
)


def _landscape(canvas: Field, paints: tuple[str, ...], name: str) -> None:
    u, v = coordinates(_SIDE, _SIDE)
    paint(canvas, paints[1], v * 1.1)
    x, y = u - 0.5 - 0.25 * scatter(name, 1), v - 0.27
    paint(canvas, "fff8e8", (0.085 - np.sqrt(x * x + y * y)) * _SIDE)
    for layer, color in enumerate(paints[1:]):
        ridge = 0.43 + 0.135 * layer + 0.08 * noise(f"{name}/{layer}", (1, _SIDE), (1, 3), 5, 0.45)
        paint(canvas, color, (v - ridge) * _SIDE)
        paint(canvas, paints[0], np.clip(v - ridge, 0, 0.2) * 1.2)


def _discs(canvas: Field, paints: tuple[str, ...], name: str) -> None:
    u, v = coordinates(_SIDE, _SIDE)
    for index, (across, down, size) in enumerate(scatter(name, 6, 3)):
        x, y = u - 0.5 - 0.27 * across, v - 0.2 - 0.12 * index - 0.08 * down
        inside = 0.21 + 0.08 * size - np.sqrt(x * x + y * y)
        cut = np.minimum(inside, (inside, -y, x)[index % 3])
        paint(canvas, paints[1 + index % 4], np.minimum(cut * _SIDE, 0.9))


def _quilt(canvas: Field, paints: tuple[str, ...], name: str) -> None:
    cell = _SIDE // 4
    u, v = coordinates(cell, cell)
    quarter = (1 - np.sqrt(u * u + v * v)) * cell
    for index, (ground, figure, turn) in enumerate(((scatter(name, 16, 3) + 1) * 10).astype(int)):
        top, left = index // 4 * cell, index % 4 * cell
        patch = canvas[:, top : top + cell, left : left + cell]
        patch[:] = shade(paints[ground % 5])[:, None, None]
        paint(patch, paints[(ground + 1 + figure % 4) % 5], np.rot90(quarter, turn))


def _branch(canvas: Field, paints: tuple[str, ...], name: str) -> None:
    u, v = coordinates(_SIDE, _SIDE)
    paint(canvas, paints[1], (0.11 - (u - 0.56) ** 2 - (v - 0.42) ** 2) * _SIDE)
    x = u - 0.5 - 0.3 * scatter(name, 1) * (v - 0.6) ** 2
    paint(canvas, paints[4], np.minimum(0.008 - np.abs(x), v - 0.2) * _SIDE)
    for index in range(11):
        out, up = x * (-1) ** index, 0.25 + 0.056 * index - v
        along = (0.8 * out + 0.6 * up) / (0.17 + 0.015 * index)
        blade = 0.16 * along * (1 - along) - np.abs(0.8 * up - 0.6 * out)
        paint(canvas, paints[3 + index // 2 % 2], blade * _SIDE)


_SUBJECTS = (_landscape, _discs, _branch, _landscape, _quilt, _branch)
PICTURE_COUNT = 2 * len(_SUBJECTS) * len(_PAINTS)


@functools.cache
def picture_texture(index: int) -> Texture:
    """One of PICTURE_COUNT paintings."""
    paints = _PAINTS[index % len(_PAINTS)]
    canvas = blank(_SIDE, _SIDE, paints[0])
    _SUBJECTS[index % len(_SUBJECTS)](canvas, paints, f"picture {index}")
    canvas *= 1 + 0.015 * scatter("canvas", _SIDE, _SIDE)
    return Texture(to_image(canvas), wrap_u="clamp", wrap_v="clamp")


def _medallion(canvas: Field, light: str, dark: str, x: Field, y: Field) -> None:
    ornament = smooth(2 - np.abs(zigzag(x * 14) + zigzag(y * 10) - 0.27) * 22)
    paint(canvas, light, ornament * 0.35)
    for size, color in ((0.3, light), (0.285, dark), (0.19, light), (0.13, dark), (0.05, light)):
        paint(canvas, color, np.minimum((size - x - y - 0.03 * zigzag(x * 20)) * 200, 0.8))
    border = np.maximum((x - 0.5) * 1.4, y - 0.5) + 0.13
    paint(canvas, dark, np.minimum(border * 200, 0.85))
    paint(canvas, light, ornament * smooth(border * 200) * 0.6)
    for line in (0.0, 0.1):
        paint(canvas, light, 1.6 - np.abs(border - line) * 200)


def _lattice(canvas: Field, light: str, dark: str, x: Field, y: Field) -> None:
    diamond = zigzag(x * 6) + zigzag(y * 4) + 0.03 * noise("knots", (256, 256), (32, 32))
    paint(canvas, light, np.minimum(2 - np.abs(diamond - 0.5) * 40, 0.85))
    paint(canvas, dark, (0.11 - diamond) * 40)


def _kilim(canvas: Field, light: str, dark: str, x: Field, y: Field) -> None:
    band = zigzag(x * 5)
    paint(canvas, light, np.minimum((band - 0.26) * 60, 0.85))
    paint(canvas, dark, (band - 0.33 - 0.3 * zigzag(y * 12)) * 60)
    paint(canvas, dark, np.minimum(1.5 - np.abs(band - 0.17) * 60, 0.6))


def _bordered(canvas: Field, light: str, dark: str, x: Field, y: Field) -> None:
    paint(canvas, light, 0.3 * zigzag(x * 32 + zigzag(y * 24)))
    border = np.maximum((x - 0.5) * 1.4, y - 0.5) + 0.09
    paint(canvas, light, np.minimum(5 - np.abs(border) * 200, 0.8))
    paint(canvas, dark, 1.3 - np.abs(border + 0.05) * 200)


_WEAVES = (_medallion, _lattice, _kilim, _bordered)
WEAVE_COUNT = len(_WEAVES)


@functools.cache
def rug_texture(weave: int, dyes: int) -> Texture:
    """One of WEAVE_COUNT patterns in one of RUG_DYES. The rug's long side runs along u."""
    ground, light, dark = RUG_DYES[dyes]
    canvas = blank(256, 256, ground)
    u, v = coordinates(256, 256)
    _WEAVES[weave](canvas, light, dark, np.abs(u - 0.5), np.abs(v - 0.5))
    canvas *= (
        1 + 0.04 * scatter("pile", 256, 256) + 0.02 * scatter("weft", 128, 1).repeat(2, axis=0)
    )
    return Texture(to_image(canvas), wrap_u="clamp", wrap_v="clamp")

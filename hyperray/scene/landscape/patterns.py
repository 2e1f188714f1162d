"""Tiling textures of the outdoors. The grey ones are tinted by a material's colour."""

import functools

import numpy as np

from hyperray.scene.landscape.chance import Chance
from hyperray.scene.material import Image, Texture
from hyperray.scene.textures.canvas import (
    Field,
    coordinates,
    noise,
    paint,
    scatter,
    shade,
    smooth,
    to_image,
    zigzag,
)

_SMALL, _LARGE = (256, 256), (512, 512)
_CROPS = {
    "spring": "6d9440 7ba246 5f8a3c 8a7656 a9ad52 86a850 74984a",
    "summer": "6c8c3e 7d9647 5c7f38 bfa862 cdb878 8a9a4e 68873f",
    "autumn": "7b8a48 8c8f50 6d7f42 7d6548 a8956a 6f5a42 86884c",
    "winter": "e2e6ec dadfe6 e8ebf0 d2d6dc e4e8ee dde1e8 e6e9ee",
}


@functools.cache
def bark(kind: str) -> Texture:
    mottle = noise(f"{kind} mottle", _SMALL, (5, 5), 5, 0.7)
    if kind == "smooth":
        return Texture(to_image(0.8 + 0.09 * mottle + 0.05 * noise(kind, _SMALL, (70, 9), 2)))
    if kind == "papery":
        marks = noise(kind, _SMALL, (22, 4), 4, 0.65) + 0.35 * mottle
        return Texture(to_image(0.95 + 0.03 * mottle - 0.75 * smooth(4 * marks - 1.9)))
    ridges = abs(noise(kind, _SMALL, (3, 14), 4, 0.6))
    return Texture(to_image(0.5 + 0.4 * smooth(2.6 * ridges + 0.1) + 0.07 * mottle))


@functools.cache
def litter() -> Texture:
    """Fallen leaves, about 3 m to a side."""
    side, chance = _LARGE[0], Chance(0, "litter")
    canvas = np.full((side, side), 0.5, np.float32)
    y, x = np.mgrid[-10:11, -10:11]
    for layer in range(24):
        # One to each square, so that no two leaves of a layer write to one texel.
        corners = np.mgrid[0:side:32, 0:side:32].reshape(2, -1, 1, 1)
        corners = corners + chance.below(32, 2).reshape(2, 1, 1, 1)
        rows, columns = corners + chance.below(11, corners.size).reshape(corners.shape)
        cos, sin = chance.directions(len(rows))[:, :2, None, None].swapaxes(0, 1)
        length = np.sqrt(cos * cos + sin * sin) + 1e-9
        along, across = (x * cos + y * sin) / length, (y * cos - x * sin) / length
        inside = abs(across) < 4.6 - along * along / 19
        tones = chance.uniform(0.5 + 0.008 * layer, 1, len(rows), 1, 1) - 0.022 * abs(across + 1)
        canvas[((rows + y) % side)[inside], ((columns + x) % side)[inside]] = tones[inside]
    return Texture(to_image(canvas + 0.06 * noise("damp", _LARGE, (4, 4), 4, 0.7)))


@functools.cache
def grain(name: str, blotches: float, speckle: float) -> Texture:
    return Texture(to_image(_grain(name, blotches, speckle)))


def _grain(name: str, blotches: float, speckle: float) -> Field:
    fine = noise(f"{name} speckle", _LARGE, (96, 96), 3, 0.9)
    field: Field = 0.84 + blotches * noise(name, _LARGE, (5, 5), 5, 0.75) + speckle * fine
    return field


@functools.cache
def trail() -> Texture:
    """Across it along u, with ragged edges in its alpha."""
    u, _ = coordinates(*_LARGE)
    ruts = smooth(1 - 9 * abs(abs(u - 0.5) - 0.15))
    stones = smooth(6 * noise("stones", _LARGE, (40, 70), 2) - 5.6)
    grey = to_image(_grain("trail", 0.05, 0.06) - 0.06 + 0.07 * ruts + 0.15 * stones).pixels
    edge = 0.36 - abs(u - 0.5) + 0.05 * noise("verge", _LARGE, (6, 4), 6, 0.8)
    return Texture(Image(np.dstack([grey, (edge > 0) * np.uint8(255)])), wrap_u="clamp")


@functools.cache
def roof_tiles() -> Texture:
    u, v = coordinates(*_SMALL)
    rows, along = v * 10, u * 14
    tones = scatter("roof tiles", 10, 14)[rows.astype(np.intp), along.astype(np.intp)]
    joints = 0.25 * smooth(1 - 6 * zigzag(rows)) + 0.13 * smooth(1 - 4 * zigzag(along))
    return Texture(to_image(0.9 + 0.05 * tones - joints + 0.03 * noise("moss", _SMALL, (3, 3), 4)))


@functools.cache
def fields(season: str) -> Texture:
    """A patchwork of crops between hedges, 14 fields to a side."""
    shape, crops = (1024, 1024), np.array([shade(code) for code in _CROPS[season].split()])
    u, v = coordinates(*shape)
    across = 14 * u + 0.3 * noise("field sides", shape, (3, 7))
    strip = np.floor(across).astype(np.intp) % 14
    along = 14 * v + scatter("strips", 14)[strip] + 0.25 * noise("field ends", shape, (7, 3))
    luck = scatter("crops", 14, 14)[strip, np.floor(along).astype(np.intp) % 14]
    colors = crops[((luck + 1) * 50).astype(np.intp) % len(crops)].transpose(2, 0, 1)
    hedges = smooth(1.3 - 45 * np.minimum(zigzag(across), zigzag(along)))
    woods = smooth(14 * (noise("woods", shape, (5, 5), 4, 0.45) + 0.2 * luck) - 3.4)
    paint(colors, "4d5850" if season == "winter" else "364a2c", np.maximum(woods, 0.5 * hedges))
    mottle = noise("growth", shape, (80, 80), 3, 0.9)
    return Texture(to_image(colors * (1 + (0.025 + 0.14 * woods) * mottle)))

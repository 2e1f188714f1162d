"""The view from the windows: sky, skyline and ground, as an equirectangular panorama."""

import functools
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hyperray.scene.material import Image, Texture
from hyperray.scene.textures.canvas import (
    Field,
    blank,
    coordinates,
    noise,
    paint,
    scatter,
    smooth,
    to_image,
    zigzag,
)

_HEIGHT, _WIDTH = 1024, 2048
_HORIZON = _HEIGHT // 2
_CLOUD_ROWS, _LAWN_ROWS = 240, 112
_STEPS = 64
_AIR, _FOLIAGE, _LAWN, _HILLS, _TOWERS = 0, 2, 3, 4, 5


class _Weather(NamedTuple):
    zenith: str
    haze: str
    cloud: str
    hills: str
    foliage: tuple[str, str]
    ground: str
    city: bool = False


# The first word found in a skybox's name picks it.
_SKIES = {
    "dusk|sunset": _Weather("6679b5", "ffd2a0", "f7b49e", "a38fa3", ("3f4c3b", "8a8a4c"), "7b8150"),
    "snow": _Weather("9dbbdd", "eef2f7", "ffffff", "c3cfdf", ("4d665f", "dde6ea"), "eef2f8"),
    "autumn": _Weather("79a9e0", "eceff0", "ffffff", "b4b9c4", ("96592e", "eab852"), "aab068"),
    "city|downtown|center|union|oakland|gasworks": _Weather(
        "6ba4e6", "e4eef7", "ffffff", "b3c3d4", ("4a7340", "a3c26a"), "9db574", city=True
    ),
    "": _Weather("5f9fe8", "e2f0fb", "ffffff", "a5c0cf", ("42703c", "a9cb68"), "a9c77c"),
}


def sky_texture(name: str) -> Texture:
    """The panorama that best suits a skybox's name."""
    name = name.lower()
    return _panorama(next(key for key in _SKIES if any(word in name for word in key.split("|"))))


@functools.cache
def _panorama(key: str) -> Texture:
    """Each pixel is first an index into a few colour ramps, which is quick at this size."""
    weather = _SKIES[key]
    ramps = [(weather.zenith, weather.haze), (weather.haze, weather.cloud), weather.foliage]
    ramps += [(weather.foliage[0], weather.ground), (weather.hills, "6b5947"), ("84898f", "dcd9d3")]
    colors = np.concatenate([blank(1, _STEPS, first) for first, _ in ramps], axis=1)
    for row, (_, last) in enumerate(ramps):
        paint(colors[:, row : row + 1], last, coordinates(1, _STEPS)[0])
    palette = to_image(colors).pixels.reshape(-1, 3)

    haze = smooth(coordinates(_HEIGHT, 1)[1] * 4.2 - 1.15)
    column = np.where(
        np.arange(_HEIGHT)[:, None] < _HORIZON, _tone(_AIR, haze), _LAWN * _STEPS + 58
    )
    pixels = np.tile(palette[column], (1, _WIDTH, 1))

    # Only the band that windows show has detail.
    band = np.empty((_CLOUD_ROWS + _LAWN_ROWS, _WIDTH), np.uint16)
    half = _CLOUD_ROWS // 2, _WIDTH // 2
    clouds = (noise("clouds", half, (6, 16), 4) - 0.1) * smooth(coordinates(*half)[1] * 4)
    air = haze[_HORIZON - _CLOUD_ROWS : _HORIZON : 2] + 2.5 * np.maximum(clouds, 0)
    band[:_CLOUD_ROWS] = _tone(_AIR, air, ramps=2).repeat(2, axis=0).repeat(2, axis=1)
    lawn = 0.92 + 0.08 * noise("lawn", (_LAWN_ROWS, _WIDTH // 4), (20, 40), 2, 0.8)
    band[_CLOUD_ROWS:] = _tone(_LAWN, lawn).repeat(4, axis=1)
    _skyline(band[_CLOUD_ROWS - 112 : _CLOUD_ROWS + 32], weather.city)
    pixels[_HORIZON - _CLOUD_ROWS : _HORIZON + _LAWN_ROWS] = palette.take(band, axis=0)
    pixels.flags.writeable = False
    return Texture(Image(pixels), wrap_v="clamp")


def _tone(ramp: int, share: Field, ramps: int = 1) -> NDArray[np.uint16]:
    """The palette index that lies `share` of the way along a ramp, and on into the next `ramps`."""
    steps: Field = (share * _STEPS).clip(0, ramps * _STEPS - 1)
    return steps.astype(np.uint16) + np.uint16(ramp * _STEPS)


def _skyline(band: NDArray[np.uint16], has_towers: bool) -> None:
    shape = len(band), _WIDTH
    up = 112 - np.arange(shape[0], dtype=np.float32)[:, None]  # pixels above the horizon
    across = np.arange(_WIDTH)
    band[(up < 30 + 16 * noise("hills", (1, _WIDTH), (1, 9), 4)) & (up > -4)] = _HILLS * _STEPS
    if has_towers:
        heights, tones = scatter("towers", 2, _WIDTH // 32)[:, across // 32]
        windows = (zigzag(up / 8) < 0.2) & (across % 8 > 4)
        facades = _tone(_TOWERS, 0.7 + 0.25 * tones - 0.4 * windows.astype(np.float32))
        np.copyto(band, facades, where=(up < 44 + 60 * heights) & (up > -4))
    leaves = noise("boughs", shape, (10, 150)) + 0.8 * noise("leaves", shape, (48, 600))
    for row, (count, size, foot) in enumerate(((64, 24, 8), (16, 52, 26))):
        period = _WIDTH // count
        sizes = size * (0.8 + 0.35 * scatter(f"trees {row}", count)[across // period])
        x = (across % period - period / 2).astype(np.float32)
        y = up + foot - sizes * (0.5 + 0.6 * row)
        if row:
            band[(np.abs(x) < 2.5) & (up > -foot) & (y < 0)] = (_HILLS + 1) * _STEPS - 1
        crown = _tone(_FOLIAGE, 0.62 - 0.15 * row + 0.22 * leaves + 0.45 * y / sizes)
        np.copyto(band, crown, where=np.sqrt(x * x + y * y) < sizes * 0.8 + 5 * leaves)

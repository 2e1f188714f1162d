"""The view from the windows: sky, skyline and ground, as an equirectangular panorama."""

import functools
from typing import NamedTuple

import numpy as np

from hyperray.scene.material import Texture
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

_HEIGHT, _WIDTH = 512, 1024
_HORIZON = _HEIGHT // 2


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
    "": _Weather("5f9fe8", "e2f0fb", "ffffff", "a5c0cf", ("42703c", "a9cb68"), "9cc169"),
}


def sky_texture(name: str) -> Texture:
    """The panorama that best suits a skybox's name."""
    name = name.lower()
    return _panorama(next(key for key in _SKIES if any(word in name for word in key.split("|"))))


@functools.cache
def _panorama(key: str) -> Texture:
    weather = _SKIES[key]
    column = blank(_HEIGHT, 1, weather.zenith)
    down = coordinates(_HEIGHT, 1)[1]
    paint(column, weather.haze, smooth(down * 4.2 - 1.15))
    column[:, _HORIZON:] = blank(1, 1, weather.ground)
    canvas = np.repeat(column, _WIDTH, axis=2)

    cloudy = canvas[:, _HORIZON - 160 : _HORIZON]
    clouds = noise("clouds", (160, _WIDTH), (7, 14), 5) - 0.15
    paint(cloudy, weather.cloud, smooth(clouds * 1.4) * smooth(coordinates(160, 1)[1] * 4))
    canvas[:, _HORIZON : _HORIZON + 128] *= 1 + 0.05 * noise("lawn", (128, _WIDTH), (16, 24), 3)
    _skyline(canvas[:, _HORIZON - 64 : _HORIZON + 24], weather)
    return Texture(to_image(canvas), wrap_v="clamp")


def _skyline(band: Field, weather: _Weather) -> None:
    shape = band.shape[1], _WIDTH
    up = 64 - np.arange(shape[0], dtype=np.float32)[:, None]  # pixels above the horizon
    across = np.arange(_WIDTH)
    hills = 16 + 9 * noise("hills", (1, _WIDTH), (1, 9), 4)
    paint(band, weather.hills, np.minimum(hills - up, up + 2))
    if weather.city:
        heights, tones = scatter("towers", 2, _WIDTH // 16)[:, across // 16]
        windows = (zigzag(up / 4) < 0.2) & (across % 4 > 1)
        facades = blank(*shape, "c9c8c6") * (0.95 + 0.12 * tones - 0.17 * windows)
        paint(band, facades, np.minimum(22 + 30 * heights - up, up + 2))
    leaves = noise("leaves", shape, (10, 110), 4, 0.7)
    for row, (count, size, foot) in enumerate(((64, 13, 4), (16, 30, 13))):
        period = _WIDTH // count
        sizes = size * (0.8 + 0.35 * scatter(f"trees {row}", count)[across // period])
        x = (across % period - period / 2).astype(np.float32)
        y = up + foot - sizes * (0.5 + 0.45 * row)
        if row:
            paint(band, "5c4b3c", np.minimum(np.minimum(1.6 - np.abs(x), up + foot), -y))
        crown = blank(*shape, weather.foliage[0])
        paint(crown, weather.foliage[1], 0.45 + 0.4 * leaves + 0.45 * y / sizes)
        paint(crown, weather.hills, np.full(1, 0.25 - 0.25 * row, np.float32))
        paint(band, crown, sizes * 0.8 + 3 * leaves - np.sqrt(x * x + y * y))

"""A fair-weather sky, for scenes that bring no background of their own."""

import dataclasses
import functools

import numpy as np

from hyperray.core.srgb import encode_srgb
from hyperray.core.streams import random_stream
from hyperray.scene.material import Texture
from hyperray.scene.scene import Scene

_WIDTH, _HEIGHT = 1536, 768
# Linear colours, at sines of the elevation: a grey haze below the horizon, and blue above it.
_LEVELS = (-1.0, -0.25, -0.04, 0.0, 0.08, 0.3, 1.0)
_COLORS = np.array(
    [
        (0.26, 0.29, 0.32),
        (0.40, 0.45, 0.50),
        (0.68, 0.75, 0.82),
        (0.76, 0.84, 0.92),
        (0.56, 0.73, 0.93),
        (0.28, 0.52, 0.89),
        (0.13, 0.32, 0.78),
    ]
)
_CLOUD_COLOR = 0.95
_CLOUD_TILE = 256


def with_sky(scene: Scene) -> Scene:
    """`scene`, under the sky if its background is plain black. Its lighting stays as it is."""
    if scene.background != (0.0, 0.0, 0.0):
        return scene
    return dataclasses.replace(scene, background=_sky())


def is_stand_in(background: object) -> bool:
    """Whether `with_sky` put it there."""
    return isinstance(background, Texture) and background is _sky()


@functools.cache
def _sky() -> Texture:
    from scipy import ndimage

    height = np.cos((np.arange(_HEIGHT) + 0.5) * np.pi / _HEIGHT)
    clear = np.stack([np.interp(height, _LEVELS, channel) for channel in _COLORS.T], axis=-1)
    pixels = encode_srgb(clear)[:, None].repeat(_WIDTH, axis=1)

    # Clouds are noise that is strongest in its long waves, on a flat layer overhead.
    waves = np.hypot(np.fft.fftfreq(_CLOUD_TILE)[:, None], np.fft.rfftfreq(_CLOUD_TILE))
    noise = random_stream(0, "clouds").standard_normal((_CLOUD_TILE, _CLOUD_TILE))
    noise = np.fft.irfft2(np.fft.rfft2(noise) / (waves + 0.02) ** 2.2)
    above = height[: _HEIGHT // 2, None]
    around = (np.arange(_WIDTH) + 0.5) * 2 * np.pi / _WIDTH
    distance = 50 * np.sqrt(1 - above**2) / (above + 0.2)
    places = [distance * np.cos(around), distance * np.sin(around)]
    density = ndimage.map_coordinates(noise / noise.std(), places, order=1, mode="grid-wrap")
    cover = np.interp(density, (0.1, 0.7, 1.8), (0, 0.3, 0.95)) * np.clip(above / 0.15, 0, 1)
    blue = clear[: _HEIGHT // 2, None]
    pixels[: _HEIGHT // 2] = encode_srgb(blue + cover[..., None] * (_CLOUD_COLOR - blue))
    return Texture(pixels, wrap_v="clamp")  # type: ignore[arg-type]

"""Light and environment records, with the defaults for a scene that has no lights."""

import math

import numpy as np
from numpy.typing import NDArray

from hyperray import _render
from hyperray.core.arrays import Array
from hyperray.core.poses import Floats
from hyperray.core.srgb import decode_srgb
from hyperray.render.packing.images import NO_TEXTURE, ImageKind, ImageTable
from hyperray.scene.dome import Dome
from hyperray.scene.fields import Rgb
from hyperray.scene.light import Light
from hyperray.scene.material import Texture
from hyperray.scene.scene import Scene

_AMBIENT_WITH_LIGHTS = 0.1
_AMBIENT_WITHOUT_LIGHTS = 0.4

# A strength is the brightness of a matte white surface that faces the light.
_DEFAULT_LIGHTS = tuple(
    Light("directional", direction=direction, intensity=strength * math.pi, casts_shadows=False)
    for direction, strength in [((1, 0, -1), 0.4), ((0, 1, -1), 0.3), ((0, -1, -1), 0.2)]
)


def pack_lights(scene: Scene) -> NDArray[np.void]:
    lights = scene.lights or _DEFAULT_LIGHTS
    records = np.zeros(len(lights), _render.LIGHT)
    for record, light in zip(records, lights, strict=True):
        kind = "spot" if light.cones else light.kind
        record["kind"] = getattr(_render, f"LIGHT_{kind.upper()}")
        record["position"] = light.position
        record["direction"] = np.divide(light.direction, math.hypot(*light.direction))
        record["casts_shadows"] = light.casts_shadows
        record["radiance"] = np.multiply(light.color, light.intensity * scene.exposure)
        if light.cones:
            inner, outer = map(math.cos, light.cones)
            record["shape"][:2] = outer, 1 / max(inner - outer, 1e-6)
    return records


def pack_environment(scene: Scene, images: ImageTable, shading: bool) -> NDArray[np.void]:
    record = np.zeros(1, _render.ENVIRONMENT)
    default_ambient = _AMBIENT_WITH_LIGHTS if scene.lights else _AMBIENT_WITHOUT_LIGHTS
    record["ambient"][0, :3] = default_ambient if scene.ambient is None else scene.ambient
    record["background_texture"] = NO_TEXTURE
    if scene.haze and shading:
        haze = record["haze"]
        haze["mean"], haze["east"], haze["north"] = _airlight(scene.background)
        haze["halvings"] = scene.haze / math.log(2)
    if not isinstance(scene.background, Texture | Dome):
        record["background"][0, :3] = scene.background
    elif shading:
        sky = scene.background.texture if isinstance(scene.background, Dome) else scene.background
        # A panorama closes round the horizon, but not over the poles.
        panorama = Texture(sky.image, wrap_v="clamp", filter=sky.filter)
        record["background_texture"] = images.use(panorama, ImageKind.SRGB)
    return record


def _airlight(background: Rgb | Texture | Dome) -> Floats:
    """The sky's mean colour just over the horizon, and how that changes toward +X and +Y."""
    if not isinstance(background, Texture | Dome):
        return np.array([background, (0, 0, 0), (0, 0, 0)])
    pixels: Array = background.pixels if isinstance(background, Dome) else background.image.pixels
    top = int(0.45 * len(pixels))
    band = pixels[top : max(len(pixels) // 2, top + 1), :, :3]
    ring = (band if isinstance(background, Dome) else decode_srgb(band)).mean(axis=0, dtype=float)
    ring = np.minimum(ring, np.quantile(ring, 0.95, axis=0))  # or a low sun would be most of it
    angles = np.pi - (np.arange(len(ring)) + 0.5) * (2 * np.pi / len(ring))
    # At half a Fourier series' strength, the sum is never negative.
    return np.asarray(np.array([1 + 0 * angles, np.cos(angles), np.sin(angles)]) @ ring / len(ring))

"""Light and environment records, with the defaults for a scene that has no lights."""

import math

import numpy as np
from numpy.typing import NDArray

from hyperray import _render
from hyperray.render.packing.images import NO_TEXTURE, ImageKind, ImageTable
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
        record["kind"] = getattr(_render, f"LIGHT_{light.kind.upper()}")
        record["position"] = light.position
        record["direction"] = np.divide(light.direction, math.hypot(*light.direction))
        record["casts_shadows"] = light.casts_shadows
        record["radiance"] = np.multiply(light.color, light.intensity * scene.exposure)
        if light.kind == "spot":
            inner, outer = math.cos(light.inner_cone), math.cos(light.outer_cone)
            record["shape"][:2] = outer, 1 / max(inner - outer, 1e-6)
    return records


def pack_environment(scene: Scene, images: ImageTable, shading: bool) -> NDArray[np.void]:
    record = np.zeros(1, _render.ENVIRONMENT)
    default_ambient = _AMBIENT_WITH_LIGHTS if scene.lights else _AMBIENT_WITHOUT_LIGHTS
    record["ambient"][0, :3] = default_ambient if scene.ambient is None else scene.ambient
    record["background_texture"] = NO_TEXTURE
    if not isinstance(scene.background, Texture):
        record["background"][0, :3] = scene.background
    elif shading:
        # A panorama closes round the horizon, but not over the poles.
        panorama = Texture(scene.background.image, wrap_v="clamp", filter=scene.background.filter)
        record["background_texture"] = images.use(panorama, ImageKind.SRGB)
    return record

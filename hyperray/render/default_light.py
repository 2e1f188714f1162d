"""The light that `photo` and `baked` give a scene that has none of its own."""

import dataclasses

from hyperray.scene.daylight import daylight
from hyperray.scene.material import Material, Texture
from hyperray.scene.scene import Scene
from hyperray.scene.sky import is_stand_in

_BLACK = (0.0, 0.0, 0.0)


def with_default_light(scene: Scene) -> Scene:
    """`scene` itself if it has any light, however dim. Otherwise it gets a clear day if it is
    open to the sky, or lamps in its rooms, with the day outside if that can be seen.
    """
    if has_light(scene):
        return scene
    from hyperray.render.lamp_placement import lit_interior

    lamps, is_sealed = lit_interior(scene)
    if is_sealed:
        return dataclasses.replace(scene, lights=lamps, background=_BLACK)
    dome, sun = daylight()
    return dataclasses.replace(scene, lights=[*filter(None, [sun]), *lamps], background=dome)


def has_light(scene: Scene) -> bool:
    """Fill lights do not count, nor the picture that `with_sky` puts in place of black."""
    if not all(light.fill for light in scene.lights):
        return True
    if not (scene.background == _BLACK or is_stand_in(scene.background)):
        return True
    meshes = {mesh for instance in scene.instances for mesh in instance.meshes}
    return any(map(_glows, {mesh.material for mesh in meshes if len(mesh.faces)}))


def _glows(material: Material) -> bool:
    if material.unlit and _is_above_black(material.color, material.color_texture):
        return True
    return _is_above_black(material.emissive, material.emissive_texture)


def _is_above_black(factor: tuple[float, ...], texture: Texture | None) -> bool:
    return any(factor) and (texture is None or bool(texture.image.pixels[..., :3].any()))

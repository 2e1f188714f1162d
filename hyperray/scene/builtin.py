"""The scenes named `builtin:NAME`."""

import dataclasses
from collections.abc import Callable

import numpy as np

from hyperray.core.errors import SceneError
from hyperray.scene import shapes
from hyperray.scene.material import Image, Material, Texture
from hyperray.scene.mesh import Instance
from hyperray.scene.scene import Scene

_FIELD_SIDE, _MOWN_PERIOD = 2000.0, 8.0  # metres
_COLORS = (
    (0.85, 0.20, 0.18),
    (0.15, 0.48, 0.88),
    (0.95, 0.72, 0.20),
    (0.18, 0.64, 0.39),
    (0.70, 0.34, 0.82),
)
_CENTRES = (
    *((-1.5, -2.0, 0.35), (-0.4, -2.5, 0.55), (0.9, -2.2, 0.45), (2.2, -1.8, 0.70)),
    *((3.2, -0.8, 0.35), (-2.2, -0.9, 0.60), (-0.9, -0.8, 0.45), (0.4, -0.6, 0.80)),
    *((1.8, -0.3, 0.50), (3.0, 0.4, 0.65), (-2.9, 0.6, 0.45), (-1.4, 0.8, 0.75)),
    *((0.1, 1.0, 0.50), (1.4, 1.2, 0.60), (2.8, 1.5, 0.40), (-2.4, 2.2, 0.70)),
    *((-0.8, 2.4, 0.35), (0.8, 2.5, 0.75), (2.2, 2.4, 0.45), (3.4, 2.0, 0.65)),
)


def _twenty_objects() -> Scene:
    """The scene of HyperDrone's benchmark: ten boxes and ten spheres around the origin."""
    classes = {1: "box", 2: "sphere"}
    instances = []
    for i, centre in enumerate(_CENTRES):
        material = Material(_COLORS[i % 5])
        if i % 2:
            mesh = shapes.sphere((0.45 + 0.04 * (i % 4)) / 2, material, segments=16, rings=8)
        else:
            size = 0.35 + 0.05 * (i % 3), 0.45 + 0.04 * ((i + 1) % 4), 0.55 + 0.05 * ((i + 2) % 5)
            mesh = shapes.box(size, material)
        class_id = 1 + i % 2
        name = f"{classes[class_id]}_{i}"
        instances.append(Instance([mesh], np.array(centre), name=name, class_id=class_id))
    return Scene(instances, classes=classes, taxonomy="shapes", name="builtin:20_objects")


def _room() -> Scene:
    """One furnished living room."""
    from hyperray.scene.generator.document import Draft
    from hyperray.scene.procthor.builder import build_house

    return build_house(Draft(seed=7, room_count=1).finished(), "builtin:room")


def _field() -> Scene:
    """Level grass, with a mown pattern by which a camera can tell its motion."""
    from hyperray.scene.landscape.classes import CLASS_IDS, CLASSES, TAXONOMY
    from hyperray.scene.landscape.patterns import grain
    from hyperray.scene.landscape.weather import in_daylight

    blades = np.tile(grain("field", 0.1, 0.1).image.pixels[..., :3], (2, 2, 1))
    half = len(blades) // 2
    blades[:half] = blades[:half] * 0.9
    blades[:, :half] = blades[:, :half] * 0.93
    grass = Material((0.16, 0.3, 0.07), color_texture=Texture(Image(blades)))
    ground = shapes.plane(_FIELD_SIDE, grass)
    ground = dataclasses.replace(ground, uvs=ground.vertices[:, :2] / _MOWN_PERIOD)
    lawn = Instance([ground], name="field", class_id=CLASS_IDS["Lawn"])
    return in_daylight(
        Scene([lawn], classes=CLASSES, taxonomy=TAXONOMY, name="builtin:field"), 3000
    )


BUILTIN_SCENES: dict[str, Callable[[], Scene]] = {
    "20_objects": _twenty_objects,
    "room": _room,
    "field": _field,
}


def builtin_scene(name: str) -> Scene:
    """The scene `builtin:<name>`."""
    build = BUILTIN_SCENES.get(name.strip().lower())
    if build is None:
        choices = ", ".join(f"builtin:{known}" for known in BUILTIN_SCENES)
        raise SceneError(f"there is no scene builtin:{name}; the choices are {choices}")
    return build()

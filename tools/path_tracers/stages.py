"""Matte scenes that every path tracer can render alike, and their export as plain arrays.

Our emissive surfaces shine from both sides and Mitsuba's from the front, so each is closed or has
a black back. Our area lights are unseen and absorb nothing, unlike Mitsuba's rectangles, so they
have black backs too, and no camera faces one.
"""

import dataclasses
import functools
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

import hyperray as hr
from hyperray import shapes
from hyperray.core.poses import Floats, rotation_matrices
from hyperray.core.srgb import decode_srgb
from hyperray.render.default_light import with_default_light
from hyperray.scene.dome_files import read_dome

DATA = Path(__file__).parents[3] / "shared" / "data"
FOV, BOUNCES = 75.0, 6


class Stage(NamedTuple):
    scene: hr.Scene
    poses: Floats


def matte(*color: float, **options: Any) -> hr.Material:
    return hr.Material(color, specular=0, **options)


def block(size: ArrayLike, position: ArrayLike, material: hr.Material) -> hr.Instance:
    return hr.Instance(shapes.box(size, material), position)


def furniture() -> list[hr.Instance]:
    wood, ball = matte(0.5, 0.3, 0.15), shapes.sphere(0.35, matte(0.2, 0.35, 0.7))
    return [
        block((1.6, 0.9, 0.05), (0.5, 0.2, 0.75), wood),
        *(block((0.06, 0.06, 0.74), (x, y, 0.36), wood) for x in (-0.2, 1.2) for y in (-0.2, 0.6)),
        *(block((0.35, 1.6, 0.03), (2.3, -0.9, z), wood) for z in (0.4, 0.8, 1.2, 1.6, 2)),
        block((1.9, 0.8, 0.5), (-0.8, -1.55, 0.24), matte(0.6, 0.15, 0.1)),
        block((0.6, 0.6, 1.9), (2.1, 1.6, 0.94), matte(0.8, 0.8, 0.8)),
        hr.Instance(dataclasses.replace(ball, normals=None), (-1, 1.1, 0.35)),
    ]


def walls(window: bool = False) -> list[hr.Instance]:
    """Around 5 × 4 × 2.6 m."""
    plaster = matte(0.75, 0.73, 0.68)
    north = [(5.2, 0, 1.3, 2.8)]
    if window:
        north = [(1.6, -1.8, 1.3, 2.8), (1.6, 1.8, 1.3, 2.8), (2, 0, 0.4, 1), (2, 0, 2.45, 0.5)]
    return [
        block((5.2, 4.2, 0.1), (0, 0, -0.05), matte(0.45, 0.4, 0.35)),
        block((5.2, 4.2, 0.1), (0, 0, 2.65), plaster),
        block((0.1, 4.2, 2.8), (2.55, 0, 1.3), matte(0.3, 0.55, 0.35)),
        block((0.1, 4.2, 2.8), (-2.55, 0, 1.3), plaster),
        block((5.2, 0.1, 2.8), (0, -2.05, 1.3), plaster),
        *(block((width, 0.1, height), (x, 2.05, z), plaster) for width, x, z, height in north),
    ]


def ceiling_panel(x: float, y: float, radiance: tuple[float, ...]) -> list[hr.Instance]:
    panel = shapes.plane(0.6, matte(0, 0, 0, emissive=radiance))
    return [
        hr.Instance(dataclasses.replace(panel, faces=panel.faces[:, ::-1]), (x, y, 2.589)),
        hr.Instance(shapes.plane(0.66, matte(0, 0, 0)), (x, y, 2.59)),
    ]


ROOM_POSES = hr.look_at([(-2.2, -1, 1.5), (1.9, 0.8, 1.4)], [(2, 0.6, 0.9), (-2, -0.8, 1)])


def room() -> Stage:
    bulb = shapes.sphere(0.1, matte(0, 0, 0, emissive=(24, 16, 8)), segments=8, rings=4)
    lamps = [*ceiling_panel(1, 0, (9, 8.5, 8)), *ceiling_panel(-1.2, 0.3, (9, 8.5, 8))]
    lamps.append(hr.Instance(bulb, (-2.1, -1.6, 1.3)))
    return Stage(hr.Scene([*walls(), *furniture(), *lamps]), ROOM_POSES)


def area_lights() -> Stage:
    area = functools.partial(hr.Light, "area")
    lights = [
        area(position=(-1.5, 0.3, 2.599), size=(1.4, 0.4), intensity=4),
        area(position=(-2.499, 1, 1.2), direction=(1, 0, 0), size=(0.3, 1), color=(1, 0.6, 0.3)),
    ]
    backs = [
        block((1.4, 0.4, 0.001), (-1.5, 0.3, 2.6), matte(0, 0, 0)),
        block((0.001, 0.3, 1), (-2.5, 1, 1.2), matte(0, 0, 0)),
    ]
    return Stage(hr.Scene([*walls(), *furniture(), *backs], lights=lights), ROOM_POSES[:1])


def window() -> Stage:
    scene = hr.Scene([*walls(window=True), *furniture()], background=(4, 5, 6))
    return Stage(scene, ROOM_POSES[:1])


def yard(sky: Path) -> Stage:
    scene = hr.Scene([walls()[0], *furniture()], background=read_dome(sky))
    return Stage(scene, hr.look_at([(-2.8, -2.2, 2.2)], [(0.5, 0, 0.3)]))


def bookstore() -> Stage:
    """With its textures, under the day that `photo` gives it. Mitsuba's sun has no radius."""
    scene = with_default_light(hr.load_scene(DATA / "scenes" / "bookstore.glb"))

    @functools.cache
    def plain(mesh: hr.Mesh) -> hr.Mesh:
        material = dataclasses.replace(mesh.material, specular=0)
        return dataclasses.replace(mesh, material=material, normals=None)

    scene = dataclasses.replace(
        scene,
        instances=[
            dataclasses.replace(each, meshes=list(map(plain, each.meshes)))
            for each in scene.instances
        ],
        lights=[dataclasses.replace(light, radius=0) for light in scene.lights],
    )
    return Stage(scene, hr.look_at([(-2.3, -4.2, 1.7), (0.5, 6, 1.6)], [(2, 2, 0.8), (-4, 0, 0.8)]))


TIMED = ("room", "bookstore")
STAGES: dict[str, Callable[[], Stage]] = {
    **{build.__name__: build for build in (room, bookstore, area_lights, window)},
    **{sky.stem: functools.partial(yard, sky) for sky in sorted(DATA.glob("skies/*.hdr"))},
}


def exported(stage: Stage, camera: hr.Camera) -> dict[str, Any]:
    """One mesh for each material, in world space."""
    scene, parts = stage.scene, defaultdict(list)
    for instance in scene.instances:
        for mesh in instance.meshes:
            placed = mesh.vertices @ instance.transform[:3, :3].T + instance.transform[:3, 3]
            uvs = mesh.uvs[0] if mesh.material.color_texture else placed[:, :2]
            parts[mesh.material].append((placed, uvs, mesh.faces))
    sky = scene.background
    return {
        "meshes": [_merged(material, *zip(*own, strict=True)) for material, own in parts.items()],
        "lights": [
            {
                "kind": light.kind,
                "position": np.array(light.position),
                "axes": light.axes,
                "size": light.size,
                "intensity": np.multiply(light.color, light.intensity * scene.exposure),
            }
            for light in scene.lights
        ],
        "sky": np.array(sky.pixels if isinstance(sky, hr.Dome) else sky, np.float32),
        "positions": stage.poses[:, :3],
        "rotations": rotation_matrices(stage.poses[:, 3:]),  # forward, left and up, in columns
        "size": (camera.width, camera.height),
        "fov": FOV,
        "bounces": BOUNCES,
    }


def _merged(material: hr.Material, vertices: Any, uvs: Any, faces: Any) -> dict[str, Any]:
    starts, color = np.cumsum([0, *map(len, vertices)]), np.array(material.color)
    if material.color_texture:
        color = color * decode_srgb(material.color_texture.image.pixels[..., :3])
    return {
        "vertices": np.vstack(vertices, dtype=np.float32),
        "uvs": np.vstack(uvs, dtype=np.float32),
        "faces": np.vstack([own + at for own, at in zip(faces, starts, strict=False)]).astype("u4"),
        "color": color.astype(np.float32),  # (3,) or (H, W, 3)
        "emissive": np.array(material.emissive),
    }

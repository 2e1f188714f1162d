"""Scenes that the conformance tests build for themselves."""

import dataclasses
import functools

import numpy as np
from scipy.spatial.transform import Rotation

import hyperray as hr
from hyperray import shapes

AHEAD = np.array([[0.0, 0, 0, 1, 0, 0, 0]])
LABELS = ("depth", "range", "instance", "semantic", "normal")
EVERY_OUTPUT = ("rgb", *LABELS)
QUALITIES = ("low", "medium", "high", "very_high")

K = np.array([[41.0, 0, 27.3], [0, 35, 17.9], [0, 0, 1]])
RADTAN = (-0.28, 0.074, 0.002, -0.001)
EQUIDISTANT = (0.02, -0.01, 0.003, 0.0002)
UNIFIED = (1.8, -0.05, 0.17, 0.0009, -0.0006)
LENSES = {
    "shifted": hr.Camera.pinhole(51, 39, K),
    "radtan": hr.Camera.pinhole(51, 39, K, RADTAN),
    "fisheye": hr.Camera.fisheye(45, 45, fov=195, distortion=EQUIDISTANT),
    "unified": hr.Camera.calibrated("unified", 45, 45, (38, 39, 22.3, 21.6), UNIFIED),
    "double sphere": hr.Camera.calibrated(
        "double_sphere", 45, 45, (9, 9.5, 22.3, 21.6), (-0.17, 0.59)
    ),
    "panorama": hr.Camera.equirectangular(60, 30),
    "coarse panorama": hr.Camera.equirectangular(20, 10),
    "lidar": hr.Camera.lidar(np.linspace(-np.pi, np.pi, 150), np.radians([5, 0, -1, -20])),
    "ring": hr.Camera.lidar(np.linspace(-np.pi, np.pi, 200), [-0.2]),
    "scattered": hr.Camera.lidar(*np.random.default_rng(0).uniform(-0.6, 0.6, (2, 11, 19))),
}


def at(x=0.0, y=0.0, z=0.0):
    return AHEAD + np.array([x, y, z, 0, 0, 0, 0])


def placed(position=(0, 0, 0), degrees=(0, 0, 0), scale=1.0):
    matrix = np.eye(4)
    matrix[:3, :3] = Rotation.from_euler("xyz", degrees, degrees=True).as_matrix() * scale
    matrix[:3, 3] = position
    return matrix


def wall(distance, material=None, half=100.0, **attributes):
    """A square that faces the camera at the origin, with its texture upright."""
    corners = [(distance, y * half, z * half) for y, z in [(1, 1), (1, -1), (-1, -1), (-1, 1)]]
    attributes.setdefault("uvs", [(0, 0), (0, 1), (1, 1), (1, 0)])
    return hr.Mesh(corners, [(0, 1, 2), (0, 2, 3)], material or hr.Material(), **attributes)


def scene_of(*meshes, **options):
    return hr.Scene([hr.Instance(mesh) for mesh in meshes], **options)


def glowing(color=(1, 1, 1), **options):
    return hr.Material(color, unlit=True, **options)


def random_poses(count, seed, low=-1.0, high=1.0):
    rng = np.random.default_rng(seed)
    return np.hstack([rng.uniform(low, high, (count, 3)), rng.normal(size=(count, 4))])


def noise(seed, shape, low=0, high=256):
    return np.random.default_rng(seed).integers(low, high, shape, dtype=np.uint8)


def triangle_soup(seed, count=40):
    """Large and small triangles at random, some in repeated, stretched and mirrored meshes."""
    rng = np.random.default_rng(seed)
    instances = []
    for size in (0.1, 0.5, 2.0):
        vertices = rng.uniform(-2, 2, (count, 1, 3)) + size * rng.normal(size=(count, 3, 3))
        mesh = hr.Mesh(vertices.reshape(-1, 3), np.arange(3 * count).reshape(-1, 3))
        for flip in (1, -1)[: 1 + (size < 1)]:
            matrix = placed(rng.normal(size=3), rng.uniform(0, 360, 3), (flip, 0.7, 1.3))
            instances.append(hr.Instance(mesh, matrix, class_id=len(instances) % 3))
    return hr.Scene(instances, classes={1: "one", 2: "two"})


@functools.cache
def showroom():
    """An open-topped room with every kind of material, texture and light."""
    tiles = hr.Texture(noise(1, (16, 32, 3), 60))
    bumps = np.dstack([noise(2, (8, 8, 2), 80, 176), np.full((8, 8), 240, np.uint8)])
    leaves = hr.Texture(noise(3, (4, 4, 4)), wrap_u="mirror", wrap_v="clamp")
    plaster = hr.Material(
        (0.9, 0.85, 0.8),
        roughness=0.5,
        normal_texture=hr.Texture(bumps),
        normal_scale=0.8,
        occlusion_texture=hr.Texture(noise(4, (4, 4, 3)), uv_set=1),
        occlusion_strength=0.7,
    )
    brass = hr.Material(
        (0.9, 0.7, 0.3),
        metallic=1,
        roughness=0.6,
        metallic_roughness_texture=hr.Texture(noise(5, (4, 4, 3), 100)),
    )
    screen = hr.Material(
        (0.1, 0.1, 0.1),
        emissive=(0.8, 0.6, 0.9),
        emissive_texture=hr.Texture(noise(6, (4, 4, 3)), filter="nearest"),
    )
    square = shapes.plane(1.0)
    uv = square.uvs[0]

    def panel(material, **attributes):
        return dataclasses.replace(square, material=material, **attributes)

    side = panel(plaster, uvs=[uv * 2, uv[:, ::-1]])
    ball = shapes.sphere(0.5, hr.Material((0.2, 0.4, 0.9), roughness=0.35), segments=8, rings=4)
    glass = hr.Material((0.2, 0.8, 0.4), opacity=0.35, alpha_mode="blend", roughness=0.3)
    foliage = hr.Material((1, 1, 1), color_texture=leaves, alpha_mode="mask", alpha_cutoff=0.45)
    veil = hr.Material((1, 1, 1), color_texture=leaves, alpha_mode="blend")
    objects = [
        (panel(hr.Material((1, 1, 1), color_texture=tiles), uvs=uv * 3), placed(scale=6)),
        (side, placed((3, 0, 1), (90, 0, -90), (6, 2, 1))),
        (side, placed((0, 3, 1), (90, 0, 180), (6, 2, 1))),
        (side, placed((0, -3, 1), (90, 0, 0), (-6, 2, 1))),
        (
            panel(hr.Material((0.9, 0.9, 0.9), metallic=1, roughness=0.1)),
            placed((-3, 0, 1), (88, 0, 90), (6, 2, 1)),
        ),
        (ball, placed((1, 1, 0.6))),
        (ball, placed((1.2, -1.3, 0.9), (20, 30, 0), (-1, 0.6, 1.5))),
        (shapes.box(0.8, brass), placed((-1, 1.2, 0.5), (0, 10, 30))),
        (shapes.box((0.3, 1, 1), glass), placed((0, -0.2, 0.6), (0, 0, 15))),
        (panel(foliage, uvs=uv * 2 - 0.4), placed((-1, -1.4, 1), (70, 0, 30), 1.6)),
        (panel(veil, colors=noise(7, (4, 4), 128) / 255), placed((2, 0, 1), (80, 0, 80), 1.5)),
        (panel(screen), placed((0, 2.8, 1.2), (90, 0, 0), 1.2)),
        (
            panel(glowing((1, 0.5, 0.1)), colors=noise(8, (4, 3)) / 255),
            placed((1, -2.8, 1.2), (90, 0, 0)),
        ),
    ]
    lights = [
        hr.Light("point", position=(0.3, 0.4, 1.9), color=(1, 0.9, 0.7), intensity=2),
        hr.Light(
            "spot",
            position=(-2, -2, 2.5),
            direction=(2, 1.5, -2),
            intensity=6,
            inner_cone=0.2,
            outer_cone=0.6,
        ),
        hr.Light("directional", direction=(0.4, -0.3, -1), intensity=0.5),
        hr.Light("directional", direction=(-1, 1, -0.2), intensity=0.2, casts_shadows=False),
    ]
    return hr.Scene(
        [hr.Instance(mesh, matrix) for mesh, matrix in objects],
        lights=lights,
        exposure=1.5,
        ambient=(0.2, 0.2, 0.25),
        background=hr.Texture(noise(9, (8, 16, 3), 90)),
    )


SHOWROOM_POSES = hr.look_at(
    [(-2.4, -0.6, 1.5), (2.5, 1.9, 1.7), (0.4, 2.2, 0.9), (4.5, -4.5, 3.2)],
    [(1, 0, 0.5), (-1, -0.5, 0.4), (0, -2, 1.2), (0, 0, 0.5)],
)

"""Moving meshes and whole scenes, and the axis conventions of files."""

import dataclasses
from collections.abc import Iterable

import numpy as np
from numpy.typing import ArrayLike

from hyperray.core.poses import Floats, rotation_matrices
from hyperray.scene.light import Light
from hyperray.scene.mesh import Instance, Mesh
from hyperray.scene.scene import Scene


def affine(linear: ArrayLike, offset: ArrayLike = 0.0) -> Floats:
    """(..., 4, 4) from (..., 3, 3) and (..., 3)."""
    matrix = np.zeros((*np.shape(linear)[:-2], 4, 4))
    matrix[..., :3, :3], matrix[..., :3, 3], matrix[..., 3, 3] = linear, offset, 1
    return matrix


# For each axis that a file may have as up, the turn that takes it to +Z.
UP_AXES = {
    "x": affine([[0, 0, -1], [0, 1, 0], [1, 0, 0]]),
    "y": affine([[1, 0, 0], [0, 0, -1], [0, 1, 0]]),
    "z": affine(np.eye(3)),
    "-x": affine([[0, 0, 1], [0, 1, 0], [-1, 0, 0]]),
    "-y": affine([[1, 0, 0], [0, 0, 1], [0, -1, 0]]),
    "-z": affine([[1, 0, 0], [0, -1, 0], [0, 0, -1]]),
}
FROM_Y_UP = UP_AXES["y"]


def up_turn(up: str) -> Floats:
    """For one of UP_AXES, or for a direction written as `x,y,z`."""
    if up in UP_AXES:
        return UP_AXES[up]
    way = np.array(up.split(","), float)
    nearest = max(UP_AXES.values(), key=lambda turn: turn[2, :3] @ way)
    x, y, z = nearest[:3, :3] @ way / np.linalg.norm(way)
    halfway = np.array([1 + z, y, -x, 0])
    return affine(rotation_matrices(halfway / np.linalg.norm(halfway))) @ nearest


def turned_normals(normals: ArrayLike, linear: Floats) -> Floats:
    """Unit normals after one (3, 3) map or one each. Cofactors need no inverse."""
    cofactors = np.cross(linear[..., [1, 2, 0], :], linear[..., [2, 0, 1], :])
    side = np.where(np.linalg.det(linear) < 0, -1.0, 1.0)[..., None]
    turned: Floats = np.einsum("...ij,...j->...i", cofactors, np.asarray(normals)) * side
    turned /= np.maximum(np.linalg.norm(turned, axis=-1, keepdims=True), 1e-300)
    return turned


def baked_meshes(instances: Iterable[Instance], frame: Floats) -> list[Mesh]:
    """The meshes of several instances as those of one, with `frame` applied after their own."""
    return [_baked(mesh, frame @ item.transform) for item in instances for mesh in item.meshes]


def _baked(mesh: Mesh, matrix: Floats) -> Mesh:
    if np.array_equal(matrix, np.eye(4)):
        return mesh
    linear = matrix[:3, :3]
    return Mesh(
        (mesh.vertices @ linear.T + matrix[:3, 3]).astype(np.float32),
        mesh.faces[:, ::-1] if np.linalg.det(linear) < 0 else mesh.faces,
        mesh.material,
        normals=None if mesh.normals is None else turned_normals(mesh.normals, linear).astype("f4"),
        uvs=mesh.uvs,
        colors=mesh.colors,
    )


def moved_light(light: Light, matrix: Floats) -> Light:
    """A rectangle's width is always level, so it takes the nearest quarter turn about its axis."""
    direction = matrix[:3, :3] @ light.direction
    length = np.linalg.norm(direction)
    moved = dataclasses.replace(
        light,
        position=tuple(matrix[:3] @ (*light.position, 1.0)),
        direction=tuple(direction / length) if length > 0 else light.direction,
    )
    if light.kind == "area" and _roll(light, moved, matrix) > np.pi / 4:
        return dataclasses.replace(moved, size=light.size[::-1])
    return moved


def _roll(light: Light, moved: Light, matrix: Floats) -> float:
    """The angle from where `matrix` takes a rectangle's width to where `moved` has it."""
    along, across, _ = np.abs(moved.axes @ matrix[:3, :3] @ light.axes[0])
    return float(np.arctan2(across, along))


def _scaled_lamp(light: Light, scale: float) -> Light:
    if light.kind == "directional":
        return light
    width, height = light.size
    return dataclasses.replace(
        light,
        intensity=light.intensity * scale**2,
        radius=light.radius * scale,
        size=(width * scale, height * scale) if light.kind == "area" else light.size,
    )


def moved_scene(scene: Scene, turn: Floats, scale: float) -> Scene:
    """The scene turned, then scaled about the origin. Lamps grow so that it looks the same."""
    matrix = affine(scale * np.eye(3)) @ turn
    lights = [_scaled_lamp(moved_light(light, matrix), scale) for light in scene.lights]
    rolled = sum(
        light.kind == "area" and abs(np.sin(2 * _roll(light, moved, matrix))) > 1e-3
        for light, moved in zip(scene.lights, lights, strict=True)
    )
    skipped = {**scene.skipped, "the roll of area lights": int(rolled)} if rolled else scene.skipped
    instances = [
        dataclasses.replace(item, transform=matrix @ item.transform) for item in scene.instances
    ]
    return dataclasses.replace(
        scene,
        instances=instances,
        lights=lights,
        skipped=skipped,
        haze=scene.haze / scale,
        origin=matrix[:3, :3] @ scene.origin + 0.0,
    )

"""Primitive meshes, centred on the origin. Closed shapes are exactly watertight."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from hyperray.core.checks import positive_number, real_array, whole_number
from hyperray.core.errors import InputError
from hyperray.scene.material import Material
from hyperray.scene.mesh import Mesh

__all__ = ["box", "cylinder", "plane", "sphere"]

_MAX_DIVISIONS = 2048
_PLAIN = Material()

# Corners of a face as seen from outside: top left, bottom left, bottom right, top right.
_FACE_UVS = np.array([[0.0, 0], [0, 1], [1, 1], [1, 0]])
_FACE_TRIANGLES = np.array([[0, 1, 2], [0, 2, 3]], np.uint32)
# Each box face's rightward and downward axis; the sides show a picture upright.
_BOX_AXES = np.array(
    [
        [[0, 1, 0], [0, 0, -1]],
        [[0, -1, 0], [0, 0, -1]],
        [[-1, 0, 0], [0, 0, -1]],
        [[1, 0, 0], [0, 0, -1]],
        [[1, 0, 0], [0, -1, 0]],
        [[1, 0, 0], [0, 1, 0]],
    ]
)


def box(size: ArrayLike = 1.0, material: Material = _PLAIN) -> Mesh:
    """A box. Each face shows the whole texture.

    Args:
        size: Its full sides (x, y, z) in metres, or one side for a cube.
        material: The material of its surface.
    """
    outward = np.cross(_BOX_AXES[:, 1], _BOX_AXES[:, 0])
    corners = (_FACE_UVS - 0.5) @ _BOX_AXES + outward[:, None] / 2
    faces = _FACE_TRIANGLES + 4 * np.arange(6, dtype=np.uint32)[:, None, None]
    return Mesh(
        _single(corners.reshape(-1, 3) * _sides(size, 3)),
        faces.reshape(-1, 3),
        material,
        uvs=_single(np.tile(_FACE_UVS, (6, 1))),
    )


def plane(size: ArrayLike = 1.0, material: Material = _PLAIN) -> Mesh:
    """A rectangle that faces +Z. Its texture's top is toward +Y.

    Args:
        size: Its full sides (x, y) in metres, or one side for a square.
        material: The material of its surface.
    """
    corners = (_FACE_UVS - 0.5) * _sides(size, 2) * (1, -1)
    vertices = np.pad(corners, ((0, 0), (0, 1)))
    return Mesh(_single(vertices), _FACE_TRIANGLES, material, uvs=_single(_FACE_UVS))


def sphere(
    radius: float = 0.5, material: Material = _PLAIN, *, segments: int = 32, rings: int = 16
) -> Mesh:
    """A UV sphere about Z, for an equirectangular texture.

    It has 2 × segments × rings triangles; half of those that touch a pole have no area.

    Args:
        radius: In metres.
        material: The material of its surface.
        segments: The divisions around Z.
        rings: The divisions from pole to pole.
    """
    rings = whole_number("rings", rings, 2, _MAX_DIVISIONS)
    heights = np.linspace(0, 1, rings + 1)
    outline = np.stack([np.sin(np.pi * heights), np.cos(np.pi * heights)], axis=-1)
    outline[-1, 0] = 0  # sin(pi) is not quite 0, which would leave a hole
    normals, faces, uvs = _revolve(outline, heights, segments)
    vertices = _single(normals * positive_number("radius", radius))
    return Mesh(vertices, faces, material, normals=_single(normals), uvs=_single(uvs))


def cylinder(
    radius: float = 0.5, height: float = 1.0, material: Material = _PLAIN, *, segments: int = 32
) -> Mesh:
    """A capped cylinder about Z. The texture wraps once round the side, and covers each cap.

    Args:
        radius: In metres.
        height: Its full length along Z, in metres.
        material: The material of its surface.
        segments: The divisions around Z.
    """
    radius, top = positive_number("radius", radius), positive_number("height", height) / 2
    side, faces, uvs = _revolve(np.array([[1, top], [1, -top]]), np.array([0.0, 1.0]), segments)
    rims = side.reshape(2, -1, 3)[:, :-1].reshape(-1, 3)
    fan = np.array([(0, corner, corner + 1) for corner in range(1, segments - 1)], np.uint32)
    caps = np.concatenate([fan, fan[:, ::-1] + segments]) + len(side)
    return Mesh(
        _single(np.concatenate([side, rims]) * (radius, radius, 1)),
        np.concatenate([faces, caps]),
        material,
        normals=_single(np.concatenate([side * (1, 1, 0), np.sign(rims * (0, 0, 1))])),
        uvs=_single(np.concatenate([uvs, 0.5 + rims[:, :2] * (0.5, -0.5)])),
    )


def _revolve(
    outline: NDArray[np.float64], heights: NDArray[np.float64], segments: int
) -> tuple[NDArray[np.float64], NDArray[np.uint32], NDArray[np.float64]]:
    """Points, faces and UVs of a top-down (radius, z) outline, turned about Z."""
    segments = whole_number("segments", segments, 3, _MAX_DIVISIONS)
    turns = np.linspace(0, 1, segments + 1)
    angles = 2 * np.pi * (turns % 1)  # the seam's two columns get the very same positions
    radii, z = outline[:, :1], outline[:, 1:]
    points = np.broadcast_arrays(radii * np.cos(angles), radii * np.sin(angles), z)
    uvs = np.broadcast_arrays(turns, heights[:, None])
    index = np.arange(points[0].size, dtype=np.uint32).reshape(points[0].shape)
    quads = np.stack([index[:-1, :-1], index[1:, :-1], index[1:, 1:], index[:-1, 1:]], axis=-1)
    return (
        np.stack(points, axis=-1).reshape(-1, 3),
        quads[..., _FACE_TRIANGLES].reshape(-1, 3),
        np.stack(uvs, axis=-1).reshape(-1, 2),
    )


def _sides(size: ArrayLike, count: int) -> NDArray[np.float64]:
    sides = real_array("size", (size,) * count if np.isscalar(size) else size, (count,), np.float64)
    if sides.min() <= 0:
        raise InputError(f"size must be above 0, not {sides.tolist()}")
    return sides


def _single(array: NDArray[np.float64]) -> NDArray[np.float32]:
    with np.errstate(over="ignore"):  # Mesh reports what overflows
        return array.astype(np.float32)

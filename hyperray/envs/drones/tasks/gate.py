"""The bundled gates: padded frames about +X."""

import functools

import numpy as np

from hyperray.core.arrays import Array
from hyperray.scene.asset import Asset, Link
from hyperray.scene.material import Material
from hyperray.scene.mesh import Instance, Mesh

TUBE = 0.09  # its radius
# The straight sides of each shape of frame. 0 is a ring.
SHAPES = (0, 4, 6)

_SEGMENTS, _SIDES, _STRIPES, _STRIPE_PERIOD = 48, 10, 1, 12
# No generated house has this colour, and it glows, so it shows in any light.
_PADDING = Material((0.95, 0.02, 0.25), emissive=(0.2, 0.0, 0.05), roughness=0.5)
_STRIPE = Material((0.95, 0.95, 0.95), emissive=(0.3, 0.3, 0.3), roughness=0.5)
WHITE = Material((0.95, 0.95, 0.95), roughness=0.5)


@functools.lru_cache(maxsize=16)
def ring_gate(opening: float, sides: int = 0, is_white: bool = False) -> Asset:
    """`opening` is the radius of the largest circle in the hole. A white one can be dyed."""
    around, across = np.meshgrid(
        np.arange(_SEGMENTS) / _SEGMENTS * 2 * np.pi,
        np.arange(_SIDES) / _SIDES * 2 * np.pi,
        indexing="ij",
    )
    outward = np.stack([0 * around, np.cos(around), np.sin(around)], axis=-1)
    normals = outward * np.cos(across)[..., None] + np.sin(across)[..., None] * (1, 0, 0)
    vertices = (opening + TUBE) * outward + TUBE * normals
    if sides:
        wedge = 2 * np.pi / sides
        vertices[..., 1:] /= np.cos((around + wedge / 2) % wedge - wedge / 2)[..., None]
    index = np.arange(around.size, dtype=np.uint32).reshape(around.shape)
    ahead, beside = np.roll(index, -1, axis=0), np.roll(index, -1, axis=1)
    faces = np.stack(
        [index, ahead, np.roll(ahead, -1, axis=1), index, np.roll(ahead, -1, axis=1), beside], -1
    )
    striped = (np.arange(_SEGMENTS) + _STRIPE_PERIOD // 2) % _STRIPE_PERIOD < _STRIPES
    points, normals = (array.reshape(-1, 3).astype(np.float32) for array in (vertices, normals))
    paints = (WHITE, WHITE) if is_white else (_PADDING, _STRIPE)
    meshes = [
        Mesh(points, faces[rows].reshape(-1, 3), material, normals=normals)
        for rows, material in zip((~striped, striped), paints, strict=True)
    ]
    return Asset([Link([Instance(meshes)])], name="gate")


def one_in_use(poses: Array, chosen: Array, count: int) -> Array:
    """(N, count, 7) from (N, 1, 7). The shapes that are not chosen wait far under the scene."""
    unused = chosen[:, None] != np.arange(count)
    return poses - unused[..., None] * np.array([0, 0, 1e4, 0, 0, 0, 0])  # type: ignore[no-any-return]

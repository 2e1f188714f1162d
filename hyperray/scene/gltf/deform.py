"""Morph targets and skins, applied once in the pose that the file's nodes have."""

import itertools
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from hyperray.core.errors import SceneError
from hyperray.core.poses import Floats
from hyperray.scene.entries import Entry
from hyperray.scene.gltf.accessors import Accessors
from hyperray.scene.gltf.attributes import Attributes
from hyperray.scene.gltf.document import Document
from hyperray.scene.placing import turned_normals

Vectors = NDArray[np.float32]


def morphed(
    document: Document, attributes: Attributes, name: str, targets: Sequence[tuple[Entry, float]]
) -> Vectors:
    values = attributes.read(name, 3)
    for target, weight in targets:
        if weight and name in target:
            document.reserve(values.nbytes, target.place)
            values += weight * attributes.read(name, 3, among=target)
    return values


def joint_matrices(document: Document, accessors: Accessors, skin: Entry, world: Floats) -> Floats:
    """(joints, 3, 4): from the bind pose to the file's world."""
    matrices = world[skin.indices("joints", len(world))]
    if "inverseBindMatrices" in skin:
        inverses = accessors.read(skin, "inverseBindMatrices", [16])
        if len(inverses.stored) < len(matrices):
            raise skin.wrong("inverseBindMatrices", "an accessor with a matrix for each joint")
        matrices = matrices @ inverses.floats(slice(len(matrices))).reshape(-1, 4, 4).mT
    return matrices[:, :3]


def skinned(
    document: Document,
    attributes: Attributes,
    joints: Floats,
    vertices: Vectors,
    normals: Vectors | None,
) -> tuple[Vectors, Vectors | None]:
    blend = np.zeros((len(vertices), 3, 4))
    totals = np.zeros(len(vertices))
    for group in itertools.count():
        if f"JOINTS_{group}" not in attributes.names:
            break
        document.reserve(vertices.nbytes, attributes.names.place)
        weights = attributes.read(f"WEIGHTS_{group}", 4)
        chosen = np.where(weights != 0, attributes.read(f"JOINTS_{group}", 4), 0)
        if not ((chosen >= 0) & (chosen < len(joints))).all():
            raise SceneError(
                f"{attributes.names.place}.JOINTS_{group} names a joint past the skin's "
                f"{len(joints)}"
            )
        for weight, joint in zip(weights.T, chosen.T.astype(np.intp), strict=True):
            blend += weight[:, None, None] * joints[joint]
        totals += weights.sum(axis=1)
    blend[totals == 0], totals[totals == 0] = np.eye(3, 4), 1
    blend /= totals[:, None, None]
    moved = np.einsum("vij,vj->vi", blend[..., :3], vertices) + blend[..., 3]
    if normals is not None:
        normals = turned_normals(normals, blend[..., :3]).astype(np.float32)
    return moved.astype(np.float32), normals

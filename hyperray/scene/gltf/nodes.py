"""The node hierarchy: who is whose parent, world transforms, and which nodes are shown."""

from collections.abc import Callable
from typing import TypeVar

import numpy as np
from numpy.typing import ArrayLike

from hyperray.core.errors import SceneError
from hyperray.core.poses import Floats, rotation_matrices
from hyperray.scene.entries import Entry
from hyperray.scene.gltf.accessors import Accessors
from hyperray.scene.gltf.document import Document
from hyperray.scene.placing import affine

Value = TypeVar("Value")

_IDENTITY = np.eye(4).ravel().tolist()
NODE_PARTS = {"translation": (0, 0, 0), "rotation": (0, 0, 0, 1), "scale": (1, 1, 1)}
INSTANCE_BYTES = 1000  # what an Instance costs


class Hierarchy:
    """Nothing here recurses, so a chain may be any number of nodes deep."""

    def __init__(self, document: Document) -> None:
        self.nodes = document.table("nodes")
        self.parents: dict[int, int] = {}
        self.order = self._parents_first()  # node indices, each after its parent
        self.local = _local_matrices(self.nodes)
        self.world = self.local.copy()
        for index in self.order:
            if index in self.parents:
                self.world[index] = self.world[self.parents[index]] @ self.world[index]

    def _parents_first(self) -> list[int]:
        children = [node.indices("children", len(self.nodes)) for node in self.nodes]
        for parent, indices in enumerate(children):
            for child in indices:
                if child in self.parents:
                    raise SceneError(
                        f"nodes[{child}] is a child of both nodes[{self.parents[child]}] and "
                        f"nodes[{parent}]; nodes must form trees, with no cycle or shared child"
                    )
                self.parents[child] = parent
        order = [index for index in range(len(self.nodes)) if index not in self.parents]
        for index in order:
            order += children[index]
        if len(order) < len(self.nodes):
            trapped = min(set(range(len(self.nodes))) - set(order))
            raise SceneError(f"nodes[{trapped}] is in or under a cycle of nodes")
        return order

    def inherited(self, own: Callable[[Entry], Value | None]) -> list[Value | None]:
        """For each node, what `own` gives for it or else for its nearest ancestor."""
        values: list[Value | None] = [None] * len(self.nodes)
        for index in self.order:
            values[index] = own(self.nodes[index])
            if values[index] is None and index in self.parents:
                values[index] = values[self.parents[index]]
        return values

    def shown(self, scene: Entry | None) -> list[int]:
        """The visible nodes of a scene, or of a file without scenes, in ascending order."""
        roots = {self.nodes[i] for i in scene.indices("nodes", len(self.nodes))} if scene else None
        members = self.inherited(lambda node: roots is None or node in roots or None)
        hidden = self.inherited(lambda node: _is_hidden(node) or None)
        return [index for index, member in enumerate(members) if member and not hidden[index]]


def _is_hidden(node: Entry) -> bool:
    if "extensions" not in node:
        return False
    return not node.child("extensions", "KHR_node_visibility").flag("visible", True)


def _local_matrices(nodes: list[Entry]) -> Floats:
    translations, rotations, scales = (
        np.reshape([node.numbers(key, default) for node in nodes], (-1, len(default)))
        for key, default in NODE_PARTS.items()
    )
    matrices = _composed(translations, rotations, scales, lambda row: nodes[row].place)
    for index, node in enumerate(nodes):
        if "matrix" in node:
            values = node.numbers("matrix", _IDENTITY)
            if max(map(abs, (*values[3:12:4], values[15] - 1))) > 1e-4:
                raise node.wrong("matrix", "affine and in column order")
            matrices[index, :3] = np.reshape(values, (4, 4)).T[:3]
    return matrices


def _composed(
    translations: ArrayLike, xyzw: ArrayLike, scales: ArrayLike, place: Callable[[int], str]
) -> Floats:
    quaternions = np.roll(np.asarray(xyzw, np.float64), 1, axis=1)
    lengths = np.linalg.norm(quaternions, axis=1, keepdims=True)
    if (lengths < 1e-9).any():
        raise SceneError(f"{place(int(lengths.argmin()))} has a zero quaternion as its rotation")
    turns = rotation_matrices(quaternions / lengths)
    return affine(turns * np.asarray(scales)[:, None], translations)


def copy_matrices(document: Document, accessors: Accessors, node: Entry) -> Floats | None:
    """The transforms of EXT_mesh_gpu_instancing, within the node's."""
    names = node.child("extensions", "EXT_mesh_gpu_instancing", "attributes")
    columns = {
        key: accessors.read(names, key.upper(), [len(default)])
        for key, default in NODE_PARTS.items()
        if key.upper() in names
    }
    if not columns:
        return None
    count, *other_counts = {len(column.stored) for column in columns.values()}
    if other_counts:
        raise SceneError(f"the accessors of {names.place} differ in length")
    document.reserve(count * INSTANCE_BYTES, names.place)
    translations, rotations, scales = (
        columns[key].floats() if key in columns else np.tile(default, (count, 1))
        for key, default in NODE_PARTS.items()
    )
    return _composed(translations, rotations, scales, lambda row: f"{names.place}, copy {row},")

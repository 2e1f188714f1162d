"""glTF meshes as Meshes, one for each primitive, built once however many nodes use them."""

import numpy as np
from numpy.typing import NDArray

from hyperray.core.poses import Floats
from hyperray.scene.entries import Entry
from hyperray.scene.fields import Scalar
from hyperray.scene.gltf.accessors import Accessors
from hyperray.scene.gltf.attributes import TRIANGLE_FAN, TRIANGLES, Attributes
from hyperray.scene.gltf.deform import joint_matrices, morphed, skinned
from hyperray.scene.gltf.document import SPLAT_EXTENSION, Document
from hyperray.scene.gltf.materials import Materials
from hyperray.scene.mesh import Mesh
from hyperray.scene.reading import blaming

_MESH_BYTES = 2000  # what a Mesh costs beyond its arrays


class Meshes:
    def __init__(
        self, document: Document, accessors: Accessors, materials: Materials, world: Floats
    ) -> None:
        self._document, self._accessors, self._materials = document, accessors, materials
        self._world = world
        self._built: dict[object, tuple[Mesh, ...]] = {}
        self._primitives: dict[object, Mesh | None] = {}
        self._joints: dict[Entry, Floats] = {}
        self._has_joints: dict[Entry, bool] = {}

    def skin_of(self, node: Entry) -> Entry | None:
        """The skin that places a node's mesh in the world, in place of the node's transform."""
        if "skin" not in node:
            return None
        mesh = self._document.follow(node, "mesh", "meshes")
        if mesh not in self._has_joints:
            primitives = mesh.children("primitives")
            self._has_joints[mesh] = any("JOINTS_0" in p.child("attributes") for p in primitives)
        return self._document.follow(node, "skin", "skins") if self._has_joints[mesh] else None

    def of_node(self, node: Entry) -> tuple[Mesh, ...]:
        mesh, skin = self._document.follow(node, "mesh", "meshes"), self.skin_of(node)
        own_weights = _weights(node) if "weights" in node else None
        key = (mesh, skin, own_weights)
        if key not in self._built:
            weights = _weights(mesh) if own_weights is None else own_weights
            parts = [self._shared(part, weights, skin) for part in mesh.children("primitives")]
            self._built[key] = tuple(part for part in parts if part is not None)
        return self._built[key]

    def _shared(
        self, primitive: Entry, weights: tuple[float, ...], skin: Entry | None
    ) -> Mesh | None:
        """Exporters often repeat a primitive in many meshes; equal ones become one Mesh."""
        self._document.reserve(_MESH_BYTES, primitive.place)
        if SPLAT_EXTENSION in primitive.child("extensions"):
            return None
        mode = primitive.whole("mode", TRIANGLES, high=TRIANGLE_FAN)
        if mode < TRIANGLES:
            self._document.skipped["line primitives" if mode else "point primitives"] += 1
            return None
        if "POSITION" not in primitive.child("attributes"):
            self._document.skipped["primitives without positions"] += 1
            return None
        recipe = [primitive.values.get(key) for key in _RECIPE_KEYS]
        key = (repr(recipe), weights, skin)
        if key not in self._primitives:
            self._primitives[key] = self._build(primitive, weights, skin)
        return self._primitives[key]

    def _build(
        self, primitive: Entry, weights: tuple[float, ...], skin: Entry | None
    ) -> Mesh | None:
        document = self._document
        attributes = Attributes(document, self._accessors, primitive)
        if not len(attributes.faces):
            return None
        targets = list(zip(primitive.children("targets"), weights, strict=False)) if weights else []
        vertices = morphed(document, attributes, "POSITION", targets)
        normals = colors = uvs = None
        if "NORMAL" in attributes.names:
            normals = morphed(document, attributes, "NORMAL", targets)
        if skin is not None and "JOINTS_0" in attributes.names:
            if skin not in self._joints:
                self._joints[skin] = joint_matrices(document, self._accessors, skin, self._world)
            vertices, normals = skinned(document, attributes, self._joints[skin], vertices, normals)
        if "COLOR_0" in attributes.names:
            colors = attributes.read("COLOR_0", 3, 4).clip(0, 1)
        material, mappings = self._materials.of_primitive(primitive)
        if mappings:
            uvs = np.stack([way.apply(attributes.read(way.attribute, 2)) for way in mappings])
        with blaming(primitive.place):
            return Mesh(
                _read_only(vertices),
                _read_only(attributes.faces),
                material,
                normals=self._mended(normals),
                uvs=self._mended(uvs),
                colors=self._mended(colors),
            )

    def _mended(self, values: NDArray[np.float32] | None) -> NDArray[np.float32] | None:
        """Exporters write NaN for the normals and UVs of degenerate faces, which never show."""
        if values is None:
            return None
        finite = np.isfinite(values)
        if not finite.all():
            self._document.skipped["vertex attributes that are not finite"] += int((~finite).sum())
            values[~finite] = 0
        return _read_only(values)


_RECIPE_KEYS = ("attributes", "indices", "mode", "material", "targets", "extensions")


def _weights(entry: Entry) -> tuple[float, ...]:
    return tuple(entry.numbers("weights", [0.0] * len(entry.array("weights"))))


def _read_only(array: NDArray[Scalar]) -> NDArray[Scalar]:
    """Mesh then keeps the array itself, not a copy."""
    array.flags.writeable = False
    return array

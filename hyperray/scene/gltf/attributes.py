"""A primitive's triangles and vertex attributes, plain or compressed with Draco."""

from collections.abc import Collection
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from hyperray.core.errors import SceneError
from hyperray.scene.entries import Entry
from hyperray.scene.gltf.accessors import Accessors, Column, Rows
from hyperray.scene.gltf.document import Document
from hyperray.scene.reading import decoder, decoding

TRIANGLES, TRIANGLE_FAN = 4, 6  # strips are between

# What a vertex and a triangle of a finished mesh take, roughly.
_VERTEX_BYTES, _TRIANGLE_BYTES = 32, 12


class Attributes:
    """Holds only the vertices that the faces use, since primitives may share a large accessor."""

    def __init__(self, document: Document, accessors: Accessors, primitive: Entry) -> None:
        self.names = primitive.child("attributes")
        self._document, self._accessors = document, accessors
        self._draco_ids = Entry({})
        self._draco: Any = None
        draco = primitive.child("extensions", "KHR_draco_mesh_compression")
        # The plain copy, where there is one, needs no decoder.
        if draco.values and "bufferView" not in document.follow(
            self.names, "POSITION", "accessors"
        ):
            corners, mode = self._unpack_draco(draco), TRIANGLES
        else:
            mode = primitive.whole("mode", TRIANGLES)
            corners = self._corners(primitive)
        self._count = len(self._column(self.names, "POSITION", [3]).stored)
        if len(corners) and corners.max() >= self._count:
            raise SceneError(
                f"{primitive.place} has the index {corners.max()}, but only {self._count} vertices"
            )
        if mode == TRIANGLES and len(corners) % 3:
            document.skipped["incomplete triangles"] += 1
        self.faces, self._rows = _compacted(_triangles(corners, mode), self._count)
        used = self._count if isinstance(self._rows, slice) else len(self._rows)
        document.reserve(used * _VERTEX_BYTES, primitive.place)

    def read(self, name: str, *widths: int, among: Entry | None = None) -> NDArray[np.float32]:
        """An attribute of the primitive, or of the morph target `among`."""
        names = among or self.names
        column = self._column(names, name, widths)
        if len(column.stored) != self._count:
            raise SceneError(
                f"{names.place}.{name} has {len(column.stored):,} elements, "
                f"but there are {self._count:,} vertices"
            )
        return column.floats(self._rows)

    def _corners(self, primitive: Entry) -> NDArray[np.integer]:
        if "indices" not in primitive:
            count = len(self._column(self.names, "POSITION", [3]).stored)
            self._document.reserve(count * _TRIANGLE_BYTES, primitive.place)
            return np.arange(count, dtype=np.uint32)
        corners = self._accessors.read(primitive, "indices", [1]).stored[:, 0]
        if corners.dtype.kind != "u":
            raise primitive.wrong("indices", "an accessor of unsigned integers")
        self._document.reserve(len(corners) * _TRIANGLE_BYTES, primitive.place)
        return cast("NDArray[np.integer]", corners)

    def _unpack_draco(self, draco: Entry) -> NDArray[np.integer]:
        library = decoder("DracoPy", "draco", "Draco compression")
        data = self._document.view_bytes(self._document.follow(draco, "bufferView", "bufferViews"))
        self._draco_ids = draco.child("attributes")
        with decoding(draco.place):
            self._draco = library.decode(bytes(data))
            corners = np.asarray(self._draco.faces, np.uint32).reshape(-1)
        self._document.reserve(len(corners) * _TRIANGLE_BYTES, draco.place)
        return corners

    def _column(self, names: Entry, name: str, widths: Collection[int]) -> Column:
        if names is not self.names or name not in self._draco_ids:
            return self._accessors.read(names, name, widths)
        found = self._draco.get_attribute_by_unique_id(self._draco_ids.whole(name))
        values = np.asarray(found["data"] if found else ())
        if values.ndim != 2 or values.shape[1] not in widths:
            raise self._draco_ids.wrong(name, "the id of a Draco attribute that fits it")
        return Column(values, self._document.follow(names, name, "accessors").flag("normalized"))


def _triangles(corners: NDArray[np.integer], mode: int) -> NDArray[np.integer]:
    if mode == TRIANGLES or len(corners) < 3:
        return corners[: len(corners) // 3 * 3].reshape(-1, 3)
    if mode == TRIANGLE_FAN:
        return np.stack([corners[1:-1], corners[2:], np.full_like(corners[2:], corners[0])], axis=1)
    faces = np.stack([corners[:-2], corners[1:-1], corners[2:]], axis=1)
    faces[1::2] = faces[1::2][:, [0, 2, 1]]
    return faces


def _compacted(faces: NDArray[np.integer], count: int) -> tuple[NDArray[np.uint32], Rows]:
    """Faces that number only the vertices in use, and which those are, in time linear in faces."""
    if faces.size >= count:
        used = np.zeros(count, bool)
        used[faces] = True
        if used.all():
            return faces.astype(np.uint32, order="C"), slice(None)
    rows, renumbered = np.unique(faces, return_inverse=True)
    return renumbered.reshape(-1, 3).astype(np.uint32), rows

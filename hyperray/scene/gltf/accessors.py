"""Accessors as NumPy views of the file's bytes, in every layout."""

from collections.abc import Collection
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hyperray.core.errors import SceneError
from hyperray.scene.entries import Entry
from hyperray.scene.gltf.document import Document

INDEX_TYPES: dict[int, np.dtype[np.number]] = {
    5121: np.dtype("u1"),
    5123: np.dtype("<u2"),
    5125: np.dtype("<u4"),
}
COMPONENT_TYPES: dict[int, np.dtype[np.number]] = INDEX_TYPES | {
    5120: np.dtype("i1"),
    5122: np.dtype("<i2"),
    5126: np.dtype("<f4"),
}
WIDTHS = {"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4, "MAT4": 16}

Rows = slice | NDArray[np.integer]


class Column(NamedTuple):
    """(count, width) values as the file stores them."""

    stored: NDArray[np.number]
    normalized: bool

    def floats(self, rows: Rows = slice(None)) -> NDArray[np.float32]:
        """A new array of the values that these rows mean."""
        values = self.stored[rows].astype(np.float32, order="C")
        if self.normalized and self.stored.dtype.kind in "iu":
            values /= np.iinfo(self.stored.dtype.name).max
            np.maximum(values, -1, out=values)
        return values


class Accessors:
    def __init__(self, document: Document) -> None:
        self._document = document
        self._columns: dict[Entry, Column] = {}

    def read(self, entry: Entry, key: str, widths: Collection[int]) -> Column:
        """The accessor whose index is under `key`."""
        accessor = self._document.follow(entry, key, "accessors")
        if accessor.choice("type", WIDTHS) not in widths:
            wanted = " or ".join(name for name, width in WIDTHS.items() if width in widths)
            raise accessor.wrong("type", f"{wanted} for {key}")
        if accessor not in self._columns:
            self._columns[accessor] = Column(self._values(accessor), accessor.flag("normalized"))
        return self._columns[accessor]

    def _values(self, accessor: Entry) -> NDArray[np.number]:
        dtype = accessor.choice("componentType", COMPONENT_TYPES)
        shape = (accessor.whole("count"), accessor.choice("type", WIDTHS))
        if "bufferView" not in accessor or "sparse" in accessor:
            self._document.reserve(shape[0] * shape[1] * dtype.itemsize, accessor.place)
        if "bufferView" in accessor:
            values = self._view(accessor, shape, dtype)
        else:
            values = np.zeros(shape, dtype)
        return self._patched(values, accessor.child("sparse")) if "sparse" in accessor else values

    def _patched(self, values: NDArray[np.number], sparse: Entry) -> NDArray[np.number]:
        count, where = sparse.whole("count", high=len(values)), sparse.child("indices")
        rows = self._view(where, (count, 1), where.choice("componentType", INDEX_TYPES))[:, 0]
        if count and rows.max() >= len(values):
            raise SceneError(
                f"{where.place} holds the index {rows.max()}, but there are {len(values)} elements"
            )
        values = values.copy()
        values[rows.astype(np.intp)] = self._view(
            sparse.child("values"), (count, values.shape[1]), values.dtype
        )
        return values

    def _view(
        self, entry: Entry, shape: tuple[int, int], dtype: np.dtype[np.number]
    ) -> NDArray[np.number]:
        view = self._document.follow(entry, "bufferView", "bufferViews")
        data = self._document.view_bytes(view)
        if not shape[0]:
            return np.zeros(shape, dtype)
        row_size = shape[1] * dtype.itemsize
        stride = view.whole("byteStride", 0) or row_size
        if stride < row_size:
            raise view.wrong("byteStride", f"at least the {row_size} bytes of {entry.place}")
        offset = entry.whole("byteOffset", 0)
        end = offset + (shape[0] - 1) * stride + row_size
        if end > len(data):
            raise SceneError(
                f"{entry.place} claims {end:,} bytes, but {view.place} has only {len(data):,}"
            )
        return np.ndarray(shape, dtype, data, offset, (stride, dtype.itemsize))

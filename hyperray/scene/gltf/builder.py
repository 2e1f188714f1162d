"""Collects the tables and the binary chunk of a GLB, and writes them."""

import json
import struct
from typing import Any, BinaryIO

import numpy as np
from numpy.typing import NDArray

from hyperray.core.errors import LimitError
from hyperray.scene.gltf.accessors import COMPONENT_TYPES, WIDTHS
from hyperray.scene.gltf.document import BINARY_CHUNK, GLB_MAGIC, JSON_CHUNK

Json = dict[str, Any]

_VERTEX_TARGET, _INDEX_TARGET = 34962, 34963
_COMPONENT_CODES: dict[object, int] = {dtype: code for code, dtype in COMPONENT_TYPES.items()}
_TYPE_NAMES = {width: name for name, width in WIDTHS.items()}


class GlbBuilder:
    def __init__(self) -> None:
        self.root: Json = {"asset": {"version": "2.0", "generator": "hyperray"}}
        self._parts: list[bytes | memoryview] = []
        self._size = 0

    def add(self, table: str, item: Json) -> int:
        items = self.root.setdefault(table, [])
        items.append(item)
        return len(items) - 1

    def extend(self, item: Json, name: str, content: Json) -> None:
        """Give `item` an extension, and declare it."""
        item.setdefault("extensions", {})[name] = content
        if name not in self.root.setdefault("extensionsUsed", []):
            self.root["extensionsUsed"].append(name)

    def view(self, data: bytes | memoryview, **fields: int) -> int:
        size = memoryview(data).nbytes
        view = {"buffer": 0, "byteOffset": self._size, "byteLength": size, **fields}
        self._parts += [data, bytes(-size % 4)]
        self._size += size + -size % 4
        return self.add("bufferViews", view)

    def accessor(self, values: NDArray[np.generic], *, bounded: bool = False) -> int:
        """Of (count,) indices, or of a (count, width) vertex attribute."""
        target = _INDEX_TARGET if values.ndim == 1 else _VERTEX_TARGET
        accessor = {
            "bufferView": self.view(np.ascontiguousarray(values).data, target=target),
            "componentType": _COMPONENT_CODES[values.dtype],
            "count": len(values),
            "type": _TYPE_NAMES[values[0].size],
        }
        if bounded:
            accessor |= {"min": values.min(axis=0).tolist(), "max": values.max(axis=0).tolist()}
        return self.add("accessors", accessor)

    def write(self, file: BinaryIO) -> None:
        buffers = {"buffers": [{"byteLength": self._size}]} if self._size else {}
        text = json.dumps(self.root | buffers, separators=(",", ":"), allow_nan=False).encode()
        text += b" " * (-len(text) % 4)
        length = 20 + len(text) + (8 + self._size if self._size else 0)
        if length >= 2**32:
            raise LimitError(f"the scene takes {length:,} bytes, past a GLB's limit of 4 GiB")
        file.write(struct.pack("<4sIII4s", GLB_MAGIC, 2, length, len(text), JSON_CHUNK) + text)
        if self._size:
            file.write(struct.pack("<I4s", self._size, BINARY_CHUNK))
            file.writelines(self._parts)

"""A Model as one checked file of JSON and raw arrays, which reads at the speed of the disk.

Layout: MAGIC, the index's length (8 bytes), the index, each array's bytes, and a CRC-32 of all
that follows MAGIC. The index lists arrays and records, each record after those that it holds.
"""

import dataclasses
import io
import json
import math
import os
import zlib
from collections.abc import Callable, Mapping
from typing import Any, BinaryIO

import numpy as np
from numpy.typing import NDArray

from hyperray.scene.dome import Dome
from hyperray.scene.fields import Record
from hyperray.scene.light import Light
from hyperray.scene.material import Image, Material, Texture
from hyperray.scene.mesh import Instance, Mesh
from hyperray.scene.model import Model
from hyperray.scene.scene import Scene

Note = dict[str, str | None]
_Encoded = tuple[str, dict[str, object]]  # a record's kind and fields

MAGIC = b"hyperray model 1\n"

_KINDS: dict[str, Callable[..., Record]] = {
    k.__name__: k for k in (Image, Texture, Material, Mesh, Instance, Light, Dome, Scene, Model)
}
_DTYPES = {np.dtype(name).str: np.dtype(name) for name in ("u1", "u4", "f4", "f8")}


class DamagedError(ValueError):
    pass


class Archive:
    """A model taken apart for writing, with a note of plain JSON."""

    def __init__(self, model: Model, note: Note) -> None:
        self._note = note
        self._arrays: list[NDArray[np.generic]] = []
        self._records: list[object] = []
        self._references: dict[int, object] = {}
        self._encode(model)
        self.array_bytes = sum(array.nbytes for array in self._arrays)
        self.record_count = len(self._records)

    def _encode(self, value: object) -> object:
        if isinstance(value, Mapping):
            return {"pairs": list(value.items())}
        if isinstance(value, tuple | list):
            return [self._encode(item) for item in value]
        if not isinstance(value, Record | np.ndarray):
            return value
        if id(value) not in self._references:
            self._references[id(value)] = self._add(value)
        return self._references[id(value)]

    def _add(self, value: Any) -> object:
        if isinstance(value, np.ndarray):
            self._arrays.append(value)
            return {"array": len(self._arrays) - 1}
        fields = {f.name: self._encode(getattr(value, f.name)) for f in dataclasses.fields(value)}
        self._records.append([type(value).__name__, fields])
        return {"record": len(self._records) - 1}

    def write(self, file: BinaryIO) -> None:
        layouts = [[array.dtype.str, array.shape] for array in self._arrays]
        index = json.dumps([self._note, layouts, self._records]).encode()
        file.write(MAGIC)
        checksum = 0
        parts: list[bytes | memoryview] = [len(index).to_bytes(8, "little"), index]
        parts += [array.data for array in self._arrays]
        for part in parts:
            checksum = zlib.crc32(part, checksum)
            file.write(part)
        file.write(checksum.to_bytes(4, "little"))


def read_archive(file: io.BufferedReader) -> tuple[Model, Note]:
    """The model and the note in an open file. Records check their fields again as they are made."""
    try:
        note, arrays, encoded = _read_parts(file)
        tables: dict[str, list[object]] = {"array": [*arrays], "record": []}
        for kind, fields in encoded:
            values = {name: _decode(value, tables) for name, value in fields.items()}
            tables["record"].append(_KINDS[kind](**values))
        model = tables["record"][-1]
    except (ValueError, TypeError, LookupError, AttributeError, RecursionError) as error:
        raise DamagedError(error) from error
    if not isinstance(model, Model):
        raise DamagedError("it holds no model")
    return model, note


def _read_parts(file: io.BufferedReader) -> tuple[Note, list[NDArray[np.generic]], list[_Encoded]]:
    remaining = os.fstat(file.fileno()).st_size - len(MAGIC) - 8 - 4
    magic, length = file.read(len(MAGIC)), file.read(8)
    if magic != MAGIC or int.from_bytes(length, "little") > remaining:
        raise ValueError("wrong header")
    index = file.read(int.from_bytes(length, "little"))
    note, layouts, records = json.loads(index)
    sizes = [_DTYPES[dtype].itemsize * math.prod(shape) for dtype, shape in layouts]
    if len(index) + sum(map(abs, sizes)) != remaining:
        raise ValueError("wrong size")
    checksum = zlib.crc32(index, zlib.crc32(length))
    arrays = [np.empty(shape, _DTYPES[dtype]) for dtype, shape in layouts]
    for array in arrays:
        file.readinto(array.data)
        array.flags.writeable = False
        checksum = zlib.crc32(array.data, checksum)
    if file.read(4) != checksum.to_bytes(4, "little"):
        raise ValueError("wrong checksum")
    return note, arrays, records


def _decode(value: object, tables: dict[str, list[object]]) -> object:
    if isinstance(value, list):
        return [_decode(item, tables) for item in value]
    if not isinstance(value, dict):
        return value
    ((table, key),) = value.items()
    return dict(key) if table == "pairs" else tables[table][key]

"""A tree of arrays, tensors and plain values in one file, with a checksum and no pickle.

The file is the magic, a version, the length of a JSON outline, the outline, the arrays' bytes in
the outline's order, and the SHA-256 of all that.
"""

import hashlib
import json
import math
import os
import struct
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hyperray.camera.user_files import reading
from hyperray.core.errors import InputError
from hyperray.core.files import atomic_path
from hyperray.core.memory import require_memory, total_memory

STATE_VERSION = 1

_MAGIC = b"hyperray state\n\0"
_HEADER = struct.Struct("<16sQQ")
_DIGEST_BYTES = 32
_MAX_AXES = 64


def write_state(path: Path, tree: object) -> None:
    """Mappings, lists, tuples, arrays, tensors, numbers, text and None, nested in any way."""
    write_parts(path, state_parts(tree))


def state_parts(tree: object) -> list[memoryview]:
    """The file's bytes but for the checksum. They share the memory of the tree's arrays."""
    arrays: list[NDArray[np.generic]] = []
    outline = json.dumps(_outline(tree, arrays)).encode()
    start = memoryview(_HEADER.pack(_MAGIC, STATE_VERSION, len(outline)) + outline)
    return [start, *(array.reshape(-1).view(np.uint8).data for array in arrays)]


def write_parts(path: Path, parts: Iterable[bytes | memoryview]) -> None:
    digest = hashlib.sha256()
    with atomic_path(path) as draft, draft.open("wb") as file:
        for part in parts:
            digest.update(part)
            file.write(part)
        file.write(digest.digest())
        file.flush()
        os.fsync(file.fileno())  # or a power cut could leave the rename without the bytes


def read_state(path: Path) -> Any:
    """What `write_state` was given, with tensors on the CPU."""
    with reading(path, total_memory()):
        require_memory(2 * path.stat().st_size, "it")
        data = memoryview(path.read_bytes())
    if len(data) < _HEADER.size + _DIGEST_BYTES or data[: len(_MAGIC)] != _MAGIC:
        raise InputError(f"{path} is damaged, or is not a state to resume from")
    if hashlib.sha256(data[:-_DIGEST_BYTES]).digest() != data[-_DIGEST_BYTES:]:
        raise InputError(f"{path} is damaged: its checksum does not match its contents")
    _, version, length = _HEADER.unpack_from(data)
    if version != STATE_VERSION:
        raise InputError(f"{path} has version {version}, but this hyperray reads {STATE_VERSION}")
    start = _HEADER.size + length
    try:
        outline = json.loads(bytes(data[_HEADER.size : start]))
        return _Reader(data[start:-_DIGEST_BYTES]).build(outline)
    except (KeyError, RecursionError, TypeError, ValueError, OverflowError) as error:
        raise InputError(f"{path} is damaged: {error}") from None


def _outline(value: Any, arrays: list[NDArray[np.generic]]) -> object:
    if isinstance(value, Mapping):
        return ["dict", [[key, _outline(item, arrays)] for key, item in value.items()]]
    if isinstance(value, list | tuple):
        kind = "list" if isinstance(value, list) else "tuple"
        return [kind, [_outline(item, arrays) for item in value]]
    tensor = hasattr(value, "detach")
    if tensor or isinstance(value, np.ndarray | np.generic):
        array = np.asarray(value.detach().cpu() if tensor else value, order="C")
        if array.dtype.hasobject or array.dtype.names:
            raise InputError(f"an array of {array.dtype} cannot be saved to resume from")
        arrays.append(array)
        kind = "tensor" if tensor else "array" if isinstance(value, np.ndarray) else "scalar"
        return [kind, [array.dtype.str, array.shape]]
    if value is None or isinstance(value, int | float | str):
        return ["plain", value]
    raise InputError(f"a {type(value).__name__} cannot be saved to resume from")


class _Reader:
    def __init__(self, data: memoryview) -> None:
        self._data, self._offset = data, 0

    def build(self, outline: Any) -> object:
        kind, body = outline
        if kind == "plain":
            return body
        if kind == "dict":
            return {key: self.build(item) for key, item in body}
        if kind in ("list", "tuple"):
            items = [self.build(item) for item in body]
            return items if kind == "list" else tuple(items)
        dtype, shape = body
        if len(shape) > _MAX_AXES or not all(type(n) is int and n >= 0 for n in shape):
            raise ValueError("an array's shape is not a few whole numbers")
        flat = np.frombuffer(self._data, np.dtype(dtype), math.prod(shape), self._offset)
        self._offset += flat.nbytes
        array = flat.reshape(shape).copy()
        if kind == "tensor":
            import torch

            return torch.from_numpy(array)
        return array if kind == "array" else array[()]

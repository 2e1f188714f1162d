"""Checkpoints as HDF5: groups, attributes and datasets map directly."""

import io
import math
from pathlib import Path
from typing import Any

import numpy as np

from hyperray.core.errors import InputError, LimitError, install_extra
from hyperray.core.memory import require_memory
from hyperray.policy import tree
from hyperray.policy.tree import Checkpoint

SIGNATURE = b"\x89HDF\r\n\x1a\n"

# An array that is compressed, or was never written, takes next to no room in the file.
_FREE_BYTES, _MAX_EXPANSION = 2**24, 100
_BYTES_PER_CHUNK = 2048  # about what the library spends on each, however small it is


def _h5py() -> Any:
    try:
        import h5py
    except ImportError:
        raise InputError(
            f"HDF5 needs h5py, which a .tar checkpoint does not; {install_extra('learn')}"
        ) from None
    return h5py


def _texts(node: Any) -> dict[str, str]:
    items = node.attrs.items()
    return {key: text.decode() if isinstance(text, bytes) else str(text) for key, text in items}


def _bytes_to_read(array: Any) -> int:
    """Whole chunks are unpacked, and one may be far larger than its array."""
    if not array.chunks:
        return int(array.nbytes)
    count = math.prod(-(-n // step) for n, step in zip(array.shape, array.chunks, strict=True))
    return int(count * (math.prod(array.chunks) * array.dtype.itemsize + _BYTES_PER_CHUNK))


def read(path: Path) -> Checkpoint:
    h5py, checkpoint, size = _h5py(), Checkpoint({}, {}), 0
    allowed = left = _FREE_BYTES + _MAX_EXPANSION * path.stat().st_size

    def spend(amount: int) -> None:
        nonlocal left
        if (left := left - amount) < 0:
            raise LimitError(f"it unpacks to more than {allowed:,} bytes, the limit for its size")

    with h5py.File(path, "r", locking=False) as file:
        waiting = [("", file)]
        for group_path, group in waiting:
            texts = checkpoint.attributes[group_path] = _texts(group)
            spend(sum(map(len, texts.values())))  # many names may lead to one group
            for key in group:
                name = tree.child(group_path, key)
                tree.check_entry(name, len(waiting) + len(checkpoint.arrays))
                # A soft link can lead on to another file, so only hard ones are followed.
                if not isinstance(group.get(key, getlink=True), h5py.HardLink):
                    raise InputError(f"{name} is a link, but a checkpoint must hold its own data")
                node = group[key]
                if isinstance(node, h5py.Group):
                    waiting.append((name, node))
                    continue
                filled = isinstance(node, h5py.Dataset) and node.shape is not None
                if not filled or node.dtype.kind not in "fiub":
                    raise InputError(f"{name} is neither a group nor an array of numbers")
                if node.external or node.is_virtual:
                    raise InputError(f"{name} is a link to data in another file")
                stated = _texts(node)
                described = "num_dims" in stated or "rows" in stated
                if described and (shape := tree.stated_shape(name, stated)) != node.shape:
                    raise InputError(f"{name} has shape {node.shape}, but claims {shape}")
                tree.check_size(size := size + node.nbytes)
                spend(_bytes_to_read(node))
                require_memory(size, name)
                checkpoint.arrays[name] = np.asarray(node)
    return checkpoint


def write(path: Path, checkpoint: Checkpoint) -> None:
    content = io.BytesIO()  # on a full disk, the library's own writing crashes the process
    with _h5py().File(content, "w") as file:
        for name, attributes in checkpoint.attributes.items():
            file.require_group(f"/{name}").attrs.update(sorted(attributes.items()))
        for name, array in checkpoint.arrays.items():
            file.create_dataset(name, data=array).attrs.update(tree.shape_attributes(array))
    path.write_bytes(content.getbuffer())

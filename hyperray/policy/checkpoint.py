"""Checkpoints: a tree of groups with text attributes, and arrays at its leaves."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hyperray.core.errors import InputError
from hyperray.core.files import PathLike
from hyperray.core.memory import require_memory


@dataclass(frozen=True)
class Checkpoint:
    """Groups and arrays by their paths, such as "actor/layers/0"."""

    attributes: dict[str, dict[str, str]]
    arrays: dict[str, NDArray[np.float32]]


def read_checkpoint(path: PathLike) -> Checkpoint:
    """Read an HDF5 checkpoint."""
    import h5py

    checkpoint = Checkpoint({}, {})

    def keep(name: str, node: Any) -> None:
        if isinstance(node, h5py.Dataset):
            require_memory(4 * node.size, f"{name} of {path}")
            checkpoint.arrays[name] = np.asarray(node, np.float32)
        else:
            checkpoint.attributes[name] = {key: str(text) for key, text in node.attrs.items()}

    try:
        with h5py.File(path, "r") as file:
            file.visititems(keep)
    except (OSError, RuntimeError, TypeError, ValueError) as error:
        raise InputError(f"cannot read the checkpoint {path}: {error}") from None
    return checkpoint

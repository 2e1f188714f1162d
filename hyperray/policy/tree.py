"""A checkpoint in memory, and the limits on one."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hyperray.core.errors import InputError, LimitError

MAX_BYTES = 2**31
MAX_ENTRIES = 10_000
MAX_DEPTH = 64
DTYPES = ("float32", "float64", "bool", "uint8", "int32", "int64")


@dataclass(frozen=True)
class Checkpoint:
    """Groups' text attributes and arrays, by paths such as "actor/layers/0". The root is ""."""

    attributes: dict[str, dict[str, str]]
    arrays: dict[str, NDArray[Any]]


def child(group: str, name: str | int) -> str:
    return f"{group}/{name}".strip("/")


def check_entry(path: str, earlier: int) -> None:
    if earlier >= MAX_ENTRIES:
        raise LimitError(f"it has more than {MAX_ENTRIES:,} groups and arrays")
    if path.count("/") >= MAX_DEPTH:
        raise LimitError(f"its groups are nested more than {MAX_DEPTH} deep")


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise LimitError(f"it holds more than {MAX_BYTES // 2**30} GiB")


def shape_attributes(array: NDArray[np.generic]) -> dict[str, str]:
    lengths = {f"dim_{axis}": str(length) for axis, length in enumerate(array.shape)}
    return {"type": "tensor", "num_dims": str(array.ndim), **lengths}


def stated_shape(path: str, attributes: dict[str, str]) -> tuple[int, ...]:
    if "num_dims" not in attributes and "rows" in attributes:
        return whole(path, attributes, "rows"), whole(path, attributes, "cols")
    axes = range(whole(path, attributes, "num_dims"))
    return tuple(whole(path, attributes, f"dim_{axis}") for axis in axes)


def text(path: str, attributes: dict[str, str], key: str) -> str:
    if key not in attributes:
        raise InputError(f"{path} lacks the attribute {key}")
    return attributes[key].strip()


def wholes(path: str, attributes: dict[str, str], key: str, low: int = 0) -> tuple[int, ...]:
    parts = [part.strip() for part in text(path, attributes, key).split(",")]
    if not all(part.isdecimal() and len(part) < 10 and int(part) >= low for part in parts):
        raise InputError(
            f"{key} of {path} must hold whole numbers from {low} to 999,999,999, "
            f"not {attributes[key][:80]!r}"
        )
    return tuple(map(int, parts))


def whole(path: str, attributes: dict[str, str], key: str, low: int = 0) -> int:
    first, *more = wholes(path, attributes, key, low)
    if more:
        raise InputError(f"{key} of {path} must be one number, not {attributes[key][:80]!r}")
    return first

"""The outputs and qualities, and the arrays that receive them."""

import math
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from hyperray.core.checks import one_of
from hyperray.core.errors import InputError
from hyperray.core.memory import require_memory

Frames = dict[str, NDArray[Any]]

QUALITIES = ("low", "medium", "high", "very_high")
MAX_ANTIALIAS = 4


class OutputType(NamedTuple):
    dtype: np.dtype[Any]
    channels: tuple[int, ...] = ()

    @property
    def pixel_bytes(self) -> int:
        return self.dtype.itemsize * math.prod(self.channels)


OUTPUTS = {
    "rgb": OutputType(np.dtype(np.uint8), (3,)),
    "depth": OutputType(np.dtype(np.float32)),
    "range": OutputType(np.dtype(np.float32)),
    "instance": OutputType(np.dtype(np.uint32)),
    "semantic": OutputType(np.dtype(np.uint32)),
    "normal": OutputType(np.dtype(np.float32), (3,)),
}


def checked_outputs(outputs: str | Iterable[str]) -> tuple[str, ...]:
    """Distinct output names, from one name or several."""
    given = outputs if isinstance(outputs, Iterable) and not isinstance(outputs, str) else [outputs]
    names = tuple(dict.fromkeys(one_of("output", name, OUTPUTS) for name in given))
    if not names:
        raise InputError(f"ask for at least one output of {', '.join(OUTPUTS)}")
    return names


def output_arrays(
    names: Iterable[str], shape: tuple[int, ...], out: Mapping[str, NDArray[Any]] | None = None
) -> Frames:
    """An array for each name, of `shape` plus channels: from `out` where it has one, else new."""
    out = out or {}
    needed = math.prod(shape) * sum(OUTPUTS[name].pixel_bytes for name in names if name not in out)
    require_memory(needed, f"output of shape {shape}")
    frames: Frames = {}
    for name in names:
        dtype, channels = OUTPUTS[name]
        if name not in out:
            frames[name] = np.empty(shape + channels, dtype)
            continue
        _check_buffer(name, out[name], dtype, shape + channels)
        for other, array in frames.items():
            if np.may_share_memory(array, out[name]):
                raise InputError(f"out[{name!r}] shares memory with out[{other!r}]")
        frames[name] = out[name]
    return frames


def _check_buffer(name: str, array: object, dtype: np.dtype[Any], shape: tuple[int, ...]) -> None:
    if not isinstance(array, np.ndarray):
        raise InputError(f"out[{name!r}] must be a NumPy array, not {type(array).__name__}")
    if array.dtype != dtype or array.shape != shape:
        raise InputError(
            f"out[{name!r}] must be {dtype} of shape {shape}, "
            f"not {array.dtype} of shape {array.shape}"
        )
    if not array.flags.carray:
        raise InputError(f"out[{name!r}] must be writable, aligned and C-contiguous")

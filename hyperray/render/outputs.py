"""The outputs and qualities, and the arrays that receive them."""

import math
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from hyperray._render import (
    QUALITY_BAKED,
    QUALITY_LIGHTS,
    QUALITY_PATHS,
    QUALITY_SHADOWS,
    QUALITY_TEXTURES,
)
from hyperray.core.checks import one_of
from hyperray.core.errors import InputError
from hyperray.core.memory import require_memory
from hyperray.render.backends.dlpack import (
    DeviceArrays,
    DeviceView,
    device_view,
    on_device,
    on_host,
)
from hyperray.render.backends.protocol import Targets

Frames = dict[str, NDArray[Any]]

# Each is a set of the kernels' flags.
QUALITY_FLAGS = {
    "low": 0,
    "medium": QUALITY_TEXTURES,
    "high": QUALITY_TEXTURES | QUALITY_LIGHTS,
    "very_high": QUALITY_TEXTURES | QUALITY_LIGHTS | QUALITY_SHADOWS,
    "baked": QUALITY_TEXTURES | QUALITY_LIGHTS | QUALITY_BAKED,
    "photo": QUALITY_TEXTURES | QUALITY_LIGHTS | QUALITY_PATHS,
}
QUALITIES = tuple(QUALITY_FLAGS)
MAX_ANTIALIAS = 4


class OutputType(NamedTuple):
    dtype: np.dtype[np.generic]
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
    "flow": OutputType(np.dtype(np.float32), (2,)),
    "flow_status": OutputType(np.dtype(np.uint8)),
    "flow_forward": OutputType(np.dtype(np.float32), (2,)),
    "flow_forward_status": OutputType(np.dtype(np.uint8)),
    "radiance": OutputType(np.dtype(np.float32), (3,)),
}
COLOR_OUTPUTS = frozenset({"rgb", "radiance"})
FLOW_OUTPUTS = frozenset(name for name in OUTPUTS if name.startswith("flow"))
_PIXEL_BYTES = {name: output.pixel_bytes for name, output in OUTPUTS.items()}
_SURELY_FITS = 2**20  # bytes


def checked_outputs(outputs: str | Iterable[str]) -> tuple[str, ...]:
    """Distinct output names, from one name or several."""
    if isinstance(outputs, str) or not isinstance(outputs, Iterable):
        return (one_of("output", outputs, OUTPUTS),)
    names = tuple({one_of("output", name, OUTPUTS): None for name in outputs})
    if not names:
        raise InputError(f"ask for at least one output of {', '.join(OUTPUTS)}")
    return names


def output_arrays(
    names: Iterable[str],
    shape: tuple[int, ...],
    out: Mapping[str, NDArray[np.generic]] | None = None,
) -> Frames:
    """An array for each name, of `shape` plus channels: from `out` where it has one, else new."""
    out = out or {}
    needed = math.prod(shape) * sum([_PIXEL_BYTES[name] for name in names if name not in out])
    if needed > _SURELY_FITS:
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


def output_targets(
    names: tuple[str, ...],
    shape: tuple[int, ...],
    out: Mapping[str, Any] | None,
    arrays: DeviceArrays | None,
) -> tuple[Frames, Targets]:
    """What the caller gets back, and the same memory as a back end writes it.

    New arrays are on the device if the back end has such `arrays`.
    """
    given = {name: out[name] for name in names if name in out} if out else {}
    if arrays is None and (not given or all(isinstance(one, np.ndarray) for one in given.values())):
        frames = output_arrays(names, shape, given)
        return frames, frames

    views: dict[str, DeviceView] = {}
    for name in names:
        dtype, channels = OUTPUTS[name]
        if arrays is not None and name not in given:
            given[name] = arrays.empty(shape + channels, dtype)
        if on_device(given.get(name)):
            view = device_view(f"out[{name!r}]", given[name], arrays, writable=True)
            _check_view(name, view, dtype, shape + channels, views)
            views[name] = view
    hosted = {name: on_host(f"out[{name!r}]", given[name]) for name in given if name not in views}
    filled = output_arrays([name for name in names if name not in views], shape, hosted)
    return {name: (filled | given)[name] for name in names}, {**filled, **views}


def _check_view(
    name: str,
    view: DeviceView,
    dtype: np.dtype[np.generic],
    shape: tuple[int, ...],
    others: Mapping[str, DeviceView],
) -> None:
    _check_type(name, view, dtype, shape)
    if view.nbytes and (not view.dense or view.address % dtype.itemsize):
        raise InputError(f"out[{name!r}] must be aligned and C-contiguous")
    for other, known in others.items():
        if -view.nbytes < view.address - known.address < known.nbytes:
            raise InputError(f"out[{name!r}] shares memory with out[{other!r}]")


def _check_buffer(
    name: str, array: object, dtype: np.dtype[np.generic], shape: tuple[int, ...]
) -> None:
    if not isinstance(array, np.ndarray):
        raise InputError(f"out[{name!r}] must be a NumPy array, not {type(array).__name__}")
    _check_type(name, array, dtype, shape)
    if not array.flags.carray:
        raise InputError(f"out[{name!r}] must be writable, aligned and C-contiguous")


def _check_type(
    name: str,
    array: NDArray[np.generic] | DeviceView,
    dtype: np.dtype[np.generic],
    shape: tuple[int, ...],
) -> None:
    if array.dtype != dtype or array.shape != shape:
        raise InputError(
            f"out[{name!r}] must be {dtype} of shape {shape}, "
            f"not {array.dtype} of shape {array.shape}"
        )

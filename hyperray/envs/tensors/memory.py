"""PyTorch's memory on one GPU. Every copy to or from the host in tensor mode is made here."""

import contextlib
import functools
import weakref
from collections.abc import Callable, Iterator

import numpy as np
import torch

from hyperray.core.arrays import Array
from hyperray.core.errors import InputError

DType = np.dtype[np.generic]
_PLAIN = ("bool", "uint8", "int8", "int16", "int32", "int64", "float16", "float32", "float64")
_TYPES: dict[DType, torch.dtype] = {np.dtype(name): getattr(torch, name) for name in _PLAIN}
# PyTorch computes little in wide unsigned types, so their bits are held in signed ones.
_TYPES |= {np.dtype(f"uint{bits}"): getattr(torch, f"int{bits}") for bits in (16, 32, 64)}
_KEPT_SMALL, _KEPT_LARGE = 4096, 32
_LARGE = 2**16  # bytes


def held_as(dtype: DType) -> torch.dtype:
    if dtype not in _TYPES:
        raise InputError(f"tensor mode has no arrays of {dtype}")
    return _TYPES[dtype]


class Memory:
    def __init__(self, device: torch.device, ordinal: int) -> None:
        self.device, self.ordinal = device, ordinal
        self._small = functools.lru_cache(_KEPT_SMALL)(self._from_bytes)
        self._large = functools.lru_cache(_KEPT_LARGE)(self._from_bytes)
        self._tables: dict[object, tuple[weakref.ref[Array], torch.Tensor]] = {}
        # Launches the operations that are being held back for fusion, if there are any.
        self.flush: Callable[[], None] = lambda: None
        self._pinned: list[torch.Tensor] | None = None

    @contextlib.contextmanager
    def pinning(self) -> Iterator[list[torch.Tensor]]:
        """Gathers the constants that are used meanwhile, which must outlast a graph."""
        self._pinned = [table for _, table in self._tables.values()]
        try:
            yield self._pinned
        finally:
            self._pinned = None

    def upload(self, values: Array) -> torch.Tensor:
        held = held_as(values.dtype)
        plain = np.array(values, order="C").view(str(held).removeprefix("torch."))
        return torch.from_numpy(plain).to(self.device, copy=True)

    def download(self, tensor: torch.Tensor, dtype: DType) -> Array:
        return tensor.contiguous().to("cpu", copy=True).numpy().view(dtype)

    def constant(self, values: Array) -> torch.Tensor:
        """Known by its values, and shared among its users, who must not write to it."""
        cached = self._small if values.nbytes <= _LARGE else self._large
        tensor = cached(values.tobytes(), values.shape, values.dtype)
        if self._pinned is not None:
            self._pinned.append(tensor)
        return tensor

    def table(self, values: Array) -> torch.Tensor:
        """A constant that may be too large to read on every step, and then goes by its place."""
        if values.nbytes <= _LARGE:
            return self.constant(values)
        key = values.ctypes.data, values.shape, values.strides, values.dtype
        if key not in self._tables:
            owner = values.base if isinstance(values.base, np.ndarray) else values
            gone = weakref.ref(owner, lambda _: self._tables.pop(key, None))
            self._tables[key] = gone, self.upload(values)
        return self._tables[key][1]

    def _from_bytes(self, data: bytes, shape: tuple[int, ...], dtype: DType) -> torch.Tensor:
        values = np.frombuffer(data, dtype).reshape(shape)
        if values.size != 1 or dtype.kind == "u":
            return self.upload(values)
        # One number travels as a kernel's argument, so it may differ from step to step.
        return torch.full(shape, values.item(), dtype=held_as(dtype), device=self.device)

    def forget_tables(self) -> None:
        self._tables.clear()

    def close(self) -> None:
        self._small.cache_clear()
        self._large.cache_clear()
        self.forget_tables()

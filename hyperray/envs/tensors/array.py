"""A tensor that NumPy's functions and operators work on, with NumPy's types and no wait.

Environments and tasks are written once, in NumPy. Whatever would need a value on the host is an
error here, and never a hidden stall.
"""

import math
from collections.abc import Callable, Iterator
from typing import Any, NoReturn

import numpy as np
import torch
from numpy.lib.mixins import NDArrayOperatorsMixin
from numpy.typing import DTypeLike

from hyperray.core.arrays import Array, OffHost
from hyperray.core.errors import InputError
from hyperray.envs.tensors.memory import DType, Memory, held_as
from hyperray.render.backends.dlpack import CUDA

# What stands in for each of NumPy's ufuncs and functions; see functions.py.
UFUNCS: dict[np.ufunc, Callable[..., torch.Tensor]] = {}
FUNCTIONS: dict[object, Callable[..., object]] = {}
_METHODS = (
    *("all", "any", "argmax", "argmin", "clip", "cumsum", "max", "mean", "min", "prod", "ravel"),
    *("repeat", "round", "squeeze", "sum", "swapaxes", "take"),
)
_INT64 = np.dtype(np.int64)
# These are computed with as int64.
_UNSIGNED = {np.dtype(np.uint16): 0xFFFF, np.dtype(np.uint32): 0xFFFFFFFF}


def refuse(what: str, cure: str) -> NoReturn:
    raise InputError(f"tensor mode on a GPU cannot {what}; {cure}")


class TensorArray(OffHost, NDArrayOperatorsMixin):
    def __init__(self, tensor: torch.Tensor, dtype: DType, memory: Memory) -> None:
        self.tensor, self.dtype, self.memory = tensor, dtype, memory
        self.shape = tuple(tensor.shape)
        self.ndim, self.size = len(self.shape), math.prod(self.shape)

    def like(self, tensor: torch.Tensor, dtype: DTypeLike | None = None) -> "TensorArray":
        """Of this type, or of `dtype`, on this device."""
        kind = self.dtype if dtype is None else np.dtype(dtype)
        held = held_as(kind)
        return TensorArray(tensor if tensor.dtype == held else tensor.to(held), kind, self.memory)

    def beside(self, values: Array) -> "TensorArray":
        return TensorArray(self.memory.table(values), values.dtype, self.memory)

    def held(self, value: object, dtype: DType) -> torch.Tensor:
        """Any operand, as an array of `dtype` on this device holds it."""
        if not isinstance(value, TensorArray):
            return self.memory.constant(np.asarray(value, dtype))
        return value.tensor if value.dtype == dtype else value.numbers().to(held_as(dtype))

    def numbers(self) -> torch.Tensor:
        """Its values, to compute with."""
        if self.dtype in _UNSIGNED:
            return self.tensor.to(torch.int64) & _UNSIGNED[self.dtype]
        return self.tensor

    def __array_ufunc__(
        self, ufunc: np.ufunc, method: str, *inputs: object, **options: Any
    ) -> object:
        out = options.pop("out", (None,))[0]
        if method != "__call__" or options or ufunc not in UFUNCS:
            refuse(f"run np.{ufunc.__name__} so", "see docs/backends.md for what it runs")
        if isinstance(out, np.ndarray):
            self.__array__()
        *kinds, result = ufunc.resolve_dtypes((*map(type_of, inputs), None))
        operands = [
            self.held(value, _INT64 if kind in _UNSIGNED else kind)
            for value, kind in zip(inputs, kinds, strict=True)
        ]
        made = self.like(UFUNCS[ufunc](*operands), result)
        if out is None:
            return made
        out[...] = made
        return out

    def __array_function__(
        self,
        function: Callable[..., object],
        types: object,
        arguments: tuple[object, ...],
        options: dict[str, object],
    ) -> object:
        if function not in FUNCTIONS:
            refuse(f"run np.{function.__name__}", "see docs/backends.md for what it runs")
        return FUNCTIONS[function](self, *arguments, **options)

    def __getattr__(self, name: str) -> Callable[..., object]:
        if name not in _METHODS:
            raise AttributeError(f"an array of tensor mode has no attribute {name!r}")
        return lambda *arguments, **options: getattr(np, name)(self, *arguments, **options)

    def __getitem__(self, key: object) -> "TensorArray":
        return TensorArray(self.tensor[self._index(key)], self.dtype, self.memory)

    def __setitem__(self, key: object, value: Any) -> None:
        if isinstance(key, TensorArray) and key.dtype == bool and np.ndim(value) == 0:
            mask = key.reshape(*key.shape, *(1,) * (self.ndim - key.ndim))
            np.copyto(self, value, where=mask)  # type: ignore[arg-type]
            return
        source = self.held(value, self.dtype)
        index = self._index(key)
        if any(isinstance(part, torch.Tensor) for part in index):
            self.tensor[index] = self.apart(source)
        # `a[key] += b` ends by assigning a view to itself.
        elif not _same_view(target := self.tensor[index], source):
            target[...] = self.apart(source)

    def apart(self, source: torch.Tensor) -> torch.Tensor:
        """NumPy lets a source overlap its destination, and PyTorch does not."""
        same = source.untyped_storage().data_ptr() == self.tensor.untyped_storage().data_ptr()
        return source.clone() if same else source

    def _index(self, key: object) -> tuple[Any, ...]:
        parts = key if isinstance(key, tuple) else (key,)
        if not any(isinstance(part, TensorArray | np.ndarray | list) for part in parts):
            return tuple(int(part) if isinstance(part, np.integer) else part for part in parts)
        # Beside an array, NumPy takes a number as one too. PyTorch would read back one of no axes.
        index = []
        for part in parts:
            if part is not None and part is not ... and not isinstance(part, slice):
                if np.dtype(type_of(part)).kind == "b":
                    refuse("index by a mask", "use np.where")
                part = torch.atleast_1d(self.held(part, _INT64))  # type: ignore[no-untyped-call]
            index.append(part)
        return tuple(index)

    def astype(self, dtype: DTypeLike, copy: bool = True) -> "TensorArray":
        kind = np.dtype(dtype)
        tensor = self.held(self, kind)
        return self.like(tensor.clone() if copy and tensor is self.tensor else tensor, kind)

    def copy(self) -> "TensorArray":
        return self.like(self.tensor.clone(memory_format=torch.contiguous_format))

    def reshape(self, *shape: Any) -> "TensorArray":
        return self.like(self.tensor.reshape(*shape))

    def transpose(self, *axes: int) -> "TensorArray":
        return self.like(self.tensor.permute(*(axes or [list(range(self.ndim))[::-1]])))

    @property
    def T(self) -> "TensorArray":
        return self.transpose()

    @property
    def mT(self) -> "TensorArray":
        return self.like(self.tensor.mT)

    def __len__(self) -> int:
        return self.shape[0]

    def __iter__(self) -> Iterator["TensorArray"]:
        return map(self.like, self.tensor.unbind())

    @property
    def _address(self) -> int:
        """For one of our kernels, which is about to be launched."""
        self.memory.flush()
        return self.tensor.data_ptr()

    def __dlpack_device__(self) -> tuple[int, int]:
        return CUDA, self.memory.ordinal

    def shown(self) -> torch.Tensor:
        """For the caller, with the type that NumPy mode gives."""
        dtype: torch.dtype = getattr(torch, self.dtype.name)
        return self.tensor if self.tensor.dtype == dtype else self.tensor.view(dtype)

    def download(self) -> Array:
        return self.memory.download(self.tensor, self.dtype)

    def __array__(self, *_: object, **__: object) -> NoReturn:
        refuse(
            "put values of the worlds into a NumPy array, or index one by them",
            "use np.stack, np.where, np.zeros_like or hyperray.envs.drones.lookup",
        )

    def __bool__(self) -> NoReturn:
        refuse("branch on, or read, a value of the worlds", "use np.where")

    __float__ = __int__ = __bool__

    def __repr__(self) -> str:
        return f"TensorArray({self.dtype}, shape={self.shape}, {self.tensor.device})"


def _same_view(first: torch.Tensor, second: torch.Tensor) -> bool:
    return all(
        ask(first) == ask(second)
        for ask in (torch.Tensor.data_ptr, torch.Tensor.size, torch.Tensor.stride)
    )


def type_of(value: Any) -> Any:
    """As ufuncs see it: Python's numbers take the type of what they meet."""
    if type(value) in (int, float):
        return type(value)
    return value.dtype if hasattr(value, "dtype") else np.asarray(value).dtype

"""Lets the renderer's and the multirotor's kernels work straight on PyTorch's memory and stream."""

import contextlib
from typing import cast

import numpy as np
import torch
from numpy.typing import DTypeLike

from hyperray.core.arrays import Array
from hyperray.drone.cuda_engine import CudaEngine
from hyperray.envs.tensors import functions  # noqa: F401  (it fills TensorArray's tables)
from hyperray.envs.tensors.array import TensorArray
from hyperray.envs.tensors.memory import DType, Memory, held_as
from hyperray.render.backends.cuda.device import LEGACY_STREAM
from hyperray.render.backends.dlpack import DeviceView


class Tensors:
    """The `Framework` that PyTorch is. Its arrays are TensorArrays, which pass for NumPy's."""

    def __init__(self, device: torch.device, ordinal: int) -> None:
        self.memory = Memory(device, ordinal)

    @property
    def stream(self) -> int:
        return torch.cuda.current_stream(self.memory.device).cuda_stream or LEGACY_STREAM

    def wrap(self, tensor: torch.Tensor, dtype: DTypeLike | None = None) -> Array:
        kind = np.dtype(str(tensor.dtype).removeprefix("torch.") if dtype is None else dtype)
        return cast("Array", TensorArray(tensor, kind, self.memory))

    def place(self, values: Array) -> Array:
        return self.wrap(self.memory.upload(values), values.dtype)

    def empty(self, shape: tuple[int, ...], dtype: DType) -> Array:
        return self.wrap(torch.empty(shape, dtype=held_as(dtype), device=self.memory.device), dtype)

    def view(self, name: str, array: TensorArray, writable: bool) -> DeviceView:
        return DeviceView(array._address, array.shape, array.tensor.stride(), array.dtype, array)

    def constant(self, values: Array) -> DeviceView:
        tensor = self.memory.constant(np.frombuffer(values.tobytes(), np.uint8))
        strides = torch.empty(values.shape, device="meta").stride()
        return DeviceView(tensor.data_ptr(), values.shape, strides, values.dtype, tensor)


class TensorEngine(CudaEngine):
    def __init__(self, tensors: Tensors) -> None:
        super().__init__()
        self._tensors = tensors

    def blank(self, shape: tuple[int, ...], dtype: DTypeLike) -> Array:
        return self._tensors.empty(shape, np.dtype(dtype))

    def readable(self, array: Array) -> Array:
        return array

    def editing(self, array: Array) -> contextlib.AbstractContextManager[Array]:  # type: ignore[override]
        return contextlib.nullcontext(array)

    def borrow(
        self, name: str, array: TensorArray, shape: tuple[int, ...], dtype: DTypeLike = np.float32
    ) -> TensorArray:
        return array.like(array.held(array, np.dtype(dtype)).expand(shape).contiguous(), dtype)

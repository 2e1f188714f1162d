"""Arrays in CUDA memory: ours going out through DLPack, and other libraries' coming in."""

import functools
import math
import weakref
from contextlib import ExitStack
from typing import Any

import numpy as np
from cuda.bindings import driver
from numpy.lib.mixins import NDArrayOperatorsMixin
from numpy.typing import DTypeLike, NDArray

from hyperray import _gpu
from hyperray.core.errors import InputError
from hyperray.render.backends.cuda.device import (
    LEGACY_STREAM,
    STREAM,
    CudaDevice,
    call,
    framework,
    new_event,
)
from hyperray.render.backends.cuda.pool import MemoryPool
from hyperray.render.backends.dlpack import CUDA, HOST, DeviceView
from hyperray.render.backends.gpu.process import require_own_drivers

_CODES = {"i": 0, "u": 1, "f": 2, "b": 6}  # DLDataTypeCode
_KINDS = {code: kind for kind, code in _CODES.items()}
_NO_ORDERING = -1
_CONSTANTS = 128


def _dense_strides(shape: tuple[int, ...]) -> tuple[int, ...]:
    return tuple(math.prod(shape[axis + 1 :]) for axis in range(len(shape)))


class DeviceArray(NDArrayOperatorsMixin):
    """A frame in GPU memory, for `torch.from_dlpack` and its like. It outlives its Renderer.

    Used as a NumPy array, it is copied to the host each time, so that a program written for the CPU
    still runs. `np.asarray` does that once.
    """

    def __init__(
        self, pool: MemoryPool, shape: tuple[int, ...], dtype: np.dtype[np.generic]
    ) -> None:
        self.shape, self.dtype, self.ndim, self.size = shape, dtype, len(shape), math.prod(shape)
        self.nbytes = self.size * dtype.itemsize
        self._pool, self._device, block = pool, pool.device, pool.take(self.nbytes)
        self._address = block.address
        weakref.finalize(self, pool.give, block).atexit = False

    def __dlpack_device__(self) -> tuple[int, int]:
        return CUDA, self._device.ordinal

    def __dlpack__(
        self,
        *,
        stream: int | None = None,
        max_version: tuple[int, int] | None = None,
        dl_device: tuple[int, int] | None = None,
        copy: bool | None = None,
    ) -> object:
        require_own_drivers()
        versioned = max_version is not None and max_version[0] >= 1
        here = self.__dlpack_device__()
        place = here if dl_device is None else (int(dl_device[0]), int(dl_device[1]))
        source: object
        if place == here:
            source = exported = self._duplicate() if copy else self
            address = exported._address
            self._make_safe_on(stream)
            self._pool.shared.add(address)
        elif place == (HOST, 0) and copy is not False:
            source = on_host = np.asarray(self)
            address, copy = on_host.ctypes.data, True
        else:
            raise BufferError(f"a frame on device {here} cannot be shared with device {place}")
        element = _CODES[self.dtype.kind], 8 * self.dtype.itemsize
        return _gpu.export_tensor(
            source, address, self.shape, *element, place, versioned, bool(copy)
        )

    def _duplicate(self) -> "DeviceArray":
        twin = DeviceArray(self._pool, self.shape, self.dtype)
        with self._device.current():
            call(driver.cuMemcpyDtoDAsync, twin._address, self._address, self.nbytes, STREAM)
        return twin

    def _make_safe_on(self, stream: int | None) -> None:
        if stream in (None, _NO_ORDERING, LEGACY_STREAM):
            return
        if not isinstance(stream, int) or stream < LEGACY_STREAM:
            raise BufferError(f"DLPack has no CUDA stream {stream!r}; the default one is 1")
        with self._device.current(), ExitStack() as owner:
            written = new_event(owner)
            call(driver.cuEventRecord, written, STREAM)
            call(driver.cuStreamWaitEvent, driver.CUstream(stream), written, 0)

    def _download(self, offset: int, shape: tuple[int, ...]) -> NDArray[np.generic]:
        require_own_drivers()
        array = np.empty(shape, self.dtype)
        with self._device.current():
            call(driver.cuMemcpyDtoH, array.ctypes.data, self._address + offset, array.nbytes)
        return array

    def __array__(
        self, dtype: DTypeLike | None = None, copy: bool | None = None
    ) -> NDArray[np.generic]:
        if copy is False:
            raise ValueError("a frame in GPU memory cannot become a NumPy array without a copy")
        return np.asarray(self._download(0, self.shape), dtype)

    def __array_ufunc__(self, ufunc: np.ufunc, method: str, *inputs: object, **options: Any) -> Any:
        if any(isinstance(target, DeviceArray) for target in options.get("out", ())):
            raise TypeError("NumPy cannot write to GPU memory; take np.asarray of the frame first")
        hosted = [np.asarray(each) if isinstance(each, DeviceArray) else each for each in inputs]
        return getattr(ufunc, method)(*hosted, **options)

    def __getitem__(self, key: Any) -> Any:
        if type(key) is int:  # one camera, and no need to copy the rest
            return self._download(range(len(self))[key] * self.nbytes // len(self), self.shape[1:])
        return np.asarray(self)[key]

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_") or not hasattr(np.ndarray, name):
            raise AttributeError(f"a frame in GPU memory has no attribute {name!r}")
        copy = np.asarray(self)
        copy.flags.writeable = False  # a change to it would be lost in silence
        return getattr(copy, name)

    def __len__(self) -> int:
        return self.shape[0]

    def __bool__(self) -> bool:
        return bool(np.asarray(self))

    def __reduce__(self) -> str | tuple[object, ...]:
        """Pickles and copies are NumPy arrays: an address means nothing to another process."""
        return np.asarray(self).__reduce__()

    def __repr__(self) -> str:
        return f"DeviceArray({self.dtype}, shape={self.shape}, cuda:{self._device.ordinal})"


def _stored(pool: MemoryPool, data: bytes) -> DeviceArray:
    array = DeviceArray(pool, (len(data),), np.dtype(np.uint8))
    with pool.device.current():
        source = np.frombuffer(data, np.uint8).ctypes.data
        call(driver.cuMemcpyHtoD, array._address, source, len(data))
    return array


class CudaArrays:
    def __init__(self, device: CudaDevice) -> None:
        self._device, self._pool = device, MemoryPool(device)
        self._stored = functools.lru_cache(_CONSTANTS)(functools.partial(_stored, self._pool))
        weakref.finalize(self, self._pool.close).atexit = False

    def constant(self, values: NDArray[np.generic]) -> DeviceView:
        require_own_drivers()
        if lender := framework.get():
            return lender.constant(values)
        array, shape = self._stored(values.tobytes()), values.shape
        return DeviceView(array._address, shape, _dense_strides(shape), values.dtype, array)

    def read(self, view: DeviceView) -> NDArray[Any]:
        places = np.tensordot(view.strides, np.indices(view.shape), 1)
        first, last = int(places.min(initial=0)), int(places.max(initial=-1))
        span = np.empty(last - first + 1, view.dtype)
        with self._device.current():
            start = view.address + first * span.itemsize
            call(driver.cuMemcpyDtoH, span.ctypes.data, start, span.nbytes)
        return np.asarray(span[places - first])

    def write(self, view: DeviceView, values: NDArray[np.generic]) -> None:
        source = np.ascontiguousarray(values, view.dtype)
        with self._device.current():
            call(driver.cuMemcpyHtoD, view.address, source.ctypes.data, view.nbytes)

    def close(self) -> None:
        self._stored.cache_clear()
        self._pool.close()

    def empty(self, shape: tuple[int, ...], dtype: np.dtype[np.generic]) -> Any:
        require_own_drivers()
        if lender := framework.get():
            return lender.empty(shape, dtype)
        return DeviceArray(self._pool, shape, dtype)

    def view(self, name: str, array: Any, writable: bool) -> DeviceView:
        if lender := framework.get():
            return lender.view(name, array, writable)
        place, here = tuple(map(int, array.__dlpack_device__())), (CUDA, self._device.ordinal)
        if place != here:
            raise InputError(f"{name} is on DLPack device {place}, but the renderer on {here}")
        if isinstance(array, DeviceArray) and array._address not in array._pool.shared:
            strides = _dense_strides(array.shape)
            return DeviceView(array._address, array.shape, strides, array.dtype, array)
        try:
            tensor = _gpu.ImportedTensor(_capsule_of(array))
        except (BufferError, ValueError, RuntimeError, TypeError) as error:
            raise InputError(f"{name} cannot be shared through DLPack: {error}") from None
        if tensor.type_code not in _KINDS or tensor.bits not in (8, 16, 32, 64):
            raise InputError(f"{name} must hold plain booleans, integers or floats")
        if writable and not tensor.writes_through:
            raise InputError(f"{name} must be writable")
        dtype = np.dtype(f"{_KINDS[tensor.type_code]}{tensor.bits // 8}")
        if tensor.address % dtype.itemsize:
            raise InputError(f"{name} must be aligned")
        return DeviceView(tensor.address, tuple(tensor.shape), tuple(tensor.strides), dtype, tensor)


def known_elsewhere(target: object) -> bool:
    """Whether another library has this memory, and may read it on a stream of its own."""
    return isinstance(target, DeviceView) and isinstance(target.owner, _gpu.ImportedTensor)


def _capsule_of(array: Any) -> object:
    try:
        return array.__dlpack__(stream=LEGACY_STREAM, max_version=(1, 0))
    except TypeError:  # a producer from before DLPack 1.0
        return array.__dlpack__(stream=LEGACY_STREAM)

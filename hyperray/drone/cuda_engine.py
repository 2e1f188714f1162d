"""The multirotor kernels on CUDA. Launches share the renderer's stream, and are not waited for."""

import contextlib
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
from cuda.bindings import driver
from numpy.typing import DTypeLike, NDArray

from hyperray.core.errors import InputError
from hyperray.drone.engine import ARRAYS, Engine
from hyperray.render.backends.cuda.arrays import CudaArrays, DeviceArray
from hyperray.render.backends.cuda.device import call, open_device
from hyperray.render.backends.cuda.jobs import launch


class CudaEngine(Engine):
    def __init__(self) -> None:
        self._device = open_device()
        self._memory = CudaArrays(self._device)
        self._in_use: Mapping[str, object] = {}

    def empty(self, shape: tuple[int, ...], dtype: DTypeLike) -> Any:
        return self._memory.empty(shape, np.dtype(dtype))

    def place(self, values: NDArray[np.generic]) -> Any:
        array = self.empty(values.shape, values.dtype)
        self.write(array, values)
        return array

    def write(self, array: DeviceArray, values: NDArray[np.generic]) -> None:
        source = np.ascontiguousarray(values, array.dtype)
        with self._device.active():
            call(driver.cuMemcpyHtoD, array._address, source.ctypes.data, source.nbytes)

    @contextlib.contextmanager
    def editing(self, array: DeviceArray) -> Iterator[NDArray[np.generic]]:
        yield (values := np.asarray(array))
        self.write(array, values)

    def borrow(
        self, name: str, array: Any, shape: tuple[int, ...], dtype: DTypeLike = np.float32
    ) -> Any:
        view = self._memory.view(name, array, writable=False)
        if view.shape != shape or view.dtype != dtype or not view.dense:
            raise InputError(
                f"{name} on the device must be contiguous {np.dtype(dtype)} of shape {shape}"
            )
        return view

    def run(
        self, model: str, kernel: str, arrays: Mapping[str, object], settings: NDArray[np.void]
    ) -> None:
        placed = {
            name: self.place(array) if isinstance(array, np.ndarray) else array
            for name, array in arrays.items()
        }
        addresses = [_address_of(placed.get(name)) for name in ARRAYS]
        record = np.array(addresses, np.uint64).tobytes() + settings.tobytes()
        with self._device.active():
            ptx, count = f"dynamics_{model}.ptx", int(settings["count"])
            launch(self._device, ptx, f"{model}_{kernel}", record, count)
        self._in_use = placed  # the kernel is only queued


def _address_of(array: Any) -> int:
    """Of one of our arrays, of a borrowed view, or 0."""
    return 0 if array is None else int(getattr(array, "_address", 0) or array.address)

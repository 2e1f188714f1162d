"""The process's CUDA device.

All work goes to the primary context's legacy default stream. That is also PyTorch's and CuPy's
default, so their work and ours are ordered both ways with no further care.
"""

import contextlib
import threading
from collections.abc import Iterator
from contextlib import ExitStack
from typing import Any

from cuda.bindings import driver

from hyperray.core.errors import BackendError, LimitError
from hyperray.render.backends.gpu.process import shared_device
from hyperray.render.backends.gpu.session import Bytes

LEGACY_STREAM = 1  # to the driver and to DLPack alike
STREAM = driver.CUstream(LEGACY_STREAM)
_NO_TIMING = driver.CUevent_flags.CU_EVENT_DISABLE_TIMING.value


def call(function: Any, *arguments: Any) -> Any:
    """A driver function's one result, if it has any."""
    status, *results = function(*arguments)
    if status == driver.CUresult.CUDA_ERROR_OUT_OF_MEMORY:
        raise LimitError("the GPU is out of memory; hold fewer scenes, or render fewer cameras")
    if status != driver.CUresult.CUDA_SUCCESS:
        raise BackendError(f"CUDA failed: {function.__name__} gave {status.name}")
    return results[0] if results else None


def current_device() -> "CudaDevice":
    """The one that this thread is using already, as after torch.cuda.set_device; else the first."""
    return shared_device("cuda", _Driver).current_device()


class _Driver:
    lost = False

    def __init__(self) -> None:
        try:
            call(driver.cuInit, 0)
        except BackendError as error:
            raise BackendError(
                f"{error}; it needs an NVIDIA GPU, which a forked process cannot use"
            ) from None
        except (RuntimeError, OSError):
            raise BackendError(
                "NVIDIA's driver (libcuda) is missing; install version 525 or later"
            ) from None

    def current_device(self) -> "CudaDevice":
        in_use = int(call(driver.cuCtxGetCurrent))
        ordinal = int(call(driver.cuCtxGetDevice)) if in_use else 0
        return shared_device(("cuda", ordinal), lambda: CudaDevice(ordinal))


class CudaDevice:
    lost = False  # a failed context cannot be opened afresh; each later call raises

    def __init__(self, ordinal: int) -> None:
        self.ordinal = ordinal
        handle = call(driver.cuDeviceGet, ordinal)
        name: bytes = call(driver.cuDeviceGetName, 256, handle)
        self.name = name.partition(b"\0")[0].decode(errors="replace")
        self.context = call(driver.cuDevicePrimaryCtxRetain, handle)
        self._lock = threading.RLock()

    @contextlib.contextmanager
    def current(self) -> Iterator[None]:
        call(driver.cuCtxPushCurrent, self.context)
        try:
            yield
        finally:
            driver.cuCtxPopCurrent()

    @contextlib.contextmanager
    def active(self) -> Iterator[None]:
        with self._lock, self.current():
            yield


# These need a current device. Freeing ignores failure, which means that the device is lost.


def allocate(size: int, owner: ExitStack) -> int:
    address = int(call(driver.cuMemAlloc, max(size, 1)))
    owner.callback(driver.cuMemFree, address)
    return address


def store(data: Bytes, owner: ExitStack) -> int:
    address = allocate(len(data), owner)
    call(driver.cuMemcpyHtoD, address, data.ctypes.data, len(data))
    return address


def new_event(owner: ExitStack) -> Any:
    event = call(driver.cuEventCreate, _NO_TIMING)
    owner.callback(driver.cuEventDestroy, event)
    return event

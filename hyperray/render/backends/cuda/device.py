"""The process's CUDA device.

All work goes to the primary context's legacy default stream. That is also PyTorch's and CuPy's
default, so their work and ours are ordered both ways with no further care. Tensor mode is
the exception: see `Framework`.
"""

import contextlib
import contextvars
import threading
import weakref
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from typing import Any, Protocol

from cuda.bindings import driver

from hyperray.core.errors import BackendError, LimitError
from hyperray.render.backends.dlpack import DeviceArrays
from hyperray.render.backends.gpu.numbering import choose, cuda_gpus
from hyperray.render.backends.gpu.process import require_own_drivers, shared_device
from hyperray.render.backends.gpu.session import Bytes

LEGACY_STREAM = 1  # to the driver and to DLPack alike
STREAM = driver.CUstream(LEGACY_STREAM)
_NO_TIMING = driver.CUevent_flags.CU_EVENT_DISABLE_TIMING.value


class Framework(DeviceArrays, Protocol):
    """A library that lends calls on device arrays its stream, and its memory for their results.

    It reuses memory in that stream's order, so such calls record no event, and can be captured in a
    CUDA graph. It must order its stream against the calls that are made without it.
    """

    @property
    def stream(self) -> int: ...


framework = contextvars.ContextVar[Framework | None]("framework", default=None)


def launch_stream() -> driver.CUstream:
    lender = framework.get()
    return driver.CUstream(lender.stream) if lender else STREAM


def call(function: Callable[..., Any], *arguments: object) -> Any:
    """A driver function's one result, if it has any."""
    status, *results = function(*arguments)
    if status == driver.CUresult.CUDA_ERROR_OUT_OF_MEMORY:
        raise LimitError("the GPU is out of memory; hold fewer scenes, or render fewer cameras")
    if status != driver.CUresult.CUDA_SUCCESS:
        raise BackendError(f"CUDA failed: {function.__name__} gave {status.name}")
    return results[0] if results else None


def open_device(number: int | None = None) -> "CudaDevice":
    """By default the one that this thread uses, as after torch.cuda.set_device; else the first."""
    require_own_drivers()
    gpus = cuda_gpus()
    if gpus is None:
        raise BackendError("NVIDIA's driver (libcuda) is missing; install version 525 or later")
    try:
        call(driver.cuInit, 0)
    except BackendError as error:
        raise BackendError(
            f"{error}; it needs an NVIDIA GPU that CUDA_VISIBLE_DEVICES does not hide"
        ) from None
    if number is None:
        number = int(call(driver.cuCtxGetDevice)) if int(call(driver.cuCtxGetCurrent)) else 0
    ordinals = {gpu.uuid: ordinal for ordinal, gpu in enumerate(gpus)}
    ordinal = choose(number, list(gpus), ordinals, "CUDA")
    return shared_device(("cuda", ordinal), lambda: CudaDevice(ordinal, gpus[ordinal].name))


class CudaDevice:
    lost = False  # a failed context cannot be opened afresh; each later call raises

    def __init__(self, ordinal: int, name: str) -> None:
        self.ordinal, self.name = ordinal, name
        handle = call(driver.cuDeviceGet, ordinal)
        self.context = call(driver.cuDevicePrimaryCtxRetain, handle)
        self.memory_bytes: int = call(driver.cuDeviceTotalMem, handle)
        self.records_all_streams: bool = call(driver.cuDriverGetVersion) >= 12050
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

    def follow_all_streams(self) -> None:
        """Our later work starts after all that any stream has queued. It must be current."""
        if not self.records_all_streams:
            call(driver.cuCtxSynchronize)
            return
        with ExitStack() as owner:
            queued = new_event(owner)
            call(driver.cuCtxRecordEvent, self.context, queued)
            call(driver.cuStreamWaitEvent, STREAM, queued, 0)


class Cache(Protocol):
    def release(self) -> None: ...


# What gives its memory back before an allocation fails.
reclaimable: "weakref.WeakSet[Cache]" = weakref.WeakSet()


# These need a current device. Freeing ignores failure, which means that the device is lost.


def allocate(size: int, owner: ExitStack) -> int:
    try:
        address = int(call(driver.cuMemAlloc, max(size, 1)))
    except LimitError:
        for cache in list(reclaimable):
            cache.release()
        address = int(call(driver.cuMemAlloc, max(size, 1)))
    owner.callback(driver.cuMemFree, address)
    return address


def store(data: Bytes, owner: ExitStack) -> int:
    address = allocate(len(data), owner)
    call(driver.cuMemcpyHtoD, address, data.ctypes.data, len(data))
    if framework.get():  # the copy may still be under way, and that stream does not wait for ours
        call(driver.cuStreamSynchronize, STREAM)
    return address


def new_event(owner: ExitStack) -> driver.CUevent:
    event = call(driver.cuEventCreate, _NO_TIMING)
    owner.callback(driver.cuEventDestroy, event)
    return event

"""One Renderer's memory and passes on CUDA. OptiX differs only in its kernels."""

import contextlib
import ctypes
from collections.abc import Iterator
from contextlib import ExitStack
from typing import Protocol

import numpy as np
from cuda.bindings import driver

from hyperray.core.errors import BackendError
from hyperray.render.backends.cuda import jobs
from hyperray.render.backends.cuda.arrays import CudaArrays
from hyperray.render.backends.cuda.device import (
    STREAM,
    CudaDevice,
    allocate,
    call,
    launch_stream,
    new_event,
    open_device,
    store,
)
from hyperray.render.backends.gpu.session import GROUP_SIDE, Accelerator, Bytes, Grid, shader_name


class Kernels(Protocol):
    def launch(self, kernel: str, address: int, grid: Grid) -> None:
        """Queue a kernel on the LaunchRecord at `address`."""


class _ComputeKernels:
    def __init__(self, device: CudaDevice) -> None:
        self._device = device
        try:
            jobs.load_module(device, "compute.ptx")
        except BackendError as error:
            raise BackendError(f"{error} on {device.name}; it needs driver 525 or later") from None

    def launch(self, kernel: str, address: int, grid: Grid) -> None:
        argument = ctypes.c_uint64(address)
        arguments = ctypes.c_void_p(ctypes.addressof(argument))
        shape = *grid.groups, GROUP_SIDE, GROUP_SIDE, 1
        function = jobs.load_function(self._device, shader_name(kernel, "compute.ptx"), kernel)
        call(
            driver.cuLaunchKernel,
            function,
            *shape,
            0,
            launch_stream(),
            ctypes.addressof(arguments),
            0,
        )


class CudaSession:
    is_software = False
    max_rays = 1 << 26
    accelerator: Accelerator | None = None

    def __init__(self, number: int | None = None) -> None:
        self._device = open_device(number)
        self.device = self._device.name
        self.device_arrays = CudaArrays(self._device)
        with self.active():
            self.kernels = self._load_kernels()

    def _load_kernels(self) -> Kernels:
        return _ComputeKernels(self._device)

    def active(self) -> contextlib.AbstractContextManager[None]:
        return self._device.active()

    def store(self, data: Bytes, owner: ExitStack) -> int:
        return store(data, owner)

    def allocate_sums(self, size: int, owner: ExitStack) -> int:
        return allocate(size, owner)

    def open_lane(self) -> "_Lane":
        return _Lane(self.kernels)

    def close(self) -> None:
        self.device_arrays.close()


class _Mirror:
    """Device memory and its page-locked twin, which grow on demand."""

    def __init__(self, owner: ExitStack) -> None:
        self._owner = owner.enter_context(ExitStack())
        self.address, self.on_host = 0, np.empty(0, np.uint8)

    def reserve(self, size: int) -> int:
        if size > len(self.on_host):
            self.on_host = np.empty(0, np.uint8)
            self._owner.close()
            self.address = allocate(size, self._owner)
            start = call(driver.cuMemHostAlloc, size, 0)
            self._owner.callback(driver.cuMemFreeHost, start)
            pointer = ctypes.cast(start, ctypes.POINTER(ctypes.c_uint8))
            self.on_host = np.ctypeslib.as_array(pointer, (size,))
        return self.address


class _Lane:
    def __init__(self, kernels: Kernels) -> None:
        self._kernels, self._owner = kernels, ExitStack()
        self._input, self._output = _Mirror(self._owner), _Mirror(self._owner)
        self._done = new_event(self._owner)

    def reserve(self, input_bytes: int, output_bytes: int) -> tuple[int, int]:
        return self._input.reserve(input_bytes), self._output.reserve(output_bytes)

    def start(self, inputs: Bytes, kernel: str, grid: Grid, output_bytes: int) -> None:
        source, result = self._input, self._output
        source.on_host[: len(inputs)] = inputs
        staged, landing = source.on_host.ctypes.data, result.on_host.ctypes.data
        call(driver.cuMemcpyHtoDAsync, source.address, staged, len(inputs), STREAM)
        self._kernels.launch(kernel, source.address, grid)
        if output_bytes:
            call(driver.cuMemcpyDtoHAsync, landing, result.address, output_bytes, STREAM)
        call(driver.cuEventRecord, self._done, STREAM)

    @contextlib.contextmanager
    def finish(self) -> Iterator[Bytes]:
        call(driver.cuEventSynchronize, self._done)
        yield self._output.on_host

    def close(self) -> None:
        self._owner.close()

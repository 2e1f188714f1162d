"""Fills in the records of native/shared/job_records.h, and queues a kernel on one."""

import ctypes
import functools
from collections.abc import Mapping

import numpy as np
from cuda.bindings import driver

from hyperray import _render
from hyperray.render.backends.cuda.device import CudaDevice, call, launch_stream
from hyperray.render.backends.dlpack import DeviceView
from hyperray.render.backends.gpu.session import shader_code

_GROUP = 64
_KINDS: dict[np.dtype[np.generic], int] = {
    np.dtype(name): getattr(_render, f"FIELD_{name.upper()}")
    for name in ("float32", "float64", "int32", "uint32", "int64")
}


def field(view: DeviceView | None, axes: int) -> object:
    """Its first `axes` are the leading ones; a further one holds channels."""
    if view is None:
        return 0
    strides = [stride * view.dtype.itemsize for stride in view.strides]
    spread = [*strides[:axes], 0, 0][:3] + (strides[axes:] or [0])
    return view.address, spread, _KINDS[view.dtype], 0


def fields(
    dtype: np.dtype[np.void], views: Mapping[str, DeviceView], axes: int
) -> tuple[object, ...]:
    return tuple(field(views.get(name), axes) for name in dtype.names or ())


@functools.cache
def load_module(device: CudaDevice, ptx: str) -> driver.CUmodule:
    return call(driver.cuModuleLoadData, shader_code(ptx) + b"\0")


@functools.cache
def load_function(device: CudaDevice, ptx: str, kernel: str) -> driver.CUfunction:
    return call(driver.cuModuleGetFunction, load_module(device, ptx), kernel.encode())


def launch(device: CudaDevice, ptx: str, kernel: str, job: bytes, threads: int) -> None:
    """Queue a kernel whose one argument is `job`. The device must be current."""
    queue(load_function(device, ptx, kernel), job, threads)


def queue(function: driver.CUfunction, job: bytes, threads: int) -> None:
    if threads:
        argument = ctypes.create_string_buffer(job)
        pointer = ctypes.c_void_p(ctypes.addressof(argument))
        shape, stream = (-(-threads // _GROUP), 1, 1, _GROUP, 1, 1), launch_stream()
        call(driver.cuLaunchKernel, function, *shape, 0, stream, ctypes.addressof(pointer), 0)

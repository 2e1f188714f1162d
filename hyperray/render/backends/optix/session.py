"""OptiX's kernels and acceleration structures. native/optix makes its calls; memory is ours."""

import contextlib
import functools
from collections.abc import Iterator
from contextlib import ExitStack

import numpy as np
from cuda.bindings import driver
from numpy.typing import NDArray

from hyperray import _optix
from hyperray.core.errors import BackendError, LimitError
from hyperray.render.backends.cuda.device import (
    LEGACY_STREAM,
    CudaDevice,
    allocate,
    call,
    launch_stream,
    store,
)
from hyperray.render.backends.cuda.session import CudaSession, Kernels
from hyperray.render.backends.gpu.session import Grid, as_bytes, shader_code, shader_name


@contextlib.contextmanager
def _reporting() -> Iterator[None]:
    try:
        yield
    except MemoryError:
        raise LimitError("OptiX is out of memory; hold fewer scenes at once") from None
    except _optix.OptixError as error:
        raise BackendError(f"OptiX failed: {error}") from None


@functools.cache
class _Optix:
    def __init__(self, device: CudaDevice) -> None:
        self._module = functools.cache(lambda name: self._context.module(shader_code(name)))
        try:
            with _reporting():
                self._context = _optix.Context(int(device.context), LEGACY_STREAM)
                self._module("pipeline.ptx")
        except BackendError as error:
            raise BackendError(
                f"{error}; this build is for OptiX {_optix.VERSION}, which needs the driver's "
                "libnvoptix (in a container, NVIDIA_DRIVER_CAPABILITIES=all) and a recent enough "
                "driver: update it, rebuild with older headers, or use the cuda back end"
            ) from None
        self._pipelines: dict[str, tuple[_optix.Pipeline, int]] = {}
        self._owner = ExitStack()  # lasts for the process

    def launch(self, kernel: str, address: int, grid: Grid) -> None:
        with _reporting():
            if kernel not in self._pipelines:
                module = self._module(shader_name(kernel, "pipeline.ptx"))
                pipeline = self._context.pipeline(module, kernel)
                table = store(np.frombuffer(pipeline.shader_table, np.uint8), self._owner)
                self._pipelines[kernel] = pipeline, table
            pipeline, table = self._pipelines[kernel]
            pipeline.launch(int(launch_stream()), table, address, *grid)

    def build_triangles(
        self, vertices: NDArray[np.float32], opaque_count: int, owner: ExitStack
    ) -> int:
        with ExitStack() as scratch:
            address = store(as_bytes(vertices), scratch)
            source = _optix.BuildInput.triangles(address, opaque_count, len(vertices))
            return self._build(source, owner)

    def build_instances(
        self,
        transforms: NDArray[np.float32],
        ids: NDArray[np.intp],
        handles: NDArray[np.uint64],
        owner: ExitStack,
    ) -> int:
        records = _optix.instance_records(transforms, ids.astype(np.uint32), handles)
        with ExitStack() as scratch:
            return self._build(
                _optix.BuildInput.instances(store(records, scratch), len(ids)), owner
            )

    def _build(self, source: _optix.BuildInput, owner: ExitStack) -> int:
        with _reporting(), ExitStack() as scratch:
            work_bytes, loose_bytes = self._context.build_sizes(source)
            work, loose = allocate(work_bytes, scratch), allocate(loose_bytes, scratch)
            size, size_at = np.zeros(1, np.uint64), allocate(8, scratch)
            handle = self._context.build(source, work, work_bytes, loose, loose_bytes, size_at)
            call(driver.cuMemcpyDtoH, size.ctypes.data, size_at, size.nbytes)
            handle = self._context.compact(handle, allocate(int(size[0]), owner), int(size[0]))
            call(driver.cuStreamSynchronize, driver.CUstream(LEGACY_STREAM))
            return handle


class OptixSession(CudaSession):
    def _load_kernels(self) -> Kernels:
        self.accelerator = optix = _Optix(self._device)
        self.device = f"{self._device.name} (OptiX {_optix.VERSION})"
        return optix

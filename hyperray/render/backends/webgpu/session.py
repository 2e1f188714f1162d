"""One Renderer's memory and passes on WebGPU."""

import contextlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack

import numpy as np
import wgpu

from hyperray.render.backends.gpu.session import MAX_RAYS, MAX_RAYS_IF_DISCRETE, Bytes, Grid
from hyperray.render.backends.webgpu.adapters import open_device
from hyperray.render.backends.webgpu.device import WebGpuDevice
from hyperray.render.backends.webgpu.heap import TextureHeap

# The kernel takes the low half of an output's address as an offset; the high half marks it wanted.
_OUTPUT_ADDRESS = 1 << 32
_ARGUMENT_BYTES = 16
_LEAST_BYTES = 16  # of a binding, and of a download, by which the host learns that a pass has ended
_FLUSH_BYTES = 32 << 20


class WebGpuSession:
    accelerator = None
    device_arrays = None

    def __init__(self, number: int | None = None) -> None:
        self._device = open_device(number)
        self.device, self.is_software = self._device.name, self._device.is_software
        self.max_rays = MAX_RAYS_IF_DISCRETE if self._device.is_discrete else MAX_RAYS
        self._unflushed = 0
        with self.active():
            self._heap = TextureHeap(self._device.gpu)
            self.sums = self._device.gpu.create_buffer(size=_LEAST_BYTES, usage="STORAGE")

    def active(self) -> contextlib.AbstractContextManager[None]:
        return self._device.active()

    def store(self, data: Bytes, owner: ExitStack) -> int:
        address = self._heap.allocate(len(data), owner)
        self._heap.write(address, data)
        self._unflushed += len(data)
        if self._unflushed > _FLUSH_BYTES:
            self._flush()
        return address

    def _flush(self) -> None:
        """wgpu keeps its copy of each upload, and what was destroyed, until the queue has run."""
        self._unflushed = 0
        # On a lost device `finish` raises, where a bare `submit` would abort Python.
        self._device.gpu.queue.submit([self._device.gpu.create_command_encoder().finish()])
        self._device.gpu.queue.on_submitted_work_done_sync()

    def allocate_sums(self, size: int, owner: ExitStack) -> int:
        self.sums = self._device.gpu.create_buffer(size=size, usage="STORAGE")
        owner.callback(self.sums.destroy)
        return _OUTPUT_ADDRESS

    def open_lane(self) -> "_Lane":
        return _Lane(self._device, self._heap, lambda: self.sums)

    def close(self) -> None:
        if not self._device.lost:
            self._flush()
        self._heap.close()


class _Lane:
    def __init__(
        self, device: WebGpuDevice, heap: TextureHeap, sums: Callable[[], wgpu.GPUBuffer]
    ) -> None:
        self._device, self._gpu, self._heap, self._sums = device, device.gpu, heap, sums
        self._argument = self._gpu.create_buffer(size=_ARGUMENT_BYTES, usage="UNIFORM|COPY_DST")
        self._input_owner, self._output_owner = ExitStack(), ExitStack()
        self._input_address = self._input_room = self._output_room = self._output_bytes = 0
        self._resources: list[object] = []

    def reserve(self, input_bytes: int, output_bytes: int) -> tuple[int, int]:
        if input_bytes > self._input_room:
            self._input_room = 0
            self._input_owner.close()
            self._input_address = self._heap.allocate(input_bytes, self._input_owner)
            self._input_room = input_bytes
        output_bytes = max(output_bytes, _LEAST_BYTES)
        if output_bytes > self._output_room:
            self._output_room = 0
            self._output_owner.close()
            self._output = self._new_output(output_bytes, "STORAGE|COPY_SRC")
            self._download = self._new_output(output_bytes, "MAP_READ|COPY_DST")
            self._output_room = output_bytes
        return self._input_address, _OUTPUT_ADDRESS

    def _new_output(self, size: int, usage: str) -> wgpu.GPUBuffer:
        buffer = self._gpu.create_buffer(size=size, usage=usage)
        self._output_owner.callback(buffer.destroy)
        return buffer

    def _bind_group(self) -> wgpu.GPUBindGroup:
        resources: list[object] = [
            {"buffer": each} for each in (self._argument, self._output, self._sums())
        ]
        resources.insert(1, self._heap.view)
        if resources != self._resources:
            self._bound = self._gpu.create_bind_group(
                layout=self._device.bindings,
                entries=[{"binding": i, "resource": each} for i, each in enumerate(resources)],
            )
            self._resources = resources
        return self._bound

    def start(self, inputs: Bytes, kernel: str, grid: Grid, output_bytes: int) -> None:
        output_bytes = max(output_bytes, _LEAST_BYTES)
        self._heap.write(self._input_address, inputs)
        self._gpu.queue.write_buffer(self._argument, 0, inputs[:_ARGUMENT_BYTES].data)
        encoder = self._gpu.create_command_encoder()
        compute = encoder.begin_compute_pass()
        compute.set_pipeline(self._device.pipeline(kernel))
        compute.set_bind_group(0, self._bind_group())
        compute.dispatch_workgroups(*grid.groups)
        compute.end()
        encoder.copy_buffer_to_buffer(self._output, 0, self._download, 0, output_bytes)
        self._gpu.queue.submit([encoder.finish()])
        self._output_bytes = output_bytes
        self._mapped = self._download.map_async(wgpu.MapMode.READ, 0, output_bytes)

    @contextlib.contextmanager
    def finish(self) -> Iterator[Bytes]:
        self._mapped.sync_wait()
        yield np.asarray(self._download.read_mapped(0, self._output_bytes, copy=False))
        self._download.unmap()

    def close(self) -> None:
        self._input_owner.close()
        self._output_owner.close()
        self._argument.destroy()

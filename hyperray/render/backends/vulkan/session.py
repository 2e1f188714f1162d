"""One Renderer's memory and passes on Vulkan."""

import contextlib
import os
from collections.abc import Iterator
from contextlib import ExitStack

from hyperray.core.errors import BackendError
from hyperray.render.backends.gpu.process import shared_device
from hyperray.render.backends.gpu.session import (
    MAX_RAYS,
    MAX_RAYS_IF_DISCRETE,
    Bytes,
    Grid,
    round_up,
)
from hyperray.render.backends.vulkan.adapters import Adapter, find_adapter
from hyperray.render.backends.vulkan.calls import vk
from hyperray.render.backends.vulkan.commands import Commands
from hyperray.render.backends.vulkan.device import VulkanDevice
from hyperray.render.backends.vulkan.kernels import Kernels
from hyperray.render.backends.vulkan.memory import DeviceBuffer, HostBuffer, SceneMemory
from hyperray.render.backends.vulkan.structures import VulkanAccelerator

_MODE_NAMES = {"query": "ray queries", "pipeline": "ray-tracing pipelines", "compute": "compute"}


def _open_device(adapter: Adapter, mode: str | None) -> Kernels:
    if mode and mode not in adapter.modes:
        raise BackendError(
            f"HYPERRAY_VULKAN_MODE is {mode!r}, but {adapter.name} runs only "
            + ", ".join(adapter.modes)
        )
    return Kernels(VulkanDevice(adapter, mode or adapter.modes[0]))


class VulkanSession:
    device_arrays = None

    def __init__(self, number: int | None = None) -> None:
        adapter, mode = find_adapter(number), os.environ.get("HYPERRAY_VULKAN_MODE")
        self._kernels = shared_device((adapter, mode), lambda: _open_device(adapter, mode))
        self._device = device = self._kernels.device
        self.device = f"{device.adapter.name} ({_MODE_NAMES[device.mode]})"
        self.is_software: bool = device.adapter.kind == vk.VK_PHYSICAL_DEVICE_TYPE_CPU
        discrete = device.adapter.kind == vk.VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU
        self.max_rays = MAX_RAYS_IF_DISCRETE if discrete else MAX_RAYS
        with self.active(), ExitStack() as owner:
            self._memory = SceneMemory(device, owner)
            self._owner = owner.pop_all()
        hardware = device.mode != "compute"
        self.accelerator = VulkanAccelerator(device, self._memory) if hardware else None

    def active(self) -> contextlib.AbstractContextManager[None]:
        return self._device.active()

    def store(self, data: Bytes, owner: ExitStack) -> int:
        return self._memory.store(data, owner)

    def allocate_sums(self, size: int, owner: ExitStack) -> int:
        return self._memory.allocate(size, owner).address

    def open_lane(self) -> "_Lane":
        return _Lane(self._kernels)

    def close(self) -> None:
        self._owner.close()


class _Mirror:
    """Device memory and its twin on the host, which grow on demand."""

    def __init__(self, device: VulkanDevice, owner: ExitStack) -> None:
        self._device, self._room = device, 0
        self._owner = owner.enter_context(ExitStack())

    def reserve(self, size: int) -> int:
        if size > self._room:
            self._room, size = 0, round_up(size, 4096)
            self._owner.close()
            self.on_device = DeviceBuffer(self._device, size, self._owner)
            self.on_host = HostBuffer(self._device, size, self._owner)
            self._room = size
        return self.on_device.address


class _Lane:
    def __init__(self, kernels: Kernels) -> None:
        self._kernels, self._owner = kernels, ExitStack()
        self._input = _Mirror(kernels.device, self._owner)
        self._output = _Mirror(kernels.device, self._owner)
        # On the copy engines' queue, the download runs while the next pass's kernel does.
        rendered = kernels.device.create("Semaphore", self._owner)
        self._commands = Commands(kernels.device, self._owner)
        self._download = Commands(kernels.device, self._owner, only_copies=True)
        if len(kernels.device.queues) > 1:
            self._download.follow(self._commands, rendered)

    def reserve(self, input_bytes: int, output_bytes: int) -> tuple[int, int]:
        return self._input.reserve(input_bytes), self._output.reserve(max(output_bytes, 1))

    def start(self, inputs: Bytes, kernel: str, grid: Grid, output_bytes: int) -> None:
        commands, source, result = self._commands, self._input, self._output
        source.on_host.bytes[: len(inputs)] = inputs
        with commands.submitting():
            commands.copy(source.on_host.handle, source.on_device.handle, len(inputs))
            commands.barrier()
            self._kernels.record(commands, kernel, source.on_device.address, grid)
        with self._download.submitting():
            if output_bytes:
                self._download.copy(result.on_device.handle, result.on_host.handle, output_bytes)

    @contextlib.contextmanager
    def finish(self) -> Iterator[Bytes]:
        self._download.wait()
        yield self._output.on_host.bytes

    def close(self) -> None:
        self._owner.close()

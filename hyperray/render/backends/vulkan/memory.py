"""Buffers, and scene memory cut from a few large ones: a device allows only some thousands."""

from contextlib import ExitStack
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from hyperray.render.backends.gpu.ranges import Ranges
from hyperray.render.backends.gpu.session import Bytes, round_up
from hyperray.render.backends.vulkan.calls import NULL, array, ffi, new, vk
from hyperray.render.backends.vulkan.commands import Commands
from hyperray.render.backends.vulkan.device import VulkanDevice

ALIGNMENT = 256  # the most that an acceleration structure, its scratch or a shader table may need
_SLAB_BYTES = 32 << 20
_STAGING_BYTES = 8 << 20

_MAPPABLE = vk.VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | vk.VK_MEMORY_PROPERTY_HOST_COHERENT_BIT
_COPIES = vk.VK_BUFFER_USAGE_TRANSFER_SRC_BIT | vk.VK_BUFFER_USAGE_TRANSFER_DST_BIT
_KERNELS = vk.VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | vk.VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT
_STRUCTURES = (
    vk.VK_BUFFER_USAGE_ACCELERATION_STRUCTURE_STORAGE_BIT_KHR
    | vk.VK_BUFFER_USAGE_ACCELERATION_STRUCTURE_BUILD_INPUT_READ_ONLY_BIT_KHR
)
_USAGE_BY_MODE = {
    "compute": _KERNELS,
    "query": _KERNELS | _STRUCTURES,
    "pipeline": _KERNELS | _STRUCTURES | vk.VK_BUFFER_USAGE_SHADER_BINDING_TABLE_BIT_KHR,
}


class _Buffer:
    def __init__(
        self, device: VulkanDevice, size: int, usage: int, choices: list[int], owner: ExitStack
    ) -> None:
        """`choices` are sets of memory properties, the best first."""
        calls, shared = device.calls, len(device.queues) > 1
        self.handle = device.create(
            "Buffer",
            owner,
            size=size,
            usage=usage | _COPIES,
            sharingMode=vk.VK_SHARING_MODE_CONCURRENT if shared else vk.VK_SHARING_MODE_EXCLUSIVE,
            queueFamilyIndexCount=len(device.queues),
            pQueueFamilyIndices=array("uint32_t", list(device.queues)),
        )
        needs = calls.result(
            "GetBufferMemoryRequirements", "VkMemoryRequirements", device.handle, self.handle
        )
        kind = next(
            index
            for wanted in choices
            for index, flags in enumerate(device.memory_flags)
            if needs.memoryTypeBits >> index & 1 and flags & wanted == wanted
        )
        description = new(
            "VkMemoryAllocateInfo",
            pNext=new("VkMemoryAllocateFlagsInfo", flags=vk.VK_MEMORY_ALLOCATE_DEVICE_ADDRESS_BIT),
            allocationSize=needs.size,
            memoryTypeIndex=kind,
        )
        self._memory = calls.result(
            "AllocateMemory", "VkDeviceMemory", device.handle, description, NULL
        )
        owner.callback(calls.FreeMemory, device.handle, self._memory, NULL)
        calls.BindBufferMemory(device.handle, self.handle, self._memory, 0)


class DeviceBuffer(_Buffer):
    def __init__(self, device: VulkanDevice, size: int, owner: ExitStack) -> None:
        choices = [vk.VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT]
        super().__init__(device, size, _USAGE_BY_MODE[device.mode], choices, owner)
        which = new("VkBufferDeviceAddressInfo", buffer=self.handle)
        self.address: int = device.calls.GetBufferDeviceAddress(device.handle, which)


class HostBuffer(_Buffer):
    def __init__(self, device: VulkanDevice, size: int, owner: ExitStack) -> None:
        # Reading memory that the host does not cache is many times slower.
        choices = [_MAPPABLE | vk.VK_MEMORY_PROPERTY_HOST_CACHED_BIT, _MAPPABLE]
        super().__init__(device, size, 0, choices, owner)
        start = device.calls.result("MapMemory", "void*", device.handle, self._memory, 0, size, 0)
        self.bytes: Bytes = np.frombuffer(ffi.buffer(start, size), np.uint8)


class Block(NamedTuple):
    buffer: DeviceBuffer
    offset: int

    @property
    def address(self) -> int:
        return self.buffer.address + self.offset


@dataclass(eq=False)
class _Slab:
    buffer: DeviceBuffer
    size: int
    ranges: Ranges
    owner: ExitStack


class SceneMemory:
    def __init__(self, device: VulkanDevice, owner: ExitStack) -> None:
        self._device = device
        self._slabs: list[_Slab] = []
        self._staging = HostBuffer(device, _STAGING_BYTES, owner)
        self.commands = Commands(device, owner)

    def allocate(self, size: int, owner: ExitStack) -> Block:
        size = round_up(max(size, 1), ALIGNMENT)
        for slab in self._slabs:
            if (offset := slab.ranges.take(size)) is not None:
                owner.callback(self._free, slab, offset, size)
                return Block(slab.buffer, offset)
        with ExitStack() as slab_owner:
            room = max(size, _SLAB_BYTES)
            buffer = DeviceBuffer(self._device, room, slab_owner)
            self._slabs.append(_Slab(buffer, room, Ranges(), slab_owner.pop_all()))
        self._slabs[-1].ranges.give(0, room)
        return self.allocate(size, owner)

    def _free(self, slab: _Slab, offset: int, size: int) -> None:
        slab.ranges.give(offset, size)
        if slab.ranges.free == [(0, slab.size)]:
            self._slabs.remove(slab)
            slab.owner.close()

    def store(self, data: Bytes, owner: ExitStack) -> int:
        block = self.allocate(len(data), owner)
        for start in range(0, len(data), _STAGING_BYTES):
            piece = data[start : start + _STAGING_BYTES]
            self._staging.bytes[: len(piece)] = piece
            with self.commands.submitting():
                self.commands.copy(
                    self._staging.handle, block.buffer.handle, len(piece), block.offset + start
                )
            self.commands.wait()
        return block.address

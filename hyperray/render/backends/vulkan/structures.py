"""Builds the driver's acceleration structures."""

from contextlib import ExitStack

import numpy as np
from numpy.typing import NDArray

from hyperray.render.backends.gpu.session import as_bytes
from hyperray.render.backends.vulkan.calls import array, fields, new, vk
from hyperray.render.backends.vulkan.device import VulkanDevice
from hyperray.render.backends.vulkan.memory import SceneMemory

# VkAccelerationStructureInstanceKHR. The top byte of `id` is the visibility mask.
INSTANCE = np.dtype([("transform", "f4", (3, 4)), ("id", "u4"), ("flags", "u4"), ("handle", "u8")])


class VulkanAccelerator:
    def __init__(self, device: VulkanDevice, memory: SceneMemory) -> None:
        self._device, self._memory = device, memory

    def build_triangles(
        self, vertices: NDArray[np.float32], opaque_count: int, owner: ExitStack
    ) -> int:
        groups = (
            (vertices[:opaque_count], vk.VK_GEOMETRY_OPAQUE_BIT_KHR),
            (vertices[opaque_count:], 0),
        )
        with ExitStack() as scratch:
            inputs = [
                self._triangles(group, flags, scratch) for group, flags in groups if len(group)
            ]
            return self._build(vk.VK_ACCELERATION_STRUCTURE_TYPE_BOTTOM_LEVEL_KHR, inputs, owner)

    def _triangles(
        self, vertices: NDArray[np.float32], flags: int, scratch: ExitStack
    ) -> tuple[dict[str, object], int]:
        triangles = fields(
            "VkAccelerationStructureGeometryTrianglesDataKHR",
            vertexFormat=vk.VK_FORMAT_R32G32B32_SFLOAT,
            vertexData={"deviceAddress": self._memory.store(as_bytes(vertices), scratch)},
            vertexStride=12,
            maxVertex=3 * len(vertices) - 1,
            indexType=vk.VK_INDEX_TYPE_NONE_KHR,
        )
        geometry = fields(
            "VkAccelerationStructureGeometryKHR",
            geometryType=vk.VK_GEOMETRY_TYPE_TRIANGLES_KHR,
            geometry={"triangles": triangles},
            flags=flags,
        )
        return geometry, len(vertices)

    def build_instances(
        self,
        transforms: NDArray[np.float32],
        ids: NDArray[np.intp],
        handles: NDArray[np.uint64],
        owner: ExitStack,
    ) -> int:
        records = np.zeros(len(ids), INSTANCE)
        records["transform"], records["handle"] = transforms, handles
        records["id"] = ids | 0xFF << 24
        with ExitStack() as scratch:
            instances = fields(
                "VkAccelerationStructureGeometryInstancesDataKHR",
                data={"deviceAddress": self._memory.store(as_bytes(records), scratch)},
            )
            geometry = fields(
                "VkAccelerationStructureGeometryKHR",
                geometryType=vk.VK_GEOMETRY_TYPE_INSTANCES_KHR,
                geometry={"instances": instances},
            )
            level = vk.VK_ACCELERATION_STRUCTURE_TYPE_TOP_LEVEL_KHR
            return self._build(level, [(geometry, len(ids))], owner)

    def _build(
        self, level: int, inputs: list[tuple[dict[str, object], int]], owner: ExitStack
    ) -> int:
        device, calls, commands = self._device, self._device.calls, self._memory.commands
        geometries, counts = zip(*inputs, strict=True)
        build = new(
            "VkAccelerationStructureBuildGeometryInfoKHR",
            type=level,
            flags=vk.VK_BUILD_ACCELERATION_STRUCTURE_PREFER_FAST_TRACE_BIT_KHR,
            geometryCount=len(geometries),
            pGeometries=array("VkAccelerationStructureGeometryKHR", geometries),
        )
        sizes = new("VkAccelerationStructureBuildSizesInfoKHR")
        place = vk.VK_ACCELERATION_STRUCTURE_BUILD_TYPE_DEVICE_KHR
        calls.GetAccelerationStructureBuildSizesKHR(
            device.handle, place, build, array("uint32_t", counts), sizes
        )
        block = self._memory.allocate(sizes.accelerationStructureSize, owner)
        build.dstAccelerationStructure = device.create(
            "AccelerationStructureKHR",
            owner,
            buffer=block.buffer.handle,
            offset=block.offset,
            size=sizes.accelerationStructureSize,
            type=level,
        )
        kind = "VkAccelerationStructureBuildRangeInfoKHR"
        ranges = array(f"{kind}*", [array(kind, [{"primitiveCount": count} for count in counts])])
        with ExitStack() as scratch:
            room = self._memory.allocate(sizes.buildScratchSize, scratch)
            build.scratchData.deviceAddress = room.address
            with commands.submitting():
                calls.CmdBuildAccelerationStructuresKHR(commands.handle, 1, build, ranges)
            commands.wait()
        which = new(
            "VkAccelerationStructureDeviceAddressInfoKHR",
            accelerationStructure=build.dstAccelerationStructure,
        )
        return int(calls.GetAccelerationStructureDeviceAddressKHR(device.handle, which))

"""A device's compiled kernels. Their only argument is one address, so there are no descriptors."""

from contextlib import ExitStack

import numpy as np

from hyperray.render.backends.gpu.session import Grid, round_up, shader_code, shader_name
from hyperray.render.backends.vulkan.adapters import instance
from hyperray.render.backends.vulkan.calls import NULL, array, ffi, fields, new, text, vk
from hyperray.render.backends.vulkan.commands import Commands
from hyperray.render.backends.vulkan.device import VulkanDevice
from hyperray.render.backends.vulkan.memory import ALIGNMENT, DeviceBuffer, HostBuffer

_ARGUMENT_BYTES = 16
_UNUSED = 0xFFFFFFFF  # VK_SHADER_UNUSED_KHR


class Kernels:
    """Each is compiled on first use, and lasts for the process."""

    def __init__(self, device: VulkanDevice) -> None:
        self.device, self._calls = device, device.calls
        self._owner = ExitStack()
        self._pipelines: dict[str, object] = {}
        self._tables: dict[str, list[object]] = {}
        self._modules: dict[str, object] = {}
        self._stages = vk.VK_SHADER_STAGE_COMPUTE_BIT
        if device.mode == "pipeline":
            self._stages = vk.VK_SHADER_STAGE_RAYGEN_BIT_KHR
        argument = new("VkPushConstantRange", stageFlags=self._stages, size=_ARGUMENT_BYTES)
        self._layout = device.create(
            "PipelineLayout", self._owner, pushConstantRangeCount=1, pPushConstantRanges=argument
        )

    @property
    def lost(self) -> bool:
        return self.device.lost

    def record(self, commands: Commands, kernel: str, address: int, grid: Grid) -> None:
        calls, traces = self._calls, self.device.mode == "pipeline"
        if kernel not in self._pipelines:
            self._pipelines[kernel] = (self._ray_tracing if traces else self._compute)(kernel)
        argument = array("uint64_t", [address, 0])
        calls.CmdPushConstants(
            commands.handle, self._layout, self._stages, 0, _ARGUMENT_BYTES, argument
        )
        if traces:
            point = vk.VK_PIPELINE_BIND_POINT_RAY_TRACING_KHR
            calls.CmdBindPipeline(commands.handle, point, self._pipelines[kernel])
            calls.CmdTraceRaysKHR(commands.handle, *self._tables[kernel], *grid)
        else:
            point = vk.VK_PIPELINE_BIND_POINT_COMPUTE
            calls.CmdBindPipeline(commands.handle, point, self._pipelines[kernel])
            calls.CmdDispatch(commands.handle, *grid.groups)

    def _module(self, kernel: str) -> object:
        name = shader_name(kernel, f"{self.device.mode}.spv")
        if name not in self._modules:
            code = shader_code(name)
            words = ffi.from_buffer("uint32_t[]", code)
            self._modules[name] = self.device.create(
                "ShaderModule", self._owner, codeSize=len(code), pCode=words
            )
        return self._modules[name]

    def _compute(self, kernel: str) -> object:
        stage = _stage(vk.VK_SHADER_STAGE_COMPUTE_BIT, self._module(kernel), kernel)
        description = new("VkComputePipelineCreateInfo", stage=stage, layout=self._layout)
        return self._calls.result(
            "CreateComputePipelines", "VkPipeline", self.device.handle, NULL, 1, description, NULL
        )

    def _ray_tracing(self, kernel: str) -> object:
        module = self._module(kernel)
        stages = [
            _stage(vk.VK_SHADER_STAGE_RAYGEN_BIT_KHR, module, kernel),
            _stage(vk.VK_SHADER_STAGE_MISS_BIT_KHR, module, "miss"),
            _stage(vk.VK_SHADER_STAGE_CLOSEST_HIT_BIT_KHR, module, "closest_hit"),
            _stage(vk.VK_SHADER_STAGE_ANY_HIT_BIT_KHR, module, "any_hit"),
        ]
        groups = [
            _group("GENERAL", generalShader=0),
            _group("GENERAL", generalShader=1),
            _group("TRIANGLES_HIT_GROUP", closestHitShader=2, anyHitShader=3),
        ]
        description = new(
            "VkRayTracingPipelineCreateInfoKHR",
            stageCount=len(stages),
            pStages=array("VkPipelineShaderStageCreateInfo", stages),
            groupCount=len(groups),
            pGroups=array("VkRayTracingShaderGroupCreateInfoKHR", groups),
            maxPipelineRayRecursionDepth=1,
            layout=self._layout,
        )
        arguments = self.device.handle, NULL, NULL, 1, description, NULL
        pipeline = self._calls.result("CreateRayTracingPipelinesKHR", "VkPipeline", *arguments)
        self._tables[kernel] = self._shader_table(pipeline, len(groups))
        return pipeline

    def _shader_table(self, pipeline: object, count: int) -> list[object]:
        """The regions for ray generation, misses and hits, with one record each, and for none."""
        device = self.device
        limits = new("VkPhysicalDeviceRayTracingPipelinePropertiesKHR")
        instance()[1].GetPhysicalDeviceProperties2(
            device.adapter.handle, new("VkPhysicalDeviceProperties2", pNext=limits)
        )
        size = limits.shaderGroupHandleSize
        handles = np.empty((count, size), np.uint8)
        self._calls.GetRayTracingShaderGroupHandlesKHR(
            device.handle, pipeline, 0, count, handles.nbytes, ffi.from_buffer(handles)
        )
        table = DeviceBuffer(device, count * ALIGNMENT, self._owner)
        with ExitStack() as scratch:
            staging = HostBuffer(device, count * ALIGNMENT, scratch)
            staging.bytes.reshape(count, -1)[:, :size] = handles
            upload = Commands(device, scratch)
            with upload.submitting():
                upload.copy(staging.handle, table.handle, count * ALIGNMENT)
        stride = round_up(size, limits.shaderGroupHandleAlignment)
        kind = "VkStridedDeviceAddressRegionKHR"
        starts = range(table.address, table.address + count * ALIGNMENT, ALIGNMENT)
        return [
            *(new(kind, deviceAddress=at, stride=stride, size=stride) for at in starts),
            new(kind),
        ]


def _stage(stage: int, module: object, name: str) -> dict[str, object]:
    return fields("VkPipelineShaderStageCreateInfo", stage=stage, module=module, pName=text(name))


def _group(kind: str, **shaders: int) -> dict[str, object]:
    slots = "generalShader", "closestHitShader", "anyHitShader", "intersectionShader"
    return fields(
        "VkRayTracingShaderGroupCreateInfoKHR",
        type=getattr(vk, f"VK_RAY_TRACING_SHADER_GROUP_TYPE_{kind}_KHR"),
        **dict.fromkeys(slots, _UNUSED) | shaders,
    )

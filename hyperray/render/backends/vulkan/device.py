"""The process's Vulkan device for one way of tracing."""

import contextlib
import threading
from collections.abc import Iterator
from contextlib import ExitStack

from hyperray.core.errors import BackendError
from hyperray.render.backends.vulkan.adapters import MODE_EXTENSIONS, Adapter, instance
from hyperray.render.backends.vulkan.calls import (
    NULL,
    Calls,
    VulkanError,
    array,
    fields,
    new,
    text,
    vk,
)


def _features(mode: str) -> object:
    chain = NULL
    if mode == "query":
        chain = new("VkPhysicalDeviceRayQueryFeaturesKHR", rayQuery=True)
    if mode == "pipeline":
        chain = new("VkPhysicalDeviceRayTracingPipelineFeaturesKHR", rayTracingPipeline=True)
    if mode != "compute":
        chain = new(
            "VkPhysicalDeviceAccelerationStructureFeaturesKHR",
            pNext=chain,
            accelerationStructure=True,
        )
    chain = new("VkPhysicalDeviceVulkan12Features", pNext=chain, bufferDeviceAddress=True)
    return new("VkPhysicalDeviceFeatures2", pNext=chain, features={"shaderInt64": True})


class VulkanDevice:
    def __init__(self, adapter: Adapter, mode: str) -> None:
        self.adapter, self.mode, self.lost = adapter, mode, False
        self._lock = threading.RLock()
        _, calls = instance()
        extensions = [text(name) for name in MODE_EXTENSIONS[mode] + adapter.required_extensions]
        families = sorted({adapter.queue_family, adapter.copy_family})
        one_queue = {"queueCount": 1, "pQueuePriorities": array("float", [1.0])}
        queues = [
            fields("VkDeviceQueueCreateInfo", queueFamilyIndex=family, **one_queue)
            for family in families
        ]
        description = new(
            "VkDeviceCreateInfo",
            pNext=_features(mode),
            queueCreateInfoCount=len(queues),
            pQueueCreateInfos=array("VkDeviceQueueCreateInfo", queues),
            enabledExtensionCount=len(extensions),
            ppEnabledExtensionNames=array("char*", extensions),
        )
        self.handle = calls.result("CreateDevice", "VkDevice", adapter.handle, description, NULL)
        self.calls = Calls(vk.vkGetDeviceProcAddr, self.handle)
        self.queues = {
            family: self.calls.result("GetDeviceQueue", "VkQueue", self.handle, family, 0)
            for family in families
        }
        memory = calls.result(
            "GetPhysicalDeviceMemoryProperties", "VkPhysicalDeviceMemoryProperties", adapter.handle
        )
        self.memory_flags: list[int] = [
            memory.memoryTypes[index].propertyFlags for index in range(memory.memoryTypeCount)
        ]

    def create(self, kind: str, owner: ExitStack, **values: object) -> object:
        """`create("Fence", ...)` calls vkCreateFence, and has `owner` destroy the result."""
        stem = kind.removesuffix("KHR")
        description = new(f"Vk{stem}CreateInfo{kind[len(stem) :]}", **values)
        made = self.calls.result(f"Create{kind}", f"Vk{kind}", self.handle, description, NULL)
        owner.callback(getattr(self.calls, f"Destroy{kind}"), self.handle, made, NULL)
        return made

    @contextlib.contextmanager
    def active(self) -> Iterator[None]:
        with self._lock:
            try:
                yield
            except VulkanError as error:
                self.lost = True
                raise BackendError(
                    f"Vulkan failed on {self.adapter.name}: {error}; a new Renderer opens it afresh"
                ) from None

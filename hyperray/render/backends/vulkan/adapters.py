"""Finds the physical device to use, and the ways in which it can trace rays."""

import functools
from dataclasses import dataclass
from typing import Any

from hyperray.core.errors import BackendError
from hyperray.render.backends.vulkan.calls import NULL, Calls, VulkanError, ffi, new, text, vk

_VULKAN_1_2 = 1 << 22 | 2 << 12
_STRUCTURES = ("VK_KHR_acceleration_structure", "VK_KHR_deferred_host_operations")
# In order of preference.
MODE_EXTENSIONS = {
    "query": (*_STRUCTURES, "VK_KHR_ray_query"),
    "pipeline": (*_STRUCTURES, "VK_KHR_ray_tracing_pipeline"),
    "compute": (),
}
_KINDS = [
    getattr(vk, f"VK_PHYSICAL_DEVICE_TYPE_{kind}")
    for kind in ("DISCRETE_GPU", "INTEGRATED_GPU", "VIRTUAL_GPU", "OTHER", "CPU")
]


@dataclass(frozen=True)
class Adapter:
    handle: Any
    name: str
    kind: int
    queue_family: int
    modes: tuple[str, ...]


@functools.cache
def instance() -> tuple[Any, Calls]:
    about = new("VkApplicationInfo", pEngineName=text("hyperray"), apiVersion=_VULKAN_1_2)
    description = new("VkInstanceCreateInfo", pApplicationInfo=about)
    loader = Calls(vk.vkGetInstanceProcAddr, NULL)
    handle = loader.result("CreateInstance", "VkInstance", description, NULL)
    return handle, Calls(vk.vkGetInstanceProcAddr, handle)


def best_adapter() -> Adapter:
    try:
        handle, calls = instance()
        devices = calls.listed("EnumeratePhysicalDevices", "VkPhysicalDevice", handle)
    except VulkanError as error:
        raise BackendError(f"no Vulkan driver answers ({error}); install your GPU's") from None
    adapters = [adapter for device in devices if (adapter := _describe(calls, device))]
    if not adapters:
        raise BackendError(
            "no device has Vulkan 1.2 with buffer addresses and 64-bit integers; update the GPU's "
            "driver, or use the webgpu back end"
        )
    return min(adapters, key=lambda adapter: _KINDS.index(adapter.kind))


def _describe(calls: Calls, device: Any) -> Adapter | None:
    properties = calls.result("GetPhysicalDeviceProperties", "VkPhysicalDeviceProperties", device)
    if properties.apiVersion < _VULKAN_1_2:
        return None
    newer = new("VkPhysicalDeviceVulkan12Features")
    features = new("VkPhysicalDeviceFeatures2", pNext=newer)
    calls.GetPhysicalDeviceFeatures2(device, features)
    families = calls.listed(
        "GetPhysicalDeviceQueueFamilyProperties", "VkQueueFamilyProperties", device
    )
    computing = [i for i, each in enumerate(families) if each.queueFlags & vk.VK_QUEUE_COMPUTE_BIT]
    if not (computing and newer.bufferDeviceAddress and features.features.shaderInt64):
        return None
    extensions = calls.listed(
        "EnumerateDeviceExtensionProperties", "VkExtensionProperties", device, NULL
    )
    names = {ffi.string(extension.extensionName).decode() for extension in extensions}
    return Adapter(
        handle=device,
        name=ffi.string(properties.deviceName).decode(errors="replace"),
        kind=properties.deviceType,
        queue_family=computing[0],
        modes=tuple(mode for mode, needed in MODE_EXTENSIONS.items() if names.issuperset(needed)),
    )

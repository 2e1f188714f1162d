"""Finds the physical device to use, and the ways in which it can trace rays."""

import functools
from dataclasses import dataclass
from typing import Any

from hyperray.core.errors import BackendError
from hyperray.render.backends.gpu.numbering import KINDS, Gpu, choose, cuda_gpus, numbered
from hyperray.render.backends.gpu.process import loading_drivers
from hyperray.render.backends.vulkan.calls import (
    NULL,
    Calls,
    VulkanError,
    array,
    ffi,
    new,
    text,
    vk,
)

_VULKAN_1_2 = 1 << 22 | 2 << 12
_STRUCTURES = ("VK_KHR_acceleration_structure", "VK_KHR_deferred_host_operations")
# In order of preference.
MODE_EXTENSIONS = {
    "query": (*_STRUCTURES, "VK_KHR_ray_query"),
    "pipeline": (*_STRUCTURES, "VK_KHR_ray_tracing_pipeline"),
    "compute": (),
}
_KINDS = {
    getattr(vk, f"VK_PHYSICAL_DEVICE_TYPE_{theirs}"): ours
    for theirs, ours in zip(
        ("DISCRETE_GPU", "INTEGRATED_GPU", "VIRTUAL_GPU", "OTHER", "CPU"), KINDS, strict=True
    )
}
_ONLY_COPIES = (
    vk.VK_QUEUE_TRANSFER_BIT,
    vk.VK_QUEUE_TRANSFER_BIT | vk.VK_QUEUE_SPARSE_BINDING_BIT,
)
# The loader hides drivers that run on another API, such as MoltenVK, unless it is asked for them.
_PORTABILITY = "VK_KHR_portability_enumeration"
_PORTABLE_DEVICE = "VK_KHR_portability_subset"


@dataclass(frozen=True)
class Adapter:
    handle: object
    name: str
    kind: int
    queue_family: int
    copy_family: int  # the copy engines', which work beside the kernels, or else the same
    modes: tuple[str, ...]
    required_extensions: tuple[str, ...]


def _new_instance() -> tuple[object, Calls]:
    loader = Calls(vk.vkGetInstanceProcAddr, NULL)
    with loading_drivers():
        offered = loader.listed(
            "EnumerateInstanceExtensionProperties", "VkExtensionProperties", NULL
        )
        extensions = [text(name) for name in _names(offered) & {_PORTABILITY}]
        description = new(
            "VkInstanceCreateInfo",
            flags=vk.VK_INSTANCE_CREATE_ENUMERATE_PORTABILITY_BIT_KHR if extensions else 0,
            pApplicationInfo=new(
                "VkApplicationInfo", pEngineName=text("hyperray"), apiVersion=_VULKAN_1_2
            ),
            enabledExtensionCount=len(extensions),
            ppEnabledExtensionNames=array("char*", extensions),
        )
        handle = loader.result("CreateInstance", "VkInstance", description, NULL)
    return handle, Calls(vk.vkGetInstanceProcAddr, handle)


instance = functools.cache(_new_instance)


def _names(extensions: Any) -> set[str]:
    return {ffi.string(extension.extensionName).decode() for extension in extensions}


def _physical_devices(handle: object, calls: Calls) -> list[tuple[Gpu, object]]:
    found = []
    for device in calls.listed("EnumeratePhysicalDevices", "VkPhysicalDevice", handle):
        identity = ffi.new(
            "VkPhysicalDeviceIDProperties*", [vk.VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_ID_PROPERTIES]
        )
        chain = new("VkPhysicalDeviceProperties2", pNext=identity)
        calls.GetPhysicalDeviceProperties2(device, chain)
        about, uuid = chain.properties, bytes(identity.deviceUUID).hex()
        name = ffi.string(about.deviceName).decode(errors="replace")
        found.append((Gpu(name, uuid, about.vendorID, _KINDS[about.deviceType]), device))
    return found


@functools.cache
def listed_gpus() -> list[Gpu]:
    """In the loader's order. Its instance is its own, so that listing fixes no layer's settings."""
    return [gpu for gpu, _ in _physical_devices(*_new_instance())]


@functools.cache
def find_adapter(number: int | None) -> Adapter:
    cuda_gpus()  # which notices a fork before another driver is loaded
    try:
        handle, calls = instance()
        devices = _physical_devices(handle, calls)
    except VulkanError as error:
        raise BackendError(f"no Vulkan driver answers ({error}); install your GPU's") from None
    # Of two drivers for one GPU, the first.
    adapters = {gpu.uuid: it for gpu, device in devices[::-1] if (it := _describe(calls, device))}
    if not adapters:
        raise BackendError(
            "no device has Vulkan 1.2 with buffer addresses and 64-bit integers; update the GPU's "
            "driver, or use the webgpu back end"
        )
    return choose(number, numbered(gpu for gpu, _ in devices), adapters, "Vulkan")


def _describe(calls: Calls, device: object) -> Adapter | None:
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
    names = _names(extensions)
    copying = [i for i, each in enumerate(families) if each.queueFlags in _ONLY_COPIES]
    return Adapter(
        handle=device,
        name=ffi.string(properties.deviceName).decode(errors="replace"),
        kind=properties.deviceType,
        queue_family=computing[0],
        copy_family=(copying or computing)[0],
        modes=tuple(mode for mode, needed in MODE_EXTENSIONS.items() if names.issuperset(needed)),
        required_extensions=tuple(names & {_PORTABLE_DEVICE}),
    )

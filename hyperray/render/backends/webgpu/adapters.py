"""Finds the GPU to use among WebGPU's adapters, which have no UUIDs."""

import collections
import contextlib
import ctypes.util
import functools
import sys

import wgpu
from wgpu.backends.wgpu_native.extras import set_instance_extras

from hyperray.core.errors import BackendError
from hyperray.render.backends.gpu.numbering import Gpu, choose, cuda_gpus, numbered
from hyperray.render.backends.gpu.process import loading_drivers, shared_device
from hyperray.render.backends.webgpu.device import WebGpuDevice

_APIS = ("Vulkan", "Metal", "D3D12")
_KINDS = {"DiscreteGPU": "discrete", "IntegratedGPU": "integrated", "CPU": "software"}


def _vulkan_gpus() -> list[Gpu]:
    try:
        from hyperray.render.backends.vulkan.adapters import listed_gpus

        return listed_gpus()
    except (BackendError, ImportError):
        return []


def _direct3d_compiler() -> dict[str, object]:
    """DXC if it is on PATH. wgpu ships none, and its default, FXC, is slow on large shaders."""
    path = sys.platform == "win32" and ctypes.util.find_library("dxcompiler")
    return {"dx12_compiler": "dxc", "dxc_path": path} if path else {}


def _adapters() -> list[wgpu.GPUAdapter]:
    with loading_drivers():
        # Looking for OpenGL prints warnings on a machine with no display. If the program has used
        # wgpu before us, its settings stand.
        with contextlib.suppress(RuntimeError):
            set_instance_extras(backends=["Primary"], flags=[], **_direct3d_compiler())
        found = wgpu.gpu.enumerate_adapters_sync()
    return [adapter for api in _APIS for adapter in found if adapter.info["backend_type"] == api]


@functools.cache
def survey() -> tuple[list[Gpu], dict[str, int]]:
    """Every GPU of the machine by number, and the places of their adapters by UUID.

    The nth adapter of a name is the nth Vulkan device of that name: both come from one loader.
    """
    cuda_gpus()  # which notices a fork before another driver is loaded
    gpus, places = list(_vulkan_gpus()), dict[str, int]()
    known_to_vulkan = numbered(gpus)  # these come first, to have the numbers that it gives them
    seen: collections.Counter[tuple[str, str]] = collections.Counter()
    for place, adapter in enumerate(_adapters()):
        info, name = adapter.info, adapter.info["device"]
        nth = seen[info["backend_type"], name]
        seen[info["backend_type"], name] += 1
        namesakes = [gpu for gpu in gpus if gpu.name == name]
        if nth == len(namesakes):
            kind = _KINDS.get(info["adapter_type"], "other")
            gpus.append(Gpu(name, f"{name} {nth}", info["vendor_id"], kind))
            namesakes.append(gpus[-1])
        places.setdefault(namesakes[nth].uuid, place)
    return list(dict.fromkeys(known_to_vulkan + numbered(gpus))), places


def open_device(number: int | None) -> WebGpuDevice:
    gpus, places = survey()
    if not places:
        raise BackendError(
            "WebGPU finds no Vulkan, Metal or Direct3D 12 device; install your GPU's driver, and "
            "on Linux the Vulkan loader (libvulkan1)"
        )
    place = choose(number, gpus, places, "WebGPU")
    # An adapter gives one device only, so a lost one's successor needs a fresh one.
    return shared_device(("webgpu", place), lambda: WebGpuDevice(_adapters()[place]))

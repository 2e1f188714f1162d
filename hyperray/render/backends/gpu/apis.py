"""The GPU back ends by name. Each one's packages are imported only when it is opened."""

import contextlib
import importlib
from typing import NamedTuple

from hyperray.core.errors import BackendError, install_extra
from hyperray.render.backends.gpu.backend import GpuBackend
from hyperray.render.backends.gpu.numbering import Gpu, numbered
from hyperray.render.backends.gpu.process import require_own_drivers


class GpuApi(NamedTuple):
    session: str  # the name of its class, in the `session` module of its package
    method: str
    has_run_on: str  # keep it true, and docs/backends.md with it


GPU_APIS = {
    "webgpu": GpuApi(
        "WebGpuSession",
        "our BVH in a compute shader, on Vulkan, Metal or Direct3D 12",
        "lavapipe, a software driver; never on a GPU",
    ),
    "vulkan": GpuApi(
        "VulkanSession",
        "ray queries or ray-tracing pipelines, or else our BVH in a compute shader",
        "lavapipe, a software driver; never on a GPU",
    ),
    "cuda": GpuApi(
        "CudaSession",
        "our BVH in a CUDA kernel; poses and frames can stay on the device",
        "nothing: only compiled, never run on a GPU",
    ),
    "optix": GpuApi(
        "OptixSession",
        "NVIDIA's ray tracing; poses and frames can stay on the device",
        "nothing: only compiled, never run on a GPU",
    ),
}

_CURES = {
    "wgpu": "the wgpu package is missing; pip install wgpu",
    "vulkan": "the vulkan package is missing; pip install vulkan",
    "cuda": f"cuda-bindings is missing; {install_extra('cuda')}",
    "hyperray": (
        "hyperray was built without OptiX; get the OptiX 8.1 to 9.1 headers from NVIDIA, and "
        "reinstall with HYPERRAY_OPTIX_INCLUDE=FOLDER pip install -e '.[cuda]'"
    ),
}


def list_gpus() -> list[Gpu]:
    """All that any API sees, by number."""
    with contextlib.suppress(ImportError, OSError):
        from hyperray.render.backends.webgpu.adapters import survey

        return survey()[0]
    return numbered(())


def open_gpu(name: str, threads: int, number: int | None = None) -> GpuBackend:
    require_own_drivers()
    try:
        module = importlib.import_module(f"hyperray.render.backends.{name}.session")
    except ImportError as error:
        cure = _CURES.get((error.name or "").partition(".")[0], f"{name} cannot load: {error}")
        raise BackendError(cure) from error
    except OSError as error:  # a package's own library, which this system may be too old for
        raise BackendError(f"{name} cannot load: {error}; use another back end") from error
    session = getattr(module, GPU_APIS[name].session)(number)
    if session.device_arrays is None:
        return GpuBackend(session, threads)
    from hyperray.render.backends.cuda.backend import CudaBackend

    return CudaBackend(session, threads)

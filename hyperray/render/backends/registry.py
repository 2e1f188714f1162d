"""Opens a back end by name, or chooses one for `auto`."""

import contextlib
import functools
import sys
from pathlib import Path

from hyperray.core.checks import one_of, whole_number
from hyperray.core.errors import BackendError, HyperrayError, InputError
from hyperray.render.backends.cpu import CpuBackend
from hyperray.render.backends.gpu.apis import GPU_APIS, open_gpu
from hyperray.render.backends.gpu.process import drivers_inherited
from hyperray.render.backends.gpu.trial import require_agreement
from hyperray.render.backends.protocol import Backend

BACKENDS = ("cpu", *GPU_APIS)
_MAX_GPU = 1023
# Frames that stay on the device come first, then hardware traversal.
PREFERENCE = ("optix", "cuda", "vulkan", "webgpu")

# Under /dev: desktop GPUs, WSL, Jetson, Mali and Adreno.
_GPU_FILES = ("dri/renderD*", "nvidiactl", "dxg", "nvhost-gpu", "nvgpu", "mali*", "kgsl*")


def check_choice(name: str, gpu: int | None) -> int | None:
    """Refuses what no machine could open, and gives the GPU's number."""
    one_of("backend", name, ("auto", *BACKENDS))
    if gpu is None:
        return None
    number = whole_number("the GPU's number", gpu, 0, _MAX_GPU)
    if name == "cpu":
        raise InputError(f"the cpu back end cannot use GPU {number}: choose one or the other")
    return number


def open_backend(name: str, threads: int, gpu: int | None = None) -> tuple[str, Backend]:
    """The back end and its name. One that is asked for by name runs or raises."""
    number = check_choice(name, gpu)
    if name == "auto":
        name = automatic_choice(number)
    return name, CpuBackend(threads) if name == "cpu" else open_gpu(name, threads, number)


def automatic_choice(number: int | None = None) -> str:
    """The CPU is no answer for one who names a GPU."""
    return "cpu" if number is None and drivers_inherited() else _first_sound_gpu(number)


def _may_have_gpu() -> bool:
    """Loading drivers to find that there is none would take most of a second."""
    return sys.platform != "linux" or any(any(Path("/dev").glob(name)) for name in _GPU_FILES)


@functools.cache
def _first_sound_gpu(number: int | None) -> str:
    faults = []
    for name in PREFERENCE if number is not None or _may_have_gpu() else ():
        try:
            with contextlib.closing(open_gpu(name, 1, number)) as backend:
                if backend.session.is_software:  # which our CPU back end outruns
                    raise BackendError(f"{backend.device} is a software driver")
                require_agreement(backend)
                return name
        except HyperrayError as error:
            faults.append(f"\n  {name}: {error}")
    if number is not None:
        raise BackendError(f"auto finds no back end for GPU {number}:{''.join(faults)}")
    return "cpu"

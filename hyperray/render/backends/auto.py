"""Chooses the back end for `auto`."""

import contextlib
import functools
import sys
from pathlib import Path

from hyperray.core.errors import HyperrayError
from hyperray.render.backends.gpu.apis import open_gpu
from hyperray.render.backends.gpu.process import drivers_inherited
from hyperray.render.backends.gpu.trial import require_agreement

# Frames that stay on the device come first, then hardware traversal.
PREFERENCE = ("optix", "cuda", "vulkan", "webgpu")

# Under /dev: desktop GPUs, WSL, Jetson, Mali and Adreno.
_GPU_FILES = ("dri/renderD*", "nvidiactl", "dxg", "nvhost-gpu", "nvgpu", "mali*", "kgsl*")


def automatic_choice() -> str:
    return "cpu" if drivers_inherited() else _first_sound_gpu()


def _may_have_gpu() -> bool:
    """Loading drivers to find that there is none would take most of a second."""
    return sys.platform != "linux" or any(any(Path("/dev").glob(name)) for name in _GPU_FILES)


@functools.cache
def _first_sound_gpu() -> str:
    for name in PREFERENCE if _may_have_gpu() else ():
        with contextlib.suppress(HyperrayError), contextlib.closing(open_gpu(name, 1)) as backend:
            if not backend.session.is_software:  # which our CPU back end outruns
                require_agreement(backend)
                return name
    return "cpu"

"""One number for each GPU, whichever API reaches it.

CUDA's GPUs come first and keep CUDA's numbers. Other APIs recognise them by their UUIDs.
"""

import ctypes
import functools
import os
import sys
from collections.abc import Iterable, Mapping
from typing import NamedTuple, TypeVar

from hyperray.core.errors import BackendError
from hyperray.render.backends.gpu.process import FORKED, loading_drivers

NVIDIA = 0x10DE
KINDS = ("discrete", "integrated", "virtual", "other", "software")  # in order of preference
_CUDA_NOT_INITIALIZED = 3

Adapter = TypeVar("Adapter")


class Gpu(NamedTuple):
    name: str
    uuid: str  # in hexadecimal; where the API has none, any text that tells GPUs apart
    vendor: int
    kind: str


@functools.cache
def cuda_gpus() -> tuple[Gpu, ...] | None:
    """Those that CUDA sees, or None without its driver. This needs no package."""
    try:
        with loading_drivers():
            cuda = ctypes.CDLL("nvcuda.dll" if sys.platform == "win32" else "libcuda.so.1")
            status = cuda.cuInit(0)
    except OSError:
        return None
    if status == _CUDA_NOT_INITIALIZED:  # its answer after a fork, whichever library started it
        raise BackendError(f"CUDA does not start, most likely because {FORKED}")
    count, gpus = ctypes.c_int(), []
    if not status:
        cuda.cuDeviceGetCount(ctypes.byref(count))
    for ordinal in range(count.value):
        handle, name, uuid = ctypes.c_int(), *map(ctypes.create_string_buffer, (256, 16))
        cuda.cuDeviceGet(ctypes.byref(handle), ordinal)
        cuda.cuDeviceGetName(name, len(name), handle)
        cuda.cuDeviceGetUuid(uuid, handle)
        gpus.append(Gpu(name.value.decode(errors="replace"), uuid.raw.hex(), NVIDIA, "discrete"))
    return tuple(gpus)


def _rank(gpu: Gpu) -> int:
    return KINDS.index(gpu.kind)


def numbered(others: Iterable[Gpu]) -> list[Gpu]:
    """CUDA's GPUs, and then the rest of these, but for what CUDA_VISIBLE_DEVICES hides."""
    known = cuda_gpus()
    hiding = known is not None and "CUDA_VISIBLE_DEVICES" in os.environ
    gpus = {gpu.uuid: gpu for gpu in known or ()}
    for gpu in sorted(others, key=_rank):
        if not (hiding and gpu.vendor == NVIDIA):
            gpus.setdefault(gpu.uuid, gpu)
    return list(gpus.values())


def choose(
    number: int | None, gpus: list[Gpu], adapters: Mapping[str, Adapter], api: str
) -> Adapter:
    """GPU `number`'s adapter, by default the first of the best kind. `adapters` are by UUID."""
    usable = {place: gpu for place, gpu in enumerate(gpus) if gpu.uuid in adapters}
    if not usable:
        raise BackendError(
            f"CUDA_VISIBLE_DEVICES hides every GPU that {api} can use; change it or unset it"
        )
    if number is not None and number not in usable:
        known = ", ".join(f"{place} ({gpu.name})" for place, gpu in usable.items())
        raise BackendError(f"{api} has no GPU {number}; choose from {known}")
    best = min(usable.values(), key=_rank)
    return adapters[(best if number is None else usable[number]).uuid]

"""Where PyTorch computes, and on how many threads."""

import contextlib
import ctypes
import platform
from collections.abc import Iterator

import torch

from hyperray.core.checks import one_of
from hyperray.core.errors import BackendError
from hyperray.core.threads import core_quota

_TRIM_THRESHOLD, _MMAP_THRESHOLD = -1, -3  # as mallopt numbers them


def torch_device(name: str, gpu: int | None = None) -> torch.device:
    """`name` is auto, cpu or cuda. `gpu` is the renderer's, and is shared if CUDA has it."""
    one_of("device", name, ("auto", "cpu", "cuda"))
    if name == "cuda" and not torch.cuda.is_available():
        raise BackendError("the device is cuda, but PyTorch finds no CUDA device")
    if name == "cpu" or not torch.cuda.is_available():
        return torch.device("cpu")
    shared = isinstance(gpu, int) and 0 <= gpu < torch.cuda.device_count()
    return torch.device(f"cuda:{gpu:d}" if shared else "cuda")


@contextlib.contextmanager
def torch_threads(count: int | None) -> Iterator[None]:
    """None keeps PyTorch's own number, within a container's quota."""
    before = torch.get_num_threads()
    torch.set_num_threads(count or min(before, core_quota() or before))
    try:
        yield
    finally:
        torch.set_num_threads(before)


def keep_freed_memory() -> None:
    """glibc returns large blocks to the system at once, so every layer's output is paged in anew.

    That took a fifth of the time of training on images. The setting holds for the whole process.
    """
    if platform.libc_ver()[0] == "glibc":
        for parameter, size in ((_TRIM_THRESHOLD, 2**29), (_MMAP_THRESHOLD, 2**25)):
            ctypes.CDLL(None).mallopt(parameter, size)

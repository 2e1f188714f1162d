"""Refuse work that cannot fit in memory before starting it."""

import functools

import psutil

from hyperray.core.cgroups import memory_limits
from hyperray.core.errors import LimitError


@functools.cache
def total_memory() -> int:
    return min([int(psutil.virtual_memory().total), *memory_limits()])


def require_memory(size: int, purpose: str) -> None:
    """Raise unless `size` bytes could fit. The system would overcommit, then kill the process."""
    if size > 0.9 * total_memory():
        raise LimitError(
            f"{purpose} needs {size / 2**30:,.1f} GiB, "
            f"but this machine has {total_memory() / 2**30:,.1f} GiB of memory"
        )

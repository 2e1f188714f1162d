"""Refuse work that cannot fit in memory before starting it."""

import contextlib
import functools
from pathlib import Path

import psutil

from hyperray.core.errors import LimitError

# A container's limit (cgroup v2, v1) can be far below the host's memory.
_CONTAINER_LIMITS = ("/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes")


@functools.cache
def total_memory() -> int:
    limits = [int(psutil.virtual_memory().total)]
    for path in _CONTAINER_LIMITS:
        with contextlib.suppress(OSError, ValueError):
            limits.append(int(Path(path).read_bytes()))
    return min(limits)


def require_memory(size: int, purpose: str) -> None:
    """Raise unless `size` bytes could fit. The system would overcommit, then kill the process."""
    if size > 0.9 * total_memory():
        raise LimitError(
            f"{purpose} needs {size / 2**30:,.1f} GiB, "
            f"but this machine has {total_memory() / 2**30:,.1f} GiB of memory"
        )

"""How many threads native work may use."""

import functools
import os

from hyperray.core.cgroups import core_limits
from hyperray.core.checks import whole_number

MAX_THREADS = 1024


def thread_count(threads: int | None = None) -> int:
    """`threads`, or else the number of cores that this process may run on and keep busy."""
    if threads is not None:
        return whole_number("threads", threads, 1, MAX_THREADS)
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, core_quota() or MAX_THREADS, MAX_THREADS)


@functools.cache
def core_quota() -> int | None:
    """How many cores' time a container allows, if it has a limit."""
    return min(core_limits(), default=None)

"""How many threads native work may use."""

import os

from hyperray.core.checks import whole_number

MAX_THREADS = 1024


def thread_count(threads: int | None = None) -> int:
    """`threads`, or else the number of cores that this process may run on."""
    if threads is not None:
        return whole_number("threads", threads, 1, MAX_THREADS)
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, MAX_THREADS)

"""Opens a back end by name."""

from collections.abc import Callable

from hyperray.core.checks import one_of
from hyperray.render.backends.cpu import CpuBackend
from hyperray.render.backends.protocol import Backend

BACKENDS: dict[str, Callable[[int], Backend]] = {"cpu": CpuBackend}


def open_backend(name: str, threads: int) -> tuple[str, Backend]:
    """The back end and its name. One that is asked for by name runs or raises."""
    if one_of("backend", name, ("auto", *BACKENDS)) == "auto":
        name = "cpu"
    return name, BACKENDS[name](threads)

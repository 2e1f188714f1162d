"""Opens a back end by name."""

from hyperray.core.checks import one_of
from hyperray.render.backends.auto import automatic_choice
from hyperray.render.backends.cpu import CpuBackend
from hyperray.render.backends.gpu.apis import GPU_APIS, open_gpu
from hyperray.render.backends.protocol import Backend

BACKENDS = ("cpu", *GPU_APIS)


def open_backend(name: str, threads: int) -> tuple[str, Backend]:
    """The back end and its name. One that is asked for by name runs or raises."""
    if one_of("backend", name, ("auto", *BACKENDS)) == "auto":
        name = automatic_choice()
    return name, CpuBackend(threads) if name == "cpu" else open_gpu(name, threads)

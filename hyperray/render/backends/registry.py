"""Opens a back end by name."""

from hyperray.core.checks import one_of, whole_number
from hyperray.core.errors import InputError
from hyperray.render.backends.auto import automatic_choice
from hyperray.render.backends.cpu import CpuBackend
from hyperray.render.backends.gpu.apis import GPU_APIS, open_gpu
from hyperray.render.backends.protocol import Backend

BACKENDS = ("cpu", *GPU_APIS)
_MAX_GPU = 1023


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

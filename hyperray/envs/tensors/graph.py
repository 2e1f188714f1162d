"""Work on tensors of fixed shapes, captured once as a CUDA graph and then replayed."""

from collections.abc import Callable

import torch

from hyperray.envs.infos import mapped
from hyperray.envs.tensors.fusion import fusing
from hyperray.envs.tensors.memory import Memory
from hyperray.render.backends.cuda.device import CudaDevice


class Graphed:
    """The first call uploads constants, the second compiles kernels, and the third is captured."""

    def __init__(
        self, work: Callable[[torch.Tensor], object], memory: Memory, cuda: CudaDevice
    ) -> None:
        self._work, self._memory, self._cuda, self._calls = work, memory, cuda, 0

    def __call__(self, given: torch.Tensor) -> object:
        self._calls += 1
        if self._calls == 1:
            return self._work(given)
        if self._calls == 2:
            self._input = given.clone(memory_format=torch.contiguous_format)
            with fusing(self._memory, self._cuda):
                return self._work(self._input)
        self._input.copy_(given)
        if self._calls == 3:
            self._capture()
        self._graph.replay()
        return mapped(torch.clone, self._results)  # the next replay overwrites them

    def _capture(self) -> None:
        device, self._graph = self._memory.device, torch.cuda.CUDAGraph()
        with (
            self._memory.pinning() as self._constants,
            torch.cuda.device(device),
            # Other threads, such as a data loader's, may go on using CUDA.
            torch.cuda.graph(self._graph, None, torch.cuda.Stream(device), "thread_local"),  # type: ignore[no-untyped-call]
            fusing(self._memory, self._cuda),
        ):
            self._results = self._work(self._input)

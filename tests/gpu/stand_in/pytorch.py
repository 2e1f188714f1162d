"""Makes PyTorch for the CPU play PyTorch for CUDA, with streams and graphs, on the stand-in driver.

Tensors made for `DEVICE` count as device memory, and so does all that is computed from them. What
would mix devices or stall a GPU is an error, and copies between the two sides are counted. Only the
current stream's kernels run before an operation, so one on another stream gives wrong results.
"""

import contextlib
import hashlib
import itertools
import subprocess
import weakref
from ctypes import c_size_t, c_void_p
from pathlib import Path
from unittest import mock

import torch
from torch.utils._python_dispatch import TorchDispatchMode

from tests.gpu.stand_in import traffic
from tests.programs import program

DEVICE = torch.device("cpu", 7)
_STALLING = {torch.Tag.data_dependent_output, torch.Tag.dynamic_output_shape}
_INDEXING = ("index", "index_put", "index_put_", "_index_put_impl_")
_AS_HOST_CODE = """
#define MATH(name) \\
  template <class... T> float name(float a, T... b) { return __builtin_##name##f(a, b...); } \\
  template <class... T> double name(double a, T... b) { return __builtin_##name(a, b...); }
MATH(sqrt) MATH(sin) MATH(cos) MATH(acos) MATH(exp) MATH(log) MATH(floor) MATH(atan2) MATH(pow)
#define __device__
#define __global__
struct Index { unsigned x, y, z; } static threadIdx, blockDim, blockIdx;
%s
struct Thread { const Job* job; Index tid, ntid, ctaid; };
extern "C" const unsigned long kernel_fused_bytes = sizeof(Job);
extern "C" void kernel_fused(Thread& thread) {
  threadIdx = thread.tid, blockDim = thread.ntid, blockIdx = thread.ctaid;
  fused(*thread.job);
}
"""


def _tensors(values):
    flat = [each for v in values for each in (v if isinstance(v, list | tuple) else [v])]
    return [each for each in flat if isinstance(each, torch.Tensor)]


def compiled_for_host(folder: Path, source: str):
    """In place of NVRTC: the path of a library, which the stand-in driver takes as a module."""
    library = folder / f"{hashlib.sha256(source.encode()).hexdigest()[:16]}.so"
    flags = "-x c++ -std=c++14 -O0 -w -shared -nostdlib -pipe -fPIC -fwrapv -ffp-contract=off"
    command = [program("c++"), *flags.split(), "-Wl,-Bsymbolic", "-", "-o", library]
    subprocess.run(command, input=_AS_HOST_CODE % source, text=True, check=True)
    return bytes(library) + b"\0"


class PlayedCuda(TorchDispatchMode):
    """`operations` counts every call on the device's tensors, views and allocations too."""

    def __init__(self, driver, folder):
        super().__init__()
        self.copies = self.operations = 0
        self.graphs, self._capturing = [], None
        self._driver, self._resident, self._handles = driver, set(), itertools.count(2**20, 64)
        self._stream = self._new_stream()
        self._cuda = {
            "Stream": self._new_stream,
            "current_stream": lambda device: self._stream,
            "default_stream": lambda device: mock.Mock(cuda_stream=1),
            "stream": self._on_stream,
            "device": contextlib.nullcontext,
            "get_device_capability": lambda device: (9, 0),
            "CUDAGraph": lambda: _Graph(self),
            "graph": self._capture,
        }
        self._compiler = lambda source, _: compiled_for_host(folder, source)

    @contextlib.contextmanager
    def playing(self):
        with (
            self,
            mock.patch.multiple(torch.cuda, **self._cuda),
            mock.patch("hyperray.envs.tensors.gpu.torch_device", return_value=DEVICE),
            mock.patch("hyperray.envs.tensors.fusion.compiled", self._compiler),
        ):
            yield self

    def _new_stream(self, device=None):
        return mock.Mock(cuda_stream=next(self._handles), wait_stream=self.catch_up)

    def catch_up(self, stream=None):
        handle = c_size_t((stream or self._stream).cuda_stream)
        assert self._driver.stand_in_catch_up(handle) == 0, "a kernel faulted"

    @contextlib.contextmanager
    def _on_stream(self, stream):
        earlier, self._stream = self._stream, stream
        try:
            yield
        finally:
            self._stream = earlier

    @contextlib.contextmanager
    def _capture(self, graph, pool, stream, mode):
        self.catch_up()
        before = self.copies, traffic(), self._driver.stand_in_allocations()
        self._capturing, self._launches = graph, self._driver.stand_in_captured()
        self._driver.stand_in_capture(c_size_t(stream.cuda_stream))
        try:
            with self._on_stream(stream):
                yield
                self.catch_up()
                self._note_launches()
        finally:
            self._capturing = None
            self._driver.stand_in_capture(c_size_t(0))
        assert before == (self.copies, traffic(), self._driver.stand_in_allocations())
        self.graphs.append(graph)

    def _note_launches(self):
        first, self._launches = self._launches, self._driver.stand_in_captured()
        self._capturing.nodes += range(first, self._launches)

    @classmethod
    def _should_skip_dynamo(cls):
        return False  # or else the first operation spends seconds importing it

    def holds(self, tensor):
        return not tensor.numel() or tensor.untyped_storage().data_ptr() in self._resident

    def __torch_dispatch__(self, function, types, arguments=(), options=None):
        options, name = options or {}, function.overloadpacket.__name__
        inputs = _tensors([*arguments, *options.values()])
        sides = {self.holds(each) for each in inputs if each.numel()}
        wanted = options.get("device")
        # An empty tensor has no memory to tell its side by, and counts as the device's.
        there = (
            any(map(self.holds, inputs)) and False not in sides
            if wanted is None
            else wanted == DEVICE
        )
        if name == "_to_copy" and wanted is not None:
            self.copies += bool(sides) and sides != {there}
        elif True in sides:
            assert sides == {True}, f"{function} mixes host and device"
            if name in _INDEXING:
                assert all(each is None or each.dtype == torch.int64 for each in arguments[1])
            else:
                assert _STALLING.isdisjoint(function.tags), f"{function} waits for the device"
        self.catch_up()
        result = function(*arguments, **options)
        if there:
            self.operations += 1
            for each in _tensors([result]):
                self._adopt(each.untyped_storage())
        if there and self._capturing and not (function.is_view or name == "_unsafe_view"):
            self._note_launches()
            if name == "empty":  # the graph keeps the memory, but not the caller's tensor
                self._capturing.memory.append(result)
                return torch.from_dlpack(result)
            self._capturing.nodes.append((function, arguments, options, result))
        return result

    def _adopt(self, storage):
        start = storage.data_ptr()
        if start and start not in self._resident:
            self._resident.add(start)
            self._driver.stand_in_adopt(c_void_p(start), c_size_t(storage.nbytes()))
            weakref.finalize(storage, self._disown, start).atexit = False

    def _disown(self, start):
        self.catch_up()  # a real allocator reuses memory in the stream's order
        self._resident.discard(start)
        self._driver.stand_in_disown(c_void_p(start))


class _Graph:
    """Its nodes are kernels and operations. A replay runs them on the memory that they had, and
    none of the Python around them. Here a capture runs too, in place of the first replay.
    """

    def __init__(self, played):
        self._played, self.nodes, self.memory, self.replays = played, [], [], 0

    def replay(self):
        played, self.replays = self._played, self.replays + 1
        counted = played.operations
        for node in self.nodes if self.replays > 1 else ():
            if isinstance(node, int):
                played._driver.stand_in_replay(c_size_t(node), c_size_t(played._stream.cuda_stream))
                continue
            function, arguments, options, result = node
            if (made := function(*arguments, **options)) is not result:
                result.copy_(made)
        played.operations = counted

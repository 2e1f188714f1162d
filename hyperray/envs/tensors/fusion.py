"""Fuses runs of small PyTorch operations into one CUDA kernel, with a thread for each row.

A row is a few numbers of one world. An operation that works row by row is not run. Each of its
elements becomes a line of C++, and its result stays unwritten until the next other operation, or
one of our own kernels, needs it. By then most such results are garbage, and are never stored.
"""

import contextlib
import functools
import math
import weakref
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import torch
from cuda.bindings import driver, nvrtc
from torch import Tensor
from torch.utils._python_dispatch import TorchDispatchMode

from hyperray.core.arrays import Array
from hyperray.core.errors import BackendError
from hyperray.envs.tensors.memory import Memory
from hyperray.render.backends.cuda.device import CudaDevice, call
from hyperray.render.backends.cuda.jobs import queue

_WIDEST_ROW = 256
_MOST_ARRAYS = 300  # a kernel's arguments have 4 KiB, and one more operation must fit
_C_TYPES = {torch.bool: "bool", torch.uint8: "unsigned char", torch.int32: "int"}
_C_TYPES |= {torch.int64: "long long", torch.float32: "float", torch.float64: "double"}
_TESTS = {"lt": "{} < {}", "le": "{} <= {}", "gt": "{} > {}", "ge": "{} >= {}", "eq": "{} == {}"}
_TESTS |= {"ne": "{} != {}", "isnan": "{0} != {0}", "logical_not": "!{}"}
_FORMULAS = {
    **{"add": "{} + {}", "sub": "{} - {}", "mul": "{} * {}", "div": "{} / {}", "neg": "-{}"},
    **{"bitwise_and": "{} & {}", "bitwise_or": "{} | {}", "bitwise_not": "inverted({})"},
    **{"minimum": "least({}, {})", "maximum": "most({}, {})", "clamp": "least(most({}, {}), {})"},
    **{"abs": "{0} <= 0 ? 0 - {0} : {0}", "where": "{} ? {} : {}"},
    **{"clone": "{}", "_to_copy": "{}", "copy_": "{1}", **_TESTS},
}
_REAL_FORMULAS = {name: name + "({})" for name in ("sqrt", "sin", "cos", "acos", "exp", "log")}
_REAL_FORMULAS |= {"floor": "floor({})", "atan2": "atan2({}, {})", "pow": "pow({}, {})"}
_WHOLE_FORMULAS = {"remainder": "modulo({}, {})", "floor_divide": "({0} - modulo({0}, {1})) / {1}"}
_REDUCTIONS = {"sum": " + ", "any": " || ", "all": " && "}
_KERNEL = """
template <class T> __device__ T least(T a, T b) { return a < b || a != a ? a : b; }
template <class T> __device__ T most(T a, T b) { return a > b || a != a ? a : b; }
template <class T> __device__ T modulo(T a, T b) { return (a %% b + b) %% b; }
template <class T> __device__ T inverted(T a) { return ~a; }
template <> __device__ bool inverted(bool a) { return !a; }
struct Job { long long rows; void* arrays[%d]; };
extern "C" __global__ void fused(Job job) {
  long long row = blockIdx.x * (long long)blockDim.x + threadIdx.x;
  if (row >= job.rows) return;
  %s
}
"""


@contextlib.contextmanager
def fusing(memory: Memory, cuda: CudaDevice) -> Iterator[None]:
    """Without an NVRTC that suits the GPU and its driver, operations run as they are."""
    try:
        _kernel(cuda, _KERNEL % (1, ""))
    except (BackendError, RuntimeError):
        yield
        return
    mode, idle = _Fusion(cuda, memory.device), memory.flush
    memory.flush = mode.flush
    try:
        with mode:
            yield
        mode.flush()
    finally:
        memory.flush = idle


def compiled(source: str, architecture: str) -> bytes:
    # With no fused multiply-add, results are those of the separate operations.
    options = [f"--gpu-architecture={architecture}".encode(), b"--fmad=false"]
    program = nvrtc.nvrtcCreateProgram(source.encode(), b"fused.cu", 0, [], [])[1]
    status = nvrtc.nvrtcCompileProgram(program, len(options), options)[0]
    image = b" " * (nvrtc.nvrtcGetCUBINSize(program)[1] or 0)
    nvrtc.nvrtcGetCUBIN(program, image)
    nvrtc.nvrtcDestroyProgram(program)
    if status != nvrtc.nvrtcResult.NVRTC_SUCCESS:
        raise BackendError(f"NVRTC gave {status.name}; make the TensorEnv with graph=False")
    return bytes(image)


@functools.cache
def _kernel(cuda: CudaDevice, source: str) -> object:
    image = compiled(source, "sm_{}{}".format(*torch.cuda.get_device_capability(cuda.ordinal)))
    with cuda.active():
        return call(driver.cuModuleGetFunction, call(driver.cuModuleLoadData, image), b"fused")


class _Unfit(Exception):
    """The operation cannot join the kernel that is being written."""


@dataclass
class _Storage:
    """How the kernel uses some memory: as elements at `stride` × row + an offset."""

    dtype: torch.dtype
    stride: int  # or -1 for a table, which any thread may read anywhere
    values: dict[int, str] = field(default_factory=dict)  # each offset's variable
    written: set[int] = field(default_factory=set)
    read_otherwise: bool = False


class _Fusion(TorchDispatchMode):
    def __init__(self, cuda: CudaDevice, device: torch.device) -> None:
        super().__init__()  # type: ignore[no-untyped-call]
        self._cuda, self._device, self._rows, self._lines = cuda, device, 0, list[str]()
        self._storages = weakref.WeakKeyDictionary[torch.UntypedStorage, _Storage]()
        self._arguments: dict[torch.UntypedStorage, int] = {}

    @classmethod
    def _should_skip_dynamo(cls) -> bool:
        return False  # or else the first operation spends seconds importing it

    def __torch_dispatch__(
        self, function: Any, types: object, args: Sequence[Any] = (), kwargs: Any = None
    ) -> object:
        name, options = function.overloadpacket.__name__, kwargs or {}
        if not (function.is_view or name in ("empty", "_unsafe_view")):
            for _ in ("in this kernel", "in a new one"):
                with contextlib.suppress(_Unfit):
                    return self._defer(name, args, options)
                self.flush()
        return function(*args, **options)

    def _defer(self, name: str, args: Sequence[Any], options: dict[str, Any]) -> Tensor:
        """Arrays of C++ expressions have a tensor's shape, with one row, so NumPy lays them out."""
        tensors = [each for each in args if isinstance(each, Tensor)]
        tensors = tensors or [*args[0]] * (name in ("cat", "stack"))
        if not tensors or len(self._arguments) > _MOST_ARRAYS or "device" in options:
            raise _Unfit
        first, dtype = tensors[0], tensors[name == "where"].dtype
        typed = _REAL_FORMULAS if dtype.is_floating_point else _WHOLE_FORMULAS
        if formula := _FORMULAS.get(name) or typed.get(name):
            if name == "clamp" and None in (*args, None, None)[:3]:
                raise _Unfit
            shape = np.broadcast_shapes(*(each.shape for each in tensors))
            operands = [self._load(each, shape, dtype) for each in args]
            texts = np.asarray(np.frompyfunc(formula.format, len(args), 1)(*operands))
            out = first if name == "copy_" else options.get("out")
            dtype = torch.bool if name in _TESTS else options.get("dtype", dtype)
            return self._store(texts, dtype, out)
        if name == "index" and all(each is not None for each in args[1]):
            return self._store(self._gather(first, args[1]), dtype)
        if name == "linalg_cross":
            a, b = (self._load(each, first.shape, dtype) for each in args)
            ahead, behind = [1, 2, 0], [2, 0, 1]
            texts = a[..., ahead] + " * " + b[..., behind] + " - " + a[..., behind]
            texts += " * " + b[..., ahead]
            return self._store(texts, dtype)
        if name not in ("cat", "stack", "flip", *_REDUCTIONS) or len(args) < 2 or not first.ndim:
            raise _Unfit
        axes = np.ravel(args[1] or 0) % (first.ndim + (name == "stack"))
        keeps_type = dtype.is_floating_point if name == "sum" else dtype == torch.bool
        if 0 in axes or (name in _REDUCTIONS and not keeps_type):
            raise _Unfit
        parts = [self._load(each, each.shape, dtype) for each in tensors]
        if name in _REDUCTIONS:
            join = np.frompyfunc(f"({{}}{_REDUCTIONS[name]}{{}})".format, 2, 1)
            texts = functools.reduce(
                lambda a, at: join.reduce(a, at, keepdims=True), axes, parts[0]
            )
            return self._store(texts if any(args[2:]) else texts.squeeze(tuple(axes)), dtype)
        if name == "flip":
            return self._store(np.flip(parts[0], tuple(axes)), dtype)
        return self._store((np.stack if name == "stack" else np.concat)(parts, axes[0]), dtype)

    def _load(self, value: Tensor | float, shape: Sequence[int], dtype: torch.dtype) -> Array:
        if not isinstance(value, Tensor):
            text = repr(value + 0).replace("inf", "1e300 * 1e300")
            return np.array(f"(({_C_TYPES[dtype]})({text}))", object)
        tensor = value.expand(shape)
        used, stride, offsets = self._use(tensor, writing=False)
        known = used.values if (used.stride, used.dtype) == (stride, tensor.dtype) else {}
        for offset in sorted(set(offsets.flat) - known.keys()):
            element = self._element(tensor.untyped_storage(), tensor.dtype, stride, offset)
            known[offset] = self._variable(tensor.dtype, element)
        return np.asarray(np.frompyfunc(known.get, 1, 1)(offsets))

    def _gather(self, table: Tensor, indices: Sequence[Tensor]) -> Array:
        shape = np.broadcast_shapes(*(each.shape for each in indices))
        used, place = self._storage(table, -1), np.array("", object)
        if used.written or math.prod((*shape[1:], *table.shape[len(indices) :])) > _WIDEST_ROW:
            raise _Unfit
        used.read_otherwise = True
        for index, side, stride in zip(indices, table.shape, table.stride(), strict=False):
            at = self._load(index, shape, torch.int64)
            place = place + "(" + at + " + (" + at + f" < 0) * {side}LL) * {stride} + "
        places = np.add.outer(place, _offsets(table, len(indices)).astype(str).astype(object))
        element = functools.partial(self._element, table.untyped_storage(), table.dtype, 0)
        return np.asarray(np.frompyfunc(element, 1, 1)(places))

    def _store(self, texts: Array, dtype: torch.dtype, out: Tensor | None = None) -> Tensor:
        if out is None:
            out = torch.empty((self._rows, *texts.shape[1:]), dtype=dtype, device=self._device)
        used, _, offsets = self._use(out, writing=True)
        for offset, text in zip(offsets.flat, texts.flat, strict=True):
            used.values[offset] = self._variable(out.dtype, text)
        used.written.update(offsets.flat)
        return out

    def _use(self, tensor: Tensor, writing: bool) -> tuple[_Storage, int, Array]:
        """Memory that is written must be each thread's own, so that threads need no order."""
        if not tensor.ndim or not 0 < tensor.numel() <= _WIDEST_ROW * len(tensor):
            raise _Unfit
        self._rows = self._rows or len(tensor)
        stride, offsets = tensor.stride(0) if self._rows > 1 else 2**40, _offsets(tensor, 1)[None]
        used = self._storage(tensor, stride)
        alike = (used.stride, used.dtype) == (stride, tensor.dtype)
        own = alike and np.ptp([*used.values, *offsets.flat]) < stride and not used.read_otherwise
        if len(tensor) != self._rows or ((writing or used.written) and not own):
            raise _Unfit
        used.read_otherwise |= not alike
        return used, stride, offsets

    def _storage(self, tensor: Tensor, stride: int) -> _Storage:
        if tensor.dtype not in _C_TYPES:
            raise _Unfit
        return self._storages.setdefault(tensor.untyped_storage(), _Storage(tensor.dtype, stride))

    def _element(
        self, storage: torch.UntypedStorage, dtype: torch.dtype, stride: int, offset: object
    ) -> str:
        number = self._arguments.setdefault(storage, len(self._arguments))
        return f"(({_C_TYPES[dtype]}*)job.arrays[{number}])[row * {stride} + {offset}]"

    def _variable(self, dtype: torch.dtype, text: str) -> str:
        self._lines.append(f"{_C_TYPES[dtype]} v{len(self._lines)} = {text};")
        return f"v{len(self._lines) - 1}"

    def flush(self) -> None:
        """Launch the kernel, which stores what was written to memory that is still in use."""
        stores = [
            f"{self._element(storage, used.dtype, used.stride, offset)} = {used.values[offset]};"
            for storage, used in self._storages.items()
            for offset in sorted(used.written)
        ]
        if stores:
            source = _KERNEL % (len(self._arguments), "\n  ".join(self._lines + stores))
            job = np.array([self._rows, *(each.data_ptr() for each in self._arguments)], np.uint64)
            with self._cuda.active():
                queue(_kernel(self._cuda, source), job.tobytes(), self._rows)
        self._rows, self._lines, self._arguments = 0, [], {}
        self._storages.clear()


def _offsets(tensor: Tensor, first_axis: int) -> Array:
    """Of the elements at index 0 along the axes before that one, from the storage's start."""
    places = np.moveaxis(np.indices(tensor.shape[first_axis:]), 0, -1)
    return np.asarray(
        places @ np.array(tensor.stride()[first_axis:], int) + tensor.storage_offset()
    )

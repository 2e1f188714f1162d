"""NumPy's functions in PyTorch's terms. Each takes first the array that NumPy dispatched on."""

import functools
import re
from collections.abc import Callable, Iterable, Sequence
from typing import Any

import numpy as np
import torch
from numpy.typing import ArrayLike, DTypeLike

from hyperray.envs.tensors.array import FUNCTIONS, UFUNCS, TensorArray, refuse, type_of
from hyperray.envs.tensors.memory import DType

Array = TensorArray
Function = Callable[..., object]
Axes = int | tuple[int, ...] | None

_SAME_NAME = """
    add subtract multiply divide floor_divide remainder fmod negative positive absolute sign square
    sqrt exp exp2 expm1 log log2 log10 log1p sin cos tan arcsin arccos arctan arctan2 sinh cosh tanh
    arctanh hypot copysign deg2rad rad2deg floor ceil trunc minimum maximum fmin fmax less
    less_equal greater greater_equal not_equal logical_and logical_or logical_xor logical_not
    bitwise_and bitwise_or bitwise_xor isfinite isnan isinf matmul
"""
UFUNCS.update({getattr(np, name): getattr(torch, name) for name in _SAME_NAME.split()})
UFUNCS.update(
    {
        np.equal: torch.eq,
        np.power: torch.pow,
        np.rint: torch.round,
        np.invert: torch.bitwise_not,
        np.radians: torch.deg2rad,
        np.degrees: torch.rad2deg,
        # Matrix kernels are slow on many short vectors.
        np.vecdot: lambda a, b: (a * b).sum(-1),
        np.matvec: lambda matrix, vector: (matrix * vector[..., None, :]).sum(-1),
        np.vecmat: lambda vector, matrix: (vector[..., None] * matrix).sum(-2),
    }
)


def stands_for(*functions: object) -> Callable[[Function], Function]:
    def register(own: Function) -> Function:
        FUNCTIONS.update(dict.fromkeys(functions, own))
        return own

    return register


def _alike(
    on: Array, values: Sequence[object], dtype: DTypeLike | None = None
) -> tuple[list[torch.Tensor], DType]:
    """In the type that they have in common."""
    kinds: list[Any] = [each if type(each) in (int, float) else type_of(each) for each in values]
    kind = np.result_type(*kinds) if dtype is None else np.dtype(dtype)
    return [on.held(each, kind) for each in values], kind


def _moving(own: Callable[..., torch.Tensor]) -> Callable[..., Array]:
    return lambda _, a, *arguments, **options: a.like(own(a.tensor, *arguments, **options))


def _repeat(tensor: torch.Tensor, repeats: int, axis: int | None = None) -> torch.Tensor:
    if not isinstance(repeats, int | np.integer):
        refuse("repeat by an array", "index by np.repeat(np.arange(n), repeats)")
    return tensor.repeat_interleave(int(repeats), axis)


_MOVES: dict[object, Callable[..., torch.Tensor]] = {
    np.reshape: torch.reshape,
    np.ravel: torch.ravel,
    np.swapaxes: torch.swapaxes,
    np.moveaxis: torch.movedim,
    np.copy: torch.clone,
    np.repeat: _repeat,
    np.expand_dims: lambda t, axis: t.unsqueeze(axis),
    np.squeeze: lambda t, axis=None: t.squeeze() if axis is None else t.squeeze(axis),
    np.broadcast_to: lambda t, shape: t.expand(shape),
    np.tile: lambda t, reps: t.tile(reps),
    np.flip: lambda t, axis: t.flip(axis),
    np.roll: lambda t, shift, axis=None: t.roll(shift, () if axis is None else axis),
    np.diff: lambda t, axis=-1: t.diff(dim=axis),
    np.sort: lambda t, axis=-1: t.sort(dim=axis).values,
    np.round: lambda t: t.round() if t.is_floating_point() else t.clone(),
    np.sinc: torch.sinc,
    np.nan_to_num: torch.nan_to_num,
}
FUNCTIONS.update({function: _moving(own) for function, own in _MOVES.items()})
FUNCTIONS.update(
    {
        np.shape: lambda _, a: a.shape,
        np.ndim: lambda _, a: a.ndim,
        np.ascontiguousarray: lambda _, a, dtype=None: a.astype(dtype or a.dtype, copy=False),
        np.size: lambda _, a: a.size,
        np.zeros_like: lambda on, a, **options: _full_like(on, a, 0, **options),
        np.ones_like: lambda on, a, **options: _full_like(on, a, 1, **options),
        np.empty_like: lambda on, a, **options: _full_like(on, a, 0, **options),
    }
)


@stands_for(np.full_like)
def _full_like(
    on: Array,
    a: Array,
    fill_value: object,
    dtype: DTypeLike | None = None,
    shape: Sequence[int] | int | None = None,
) -> Array:
    kind = a.dtype if dtype is None else np.dtype(dtype)
    return on.like(
        on.held(fill_value, kind).expand(a.shape if shape is None else shape), kind
    ).copy()


def _reduction(numpy: Function, own: Callable[..., torch.Tensor]) -> None:
    @functools.cache
    def result_type(dtype: DType) -> DType:
        return np.asarray(numpy(np.zeros(1, dtype))).dtype

    def reduce(on: Array, a: Array, axis: Axes = None, keepdims: bool = False) -> Array:
        kind = result_type(a.dtype)
        values = on.held(a, kind) if kind.kind == "f" else a.numbers()
        if own in (torch.argmin, torch.argmax):
            values = values.to(torch.uint8) if a.dtype == bool else values
        elif axis is None and own is not torch.prod:
            axis = tuple(range(a.ndim))
        elif axis is None:
            values, axis = values.ravel(), 0
        return on.like(own(values, dim=axis, keepdim=keepdims), kind)

    FUNCTIONS[numpy] = reduce


for _name in ("sum", "prod", "mean", "any", "all", "amin", "amax", "argmin", "argmax"):
    _reduction(getattr(np, _name), getattr(torch, _name))
FUNCTIONS.update({np.min: FUNCTIONS[np.amin], np.max: FUNCTIONS[np.amax]})


@stands_for(np.cumsum)
def _cumsum(on: Array, a: Array, axis: int | None = None) -> Array:
    sums = a.numbers().ravel().cumsum(0) if axis is None else a.numbers().cumsum(axis)
    return on.like(sums, a.dtype if a.dtype.kind == "f" else np.int64)


@stands_for(np.where)
def _where(on: Array, condition: object, *choices: object) -> Array:
    if not choices:
        refuse("list where a mask is true", "give np.where its three arguments")
    (first, second), kind = _alike(on, choices)
    return on.like(torch.where(on.held(condition, np.dtype(bool)), first, second), kind)


@stands_for(np.copyto)
def _copyto(on: Array, dst: Array, src: object, casting: str = "", where: object = True) -> None:
    if not isinstance(dst, TensorArray):
        on.__array__()
    source = dst.apart(on.held(src, dst.dtype))
    torch.where(on.held(where, np.dtype(bool)), source, dst.tensor, out=dst.tensor)


@stands_for(np.clip)
def _clip(on: Array, a: object, min: object = None, max: object = None) -> Array:
    given = [each for each in (a, min, max) if each is not None]
    tensors, kind = _alike(on, given)
    if kind.kind == "u":
        tensors = _alike(on, given, np.int64)[0]
    low, high = (None if min is None else tensors[1]), (None if max is None else tensors[-1])
    return on.like(torch.clamp(tensors[0], low, high), kind)


def _joining(own: Callable[..., torch.Tensor]) -> Function:
    def join(
        on: Array, arrays: Iterable[object], axis: int | None = None, dtype: DTypeLike | None = None
    ) -> Array:
        tensors, kind = _alike(on, list(arrays), dtype)
        return on.like(own(tensors) if axis is None else own(tensors, axis), kind)

    return join


for _name in ("concatenate", "stack", "hstack", "vstack", "column_stack"):
    FUNCTIONS[getattr(np, _name)] = _joining(getattr(torch, _name))


def _constant(on: Array, value: object) -> Array:
    return on.like(on.memory.constant(np.asarray(value)), np.asarray(value).dtype)


@stands_for(np.broadcast_arrays)
def _broadcast_arrays(on: Array, *arrays: ArrayLike) -> tuple[Array, ...]:
    shape = np.broadcast_shapes(*map(np.shape, arrays))
    placed = [each if isinstance(each, Array) else _constant(on, each) for each in arrays]
    return tuple(each.like(each.tensor.expand(shape)) for each in placed)


@stands_for(np.take)
def _take(_: Array, a: Array, indices: object, axis: int | None = None) -> Array:
    if axis is None:
        return a.reshape(-1)[indices]
    return a[(*(slice(None),) * (axis % a.ndim), indices)]


@stands_for(np.take_along_axis)
def _take_along_axis(on: Array, arr: Array, indices: object, axis: int = -1) -> Array:
    index = on.held(indices, np.dtype(np.int64)) % arr.shape[axis]
    return on.like(torch.take_along_dim(on.held(arr, arr.dtype), index, axis), arr.dtype)


@stands_for(np.cross)
def _cross(on: Array, a: object, b: object) -> Array:
    tensors, kind = _alike(on, (a, b))
    return on.like(torch.linalg.cross(*torch.broadcast_tensors(*tensors)), kind)  # type: ignore[no-untyped-call]


@stands_for(np.outer)
def _outer(on: Array, a: object, b: object) -> Array:
    (first, second), kind = _alike(on, (a, b))
    return on.like(torch.outer(first.ravel(), second.ravel()), kind)


@stands_for(np.einsum)
def _einsum(on: Array, subscripts: str, *operands: object) -> Array:
    tensors, kind = _alike(on, operands)
    if re.fullmatch(r"\.\.\.(\w),\.\.\.\1(->\.\.\.)?", subscripts):
        return on.like(UFUNCS[np.vecdot](*tensors), kind)
    return on.like(torch.einsum(subscripts, *tensors), kind)


@stands_for(np.linalg.norm)
def _norm(on: Array, x: Array, axis: Axes = None, keepdims: bool = False) -> Array:
    kind = x.dtype if x.dtype.kind == "f" else np.dtype(np.float64)
    return on.like(torch.linalg.vector_norm(on.held(x, kind), dim=axis, keepdim=keepdims), kind)

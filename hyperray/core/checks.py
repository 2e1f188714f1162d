"""Argument checks whose errors name the argument and show the value."""

import difflib
import math
import numbers
from collections.abc import Collection
from types import EllipsisType
from typing import Any, TypeVar, cast

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from hyperray.core.errors import InputError

Scalar = TypeVar("Scalar", bound=np.generic)
Name = TypeVar("Name", bound=str)
Shape = tuple[int | EllipsisType | None, ...]


def whole_number(name: str, value: object, low: int, high: float = math.inf) -> int:
    if type(value) is int and low <= value <= high:
        return value
    if isinstance(value, bool) or not isinstance(value, numbers.Integral):
        raise InputError(f"{name} must be a whole number, not {value!r}")
    if not low <= int(value) <= high:
        allowed = f"at least {low}" if high == math.inf else f"from {low} to {high}"
        raise InputError(f"{name} must be {allowed}, not {value}")
    return int(value)


def real_number(name: str, value: object, low: float = -math.inf, high: float = math.inf) -> float:
    """A finite number in [low, high]."""
    plain = type(value) is float and math.isfinite(value)
    number = cast("float", value) if plain else float(real_array(name, value, (), np.float64))
    if not low <= number <= high:
        allowed = f"at least {low:g}" if high == math.inf else f"from {low:g} to {high:g}"
        raise InputError(f"{name} must be {allowed}, not {number:g}")
    return number


def positive_number(name: str, value: object, high: float = math.inf) -> float:
    number = real_number(name, value)
    if number <= 0:
        raise InputError(f"{name} must be above 0, not {number:g}")
    return real_number(name, number, 0, high)


def one_of(name: str, value: Name, choices: Collection[str]) -> Name:
    if isinstance(value, str) and value in choices:
        return value
    close = difflib.get_close_matches(str(value).lower(), choices, n=1)
    hint = f" Did you mean {close[0]!r}?" if close else ""
    raise InputError(f"unknown {name} {value!r}; the choices are {', '.join(choices)}.{hint}")


def real_array(
    name: str, value: object, shape: Shape, dtype: DTypeLike = np.float32, finite: bool = True
) -> NDArray[Any]:
    """A C-contiguous array, by default finite in `dtype`.

    In `shape`, None allows any length, and a leading ... any further axes.
    """
    array = numeric_array(name, value, shape)
    if array.dtype != dtype or not array.flags.carray:
        with np.errstate(over="ignore", invalid="ignore"):
            array = np.require(array, dtype, ["C", "A"])
    if finite and not np.isfinite(array).all():
        index = np.argwhere(~np.isfinite(array))[0]
        place = f"{name}[{index[0]}]" if array.ndim else name
        shown = np.asarray(value)[tuple(index[:1])].tolist()
        raise InputError(f"{place} must be finite, not {shown}")
    return array


def whole_array(name: str, value: ArrayLike, shape: Shape) -> NDArray[np.int64]:
    return numeric_array(name, value, shape, "iu").astype(np.int64, copy=False)


def index_array(name: str, value: ArrayLike, shape: Shape, count: int) -> NDArray[np.uint32]:
    """A C-contiguous array of indices below `count`."""
    array = numeric_array(name, value, shape, "iu")
    if array.size and (array.min() < 0 or array.max() >= count):
        wrong = array.min() if array.min() < 0 else array.max()
        raise InputError(f"{name} holds the index {wrong}, but there are only {count} to pick from")
    return np.asarray(array, np.uint32, order="C")


def id_array(name: str, value: ArrayLike, high: int) -> NDArray[np.uint32]:
    """Whole numbers of any shape, from 0 to `high`."""
    array = numeric_array(name, value, (...,), "iu")
    for extreme in (array.min(initial=0), array.max(initial=0)):
        whole_number(name, extreme, 0, high)
    return array.astype(np.uint32)


def broadcast(name: str, array: NDArray[Scalar], shape: tuple[int, ...]) -> NDArray[Scalar]:
    try:
        return np.broadcast_to(array, shape)
    except ValueError:
        raise InputError(
            f"{name} must be one value, or broadcast to shape {shape}, unlike shape {array.shape}"
        ) from None


def matched(
    name: str, array: NDArray[Scalar], other_name: str, other: NDArray[Scalar]
) -> tuple[NDArray[Scalar], ...]:
    """Both arrays, broadcast to one shape."""
    try:
        shape = np.broadcast_shapes(array.shape, other.shape)
    except ValueError:
        raise InputError(
            f"{name} of shape {array.shape} do not match {other_name} of shape {other.shape}"
        ) from None
    return np.broadcast_to(array, shape), np.broadcast_to(other, shape)


def numeric_array(name: str, value: object, shape: Shape, kinds: str = "fiu") -> NDArray[Any]:
    try:
        array = np.asarray(value)
    except (TypeError, ValueError, RuntimeError) as error:
        raise InputError(f"{name} must be an array of numbers: {error}") from None
    if array.size and array.dtype.kind not in kinds:
        wanted = "numbers" if "f" in kinds else "whole numbers"
        found = array.dtype if array.ndim else repr(value)
        raise InputError(f"{name} must hold {wanted}, not {found}")
    lengths = (None,) * (array.ndim - len(shape) + 1) + shape[1:] if ... in shape else shape
    if array.ndim != len(lengths) or any(
        wanted not in (None, found) for wanted, found in zip(lengths, array.shape, strict=True)
    ):
        pattern = str(shape).replace("None", "N").replace("Ellipsis", "...")
        expected = f"have shape {pattern}" if shape else "be one number"
        raise InputError(f"{name} must {expected}, not shape {array.shape}")
    return array


def parsed_numbers(name: str, value: Any) -> list[float]:
    """From one number, a list, or text with commas between them."""
    try:
        given = [*map(float, value.replace(",", " ").split())] if isinstance(value, str) else value
    except ValueError:
        raise InputError(f"{name} must be numbers with commas between, not {value!r}") from None
    return list(real_array(name, given, (...,), float).ravel().tolist())

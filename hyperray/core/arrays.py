"""For NumPy code that must also run on the arrays of tensor mode, which stay on a device."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, ClassVar, Self, cast

import numpy as np
from numpy.typing import DTypeLike, NDArray

Array = NDArray[Any]
Arrays = dict[str, Array]
Mask = NDArray[np.bool_]


class OffHost:
    """Takes NumPy's functions and operators, but never becomes a NumPy array by itself."""

    def beside(self, values: Array) -> Any:
        """A constant, on the same device."""
        raise NotImplementedError

    def download(self) -> Array:
        raise NotImplementedError


def to_host(array: Array) -> Array:
    """A new NumPy array. From a device, this waits for the work that is queued there."""
    return array.download() if isinstance(array, OffHost) else np.array(array)


def array_of(value: object, dtype: DTypeLike | None = None) -> Array:
    """As `np.asarray`, but an array on a device stays there."""
    if not isinstance(value, OffHost):
        return np.asarray(value, dtype)
    kept: Any = value
    array: Array = kept if dtype is None else kept.astype(dtype, copy=False)
    return array


def copy_of(value: Any, dtype: DTypeLike) -> Array:
    """As `np.array`, but an array on a device stays there."""
    return array_of(value).astype(dtype) if isinstance(value, OffHost) else np.array(value, dtype)


def lookup(table: Array, *indices: Any) -> Array:
    """`table[indices]`, in a way that also works in tensor mode.

    Args:
        table: Any array. A device keeps its copy of a large one until the scenes next change.
        *indices: An index or an array of them, for each leading axis.
    """
    for index in indices:
        if isinstance(index, OffHost) and isinstance(table, np.ndarray):
            table = index.beside(table)
    rows: Array = table[indices]
    return rows


@dataclass
class ArrayRecord:
    """A dataclass of arrays, dictionaries of arrays, and further records.

    A field that is None or a tuple is carried along as it is.
    """

    # What `arrays` puts in front of the names within a field, in place of the record's own prefix.
    prefixes: ClassVar[Mapping[str, str]] = {}

    def map(self, function: Callable[[Array], Array]) -> Self:
        """A record of the same form, with `function` applied to each array."""
        values = []
        for name in cast("tuple[str, ...]", self.__match_args__):
            value = getattr(self, name)
            if isinstance(value, ArrayRecord):
                value = value.map(function)
            elif isinstance(value, dict):
                value = {key: function(array) for key, array in value.items()}
            elif value is not None and not isinstance(value, tuple):
                value = function(value)
            values.append(value)
        return type(self)(*values)

    def arrays(self, prefix: str = "") -> Arrays:
        """The arrays themselves, by the names of their fields or keys, in the order of `map`."""
        found: Arrays = {}
        for name in cast("tuple[str, ...]", self.__match_args__):
            value, front = getattr(self, name), self.prefixes.get(name, prefix)
            if isinstance(value, ArrayRecord):
                found |= value.arrays(front)
            elif isinstance(value, dict):
                found |= {front + key: array for key, array in value.items()}
            elif value is not None and not isinstance(value, tuple):
                found[front + name] = value
        return found

    def holding(self, arrays: Mapping[str, Array]) -> Self:
        """A record of the same form, with those of `arrays` in place of its own of that name."""
        names = iter(self.arrays())
        return self.map(lambda own: arrays.get(next(names), own))

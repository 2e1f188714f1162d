"""Batched observations and infos, laid out as Gymnasium's vector environments do."""

from collections.abc import Callable
from typing import Any, cast

import numpy as np

from hyperray.core.arrays import Array, Arrays, Mask, OffHost, array_of

Observation = Array | Arrays
Info = dict[str, Any]


def if_any(mask: Mask) -> Mask | None:
    """None if it is known to be all false. On a device, nobody waits to find out."""
    return mask if isinstance(mask, OffHost) or np.count_nonzero(mask) else None


def mapped(function: Callable[[Any], object], value: object) -> Any:
    """With `function` applied to each array of an observation, an info or a step's result."""
    if isinstance(value, dict):
        return {name: mapped(function, each) for name, each in value.items()}
    return tuple(mapped(function, v) for v in value) if type(value) is tuple else function(value)


def copied(observation: Observation) -> Observation:
    if isinstance(observation, dict):
        return {name: array.copy() for name, array in observation.items()}
    return observation.copy()


def row(observation: Observation, index: int) -> Observation:
    if isinstance(observation, dict):
        return {name: array[index] for name, array in observation.items()}
    return cast("Array", observation[index])


def put_rows(observation: Observation, mask: Mask, rows: Observation) -> None:
    if isinstance(observation, dict):
        for name, array in observation.items():
            array[mask] = rows[name]
    else:
        observation[mask] = rows


def masked(values: Arrays, mask: Mask | None, dense: bool) -> Info:
    """Each entry, zero outside `mask`, and beside it `_name`: which worlds have it.

    Entries that no world has are left out, unless the info is to be `dense`.
    """
    info: Info = {}
    if not values or not (dense or mask is None or mask.any()):
        return info
    for name, array in values.items():
        if mask is None:
            info[name], info["_" + name] = np.array(array), np.ones(len(array), np.bool_)
        else:
            own = array_of(array)
            rows = mask.reshape(-1, *(1,) * (own.ndim - 1))
            info[name], info["_" + name] = np.where(rows, own, own.dtype.type(0)), mask.copy()
    return info


def as_objects(rows: Observation, ended: Mask) -> Array:
    """Gymnasium's `final_obs`: each `ended` world's own observation, and None for the rest."""
    observations = np.full(len(ended), None, object)
    each = (row(rows, index) for index in range(np.count_nonzero(ended)))
    observations[ended] = np.fromiter(each if isinstance(rows, dict) else rows, object)
    return observations


def of_world(info: Info, world: int) -> Info:
    """One world's entries of a batched info."""
    found = {
        name: values[world]
        for name, values in info.items()
        if "_" + name in info and info["_" + name][world] and not name.startswith("final_")
    }
    # Gymnasium would gather NumPy's booleans into an array of objects.
    return {name: bool(x) if isinstance(x, np.bool_) else x for name, x in found.items()}

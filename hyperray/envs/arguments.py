"""Checks of what callers hand an environment. All run before anything changes."""

from collections.abc import Mapping, Sequence
from typing import Any, cast

import numpy as np
from gymnasium.vector import AutoresetMode
from numpy.typing import ArrayLike, NDArray

from hyperray.core.arrays import Array, Arrays, Mask
from hyperray.core.checks import numeric_array, one_of, whole_number
from hyperray.core.errors import InputError
from hyperray.core.streams import stream_key


def autoreset_mode(mode: AutoresetMode | str) -> AutoresetMode:
    """The member itself, its value ("SameStep") or its name in any case ("same_step")."""
    for member in AutoresetMode:
        if mode in (member, member.value) or str(mode).upper() == member.name:
            return member
    return AutoresetMode(one_of("autoreset_mode", str(mode), [m.value for m in AutoresetMode]))


def flag(name: str, value: object) -> bool:
    if not isinstance(value, bool | np.bool_):
        raise InputError(f"{name} must be True or False, not {value!r}")
    return bool(value)


def actions(
    value: ArrayLike, low: NDArray[np.float32], high: NDArray[np.float32], ignored: Mask | None
) -> NDArray[np.float32]:
    """A new array, clipped to the bounds and zero for the `ignored` worlds."""
    plain = type(value) is np.ndarray and value.shape == low.shape and value.dtype.kind == "f"
    array = cast("Array", value) if plain else _shaped_actions(value, low.shape)
    if ignored is not None:
        array = array.copy()
        array[ignored] = 0
    finite = np.isfinite(array)
    if np.count_nonzero(finite) < finite.size:
        world = np.argwhere(~finite)[0, 0]
        raise InputError(f"the action of world {world} must be finite, not {array[world].tolist()}")
    clipped: NDArray[np.float32] = np.minimum(np.maximum(array, low), high)
    return clipped.astype(np.float32, order="C", copy=False)


def _shaped_actions(value: ArrayLike, shape: tuple[int, ...]) -> NDArray[np.float64]:
    if isinstance(value, list | tuple) and len(value) == shape[0]:
        for world, action in enumerate(value):
            numeric_array(f"the action of world {world}", action, shape[1:])
    array = numeric_array("actions", value, (...,))
    if array.shape[:1] == shape[:1]:
        numeric_array("the action of world 0", array[0], shape[1:])
    if array.shape != shape:
        raise InputError(
            f"actions must have shape {shape}, a row for each world from 0 to {shape[0] - 1}, "
            f"not shape {array.shape}"
        )
    return array.astype(np.float64)


def reset_request(
    options: Mapping[str, object] | None, count: int, known: tuple[str, ...]
) -> tuple[Mask, dict[str, object]]:
    """Which worlds to reset, and the other options. The caller's dictionary stays as it is."""
    if options is not None and not isinstance(options, Mapping):
        raise InputError(f"options must be a dictionary, not {options!r}")
    others = dict(options or {})
    for name in others:
        one_of("reset option", name, ("reset_mask", *known))
    mask = np.array(others.pop("reset_mask", np.ones(count, np.bool_)))
    if mask.dtype != np.bool_ or mask.shape != (count,):
        raise InputError(
            f"reset_mask must be {count} booleans, not {mask.dtype} of shape {mask.shape}"
        )
    if not mask.any():
        raise InputError("reset_mask must be true for at least one world")
    return mask, others


def world_keys(seed: Any, count: int) -> tuple[NDArray[np.uint32], Mask]:
    """Each world's 32-bit key, and which worlds `seed` gives one."""
    if seed is None:
        return np.zeros(count, np.uint32), np.zeros(count, np.bool_)
    if isinstance(seed, str) or not (isinstance(seed, Sequence) or np.ndim(seed)):
        first = whole_number("seed", seed, 0)
        if first + count <= 2**32:
            return np.arange(first, first + count).astype(np.uint32), np.ones(count, np.bool_)
        seed = range(first, first + count)
    if len(seed) != count:
        raise InputError(f"{len(seed)} seeds were given for {count} worlds")
    seeds = [0 if each is None else whole_number("seed", each, 0) for each in seed]
    keys = [each if each < 2**32 else stream_key(each, "world")[0] for each in seeds]
    return np.array(keys, np.uint32), np.array([each is not None for each in seed])


def state_like(state: Mapping[str, ArrayLike], model: Arrays, version: int) -> Arrays:
    """Copies of a saved state's arrays, which must be laid out as `model`'s are."""
    if not isinstance(state, Mapping):
        raise InputError(f"a state is the dictionary from get_state(), not {type(state).__name__}")
    arrays = {name: np.array(array) for name, array in state.items()}
    if "version" in arrays and arrays["version"].tolist() != version:
        raise InputError(f"the state has version {arrays['version']}, and only {version} is read")
    advice = "it comes from another environment, or one with other options"
    for name in sorted(model.keys() ^ arrays.keys()):
        raise InputError(f"the state {'lacks' if name in model else 'has'} {name!r}: {advice}")
    for name, array in arrays.items():
        wanted = model[name]
        # Text is as wide as its longest entry.
        same_type = array.dtype == wanted.dtype or array.dtype.kind == wanted.dtype.kind == "U"
        if array.shape != wanted.shape or not same_type:
            raise InputError(
                f"the state's {name!r} is {array.dtype} of shape {array.shape}, "
                f"not {wanted.dtype} of shape {wanted.shape}: {advice}"
            )
    return arrays

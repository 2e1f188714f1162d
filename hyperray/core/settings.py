"""Dataclasses whose fields carry their own checks, as in `gain: Annotated[float, real(0, 2)]`."""

import dataclasses
import functools
import math
from collections.abc import Callable, Mapping
from typing import Annotated, Any, TypeVar, get_args

from hyperray.core.checks import one_of, positive_number, real_array, real_number, whole_number
from hyperray.core.errors import InputError

# Is given the field's name and value. It returns the value to keep, or raises InputError.
Check = Callable[[str, object], object]
Record = TypeVar("Record")


def checked_by(check: Callable[..., object], *limits: object) -> Check:
    return lambda name, value: check(name, value, *limits)


whole = functools.partial(checked_by, whole_number)
real = functools.partial(checked_by, real_number)
positive = functools.partial(checked_by, positive_number)


def triple(low: float, high: float, one: bool = True) -> Check:
    """Three numbers, or if `one` is allowed, one for all three."""

    def check(name: str, value: Any) -> object:
        values = real_array(name, value, (...,), float)
        if values.shape not in ((3,), () if one else (3,)):
            raise InputError(f"{name} must be {'one number or ' * one}three numbers, not {value}")
        checked = [real_number(name, each, low, high) for each in values.ravel()]
        return tuple(checked) if values.ndim else checked[0]

    return check


def record(name: str, value: object, kind: type[Record]) -> Record:
    """A `kind` from a dictionary of its fields, which is all that a file of settings can hold."""
    if isinstance(value, kind):
        return value
    if not isinstance(value, Mapping):
        raise InputError(f"{name} must be of type {kind.__name__}, not {type(value).__name__}")
    for key in value:
        one_of(f"field of {name}", key, [each.name for each in dataclasses.fields(kind)])  # type: ignore[arg-type]
    return kind(**value)


Share = Annotated[float, real(0, 1)]
NonNegative = Annotated[float, real(0, math.inf)]


class Checked:
    """Base of such dataclasses. A field of the type `Annotated[...] | None` lets None pass.

    Rules between fields go in the subclass's `__post_init__`, after this one's.
    """

    def __post_init__(self) -> None:
        kind: type = type(self)
        for name, check, is_optional in _checks(kind):
            if (value := getattr(self, name)) is not None or not is_optional:
                object.__setattr__(self, name, check(name, value))


@functools.cache
def _checks(kind: type) -> list[tuple[str, Check, bool]]:
    found = []
    for field in dataclasses.fields(kind):
        is_optional = type(None) in get_args(field.type)
        hint = get_args(field.type)[0] if is_optional else field.type
        notes = getattr(hint, "__metadata__", ())
        found += [(field.name, note, is_optional) for note in notes if callable(note)]
    return found

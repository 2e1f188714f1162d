"""Typed access to JSON from a scene file, with errors that say where the wrong value is."""

import reprlib
from collections.abc import Mapping, Sequence
from typing import TypeGuard, TypeVar

from hyperray.core.errors import InputError, SceneError
from hyperray.core.parsing import MAX_JSON_VALUES, parse_json

Choice = TypeVar("Choice")

_BYTES_PER_VALUE = 8  # real files have 12 or more, and `[[],[],…]` has 1.5


def scene_json(data: bytes, free_values: int = MAX_JSON_VALUES) -> object:
    """Refuses, unparsed, more than `free_values` values in a file with little but punctuation."""
    try:
        return parse_json(data, max(free_values, len(data) // _BYTES_PER_VALUE))
    except InputError as error:
        raise SceneError(str(error)) from None


class Entry:
    """A JSON object and its place in the file. A key without a default is required."""

    __slots__ = ("place", "values")

    def __init__(self, values: object, place: str = "") -> None:
        if not isinstance(values, dict):
            raise SceneError(f"{place or 'the file'} must be an object, not {reprlib.repr(values)}")
        self.values: dict[str, object] = values
        self.place = place

    @classmethod
    def parse(cls, data: bytes) -> "Entry":
        return cls(scene_json(data))

    def __contains__(self, key: str) -> bool:
        return self.values.get(key) is not None

    def _place_of(self, key: str) -> str:
        return f"{self.place}.{key}" if self.place else key

    def _get(self, key: str, default: object) -> object:
        value = self.values.get(key)
        return default if value is None else value

    def wrong(self, key: str, wanted: str) -> SceneError:
        found = f"not {reprlib.repr(self.values[key])}" if key in self else "but is missing"
        return SceneError(f"{self._place_of(key)} must be {wanted}, {found}")

    def child(self, *keys: str) -> "Entry":
        """The object under these keys; an empty one if it is absent."""
        entry = self
        for key in keys:
            entry = Entry(entry._get(key, {}), entry._place_of(key))
        return entry

    def array(self, key: str) -> list[object]:
        values = self._get(key, [])
        if not isinstance(values, list):
            raise self.wrong(key, "a list")
        return values

    def children(self, key: str) -> list["Entry"]:
        place = self._place_of(key)
        return [Entry(item, f"{place}[{index}]") for index, item in enumerate(self.array(key))]

    def whole(self, key: str, default: int | None = None, high: int = 2**53) -> int:
        value = self.values.get(key, default)
        if type(value) is int and 0 <= value <= high:  # the usual case, kept quick
            return value
        value = self._get(key, default)
        if not _is_whole(value, high):
            raise self.wrong(key, "a whole number from 0" + (f" to {high}" if high < 2**53 else ""))
        return int(value)

    def index(self, key: str, count: int, default: int | None = None) -> int:
        value = self._get(key, default)
        if not _is_whole(value, count - 1):
            raise self.wrong(key, f"an index below {count}")
        return int(value)

    def indices(self, key: str, count: int) -> list[int]:
        values = self.array(key)
        indices = [int(value) for value in values if _is_whole(value, count - 1)]
        if len(indices) < len(values):
            raise self.wrong(key, f"a list of indices below {count}")
        return indices

    def number(self, key: str, default: float | None = None) -> float:
        value = self._get(key, default)
        if not _is_finite(value):
            raise self.wrong(key, "a finite number")
        return float(value)

    def numbers(self, key: str, default: Sequence[float]) -> Sequence[float]:
        """As many finite numbers as `default` has."""
        if key not in self:
            return default
        values = self.array(key)
        numbers = [float(value) for value in values if _is_finite(value)]
        if not len(numbers) == len(values) == len(default):
            raise self.wrong(key, f"{len(default)} finite numbers")
        return numbers

    def flag(self, key: str, default: bool = False) -> bool:
        value = self._get(key, default)
        if not isinstance(value, bool):
            raise self.wrong(key, "true or false")
        return value

    def text(self, key: str, default: str | None = None) -> str:
        value = self._get(key, default)
        if not isinstance(value, str):
            raise self.wrong(key, "a string")
        return value

    def texts(self, key: str) -> list[str]:
        values = self.array(key)
        if not all(isinstance(value, str) for value in values):
            raise self.wrong(key, "a list of strings")
        return list(map(str, values))

    def choice(
        self, key: str, choices: Mapping[str, Choice] | Mapping[int, Choice], default: object = None
    ) -> Choice:
        value = self._get(key, default)
        for known, choice in choices.items():
            if value == known:
                return choice
        raise self.wrong(key, f"one of {', '.join(map(str, choices))}")


def _is_whole(value: object, high: int) -> TypeGuard[float]:
    return (
        (type(value) is int or type(value) is float) and 0 <= value <= high and value == int(value)
    )


def _is_finite(value: object) -> TypeGuard[float]:
    # Staying within float32 keeps products of a few such numbers finite in float64.
    return (type(value) is int or type(value) is float) and abs(value) < 3.5e38

"""Typed values from a calibration's tree, with errors that name the key."""

import math
import reprlib
from collections.abc import Iterable, Iterator, Mapping

import numpy as np

from hyperray.camera.axes import not_rotations, poses_of
from hyperray.core.errors import InputError, LimitError
from hyperray.core.poses import MAX_COORDINATE, Floats

MAX_CAMERAS = 256

_FLAGS = {"1": True, "true": True, "yes": True, "0": False, "false": False, "no": False}


class Fields:
    """One mapping, whose keys are in lower case. cameraMatrix and camera_matrix are one key.

    A key may have several spellings, of which the first present is read.
    """

    def __init__(self, values: Mapping[str, object]) -> None:
        self._values = {key: item for key, item in values.items() if item not in ("", "~", "null")}
        self._plain = {_plain(key): item for key, item in self._values.items()}

    def __contains__(self, key: str) -> bool:
        return _plain(key) in self._plain

    def __iter__(self) -> Iterator[str]:
        return iter(self._values)

    def __or__(self, other: "Fields") -> "Fields":
        return Fields(self._values | other._values)

    def has(self, *keys: str) -> bool:
        return any(key in self for key in keys)

    def _find(self, keys: tuple[str, ...]) -> tuple[str, object]:
        for key in keys:
            if key in self:
                return key, self._values.get(key.lower(), self._plain[_plain(key)])
        raise InputError(f"{keys[0]} is missing")

    def section(self, key: str) -> "Fields":
        """Empty if the key is missing."""
        return _section(*self._find((key,))) if key in self else Fields({})

    def sections(self, key: str) -> list["Fields"]:
        """One for each camera."""
        _, items = self._find((key,))
        if not isinstance(items, list):
            raise InputError(f"{key} must be a list, not {reprlib.repr(items)}")
        if len(items) > MAX_CAMERAS:
            raise LimitError(f"{key} is past the limit of {MAX_CAMERAS} cameras")
        return [_section(key, item) for item in items]

    def text(self, *keys: str) -> str:
        key, value = self._find(keys)
        if not isinstance(value, str):
            raise InputError(f"{key} must be a word, not {reprlib.repr(value)}")
        return value.strip()

    def word(self, *keys: str, default: str | None = None) -> str:
        if default is not None and not self.has(*keys):
            return default
        return self.text(*keys).lower()

    def words(self, *keys: str) -> list[str]:
        """Of those keys that are present and hold text."""
        values = (self._plain.get(_plain(key)) for key in keys)
        return [value.strip().lower() for value in values if isinstance(value, str)]

    def flag(self, *keys: str) -> bool:
        """False if the key is missing."""
        word = self.word(*keys, default="0")
        if word not in _FLAGS:
            raise InputError(f"{self._find(keys)[0]} must be 0 or 1, not {reprlib.repr(word)}")
        return _FLAGS[word]

    def size(self) -> Floats:
        return np.array(
            [self.number("image_width", "width"), self.number("image_height", "height")]
        )

    def number(self, *keys: str, default: float | None = None) -> float:
        if default is not None and not self.has(*keys):
            return default
        return _number(*self._find(keys))

    def numbers(self, *keys: str, count: int | None = None) -> Floats:
        """A list, a list of rows, a text of numbers, or OpenCV's mapping with `data`; flat."""
        key, value = self._find(keys)
        items = value.get("data") if isinstance(value, dict) else value
        items = items.split() if isinstance(items, str) else items
        if not isinstance(items, list):
            raise InputError(f"{key} must be a list of numbers, not {reprlib.repr(value)}")
        if items and all(isinstance(row, list) and len(row) == len(items[0]) for row in items):
            items = [item for row in items for item in row]
        if count is not None and len(items) != count:
            raise InputError(f"{key} must have {count} numbers, not {len(items)}")
        return numbers_of(key, items)

    def transform(self, *keys: str) -> Floats:
        """The pose of a 4×4 matrix, or of its top three rows."""
        key, values = self._find(keys)[0], self.numbers(*keys)
        if len(values) not in (12, 16):
            raise InputError(f"{key} must be a 4×4 matrix, not {len(values)} numbers")
        if len(values) == 16 and not np.allclose(values[12:], (0, 0, 0, 1), atol=1e-6):
            raise InputError(f"{key} must end in the row 0 0 0 1; is it transposed?")
        return rigid_pose(key, values[:12].reshape(3, 4))


def rigid_pose(key: str, matrix: Floats) -> Floats:
    if not_rotations(matrix[:, :3]):
        raise InputError(f"{key} is not a rotation: it scales, shears or mirrors")
    return poses_of(matrix)


def numbers_of(key: str, texts: Iterable[object]) -> Floats:
    return np.array([_number(key, text) for text in texts])


def _plain(key: str) -> str:
    return key.lower().replace("_", "").replace(" ", "")


def _section(key: str, value: object) -> Fields:
    if not isinstance(value, dict):
        raise InputError(f"{key} must be a mapping, not {reprlib.repr(value)}")
    return Fields(value)


def _number(key: str, text: object) -> float:
    try:
        number = float(text.replace("−", "-")) if isinstance(text, str) else math.nan
    except ValueError:
        number = math.nan
    if not abs(number) <= MAX_COORDINATE:
        raise InputError(
            f"{key} holds {reprlib.repr(text)}, not a number within ±{MAX_COORDINATE:g}"
        )
    return number

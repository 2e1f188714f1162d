"""Typed values from a calibration's YAML, with errors that name the key."""

import math
import reprlib
from typing import Any

import numpy as np

from hyperray.camera.axes import not_rotations, poses_of
from hyperray.core.errors import InputError
from hyperray.core.poses import MAX_COORDINATE, Floats


class Fields:
    """One YAML mapping. A key may have several spellings, of which the first present is read."""

    def __init__(self, values: dict[str, Any]) -> None:
        self._values = {key: item for key, item in values.items() if item not in ("", "~", "null")}

    def __contains__(self, key: str) -> bool:
        return key.lower() in self._values

    def _find(self, keys: tuple[str, ...]) -> tuple[str, Any]:
        for key in keys:
            if key in self:
                return key, self._values[key.lower()]
        raise InputError(f"{keys[0]} is missing")

    def word(self, key: str, default: str | None = None) -> str:
        if default is not None and key not in self:
            return default
        _, value = self._find((key,))
        if not isinstance(value, str):
            raise InputError(f"{key} must be a word, not {reprlib.repr(value)}")
        return value.strip().lower()

    def number(self, *keys: str, default: float | None = None) -> float:
        if default is not None and not any(key in self for key in keys):
            return default
        return _number(*self._find(keys))

    def numbers(self, *keys: str, count: int | None = None) -> Floats:
        """A list, a list of rows, or OpenCV's mapping with `data`; flat."""
        key, value = self._find(keys)
        items = value.get("data") if isinstance(value, dict) else value
        if not isinstance(items, list):
            raise InputError(f"{key} must be a list of numbers, not {reprlib.repr(value)}")
        if items and all(isinstance(row, list) and len(row) == len(items[0]) for row in items):
            items = [item for row in items for item in row]
        if count is not None and len(items) != count:
            raise InputError(f"{key} must have {count} numbers, not {len(items)}")
        return np.array([_number(key, item) for item in items])

    def transform(self, key: str) -> Floats:
        """The pose of a 4×4 matrix, or of its top three rows."""
        values = self.numbers(key)
        if len(values) not in (12, 16):
            raise InputError(f"{key} must be a 4×4 matrix, not {len(values)} numbers")
        if len(values) == 16 and not np.allclose(values[12:], (0, 0, 0, 1), atol=1e-6):
            raise InputError(f"{key} must end in the row 0 0 0 1; is it transposed?")
        return rigid_pose(key, values[:12].reshape(3, 4))


def rigid_pose(key: str, matrix: Floats) -> Floats:
    if not_rotations(matrix[:, :3]):
        raise InputError(f"{key} is not a rotation: it scales, shears or mirrors")
    return poses_of(matrix)


def _number(key: str, text: Any) -> float:
    try:
        number = float(text.replace("−", "-"))
    except (AttributeError, ValueError):
        number = math.nan
    if not abs(number) <= MAX_COORDINATE:
        raise InputError(
            f"{key} holds {reprlib.repr(text)}, not a number within ±{MAX_COORDINATE:g}"
        )
    return number

"""Runs the multirotor kernels of native/shared/dynamics."""

import contextlib
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from hyperray import _dynamics
from hyperray.core.errors import InputError

COMMANDS = ("motors", "rates", "ideal_rates", "velocity", "position")
ARRAYS = _dynamics.ARRAYS.names or ()
_SLOTS = {name: slot for slot, name in enumerate(ARRAYS)}


class Engine:
    """Runs the kernels in SIMD, on NumPy arrays."""

    def __init__(self) -> None:
        self._isa = _dynamics.instruction_sets()[0]

    def empty(self, shape: tuple[int, ...], dtype: DTypeLike) -> Any:
        return np.empty(shape, dtype)

    def place(self, values: NDArray[np.generic]) -> Any:
        return values

    def write(self, array: Any, values: NDArray[np.generic]) -> None:
        array[...] = values

    def blank(self, shape: tuple[int, ...], dtype: DTypeLike) -> Any:
        """An array for NumPy's functions to fill, and for a kernel to read."""
        return np.empty(shape, dtype)

    def readable(self, array: Any) -> NDArray[Any]:
        return np.asarray(array)

    def editing(self, array: Any) -> contextlib.AbstractContextManager[NDArray[Any]]:
        return contextlib.nullcontext(array)

    def borrow(
        self, name: str, array: Any, shape: tuple[int, ...], dtype: DTypeLike = np.float32
    ) -> Any:
        """Another library's array in GPU memory."""
        raise InputError(f'{name} in GPU memory can only go to drones with device="cuda"')

    def run(
        self, model: str, kernel: str, arrays: dict[str, object], settings: NDArray[np.void]
    ) -> None:
        getattr(_dynamics, kernel)(self._isa, model, arrays, _SLOTS, settings)

"""Some rows of a batch, for code that runs on NumPy arrays and on a device's alike."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from hyperray.core.arrays import OffHost
from hyperray.core.checks import Scalar


class Selection:
    """The rows where `mask` is true. Work on them costs in proportion to their number."""

    def __init__(self, mask: NDArray[np.bool]) -> None:
        self.mask = mask
        self._rows = np.flatnonzero(mask)

    @property
    def empty(self) -> bool:
        """Whether it is known that no row is chosen."""
        return not len(self._rows)

    @property
    def whole(self) -> bool:
        """Whether it is known that every row is chosen."""
        return isinstance(self.mask, np.ndarray) and len(self._rows) == len(self.mask)

    def of(self, array: NDArray[Scalar]) -> NDArray[Scalar]:
        """A row for each that `put` takes, to be read and not written."""
        return array[self._rows]

    def merged(self, rows: NDArray[Scalar], old: ArrayLike) -> NDArray[Scalar]:
        """What to write over the rows `old`, so that the chosen ones become `rows`."""
        return rows

    def put(self, array: NDArray[np.generic], rows: ArrayLike) -> None:
        array[self._rows] = rows

    def repeat(self, times: int) -> "Selection":
        """For a batch that has `times` neighbouring rows for each of this one's."""
        return self if times == 1 else type(self)(np.repeat(self.mask, times))


class _DeviceSelection(Selection):
    """Reading the mask would stall the device, so all rows are worked on and few are written."""

    def __init__(self, mask: NDArray[np.bool]) -> None:
        self.mask, self._shaped = mask, {1: mask}

    @property
    def empty(self) -> bool:
        return False

    def of(self, array: NDArray[Scalar]) -> NDArray[Scalar]:
        return array

    def merged(self, rows: NDArray[Scalar], old: ArrayLike) -> NDArray[Scalar]:
        return np.where(self._against(max(np.ndim(rows), np.ndim(old))), rows, old)

    def put(self, array: NDArray[np.generic], rows: ArrayLike) -> None:
        np.copyto(array, rows, where=self._against(array.ndim))

    def _against(self, axes: int) -> NDArray[np.bool]:
        if axes not in self._shaped:
            self._shaped[axes] = self.mask.reshape(-1, *(1,) * (axes - 1))
        return self._shaped[axes]


def select(mask: NDArray[np.bool]) -> Selection:
    return _DeviceSelection(mask) if isinstance(mask, OffHost) else Selection(mask)

"""Lines of text as arrays, for files with millions of them."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Integers = NDArray[np.integer]

_BLOCK_BYTES = 1 << 20
_LINE_END = re.compile(rb"[\r\n]")
_BLANKS = bytes.maketrans(b"\r\t\v\f\x1a", b"\n    ")


class Ragged(NamedTuple):
    """Rows of any length, end to end."""

    values: NDArray[Any]
    sizes: Integers

    @property
    def starts(self) -> Integers:
        starts: Integers = self.sizes.cumsum() - self.sizes
        return starts

    def padded(self, width: int, fill: float) -> NDArray[np.float64]:
        """The first `width` values of each row."""
        present = np.arange(width) < self.sizes[:, None]
        table = np.full(present.shape, fill, np.float64)
        table[present] = self.values[(self.starts[:, None] + np.arange(width))[present]]
        return table


def runs(starts: Integers, sizes: Integers, step: int = 1) -> Integers:
    """For each start, that many numbers counting up from it."""
    firsts = starts - step * (sizes.cumsum() - sizes)
    numbers: Integers = firsts.repeat(sizes)
    numbers += np.arange(0, step * len(numbers), step)
    return numbers


def blocks(data: bytes, start: int = 0) -> Iterator[bytes]:
    """Whole lines, about a MiB at a time. Each ends in a line feed, and every blank is a space."""
    while start < len(data):
        found = _LINE_END.search(data, start + _BLOCK_BYTES)
        end = found.end() if found else len(data)
        yield data[start:end].translate(_BLANKS) + b"\n"
        start = end


def line_ends(text: bytes) -> Integers:
    return np.flatnonzero(np.frombuffer(text, np.uint8) == ord("\n"))


def run_starts(flags: NDArray[np.bool_]) -> Integers:
    """Where each run of true flags begins."""
    return np.flatnonzero(np.diff(flags, prepend=False) & flags)


def number_rows(text: bytes) -> Ragged:
    """The numbers on each line of a block. A word that is no number raises ValueError."""
    words = run_starts(np.frombuffer(text, np.uint8) > ord(" "))
    values = np.fromiter(map(float, text.split()), np.float64, len(words))
    return Ragged(values, np.diff(np.searchsorted(words, line_ends(text)), prepend=0))

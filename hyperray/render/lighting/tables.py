"""Writes the arrays of words that native/shared/light_records.h describes."""

import functools

import numpy as np
from numpy.typing import ArrayLike, NDArray

from hyperray import _render
from hyperray.core.poses import Floats
from hyperray.render.packing.geometry import on_cache_lines

Words = NDArray[np.uint32]

# The largest packed colour.
BRIGHTEST = 511 * 2.0**7

_STEPS = 2**24


class TableWriter:
    """Fill in `header`, and `add` each array that it points to."""

    def __init__(self, header: np.dtype[np.void]) -> None:
        self.header = np.zeros((), header)
        self._arrays: dict[int, Words] = {}
        self._size = header.itemsize // 4

    def reserve(self, count: int) -> int:
        """The word where this many zeros begin, which is the first of a quad."""
        first = self._size
        # Kernels may read a word past the end of an array.
        self._size += (count + 4) // 4 * 4
        return first

    def add(self, array: NDArray[np.generic]) -> int:
        """The same for an array of 4-byte values."""
        first = self.reserve(array.nbytes // 4)
        self._arrays[first] = np.ascontiguousarray(array).reshape(-1).view(np.uint32)
        return first

    def words(self) -> Words:
        table: Words = on_cache_lines(self._size, np.dtype(np.uint32))
        table[:] = 0
        for first, array in ({0: self.header[None].view(np.uint32)} | self._arrays).items():
            table[first : first + len(array)] = array
        return table


def packed_colors(colors: NDArray[np.floating]) -> Words:
    """Of (..., 3) values from 0 to BRIGHTEST."""
    red, green, blue = np.moveaxis(colors, -1, 0)
    # The margin keeps the largest channel from rounding up to ten bits.
    largest = np.maximum(np.maximum(red, green), np.maximum(blue, 2.0**-16)) * (512 / 511.4)
    exponent = np.frexp(largest)[1] + 15
    words: Words = exponent.astype(np.uint32) << 27
    for shift, channel in zip((0, 9, 18), (red, green, blue), strict=True):
        words |= np.rint(np.ldexp(channel, 24 - exponent)).astype(np.uint32) << shift
    return words


def running_shares(weights: ArrayLike) -> NDArray[np.float32]:
    """A choice for each row of weights. It is even where all are 0."""
    values = np.asarray(weights, np.float64)
    values = np.where(values.any(axis=-1, keepdims=True), values, 1)
    sums = values.cumsum(axis=-1)
    shares = np.zeros(sums.shape, np.float32)
    shares[..., 1:] = np.rint(sums[..., :-1] / sums[..., -1:] * _STEPS) / _STEPS
    return shares


@functools.cache
def ggx_albedos() -> NDArray[np.float32]:
    """(roughness, √cosine, 2): the table of `ggx_albedo` in native/shared/scattering.h."""
    steps = np.linspace(0, 1, _render.ALBEDO_SIDE, dtype=np.float32)
    alpha, n_v = steps.clip(0.02)[:, None, None] ** 2, steps.clip(0.02)[:, None] ** 2
    # Visible facets, from a Fibonacci lattice that is denser among the few that are steep.
    count = 610
    along = (np.arange(count, dtype=np.float32) + 0.5) / count
    draw, weight = 1 - along**2, 2 * along / count
    turn = np.pi * ((np.arange(count, dtype=np.float32) * 377 + 0.5) / count % 1)
    s_v = np.sqrt(1 - n_v**2)
    stretch = np.hypot(alpha * s_v, n_v)
    height = 1 - draw * (1 + n_v / stretch)
    radius = np.sqrt((1 - height**2).clip(0))
    x, y = alpha * (radius * np.cos(turn) + alpha * s_v / stretch), alpha * radius * np.sin(turn)
    z = height + n_v / stretch
    size = np.sqrt(x**2 + y**2 + z**2)
    v_h = (x * s_v + z * n_v) / size
    n_l = (2 * v_h * z / size - n_v).clip(0)

    def root(cosine: Floats) -> Floats:
        return np.asarray(np.sqrt(cosine**2 * (1 - alpha**2) + alpha**2))

    unmasked = weight * n_l * (n_v + root(n_v)) / (n_l * root(n_v) + n_v * root(n_l))
    grazing = (1 - v_h) ** 5
    parts = [(unmasked * (1 - grazing)).sum(axis=-1), (unmasked * grazing).sum(axis=-1)]
    return np.stack(parts, axis=-1).astype(np.float32)

"""Arrays of random numbers, and smooth noise over the ground."""

import functools
import math
from collections.abc import Sequence
from typing import TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from hyperray.core.poses import Floats
from hyperray.core.streams import random_stream
from hyperray.scene.furniture.forms import unit

Choice = TypeVar("Choice")

_LATTICE = 64


class Chance:
    """NumPy may change its distributions, but not its bit streams."""

    def __init__(self, seed: int, purpose: str) -> None:
        self._bits = random_stream(seed, f"landscape/{purpose}").bit_generator

    def uniform(self, low: ArrayLike, high: ArrayLike, *shape: int) -> Floats:
        shares = (self._bits.random_raw(math.prod(shape)) >> 40).reshape(shape) / 2**24
        return np.asarray(low + np.subtract(high, low) * shares)

    def between(self, low: float, high: float) -> float:
        return float(self.uniform(low, high))

    def pick(self, choices: Sequence[Choice]) -> Choice:
        return choices[int(self.between(0, len(choices)))]

    def below(self, bound: int, count: int) -> NDArray[np.intp]:
        return self.uniform(0, bound, count).astype(np.intp)

    def passes(self, chances: Floats) -> NDArray[np.bool_]:
        return self.uniform(0, 1, *chances.shape) < chances

    def directions(self, *shape: int) -> Floats:
        return unit(self.uniform(-1, 1, *shape, 3))

    def scattered(self, half: float, spacing: float, jitter: float = 0.45) -> Floats:
        """(N, 2) points within ±`half`, one to each square of a grid."""
        steps = np.arange(-half + spacing / 2, half, spacing)
        grid = np.dstack(np.meshgrid(steps, steps)).reshape(-1, 2)
        return np.asarray(grid + spacing * self.uniform(-jitter, jitter, *grid.shape))


def noise_at(seed: int, purpose: str, places: Floats, wavelength: float) -> Floats:
    """From −1 to 1 at (..., 2) places, and mostly within half of that."""
    lattice = _lattice(seed, purpose)
    x, y = np.moveaxis(places, -1, 0) / wavelength
    total = np.zeros(x.shape)
    # Two lattices at an angle hide each other's rows.
    for u, v in ((x + 0.37, y + 0.61), (0.8 * x + 0.6 * y + 17.2, 0.8 * y - 0.6 * x + 31.9)):
        i, j = np.floor(u).astype(np.intp), np.floor(v).astype(np.intp)
        s, t = ramp(u - i, 0, 1), ramp(v - j, 0, 1)
        (a, b), (c, d) = (
            [lattice[(i + di) % _LATTICE, (j + dj) % _LATTICE] for di in (0, 1)] for dj in (0, 1)
        )
        total += (a + (b - a) * s) * (1 - t) + (c + (d - c) * s) * t
    return total / 2


def ramp(values: Floats, start: float, end: float) -> Floats:
    """An S-curve from 0 at `start` to 1 at `end`."""
    shares = np.clip((values - start) / (end - start), 0, 1)
    return np.asarray(shares * shares * (3 - 2 * shares))


@functools.lru_cache(maxsize=32)
def _lattice(seed: int, purpose: str) -> Floats:
    return Chance(seed, purpose).uniform(-1, 1, _LATTICE, _LATTICE)

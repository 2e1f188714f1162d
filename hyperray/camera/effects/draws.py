"""Random numbers for a whole batch at once, in which each image depends on its own key alone."""

import functools
import math
from typing import TypedDict

import numpy as np
from numpy.typing import ArrayLike, NDArray

from hyperray.core.checks import broadcast, whole_array
from hyperray.core.errors import InputError
from hyperray.core.streams import random_stream

Keys = NDArray[np.uint64]

LEVELS = 2**16
_STRIDE = np.uint64(0x9E3779B97F4A7C15)


def image_keys(
    count: int, purpose: str, seed: int, sensor: str, world: ArrayLike | None, frame: ArrayLike
) -> Keys:
    if not isinstance(sensor, str):
        raise InputError(f"sensor must be a name, not {sensor!r}")
    root = random_stream(seed, f"{purpose}/{sensor!r}").integers(2**64, dtype=np.uint64)
    keys = np.full(count, root)
    for name, value in (("world", np.arange(count) if world is None else world), ("frame", frame)):
        numbers = broadcast(name, whole_array(name, value, (...,)), (count,))
        keys = _mixed(keys + numbers.astype(np.uint64) * _STRIDE)
    return keys


def _mixed(words: Keys) -> Keys:
    """SplitMix64's output function, in place."""
    words ^= words >> 30
    words *= 0xBF58476D1CE4E5B9
    words ^= words >> 27
    words *= 0x94D049BB133111EB
    words ^= words >> 31
    return words


@functools.lru_cache(maxsize=4)
def _counters(size: int) -> Keys:
    return np.arange(size, dtype=np.uint64) * _STRIDE


def uniform(keys: Keys, shape: tuple[int, ...]) -> NDArray[np.uint16]:
    """(N, *shape) whole numbers below LEVELS."""
    size = math.prod(shape)
    words = _mixed(keys[:, None] + _counters(-(-size // 4)))
    return words.view(np.uint16)[:, :size].reshape(len(keys), *shape)


@functools.cache
def _quantiles() -> NDArray[np.float32]:
    from statistics import NormalDist

    shares = (np.arange(LEVELS) + 0.5) / LEVELS
    return np.array(list(map(NormalDist().inv_cdf, shares.tolist())), np.float32)


def normal(keys: Keys, shape: tuple[int, ...]) -> NDArray[np.float32]:
    """(N, *shape) standard Gaussian values, whose tails end at 4.3."""
    return _quantiles().take(uniform(keys, shape), mode="wrap")


class NoiseKeys(TypedDict):
    """The arguments of an effect that choose its random numbers."""

    seed: int
    world: ArrayLike
    frame: ArrayLike
    sensor: str

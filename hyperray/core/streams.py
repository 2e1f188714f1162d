"""Counter-based random streams, so that one use of a seed never disturbs another."""

import hashlib

import numpy as np
from numpy.typing import NDArray

from hyperray import _dynamics
from hyperray.core.checks import whole_number


def random_stream(seed: int, purpose: str, *keys: int) -> np.random.Generator:
    """The stream for one seed and purpose; `keys` tell worlds, episodes or shards apart."""
    label = "/".join([str(whole_number("seed", seed, 0)), purpose, *map(str, keys)])
    key = int.from_bytes(hashlib.sha256(label.encode()).digest()[:16], "little")
    return np.random.Generator(np.random.Philox(key=key))


def stream_key(seed: int, purpose: str) -> tuple[int, int]:
    digest = hashlib.sha256(f"{whole_number('seed', seed, 0)}/{purpose}".encode()).digest()
    return int.from_bytes(digest[:4], "little"), int.from_bytes(digest[4:8], "little")


def keyed_uniform(
    seed: int, purpose: str, counters: NDArray[np.uint32], size: int
) -> NDArray[np.float64]:
    """(N, size) draws in (0, 1). A row depends only on its counters: world, episode and step."""
    words = _dynamics.random_words(*stream_key(seed, purpose), counters, (size + 1) // 2)
    return np.asarray(((words[:, :size] >> 9) + 0.5) / 2**23)


def keyed_normal(
    seed: int, purpose: str, counters: NDArray[np.uint32], size: int
) -> NDArray[np.float64]:
    drawn = keyed_uniform(seed, purpose, counters, 2 * size)
    return np.asarray(np.sqrt(-2 * np.log(drawn[:, ::2])) * np.cos(2 * np.pi * drawn[:, 1::2]))

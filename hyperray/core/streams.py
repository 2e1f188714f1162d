"""Counter-based random streams, so that one use of a seed never disturbs another."""

import hashlib

import numpy as np

from hyperray.core.checks import whole_number


def random_stream(seed: int, purpose: str, *keys: int) -> np.random.Generator:
    """The stream for one seed and purpose; `keys` tell worlds, episodes or shards apart."""
    label = "/".join([str(whole_number("seed", seed, 0)), purpose, *map(str, keys)])
    key = int.from_bytes(hashlib.sha256(label.encode()).digest()[:16], "little")
    return np.random.Generator(np.random.Philox(key=key))

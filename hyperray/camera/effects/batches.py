"""What the effects share: batches of images, a value for each, and pieces that fit in cache."""

import math
from collections.abc import Iterator

import numpy as np
from numpy.typing import ArrayLike, NDArray

from hyperray.core.checks import broadcast, real_array
from hyperray.core.errors import InputError

_PIECE_VALUES = 2**16


def checked_rgb(rgb: ArrayLike) -> NDArray[np.uint8]:
    try:
        array = np.asarray(rgb)
    except (TypeError, ValueError, RuntimeError) as error:
        raise InputError(f"rgb must be an array in host memory: {error}") from None
    if array.dtype != np.uint8 or array.shape[3:] != (3,):
        raise InputError(
            f"rgb must be uint8 of shape (N, H, W, 3), not {array.dtype} of shape {array.shape}"
        )
    return array


def per_image(
    name: str, value: ArrayLike, count: int, low: float, high: float
) -> NDArray[np.float32]:
    """(N, 1, 1), from one value or one for each image."""
    array = real_array(name, value, (...,), np.float64)
    if (outside := array[(array < low) | (array > high)]).size:
        raise InputError(f"{name} must be from {low:g} to {high:g}, not {outside[0]:g}")
    return broadcast(name, array.astype(np.float32), (count,))[:, None, None]


def pieces(images: NDArray[np.generic]) -> Iterator[slice]:
    """Runs of whole images. NumPy is several times faster on what stays in the cache."""
    step = max(_PIECE_VALUES // max(math.prod(images.shape[1:]), 1), 1)
    return (slice(start, start + step) for start in range(0, len(images), step))

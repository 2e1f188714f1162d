"""Between sRGB bytes and linear light."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from hyperray.core.poses import Floats

_LEVELS = np.arange(256) / 255
_LINEAR = np.where(_LEVELS <= 0.04045, _LEVELS / 12.92, ((_LEVELS + 0.055) / 1.055) ** 2.4)


def decode_srgb(levels: NDArray[np.uint8]) -> Floats:
    return _LINEAR[levels]


def encode_srgb(linear: ArrayLike) -> NDArray[np.uint8]:
    light = np.clip(linear, 0, 1)
    levels = np.where(light <= 0.0031308, light * 12.92, 1.055 * light ** (1 / 2.4) - 0.055)
    return np.asarray(np.rint(255 * levels), np.uint8)

"""The pinhole camera."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from hyperray.core.checks import real_number, whole_number

MAX_IMAGE_SIDE = 32_768
FOV_RANGE = (0.01, 179.0)


@dataclass(frozen=True)
class Camera:
    """A pinhole with square pixels that looks along its own +X, with +Z up.

    `fov` is horizontal, in degrees.
    """

    width: int
    height: int
    fov: float = 80.0

    def __post_init__(self) -> None:
        for side in ("width", "height"):
            pixels = whole_number(side, getattr(self, side), 1, MAX_IMAGE_SIDE)
            object.__setattr__(self, side, pixels)
        object.__setattr__(self, "fov", real_number("fov", self.fov, *FOV_RANGE))

    @property
    def K(self) -> NDArray[np.float64]:
        """OpenCV's intrinsic matrix: pixel centres are at integers."""
        focal = self.width / 2 / math.tan(math.radians(self.fov) / 2)
        return np.array(
            [[focal, 0, (self.width - 1) / 2], [0, focal, (self.height - 1) / 2], [0, 0, 1]]
        )

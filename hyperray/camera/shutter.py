"""When a camera's rows are exposed."""

from dataclasses import dataclass
from typing import Annotated

import numpy as np

from hyperray.core.poses import Floats
from hyperray.core.settings import Checked, Share, whole

MAX_BLUR_SAMPLES = 32


@dataclass(frozen=True)
class Shutter(Checked):
    """Motion blur and rolling shutter.

    Times are shares of the frame interval, which runs from the previous pose to this one.

    Args:
        exposure: How long each row is open, from 0 to 1.
        samples: The moments of the exposure that `rgb` averages, from 1 to 32.
        readout: How much earlier the top row closes than the bottom one, from 0 to 1. The bottom
            row closes at this pose.
    """

    exposure: Share = 0.0
    samples: Annotated[int, whole(1, MAX_BLUR_SAMPLES)] = 8
    readout: Share = 0.0


def row_delays(shutter: Shutter, height: int) -> Floats:
    """When each row closes, from the end of the frame: 0 or less. One value if all are alike."""
    if not shutter.readout or height == 1:
        return np.zeros(1)
    return np.linspace(-shutter.readout, 0, height)


def sample_delays(shutter: Shutter) -> Floats:
    """When each colour sample is taken, from its row's closing. None without an exposure."""
    count = shutter.samples if shutter.exposure else 0
    return shutter.exposure * ((np.arange(count, dtype=np.float64) + 0.5) / shutter.samples - 1)

"""Reference trajectories for tracking."""

import math
from dataclasses import dataclass
from typing import Annotated

import numpy as np
from numpy.typing import ArrayLike

from hyperray.core.arrays import OffHost, array_of
from hyperray.core.checks import positive_number, real_array, whole_array
from hyperray.core.poses import Floats
from hyperray.core.settings import Checked, NonNegative, positive, whole


@dataclass(frozen=True, kw_only=True)
class Lissajous(Checked):
    """A path to follow: amplitude · sin(frequency · 2πt / period) along each axis.

    Args:
        amplitude: (3,), in metres.
        frequency: (3,), the cycles in one period.
        period: In seconds.
        ramp: The seconds that it takes to reach its pace.
        steps: After this many steps it plays backwards, and then forwards again.
    """

    amplitude: tuple[float, float, float] = (0.5, 1.0, 0.0)
    frequency: tuple[float, float, float] = (2.0, 1.0, 1.0)
    period: Annotated[float, positive()] = 6.5
    ramp: NonNegative = 0.0
    steps: Annotated[int, whole(1)] = 500

    def __post_init__(self) -> None:
        real_array("amplitude", self.amplitude, (3,))
        real_array("frequency", self.frequency, (3,))
        super().__post_init__()

    def at(self, steps: ArrayLike, dt: float) -> tuple[Floats, Floats]:
        """(..., 3) positions in metres, and velocities in m/s.

        Args:
            steps: (...,) whole steps since the start.
            dt: The seconds in a step.
        """
        counts = (
            array_of(steps) if isinstance(steps, OffHost) else whole_array("steps", steps, (...,))
        )
        index = counts[..., None] % (2 * self.steps)
        time = np.minimum(index, 2 * self.steps - 1 - index) * positive_number("dt", dt)
        pace = np.minimum(time / self.ramp, 1) if self.ramp else 1.0
        rate = np.multiply(self.frequency, math.tau / self.period)
        phase = rate * pace * (time - pace * self.ramp / 2)
        speed = np.where(index < self.steps, pace, -pace) * rate * np.cos(phase)
        return np.sin(phase) * self.amplitude, speed * self.amplitude

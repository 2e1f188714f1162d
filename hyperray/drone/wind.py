"""Wind with Dryden's gusts, and the drag by which it pushes an airframe that states none."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

import numpy as np

from hyperray.core.settings import Checked, real, triple
from hyperray.drone.airframes import AIR_DENSITY, Airframe
from hyperray.drone.parameters import with_parameters
from hyperray.drone.shape import size_of

DRAGS = ("drag", "rotor_drag", "body_drag")

_MAX_SPEED = 200
_USUAL_ROTOR_DRAG = 0.4  # per second, in a hover; a Crazyflie's
_USUAL_AREAS = np.array([1, 1, 2])  # times the drag coefficient, in squared sizes


@dataclass(frozen=True, kw_only=True)
class Wind(Checked):
    """A steady wind with Dryden turbulence. It acts through an airframe's drag.

    Args:
        mean: (3,), the air's velocity in the world frame, in m/s.
        gust: The turbulence's standard deviation in m/s: one number, or three for along the mean
            wind, across it and upward.
        gust_length: The turbulence's scale in metres, likewise. The default is that of MIL-F-8785C
            at a height of 3 m.
        variation: Each episode adds a level wind that is uniform in a disc of this radius, in m/s.
    """

    mean: Annotated[Sequence[float], triple(-_MAX_SPEED, _MAX_SPEED, one=False)] = (0.0, 0.0, 0.0)
    gust: Annotated[float | Sequence[float], triple(0, _MAX_SPEED)] = 0.0
    gust_length: Annotated[float | Sequence[float], triple(0.01, 1e5)] = (23.0, 23.0, 3.0)
    variation: Annotated[float, real(0, _MAX_SPEED)] = 0.0

    @property
    def blows(self) -> bool:
        return bool(np.any(self.mean) or np.any(self.gust) or self.variation)

    def kernel_record(self) -> tuple[object, ...]:
        return self.mean, self.variation, self.gust, 1 / np.asarray(self.gust_length)


def with_usual_drag(airframe: Airframe) -> Airframe:
    size = float(size_of(np.array(airframe.rotor_positions)))
    hovering = np.clip(airframe.hover_state / airframe.command_range[1], 0.1, 1)
    drags = {
        "rotor_drag": _USUAL_ROTOR_DRAG * airframe.mass / hovering,
        "body_drag": AIR_DENSITY / 2 * _USUAL_AREAS * size**2,
    }
    return with_parameters(airframe, drags, 1)

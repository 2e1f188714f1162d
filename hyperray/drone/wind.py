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
    """The air's velocity in m/s, in the world frame.

    Each episode adds to `mean` a level wind that is uniform in a disc of radius `variation`. `gust`
    is the deviation of the turbulence, and `gust_length` its scale in metres. Each is one number,
    or three: along the mean wind, across it and upward. The default lengths are those of
    MIL-F-8785C at a height of 3 m.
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

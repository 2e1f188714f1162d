"""GNSS, the barometer, the magnetometer and the rangefinder.

Each reads `rate` times a second, and holds its reading in between. A reading has Gaussian `noise`.
`drift` is the deviation of an error that wanders, and forgets itself over `drift_time` seconds.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from hyperray import _dynamics
from hyperray.core.errors import InputError
from hyperray.core.settings import Checked, positive, real, record, triple

Rate = Annotated[float, positive(1e6)]
Seconds = Annotated[float, positive(1e9)]
Error = Annotated[float, real(0, 1e6)]
Errors = Annotated[float | Sequence[float], triple(0, 1e6)]
Vector = Annotated[Sequence[float], triple(-1e6, 1e6, one=False)]


@dataclass(frozen=True, kw_only=True)
class Gnss(Checked):
    """Reads the position in metres and the velocity in m/s, in the world frame.

    Each error is one number, or one for each axis.

    Args:
        rate: Samples a second.
        noise: The standard deviation of each position, in metres.
        drift: The standard deviation of an error that wanders, in metres.
        drift_time: The seconds over which that error forgets itself.
        velocity_noise: The standard deviation of each velocity, in m/s.
    """

    rate: Rate = 5.0
    noise: Errors = (0.1, 0.1, 0.2)
    drift: Errors = (1.0, 1.0, 2.0)
    drift_time: Seconds = 60.0
    velocity_noise: Errors = 0.05


@dataclass(frozen=True, kw_only=True)
class Barometer(Checked):
    """Reads the height in metres, and the pressure in pascals.

    Args:
        rate: Samples a second.
        noise: The standard deviation of each sample, in metres.
        drift: The standard deviation of an error that wanders, in metres.
        drift_time: The seconds over which that error forgets itself.
        altitude: The metres above the sea at which z = 0 lies.
    """

    rate: Rate = 50.0
    noise: Error = 0.1
    drift: Error = 0.3
    drift_time: Seconds = 60.0
    altitude: Annotated[float, real(-500, 6000)] = 0.0


@dataclass(frozen=True, kw_only=True)
class Magnetometer(Checked):
    """Reads the magnetic field in the body frame, in microtesla.

    Args:
        rate: Samples a second.
        noise: The standard deviation of each sample in µT: one number, or (3,).
        drift: The standard deviation of an error that wanders, in µT: one number, or (3,).
        drift_time: The seconds over which that error forgets itself.
        field: (3,), the field in the world frame in µT. The default is central Europe's, with north
            at +Y.
    """

    rate: Rate = 50.0
    noise: Errors = 0.3
    drift: Errors = 0.5
    drift_time: Seconds = 300.0
    field: Vector = (0.0, 21.0, -43.0)


@dataclass(frozen=True, kw_only=True)
class Rangefinder(Checked):
    """Reads the metres to the scene or an obstacle, along one ray.

    Args:
        rate: Samples a second.
        noise: The standard deviation of each sample, in metres.
        max_range: Its reach in metres, which it reads if it meets nothing.
        position: (3,), the ray's start in the body frame, in metres.
        direction: (3,), the ray's direction in the body frame.
    """

    rate: Rate = 40.0
    noise: Error = 0.01
    max_range: Annotated[float, positive(1e6)] = 8.0
    position: Vector = (0.0, 0.0, 0.0)
    direction: Vector = (0.0, 0.0, -1.0)

    def __post_init__(self) -> None:
        super().__post_init__()
        if math.hypot(*self.direction) < 1e-9:
            raise InputError("a rangefinder's direction cannot be zero")


KINDS = {
    "gnss": Gnss,
    "barometer": Barometer,
    "magnetometer": Magnetometer,
    "rangefinder": Rangefinder,
}
WIDTHS = {"gnss": 6, "barometer": 2, "magnetometer": 3, "rangefinder": 1}


def checked_sensor(name: str, value: object) -> Any:
    """True stands for the usual one, and False for none."""
    if isinstance(value, bool | None):
        return KINDS[name]() if value else None
    return record(name, value, KINDS[name])


class Sensors(NamedTuple):
    gnss: Gnss | None
    barometer: Barometer | None
    magnetometer: Magnetometer | None
    rangefinder: Rangefinder | None

    @property
    def widths(self) -> dict[str, int]:
        """Of the arrays that they bring."""
        widths = {name: WIDTHS[name] for name, sensor in self._asdict().items() if sensor}
        return widths | {"sensor_drift": 3 * _dynamics.SENSOR_COUNT} if widths else {}

    def describe(self, settings: NDArray[np.void], dt: float) -> None:
        """Fills in the kernels' settings."""
        gnss, barometer = self.gnss or Gnss(), self.barometer or Barometer()
        compass, beam = self.magnetometer or Magnetometer(), self.rangefinder or Rangefinder()

        def channel(rate: float, noise: ArrayLike, drift: ArrayLike = 0, time: float = 1) -> object:
            tick = math.ceil(min(rate * dt, 1) * 2**32) % 2**32
            return tick, math.exp(-max(1 / rate, dt) / time), noise, drift

        first, *others = (
            channel(each.rate, each.noise, each.drift, each.drift_time)
            for each in (gnss, barometer, compass)
        )
        velocity = channel(gnss.rate, gnss.velocity_noise)
        settings["sensors"] = [first, velocity, *others, channel(beam.rate, beam.noise)]
        settings["magnetic_field"], settings["altitude"] = compass.field, barometer.altitude
        settings["beam_origin"], settings["beam_reach"] = beam.position, beam.max_range
        settings["beam_direction"] = np.divide(beam.direction, math.hypot(*beam.direction))

"""The errors of an inertial measurement unit."""

import math
from dataclasses import asdict, dataclass

from hyperray.core.checks import real_number


@dataclass(frozen=True, kw_only=True)
class Imu:
    """Errors in m/s² and rad/s; by default there are none.

    Each sample has Gaussian noise of `mean` and deviation `noise`. A bias starts within ±`bias`,
    walks by `walk` per √s, and decays over `bias_time` seconds if that is above 0.
    """

    accelerometer_mean: float = 0.0
    accelerometer_noise: float = 0.0
    accelerometer_bias: float = 0.0
    accelerometer_walk: float = 0.0
    accelerometer_bias_time: float = 0.0
    gyro_mean: float = 0.0
    gyro_noise: float = 0.0
    gyro_bias: float = 0.0
    gyro_walk: float = 0.0
    gyro_bias_time: float = 0.0

    def __post_init__(self) -> None:
        for name, value in asdict(self).items():
            real_number(name, value, -1e6 if name.endswith("mean") else 0, 1e6)


IMU_PRESETS = {
    "x500_fpv_imu": Imu(
        accelerometer_noise=0.28,
        accelerometer_bias=0.2,
        accelerometer_walk=0.001,
        gyro_noise=0.07,
        gyro_bias=0.02,
        gyro_walk=0.0006,
    )
}


def sensor_errors(imu: Imu, dt: float) -> list[tuple[float, ...]]:
    """The kernels' `SensorErrors`: the accelerometer's, then the gyro's."""
    values, records = list(asdict(imu).values()), []
    for mean, noise, bias, walk, time in (values[:5], values[5:]):
        kept = math.exp(-dt / time) if time else 1.0
        span = -time * math.expm1(-2 * dt / time) / 2 if time else dt
        records.append((mean, noise, bias, kept, walk * math.sqrt(span)))
    return list(records)

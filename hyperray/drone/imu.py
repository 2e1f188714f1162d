"""The errors of an inertial measurement unit."""

import math
from dataclasses import asdict, dataclass
from typing import Annotated

from hyperray.camera.rig import RigImu
from hyperray.core.checks import one_of
from hyperray.core.settings import Checked, real
from hyperray.scene.fields import of_type

Mean = Annotated[float, real(-1e6, 1e6)]
Amount = Annotated[float, real(0, 1e6)]


@dataclass(frozen=True, kw_only=True)
class Imu(Checked):
    """The errors of an accelerometer and a gyro. By default there are none.

    Args:
        accelerometer_mean: The mean of each sample's Gaussian noise, in m/s².
        accelerometer_noise: That noise's standard deviation, in m/s².
        accelerometer_bias: The bias starts within ± this, in m/s².
        accelerometer_walk: The bias's random walk, in m/s² per √s.
        accelerometer_bias_time: The seconds over which the bias decays; 0 is no decay.
        gyro_mean: The mean of each sample's Gaussian noise, in rad/s.
        gyro_noise: That noise's standard deviation, in rad/s.
        gyro_bias: The bias starts within ± this, in rad/s.
        gyro_walk: The bias's random walk, in rad/s per √s.
        gyro_bias_time: The seconds over which the bias decays; 0 is no decay.
    """

    accelerometer_mean: Mean = 0.0
    accelerometer_noise: Amount = 0.0
    accelerometer_bias: Amount = 0.0
    accelerometer_walk: Amount = 0.0
    accelerometer_bias_time: Amount = 0.0
    gyro_mean: Mean = 0.0
    gyro_noise: Amount = 0.0
    gyro_bias: Amount = 0.0
    gyro_walk: Amount = 0.0
    gyro_bias_time: Amount = 0.0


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


def chosen_imu(imu: Imu | RigImu | str, dt: float) -> Imu:
    """A calibration's densities become the deviations of one sample every `dt` seconds."""
    if isinstance(imu, RigImu):
        return Imu(
            accelerometer_noise=imu.accelerometer_noise_density / math.sqrt(dt),
            accelerometer_walk=imu.accelerometer_random_walk,
            gyro_noise=imu.gyroscope_noise_density / math.sqrt(dt),
            gyro_walk=imu.gyroscope_random_walk,
        )
    if isinstance(imu, str):
        return IMU_PRESETS[one_of("imu", imu, IMU_PRESETS)]
    return of_type("imu", imu, Imu)


def sensor_errors(imu: Imu, dt: float) -> list[tuple[float, ...]]:
    """The kernels' `SensorErrors`: the accelerometer's, then the gyro's."""
    values, records = list(asdict(imu).values()), []
    for mean, noise, bias, walk, time in (values[:5], values[5:]):
        kept = math.exp(-dt / time) if time else 1.0
        span = -time * math.expm1(-2 * dt / time) / 2 if time else dt
        records.append((mean, noise, bias, kept, walk * math.sqrt(span)))
    return list(records)

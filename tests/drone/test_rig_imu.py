import numpy as np
import pytest

import hyperray as hr


@pytest.mark.parametrize("dt", [0.005, 0.02])
def test_a_calibrations_densities_hold_at_any_step(dt):
    sensor = hr.RigImu(
        accelerometer_noise_density=0.02,
        accelerometer_random_walk=0.003,
        gyroscope_noise_density=0.001,
        gyroscope_random_walk=0.0002,
    )
    drones = hr.Multirotor(count=2000, dt=dt, imu=sensor)
    hover, sums = np.full((2000, 4), drones.airframe.hover_action), 0
    for _ in range(round(0.2 / dt)):
        drones.step(hover)
        sums += (drones.imu - drones.imu_bias) * dt
    # Integrated white noise and a random walk both spread by their density times √seconds.
    np.testing.assert_allclose(sums.std(axis=0), np.repeat([0.02, 0.001], 3) * 0.2**0.5, rtol=0.06)
    walked = drones.imu_bias.std(axis=0)
    np.testing.assert_allclose(walked, np.repeat([0.003, 0.0002], 3) * 0.2**0.5, rtol=0.06)


def test_an_upright_rigs_imu_reports_in_its_own_axes():
    # The camera looks along the IMU's y, and the IMU's x is up, so its z is to the left.
    mount = hr.RigCamera(hr.Camera(8, 8), (0, 0, 0, 0.5, 0.5, 0.5, 0.5))
    sensor = hr.Rig({"cam0": mount}, {"imu0": hr.RigImu()}).upright().imus["imu0"]
    readings = sensor.in_own_axes([[1, 2, 9.81, 0.1, 0.2, 0.3]])
    np.testing.assert_allclose(readings, [[9.81, 1, 2, 0.3, 0.1, 0.2]])

import numpy as np
import pytest
from scipy.spatial.transform import Rotation

import hyperray as hr

G = 9.81
FLOOR = hr.Scene([hr.Instance(hr.shapes.plane(50))])
EXACT = {
    "gnss": hr.Gnss(noise=0, drift=0, velocity_noise=0),
    "barometer": hr.Barometer(noise=0, drift=0, altitude=1500),
    "magnetometer": hr.Magnetometer(noise=0, drift=0),
    "rangefinder": hr.Rangefinder(noise=0, position=(0.1, 0, 0)),
}


def hover(drones):
    drones.step(np.full((drones.count, 4), drones.airframe.hover_action))


def test_without_errors_they_read_the_truth():
    drones = hr.Multirotor(count=20, scene=FLOOR, **EXACT)
    drones.reset(sample=60)
    drones.state[:, 2] += np.linspace(1, 12, 20)
    assert not drones.gnss.any()
    hover(drones)
    state = drones.state.astype(float)
    turn = Rotation.from_quat(state[:, 3:7], scalar_first=True)
    np.testing.assert_array_equal(drones.gnss, state[:, [0, 1, 2, 7, 8, 9]])
    pressure = 101325 * (1 - 2.25577e-5 * (1500 + state[:, 2])) ** 5.25588
    np.testing.assert_allclose(drones.barometer, np.column_stack([state[:, 2], pressure]), 1e-6)
    np.testing.assert_allclose(drones.magnetometer, turn.inv().apply((0, 21, -43)), atol=1e-4)
    ranges = (state[:, 2] + turn.apply((0.1, 0, 0))[:, 2]) / turn.apply((0, 0, 1))[:, 2]
    np.testing.assert_allclose(drones.rangefinder[:, 0], ranges.clip(max=8), 1e-5)
    seen = drones.observe("Gnss.Barometer.Magnetometer.Rangefinder")
    assert (seen[:, [0, 6, 10]] == np.hstack([state[:, [0, 2]], drones.rangefinder])).all()
    drones.reset()
    assert not drones.observe("Gnss.Barometer.Magnetometer.Rangefinder").any()


def test_each_reads_at_its_own_rate_and_changes_no_flight():
    rates = {"gnss": 5, "barometer": 30, "magnetometer": 1000}
    drones = hr.Multirotor(**{name: {"rate": rate} for name, rate in rates.items()})
    bare, readings = hr.Multirotor(), []
    for _ in range(1000):
        for each in drones, bare:
            each.step([[0.7, 0.6, 0.6, 0.65]])
        readings.append([getattr(drones, name)[0, 0] for name in rates])
    changes = np.diff(readings, axis=0) != 0
    assert changes.sum(axis=0).tolist() == [50, 300, 999]
    assert (np.flatnonzero(changes[:, 0]) + 2 == np.arange(20, 1001, 20)).all()
    np.testing.assert_array_equal(drones.state, bare.state)


def test_noise_is_white_and_drift_forgets_itself_over_its_time():
    gnss = hr.Gnss(rate=10, noise=(1, 0, 0), drift=(0, 2, 3), drift_time=1, velocity_noise=0.5)
    drones, errors = hr.Multirotor(count=8000, gnss=gnss), []
    for steps in 10, 100:
        for _ in range(steps):
            hover(drones)
        errors.append(drones.gnss.copy())
    np.testing.assert_allclose(np.std(errors, axis=1), [(1, 2, 3, 0.5, 0.5, 0.5)] * 2, rtol=0.03)
    correlations = np.corrcoef(*errors, rowvar=False).diagonal(6)
    np.testing.assert_allclose(correlations, np.exp(-1) * np.array([0, 1, 1, 0, 0, 0]), atol=0.04)


def test_an_imu_off_the_centre_feels_the_turn():
    arm = np.array([0.1, -0.05, 0.02])
    off, centred = (
        hr.Multirotor("x500", dt=2e-4, imu=hr.Imu(), parameters={"imu_position": each})
        for each in (arm, 0 * arm)
    )
    for drones in off, centred:
        drones.state[:, 10:] = (1, 2, -3, 0.9, 0.2, 0.4, 0.6)
        drones.step(2 * drones.state[:, 13:] - 1)
    rates = off.state[0, 10:13].astype(float)
    expected = np.cross((rates - (1, 2, -3)) / 2e-4, arm) + np.cross(rates, np.cross(rates, arm))
    np.testing.assert_allclose((off.imu - centred.imu)[0, :3], expected, atol=0.02)


def test_vibration_is_at_the_rotors_speed_and_at_twice_that():
    drones = hr.Multirotor("x500", dt=1e-3, imu=hr.Imu(), parameters={"vibration": (5, 0.5)})
    drones.state[:, 13:] = 0.6, 0, 0, 0
    readings = []
    for _ in range(200):
        drones.state[:, 3:13] = np.eye(10)[0]
        drones.step([[0.2, -1, -1, -1]])
        readings.append(drones.imu[0].copy())
    amplitudes = 2 * abs(np.fft.rfft(readings, axis=0))[1:] / 200
    hertz = 0.6 * drones.airframe.full_scale_rpm / 60
    assert (5 * (amplitudes.argmax(axis=0) + 1) == hertz * np.array([1, 1, 2] * 2)).all()
    np.testing.assert_allclose(amplitudes.max(axis=0), 0.36 * np.repeat([5, 0.5], 3), rtol=0.01)


def test_a_missing_sensor_says_how_to_get_it():
    with pytest.raises(hr.InputError, match="gnss=True"):
        hr.Multirotor().observe("Gnss")
    with pytest.raises(hr.InputError, match="needs a scene"):
        hr.Multirotor(rangefinder=True)

"""The motion `vio`, as an estimator meets it."""

import numpy as np
import pytest
from scipy.spatial.transform import Rotation

import hyperray as hr
from hyperray import datasets
from hyperray.drone.take_off import vibration, with_drag_and_vibration
from tests.datasets.helpers import distance_to_surfaces, make


@pytest.fixture(scope="module", params=["crazyflie", "x500"])
def imu(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("vio")
    make(
        folder,
        format="euroc",
        motion="vio",
        airframe=request.param,
        seconds=20,
        fps=2,
        frames=40,
        size=8,
        shard_size=40,
    )
    assert datasets.check(folder)["problems"] == []
    rows = [sample["imu"] for sample in datasets.Dataset(folder)]
    return {name: np.concatenate([row[name] for row in rows]) for name in rows[0]}


def test_it_starts_at_rest_on_the_ground_and_takes_off_with_a_jolt(imu):
    np.testing.assert_allclose(imu["readings"][:100] - (0, 0, 9.81, 0, 0, 0), 0, atol=1e-3)
    assert distance_to_surfaces(imu["poses"][:1, :3]) < 0.2
    assert np.ptp(imu["poses"][:350, :3], axis=0).max() < 1e-3
    assert imu["poses"][1000:, 2].min() > imu["poses"][0, 2] + 0.4
    means = imu["readings"][:, :3].reshape(-1, 10, 3).mean(axis=1)  # between frames at 20 Hz
    assert np.linalg.norm(np.diff(means[:60], axis=0), axis=1).max() > 0.5  # what ORB-SLAM3 awaits


def test_it_moves_along_and_about_all_axes_and_keeps_clear(imu):
    assert (imu["velocities"][1000:].std(axis=0) > 0.1).all()
    assert (imu["readings"][1000:, 3:].std(axis=0) > 0.08).all()
    assert distance_to_surfaces(imu["poses"][1000:, :3]).min() > 0.15


def test_the_accelerometer_feels_drag_and_vibration(imu):
    turns = Rotation.from_quat(imu["poses"][1000:, 3:], scalar_first=True)
    through_air = turns.inv().apply(imu["velocities"][1000:])[:, :2].ravel()
    sideways = (imu["readings"] - imu["vibration"])[1000:, :2].ravel()
    assert -0.6 < np.polyfit(through_air, sideways, 1)[0] < -0.3
    assert 0.05 < imu["vibration"][1000:, :3].std() < 0.5


def test_the_vibration_is_that_of_a_simulated_drone_s_imu():
    airframe = with_drag_and_vibration("x500")
    drones = [
        hr.Multirotor(airframe, imu=hr.Imu(), dt=0.005, parameters=p)
        for p in ({}, {"vibration": 0})
    ]
    states, shakes = [], []
    for _ in range(50):
        for drone in drones:
            drone.step(np.full((1, 4), airframe.hover_action))
        states.append(drones[0].state[0, 13:].copy())
        shakes.append(drones[0].imu[0] - drones[1].imu[0])
    np.testing.assert_allclose(
        vibration(airframe, np.array(states, float), 0.005), shakes, atol=2e-3
    )

import numpy as np
import pytest
from scipy.spatial.transform import Rotation

import hyperray as hr
from hyperray.drone.airframes import airframes


def headings(drones):
    return Rotation.from_quat(drones.state[:, 3:7], scalar_first=True).as_euler("ZYX")[:, 0]


def thrown(name, count, dt=0.01, max_angle=np.pi / 2):
    rng = np.random.default_rng(0)
    drones = hr.Multirotor(name, count, dt, substeps=round(dt / 0.01) or 1)
    axes = rng.normal(size=(count, 3))
    turns = axes / np.linalg.norm(axes, axis=1)[:, None] * rng.uniform(0, max_angle, (count, 1))
    drones.state[:, 3:7] = Rotation.from_rotvec(turns).as_quat(scalar_first=True)
    drones.state[:, 7:13] = rng.uniform(-1, 1, (count, 6))
    return drones, rng.uniform(-2, 2, (count, 3)), rng.uniform(-3, 3, count)


def settle(drones, position, yaw, seconds):
    controller = hr.Controller(drones)
    for _ in range(round(seconds / drones.dt)):
        drones.step(controller.actions(position, yaw=yaw))


@pytest.mark.parametrize("name", airframes())
def test_every_airframe_recovers_from_any_attitude(name):
    drones, goals, yaws = thrown(name, 64, max_angle=np.pi)
    drones.state[0, 3:13] = (0, 1, 0, 0, 0, 0, 0, 0, 0, 0)
    # From upside down, a Crazyflie's weak and slow motors let it fall some 20 m first.
    settle(drones, goals, yaws, 20 if name == "crazyflie" else 10)
    np.testing.assert_allclose(drones.state[:, :3], goals, atol=0.01)
    np.testing.assert_allclose(headings(drones), yaws, atol=0.01)


@pytest.mark.parametrize("name", airframes())
def test_every_airframe_tracks_a_circle(name):
    drones = hr.Multirotor(name)
    controller = hr.Controller(drones)
    drones.state[0, :3], drones.state[0, 7:10] = (1, 0, 0), (0, 1, 0)
    for step in range(500):
        angle = step * drones.dt
        point = np.array([np.cos(angle), np.sin(angle), 0])
        assert np.linalg.norm(drones.state[0, :3] - point) < 0.06
        tangent = (-point[1], point[0], 0)
        drones.step(
            controller.actions(point, velocity=tangent, acceleration=-point, yaw=angle, yaw_rate=1)
        )
    assert headings(drones)[0] == pytest.approx(5 - 2 * np.pi, abs=0.03)


@pytest.mark.parametrize("dt", [0.005, 0.05])
@pytest.mark.parametrize("name", ["crazyflie", "flightmare", "fs"])
def test_gains_suit_other_steps(name, dt):
    drones, goals, yaws = thrown(name, 16, dt)
    settle(drones, goals, yaws, 8 if dt < 0.01 else 20)
    np.testing.assert_allclose(drones.state[:, :3], goals, atol=0.02)


def test_a_broken_drone_leaves_the_actions_valid():
    drones = hr.Multirotor(count=2)
    drones.state[1] = np.nan
    actions = hr.Controller(drones).actions((0, 0, 0))
    assert np.abs(actions).max() <= 1
    np.testing.assert_allclose(actions[0], drones.airframe.hover_action, atol=1e-5)


def test_a_bad_target_names_its_drone():
    with pytest.raises(hr.InputError, match="position of drone 1"):
        hr.Controller(hr.Multirotor(count=2)).actions([[0, 0, 0], [0, np.nan, 0]])


@pytest.mark.parametrize("pilot", [hr.Controller, hr.Autopilot])
@pytest.mark.parametrize("command", ["rates", "ideal_rates", "velocity", "position"])
def test_motor_actions_are_never_made_for_another_command(pilot, command):
    with pytest.raises(hr.InputError, match=f'not "{command}"'):
        pilot(hr.Multirotor(command=command))


@pytest.mark.parametrize(
    ("name", "mistake"),
    [
        ("position", lambda: hr.Controller(hr.Multirotor(count=2)).actions([[0, 0, 1], [0, 0]])),
        ("observation_noise", lambda: hr.Multirotor(observation_noise=0.1)),
        ("parameters", lambda: hr.Multirotor(parameters=[1])),
        ("reference", lambda: hr.Multirotor().observe("TrackingPosition", reference=(0, 0, 1))),
    ],
)
def test_an_argument_of_the_wrong_kind_is_named(name, mistake):
    with pytest.raises(hr.InputError, match=name):
        mistake()

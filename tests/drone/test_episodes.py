import numpy as np
import pytest
from scipy.spatial.transform import Rotation

import hyperray as hr
from hyperray.drone.airframes import airframes


@pytest.mark.parametrize("dt", [0.01, 0.005])
@pytest.mark.parametrize("name", airframes())
def test_the_autopilot_reaches_its_target(name, dt):
    drones = hr.Multirotor(name, dt=dt)
    drones.state[0, :3] = (0.5, -0.3, 0.2)
    autopilot = hr.Autopilot(drones)
    for _ in range(round(5 / dt)):
        drones.step(autopilot.actions((0, 0, 0)))
    assert np.linalg.norm(drones.state[0, :3]) < 0.12


@pytest.mark.parametrize("command", ["rates", "ideal_rates"])
@pytest.mark.parametrize("name", airframes())
def test_commanded_rates_are_reached(name, command):
    drones = hr.Multirotor(name, command=command)
    for _ in range(150):
        drones.step([[drones.airframe.hover_action, 0.2, -0.1, 0.25]])
    np.testing.assert_allclose(drones.state[0, 10:13], (1, -0.5, 0.5), atol=0.06)


def test_velocity_is_in_the_heading_frame():
    drones = hr.Multirotor(command="velocity")
    drones.state[0, 3:7] = (0.5**0.5, 0, 0, 0.5**0.5)
    for _ in range(300):
        drones.step([[1, 0, 0.5, 0]])
    np.testing.assert_allclose(drones.state[0, 7:10], (0, 1, 0.5), atol=0.01)


def test_a_perfect_imu_integrates_to_the_truth():
    drones = hr.Multirotor("x500", dt=0.005, command="position", imu=hr.Imu())
    turn, velocity, position, rates = Rotation.identity(), np.zeros(3), np.zeros(3), np.zeros(3)
    for _ in range(2000):
        drones.step([[1, -1, 0.5, 1]])
        force, gyro = drones.imu[0].astype(float).reshape(2, 3)
        turn, rates = turn * Rotation.from_rotvec((rates + gyro) / 2 * 0.005), gyro
        gained = (turn.apply(force) - (0, 0, 9.81)) * 0.005
        position, velocity = position + (velocity + gained / 2) * 0.005, velocity + gained
    assert drones.steps[0] == 2000
    np.testing.assert_allclose(drones.state[0, :3], (1, -1, 0.5), atol=0.01)
    np.testing.assert_allclose(position, drones.state[0, :3], atol=0.05)
    np.testing.assert_allclose(drones.observe("OrientationMahonyWorldZ")[0], (0, 0, 1), atol=0.01)


def test_draws_have_their_stated_spread():
    drones = hr.Multirotor("x500", 20000, imu="x500_fpv_imu")
    drones.step(np.full((20000, 4), drones.airframe.hover_action))
    noise = drones.imu - drones.imu_bias - (0, 0, 9.81, 0, 0, 0)
    np.testing.assert_allclose(noise.std(axis=0), np.repeat([0.28, 0.07], 3), rtol=0.03)
    drones.reset(sample=90)
    moved = drones.state[drones.state[:, 0] != 0]
    assert len(moved) == pytest.approx(18000, abs=200)
    assert moved[:, :3].std() == pytest.approx(12**-0.5, rel=0.02)
    assert 2 * np.arccos(moved[:, 3].clip(0, 1)).mean() == pytest.approx(np.pi / 4, rel=0.02)


def test_a_rollout_ignores_the_batch_other_resets_and_observing():
    def rollout(count):
        drones = hr.Multirotor(
            count=count,
            action_noise=0.1,
            imu="x500_fpv_imu",
            history=3,
            randomization=hr.Randomization(),
            observation_noise={"position": 0.1},
        )
        for step in range(6):
            drones.reset((np.arange(count) > 0) | (step == 2), sample=90)
            drones.step(np.zeros((count, 4)))
            if count > 1:
                drones.observe()
        return drones.observe("Position.Gyro.ActionHistory(3).LinearVelocityDelayed(2).Mass")[0]

    np.testing.assert_array_equal(rollout(1), rollout(21))


def test_history_is_newest_first_and_the_reference_is_subtracted():
    drones = hr.Multirotor(history=3)
    for action in (0.1, 0.2):
        earlier = drones.state[0, 7:10].copy()
        drones.step(np.full((1, 4), action))
    seen = drones.observe(
        "ActionHistory(3).LinearVelocityDelayed(1).TrackingPosition", reference=hr.Lissajous()
    )
    phase = 2 * np.pi * 0.02 / 6.5
    error = drones.state[0, :3] - (0.5 * np.sin(2 * phase), np.sin(phase), 0)
    actions = np.repeat([0.2, 0.1, drones.airframe.hover_action], 4)
    np.testing.assert_allclose(seen[0], np.r_[actions, earlier, error], atol=1e-6)


def test_randomised_drones_hover_and_keep_their_ranges():
    drones = hr.Multirotor(count=500, randomization=hr.Randomization(disturbance=None))
    values, start = drones.parameters, drones.state.copy()
    ratios = values["thrust_curve"].sum(axis=(1, 2)) / (9.81 * values["mass"])
    np.testing.assert_allclose([ratios.min(), ratios.max()], (1.5, 5), atol=0.05)
    assert np.cbrt(values["mass"]).mean() == pytest.approx(np.cbrt([0.02, 5]).mean(), rel=0.05)
    drones.step(2 * start[:, 13:] - 1)
    np.testing.assert_allclose(drones.state, start, atol=1e-4)


@pytest.mark.parametrize(
    ("layout", "expected"),
    [
        ("OrientationWorldZ.Heading.LinearVelocityBodyFrame", (0, 0, 1, 0, 1, 0, -1, 0)),
        ("Mass.ThrustCurves.Inertia.Disturbance", [1] * 13 + [0] * 15),
        ("RotorPositions", np.ravel([(1, -1, 0), (-1, -1, 0), (-1, 1, 0), (1, 1, 0)]) * 0.7),
        ("TrackingLookahead(2,5)", (0.01, 0, 0, 1, 0, 0) * 2),
        ("PoseIntegral", (1e-4, 0, 0, 0.01 * np.pi / 2)),
        ("LinearAccelerationBodyFrameHistory(2)", (0, 0, 9.81, 0, 0, 0)),
        ("LinearAccelerationBodyFrame.LinearVelocityLeaky", (0, 0, 9.81, 0, 0, 0)),
    ],
)
def test_blocks_of_a_drone_that_drifts_to_its_right(layout, expected):
    drones = hr.Multirotor(count=2, imu=hr.Imu(), history=2)
    drones.state[:, 3:8] = (0.5**0.5, 0, 0, 0.5**0.5, 1)
    drones.step(np.full((2, 4), drones.airframe.hover_action))
    np.testing.assert_allclose(drones.observe(layout)[1], expected, atol=1e-5)

"""Biases, disturbances, unusual parameters and references, against their formulas."""

import numpy as np
import pytest

import hyperray as hr


def hover(drones, steps=1):
    for _ in range(steps):
        drones.step(np.full((drones.count, 4), drones.airframe.hover_action))


def test_a_bias_walks_with_the_root_of_time_or_settles_where_it_decays():
    imu = hr.Imu(accelerometer_walk=0.3, gyro_walk=0.5, gyro_bias_time=0.08)
    drones = hr.Multirotor(count=2000, imu=imu)
    hover(drones, 49)
    earlier = drones.imu_bias.copy()
    hover(drones)
    walked, settled = drones.imu_bias[:, :3], drones.imu_bias[:, 3:]
    assert walked.std() == pytest.approx(0.3 * 0.5**0.5, rel=0.04)
    assert settled.std() == pytest.approx(0.5 * (0.08 / 2) ** 0.5, rel=0.04)
    kept = np.corrcoef(earlier[:, 3:].ravel(), settled.ravel())[0, 1]
    assert kept == pytest.approx(np.exp(-0.01 / 0.08), abs=0.015)
    np.testing.assert_allclose(drones.imu - drones.imu_bias - (0, 0, 9.81, 0, 0, 0), 0, atol=2e-3)


def test_a_disturbance_is_drawn_once_an_episode():
    drones = hr.Multirotor(count=4000, parameters={"disturbance": (0.02, 0.01, -2e-6, 1e-6)})
    first = drones.disturbance.copy()
    deviations = np.array([0.01] * 3 + [1e-6, 1e-6, 1e-8])
    scores = (first - np.repeat([0.02, -2e-6], 3)) / deviations
    np.testing.assert_allclose(scores.mean(axis=0), 0, atol=0.06)
    np.testing.assert_allclose(scores.std(axis=0), 1, atol=0.05)
    hover(drones)
    np.testing.assert_allclose(drones.state[:, 7:10], 0.01 * first[:, :3] / 0.0306, atol=1e-5)
    drones.reset(np.arange(4000) % 2 == 0)
    assert ((drones.disturbance == first).all(axis=1) == (np.arange(4000) % 2 == 1)).all()


def test_tilted_rotors_and_a_full_inertia_matrix():
    axes = np.array([(0.6, 0, 0.8), (0, 0.28, 0.96), (0, 0, 1), (-0.28, 0, 0.96)])
    inertia = 1e-5 * np.array([(2, 0.3, -0.2), (0.3, 3, 0.5), (-0.2, 0.5, 4)])
    drones = hr.Multirotor(dt=1e-5, parameters={"thrust_axes": axes, "inertia": inertia})
    rates = drones.state[0, 10:13] = np.array([3.0, -2, 5])
    airframe = drones.airframe
    thrusts = np.polyval(airframe.thrust_curve[::-1], drones.state[0, 13:].astype(float))
    pushes = thrusts[:, None] * axes
    torque = np.cross(airframe.rotor_positions, pushes).sum(axis=0)
    torque[2] += airframe.torque_per_thrust * thrusts @ [-1, 1, -1, 1]
    drones.step(2 * drones.state[:, 13:] - 1)
    spin_up = np.linalg.solve(inertia, torque - np.cross(rates, inertia @ rates))
    np.testing.assert_allclose((drones.state[0, 10:13] - rates) / 1e-5, spin_up, atol=0.1)
    acceleration = pushes.sum(axis=0) / airframe.mass - (0, 0, 9.81)
    np.testing.assert_allclose(drones.state[0, 7:10] / 1e-5, acceleration, atol=1e-2)


def test_random_sizes_and_roll_authority_have_their_distributions():
    drones = hr.Multirotor(count=3000, randomization=hr.Randomization())
    drawn = drones.parameters
    arm = abs(drawn["rotor_positions"][:, 0, 0])
    factor = arm / 0.028 / np.cbrt(drawn["mass"] / 0.0306)
    z = np.where(factor >= 1, factor - 1, 1 - 1 / factor)
    assert (z.mean(), z.std()) == pytest.approx((-0.1, 0.1), abs=0.008)
    np.testing.assert_allclose(drawn["start_range"], 10 * 2**0.5 * arm, rtol=1e-6)
    authority = 2**0.5 * arm * drawn["thrust_curve"][:, 0].sum(axis=1) / drawn["inertia"][:, 0, 0]
    np.testing.assert_allclose(np.quantile(authority, (0, 0.5, 1)), (40, 620, 1200), atol=35)
    assert 40 <= authority.min() < authority.max() <= 1200


def test_a_lissajous_ramps_up_then_plays_backwards():
    figure, times = hr.Lissajous(ramp=2, steps=400), np.array([1, 3])
    positions, velocities = figure.at(np.arange(1600), 0.01)
    phases = 2 * np.pi * np.array([1**2 / 4, 3 - 1]) / 6.5
    expected = np.stack([0.5 * np.sin(2 * phases), np.sin(phases), 0 * phases], axis=1)
    np.testing.assert_allclose(positions[100 * times], expected, atol=1e-12)
    for leg in (slice(0, 400), slice(400, 800)):
        slopes = np.gradient(positions[leg], 0.01, axis=0)
        np.testing.assert_allclose(velocities[leg], slopes, atol=0.01)
    np.testing.assert_array_equal(positions[400:800], positions[:400][::-1])
    np.testing.assert_array_equal(positions[800:], positions[:800])


def test_the_autopilot_turns_to_its_yaw_and_forgets_a_drone_that_is_reset():
    drones = hr.Multirotor("x500", count=2)
    autopilot, goal = hr.Autopilot(drones), {"position": (0.3, 0, 0.2), "yaw": 2.0}
    first = autopilot.actions(**goal)
    drones.step(first)
    for _ in range(700):
        drones.step(autopilot.actions(**goal))
    w, z = drones.state[0, [3, 6]]
    assert 2 * np.arctan2(z, w) == pytest.approx(2, abs=0.15)
    np.testing.assert_allclose(drones.state[0, :3], goal["position"], atol=0.1)
    drones.reset(np.array([True, False]))
    again = autopilot.actions(**goal)
    np.testing.assert_allclose(again[0], first[0], atol=1e-6)
    assert abs(again[1] - first[1]).max() > 1e-3

import json

import numpy as np
import pytest
from scipy.spatial.transform import Rotation

import hyperray as hr
from hyperray import _dynamics
from hyperray.drone.airframes import airframes
from tests.shared_data import SHARED_DATA, needs_shared_data


@pytest.fixture(params=_dynamics.instruction_sets())
def isa(request, monkeypatch):
    monkeypatch.setattr(_dynamics, "instruction_sets", lambda: [request.param])
    return request.param


def reference_step(airframe, state, action, dt, substeps=1, drag=0, force=0, torque=0):
    """One drone's step in float64, straight from the equations of motion."""
    low, high = airframe.command_range
    command = low + (np.clip(action, -1, 1) + 1) / 2 * (high - low)
    inertia = np.array(airframe.inertia)

    def slope(x):
        (w, *axis), velocity, rates, motors = x[3:7], x[7:10], x[10:13], x[13:]
        turn = Rotation.from_quat(x[3:7], scalar_first=True)
        thrusts = np.polyval(airframe.thrust_curve[::-1], motors)
        pushes = np.outer(thrusts, [0, 0, 1])
        moment = np.cross(airframe.rotor_positions, pushes).sum(axis=0) + torque
        moment[2] += airframe.torque_per_thrust * thrusts @ [-1, 1, -1, 1]
        push = pushes.sum(axis=0) - np.multiply(drag, turn.inv().apply(velocity))
        lag = np.where(command >= motors, airframe.rising_time, airframe.falling_time)
        return np.r_[
            velocity,
            -0.5 * np.dot(axis, rates),
            0.5 * (w * rates + np.cross(axis, rates)),
            (turn.apply(push) + force) / airframe.mass - [0, 0, 9.81],
            (moment - np.cross(rates, inertia * rates)) / inertia,
            (command - motors) / lag,
        ]

    x, h = np.array(state, np.float64), dt / substeps
    for _ in range(substeps):
        k1 = slope(x)
        k2 = slope(x + h / 2 * k1)
        k3 = slope(x + h / 2 * k2)
        x = x + h / 6 * (k1 + 2 * k2 + 2 * k3 + slope(x + h * k3))
    x[3:7] /= np.linalg.norm(x[3:7])
    x[13:] = x[13:].clip(low, high)
    return x


def scatter(drones, seed=0):
    rng = np.random.default_rng(seed)
    drones.state[:, :13] = rng.normal(size=(drones.count, 13))
    drones.state[:, 3:7] /= np.linalg.norm(drones.state[:, 3:7], axis=1, keepdims=True)
    drones.state[:, 13:] = rng.uniform(*drones.airframe.command_range, (drones.count, 4))
    return rng.uniform(-1.2, 1.2, (drones.count, 4))


def test_ten_steps_give_the_known_state(isa):
    drones = hr.Multirotor()
    for _ in range(10):
        drones.step([[0.6, 0.4, 0.5, 0.3]])
    expected = [
        *(-0.0000008, 0.0001413, -0.0010368),
        *(0.999892, -0.0144635, -0.0001232, -0.0025991),
        *(-0.0000397, 0.0069125, -0.0300535),
        *(-0.8364263, -0.0085366, -0.1503162),
        *(0.8041012, 0.7710681, 0.7875846, 0.7545515),
    ]
    np.testing.assert_allclose(drones.state[0], expected, atol=5e-6, rtol=0)


@needs_shared_data
def test_open_loop_flights_match_l2f(isa):
    recording = json.loads((SHARED_DATA / "dynamics/crazyflie_l2f.json").read_bytes())
    keys = ("position", "orientation", "linear_velocity", "angular_velocity", "rotor_speeds")
    for episode in recording["episodes"]:
        drones = hr.Multirotor("crazyflie", dt=recording["dt"])
        drones.state[0] = np.concatenate([episode["initial_state"][key] for key in keys])
        assert len(episode["actions"]) >= 100
        for action, state in zip(episode["actions"], episode["states"], strict=True):
            drones.step([action])
            expected = np.concatenate([state[key] for key in keys])
            np.testing.assert_allclose(drones.state[0], expected, atol=1e-3, rtol=0)


@pytest.mark.parametrize("name", airframes())
def test_every_airframe_follows_the_equations(isa, name):
    drag = np.array([0.1, 0.3, 0.7]) * airframes()[name].mass
    drones = hr.Multirotor(name, 3, dt=0.02, substeps=4, drag=drag)
    actions = scatter(drones)
    expected = [
        reference_step(drones.airframe, state, action, 0.02, 4, drag)
        for state, action in zip(drones.state, actions, strict=True)
    ]
    drones.step(actions)
    np.testing.assert_allclose(drones.state, expected, rtol=1e-4, atol=1e-4)


@pytest.mark.parametrize("name", airframes())
def test_hover_thrust_carries_the_weight(name):
    drones = hr.Multirotor(name)
    drones.step(np.full((1, 4), drones.airframe.hover_action))
    assert abs(drones.state[0, 9]) < 1e-6


def test_each_drone_can_have_its_own_parameters(isa):
    kinds = [kind for kind in airframes().values() if kind.command_range == (0, 1)] * 3
    singles = [hr.Multirotor(kind.name).parameters for kind in kinds]
    names = "mass inertia rotor_positions thrust_curve torque_per_thrust rising_time falling_time"
    drones = hr.Multirotor(count=len(kinds))
    drones.override(**{key: [one[key][0] for one in singles] for key in names.split()})
    actions = scatter(drones)
    drones.disturbance[:] = drones.state[:, 7:13] * np.repeat([0.1, 1e-4], 3)
    expected = [
        reference_step(kind, state, action, 0.01, force=push[:3], torque=push[3:])
        for kind, state, action, push in zip(
            kinds, drones.state, actions, drones.disturbance, strict=True
        )
    ]
    drones.step(actions)
    np.testing.assert_allclose(drones.state, expected, rtol=1e-4, atol=1e-4)
    drones.reset(np.arange(len(kinds)) == 0)
    assert drones.parameters["mass"].tolist() == [0.0306] + [kind.mass for kind in kinds[1:]]


def test_a_drone_ignores_its_place_and_the_batch_size(isa):
    batch = hr.Multirotor(count=37)
    actions, start = scatter(batch), batch.state.copy()
    batch.step(actions)
    for index in (0, 5, 17, 36):
        alone = hr.Multirotor()
        alone.state = start[[index]]
        alone.step(actions[[index]])
        assert alone.state[0].tobytes() == batch.state[index].tobytes()


@pytest.mark.parametrize("wild", [np.nan, np.inf, 1e30, 1e5])
def test_a_diverging_drone_stays_finite_and_spoils_no_other(isa, wild):
    calm, mixed = hr.Multirotor(count=9), hr.Multirotor(count=9)
    actions = scatter(calm)
    mixed.state = calm.state
    mixed.state[4] = wild
    for _ in range(20):
        calm.step(actions)
        mixed.step(actions)
        assert np.abs(mixed.state[4]).max() <= 1e5
        assert np.linalg.norm(mixed.state[4, 3:7]) == pytest.approx(1, abs=1e-5)
    np.testing.assert_array_equal(np.delete(mixed.state, 4, 0), np.delete(calm.state, 4, 0))


def test_action_noise_is_seeded_gaussian_and_not_recorded(isa):
    def motors(count, seed):
        drones = hr.Multirotor("x500", count, action_noise=0.1, seed=seed)
        drones.step(np.full((count, 4), 0.25))
        assert (drones.last_action == 0.25).all()
        return drones.state[:, 13:]

    # In one step a motor covers 1 - exp(-dt / T) of the way to its command, (a + 1) / 2.
    expected = 0.1 / 2 * -np.expm1(-0.01 / airframes()["x500"].rising_time)
    assert motors(4000, 0).std() == pytest.approx(expected, rel=0.02)
    np.testing.assert_array_equal(motors(3, 0), motors(50, 0)[:3])
    assert (motors(3, 0) != motors(3, 1)).all()


def test_actions_are_clipped_and_propellers_turn(isa):
    drones = hr.Multirotor("mrs")
    drones.step([[7, -7, 0.5, 0]])
    assert drones.last_action.tolist() == [[1, -1, 0.5, 0]]
    # This airframe's rotor state is in rad/s.
    np.testing.assert_allclose(drones.rotor_phase, drones.state[:, 13:] / 100 % (2 * np.pi), 1e-4)


def test_reset_touches_only_the_masked_drones():
    drones = hr.Multirotor(count=3)
    start, view = drones.state.copy(), drones.state
    drones.step(scatter(drones))
    moved = drones.state.copy()
    drones.reset([False, True, False])
    np.testing.assert_array_equal(view, [moved[0], start[1], moved[2]])
    assert drones.last_action.any(axis=1).tolist() == [True, False, True]
    drones.reset()
    np.testing.assert_array_equal(view, start)


@pytest.mark.parametrize("wrong", [np.nan, np.inf])
def test_a_bad_action_names_its_drone_and_moves_none(wrong):
    drones = hr.Multirotor(count=20)
    start, actions = drones.state.copy(), np.zeros((20, 4))
    actions[17, 2] = wrong
    with pytest.raises(hr.InputError, match="drone 17"):
        drones.step(actions)
    np.testing.assert_array_equal(drones.state, start)


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda: hr.Multirotor("crazyfly"), "Did you mean 'crazyflie'"),
        (lambda: hr.Multirotor(count=0), "count"),
        (lambda: hr.Multirotor(count=10**13), "GiB"),
        (lambda: hr.Multirotor(dt=0), "dt"),
        (lambda: hr.Multirotor(dt=0.5), "raise substeps"),
        (lambda: hr.Multirotor(drag=-1), "drag"),
        (lambda: hr.Multirotor(action_noise=-1), "action_noise"),
        (lambda: hr.Multirotor(count=2).step(np.zeros((3, 4))), r"\(2, 4\), not shape \(3, 4\)"),
        (lambda: hr.Multirotor(count=2).reset([0, 1]), "boolean"),
    ],
)
def test_mistakes_are_named(mistake, message):
    with pytest.raises(hr.HyperrayError, match=message):
        mistake()

import numpy as np
import pytest

import hyperray as hr
from hyperray.drone.engine import COMMANDS
from tests.drone.test_airframe_files import hold


@pytest.mark.parametrize("substeps", [1, 2])
@pytest.mark.parametrize("airframe", ["x500", "hexacopter"])
def test_a_delay_may_be_any_fraction_of_a_step(airframe, substeps):
    """Against steps of 1 ms, whose actions are delayed here."""
    delays = np.array([0, 3, 10, 17, 25, 40])
    late = hr.Multirotor(airframe, 6, substeps=substeps, parameters={"action_delay": delays / 1e3})
    fine, frame = hr.Multirotor(airframe, 6, 1e-3), late.airframe
    actions = frame.hover_action + np.random.default_rng(0).uniform(-0.4, 0.4, (20, frame.rotors))
    timeline = np.vstack([np.full((40, frame.rotors), frame.hover_action), actions.repeat(10, 0)])
    for action in actions:
        late.step(np.tile(action, (6, 1)))
    for tick in range(200):
        fine.step(timeline[40 + tick - delays])
    np.testing.assert_allclose(late.state, fine.state, atol=2e-4)
    np.testing.assert_allclose(late.last_action, np.tile(actions[-1], (6, 1)), atol=1e-6)


@pytest.mark.parametrize("command", COMMANDS)
def test_a_drone_goes_on_as_it_is_until_its_first_command_arrives(command):
    late, prompt = (hr.Multirotor("x500", command=command, action_delay=s) for s in (0.05, 0))
    for drones in late, prompt:
        drones.step([[1, 1, -1, 0]])
        drones.reset()
        drones.state[:, :3] = 1, 2, 3
    start, action = late.state.copy(), [[0.5, 0.2, 0.3, 0.4]]
    for _ in range(5):
        late.step(action)
    np.testing.assert_allclose(late.state, start, atol=1e-5)
    for drones in [late, prompt] * 10:
        drones.step(action)
    np.testing.assert_allclose(late.state, prompt.state, atol=1e-4)


@pytest.mark.parametrize("airframe", ["crazyflie", "racer", "hexacopter"])
def test_the_controller_flies_through_a_delay(airframe):
    drones = hr.Multirotor(airframe, 20, action_delay=(0, 0.06))
    np.testing.assert_allclose(hold(drones, (1, 0, 1), 6)[:, :3], [(1, 0, 1)] * 20, atol=0.01)


def test_each_episode_draws_its_delays():
    drones = hr.Multirotor(count=2000, action_delay=(0.01, 0.04), state_delay=(0, 0.02))
    first = drones.parameters
    for name, (low, high) in {"action_delay": (0.01, 0.04), "state_delay": (0, 0.02)}.items():
        shares = np.quantile(first[name], [0, 0.5, 1])
        np.testing.assert_allclose(shares, np.linspace(low, high, 3), atol=1e-3)
    drones.reset()
    assert abs(np.corrcoef(first["action_delay"], drones.parameters["action_delay"])[0, 1]) < 0.1


def test_the_observed_state_is_late_and_the_flight_is_unchanged():
    late, prompt = hr.Multirotor(state_delay=0.025), hr.Multirotor()
    layout = "Position.OrientationQuaternion.LinearVelocity.AngularVelocity"
    for drones in late, prompt:
        drones.reset(sample=30)
        drones.state[:, :3] += 5
    states = [prompt.observe(layout)] * 4
    for _ in range(10):
        expected = (states[-3] + states[-4]) / 2
        expected[:, 3:7] /= np.linalg.norm(expected[:, 3:7])
        np.testing.assert_allclose(late.observe(layout), expected, atol=1e-5)
        for drones in late, prompt:
            drones.step([[0.9, 0.5, 0.5, 0.7]])
        states.append(prompt.observe(layout))
    np.testing.assert_array_equal(late.observe(layout, privileged=True), states[-1])


def test_an_override_brings_a_delay_that_is_saved_and_ends_at_the_reset():
    drones, twin = hr.Multirotor(count=2), hr.Multirotor(count=2)
    first = drones.get_state()
    assert first["version"] == 1
    drones.step(np.full((2, 4), drones.airframe.hover_action))
    drones.override([True, False], action_delay=0.03)
    for _ in range(3):
        drones.step(np.ones((2, 4)))
    assert drones.state[0, 13] == pytest.approx(drones.airframe.hover_state)
    assert drones.state[1, 13] > 0.88
    saved = drones.get_state()
    with pytest.raises(hr.InputError, match="state"):
        twin.set_state(saved | {"state": np.zeros(3)})
    np.testing.assert_equal(twin.get_state(), first)
    twin.set_state(saved)
    for each in drones, twin:
        each.step(np.zeros((2, 4)))
    np.testing.assert_equal(twin.get_state(), drones.get_state())
    drones.reset()
    assert not drones.parameters["action_delay"].any()
    drones.set_state(first)
    np.testing.assert_equal(drones.get_state(), first)


@pytest.mark.parametrize("delay", [-0.01, 20, (0.02, 0.01), (0, 0.01, 0.02), "10 ms"])
def test_a_wrong_delay_is_named(delay):
    with pytest.raises(hr.InputError, match="action_delay"):
        hr.Multirotor(action_delay=delay)

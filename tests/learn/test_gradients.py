"""The PyTorch dynamics fly as the kernels do, and their gradients are those of differences."""

import numpy as np
import pytest
import torch

import hyperray as hr
from hyperray.gradients import Dynamics, clearance

COMMANDS = ("motors", "rates", "ideal_rates", "velocity", "position")


def flight(airframe, command, steps=25, **options):
    drones = hr.Multirotor(airframe, 3, 0.01, command=command, substeps=2, seed=1, **options)
    stream = np.random.default_rng(0)
    drones.state[:, 7:13] = stream.normal(0, 1.5, (3, 6))
    width = drones.airframe.rotors if command == "motors" else 4
    actions = stream.uniform(-0.6, 0.6, (steps // 5, 3, width)).repeat(5, axis=0)
    return drones, torch.tensor(drones.state).double(), torch.tensor(actions)


def flown(drones, actions):
    return np.array([(drones.step(each), drones.state.copy())[1] for each in actions.numpy()])


@pytest.mark.parametrize("command", COMMANDS)
@pytest.mark.parametrize(
    ("airframe", "options"),
    [
        ("crazyflie", {"drag": 0.002, "randomization": hr.Randomization(mass=(0.03, 0.05))}),
        ("racer", {"wind": hr.Wind(mean=(3, 1, 0), variation=1), "spread": 0.15}),
        ("hexacopter", {}),
    ],
)
def test_it_flies_as_the_kernels_do(airframe, options, command):
    drones, state, actions = flight(airframe, command, **options)
    states = Dynamics(drones, dtype=torch.float64).rollout(state, actions)
    np.testing.assert_allclose(states, flown(drones, actions), atol=5e-4, rtol=1e-3)


def score(states):
    return (states * torch.linspace(-1, 1, states.shape[2])).sum() / len(states)


@pytest.mark.parametrize("command", COMMANDS)
def test_gradients_match_finite_differences(command):
    drones, state, actions = flight("racer", command, 10, wind=hr.Wind(mean=(2, 0, 0)))
    model = Dynamics(drones, dtype=torch.float64)
    inputs = {"state": state, "actions": actions, **model.parameters}
    for tensor in inputs.values():
        tensor.requires_grad_()
    gradients = torch.autograd.grad(
        score(model.rollout(state, actions)), list(inputs.values()), materialize_grads=True
    )
    stream = torch.Generator().manual_seed(0)
    for (name, tensor), gradient in zip(inputs.items(), gradients, strict=True):
        way = (
            torch.randn(tensor.shape, generator=stream, dtype=torch.float64)
            * 1e-7
            * (tensor.abs().max().item() or 1)
        )
        with torch.no_grad():
            ends = []
            for sign in (1, -2):
                tensor += sign * way
                ends.append(score(model.rollout(state, actions)).item())
            tensor += way
        assert (gradient * way).sum().item() == pytest.approx(
            (ends[0] - ends[1]) / 2, rel=1e-3, abs=1e-13
        ), name


def test_the_gradient_in_the_mass_is_that_of_the_kernels_own_flights():
    def height(mass):
        drones, _, actions = flight("x500", "velocity", spread=0)
        drones.override(mass=mass)
        return flown(drones, actions)[-1, :, 2].sum(dtype=float)

    drones, state, actions = flight("x500", "velocity", spread=0)
    model = Dynamics(drones, dtype=torch.float64)
    mass = model.parameters["mass"].requires_grad_()
    model.rollout(state, actions)[-1, :, 2].sum().backward()
    own = drones.airframe.mass
    assert mass.grad.sum() == pytest.approx(
        (height(own + 0.005) - height(own - 0.005)) / 0.01, rel=1e-3
    )


def test_a_hover_has_finite_gradients():
    for command in COMMANDS:
        drones = hr.Multirotor("racer", command=command)
        actions = torch.zeros(3, 1, 4, requires_grad=True)
        Dynamics(drones).rollout(drones.state, actions).sum().backward()
        assert actions.grad.isfinite().all()
        assert actions.grad.any()


def test_clearance_grows_away_from_the_nearest_point_of_a_box():
    points = torch.tensor(
        [(2, 0.1, 0.2), (1.5, 1.5, 0), (-1, 1.5, 2), (9, 9, 9)], requires_grad=True
    )
    with hr.Renderer(hr.Scene([hr.Instance(hr.shapes.box(1))]), "cpu") as renderer:
        distances = clearance(renderer, points, max_distance=5)
    expected = (points - points.clamp(-0.5, 0.5)).norm(dim=1).clamp(max=5)
    torch.testing.assert_close(distances, expected)
    torch.testing.assert_close(
        *(torch.autograd.grad(each.sum(), points)[0] for each in (distances, expected))
    )


def test_what_it_has_no_model_of_is_refused():
    with pytest.raises(hr.InputError, match="an action delay"):
        Dynamics(hr.Multirotor(action_delay=0.02))
    with pytest.raises(hr.InputError, match=r"\(T, N, 4\)"):
        Dynamics(hr.Multirotor()).rollout(torch.zeros(1, 17), torch.zeros(1, 4))

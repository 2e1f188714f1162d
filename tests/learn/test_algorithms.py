"""The algorithms' arithmetic, against answers on paper and PyTorch's own classes."""

import copy
import math

import numpy as np
import pytest
import torch
from torch import distributions

from hyperray.learn.algorithms.adam import Adam
from hyperray.learn.algorithms.encoders import Standardize
from hyperray.learn.algorithms.rollout import advantages
from hyperray.learn.algorithms.sac import squashed_sample
from tests.learn.helpers import TINY, advance, learner
from tests.learn.toys import named

pytestmark = pytest.mark.usefixtures("one_thread")


@pytest.fixture(autouse=True)
def _seeded():
    torch.manual_seed(0)


def test_advantages_on_paper():
    # A time limit after the second step and a termination after the third. With both factors ½ the
    # errors are 1 + 10 − 10, 2 + 50 − 20, 3 + 0 − 30 and 4 + 25 − 40.
    columns = (
        [1.0, 2, 3, 4],
        [10.0, 20, 30, 40],
        [20.0, 100, 777, 50],
        [False, False, True, False],
        [False, True, True, False],
    )
    found = advantages(*(torch.tensor(column)[:, None] for column in columns), 0.5, 0.5)
    assert found.flatten().tolist() == [1 + 32 / 4, 32, -27, -11]


def test_with_lambda_1_an_advantage_is_the_discounted_return_less_the_value():
    rewards, values = torch.rand(6, 3), torch.rand(7, 3)
    never = torch.zeros(6, 3, dtype=torch.bool)
    found = advantages(rewards, values[:-1], values[1:], never, never, 0.9, 1)
    expected = 0.9 ** torch.arange(7.0) @ torch.cat([rewards, values[-1:]]) - values[0]
    torch.testing.assert_close(found[0], expected)


@pytest.mark.parametrize("memory", [0, 5])
def test_an_ended_episode_bootstraps_from_its_own_last_observation(memory):
    ppo = learner(named("Toy"), "ppo", **TINY["ppo"], memory=memory)
    with torch.no_grad():
        ppo._collect(0)
        values, following, _ = ppo.rollout.values(ppo.critic, torch.zeros(4, memory))
        episode = {"state": torch.linspace(0, 1, 4).view(4, 1, 1)}
        no_starts = torch.zeros(4, 1, dtype=torch.bool)
        alone = ppo.critic.unroll(episode, torch.zeros(1, memory), no_starts)[0].flatten()
    ages = torch.arange(8) % 3
    assert ppo.rollout.ended[:, 2].tolist() == (ages == 2).tolist()
    torch.testing.assert_close(values[:, 2], alone[ages])
    torch.testing.assert_close(following[:, 2], alone[ages + 1])


# Each step pays 1 and the discount is ½, so an endless life is worth 2 and a single step 1.
@pytest.mark.parametrize("algo", ["ppo", "sac", "td3"])
@pytest.mark.parametrize(
    ("ending", "switch", "worth"),
    [("truncated", False, 2), ("terminated", False, 1), ("terminated", True, 2)],
)
def test_time_limits_bootstrap_and_terminations_do_not(algo, ending, switch, worth):
    settings = {"gamma": 0.5, "bootstrap_terminations": switch, "critic_learning_rate": 0.02}
    settings |= {"critic_hidden": 8, "hidden": 4, "decay_steps": 480, **TINY[algo]}
    settings |= {"normalize_values": False} if algo == "ppo" else {"polyak": 0.5}
    settings |= {"initial_alpha": 1e-6} if algo == "sac" else {}
    options = {"length": 1, "ending": ending, "clock": False}
    trained = advance(
        learner(named("Toy"), algo, options, **settings), 25 if algo == "ppo" else 120
    )
    seen = {"state": torch.zeros(1, 1)}
    value = (
        trained.critic(seen)
        if algo == "ppo"
        else trained.critics[1](seen, trained.actor(seen)[:, :1].tanh())
    )
    assert value.item() == pytest.approx(worth, abs=0.1)


def test_replay_holds_final_observations_and_wraps_round():
    td3 = advance(learner(named("Toy"), "td3", num_envs=2, capacity=9, warmup=99), 6)
    before, after, _, _, alive = td3.replay.take(slice(None))
    # Eight rows, two a step: the fifth and sixth steps have replaced the first two.
    assert (3 * before["state"]).flatten().tolist() == [1, 1, 2, 2, 2, 2, 0, 0]
    assert (3 * after["state"]).flatten().tolist() == [2, 2, 3, 3, 3, 3, 1, 1]
    assert alive.all()


@pytest.mark.parametrize("max_norm", [0, 0.1])
def test_adam_is_pytorchs(max_norm):
    ours = torch.nn.Sequential(torch.nn.Linear(3, 4), torch.nn.Tanh(), torch.nn.Linear(4, 2))
    theirs, inputs = copy.deepcopy(ours), torch.randn(5, 3)
    adam, reference = (
        Adam(ours.parameters(), max_norm),
        torch.optim.Adam(theirs.parameters(), 0.01, eps=1e-7),
    )
    for _ in range(20):
        adam.minimize(ours(inputs).square().sum(), 0.01)
        reference.zero_grad()
        theirs(inputs).square().sum().backward()
        torch.nn.utils.clip_grad_norm_(theirs.parameters(), max_norm or math.inf)
        reference.step()
    torch.testing.assert_close(ours.state_dict(), theirs.state_dict())


def test_the_policy_gradient_is_the_clipped_objectives_for_each_agent():
    ppo = learner("Bottleneck", "ppo", **TINY["ppo"], entropy=0.03)
    old, gains = 0.3 * torch.randn(200, 2, 2), torch.randn(200)
    actions, means = (
        old + 0.5 * torch.randn_like(old),
        (old + 0.1 * torch.randn_like(old)).requires_grad_(),
    )
    before = distributions.Normal(old, 0.5).log_prob(actions).sum(-1)
    batch = {
        "actions": actions,
        "advantages": gains,
        "log_probabilities": before + math.log(math.tau),
    }
    policy = distributions.Normal(means, ppo.log_std.exp())
    ratio = (policy.log_prob(actions).sum(-1) - before).exp()
    assert 0.2 < ((ratio - 1).abs() > 0.2).float().mean() < 0.8
    gains = ((gains - gains.mean()) / gains.std(correction=0))[:, None]
    objective = torch.minimum(ratio * gains, ratio.clamp(0.8, 1.2) * gains).mean()
    expected = -objective - 0.03 * policy.entropy().sum(-1).mean()
    torch.testing.assert_close(
        torch.autograd.grad(ppo._policy_loss(means, batch), [means, ppo.log_std]),
        torch.autograd.grad(expected, [means, ppo.log_std]),
    )


@pytest.mark.parametrize("env", ["Memory", "Bottleneck"])
def test_a_recurrent_update_starts_from_the_policy_that_acted(env):
    settings = TINY["ppo"] | {"memory": 6, "epochs": 1, "minibatch": 32}
    ppo = advance(learner(env, "ppo", {"max_episode_steps": 5}, **settings), 2)
    with torch.no_grad():
        ppo._collect(0)
        ((means, _, batch),) = ppo._minibatches(ppo._samples(0)[0])
    torch.testing.assert_close(means, batch["means"], rtol=0, atol=1e-7)


def test_a_squashed_samples_density_is_pytorchs():
    means, log_std, noise = 0.4 * torch.randn(3, 50, 2)
    actions, log_probability = squashed_sample(means, log_std, noise)
    gaussian = distributions.Normal(means, log_std.exp())
    squashed = distributions.TransformedDistribution(gaussian, [distributions.TanhTransform()])
    torch.testing.assert_close(
        log_probability, squashed.log_prob(actions).sum(1), atol=1e-3, rtol=0
    )


def test_normalization_in_parts_is_that_of_the_whole():
    rows, standardize = torch.randn(50, 3) * torch.tensor([5, 1, 0]) + 1000, Standardize(3)
    for part in rows.split([1, 30, 19]):
        standardize.fit(part)
    np.testing.assert_allclose(standardize.mean, rows.double().mean(0))
    spreads = rows.double().std(0, correction=0) + torch.tensor([0, 0, 1])  # a constant is left
    np.testing.assert_allclose(standardize.precision, 1 / spreads, rtol=1e-6)


@pytest.mark.parametrize("memory", [0, 4])
def test_drifting_observation_statistics_leave_a_trained_policy_alone(memory):
    ppo = advance(learner("Pendulum", "ppo", **TINY["ppo"], memory=memory), 1)
    probe = {"state": torch.randn(2, 4, 3)}, torch.zeros(4, memory), torch.zeros(2, 4, dtype=bool)
    before = [network.unroll(*probe)[0] for network in (ppo.actor, ppo.critic)]
    ppo.rollout.observations["state"].mul_(3).add_(5)
    ppo._fit_normalization(10_000)
    assert ppo.actor.encoders[0].standardize.mean.min() > 1
    torch.testing.assert_close([net.unroll(*probe)[0] for net in (ppo.actor, ppo.critic)], before)


def test_new_return_statistics_leave_the_critics_values_alone():
    ppo = advance(learner("Pendulum", "ppo", **TINY["ppo"]), 1)

    def values():
        return ppo.critic(ppo.worlds.observation) / ppo._returns.precision + ppo._returns.mean

    with torch.no_grad():
        before, mean = values(), ppo._returns.mean.item()
        ppo._fit_returns(100 + 50 * torch.randn(99))
        assert ppo._returns.mean.item() > mean + 50
        torch.testing.assert_close(values(), before, atol=1e-3, rtol=0)


def test_the_adaptive_rate_follows_the_divergence():
    ppo = learner("Pendulum", "ppo", **TINY["ppo"], adaptive_rate=True)
    rates = [ppo._adapted(0.005, kl) for kl in (0.017, 0.015, 0.005, 0.003, 0.003, 0.003)]
    assert rates == pytest.approx([0.005 / 1.5] * 3 + [0.005, 0.0075, 0.01])


def test_only_the_critic_reads_the_privileged_observation():
    ppo = learner("ReacherVisual", "ppo", **TINY["ppo"])
    assert (list(ppo.actor.inputs), list(ppo.critic.inputs)) == (["rgb"], ["privileged"])
    ppo = learner("ReacherVisual", "ppo", **TINY["ppo"], privileged=False)
    assert list(ppo.critic.inputs) == ["rgb"]


def test_shaping_pays_for_progress_but_is_not_in_the_return():
    worlds = learner("Bottleneck", "ppo", {"max_episode_steps": 3}, **TINY["ppo"], shaping=2).worlds
    start = worlds.observation["state"]
    steps = [worlds.step(torch.ones(4, 2, 2)) for _ in range(3)]

    def way(state):
        x, y = (state[..., :2] + 0.7 * state[..., 3:5]).unbind(-1)
        return torch.hypot(9 - x, 1.5 * (y - 10)).sum(1)

    gained = way(start) - way(steps[-1].reached["state"])
    assert gained.abs().min() > 1e-3
    torch.testing.assert_close(sum(step.reward for step in steps), 2 * gained, atol=1e-4, rtol=0)
    assert worlds.report()["train/return"] == 0


def test_image_features_stay_bounded_however_large_the_weights():
    ppo = learner("ReacherVisual", "ppo", **TINY["ppo"])
    (encoder,) = ppo.actor.encoders
    with torch.no_grad():
        encoder.dense.weight.mul_(1000)
        torch.testing.assert_close(encoder(ppo.worlds.observation).square().mean(1), torch.ones(4))


def test_imitation_starts_from_the_experts_mean_action():
    few = {"num_envs": 2, "rollout": 2}  # so that their mean is not near the middle
    ppo = advance(learner(named("Aim"), "ppo", **few, imitation=1, learning_rate=1e-9), 1)
    mean = ppo.rollout.expert.mean().item()
    assert abs(mean) > 0.01
    assert ppo.actor.mlp[-1].bias.item() == pytest.approx(mean, abs=1e-6)

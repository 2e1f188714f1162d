"""Proximal policy optimisation, with an optional pull toward the task's expert."""

import math
from collections.abc import Iterator

import torch
from torch import Tensor, nn
from torch.nn.functional import mse_loss

from hyperray.core.errors import InputError
from hyperray.learn.algorithms.adam import Adam
from hyperray.learn.algorithms.encoders import Standardize
from hyperray.learn.algorithms.learner import Learner, Values, rows
from hyperray.learn.algorithms.networks import Network
from hyperray.learn.algorithms.rollout import Rollout, advantages
from hyperray.learn.environments.layout import PRIVILEGED
from hyperray.learn.environments.worlds import Observation, Worlds
from hyperray.learn.settings import PPOSettings, fade
from hyperray.policy.checkpoint import Checkpoint

_RATE_RANGE, _RATE_FACTOR = (1e-6, 1e-2), 1.5
_LARGEST_LOG_RATIO = 20.0
_SCALING_ITERATIONS = 8  # in which the inputs find their scale

Samples = dict[str, Tensor]


class PPO(Learner):
    def __init__(self, worlds: Worlds, settings: PPOSettings, seed: int) -> None:
        super().__init__(worlds, seed)
        self.settings, layout, device = settings, self.layout, self.device
        self._uses_expert = bool(settings.imitation or settings.expert_steps)
        if self._uses_expert and not worlds.has_expert:
            raise InputError("imitation and expert_steps need an environment with expert_actions()")
        if not (settings.reinforcement or settings.imitation):
            raise InputError("reinforcement and imitation are both 0, so nothing would be learned")
        size, memory = len(layout.low), settings.memory
        self.actor = Network(layout.actor, settings.hidden, size, settings, memory=memory)
        with torch.no_grad():  # so that the first actions are noise about the middle
            for parameter in self.actor.mlp[-1].parameters():
                parameter.mul_(0.01)
        # A critic that sees only what the actor sees needs a memory as much.
        memory = 0 if PRIVILEGED in layout.critic else memory
        self.critic = Network(layout.critic, settings.critic_hidden, 1, settings, memory=memory)
        self.actor.to(device)
        self.critic.to(device)
        self.log_std = nn.Parameter(
            torch.full([size], math.log(settings.initial_std), device=device)
        )
        self._returns = Standardize(1).to(device)
        limit = settings.max_gradient_norm
        self._actor_adam = Adam([*self.actor.parameters(), self.log_std], limit)
        self._critic_adam = Adam(self.critic.parameters(), limit)
        self.rollout = Rollout(worlds, settings.rollout)
        self._carried = Values(
            log_std=self.log_std,
            actor=torch.zeros(worlds.count, *layout.agent_axis, settings.memory, device=device),
            critic=torch.zeros(worlds.count, memory, device=device),
            starts=torch.ones(worlds.count, dtype=torch.bool, device=device),
            adaptation=torch.ones((), dtype=torch.float64),
        )
        self.networks = {
            "actor": (self.actor, self._actor_adam),
            "critic": (self.critic, self._critic_adam),
        }
        self.parts = {
            "actor": self.actor,
            "critic": self.critic,
            "actor_adam": self._actor_adam,
            "critic_adam": self._critic_adam,
            "returns": self._returns,
            "carried": self._carried,
        }
        self._metrics: dict[str, float] = {}

    def report(self) -> dict[str, float]:
        return self._metrics

    def actor_layers(self) -> Checkpoint:
        return self.actor.checkpoint_layers(log_std=self.log_std)

    def _advance(self, step: int) -> None:
        settings, rollout, carried = self.settings, self.rollout, self._carried
        # The expert flies the first `flown` worlds, whose actions say nothing about the policy's.
        share = fade(step, settings.expert_steps, 0) if settings.expert_steps else 0
        flown = round(share * self.worlds.count)
        with torch.no_grad():
            actor_hidden = self._collect(flown)
            if settings.normalize_observations and step == 0:
                self._fit_normalization(step)
            if settings.imitation and step == 0:
                self._centre_on_expert()
            samples, critic_hidden = self._samples(flown)
        self._update(samples, step)
        with torch.no_grad():
            # Only now, or the policy would have changed between acting and learning.
            if settings.normalize_observations and settings.update_normalization and step:
                self._fit_normalization(step)
        carried.update(actor=actor_hidden, critic=critic_hidden, starts=rollout.starts[-1].clone())
        self.require_finite()

    def _collect(self, flown: int) -> Tensor:
        rollout, worlds, hidden = self.rollout, self.worlds, self._carried["actor"]
        rollout.begin(worlds.observation, self._carried["starts"])
        noise = self._normal(*rollout.actions.shape).mul_(self.log_std.exp())
        for step in range(self.settings.rollout):
            if self.actor.memory:
                seen = {name: tensor[None] for name, tensor in worlds.observation.items()}
                (mean,), (hidden,) = self.actor.unroll(seen, hidden, rollout.starts[step, None])
            else:
                mean = self.actor.forward(worlds.observation)
            rollout.means[step] = mean
            actions = torch.add(mean, noise[step], out=rollout.actions[step])
            if self._uses_expert:
                rollout.expert[step] = expert = worlds.expert_actions()
                actions[:flown] = expert[:flown] + noise[step, :flown]
            transition = worlds.step(actions)
            rollout.add(step, transition, worlds.observation)
        return hidden

    def _fit_normalization(self, step: int) -> None:
        # As a policy settles, the statistics drift, and would undo it where it now seldom goes.
        keep_outputs = step >= _SCALING_ITERATIONS * self.settings.stride
        seen = {name: tensor[:-1] for name, tensor in self.rollout.observations.items()}
        self.actor.fit(seen, keep_outputs)
        self.critic.fit(seen, keep_outputs)

    def _centre_on_expert(self) -> None:
        """Or the first updates would bend every layer to give the expert's mean action."""
        _, bias = self.actor.mlp[-1].parameters()
        bias.copy_(self.rollout.expert.flatten(0, -2).mean(0))

    def _samples(self, flown: int) -> tuple[Samples, Tensor]:
        """What the losses need, (T, N, ...), and the critic's next hidden state."""
        settings, rollout, returns = self.settings, self.rollout, self._returns
        values, following, hidden = rollout.values(self.critic, self._carried["critic"])
        values, following = (v / returns.precision + returns.mean for v in (values, following))
        terminated = rollout.terminated & (not settings.bootstrap_terminations)
        rewards = rollout.rewards * settings.reward_scale
        gains = advantages(
            rewards,
            values,
            following,
            terminated,
            rollout.ended,
            settings.gamma,
            settings.gae_lambda,
        )
        targets = gains + values
        if settings.normalize_values:
            self._fit_returns(targets)
        samples = {
            "actions": rollout.actions,
            "means": rollout.means,
            "log_probabilities": _log_probability(rollout.actions, rollout.means, self.log_std),
            "advantages": gains,
            "targets": returns.forward(targets[..., None]),
        }
        if settings.imitation:
            samples["expert"] = rollout.expert
        if flown:
            samples["own"] = torch.ones_like(gains)
            samples["own"][:, :flown] = 0
        return samples, hidden

    def _fit_returns(self, targets: Tensor) -> None:
        """Rescale the critic's last layer with the statistics, so that its values stay the same."""
        returns, (weight, bias) = self._returns, self.critic.mlp[-1].parameters()
        mean, precision = returns.mean.clone(), returns.precision.clone()
        fitted = bool(returns.sums[0])
        returns.fit(targets)
        if fitted:
            weight.mul_(returns.precision / precision)
            bias.copy_(returns.forward(bias / precision + mean))

    def _minibatches(self, samples: Samples) -> Iterator[tuple[Tensor, Tensor, Samples]]:
        """The actor's and critic's outputs and the samples, each with one leading axis."""
        settings, rollout, carried = self.settings, self.rollout, self._carried
        seen: Observation = {name: tensor[:-1] for name, tensor in rollout.observations.items()}
        if settings.memory:  # whole rollouts of some worlds
            count, size = self.worlds.count, max(settings.minibatch // settings.rollout, 1)
        else:
            count, size = settings.stride, settings.minibatch
            seen, samples = _merged(seen), _merged(samples)
        for _ in range(settings.epochs):
            order = torch.randperm(count, generator=self._generator, device=self.device)
            for index in order.tensor_split(max(round(count / size), 1)):
                if not settings.memory:
                    part = rows(seen, index)
                    yield self.actor.forward(part), self.critic.forward(part), rows(samples, index)
                    continue
                part, starts = rows(seen, index, 1), rollout.starts[:-1, index]
                means, _ = self.actor.unroll(part, carried["actor"][index], starts)
                values, _ = self.critic.unroll(part, carried["critic"][index], starts)
                yield means.flatten(0, 1), values.flatten(0, 1), _merged(rows(samples, index, 1))

    def _update(self, samples: Samples, step: int) -> None:
        settings, share = self.settings, self.settings.rate_share(step)
        imitation = settings.imitation * fade(
            step, settings.imitation_steps, settings.final_imitation
        )
        old_log_std = self.log_std.detach().clone()
        for means, values, batch in self._minibatches(samples):
            loss = settings.reinforcement * self._policy_loss(means, batch)
            if imitation:
                loss = loss + imitation * mse_loss(means, batch["expert"])
            rate = settings.learning_rate * share
            if settings.adaptive_rate:
                rate = self._adapted(rate, self._divergence(means, batch, old_log_std))
            self._actor_adam.minimize(loss, rate)
            error = mse_loss(values, batch["targets"])
            self._critic_adam.minimize(0.5 * error, settings.critic_learning_rate * share)
        self._metrics = {
            "ppo/step": step // settings.stride + 1,
            "ppo/critic_loss": 0.5 * error.item(),
            "ppo/policy_kl": self._divergence(means, batch, old_log_std),
            "ppo/learning_rate": rate,
            "actor/log_std": self.log_std.mean().item(),
        }
        if settings.imitation:
            self._metrics["ppo/imitation_loss"] = mse_loss(means, batch["expert"]).item()

    def _policy_loss(self, means: Tensor, batch: Samples) -> Tensor:
        """The clipped objective and the entropy bonus. Each agent has a ratio of its own."""
        gains, clip = batch["advantages"], self.settings.clip
        if len(gains) > 1:
            gains = (gains - gains.mean()) / (gains.std(correction=0) + 1e-8)
        if "own" in batch:
            gains = gains * batch["own"]
        gains = gains[:, None] if self.layout.agent_axis else gains
        change = (
            _log_probability(batch["actions"], means, self.log_std) - batch["log_probabilities"]
        )
        with torch.no_grad():
            # The gradient of min(r·A, clip(r)·A) is r·A·∇log r where the clip is idle, and else 0.
            ratio = change.clamp(max=_LARGEST_LOG_RATIO).exp_()
            weights = ratio * gains * ((ratio - 1) * gains.sign() <= clip)
        return -(weights * change).mean() - self.settings.entropy * self.log_std.sum()

    @torch.no_grad()
    def _divergence(self, means: Tensor, batch: Samples, old_log_std: Tensor) -> float:
        """The mean KL divergence from the policy that acted to the present one."""
        spread = (2 * old_log_std).exp() + (means - batch["means"]).square()
        terms = self.log_std - old_log_std + 0.5 * spread * (-2 * self.log_std).exp() - 0.5
        return terms.sum(-1).mean().item()

    def _adapted(self, rate: float, divergence: float) -> float:
        adaptation, target = self._carried["adaptation"], self.settings.target_kl
        power = (divergence < target / 2) - (divergence > target * 2)
        adapted = rate * adaptation.item() * _RATE_FACTOR**power
        adapted = min(max(adapted, _RATE_RANGE[0]), _RATE_RANGE[1])
        adaptation.fill_(adapted / rate if rate else 1)
        return adapted if rate else 0.0


def _log_probability(actions: Tensor, means: Tensor, log_std: Tensor) -> Tensor:
    """Of a diagonal Gaussian, without the constant."""
    return -0.5 * ((actions - means) * (-log_std).exp()).square().sum(-1) - log_std.sum()


def _merged(tensors: Samples) -> Samples:
    return {name: tensor.flatten(0, 1) for name, tensor in tensors.items()}

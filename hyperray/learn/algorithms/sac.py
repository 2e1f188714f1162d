"""Soft actor-critic, with a learned temperature."""

import math

import torch
from torch import Tensor, nn

from hyperray.learn.algorithms.adam import Adam
from hyperray.learn.algorithms.histories import Seen
from hyperray.learn.algorithms.learner import Values
from hyperray.learn.algorithms.off_policy import OffPolicy, lower_value
from hyperray.learn.environments.worlds import Worlds
from hyperray.learn.settings import SACSettings
from hyperray.policy.checkpoint import Checkpoint

LOG_STD_RANGE = (-20.0, 2.0)


class SAC(OffPolicy):
    def __init__(self, worlds: Worlds, settings: SACSettings, seed: int) -> None:
        super().__init__(worlds, settings, seed, outputs=2)
        initial = torch.tensor(math.log(settings.initial_alpha), device=self.device)
        self._log_alpha = nn.Parameter(initial)
        self._alpha_adam = Adam([self._log_alpha])
        self._target_entropy = settings.target_entropy * math.prod(self.layout.action_shape)
        self.parts |= {"alpha": Values(log_alpha=self._log_alpha), "alpha_adam": self._alpha_adam}

    def actor_layers(self) -> Checkpoint:
        return self.actor.checkpoint_layers(squash=True)

    def deterministic(self, outputs: Tensor) -> Tensor:
        return outputs.chunk(2, -1)[0].tanh()

    def _sample(self, outputs: Tensor) -> tuple[Tensor, Tensor]:
        means, log_std = outputs.chunk(2, -1)
        return squashed_sample(means, log_std.clamp(*LOG_STD_RANGE), self._normal(*means.shape))

    def _explore(self, outputs: Tensor) -> Tensor:
        return self._sample(outputs)[0]

    def _value_after(self, seen: Seen) -> Tensor:
        actions, log_probability = self._sample(seen(self.actor, None))
        value = lower_value(self.target_critics, seen, actions)
        return value - self._log_alpha.exp() * log_probability

    def _update_actor(self, seen: Seen, share: float) -> None:
        actions, log_probability = self._sample(seen(self.actor, None))
        alpha, rate = self._log_alpha.detach().exp(), self.settings.learning_rate * share
        entropy = -log_probability.mean()
        loss = -alpha * entropy - lower_value(self.critics, seen, actions).mean()
        self._actor_adam.minimize(loss, rate)
        # The gradient of log α·(entropy − target), which needs no graph.
        torch.sub(entropy.detach().view(1), self._target_entropy, out=self._alpha_adam.gradient)
        self._alpha_adam.descend(rate)
        self._losses |= {"actor/loss": loss.detach(), "sac/alpha": alpha}
        self._losses["sac/entropy"] = entropy.detach()


def squashed_sample(means: Tensor, log_std: Tensor, noise: Tensor) -> tuple[Tensor, Tensor]:
    """tanh of a Gaussian draw, and each world's log-probability of it."""
    actions = torch.addcmul(means, log_std.exp(), noise).tanh()
    gaussian = noise.square().add_(math.log(2 * math.pi)).mul_(-0.5) - log_std
    return actions, (gaussian - (1 + 1e-6 - actions.square()).log()).flatten(1).sum(1)

"""One PPO iteration's experience, time-major, and the advantages that follow from it."""

import math

import torch
from torch import Tensor

from hyperray.core.memory import require_memory
from hyperray.learn.algorithms.networks import Network
from hyperray.learn.environments.worlds import Observation, Transition, Worlds


class Rollout:
    """`observations` and `starts` have one step more: where the next rollout begins."""

    def __init__(self, worlds: Worlds, length: int) -> None:
        lead, device = (length, worlds.count), worlds.device
        actions = (*lead, *worlds.layout.action_shape)
        size = sum(tensor.nbytes for tensor in worlds.observation.values()) * (length + 1)
        purpose = f"a rollout of {length:,} steps in {worlds.count:,} environments"
        require_memory(3 * size + 32 * math.prod(actions), purpose)
        self.observations = {
            name: tensor.new_zeros(length + 1, *tensor.shape)
            for name, tensor in worlds.observation.items()
        }
        self.starts = torch.zeros(length + 1, worlds.count, dtype=torch.bool, device=device)
        self.means, self.actions, self.expert = torch.zeros(3, *actions, device=device)
        self.rewards = torch.zeros(lead, device=device)
        self.terminated = torch.zeros(lead, dtype=torch.bool, device=device)
        # Only the rows of ended episodes are kept up to date.
        self._finals = {
            name: torch.zeros_like(self.observations[name][1:]) for name in worlds.layout.critic
        }

    def begin(self, observation: Observation, starts: Tensor) -> None:
        self.starts.zero_()[0] = starts
        self._observe(0, observation)

    def add(self, step: int, transition: Transition, observation: Observation) -> None:
        self.rewards[step], self.terminated[step] = transition.reward, transition.terminated
        self._observe(step + 1, observation)
        if transition.ended is not None:
            self.starts[step + 1] = transition.ended
            for name, tensor in self._finals.items():
                tensor[step] = transition.reached[name]

    @property
    def ended(self) -> Tensor:
        return self.starts[1:]

    def values(self, critic: Network, hidden: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """The critic's outputs before and after each step, and its hidden state after the last.

        After an episode's last step comes that episode's final observation, not the next one's.
        """
        values, states = critic.unroll(self.observations, hidden, self.starts)
        values = values.squeeze(-1)
        following = values[1:].clone()
        if self.ended.any():
            finals = {name: tensor[self.ended][None] for name, tensor in self._finals.items()}
            remembered = states[:-1][self.ended]
            no_starts = self.starts.new_zeros(1, len(remembered))
            following[self.ended] = critic.unroll(finals, remembered, no_starts)[0].flatten()
        return values[:-1], following, states[-2]

    def _observe(self, step: int, observation: Observation) -> None:
        for name, tensor in self.observations.items():
            tensor[step] = observation[name]


def advantages(
    rewards: Tensor,
    values: Tensor,
    following: Tensor,
    terminated: Tensor,
    ended: Tensor,
    gamma: float,
    gae_lambda: float,
) -> Tensor:
    """Generalised advantage estimates, (T, N). A termination has no value after it."""
    estimates = rewards + gamma * following.masked_fill(terminated, 0) - values
    carried = ~ended * (gamma * gae_lambda)
    for step in range(len(estimates) - 2, -1, -1):
        estimates[step].addcmul_(carried[step], estimates[step + 1])
    return estimates

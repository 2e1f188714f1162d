"""What the networks of SAC and TD3 are asked about: single observations, or sequences of them."""

from collections.abc import Callable
from typing import NamedTuple

from torch import Tensor

from hyperray.learn.algorithms.networks import Network
from hyperray.learn.environments.worlds import Observation

# Gives a network's outputs for some samples. A critic also takes an action for each.
Seen = Callable[[Network, Tensor | None], Tensor]


def moment(observation: Observation) -> Seen:
    return lambda network, actions: network.forward(observation, actions)


class Sequences(NamedTuple):
    """(T, N, ...) steps. Those that are `used` have been preceded by enough to remember."""

    earlier: Observation
    later: Observation  # where each step led, before any reset
    starts: Tensor
    used: Tensor

    def before(self, network: Network, actions: Tensor | None) -> Tensor:
        if not network.memory:
            return network.forward(self._rows(self.earlier), actions)
        return network.read_out(self._memories(network), actions)

    def after(self, network: Network, actions: Tensor | None) -> Tensor:
        later = self._rows(self.later)
        if not network.memory:
            return network.forward(later, actions)
        memories = self._memories(network)
        steps, starts = (
            {name: each[None] for name, each in later.items()},
            self.starts.new_zeros(1, len(memories)),
        )
        return network.read_out(network.remember(steps, memories, starts)[0], actions)

    def _memories(self, network: Network) -> Tensor:
        return network.remember(self.earlier, None, self.starts)[self.used]

    def _rows(self, observation: Observation) -> Observation:
        return {name: each[self.used] for name, each in observation.items()}

"""What the loop asks of an algorithm, and what the algorithms share."""

from collections.abc import Mapping
from typing import Any, Protocol

import torch
from torch import Tensor

from hyperray.core.streams import stream_key
from hyperray.learn.algorithms.adam import Adam
from hyperray.learn.algorithms.networks import Network
from hyperray.learn.environments.worlds import Worlds, divergence
from hyperray.policy.checkpoint import Checkpoint


class Saved(Protocol):
    def state_dict(self) -> object: ...

    def load_state_dict(self, state: Any, /) -> object: ...


class Learner:
    """A subclass builds its networks, and lists in `parts` all that the future depends on."""

    actor: Network
    networks: dict[str, tuple[Network, Adam]]
    parts: dict[str, Saved]
    # Loop steps between the rows of the metrics, and the least between evaluations by default.
    report_interval = 1
    shortest_interval = 1

    def __init__(self, worlds: Worlds, seed: int) -> None:
        self.worlds, self.layout, self.device = worlds, worlds.layout, worlds.device
        self._generator = torch.Generator(self.device)
        self._key = stream_key(seed, "learner")[0]

    def advance(self, step: int) -> None:
        """One loop step, which starts at `step` environment steps."""
        # A stream for each step, so that there is none to save and any device can go on.
        self._generator.manual_seed(self._key + step)
        self._advance(step)

    def report(self) -> dict[str, float]:
        """Metrics of the last loop step."""
        raise NotImplementedError

    def actor_layers(self) -> Checkpoint:
        raise NotImplementedError

    def deterministic(self, outputs: Tensor) -> Tensor:
        """The actor's outputs as `actor_layers` ends them."""
        return outputs

    def require_finite(self) -> None:
        for name, (network, optimizer) in self.networks.items():
            if not all(values.isfinite().all() for values in (optimizer.flat, *network.buffers())):
                raise divergence(f"the {name}")

    def state_dict(self) -> dict[str, object]:
        return {name: part.state_dict() for name, part in self.parts.items()}

    def load_state_dict(self, state: Mapping[str, object]) -> None:
        for name, part in self.parts.items():
            part.load_state_dict(state[name])

    def _advance(self, step: int) -> None:
        raise NotImplementedError

    def _normal(self, *shape: int) -> Tensor:
        return torch.randn(shape, generator=self._generator, device=self.device)

    def _uniform(self, *shape: int) -> Tensor:
        return torch.rand(shape, generator=self._generator, device=self.device)


class Values(dict[str, Tensor]):
    """Loose tensors that are saved with a learner."""

    def state_dict(self) -> dict[str, Tensor]:
        return dict(self)

    def load_state_dict(self, state: Mapping[str, Tensor]) -> None:
        with torch.no_grad():
            for name, tensor in self.items():
                tensor.copy_(state[name])


def rows(tensors: Mapping[str, Tensor], index: Tensor, axis: int = 0) -> dict[str, Tensor]:
    return {name: tensor.index_select(axis, index) for name, tensor in tensors.items()}

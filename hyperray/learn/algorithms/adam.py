"""Adam over one flat vector.

A small network's update costs more in calls than in arithmetic. With every parameter a view of
one vector, a step takes the same few calls however many layers there are.
"""

import math
from collections.abc import Iterable, Iterator
from typing import TypedDict

import torch
from torch import Tensor

BETAS = (0.9, 0.999)
EPSILON = 1e-7

# A dead unit's moment decays into denormal numbers, which are slow, and never leaves them.
_NEGLIGIBLE, _SWEEP_INTERVAL = 1e-30, 100


class AdamState(TypedDict):
    steps: int
    vectors: list[Tensor]


def flattened(parameters: Iterable[Tensor]) -> Tensor:
    """One vector that the parameters become views of."""
    parameters = list(parameters)
    flat = torch.cat([parameter.detach().reshape(-1) for parameter in parameters])
    for parameter, view in zip(parameters, _views(flat, parameters), strict=True):
        parameter.data = view
    return flat


class Adam:
    def __init__(self, parameters: Iterable[Tensor], max_norm: float = 0.0) -> None:
        self.parameters = list(parameters)
        self.flat = flattened(self.parameters)
        self.gradient, self.first, self.second = (torch.zeros_like(self.flat) for _ in range(3))
        self._max_norm = max_norm
        self._steps = 0

    def minimize(self, loss: Tensor, rate: float) -> None:
        """One step down `loss`. Other networks that it passes through get no gradient."""
        parts = torch.autograd.grad(loss, self.parameters, materialize_grads=True)
        torch.cat([part.reshape(-1) for part in parts], out=self.gradient)
        self.descend(rate)

    def descend(self, rate: float) -> None:
        """One step against `gradient`."""
        gradient = self.gradient
        if self._max_norm:
            gradient *= (self._max_norm / (gradient.norm() + 1e-6)).clamp_(max=1)
        self._steps += 1
        self.first.lerp_(gradient, 1 - BETAS[0])
        self.second.mul_(BETAS[1]).addcmul_(gradient, gradient, value=1 - BETAS[1])
        first_share, second_share = 1 - BETAS[0] ** self._steps, 1 - BETAS[1] ** self._steps
        root = math.sqrt(second_share)
        spread = self.second.sqrt().add_(EPSILON * root)
        self.flat.addcdiv_(self.first, spread, value=-rate * root / first_share)
        if self._steps % _SWEEP_INTERVAL == 0:
            self.first.masked_fill_(self.first.abs() < _NEGLIGIBLE, 0)

    def records(self) -> Iterator[tuple[Tensor, ...]]:
        """Each parameter with its last gradient and both moments."""
        vectors = (self.gradient, self.first, self.second)
        return zip(self.parameters, *(_views(v, self.parameters) for v in vectors), strict=True)

    def state_dict(self) -> AdamState:
        return {"steps": self._steps, "vectors": [self.gradient, self.first, self.second]}

    def load_state_dict(self, state: AdamState) -> None:
        self._steps = state["steps"]
        for vector, saved in zip(self.state_dict()["vectors"], state["vectors"], strict=True):
            vector.copy_(saved)


def _views(flat: Tensor, parameters: list[Tensor]) -> list[Tensor]:
    parts = torch.split(flat, [parameter.numel() for parameter in parameters])
    return [part.view(parameter.shape) for part, parameter in zip(parts, parameters, strict=True)]

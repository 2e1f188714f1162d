"""The replay buffer of SAC and TD3: a ring of whole steps, so one ring for each environment."""

from typing import TypedDict

import torch
from torch import Tensor

from hyperray.core.memory import require_memory
from hyperray.learn.environments.worlds import Observation, Worlds


class ReplayState(TypedDict):
    added: int
    columns: list[Tensor]


class Replay:
    def __init__(self, worlds: Worlds, capacity: int, has_starts: bool = False) -> None:
        self._count = worlds.count
        self._capacity = max(capacity // worlds.count, 1) * worlds.count
        self._names = list(worlds.observation)
        scalar = torch.zeros(1, device=worlds.device)
        action = scalar.new_zeros(1, *worlds.layout.action_shape)
        models = [*worlds.observation.values()] * 2 + [action, scalar, scalar]
        models += [scalar.bool()] * has_starts
        size = self._capacity * sum(model[0].nbytes for model in models)
        require_memory(size, f"a replay buffer with a capacity of {capacity:,}")
        self._columns = [model.new_empty(self._capacity, *model.shape[1:]) for model in models]
        self._added = 0

    def __len__(self) -> int:
        return min(self._added, self._capacity)

    def add(
        self,
        before: Observation,
        after: Observation,
        actions: Tensor,
        rewards: Tensor,
        alive: Tensor,
        *starts: Tensor,
    ) -> None:
        """One step of every world. `alive` is 0 where nothing follows `after`."""
        values = [seen[name] for seen in (before, after) for name in self._names]
        start = self._added % self._capacity
        for column, value in zip(
            self._columns, (*values, actions, rewards, alive, *starts), strict=True
        ):
            column[start : start + self._count] = value
        self._added += self._count

    def take(
        self, index: Tensor | slice
    ) -> tuple[Observation, Observation, Tensor, Tensor, Tensor]:
        """Rows, in the order of `add`'s arguments."""
        columns = self._columns[: 2 * len(self._names) + 3]
        *seen, actions, rewards, alive = (column[index] for column in columns)
        before = dict(zip(self._names, seen, strict=False))
        after = dict(zip(self._names, seen[len(before) :], strict=True))
        return before, after, actions, rewards, alive

    def sequences(
        self, count: int, length: int, generator: torch.Generator
    ) -> tuple[Tensor, Tensor]:
        """(length, count) indices of consecutive steps, and which of those start an episode."""
        length, device = min(length, len(self) // self._count), self._columns[0].device
        firsts = torch.randint(
            len(self) - (length - 1) * self._count, [count], generator=generator, device=device
        )
        offsets = torch.arange(length, device=device)[:, None] * self._count
        index = (self._added - len(self) + firsts + offsets) % self._capacity
        return index, self._columns[-1][index]

    def state_dict(self) -> ReplayState:
        return {"added": self._added, "columns": [column[: len(self)] for column in self._columns]}

    def load_state_dict(self, state: ReplayState) -> None:
        self._added = state["added"]
        for column, saved in zip(self._columns, state["columns"], strict=True):
            column[: len(self)] = saved

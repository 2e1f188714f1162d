"""Episodes that are planned in bulk, before they are needed."""

from collections.abc import Callable

import numpy as np

from hyperray.core.arrays import Array, Mask, OffHost
from hyperray.core.selection import Selection
from hyperray.envs.drones.state import Plan

_AT_A_TIME = 4096  # plans, which bounds the memory that planning takes


class PlanCache:
    """Episode e of a world has the slot e % depth. What it holds never changes a result."""

    def __init__(
        self,
        plan: Callable[[Array], Plan],
        worlds: int,
        depth: int,
        most_bytes: int = 2**28,
        place: Callable[[Array], Array] = np.asarray,
    ) -> None:
        """`plan` takes (K, 2) keys and episode numbers. `place` puts an array on a device."""
        self._plan, self._place = plan, place
        # One episode shows the shapes of all arrays, and the task's mistakes, at once.
        self.example = example = plan(np.zeros((1, 2), np.int64))
        size = sum(array.nbytes for array in example.arrays().values())
        self.depth = max(1, min(depth, most_bytes // (worlds * size)))
        self._agents, slots = len(example.drones["state"]), worlds * self.depth
        self._first_slots = place(np.arange(0, slots, self.depth))
        self._plans = example.map(
            lambda a: np.zeros_like(
                self._first_slots, dtype=a.dtype, shape=(slots * len(a), *a.shape[1:])
            )
        )
        self._held = np.full((slots, 2), -1, np.int64)  # each slot's key and episode

    def invalidate(self) -> None:
        self._held[...] = -1

    def take(self, chosen: Selection, counters: Array) -> Plan:
        """The chosen worlds' plans, for the key and the episode in their rows of `counters`.

        The host cannot see which plans a device takes, so there `top_up` must come in time.
        """
        keys = chosen.of(counters)[:, :2]
        if isinstance(self._first_slots, OffHost) and not isinstance(keys, OffHost):
            return self._plan(keys.astype(np.int64))  # for a state that is visiting the host
        slots = chosen.of(self._first_slots) + keys[:, 1] % self.depth
        if not isinstance(keys, OffHost) and (self._held[slots] != keys).any():
            self.top_up(counters, chosen.mask)
        rows = self._rows(slots)
        return self._plans.map(lambda array: array.take(rows, axis=0))

    def top_up(self, counters: Array, starting: Mask | bool = False) -> None:
        """Plan what follows the host's `counters`, and the episodes that are `starting` now."""
        first = (counters[:, 1].astype(np.int64) + np.logical_not(starting))[:, None]
        episodes = (first + (np.arange(self.depth) - first) % self.depth) % 2**32
        wanted = np.stack(np.broadcast_arrays(counters[:, :1], episodes), axis=-1).reshape(-1, 2)
        stale = np.flatnonzero((self._held != wanted).any(axis=1))
        for start in range(0, len(stale), _AT_A_TIME):
            slots = stale[start : start + _AT_A_TIME]
            rows, kept = self._place(self._rows(slots)), self._plans.arrays()
            for name, array in self._plan(wanted[slots]).arrays().items():
                kept[name][rows] = self._place(array)
            self._held[slots] = wanted[slots]

    def _rows(self, slots: Array) -> Array:
        if self._agents == 1:
            return slots
        return np.ravel(slots[:, None] * self._agents + np.arange(self._agents))

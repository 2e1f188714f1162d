"""Random choices from raw bits. NumPy may change its distributions, but not its bit streams."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

from hyperray.core.streams import random_stream

Choice = TypeVar("Choice")


class Dice:
    def __init__(self, seed: int, purpose: str, *keys: int) -> None:
        self._bits = random_stream(seed, f"house/{purpose}", *keys).bit_generator

    def below(self, count: int) -> int:
        return int(self._bits.random_raw()) % count

    def between(self, low: float, high: float) -> float:
        return low + (high - low) * self.below(1025) / 1024

    def chance(self, percent: int) -> bool:
        return self.below(100) < percent

    def pick(self, choices: Sequence[Choice]) -> Choice:
        return choices[self.below(len(choices))]

    def shuffled(self, choices: Iterable[Choice]) -> list[Choice]:
        return sorted(choices, key=lambda _: self.below(2**32))

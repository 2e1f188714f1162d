"""Hands out parts of one large allocation."""

import bisect


class Ranges:
    """First fit. Neighbouring free ranges are joined."""

    def __init__(self) -> None:
        self.free: list[tuple[int, int]] = []  # (start, end), in order

    def take(self, size: int) -> int | None:
        """The start of `size` units, if they fit."""
        for index, (start, end) in enumerate(self.free):
            if end - start >= size:
                self.free[index : index + 1] = [(start + size, end)] * (end - start > size)
                return start
        return None

    def give(self, start: int, size: int) -> None:
        end = start + size
        first = last = bisect.bisect(self.free, (start, end))
        if first and self.free[first - 1][1] == start:
            first -= 1
            start = self.free[first][0]
        if last < len(self.free) and self.free[last][0] == end:
            end = self.free[last][1]
            last += 1
        self.free[first:last] = [(start, end)]

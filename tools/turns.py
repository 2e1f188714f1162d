"""Timing for the tools that compare rivals: they take turns, so that both meet the same noise."""

import time
from collections.abc import Callable, Mapping

import numpy as np

TURN_SECONDS = 0.1


def best_turns(calls: Mapping[str, Callable[[], object]], turns: int) -> dict[str, float]:
    best = dict.fromkeys(calls, np.inf)
    for _ in range(turns):
        for name, call in calls.items():
            # Several calls, since the first meets the last contender's caches and spinning threads.
            end = time.perf_counter() + TURN_SECONDS
            while (start := time.perf_counter()) < end:
                call()
                best[name] = min(best[name], time.perf_counter() - start)
    return best

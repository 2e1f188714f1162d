"""Running a policy in a loop that is faster than its training rate. c/executor.h is its twin."""

from collections import deque
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from hyperray.core.checks import real_number, whole_number
from hyperray.core.errors import InputError
from hyperray.policy.graph import Floats
from hyperray.policy.loading import Policy
from hyperray.policy.model import Model, Observation
from hyperray.policy.network import Hidden

MAX_INTERVAL = 3.0  # s; C keeps intervals as 32 bits of nanoseconds
_DEFAULT_INTERVAL, _TIMED_INTERVALS = 0.01, 100

Step = Literal["intermediate", "native"]
Reason = Literal["reset", "time", "forced"]


@dataclass(frozen=True)
class Status:
    """What an executor did in one call, and how regular its timing is.

    Args:
        error: Why there is no action, or None.
        step: "intermediate" or "native", or None if control did not run.
        reason: What caused that step.
        jitter: Whether one of the last 100 intervals was outside 0.8 to 1.2 times its nominal
            length.
        bias: Whether their mean was.
        jitter_ratio: That ratio for one interval: the furthest from 1, of control and native steps.
        bias_ratio: That ratio for the mean, likewise.
    """

    error: Literal["time_backwards", "bad_observation"] | None = None
    step: Step | None = None
    reason: Reason | None = None
    jitter: bool = False
    bias: bool = False
    jitter_ratio: float = 1.0
    bias_ratio: float = 1.0

    @property
    def ok(self) -> bool:
        """Whether there is no error, jitter or bias."""
        return not (self.error or self.jitter or self.bias)


class _Clock:
    """When the last step of one kind happened, and the intervals before it."""

    def __init__(self, nominal: int) -> None:
        self.nominal, self.last = nominal, 0
        self.intervals: deque[int] = deque(maxlen=_TIMED_INTERVALS)

    def tick(self, now: int, started: bool) -> None:
        if started:
            self.intervals.append(min(now - self.last, 2**32 - 1))
        self.last = now


def _timing(*clocks: _Clock) -> Status:
    extremes, means = [1.0], [1.0]
    for clock in clocks:
        if len(times := clock.intervals) == _TIMED_INTERVALS:
            extremes += [max(times) / clock.nominal, min(times) / clock.nominal]
            means.append(sum(times) / (_TIMED_INTERVALS * clock.nominal))
    return Status(
        jitter=min(extremes) < 0.8 or max(extremes) > 1.2,
        bias=min(means) < 0.8 or max(means) > 1.2,
        jitter_ratio=max(extremes, key=lambda ratio: abs(ratio - 1)),
        bias_ratio=max(means, key=lambda ratio: abs(ratio - 1)),
    )


def nanoseconds(name: str, seconds: float) -> int:
    return round(1e9 * real_number(name, seconds, 1e-9, MAX_INTERVAL))


def training_interval(model: Model) -> float:
    return model.dt or _DEFAULT_INTERVAL


class Executor:
    """Runs a policy in a loop that is faster than the one that it was trained in.

    Args:
        policy: The policy to run.
        interval: The seconds between control steps.
        native_interval: The seconds between native steps, which alone advance the policy's memory.
            By default it is the checkpoint's dt, or 10 ms if that states none.
        every_call: Whether each call is a control step, whatever the time.
        native_every: Makes each k-th control step native, whatever the time.
    """

    def __init__(
        self,
        policy: Policy,
        interval: float,
        *,
        native_interval: float | None = None,
        every_call: bool = False,
        native_every: int | None = None,
    ) -> None:
        self._model = policy._model
        native = training_interval(self._model) if native_interval is None else native_interval
        self._nominal = nanoseconds("interval", interval), nanoseconds("native_interval", native)
        if self._nominal[0] > self._nominal[1]:
            raise InputError(f"interval, {interval:g} s, is above the native one, {native:g} s")
        self._every_call, self.native_every = every_call, native_every
        self.reset()

    @property
    def native_every(self) -> int | None:
        """Each k-th control step is native, unless this is None. It may change between calls."""
        return self._native_every

    @native_every.setter
    def native_every(self, count: int | None) -> None:
        self._native_every = None if count is None else whole_number("native_every", count, 1)

    def reset(self) -> None:
        """Forget the timing and the policy's memory."""
        self._control, self._native = map(_Clock, self._nominal)
        self._last_call, self._since_native = 0, 0
        self._means: list[Floats] = []
        self._hidden: Hidden | None = None
        self._action: Floats | None = None
        self._timing = Status()

    def __call__(self, time_ns: int, observation: Observation) -> tuple[Floats | None, Status]:
        """The current action, which changes on control steps only, and the status.

        After an error the action is None.

        Args:
            time_ns: The time in nanoseconds.
            observation: One observation, with no batch axis.
        """
        now = whole_number("time_ns", time_ns, 0, 2**64 - 1)
        arrays, batch = self._model.arrays(observation)
        if batch:
            raise InputError(f"an executor takes one observation, not a batch of shape {batch}")
        if now < self._last_call:
            return None, Status("time_backwards")
        if any(np.isnan(array).any() for array in arrays):
            return None, Status("bad_observation")
        self._blend(now, arrays)
        step, reason = self._due(now)
        if step:
            started = self._action is not None
            actions, hidden = self._model.act(self._means, self._hidden)
            self._action = actions[0]
            self._control.tick(now, started)
            self._since_native += 1
            if step == "native":
                self._native.tick(now, started)
                self._hidden, self._since_native = hidden, 0
            self._timing = _timing(self._control, self._native)
        return np.array(self._action), replace(self._timing, step=step, reason=reason)

    def _blend(self, now: int, arrays: list[NDArray[np.number]]) -> None:
        waited = now - self._control.last
        share = (now - self._last_call) / waited if self._means and waited else 1.0
        self._last_call, means = now, [array.astype(np.float32) for array in arrays]
        for index, each in enumerate(self._model.network.graph.inputs):
            # Pixels are never averaged. The ends are apart so that an infinite depth never meets
            # a weight of zero.
            if each.dtype == "float32" and share < 1:
                old = self._means[index]
                means[index] = old * (1 - share) + means[index] * share if share else old
        self._means = means

    def _due(self, now: int) -> tuple[Step | None, Reason | None]:
        if self._action is None:
            return "native", "reset"
        if not self._every_call and now - self._control.last < self._control.nominal:
            return None, None
        if self._native_every:
            if self._since_native + 1 >= self._native_every:
                return "native", "forced"
        elif now - self._native.last >= self._native.nominal:
            return "native", "time"
        return "intermediate", "forced" if self._every_call else "time"

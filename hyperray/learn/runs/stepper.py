"""A command's slow loop steps start from a copy of the state, so that a signal need not wait."""

import copy
import functools
import math
import time
from collections.abc import Callable
from dataclasses import dataclass, field

from hyperray.core.stopping import is_watching
from hyperray.learn.runs.folder import STATE, Run
from hyperray.learn.runs.interrupts import Interrupts
from hyperray.learn.runs.naming import CHECKPOINT
from hyperray.learn.runs.state import state_parts, write_parts
from hyperray.policy.checkpoint import Checkpoint, write_checkpoint

_SLOW_SECONDS = 0.2
_MAX_COPIED_BYTES = 2**26  # a larger one would slow the training, so its steps are finished


@dataclass
class Stepper:
    """`announce` is given the step at which an abandoned run was saved."""

    run: Run
    interrupts: Interrupts
    state: Callable[[], object]
    checkpoint: Callable[[], Checkpoint]
    announce: Callable[[int], object]
    _copies: bool = field(default_factory=is_watching)
    _last_seconds: float = math.inf

    def begin(self, work: Callable[[], object]) -> bool:
        """Whether the work before the first save was finished. If not, the run starts afresh."""
        if self._copies:
            return self.interrupts.attempt(work, functools.partial(self.announce, 0))
        work()
        return True

    def take(self, step: int, work: Callable[[], object], slow: bool = False) -> bool:
        """Whether the loop step was finished. If not, the run is saved as it stood at `step`.

        It counts as slow if the caller says so, or if the one before it was.
        """
        roll_back = self._copied(step) if slow or self._last_seconds > _SLOW_SECONDS else None
        start = time.monotonic()
        if not roll_back:
            work()
        elif not self.interrupts.attempt(work, roll_back):
            return False
        self._last_seconds = time.monotonic() - start
        return True

    def _copied(self, step: int) -> Callable[[], None] | None:
        if not self._copies:
            return None
        parts = state_parts(self.run.state_tree(step, self.state()))
        if sum(map(len, parts)) > _MAX_COPIED_BYTES:
            self._copies = False
            return None
        state, checkpoint = list(map(bytes, parts)), copy.deepcopy(self.checkpoint())

        def roll_back() -> None:
            with self.run.step_file(step, CHECKPOINT) as path:
                write_checkpoint(path, checkpoint)
            write_parts(self.run.path / STATE, state)
            self.announce(step)

        return roll_back

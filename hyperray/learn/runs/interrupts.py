"""Hold Ctrl-C back until the loop is at a point that it can resume from."""

import contextlib
import signal
import threading
import time
from collections.abc import Callable
from types import FrameType
from typing import Self

from hyperray.core.stopping import HANGUP, SIGNALS, deadline_lifted

# `timeout` and job managers signal a process and then its group: that is one request.
_ECHO_SECONDS = 0.5


class _Abandoned(BaseException):
    """A signal came during work that need not be finished."""


class Interrupts:
    """Inside the block, SIGINT, SIGTERM and SIGHUP only set `requested`. A second acts at once.

    The loop sees `requested`, saves and leaves the block, and the signal is then delivered:
    Ctrl-C becomes KeyboardInterrupt there.
    """

    def __init__(self) -> None:
        self._number, self._since = 0, 0.0
        self._instead: Callable[[], object] | None = None
        self._lock = threading.Lock()
        self._restoring = contextlib.ExitStack()

    @property
    def requested(self) -> bool:
        return self._number != 0

    def __enter__(self) -> Self:
        if threading.current_thread() is threading.main_thread():
            self._restoring.enter_context(deadline_lifted(self._rescue))
            for number in SIGNALS:
                before = signal.getsignal(number)
                if (number, before) != (HANGUP, signal.SIG_IGN):  # as `nohup` leaves it
                    signal.signal(number, self._hold)
                    self._restoring.callback(signal.signal, number, before or signal.SIG_DFL)
        return self

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> None:
        self._restoring.close()
        if self._number and kind is None:
            signal.raise_signal(self._number)
            raise KeyboardInterrupt  # a shell's background job starts with SIGINT ignored

    def attempt(self, work: Callable[[], object], instead: Callable[[], object]) -> bool:
        """Whether `work` was finished. A request abandons it, and calls `instead`."""
        try:
            self._instead = instead
            try:
                if self.requested:
                    raise _Abandoned
                work()
            finally:
                with self._lock:
                    self._instead = None
        except _Abandoned:
            self._instead = None
            instead()
            return False
        return True

    def _rescue(self) -> bool:
        """On another thread: Python handles no signal during a backward pass of many seconds."""
        with self._lock:
            if instead := self._instead:
                instead()
            return instead is not None

    def _hold(self, number: int, _: FrameType | None) -> None:
        if not self._number:
            self._number, self._since = number, time.monotonic()
            if self._instead:
                raise _Abandoned
        elif time.monotonic() - self._since > _ECHO_SECONDS:
            self._restoring.close()
            signal.raise_signal(number)

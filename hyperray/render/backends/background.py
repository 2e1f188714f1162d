"""Work on a thread of its own, in the order it was submitted."""

import os
import threading
from collections.abc import Callable

from hyperray._render import Cancellation
from hyperray.core.errors import BackendError


class BackgroundJob:
    """Not an executor, whose thread a forked child would wait on for ever.

    A wait that is interrupted, as by Ctrl-C, ends all the jobs that share its `cancellation`.
    """

    def __init__(
        self, work: Callable[[], None], after: "BackgroundJob | None", cancellation: Cancellation
    ) -> None:
        self._process = os.getpid()
        self._cancellation = cancellation
        self._done = False
        self._error: BaseException | None = None
        # Thread.join, once interrupted, takes a running thread for finished.
        self._ended = threading.Event()
        threading.Thread(target=self._run, args=(work, after), name="hyperray").start()

    def _run(self, work: Callable[[], None], after: "BackgroundJob | None") -> None:
        try:
            if after:
                after.join()
            if not self._cancellation.requested:
                work()
                self._done = True
        except BaseException as error:
            self._error = error
        finally:
            self._ended.set()

    def join(self) -> None:
        if self._process != os.getpid():
            return
        try:
            self._ended.wait()
        except BaseException:
            self._cancellation.requested = True
            raise

    def wait(self) -> None:
        self.join()
        if self._done:
            return
        if self._cancellation.requested:
            raise BackendError("this render was interrupted")
        raise self._error or BackendError("this render was submitted before the process forked")

"""Work on a thread of its own, in the order it was submitted."""

import os
import threading
from collections.abc import Callable

from hyperray.core.errors import BackendError


class BackgroundJob:
    """Not an executor, whose thread a forked child would wait on for ever."""

    def __init__(self, work: Callable[[], None], after: "BackgroundJob | None") -> None:
        self._process = os.getpid()
        self._done = False
        self._error: BaseException | None = None
        self._thread = threading.Thread(target=self._run, args=(work, after), name="hyperray")
        self._thread.start()

    def _run(self, work: Callable[[], None], after: "BackgroundJob | None") -> None:
        try:
            if after:
                after.join()
            work()
            self._done = True
        except BaseException as error:
            self._error = error

    def join(self) -> None:
        if self._process == os.getpid():
            self._thread.join()

    def wait(self) -> None:
        self.join()
        if not self._done:
            raise self._error or BackendError("this render was submitted before the process forked")

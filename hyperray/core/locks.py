"""A lock among processes and threads, held as a file that is gone afterwards."""

import contextlib
import errno
import os
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import BinaryIO

_POLL_SECONDS = 0.1
_NO_LOCKS = errno.ENOSYS, errno.ENOLCK, errno.EOPNOTSUPP  # as some cluster file systems answer


@contextlib.contextmanager
def locked(path: Path, while_waiting: Callable[[], object]) -> Iterator[None]:
    """Wait for `path`, calling `while_waiting` ten times a second, and hold it during the block."""
    while True:
        path.parent.mkdir(parents=True, exist_ok=True)
        with contextlib.ExitStack() as stack:
            # A holder that ends removes the file, perhaps while this one opens or awaits it.
            try:
                file = stack.enter_context(path.open("ab"))
                while not _take(file):
                    while_waiting()
                    time.sleep(_POLL_SECONDS)
                if not os.path.samestat(os.fstat(file.fileno()), path.stat()):
                    continue
            except FileNotFoundError:
                continue
            stack.callback(_remove, path, file)
            yield
            return


def _take(file: BinaryIO) -> bool:
    from filelock import lock_descriptor  # late, since most programs take no lock

    try:
        return lock_descriptor(file.fileno(), blocking=False)
    except OSError as error:
        if error.errno not in _NO_LOCKS:
            raise
    return True


def _remove(path: Path, file: BinaryIO) -> None:
    with contextlib.suppress(OSError):
        try:
            path.unlink()  # while it is held, or the next holder's file would be removed
        except PermissionError:  # Windows removes no open file, so there the last to close it does
            file.close()
            path.unlink()

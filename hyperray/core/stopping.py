"""Ctrl-C, SIGTERM and SIGHUP end a command within a second, and leave no partial file.

A signal first raises KeyboardInterrupt, and the command unwinds. If it is still in a long call or
waiting for a thread when its time is up, a native thread removes its drafts and ends the process.
"""

import contextlib
import os
import signal
import socket
import sys
import threading
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from types import FrameType

from hyperray import _watchdog
from hyperray.core.checks import real_number
from hyperray.core.errors import InputError

if sys.platform == "win32":
    HANGUP = signal.SIGBREAK  # Ctrl-Break, or a closed console
else:
    HANGUP = signal.SIGHUP
SIGNALS = (signal.SIGINT, signal.SIGTERM, HANGUP)
DEFAULT_SECONDS = 0.5
_RESCUE_SECONDS = 0.2

_watching = False
_received = 0


def watch_signals() -> None:
    """For a command's own process. A signal that is ignored, as under `nohup`, stays so."""
    global _watching
    text = os.environ.get("HYPERRAY_STOP_SECONDS") or str(DEFAULT_SECONDS)
    try:
        seconds = real_number("it", float(text), 0, 1e6)
    except ValueError:
        raise InputError(f"HYPERRAY_STOP_SECONDS must be a number from 0, not {text!r}") from None
    source, sink = _pipe()
    _watchdog.start(source.detach(), seconds)
    signal.set_wakeup_fd(sink.detach(), warn_on_full_buffer=False)
    if hasattr(os, "register_at_fork"):
        os.register_at_fork(after_in_child=_forget)
    for number in SIGNALS:
        if signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, _interrupt)
    _watching = True


def is_watching() -> bool:
    return _watching


def end_if_signalled(status: int) -> None:
    """After unwinding. Python's own exit would wait for threads, and unload PyTorch."""
    if _received:
        # Ctrl-C is how a server is meant to end, so the command's own status stands.
        _watchdog.end(status if _received == signal.SIGINT else 128 + _received, False)


@contextlib.contextmanager
def disposable(path: Path) -> Iterator[None]:
    """If a signal ends the command during the block, this file or folder is removed."""
    name = os.fsencode(path.absolute())
    _watchdog.add(name)
    try:
        yield
    finally:
        # A signal may have cut a file's removal short.
        if not (_received and os.path.isfile(name)):  # noqa: PTH113 (Path's may raise)
            _watchdog.discard(name)


def is_writing() -> bool:
    return _watchdog.has_drafts()


@contextlib.contextmanager
def deadline_lifted(rescue: Callable[[], bool]) -> Iterator[None]:
    """Around work that must do something before it stops, such as save.

    Soon after a signal, another thread calls `rescue`. It may do that, and return True to end now.
    """
    if not _watching:
        yield
        return
    source, sink = _pipe()

    def stand_by() -> None:
        with source:
            while number := source.recv(1):
                if number[0] in SIGNALS:
                    time.sleep(_RESCUE_SECONDS)
                    if rescue():
                        _watchdog.end(128 + number[0], True)

    threading.Thread(target=stand_by, name="hyperray rescue", daemon=True).start()
    usual = signal.set_wakeup_fd(sink.fileno(), warn_on_full_buffer=False)
    try:
        yield
    finally:
        signal.set_wakeup_fd(usual, warn_on_full_buffer=False)
        sink.close()


def _pipe() -> tuple[socket.socket, socket.socket]:
    """For Python to write each signal's number to, without waiting for the main thread.

    Sockets, because on Windows a pipe cannot be kept from blocking before Python 3.12.
    """
    source, sink = socket.socketpair()
    source.setblocking(True)  # whatever the default timeout
    sink.setblocking(False)
    return source, sink


def _interrupt(number: int, _: FrameType | None) -> None:
    global _received
    if not _received:  # a second one would cut the tidying short
        _received = number
        raise KeyboardInterrupt


def _forget() -> None:
    """A forked worker's signals are not the command's."""
    global _watching
    _watching = False
    signal.set_wakeup_fd(-1)
    for number in SIGNALS:
        if signal.getsignal(number) is _interrupt:
            signal.signal(number, signal.SIG_DFL)

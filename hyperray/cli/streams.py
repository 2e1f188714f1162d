"""A command's standard output and error: they show any text, obey none, and fail in one line."""

import io
import os
import sys
from typing import TextIO

from hyperray.core.errors import HyperrayError
from hyperray.core.stopping import is_writing
from hyperray.core.text import escaped

_BROKEN_PIPE = 141  # a shell's status for SIGPIPE, which Windows lacks


class _Stream(io.TextIOBase):
    """Losing progress never stops the work. Losing a report does."""

    def __init__(self, stream: TextIO, is_report: bool) -> None:
        self._stream, self._is_report = stream, is_report

    @property
    def encoding(self) -> str:  # type: ignore[override]
        return self._stream.encoding

    def fileno(self) -> int:
        return self._stream.fileno()

    def isatty(self) -> bool:
        return self._stream.isatty()

    def write(self, text: str) -> int:
        try:
            self._stream.write(text)
        except OSError as error:
            self._give_up(error)
        return len(text)

    def flush(self) -> None:
        try:
            self._stream.flush()
        except OSError as error:
            self._give_up(error)

    def _give_up(self, error: OSError) -> None:
        _point_at_nothing(self.fileno(), os.O_WRONLY)  # or Python would fail again as it exits
        if not self._is_report:
            return
        if not isinstance(error, BrokenPipeError):
            raise HyperrayError(f"cannot write to standard output: {error.strerror}") from None
        if not is_writing():  # its reader has had enough, as `head` soon has
            raise SystemExit(_BROKEN_PIPE)


class _EscapingStream(_Stream):
    def __init__(self, stream: TextIO, is_report: bool) -> None:
        super().__init__(stream, is_report)
        # Rich writes to this in our place, so that help and progress keep their own codes.
        self.rich_proxied_file = _Stream(stream, is_report)

    def write(self, text: str) -> int:
        super().write(escaped(text))
        return len(text)


def take_over_streams() -> None:
    sys.stdout = _EscapingStream(_opened(sys.stdout, 1), is_report=True)
    sys.stderr = _EscapingStream(_opened(sys.stderr, 2), is_report=False)


def _opened(stream: TextIO | None, descriptor: int) -> TextIO:
    if stream is None:  # it was closed, and the next file to be opened would take its place
        _point_at_nothing(descriptor, os.O_RDONLY)
        stream = open(descriptor, "w", encoding="utf-8", closefd=False)  # noqa: SIM115
    shows_all = (stream.encoding, stream.errors) == ("utf-8", "surrogateescape")
    if isinstance(stream, io.TextIOWrapper) and not shows_all:
        stream.reconfigure(errors="backslashreplace")
    return stream


def _point_at_nothing(descriptor: int, flags: int) -> None:
    if (nothing := os.open(os.devnull, flags)) != descriptor:
        os.dup2(nothing, descriptor)
        os.close(nothing)

"""A run's progress on standard error: a live bar on a terminal, and lines in a log."""

import sys
import time
from typing import Self

from rich import progress
from rich.console import Console

from hyperray.core.text import escaped

_LINE_SECONDS = 10.0


class RunProgress:
    def __init__(self, title: str, total: int, done: int = 0, show: bool = True) -> None:
        self._title, self._total, self._status = title, total, ""
        self._console = Console(file=sys.stderr, quiet=not show)
        self._live = show and self._console.is_terminal
        self._bar = progress.Progress(
            progress.TextColumn("{task.description}", markup=False),
            progress.BarColumn(),
            progress.MofNCompleteColumn(),
            progress.TimeRemainingColumn(elapsed_when_finished=True),
            progress.TextColumn("{task.fields[status]}", markup=False),
            console=self._console,
            refresh_per_second=2,
        )
        self._task = self._bar.add_task(escaped(title), total=total, completed=done, status="")
        self._last_line = time.monotonic()

    def __enter__(self) -> Self:
        if self._live:
            self._bar.start()
        return self

    def __exit__(self, *_: object) -> None:
        if self._live:
            self._bar.stop()

    def update(self, done: int, status: str | None = None) -> None:
        """`status` is a few words on how it goes; it stays until the next."""
        self._status = self._status if status is None else status
        if self._live:
            self._bar.update(self._task, completed=done, status=self._status)
        elif time.monotonic() - self._last_line >= _LINE_SECONDS:
            self._last_line = time.monotonic()
            self.say(f"{self._title}  {done:,}/{self._total:,}  {self._status}")

    def skip_to(self, done: int) -> None:
        """Count work of an earlier process, without taking it for speed."""
        self._bar.reset(self._task, completed=done, status=self._status)

    def say(self, text: str) -> None:
        text = escaped(text)
        self._console.print(text, markup=False, highlight=False, emoji=False, soft_wrap=True)

"""Progress on standard error: a live bar on a terminal, and in a log some lines and a last bar."""

import sys
import time
from collections.abc import Iterator, Sequence
from typing import Self, TypeVar

from rich import progress
from rich.console import Console

from hyperray.core.errors import HyperrayError
from hyperray.core.text import escaped

Item = TypeVar("Item")

_LINE_SECONDS = 10.0


class Progress:
    """Shows in a `with` block, one step at a time. `say` works outside it too."""

    def __init__(
        self, title: str, total: int | None = None, *, show: bool = True, in_bytes: bool = False
    ) -> None:
        self._console = Console(file=sys.stderr, quiet=not show)
        self._bar = progress.Progress(
            progress.TextColumn("{task.description}", markup=False),
            progress.BarColumn(),
            progress.DownloadColumn() if in_bytes else progress.MofNCompleteColumn(),
            progress.TimeRemainingColumn(elapsed_when_finished=True),
            progress.TextColumn("{task.fields[status]}", markup=False),
            console=self._console,
            refresh_per_second=2,
            disable=not show,
        )
        self._id = self._bar.add_task(escaped(title), total=total, status="")
        self._task, self._last_line = self._bar.tasks[0], time.monotonic()

    def __enter__(self) -> Self:
        self._bar.start()
        return self

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> None:
        if kind and issubclass(kind, HyperrayError):  # its message then stands alone
            self._bar.live.transient = True
            self._bar.live.stop()
        else:
            self._bar.stop()

    def report(self, title: str, done: int, total: int | None) -> None:
        """A new title starts a step, whose work so far does not count as speed."""
        if escaped(title) == self._task.description:
            self._bar.update(self._id, total=total)
            self.update(done)
        else:
            self._bar.reset(self._id, total=total, completed=done, description=escaped(title))
            self._log()

    def update(self, done: int, status: str | None = None) -> None:
        """`status` is a few words on how it goes; it stays until the next."""
        self._bar.update(self._id, completed=done, status=status or self._task.fields["status"])
        if time.monotonic() - self._last_line >= _LINE_SECONDS:
            self._log()

    def advance(self, count: int) -> None:
        self.update(int(self._task.completed) + count)

    def skip_to(self, done: int) -> None:
        """Count work of an earlier process, without taking it for speed."""
        self._bar.reset(self._id, completed=done)

    def track(self, items: Sequence[Item]) -> Iterator[Item]:
        self._bar.reset(self._id, total=len(items))
        for item in items:
            yield item
            self.advance(1)

    def say(self, text: str) -> None:
        text = escaped(text)
        self._console.print(text, markup=False, highlight=False, emoji=False, soft_wrap=True)

    def _log(self) -> None:
        task, self._last_line = self._task, time.monotonic()
        if not self._console.is_terminal:
            amount = f"{task.completed:,}/{task.total:,}" if task.total else ""
            self.say(f"{task.description}  {amount}  {task.fields['status']}".rstrip())


def tracked(title: str, items: Sequence[Item]) -> Iterator[Item]:
    """The items, with a display of their own."""
    with Progress(title) as display:
        yield from display.track(items)

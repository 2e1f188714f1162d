"""Progress on standard error: a live bar on a terminal, and in a log some lines and a last bar."""

import contextlib
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextvars import ContextVar
from typing import NamedTuple, Self, TypeVar

from rich import progress
from rich.console import Console

from hyperray.core.errors import HyperrayError
from hyperray.core.text import escaped

Item = TypeVar("Item")


class Step(NamedTuple):
    title: str
    done: float
    total: float | None


# Is told None when the step is over.
Listener = Callable[[Step | None], object]

_LINE_SECONDS = 10.0

_listener = ContextVar[Listener | None]("listener", default=None)


@contextlib.contextmanager
def reporting_to(listener: Listener) -> Iterator[None]:
    """Displays that this thread opens meanwhile print nothing, and tell `listener` instead."""
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)


def unreported() -> contextlib.AbstractContextManager[None]:
    """For a worker, whose bars would garble those of the process that it works for."""
    return reporting_to(lambda step: None)


class Progress:
    """Shows in a `with` block, one step at a time. `say` works outside it too.

    One that is opened within another, as a bake's is, becomes a second row while it lasts.
    """

    def __init__(
        self, title: str, total: int | None = None, *, show: bool = True, in_bytes: bool = False
    ) -> None:
        self._listener = _listener.get() if show else None
        self._inner: progress.TaskID | None = None
        show = show and not self._listener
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
        self._tell()
        self._outer = _listener.get()
        _listener.set(self._listener or self._show_inner)
        self._bar.start()
        return self

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> None:
        _listener.set(self._outer)
        if self._listener:
            self._listener(None)
        elif kind and issubclass(kind, HyperrayError):  # its message then stands alone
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
            self._log(self._task)
            self._tell()

    def update(self, done: int, status: str | None = None) -> None:
        """`status` is a few words on how it goes; it stays until the next."""
        self._bar.update(self._id, completed=done, status=status or self._task.fields["status"])
        if time.monotonic() - self._last_line >= _LINE_SECONDS:
            self._log(self._task)
        self._tell()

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

    def _tell(self) -> None:
        if self._listener:
            self._listener(Step(self._task.description, self._task.completed, self._task.total))

    def _show_inner(self, step: Step | None) -> None:
        if step is None:
            if self._inner is not None:
                self._bar.remove_task(self._inner)
            self._inner = None
            return
        title, done, total = step
        if self._inner is None:
            self._inner = self._bar.add_task(title, total=total, status="")
        self._bar.update(self._inner, description=title, completed=done, total=total)
        if time.monotonic() - self._last_line >= _LINE_SECONDS:
            self._log(self._bar.tasks[-1])

    def _log(self, task: progress.Task) -> None:
        self._last_line = time.monotonic()
        if not self._console.is_terminal:
            amount = f"{task.completed:,}/{task.total:,}" if task.total else ""
            self.say(f"{task.description}  {amount}  {task.fields['status']}".rstrip())


def tracked(title: str, items: Sequence[Item]) -> Iterator[Item]:
    """The items, with a display of their own."""
    with Progress(title) as display:
        yield from display.track(items)

"""What the server asks of the thing that is viewed, and what a request may say."""

import contextlib
import os
from collections.abc import Callable, Collection, Mapping
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from hyperray.core.checks import one_of, whole_number
from hyperray.core.errors import InputError
from hyperray.core.poses import Floats, checked_poses
from hyperray.core.web import query_numbers
from hyperray.render.pictures import Pixels

Json = dict[str, Any]

MAX_SIDE = 2048


class Picture(NamedTuple):
    """`facts` go with it. `fine` is for a picture that stays on the screen."""

    pixels: Pixels
    facts: Json
    fine: bool = False


class Query:
    """A request's parameters and body. They hold numbers and choices, and never a path."""

    def __init__(self, parameters: Mapping[str, str], body: bytes = b"") -> None:
        self._parameters, self.body = parameters, body

    def text(self, name: str) -> str:
        return self._parameters.get(name, "")

    def choice(self, name: str, choices: Collection[str], default: str = "") -> str:
        """Without a default, the first is."""
        return one_of(name, self._parameters.get(name, default or next(iter(choices))), choices)

    def numbers(self, name: str, count: int) -> list[float]:
        return query_numbers(self._parameters, name, count)

    def whole(self, name: str, low: int, high: int) -> int:
        """By default the lowest."""
        number = self.numbers(name, 1)[0] if self.text(name) else float(low)
        return whole_number(name, int(number) if number.is_integer() else number, low, high)

    def pose(self, name: str) -> Floats:
        return np.asarray(checked_poses(self.numbers(name, 7), name)[0])

    def size(self) -> tuple[int, int]:
        return self.whole("width", 1, MAX_SIDE), self.whole("height", 1, MAX_SIDE)


# None says that nothing has changed.
Answer = Callable[[Query], Picture | Json | None]


class Subject:
    """`answers` are served as GET /api/NAME and `actions` as POST, each from any thread."""

    title: str

    def revision(self) -> int:
        """Another number means that something else has taken the title, and pages start again."""
        return 0

    def answers(self) -> dict[str, Answer]:
        """They include "about", whose "kind" picks the page."""
        raise NotImplementedError

    def actions(self) -> dict[str, Answer]:
        return {}

    def close(self) -> None:
        pass


class Revision:
    """Called, it gives a number that changes when a file is written, but not when it is deleted."""

    def __init__(self, path: Path) -> None:
        self._path, self._written = path, 0

    def __call__(self) -> int:
        with contextlib.suppress(OSError):
            self._written = os.lstat(self._path).st_mtime_ns
        return self._written


def within(folder: Path, relative: str | Path) -> Path:
    """A file of the opened folder. One that a link leads out of it is refused, and so is a pipe."""
    path = folder / relative
    if not Path(os.path.realpath(path)).is_relative_to(os.path.realpath(folder)):
        raise InputError(f"{path} leads outside {folder}, so the viewer does not read it")
    if path.exists() and not path.is_file():
        raise InputError(f"{path} is not a regular file")
    return path

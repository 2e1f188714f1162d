"""While a command runs, nothing that it reads may be replaced by what it writes.

Readers need do nothing: an audit hook sees every file that Python opens. `atomic_path` claims
each output, and whichever of the reading and the claim comes second is refused.
"""

import contextlib
import contextvars
import functools
import os
import sys
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from hyperray.core.errors import HyperrayError

# The same through any link. The time tells a file from a later one that reuses its inode.
_Identity = tuple[int, int, int]


class OverwriteError(HyperrayError):
    """Not an InputError, which a reader may take for a missing texture and pass over."""


@dataclass
class _Files:
    read: dict[_Identity, str] = field(default_factory=dict)
    claimed: dict[_Identity, str] = field(default_factory=dict)
    being_written: set[Path] = field(default_factory=set)
    own_folders: set[Path] = field(default_factory=set)


_files: _Files | None = None
_peeking = contextvars.ContextVar("peeking", default=False)


@contextlib.contextmanager
def guarding_inputs() -> Iterator[None]:
    """Around a command. Outside one, a program may save over what it loaded."""
    global _files
    _listen()
    _files = _Files()
    try:
        yield
    finally:
        _files = None


def note_input(path: str | os.PathLike[str]) -> None:
    """Count as read a file that belongs to an input, but that Python does not open."""
    if (files := _files) and (identity := _identity(path)):
        files.read.setdefault(identity, os.fspath(path))
        _refuse_if_both(files, identity)


@contextlib.contextmanager
def peeking() -> Iterator[None]:
    """Around a look into a folder's files, to see which are inputs: the rest may be outputs."""
    token = _peeking.set(True)
    try:
        yield
    finally:
        _peeking.reset(token)


def claim_output(path: str | os.PathLike[str]) -> None:
    """Say that the command will replace or remove `path`, so that a clash is refused early."""
    if (files := _files) and (identity := _identity(path)) and not _is_own(files, path):
        files.claimed.setdefault(identity, os.fspath(path))
        _refuse_if_both(files, identity)


def own_folder(folder: str | os.PathLike[str]) -> None:
    """Let the command rewrite what it has read in a folder that it keeps: a run's, or a cache."""
    if files := _files:
        files.own_folders.add(Path(os.path.realpath(folder)))


@contextlib.contextmanager
def writing(path: str | os.PathLike[str]) -> Iterator[None]:
    """Claim `path`, and refuse another output of that name during the block."""
    files, target = _files, Path(os.path.realpath(path))
    if not files or _is_own(files, path):
        yield
        return
    if target in files.being_written:
        raise OverwriteError(f"two outputs are the same file, {path}")
    claim_output(path)
    files.being_written.add(target)
    try:
        yield
    finally:
        files.being_written.discard(target)


def _refuse_if_both(files: _Files, identity: _Identity) -> None:
    if identity in files.read and identity in files.claimed:
        source, output = files.read[identity], files.claimed[identity]
        alias = "" if Path(source).absolute() == Path(output).absolute() else f" as {source}"
        raise OverwriteError(
            f"cannot write {output}: this command reads the same file{alias}; name another output"
        )


def _is_own(files: _Files, path: str | os.PathLike[str]) -> bool:
    return not files.own_folders.isdisjoint(Path(os.path.realpath(path)).parents)


def _identity(path: str | os.PathLike[str]) -> _Identity | None:
    try:
        status = Path(path).stat()
    except (OSError, ValueError):
        return None
    return status.st_dev, status.st_ino, status.st_mtime_ns


@functools.cache  # a hook cannot be removed, so one serves every command of a process
def _listen() -> None:
    def hook(event: str, arguments: tuple[Any, ...]) -> None:
        if event == "open" and _files and not _peeking.get():
            path, _, flags = arguments
            if not isinstance(path, int) and not flags & (os.O_WRONLY | os.O_TRUNC):
                note_input(os.fsdecode(path))

    sys.addaudithook(hook)

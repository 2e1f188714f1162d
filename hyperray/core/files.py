"""Atomic writes, and the files that ship with the package."""

import contextlib
import os
import secrets
import time
from collections.abc import Iterator
from pathlib import Path

from hyperray.core import guard
from hyperray.core.errors import InputError
from hyperray.core.stopping import disposable

PathLike = str | os.PathLike[str]

_IN_USE = 5, 32  # Windows' ERROR_ACCESS_DENIED and ERROR_SHARING_VIOLATION
_PATIENCE_SECONDS = 5


def as_path(name: str, value: object) -> Path:
    if not isinstance(value, str | os.PathLike) or "\0" in str(value):
        raise InputError(f"{name} must be a path, not {value!r:.80}")
    return Path(value)


@contextlib.contextmanager
def atomic_path(path: PathLike) -> Iterator[Path]:
    """Yield an empty file with `path`'s suffix, which becomes `path` if the block succeeds.

    Enter it before long work: a path that cannot be written fails on entry. A replaced file keeps
    its mode, and a command cannot replace a file that it reads.
    """
    target = Path(os.path.realpath(as_path("the output", path)))
    draft = target.with_name(f".{secrets.token_hex(6)}.partial{target.suffix}")
    with guard.writing(path), disposable(draft):
        try:
            if target.exists() and not target.is_file():
                raise InputError(f"cannot write {path}: it exists and is not a regular file")
            target.parent.mkdir(parents=True, exist_ok=True)
            draft.touch(exist_ok=False)
            yield draft
            guard.claim_output(path)  # again, in case a reader passed over the refusal
            with contextlib.suppress(OSError):  # the file is new, or its file system has no modes
                draft.chmod(target.stat().st_mode & 0o777)
            replace(draft, target)
        except OSError as error:
            raise InputError(f"cannot write {path}: {error.strerror or error}") from error
        finally:
            with contextlib.suppress(OSError):
                draft.unlink()


def replace(draft: Path, target: Path) -> None:
    """Rename. Windows refuses while a viewer or a virus scanner has either open, so this waits."""
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while True:
        try:
            draft.replace(target)
            return
        except PermissionError as error:
            if getattr(error, "winerror", None) not in _IN_USE or time.monotonic() > deadline:
                raise
        time.sleep(0.01)


def shipped_path(relative: str) -> Path:
    """A file under assets/ or shaders/generated/: inside a wheel's package, beside a checkout's."""
    package = Path(__file__).parents[1]
    return package / relative if (package / relative).exists() else package.parent / relative


def require_suffix(name: str, path: Path | None, *suffixes: str) -> None:
    if path is not None and path.suffix.lower() not in suffixes:
        raise InputError(f"{name} must end in {' or '.join(suffixes)}, unlike {path}")

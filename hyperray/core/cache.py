"""The folder that keeps decoded models and baked light, within a limit of size."""

import contextlib
import os
import re
import time
from collections.abc import Callable
from pathlib import Path
from typing import BinaryIO

from hyperray.core.checks import real_number
from hyperray.core.errors import InputError
from hyperray.core.files import atomic_path
from hyperray.core.guard import own_folder

DEFAULT_LIMIT_GB = 4.0

_OURS = re.compile(r"([0-9a-f]{64}|\.[0-9a-f]+\.partial)\.(model|light)")
_ABANDONED_SECONDS = 3600


def cache_folder() -> Path:
    chosen = os.environ.get("HYPERRAY_CACHE_DIR")
    base = chosen or Path(os.environ.get("XDG_CACHE_HOME") or "~/.cache", "hyperray")
    return Path(os.path.expanduser(base), "scenes")  # noqa: PTH111 (Path's raises with no home)


def cache_limit() -> int:
    """In bytes; 0 turns the cache off."""
    text = os.environ.get("HYPERRAY_CACHE_GB") or str(DEFAULT_LIMIT_GB)
    try:
        return int(real_number("it", float(text), 0, 1e9) * 1e9)
    except ValueError:
        raise InputError(f"HYPERRAY_CACHE_GB must be a number from 0, not {text!r}") from None


def store_entry(entry: Path, write: Callable[[BinaryIO], None], limit: int) -> None:
    """Writers need no lock: each renames a whole file, and rivals write the same content."""
    own_folder(entry.parent)
    with contextlib.suppress(OSError, InputError):
        with atomic_path(entry) as draft, draft.open("wb") as file:
            write(file)
        _trim(entry.parent, limit)


def _trim(folder: Path, limit: int) -> None:
    """Remove the entries used longest ago, and the drafts of writers that were killed."""
    found = []
    for path in folder.iterdir():
        with contextlib.suppress(FileNotFoundError):
            if _OURS.fullmatch(path.name):
                status = path.stat()
                if not path.name.startswith("."):
                    found.append((status.st_mtime_ns, status.st_size, path))
                elif time.time() - status.st_mtime > _ABANDONED_SECONDS:
                    path.unlink()
    total = 0
    for _, size, path in sorted(found, reverse=True):
        total += size
        if total > limit:
            path.unlink(missing_ok=True)

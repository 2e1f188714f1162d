"""What the readers of traces and calibrations share."""

import contextlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from hyperray.core.errors import InputError, LimitError
from hyperray.core.parsing import parse_toml


@contextlib.contextmanager
def reading(file: Path, max_bytes: int) -> Iterator[None]:
    """Refuse a file that is too large, and put its name in the errors of the block."""
    try:
        if file.stat().st_size > max_bytes:
            raise LimitError(f"it is past the limit of {max_bytes:,} bytes")
        if not file.is_file():
            raise InputError("it is not a regular file")
        yield
    except OSError as error:
        raise InputError(f"cannot read {file}: {error.strerror or error}") from None
    except (InputError, LimitError) as error:
        raise type(error)(f"cannot read {file}: {error}") from None


@contextlib.contextmanager
def reading_toml(file: Path, max_bytes: int) -> Iterator[dict[str, Any]]:
    """As `reading`, and gives the file's keys."""
    with reading(file, max_bytes):
        try:
            text = file.read_text(encoding="utf-8-sig")
        except UnicodeError as error:
            raise InputError(f"it is not TOML in UTF-8 ({error})") from None
        yield parse_toml(text)

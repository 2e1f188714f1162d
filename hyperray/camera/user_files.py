"""What the readers of traces and calibrations share."""

import contextlib
from collections.abc import Iterator
from pathlib import Path

from hyperray.core.errors import InputError, LimitError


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

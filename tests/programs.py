"""Outside programs that some tests need. Without one they skip, which in CI is a failure."""

import shutil

import pytest


def program(*names):
    """The path of the first of these that is installed."""
    path = next(filter(None, map(shutil.which, names)), None)
    if not path:
        pytest.skip(f"{' or '.join(names)} is not on PATH")
    return path

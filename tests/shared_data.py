"""Public test files, which live outside the repository in ../shared/data."""

from pathlib import Path

import pytest

SHARED_DATA = Path(__file__).parents[2] / "shared" / "data"
ABSENT = "absent: "  # starts the only skip reasons that CI accepts

needs_shared_data = pytest.mark.skipif(
    not SHARED_DATA.is_dir(),
    reason=f"{ABSENT}../shared/data, with the public test files, is not there",
)

"""The two promises: a release's programs keep working, and what it stored opens whole."""

from pathlib import Path

RELEASES = Path(__file__).parent / "releases"

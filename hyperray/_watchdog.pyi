from typing import NoReturn

def start(socket: int, seconds: float) -> None:
    """So long after a stopping signal's number is read, remove the drafts and exit."""

def add(path: bytes) -> None: ...
def discard(path: bytes) -> None: ...
def has_drafts() -> bool: ...
def end(status: int, abrupt: bool) -> NoReturn:
    """Remove the drafts, and exit now. An `abrupt` end also restores the terminal's cursor."""

"""The exceptions that a user's mistake or machine can cause."""

from hyperray.core.text import escaped


class HyperrayError(Exception):
    """Base of every error that hyperray raises on purpose. Its text may quote a file's."""

    def __str__(self) -> str:
        return escaped(super().__str__())


class InputError(HyperrayError, ValueError):
    """An argument, or a file other than a scene, is wrong."""


class SceneError(HyperrayError, ValueError):
    """A scene is missing, malformed or unsupported."""


class LimitError(HyperrayError):
    """The request is past a documented limit, or cannot fit in memory."""


class BackendError(HyperrayError, RuntimeError):
    """A back end cannot run here, or its device failed."""


def install_extra(extra: str) -> str:
    """How to get an extra. By path, because the name hyperray on PyPI is another project's."""
    return f"in hyperray's source folder, run: pip install -e '.[{extra}]'"

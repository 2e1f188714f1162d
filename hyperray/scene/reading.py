"""What the scene readers share: local files, errors that name them, and optional decoders."""

import contextlib
import importlib
import math
import os
import re
import reprlib
import stat
import unicodedata
from collections.abc import Iterator
from pathlib import Path
from types import ModuleType

from hyperray.core.errors import HyperrayError, InputError, LimitError, SceneError, install_extra
from hyperray.core.memory import require_memory
from hyperray.core.text import escaped

MISSING_LIBRARY = "missing material library"
BAD_TEXTURES = "textures that cannot be read"

# All that a scene may read from outside its own folder.
_ASSET_SUFFIXES = (
    *(".bin", ".glbin", ".glbuf", ".glb", ".gltf", ".mtl", ".ktx2", ".basis"),
    *(".png", ".jpg", ".jpeg", ".webp", ".bmp", ".tga", ".tif", ".tiff"),
)


class SceneWarning(UserWarning):
    """A scene loaded, but without something that its file describes."""

    def __str__(self) -> str:
        return escaped(super().__str__())


class EmptySceneWarning(SceneWarning, SceneError):
    """A scene has no triangles. Commands that would draw it raise this as an error."""


class MissingDecoderError(SceneError):
    """The file may be sound, but an extra that reads it is not installed."""


@contextlib.contextmanager
def blaming(subject: object) -> Iterator[None]:
    """Start the message of any error from the block with `subject`, a file or a part of one."""
    try:
        yield
    except HyperrayError as error:
        kind = SceneError if isinstance(error, InputError) else type(error)
        raise kind(f"{subject}: {error}") from error.__cause__
    except RecursionError:
        raise SceneError(f"{subject}: the JSON is nested too deeply") from None


@contextlib.contextmanager
def decoding(what: str) -> Iterator[None]:
    """Around a call to another package's decoder, which may raise anything on damaged data."""
    try:
        yield
    except HyperrayError:
        raise
    except MemoryError:
        raise LimitError(f"{what} does not fit in memory") from None
    except Exception as error:
        raise SceneError(f"cannot decode {what}: {error}") from error


def decoder(module: str, extra: str, purpose: str) -> ModuleType:
    try:
        return importlib.import_module(module)
    except ImportError as error:
        raise MissingDecoderError(
            f"{purpose} needs the '{extra}' extra; {install_extra(extra)}"
        ) from error


def with_bytes_escaped(text: str) -> str:
    """Text that was decoded with `surrogateescape`, with \\xfc for a byte that is not UTF-8."""
    return text.encode(errors="surrogateescape").decode(errors="backslashreplace")


def read_file(path: Path) -> bytes:
    """The bytes of a regular file. A pipe or a device could block, or never end."""
    try:
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):
            raise SceneError(f"cannot read {path}: it is not a regular file")
        require_memory(status.st_size, f"reading {path}")
        return path.read_bytes()
    except SceneError:
        raise
    except (OSError, ValueError) as error:
        raise SceneError(f"cannot read {path}: {getattr(error, 'strerror', error)}") from None


def refuse_lfs_pointer(data: bytes) -> None:
    if data.startswith(b"version https://git-lfs"):
        raise SceneError("this is a Git LFS pointer, not the model; run `git lfs pull`")


def linked_path(folder: Path, link: str) -> Path:
    """Where a link in a scene file leads. It must be relative, so it cannot name a host."""
    relative = link.replace("\\", "/")
    if re.match(r"/|[A-Za-z][A-Za-z0-9+.-]*:", relative):
        raise SceneError(
            f"{link[:200]!r} is not a relative path; a scene may link only to local files, "
            "never to the network"
        )
    path = Path(os.path.normpath(relative))
    if ".." in path.parts and path.suffix.lower() not in _ASSET_SUFFIXES:
        raise SceneError(
            f"{reprlib.repr(link)} is outside the scene's folder, and is no model, buffer or image"
        )
    return folder / path


class Links:
    """Reads the files that a model links to, each once, and remembers them for the cache."""

    def __init__(
        self, folder: Path, skip_bad_textures: bool = False, far: float = math.inf
    ) -> None:
        self.skip_bad_textures = skip_bad_textures
        self.far = far  # vertices that lie further from the origin are moved to it
        self.contents: dict[str, bytes | None] = {}  # by link; None if it could not be read
        self.size = 0
        self._folder = folder
        self._files: dict[Path, bytes] = {}
        self._listings: dict[Path, dict[str, list[str]]] = {}

    def read(self, link: str) -> bytes:
        path = linked_path(self._folder, link)
        self.contents[link] = None
        if not os.path.lexists(path):
            path = self._respelled(path)
        if path not in self._files:
            self._files[path] = read_file(path)
            self.size += len(self._files[path])
        self.contents[link] = self._files[path]
        return self._files[path]

    def _respelled(self, path: Path) -> Path:
        """The file that Windows or macOS would open, which ignore case and how accents are made."""
        found = self._folder
        for part in path.relative_to(self._folder).parts:
            if not os.path.lexists(found / part):
                names = self._listing(found).get(_folded(part), [])
                if not names:
                    return path
                if len(names) > 1:
                    raise SceneError(f"{path} could be {' or '.join(sorted(names))}")
                part = names[0]
            found /= part
        return found

    def _listing(self, folder: Path) -> dict[str, list[str]]:
        if folder not in self._listings:
            listing = self._listings[folder] = {}
            with contextlib.suppress(OSError):
                for item in folder.iterdir():
                    listing.setdefault(_folded(item.name), []).append(item.name)
        return self._listings[folder]


def _folded(name: str) -> str:
    return unicodedata.normalize("NFD", name).lower()

"""Downloading a catalog's scenes. Only `hyperray catalog fetch` imports this module."""

import hashlib
import shutil
import tempfile
import warnings
import zipfile
from collections.abc import Callable
from pathlib import Path

import filelock
import requests
import urllib3

from hyperray.core.errors import HyperrayError, LimitError, SceneError
from hyperray.core.files import replace
from hyperray.core.stopping import disposable
from hyperray.scene.catalog import Download
from hyperray.scene.reading import SceneWarning, blaming, decoding
from hyperray.scene.sources import load_scene

TIMEOUT_SECONDS = 30
MAX_ARCHIVE_FILES = 1_000_000
MAX_EXPANSION = 200  # meshes as text shrink to a fifth or so
_FREE_BYTES = 1 << 28
_CHUNK_BYTES = 1 << 16

# Called with the bytes so far, and with their total if the server tells it.
Progress = Callable[[int, int | None], None]


class _WrongContentError(SceneError):
    pass


def fetch(download: Download, progress: Progress) -> bool:
    """Put the download in the cache, whole and checked. False if it was there already."""
    folder = download.folder
    partial = folder.with_name(f"{folder.name}.part")
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with blaming(download.url), filelock.FileLock(folder.with_name(f".{folder.name}.lock")):
            if _is_cached(download):
                return False
            if partial.exists():
                try:
                    _complete(download, partial, progress)
                    return True
                except _WrongContentError:
                    pass  # the fault may lie in the bytes from before, which are now gone
            _complete(download, partial, progress)
            return True
    except OSError as error:
        raise HyperrayError(f"cannot write in {folder.parent}: {error.strerror or error}") from None


def _is_cached(download: Download) -> bool:
    if download.is_zip and download.folder.is_dir() and not download.file.is_file():
        raise SceneError(f"the archive holds no {download.source}")
    return download.file.is_file() and (
        download.is_zip or not download.sha256 or _sha256(download.file) == download.sha256
    )


def _complete(download: Download, partial: Path, progress: Progress) -> None:
    _receive(download.url, partial, progress)
    try:
        if download.sha256 and (found := _sha256(partial)) != download.sha256:
            raise _WrongContentError(
                f"its SHA-256 is {found}, but the catalog gives {download.sha256}; nothing was kept"
            )
        with (
            tempfile.TemporaryDirectory(".partial", ".", partial.parent) as temporary,
            disposable(Path(temporary)),
        ):
            draft = Path(temporary, "files")
            draft.mkdir()
            if download.is_zip:
                _unpack(partial, draft)
            else:
                replace(partial, draft / download.file.name)
            if not (draft / download.file.relative_to(download.folder)).is_file():
                raise SceneError(f"the archive holds no {download.source}")
            if not download.sha256:
                _check_digest(download, draft)
            if download.folder.exists():  # the same content under another name, or damaged
                replace(draft / download.file.name, download.file)
            else:
                replace(draft, download.folder)
    except HyperrayError:
        partial.unlink(missing_ok=True)
        raise
    partial.unlink(missing_ok=True)


def _receive(url: str, partial: Path, progress: Progress) -> None:
    """Add to `partial` what it lacks. If the server cannot start there, start again."""
    done = partial.stat().st_size if partial.exists() else 0
    headers = {"Accept-Encoding": "identity"} | ({"Range": f"bytes={done}-"} if done else {})
    try:
        with requests.get(url, headers=headers, stream=True, timeout=TIMEOUT_SECONDS) as reply:
            if done and reply.status_code == requests.codes.range_not_satisfiable:
                return
            if not reply.ok:
                raise SceneError(f"the server answered {reply.status_code} {reply.reason}")
            done *= reply.status_code == requests.codes.partial_content
            left = reply.raw.length_remaining
            _require_space(left or 0, partial.parent)
            total = None if left is None else done + left
            with partial.open("ab" if done else "wb", buffering=0) as file:
                progress(done, total)
                while chunk := reply.raw.read1(_CHUNK_BYTES, decode_content=False):
                    done += file.write(chunk)
                    progress(done, total)
            if total is not None and done < total:
                raise requests.ConnectionError("the connection closed early")
    except (requests.RequestException, urllib3.exceptions.HTTPError, ValueError) as error:
        if isinstance(error, HyperrayError):
            raise
        cause: BaseException = error
        while inner := cause.__cause__ or cause.__context__:
            cause = inner
        kept = f"; the same command goes on from byte {done:,}" if done else ""
        raise SceneError(f"the download failed: {cause}{kept}") from None


def _unpack(archive_path: Path, folder: Path) -> None:
    """`zipfile` keeps every member inside the folder, and makes no links."""
    with decoding("the archive"), zipfile.ZipFile(archive_path) as archive:
        members = archive.infolist()
        size = sum(member.file_size for member in members)
        most = _FREE_BYTES + MAX_EXPANSION * archive_path.stat().st_size
        if size > most or len(members) > MAX_ARCHIVE_FILES:
            raise LimitError(
                f"it unpacks to {len(members):,} files of {size:,} bytes, past the limit of "
                f"{MAX_ARCHIVE_FILES:,} files or {MAX_EXPANSION} times its size"
            )
        _require_space(size, folder)
        archive.extractall(folder)


def _check_digest(download: Download, folder: Path) -> None:
    refusal = f"it is not the scene of digest {download.digest}, so nothing was kept"
    try:
        with warnings.catch_warnings(action="ignore", category=SceneWarning):
            found = load_scene(folder / download.source).digest
    except SceneError as error:
        raise _WrongContentError(f"{refusal}: {error}") from None
    if found != download.digest:
        raise _WrongContentError(f"{refusal}; a file's own SHA-256 goes under the key sha256")


def _require_space(size: int, folder: Path) -> None:
    if size > (free := shutil.disk_usage(folder).free):
        raise LimitError(f"it needs {size:,} bytes, but {folder} has {free:,} free")


def _sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()

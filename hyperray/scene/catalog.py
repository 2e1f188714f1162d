"""Catalog files, which pin each of their scenes to its content and may say where to get it."""

import os
import re
import urllib.parse
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from hyperray.core.cache import cache_folder
from hyperray.scene.entries import Entry
from hyperray.scene.names import is_generated
from hyperray.scene.reading import blaming, read_file

CATALOG_VERSION = 1


def downloads_folder() -> Path:
    return cache_folder().absolute().with_name("downloads")


class Download(NamedTuple):
    url: str
    sha256: str  # of the file; without it, the scene's digest identifies the download
    digest: str
    source: str  # the scene's name within `folder`

    @property
    def folder(self) -> Path:
        return downloads_folder() / (self.sha256 or self.digest)

    @property
    def is_zip(self) -> bool:
        return _url_name(self.url).lower().endswith(".zip")

    @property
    def file(self) -> Path:
        """The scene's own file, without the `#` that picks one scene in it."""
        return self.folder / re.sub(r"(?i)(\.jsonl?|\.gz)#.*", r"\1", self.source)


class CatalogEntry(NamedTuple):
    name: str  # for `load_scene`
    download: Download | None  # None too where the scene lies beside the catalog


def read_catalog(path: Path) -> list[CatalogEntry]:
    data = read_file(path)
    with blaming(path):
        catalog = Entry.parse(data)
        if catalog.whole("version") != CATALOG_VERSION:
            raise catalog.wrong("version", str(CATALOG_VERSION))
        folder = os.path.realpath(path.parent)
        entries = [_entry(entry, folder) for entry in catalog.children("scenes")]
        if not entries:
            raise catalog.wrong("scenes", "a list of one or more scenes")
    return entries


def _entry(entry: Entry, folder: str) -> CatalogEntry:
    has_url = "url" in entry
    digest = _hash(entry, "digest", is_needed=not has_url)
    source = entry.text("source", "" if has_url else None)
    place = source if is_generated(source) else f"{folder}/{source}"
    download = None
    if has_url and not (digest and source and os.path.lexists(place)):
        download = _download(entry, source, digest)
        place = str(download.folder / download.source)
    return CatalogEntry(os.path.normpath(place) + f"@{digest}" * bool(digest), download)


def _hash(entry: Entry, key: str, is_needed: bool) -> str:
    if key not in entry and not is_needed:
        return ""
    if not re.fullmatch(r"[0-9a-fA-F]{64}", entry.text(key)):
        raise entry.wrong(key, "64 hexadecimal digits")
    return entry.text(key).lower()


def _download(entry: Entry, source: str, digest: str) -> Download:
    url = entry.text("url").strip()
    if not re.fullmatch(r"(?i)https?://[^/?#\x00-\x20][^\x00-\x1f]*", url):
        raise entry.wrong("url", "an http or https address")
    download = Download(url, _hash(entry, "sha256", is_needed=not digest), digest, "")
    path = PurePosixPath(source.replace("\\", "/"))
    name = str(path) if download.is_zip else path.name or _url_name(url)
    if not re.fullmatch(r"[^/\0][^\0]*\.[^\0]+", name) or ".." in PurePosixPath(name).parts:
        wanted = "the scene's path in the archive" if download.is_zip else "a name such as lab.glb"
        raise entry.wrong("source", wanted)
    return download._replace(source=name)


def _url_name(url: str) -> str:
    """The last part of its path."""
    return urllib.parse.unquote(re.split(r"[?#]", url)[0]).rpartition("/")[2]

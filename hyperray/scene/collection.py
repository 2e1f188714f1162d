"""Loading a whole collection, and pinning one in a catalog."""

import json
import os
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from hyperray.core.errors import InputError
from hyperray.core.files import PathLike, as_path, atomic_path
from hyperray.scene.catalog import CATALOG_VERSION, Download, read_catalog
from hyperray.scene.listing import Sources, list_scenes, source_names
from hyperray.scene.names import CATALOG_SUFFIX, is_generated
from hyperray.scene.scene import Scene
from hyperray.scene.sources import load_scene, split_pin


def load_scenes(sources: Sources, **options: Any) -> list[Scene]:
    """Load every scene of a collection.

    Args:
        sources: The collection, as for `list_scenes`.
        **options: Those of `load_scene`.
    """
    return [load_scene(name, **options) for name in list_scenes(sources)]


def write_catalog(
    sources: Sources, path: PathLike, track: Callable[[list[str]], Iterable[str]] = iter
) -> int:
    """Record each scene's name and digest, with paths relative to the catalog; return how many.

    Args:
        sources: The collection, as for `list_scenes`.
        path: The file to write, whose name ends in `.catalog.json`.
        track: Takes the list of names and iterates over it, as a progress bar does.
    """
    path = as_path("the catalog", path)
    if not path.name.lower().endswith(CATALOG_SUFFIX):
        raise InputError(f"a catalog's name must end in {CATALOG_SUFFIX}, unlike {path}")
    folder = os.path.realpath(path.parent)
    given = list(source_names(sources))
    names, downloads = list_scenes(given), _downloads(given)
    with atomic_path(path) as draft:
        scenes = [
            _place(name, folder, downloads.get(name)) | {"digest": load_scene(name).digest}
            for name in track(names)
        ]
        draft.write_text(
            json.dumps({"version": CATALOG_VERSION, "scenes": scenes}, indent=1) + "\n", "utf-8"
        )
    return len(names)


def _downloads(sources: list[str]) -> dict[str, Download | None]:
    catalogs = (Path(item) for item in sources if item.lower().endswith(CATALOG_SUFFIX))
    return dict(entry for path in catalogs if path.is_file() for entry in read_catalog(path))


def _place(name: str, folder: str, download: Download | None) -> dict[str, str]:
    """A scene from another catalog keeps its address, not its place in this machine's cache."""
    if download is None:
        return {"source": _relative(split_pin(name)[0], folder)}
    keys = {"source": download.source, "url": download.url, "sha256": download.sha256}
    return {key: value for key, value in keys.items() if value}


def _relative(source: str, folder: str) -> str:
    if is_generated(source):
        return source
    path = Path(source).parent.resolve() / Path(source).name
    if path.drive == Path(folder).drive:  # no relative path leads to another of Windows' drives
        path = Path(os.path.relpath(path, folder))
    return path.as_posix()

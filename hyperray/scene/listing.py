"""Collections of scenes as lists of their names: folders, globs, ranges and catalogs."""

import glob
import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from hyperray.core.errors import InputError, LimitError, SceneError
from hyperray.core.files import PathLike
from hyperray.core.guard import peeking
from hyperray.scene.fields import one_or_many
from hyperray.scene.names import (
    CATALOG_SUFFIX,
    HABITAT_DATASET_SUFFIX,
    HABITAT_STAGE,
    HABITAT_SUFFIX,
    MODEL_UP_AXES,
    RASTER_SUFFIXES,
    SCAN_UP_AXES,
    SEEDED,
    SOG_LISTING,
    is_generated,
)
from hyperray.scene.reading import blaming, read_file

MAX_SCENES = 1_000_000

_HOUSE_SUFFIXES = (".json", ".jsonl", ".json.gz", ".jsonl.gz")
_RANGE = re.compile(rf"({SEEDED}|.+#)(\d{{1,30}})-(\d{{1,30}})", re.IGNORECASE)

Sources = PathLike | Iterable[PathLike]


def list_scenes(sources: Sources) -> list[str]:
    """The name of each scene in a collection, for `load_scene`, without loading any.

    Args:
        sources: A scene, folder, glob, range such as `house:0-199`, file of several houses,
            catalog, or a list of those. Files come in natural order: 2 before 10.
    """
    names: list[str] = []
    for source in source_names(sources):
        names += _expanded(source)
        _check_count(len(names), "the collection")
    if not names:
        raise InputError("the collection is empty")
    return names


def source_names(sources: Sources) -> Iterator[str]:
    for source in one_or_many(sources):
        if not isinstance(source, str | os.PathLike):
            raise InputError(f"a scene is named by a path or a string, not {source!r}")
        yield os.fspath(source)


def only_scene(source: str) -> str:
    """`source` itself, unless it is a collection; then that must hold just one scene."""
    if not source:
        raise InputError("a scene's name cannot be empty")
    collections = (CATALOG_SUFFIX, HABITAT_DATASET_SUFFIX)
    is_range = _RANGE.fullmatch(source) is not None
    if not (is_range or source.lower().endswith(collections) or os.path.isdir(source)):  # noqa: PTH112
        return source
    names = list_scenes(source)
    if len(names) > 1:
        raise SceneError(
            f"{source} is a collection of {len(names):,} scenes; name one, such as {names[0]}"
        )
    return names[0]


def is_scan_file(source: str) -> bool:
    """By its name; but a ProcTHOR house may be called meta.json too."""
    if listing := SOG_LISTING.fullmatch(source):
        return not _is_house_json(Path(listing[1]))
    return source.lower().endswith(tuple(SCAN_UP_AXES))


def not_a_scene(source: str) -> SceneError:
    return SceneError(
        f"{source} is not a scene that hyperray reads; those are {', '.join(MODEL_UP_AXES)} files, "
        f"scans in {', '.join(SCAN_UP_AXES)} or a SOG's meta.json, "
        f"ProcTHOR .json and .jsonl.gz, Habitat {HABITAT_SUFFIX}, GeoTIFF .tif, house:SEED, "
        "house-v2:SEED, forest:SEED, town:SEED and builtin:NAME"
    )


def _expanded(source: str) -> list[str]:
    if not os.path.lexists(source):
        if span := _RANGE.fullmatch(source):
            first, last = int(span[2]), int(span[3])
            if last < first:
                raise InputError(f"the range {source} must run upward")
            _check_count(last - first + 1, source)
            return [f"{span[1]}{number}" for number in range(first, last + 1)]
        is_picked = HABITAT_STAGE.fullmatch(source) or re.search(r"(#\d+|@[0-9a-f]{64})$", source)
        if is_generated(source) or is_picked:
            return [source]
        if not set(source) & set("*?["):
            raise SceneError(f"{source} does not exist")
        matches = glob.glob(os.path.expanduser(source), recursive=True)  # noqa: PTH111, PTH207
        return _scenes_among(map(Path, matches), source)
    path = Path(source)
    if path.is_dir():
        return _scenes_among(_folder_files(path), source)
    if source.lower().endswith(CATALOG_SUFFIX):
        from hyperray.scene.catalog import read_catalog

        return [entry.name for entry in read_catalog(path)]
    if source.lower().endswith(HABITAT_DATASET_SUFFIX):
        return _dataset_scenes(source)
    if is_scan_file(source):
        return [source]
    # A raster counts only when it is named: in a folder, most are textures or photos.
    suffixes = *MODEL_UP_AXES, *RASTER_SUFFIXES, HABITAT_SUFFIX
    if not source.lower().endswith(suffixes) and not _holds_houses(path):
        raise not_a_scene(source)
    return _file_scenes(source)


def _folder_files(folder: Path) -> list[Path]:
    """A folder's own scenes; else its Habitat scenes, not their assets; else all below it."""
    return (
        [path for path in filter(_is_scene_file, folder.glob("*")) if not is_scan_file(str(path))]
        or list(folder.rglob(f"*{HABITAT_SUFFIX}"))
        or list(folder.rglob("*"))
    )


def _scenes_among(paths: Iterable[Path], source: str) -> list[str]:
    files = sorted(filter(_is_scene_file, paths), key=_natural_order)
    if not files:
        raise SceneError(f"no scene files are in {source}")
    # A scan is often kept beside the meshes that were made from it.
    files = [path for path in files if not is_scan_file(str(path))] or files
    return [name for path in files for name in _file_scenes(str(path))]


@peeking()
def _is_house_json(path: Path) -> bool:
    return path.is_file() and all(key in read_file(path) for key in (b'"rooms"', b'"walls"'))


@peeking()
def _is_scene_file(path: Path) -> bool:
    name = path.name.lower()
    if SOG_LISTING.fullmatch(name) and not _is_house_json(path):  # but no part of a streamed SOG
        is_part = (path.parent.parent / "lod-meta.json").exists()
        keys = b'"lods"', b'"quats"'
        return path.is_file() and not is_part and any(key in read_file(path) for key in keys)
    if name.endswith(tuple(SCAN_UP_AXES)):
        is_backdrop = name.endswith(".sog") and path.with_name("lod-meta.json").exists()
        return path.is_file() and not name.startswith(".") and not is_backdrop
    if name.startswith(".") or not name.endswith((*MODEL_UP_AXES, *_HOUSE_SUFFIXES)):
        return False
    if name.endswith(".json") and not name.endswith(HABITAT_SUFFIX):  # not rules, nor a database
        return _is_house_json(path)
    if path.is_dir():
        return False
    return name.endswith((*MODEL_UP_AXES, HABITAT_SUFFIX)) or _holds_houses(path)


def _holds_houses(path: Path) -> bool:
    """Logs and labels are JSON lines too."""
    from hyperray.scene.procthor.files import starts_with_a_house

    return path.name.lower().endswith(_HOUSE_SUFFIXES) and starts_with_a_house(path)


def _file_scenes(source: str) -> list[str]:
    lower = source.lower()
    if (
        not lower.endswith(_HOUSE_SUFFIXES)
        or lower.endswith(HABITAT_SUFFIX)
        or is_scan_file(source)
    ):
        return [source]
    from hyperray.scene.procthor.files import count_houses

    count = count_houses(Path(source))
    return [source] if count == 1 else [f"{source}#{index}" for index in range(count)]


def _natural_order(path: Path) -> tuple[list[list[str | int]], str]:
    pieces = (re.split(r"([0-9]+)", part.casefold()) for part in path.parts)
    return [[int(p) if i % 2 else p for i, p in enumerate(part)] for part in pieces], str(path)


def _dataset_scenes(source: str) -> list[str]:
    """A Habitat dataset's scenes. One that has none, as a set of scans, has its stages instead."""
    from hyperray.scene.habitat.dataset import ConfiguredDataset

    dataset = ConfiguredDataset(Path(source))
    with blaming(source):
        files = dataset.scene_files()
        stages = [] if files else list(dataset.library("stages").recipes)
    stages.sort(key=lambda handle: _natural_order(Path(handle)))
    return [f"{source}#{handle}" for handle in stages] or _scenes_among(files, source)


def _check_count(count: int, source: str) -> None:
    if count > MAX_SCENES:
        raise LimitError(f"{source} has {count:,} scenes, past the limit of {MAX_SCENES:,}")

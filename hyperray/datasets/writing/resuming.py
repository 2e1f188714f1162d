"""Whether the scenes of a run are those that its dataset was begun with."""

import os
from collections.abc import Iterable
from pathlib import Path, PurePath

from hyperray.datasets.reader import blaming_damage
from hyperray.datasets.recipe import LOAD_PATHS
from hyperray.datasets.rendering.batches import load_source
from hyperray.datasets.rendering.job import Job, generator
from hyperray.datasets.storage.manifest import MANIFEST, Json, read_manifest
from hyperray.scene.names import is_generated

# A resumed run loads this many of the scenes that it has finished, to see that they are unchanged.
_SCENES_COMPARED = 8


def compared_digests(job: Job, folder: Path) -> dict[str, str]:
    """The digests of the finished scenes, of which some have been loaded and compared."""
    scenes = read_manifest(folder).get("scenes", {})
    digests = {name: scene["digest"] for name, scene in scenes.items()}
    for name in list(digests)[:: -(-len(digests) // _SCENES_COMPARED) or 1]:
        load_source(job, name, digests[name])
    return digests


def begun_with(folder: Path) -> Json | None:
    """The generator that wrote the folder's shards, if this one can go on in its manner."""
    manifest = read_manifest(folder) if (folder / MANIFEST).is_file() else {}
    match manifest:
        case {"generator": {"revision": int(revision)}, "shards": [_, *_]}:
            return dict(manifest["generator"]) if revision <= generator()["revision"] else None
    return None


def keep_names(job: Job, folder: Path) -> None:
    """Files that were moved together, or are named from another folder, keep their first names."""
    if not (folder / MANIFEST).is_file():
        return
    manifest = read_manifest(folder)
    finished = manifest.get("scenes")
    if manifest.get("kind") != "frames" or not finished:
        return
    with blaming_damage(folder / MANIFEST):
        names, load = manifest["recipe"]["scenes"], manifest["recipe"]["load"]
        if _within_their_folder(names) != _within_their_folder(job.sources):
            return
        moved = {now: name for now, name in zip(job.sources, names, strict=True) if now != name}
        # One finished scene must show that it is the same collection.
        witness = next((now for now, name in moved.items() if name in finished), None)
        if witness is not None:
            load_source(job, witness, finished[moved[witness]]["digest"])
            job.rename(moved)
        if _without_folders(load) == _without_folders(job.named_load):
            job.named_load = load


def _within_their_folder(names: Iterable[str]) -> list[tuple[str, ...]]:
    paths = {name: PurePath(os.path.normpath(name)).parts for name in names}
    folders = [parts[:-1] for name, parts in paths.items() if not is_generated(name)]
    shared = len(os.path.commonprefix(folders))  # noqa: RUF071 (of whole components)
    return [parts if is_generated(name) else parts[shared:] for name, parts in paths.items()]


def _without_folders(load: Json) -> Json:
    paths = {key: load[key] for key in LOAD_PATHS if isinstance(load.get(key), str | os.PathLike)}
    return load | {key: PurePath(path).name for key, path in paths.items()}

"""A run that was given `Scene` objects keeps them as files, so that it resumes and evaluates."""

import shutil
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from hyperray.core.files import atomic_path
from hyperray.scene.fields import one_or_many
from hyperray.scene.scene import Scene
from hyperray.scene.sources import save_scene

FOLDER = "scenes"
_PREFIX = "run:"


def with_scenes_saved(options: Mapping[str, Any], folder: Path) -> dict[str, Any]:
    """Each Scene becomes a name, and a file under `folder`."""

    def named(source: object) -> object:
        if not isinstance(source, Scene):
            return source
        save_scene(source, folder / FOLDER / f"{source.digest[:16]}.glb")
        return f"{_PREFIX}{source.digest[:16]}"

    sources = list(one_or_many(options.get("scenes")))
    has_objects = any(isinstance(source, Scene) for source in sources)
    return {**options, **({"scenes": list(map(named, sources))} if has_objects else {})}


def with_scenes_located(options: Mapping[str, Any], *folders: Path) -> dict[str, Any]:
    """Those names become paths, in the first of the folders that has the file."""

    def located(source: object) -> object:
        if not is_kept(source):
            return source
        name = Path(str(source).removeprefix(_PREFIX)).name
        paths = [folder / FOLDER / f"{name}.glb" for folder in folders]
        return str(next(filter(Path.is_file, paths), paths[0]))

    sources = options.get("scenes")
    return {
        **options,
        **({"scenes": list(map(located, sources))} if isinstance(sources, list) else {}),
    }


def is_kept(source: object) -> bool:
    return isinstance(source, str) and source.startswith(_PREFIX)


def keep_scenes(scratch: Path, run: Path) -> None:
    for file in scratch.glob(f"{FOLDER}/*"):
        with atomic_path(run / FOLDER / file.name) as draft:
            shutil.copyfile(file, draft)

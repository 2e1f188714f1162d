"""Finding a scene's dataset, and the stage, object and light templates in it."""

import glob
import os
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from hyperray.core.errors import SceneError
from hyperray.scene.entries import Entry
from hyperray.scene.listing import HABITAT_DATASET_SUFFIX, HABITAT_SUFFIX
from hyperray.scene.reading import blaming, linked_path, read_file

THOR_CLASSES = "configs/object_semantic_id_mapping.json"

_SUFFIXES = {
    "stages": ".stage_config.json",
    "objects": ".object_config.json",
    "light_setups": ".lighting_config.json",
}


class Template(NamedTuple):
    config: Entry
    asset: Path


def read_config(path: Path) -> Entry:
    data = read_file(path)
    with blaming(path):
        return Entry.parse(data)


class ThorDataset:
    """ai2thor-hab, where a template's name is its path under assets/ and under configs/."""

    name = "ai2thor-hab"
    config = Entry({})

    def __init__(self, root: Path) -> None:
        self.root = root

    def template(self, section: str, name: str) -> Template | None:
        path = linked_path(self.root / "configs", name + _SUFFIXES[section])
        config = read_config(path) if os.path.lexists(path) else Entry({})
        if section == "light_setups" and not config.values:
            return None
        if section == "objects":  # these assets already stand as the scenes expect
            config = Entry({"semantic_id": config.values.get("semantic_id")})
        return Template(config, linked_path(self.root / "assets", name + ".glb"))


class ConfiguredDataset:
    """A dataset whose *.scene_dataset_config.json gives search paths and derived templates."""

    def __init__(self, path: Path) -> None:
        self.root, self.name = path.parent, path.name.removesuffix(HABITAT_DATASET_SUFFIX)
        self.config = read_config(path)
        self._files: dict[str, dict[str, list[Path]]] = {}

    def search_paths(self, section: str) -> list[tuple[str, Path]]:
        """Each file or folder that the section lists, with the suffix to look for there."""
        paths = self.config.child(section, "paths")
        return [
            (suffix, Path(os.path.normpath(self.root / found)))
            for suffix in paths.values
            for pattern in paths.texts(suffix)
            if "\0" not in pattern and not pattern.startswith("/")
            for found in sorted(glob.glob(pattern, root_dir=self.root))  # noqa: PTH207
        ]

    def scene_files(self) -> list[Path]:
        return [
            path
            for _, place in self.search_paths("scene_instances")
            for path in _files_at(place)
            if path.name.endswith(HABITAT_SUFFIX)
        ]

    def template(self, section: str, name: str) -> Template | None:
        defaults = self.config.child(section, "default_attributes").values
        for derived in self.config.child(section).children("configs"):
            if derived.text("template_handle", "") == name:
                changes = derived.child("attributes")
                original = derived.text("original_file", "")
                base = _template(linked_path(self.root, original) if original else None, defaults)
                asset = _asset(changes, self.root, base.asset)
                return Template(Entry(base.config.values | changes.values), asset)
        wanted = name.removesuffix(_SUFFIXES[section]).removesuffix(".glb")
        candidates = self._index(section).get(PurePosixPath(wanted).name, [])
        # Habitat takes any template whose path holds the name; the closest fit comes first here.
        fitting = [path for path in candidates if f"/{wanted}." in path.as_posix()] or candidates
        return _template(fitting[0], defaults) if fitting else None

    def _index(self, section: str) -> dict[str, list[Path]]:
        """Config files, then bare assets, by the name of their template."""
        if section not in self._files:
            self._files[section] = {}
            for kind, place in sorted(self.search_paths(section), key=lambda p: p[0] != ".json"):
                suffix = _SUFFIXES[section] if kind == ".json" else kind
                for path in _files_at(place):
                    if path.name.endswith(suffix):
                        name = path.name.removesuffix(suffix)
                        self._files[section].setdefault(name, []).append(path)
        return self._files[section]


Dataset = ThorDataset | ConfiguredDataset


def _files_at(place: Path) -> list[Path]:
    return sorted(place.glob("*")) if place.is_dir() else [place]


def _template(path: Path | None, defaults: dict[str, object]) -> Template:
    if path is None or path.suffix != ".json":
        return Template(Entry(defaults), path or Path())
    config = Entry(defaults | read_config(path).values)
    beside = path.with_name(path.name.rsplit(".", 2)[0] + ".glb")
    with blaming(path):
        return Template(config, _asset(config, path.parent, beside))


def _asset(config: Entry, folder: Path, default: Path) -> Path:
    name = config.text("render_asset", "")
    same_name = name.replace("%%CONFIG_NAME_AS_ASSET_FILENAME%%", default.stem)
    return Path(os.path.normpath(linked_path(folder, same_name))) if name else default


def find_dataset(scene: Path) -> Dataset:
    """The dataset at the nearest ancestor folder that is one."""
    scene = Path(os.path.abspath(scene))  # noqa: PTH100 (links into a download cache must stay)
    for folder in scene.parents:
        configs = sorted(
            folder.glob(f"*{HABITAT_DATASET_SUFFIX}"), key=lambda p: (len(p.name), p.name)
        )
        thor_layout = (folder / "assets").is_dir() and (folder / "configs").is_dir()
        if thor_layout and (not configs or (folder / THOR_CLASSES).exists()):
            return ThorDataset(folder)
        if datasets := [ConfiguredDataset(path) for path in configs]:
            return next((item for item in datasets if _lists(item, scene)), datasets[0])
    raise SceneError(
        f"no folder above it holds a *{HABITAT_DATASET_SUFFIX}, or both assets/ and configs/; "
        "a Habitat scene needs its dataset around it"
    )


def _lists(dataset: ConfiguredDataset, scene: Path) -> bool:
    return any(path in (scene, scene.parent) for _, path in dataset.search_paths("scene_instances"))

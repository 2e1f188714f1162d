"""Finding the dataset that a scene belongs to, and the scenes of a dataset."""

import os
from pathlib import Path

from hyperray.core.errors import SceneError
from hyperray.scene.entries import Entry
from hyperray.scene.habitat.templates import SUFFIXES, Library, Template, read_config, search_paths
from hyperray.scene.names import HABITAT_DATASET_SUFFIX
from hyperray.scene.reading import linked_path

THOR_CLASSES = "configs/object_semantic_id_mapping.json"


class ThorDataset:
    """ai2thor-hab, where a template's name is its path under assets/ and under configs/."""

    name = "ai2thor-hab"
    config = Entry({})

    def __init__(self, root: Path) -> None:
        self.root = root

    def template(self, section: str, name: str) -> Template | None:
        path = linked_path(self.root / "configs", name + SUFFIXES[section])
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
        self._libraries: dict[str, Library] = {}

    def library(self, section: str) -> Library:
        if section not in self._libraries:
            self._libraries[section] = Library(self.root, self.config, section)
        return self._libraries[section]

    def scene_files(self) -> list[Path]:
        files = (recipe.file for recipe in self.library("scene_instances").recipes.values())
        return [file for file in dict.fromkeys(files) if file]

    def template(self, section: str, name: str) -> Template | None:
        return self.library(section).template(name)

    def lists(self, scene: Path) -> bool:
        places = search_paths(self.root, self.config.child("scene_instances"))
        return any(path in (scene, scene.parent) for _, path in places)


Dataset = ThorDataset | ConfiguredDataset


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
            return next((item for item in datasets if item.lists(scene)), datasets[0])
    raise SceneError(
        f"no folder above it holds a *{HABITAT_DATASET_SUFFIX}, or both assets/ and configs/; "
        "a Habitat scene needs its dataset around it"
    )

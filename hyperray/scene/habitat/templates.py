"""The stage, object and light templates of a dataset's config, as habitat-sim registers them."""

import glob
import os
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from hyperray.scene.entries import Entry
from hyperray.scene.names import HABITAT_SUFFIX
from hyperray.scene.reading import blaming, linked_path, read_file

SUFFIXES = {
    "stages": ".stage_config.json",
    "objects": ".object_config.json",
    "light_setups": ".lighting_config.json",
    "scene_instances": HABITAT_SUFFIX,
}

# Habitat takes a GLB stage that nothing describes for a Matterport scan.
_SCAN_AXES: dict[str, object] = {"up": [0, 0, 1], "front": [0, 1, 0]}


class Template(NamedTuple):
    config: Entry
    asset: Path


class _Recipe(NamedTuple):
    """A template that has not been read: its file, if it has one, and what `configs` changes."""

    file: Path | None
    changes: tuple[Entry, ...] = ()


def read_config(path: Path) -> Entry:
    data = read_file(path)
    with blaming(path):
        return Entry.parse(data)


def search_paths(root: Path, section: Entry) -> list[tuple[str, Path]]:
    """Each file or folder that the section lists, with the suffix to look for there."""
    paths = section.child("paths")
    return [
        (suffix, Path(os.path.normpath(root / found)))
        for suffix in paths.values
        for pattern in paths.texts(suffix)
        if "\0" not in pattern and not pattern.startswith("/")
        for found in sorted(glob.glob(pattern, root_dir=root))  # noqa: PTH207
    ]


class Library:
    """One section's templates by handle, which is a path from the root or a name in `configs`."""

    def __init__(self, root: Path, config: Entry, section: str) -> None:
        self._root, self._section, self._suffix = root, section, SUFFIXES[section]
        self._entry = config.child(section)
        self.recipes: dict[str, _Recipe] = {}
        self._by_stem: dict[str, list[str]] = {}
        # Config files come first, so that a bare asset never hides one of its name.
        for kind, place in sorted(
            search_paths(root, self._entry), key=lambda p: ".json" not in p[0]
        ):
            for path in self._files_at(place, self._suffix if ".json" in kind else kind):
                handle = Path(os.path.relpath(path, root)).as_posix()
                if handle not in self.recipes:
                    self.recipes[handle] = _Recipe(path)
                    self._by_stem.setdefault(self._stem(path.name), []).append(handle)
        for derived in self._entry.children("configs"):
            self._derive(derived)

    def _stem(self, name: str) -> str:
        is_config = name.endswith(self._suffix)
        return name.removesuffix(self._suffix) if is_config else name.rpartition(".")[0] or name

    def _files_at(self, place: Path, suffix: str) -> list[Path]:
        if place.is_dir():
            found = [path for path in sorted(place.glob("*")) if path.name.endswith(suffix)]
        elif place.name.endswith(suffix) or suffix == self._suffix:
            found = [place]
        else:
            return []
        # An asset stands for the config of its name, if there is one beside it.
        configs = [path.with_name(self._stem(path.name) + self._suffix) for path in found]
        return [
            config if config == path or config.exists() else path
            for path, config in zip(found, configs, strict=True)
            if suffix != self._suffix or config == path or config.exists()
        ]

    def _derive(self, derived: Entry) -> None:
        handle, base = derived.text("template_handle", ""), _Recipe(None)
        if original := derived.text("original_file", ""):
            found = self._handle_of(original)
            base = self.recipes[found] if found else _Recipe(linked_path(self._root, original))
            handle = handle or found or original
        if handle:
            self.recipes[handle] = _Recipe(base.file, (*base.changes, derived.child("attributes")))

    def _handle_of(self, name: str) -> str | None:
        """Habitat takes the first handle that holds the name. A whole name comes before that."""
        if name in self.recipes:
            return name
        wanted = name.removesuffix(self._suffix).removesuffix(".glb")
        namesakes = self._by_stem.get(PurePosixPath(wanted).name, [])
        whole = [handle for handle in namesakes if f"/{wanted}." in f"/{handle}"]
        part = name.lower()
        fitting = whole or sorted(key for key in self.recipes if part in key.lower()) or namesakes
        return fitting[0] if fitting and name else None

    def template(self, name: str) -> Template | None:
        if (handle := self._handle_of(name)) is None:
            return None
        file, changes = self.recipes[handle]
        values = self._entry.child("default_attributes").values
        folder = file.parent if file else self._root
        stem = self._stem(file.name) if file else handle
        is_bare = file is not None and file.suffix != ".json"
        asset = file if file and is_bare else folder / f"{stem}.glb"
        if is_bare and self._section == "objects":
            values = {key: value for key, value in values.items() if key not in _SCAN_AXES}
        elif is_bare and asset.suffix == ".glb" and "default_attributes" not in self._entry:
            values = _SCAN_AXES
        with blaming(file or handle):
            for layer in (*([read_config(file)] if file and not is_bare else []), *changes):
                values = _overlaid(values, layer)
            config = Entry(values)
            link = config.text("render_asset", "")
            if not link and not is_bare:
                link = config.text("collision_asset", "")
            if link:
                link = link.replace("%%CONFIG_NAME_AS_ASSET_FILENAME%%", stem)
                asset = Path(os.path.normpath(linked_path(folder, link)))
                if changes and not asset.exists():
                    asset = linked_path(self._root, link)
        return Template(config, asset)


def _overlaid(values: dict[str, object], layer: Entry) -> dict[str, object]:
    """Lights add to those beneath, by key. A `COM` holds only if the topmost layer gives it."""
    lights = Entry(values).child("lights").values | layer.child("lights").values
    return values | {"COM": None} | layer.values | {"lights": lights}

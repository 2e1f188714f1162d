"""Class tables: classes from the names of objects, and from the classes of another taxonomy."""

import dataclasses
import fnmatch
import functools
import os
import re
import unicodedata
import warnings
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from hyperray.core.errors import InputError, SceneError
from hyperray.core.files import PathLike, shipped_path
from hyperray.scene.entries import Entry
from hyperray.scene.fields import digest_of, of_type
from hyperray.scene.mesh import NO_HIT
from hyperray.scene.model import Model
from hyperray.scene.reading import SceneWarning, read_file
from hyperray.scene.scene import Scene

RULES_VERSION = 1
_ANYTHING = "*"

# {pattern: class}, or {"rules": those, "classes": {class: id}, "taxonomy": name}, or a JSON file.
RulesLike = Mapping[Any, Any] | PathLike


def class_table(holder: Entry, key: str = "") -> dict[int, str]:
    """Names by id, from an object of ids by name."""
    table = holder.child(key) if key else holder
    classes = {table.whole(name, high=NO_HIT - 1): name for name in table.values}
    if len(classes) < len(table.values) or 0 not in classes:
        raise SceneError(f"{table.place or 'the table'} must have distinct ids, one of them 0")
    return classes


def plain_name(name: str) -> str:
    """The same for spellings that look alike, or differ only in letter case or spacing."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


class Rules:
    """Patterns that lead to the classes of one taxonomy."""

    def __init__(self, option: str, given: RulesLike) -> None:
        try:
            self._parse(_rules_entry(given))
        except SceneError as error:
            subject = option if isinstance(given, Mapping) else f"{option} {given}"
            raise InputError(f"{subject}: {error}") from None

    def _parse(self, entry: Entry) -> None:
        is_full = isinstance(entry.values.get("rules"), dict)
        table, rules = (entry, entry.child("rules")) if is_full else (Entry({}), entry)
        if unknown := set(table.values) - {"version", "taxonomy", "classes", "rules"}:
            raise SceneError(f"unknown key {min(unknown)!r} beside 'rules'")
        if table.whole("version", RULES_VERSION) != RULES_VERSION:
            raise table.wrong("version", str(RULES_VERSION))
        targets = {pattern: rules.text(pattern) for pattern in rules.values}
        if "classes" in table:
            self.classes = class_table(table, "classes")
        else:  # sorted, so that rules which lead to the same classes agree on their ids
            self.classes = dict(
                enumerate(["unknown", *sorted(set(targets.values()) - {"unknown"})])
            )
        self.taxonomy = table.text("taxonomy", f"custom-{digest_of(self.classes)[:8]}")
        ids = {name: class_id for class_id, name in self.classes.items()}
        if absent := set(targets.values()) - set(ids):
            raise SceneError(f"the rules lead to {min(absent)!r}, which is not among the classes")
        self.default = ids[targets.pop(_ANYTHING)] if _ANYTHING in targets else None
        self.exact = {plain_name(text): ids[name] for text, name in reversed(targets.items())}
        self._patterns = [
            (re.compile(fnmatch.translate(plain_name(text))), ids[name])
            for text, name in targets.items()
            if set(text) & set("*?[")
        ]

    def match(self, name: str) -> int | None:
        """The class of an exact name, else of the first pattern that fits. `*` is kept for last."""
        name = plain_name(name)
        if name in self.exact:
            return self.exact[name]
        return next((found for pattern, found in self._patterns if pattern.match(name)), None)

    def applied(self, scene: Scene, class_ids: list[int]) -> Scene:
        instances = [
            dataclasses.replace(instance, class_id=class_id)
            for instance, class_id in zip(scene.instances, class_ids, strict=True)
        ]
        return dataclasses.replace(
            scene, instances=instances, classes=self.classes, taxonomy=self.taxonomy
        )


def is_bundled_rules(given: object, folder: Path = Path()) -> bool:
    """A file of that name was readable before the rules were bundled, so it wins."""
    return (
        isinstance(given, str)
        and given.strip().lower() == "coco"
        and not (folder / given).is_file()
    )


def _rules_entry(given: RulesLike) -> Entry:
    if is_bundled_rules(given):
        given = shipped_path("assets/coco_rules.json")
    if isinstance(given, str | os.PathLike):
        return Entry.parse(read_file(Path(given)))
    if not isinstance(given, Mapping):
        raise SceneError("it must be a mapping, or the path of a JSON file")
    values = {str(key): _with_text_keys(value) for key, value in given.items()}
    table = given.get("classes")
    if isinstance(table, Mapping) and all(isinstance(key, int) for key in table):
        values["classes"] = {str(name): key for key, name in table.items()}  # a Scene's own table
    return Entry(values)


def _with_text_keys(value: object) -> object:
    return {str(k): item for k, item in value.items()} if isinstance(value, Mapping) else value


def classified(scene: Scene, model: Model, rules: Rules) -> Scene:
    """`scene`, which has the instances of `model`, with classes from their names."""
    match = functools.cache(rules.match)
    found = model.inherited(lambda node: match(model.node_names[node]))
    if found and rules.default is None and all(class_id is None for class_id in found):
        message = f"{scene.name}: no rule fits any name, such as {scene.instance_names[0]!r}"
        warnings.warn(message, SceneWarning, stacklevel=3)
    return rules.applied(scene, [(rules.default or 0) if i is None else i for i in found])


def remap_classes(scene: Scene, rules: RulesLike) -> Scene:
    """The scene with its classes in another taxonomy.

    Args:
        scene: The scene to relabel.
        rules: Rules from class names or ids to new classes, or their JSON file, or "coco". They
            must cover every class in use.
    """
    return remapped(of_type("scene", scene, Scene), Rules("remap", rules))


def remapped(scene: Scene, rules: Rules) -> Scene:
    new_ids, uncovered = {}, []
    for old in sorted({instance.class_id for instance in scene.instances}):
        fallback = rules.default if old else 0  # what was unknown stays so, unless a rule names it
        choices = (rules.exact.get(str(old)), rules.match(scene.classes[old]), fallback)
        new = next((choice for choice in choices if choice is not None), None)
        if new is None:
            uncovered.append(scene.classes[old])
        new_ids[old] = new or 0
    if uncovered:
        raise InputError(
            f"remap must cover every class in use, but {scene.name or 'the scene'} also has "
            f"{', '.join(map(repr, uncovered))}; a rule for '*' takes all that are left"
        )
    return rules.applied(scene, [new_ids[instance.class_id] for instance in scene.instances])

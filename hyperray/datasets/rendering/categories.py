"""The classes that a dataset labels, found before anything is written."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence

from hyperray.core.checks import one_of
from hyperray.datasets.objects import is_structure
from hyperray.scene.names import SEEDED
from hyperray.scene.panorama import is_panorama
from hyperray.scene.scene import Scene
from hyperray.scene.semantics import plain_name


def representatives(names: Iterable[str]) -> list[str]:
    """One of each generator's scenes, and one panorama, stands for the others."""
    firsts: dict[str, str] = {}
    for name in names:
        seeded = re.match(SEEDED, name.lower())
        firsts.setdefault(seeded[0] if seeded else ".hdr" if is_panorama(name) else name, name)
    return list(firsts.values())


def kept_classes(
    keep: Sequence[str], placed: Iterable[str], names: Iterable[str], load: Callable[[str], Scene]
) -> list[str]:
    """`keep` as the class tables spell it. Scenes are loaded only until all are found."""
    known = {plain_name(name): name for name in placed}
    for scene in representatives(names):
        if known.keys() >= set(map(plain_name, keep)):
            break
        known = {plain_name(name): name for name in load(scene).classes.values()} | known
    spelled = (known.get(plain_name(name), name) for name in keep)
    return list(dict.fromkeys(one_of("class in keep", name, known.values()) for name in spelled))


def with_classes(
    table: Mapping[int, str], names: Iterable[str]
) -> tuple[dict[int, str], list[int]]:
    """A class table with those of the names that it lacks at its end; and each name's id."""
    table, found = dict(table), []
    ids = {plain_name(name): number for number, name in reversed(table.items())}
    for name in names:
        found.append(ids.setdefault(plain_name(name), max(table) + 1))
        table.setdefault(found[-1], name)
    return table, found


def all_things(names: Iterable[str], load: Callable[[str], Scene]) -> list[str]:
    """The classes of all scenes in the order of their ids, without what is background."""
    found: dict[str, str] = {}
    for scene in representatives(names):
        for number, name in load(scene).classes.items():
            if number and not is_structure(name):
                found.setdefault(plain_name(name), name)
    return list(found.values()) or ["unknown"]

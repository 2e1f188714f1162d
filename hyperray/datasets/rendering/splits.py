"""Which scenes are for training, validation and testing. No scene is in two."""

import collections
import itertools
import numbers
import os
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from hyperray.core.checks import one_of, real_number
from hyperray.core.errors import InputError, SceneError
from hyperray.datasets.recipe import Recipe, Scenes
from hyperray.scene.listing import list_scenes
from hyperray.scene.names import is_generated
from hyperray.scene.panorama import is_panorama, list_panoramas
from hyperray.scene.scene import Scene

SPLITS = ("train", "val", "test")
_USUAL_SHARES = (0.8, 0.1, 0.1)

Sources = dict[str, str | Scene]  # by the name that labels give


class Split(NamedTuple):
    sources: Sources
    weight: float  # its part of the frames


def split_scenes(recipe: Recipe) -> dict[str, Split]:
    given = _by_name(_USUAL_SHARES if recipe.splits is None else recipe.splits)
    if not any(isinstance(value, numbers.Real) for value in given.values()):
        if recipe.scenes is not None:
            raise InputError("splits names its own scenes, so the recipe takes no other scenes")
        return _as_named(given)
    if recipe.scenes is None:
        raise InputError("name the scenes, such as house:0-199")
    shares = {
        name: real_number(f"the {name} split", value, 0, 1e9) for name, value in given.items()
    }
    shares = {name: share for name, share in shares.items() if share}
    if not shares:
        raise InputError("splits must give a share above 0 to at least one split")
    sources = list(_sources(recipe.scenes, "scene").items())
    if len(sources) < len(shares):
        if recipe.splits is not None:
            raise InputError(
                f"splits are by scene, so {len(shares)} splits need {len(shares)} scenes "
                f"or more, not {len(sources)}"
            )
        shares = {"train": 1.0}
    kinds = collections.defaultdict(list)
    for source in sources:
        kinds[_kind(source[0])].append(source)
    is_enough = max(map(len, kinds.values())) >= len(shares)
    splits = {
        name: Split({}, round(share / sum(shares.values()), 12)) for name, share in shares.items()
    }
    for members in kinds.values() if is_enough else [sources]:
        remaining = iter(members)
        for split, count in zip(
            splits.values(), _counts(len(members), list(shares.values())), strict=False
        ):
            split.sources.update(itertools.islice(remaining, count))
    return splits


def _kind(name: str) -> str:
    """Each is shared out by itself, or a list of houses and forests would train on no forest."""
    landscape = re.match(r"(forest|town)(-v\d+)?:", name.lower())
    return landscape[1] if landscape else "panorama" * is_panorama(name)


def _counts(total: int, shares: list[float]) -> list[int]:
    """At least one for each split; or if there are too few, all for the first."""
    counts = apportion(total, shares) if total >= len(shares) else [total]
    while 0 in counts:
        counts[counts.index(max(counts))] -= 1
        counts[counts.index(0)] = 1
    return counts


def apportion(total: int, weights: Sequence[float]) -> list[int]:
    """Whole numbers with this sum, by the largest remainders; the earlier wins a tie."""
    exact = (total * np.array(weights) / sum(weights)).round(6)
    counts = exact.astype(np.int64)
    counts[np.argsort((counts - exact).round(6), kind="stable")[: total - counts.sum()]] += 1
    return list(counts.tolist())


def _by_name(splits: object) -> dict[str, Any]:
    if isinstance(splits, str):
        splits = _parsed(splits)
    if isinstance(splits, list | tuple) and 0 < len(splits) <= len(SPLITS):
        splits = dict(zip(SPLITS, splits, strict=False))
    if not isinstance(splits, Mapping) or not splits:
        raise InputError(f"splits must be up to three shares, or a table by name; not {splits!r}")
    named = {
        one_of("split", str(name).lower().replace("validation", "val"), SPLITS): value
        for name, value in splits.items()
    }
    return {name: named[name] for name in SPLITS if name in named}


def _parsed(text: str) -> object:
    parts = [part.rpartition("=") for part in re.split("[,/]", text.replace("%", ""))]
    try:
        shares = [float(share) for _, _, share in parts]
    except ValueError:
        raise InputError(
            f"splits must look like 80,10,10 or train=0.9,test=0.1; not {text!r}"
        ) from None
    names = [name.strip() for name, _, _ in parts]
    return dict(zip(names, shares, strict=True)) if any(names) else shares


def _as_named(given: Mapping[str, Scenes]) -> dict[str, Split]:
    sources = {split: _sources(scenes, split) for split, scenes in given.items()}
    uses = collections.Counter(_place(*item) for each in sources.values() for item in each.items())
    if (most := uses.most_common(1)[0])[1] > 1:
        raise InputError(f"the scene {most[0]} is in more than one split")
    return {split: Split(names, len(names)) for split, names in sources.items()}


def _sources(scenes: Scenes, stem: str) -> Sources:
    many = isinstance(scenes, Iterable) and not isinstance(scenes, str | os.PathLike)
    items: list[Any] = list(scenes) if many else [scenes]  # type: ignore[arg-type]
    if not any(isinstance(item, Scene) for item in items):
        return _each_once({name: name for name in _listed(items)})
    sources: Sources = {}
    for item in items:
        if not isinstance(item, Scene):
            sources |= {name: name for name in _listed([item])}
        elif item.name and sources.get(item.name, item) is item:
            sources[item.name] = item
        else:
            sources[f"{item.name or stem}-{len(sources)}"] = item
    return _each_once(sources)


def _listed(items: list[Any]) -> list[str]:
    """Scenes, and the panoramas of what holds no scene."""
    try:
        return list_scenes(items)
    except SceneError:
        if len(items) > 1:
            return [name for item in items for name in _listed([item])]
        if panoramas := list_panoramas(os.fspath(items[0])):
            return panoramas
        raise


def _each_once(sources: Sources) -> Sources:
    """Two spellings of one path would put its scene in two splits."""
    firsts: dict[str, str] = {}
    for name, source in sources.items():
        firsts.setdefault(_place(name, source), name)
    return {name: sources[name] for name in firsts.values()}


def _place(name: str, source: str | Scene) -> str:
    if isinstance(source, Scene):
        return name
    return name.lower() if is_generated(name) else os.path.abspath(name)  # noqa: PTH100

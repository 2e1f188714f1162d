"""The pool's scenes and assets, as the tables that shaders/resident.slang looks them up in."""

import weakref
from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

from hyperray import _render
from hyperray._render import ASSET_ENTRY, LINK_ENTRY, SCENE_ENTRY
from hyperray.render.backends.protocol import ResidentWorlds
from hyperray.render.pool import PooledAsset
from hyperray.scene.animation import AnimatedAsset
from hyperray.scene.mesh import NO_HIT

_entries: "weakref.WeakKeyDictionary[PooledAsset, NDArray[np.void]]" = weakref.WeakKeyDictionary()


def scene_entries(
    worlds: ResidentWorlds, addresses: NDArray[np.uint64], empty: int
) -> NDArray[np.void]:
    entries = np.zeros(len(worlds.slots) + 1, SCENE_ENTRY)
    filled = np.flatnonzero(worlds.slots < len(addresses))
    entries["scene"] = empty
    entries["scene"][filled] = addresses[worlds.slots[filled]]
    entries["instances"][filled] = worlds.instance_counts[filled]
    return entries


def asset_tables(
    assets: Mapping[int, PooledAsset], addresses: NDArray[np.uint64]
) -> tuple[NDArray[np.void], NDArray[np.void]]:
    """An entry for each index, with an empty one at the end, and all their links."""
    table, runs, first = np.zeros(max(assets) + 2, ASSET_ENTRY), [], 0
    for index, kind in assets.items():
        if kind not in _entries:
            _entries[kind] = _link_entries(kind)
        links = _entries[kind].copy()
        links["scene"][: len(kind.slots)] = addresses[kind.slots]
        table[index] = first, len(kind.links), kind.reach, 0
        runs.append(links)
        first += len(links)
    return table, np.concatenate(runs)


def _link_entries(kind: PooledAsset) -> NDArray[np.void]:
    asset = kind.asset
    order = kind.links + sorted(set(range(len(asset.links))) - set(kind.links))
    entries = np.zeros(len(order), LINK_ENTRY)
    if isinstance(asset, AnimatedAsset):  # held at its start
        entries["origin"]["matrix"] = asset.link_transforms(asset.rest[None])[0, order, :3]
        entries["parent"] = NO_HIT
        return entries
    places = {number: place for place, number in enumerate(order)}
    for number, place in places.items():
        link = asset.links[number]
        parent = NO_HIT if link.parent is None else places[link.parent]
        joint, first = getattr(_render, f"JOINT_{link.joint.upper()}"), asset._spans[number].start
        entries[place] = (link.origin[:3],), link.axis, joint, 0, parent, first
    return entries

"""The numbered scenes and assets of a Renderer, and the slots where back ends hold them.

To a back end, each visible link of an asset is just another scene.
"""

import heapq
import itertools
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import NamedTuple, TypeGuard

import numpy as np
from numpy.typing import ArrayLike, NDArray

from hyperray.core.checks import index_array, whole_number
from hyperray.core.errors import InputError
from hyperray.render.packing.scene import PackedScene, pack_scene
from hyperray.scene.asset import Asset
from hyperray.scene.fields import of_type
from hyperray.scene.scene import Scene

Store = Callable[[int, PackedScene | None], None]

_VACANT = np.iinfo(np.uint32).max


class Slot(NamedTuple):
    scene: Scene
    is_link: bool


@dataclass(frozen=True, eq=False)
class PooledAsset:
    asset: Asset
    links: list[int]  # those that have triangles
    slots: list[int]
    reach: float  # of any link's vertices, in its own frame


class _Numbers:
    """Hands out the lowest number that is not in use."""

    def __init__(self) -> None:
        self._released: list[int] = []
        self._unused = itertools.count()

    def take(self) -> int:
        return heapq.heappop(self._released) if self._released else next(self._unused)

    def release(self, number: int) -> None:
        heapq.heappush(self._released, int(number))


class ScenePool:
    def __init__(self) -> None:
        self.scenes: dict[int, Scene] = {}
        self.assets: dict[int, PooledAsset] = {}
        self.slots: dict[int, Slot] = {}
        self._scene_numbers, self._asset_numbers = _Numbers(), _Numbers()
        self._slot_numbers = _Numbers()
        self._classified: dict[int, Scene] = {}  # the scenes that have a taxonomy, which they share
        self._table = np.zeros((2, 0), np.uint32)  # by scene index, with room to grow
        self._scene_slots: NDArray[np.uint32] = self._table[0]
        self._instance_counts: NDArray[np.uint32] = self._table[1]

    def add_scene(self, scene: Scene) -> tuple[int, list[int]]:
        """The lowest vacant index, and the slots that the scene now fills."""
        if not isinstance(scene, Scene):
            raise InputError(
                f"expected a Scene, not {type(scene).__name__}; hyperray.load_scene reads one"
            )
        other = next(iter(self._classified.values()), scene)
        if scene.taxonomy not in ("", other.taxonomy):
            raise InputError(
                f"{scene.name!r} has the classes of {scene.taxonomy!r} and {other.name!r} "
                f"those of {other.taxonomy!r}, so their ids would clash; remap one of them"
            )
        index, slot = self._scene_numbers.take(), self._slot_numbers.take()
        if index == len(self._scene_slots):
            if index == self._table.shape[1]:
                self._table = np.pad(self._table, ((0, 0), (0, index + 1)))
            self._scene_slots, self._instance_counts = self._table[:, : index + 1]
        if scene.taxonomy:
            self._classified[index] = scene
        self.scenes[index], self.slots[slot] = scene, Slot(scene, is_link=False)
        self._scene_slots[index], self._instance_counts[index] = slot, len(scene.instances)
        return index, [slot]

    def remove_scene(self, index: int) -> list[int]:
        """The slots that are now vacant."""
        if whole_number("a scene's index", index, 0) not in self.scenes:
            raise InputError(f"there is no scene {index} to remove")
        slot = int(self._scene_slots[index])
        del self.scenes[index], self.slots[slot]
        self._classified.pop(index, None)
        self._scene_numbers.release(index)
        self._slot_numbers.release(slot)
        self._scene_slots[index] = _VACANT
        return [slot]

    def add_asset(self, asset: Asset) -> tuple[int, list[int]]:
        links = enumerate(of_type("asset", asset, Asset).links)
        if any(part.splats for link in asset.links for part in link.parts):
            raise InputError("a scan can be a scene, but cannot be part of an asset")
        scenes = {
            number: Scene(link.parts, classes={part.class_id: "" for part in link.parts})
            for number, link in links
            if any(part.triangles for part in link.parts)
        }
        reach = max((np.abs(scene.bounds).max() for scene in scenes.values()), default=0)
        index, slots = self._asset_numbers.take(), [self._slot_numbers.take() for _ in scenes]
        self.assets[index] = PooledAsset(asset, list(scenes), slots, reach)
        for slot, scene in zip(slots, scenes.values(), strict=True):
            self.slots[slot] = Slot(scene, is_link=True)
        return index, slots

    def remove_asset(self, index: int) -> list[int]:
        slots = self.asset(whole_number("an asset's index", index, 0)).slots
        del self.assets[index]
        self._asset_numbers.release(index)
        for slot in slots:
            del self.slots[slot]
            self._slot_numbers.release(slot)
        return slots

    def asset(self, index: int) -> PooledAsset:
        if index not in self.assets:
            raise InputError(f"there is no asset {index}; add_asset gives an asset's index")
        return self.assets[index]

    def upload(
        self, store: Store, slots: Iterable[int], threads: int, shading: bool = True
    ) -> None:
        """Call a back end's `set_scene` for each of these slots, whether filled or vacant."""
        for number in slots:
            slot = self.slots.get(number)
            store(number, slot and pack_scene(slot.scene, threads, shading, flatten=slot.is_link))

    def require_scene(self) -> None:
        if not self.scenes:
            raise InputError("the renderer holds no scene; add one with add_scene")

    def scene_tables(self) -> tuple[NDArray[np.uint32], NDArray[np.uint32]]:
        """The slots and instance counts of all scene indices."""
        return self._scene_slots, self._instance_counts

    def default_slot(self) -> NDArray[np.uint32]:
        """Scene 0's, for one world."""
        return self._scene_slots[:1].copy() if 0 in self.scenes else self.locate(None, 1)[0]

    def locate(
        self, scene_index: ArrayLike | None, count: int
    ) -> tuple[NDArray[np.uint32], NDArray[np.uint32]]:
        """The slots and instance counts of `count` scenes: from that many indices, one, or 0."""
        self.require_scene()
        if scene_index is None:
            indices = np.zeros(count, np.uint32)
        else:
            given = one_or_each(scene_index, count)
            indices = index_array("scene_index", given, (count,), len(self._scene_slots))
        slots = self._scene_slots[indices]
        if len(self.scenes) < len(self._scene_slots) and slots.max(initial=0) == _VACANT:
            raise InputError(
                f"scene_index names scene {indices[slots.argmax()]}, which was removed"
            )
        return slots, self._instance_counts[indices]


def is_sequence(value: object) -> TypeGuard[ArrayLike]:
    return np.iterable(value) and not isinstance(value, str)


def one_or_each(value: ArrayLike, count: int) -> ArrayLike:
    """One value repeated `count` times; a sequence as it is."""
    return value if is_sequence(value) else np.full(count, value)

"""Checks a call's per-world arguments, and gathers them for a back end."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from hyperray.core.checks import index_array, whole_array
from hyperray.core.poses import Floats
from hyperray.render.appearance import Appearance
from hyperray.render.backends.dlpack import on_device
from hyperray.render.backends.protocol import HostWorlds
from hyperray.render.movers import pack_movers
from hyperray.render.objects import Objects
from hyperray.render.pool import ScenePool, is_sequence, one_or_each
from hyperray.scene.fields import of_type

MAX_WORLDS = 2**24
NOW = np.ones((1, 1))


@dataclass
class WorldArguments:
    world: ArrayLike | None = None
    scene_index: ArrayLike | None = None
    objects: Objects | None = None
    appearance: Appearance | None = None

    def __post_init__(self) -> None:
        if self.objects is not None:
            of_type("objects", self.objects, Objects)
        if self.appearance is not None:
            of_type("appearance", self.appearance, Appearance)

    @property
    def resident(self) -> bool:
        """Whether any of them is in device memory."""
        objects, appearance = self.objects, self.appearance
        if (objects and objects._resident) or (appearance and appearance._resident):
            return True
        return on_device(self.scene_index)

    def resolve(self, pool: ScenePool, count: int, times: Floats = NOW) -> HostWorlds:
        """For `count` cameras or rays, at (moments, rows) times."""
        if (
            self.world is None
            and self.scene_index is None
            and not (self.objects or self.appearance)
        ):
            return HostWorlds(np.zeros(count, np.uint32), pool.default_slot())
        stated = self._stated_count()
        if self.world is None and stated is None:  # all are alike, so objects are placed once
            world, worlds = np.zeros(count, np.uint32), 1
        elif self.world is None:
            world, worlds = np.arange(count, dtype=np.uint32), count
        else:
            limit = MAX_WORLDS if stated is None else stated
            world = index_array("world", one_or_each(self.world, count), (count,), limit)
            world = world.copy()  # a submitted render reads it after the call has returned
            worlds = int(world.max(initial=0)) + 1 if stated is None else stated
        slots, instance_counts = pool.locate(self.scene_index, worlds)
        movers = pack_movers(self.objects, pool, instance_counts, times) if self.objects else None
        appearances = self.appearance._per_world(worlds) if self.appearance else None
        return HostWorlds(
            world, slots, movers if movers and len(movers.records) else None, appearances
        )

    def _stated_count(self) -> int | None:
        if is_sequence(self.scene_index):
            return len(whole_array("scene_index", self.scene_index, (None,)))
        counts = [self.objects._shape[0]] if self.objects else []
        counts += [len(self.appearance._records)] if self.appearance else []
        return next((count for count in counts if count != 1), None)

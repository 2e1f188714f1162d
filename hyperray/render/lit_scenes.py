"""Lights a Renderer's scenes for `photo` and `baked`, each when a render first needs it."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from hyperray import _render
from hyperray._render import QUALITY_BAKED, QUALITY_PATHS
from hyperray.render.backends.cpu import chosen_instruction_set
from hyperray.render.backends.protocol import Backend, HostWorlds, Launch
from hyperray.render.pool import ScenePool
from hyperray.render.response import Response


class LitScenes:
    def __init__(self, pool: ScenePool, backend: Backend, threads: int) -> None:
        self._pool, self._backend, self._threads = pool, backend, threads
        self._light_tables: dict[int, NDArray[np.uint32]] = {}
        # The slots of the scenes that are not yet ready, for each of the two qualities.
        self._waiting = {QUALITY_PATHS: set[int](), QUALITY_BAKED: set[int]()}

    def refresh(self, slots: Iterable[int]) -> None:
        """Follow a change to some of the pool's slots."""
        for number in slots:
            self._light_tables.pop(number, None)
            slot = self._pool.slots.get(number)
            for waiting in self._waiting.values():
                (waiting.add if slot and not slot.is_link else waiting.discard)(number)

    def prepare(self, launch: Launch) -> None:
        quality = launch.quality & (QUALITY_BAKED | QUALITY_PATHS)
        if not quality or not (wanted := self._waiting[quality]):
            return
        from hyperray.render.lighting.prepare import lit_scene

        worlds = launch.cameras.worlds
        if isinstance(worlds, HostWorlds):  # on a device, any scene may be in use
            wanted = wanted.intersection(np.unique(worlds.scene_index[worlds.world]).tolist())
        for number in sorted(wanted):
            lit = lit_scene(self._pool.slots[number].scene, quality == QUALITY_BAKED, self._threads)
            self._backend.set_scene(number, lit)
            assert lit.light_table is not None
            self._light_tables[number] = lit.light_table
            self._waiting[quality].discard(number)
            self._waiting[QUALITY_PATHS].discard(number)

    def have_splats(self, slots: NDArray[np.uint32]) -> NDArray[np.bool_]:
        return np.isin(slots, [key for key, slot in self._pool.slots.items() if slot.scene.splats])

    def are_splats(self, slots: NDArray[np.uint32], ids: NDArray[np.uint32]) -> NDArray[np.bool_]:
        """Which pixels of each camera's `instance` output are on splats."""
        found = np.zeros(ids.shape, bool)
        for slot in np.unique(slots[self.have_splats(slots)]).tolist():
            items = enumerate(self._pool.slots[slot].scene.instances)
            found[slots == slot] = np.isin(ids[slots == slot], [i for i, it in items if it.splats])
        return found

    def develop(
        self,
        radiance: NDArray[np.float32],
        positions: NDArray[np.floating],
        slots: NDArray[np.uint32],
        response: Response,
    ) -> NDArray[np.uint8]:
        """`rgb` as the kernels give it, for cameras in scenes that have been prepared.

        It is black for any other.
        """
        rgb = np.zeros(radiance.shape, np.uint8)
        settings = chosen_instruction_set(), self._threads
        for slot in self._light_tables.keys() & np.unique(slots).tolist():
            own, table = slots == slot, self._light_tables[slot]
            places = positions[own].astype(np.float32)
            rgb[own] = _render.develop(table, places, response._record, radiance[own], *settings)
        return rgb

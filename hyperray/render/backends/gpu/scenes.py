"""Scenes and lenses in device memory. A geometry or image that scenes share is stored once."""

import collections
import weakref
from collections.abc import Callable, Hashable
from contextlib import ExitStack
from dataclasses import dataclass
from typing import Any, TypeVar

import numpy as np

from hyperray._render import GEOMETRY_RECORD, IMAGE_RECORD, SCENE_RECORD
from hyperray.render.backends.gpu.budget import RayDemand
from hyperray.render.backends.gpu.session import Session
from hyperray.render.backends.gpu.trees import GeometryTree, geometry_tree, scene_tree, store
from hyperray.render.packing.geometry import PackedGeometry
from hyperray.render.packing.images import PackedImage
from hyperray.render.packing.lens import PackedLens
from hyperray.render.packing.scene import PackedScene
from hyperray.render.packing.splats import PackedSplats

_LINK_BOX_SLACK = 1e-5  # covers the rounding of its transform

Source = TypeVar("Source", bound=Hashable)
Stored = TypeVar("Stored")


@dataclass
class _Shared:
    stored: Any
    owner: ExitStack
    users: int = 0


class DeviceScenes:
    def __init__(self, session: Session, threads: int) -> None:
        self.addresses = np.zeros(0, np.uint64)  # of each scene's record, by scene index
        self._session = session
        self._threads = threads
        self._demands = collections.Counter[RayDemand]()  # how many scenes make each
        self._owners: dict[int, ExitStack] = {}
        self._shared: dict[Hashable, _Shared] = {}

    def add(self, index: int, scene: PackedScene) -> None:
        """If it fails, all that was stored for the scene is freed again.

        A scene that it replaces goes last, so one that has only gained its light keeps its trees.
        """
        with ExitStack() as owner:
            address = self._store_scene(scene, owner)
            if index >= len(self.addresses):  # it doubles, so that adding scenes takes linear time
                self.addresses = np.pad(self.addresses, (0, 2 * index + 1 - len(self.addresses)))
            self.addresses[index] = address
            demand = RayDemand.of(scene)
            self._demands[demand] += 1
            owner.callback(self._demands.subtract, [demand])
            replaced, self._owners[index] = self._owners.get(index), owner.pop_all()
        if replaced is not None:
            replaced.close()

    def remove(self, index: int) -> None:
        self.addresses[index] = 0
        self._owners.pop(index).close()

    @property
    def demand(self) -> RayDemand:
        """Of all the scenes and links together, since a world may join any of them."""
        return RayDemand._make(map(max, zip(RayDemand(), *+self._demands, strict=True)))

    def __contains__(self, index: int) -> bool:
        return index in self._owners

    def close(self) -> None:
        for index in list(self._owners):
            self.remove(index)

    def _store_scene(self, scene: PackedScene, owner: ExitStack) -> int:
        geometries = [self._share(each, self._store_geometry, owner) for each in scene.geometries]
        images = [self._share(image, self._store_words, owner) for image in scene.images]
        tables = {
            "geometries": np.array([record for _, record in geometries], GEOMETRY_RECORD),
            "images": np.array([(address, 0) for address in images], IMAGE_RECORD),
            "placements": scene.placements,
            "parts": scene.parts,
            "materials": scene.materials,
            "lights": scene.lights,
            "light_table": scene.light_table,
            "lightmap": scene.lightmap,
        }
        record = np.zeros(1, SCENE_RECORD)
        for name, table in tables.items():
            record[name] = 0 if table is None else store(self._session, table, owner)
        if scene.splats:
            record["splats"] = self._share(scene.splats, self._store_words, owner)
        trees = [tree for tree, _ in geometries]
        record["tree"] = scene_tree(self._session, scene.placements, trees, self._threads, owner)
        record["light_count"] = len(scene.lights)
        record["instanced"] = len(scene.placements) > 1
        record["environment"], record["outline"] = scene.environment, scene.outline
        low, high = trees[0].box
        record["centre"][0, :3] = (low + high) / 2
        record["reach"][0, :3] = (high - low) / 2 + _LINK_BOX_SLACK * abs(trees[0].box).max()
        return store(self._session, record, owner)

    def _store_geometry(
        self, geometry: PackedGeometry, owner: ExitStack
    ) -> tuple[GeometryTree, tuple[object, ...]]:
        tree = geometry_tree(self._session, geometry.triangles, self._threads, owner)
        arrays = geometry.triangles, geometry.details, geometry.rows
        addresses = [store(self._session, array, owner) for array in arrays]
        return tree, ((tree.root, tree.leaves), *addresses, tree.opaque_count, 0)

    def _store_words(self, packed: PackedImage | PackedSplats, owner: ExitStack) -> int:
        return store(self._session, packed.words, owner)

    def _share(
        self, source: Source, upload: Callable[[Source, ExitStack], Stored], user: ExitStack
    ) -> Stored:
        if source not in self._shared:
            with ExitStack() as owner:
                self._shared[source] = _Shared(upload(source, owner), owner.pop_all())
        self._shared[source].users += 1
        user.callback(self._release, source)
        stored: Stored = self._shared[source].stored
        return stored

    def _release(self, source: Hashable) -> None:
        self._shared[source].users -= 1
        if not self._shared[source].users:
            self._shared.pop(source).owner.close()


class DeviceLenses:
    """Each is stored on first use, and freed by the first launch after its lens has gone.

    A pass in flight holds its lens, so nothing is freed under one.
    """

    def __init__(self, session: Session) -> None:
        self._session = session
        self._stored: dict[weakref.ref[PackedLens], tuple[int, ExitStack]] = {}

    def rays_address(self, lens: PackedLens) -> int:
        """Null for a lens that has no table."""
        for key in [key for key in self._stored if key() is None]:
            self._stored.pop(key)[1].close()
        if lens.rays is None:
            return 0
        key = weakref.ref(lens)
        if key not in self._stored:
            with ExitStack() as owner:
                self._stored[key] = store(self._session, lens.rays, owner), owner.pop_all()
        return self._stored[key][0]

    def close(self) -> None:
        while self._stored:
            self._stored.popitem()[1][1].close()

"""The collection of scenes, and the few of them that are in memory."""

import weakref
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np

from hyperray.core.arrays import Array
from hyperray.core.errors import InputError
from hyperray.core.streams import random_stream
from hyperray.envs.drones.settings import Settings
from hyperray.planning.free_space import FreeSpace
from hyperray.render.renderer import Renderer
from hyperray.scene.dome import Dome
from hyperray.scene.listing import list_scenes
from hyperray.scene.names import is_generated
from hyperray.scene.outdoors import Place, checked_dome, checked_sun, under_sky
from hyperray.scene.scene import Scene
from hyperray.scene.sources import load_scene

DEFAULT_SCENES = "house:0-3"
_SPAWN_POINTS = 4096

# Environments of one process share generated scenes, which cannot change as files can.
_generated: weakref.WeakValueDictionary[object, Scene] = weakref.WeakValueDictionary()
_sampled: weakref.WeakKeyDictionary[Scene, dict[object, Array]] = weakref.WeakKeyDictionary()


@dataclass(frozen=True)
class Site:
    """A scene that is ready to be flown in."""

    space: FreeSpace
    points: Array  # of free space
    prepared: object


class Sites:
    """Scenes are numbered by their place in the collection. New episodes draw from `current`.

    A scene that a rotation drops stays in memory until its last episode has ended. Outdoors, only
    a square that is `plot` metres wide is flown in, if that is given.
    """

    def __init__(
        self,
        settings: Settings,
        radius: float,
        renderer: Renderer,
        prepare: Callable[[FreeSpace], object],
        plot: float | None = None,
    ) -> None:
        self._sources = _listed(DEFAULT_SCENES if settings.scenes is None else settings.scenes)
        self._sky = checked_dome(settings.dome), checked_sun(settings.sun)
        self._resident = min(settings.resident_scenes, len(self._sources))
        self._clearance = max(settings.clearance, radius)
        self._altitude, self._plot = settings.altitude, plot
        self._renderer, self._prepare = renderer, prepare
        self.loaded: dict[int, Site] = {}
        # Each scene's index in the renderer.
        self.slots = np.zeros(len(self._sources), np.int64)
        self.turn_to(0)

    def __len__(self) -> int:
        return len(self._sources)

    @property
    def draining(self) -> bool:
        return len(self.loaded) > self._resident

    def turn_to(self, rotation: int) -> None:
        """Load that rotation's scenes. If one fails to load, `current` stays as it is."""
        first = rotation * self._resident % len(self) if self._resident < len(self) else 0
        numbers = (first + np.arange(self._resident)) % len(self)
        self._load_all(numbers)
        self.current = numbers

    def scene(self, number: int) -> Scene:
        """Whether it is in memory or not."""
        site = self.loaded.get(number)
        return site.space.scene if site else _scene_of(self._sources[number], *self._sky)

    def digests(self, numbers: Array) -> Array:
        return np.array([self.loaded[number].space.scene.digest for number in numbers.tolist()])

    def require(self, numbers: Array, digests: Array) -> None:
        """Load those scenes, which must be the ones that a saved state was in."""
        self._load_all(numbers)
        for number in numbers[self.digests(numbers) != digests].tolist():
            name = self.loaded[number].space.scene.name
            raise InputError(f"the state was saved in another scene {number} than {name!r}")

    def release(self, in_use: Array) -> None:
        """Free the scenes that are neither current nor among `in_use`."""
        for number in self.loaded.keys() - {*self.current.tolist(), *np.unique(in_use).tolist()}:
            self._renderer.remove_scene(int(self.slots[number]))
            del self.loaded[number]

    def _load_all(self, numbers: Array) -> None:
        for number in np.setdiff1d(numbers, list(self.loaded)).tolist():
            self._load(number)

    def _load(self, number: int) -> None:
        scene = _scene_of(self._sources[number], *self._sky)
        space = FreeSpace(scene, self._altitude)
        space = space.plot(self._plot) if self._plot else space
        site = Site(space, _spawn_points(space, self._clearance), self._prepare(space))
        self.slots[number] = self._renderer.add_scene(scene)
        self.loaded[number] = site


def _spawn_points(space: FreeSpace, clearance: float) -> Array:
    known = _sampled.setdefault(space.scene, {})
    if (key := (clearance, space.altitude, space.box.tobytes())) not in known:
        try:
            known[key] = space.sample(_SPAWN_POINTS, clearance, random_stream(0, "spawns"))
        except InputError as error:
            extent = " × ".join(f"{side:.3g}" for side in np.ptp(space.scene.bounds, axis=0))
            raise InputError(f"{error}. It spans {extent} m; is it in metres?") from None
    return known[key]


def _listed(scenes: Any) -> list[str | Scene]:
    many = isinstance(scenes, Iterable) and not isinstance(scenes, str)
    sources: list[str | Scene] = []
    for source in scenes if many else [scenes]:
        sources += [source] if isinstance(source, Scene) else list_scenes(source)
    if not sources:
        raise InputError("scenes is empty")
    return sources


def _scene_of(source: str | Scene, dome: Dome | str | None, sun: Place | None) -> Scene:
    if isinstance(source, Scene):
        return under_sky(source, dome, sun) if dome or sun else source
    scene = _generated.get((source, dome, sun)) or load_scene(source, dome=dome, sun=sun)
    if is_generated(source):
        _generated[source, dome, sun] = scene
    return scene

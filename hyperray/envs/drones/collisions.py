"""What ends a flight: leaving the bounds, or touching another drone, the scene or an object."""

import math
from collections.abc import Sequence
from typing import cast

import numpy as np

from hyperray.core.arrays import Array, Mask, lookup
from hyperray.core.rigid import rotate
from hyperray.core.selection import select
from hyperray.drone.surroundings import Contact
from hyperray.envs.drones.now import Now, length
from hyperray.envs.drones.settings import Settings
from hyperray.envs.drones.state import Episode, Poses, Vehicle
from hyperray.envs.drones.task import Setpoint
from hyperray.render.renderer import Renderer

AGENT_GAP = 0.15
_USUAL_START_RANGE = 0.5
# Along a step's path, for each step of the physics. A ray guards the gaps between them.
_SWEEP_POINTS, _MOST_SWEEP_POINTS = 4, 24


def out_of_bounds(settings: Settings, vehicle: Vehicle, now: Now, target: Setpoint) -> Mask:
    bounds, randomization = settings.bounds, settings.randomization
    within: Mask = np.isfinite(now.state.sum(axis=1))
    if (limit := bounds.position) is not None and target.position is not None:
        if randomization and randomization.size is not None:  # it scales the start likewise
            limit = limit * vehicle.start_range / _USUAL_START_RANGE
        within &= _largest(now.position - target.position) <= limit
    if bounds.velocity is not None:
        within &= _largest(now.velocity - target.velocity) <= bounds.velocity
    if bounds.rates is not None:
        within &= _largest(now.rates) <= bounds.rates
    if bounds.attitude is not None:
        within &= abs(now.quaternion[:, 0]) >= math.cos(min(bounds.attitude, math.pi) / 2)
    return ~within


def near_another(before: Now, now: Now, agents: int) -> Mask:
    """Which drones came within `AGENT_GAP` of another of their world, between the two moments."""
    places = (at.position.reshape(-1, agents, 1, 3) for at in (before, now))
    start, end = (each - each.swapaxes(1, 2) for each in places)
    way = end - start
    share = np.clip(-(start * way).sum(axis=-1) / (length(way) ** 2 + 1e-12), 0, 1)
    gaps = length(start + share[..., None] * way) + np.eye(agents)
    return cast("Mask", ~(gaps >= AGENT_GAP).all(axis=2).reshape(-1))


def hit_hard(contact: Contact, crash_speed: Sequence[float]) -> Mask:
    """Which drones touched something as fast as the limit of the part that touched."""
    return contact.speed >= lookup(np.array([math.inf, *crash_speed]), contact.part)


class Obstacles:
    """The scenes and the task's objects, whose indices in the renderer are `slots` and `solids`.

    A path is swept against a moving object in that object's own frame.
    """

    def __init__(self, renderer: Renderer, slots: Array, solids: Sequence[int], skip: int) -> None:
        self._renderer, self._slots, self._solids = renderer, slots, solids
        count = min(_SWEEP_POINTS * skip, _MOST_SWEEP_POINTS)
        self._shares = np.linspace(0, 1, count + 1, dtype=np.float32)[1:, None]

    def touched(self, episode: Episode, before: Poses, now: Poses) -> Mask:
        """Which drones' bounding spheres met one, on the straight way between their two poses."""
        paths = []
        if episode.spawn.scene is not None:
            scenes = lookup(self._slots, episode.spawn.scene)
            paths.append((scenes, before.body[:, :3], now.body[:, :3]))
        for index, solid in enumerate(self._solids):
            frames = np.stack([before.props[:, index], now.props[:, index]], axis=1)
            offsets = np.stack([before.body, now.body], axis=1)[..., :3] - frames[..., :3]
            seen = rotate(frames[..., 3:] * (1, -1, -1, -1), offsets)
            paths.append((0 * episode.vehicle.drone + solid, seen[:, 0], seen[:, 1]))
        scenes, starts, ends = (np.concatenate(arrays) for arrays in zip(*paths, strict=True))
        radius, ways = np.concatenate([episode.vehicle.radius] * len(paths)), ends - starts
        # One query around each whole path clears most drones. The rest are swept along theirs.
        middles, reach = starts + ways / 2, radius + length(ways) / 2
        room = self._renderer.clearance(middles, max_distance=2 * reach, scene_index=scenes)
        touched = room < reach
        if not (near := select(touched)).empty:
            near.put(touched, self._swept(*map(near.of, (scenes, starts, ways, radius))))
        return cast("Mask", touched.reshape(len(paths), -1).any(axis=0))

    def _swept(self, scenes: Array, starts: Array, ways: Array, radius: Array) -> Array:
        points, radius = starts[:, None] + ways[:, None] * self._shares, radius[:, None]
        room = self._renderer.clearance(points, max_distance=2 * radius, scene_index=scenes)
        ray = self._renderer.raycast(
            starts, np.where(ways == 0, 1e-20, ways), max_distance=length(ways), scene_index=scenes
        )
        return cast("Array", (room < radius).any(axis=1) | np.isfinite(ray["range"]))


def _largest(vectors: Array) -> Array:
    """Of three components; quicker than a reduction over so short an axis."""
    sizes = abs(vectors)
    return cast("Array", np.maximum(np.maximum(sizes[:, 0], sizes[:, 1]), sizes[:, 2]))

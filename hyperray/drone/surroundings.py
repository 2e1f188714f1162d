"""The scene and the obstacles that drones touch: the renderer's answers to the kernels' queries."""

import dataclasses
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from hyperray import _dynamics
from hyperray.core.arrays import Array, Arrays
from hyperray.drone.storage import Storage
from hyperray.render.pool import ScenePool
from hyperray.render.probe import Probe
from hyperray.render.renderer import Renderer
from hyperray.render.worlds import WorldArguments
from hyperray.scene.asset import Asset
from hyperray.scene.scene import Scene

_BODY_SPHERES = 6


class Contact(NamedTuple):
    """What each drone touched during the last step. All is 0 for one that touched nothing.

    Attributes:
        part: (N,), the most fragile part that touched: `Contact.NONE`, `FEET`, `BODY` or
            `PROPELLER`.
        obstacle: (N,), the index of what that part touched, or −1 for the scene.
        speed: (N,), the hardest touch's speed along its normal, in m/s.
        force: (N,), all touches together in newtons, as a mean over the step.
        point: (N, 3), the place of the touch in the body frame, in metres.
        normal: (N, 3), the surface's normal in the world frame.
    """

    part: Array
    obstacle: Array
    speed: Array
    force: Array
    point: Array
    normal: Array

    NONE, FEET, BODY, PROPELLER = range(4)  # type: ignore[misc]

    @classmethod
    def of(cls, rows: Array) -> "Contact":
        part, obstacle = (rows[:, column].astype(np.int64) for column in range(2))
        return cls(part, obstacle, rows[:, 2], rows[:, 3], rows[:, 4:7], rows[:, 7:])


def at_rest(asset: Asset) -> Scene:
    links = zip(asset.links, asset.link_transforms(asset.rest[None])[0], strict=True)
    parts = [
        dataclasses.replace(part, transform=matrix @ part.transform, class_id=0)
        for link, matrix in links
        for part in link.parts
    ]
    return Scene(parts)


@dataclasses.dataclass
class Surroundings:
    """A drone's solids are its scene, if it has one, and then the obstacles.

    Its owner gives it a `finder`, and in `scene_index` each drone's solids there, before a step.
    """

    has_scene: bool
    obstacles: int
    is_solid: bool = True  # or else only the rangefinder sees them
    finder: Renderer | Probe = dataclasses.field(init=False)
    scene_index: Array = dataclasses.field(init=False)

    def arrays(self, count: int) -> Arrays:
        """Those that it adds to the drones'."""
        unmoved = np.array([0, 0, 0, 1, 0, 0, 0], np.float32)
        arrays = {"scene_pose": np.tile(unmoved, (count, 1))} if self.has_scene else {}
        if self.obstacles:
            arrays["obstacle_poses"] = np.tile(unmoved, (count, self.obstacles, 1))
            arrays["earlier_poses"] = np.zeros((count, 7 * self.obstacles), np.float32)
        if self.is_solid:
            arrays["contact"] = np.zeros((count, _dynamics.CONTACT_SIZE), np.float32)
        return arrays

    def step(self, storage: Storage, **inputs: object) -> None:
        """`inputs` are the step kernel's, and must hold `before`."""
        spheres = _BODY_SPHERES + storage.features.rotors
        probe, points, _, limits, worlds = self._aimed(storage, _dynamics.AIM_NEAREST, spheres)
        nearest = probe.nearest(points, limits, worlds)
        near = {"distances": nearest["range"], "normals": nearest["normal"]}
        ground = self._ranges(storage, _dynamics.AIM_GROUND, storage.features.rotors)
        storage.run("step", ground_ranges=ground, **near, **inputs)
        before = inputs["before"]
        probe, *query = self._aimed(storage, _dynamics.AIM_SWEEP, spheres, before=before, **near)
        storage.run("settle", before=before, sweep_shares=probe.sweep(*query))

    def beam_ranges(self, storage: Storage) -> Array:
        return self._ranges(storage, _dynamics.AIM_BEAM, 1)

    def _ranges(self, storage: Storage, aim: int, probes: int) -> Array:
        probe, *query = self._aimed(storage, aim, probes)
        ranges: Array = probe.raycast(*query)["range"]
        return ranges

    def _aimed(self, storage: Storage, aim: int, probes: int, **inputs: object) -> tuple[Any, ...]:
        """What answers a query, and that query's points, ways, limits and worlds."""
        shape = len(self.scene_index), probes
        points, ways = (storage.engine.empty((*shape, 3), np.float32) for _ in range(2))
        limits = storage.engine.empty(shape, np.float32)
        storage.settings["aim"] = aim
        storage.run("aim", points=points, ways=ways, limits=limits, **inputs)
        worlds, finder = WorldArguments(scene_index=self.scene_index), self.finder
        probe = finder if isinstance(finder, Probe) else finder._probe_for(worlds, points)
        return probe, points, ways, limits, worlds


class OwnSurroundings(Surroundings):
    """The same scene and obstacles for all of `count` drones."""

    def __init__(
        self, scene: Scene | None, obstacles: Sequence[Asset], count: int, device: str
    ) -> None:
        super().__init__(scene is not None, len(obstacles))
        self._arguments = scene, obstacles, count, device
        solids = [*filter(None, [scene]), *map(at_rest, obstacles)]
        self.scene_index = np.tile(np.arange(len(solids)), count)
        if device == "cuda":
            self.finder = Renderer(solids, "cuda")
        else:  # which needs no textures
            pool = ScenePool()
            for solid in solids:
                pool.add_scene(solid)
            self.finder = Probe(pool)

    def __reduce__(self) -> tuple[object, ...]:
        return OwnSurroundings, self._arguments

"""Ray casts and distances for a task, during a step."""

import functools
from collections.abc import Callable
from typing import Any

import numpy as np

from hyperray.core.arrays import Array, lookup
from hyperray.envs.drones.now import Now, turned
from hyperray.render.objects import Objects
from hyperray.render.renderer import Renderer
from hyperray.scene.scene import Scene


class Queries:
    """Against each drone's scene, and the task's objects, whose assets are `props`."""

    def __init__(
        self, renderer: Renderer, slots: Array, props: Array, poses: Callable[[Now], Array]
    ) -> None:
        self.renderer, self._slots, self._props, self._poses = renderer, slots, props, poses

    def raycast(self, now: Now, starts: Array, directions: Array, reach: Array | float) -> Array:
        starts, directions = np.broadcast_arrays(starts, directions)
        ways = turned(directions, now["heading"])
        hits = self.renderer.raycast(
            now.to_scene(starts), ways, max_distance=reach, **self.worlds(now)
        )
        return hits["range"]

    def clearance(self, now: Now, points: Array, reach: Array | float) -> Array:
        return self.renderer.clearance(now.to_scene(points), max_distance=reach, **self.worlds(now))

    def worlds(self, now: Now) -> dict[str, Any]:
        scenes = (
            lookup(self._slots, now["scene"])
            if len(self._slots)
            else 0 * now["drone"] + self._nowhere
        )
        objects = Objects(self._props, now.to_scene(self._poses(now))) if len(self._props) else None
        return {"scene_index": scenes, "objects": objects}

    @functools.cached_property
    def _nowhere(self) -> int:
        return self.renderer.add_scene(Scene([]))

"""Keeps the Multirotor's surroundings in step with each world's scene and objects."""

from collections.abc import Sequence

import numpy as np

from hyperray.core.arrays import Array, Arrays, lookup
from hyperray.drone.surroundings import Surroundings
from hyperray.envs.drones.now import turned, yaw_quaternion
from hyperray.envs.drones.state import Episode
from hyperray.render.renderer import Renderer


class Solids(Surroundings):
    def open(self, renderer: Renderer, slots: Array, props: Sequence[int]) -> None:
        """`slots` are the scenes' indices in the renderer, and `props` those of the objects."""
        self.finder, self._slots, self._props = renderer, slots, np.array(props, np.int64)

    def follow(self, episode: Episode, drones: Arrays) -> None:
        """`drones` are the Multirotor's arrays, which are in the episode's frame."""
        spawn = episode.spawn
        indices = [0 * episode.vehicle.drone[:, None] + self._props] if self.obstacles else []
        if self.has_scene:
            indices.insert(0, lookup(self._slots, spawn.scene)[:, None])
            back = -spawn.heading
            pose = [-turned(spawn.origin, back), yaw_quaternion(back)]
            drones["scene_pose"][...] = np.concatenate(pose, axis=1)
        self.scene_index = np.concatenate(indices, axis=1).reshape(-1)


def blended_poses(first: Array, second: Array, share: Array | float) -> Array:
    """(..., 7) poses, `share` of the way from the first to the second. They need not be unit."""
    same_side = (first[..., 3:] * second[..., 3:]).sum(axis=-1, keepdims=True) >= 0
    turn = np.where(same_side, second[..., 3:], -second[..., 3:])
    blended: Array = first + (np.concatenate([second[..., :3], turn], axis=-1) - first) * share
    return blended


def worse_contacts(first: Array, second: Array) -> Array:
    """As one step reports its touches: the most fragile part, and the highest speed and force."""
    is_worse = (second[:, :1] > first[:, :1]) | (
        (second[:, :1] == first[:, :1]) & (second[:, 2:3] > first[:, 2:3])
    )
    worst = np.where(is_worse, second, first)
    hardest = np.maximum(first[:, 2:4], second[:, 2:4])
    return np.concatenate([worst[:, :2], hardest, worst[:, 4:]], axis=1)

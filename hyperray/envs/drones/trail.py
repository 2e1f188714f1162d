"""Where everything was some time ago, for cameras whose frames arrive late."""

from collections.abc import Callable

import numpy as np

from hyperray.core.arrays import Array
from hyperray.envs.drones.solids import blended_poses
from hyperray.envs.drones.state import Poses


def extended(trail: Poses, latest: Poses) -> Poses:
    return _each(
        lambda old, new: np.concatenate([new[:, None], old[:, :-1]], axis=1), trail, latest
    )


def poses_ago(now: Poses, trail: Poses, ages: Array) -> Poses:
    """A row for each of the (cameras, drones) `ages`, in steps that need not be whole."""
    whole = _each(lambda new, old: np.concatenate([new[:, None], old], axis=1), now, trail)
    drones, ages = np.tile(np.arange(len(now.body)), len(ages)), ages.reshape(-1)

    def at(steps: Array) -> Poses:
        slots = steps.astype(np.int64)
        return whole.map(lambda array: array[drones, slots])

    return partly(at(np.floor(ages)), at(np.ceil(ages)), ages - np.floor(ages))


def partly(now: Poses, before: Poses, share: Array) -> Poses:
    """The poses that lie `share` of the way back from `now`."""
    share = share[:, None]
    return Poses(
        blended_poses(now.body, before.body, share),
        now.rotors + (before.rotors - now.rotors) * share,
        blended_poses(now.props, before.props, share[:, None]),
    )


def _each(join: Callable[[Array, Array], Array], first: Poses, second: Poses) -> Poses:
    return Poses(*map(join, first.arrays().values(), second.arrays().values()))

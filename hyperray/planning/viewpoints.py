"""Camera poses at points of free space."""

import numpy as np

from hyperray.core.poses import Floats, look_at
from hyperray.core.streams import random_stream
from hyperray.planning.free_space import FreeSpace
from hyperray.render.probe import Probe
from hyperray.scene.scene import Scene

_CLEARANCE = 0.3
_HEADINGS_TRIED = 6


def tumbling_poses(scene: Scene, count: int, seed: int) -> Floats:
    """Orientations uniform over SO(3)."""
    stream = random_stream(seed, "tumbling poses")
    positions = FreeSpace(scene).sample(count, _CLEARANCE, stream)
    quaternions = stream.normal(size=(count, 4))
    return np.hstack([positions, quaternions / np.linalg.norm(quaternions, axis=1, keepdims=True)])


def scenic_poses(scene: Scene, count: int, seed: int) -> Floats:
    """Poses with a level horizon that look across a room or a landscape, or at an object."""
    stream = random_stream(seed, "scenic poses")
    space = FreeSpace(scene)
    if not (space.has_rooms or space.terrain):
        centre, radius = space.box.mean(axis=0), np.linalg.norm(np.ptp(space.box, axis=0)) / 2
        offsets = _directions(stream, (count,), 0.15, 0.6) * 1.6 * (radius or 1)
        return look_at(centre + offsets, centre)
    positions = space.sample(count, _CLEARANCE, stream)
    headings = _directions(stream, (count, _HEADINGS_TRIED), -0.25, 0.0)
    reach = Probe(scene).raycast(positions[:, None], headings)["range"]
    reach = np.minimum(reach, 40) if space.terrain else reach  # or it would be the bare horizon
    longest = np.where(np.isfinite(reach), reach, 0).argmax(axis=1)
    return look_at(positions, positions + headings[np.arange(count), longest])


def _directions(
    stream: np.random.Generator, shape: tuple[int, ...], lowest: float, highest: float
) -> Floats:
    """Unit vectors of any heading, between two elevations in radians."""
    yaw, rise = stream.uniform(-np.pi, np.pi, shape), stream.uniform(lowest, highest, shape)
    return np.stack([np.cos(yaw) * np.cos(rise), np.sin(yaw) * np.cos(rise), np.sin(rise)], axis=-1)

"""How far an estimated trajectory lies from the true one."""

import numpy as np
from numpy.typing import ArrayLike

from hyperray.core.errors import InputError
from hyperray.core.poses import Floats, checked_poses
from hyperray.core.rigid import compose, invert, rotation_vector_of
from hyperray.envs.drones.now import length


def trajectory_errors(truth: ArrayLike, estimate: ArrayLike) -> dict[str, float]:
    """Compare two series of poses, each taken relative to its own first, and not aligned.

    Args:
        truth: (T, 7) true poses.
        estimate: (T, 7) estimated poses, at the same times.

    Returns:
        "ate", the RMS position error in metres; "rotation_mean" and "rotation_max" in degrees; the
        true "path_length" in metres; and "drift", the ATE over that, or 0 without motion.
    """
    true, found = checked_poses(truth, "truth"), checked_poses(estimate, "estimate")
    if len(true) != len(found) or not len(true):
        raise InputError(
            f"truth and estimate need equally many poses, at least one; not {len(true)} and "
            f"{len(found)}"
        )
    path_length = float(length(np.diff(true[:, :3], axis=0)).sum())
    errors = compose(invert(from_first(true)), from_first(found))
    ate = float(np.sqrt(np.mean(length(errors[:, :3]) ** 2)))
    angles = np.degrees(length(rotation_vector_of(errors[:, 3:])))
    return {
        "ate": ate,
        "rotation_mean": float(angles.mean()),
        "rotation_max": float(angles.max()),
        "drift": ate / path_length if path_length else 0.0,
        "path_length": path_length,
    }


def from_first(poses: Floats) -> Floats:
    return compose(invert(poses[0]), poses)

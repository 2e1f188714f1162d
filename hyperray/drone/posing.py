"""From simulated drones to the Objects that show them."""

import math

import numpy as np
from numpy.typing import ArrayLike

from hyperray.core.arrays import Mask
from hyperray.core.checks import real_number, whole_number
from hyperray.core.errors import InputError
from hyperray.core.poses import Floats
from hyperray.drone.airframes import Airframe
from hyperray.drone.multirotor import Multirotor
from hyperray.render.objects import Objects
from hyperray.scene.fields import of_type


def rotor_speeds(airframe: Airframe, rotor_states: ArrayLike) -> Floats:
    """In radians a second."""
    full_speed = math.tau / 60 * airframe.full_scale_rpm
    return np.asarray(rotor_states, np.float64) * (full_speed / airframe.command_range[1])


def drone_objects(
    asset: ArrayLike,
    drones: Multirotor,
    previous: Objects | None = None,
    *,
    elapsed: float | None = None,
    reset: ArrayLike | None = None,
    per_world: int = 1,
    class_id: ArrayLike = 0,
    color: ArrayLike = 1.0,
) -> Objects:
    """The drones as they are now, as objects to render.

    `asset`, `class_id` and `color` broadcast to (N,), or to (worlds, per_world) if that is past 1.

    Args:
        asset: The index that `Renderer.add_asset` gave a `drone_asset`.
        drones: The N drones.
        previous: What this returned for the last frame, for flow and blur.
        elapsed: The seconds since then; by default one step.
        reset: (N,) booleans for the drones that were reset since, which then show no motion.
        per_world: How many consecutive drones share a world.
        class_id: Their value in the `semantic` output.
        color: (..., 3) factors on their base colours.
    """
    count = of_type("drones", drones, Multirotor).count
    if count % whole_number("per_world", per_world, 1):
        raise InputError(f"{count} drones do not make worlds of {per_world} each")
    shape = (count, -1) if per_world == 1 else (count // per_world, per_world, -1)
    state = np.asarray(drones.state, np.float64)
    poses, angles = state[:, :7], np.asarray(drones.rotor_phase, np.float64)
    poses_before = angles_before = None
    if previous is not None:
        last_angles = None if of_type("previous", previous, Objects)._resident else previous._joints
        if last_angles is None or last_angles.shape != angles.shape:
            raise InputError(f"previous must come from drone_objects for the same {count} drones")
        seconds = drones.dt if elapsed is None else real_number("elapsed", elapsed, 0, 3600)
        # The phase wraps, so the rotor's speed says how many whole turns lie in between.
        expected = state[:, 13:] * drones._storage.table()["spin"][:, None] * seconds
        turned = (angles - last_angles) % math.tau
        turned += math.tau * np.maximum(np.rint((expected - turned) / math.tau), 0)
        still = _checked_mask(reset, count)[:, None]
        poses_before = np.where(still, poses, previous._poses).reshape(shape)
        angles_before = np.where(still, angles, angles - turned).reshape(shape)
    return Objects(
        asset,
        poses.reshape(shape),
        angles.reshape(shape),
        class_id=class_id,
        color=color,
        previous_poses=poses_before,
        previous_joints=angles_before,
    )


def _checked_mask(reset: ArrayLike | None, count: int) -> Mask:
    mask = np.zeros(count, bool) if reset is None else np.asarray(reset)
    if mask.dtype != bool or mask.shape != (count,):
        raise InputError(f"reset must be {count} booleans, not {mask.dtype} of shape {mask.shape}")
    return mask

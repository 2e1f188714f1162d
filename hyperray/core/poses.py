"""Poses: a position, then a (w, x, y, z) quaternion from body to world."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from hyperray.core.arrays import array_of
from hyperray.core.checks import matched, real_array
from hyperray.core.errors import InputError

Floats = NDArray[np.float64]

# Squares and triple products of coordinates must stay finite in float32.
MAX_COORDINATE = 1e9


def checked_poses(poses: ArrayLike, name: str = "poses") -> Floats:
    """(N, 7) float64 poses with unit quaternions, as a new array. One pose is a batch of one."""
    plain = type(poses) is np.ndarray and poses.dtype == np.float64 and poses.shape[-1:] == (7,)
    given = poses if plain else real_array(name, poses, (..., 7), np.float64)
    array: Floats = np.array(given, order="C", ndmin=2)
    if array.ndim > 2:
        raise InputError(f"{name} must have shape (N, 7), not shape {array.shape}")
    if not array.size:
        return array
    # Every render comes here, and for a few poses argmax is several times as quick as max.
    sizes = np.abs(array)
    largest = sizes.argmax()
    if not sizes.item(largest) <= MAX_COORDINATE:
        real_array(name, poses, (..., 7), np.float64)  # names what is not finite
        row = largest // 7
        raise InputError(
            f"{name}[{row}] has a value past {MAX_COORDINATE:g}: {array[row].tolist()}"
        )
    quaternions = array[:, 3:]
    lengths = np.sqrt(np.einsum("ij,ij->i", quaternions, quaternions))
    shortest = lengths.argmin()
    if lengths.item(shortest) < 1e-9:
        raise InputError(f"{name}[{shortest}] has a zero quaternion; no rotation is (1, 0, 0, 0)")
    quaternions /= lengths[:, None]
    return array


def rotation_matrices(quaternions: ArrayLike) -> Floats:
    """(..., 3, 3) matrices of (..., 4) unit quaternions."""
    w, x, y, z = np.moveaxis(array_of(quaternions, np.float64), -1, 0)
    entries = [
        *(1 - 2 * (y * y + z * z), 2 * (x * y - w * z), 2 * (x * z + w * y)),
        *(2 * (x * y + w * z), 1 - 2 * (x * x + z * z), 2 * (y * z - w * x)),
        *(2 * (x * z - w * y), 2 * (y * z + w * x), 1 - 2 * (x * x + y * y)),
    ]
    return np.stack(entries, axis=-1).reshape(*w.shape, 3, 3)


def look_at(position: ArrayLike, target: ArrayLike) -> Floats:
    """(..., 7) poses at `position` that face `target` with a level horizon.

    Args:
        position: (..., 3) places of the camera, in metres.
        target: (..., 3) points to look at, which broadcast with the positions.
    """
    start = real_array("position", position, (..., 3), np.float64)
    end = real_array("target", target, (..., 3), np.float64)
    start, end = matched("positions", start, "targets", end)
    ahead = end - start
    if not ahead.any(axis=-1).all():
        raise InputError("look_at needs a target that differs from the position")
    x, y, z = np.moveaxis(ahead, -1, 0)
    half_yaw, half_pitch = np.arctan2(y, x) / 2, np.arctan2(-z, np.hypot(x, y)) / 2
    cy, sy, cp, sp = np.cos(half_yaw), np.sin(half_yaw), np.cos(half_pitch), np.sin(half_pitch)
    quaternion = np.stack([cy * cp, -sy * sp, cy * sp, sy * cp], axis=-1)
    return np.concatenate([start, quaternion], axis=-1)

"""Algebra of unit quaternions (..., 4) and poses (..., 7). Leading axes broadcast."""

import numpy as np
from numpy.typing import ArrayLike

from hyperray.core.arrays import array_of
from hyperray.core.poses import Floats, rotation_matrices

IDENTITY_POSE = (0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0)
# The pose of OpenCV's axes in ours.
OPTICAL_POSE = (0.0, 0.0, 0.0, 0.5, -0.5, 0.5, -0.5)
CONJUGATE = np.array([1.0, -1, -1, -1])


def multiply(first: Floats, second: Floats) -> Floats:
    """The quaternion that turns by `second`, then by `first`."""
    (a, b, c, d), (w, x, y, z) = np.moveaxis(first, -1, 0), np.moveaxis(second, -1, 0)
    parts = [
        a * w - b * x - c * y - d * z,
        a * x + b * w + c * z - d * y,
        a * y - b * z + c * w + d * x,
        a * z + b * y - c * x + d * w,
    ]
    return np.stack(parts, axis=-1)


def rotate(quaternion: Floats, vector: Floats) -> Floats:
    twice = 2 * np.cross(quaternion[..., 1:], vector)
    turned: Floats = vector + quaternion[..., :1] * twice + np.cross(quaternion[..., 1:], twice)
    return turned


def quaternion_of(rotation_vector: Floats) -> Floats:
    half = np.linalg.norm(rotation_vector, axis=-1, keepdims=True) / 2
    return np.concatenate([np.cos(half), rotation_vector * np.sinc(half / np.pi) / 2], axis=-1)


def rotation_vector_of(quaternion: Floats) -> Floats:
    """Of the shorter way round."""
    shorter = np.where(quaternion[..., :1] < 0, -quaternion, quaternion)
    half = np.arctan2(np.linalg.norm(shorter[..., 1:], axis=-1, keepdims=True), shorter[..., :1])
    vector: Floats = 2 * shorter[..., 1:] / np.sinc(half / np.pi)
    return vector


def slerp(start: Floats, end: Floats, share: ArrayLike) -> Floats:
    turn = rotation_vector_of(multiply(start * CONJUGATE, end))
    return multiply(start, quaternion_of(turn * array_of(share)[..., None]))


def compose(parent: ArrayLike, child: ArrayLike) -> Floats:
    """The pose of `child`, which is given in the frame of `parent`."""
    outer, inner = array_of(parent, np.float64), array_of(child, np.float64)
    position = outer[..., :3] + rotate(outer[..., 3:], inner[..., :3])
    return np.concatenate([position, multiply(outer[..., 3:], inner[..., 3:])], axis=-1)


def invert(pose: Floats) -> Floats:
    back = pose[..., 3:] * CONJUGATE
    return np.concatenate([-rotate(back, pose[..., :3]), back], axis=-1)


def screw(start: Floats, end: Floats, share: ArrayLike) -> Floats:
    """The pose `share` of the way from `start` to `end` at constant twist; it extrapolates too."""
    shares = array_of(share)[..., None]
    step = compose(invert(start), end)
    turn, shift = rotation_vector_of(step[..., 3:]), step[..., :3]
    angle = np.linalg.norm(turn, axis=-1, keepdims=True)
    along = turn * (turn * shift).sum(axis=-1, keepdims=True) / np.maximum(angle, 1e-150) ** 2
    # Across the axis the path is an arc, whose chord shortens and turns back with the share.
    chord = np.sinc(shares * angle / (2 * np.pi)) / np.sinc(angle / (2 * np.pi))
    across = chord * rotate(quaternion_of(turn * (shares - 1) / 2), shift - along)
    return compose(
        start, np.concatenate([shares * (along + across), quaternion_of(turn * shares)], -1)
    )


def screw_matrices(start: Floats, end: Floats, shares: Floats) -> Floats:
    """`screw` of (N, 7) poses at each of many shares, as (*shares.shape, N, 3, 4) matrices.

    By Rodrigues' formula each is a weighted sum of four matrices, which no share changes.
    """
    step = compose(invert(start), end)
    turn, shift = rotation_vector_of(step[:, 3:]), step[:, :3]
    angle = np.linalg.norm(turn, axis=-1, keepdims=True)
    along = turn * (turn * shift).sum(axis=-1, keepdims=True) / np.maximum(angle, 1e-150) ** 2
    across = rotate(quaternion_of(-turn / 2), shift - along) / np.sinc(angle / (2 * np.pi))
    terms = np.zeros((len(step), 4, 4, 4))
    terms[:, 0], terms[:, 1, :3, 3] = np.eye(4), along
    terms[:, 2, :3, :3], terms[:, 2, :3, 3] = np.cross(np.eye(3), turn[:, None]), across
    terms[:, 3] = terms[:, 2] @ terms[:, 2]
    terms = pose_matrices(start)[:, None, :3] @ terms

    times, halves = shares.ravel(), angle * shares.ravel() / 2
    chords = times * np.sinc(halves / np.pi)
    weights = np.stack(np.broadcast_arrays(1.0, times, chords * np.cos(halves), chords**2 / 2), -1)
    matrices: Floats = (weights @ terms.reshape(-1, 4, 12)).swapaxes(0, 1)
    return matrices.reshape(*shares.shape, len(step), 3, 4)


def pose_matrices(poses: Floats) -> Floats:
    """(..., 4, 4)."""
    matrices = np.zeros((*poses.shape[:-1], 4, 4))
    matrices[..., :3, :3] = rotation_matrices(poses[..., 3:])
    matrices[..., :3, 3], matrices[..., 3, 3] = poses[..., :3], 1
    return matrices


def optical(pose: ArrayLike) -> Floats:
    """The 4×4 matrix of a camera's pose, with OpenCV's axes: x right, y down, z ahead."""
    return pose_matrices(compose(pose, OPTICAL_POSE)) + 0

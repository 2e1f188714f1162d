"""The label of a pair of images, and the rotation, angles and warp that it stands for.

Rotations are on the camera's (right, up, forward) axes, and their columns are B's axes in A's.
A label is (px, py, roll). Fields of view are horizontal and in degrees, and `aspect` is an image's
height over its width. Every function takes any leading axes, and `fov` broadcasts to them.
"""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from hyperray.core.poses import Floats, rotation_matrices

OUTPUTS = ("px", "py", "roll")
AXES = ("horizontal", "vertical", "roll")  # what `degrees_of_label` gives


def half_extents(fov: ArrayLike, aspect: float = 1.0) -> Floats:
    """(..., 2): the tangents of half the horizontal and the vertical field of view."""
    return np.tan(np.radians(np.asarray(fov, np.float64)) / 2)[..., None] * (1.0, aspect)


def rotation_of_angles(angles: ArrayLike) -> Floats:
    """Rz(roll)·Rx(pitch)·Ry(yaw), of (..., 3) yaw, pitch and roll in degrees."""
    yaw, pitch, roll = np.moveaxis(np.radians(angles), -1, 0)
    return _about(2, roll) @ _about(0, pitch) @ _about(1, yaw)


def label_of_rotation(rotation: ArrayLike, fov: ArrayLike, aspect: float = 1.0) -> Floats:
    m = np.asarray(rotation, np.float64)
    centre = m[..., :2, 2] / (m[..., 2:, 2] * half_extents(fov, aspect))
    roll = np.arctan2(m[..., 1, 0] - m[..., 0, 1], m[..., 0, 0] + m[..., 1, 1]) / np.pi
    return np.stack(np.broadcast_arrays(centre[..., 0], centre[..., 1], roll), axis=-1)


def rotation_of_label(label: ArrayLike, fov: ArrayLike, aspect: float = 1.0) -> Floats:
    """The twist about the optical axis, then the shortest turn to B's centre."""
    values = np.asarray(label, np.float64)
    x, y = np.moveaxis(values[..., :2] * half_extents(fov, aspect), -1, 0)
    swing = np.stack([1 + np.sqrt(1 + x * x + y * y), -y, x, np.zeros_like(x)], axis=-1)
    swing /= np.linalg.norm(swing, axis=-1, keepdims=True)
    return np.asarray(rotation_matrices(swing) @ _about(2, np.pi * values[..., 2]))


def degrees_of_label(label: ArrayLike, fov: ArrayLike, aspect: float = 1.0) -> Floats:
    """(..., 3) degrees: how far B looks to the right of A and above it, and its roll.

    Args:
        label: (..., 3) labels of pairs.
        fov: The horizontal field of view in degrees: one number, or (...,).
        aspect: The images' height over their width.
    """
    values = np.asarray(label, np.float64)
    right, up = np.moveaxis(np.arctan(values[..., :2] * half_extents(fov, aspect)), -1, 0)
    return np.stack(np.broadcast_arrays(*np.degrees([right, up]), 180 * values[..., 2]), axis=-1)


def intrinsics(fov: ArrayLike, width: int, height: int | None = None) -> Floats:
    """(..., 3, 3), from (right, up, forward) to homogeneous (column, row)."""
    focal = width / 2 / half_extents(fov)[..., 0]
    matrix = np.zeros((*focal.shape, 3, 3))
    matrix[..., 0, 0], matrix[..., 1, 1] = focal, -focal
    matrix[..., 2] = (width - 1) / 2, ((height or width) - 1) / 2, 1
    return matrix


def homography(
    rotation: ArrayLike, fov: ArrayLike, width: int, height: int | None = None
) -> Floats:
    """(..., 3, 3), from a pixel (column, row, 1) of B to the pixel of A that shows the same."""
    lens = intrinsics(fov, width, height)
    return np.asarray(lens @ np.asarray(rotation) @ np.linalg.inv(lens))


def mapped_pixels(homographies: Floats, width: int, height: int) -> tuple[Floats, Floats]:
    """The (N, H, W) columns and rows that N homographies give each pixel; far off if behind."""
    rows, columns = np.indices((height, width)).reshape(2, -1)
    points = homographies @ np.stack([columns, rows, np.ones_like(rows)])
    x, y, depth = np.moveaxis(points.reshape(-1, 3, height, width), 1, 0)
    ahead = depth > 1e-9
    return np.where(ahead, x / np.maximum(depth, 1e-9), -1e9), y / np.maximum(depth, 1e-9)


def warp(
    images: NDArray[np.generic], rotation: ArrayLike, fov: ArrayLike
) -> tuple[NDArray[np.float32], NDArray[np.bool_]]:
    """(N, H, W, C) images A as B would see them, and the (N, H, W) pixels of B that A covers.

    The others repeat A's edge.
    """
    count, height, width, _ = images.shape
    mapping = np.broadcast_to(homography(rotation, fov, width, height), (count, 3, 3))
    x, y = mapped_pixels(mapping, width, height)
    covered = (np.abs(x - (width - 1) / 2) <= width / 2) & (
        np.abs(y - (height - 1) / 2) <= height / 2
    )
    return bilinear(images, np.arange(count)[:, None, None], x, y), covered


def bilinear(
    images: NDArray[np.generic], which: ArrayLike, x: Floats, y: Floats
) -> NDArray[np.float32]:
    """Images `which` of (N, H, W, C), read between pixels. Past an edge, it is repeated."""
    _, height, width, channels = images.shape
    x, y = x.clip(0, width - 1), y.clip(0, height - 1)
    left, top = np.minimum(x.astype(np.intp), width - 2), np.minimum(y.astype(np.intp), height - 2)
    across, down = (x - left).astype(np.float32)[..., None], (y - top).astype(np.float32)[..., None]
    pixels, first = images.reshape(-1, channels), (np.asarray(which) * height + top) * width + left
    corners = [pixels.take(first + step, 0).astype(np.float32) for step in (0, 1, width, width + 1)]
    upper, lower = (start + across * (end - start) for start, end in (corners[:2], corners[2:]))
    return np.asarray(upper + down * (lower - upper))


def _about(axis: int, angle: Floats) -> Floats:
    quaternion = np.zeros((*np.shape(angle), 4))
    quaternion[..., 0], quaternion[..., 1 + axis] = np.cos(angle / 2), np.sin(angle / 2)
    return rotation_matrices(quaternion)


def angle_between(first: Floats, second: Floats) -> Floats:
    """Of the one turn that takes (..., 3, 3) rotations to others."""
    chord = np.linalg.norm(first - second, axis=(-2, -1)) / np.sqrt(8)
    return np.asarray(2 * np.degrees(np.arcsin(np.minimum(chord, 1))))


def axis_errors(predicted: ArrayLike, true: ArrayLike, fov: ArrayLike) -> Floats:
    """(..., 3) signed errors of labels."""
    return (degrees_of_label(predicted, fov) - degrees_of_label(true, fov) + 180) % 360 - 180


def scaled_fov(fov: ArrayLike, share: float) -> Floats:
    """The field of view of a centred `share` of an image's width."""
    return np.asarray(2 * np.degrees(np.arctan(half_extents(fov)[..., 0] * share)))


def described(label: Floats, fov: float, aspect: float = 1.0) -> dict[str, Any]:
    """One label and its angles, for JSON."""
    degrees = degrees_of_label(label, fov, aspect).tolist()
    return dict(
        zip(OUTPUTS, label.tolist(), strict=True), degrees=dict(zip(AXES, degrees, strict=True))
    )

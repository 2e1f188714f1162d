"""Polishing a rotation by direct image alignment: Gauss-Newton on its homography, coarse to fine.

Each colour channel has its own gain and offset, so exposure and white balance may change between
the images. Robust weights discount what moved, and a weak pull toward the starting rotation holds
the directions that a blank wall or a single edge leaves open.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from hyperray.core.poses import Floats, rotation_matrices
from hyperray.core.rigid import quaternion_of
from hyperray.yaw.labels import (
    bilinear,
    half_extents,
    homography,
    label_of_rotation,
    mapped_pixels,
    rotation_of_label,
    scaled_fov,
)

Planes = NDArray[np.float32]

_COARSEST = 32  # pixels along the shorter side, at least
_STEPS_COARSEST, _STEPS_FINER = 8, 4
_SMOOTHING = 0.6  # pixels of each level
_SETTLED = 0.01  # a step of fewer pixels ends a level
_START_DEVIATION = np.radians(0.7)
_OUTLIER = 1.5  # a residual of this many typical ones has half the weight
_PIXELS_AT_ONCE = 2**15


class _Level(NamedTuple):
    a: Planes  # (N, H, W, C), for `bilinear`
    b: Planes  # (N, C, H, W)
    fov: Floats


def refine(a: NDArray[np.uint8], b: NDArray[np.uint8], labels: ArrayLike, fov: ArrayLike) -> Floats:
    """Better (N, 3) labels for (N, H, W, 3) images, from ones within a few degrees of the truth."""
    count, height, width, _ = a.shape
    fovs = np.broadcast_to(np.asarray(fov, np.float64), count)
    rotations = rotation_of_label(labels, fovs, height / width)
    together = max(1, _PIXELS_AT_ONCE // (height * width))
    for first in range(0, count, together):
        piece = slice(first, first + together)
        rotations[piece] = _aligned(a[piece], b[piece], rotations[piece], fovs[piece])
    return label_of_rotation(rotations, fovs, height / width)


def _aligned(a: NDArray[np.uint8], b: NDArray[np.uint8], start: Floats, fov: Floats) -> Floats:
    both = np.ascontiguousarray(np.stack([a, b]).transpose(0, 1, 4, 2, 3), np.float32)
    octaves = max(0, int(np.log2(min(a.shape[1:3]) / _COARSEST)))
    rotations = start.copy()
    for octave in range(octaves, -1, -1):
        level = _level(both, fov, 2**octave)
        pixel = 2 * half_extents(level.fov)[:, 0] / level.b.shape[-1]
        moving = np.arange(len(start))
        for _ in range(_STEPS_COARSEST if octave == octaves else _STEPS_FINER):
            part = _Level(level.a[moving], level.b[moving], level.fov[moving])
            turns = _step(part, rotations[moving], start[moving])
            rotations[moving] = rotations[moving] @ rotation_matrices(quaternion_of(turns))
            moving = moving[np.linalg.norm(turns, axis=1) > _SETTLED * pixel[moving]]
            if not len(moving):
                break
    return rotations


def _level(both: Planes, fov: Floats, stride: int) -> _Level:
    height, width = both.shape[-2:]
    a, b = _reducer(height, stride) @ both @ _reducer(width, stride).T
    narrowed = scaled_fov(fov, b.shape[-1] * stride / width)
    return _Level(np.ascontiguousarray(a.transpose(0, 2, 3, 1)), b, narrowed)


def _reducer(length: int, stride: int) -> Planes:
    """Blurs an axis, and keeps every `stride`th place, evenly about the optical centre."""
    kept = length // stride
    centres = (np.arange(kept) - (kept - 1) / 2) * stride + (length - 1) / 2
    distances = np.abs(np.arange(length) - centres[:, None]) / (_SMOOTHING * stride)
    weights = np.exp(-0.5 * distances**2) * (distances < 4)
    return np.asarray(weights / weights.sum(axis=1, keepdims=True), np.float32)


def _step(level: _Level, rotations: Floats, start: Floats) -> Floats:
    """(N, 3) rotation vectors on B's axes."""
    count, channels, height, width = level.b.shape
    x, y = mapped_pixels(homography(rotations, level.fov, width, height), width, height)
    warped = bilinear(level.a, np.arange(count)[:, None, None], x, y).transpose(0, 3, 1, 2)
    inside = np.minimum(np.minimum(x, width - 1 - x), np.minimum(y, height - 1 - y))
    weights = (inside - 0.5).clip(0, 1).astype(np.float32)[:, 1:-1, 1:-1].reshape(count, -1)

    a, a_spread = _centred(np.ascontiguousarray(warped), weights)
    b, b_spread = _centred(level.b, weights)
    a *= b_spread / a_spread
    # The mean of both gradients makes a step right to second order.
    total = a + b
    rightward = _flat(total[..., 1:-1, 2:] - total[..., 1:-1, :-2]) / 4
    upward = _flat(total[..., :-2, 1:-1] - total[..., 2:, 1:-1]) / 4
    residuals = _flat((b - a)[..., 1:-1, 1:-1])
    weights, variance = _robust(residuals, weights)

    flow = _flow(level.fov, width, height)
    terms = np.empty((count, channels, 6, weights.shape[1]), np.float32)
    terms[:, :, :3] = (
        rightward[:, :, None] * flow[0][:, None] + upward[:, :, None] * flow[1][:, None]
    )
    terms[:, :, 3], terms[:, :, 4], terms[:, :, 5] = residuals, _flat(total[..., 1:-1, 1:-1]), 1
    sums = ((terms * weights[:, None, None]) @ terms.mT).astype(np.float64)
    # Each channel's gain and offset are solved for, and drop out.
    exposure = np.linalg.solve(sums[..., 4:, 4:] + 1e-3 * np.eye(2), sums[..., 4:, :4])
    normal = (sums[..., :4, :4] - sums[..., :4, 4:] @ exposure).sum(axis=1)

    pull = (variance / _START_DEVIATION**2)[:, None, None]
    back = rotations.mT @ start
    toward_start = (back - back.mT)[:, (2, 0, 1), (1, 2, 0), None] / 2
    turns = np.linalg.solve(
        normal[:, :3, :3] + pull * np.eye(3), normal[:, :3, 3:] + pull * toward_start
    )
    return np.asarray(turns[..., 0])


def _flat(planes: Planes) -> Planes:
    return planes.reshape(*planes.shape[:2], -1)


def _centred(planes: Planes, weights: Planes) -> tuple[Planes, Planes]:
    """The planes less their means where the images overlap, and their deviations there."""
    shares = (weights / (weights.sum(axis=1, keepdims=True) + 1e-6))[..., None]
    centred = planes - (_flat(planes[..., 1:-1, 1:-1]) @ shares)[..., None]
    return centred, np.sqrt(_flat(centred[..., 1:-1, 1:-1] ** 2) @ shares + 1)[..., None]


def _robust(residuals: Planes, weights: Planes) -> tuple[Planes, Planes]:
    """Cauchy's weights, and the square of a typical residual, which is at least one level."""
    squares = (residuals**2).mean(axis=1)
    typical = (weights * np.sqrt(squares)).sum(axis=1) / (weights.sum(axis=1) + 1e-6)
    variance = typical**2 + 1
    return weights / (1 + squares / (_OUTLIER**2 * variance[:, None])), variance


def _flow(fov: Floats, width: int, height: int) -> tuple[Planes, Planes]:
    """(N, 3, pixels) twice: how far right and up a turn about each axis moves each inner pixel."""
    focal = (width / 2 / half_extents(fov)[:, :1]).astype(np.float32)
    rows, columns = np.indices((height - 2, width - 2), np.float32).reshape(2, -1)
    x, y = np.broadcast_arrays(columns - (width - 3) / 2, (height - 3) / 2 - rows, focal)[:2]
    return (
        np.stack([-x * y / focal, focal + x * x / focal, -y], axis=1),
        np.stack([-focal - y * y / focal, x * y / focal, x], axis=1),
    )

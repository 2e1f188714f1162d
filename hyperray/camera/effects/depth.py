"""Depth as a stereo matcher measures it: through a noisy disparity, and not everywhere."""

import math
from typing import TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from hyperray.camera.camera import Camera
from hyperray.camera.effects.batches import per_image, pieces
from hyperray.camera.effects.draws import LEVELS, image_keys, normal, uniform
from hyperray.core.checks import real_array, real_number, whole_number
from hyperray.core.errors import InputError

Value = TypeVar("Value", bound=np.generic)


def stereo_depth(
    depth: ArrayLike,
    camera: Camera,
    *,
    baseline: ArrayLike = 0.05,
    disparity_noise: ArrayLike = 0.08,
    disparity_step: float = 1 / 32,
    dropout: ArrayLike = 0.0,
    patch: int = 1,
    shadows: bool = True,
    limits: tuple[float, float] = (0.0, math.inf),
    invalid: float = math.inf,
    seed: int = 0,
    frame: ArrayLike = 0,
    world: ArrayLike | None = None,
    sensor: str = "",
) -> NDArray[np.float32]:
    """Depth as a stereo camera measures it, against a second camera on its right.

    Args:
        depth: (N, H, W) true depths in metres.
        camera: The pinhole camera that rendered them.
        baseline: The metres between the cameras: one number, or (N,).
        disparity_noise: A standard deviation in pixels: one number, or (N,).
        disparity_step: What disparities are rounded to, in pixels; 0 for no rounding.
        dropout: The chance that a pixel has no match: one number, or (N,).
        patch: Squares of this many pixels a side share their noise and their dropout.
        shadows: Whether to drop what the second camera cannot see.
        limits: Measurements outside this (near, far), in metres, are dropped.
        invalid: What dropped pixels and misses hold.
        seed: Fixes the noise, with the next three.
        frame: One frame number, or (N,). Count it up, or every frame gets the same noise.
        world: One number, or (N,). By default each image is a world of its own.
        sensor: A name that tells apart the cameras of one world.
    """
    if not isinstance(camera, Camera) or camera.model != "pinhole":
        raise InputError(f"stereo depth needs a pinhole Camera, not {camera!r}")
    size = camera.height, camera.width
    clean = real_array("depth", depth, (None, *size), finite=False)
    count = len(clean)
    product = camera.K[0, 0].item() * per_image("baseline", baseline, count, 1e-6, 1e3)
    spread = per_image("disparity_noise", disparity_noise, count, 0, 1e3)
    lost = LEVELS * per_image("dropout", dropout, count, 0, 1)
    step = real_number("disparity_step", disparity_step, 0, 1e3)
    patch = min(whole_number("patch", patch, 1), max(size))
    near, far = real_array("limits", limits, (2,), finite=False)
    if not 0 <= near < far:
        raise InputError(f"limits must be a near depth of 0 or more and a far one, not {limits!r}")
    blank = real_array("invalid", invalid, (), finite=False)
    noise_keys, dropout_keys = (
        image_keys(count, purpose, seed, sensor, world, frame) for purpose in ("depth", "dropout")
    )

    patches = -(-size[0] // patch), -(-size[1] // patch)
    result = np.empty_like(clean)
    for piece in pieces(clean):
        with np.errstate(all="ignore"):  # misses and the like are masked at the end
            kept = (clean[piece] > 0) & (clean[piece] < math.inf)
            disparity = np.where(kept, product[piece] / clean[piece], 0)
            if shadows:
                kept &= _seen_from_the_right(disparity)
            disparity += _enlarged(spread[piece] * normal(noise_keys[piece], patches), patch, size)
            if step:
                disparity = np.rint(disparity / step) * step
            measured = product[piece] / disparity
        if lost[piece].any():
            kept &= _enlarged(uniform(dropout_keys[piece], patches) >= lost[piece], patch, size)
        kept &= (disparity > 0) & (measured >= near) & (measured <= far)
        result[piece] = np.where(kept, measured, blank)
    return result


def _seen_from_the_right(disparity: NDArray[np.floating]) -> NDArray[np.bool_]:
    """A point is hidden if one further right in this image lands further left in the other."""
    columns = np.arange(disparity.shape[-1], dtype=np.float32) - disparity
    leftmost = np.fmin.accumulate(columns[..., ::-1], axis=-1)[..., ::-1]
    seen: NDArray[np.bool_] = (columns <= leftmost) & (columns >= -0.5)
    return seen


def _enlarged(values: NDArray[Value], patch: int, size: tuple[int, int]) -> NDArray[Value]:
    if patch == 1:
        return values
    return values.take(np.arange(size[1]) // patch, 2).take(np.arange(size[0]) // patch, 1)

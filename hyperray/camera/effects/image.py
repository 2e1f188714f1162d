"""Exposure, shot noise and read noise, in linear light."""

import functools

import numpy as np
from numpy.typing import ArrayLike, NDArray

from hyperray.camera.effects.batches import checked_rgb, per_image, pieces
from hyperray.camera.effects.draws import image_keys, normal
from hyperray.core.srgb import decode_srgb, encode_srgb

_WHITE = 2**16 - 1  # on this scale, the darkest step of sRGB is still 20 levels


@functools.cache
def _tables() -> tuple[NDArray[np.float32], NDArray[np.uint8]]:
    linear = _WHITE * decode_srgb(np.arange(256, dtype=np.uint8))
    return linear.astype(np.float32), encode_srgb((np.arange(_WHITE + 1) + 0.5) / _WHITE)


def noisy_rgb(
    rgb: ArrayLike,
    *,
    exposure: ArrayLike = 1.0,
    full_well: ArrayLike | None = 4000.0,
    read_noise: ArrayLike = 3.0,
    seed: int = 0,
    frame: ArrayLike = 0,
    world: ArrayLike | None = None,
    sensor: str = "",
) -> NDArray[np.uint8]:
    """Images as a sensor would record them, with shot noise and read noise.

    Args:
        rgb: (N, H, W, 3) uint8 images.
        exposure: A factor on the light: one number, or (N,).
        full_well: The electrons that make white: one number, or (N,). Fewer is noisier, and None
            turns all noise off.
        read_noise: Its standard deviation in electrons: one number, or (N,).
        seed: Fixes the noise, with the next three.
        frame: One frame number, or (N,). Count it up, or every frame gets the same noise.
        world: One number, or (N,). By default each image is a world of its own.
        sensor: A name that tells apart the cameras of one world.
    """
    clean = checked_rgb(rgb)
    count, height, width, _ = clean.shape
    gain = per_image("exposure", exposure, count, 0, 1e6)
    floor = per_image("read_noise", read_noise, count, 0, 1e6) ** 2
    electron = None
    if full_well is not None:
        electron = _WHITE / per_image("full_well", full_well, count, 1, 1e12)
    keys = image_keys(count, "image noise", seed, sensor, world, frame)
    decode, encode = _tables()
    rows = clean.reshape(count, height, 3 * width)
    result = np.empty(rows.shape, np.uint8)
    for piece in pieces(rows):
        light = decode.take(rows[piece], mode="wrap")
        light *= gain[piece]
        if electron is not None:
            noise = light * electron[piece]
            noise += floor[piece] * electron[piece] ** 2
            np.sqrt(noise, out=noise)
            noise *= normal(keys[piece], rows.shape[1:])
            light += noise
        levels = np.clip(light, 0, _WHITE, out=light).astype(np.int32)
        encode.take(levels, out=result[piece], mode="wrap")
    return result.reshape(clean.shape)

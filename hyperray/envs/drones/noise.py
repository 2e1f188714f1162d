"""Sensor noise on a drone's images, in NumPy that also runs in tensor mode."""

import functools
import numbers
from dataclasses import dataclass
from typing import Annotated

import numpy as np

from hyperray.core.arrays import Array, Arrays, lookup
from hyperray.core.checks import real_number
from hyperray.core.settings import Checked, Share, positive, real, record
from hyperray.core.srgb import decode_srgb
from hyperray.core.streams import random_stream

_DRAWS = 2**18


@dataclass(frozen=True, kw_only=True)
class Noise(Checked):
    """The sensor noise of an environment's cameras.

    Args:
        full_well: The electrons that make white. Fewer is noisier.
        read_noise: Its standard deviation, in electrons.
        depth: The standard deviation of a distance at 1 m, in metres. It grows with the square of
            the distance, as a stereo camera's does.
        dropout: The share of distances that read as a miss.
    """

    full_well: Annotated[float, positive(1e12)] = 1000.0
    read_noise: Annotated[float, real(0, 1e6)] = 3.0
    depth: Annotated[float, real(0, 1)] = 0.003
    dropout: Share = 0.01


def checked_noise(name: str, value: object) -> Noise | None:
    """True is the default, and a number scales its deviations and its dropout."""
    if not isinstance(value, numbers.Real):
        return record(name, value, Noise)
    if not (factor := real_number(name, float(value), 0, 30)):
        return None
    usual = Noise()
    well = min(usual.full_well / max(factor**2, 1e-12), 1e12)
    return Noise(full_well=well, depth=factor * usual.depth, dropout=factor * usual.dropout)


def noisy(frames: Arrays, noise: Noise, far: float, keys: Array) -> Arrays:
    """`frames` are by output, with a row for each of the whole numbers `keys`."""
    result = dict(frames)
    for name, image in frames.items():
        if name == "rgb":
            spread = lookup(_deviations(noise), image.astype(np.int32))
            changed = image + spread * lookup(_normals(), _places(image, keys)) + 0.5
            result[name] = np.clip(changed, 0, 255).astype(np.uint8)
        elif name in ("depth", "range"):
            places, is_hit = _places(image, keys + 1), abs(image) < far
            seen = np.where(is_hit, image, 0)
            changed = np.clip(
                seen * (1 + noise.depth * seen * lookup(_normals(), places)).clip(0), -far, far
            )
            result[name] = np.where(
                lookup(_shares(), places) < noise.dropout, far, np.where(is_hit, changed, image)
            )
    return result


def _places(image: Array, keys: Array) -> Array:
    """Each image walks through the table of draws from its own start, with its own odd stride."""
    mixed = (keys % 2**31) * 1_103_515_245 % 2_147_483_647
    mixed = mixed * mixed % 2_147_483_647 * 48_271 + mixed
    starts, strides = (
        (each % _DRAWS).astype(np.int32)[:, None] for each in (mixed, 2 * (mixed // _DRAWS) + 1)
    )
    pixels = np.arange(image.size // len(image), dtype=np.int32)
    return ((starts + strides * pixels) & (_DRAWS - 1)).reshape(image.shape)  # type: ignore[no-any-return]


@functools.cache
def _normals() -> Array:
    return random_stream(0, "image noise").standard_normal(_DRAWS, np.float32)


@functools.cache
def _shares() -> Array:
    return random_stream(0, "dropout").random(_DRAWS, np.float32)


@functools.lru_cache(maxsize=8)
def _deviations(noise: Noise) -> Array:
    """Of each sRGB level, in levels."""
    light = decode_srgb(np.arange(256, dtype=np.uint8))
    electrons = np.sqrt(light * noise.full_well + noise.read_noise**2)
    return np.asarray(electrons / noise.full_well / np.gradient(light), np.float32)

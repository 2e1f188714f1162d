"""Noise, colours and compositing for procedural images. Values are sRGB, from 0 to 1."""

import functools
import math
import zlib

import numpy as np
from numpy.typing import NDArray

from hyperray.core.streams import random_stream
from hyperray.scene.material import Image

Field = NDArray[np.floating]

_TABLE_SIZE = 2**18


@functools.cache
def _random_table() -> Field:
    bits = random_stream(0, "textures").bit_generator.random_raw(_TABLE_SIZE // 4)
    return bits.astype("<u8").view("<u2").astype(np.float32) / 2**15 - 1


def scatter(name: str, *shape: int) -> Field:
    """Independent values from -1 to 1, fixed by `name`."""
    count = math.prod(shape)
    start = zlib.crc32(name.encode()) % (_TABLE_SIZE - count)
    return _random_table()[start : start + count].reshape(shape)


def noise(
    name: str, shape: tuple[int, int], cells: tuple[int, int], octaves: int = 1, gain: float = 0.5
) -> Field:
    """Smooth noise that tiles, with `cells` bumps down and across in its first octave."""
    total = np.zeros(shape, np.float32)
    weight = 1.0
    for octave in range(octaves):
        rows, columns = (
            min(count << octave, side) for count, side in zip(cells, shape, strict=True)
        )
        lattice = scatter(f"{name}/{octave}", columns, rows) * weight
        total += _stretch(np.ascontiguousarray(_stretch(lattice, shape[1]).T), shape[0])
        weight *= gain
    return total


def _stretch(lattice: Field, length: int) -> Field:
    if len(lattice) == length:
        return lattice
    below, above, blend = _neighbours(len(lattice), length)
    stretched = (lattice[above] - lattice)[below]
    stretched *= blend
    stretched += lattice[below]
    return stretched


@functools.cache
def _neighbours(count: int, length: int) -> tuple[NDArray[np.intp], NDArray[np.intp], Field]:
    """Each pixel's knot, each knot's next one, and how far each pixel is toward that."""
    place = np.arange(length) * count / length
    below = place.astype(np.intp)
    return (
        below,
        np.arange(1, count + 1) % count,
        smooth((place - below).astype(np.float32))[:, None],
    )


def coordinates(height: int, width: int) -> tuple[Field, Field]:
    """Pixel centres from 0 to 1: u as a row, v as a column."""
    u, v = ((np.arange(side, dtype=np.float32) + 0.5) / side for side in (width, height))
    return u[None, :], v[:, None]


def smooth(value: Field) -> Field:
    """0 below 0, 1 above 1, and an S-curve between."""
    t: Field = value.clip(0, 1)
    return t * t * (3 - 2 * t)


def zigzag(value: Field) -> Field:
    """The distance to the nearest whole number."""
    distance: Field = np.abs(value - np.rint(value))
    return distance


def shade(code: str) -> Field:
    """The channels of a colour written like "c8a070"."""
    return np.array(list(bytes.fromhex(code)), np.float32) / 255


def blank(height: int, width: int, code: str) -> Field:
    """A (3, H, W) canvas of one colour."""
    return np.tile(shade(code)[:, None, None], (1, height, width))


def paint(canvas: Field, color: str, cover: Field) -> None:
    """Lay a colour over `canvas`; `cover` is clipped to [0, 1]."""
    change = shade(color)[:, None, None] - canvas
    change *= cover.clip(0, 1)
    canvas += change


def to_image(canvas: Field) -> Image:
    """An image of a (3, H, W) canvas, or of an (H, W) grey one."""
    levels = (np.clip(canvas, 0, 1) * 255 + 0.5).astype(np.uint8)
    return Image(np.stack(list(levels) if levels.ndim == 3 else [levels] * 3, axis=-1))

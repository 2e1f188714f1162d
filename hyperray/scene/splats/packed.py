"""Splats as runs of bytes: .splat, and SPZ of versions 1 to 4."""

import gzip
import io
import struct
from collections import Counter
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from hyperray.core.errors import SceneError
from hyperray.scene.reading import decoder, decoding
from hyperray.scene.splats.record import (
    HIGHER_HARMONICS,
    SH_CONSTANT,
    Splats,
    Table,
    completed_quaternions,
    require_count,
    screened,
)

_ROW = np.dtype([("at", "<f4", 3), ("scales", "<f4", 3), ("rgba", "u1", 4), ("turn", "u1", 4)])
_SPZ_MAGIC, _SPZ_HEADER = b"NGSP", struct.Struct("<4sIIBBBB")
_SPZ_COLOR_SCALE = 0.15


def plain_splats(data: bytes, skipped: Counter[str]) -> Splats:
    if not data or len(data) % _ROW.itemsize:
        raise SceneError(f"the file is truncated: each splat takes {_ROW.itemsize} bytes")
    require_count(len(data) // _ROW.itemsize)
    rows = np.frombuffer(data, _ROW)
    rgba, turns = rows["rgba"] / np.float32(255), rows["turn"] - np.float32(128)
    return screened(skipped, rows["at"], rows["scales"], turns, rgba[:, 3], rgba[:, :3])


def spz_splats(data: bytes, skipped: Counter[str]) -> Splats:
    stream = io.BytesIO(data) if data.startswith(_SPZ_MAGIC) else gzip.open(io.BytesIO(data))  # noqa: SIM115
    with decoding("the SPZ"):
        magic, version, count, degree, fraction, flags, _ = _SPZ_HEADER.unpack(stream.read(16))
        if magic != _SPZ_MAGIC or not 1 <= version <= 4 or degree >= len(HIGHER_HARMONICS):
            raise SceneError("it is no SPZ file of versions 1 to 4")
        require_count(count)
        widths = [6 + 3 * (version > 1), 1, 3, 3, 3 + (version > 2), 3 * HIGHER_HARMONICS[degree]]
        sizes = [count * width for width in widths]
        parts = _zstd_parts(data, sizes) if version == 4 else [*map(stream.read, sizes)]
        if list(map(len, parts)) != sizes:
            raise SceneError(f"the file is truncated: it claims {count:,} splats")
        stream.read(1)  # at the end, this checks gzip's sum
    places, alphas, colors, scales, turns, higher = (
        np.frombuffer(part, np.uint8).reshape(count, width)
        for part, width in zip(parts, widths, strict=True)
    )
    splats = screened(
        skipped,
        places.view("<f2") if version == 1 else _fixed_point(places, fraction),
        np.exp(scales / np.float32(16) - 10),
        np.roll(_spz_rotations(turns), 1, axis=1),
        alphas[:, 0] / 255,
        0.5 + (colors / np.float32(255) - 0.5) * (SH_CONSTANT / _SPZ_COLOR_SCALE),
        (higher.reshape(count, HIGHER_HARMONICS[degree], 3).astype(np.float16) - 128) / 128,
    )
    return replace(splats, is_antialiased=bool(flags & 1))


def _zstd_parts(data: bytes, sizes: list[int]) -> list[bytes]:
    """A table gives each stream's packed and whole size. An empty array has no stream."""
    zstd = decoder("zstandard", "formats", "SPZ of version 4")
    (row,), parts = struct.unpack_from("<I", data, 16), []
    place = row + 16 * data[15]
    for size in filter(None, sizes):
        (packed,) = struct.unpack_from("<Q", data, row)
        stream = zstd.ZstdDecompressor().stream_reader(data[place : place + packed])
        parts.append(stream.read(size))
        row, place = row + 16, place + packed
    return parts + [b""] * (len(sizes) - len(parts))


def _fixed_point(rows: NDArray[np.uint8], fraction: int) -> Table:
    words = np.pad(rows.reshape(-1, 3, 3), ((0, 0), (0, 0), (1, 0))).view("<i4")[..., 0]
    return np.asarray((words >> 8) * 2.0**-fraction, np.float32)


def _spz_rotations(rows: NDArray[np.uint8]) -> Table:
    """As x, y, z and w."""
    if rows.shape[1] == 3:
        return completed_quaternions(rows / 127.5 - 1, np.full(len(rows), 3))
    words = rows.view("<u4")
    fields = words >> np.array([20, 10, 0]) & 1023
    smallest = np.where(fields & 512, -1, 1) * (fields & 511) / (511 * 2**0.5)
    return completed_quaternions(smallest, words[:, 0] >> 30)

"""Radiance .hdr and OpenEXR panoramas as Domes. A picture's size is checked before its pixels."""

import contextlib
import functools
import io
import re
import sys
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from hyperray.core.errors import LimitError, SceneError
from hyperray.core.memory import require_memory
from hyperray.scene.dome import Dome
from hyperray.scene.reading import blaming, decoding, read_file

DOME_SUFFIXES = (".hdr", ".exr")
MAX_FILE_WIDTH = 16_384

_HEADER_BYTES = 2**16
_BYTES_PER_TEXEL = 40  # the file, the decoder's copy, and ours
_EXR_SIGNATURE = b"v/1\x01"
_RESOLUTION = re.compile(rb"\n\r?\n([-+])Y +(\d{1,18}) +([-+])X +(\d{1,18}) *\r?\n")

Pixels = NDArray[np.floating]


def read_dome(path: Path) -> Dome:
    """A dataset loads many scenes under one sky, so the last file is kept while it is unchanged."""
    try:
        status = path.stat()
    except (OSError, ValueError) as error:
        raise SceneError(f"cannot read {path}: {getattr(error, 'strerror', error)}") from None
    if not path.is_file():
        raise SceneError(f"cannot read {path}: it is not a regular file")
    return _read(path, (status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns))


@functools.lru_cache(maxsize=1)
def _read(path: Path, _version: tuple[int, ...]) -> Dome:
    with blaming(path), decoding("it"):
        with path.open("rb") as file:
            start = file.read(_HEADER_BYTES)
        if start.startswith(b"#?"):
            return Dome(_radiance_pixels(path, start))
        if start.startswith(_EXR_SIGNATURE):
            return Dome(_exr_pixels(path))
        if start.startswith(b"version https://git-lfs"):
            raise SceneError("this is a Git LFS pointer, not the picture; run `git lfs pull`")
        raise SceneError(f"it is not a Radiance or OpenEXR picture, since it starts {start[:12]!r}")


def _check_size(width: int, height: int) -> None:
    if max(width, height) > MAX_FILE_WIDTH:
        raise LimitError(
            f"it has {width:,}×{height:,} pixels, past the limit of {MAX_FILE_WIDTH:,} a side"
        )
    if height < 1 or abs(width - 2 * height) > 1:
        raise SceneError(
            f"it has {width}×{height} pixels, but an equirectangular sky is twice as wide as high"
        )
    require_memory(_BYTES_PER_TEXEL * width * height, f"a sky of {width:,}×{height:,} pixels")


def _radiance_pixels(path: Path, start: bytes) -> Pixels:
    import av

    resolution = _RESOLUTION.search(start)
    if not resolution:
        raise SceneError(
            "its header does not end in an empty line and a size such as -Y 512 +X 1024"
        )
    if b"FORMAT=32-bit_rle_xyze" in start[: resolution.start()]:
        raise SceneError("it holds XYZ colours; save it as RGB")
    height, width = int(resolution[2]), int(resolution[4])
    _check_size(width, height)
    # FFmpeg takes one spelling of the header, and reads past the end of a last row that is cut
    # short. The padding then gives the last texel an exponent that no picture has.
    header = b"#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y %d +X %d\n" % (height, width)
    rows = memoryview(read_file(path))[resolution.end() :]
    shortest_row = width // 16 if bytes(rows[:2]) == b"\2\2" else 4  # if it is all runs
    if len(rows) < height * shortest_row:
        raise SceneError(
            f"it is cut short: {len(rows):,} bytes cannot hold {width}×{height} pixels"
        )
    packet = av.Packet(b"".join([header, rows, b"\xff" * 4 * width]))
    try:
        (frame,) = av.VideoCodecContext.create("hdr", "r").decode(packet)
        pixels: Pixels = frame.to_ndarray()  # type: ignore[assignment]
        is_whole = pixels[-1, -1].max() < 1e30
    except av.InvalidDataError:
        is_whole = False
    if not is_whole:
        raise SceneError("its rows of pixels are damaged or cut short")
    return pixels[:: 1 if resolution[1] == b"-" else -1, :: 1 if resolution[3] == b"+" else -1]


def _exr_pixels(path: Path) -> Pixels:
    import OpenEXR

    try:
        with path.open("rb") as file:
            header = dict(OpenEXR.File(file, header_only=True).header())
    except RuntimeError:
        raise SceneError("its header is damaged or cut short") from None
    low, high = (corner.tolist() for corner in header["dataWindow"])
    _check_size(high[0] - low[0] + 1, high[1] - low[1] + 1)
    with contextlib.redirect_stdout(sys.stderr):  # it prints its faults
        parts = OpenEXR.File(io.BytesIO(read_file(path))).parts
    if not parts:
        raise SceneError("its pixels are damaged or cut short")
    channels = parts[0].channels
    colors = [name for name, channel in channels.items() if channel.pixels.ndim == 3]
    name = next((name for name in ("RGB", "RGBA") if name in colors), None)
    if name or len(colors) == 1:
        pixels = channels[name or colors[0]].pixels[..., :3]
    elif set(channels) - {"A"} == {"Y"}:
        pixels = channels["Y"].pixels[..., None].repeat(3, axis=2)
    else:
        raise SceneError(f"it needs the channels R, G and B, but has {', '.join(channels)}")
    if header["compression"] in (OpenEXR.DWAA_COMPRESSION, OpenEXR.DWAB_COMPRESSION):
        pixels[(pixels < 0) & (pixels > -0.01)] = 0  # this lossy coding rings around black
    return np.asarray(pixels)

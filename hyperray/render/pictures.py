"""Outputs as pictures for people: false colours and contact sheets."""

import colorsys
import math
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
from numpy.typing import NDArray

from hyperray.core.checks import one_of
from hyperray.core.srgb import encode_srgb
from hyperray.render.outputs import OUTPUTS
from hyperray.scene.mesh import NO_HIT

__all__ = ["colorize", "tile"]

Pixels = NDArray[np.uint8]

_NEAR_TO_FAR = [(255, 247, 190), (252, 178, 92), (226, 90, 96), (142, 46, 132), (44, 30, 98)]
_RAMPS = [np.interp(np.linspace(0, 4, 255), range(5), c) for c in np.transpose(_NEAR_TO_FAR)]
_DISTANCE_COLORS = np.vstack([np.transpose(_RAMPS), [0, 0, 0]]).astype(np.uint8)

# Steps of the golden ratio keep neighbouring ids far apart in hue.
_LABEL_COUNT = 1021
LABEL_COLORS = np.array(
    [
        colorsys.hsv_to_rgb(i * 0.618034 % 1, 0.45 + i % 3 * 0.17, 255 - i // 3 % 3 * 40)
        for i in range(_LABEL_COUNT)
    ]
).astype(np.uint8)

# Valid, miss, behind the camera, out of frame, occluded.
_STATUS_COLORS = np.array(
    [(235, 235, 235), (0, 0, 0), (150, 60, 190), (60, 130, 220), (230, 80, 50)], np.uint8
)

_GUTTER_COLOR = 32


def distance_limits(distances: NDArray[np.floating]) -> tuple[float, float]:
    """A near and a far distance between which nearly all the hits lie."""
    sample = abs(distances.ravel()[:: 1 + distances.size // 200_003])
    hits = sample[np.isfinite(sample) & (sample > 0)]
    near, far = np.quantile(hits, (0.01, 0.99)).tolist() if hits.size else (1, 10)
    return near, max(far, 1.5 * near)


def radiance_limits(radiance: NDArray[np.floating]) -> tuple[float, float]:
    """Black, and a white that few pixels pass."""
    sample = radiance.ravel()[:: 1 + radiance.size // 200_003]
    return 0.0, float(np.quantile(sample, 0.95)) or 1.0


def colorize(name: str, array: NDArray[Any], limits: tuple[float, float] | None = None) -> Pixels:
    """(..., H, W, 3) uint8 false colours for an output, with misses black.

    Args:
        name: The output's name, such as "depth".
        array: That output, for one image or a batch.
        limits: The (low, high) in the output's unit; by default they fit this array, so a video
            should fix them. Distances fade on a log scale between them. Flow is a hue by direction,
            at full strength from the second.
    """
    array = np.asarray(array)
    if one_of("output", name, OUTPUTS) == "rgb":
        return array
    if name == "radiance":
        return encode_srgb(array / (limits or radiance_limits(array))[1])
    if name.endswith("_status"):
        return _STATUS_COLORS.take(array, axis=0)
    if name.startswith("flow"):
        return _flow_colors(array, limits[1] if limits else None)
    if name == "normal":
        return np.where(array.any(-1, keepdims=True), 127.5 * array + 128, 0).astype(np.uint8)
    if name in ("instance", "semantic"):
        colors: Pixels = LABEL_COLORS.take(array % _LABEL_COUNT, axis=0)
        colors[array == NO_HIT] = 0
        return colors
    near, far = limits or distance_limits(array)
    # Depth is negative where a wide lens looks backward.
    shades = np.log(np.clip(abs(array), near, far) / near) * (254 / math.log(far / near))
    return _DISTANCE_COLORS.take(np.where(np.isinf(array), 255, shades.astype(np.uint8)), axis=0)


def _flow_colors(flow: NDArray[np.floating], fastest: float | None) -> Pixels:
    speed = np.hypot(flow[..., :1], flow[..., 1:])
    strength = np.minimum(speed / (fastest or max(distance_limits(speed)[1], 1e-3)), 1)
    offsets = np.array([5, 3, 1], np.float32)
    sixths = np.arctan2(flow[..., 1:], flow[..., :1]) * (3 / np.pi) + offsets
    lacking = np.clip(2 - abs(sixths % 6 - 2), 0, 1)
    colors: NDArray[np.floating] = 255.5 - 255 * strength * lacking
    return colors.astype(np.uint8)


def tile(
    pictures: Sequence[Pixels] | Pixels, columns: int | None = None, gutter: int = 2
) -> Pixels:
    """Lay pictures out in a grid, as one (H, W, 3) uint8 picture.

    Args:
        pictures: Equally sized (H, W, 3) uint8 pictures.
        columns: The pictures in a row; by default the grid is about 16:10.
        gutter: The gap between pictures, in pixels.
    """
    count, (height, width) = len(pictures), pictures[0].shape[:2]
    columns = columns or min(count, math.ceil(math.sqrt(1.6 * count * height / width)))
    rows = math.ceil(count / columns)
    cells = np.full((rows * columns, height + gutter, width + gutter, 3), _GUTTER_COLOR, np.uint8)
    cells[:count, :height, :width] = pictures
    grid = cells.reshape(rows, columns, *cells.shape[1:]).swapaxes(1, 2)
    sheet = grid.reshape(rows * (height + gutter), columns * (width + gutter), 3)
    return sheet[: sheet.shape[0] - gutter, : sheet.shape[1] - gutter]


def contact_sheet(frames: Mapping[str, NDArray[Any]]) -> Pixels:
    """Every camera of a render, each with its outputs side by side."""
    return tile(np.concatenate([colorize(*output) for output in frames.items()], axis=2), gutter=4)


def save_png(pixels: Pixels, file: Path | BinaryIO) -> None:
    from PIL import Image

    Image.fromarray(pixels).save(file, "PNG")


def save_exr(radiance: Mapping[str, NDArray[np.float32]], file: BinaryIO) -> None:
    """Each camera's (N, H, W, 3) frames, without loss, as parts that are named like cam0/000000."""
    import OpenEXR

    # All parts must have one display window.
    height, width = np.max([frames.shape[1:3] for frames in radiance.values()], axis=0)
    window = np.zeros(2, np.int32), np.array([width - 1, height - 1], np.int32)
    header = {"compression": OpenEXR.ZIP_COMPRESSION, "displayWindow": window}
    parts = [
        OpenEXR.Part(dict(header), {"RGB": image}, f"{camera}/{number:06d}")
        for camera, frames in radiance.items()
        for number, image in enumerate(frames)
    ]
    OpenEXR.File(parts).write(file)

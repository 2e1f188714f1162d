"""The road of the car's track: a grid of cells, from an array, a picture or the built-in loop."""

import functools
import os

import numpy as np
from numpy.typing import ArrayLike, NDArray
from PIL import Image

from hyperray.core.arrays import Array
from hyperray.core.checks import numeric_array
from hyperray.core.errors import InputError, LimitError

MAX_SIDE = 4096
Track = ArrayLike | os.PathLike[str] | None


def load_road(track: Track) -> NDArray[np.bool_]:
    """(rows, columns), true on the road: wherever a picture or array is not black."""
    if track is None:
        return _loop()
    if isinstance(track, str | os.PathLike):
        name, cells = os.fspath(track), _picture(track)
    else:
        name, cells = "track", numeric_array("track", track, (...,), "bfiu")
    if cells.ndim != 2 and cells.shape[2:] != (3,):
        raise InputError(f"{name} must have shape (H, W) or (H, W, 3), not {cells.shape}")
    _require_small(name, cells.shape[:2])
    road = np.asarray((np.atleast_3d(cells) > 0).any(axis=2))
    if not road.any():
        raise InputError(f"{name} has no road: it is black all over")
    return road


def _picture(path: str | os.PathLike[str]) -> Array:
    try:
        with Image.open(path) as image:
            _require_small(os.fspath(path), image.size)
            pixels = np.array(image.convert("RGBA"))
    except (OSError, ValueError, Image.DecompressionBombError) as error:
        raise InputError(f"cannot read the track {os.fspath(path)}: {error}") from None
    # What is fully transparent was not painted, whatever colour it holds.
    visible: Array = pixels[..., :3] * (pixels[..., 3:] > 0)
    return visible


def _require_small(name: str, size: tuple[int, ...]) -> None:
    if max(size) > MAX_SIDE:
        raise LimitError(f"{name} has {max(size)} cells a side, past the limit of {MAX_SIDE}")


@functools.cache
def _loop() -> NDArray[np.bool_]:
    """A circuit on 100×100 cells, which bends both ways."""
    y, x = 49.5 - np.mgrid[:100, :100]
    angle = np.linspace(0, 2 * np.pi, 160, endpoint=False)[:, None, None]
    radius = 32 + 7 * np.sin(3 * angle) + 3 * np.cos(2 * angle)
    apart = np.hypot(x - radius * np.cos(angle), y - 3 - radius * np.sin(angle))
    road: NDArray[np.bool_] = apart.min(axis=0) < 6.5
    return road

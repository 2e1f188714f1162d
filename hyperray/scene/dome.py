"""A sky of linear radiance, which lights a scene as well as standing behind it."""

import functools
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from hyperray.core.checks import numeric_array
from hyperray.core.errors import InputError
from hyperray.core.srgb import encode_srgb
from hyperray.scene.fields import Record, frozen
from hyperray.scene.material import Image, Texture

MAX_DOME_SIDE = 4096
MAX_RADIANCE = 1e12


@dataclass(frozen=True, eq=False, repr=False)
class Dome(Record):
    """A sky around the scene, which gives light in the qualities `photo` and `baked`.

    Args:
        pixels: (H, W, 3) floats of linear radiance, equirectangular, with the zenith in row 0. A
            picture of more than 4,096 pixels a side is averaged down to that.
    """

    pixels: NDArray[np.float32]

    def __post_init__(self) -> None:
        pixels = numeric_array("a dome", self.pixels, (...,))
        if pixels.dtype.kind != "f" or pixels.shape[2:] != (3,) or not pixels.size:
            raise InputError(
                f"a dome must be floats of shape (H, W, 3), not {pixels.dtype} of shape "
                f"{pixels.shape}"
            )
        if not 0 <= float(pixels.min()) <= float(pixels.max()) <= MAX_RADIANCE:
            wrong = ~(np.isfinite(pixels) & (pixels >= 0) & (pixels <= np.float32(MAX_RADIANCE)))
            row, column, channel = np.unravel_index(wrong.argmax(), wrong.shape)
            raise InputError(
                f"a dome's radiance must be from 0 to {MAX_RADIANCE:g}, but the texel in row "
                f"{row}, column {column} holds {pixels[row, column, channel]:g}"
            )
        self._set(pixels=frozen(_reduced(pixels.astype(np.float32, copy=False))))

    @functools.cached_property
    def texture(self) -> Texture:
        """The dome in 8-bit sRGB, where radiance above 1 is white."""
        return Texture(Image(encode_srgb(self.pixels)), wrap_v="clamp")

    def __repr__(self) -> str:
        return f"<Dome {self.digest[:12]}: {self.pixels.shape[1]}×{len(self.pixels)} pixels>"


def _reduced(pixels: NDArray[np.float32]) -> NDArray[np.float32]:
    """Each new texel is the mean of the area that it covers, so a small sun keeps its power."""
    factor = MAX_DOME_SIDE / max(pixels.shape)
    if factor >= 1:
        return pixels
    for _ in ("rows", "columns"):
        count = len(pixels)
        edges = np.linspace(0, count, max(round(count * factor), 1) + 1)
        means = np.zeros((len(edges) - 1, *pixels.shape[1:]), np.float32)
        for step in range(int(edges[1]) + 2):
            source = edges[:-1].astype(int) + step
            overlap = np.minimum(source + 1, edges[1:]) - np.maximum(source, edges[:-1])
            weights = (overlap.clip(min=0) / edges[1]).astype(np.float32)
            means += pixels[source.clip(max=count - 1)] * weights[:, None, None]
        pixels = means.swapaxes(0, 1)
    return pixels

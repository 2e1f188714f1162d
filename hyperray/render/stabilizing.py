"""Steadies the denoised frames of a video, whose errors would otherwise differ in each.

Exact flow carries the light of earlier frames into this one. Light is radiance with the albedo
divided out, so a texture is never resampled, and it is kept as a logarithm, so a lamp's edge does
not ring.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hyperray.render.denoising import Guides, Images

Image = NDArray[np.float32]

_SEEN = 0
_MOST_FRAMES = 10  # in the running mean
_LEAST_ALBEDO = 0.05
_DARK = 0.02  # of a frame's usual light: less than this counts as alike
# A change in light is the denoiser's error up to about these shares of the noise that it took out,
# in one pixel and in the mean of a patch. Beyond that it is real: a shadow or highlight has moved.
_PIXEL_ERROR, _PATCH_ERROR = 1.0, 0.45
_PATCH, _NOISE_WINDOW = 3, 9  # pixels
# A greater change in albedo shows that flow has missed what is seen: in a mirror, through a pane,
# or in a blurred edge.
_ALBEDO_CHANGE = 0.3


class _History(NamedTuple):
    light: Image  # not a logarithm
    albedo: Image
    frames: Image  # (H, W, 1): how many the light is the mean of


class Stabilizer:
    """Is given one camera's frames in order, in batches of any size."""

    def __init__(self) -> None:
        self._history: _History | None = None

    def __call__(
        self, noisy: Images, clean: Images, guides: Guides, flow: Images, status: NDArray[np.uint8]
    ) -> Images:
        """`clean` is `noisy` denoised. `flow` and its `status` lead to each frame's predecessor."""
        frames = zip(noisy, clean, guides.albedo, flow, status == _SEEN, strict=True)
        return np.stack([self._steadied(*frame) for frame in frames])

    def _steadied(
        self, noisy: Image, clean: Image, albedo: Image, flow: Image, seen: NDArray[np.bool_]
    ) -> Image:
        from scipy.ndimage import uniform_filter

        albedo = albedo + _LEAST_ALBEDO
        light, earlier = clean / albedo, self._history
        if earlier is None or not seen.any():
            self._history = _History(light, albedo, np.ones_like(light[..., :1]))
            return clean
        dark = max(_DARK * float(np.median(light[seen])), 1e-12)
        rows, columns = np.indices(seen.shape, np.float32)
        # Only a panorama's flow leaves the image for a point that is seen.
        places = rows + flow[..., 1], (columns + flow[..., 0] + 0.5) % seen.shape[1] - 0.5
        change = _resampled(np.log(earlier.light + dark), places, 3) - np.log(light + dark)

        removed = (noisy - clean) / (albedo * (light + dark))
        noise = uniform_filter(np.minimum(_power(removed), 1), _NOISE_WINDOW, axes=(0, 1))
        patches = uniform_filter(change, _PATCH, axes=(0, 1))
        doubt = np.maximum(_power(change / _PIXEL_ERROR), _power(patches / _PATCH_ERROR))
        doubt /= np.maximum(noise, 1e-9)
        doubt += _power(np.log(_resampled(earlier.albedo, places, 1) / albedo)) / _ALBEDO_CHANGE**2
        kept = _resampled(earlier.frames, places, 1) * seen[..., None] * np.exp(-(doubt**2))
        light = np.maximum(light + (light + dark) * np.expm1(change * kept / (kept + 1)), 0)
        self._history = _History(light, albedo, np.minimum(kept + 1, _MOST_FRAMES - 1))
        return np.where(kept > 0, light * albedo, clean)


def _power(image: Image) -> Image:
    return np.asarray(np.square(image).mean(axis=-1, keepdims=True))


def _resampled(image: Image, places: tuple[Image, Image], order: int) -> Image:
    """By a spline of that order. A linear one would blur a little more with each frame."""
    from scipy.ndimage import map_coordinates

    channels = np.moveaxis(image, -1, 0)
    return np.dstack([map_coordinates(c, places, order=order, mode="nearest") for c in channels])

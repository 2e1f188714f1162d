"""Whether to believe a predicted turn. It asks only the images, so it serves any model.

Each image must have an edge that stands out of its noise. Then A is turned to B, and a logistic
regression weighs how well they agree. tools/yaw_confidence.py fits it, and measures the whole test.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray
from PIL import Image

from hyperray.core.checks import broadcast, numeric_array, real_array, real_number
from hyperray.core.errors import InputError
from hyperray.core.poses import Floats
from hyperray.yaw.labels import rotation_of_label, warp

Pixels = NDArray[np.uint8]  # (N, H, W, 3)
Planes = NDArray[np.float32]  # (..., H, W)

BLANK_REFERENCE = (
    "The reference shows too little detail, as a blank wall or a covered lens does. "
    "Point the camera at something with edges."
)
BLANK_VIEW = "The new picture shows too little detail, as a blank wall or a covered lens does."
UNMATCHED = "The pictures do not match. The camera may have turned too far, or moved elsewhere."

# Of the columns of `evidence`, and then the constant.
WEIGHTS = (1.92, 1.64, -2.46, 5.53, 1.28, -2.2)

_SIDE = 64  # larger images are averaged down until this is their shorter side
_LEAST_SIDE = 8
_PAIRS_AT_ONCE = 32
# In levels a pixel: the least edge in a clean image, and for each level of noise.
_LEAST_EDGE, _EDGE_PER_NOISE = 0.8, 0.19
_ROUNDING_NOISE = 0.3


class Confidence(NamedTuple):
    confident: NDArray[np.bool_]  # (N,)
    reasons: list[str]  # for each pair, a sentence that says why not, or ""


def judge_turns(a: ArrayLike, b: ArrayLike, labels: ArrayLike, fov: ArrayLike) -> Confidence:
    """Whether pairs of images bear out the turns that were predicted for them.

    Args:
        a: (N, H, W, 3) uint8 images before the turn.
        b: (N, H, W, 3) uint8 images after it.
        labels: (N, 3) predicted labels.
        fov: The field of view in degrees: one number, or (N,).

    Returns:
        `confident`, (N,) booleans, and `reasons`, with a sentence for each pair that says why not,
        or "".
    """
    first = _checked("a", a, (None, None, None, 3))
    second, count = _checked("b", b, first.shape), len(first)
    turns = real_array("labels", labels, (count, 3), np.float64)
    fovs = broadcast("fov", real_array("fov", fov, (...,), np.float64), (count,))
    for extreme in (fovs.min(initial=60), fovs.max(initial=60)):
        real_number("fov", extreme, 0.01, 179)
    reasons: list[str] = []
    for start in range(0, count, _PAIRS_AT_ONCE):
        part = slice(start, start + _PAIRS_AT_ONCE)
        one, other = _reduced(first[part]), _reduced(second[part])
        odds = evidence(one, other, turns[part], fovs[part]) @ WEIGHTS[:-1] + WEIGHTS[-1]
        doubts = [featureless(one), featureless(other), ~(odds > 0)]
        reasons += np.select(doubts, [BLANK_REFERENCE, BLANK_VIEW, UNMATCHED], "").tolist()
    return Confidence(np.array([not reason for reason in reasons], bool), reasons)


def featureless(images: Pixels) -> NDArray[np.bool_]:
    """Whether each has only noise and smooth shading, as a blank wall or a covered lens has."""
    planes = _planes(_reduced(images))
    # Grey has the least noise, and the other two find edges between colours of one brightness.
    mixes = np.array([[1, 1, 1], [1, 0, -1], [-0.5, 1, -0.5]], np.float32) / 3
    planes = np.einsum("kc,nchw->nkhw", mixes, planes)
    slopes = _slopes(_blurred(planes, 2))
    sharp = np.hypot(*(slopes - _blurred(slopes, 6)))[..., 2:-2, 2:-2]
    edges = np.quantile(sharp, 0.995, axis=(2, 3))
    limits = np.maximum(_LEAST_EDGE, _EDGE_PER_NOISE * _noise(planes))
    return np.asarray((edges < limits).all(axis=1))


def evidence(a: Pixels, b: Pixels, labels: Floats, fov: Floats) -> Floats:
    """(N, 5) measures of the overlap, once A is turned to B. None depends much on exposure."""
    warped, covered = warp(a, rotation_of_label(labels, fov, a.shape[1] / a.shape[2]), fov)
    both, mask = np.stack([_planes(warped), _planes(b)]), covered[:, None].astype(np.float32)
    area = mask.sum(axis=(2, 3), keepdims=True) + 1
    variance = np.mean([_noise(_planes(one)) ** 2 for one in (a, b)], axis=(0, 2))
    fine, middle, broad = (
        _blurred(both * mask, width) / (_blurred(mask, width) + 1e-6) for width in (2, 4, 8)
    )
    means = (both * mask).sum(axis=(3, 4), keepdims=True) / area

    def compared(band: Planes) -> tuple[Planes, Planes]:
        """The power that the two images share in a band, and the most that they could."""
        x, y = band * mask / np.sqrt(3 * area)
        xy, xx, yy = ((p * q).sum(axis=(1, 2, 3)) for p, q in ((x, y), (x, x), (y, y)))
        return xy, np.sqrt(xx * yy + 1e-4)

    (shared, power), layout = compared(fine - middle), compared(broad - means)
    # White noise leaves 0.009 of its variance in that band; resampling leaves 2% of the power.
    unexplained = (power - shared + 0.01) / (0.009 * variance + 0.02 * power + 0.02)
    return np.column_stack(
        [
            _fisher(shared / power),
            _fisher(np.divide(*layout)),
            np.log(unexplained),
            np.log(np.minimum(area.ravel() / min(a.shape[1:3]) ** 2, 1) + 0.01),
            np.arcsinh(_crossing_edges(_slopes(fine) * mask, variance) / 10),
        ]
    )


def _crossing_edges(slopes: Planes, variance: Planes) -> Floats:
    """About how many pixels' edges agree in the direction that has the fewest.

    Any two walls have a straight edge in common, but it does not fix a rotation.
    """
    floor = (0.02 * variance + 0.9)[:, None, None, None]  # a slope's square that noise may reach
    units = slopes / np.sqrt((slopes**2).sum(axis=(0, 3), keepdims=True) + floor)
    products = np.einsum("inchw,jnchw->nij", units[:, 0], units[:, 1])
    return np.asarray(np.linalg.eigvalsh((products + products.mT) / 2)[:, 0])


def _fisher(correlation: Planes) -> Planes:
    return np.asarray(np.arctanh(correlation.clip(-0.995, 0.995)))


def _noise(planes: Planes) -> Planes:
    """Each plane's deviation, from the median of a fourth difference that edges barely reach."""
    differences = np.diff(np.diff(planes, 2, axis=-1), 2, axis=-2) / 6
    return np.asarray(np.median(abs(differences), axis=(-2, -1)) / 0.6745 + _ROUNDING_NOISE)


def _slopes(planes: Planes) -> Planes:
    return np.array(np.gradient(planes, axis=(-2, -1)))


def _blurred(planes: Planes, width: float) -> Planes:
    def matrix(length: int) -> Planes:
        distances = np.abs(np.arange(length) - np.arange(length)[:, None]) / width
        weights = np.exp(-0.5 * distances**2) * (distances < 4)
        return np.asarray(weights / weights.sum(axis=1, keepdims=True), np.float32)

    return np.asarray(matrix(planes.shape[-2]) @ planes @ matrix(planes.shape[-1]).T)


def _planes(images: NDArray[np.generic]) -> Planes:
    return np.ascontiguousarray(images.transpose(0, 3, 1, 2), np.float32)


def _reduced(images: Pixels) -> Pixels:
    height, width = images.shape[1:3]
    if (scale := _SIDE / min(height, width)) >= 1:
        return images
    size = round(scale * width), round(scale * height)
    return np.array([Image.fromarray(one).resize(size, Image.Resampling.BOX) for one in images])


def _checked(name: str, images: ArrayLike, shape: tuple[int | None, ...]) -> Pixels:
    array = numeric_array(name, images, shape)
    if array.dtype != np.uint8:
        raise InputError(f"{name} must hold uint8 from 0 to 255, not {array.dtype}")
    if min(array.shape[1:3]) < _LEAST_SIDE:
        raise InputError(f"{name} must be at least {_LEAST_SIDE} pixels a side, not {array.shape}")
    return array

"""Whether to believe a predicted turn."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.ndimage import gaussian_filter

from hyperray.yaw.labels import rotation_of_label, warp

BLANK_REFERENCE = (
    "The reference shows too little detail, as a blank wall or a covered lens does. "
    "Point the camera at something with edges."
)
BLANK_VIEW = "The new picture shows too little detail, as a blank wall or a covered lens does."
UNMATCHED = "The pictures do not match. The camera may have turned too far, or moved elsewhere."


class Confidence(NamedTuple):
    confident: NDArray[np.bool_]  # (N,)
    reasons: list[str]  # a sentence that says why not, or ""


def confidence(
    a: NDArray[np.uint8], b: NDArray[np.uint8], labels: ArrayLike, fov: ArrayLike
) -> Confidence:
    warped, covered = warp(a, rotation_of_label(labels, fov, a.shape[1] / a.shape[2]), fov)
    x, y = (_detail(one) * covered[..., None] for one in (warped, b))
    xy, xx, yy = ((p * q).sum(axis=(1, 2, 3)) for p, q in ((x, y), (x, x), (y, y)))
    doubts = [featureless(a), featureless(b), xy < 0.6 * np.sqrt(xx * yy + 1)]
    reasons = np.select(doubts, [BLANK_REFERENCE, BLANK_VIEW, UNMATCHED], "")
    return Confidence(reasons == "", reasons.tolist())


def featureless(images: NDArray[np.uint8]) -> NDArray[np.bool_]:
    return np.asarray(_detail(images).std(axis=(1, 2, 3)) < 1)


def _detail(images: NDArray[np.generic]) -> NDArray[np.float32]:
    pixel = min(images.shape[1:3]) / 64
    fine, coarse = (
        gaussian_filter(images.astype(np.float32), width * pixel, axes=(1, 2)) for width in (1.5, 5)
    )
    return np.asarray(fine - coarse)

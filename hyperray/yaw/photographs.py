"""Photographs of any size, shape and mode, and the turn between two of them.

A field of view spans the width of the whole upright photograph, and a label is relative to the
whole photograph too: px = 1 is its right edge and py = 1 its top, whatever its shape.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageOps, UnidentifiedImageError

from hyperray.core.checks import real_number
from hyperray.core.errors import InputError, LimitError
from hyperray.core.files import PathLike
from hyperray.core.poses import Floats
from hyperray.yaw.confidence import judge_turns
from hyperray.yaw.labels import (
    bilinear,
    half_extents,
    intrinsics,
    label_of_rotation,
    mapped_pixels,
    rotation_of_angles,
    rotation_of_label,
    scaled_fov,
    warp,
)
from hyperray.yaw.predictor import YawPredictor
from hyperray.yaw.refine import refine

Pixels = NDArray[np.uint8]

FOV_RANGE = (1.0, 150.0)

_ALIGNED_SIDE = 256  # the shorter side, for refining
_LONGEST = 3  # times the shorter side; the ends of a longer strip are left out
_WIDEST_SQUARE = 68.0  # degrees; models are trained up to here
_CLEARLY_BETTER = 0.1  # in correlation


class Turn(NamedTuple):
    label: Floats  # px, py and roll
    aspect: float  # the upright photographs' height over their width
    correlation: float  # of the overlap, once A is turned to B; near 1 if the turn is right
    reason: str  # why not to believe the turn, or ""


def read_photograph(path: PathLike, side: int = 1024) -> tuple[Image.Image, float]:
    """Upright 8-bit RGB, and the file's exact height over its width.

    A JPEG is decoded at a smaller size if that leaves both of its sides at least `side`.
    """
    try:
        with Image.open(path) as file:
            short, long = sorted(file.size)
            file.draft(None, (side, side))
            image = ImageOps.exif_transpose(file)
            if image.mode[0] in "IF":  # deep greys, which `convert` would clip
                greys = np.nan_to_num(np.asarray(image, np.float32), posinf=0).clip(0)
                image = Image.fromarray(np.rint(greys / (greys.max() or 1) * 255).astype(np.uint8))
            if image.mode == "P":  # Pillow warns if a palette's alpha is dropped in one step
                image = image.convert("RGBA")
            aspect = long / short if image.height > image.width else short / long
            return image.convert("RGB"), aspect
    except UnidentifiedImageError:
        raise InputError(f"cannot read {path}: it is not an image such as JPEG or PNG") from None
    except Image.DecompressionBombError as error:
        raise LimitError(f"cannot read {path}: {error}") from None
    except (OSError, SyntaxError, ValueError) as error:
        raise InputError(f"cannot read {path}: {getattr(error, 'strerror', 0) or error}") from None


def same_shape(aspect: float, other: float) -> bool:
    return abs(aspect / other - 1) < 0.02  # allows for sizes rounded to whole pixels


def centre_square(image: Image.Image, size: int, share: float = 1.0) -> Pixels:
    """`share` of the largest centred square, averaged down to `size` pixels a side."""
    side = share * min(image.size)
    method = Image.Resampling.BOX if side >= size else Image.Resampling.BICUBIC
    return _middle(image, (side, side), (size, size), method)


def resized(images: Pixels, size: int) -> Pixels:
    """(N, S, S, 3) images at another size."""
    if images.shape[1] == size:
        return images
    return np.stack([centre_square(Image.fromarray(image), size) for image in images])


def turn_between(
    a: PathLike, b: PathLike, fov: float, model: YawPredictor, refined: bool = False
) -> Turn:
    """How the camera turned from the photograph `a` to `b`. Their sizes may differ."""
    real_number("the field of view", fov, *FOV_RANGE)
    (first, aspect), (second, other) = read_photograph(a), read_photograph(b)
    if not same_shape(aspect, other):
        raise InputError(
            f"{a} and {b} differ in shape: upright, they are {aspect:.2f} and {other:.2f} times as "
            "high as wide, so one field of view cannot describe both"
        )
    pair = _Pair.of((first, second), fov, aspect)
    rotation = pair.predicted(model)
    if refined:
        start = label_of_rotation(rotation[None], pair.fov, pair.aspect)
        polished = refine(pair.pixels[:1], pair.pixels[1:], start, pair.fov)
        rotation = rotation_of_label(polished[0], pair.fov, pair.aspect)
    label = label_of_rotation(rotation, fov, aspect)
    return Turn(label, aspect, pair.correlation(rotation), pair.doubt(rotation))


@dataclass(frozen=True)
class _Pair:
    photographs: tuple[Image.Image, Image.Image]
    pixels: Pixels  # (2, H, W, 3): both at one moderate size, with square pixels
    fov: float  # across `pixels`

    @classmethod
    def of(cls, photographs: tuple[Image.Image, Image.Image], fov: float, aspect: float) -> "_Pair":
        short = int(np.clip(min(*photographs[0].size, *photographs[1].size), 32, _ALIGNED_SIDE))
        whole = np.array([1, aspect]) / min(1, aspect) * short
        size = np.minimum(whole + 1e-6, _LONGEST * short).astype(int)
        kept = np.minimum(size / whole, 1)
        method = Image.Resampling.BILINEAR
        pixels = [_middle(one, kept * one.size, size.tolist(), method) for one in photographs]
        return cls(photographs, np.stack(pixels), float(scaled_fov(fov, kept[0])))

    @property
    def aspect(self) -> float:
        return float(self.pixels.shape[1] / self.pixels.shape[2])

    def predicted(self, model: YawPredictor) -> Floats:
        """The model takes squares: those in the middle, and those at opposite ends, if better."""
        extents = half_extents(self.fov, self.aspect)
        share = min(1, half_extents(_WIDEST_SQUARE)[0] / extents.min())
        fov = 2 * np.degrees(np.arctan(share * extents.min()))
        a, b = (centre_square(one, model.size, share)[None] for one in self.photographs)
        middle: Floats = rotation_of_label(model(a, b, fov)[0], fov)
        aside = np.degrees(np.arctan(extents.max())) - fov / 2
        if aside < fov / 20:
            return middle
        aims = rotation_of_angles(np.outer((aside, -aside), np.eye(3)[extents.argmax()]))
        a, b = self._views(0, aims, fov, model.size), self._views(1, aims[::-1], fov, model.size)
        ends = aims @ rotation_of_label(model(a, b, fov), fov) @ aims[::-1].mT
        best: Floats = max(ends, key=self.correlation)
        return (
            best if self.correlation(best) > self.correlation(middle) + _CLEARLY_BETTER else middle
        )

    def _views(self, which: int, aims: Floats, fov: float, size: int) -> Pixels:
        """Square views into one photograph, as from a camera turned by each of `aims`."""
        height, width = self.pixels.shape[1:3]
        side = max(size, min(height, width))
        mapping = intrinsics(self.fov, width, height) @ aims @ np.linalg.inv(intrinsics(fov, side))
        views = bilinear(self.pixels, which, *mapped_pixels(mapping, side, side))
        return resized(np.rint(views).astype(np.uint8), size)

    def doubt(self, rotation: Floats) -> str:
        label = label_of_rotation(rotation[None], self.fov, self.aspect)
        return judge_turns(self.pixels[:1], self.pixels[1:], label, self.fov).reasons[0]

    def correlation(self, rotation: Floats) -> float:
        warped, covered = warp(self.pixels[:1], rotation, self.fov)
        if covered.mean() < 0.05:
            return 0.0
        a, b = (one - one.mean(axis=0) for one in (warped[covered], self.pixels[1:][covered]))
        return float((a * b).sum() / np.sqrt((a * a).sum() * (b * b).sum() + 1))


def _middle(
    image: Image.Image,
    extent: tuple[float, float] | Floats,
    size: tuple[int, int],
    method: Image.Resampling,
) -> Pixels:
    left, top = (image.width - extent[0]) / 2, (image.height - extent[1]) / 2
    return np.asarray(
        image.resize(size, method, (left, top, image.width - left, image.height - top))
    )

"""Mip-mapped images, each stored once however many scenes use it."""

import enum
import weakref
from dataclasses import dataclass
from typing import get_args

import numpy as np
from numpy.typing import NDArray

from hyperray import _render
from hyperray.core.memory import require_memory
from hyperray.scene.material import Image, Texture, Wrap

NONE = -1
TextureUse = tuple[int, int, int, int]
NO_TEXTURE: TextureUse = (NONE, NONE, 0, 0)


class ImageKind(enum.IntEnum):
    SRGB = 0
    DATA = 1
    ALPHA = 2


@dataclass(frozen=True, eq=False)
class PackedImage:
    """An ImageHeader, then the texels. Equal images are one object."""

    words: NDArray[np.uint32]

    @property
    def header(self) -> np.void:
        dtype = _render.IMAGE_HEADER
        header: np.void = self.words[: dtype.itemsize // 4].view(dtype)[0]
        return header


_in_use: weakref.WeakValueDictionary[tuple[str, ImageKind, bool], PackedImage]
_in_use = weakref.WeakValueDictionary()


def pack_image(image: Image, kind: ImageKind, weighted: bool, threads: int) -> PackedImage:
    """In a `weighted` image, transparent texels do not tint the smaller mip levels."""
    key = (image.digest, kind, weighted)
    packed = _in_use.get(key)
    if packed is None:
        require_memory(image.pixels[..., 0].size * 6, "a texture")
        weights = pack_image(image, ImageKind.ALPHA, False, threads).words if weighted else None
        packed = _in_use[key] = PackedImage(
            _render.pack_image(image.pixels, kind, weights, threads)
        )
    return packed


class ImageTable:
    """One scene's images, numbered as they are first used."""

    def __init__(self, threads: int) -> None:
        self.images: list[PackedImage] = []
        self._numbers: dict[PackedImage, int] = {}
        self._threads = threads

    def use(
        self, texture: Texture, kind: ImageKind, uv_row: int = NONE, weighted: bool = False
    ) -> TextureUse:
        packed = pack_image(texture.image, kind, weighted, self._threads)
        if packed not in self._numbers:
            self._numbers[packed] = len(self.images)
            self.images.append(packed)
        wraps = get_args(Wrap)
        wrap = wraps.index(texture.wrap_u) + 4 * wraps.index(texture.wrap_v)
        return self._numbers[packed], uv_row, wrap, texture.filter == "nearest"

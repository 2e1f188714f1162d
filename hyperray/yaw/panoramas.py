"""Pairs cut from equirectangular photographs: real images, with exact labels."""

import os
from collections.abc import Iterable
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from hyperray.core.errors import InputError
from hyperray.core.files import PathLike
from hyperray.yaw.labels import bilinear, half_extents, intrinsics
from hyperray.yaw.pairs import PairSource, Sampling, Views
from hyperray.yaw.photographs import read_photograph

PANORAMA_SUFFIXES = (".jpg", ".jpeg", ".png", ".webp", ".tif", ".tiff")
_SAMPLES = 2  # along each side of a pixel
_SAMPLES_AT_ONCE = 2**17


def list_panoramas(sources: PathLike | Iterable[PathLike]) -> list[str]:
    """The files named, and the photographs in the folders named."""
    names: list[str] = []
    for source in [sources] if isinstance(sources, str | os.PathLike) else sources:
        path = Path(source)
        if not path.is_dir():
            names.append(str(path))
        elif found := sorted(filter(is_photograph, path.iterdir())):
            names += map(str, found)
        else:
            raise InputError(f"{path} has no panoramas ({', '.join(PANORAMA_SUFFIXES)})")
    if not names:
        raise InputError("pairs need at least one panorama")
    return names


def is_photograph(path: Path) -> bool:
    return path.suffix.lower() in PANORAMA_SUFFIXES and not path.name.startswith(".")


class PanoramaPairs(PairSource):
    """Pairs cut afresh from panoramas. Cuts are always anti-aliased, and have no translation.

    Args:
        panoramas: Equirectangular photographs, or a folder of them.
        sampling: How pairs are drawn; by default `Sampling()`.
        seed: With a batch's number, it fixes that batch.
        scenes_per_batch: How many panoramas a batch draws on.
    """

    def __init__(
        self,
        panoramas: PathLike | Iterable[PathLike],
        sampling: Sampling | None = None,
        *,
        seed: int = 0,
        scenes_per_batch: int = 8,
    ) -> None:
        super().__init__(list_panoramas(panoramas), sampling, seed, scenes_per_batch)
        finest = int(self._octaves(self.sampling.fov[0]))
        self._photographs = [_read(name, 2**finest) for name in self.names]
        self._levels: dict[tuple[int, int], NDArray[np.uint8]] = {}

    def _octaves(self, fov: NDArray[np.float64] | float) -> NDArray[np.int64]:
        """log2 of the panorama's width at which a texel is about as large as a sample."""
        width = np.pi * _SAMPLES * self.sampling.size / half_extents(fov)[..., 0]
        return np.asarray(np.rint(np.log2(width)), np.int64)

    def _level(self, scene: int, octave: int) -> NDArray[np.uint8]:
        """One image, with a column from the far side at each end."""
        if (scene, octave) not in self._levels:
            pixels = np.asarray(_reduced(self._photographs[scene], 2**octave))
            self._levels[scene, octave] = np.pad(pixels, ((0, 0), (1, 1), (0, 0)), "wrap")[None]
        return self._levels[scene, octave]

    def _images(self, views: Views, stream: np.random.Generator) -> NDArray[np.uint8]:
        size = self.sampling.size
        side = _SAMPLES * size
        rows, columns = np.indices((side, side), np.float32).reshape(2, -1)
        pixels = np.stack([columns, rows, np.ones_like(rows)])
        to_world = (views.rotations @ np.linalg.inv(intrinsics(views.fov, side))).astype(np.float32)
        levels = np.column_stack([views.scene, self._octaves(views.fov)])
        images = np.empty((len(levels), size, size, 3), np.uint8)
        for level in np.unique(levels, axis=0):
            members = np.flatnonzero((levels == level).all(axis=1))
            for piece in np.array_split(members, 1 + (len(members) * side**2) // _SAMPLES_AT_ONCE):
                samples = _looked_up(self._level(*level), to_world[piece] @ pixels)
                grid = samples.reshape(-1, size, _SAMPLES, size, _SAMPLES, 3)
                images[piece] = np.rint(np.einsum("nyjxic->nyxc", grid) / _SAMPLES**2)
        return images


def _looked_up(level: NDArray[np.uint8], rays: NDArray[np.float32]) -> NDArray[np.float32]:
    """The middle of a panorama is the world's +X, and its top is +Z."""
    x, y, z = np.moveaxis(rays, 1, 0)
    height, width = level.shape[1], level.shape[2] - 2
    columns = (0.5 - np.arctan2(y, x) / (2 * np.pi)) * width + 0.5
    rows = (0.5 - np.arctan2(z, np.sqrt(x * x + y * y)) / np.pi) * height - 0.5
    return bilinear(level, 0, columns, rows)


def _read(name: str, width: int) -> Image.Image:
    photograph, aspect = read_photograph(name, width // 2)
    if abs(1 / aspect - 2) > 0.02 or photograph.height < 2:
        raise InputError(
            f"{name} is {1 / aspect:.2f} times as wide as it is high, but a panorama of the whole "
            "sphere is twice as wide"
        )
    return _reduced(photograph, width)


def _reduced(photograph: Image.Image, width: int) -> Image.Image:
    if photograph.width <= width:
        return photograph
    return photograph.resize((width, width // 2), Image.Resampling.BOX)

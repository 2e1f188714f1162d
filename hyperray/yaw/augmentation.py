"""What makes a render more like a photograph. One code serves NumPy arrays and torch tensors."""

from dataclasses import asdict, dataclass
from typing import TYPE_CHECKING, Annotated, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from hyperray.core.checks import one_of
from hyperray.core.poses import Floats
from hyperray.core.settings import Checked, Share, real, whole

if TYPE_CHECKING:
    from torch import Tensor

Images = Any  # (N, S, S, 3) uint8, as a NumPy array or a torch tensor

_CHANGES = ("antialias", "color", "noise", "blur", "translation")


@dataclass(frozen=True)
class Augmentation(Checked):
    """Random changes to pairs, which are all off by default.

    Each change meets half of the pairs, at a random strength.

    Args:
        antialias: Samples along each side of a rendered pixel, for every pair.
        color: From 0 to 1. It scales changes of exposure, white balance, contrast and hue.
        noise: The greatest standard deviation of Gaussian noise, in levels of 255.
        blur: The greatest standard deviation of a Gaussian blur, in pixels.
        translation: The greatest distance between the two cameras, in metres.
        always: Whether every image gets all of `noise` and `blur`, for tests of robustness.
    """

    antialias: Annotated[int, whole(1, 4)] = 1
    color: Share = 0.0
    noise: Annotated[float, real(0, 255)] = 0.0
    blur: Annotated[float, real(0, 16)] = 0.0
    translation: Annotated[float, real(0, 0.2)] = 0.0
    always: bool = False

    @classmethod
    def named(cls, names: tuple[str, ...]) -> "Augmentation":
        """Some changes, each at its usual strength.

        Args:
            names: The names of the first five fields, or "all" or "none".
        """
        for name in names:
            one_of("augmentation", name, (*_CHANGES, "all", "none"))
        usual = asdict(cls(antialias=2, color=1.0, noise=16.0, blur=1.6, translation=0.05))
        return cls(**{name: usual[name] for name in _CHANGES if {name, "all"} & {*names}})


def augmented(images: Images, changes: Augmentation, stream: np.random.Generator) -> Images:
    """Images that hold every A and then every B, changed in colour, then blurred, then noisy."""
    if not (changes.color or changes.blur or changes.noise):
        return images
    arrays: Any = _Host() if isinstance(images, np.ndarray) else _Device(images)
    count, size = images.shape[:2]
    planes = arrays.planes(images)
    if changes.color:
        mixes, offsets = _color_changes(count // 2, changes.color, stream)
        mixed = arrays.lift(mixes) @ planes.reshape(count, 3, -1) + arrays.lift(offsets)
        planes = mixed.reshape(planes.shape)
    if changes.blur:
        widths = _strengths(count // 2, changes.blur, changes.always, stream)
        blurs = arrays.lift(_blur_matrices(widths, size))[:, None]
        planes = blurs @ planes @ blurs.mT
    if changes.noise:
        deviations = _strengths(count // 2, changes.noise, changes.always, stream)
        noisy = np.flatnonzero(deviations)
        noise = arrays.normal((len(noisy), 3, size, size), stream)
        planes[noisy] += noise * arrays.lift(deviations[noisy, None, None, None])
    return arrays.images(planes.clip(0, 255).round())


def _strengths(pairs: int, most: float, always: bool, stream: np.random.Generator) -> Floats:
    """For each image. One camera took both, so those of a pair are alike."""
    if always:
        return np.full(2 * pairs, float(most))
    shared = most * stream.random(pairs) * (stream.random(pairs) < 0.5)
    return np.tile(shared, 2) * stream.uniform(0.6, 1, 2 * pairs)


def _color_changes(pairs: int, strength: float, stream: np.random.Generator) -> tuple[Floats, ...]:
    """An affine map of colour for each image: a look for the pair, then the camera's own drift."""
    look, drift = strength * (stream.random((2, pairs, 1, 1)) < 0.5)
    hues = stream.normal(0, 0.35, (pairs, 3, 3))
    hues -= hues.mean(axis=2, keepdims=True)  # grey stays grey
    gains = np.exp(look * (stream.uniform(-1.2, 0.3, (pairs, 1, 1)) + _tints(pairs, 0.12, stream)))
    mixes = np.tile(gains * (np.eye(3) + look * hues), (2, 1, 1))
    offsets = np.tile(look * gains * stream.uniform(-50, 20, (pairs, 1, 1)), (2, 1, 1))
    exposures = stream.normal(0, 0.1, (2 * pairs, 1, 1)) + _tints(2 * pairs, 0.025, stream)
    own = np.exp(np.tile(drift, (2, 1, 1)) * exposures)
    return own * mixes, own * offsets


def _tints(count: int, deviation: float, stream: np.random.Generator) -> Floats:
    return stream.normal(0, deviation, (count, 3, 1))


def _blur_matrices(widths: Floats, size: int) -> Floats:
    steps = np.arange(size)
    profiles = np.exp(-0.5 * (steps / np.maximum(widths, 1e-3)[:, None]) ** 2)
    profiles[profiles < 1e-6] = 0  # denormal numbers would slow the products
    matrices = profiles.astype(np.float32)[:, np.abs(steps[:, None] - steps)]
    return np.asarray(matrices / matrices.sum(axis=2, keepdims=True))


class _Host:
    def lift(self, values: ArrayLike) -> NDArray[np.float32]:
        return np.ascontiguousarray(values, np.float32)

    def planes(self, images: NDArray[np.uint8]) -> NDArray[np.float32]:
        return self.lift(images.transpose(0, 3, 1, 2))

    def images(self, planes: NDArray[np.float32]) -> NDArray[np.uint8]:
        return np.stack(np.unstack(planes.astype(np.uint8), axis=1), axis=-1)

    def normal(self, shape: tuple[int, ...], stream: np.random.Generator) -> NDArray[np.float32]:
        quick = np.random.Generator(np.random.SFC64(stream.integers(2**63)))
        return quick.standard_normal(shape, np.float32)


class _Device:
    def __init__(self, images: "Tensor") -> None:
        import torch

        self._torch, self._device = torch, images.device

    def lift(self, values: Floats) -> "Tensor":
        return self._torch.as_tensor(np.asarray(values, np.float32), device=self._device)

    def planes(self, images: "Tensor") -> "Tensor":
        return images.permute(0, 3, 1, 2).contiguous().float()

    def images(self, planes: "Tensor") -> "Tensor":
        return planes.byte().permute(0, 2, 3, 1).contiguous()

    def normal(self, shape: tuple[int, ...], stream: np.random.Generator) -> "Tensor":
        generator = self._torch.Generator(self._device).manual_seed(int(stream.integers(2**63)))
        return self._torch.randn(shape, generator=generator, device=self._device)

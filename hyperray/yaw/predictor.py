"""A trained yaw network, run without PyTorch."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from hyperray.core.checks import broadcast, numeric_array, real_array, real_number
from hyperray.core.errors import InputError, LimitError
from hyperray.core.files import PathLike, shipped_path
from hyperray.policy.checkpoint import Checkpoint, read_checkpoint
from hyperray.policy.loading import Policy, checkpoint_path
from hyperray.yaw.matching import Matcher
from hyperray.yaw.variants import META_VERSION

BUNDLED = "assets/yaw.tar"
_PAIRS_AT_ONCE = 16


class YawPredictor:
    """Says how a camera turned between two images.

    Args:
        path: A checkpoint (.h5 or .tar) or a run's folder; by default the bundled model.
    """

    def __init__(self, path: PathLike | None = None) -> None:
        self.path = shipped_path(BUNDLED) if path is None else checkpoint_path(path)
        checkpoint = read_checkpoint(self.path)
        try:
            self._load(checkpoint)
        except (InputError, LimitError) as error:
            raise type(error)(f"cannot predict yaw with {self.path}: {error}") from None

    def _load(self, checkpoint: Checkpoint) -> None:
        self._policy = Policy(checkpoint)
        match self._policy.meta, [*self._policy.inputs.values()]:
            case {"yaw": {"version": version, "model": str(name)}}, [first, second] if (
                first == second == (first[0], first[0], 3)
            ):
                self.name, self.size = name, first[0]
            case _:
                raise InputError("it was not made by `hyperray yaw train` or `distill`")
        if version != META_VERSION:
            raise InputError(f"it has version {version!r}, but this hyperray reads {META_VERSION}")
        self._matcher = Matcher(checkpoint, self.size) if name == "correlation" else None

    def __call__(self, a: ArrayLike, b: ArrayLike, fov: ArrayLike) -> NDArray[np.float32]:
        """(N, 3) labels, which `degrees_of_label` turns into angles.

        Args:
            a: (N, size, size, 3) uint8 images before the turn.
            b: (N, size, size, 3) uint8 images after it.
            fov: The field of view in degrees: one number, or (N,).
        """
        first, second = self._images("a", a), self._images("b", b)
        if len(first) != len(second):
            raise InputError(f"a has {len(first)} images, but b has {len(second)}")
        fovs = broadcast("fov", real_array("fov", fov, (...,), np.float64), (len(first),))
        for extreme in (fovs.min(initial=60), fovs.max(initial=60)):
            real_number("fov", extreme, 0.01, 179)
        labels = np.empty((len(first), 3), np.float32)
        for start in range(0, len(first), _PAIRS_AT_ONCE):
            part = slice(start, start + _PAIRS_AT_ONCE)
            if self._matcher is None:
                images = zip(self._policy.inputs, (first[part], second[part]), strict=True)
                labels[part] = self._policy(dict(images))
            else:
                labels[part] = self._matcher(first[part], second[part], fovs[part])
        return labels

    def _images(self, name: str, images: ArrayLike) -> NDArray[np.uint8]:
        array = numeric_array(name, images, (None, self.size, self.size, 3))
        if array.dtype != np.uint8:
            raise InputError(f"{name} must hold uint8 from 0 to 255, not {array.dtype}")
        return array

"""The options of `photo`."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from hyperray import _render
from hyperray.core.checks import id_array, whole_number
from hyperray.core.errors import InputError
from hyperray.render.backends.dlpack import DeviceView
from hyperray.render.pool import is_sequence

MAX_SAMPLES, MAX_BOUNCES = 65_536, 255
_MAX_SEED = 2**32 - 1


class PathOptions(NamedTuple):
    samples: int = 64
    bounces: int = 6
    seed: int = 0
    seeds: NDArray[np.uint32] | DeviceView | None = None  # by camera, in place of `seed`

    @classmethod
    def checked(
        cls, samples: int, bounces: int, seed: ArrayLike | DeviceView, cameras: int
    ) -> "PathOptions":
        samples = whole_number("samples", samples, 1, MAX_SAMPLES)
        bounces = whole_number("bounces", bounces, 0, MAX_BOUNCES)
        if isinstance(seed, DeviceView):
            view = seed.broadcast("seed", (cameras,))
            if not 0 <= view.strides[0] < 2**30:
                raise InputError(
                    f"seed on the device cannot have strides {view.strides}; pass a copy"
                )
            return cls(samples, bounces, 0, view)
        if not is_sequence(seed):
            return cls(samples, bounces, whole_number("seed", seed, 0, _MAX_SEED))
        seeds = id_array("seed", seed, _MAX_SEED).copy()
        if seeds.shape != (cameras,):
            raise InputError(
                f"seed must be one number, or one for each of the {cameras} cameras, not an array "
                f"of shape {seeds.shape}"
            )
        return cls(samples, bounces, 0, seeds)

    @property
    def record(self) -> NDArray[np.void]:
        return np.array([(self.samples, self.bounces, self.seed, 0)], _render.PATH_SETTINGS)

"""Per-world changes to lights and colours, for domain randomisation."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from hyperray import _render
from hyperray.core.checks import broadcast, id_array, real_array
from hyperray.core.errors import InputError

_MAX_FACTOR = 1e6


class Appearance:
    """Each argument is one value for all worlds, or has one row per world.

    lights, ambient, tint: factors on every light, the ambient light, and every base colour of the
    scene. Each broadcasts to (W, 3): a number, a colour, (W, 1) numbers or (W, 3) colours.
    light_jitter, color_jitter: from 0 to 1. Each light, and each channel of each material, is
    scaled by a factor of its own within 1 ± jitter, which follows from the world's `seed`.
    """

    def __init__(
        self,
        *,
        lights: ArrayLike = 1.0,
        ambient: ArrayLike = 1.0,
        tint: ArrayLike = 1.0,
        light_jitter: ArrayLike = 0.0,
        color_jitter: ArrayLike = 0.0,
        seed: ArrayLike = 0,
    ) -> None:
        fields = {
            "lights": np.atleast_2d(_factors("lights", lights, _MAX_FACTOR)),
            "ambient": np.atleast_2d(_factors("ambient", ambient, _MAX_FACTOR)),
            "tint": np.atleast_2d(_factors("tint", tint, _MAX_FACTOR)),
            "light_jitter": _factors("light_jitter", light_jitter, 1),
            "color_jitter": _factors("color_jitter", color_jitter, 1),
            "seed": np.atleast_1d(id_array("seed", seed, 2**32 - 1)),
        }
        count = next((len(array) for array in fields.values() if len(array) != 1), 1)
        self._records = np.zeros(count, _render.APPEARANCE)
        for name, array in fields.items():
            self._records[name] = broadcast(name, array, self._records[name].shape)

    def _per_world(self, worlds: int) -> NDArray[np.void]:
        if len(self._records) not in (1, worlds):
            raise InputError(
                f"appearance has {len(self._records)} worlds, but the call has {worlds}"
            )
        return np.ascontiguousarray(np.broadcast_to(self._records, worlds))

    def __repr__(self) -> str:
        return f"<Appearance of {len(self._records)} worlds>"


def _factors(name: str, value: ArrayLike, high: float) -> NDArray[np.float32]:
    array: NDArray[np.float32] = np.atleast_1d(real_array(name, value, (...,)))
    if array.size and (array.min() < 0 or array.max() > high):
        raise InputError(
            f"{name} must be from 0 to {high:g}, not {array.min():g} to {array.max():g}"
        )
    return array

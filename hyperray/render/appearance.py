"""Per-world changes to lights and colours, for domain randomisation."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from hyperray import _render
from hyperray.core.checks import broadcast, id_array, real_array
from hyperray.core.errors import InputError
from hyperray.render.backends.dlpack import on_device
from hyperray.render.objects import bounded

_MAX_FACTOR = 1e6
_ARGUMENTS = ("lights", "ambient", "tint", "light_jitter", "color_jitter", "seed")


class Appearance:
    """Varies a scene's lights and colours for each of W worlds, without copying the scene.

    Each argument is one value for all worlds, or has one row for each. A factor broadcasts to
    (W, 3), so it is a number, a colour, (W, 1) numbers or (W, 3) colours.

    Args:
        lights: A factor on every light. It shows at the quality `high` and above.
        ambient: A factor on the ambient light or, in `photo` and `baked`, on the sky.
        tint: A factor on every base colour of the scene.
        light_jitter: (W,), from 0 to 1. Each light gets a factor of its own within 1 ± this.
        color_jitter: (W,), from 0 to 1. So does each channel of each material.
        seed: (W,) uint32, which fixes those factors.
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
        values = lights, ambient, tint, light_jitter, color_jitter, seed
        fields: dict[str, Any] = {
            name: value if on_device(value) else _checked(name, value).copy()
            for name, value in zip(_ARGUMENTS, values, strict=True)
        }
        self._resident = fields if any(map(on_device, values)) else {}
        if self._resident:
            return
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

    def _arguments(self) -> dict[str, ArrayLike]:
        """By name, for a call on the device."""
        return self._resident or {name: self._records[name] for name in _ARGUMENTS}

    def __repr__(self) -> str:
        if self._resident:
            return "<Appearance on a device>"
        return f"<Appearance of {len(self._records)} worlds>"


def _checked(name: str, value: ArrayLike) -> NDArray[np.number]:
    if name == "seed":
        return np.atleast_1d(id_array(name, value, 2**32 - 1))
    if name.endswith("jitter"):
        return np.atleast_1d(bounded(name, real_array(name, value, (...,)), 0, 1))
    return np.atleast_2d(bounded(name, real_array(name, value, (...,)), 0, _MAX_FACTOR))

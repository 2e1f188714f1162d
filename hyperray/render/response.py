"""A camera's response: how `photo` and `baked` turn radiance into `rgb`."""

import functools
from dataclasses import KW_ONLY, dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from hyperray import _render
from hyperray.core.checks import one_of, positive_number, real_number

_NEUTRAL_KELVIN = 6500
_KELVIN_RANGE = (2000, 20_000)
# Wavelengths, in metres, at which a glowing body's light stands for its red, green and blue.
_WAVELENGTHS = np.array([638e-9, 546e-9, 438e-9])
_SECOND_RADIATION_CONSTANT = 1.4388e-2


@dataclass(frozen=True)
class Response:
    """How the qualities `photo` and `baked` turn radiance into `rgb`.

    None turns a step off. With all three off, `rgb` is radiance, clipped and encoded as sRGB.
    Automatic values follow the camera's position smoothly, whichever way it looks.

    Args:
        exposure: "auto", or the factor on radiance.
        white_balance: "auto", or the temperature of the light that is to look white, from 2,000 to
            20,000 K.
        tone_curve: "filmic", which rolls highlights off instead of clipping them.
    """

    _: KW_ONLY
    exposure: float | Literal["auto"] | None = "auto"
    white_balance: float | Literal["auto"] | None = "auto"
    tone_curve: Literal["filmic"] | None = "filmic"

    def __post_init__(self) -> None:
        _ = self._record

    @functools.cached_property
    def _record(self) -> NDArray[np.void]:
        gains, flags = np.ones(3), 0
        if isinstance(self.exposure, str):
            one_of("exposure", self.exposure, ["auto"])
            flags |= _render.AUTO_EXPOSURE
        elif self.exposure is not None:
            gains *= positive_number("exposure", self.exposure, 1e12)
        if isinstance(self.white_balance, str):
            one_of("white_balance", self.white_balance, ["auto"])
            flags |= _render.AUTO_BALANCE
        elif self.white_balance is not None:
            kelvin = real_number("white_balance", self.white_balance, *_KELVIN_RANGE)
            gains *= _glow(_NEUTRAL_KELVIN) / _glow(kelvin)
        if self.tone_curve is not None:
            one_of("tone_curve", self.tone_curve, ["filmic"])
            flags |= _render.FILMIC
        return np.array([(gains, flags)], _render.RESPONSE)


def _glow(kelvin: float) -> NDArray[np.float64]:
    """By Planck's law, relative to green. Only the ratio of two has a meaning."""
    power = 1 / np.expm1(_SECOND_RADIATION_CONSTANT / (_WAVELENGTHS * kelvin))
    return np.asarray(power / power[1])

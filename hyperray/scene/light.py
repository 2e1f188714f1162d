"""Punctual lights, as in glTF."""

import math
from dataclasses import KW_ONLY, dataclass
from typing import Literal, get_args

import numpy as np

from hyperray.core.checks import one_of, real_array, real_number
from hyperray.core.errors import InputError
from hyperray.core.poses import MAX_COORDINATE
from hyperray.scene.fields import Record, Rgb, rgb

LightKind = Literal["directional", "point", "spot"]


@dataclass(frozen=True, eq=False)
class Light(Record):
    """Radiance is color × intensity × the scene's exposure.

    `direction` is the way the light travels. Cones are half angles, in radians.
    """

    kind: LightKind
    _: KW_ONLY
    position: tuple[float, float, float] = (0.0, 0.0, 0.0)
    direction: tuple[float, float, float] = (0.0, 0.0, -1.0)
    color: Rgb = (1.0, 1.0, 1.0)
    intensity: float = 1.0
    inner_cone: float = 0.0
    outer_cone: float = math.pi / 4
    casts_shadows: bool = True

    def __post_init__(self) -> None:
        one_of("light kind", self.kind, get_args(LightKind))
        position = real_array("position", self.position, (3,), np.float64).tolist()
        if max(map(abs, position)) > MAX_COORDINATE:
            raise InputError(f"a light's position must be within {MAX_COORDINATE:g}: {position}")
        direction = real_array("direction", self.direction, (3,), np.float64).tolist()
        if not 0 < math.hypot(*direction) < math.inf:
            raise InputError(f"a light's direction must have a length, not {direction}")
        outer_cone = real_number("outer_cone", self.outer_cone, 0, math.pi)
        self._set(
            position=tuple(position),
            direction=tuple(direction),
            color=rgb("color", self.color),
            intensity=real_number("intensity", self.intensity, 0, 1e12),
            inner_cone=real_number("inner_cone", self.inner_cone, 0, outer_cone),
            outer_cone=outer_cone,
            casts_shadows=bool(self.casts_shadows),
        )

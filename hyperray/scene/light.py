"""glTF's punctual lights, which may have a radius, and rectangles."""

import math
from dataclasses import KW_ONLY, dataclass
from typing import Literal, get_args

import numpy as np

from hyperray.core.checks import one_of, real_array, real_number
from hyperray.core.errors import InputError
from hyperray.core.poses import MAX_COORDINATE, Floats
from hyperray.scene.fields import Record, Rgb, optional, rgb

LightKind = Literal["directional", "point", "spot", "area"]

_VERTICAL = 1e-6  # radians; rounding in a file must not turn a ceiling panel


@dataclass(frozen=True, eq=False)
class Light(Record):
    """A lamp or a sun. Its radiance is color × intensity × the scene's exposure.

    Args:
        kind: "directional", "point", "spot", or "area" for a one-sided Lambertian rectangle.
        position: (3,), in metres. A directional light has no use for it.
        direction: (3,), the way that the light travels.
        color: (3,) linear RGB.
        intensity: A factor on the colour. An area light's is that along its axis.
        inner_cone: The half angle in radians within which a spot is at full strength.
        outer_cone: The half angle in radians at which a spot ends.
        casts_shadows: Whether surfaces block it.
        radius: Softens shadows. It is in metres for a point or a spot, and in radians for a
            directional light.
        size: An area light's (width, height) in metres. Its width is level, and runs along +X if it
            faces straight up or down.
        fill: Whether it stands for bounced light, as `ambient` does. `photo` and `baked` then leave
            it out.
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
    radius: float = optional(0.0)
    size: tuple[float, float] = optional((1.0, 1.0))
    fill: bool = optional(False)

    def __post_init__(self) -> None:
        one_of("light kind", self.kind, get_args(LightKind))
        position = real_array("position", self.position, (3,), np.float64).tolist()
        if max(map(abs, position)) > MAX_COORDINATE:
            raise InputError(f"a light's position must be within {MAX_COORDINATE:g}: {position}")
        direction = real_array("direction", self.direction, (3,), np.float64).tolist()
        if not 0 < math.hypot(*direction) < math.inf:
            raise InputError(f"a light's direction must have a length, not {direction}")
        outer_cone = real_number("outer_cone", self.outer_cone, 0, math.pi)
        size = real_array("size", self.size, (2,), np.float64).tolist()
        if not 0 < min(size) <= max(size) <= MAX_COORDINATE:
            raise InputError(
                f"a light's size must be above 0 and within {MAX_COORDINATE:g}: {size}"
            )
        widest = math.pi / 2 if self.kind == "directional" else MAX_COORDINATE
        self._set(
            position=tuple(position),
            direction=tuple(direction),
            color=rgb("color", self.color),
            intensity=real_number("intensity", self.intensity, 0, 1e12),
            inner_cone=real_number("inner_cone", self.inner_cone, 0, outer_cone),
            outer_cone=outer_cone,
            casts_shadows=bool(self.casts_shadows),
            radius=real_number("radius", self.radius, 0, widest),
            size=tuple(size),
            fill=bool(self.fill),
        )

    @property
    def cones(self) -> tuple[float, float] | None:
        """The inner and outer cone of its beam, if it has one. An area light's give a cosine."""
        cones = {"spot": (self.inner_cone, self.outer_cone), "area": (0.0, math.pi / 2)}
        return cones.get(self.kind)

    @property
    def axes(self) -> Floats:
        """(3, 3): unit vectors along an area light's width, its height and its direction."""
        x, y, z = np.divide(self.direction, math.hypot(*self.direction))
        level = math.hypot(x, y)
        width = (y / level, -x / level, 0.0) if level > _VERTICAL else (1.0, 0.0, 0.0)
        return np.array([width, np.cross((x, y, z), width), (x, y, z)])

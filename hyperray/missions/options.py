"""What `fly` and datasets take to say where a drone flies, and where its camera points."""

import dataclasses
import os
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Any, Self

from hyperray.core.checks import parsed_numbers
from hyperray.core.errors import InputError
from hyperray.core.files import PathLike
from hyperray.core.settings import Checked, positive, real
from hyperray.drone.wind import Wind
from hyperray.missions.mission import MAX_SPEED
from hyperray.planning.terrain import Altitude, checked_altitude

PATTERNS = ("orbit", "survey")

_OF_PATTERNS = {"overlap": ("survey",), "radius": ("orbit",), "speed": PATTERNS}


def is_pattern(mission: object) -> bool:
    return isinstance(mission, str) and mission.strip().lower() in PATTERNS


def _mission(name: str, value: object) -> str:
    if not isinstance(value, str | os.PathLike):
        raise InputError(f"{name} must be a file, orbit or survey, not {value!r}")
    return str(value).strip().lower() if is_pattern(value) else os.fspath(value)


def _pitch(name: str, value: object) -> object:
    try:
        return real(-90, 45)(name, value)
    except InputError as error:
        raise InputError(f"{error}; -90 looks straight down") from None


def _overlap(name: str, value: Any) -> object:
    is_percent = isinstance(value, int | float) and 1 < value <= 95
    return real(0, 0.95)(name, value / 100 if is_percent else value)


def _target(name: str, value: Any) -> object:
    if isinstance(value, str) and any(map(str.isalpha, value)):
        return value.strip()
    if len(point := parsed_numbers(name, value)) != 3:
        raise InputError(f"{name} must be X,Y,Z, or an object's name or class; not {value!r}")
    return tuple(point)


def _wind(name: str, value: Any) -> object:
    if not 1 <= len(velocity := parsed_numbers(name, value)) <= 3:
        raise InputError(f"{name} must be X, X,Y or X,Y,Z in m/s, not {value!r}")
    return Wind(mean=[*velocity, 0, 0][:3]).mean


@dataclass(frozen=True, kw_only=True, eq=False)
class FlightOptions(Checked):
    mission: Annotated[PathLike, _mission] | None = None
    gimbal: Annotated[float, _pitch] | None = None
    target: Annotated[str | Sequence[float], _target] | None = None
    altitude: Annotated[Altitude, checked_altitude] | None = None
    overlap: Annotated[float, _overlap] | None = None
    radius: Annotated[float, positive(1e5)] | None = None
    speed: Annotated[float, positive(MAX_SPEED)] | None = None
    wind: Annotated[float | str | Sequence[float], _wind] | None = None
    gust: Annotated[float, real(0, 50)] | None = None

    @classmethod
    def of(cls, holder: object) -> Self:
        """From another record with these fields, and checked against one another."""
        options = cls(**{name: getattr(holder, name) for name in FLIGHT_KEYS})
        for name, patterns in _OF_PATTERNS.items():
            if getattr(options, name) is not None and options.mission not in patterns:
                raise InputError(f"{name} is for the mission {' or '.join(patterns)}")
        if options.altitude and options.mission and not is_pattern(options.mission):
            raise InputError("a mission's file has its own heights, so it takes no altitude")
        if options.altitude and options.mission and len({*options.altitude}) > 1:  # type: ignore[misc]
            raise InputError(f"{options.mission} takes one altitude, not a range")
        return options

    @property
    def air(self) -> Wind | None:
        if self.wind is None and self.gust is None:
            return None
        return Wind(mean=self.wind or (0, 0, 0), gust=self.gust or 0)  # type: ignore[arg-type]


FLIGHT_KEYS = tuple(field.name for field in dataclasses.fields(FlightOptions))

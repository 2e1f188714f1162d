"""The options of missions, gimbals and wind, which `fly` and `dataset generate` share."""

import inspect
from typing import Annotated, Any

from hyperray.cli.options import given, option, option_group

# Those of `FLIGHT_KEYS` that the user gave.
GivenFlight = dict[str, Any]


def _option(metavar: str, text: str, default: str | None = None) -> object:
    return option(text, metavar=metavar, default=default, panel="Missions and outdoors")


def _flags(
    mission: Annotated[
        str | None, _option("FILE", "orbit, survey, or a .plan, .waypoints or .toml file.")
    ] = None,
    gimbal: Annotated[
        float | None, _option("PITCH", "Hold the camera at this many degrees; -90 is down.")
    ] = None,
    target: Annotated[
        str | None, _option("WHAT", "To look at or orbit: X,Y,Z, or an object's name or class.")
    ] = None,
    altitude: Annotated[
        str | None, _option("M[,M]", "Over the ground outdoors: one height, or a range.")
    ] = None,
    overlap: Annotated[float | None, _option("SHARE", "Of a survey's photos.", "0.75")] = None,
    radius: Annotated[float | None, _option("M", "Of an orbit.", "to fit the target")] = None,
    speed: Annotated[float | None, _option("M/S", "Of an orbit or a survey.")] = None,
    wind: Annotated[str | None, _option("X,Y", "The air's velocity, in m/s.")] = None,
    gust: Annotated[float | None, _option("M/S", "The deviation of the turbulence.")] = None,
) -> None: ...


with_flight_options = option_group(
    "flight", list(inspect.signature(_flags).parameters.values()), given
)

"""When the drone is to be where: straight legs, with the speed brought down for each corner."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hyperray.core.errors import LimitError
from hyperray.core.poses import Floats
from hyperray.drone.flight import MAX_SECONDS
from hyperray.missions.mission import Mission

STEP = 0.02  # seconds

_ACCELERATION = 2.0  # m/s²
_FASTEST_CLIMB, _FASTEST_DESCENT = 3.0, 2.0
_CORNER_JOLT = 1.0  # m/s of sudden change; smoothing then cuts the corner by about 0.1 m
_PATH_SMOOTHING, _TURN_SMOOTHING = 0.25, 0.8  # seconds
_REST = 1.5  # seconds at each end
_MAX_PHOTOS = 10**6


class Schedule(NamedTuple):
    """A row for each STEP."""

    places: Floats
    headings: Floats
    pitches: Floats | None  # of the gimbal, in radians
    legs: NDArray[np.intp]  # the waypoint that it flies to
    photo_times: Floats

    @property
    def seconds(self) -> float:
        return STEP * (len(self.places) - 1)


def scheduled(mission: Mission) -> Schedule:
    from scipy.ndimage import gaussian_filter1d

    corners = np.array([point.place for point in mission.waypoints])
    lengths = np.linalg.norm(np.diff(corners, axis=0), axis=1)
    reached = np.append(0, lengths.cumsum())
    durations, speeds, accelerations = (each.ravel() for each in _phases(mission, corners))
    if durations.sum() > MAX_SECONDS:
        raise LimitError(
            f"{mission.name} lasts {durations.sum():,.0f} s, past the limit of {MAX_SECONDS:,} s"
        )
    starts = np.append(0, durations.cumsum())
    covered = np.append(0, ((speeds + accelerations * durations / 2) * durations).cumsum())
    times = np.arange(0, starts[-1] + mission.waypoints[-1].hold + _REST, STEP)
    phases = (np.searchsorted(starts, times, "right") - 1).clip(max=len(durations) - 1)
    since = np.minimum(times - starts[phases], durations[phases])
    gone = covered[phases] + since * (speeds[phases] + accelerations[phases] * since / 2)
    places = np.column_stack([np.interp(gone, reached, axis) for axis in corners.T])
    places = gaussian_filter1d(places, _PATH_SMOOTHING / STEP, axis=0, mode="nearest")

    legs = phases // 4 + 1
    # During a hold it still heeds the waypoint that it has reached.
    headings, pitches = _aims(mission, corners, places, np.maximum(legs - (phases % 4 == 0), 1))
    photos = [starts[4 * n] for n, point in enumerate(mission.waypoints) if point.takes_photo]
    photos += np.interp(_triggers(mission, reached), gone, times).tolist()
    return Schedule(places, headings, pitches, legs, np.unique(np.round(photos, 2)))


def _phases(mission: Mission, corners: Floats) -> tuple[Floats, Floats, Floats]:
    """(legs, 4) durations, first speeds and accelerations: to hold, speed up, cruise and brake."""
    steps = np.diff(corners, axis=0)
    lengths = np.linalg.norm(steps, axis=1)
    ways = steps / lengths.clip(1e-9)[:, None]
    upward = np.where(ways[:, 2] > 0, _FASTEST_CLIMB, _FASTEST_DESCENT) / abs(ways[:, 2]).clip(1e-9)
    cruise = np.minimum([point.speed for point in mission.waypoints[1:]], upward)
    holds = np.array([point.hold for point in mission.waypoints[:-1]])
    holds[0] += _REST
    bends = np.linalg.norm(np.diff(ways, axis=0), axis=1).clip(1e-9)
    shorter = np.minimum(lengths[1:], lengths[:-1])
    limits = [
        cruise[1:],
        cruise[:-1],
        _CORNER_JOLT / bends,
        np.sqrt(_ACCELERATION * shorter / bends),
    ]
    squares = np.pad(np.min(limits, axis=0) * (holds[1:] == 0), 1) ** 2
    # No speed may be more than it can gain since an earlier corner, or lose before a later one.
    gain = 2 * _ACCELERATION * np.append(0, lengths.cumsum())
    squares = np.minimum.accumulate(squares - gain) + gain
    squares = (np.minimum.accumulate((squares + gain)[::-1])[::-1] - gain).clip(0)
    first, last = np.sqrt(squares[:-1]), np.sqrt(squares[1:])
    peak = np.minimum(cruise, np.sqrt(_ACCELERATION * lengths + (first**2 + last**2) / 2))
    rising, falling = ((peak - each).clip(0) / _ACCELERATION for each in (first, last))
    level = lengths - (peak + first) / 2 * rising - (peak + last) / 2 * falling
    durations = np.column_stack([holds, rising, level.clip(0) / peak.clip(1e-9), falling])
    speeds = np.column_stack([0 * first, first, peak, peak])
    return durations, speeds, np.tile(np.array([0, 1, 0, -1]) * _ACCELERATION, (len(lengths), 1))


def _aims(
    mission: Mission, corners: Floats, places: Floats, legs: NDArray[np.intp]
) -> tuple[Floats, Floats | None]:
    """What no waypoint decides stays as it last was, or else is as it will first be."""
    from scipy.ndimage import gaussian_filter1d

    points, steps = mission.waypoints, np.diff(corners, axis=0, prepend=corners[:1])
    courses = np.where(np.hypot(*steps.T[:2]) > 0.2, np.arctan2(steps[:, 1], steps[:, 0]), np.nan)
    yaws, pitches = np.array([(point.yaw, point.pitch) for point in points], float).T
    aims = np.column_stack([np.where(np.isnan(yaws), courses, yaws), np.radians(pitches)])[legs]
    targets = np.array([np.full(3, np.nan) if p.target is None else p.target for p in points])[legs]
    has_target = np.isfinite(targets[:, 0])
    aims[has_target] = aims_at(targets, places)[has_target]
    results: list[Floats | None] = []
    for column in aims.T:
        known = np.flatnonzero(np.isfinite(column))
        if not len(known):
            results.append(None)
            continue
        latest = known[(np.searchsorted(known, np.arange(len(column)), "right") - 1).clip(0)]
        results.append(
            gaussian_filter1d(np.unwrap(column[latest]), _TURN_SMOOTHING / STEP, mode="nearest")
        )
    return np.zeros(len(places)) if results[0] is None else results[0], results[1]


def aims_at(targets: Floats, places: Floats) -> Floats:
    """(N, 2) headings and pitches."""
    x, y, z = (targets - places).T
    return np.column_stack([np.arctan2(y, x), np.arctan2(z, np.hypot(x, y))])


def _triggers(mission: Mission, reached: Floats) -> list[float]:
    """The distances flown at which the camera is set off."""
    found: list[float] = []
    due = None
    for point, start, end in zip(mission.waypoints[1:], reached, reached[1:], strict=False):
        due = (start if due is None else due) if point.trigger else None
        if due is not None and due <= end:
            count = math.floor((end - due) / point.trigger) + 1
            if len(found) + count > _MAX_PHOTOS:
                raise LimitError(f"{mission.name} is past the limit of {_MAX_PHOTOS:,} photos")
            found += (due + point.trigger * np.arange(count)).tolist()
            due += count * point.trigger
    return found

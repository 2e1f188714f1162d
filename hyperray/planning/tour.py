"""A smooth tour of a scene: where to be and which way to look, at each moment."""

import itertools
import math

import numpy as np

from hyperray.core.errors import InputError
from hyperray.core.poses import Floats
from hyperray.planning.cross_country import STEP, cross_country
from hyperray.planning.floor_map import CELL, ROUTE_CLEARANCE, map_floor
from hyperray.planning.free_space import FreeSpace
from hyperray.planning.gaze import GAZE_INTERVAL, choose_headings
from hyperray.planning.route import CRUISE_SPEED, Route, plan_routes
from hyperray.render.probe import Probe

TICK = GAZE_INTERVAL / 4  # seconds between the samples of a tour

# The tour is planned past its end, so that it does not finish by flying at a wall.
_SPARE_SECONDS = 4.0
# Wiggles that last less than about 2π times these, in seconds, are smoothed away.
_PATH_SMOOTHING, _GAZE_SMOOTHING, _OUTDOOR_SMOOTHING = 0.6, 0.6, 0.45
_LOOK_AHEAD = 1.5  # seconds

# In metres: what the smooth path must keep, and the range of what it tries to keep.
_LEAST_CLEARANCE, _ROOMY = 0.22, (0.4, 0.55)
_WIDENINGS, _TIGHTENINGS = 20, 30

# The best of several takes is flown. Fewer are planned as cells × seconds grow.
_MOST_TAKES, _PLANNING_EFFORT = 8, 1_000_000
_GAP_COST = 0.25  # in view score, for each metre: it favours a take that visits more rooms
_WHIM = 0.15

_SMALLEST_FLOOR = 1.5  # square metres
_WIDEST_TO_CIRCLE = 20.0  # metres; an open scene that is wider is flown through
_CIRCLING_RATE = 0.35  # radians a second
_HALF_VIEW = math.radians(36), math.radians(22)  # what a circled subject should fit in


def tour_course(space: FreeSpace, seconds: float, stream: np.random.Generator) -> Floats:
    """(N, 4): position and heading at every TICK, from time zero to beyond `seconds`."""
    times = np.arange(0, seconds + _SPARE_SECONDS, TICK, dtype=np.float64)
    if space.terrain:
        tour = cross_country(space, times[-1], stream)
        tour = np.column_stack([np.interp(times, STEP * np.arange(len(tour)), c) for c in tour.T])
        return _smoothed(tour, np.ones(len(tour)), _OUTDOOR_SMOOTHING / TICK)
    wide = np.ptp(space.box[:, :2], axis=0).max() > _WIDEST_TO_CIRCLE
    floor = map_floor(space, stream) if space.has_rooms or wide else None
    if floor is None:
        return _circle(space, times, stream)
    if floor.flyable.sum() * CELL**2 < _SMALLEST_FLOOR:
        roomiest = (floor.clearance[::2, ::2] * floor.flyable).argmax()
        spot = floor.points(np.array([np.unravel_index(roomiest, floor.flyable.shape)]))
        return np.column_stack([spot.repeat(len(times), axis=0), _CIRCLING_RATE * times])
    takes = int(np.clip(_PLANNING_EFFORT / (floor.flyable.sum() * times[-1]), 1, _MOST_TAKES))
    routes = itertools.islice(plan_routes(space.probe, floor, times[-1], stream), takes)
    # Each seed favours an opening direction, or all would pick much the same take.
    favoured = stream.uniform(0, math.tau)
    rated = (_take(space.probe, route, times) for route in routes)
    return max(rated, key=lambda take: take[0] + _WHIM * math.cos(take[1][0, 3] - favoured))[1]


def _take(probe: Probe, route: Route, times: Floats) -> tuple[float, Floats]:
    """How good a film the route makes, and its tour."""
    path = np.column_stack([np.interp(times, route.times, axis) for axis in route.points.T])
    path = _smooth_safely(probe, path)
    moments = np.arange(0, len(path), round(GAZE_INTERVAL / TICK))
    ahead = np.minimum(moments + round(_LOOK_AHEAD / TICK), len(path) - 1)
    courses = (path[ahead, :2] - path[moments, :2]) / _LOOK_AHEAD
    headings, views = choose_headings(probe, path[moments], courses)
    headings = np.interp(times, times[moments], headings)
    headings = _smoothed(headings, np.ones(len(path)), _GAZE_SMOOTHING / TICK)

    filmed = views[times[moments] <= times[-1] - _SPARE_SECONDS + GAZE_INTERVAL]
    opening, dullest = filmed[:4].mean(), np.quantile(filmed, 0.1)
    merit = filmed.mean() + 0.5 * opening + 0.25 * dullest - _GAP_COST * route.gap
    return float(merit), np.column_stack([path, headings])


def _away_from_surfaces(probe: Probe, points: Floats) -> Floats:
    """The level gradient of the clearance. It vanishes in the middle of a gap."""
    around = points[:, None] + 0.03 * np.array([(1, 0, 0), (0, 1, 0), (-1, 0, 0), (0, -1, 0)])
    clearance = probe.clearance(around.reshape(-1, 3), 1.0).reshape(-1, 2, 2)
    return np.pad((clearance[:, 0] - clearance[:, 1]) / 0.06, ((0, 0), (0, 1))).astype(np.float64)


def _smooth_safely(probe: Probe, path: Floats) -> Floats:
    """Smooth the path. Where that cuts a corner, aim wider; failing that, hold to the path."""
    from scipy import ndimage

    clearance = probe.clearance(path, 1.0)
    wanted = np.clip(clearance, _ROOMY[0], _ROOMY[1])
    aim, weights = path.copy(), np.ones(len(path))
    for _ in range(_WIDENINGS):
        smooth = _smoothed(aim, weights, _PATH_SMOOTHING / TICK)
        lack = wanted - probe.clearance(smooth, _ROOMY[1])
        # A point that has strayed further than its room may be beyond a wall, so it comes back.
        strayed = np.linalg.norm(smooth - path, axis=1) > clearance + wanted - lack
        aim[strayed] += 0.5 * (path - smooth)[strayed]
        close = (lack > 0.01) & ~strayed
        aim[close] += 0.7 * lack[close, None] * _away_from_surfaces(probe, smooth[close])
    for _ in range(_TIGHTENINGS):
        close = probe.clearance(smooth, _ROOMY[0]) < _LEAST_CLEARANCE
        if not close.any():
            break
        close = ndimage.binary_dilation(close, iterations=4)
        aim[close], weights[close] = path[close], 1.5 * weights[close]
        smooth = _smoothed(aim, weights, _PATH_SMOOTHING / TICK)
    return smooth


def _smoothed(values: Floats, weights: Floats, scale: float) -> Floats:
    """The closest sequence that also has little acceleration and jerk, over `scale` samples."""
    from scipy import linalg

    count = len(values)
    bands = np.zeros((4, count))
    bands[0] = weights
    for stencil, stiffness in (((1, -2, 1), 0.5 * scale**4), ((1, -3, 3, -1), scale**6)):
        for i, first in enumerate(stencil):
            for band, second in enumerate(stencil[i:]):
                bands[band, i : i + count - len(stencil) + 1] += stiffness * first * second
    mean = values.mean(axis=0)
    solved = linalg.solveh_banded(bands, (weights * (values - mean).T).T, lower=True)
    return np.asarray(solved + mean)


def _circle(space: FreeSpace, times: Floats, stream: np.random.Generator) -> Floats:
    """Fly around a scene that has no floor to tour, and keep facing its middle."""
    centre, half = space.box.mean(axis=0), np.ptp(space.box, axis=0) / 2
    reach = math.hypot(half[0], half[1])
    radius = max(
        reach + 2 * ROUTE_CLEARANCE,
        half[:2].max() / math.sin(_HALF_VIEW[0]),
        reach + half[2] / math.tan(_HALF_VIEW[1]),
    )
    angles = stream.uniform(0, math.tau) + min(_CIRCLING_RATE, CRUISE_SPEED / radius) * times
    path = centre + radius * np.column_stack([np.cos(angles), np.sin(angles), 0 * angles])
    # The camera is level, so it rises over the subject only as far as keeps that in view.
    rise = (radius - half[:2].max()) * math.tan(_HALF_VIEW[1]) - half[2]
    path[:, 2] += np.clip(rise, 0, radius * math.tan(_HALF_VIEW[1] / 2))
    for _ in range(100):
        if space.probe.clearance(path, 1.0).min() >= ROUTE_CLEARANCE:
            return np.column_stack([path, angles + math.pi])
        path[:, 2] += 0.05 + 0.02 * half[2]
    raise InputError(f"found no room to fly in {space.scene.name or 'the scene'}")

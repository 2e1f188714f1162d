"""A tour outdoors: a beam search for a path that follows the ground, and weaves among obstacles."""

import math
from typing import NamedTuple

import numpy as np

from hyperray.core.errors import InputError
from hyperray.core.poses import Floats
from hyperray.planning.free_space import FreeSpace
from hyperray.planning.surroundings import directions

STEP = 0.5  # seconds

_BEAM, _STARTS = 64, 8
_TIGHT, _ROOMY, _LOOK_AHEAD = 0.75, 2.2, 14.0  # metres
_FASTEST_TURN, _TURN_STEP, _CLIMB_STEP = 0.6, 0.2, 0.5  # rad/s and m/s
_STEPS_TO_A_GOAL = 50
# Each change in the rate of turn, with each in the rate of climb.
_MOVES = (np.indices((3, 3)).reshape(2, -1).T - 1) * (_TURN_STEP, _CLIMB_STEP)


class _Beam(NamedTuple):
    places: Floats
    headings: Floats
    turns: Floats
    costs: Floats


def cross_country(space: FreeSpace, seconds: float, stream: np.random.Generator) -> Floats:
    """(N, 4): the position and the heading at every STEP."""
    for _ in range(_STARTS):
        if (path := _Search(space, stream).path(math.ceil(seconds / STEP) + 1)) is not None:
            return path
    raise InputError(
        f"found no way through {space.scene.name or 'the scene'}; try another altitude"
    )


class _Search:
    def __init__(self, space: FreeSpace, stream: np.random.Generator) -> None:
        self._space, self._stream = space, stream
        self._middle, self._half = (
            space.box[:, :2].mean(axis=0),
            np.ptp(space.box[:, :2], axis=0) / 2,
        )
        # The ground should pass at about the same rate from any height.
        self._speed = min(float(np.clip(0.4 * space.altitude[0] + 3, 0, 10)), self._half.min() / 8)

    def path(self, steps: int) -> Floats | None:
        points = self._space.sample(_BEAM, 1.5 * _TIGHT, self._stream)
        start = points[(abs(points[:, :2] - self._middle) / self._half).max(axis=1).argsort()[:8]]
        headings = self._stream.uniform(0, math.tau, _BEAM)
        beam = _Beam(start.repeat(_BEAM // 8, axis=0), headings, *np.zeros((2, _BEAM)))
        history, parents = [beam], []
        goal, age = start[0, :2], 0
        for _ in range(steps):
            age += 1
            if age > _STEPS_TO_A_GOAL or math.dist(goal, beam.places[0, :2]) < 6 * self._speed:
                goal, age = self._middle + 0.8 * self._half * self._stream.uniform(-1, 1, 2), 0
                altitude = np.interp(self._stream.uniform(0.1, 0.5), (0, 1), self._space.altitude)
            tried = self._moved(beam, goal, float(altitude))
            order = tried.costs.argsort(kind="stable")[: np.isfinite(tried.costs).sum()]
            if not len(order):
                return None
            # Near twins would crowd out the paths that a dead end leaves as the only ones.
            cells = np.column_stack([tried.places / (0.3 * self._speed), tried.headings / 0.3])
            firsts = np.unique(np.rint(cells[order]), axis=0, return_index=True)[1]
            kept = order[np.sort(firsts)[:_BEAM]]
            beam = _Beam(*(each[kept] for each in tried))
            history.append(beam)
            parents.append(kept // len(_MOVES))
        rows = [0]
        for parent in reversed(parents):
            rows.append(parent[rows[-1]])
        chosen = zip(history, reversed(rows), strict=True)
        return np.array([(*each.places[row], each.headings[row]) for each, row in chosen])

    def _moved(self, beam: _Beam, goal: Floats, altitude: float) -> _Beam:
        """After each move from each path. Its cost is infinite where it comes too close."""
        space, speed, (low, high) = self._space, self._speed, self._space.altitude
        starts, headings, turns, costs = (each.repeat(len(_MOVES), axis=0) for each in beam)
        swerves, climbs = np.tile(_MOVES, (len(beam.costs), 1)).T
        turns = (turns + swerves).clip(-_FASTEST_TURN, _FASTEST_TURN)
        places = starts + speed * STEP * directions(headings + turns * STEP / 2, 0)
        headings = headings + turns * STEP
        ahead = directions(headings, 0)
        ground, beyond = space.ground(np.stack([places, places + 2 * speed * ahead]))
        slope = np.nan_to_num(beyond - ground) / (2 * speed)
        lack = np.nan_to_num(ground + altitude - places[:, 2])
        rise = slope * speed + (0.3 * lack).clip(-_CLIMB_STEP, _CLIMB_STEP) + climbs
        places[:, 2] += STEP * rise.clip(-0.6 * speed, 0.6 * speed)

        between = starts + (places - starts) * np.linspace(1, 0, 4, endpoint=False)[:, None, None]
        room = space.probe.clearance(between, _ROOMY).min(axis=0)
        ahead[:, 2] = slope
        view = space.probe.raycast(places, ahead, _LOOK_AHEAD)["range"].clip(max=_LOOK_AHEAD)
        toward, heights = goal - places[:, :2], places[:, 2] - ground
        bearing = np.arctan2(toward[:, 1], toward[:, 0]) - headings
        outward = (abs(places[:, :2] - self._middle) / self._half).max(axis=1)
        costs = costs + (
            3 * (1 - room / _ROOMY) ** 2
            + 1.5 * (1 - view / _LOOK_AHEAD) ** 2
            + 0.4 * (1 - np.cos(bearing))
            + 0.5 * (turns**2 + 4 * swerves**2 + climbs**2)
            + 2 * (heights - heights.clip(low, high)) ** 2
            + 20 * (outward - 0.85).clip(0)
            + 2 * np.isnan(beyond)
        )
        is_safe = (room > min(_TIGHT, 0.7 * low)) & (heights > 0) & (outward < 1)
        return _Beam(places, headings, turns, np.where(is_safe, costs, np.inf))

"""Finds where in a scene a recorded flight can be flown."""

import math
from dataclasses import replace

import numpy as np

from hyperray.camera.traces import Trace
from hyperray.core.errors import InputError
from hyperray.core.poses import Floats
from hyperray.core.rigid import quaternion_of, rotate
from hyperray.core.streams import random_stream
from hyperray.planning.free_space import FreeSpace
from hyperray.planning.surroundings import Flags, Surroundings
from hyperray.render.probe import Probe
from hyperray.scene.scene import Scene

CLEARANCE = 0.2

_CANDIDATES = 2048
_SURVIVORS = 32
_ROUNDS = 8
_WAYPOINTS = 40
_AMPLE = 0.8  # more clearance than this is no better
_SHRINKING = 0.8 ** np.arange(32)


def placed_at(trace: Trace, position: Floats, yaw: float) -> Trace:
    """The flight, started at `position` and turned by `yaw` about the vertical."""
    turn = quaternion_of(np.array([0, 0, yaw]))
    return trace.moved(np.concatenate([position - rotate(turn, trace.poses[0, :3]), turn]))


def in_scene_frame(trace: Trace, scene: Scene) -> Trace:
    """A trace in the coordinates of a georeferenced file is shifted as that was."""
    start = trace.poses[0, :3]
    if np.linalg.norm(start - scene.origin) >= np.linalg.norm(start):
        return trace
    return trace.moved(np.append(-scene.origin, (1, 0, 0, 0)))


def placed_inside(
    trace: Trace, scene: Scene, seed: int, shrink: bool, count: int | None = None
) -> tuple[Trace, float]:
    """The flight, moved and turned to keep clear of `scene`, and the scale that this took.

    Only its first `count` poses have to fit.
    """
    space, stream = FreeSpace(scene), random_stream(seed, "placement")
    starts = space.sample(_CANDIDATES, CLEARANCE, stream)
    for scale in _SHRINKING if shrink else [1.0]:
        scaled = replace(trace, poses=trace.poses * (scale, scale, scale, 1, 1, 1, 1))
        path = scaled.poses[:count, :3] - scaled.poses[0, :3]
        for *position, yaw in _best_starts(space, path, starts, stream):
            placed = placed_at(scaled, np.array(position), yaw)
            if _can_be_flown(space, placed.poses[:count, :3]):
                return placed, float(scale)
    extent = " × ".join(f"{side:.1f}" for side in np.ptp(trace.poses[:count, :3], axis=0))
    raise InputError(
        f"found no room in {scene.name or 'the scene'} for a flight that spans {extent} m; "
        "shrink it, take less of it, or choose a larger scene"
    )


def crosses_surface(probe: Probe, points: Floats) -> bool:
    steps = np.diff(points, axis=0)
    lengths = np.linalg.norm(steps, axis=1)
    moves = lengths > 1e-9
    if not moves.any():
        return False
    return bool(
        np.isfinite(probe.raycast(points[:-1][moves], steps[moves], lengths[moves])["range"]).any()
    )


def _can_be_flown(space: FreeSpace, points: Floats) -> bool:
    return bool(
        not _out_of_bounds(space, points).any()
        and space.probe.clearance(points, 2 * CLEARANCE).min() >= CLEARANCE
        and not crosses_surface(space.probe, points)
        # The search may have carried the whole flight through a wall.
        and space.admits(Surroundings.of(space.probe, points[:: 1 + len(points) // 16])).mean()
        > 0.5
    )


def _out_of_bounds(space: FreeSpace, points: Floats) -> Flags:
    """Beyond the building or the ground; or, in the open, under the scene."""
    low, high = space.box
    if space.terrain:
        beyond = ((points < low) | (points > high))[..., :2].any(axis=-1)
        return np.asarray(beyond | ~(points[..., 2] > space.ground(points)))
    outside = (points < low) | (points > high) if space.has_rooms else points[..., 2:] < low[2]
    return np.asarray(outside.any(axis=-1))


def _best_starts(
    space: FreeSpace, path: Floats, starts: Floats, stream: np.random.Generator
) -> Floats:
    """Rows of x, y, z and yaw, best first: each round scatters the best of the round before."""
    way = np.append(0, np.linalg.norm(np.diff(path, axis=0), axis=1).cumsum())
    waypoints = path[np.searchsorted(way, np.linspace(0, way[-1], _WAYPOINTS))]
    tried = np.column_stack([starts, stream.uniform(0, math.tau, len(starts))])
    for spread in 0.3 * 0.7 ** np.arange(_ROUNDS):
        turns = quaternion_of(tried[:, 3:] * (0, 0, 1))
        points = tried[:, None, :3] + rotate(turns[:, None], waypoints)
        room = space.probe.clearance(points, _AMPLE)
        room[_out_of_bounds(space, points)] = 0
        # A step through a wall can have room at both ends.
        steps = np.diff(points, axis=1) + 1e-9
        hits = space.probe.raycast(points[:, :-1], steps, np.linalg.norm(steps, axis=2))
        scores = (
            room.min(axis=1)
            + 0.3 * room.mean(axis=1)
            - 0.1 * np.isfinite(hits["range"]).sum(axis=1)
        )
        best: Floats = tried[np.argsort(-scores, kind="stable")[:_SURVIVORS]]
        nearby = best[:, None] + spread * stream.normal(size=(_SURVIVORS, 8, 4))
        tried = np.vstack([best, nearby.reshape(-1, 4)])
    return best

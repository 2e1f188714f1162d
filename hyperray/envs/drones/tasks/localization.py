"""Localization: the autopilot flies a route, and estimators say where the drone is."""

import math
from dataclasses import dataclass
from typing import Annotated, ClassVar

import numpy as np

from hyperray.core.arrays import Array, Arrays
from hyperray.core.errors import InputError
from hyperray.core.settings import Checked, positive, whole
from hyperray.envs.drones.draw import Draw
from hyperray.envs.drones.now import Now, length
from hyperray.envs.drones.settings import PRESETS, Settings
from hyperray.envs.drones.task import Outcome, Setpoint, Task
from hyperray.planning.surroundings import directions

MAX_WAYPOINTS = 64
_SPACING, _LONGEST_LEG, _SLOPE = 1.0, 1.3, 0.6  # metres between any two, metres, radians
_ROOM, _LEG_POINTS, _PROPOSALS = 0.2, 5, 24
_REACHED = 0.25
_FASTEST = 1.0  # beyond this the autopilot swings wide of the room that a leg has


@dataclass(kw_only=True)
class Localization(Task, Checked):
    """Succeeds by visiting all `waypoints`, of which the first is the start. There is no action.

    The drone holds the first for `hover_steps`, and then flies at about `speed` m/s.
    """

    waypoints: Annotated[int, whole(1, MAX_WAYPOINTS)] = 8
    hover_steps: Annotated[int, whole(0)] = 0
    speed: Annotated[float, positive(_FASTEST)] = 0.75

    defaults: ClassVar = {
        **PRESETS["x500_fpv_imu"],
        "draw_drone": False,
        "command": "position",
        "autopilot": True,
        "bounds": "travel",
        "size": (320, 240),
        "frame_every": 4,
        "state": "Imu.FrameAge",
    }
    piloted = True
    plans_ahead = 1
    privileged = "Waypoint"
    meanings: ClassVar = {"Waypoint": ("m", "episode")}

    def setup(self, settings: Settings, radius: float) -> None:
        if settings.agents > 1:
            raise InputError(f"Localization flies one drone, not agents={settings.agents}")

    def plan(self, draw: Draw) -> Arrays:
        route = np.zeros((len(draw), self.waypoints, 3))
        draw.require_clear(route[:, 0], draw.radius[:, 0] + _ROOM)
        for number in range(1, self.waypoints):
            few, rows = draw.survivors()
            route[rows, number] = self._next(few, route[rows, :number])
            draw.valid[rows] = few.valid
        return {"route": route, "visited": np.ones(len(draw), np.int64)}

    def _next(self, draw: Draw, route: Array) -> Array:
        """The first of several random points that is new, and that a clear straight leg reaches."""
        shares = draw.uniform(f"leg {route.shape[1]}", 0, 1, _PROPOSALS, 3)
        ways = directions(math.tau * shares[..., 0], _SLOPE * (2 * shares[..., 1] - 1))
        ways *= _SPACING + (_LONGEST_LEG - _SPACING) * shares[..., 2:]
        ends = route[:, -1:] + ways
        fit = length(ends[:, :, None] - route[:, None]).min(axis=2) >= _SPACING
        if draw.site is not None:
            space, room = draw.site.space, np.broadcast_to(draw.radius + _ROOM, fit.shape)
            if space.has_rooms:  # not over the walls of a house that has no roof
                placed, (low, high) = draw.to_scene(ends), space.box
                fit &= (np.minimum(placed - low, high - placed) >= room[..., None]).all(axis=2)
            for back in np.arange(_LEG_POINTS) / _LEG_POINTS:
                points = draw.to_scene(ends - back * ways)[fit]
                fit[fit.copy()] = space.probe.clearance(points, room[fit] + 0.01) >= room[fit]
        draw.require(fit.any(axis=1))
        chosen: Array = ends[np.arange(len(ends)), fit.argmax(axis=1)]
        return chosen

    def _current(self, now: Now) -> Array:
        return np.minimum(now["visited"], self.waypoints - 1) * (now.steps >= self.hover_steps)

    def _waypoint(self, now: Now, number: Array) -> Array:
        return np.take_along_axis(now["route"], number[:, None, None], axis=1)[:, 0]

    def target(self, now: Now) -> Setpoint:
        return Setpoint(self._waypoint(now, self._current(now)))

    def outcome(self, before: Now, now: Now, crashed: Array) -> Outcome:
        current = self._current(now)
        near = length(self._waypoint(now, current) - now.position) < _REACHED
        now["visited"] += near & (current == now["visited"])
        pose = now.to_scene(now.state[:, :7])
        return Outcome(0.0 * now.steps, now["visited"] == self.waypoints, info={"pose": pose})

    def blocks(self, now: Now) -> Arrays:
        return {"Waypoint": self._waypoint(now, self._current(now))}

    def expert(self, now: Now) -> Setpoint:
        """Is drawn along the leg, and looks down it. At either end of the route it holds still."""
        current = self._current(now)
        end = self._waypoint(now, current)
        leg = end - self._waypoint(now, np.maximum(current - 1, 0))
        offset = end - now.position
        under_way = (current == now["visited"])[:, None]
        velocity = offset * (self.speed / np.maximum(length(offset), 1e-6))[:, None]
        return Setpoint(
            np.where(under_way, now.position, end),
            velocity * under_way,
            yaw=np.arctan2(leg[:, 1], leg[:, 0]),
        )

    def summary(self, now: Now) -> Arrays:
        return {"waypoints": now["visited"]}

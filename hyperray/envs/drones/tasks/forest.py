"""Forest: cross a wood at a commanded speed, under its canopy."""

from dataclasses import dataclass
from typing import Annotated, ClassVar, cast

import numpy as np

from hyperray.core.arrays import Array, Arrays
from hyperray.core.settings import Checked, real
from hyperray.envs.drones.draw import Draw
from hyperray.envs.drones.now import Now, length, turned
from hyperray.envs.drones.settings import spanning
from hyperray.envs.drones.task import Outcome, Setpoint, Task
from hyperray.planning.surroundings import directions

_PROFILE_POINTS = 17
_LOOK_AHEAD = 8.0  # metres along the course, to the point that the command aims at
_HALF_WIDTH, _HEADROOM = 10.0, 3.0  # of the corridor around the course
_LEAST_PACE = 0.9  # the share of the commanded speed that a crossing must average
_CLEAR_SECONDS = 0.6  # of flight straight ahead, at the start
_NEAR = 1.0  # metres from an obstacle, within which the reward falls
_END_REWARD = 2.0
# The expert's choices of way, in radians from the commanded one, and where it tests each.
_TURNS, _RISES = (
    each.ravel() for each in np.meshgrid(np.linspace(-0.6, 0.6, 13), (-0.12, 0, 0.12))
)
_WAYS, _TESTED_SECONDS = directions(_TURNS, _RISES), np.linspace(0.06, 1, 16)


@dataclass(kw_only=True)
class Forest(Task, Checked):
    """Succeeds `distance` metres ahead, at a mean of 90% of the commanded speed or more.

    `speed` is in m/s: one number, or a (low, high) that each episode draws from.
    """

    speed: Annotated[float | tuple[float, float], spanning(0.1, 50)] = 7.0
    distance: Annotated[float, real(1, 1000)] = 60.0

    defaults: ClassVar = {
        "drones": "racer",
        "command": "velocity",
        "action_scale": (18, 8, 4, 1.5),
        "dt": 0.025,
        "start": "hover",
        "bounds": {"position": None, "velocity": None},
        "seconds": 120.0,
        "scenes": "forest:0-3",
        "altitude": (1.5, 2.5),
        "outputs": "depth",
        "size": (48, 32),
        "fov": 90.0,
        "far": 12.0,
        "camera_tilt": 15.0,
        "state": "Command.LinearVelocityBodyFrame.OrientationWorldZ",
    }
    rate = 20
    privileged = "Command.Ranges.Progress"
    meanings: ClassVar = {
        "Command": ("m/s", "heading"),
        "Ranges": ("s, at the commanded speed", "heading"),
        "Progress": ("share of the distance, then of the time", None),
    }

    def plan(self, draw: Draw) -> Arrays:
        speed = draw.uniform("speed", *np.broadcast_to(self.speed, 2))
        course = np.linspace(0, self.distance + _LOOK_AHEAD, _PROFILE_POINTS)[:, None] * (1, 0, 0)
        course = np.tile(course, (len(draw), 1, 1))
        if draw.site and (space := draw.site.space).terrain:
            placed, margin = draw.to_scene(course), np.array([[_HALF_WIDTH], [-_HALF_WIDTH]])
            low, high = space.box[:, :2] + margin
            draw.require((placed[..., :2] > low) & (placed[..., :2] < high))
            ground = space.ground(placed[draw.valid])
            course[draw.valid, :, 2] = ground - ground[:, :1]
            draw.require(np.isfinite(course))
        way = np.nan_to_num(course[:, 1] / length(course[:, 1])[:, None])
        draw.state[..., 7:10] = (speed[:, None] * way)[:, None]
        run = speed[:, None, None] * way[:, None] * np.linspace(0, _CLEAR_SECONDS, 12)[:, None]
        draw.require_clear(run, draw.radius[:, :1] + 0.3)
        return {"speed": speed, "heights": np.nan_to_num(course[..., 2])}

    def _course_height(self, now: Now, along: Array) -> Array:
        """It keeps the height over the ground at which the drone starts."""
        steps = (_PROFILE_POINTS - 1) * along / (self.distance + _LOOK_AHEAD)
        steps = np.clip(np.nan_to_num(steps), 0, _PROFILE_POINTS - 1.001)[:, None]
        first = np.floor(steps).astype(np.int64)
        low, high = (np.take_along_axis(now["heights"], first + n, axis=1) for n in (0, 1))
        return (low + (high - low) * (steps - first))[:, 0]  # type: ignore[no-any-return]

    def marker(self, now: Now) -> Array:
        along = now.position[:, 0] + _LOOK_AHEAD
        return np.stack([along, now.station[:, 1], self._course_height(now, along)], axis=1)

    def target(self, now: Now) -> Setpoint:
        way = self.marker(now) - now.position
        velocity = way * (now["speed"] / length(way))[:, None]
        return Setpoint(velocity=velocity, yaw=np.arctan2(way[:, 1], way[:, 0]))

    def outcome(self, before: Now, now: Now, crashed: Array) -> Outcome:
        x, y, z = (now.position[:, axis] for axis in range(3))
        has_strayed = (abs(y) > _HALF_WIDTH) | (z > self._course_height(now, x) + _HEADROOM)
        has_crossed = x >= self.distance
        is_late = before.time * _LEAST_PACE * now["speed"] > self.distance
        failed = has_strayed | is_late
        lag = length(now.velocity - self.target(now).velocity) / now["speed"]
        gap = now.clearance(now.position, _NEAR + now["radius"]) - now["radius"]
        askew = 1 - np.cos(now.yaw - self.target(now).yaw)
        reward = (
            now.dt * (2 - 2 * lag - askew - 3 * (1 - gap / _NEAR) ** 2) + _END_REWARD * has_crossed
        )
        return Outcome(
            np.where(crashed | failed, -_END_REWARD, reward), has_crossed, has_crossed, failed
        )

    def summary(self, now: Now) -> Arrays:
        return {
            "distance": now.position[:, 0],
            "speed": now.position[:, 0] / np.maximum(now.time, now.dt),
        }

    def blocks(self, now: Now) -> Arrays:
        reach = now["speed"][:, None]
        ranges = now.raycast(
            now.position[:, None], turned(0 * reach[..., None] + _WAYS, now.yaw), reach
        )
        shares = now.position[:, 0], now.time * _LEAST_PACE * now["speed"]
        return {
            "Command": turned(cast("Array", self.target(now).velocity), -now.yaw),
            "Ranges": np.minimum(ranges / reach, 1),
            "Progress": np.stack(shares, axis=1) / self.distance,
        }

    def expert(self, now: Now) -> Setpoint:
        """Of some swerves, it takes the least that keeps clear for the next second."""
        wanted, speed = self.target(now), now["speed"][:, None, None]
        climb = wanted.velocity[:, None] * np.array([0, 0, 1])  # type: ignore[index]
        choices = turned(speed * _WAYS, wanted.yaw) + climb  # type: ignore[arg-type]
        # The velocity follows a command with a lag of about this many seconds.
        coasting = (0.35 * -np.expm1(-_TESTED_SECONDS / 0.35))[:, None]
        paths = now.velocity[:, None, None] * coasting + choices[:, :, None] * (
            _TESTED_SECONDS[:, None] - coasting
        )
        gaps = (
            now.clearance(now.position[:, None, None] + paths, 1.0) - now["radius"][:, None, None]
        )
        dangers = (np.maximum(0.6 - gaps, 0) ** 2 * (1.3 - _TESTED_SECONDS)).max(axis=2)
        change = length(choices - now.velocity[:, None]) / speed[:, 0]
        costs = 12 * dangers + _TURNS**2 + 4 * _RISES**2 + 0.3 * change
        best = np.take_along_axis(choices, costs.argmin(axis=1)[:, None, None], axis=1)[:, 0]
        return Setpoint(velocity=best, yaw=wanted.yaw)

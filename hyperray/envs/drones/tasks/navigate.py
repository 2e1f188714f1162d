"""Navigate: find the way to a point, often in another room."""

import math
from dataclasses import dataclass
from typing import Annotated, ClassVar

import numpy as np

from hyperray.core.arrays import Array, Arrays
from hyperray.core.errors import InputError
from hyperray.core.settings import Checked, whole
from hyperray.envs.drones.draw import Draw
from hyperray.envs.drones.now import Now, length, turned
from hyperray.envs.drones.settings import Angle, Settings, rising
from hyperray.envs.drones.task import Outcome, Setpoint, Task
from hyperray.envs.drones.tasks.distance_field import (
    DistanceField,
    DistanceFields,
    FieldSample,
    distance_field,
)
from hyperray.planning.free_space import FreeSpace

ARRIVAL_RADIUS = 0.4
MAX_GOALS = 256
_ARRIVAL_REWARD, _CRASH_REWARD = 10.0, -1.0
# The expert's speed, its turning per second, and the bearing past which it only turns.
_SPEED, _TURN_GAIN, _WIDEST_BEARING = 1.0, 2.5, 1.2


@dataclass(kw_only=True)
class Navigate(Task, Checked):
    """Succeeds within 0.4 m of the goal. The reward is progress along the shortest free path.

    That path is `distance` (low, high) metres long, and the drone starts facing within ±`bearing`
    radians of the way that the expert takes. Each scene has `goals` places to go to.
    """

    distance: Annotated[tuple[float, float], rising(0.5, 100)] = (3.0, 10.0)
    bearing: Angle = 0.7
    goals: Annotated[int, whole(1, MAX_GOALS)] = 16

    defaults: ClassVar = {
        "command": "velocity",
        "start": "hover",
        "bounds": "travel",
        "seconds": 30.0,
        "fov": 90.0,
        "state": "GoalOffset.Imu.OrientationMahonyWorldZ.ActionHistory(4)",
    }
    rate = 10
    _plot_width = 22.0
    privileged = "GoalOffset.PathDirection.PathLength"
    meanings: ClassVar = {
        "GoalOffset": ("m", "body"),
        "PathDirection": ("1", "body"),
        "PathLength": ("m", None),
    }

    def setup(self, settings: Settings, radius: float) -> None:
        self._fields, self._radius, self._clearance = DistanceFields(), radius, settings.clearance

    def prepare(self, space: FreeSpace) -> DistanceField:
        return self._fields.add(distance_field(space, self._radius, self._clearance, self.goals))

    def plan(self, draw: Draw) -> Arrays:
        field: DistanceField | None = draw.prepared
        if field is None:
            raise InputError("Navigate needs scenes=, even when it has no images to render")
        keys = np.full(len(draw), field.key)
        goals = draw.uniform("goal", 0, len(field.goals)).astype(np.int64)
        sample = self._fields.sample(keys, goals, draw.origin, draw.radius[:, 0])
        region, (nearest, farthest) = field.tables["region"], self.distance
        draw.require(sample.found & (region[sample.nodes] == region[field.goal_nodes[goals]]))
        draw.require((sample.remaining >= nearest) & (sample.remaining <= farthest))
        ahead = np.arctan2(sample.course[:, 1], sample.course[:, 0])
        draw.heading = (ahead + draw.uniform("bearing", -self.bearing, self.bearing)) % math.tau
        return {
            "chart": keys,
            "goal_number": goals,
            "destination": field.goals[goals],  # in the scene's frame
            "shortest": sample.remaining,
            "remaining": sample.remaining,
            "flown": np.zeros(len(draw)),
            "arrived": np.zeros(len(draw), np.bool_),
            "spoilt": np.zeros(len(draw), np.bool_),
        }

    def _sample(self, now: Now) -> FieldSample:
        place = now.to_scene(now.position)
        return self._fields.sample(now["chart"], now["goal_number"], place, now["radius"])

    def _remaining(self, now: Now) -> Array:
        """In a nook that the field lacks, it stays what it last was."""
        sample = self._sample(now)
        return np.where(sample.found, sample.remaining, now["remaining"])

    def marker(self, now: Now) -> Array:
        return turned(now["destination"] - now["origin"], -now["heading"])

    def target(self, now: Now) -> Setpoint:
        return Setpoint(self.marker(now))

    def outcome(self, before: Now, now: Now, crashed: Array) -> Outcome:
        earlier, later, flying = self._remaining(before), self._remaining(now), ~now["arrived"]
        arriving = flying & ~crashed & (length(self.marker(now) - now.position) < ARRIVAL_RADIUS)
        # A drone may start away from the spawn point, which is all that the plan measured.
        now["shortest"] = np.where(before.steps == 0, earlier, now["shortest"])
        now["flown"] += np.where(flying, np.nan_to_num(length(now.position - before.position)), 0)
        now["remaining"], now["spoilt"] = later, crashed
        now["arrived"] |= arriving
        reward = flying * (earlier - later) + _ARRIVAL_REWARD * arriving
        return Outcome(np.where(crashed, _CRASH_REWARD, reward), now["arrived"], now["arrived"])

    def _course(self, now: Now) -> Array:
        """The way to fly, in the episode's frame; off the field, straight at the goal."""
        sample, offset = self._sample(now), self.marker(now) - now.position
        straight = offset / np.maximum(length(offset), 1e-9)[:, None]
        return np.where(sample.found[:, None], turned(sample.course, -now["heading"]), straight)

    def blocks(self, now: Now) -> Arrays:
        return {
            "GoalOffset": now.to_body(self.marker(now) - now.position),
            "PathDirection": now.to_body(self._course(now)),
            "PathLength": now["remaining"][:, None],
        }

    def expert(self, now: Now) -> Setpoint:
        """Turns toward its course, and flies it only as far as it is in view."""
        course = self._course(now)
        ahead = turned(course, -now.yaw)
        bearing, level = np.arctan2(ahead[:, 1], ahead[:, 0]), length(ahead[:, :2])
        # A steep course has no bearing to speak of.
        bearing = bearing * np.minimum(2 * level, 1)
        pace = _SPEED * np.maximum(1 - (bearing / _WIDEST_BEARING) ** 2, 0) * ~now["arrived"]
        return Setpoint(velocity=course * pace[:, None], yaw_rate=_TURN_GAIN * bearing)

    def summary(self, now: Now) -> Arrays:
        efficiency = now["shortest"] / np.maximum(np.maximum(now["flown"], now["shortest"]), 1e-9)
        return {
            "spl": efficiency * (now["arrived"] & ~now["spoilt"]),
            "shortest_path": now["shortest"],
            "path_length": now["flown"],
            "distance": now["remaining"],
        }

"""TargetFrame: return to where a picture was taken. PositionHold: stay there."""

import dataclasses
import math
from dataclasses import dataclass
from typing import Annotated, ClassVar

import numpy as np

from hyperray.core.arrays import Array, Arrays
from hyperray.core.errors import InputError
from hyperray.core.rigid import IDENTITY_POSE, multiply, quaternion_of, rotate
from hyperray.core.settings import Share, real
from hyperray.envs.drones.draw import Draw
from hyperray.envs.drones.now import Now, length, turned, yaw_quaternion
from hyperray.envs.drones.rewards import REWARDS, Reward
from hyperray.envs.drones.settings import Angle, Bounds, Settings, rising
from hyperray.envs.drones.task import Outcome, Setpoint
from hyperray.envs.drones.tasks.hover import StationKeeping
from hyperray.planning.surroundings import crosses_edge, directions

_NEAR, _ALIGNED = 0.25, math.radians(15)
_ROOM, _WAY_POINTS = 0.3, 4
_SLOPE = 0.6  # radians between the level and the way to the goal, at most
_VIEW_RAYS = 4, 5  # rows and columns
_LEAST_EDGES = 6  # among the 31 pairs of neighbouring rays; a bare wall has none
# Per second, on top of the controller's own pull. It keeps a pushed drone near enough.
_HOLD_GAIN = 1.2
# The dense reward would be flat at the farthest starts.
_REWARD = dataclasses.replace(REWARDS["dense"], position=0.6)


@dataclass(kw_only=True)
class Homing(StationKeeping):
    """Succeeds within 0.25 m and 15° of the goal's pose for the last second.

    Half of the goal's view is `view_depth` metres away or more, and it is no bare wall; 0 takes
    any view. Its camera is turned by ±`goal_pitch`, then ±`goal_roll`, and its gain is 1 ±
    `goal_mismatch`.
    """

    reward: Reward | str = _REWARD
    view_depth: Annotated[float, real(0, 1000)] = 1.5
    goal_pitch: Angle = 0.0
    goal_roll: Angle = 0.0
    goal_mismatch: Share = 0.0

    defaults: ClassVar = {
        "command": "velocity",
        "start": "hover",
        "bounds": Bounds(position=1.5),
        "fov": 80.0,
        "state": "Imu.OrientationMahonyWorldZ.ActionHistory(4)",
    }
    rate = 10
    plans_ahead = 2  # each costs a frame
    privileged = "GoalOffset"
    meanings: ClassVar = {"GoalOffset": ("m", "body")}

    def setup(self, settings: Settings, radius: float) -> None:
        mount, *others = settings.drones[0].cameras
        if others:
            raise InputError(f"{type(self).__name__} takes one camera, not {1 + len(others)}")
        camera = settings.camera
        self._mount = np.divide(mount.quaternion, np.linalg.norm(mount.quaternion))
        wide = math.tan(math.radians(mount.fov or camera.fov or 90) / 2)
        self._half_view = np.array([wide, wide * camera.height / camera.width])
        left, up = np.meshgrid(*(np.linspace(-1, 1, n) * (1 - 1 / n) for n in _VIEW_RAYS[::-1]))
        fan = np.stack([1 + 0 * up, left * wide, up * self._half_view[1]], axis=-1)
        self._fan = rotate(self._mount, fan / length(fan)[..., None])

    def plan(self, draw: Draw) -> Arrays:
        draw.require_clear(draw.station, draw.radius + _ROOM)
        pitch = quaternion_of(np.outer(draw.uniform("pitch", -1, 1), (0, self.goal_pitch, 0)))
        roll = quaternion_of(np.outer(draw.uniform("roll", -1, 1), (self.goal_roll, 0, 0)))
        return super().plan(draw) | {
            "goal_pose": np.tile(IDENTITY_POSE, (len(draw), 1)),
            "goal_turn": multiply(roll, pitch),
            "goal_gain": 1 + self.goal_mismatch * draw.uniform("mismatch", -1, 1),
        }

    def require_view(self, draw: Draw, overlap: float = 0.0) -> None:
        """Refuse dull goals, and starts that have less than that share of the goal's view."""
        few, rows = draw.survivors()
        if few.site is None or not len(few):
            return
        eyes = few.station[:, :, None, None]
        fans = np.broadcast_to(self._fan, (*few.station.shape[:2], *self._fan.shape))
        hits = few.site.space.probe.raycast(few.to_scene(eyes), turned(fans, few.heading))
        if self.view_depth:
            few.require((hits["range"] >= self.view_depth).mean(axis=(2, 3)) >= 0.5)
            few.require(_edges(hits, axis=2) + _edges(hits, axis=3) >= _LEAST_EDGES)
        start = few.state[:, :, None, None].astype(np.float64)
        ways = eyes + fans * np.minimum(hits["range"], 1e3)[..., None] - start[..., :3]
        seen = rotate(multiply(start[..., 3:7], self._mount) * (1, -1, -1, -1), ways)
        within = (abs(seen[..., 1:]) <= seen[..., :1] * self._half_view).all(axis=-1)
        few.require(within.mean(axis=(2, 3)) >= overlap)
        draw.valid[rows] = few.valid

    def outcome(self, before: Now, now: Now, crashed: Array) -> Outcome:
        errors = self.summary(now)
        there = (errors["distance"] < _NEAR) & (errors["angle"] < _ALIGNED)
        return self.rewarded(before, now, crashed, self.held(now, there))

    def blocks(self, now: Now) -> Arrays:
        return {"GoalOffset": now.to_body(now.station - now.position)}

    def summary(self, now: Now) -> Arrays:
        angle = 2 * np.arccos(np.minimum(abs(now.quaternion[:, 0].astype(np.float64)), 1))
        return {"distance": length(now.position - now.station), "angle": angle}


@dataclass(kw_only=True)
class TargetFrame(Homing):
    """Starts `distance` (low, high) metres from the goal, and turned by ±`turn` radians.

    At least the share `overlap` of what the goal shows lies in the start's field of view.
    """

    distance: Annotated[tuple[float, float], rising()] = (0.4, 1.0)
    turn: Angle = 0.5
    overlap: Share = 0.6

    def setup(self, settings: Settings, radius: float) -> None:
        super().setup(settings, radius)
        if (farthest := self.distance[1]) > (settings.bounds.position or math.inf):
            raise InputError(
                f"distance reaches {farthest:g} m, past the position bound of "
                f"{settings.bounds.position:g} m; give wider bounds= too"
            )

    def plan(self, draw: Draw) -> Arrays:
        agents = draw.state.shape[1]
        way = directions(
            draw.uniform("side", 0, math.tau, agents),
            draw.uniform("slope", -_SLOPE, _SLOPE, agents),
        )
        offset = way * draw.uniform("distance", *self.distance, agents, 1)
        turn = yaw_quaternion(draw.uniform("turn", -self.turn, self.turn, agents))
        draw.state[..., :3] = draw.station + offset
        draw.state[..., 3:7] = multiply(turn, draw.state[..., 3:7])
        self.require_view(draw, self.overlap)
        shares = np.linspace(0, 1, _WAY_POINTS + 1)[1:, None]
        path = draw.station[:, :, None] + offset[:, :, None] * shares
        draw.require_clear(path, draw.radius[..., None] + _ROOM)
        self.require_recovery(draw)
        return super().plan(draw)


@dataclass(kw_only=True)
class PositionHold(Homing):
    """Starts at the goal, under a steady `push` of (low, high) m/s² from any direction."""

    push: Annotated[tuple[float, float], rising()] = (0.5, 1.2)

    def plan(self, draw: Draw) -> Arrays:
        draw.state[..., :3] = draw.station
        self.require_view(draw)
        self.require_recovery(draw)
        way = directions(draw.uniform("side", 0, math.tau), np.arcsin(draw.uniform("rise", -1, 1)))
        return super().plan(draw) | {"push": way * draw.uniform("push", *self.push, 1)}

    def expert(self, now: Now) -> Setpoint:
        """Answers only the drift, which the images show, and not the push itself."""
        return Setpoint(now.station, _HOLD_GAIN * (now.station - now.position), yaw=0.0)


def _edges(hits: Arrays, axis: int) -> Array:
    """How many rays of each fan meet another surface than the next along that axis."""
    rays = np.arange(hits["range"].shape[axis])
    first, second = ({n: a.take(i, axis) for n, a in hits.items()} for i in (rays[:-1], rays[1:]))
    count: Array = crosses_edge(first, second).sum(axis=(2, 3))
    return count

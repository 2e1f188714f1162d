"""Race: laps of a track, as fast as can be."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, ClassVar

import numpy as np

from hyperray.core.arrays import Array, Arrays
from hyperray.core.errors import InputError
from hyperray.core.files import PathLike
from hyperray.core.settings import Checked, positive, real, whole
from hyperray.envs.drones.draw import Draw
from hyperray.envs.drones.now import Now, length, turned, yaw_quaternion
from hyperray.envs.drones.settings import Settings, spanning
from hyperray.envs.drones.task import Outcome, Setpoint, Task
from hyperray.envs.drones.tasks.gate import SHAPES, TUBE, ring_gate
from hyperray.envs.drones.tasks.race_track import MAX_GATES, drawn_track, read_track
from hyperray.planning.free_space import FreeSpace
from hyperray.scene.asset import Asset

_AHEAD = np.array([1.0, 0.0, 0.0])
_RUN_UP, _WAY_POINTS, _WAY_ROOM = 3.0, 6, 0.5
_GATE_REWARD, _CRASH_COST = 3.0, 0.1
# For each second: the cost of a squared rad/s, of looking away, and of a squared change of action.
_SPIN_COST, _FACING_COST, _CHANGE_COST = 0.02, 1.0, 2.0
_EXPERT_SPEED, _EXPERT_LEAD = 4.0, 0.45


@dataclass(kw_only=True)
class Race(Task, Checked):
    """Succeeds by passing every gate in order, for `laps` laps.

    Each episode draws a loop of so many `gates` and a `lap` of (low, high) metres, unless `track`
    names a file. `opening` is a gate's width. Progress earns the most at `top_speed`.
    """

    track: PathLike | Mapping[str, object] | None = None
    gates: Annotated[int, whole(3, MAX_GATES)] = 7
    lap: Annotated[tuple[float, float], spanning(5, 10_000)] = (60.0, 90.0)
    laps: Annotated[int, whole(1, 1000)] = 2
    opening: Annotated[float, real(0.1, 100)] = 1.5
    top_speed: Annotated[float, positive(100)] = 9.5

    defaults: ClassVar = {
        "drones": "racer",
        "command": "rates",
        "frame_skip": 2,
        "start": "hover",
        "bounds": {"position": None, "velocity": 50},
        "seconds": 60.0,
        "scenes": "builtin:field",
        "altitude": (1.5, 3.0),
        "outputs": (),
        "fov": 110.0,
        "camera_tilt": 25.0,
        "state": "Gates.GateAxis.LinearVelocityBodyFrame.OrientationWorldZ.AngularVelocity"
        ".ActionHistory(3)",
    }
    privileged = "Gates.GateAxis.LinearVelocityBodyFrame.OrientationWorldZ"
    meanings: ClassVar = {
        "Gates": ("m, then 1; for the next two", "body"),
        "GateAxis": ("m", "body"),
    }

    def setup(self, settings: Settings, radius: float) -> None:
        self._given = None if self.track is None else read_track(self.track)
        self._count = self.gates if self._given is None else len(self._given)
        varied = settings.variation
        shapes = SHAPES if varied.object_shape else SHAPES[1:2]
        frames = [ring_gate(self.opening / 2, sides, bool(varied.object_color)) for sides in shapes]
        self._assets = [frames[number % len(frames)] for number in range(self._count)]

    def assets(self) -> Sequence[Asset]:
        return self._assets

    def prepare(self, space: FreeSpace) -> None:
        if self._given is not None and space.terrain:
            for number in np.flatnonzero(self._given[:, 2] < space.ground(self._given[:, :3])):
                raise InputError(f"gate {number + 1} of the track is under the ground; +Z is up")

    def plan(self, draw: Draw) -> Arrays:
        if self._given is None:
            gates = drawn_track(draw, self.gates, self.lap)
        else:
            gates = np.tile(self._given, (len(draw), 1, 1))
        facing = gates[:, 0, 3].copy()
        start = gates[:, 0, :3] - _RUN_UP * turned(np.tile(_AHEAD, (len(draw), 1)), facing)
        if self._given is not None:
            draw.origin, draw.heading = start, facing
        elif draw.site:
            drops = draw.raycast(0 * start, (0, 0, -1))
            draw.require(np.isfinite(drops))
            draw.origin = draw.origin + np.outer(start[:, 2] - drops.clip(max=1e3), (0, 0, 1))
        places, headings = (
            turned(gates[..., :3] - start[:, None], -facing),
            gates[..., 3] - facing[:, None],
        )
        draw.require_clear(places, self.opening / 2 + 2 * TUBE)
        legs = np.roll(places, -1, axis=1) - places
        if self._given is None and draw.site:
            draw.require(np.isfinite(draw.raycast(places, (0, 0, -1))))
            shares = np.linspace(0, 1, _WAY_POINTS, endpoint=False)[1:, None]
            draw.require_clear(places[:, :, None] + legs[:, :, None] * shares, _WAY_ROOM)
            draw.require_sight(places, places + legs)
        return {
            "gates": np.dstack([places, headings]),
            "lap_length": length(legs).sum(axis=1),
            "passed": np.zeros(len(draw), np.int64),
            # When the first lap and the present one began, and the shortest so far.
            **{name: np.zeros(len(draw)) for name in ("race_start", "lap_start", "best_lap")},
        }

    def _gate(self, now: Now, ahead: int = 0) -> tuple[Array, Array]:
        """The position and the heading of the next, or of one after it."""
        number = (now["passed"] + ahead) % self._count
        gate = np.take_along_axis(now["gates"], number[:, None, None], axis=1)[:, 0]
        return gate[:, :3], gate[:, 3]

    def _is_done(self, now: Now) -> Array:
        return now["passed"] > self.laps * self._count

    def poses(self, now: Now) -> Array:
        return np.concatenate([now["gates"][..., :3], yaw_quaternion(now["gates"][..., 3])], -1)

    def outcome(self, before: Now, now: Now, crashed: Array) -> Outcome:
        (place, heading), racing = self._gate(now), ~self._is_done(now)
        start, end = (turned(at.position - place, -heading) for at in (before, now))
        crossed = racing & (start[:, 0] < 0) & (end[:, 0] >= 0)
        share = -start[:, :1] / np.maximum(end[:, :1] - start[:, :1], 1e-12)
        # Within 1 it has either passed, or hit the frame.
        error = length((start + share * (end - start))[:, 1:]) / (0.55 * self.opening + TUBE)
        is_within = error < 1
        through, missed = crossed & is_within & ~crashed, crossed & ~is_within
        self._keep_time(now, through, before.time + share[:, 0] * now.dt)
        now["passed"] += through

        progress = length(start) - length(end)
        progress = np.minimum(progress, 2 * self.top_speed * now.dt - progress)
        toward = now.to_body(place - now.position)
        away = 1 - toward[:, 0] / np.maximum(length(toward[:, :2]), 1.0)
        cost = _SPIN_COST * length(now.rates) ** 2 + _FACING_COST * away
        cost = cost + _CHANGE_COST * length(now.action - before.action) ** 2
        reward = racing * (np.where(through, _GATE_REWARD * (1 - error), progress) - cost * now.dt)
        done = self._is_done(now)
        # A cost that was high at any speed would keep a beginner from the first gate.
        failure = -1 - _CRASH_COST * np.nan_to_num(length(now.velocity)).clip(0, 20) ** 2
        return Outcome(np.where(crashed | missed, failure, reward), done, done, missed)

    def _keep_time(self, now: Now, through: Array, moment: Array) -> None:
        """A lap runs from the first gate to the first gate."""
        at_line = through & (now["passed"] % self._count == 0)
        lap, best = moment - now["lap_start"], now["best_lap"]
        is_best = at_line & (now["passed"] > 0) & ((best == 0) | (lap < best))
        now["best_lap"] = np.where(is_best, lap, best)
        now["lap_start"] = np.where(at_line, moment, now["lap_start"])
        now["race_start"] = np.where(at_line & (now["passed"] == 0), moment, now["race_start"])

    def summary(self, now: Now) -> Arrays:
        laps = np.maximum(now["passed"] - 1, 0) // self._count
        seconds = now["lap_start"] - now["race_start"]
        return {
            "gates": now["passed"],
            "laps": laps,
            "lap_time": seconds / np.maximum(laps, 1),
            "best_lap_time": now["best_lap"],
            "speed": laps * now["lap_length"] / np.maximum(seconds, 1e-9),
        }

    def blocks(self, now: Now) -> Arrays:
        parts = []
        for place, heading in (self._gate(now), self._gate(now, 1)):
            normal = turned(0 * place + _AHEAD, heading)
            parts += [now.to_body(place - now.position), now.to_body(normal)]
        across = parts[0] - parts[1] * (parts[0] * parts[1]).sum(axis=1)[:, None]
        nearby = across / np.maximum(length(across), 1)[:, None]
        return {"Gates": np.concatenate(parts, axis=1), "GateAxis": nearby}

    def marker(self, now: Now) -> Array:
        return self._gate(now)[0]

    def expert(self, now: Now) -> Setpoint:
        """Unhurried. It aims at the gate's axis, ever nearer to the gate as it comes closer."""
        place, heading = self._gate(now)
        offset, normal = place - now.position, turned(0 * place + _AHEAD, heading)
        along = (offset * normal).sum(axis=1)[:, None]
        way = offset - normal * (_EXPERT_LEAD * abs(along) - 0.3)
        way = way / np.maximum(length(way), 1e-6)[:, None]
        velocity = _EXPERT_SPEED * way * ~self._is_done(now)[:, None]
        sideways = now.velocity - way * (now.velocity * way).sum(axis=1)[:, None]
        return Setpoint(None, velocity, -2 * sideways, np.arctan2(way[:, 1], way[:, 0]))

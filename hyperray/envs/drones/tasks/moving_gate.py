"""MovingGate: fly through a gate that rises and falls."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, ClassVar

import numpy as np

from hyperray.core.arrays import Array, Arrays
from hyperray.core.files import PathLike
from hyperray.core.settings import Checked
from hyperray.drone.surroundings import at_rest
from hyperray.envs.drones.draw import Draw
from hyperray.envs.drones.now import Now, length, turned, yaw_quaternion
from hyperray.envs.drones.settings import Angle, Settings, rising
from hyperray.envs.drones.task import Outcome, Setpoint, Task
from hyperray.envs.drones.tasks.gate import SHAPES, one_in_use, ring_gate
from hyperray.scene.asset import Asset
from hyperray.scene.asset_files import load_asset

PASS_RADIUS = 0.4
_PASS_REWARD, _FAILURE_REWARD = 10.0, -1.0
_UP = np.array([0.0, 0.0, 1.0])
_SLANT = 0.3  # radians between the gate's normal and the way to it, at most
_SLOPE = 0.3  # and between that way and the level
_GATE_ROOM, _WAY_ROOM, _RUN_OUT, _WAY_POINTS = 0.03, 0.25, 0.3, 12
# The expert's speed, and how hard it steers: per second toward the gate's height and bearing.
_SPEED, _CLIMB_GAIN, _TURN_GAIN = 1.2, 2.0, 2.0
# From this far it stops following the gate's every move, and this near it stops turning.
_FOLLOW_DISTANCE, _COMMIT_DISTANCE = 1.5, 0.6
_LANE = 0.15  # several agents pass this far to either side of the axis


@dataclass(kw_only=True)
class MovingGate(Task, Checked):
    """Succeeds by crossing the gate's plane within 0.4 m of its axis.

    Ranges are (low, high), in metres and Hz. The gate starts within ±`bearing` radians of the
    drone's heading. `gate` is an Asset or a model file, whose +X is its normal.
    """

    gate: Asset | PathLike | None = None
    distance: Annotated[tuple[float, float], rising(0.5)] = (2.0, 5.0)
    amplitude: Annotated[tuple[float, float], rising()] = (0.2, 0.6)
    frequency: Annotated[tuple[float, float], rising()] = (0.1, 0.4)
    bearing: Angle = 0.55

    defaults: ClassVar = {
        "command": "velocity",
        "start": "hover",
        "bounds": "travel",
        "seconds": 10.0,
        "fov": 80.0,
        "state": "Imu.OrientationMahonyWorldZ.ActionHistory(4)",
    }
    rate = 10
    privileged = "GateOffset.GateVelocity.GatePhase"
    meanings: ClassVar = {
        "GateOffset": ("m", "scene"),
        "GateVelocity": ("m/s", "scene"),
        "GatePhase": ("sine, cosine", None),
        "GateOffsetBodyFrame": ("m", "body"),
    }

    def setup(self, settings: Settings, radius: float) -> None:
        varied = settings.variation
        if self.gate is None:
            shapes = SHAPES if varied.object_shape else SHAPES[:1]
            self._assets = [
                ring_gate(PASS_RADIUS + radius, sides, bool(varied.object_color))
                for sides in shapes
            ]
        else:
            self._assets = [self.gate if isinstance(self.gate, Asset) else load_asset(self.gate)]
        bounds = np.vstack([at_rest(asset).bounds for asset in self._assets])
        self._depth, self._width, self._height = abs(bounds).max(axis=0)

    def assets(self) -> Sequence[Asset]:
        return self._assets

    def plan(self, draw: Draw) -> Arrays:
        bearing = draw.uniform("bearing", -self.bearing, self.bearing)
        slope = draw.uniform("slope", -_SLOPE, _SLOPE)
        way = turned(np.stack([np.cos(slope), 0 * slope, np.sin(slope)], axis=1), bearing)
        nearest, farthest = self.distance
        beyond = _RUN_OUT + _WAY_ROOM
        free = draw.raycast(0 * way, way, farthest + beyond) - beyond
        draw.require(free >= nearest)
        centre = way * draw.uniform("distance", nearest, free.clip(nearest, farthest))[:, None]
        yaw = bearing + draw.uniform("slant", -_SLANT, _SLANT)
        amplitude = draw.uniform("amplitude", *self.amplitude)
        draw.require_clear(centre, min(self._width, self._height))
        few, rows = draw.survivors()
        if len(few) and draw.site is not None:
            amplitude[rows] = self._swing(few, centre[rows], yaw[rows], amplitude[rows])
            self._require_room(few, centre[rows], yaw[rows], amplitude[rows])
            draw.valid[rows] = few.valid
        shapes = draw.uniform("shape", 0, len(self._assets)).astype(np.int64)
        return ({"shape": shapes} if len(self._assets) > 1 else {}) | {
            "centre": centre,
            "gate_yaw": yaw,
            "amplitude": amplitude,
            "pace": math.tau * draw.uniform("frequency", *self.frequency),
            "phase": draw.uniform("phase", 0, math.tau),
            "passed": np.zeros(len(draw), np.bool_),
        }

    def _swing(self, draw: Draw, centre: Array, yaw: Array, wanted: Array) -> Array:
        """The amplitude that the floor, the ceiling and furniture leave of the one wanted."""
        row = self._row(centre, yaw, self._width)
        reach = wanted[:, None, None] + self._height + _GATE_ROOM
        headroom = draw.raycast(row[:, :, None], [_UP, -_UP], reach).min(axis=(1, 2))
        most = headroom - self._height - _GATE_ROOM
        draw.require(most >= self.amplitude[0])
        return np.asarray(np.minimum(wanted, most.clip(0)))

    def _require_room(self, draw: Draw, centre: Array, yaw: Array, amplitude: Array) -> None:
        """On the way to the gate and a little past, wherever it is, and for all that it sweeps."""
        starts = draw.state[..., :3].astype(np.float64)
        ends = centre[:, None] + amplitude[:, None, None] * np.outer((-1, 1), _UP)
        shares = np.linspace(0, 1, _WAY_POINTS + 1)[1:] * (1 + _RUN_OUT / length(centre)[:, None])
        ways = ends[:, None] - starts[:, :, None]
        points = starts[:, :, None, None] + ways[..., None, :] * shares[:, None, None, :, None]
        draw.require_clear(points, draw.radius[:, :, None, None] + _WAY_ROOM)
        draw.require_sight(starts, centre[:, None])
        heights = np.outer(amplitude + self._height - self._depth, np.linspace(-1, 1, 9))
        row = self._row(centre, yaw, self._width - self._depth)
        draw.require_clear(row[:, :, None] + heights[:, None, :, None] * _UP, self._depth)

    def _row(self, centre: Array, yaw: Array, reach: float) -> Array:
        """(N, 5, 3) level points across the gate."""
        across = np.linspace(-1, 1, 5)[:, None] * (0, reach, 0)
        return centre[:, None] + turned(np.tile(across, (len(centre), 1, 1)), yaw)

    def _gate(self, now: Now) -> tuple[Array, Array, Array]:
        """Its position, velocity and phase."""
        phase = now["phase"] + now["pace"] * now.time
        swing = now["amplitude"][:, None] * _UP
        speed = now["pace"] * np.cos(phase)
        return now["centre"] + swing * np.sin(phase)[:, None], swing * speed[:, None], phase

    def poses(self, now: Now) -> Array:
        poses = np.concatenate([self._gate(now)[0], yaw_quaternion(now["gate_yaw"])], 1)[:, None]
        return (
            poses if len(self._assets) == 1 else one_in_use(poses, now["shape"], len(self._assets))
        )

    def outcome(self, before: Now, now: Now, crashed: Array) -> Outcome:
        start, end = (
            turned(at.position - self._gate(at)[0], -at["gate_yaw"]) for at in (before, now)
        )
        waiting = ~now["passed"]
        crossed = waiting & ((start[:, 0] < 0) != (end[:, 0] < 0))
        share = abs(start[:, :1]) / np.maximum(abs(end[:, :1] - start[:, :1]), 1e-12)
        through = crossed & (length((start + share * (end - start))[:, 1:]) < PASS_RADIUS)
        missed = crossed & ~through
        now["passed"] |= through
        progress = np.where(waiting & ~crossed, np.clip(length(start) - length(end), -1, 1), 0)
        reward = np.where(crashed | missed, _FAILURE_REWARD, progress + _PASS_REWARD * through)
        return Outcome(reward, now["passed"], now["passed"], missed)

    def blocks(self, now: Now) -> Arrays:
        place, velocity, phase = self._gate(now)
        return {
            "GateOffset": turned(place - now.position, now["heading"]),
            "GateVelocity": velocity,
            "GatePhase": np.stack([np.sin(phase), np.cos(phase)], axis=1),
            "GateOffsetBodyFrame": now.to_body(place - now.position),
        }

    def expert(self, now: Now) -> Setpoint:
        """Steers by where the gate is and how fast it rises, which successive frames show."""
        place, velocity, _ = self._gate(now)
        lane = now.station * (0, _LANE, 0) / np.maximum(length(now.station), 1e-6)[:, None]
        offset = place + lane - now.position
        distance = np.maximum(length(offset[:, :2]), 1e-6)
        near = np.minimum(_FOLLOW_DISTANCE / distance, 1)
        climb = near * (_CLIMB_GAIN * offset[:, 2] + near * velocity[:, 2])
        level = offset[:, :2] * (_SPEED / distance)[:, None]
        ahead = turned(offset, -now.yaw)
        turn = np.arctan2(ahead[:, 1], np.maximum(ahead[:, 0], _COMMIT_DISTANCE))
        wanted = np.concatenate([level, climb[:, None]], axis=1)
        flying = ~now["passed"]
        return Setpoint(velocity=wanted * flying[:, None], yaw_rate=_TURN_GAIN * turn * flying)

    def marker(self, now: Now) -> None:
        return None

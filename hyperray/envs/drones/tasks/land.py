"""Land: take off, and come down on a moving pad."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, ClassVar

import numpy as np

from hyperray.core.arrays import Array, Arrays
from hyperray.core.errors import InputError
from hyperray.core.settings import Checked, real
from hyperray.envs.drones.draw import Draw
from hyperray.envs.drones.now import Now, length, turned, yaw_quaternion
from hyperray.envs.drones.settings import Settings, spanning
from hyperray.envs.drones.task import Outcome, Setpoint, Task
from hyperray.envs.drones.tasks.gate import WHITE, one_in_use
from hyperray.scene import shapes
from hyperray.scene.asset import Asset
from hyperray.scene.material import Material
from hyperray.scene.mesh import Instance

_UP = np.array([0.0, 0.0, 1.0])
_PAD_HEIGHT, _GROUND_GAP = 0.2, 0.05
_CRUISE_HEIGHT = 0.8  # over the pad
_STAY_SECONDS = 0.5
_LANDING_REWARD, _CRASH_REWARD = 20.0, -1.0
_PATH_POINTS = 24
_BLUE, _DARK = Material((0.05, 0.2, 0.9)), Material((0.02, 0.02, 0.02))


@dataclass(kw_only=True)
class Land(Task, Checked):
    """Succeeds by standing on the pad for half a second.

    The pad drives round a circle of `circle` metres in radius at `pad_speed`, and the drone starts
    `distance` outside that. All three are (low, high).
    """

    pad_radius: Annotated[float, real(0.05, 20)] = 0.7
    pad_speed: Annotated[tuple[float, float], spanning(0, 30)] = (0.3, 1.5)
    circle: Annotated[tuple[float, float], spanning(0.1, 1000)] = (2.0, 6.0)
    distance: Annotated[tuple[float, float], spanning(0.5, 1000)] = (2.0, 5.0)

    defaults: ClassVar = {
        "drones": "x500",
        "command": "velocity",
        "action_scale": (4, 4, 1.5, 1.5),
        "contact": True,
        "start": "ground",
        "wind": {"variation": 4.0, "gust": 0.7},
        "bounds": {"position": None, "velocity": 15},
        "seconds": 20.0,
        "scenes": "builtin:field",
        "altitude": 1.5,
        "outputs": (),
        "fov": 110.0,
        "camera_tilt": -45.0,
        "state": "Pad.LinearVelocityBodyFrame.OrientationWorldZ.ActionHistory(2)",
    }
    rate = 10
    privileged = "Pad"
    meanings: ClassVar = {"Pad": ("m, then m/s", "heading")}

    def setup(self, settings: Settings, radius: float) -> None:
        if not settings.contact:
            raise InputError("Land needs contact=True, or any touch is a crash")
        varied, side = settings.variation, 2 * self.pad_radius
        paint, mark = (WHITE, _DARK) if varied.object_color else (_BLUE, WHITE)
        decks = (
            shapes.cylinder(self.pad_radius, _PAD_HEIGHT, paint),
            shapes.box((side, side, _PAD_HEIGHT), paint),
        )
        bars = [((0.5, 0.08), 0.16), ((0.5, 0.08), -0.16), ((0.08, 0.3), 0)]
        letter = [
            Instance([shapes.plane(side * np.array(size), mark)], np.array([0, side * y, 1e-3]))
            for size, y in bars
        ]
        self._assets = [
            Asset([Instance([deck], -_UP * _PAD_HEIGHT / 2), *letter], name="pad")  # type: ignore[list-item]
            for deck in decks[: 1 + varied.object_shape]
        ]

    def assets(self) -> Sequence[Asset]:
        return self._assets

    def plan(self, draw: Draw) -> Arrays:
        radius = draw.uniform("circle", *self.circle)
        reach = radius + self.pad_radius + draw.uniform("distance", *self.distance)
        centre = turned(np.outer(reach, (1, 0, 0)), draw.uniform("bearing", -0.6, 0.6))
        angles = np.linspace(0, math.tau, _PATH_POINTS, endpoint=False)
        rim = np.column_stack([np.cos(angles), np.sin(angles), 0 * angles])
        path = np.concatenate(
            [centre[:, None] + radius[:, None, None] * rim, 0 * centre[:, None]], 1
        )
        drops = draw.raycast(path, -_UP).clip(max=1e3)
        draw.require((np.ptp(drops, axis=1) < 0.9 * _GROUND_GAP) & (drops[:, 0] < 1e3))
        centre[:, 2] = _GROUND_GAP + _PAD_HEIGHT - drops[:, -1]
        # All the way in, and all within the circle, must be open.
        ways = path[:, None] * np.linspace(0, 1, 5)[:, None, None]
        ways[..., 2] = centre[:, 2, None, None] + _CRUISE_HEIGHT
        draw.require_clear(ways, _CRUISE_HEIGHT)
        hand = np.sign(draw.uniform("hand", -1, 1))
        return {
            "centre": centre,
            "circle": radius,
            "pace": hand * draw.uniform("speed", *self.pad_speed) / radius,
            "phase": draw.uniform("phase", 0, math.tau),
            "shape": draw.uniform("shape", 0, len(self._assets)).astype(np.int64),
            "stood": np.zeros(len(draw), np.int64),
        }

    def _pad(self, now: Now) -> tuple[Array, Array, Array]:
        """The middle of its top, its velocity and its heading."""
        phase = now["phase"] + now["pace"] * now.time
        arm = turned(now["circle"][:, None] * np.array([1.0, 0, 0]), phase)
        return now["centre"] + arm, np.cross(now["pace"][:, None] * _UP, arm), phase

    def poses(self, now: Now) -> Array:
        place, _, heading = self._pad(now)
        poses = np.concatenate([place, yaw_quaternion(heading)], axis=1)[:, None]
        return one_in_use(poses, now["shape"], len(self._assets))

    def _offset(self, now: Now) -> Array:
        return self._pad(now)[0] - now.position

    def _to_go(self, now: Now) -> Array:
        """Metres, by way of a funnel over the pad."""
        offset = self._offset(now)
        level = length(offset[:, :2])
        return level + abs(offset[:, 2] + self._approach_height(level))  # type: ignore[no-any-return]

    def _approach_height(self, level: Array) -> Array:
        return _CRUISE_HEIGHT * (2 * level / self.pad_radius - 0.7).clip(0, 1)  # type: ignore[no-any-return]

    def outcome(self, before: Now, now: Now, crashed: Array) -> Outcome:
        contact = now.contact
        is_on_pad = contact.part == contact.FEET  # type: ignore[attr-defined]
        is_on_pad &= (contact.obstacle >= 0) & (self._offset(now)[:, 2] < 0)
        now["stood"] = np.where(is_on_pad, now["stood"] + 1, 0)
        landed = now["stood"] >= max(round(_STAY_SECONDS / now.dt), 1)
        # Progress alone would leave a learner beside the pad, where it risks nothing.
        reward = self._to_go(before) - (to_go := self._to_go(now)) + _LANDING_REWARD * landed
        reward = reward + now.dt * (np.exp(-2 * to_go) + 2 * is_on_pad)
        return Outcome(np.where(crashed, _CRASH_REWARD, reward), landed, landed)

    def summary(self, now: Now) -> Arrays:
        return {"distance": length(self._offset(now)[:, :2]), "seconds": now.time}

    def blocks(self, now: Now) -> Arrays:
        closing = self._pad(now)[1] - now.velocity
        return {
            "Pad": np.concatenate(
                [turned(each, -now.yaw) for each in (self._offset(now), closing)], 1
            )
        }

    def marker(self, now: Now) -> None:
        return None

    def expert(self, now: Now) -> Setpoint:
        offset, (_, velocity, _) = self._offset(now), self._pad(now)
        level = length(offset[:, :2])
        # It aims below the deck, to press through the ground effect.
        climb = np.clip(2 * (offset[:, 2] + 1.3 * self._approach_height(level) - 0.25), -0.6, 1.2)
        # It closes in only from above the pad, which would else run it over.
        is_above = (offset[:, 2] < -0.35) | (level < self.pad_radius)
        # Just over the deck it stops steering, since a tilt would make a propeller touch.
        gain = 2 / np.maximum(level, 0.9) * np.clip(-8 * offset[:, 2] - 0.6, 0, 1)
        chase = velocity + offset * np.array([1, 1, 0]) * gain[:, None]
        heading = np.where(level > 1.5, np.arctan2(offset[:, 1], offset[:, 0]), now.yaw)
        swerve = np.cross(now["pace"][:, None] * _UP, velocity)
        return Setpoint(None, chase * is_above[:, None] + climb[:, None] * _UP, swerve, heading)

"""Observations: named blocks, joined with dots into a layout."""

import functools
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hyperray.core.arrays import array_of
from hyperray.core.checks import one_of
from hyperray.core.errors import InputError
from hyperray.core.poses import rotation_matrices
from hyperray.drone.parameters import Table
from hyperray.drone.reference import Lissajous

Values = NDArray[Any]
STANDARD = "Position.OrientationRotationMatrix.LinearVelocity.AngularVelocity"
NOISES = ("position", "orientation", "linear_velocity", "angular_velocity", "acceleration")


def late_state(state: Values, late: Values, begun: Values) -> Values:
    """The rotors' states are not delayed."""
    return np.hstack([np.where(begun, late, state[:, :13]), state[:, 13:]])


@dataclass
class Moment:
    """What blocks are made from."""

    array: Callable[[str], Values]
    parameters: Callable[[], Table]
    newest_slot: int
    dt: float
    reference: Lissajous | None
    privileged: bool
    is_late: bool

    def __post_init__(self) -> None:
        self.state, self.steps = self.array("state"), self.array("counters")[:, 2].astype(np.int64)
        self.begun = self.steps[:, None] > 0
        if self.is_late:
            self.state = late_state(self.state, self.array("late_state"), self.begun)

    @functools.cached_property
    def rotation(self) -> Values:
        return rotation_matrices(self.state[:, 3:7])

    @functools.cached_property
    def table(self) -> Table:
        return self.parameters()

    def motors(self) -> Values:
        low, high = self.table["command_range"].T[..., None]
        actions: Values = 2 * (self.state[:, 13:] - low) / (high - low) - 1
        return actions

    def error(self, ahead: int = 0) -> Values:
        own = np.hstack([self.state[:, :3], self.state[:, 7:10]])
        if self.reference is None:
            return own
        return array_of(own - np.hstack(self.reference.at(self.steps + ahead, self.dt)))

    def history(self, depth: int) -> Values:
        history = self.array("history")
        if depth > len(history):
            raise InputError(f"this layout needs history={depth}, not {len(history)}")
        return history

    def recent(self, depth: int, columns: slice, before_start: Values) -> Values:
        history, age = self.history(depth), np.arange(depth)[:, None, None]
        entries = history[(self.newest_slot - age[:, 0, 0]) % len(history), :, columns]
        return np.where(age < self.steps[:, None], entries, before_start).swapaxes(0, 1)

    def actions(self, depth: int) -> Values:
        first, motors = self.array("past")[:, 4:], self.motors()
        # With three rotors and four commands, the last rotor stands twice.
        motors = np.hstack([motors, motors[:, -1:]])[:, : first.shape[1]]
        return self.recent(depth, slice(0, -9), np.where(self.begun, first, motors))

    def delayed(self, delay: int) -> Values:
        """Velocity and body rates; those at the start, if the episode is younger."""
        if not delay:
            return self.state[:, 7:13]
        history = self.history(delay)
        slots = (self.newest_slot + 1 - np.minimum(delay, self.steps)) % len(history)
        return np.where(
            self.begun, history[slots, np.arange(len(slots)), -9:-3], self.state[:, 7:13]
        )

    def imu(self) -> Values:
        if not self.privileged:
            return self.array("imu")
        return np.hstack([self.array("imu_state")[:, 6:9], self.state[:, 10:13] * self.begun])

    def sensed(self, depth: int) -> Values:
        if self.privileged:
            raise InputError("the accelerometer's history has errors, so it cannot be privileged")
        return self.recent(depth, slice(-3, None), np.zeros_like(self.array("imu")[:, :3]))

    def estimated_up(self) -> Values:
        return np.where(self.begun, self.array("imu_state")[:, 9:12], self.rotation[:, 2])

    def heading(self) -> Values:
        length = np.linalg.norm(self.rotation[:, :2, 0], axis=1, keepdims=True)
        return np.where(length < 0.01, 0, self.rotation[:, :2, 0] / length.clip(0.01))

    def ratio(self, name: str) -> Values:
        """To the nominal value; 1 where that is zero."""
        own, nominal = self.table[name], self.table[f"nominal_{name}"]
        return np.where(nominal != 0, own / np.where(nominal != 0, nominal, 1), 1)


# Each block's noise, and its maker. The makers' further arguments come from the layout.
_BLOCKS: dict[str, tuple[str, Callable[..., Values]]] = {
    "Position": ("position", lambda m: m.state[:, :3]),
    "OrientationRotationMatrix": ("orientation", lambda m: m.rotation),
    "OrientationQuaternion": ("orientation", lambda m: m.state[:, 3:7]),
    "OrientationWorldZ": ("orientation", lambda m: m.rotation[:, 2]),
    "OrientationMahonyWorldZ": ("", Moment.estimated_up),
    "Heading": ("orientation", Moment.heading),
    "LinearVelocity": ("linear_velocity", lambda m: m.state[:, 7:10]),
    "LinearVelocityDelayed": ("linear_velocity", lambda m, k: m.delayed(k)[:, :3]),
    "LinearVelocityBodyFrame": (
        "linear_velocity",
        lambda m: np.vecmat(m.state[:, 7:10], m.rotation),
    ),
    "LinearVelocityLeaky": ("", lambda m: m.array("imu_state")[:, 15:]),
    "AngularVelocity": ("angular_velocity", lambda m: m.state[:, 10:13]),
    "AngularVelocityDelayed": ("angular_velocity", lambda m, k: m.delayed(k)[:, 3:]),
    "LinearAccelerationBodyFrame": ("acceleration", lambda m: m.imu()[:, :3]),
    "LinearAccelerationBodyFrameHistory": ("acceleration", Moment.sensed),
    "Gyro": ("angular_velocity", lambda m: m.imu()[:, 3:]),
    "ActionHistory": ("", Moment.actions),
    "RotorSpeeds": ("", Moment.motors),
    "Disturbance": ("", lambda m: m.array("disturbance")),
    "Wind": ("", lambda m: m.array("wind")),
    "BatteryVoltage": ("", lambda m: m.array("battery")[:, :1]),
    "Gnss": ("", lambda m: m.array("gnss")),
    "Barometer": ("", lambda m: m.array("barometer")[:, :1]),
    "Magnetometer": ("", lambda m: m.array("magnetometer")),
    "Rangefinder": ("", lambda m: m.array("rangefinder")),
    "PoseIntegral": ("", lambda m: m.array("past")[:, :4]),
    "TrackingPosition": ("position", lambda m: m.error()[:, :3]),
    "TrackingLinearVelocity": ("linear_velocity", lambda m: m.error()[:, 3:]),
    "TrackingLookahead": (
        "",
        lambda m, n, gap: np.stack([m.error(gap * i) for i in range(n + 1)], 1)[:, 1:],
    ),
    "RotorPositions": ("", lambda m: m.table["rotor_positions"] / 0.04),
    "ThrustCurves": ("", lambda m: m.ratio("thrust_curve")),
    "Mass": ("", lambda m: m.ratio("mass")),
    "Inertia": ("", lambda m: m.ratio("inertia") - 1),
}


@functools.lru_cache
def _blocks_of(layout: str) -> list[tuple[str, list[int]]]:
    blocks = []
    for text in layout.split("."):
        match = re.fullmatch(r"(\w+)(?:\((\d{1,4}(?:, ?\d{1,4})*)\))?", text.strip())
        name = one_of("observation block", match[1] if match else text, _BLOCKS)
        numbers = [int(each) for each in match[2].split(",")] if match and match[2] else []
        if len(numbers) != (wanted := _BLOCKS[name][1].__code__.co_argcount - 1):
            raise InputError(f"{name} takes {wanted} numbers in brackets, unlike {text!r}")
        blocks.append((name, numbers))
    return blocks


def observe(
    moment: Moment, layout: str, noise: Mapping[str, float], draw: Callable[[str, int], Values]
) -> NDArray[np.float32]:
    """`draw` gives each drone so many standard normal numbers, for a purpose."""
    columns = []
    for name, numbers in _blocks_of(layout):
        kind, make = _BLOCKS[name]
        values = make(moment, *numbers)
        values = values.reshape(len(values), -1)
        if len(values) < len(moment.state):  # of parameters that all drones share
            values = values.repeat(len(moment.state), axis=0)
        if noise.get(kind) and not moment.privileged:
            values = values + noise[kind] * draw(f"observe {name}{numbers}", values.shape[1])
        columns.append(values)
    return np.hstack(columns, dtype=np.float32)

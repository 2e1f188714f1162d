"""What an action means in each command mode, and the action that follows a set point."""

import math

import numpy as np

from hyperray.core.arrays import Array, Arrays, to_host
from hyperray.core.checks import broadcast, real_array
from hyperray.core.errors import InputError
from hyperray.drone.airframes import GRAVITY
from hyperray.drone.controller import Controller
from hyperray.drone.multirotor import Multirotor
from hyperray.envs.batch import Description
from hyperray.envs.drones.now import Now, length, turned, wrapped
from hyperray.envs.drones.settings import Settings
from hyperray.envs.drones.state import Vehicle
from hyperray.envs.drones.task import Setpoint

# The geometric controller's gains and limits, as in native/shared/dynamics/control.h.
_POSITION_GAIN, _VELOCITY_GAIN, _TILT_GAIN, _YAW_GAIN, _MOTOR_RATE = 1.4, 3.6, 8.0, 3.0, 60.0
_APPROACH_SPEED, _YAW_RATE, _MAX_SLOPE, _MIN_LIFT = 2.0, 2.0, 0.8391, 0.4 * GRAVITY

_SCALES = {"velocity": (2.0, 2.0, 2.0, 1.5), "position": (1.5, 1.5, 1.5, 1.0)}
_RATES = [
    ("roll_rate", "rad/s", "body"),
    ("pitch_rate", "rad/s", "body"),
    ("yaw_rate", "rad/s", "body"),
]
_MEANINGS: dict[str, list[tuple[str, str, str | None]]] = {
    "rates": [("throttle", "share of the throttle range", None), *_RATES],
    "ideal_rates": [("thrust", "share of the full thrust", None), *_RATES],
    "velocity": [
        *((f"velocity_{x}", "m/s", "heading") for x in "xyz"),
        ("yaw_rate", "rad/s", "heading"),
    ],
    "position": [*((f"offset_{x}", "m", "heading") for x in "xyz"), ("turn", "rad", "heading")],
}


class Commands:
    def __init__(self, settings: Settings, drones: Multirotor, skip: int) -> None:
        self._mode, self._drones, self._skip = settings.command, drones, skip
        self.width = drones._command_width
        self.scale = np.array(_SCALES.get(self._mode, (1,) * self.width), np.float32)
        if settings.action_scale is not None:
            if self._mode not in _SCALES:
                raise InputError(f"action_scale is for velocity and position, not {self._mode}")
            given = real_array("action_scale", settings.action_scale, (...,))
            self.scale = broadcast("action_scale", given, (4,))
            if not 0 < given.min() <= given.max() <= 1e3:
                raise InputError(f"action_scale must be above 0 and up to 1000, not {given}")

    def of(self, actions: Array, now: Now) -> Array:
        """What the Multirotor takes, on each of the step's skipped frames."""
        if self._mode not in _SCALES:
            return actions
        scaled = actions * self.scale
        if self._mode == "velocity":
            return scaled
        place = now.position + turned(scaled[:, :3], now.yaw)
        return np.concatenate([place, now.yaw[:, None] + scaled[:, 3:]], axis=1)

    def following(self, setpoint: Setpoint, now: Now, vehicle: Vehicle) -> Array:
        """The actions that follow the set point."""
        velocity = np.zeros_like(now.velocity) + setpoint.velocity
        if setpoint.position is not None:
            velocity = velocity + _capped(
                _POSITION_GAIN * (setpoint.position - now.position), _APPROACH_SPEED
            )
        spin = np.zeros_like(now.yaw) + setpoint.yaw_rate
        if setpoint.yaw is not None:
            spin = spin + np.clip(
                _YAW_GAIN * wrapped(setpoint.yaw - now.yaw), -_YAW_RATE, _YAW_RATE
            )
        if self._mode == "motors":
            actions = self._motors(now, vehicle, velocity, setpoint.acceleration, spin)
        elif self._mode in _SCALES:
            move = turned(velocity + setpoint.acceleration / _VELOCITY_GAIN, -now.yaw)
            if self._mode == "position":
                move, spin = move / _POSITION_GAIN, spin / _YAW_GAIN
            move = move / self.scale[:3]
            move = move / np.maximum(abs(move).max(axis=1, keepdims=True), 1)
            actions = np.concatenate([move, spin[:, None] / self.scale[3]], axis=1)
        else:
            push = setpoint.acceleration + _VELOCITY_GAIN * (velocity - now.velocity)
            actions = self._rates(now, vehicle, push, spin)
        clipped: Array = np.clip(actions, -1, 1).astype(np.float32)
        return clipped

    def _motors(
        self, now: Now, vehicle: Vehicle, velocity: Array, acceleration: Array | float, spin: Array
    ) -> Array:
        actions = Controller(self._drones).actions(
            now.position,
            velocity=velocity,
            acceleration=0 * velocity + acceleration,
            yaw=now.yaw,
            yaw_rate=spin,
        )
        # The controller overshoots to hurry the motors through one frame, not through several.
        pace = _MOTOR_RATE * self._drones.dt
        share = math.expm1(-pace * self._skip) / (self._skip * math.expm1(-pace))
        motors = motor_actions(now.state, vehicle, self._drones._storage.arrays)
        return motors + (actions - motors) * np.where(abs(actions) < 1, share, 1)

    def _rates(self, now: Now, vehicle: Vehicle, push: Array, spin: Array) -> Array:
        c0, c1, c2 = (vehicle.lift[:, power] for power in range(3))
        most = 0.9 * (c0 + c1 + c2)
        lift = np.minimum(np.maximum(push[:, 2] + GRAVITY, _MIN_LIFT), 0.97 * most)
        sideways = _capped(
            push[:, :2], np.minimum(lift * _MAX_SLOPE, np.sqrt(most**2 - lift**2))[:, None]
        )
        body = now.to_body(np.concatenate([sideways, lift[:, None]], axis=1))
        sine = np.maximum(length(body[:, :2]), 1e-9)
        tilt = _TILT_GAIN * np.arctan2(sine, body[:, 2]) / sine
        rates = np.stack([-body[:, 1] * tilt, body[:, 0] * tilt, spin], axis=1)
        if self._mode == "ideal_rates":
            share = body[:, 2] / (c0 + c1 + c2)
        else:
            extra = body[:, 2] - c0
            throttle = 2 * extra / (c1 + np.sqrt(np.maximum(c1**2 + 4 * c2 * extra, 1e-12)))
            idle, full = vehicle.throttle_range[:, 0], vehicle.throttle_range[:, 1]
            share = (throttle - idle) / np.maximum(full - idle, 1e-9)
        return np.concatenate(
            [2 * share[:, None] - 1, rates / np.maximum(vehicle.rate_limit, 1e-9)], axis=1
        )

    def layout(self) -> list[Description]:
        """For `describe`: an action of -1 means `low`, and one of 1 `high`."""
        high = self.scale.tolist()
        if self._mode.endswith("rates"):
            high[1:] = to_host(self._drones.parameters["rate_limit"][0]).tolist()
        names = self._drones.airframe.rotor_names
        motors = [(f"{name}_motor", "share of the command range", None) for name in names]
        return [
            {"name": name, "start": index, "size": 1, "units": units, "frame": frame}
            | {"low": -high[index] if frame else 0.0, "high": high[index]}
            for index, (name, units, frame) in enumerate(_MEANINGS.get(self._mode, motors))
        ]


def motor_actions(state: Array, vehicle: Vehicle, drones: Arrays) -> Array:
    """The actions that would hold the motors as they are. `drones` are the Multirotor's arrays."""
    low, high = vehicle.motor_range[:, :1], vehicle.motor_range[:, 1:]
    commands = state[:, 13:]
    if "battery" in drones:
        commands = commands / np.maximum(drones["battery"][:, 3:], 0.1)
    actions: Array = 2 * (commands - low) / (high - low) - 1
    return actions


def _capped(vectors: Array, most: Array | float) -> Array:
    capped: Array = vectors * (most / np.maximum(length(vectors)[:, None], most))
    return capped

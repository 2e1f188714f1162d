"""An airframe's constants, in SI units, and the bundled quadrotors."""

import functools
import json
from collections.abc import Mapping
from dataclasses import dataclass
from types import MappingProxyType
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from hyperray.core.files import shipped_path
from hyperray.core.poses import Floats
from hyperray.drone.battery import first_supply
from hyperray.drone.shape import REST_HEIGHT, size_of

GRAVITY = 9.81
AIR_DENSITY = 1.225

# Rotors are ordered front right, rear right, rear left, front left.
REACTION_SIGNS = (-1.0, 1.0, -1.0, 1.0)
BATTERY = {"battery_charge": 1.0} | dict.fromkeys(
    ("battery_cells", "battery_capacity", "battery_resistance", "full_power", "thrust_voltage"), 0.0
)


@dataclass(frozen=True)
class Airframe:
    """Equal rotors that push along the body's +Z, but for what `parameters` says.

    A rotor in state s, within `command_range`, gives c0 + c1·s + c2·s² newtons for the
    `thrust_curve` (c0, c1, c2). It follows its command with a first-order lag. `parameters` has
    all further values, as pairs of a name and a number or nested tuples. Where rotors differ, it
    has each one's value, and the fields have their mean.
    """

    name: str
    mass: float
    inertia: tuple[float, float, float]
    rotor_positions: tuple[tuple[float, float, float], ...]
    thrust_curve: tuple[float, float, float]
    torque_per_thrust: float
    rising_time: float
    falling_time: float
    command_range: tuple[float, float]
    full_scale_rpm: float
    parameters: tuple[tuple[str, Any], ...] = ()

    @property
    def rotors(self) -> int:
        return len(self.rotor_positions)

    @property
    def rotor_names(self) -> list[str]:
        """By their corners, if they are a quadrotor's in the usual order; or else by number."""
        corners = np.sign(self.rotor_positions)[:, :2].tolist()
        if corners == [[1, -1], [-1, -1], [-1, 1], [1, 1]]:
            return ["front_right", "rear_right", "rear_left", "front_left"]
        return [f"rotor_{index}" for index in range(self.rotors)]

    @property
    def thrust_axes(self) -> Floats:
        return np.broadcast_to(self._value("thrust_axes", (0, 0, 1)), (self.rotors, 3))

    @property
    def rotor_directions(self) -> Floats:
        """1 for a rotor that turns clockwise seen from above, and so yaws the body to the left."""
        return self._value("rotor_directions", np.resize(REACTION_SIGNS, self.rotors))

    @property
    def rotor_torques(self) -> Floats:
        """(rotors, 3): each rotor's torque on the body, per newton of its thrust."""
        twists = self.rotor_directions * self._value("torque_per_thrust", self.torque_per_thrust)
        axes = self.thrust_axes
        return np.asarray(np.cross(self.rotor_positions, axes) + axes * twists[:, None])

    @property
    def hover_state(self) -> float:
        """The rotor state at which the rotors carry the weight."""
        return float(self.rotor_state(self.mass * GRAVITY / self.thrust_axes[:, 2].sum()))

    @property
    def hover_action(self) -> float:
        """The action, in [-1, 1], that holds `hover_state` while the battery is as it starts."""
        low, high = self.command_range
        battery = {name: self._value(name, default) for name, default in BATTERY.items()}
        command = self.hover_state / float(first_supply(battery, self.hover_state / high))
        return 2 * (command - low) / (high - low) - 1

    @property
    def rest_height(self) -> float:
        """Of its origin above the ground that it stands on."""
        return REST_HEIGHT * float(size_of(np.array(self.rotor_positions)))

    def _value(self, name: str, default: ArrayLike) -> Floats:
        return np.array(dict(self.parameters).get(name, default), np.float64)

    def thrust(self, rotor_state: ArrayLike) -> Floats:
        c0, c1, c2 = self.thrust_curve
        state = np.asarray(rotor_state, np.float64)
        return c0 + state * (c1 + state * c2)

    def rotor_state(self, thrust: ArrayLike) -> Floats:
        """The inverse of `thrust`, on the rising side of the curve."""
        c0, c1, c2 = self.thrust_curve
        extra = np.asarray(thrust, np.float64) - c0
        # This form of the quadratic's root also holds where c2 is zero or negative.
        root = np.sqrt(np.maximum(c1 * c1 + 4 * c2 * extra, 1e-30))
        return np.asarray(2 * extra / (c1 + root))


@functools.cache
def airframes() -> Mapping[str, Airframe]:
    table = json.loads(shipped_path("assets/airframes.json").read_bytes())["airframes"]
    for fields in table.values():
        fields["rotor_positions"] = [tuple(row) for row in fields["rotor_positions"]]
        fields |= {key: tuple(value) for key, value in fields.items() if isinstance(value, list)}
    return MappingProxyType({name: Airframe(name, **fields) for name, fields in table.items()})

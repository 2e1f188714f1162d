"""The bundled airframes, in SI units."""

import functools
import json
from collections.abc import Mapping
from dataclasses import dataclass
from types import MappingProxyType

import numpy as np
from numpy.typing import ArrayLike

from hyperray.core.checks import one_of
from hyperray.core.files import shipped_path
from hyperray.core.poses import Floats

GRAVITY = 9.81

# Rotors are ordered front right, rear right, rear left, front left.
REACTION_SIGNS = (-1.0, 1.0, -1.0, 1.0)


@dataclass(frozen=True)
class Airframe:
    """A quadrotor with four equal rotors that push along the body's +Z.

    A rotor in state s, within `command_range`, gives c0 + c1·s + c2·s² newtons for the
    `thrust_curve` (c0, c1, c2). It follows its command with a first-order lag.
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

    @property
    def rotor_torques(self) -> Floats:
        """(4, 3): each rotor's torque on the body, per newton of its thrust."""
        torques = np.cross(self.rotor_positions, (0.0, 0.0, 1.0))
        torques[:, 2] += np.multiply(REACTION_SIGNS, self.torque_per_thrust)
        return np.asarray(torques, np.float64)

    @property
    def hover_state(self) -> float:
        """The rotor state at which four rotors carry the weight."""
        return float(self.rotor_state(self.mass * GRAVITY / 4))

    @property
    def hover_action(self) -> float:
        """The action, in [-1, 1], that holds `hover_state`."""
        low, high = self.command_range
        return 2 * (self.hover_state - low) / (high - low) - 1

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


def airframe_named(name: str) -> Airframe:
    return airframes()[one_of("airframe", name, airframes())]

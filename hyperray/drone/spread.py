"""Randomisation around the user's own values, of which the built-in controllers know nothing."""

import dataclasses
import numbers
from dataclasses import dataclass
from typing import Annotated

import numpy as np

from hyperray.core.checks import real_number
from hyperray.core.poses import Floats
from hyperray.core.settings import Checked, real, record
from hyperray.drone.parameters import Table, rotors_of

DRAWS = 21
_WIDEST = 0.9

Width = Annotated[float, real(0, _WIDEST)]


@dataclass(frozen=True, kw_only=True)
class Spread(Checked):
    """Varies each episode's drone around its nominal values, which alone the controllers know.

    Each argument is a share. A reset multiplies its value by a factor that is uniform within 1 ±
    it.

    Args:
        mass: Varies the mass.
        inertia: Varies the inertia, with a factor for each axis.
        center_of_mass: Moves that along each axis, by up to this share of the longest arm.
        thrust: Varies the thrust, with one factor for all motors.
        motor_thrust: Varies the thrust, with a factor for each motor.
        torque_per_thrust: Varies the rotors' reaction torque.
        lag: Varies both of the motors' time constants.
        drag: Varies every kind of drag.
        action_delay: Varies the commands' delay.
        battery: Varies the capacity, and the resistance the other way.
    """

    mass: Width = 0.0
    inertia: Width = 0.0
    center_of_mass: Width = 0.0
    thrust: Width = 0.0
    motor_thrust: Width = 0.0
    torque_per_thrust: Width = 0.0
    lag: Width = 0.0
    drag: Width = 0.0
    action_delay: Width = 0.0
    battery: Width = 0.0


def checked_spread(name: str, value: object) -> Spread:
    """A number stands for all fields. Real motors and balance vary far less than the rest."""
    if not isinstance(value, numbers.Real):
        return record(name, value, Spread)
    share = real_number(name, value, 0, _WIDEST)
    shares = {field.name: share for field in dataclasses.fields(Spread)}
    return Spread(**shares | {"motor_thrust": share / 5, "center_of_mass": share / 10})


def spread_out(table: Table, spread: Spread, draws: Floats) -> Table:
    """A drone for each row of (N, DRAWS) uniform `draws`."""
    signed = 2 * draws - 1
    mass, thrust, torque, lag, drag, delay, battery = signed[:, :7].T[..., None]
    roots = np.sqrt(1 + spread.inertia * signed[:, 7:10])
    motors = 1 + spread.motor_thrust * signed[:, 13 : 13 + rotors_of(table)]
    factors = {
        "mass": 1 + spread.mass * mass[:, 0],
        "inertia": roots[:, None] * roots[..., None],
        "thrust_curve": (motors * (1 + spread.thrust * thrust))[..., None],
        "torque_per_thrust": 1 + spread.torque_per_thrust * torque,
        **dict.fromkeys(("rising_time", "falling_time"), 1 + spread.lag * lag),
        **dict.fromkeys(("drag", "rotor_drag", "body_drag"), 1 + spread.drag * drag),
        "action_delay": 1 + spread.action_delay * delay[:, 0],
        "battery_capacity": 1 + spread.battery * battery[:, 0],
        "battery_resistance": 1 - spread.battery * battery[:, 0],  # a worn one is worse in both
    }
    hubs = table["rotor_positions"]
    arm = np.linalg.norm(hubs, axis=-1).max(axis=1)[:, None, None]
    moved = {"rotor_positions": hubs - arm * spread.center_of_mass * signed[:, None, 10:13]}
    return table | moved | {name: table[name] * factor for name, factor in factors.items()}

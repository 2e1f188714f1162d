"""Domain randomisation: a new airframe for each episode."""

from dataclasses import dataclass
from typing import Annotated

import numpy as np

from hyperray.core.checks import real_array
from hyperray.core.errors import InputError
from hyperray.core.poses import Floats
from hyperray.core.settings import Checked, Share, checked_by
from hyperray.drone.airframes import GRAVITY
from hyperray.drone.parameters import Table, rotors_of, thrusts_at

DRAWS = 9


def _rising(name: str, value: object, least: float = 1e-9) -> object:
    low, high = real_array(name, value, (2,), np.float64)
    if not least <= low <= high:
        raise InputError(f"{name} must rise from {least:g} or more, unlike {value}")
    return value


Range = Annotated[tuple[float, float], _rising] | None


@dataclass(frozen=True, kw_only=True)
class Randomization(Checked):
    """Draws a whole new airframe at each reset, for a policy that is to fly any drone.

    A pair is a (low, high) range, and None switches a draw off.

    Args:
        thrust_to_weight: The full thrust over the weight, from 1.5 up.
        mass: In kg, uniform in its cube root.
        roll_authority: The greatest angular acceleration in rad/s², which sets the inertia.
        size: The deviation of the arm's length from what suits the mass, as a share.
        torque_per_thrust: A rotor's reaction torque over its thrust, in metres.
        disturbance: The largest share of the spare thrust that an outside force takes.
        rising_time: The motors' time constant as they speed up, in seconds.
        falling_time: Their time constant as they slow down, in seconds.
    """

    thrust_to_weight: Annotated[tuple[float, float], checked_by(_rising, 1.5)] | None = (1.5, 5.0)
    mass: Range = (0.02, 5.0)
    roll_authority: Range = (40.0, 1200.0)
    size: Share | None = 0.1
    torque_per_thrust: Range = (0.005, 0.05)
    disturbance: Share | None = 0.1
    rising_time: Range = (0.03, 0.1)
    falling_time: Range = (0.03, 0.3)


def randomized(table: Table, rules: Randomization, draws: Floats) -> Table:
    """A drone for each row of (N, DRAWS) uniform `draws`."""

    def drawn(bounds: Range, column: int, otherwise: Floats, power: int = 1) -> Floats:
        if bounds is None:
            return otherwise
        low, high = np.power(bounds, 1 / power)
        return np.asarray((low + (high - low) * draws[:, column]) ** power)

    full_command, rotors = table["command_range"][:, 1], rotors_of(table)
    nominal_ratio = thrusts_at(table, full_command).sum(axis=1) / (table["mass"] * GRAVITY)
    ratio = drawn(rules.thrust_to_weight, 0, nominal_ratio)
    mass = drawn(rules.mass, 1, table["mass"], 3)
    heavier, result = mass / table["mass"], table | {"mass": mass}
    stronger = ratio / nominal_ratio * heavier
    result["thrust_curve"] = table["thrust_curve"] * stronger[:, None, None]
    scale = np.ones(1)
    if rules.size is not None:
        z = rules.size * (np.sqrt(-2 * np.log(draws[:, 2])) * np.cos(2 * np.pi * draws[:, 3]) - 1)
        scale = (1 + np.abs(z)) ** np.sign(z) * np.cbrt(heavier)
        result["rotor_positions"] = table["rotor_positions"] * scale[:, None, None]
        result["start_range"] = 10 * np.linalg.norm(result["rotor_positions"], axis=2).max(axis=1)
    growth = scale**2 * heavier
    result["rotor_radius"] = table["rotor_radius"] * scale
    result["rotor_drag"] = table["rotor_drag"] * heavier[:, None]
    result["body_drag"] = table["body_drag"] * scale[:, None] ** 2
    if rules.roll_authority is not None:
        # The first rotor of another layout may lie on an axis.
        along = np.abs(table["rotor_positions"][..., 0])
        lever = along[:, 0] if rotors == 4 and along[:, 0].all() else along.sum(axis=1) / 4
        torque = np.sqrt(2) * lever * ratio * mass * GRAVITY / rotors
        authority = torque / table["inertia"][:, 0, 0]
        growth = scale * authority / drawn(rules.roll_authority, 4, authority)
    result["inertia"] = table["inertia"] * growth[:, None, None]
    if rules.disturbance is not None:
        deviation = draws[:, 5] * rules.disturbance * (ratio - 1).clip(0) * ratio * mass / 3
        result["disturbance"] = table["disturbance"] * (0, 0, 1, 1) + np.outer(
            deviation, (0, 1, 0, 0)
        )
    for column, name in enumerate(("torque_per_thrust", "rising_time", "falling_time"), 6):
        if bounds := getattr(rules, name):
            result[name] = np.outer(drawn(bounds, column, table[name]), np.ones(rotors))
    return result

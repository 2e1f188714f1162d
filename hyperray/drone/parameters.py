"""Per-drone parameters: a table of named arrays. Each has a row per drone, or one for all."""

import dataclasses
import functools
import math
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from hyperray.core.checks import broadcast, one_of, real_array
from hyperray.core.errors import InputError
from hyperray.core.poses import Floats
from hyperray.drone.airframes import AIR_DENSITY, BATTERY, GRAVITY, REACTION_SIGNS, Airframe
from hyperray.drone.shape import propeller_radius

Table = dict[str, Floats]
Shapes = dict[str, tuple[int, ...]]

MAX_DELAY = 1.0  # seconds

_EFFICIENCY = 0.35  # from the battery to the air, in small drones
_FOLLOWS_AIRFRAME = (-1.0, -1.0, -1.0)
_DEFAULTS: dict[str, ArrayLike] = {
    "drag": (0, 0, 0),
    "disturbance": (0, 0, 0, 0),
    "start_range": 0.5,
    "throttle_range": (0, 1),
    "rate_limit": (5, 5, 2),
    **dict.fromkeys(("rate_kp", "rate_kd", "torque_limit"), _FOLLOWS_AIRFRAME),
}
# With `rotor_directions`, these are what the plain model has no columns for.
EXTRAS: dict[str, ArrayLike] = {
    **dict.fromkeys(("action_delay", "state_delay", "rotor_radius"), 0.0),
    **dict.fromkeys(("rotor_drag", "body_drag", "imu_position"), (0, 0, 0)),
    "vibration": (0, 0),
    "ground_effect": 1.0,
    "friction": 0.6,
    "restitution": 0.2,
    **BATTERY,
}
_POSITIVE = ("mass", "rising_time", "falling_time")
_SIGNED = (
    *("inertia", "rotor_positions", "thrust_axes", "thrust_curve", "disturbance"),
    *("rotor_directions", "imu_position"),
)
_MOST = {"action_delay": MAX_DELAY, "state_delay": MAX_DELAY, "restitution": 1, "battery_charge": 1}
_FOR_EACH_ROTOR = ("thrust_curve", "torque_per_thrust", "rising_time", "falling_time")
COMPARED = ("mass", "inertia", "thrust_curve")  # observed as ratios to their nominal values


@functools.cache
def settable(rotors: int) -> Shapes:
    """Each parameter's shape. Saved states have them in this order."""
    return {
        "mass": (),
        "inertia": (3, 3),
        **dict.fromkeys(("rotor_positions", "thrust_axes", "thrust_curve"), (rotors, 3)),
        **dict.fromkeys(("torque_per_thrust", "rising_time", "falling_time"), (rotors,)),
        **{name: np.shape(value) for name, value in (_DEFAULTS | EXTRAS).items()},
        "rotor_directions": (rotors,),
    }


def rotors_of(table: Table) -> int:
    return int(table["rotor_positions"].shape[1])


def default_extras(rotors: int) -> Table:
    values = EXTRAS | {"rotor_directions": np.resize(REACTION_SIGNS, rotors)}
    return {name: np.array([value], np.float64) for name, value in values.items()}


def nominal_table(airframe: Airframe) -> Table:
    values: dict[str, ArrayLike] = {
        "mass": airframe.mass,
        "inertia": np.diag(airframe.inertia),
        "rotor_positions": airframe.rotor_positions,
        "thrust_axes": [(0, 0, 1)] * airframe.rotors,
        **{name: [getattr(airframe, name)] * airframe.rotors for name in _FOR_EACH_ROTOR},
        **_DEFAULTS,
    }
    table = {name: np.array([value], np.float64) for name, value in values.items()}
    return overridden(table | default_extras(airframe.rotors), dict(airframe.parameters), 1)


def with_origin(nominal: Table, airframe: Airframe, index: int) -> Table:
    """Adds what follows from the airframe, and no user sets."""
    return {f"nominal_{name}": nominal[name] for name in COMPARED} | {
        **nominal,
        "airframe": np.array([index], np.float64),
        "command_range": np.array([airframe.command_range], np.float64),
        # A propeller's rad/s per unit of rotor state.
        "spin": np.array([math.tau / 60 * airframe.full_scale_rpm / airframe.command_range[1]]),
    }


def overridden(table: Table, values: Mapping[str, ArrayLike], count: int) -> Table:
    """A new table. Each value broadcasts to a row per drone."""
    result, shapes = dict(table), settable(rotors_of(table))
    for name, value in values.items():
        shape = shapes[one_of("parameter", name, shapes)]
        array = real_array(name, value, (...,), np.float64)
        if name == "inertia" and array.shape == (3,):
            array = np.diag(array)
        array = np.array(broadcast(name, array, (count if array.ndim > len(shape) else 1, *shape)))
        if name in _POSITIVE and array.min() <= 0:
            raise InputError(f"{name} must be above 0, not {array.min():g}")
        if name not in _SIGNED and array.min() < 0:
            raise InputError(f"{name} must be at least 0, not {array.min():g}")
        if array.max() > _MOST.get(name, math.inf):
            unit = " s" * name.endswith("delay")
            raise InputError(f"{name} must be at most {_MOST[name]:g}{unit}, not {array.max():g}")
        if name == "inertia" and np.linalg.eigvalsh(array + array.mT).min() <= 0:
            raise InputError("inertia must be positive definite")
        if name == "battery_cells" and (array % 1).any():
            raise InputError(f"battery_cells must be whole, unlike {array[array % 1 > 0][0]:g}")
        if name == "rotor_directions" and (abs(array) != 1).any():
            raise InputError(f"rotor_directions must each be 1 or -1, unlike {array[0].tolist()}")
        result[name] = array
    return result


def with_parameters(airframe: Airframe, values: Mapping[str, ArrayLike], count: int) -> Airframe:
    """The airframe with those of `values` that all of `count` drones share."""
    nominal = nominal_table(airframe)
    table = overridden(nominal, values, count)
    shared = [name for name in values if len(table[name]) == 1]
    stated = {*values, *dict(airframe.parameters)}
    drains = [name for name in ("battery_capacity", "battery_resistance") if table[name].any()]
    if drains and "battery_cells" not in stated:
        raise InputError(f"{drains[0]} needs battery_cells")
    if drains and "full_power" not in stated:
        unpowered = with_parameters(airframe, {**values, "full_power": 0}, count)
        return with_parameters(unpowered, {"full_power": usual_power(unpowered)}, count)
    if not shared:
        return airframe
    own = {name: rows[0] for name, rows in (nominal | {n: table[n] for n in shared}).items()}
    further = {name: own[name] for name in (*dict(airframe.parameters), *shared)}
    fields = {name: own[name] for name in ("mass", "rotor_positions")}
    fields["inertia"], upright = own["inertia"].diagonal(), own["thrust_axes"][:, 2]
    whole = [*fields] if np.count_nonzero(own["inertia"]) == 3 else ["mass", "rotor_positions"]
    for name in _FOR_EACH_ROTOR:
        if (own[name] == own[name][0]).all():
            fields[name] = own[name][0]
            whole.append(name)
        else:
            fields[name] = upright @ own[name] / (upright.sum() or 1)
    rest = tuple((name, _frozen(value)) for name, value in further.items() if name not in whole)
    frozen = {name: _frozen(value) for name, value in fields.items()}
    return dataclasses.replace(airframe, parameters=rest, **frozen)


def usual_power(airframe: Airframe) -> float:
    """Watts at full speed, by momentum theory."""
    table = nominal_table(airframe)
    radius = propeller_radius(table["rotor_positions"], table["rotor_radius"])[0]
    weight, discs = airframe.mass * GRAVITY, airframe.rotors * np.pi * radius**2
    hovering = weight * np.sqrt(weight / (2 * AIR_DENSITY * discs)) / _EFFICIENCY
    return float(hovering / (airframe.hover_state / airframe.command_range[1]) ** 3)


def _frozen(array: Floats) -> Any:
    return tuple(map(_frozen, array)) if np.ndim(array) else float(array)


def thrusts_at(table: Table, motor: Floats) -> Floats:
    """(N, rotors), at a rotor state for each drone."""
    (c0, c1, c2), state = np.moveaxis(table["thrust_curve"], -1, 0), motor[:, None]
    return np.asarray(c0 + state * (c1 + state * c2))

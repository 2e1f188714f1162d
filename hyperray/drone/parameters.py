"""Per-drone parameters: a table of named arrays, and its packing for the kernels.

Each array has a row per drone, or one row that all share.
"""

import math
from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray

from hyperray import _dynamics
from hyperray.core.checks import broadcast, one_of, real_array
from hyperray.core.errors import InputError
from hyperray.core.poses import Floats
from hyperray.drone.airframes import GRAVITY, REACTION_SIGNS, Airframe

Table = dict[str, Floats]

_POSITIVE = ("mass", "rising_time", "falling_time")
_SIGNED = ("inertia", "rotor_positions", "thrust_axes", "thrust_curve", "disturbance")
# Runge-Kutta steps that are longer than this many motor time constants diverge.
_STABLE_STEP = 2.78
# Commands overshoot, so that slow motors answer at these rates per second.
_GEOMETRIC_MOTOR_RATE, _RATE_LOOP_MOTOR_RATE = 60.0, 40.0
_FOLLOWS_AIRFRAME = (-1.0, -1.0, -1.0)

SETTABLE: dict[str, tuple[int, ...]] = {
    "mass": (),
    "inertia": (3, 3),
    **dict.fromkeys(("rotor_positions", "thrust_axes", "thrust_curve"), (4, 3)),
    **dict.fromkeys(("torque_per_thrust", "rising_time", "falling_time"), (4,)),
    "drag": (3,),
    "disturbance": (4,),
    "start_range": (),
    "throttle_range": (2,),
    **dict.fromkeys(("rate_limit", "rate_kp", "rate_kd", "torque_limit"), (3,)),
}
# The kernels take these as they are.
_PASSED_ON = (
    "inertia",
    "drag",
    "spin",
    "throttle_range",
    "rate_limit",
    "disturbance",
    "start_range",
)
_COMPARED = ("mass", "inertia", "thrust_curve")  # observed as ratios to their nominal values
# `spin` is a propeller's rad/s per unit of rotor state.
_COLUMNS = SETTABLE | {"airframe": (), "command_range": (2,), "spin": ()}
_COLUMNS |= {f"nominal_{name}": SETTABLE[name] for name in _COMPARED}


def nominal_table(airframe: Airframe) -> Table:
    values: dict[str, ArrayLike] = {
        "mass": airframe.mass,
        "inertia": np.diag(airframe.inertia),
        "rotor_positions": airframe.rotor_positions,
        "thrust_axes": [(0, 0, 1)] * 4,
        "thrust_curve": [airframe.thrust_curve] * 4,
        "torque_per_thrust": [airframe.torque_per_thrust] * 4,
        "rising_time": [airframe.rising_time] * 4,
        "falling_time": [airframe.falling_time] * 4,
        "drag": (0, 0, 0),
        "disturbance": (0, 0, 0, 0),
        "start_range": 0.5,
        "throttle_range": (0, 1),
        "rate_limit": (5, 5, 2),
        "rate_kp": _FOLLOWS_AIRFRAME,
        "rate_kd": _FOLLOWS_AIRFRAME,
        "torque_limit": _FOLLOWS_AIRFRAME,
    }
    return {name: np.array([value], np.float64) for name, value in values.items()}


def with_origin(nominal: Table, airframe: Airframe, index: int) -> Table:
    """Adds what follows from the airframe, and no user sets."""
    return {f"nominal_{name}": nominal[name] for name in _COMPARED} | {
        **nominal,
        "airframe": np.array([index], np.float64),
        "command_range": np.array([airframe.command_range], np.float64),
        "spin": np.array([math.tau / 60 * airframe.full_scale_rpm / airframe.command_range[1]]),
    }


def flattened(table: Table) -> Floats:
    count = max(map(len, table.values()))
    sizes = {name: math.prod(shape) for name, shape in _COLUMNS.items()}
    return np.hstack(
        [
            np.broadcast_to(table[name].reshape(-1, size), (count, size))
            for name, size in sizes.items()
        ]
    )


def named_columns(rows: Floats) -> Table:
    """Views of a flattened table."""
    table, start = {}, 0
    for name, shape in _COLUMNS.items():
        end = start + math.prod(shape)
        table[name], start = rows[:, start:end].reshape(len(rows), *shape), end
    return table


def overridden(table: Table, values: Mapping[str, ArrayLike], count: int) -> Table:
    """A new table. Each value broadcasts to a row per drone."""
    result = dict(table)
    for name, value in values.items():
        shape = SETTABLE[one_of("parameter", name, SETTABLE)]
        array = real_array(name, value, (...,), np.float64)
        if name == "inertia" and array.shape == (3,):
            array = np.diag(array)
        array = np.array(broadcast(name, array, (count if array.ndim > len(shape) else 1, *shape)))
        if name in _POSITIVE and array.min() <= 0:
            raise InputError(f"{name} must be above 0, not {array.min():g}")
        if name not in _SIGNED and array.min() < 0:
            raise InputError(f"{name} must be at least 0, not {array.min():g}")
        if name == "inertia" and np.linalg.eigvalsh(array + array.mT).min() <= 0:
            raise InputError("inertia must be positive definite")
        result[name] = array
    return result


def thrusts_at(table: Table, motor: Floats) -> Floats:
    """(N, 4), at a rotor state for each drone."""
    (c0, c1, c2), state = np.moveaxis(table["thrust_curve"], -1, 0), motor[:, None]
    return np.asarray(c0 + state * (c1 + state * c2))


def kernel_rows(table: Table, airframe_names: Sequence[str], dt: float, substeps: int) -> Floats:
    """The parameters of native/shared/dynamics/records.h."""
    count, substep = max(map(len, table.values())), dt / substeps
    t = {name: np.broadcast_to(rows, (count, *rows.shape[1:])) for name, rows in table.items()}
    lags = np.stack([t["rising_time"], t["falling_time"]], axis=-1)
    if substep > _STABLE_STEP * lags.min():
        name = airframe_names[int(t["airframe"][lags.min(axis=(1, 2)).argmin()])]
        raise InputError(
            f"dt / substeps is {substep:g} s, but the motors of {name} "
            f"are unstable past {_STABLE_STEP * lags.min():.3g} s; raise substeps"
        )
    axes, weight = t["thrust_axes"], t["mass"] * GRAVITY
    torques = np.cross(t["rotor_positions"], axes)
    torques[..., 2] += t["torque_per_thrust"] * REACTION_SIGNS
    mixer = np.linalg.pinv(np.concatenate([axes[..., 2:], torques], axis=-1).mT)
    low, high = t["command_range"].T
    c0, c1, c2 = (t["thrust_curve"] * axes[..., 2:]).sum(axis=1).T
    hover = 2 * (weight - c0) / (c1 + np.sqrt(np.maximum(c1**2 + 4 * c2 * (weight - c0), 1e-30)))
    weakest, strongest = thrusts_at(t, low).max(axis=1).clip(0), thrusts_at(t, high).min(axis=1)

    boost = math.expm1(-substep * _RATE_LOOP_MOTOR_RATE) / np.expm1(-substep / lags).mean((1, 2))
    boost = boost.clip(1)[:, None]
    # Yaw is weak: left unlimited, it would saturate the rotors and spoil roll and pitch.
    headroom = np.minimum(strongest - weight / 4, weight / 4).clip(0)
    limit = np.full((count, 3), 1e30)
    limit[:, 2] = 0.5 * headroom / np.abs(mixer[..., 3]).max(axis=1).clip(1e-12)
    derived = {
        "rate_kp": boost * min(13, 0.3 / substep) * np.array([1, 1, 0.5]),
        "rate_kd": boost - 1,
        "torque_limit": limit,
    }
    boosts = math.expm1(-dt * _GEOMETRIC_MOTOR_RATE) / np.expm1(-dt / lags)
    rotors = {
        "curve": t["thrust_curve"],
        "rising_rate": 1 / t["rising_time"],
        "falling_rate": 1 / t["falling_time"],
        "force": axes,
        "torque": torques,
        "rising_boost": boosts[..., 0],
        "falling_boost": boosts[..., 1],
        "mixer": mixer,
    }
    body = {
        "inverse_mass": 1 / t["mass"],
        "inverse_inertia": np.linalg.inv(t["inertia"]),
        "low": low,
        "high": high,
        "hover": hover.clip(low, high),
        "weakest": weakest,
        "strongest": strongest,
        "full_push": (c0 + high * (c1 + high * c2)) / t["mass"],
        **{name: t[name] for name in _PASSED_ON},
        **{name: np.where(t[name] < 0, default, t[name]) for name, default in derived.items()},
    }
    rows = np.zeros((count, _dynamics.PARAMETER_COUNT))
    for rotor in range(4):
        own = {name: values[:, rotor] for name, values in rotors.items()}
        _fill_columns(rows[:, rotor * _dynamics.ROTOR_SIZE :], own)
    _fill_columns(rows, body)
    return rows


def _fill_columns(rows: Floats, parameters: Table) -> None:
    """`inverse_mass` starts at the column kInverseMass, and so on."""
    for name, values in parameters.items():
        first = getattr(_dynamics, name.upper())
        rows[:, first : first + values[0].size] = values.reshape(len(rows), -1)


def parameter_blocks(rows: NDArray[np.float32]) -> NDArray[np.float32]:
    """(blocks, P, BLOCK) from a row per drone, or from one row that every drone shares."""
    padded = np.pad(rows, ((0, -len(rows) % _dynamics.BLOCK), (0, 0)), mode="edge")
    return padded.reshape(-1, _dynamics.BLOCK, rows.shape[1]).transpose(0, 2, 1).copy()

"""Packs a table of parameters for the kernels, with all that follows from it."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from hyperray import _dynamics
from hyperray.core.errors import InputError
from hyperray.core.poses import Floats
from hyperray.drone.airframes import AIR_DENSITY, GRAVITY
from hyperray.drone.battery import curve_voltage
from hyperray.drone.features import Features, in_steps
from hyperray.drone.parameters import Table, thrusts_at
from hyperray.drone.shape import collision_spheres, propeller_radius

# Runge-Kutta steps that are longer than this many motor time constants diverge.
_STABLE_STEP = 2.78
# Commands overshoot, so that slow motors answer at these rates per second.
_GEOMETRIC_MOTOR_RATE, _RATE_LOOP_MOTOR_RATE = 60.0, 40.0
# The kernels take these as they are.
_PASSED_ON = (
    *("inertia", "drag", "spin", "throttle_range", "rate_limit", "disturbance", "start_range"),
)
_EXTRAS_PASSED_ON = (
    *("body_drag", "ground_effect", "friction", "restitution", "imu_position", "vibration"),
    *("battery_cells", "battery_resistance", "battery_charge"),
)


def kernel_rows(
    table: Table, features: Features, airframe_names: Sequence[str], dt: float, substeps: int
) -> Floats:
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
    twists = t["torque_per_thrust"] * t["rotor_directions"]
    # The plain model keeps the reaction about z, so that its seeded flights repeat.
    torques += twists[..., None] * (axes if features.is_full else (0, 0, 1))
    effects = np.concatenate([axes[..., 2:], torques], axis=-1)
    if features.rotors == 3:  # they cannot hold a heading too
        effects[..., 3] = 0
    mixer = np.linalg.pinv(effects.mT)
    low, high = t["command_range"].T
    c0, c1, c2 = (t["thrust_curve"] * axes[..., 2:]).sum(axis=1).T
    hover = 2 * (weight - c0) / (c1 + np.sqrt(np.maximum(c1**2 + 4 * c2 * (weight - c0), 1e-30)))
    weakest, strongest = thrusts_at(t, low).max(axis=1).clip(0), thrusts_at(t, high).min(axis=1)

    boost = math.expm1(-substep * _RATE_LOOP_MOTOR_RATE) / np.expm1(-substep / lags).mean((1, 2))
    boost = boost.clip(1)[:, None]
    # Yaw is weak: left unlimited, it would saturate the rotors and spoil roll and pitch.
    load = weight / features.rotors
    headroom = np.minimum(strongest - load, load).clip(0)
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
    rows = np.zeros((count, features.kernel_columns))
    # The constants are those of four places, and further rotors come before the rest.
    rest = rows[:, (features.places - 4) * _dynamics.ROTOR_SIZE :]
    _fill_rotors(rows, _dynamics.ROTOR_SIZE, features, rotors)
    _fill_columns(rest, body)
    if features.has_extras:
        _fill_extras(rest, t, features, np.vecmat(mixer[..., 0], axes), dt)
    return rows


def _fill_extras(rows: Floats, t: Table, features: Features, hover_axis: Floats, dt: float) -> None:
    hubs, high, count = t["rotor_positions"], t["command_range"][:, 1], features.rotors
    radius = propeller_radius(hubs, t["rotor_radius"]).clip(1e-6)
    spheres, discs = collision_spheres(hubs, t["rotor_radius"]), count * np.pi * radius**2
    body = {
        "rotor_drag": t["rotor_drag"] / (count * high[:, None]),
        "lean": hover_axis * (1, 1, 0),
        **{name: in_steps(t[name], dt) for name in ("action_delay", "state_delay")},
        "rotor_radius": radius,
        "inflow": np.sqrt(t["mass"] * GRAVITY / (2 * AIR_DENSITY * discs)),
        "span": 2 * np.linalg.norm(hubs[..., :2], axis=-1).mean(axis=1).clip(1e-6),
        "inverse_capacity": _inverse(3600 * t["battery_capacity"]),
        "rotor_power": t["full_power"] / (count * high**3),
        "inverse_voltage": _inverse(curve_voltage(t)),
        "body_spheres": spheres[:, :-count],
        **{name: t[name] for name in _EXTRAS_PASSED_ON},
    }
    rotors = {"guard": spheres[:, -count:], "hub": hubs, "direction": t["rotor_directions"]}
    _fill_columns(rows, body)
    _fill_rotors(rows[:, _dynamics.ROTOR_EXTRAS :], _dynamics.ROTOR_EXTRA_SIZE, features, rotors)


def _inverse(values: Floats) -> Floats:
    return np.divide(1, values, out=np.zeros(values.shape), where=values > 0)


def _fill_rotors(rows: Floats, size: int, features: Features, parameters: Table) -> None:
    for place in range(features.places):
        is_spare = place >= features.rotors
        own = {
            name: values[:, min(place, features.rotors - 1)]
            for name, values in parameters.items()
            if not (is_spare and name in ("force", "torque", "direction"))
        }
        _fill_columns(rows[:, place * size :], own)


def _fill_columns(rows: Floats, parameters: Table) -> None:
    """`inverse_mass` starts at the column kInverseMass, and so on."""
    for name, values in parameters.items():
        first = getattr(_dynamics, name.upper())
        rows[:, first : first + values[0].size] = values.reshape(len(rows), -1)


def parameter_blocks(rows: NDArray[np.float32]) -> NDArray[np.float32]:
    """(blocks, P, BLOCK) from a row per drone, or from one row that every drone shares."""
    padded = np.pad(rows, ((0, -len(rows) % _dynamics.BLOCK), (0, 0)), mode="edge")
    return padded.reshape(-1, _dynamics.BLOCK, rows.shape[1]).transpose(0, 2, 1).copy()

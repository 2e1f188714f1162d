"""Airframes as TOML files, whose keys are the parameters' names."""

import dataclasses
import functools
import json
import os
import warnings
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np

from hyperray._dynamics import MOST_ROTORS
from hyperray.camera.user_files import reading_toml
from hyperray.core.checks import one_of, positive_number, real_array, whole_number
from hyperray.core.errors import InputError, LimitError
from hyperray.core.files import PathLike, shipped_path
from hyperray.drone.airframes import GRAVITY, Airframe, airframes
from hyperray.drone.battery import MOST_VOLTS
from hyperray.drone.parameters import nominal_table, settable, thrusts_at, with_parameters

# A name, a file, a file's keys, or the airframe itself.
AirframeLike = PathLike | Mapping[str, Any] | Airframe

VERSION = 1
UNITS = {
    "mass": "kg",
    "inertia": "kg·m²",
    **dict.fromkeys(("rotor_positions", "rotor_radius", "imu_position", "torque_per_thrust"), "m"),
    "thrust_curve": "N",
    **dict.fromkeys(("rising_time", "falling_time", "action_delay", "state_delay"), "s"),
    **dict.fromkeys(("drag", "rotor_drag"), "N per m/s"),
    "body_drag": "N per (m/s)²",
    "rate_limit": "rad/s",
    "battery_capacity": "Ah",
    "battery_resistance": "Ω",
    "full_power": "W",
    "thrust_voltage": "V",
}

_BUNDLED = ("hexacopter", "racer")
_MAX_BYTES = 2**20
_OWN_KEYS = ("version", "name", "base", "command_range", "full_scale_rpm")
_NEEDED = ("mass", "inertia", "rotor_positions", "thrust_curve", "torque_per_thrust", "rising_time")
# Beyond any real drone, and below most that are given in a thousandth of the unit.
_MOST = {"rotor_positions": 10, "rising_time": 2, "falling_time": 2, "torque_per_thrust": 0.5}
_MOST |= {"battery_capacity": 100, "battery_resistance": 2, "battery_cells": 48, "rate_limit": 70}
_MOST |= {"thrust_voltage": MOST_VOLTS}


def airframe_names() -> list[str]:
    return sorted([*airframes(), *_BUNDLED])


def is_airframe_file(given: object) -> bool:
    is_named_so = isinstance(given, str) and given.lower().endswith(".toml")
    return is_named_so or isinstance(given, os.PathLike)


def chosen_airframe(given: AirframeLike) -> Airframe:
    if isinstance(given, Airframe):
        return given
    if isinstance(given, Mapping):
        return _airframe_of(given, "airframe")
    if is_airframe_file(given):
        with reading_toml(Path(given), _MAX_BYTES) as read:
            keys = dict(read)
        try:
            airframe = _airframe_of(keys, Path(given).stem)
        except (InputError, LimitError) as error:
            raise type(error)(f"{given}: {error}") from None
        if fault := hover_fault(airframe):
            warnings.warn(f"{given} cannot hover: {fault}", stacklevel=2)
        return airframe
    return _bundled(one_of("airframe", str(given), airframe_names()))


@functools.cache
def _bundled(name: str) -> Airframe:
    return airframes().get(name) or chosen_airframe(shipped_path(f"assets/airframes/{name}.toml"))


def is_bundled(airframe: Airframe) -> bool:
    return airframe.name in airframe_names() and airframe == _bundled(airframe.name)


def portable(given: AirframeLike) -> str | dict[str, Any]:
    """For a record that must outlast the file: a bundled airframe's name, or another's keys."""
    airframe = chosen_airframe(given)
    return airframe.name if is_bundled(airframe) else airframe_keys(airframe)


def airframe_keys(airframe: Airframe) -> dict[str, Any]:
    """Those of a file that needs no base."""
    keys = {"version": VERSION, **dataclasses.asdict(airframe), **dict(airframe.parameters)}
    del keys["parameters"]
    if airframe.rotors != 4:
        keys["rotor_directions"] = airframe.rotor_directions.tolist()
    return dict(json.loads(json.dumps(keys)))


def _airframe_of(given: Mapping[str, Any], name: str) -> Airframe:
    keys = {str(key).strip().lower(): value for key, value in given.items()}
    if len(keys) < len(given):
        raise InputError("it has a key twice, in different letter case")
    if whole_number("version", keys.get("version", VERSION), 0) != VERSION:
        raise InputError(f"this hyperray reads airframes of version {VERSION}")
    for key in keys:
        one_of("key", key, [*_OWN_KEYS, *settable(4)])
    own = {key: value for key, value in keys.items() if key not in _OWN_KEYS}
    values = {key: _numbers(key, value) for key, value in own.items()}
    base = _base(keys, values)
    rotors = len(values["rotor_positions"]) if "rotor_positions" in values else base.rotors
    if rotors != base.rotors:
        base = _with_rotors(base, rotors, values)
    for key, value in values.items():
        _check_shape(key, value, settable(rotors)[key])
    if "thrust_axes" in values:
        lengths = np.linalg.norm(values["thrust_axes"], axis=-1, keepdims=True)
        if abs(lengths - 1).max() > 0.02:
            raise InputError("thrust_axes must be unit vectors, such as [0, 0.174, 0.985]")
        values["thrust_axes"] /= np.where(abs(lengths - 1) > 1e-12, lengths, 1)
        values.setdefault("rotor_directions", base.rotor_directions)
    span = real_array("command_range", keys.get("command_range", base.command_range), (2,), float)
    if not 0 <= span[0] < span[1]:
        raise InputError(f"command_range must rise from 0 or more, unlike {span.tolist()}")
    rpm = positive_number("full_scale_rpm", keys.get("full_scale_rpm", base.full_scale_rpm), 1e6)
    named = dataclasses.replace(
        base,
        name=str(keys.get("name", name)),
        command_range=tuple(span.tolist()),
        full_scale_rpm=rpm,
    )
    airframe = with_parameters(named, values, 1)
    _check_units(airframe)
    return airframe


def _numbers(key: str, value: Any) -> Any:
    try:
        array = np.array(real_array(key, value, (...,), np.float64))
    except InputError as error:
        unit = f"; give plain numbers, in {UNITS[key]}" if key in UNITS else ""
        raise InputError(f"{error}{unit}") from None
    if key == "rotor_positions" and not (array.ndim == 2 and 3 <= len(array) <= MOST_ROTORS):
        raise InputError(
            f"rotor_positions must list [x, y, z] for 3 to {MOST_ROTORS} rotors, "
            f"not shape {array.shape}"
        )
    return array


def _base(keys: Mapping[str, Any], values: dict[str, Any]) -> Airframe:
    if "base" in keys:
        return _bundled(one_of("base", str(keys["base"]).strip().lower(), airframe_names()))
    if lacking := [key for key in _NEEDED if key not in values]:
        raise InputError(f"it has no base, and so needs {', '.join(lacking)}")
    values.setdefault("falling_time", values["rising_time"])
    return _bundled("x500")  # of which only the range of commands and the speed remain


def _with_rotors(base: Airframe, rotors: int, values: Mapping[str, Any]) -> Airframe:
    if "rotor_directions" not in values:
        raise InputError(f"{rotors} rotors need rotor_directions: 1 for clockwise, or else -1")
    shapes = settable(base.rotors), settable(rotors)
    kept = tuple(pair for pair in base.parameters if shapes[0][pair[0]] == shapes[1][pair[0]])
    return dataclasses.replace(base, rotor_positions=((0.0, 0.0, 0.0),) * rotors, parameters=kept)


def _check_shape(key: str, value: Any, shape: tuple[int, ...]) -> None:
    """A value for one rotor or axis stands for all, but nothing else is broadcast."""
    allowed = [shape] if key in ("rotor_positions", "rotor_directions") else [shape[1:], shape]
    if value.shape not in allowed:
        forms = ["a number" if not each else " × ".join(map(str, each)) for each in allowed]
        found = " × ".join(map(str, value.shape)) + " numbers" if value.ndim else "one number"
        wanted = " or ".join(dict.fromkeys(forms)) + " numbers" * bool(shape)
        raise InputError(f"{key} must be {wanted}, not {found}")


def _check_units(airframe: Airframe) -> None:
    table = nominal_table(airframe)
    own = {name: rows[0] for name, rows in table.items()}
    arm = float(np.linalg.norm(own["rotor_positions"], axis=1).max())
    for key, most in (_MOST | {"rotor_radius": 3 * arm, "imu_position": 3 * arm}).items():
        if (largest := abs(own[key]).max()) > most:
            unit = f"; is it in {UNITS[key]}?" if key in UNITS else ""
            raise InputError(f"{key} has {largest:g}, which no such drone has{unit}")
    if np.linalg.matrix_rank(own["rotor_positions"][:, :2] - own["rotor_positions"][0, :2]) < 2:
        raise InputError("rotor_positions lie on one line, so the drone cannot both roll and pitch")
    if own["throttle_range"][0] >= own["throttle_range"][1]:
        raise InputError(f"throttle_range must rise, unlike {own['throttle_range'].tolist()}")
    thrusts = thrusts_at(table, np.array(airframe.command_range))
    lift, weight = thrusts[1] @ own["thrust_axes"][:, 2], airframe.mass * GRAVITY
    if not weight < lift < 60 * weight:
        tilted = " along their thrust_axes" if (own["thrust_axes"][:, 2] < 1).any() else ""
        raise InputError(
            f"the rotors lift {lift:.3g} N{tilted}, and a mass of {airframe.mass:g} kg "
            f"weighs {weight:,.4g} N; is mass in kg, and thrust_curve in N for each rotor?"
        )
    reaches = np.sqrt(own["inertia"].diagonal() / airframe.mass)
    if not arm / 100 < reaches.min() <= reaches.max() < 3 * arm:
        raise InputError(
            f"inertia does not suit a mass of {airframe.mass:g} kg with arms of {arm:.3g} m; "
            "is it in kg·m²?"
        )


def hover_fault(airframe: Airframe) -> str | None:
    """Why no thrusts hold it still, if that is so."""
    if airframe.hover_action > 1:
        return "its battery's voltage is too far below thrust_voltage"
    arm = np.linalg.norm(airframe.rotor_positions, axis=1).max()
    twist = max(airframe.torque_per_thrust, 1e-3 * arm)
    effects = np.vstack(
        [airframe.thrust_axes[:, 2], (airframe.rotor_torques / (arm, arm, twist)).T]
    )

    def misses(rows: int) -> bool:
        """Whether no thrusts carry it without a torque. Each rotor must do a little to steer."""
        from scipy.optimize import nnls

        least = effects[:rows].mean(axis=1) / 10
        return bool(nnls(effects[:rows], np.eye(rows)[0] - least)[1] > 0.02)

    if misses(3):
        return "rotor_positions must surround the centre of mass, from which they are measured"
    if misses(4) and airframe.rotors == 3:
        return "three rotors' twists cancel only if thrust_axes tilts one of them just so far"
    return "with these rotor_directions the rotors' twists do not cancel" if misses(4) else None

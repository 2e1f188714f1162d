"""Reads the logs, fits what they can tell, and replays them through the simulator."""

import math
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from hyperray.camera.user_files import reading
from hyperray.core.errors import InputError
from hyperray.core.poses import Floats
from hyperray.drone.airframes import BATTERY, Airframe
from hyperray.drone.battery import FULL_CELL
from hyperray.drone.fitting.csv_logs import Columns, read_csv
from hyperray.drone.fitting.damage import check_flight
from hyperray.drone.fitting.discharge import cell_count, fit_battery
from hyperray.drone.fitting.forces import Forces, Thrust
from hyperray.drone.fitting.logs import SLOWEST_FOR_LAG, Log, log_of
from hyperray.drone.fitting.motors import Timing, joined, window_length, windows
from hyperray.drone.fitting.turning import turning_gains
from hyperray.drone.fitting.ulogs import read_ulog
from hyperray.drone.imu import Imu
from hyperray.drone.multirotor import Multirotor
from hyperray.drone.parameters import nominal_table, with_parameters
from hyperray.drone.wind import DRAGS

MAX_LOG_BYTES = 2**31


class Findings(NamedTuple):
    values: dict[str, Any]  # by the keys of an airframe's file
    undetermined: dict[str, str]  # likewise, with the reason


def read_log(file: Path, airframe: Airframe, columns: Columns | None = None) -> Log:
    with reading(file, MAX_LOG_BYTES):
        is_ulog = file.suffix.lower() in (".ulg", ".ulog")
        channels = read_ulog(file, airframe) if is_ulog else read_csv(file, columns)
        if (rotors := channels["commands"].values.shape[1]) != airframe.rotors:
            raise InputError(f"it has {rotors} motors, and {airframe.name} has {airframe.rotors}")
        log = log_of(str(file), channels)
        check_flight(log)
        return log


def fit_airframe(logs: Sequence[Log], base: Airframe) -> Findings:
    cells = cell_count(logs, base)
    # A flight controller may have made up for the voltage already.
    options = [Forces(logs, base, volts) for volts in dict.fromkeys((0, FULL_CELL * cells))]
    forces, thrust = min(
        ((each, each.thrust()) for each in options),
        key=lambda pair: abs(pair[1].estimate.residuals).mean(),
    )
    found = Findings({}, {"mass": "a flight shows only forces for each kilogram; give --mass"})
    _note_forces(found, forces, thrust)
    states = forces.states(thrust.timing)
    _note_turning(found, logs, states, with_parameters(base, found.values, 1))
    if forces.full_voltage:
        _note_battery(found, logs, states, with_parameters(base, found.values, 1), cells)
    else:
        reason = "the thrust does not follow it" if cells else "a log has none that varies"
        found.undetermined["battery_cells"] = f"the battery shows in the voltage, and {reason}"
        usual = nominal_table(base)
        found.values.update({n: 0 for n in ("battery_cells", "thrust_voltage") if usual[n].any()})
    return found


def _note_forces(found: Findings, forces: Forces, thrust: Thrust) -> None:
    drags, known_drags = forces.drags(thrust)
    found.values["thrust_curve"] = forces.curve_with(thrust, drags)
    if not thrust.knows_shape:
        found.undetermined["thrust_curve"] = "fitted where it flew; further off it is a guess"
    interval = max(log.command_interval for log in forces.logs)
    reason = "the throttle changes too little"
    if interval > SLOWEST_FOR_LAG:
        reason = f"commands are logged only {1 / interval:.0f} times a second"
    for name, value, known in zip(Timing._fields, thrust.timing, thrust.known_timing, strict=True):
        if known:
            found.values[name] = value
        else:
            found.undetermined[name] = reason
    if thrust.known_timing[1] and thrust.timing.rising_time == thrust.timing.falling_time:
        found.undetermined["falling_time"] = "it cannot be told from rising_time, so one serves"
    usual = nominal_table(forces.base)
    found.values.update({n: d for n, d in zip(DRAGS, drags, strict=True) if (d != usual[n]).any()})
    if unknown := [
        way
        for way, known in zip(("sideways", "along the thrust"), known_drags, strict=True)
        if not known
    ]:
        found.undetermined["drag"] = f"it flew too slowly {' and '.join(unknown)}"


def _note_turning(
    found: Findings, logs: Sequence[Log], states: Sequence[Floats], airframe: Airframe
) -> None:
    gains, inertia = turning_gains(logs, states, airframe), np.array(airframe.inertia)
    reason = "the motors explain too little of the gyro"
    if np.isnan(gains[:2]).any():
        found.undetermined["inertia"] = reason
    else:
        level = inertia[:2] / gains[:2]
        inertia = np.append(level, inertia[2] * level.sum() / inertia[:2].sum())
        found.values["inertia"] = inertia
        found.undetermined["inertia"] = "about z it is scaled with the other two, which are fitted"
    if np.isnan(gains[2]):
        found.undetermined["torque_per_thrust"] = reason
    else:
        twist = airframe.torque_per_thrust * gains[2] * inertia[2] / airframe.inertia[2]
        found.values["torque_per_thrust"] = twist


def _note_battery(
    found: Findings, logs: Sequence[Log], states: Sequence[Floats], airframe: Airframe, cells: int
) -> None:
    values, assumed_power = fit_battery(logs, states, airframe, cells)
    found.values.update({"battery_cells": cells, "thrust_voltage": FULL_CELL * cells, **values})
    if assumed_power:
        found.values["full_power"] = assumed_power
        found.undetermined["full_power"] = (
            "no current is logged, so it is an estimate, and the capacity and resistance go by it"
        )
    for name in BATTERY.keys() - found.values.keys() - {"battery_charge"}:
        found.undetermined[name] = "the voltage changes too little"


def predicted(log: Log, airframe: Airframe) -> Floats:
    """The simulator's accelerometer, under the log's attitude, velocity, commands and voltage."""
    length, count = window_length(log), len(log.commands)
    rates = np.zeros((count, 3)) if log.gyro is None else log.gyro
    bodies = windows(np.hstack([log.quaternion, log.velocity, rates]), length)
    actions = windows(2 * log.commands - 1, length)
    voltages = (
        [None] * len(actions) if log.voltage is None else windows(log.voltage.clip(0), length)
    )
    substeps = math.ceil(log.dt / min(airframe.rising_time, airframe.falling_time))
    drones = Multirotor(
        airframe,
        actions.shape[1],
        log.dt,
        substeps=substeps,
        imu=Imu(),
        parameters={"vibration": 0},
    )
    readings = []
    for body, action, voltage in zip(bodies, actions, voltages, strict=True):
        readings.append(drones.imu[:, :3].copy())
        drones.state[:, 3:13] = body
        drones.step(action, voltage=voltage)
    return joined(np.array(readings), count)


def rms_errors(errors: Floats) -> dict[str, float]:
    """Of (N, 3) errors in m/s². Sideways is for one axis, as the mean square of both."""
    squares = np.mean(errors**2, axis=0)
    return {"sideways": math.sqrt(squares[:2].mean()), "along_thrust": math.sqrt(squares[2])}

"""Airframes as the native kernel reads them: a row of numbers per drone, stored in blocks."""

import math

import numpy as np
from numpy.typing import ArrayLike, NDArray

from hyperray import _dynamics
from hyperray.core.poses import Floats
from hyperray.drone.airframes import Airframe

_ZERO = (0.0, 0.0, 0.0)


def parameter_row(
    airframe: Airframe,
    drag: ArrayLike = _ZERO,
    outside_force: ArrayLike = _ZERO,
    outside_torque: ArrayLike = _ZERO,
) -> Floats:
    """One drone's numbers, in the order of `Parameters` in native/cpu/dynamics.h."""
    lags = 1 / airframe.rising_time, 1 / airframe.falling_time
    rotors = [
        (*airframe.thrust_curve, *lags, 0.0, 0.0, 1.0, *torque) for torque in airframe.rotor_torques
    ]
    inertia = np.diag(airframe.inertia)
    spin = math.tau / 60 * airframe.full_scale_rpm / airframe.command_range[1]
    fields: list[ArrayLike] = [
        rotors,
        1 / airframe.mass,
        inertia,
        np.linalg.inv(inertia),
        drag,
        airframe.command_range,
        spin,
        outside_force,
        outside_torque,
    ]
    return np.concatenate([np.ravel(field) for field in fields], dtype=np.float64)


def parameter_blocks(rows: ArrayLike) -> NDArray[np.float32]:
    """(blocks, P, BLOCK) from a row per drone, or from one row that every drone shares."""
    table = np.atleast_2d(np.asarray(rows, np.float32))
    padded = np.pad(table, ((0, -len(table) % _dynamics.BLOCK), (0, 0)), mode="edge")
    return padded.reshape(-1, _dynamics.BLOCK, table.shape[1]).transpose(0, 2, 1).copy()

#!/usr/bin/env python3
"""Fly RotorPy's Hummingbird open loop through a wind, there and here, and print how they differ.

    pip install rotorpy
    python tools/compare_rotorpy.py

Both have rotor drag and quadratic body drag. RotorPy's flapping and translational lift, which
hyperray lacks, are off. Each error is the largest in 2 s, as a share of what the drag changes.
"""

import json

import numpy as np
from numpy.typing import NDArray
from rotorpy.vehicles.hummingbird_params import quad_params
from rotorpy.vehicles.multirotor import Multirotor

import hyperray as hr

DT, STEPS, WIND = 0.01, 200, (5.0, -3.0, 1.0)
PARAMETERS = quad_params | {"k_flap": 0.0, "k_h": 0.0, "motor_noise_std": 0.0}
FULL = PARAMETERS["rotor_speed_max"]
HOVER = np.sqrt(PARAMETERS["mass"] * 9.81 / 4 / PARAMETERS["k_eta"])
SPEEDS = HOVER * (1 + 0.01 * np.sin(np.outer(DT * np.arange(STEPS), (7, 9, 11, 13))))


def theirs(has_drag: bool) -> NDArray[np.float64]:
    state = {name: np.zeros(3) for name in "xvw"} | {"q": np.eye(4)[3], "wind": np.array(WIND)}
    state["rotor_speeds"] = np.full(4, HOVER)
    vehicle, rows = Multirotor(PARAMETERS, state, aero=has_drag), []
    for speeds in SPEEDS:
        state = vehicle.step(state, {"cmd_motor_speeds": speeds}, DT)
        rows.append([state[name] for name in "xvw"])
    return np.array(rows)


def ours() -> NDArray[np.float64]:
    own = PARAMETERS
    airframe = {
        "mass": own["mass"],
        "inertia": [own["Ixx"], own["Iyy"], own["Izz"]],
        "rotor_positions": list(own["rotor_pos"].values()),
        "rotor_directions": own["rotor_directions"],
        "thrust_curve": [0, 0, own["k_eta"] * FULL**2],
        "torque_per_thrust": own["k_m"] / own["k_eta"],
        "rising_time": own["tau_m"],
        "rotor_drag": 4 * FULL * np.array([own["k_d"], own["k_d"], own["k_z"]]),
        "body_drag": [own["c_Dx"], own["c_Dy"], own["c_Dz"]],
    }
    drone, rows = hr.Multirotor(airframe, dt=DT, substeps=4, wind=hr.Wind(mean=WIND)), []
    for speeds in SPEEDS:
        drone.step([2 * speeds / FULL - 1])
        rows.append(drone.state[0, [[0, 1, 2], [7, 8, 9], [10, 11, 12]]])
    return np.array(rows)


if __name__ == "__main__":
    expected = theirs(True)
    errors, effects = (
        np.linalg.norm(each - expected, axis=2).max(axis=0) for each in (ours(), theirs(False))
    )
    print(json.dumps(dict(zip(("position", "velocity", "rates"), errors / effects, strict=True))))

import numpy as np
import pytest

import hyperray as hr
from tests.drone.test_airframe_files import hold

G = 9.81
STIFFNESS = 1.4 * 3.6  # the controller's, in m/s² for each metre


def test_the_controller_knows_only_the_nominal_mass():
    drones = hr.Multirotor("arpl", command="position", spread=hr.Spread())
    drones.override([True], mass=1.2)
    for _ in range(800):
        drones.step(np.zeros((1, 4)))
    assert drones.state[0, 2] == pytest.approx(-G * (1.2 / 0.782 - 1) / STIFFNESS, rel=0.01)


def test_each_drone_sags_by_its_own_share():
    drones = hr.Multirotor("x500", 64, spread=hr.Spread(mass=0.2), parameters={"mass": 2.2})
    shares = drones.parameters["mass"] / 2.2 - 1
    np.testing.assert_allclose(hold(drones, (0, 0, 0), 6)[:, 2], -G * shares / STIFFNESS, atol=2e-3)


def test_values_are_drawn_around_the_users_own():
    own = {"drag": 0.3, "action_delay": 0.02, "battery_cells": 4, "battery_capacity": 2}
    nominal = hr.Multirotor("hexacopter", parameters=own).parameters
    changed = {
        "mass": ["mass"],
        "inertia": ["inertia"],
        "thrust": ["thrust_curve"],
        "motor_thrust": ["thrust_curve"],
        "torque_per_thrust": ["torque_per_thrust"],
        "lag": ["rising_time", "falling_time"],
        "drag": ["drag", "rotor_drag", "body_drag"],
        "action_delay": ["action_delay"],
        "battery": ["battery_capacity"],
    }
    for field, names in changed.items():
        drawn = hr.Multirotor("hexacopter", 500, parameters=own, spread={field: 0.2}).parameters
        for name, values in nominal.items():
            ratios = drawn[name][:, values[0] != 0] / values[0][values[0] != 0]
            if name in names:
                quantiles = np.quantile(ratios, [0, 0.5, 1])
                np.testing.assert_allclose(quantiles, (0.8, 1, 1.2), atol=0.03)
                assert (np.ptp(ratios, axis=1).max() > 0.1) == (
                    field in ("inertia", "motor_thrust")
                )
            else:
                np.testing.assert_allclose(ratios, 1, err_msg=f"{field} changed {name}")


def test_a_moved_centre_of_mass_tips_a_drone():
    drones = hr.Multirotor("x500", 50, 1e-3, spread=hr.Spread(center_of_mass=0.05))
    offsets = -drones.parameters["rotor_positions"].mean(axis=1)
    assert 0.011 < abs(offsets).max() < 0.0126
    drones.step(np.full((50, 4), drones.airframe.hover_action))
    torques = np.cross(-offsets, (0, 0, 2 * G))
    np.testing.assert_allclose(
        drones.state[:, 10:13] / 1e-3 * drones.airframe.inertia, torques, atol=1e-4
    )


def test_a_number_spreads_everything_and_a_seed_fixes_a_drone():
    many, one = (hr.Multirotor("racer", count, spread=0.15) for count in (9, 1))
    many.reset(seeds=np.arange(9))
    one.reset(seeds=7)
    np.testing.assert_array_equal(hold(many, (0, 0, 1), 1)[7:8], hold(one, (0, 0, 1), 1))
    assert np.ptp(many.parameters["rising_time"]) > 0
    with pytest.raises(hr.InputError, match="mass"):
        hr.Spread(mass=15)
    with pytest.raises(hr.InputError, match="raise substeps"):
        hr.Multirotor("racer", dt=0.05, spread=hr.Spread(lag=0.6))

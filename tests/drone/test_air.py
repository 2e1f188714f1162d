"""Each force against its formula, and the gusts against Dryden's spectra."""

import numpy as np
import pytest
from scipy import signal
from scipy.spatial.transform import Rotation

import hyperray as hr
from tests.drone.test_airframe_files import hold

G, DT = 9.81, 1e-4
FLOOR = hr.Scene([hr.Instance(hr.shapes.plane(20))])


def rates_of_change(state, **options):
    """(force in the body frame, torque) on an x500 whose motors are held."""
    drones = hr.Multirotor("x500", dt=DT, **options)
    drones.state[0] = state
    start = drones.state[0].astype(float)
    drones.step(2 * drones.state[:, 13:] - 1)
    change, frame = (drones.state[0] - start) / DT, drones.airframe
    back = Rotation.from_quat(state[3:7], scalar_first=True).inv()
    return np.array([frame.mass * back.apply(change[7:10]), frame.inertia * change[10:13]])


def test_each_drag_acts_on_the_airspeed():
    turn, velocity, rates = Rotation.from_rotvec((0.3, -0.4, 1)), np.array([2, -1, 0.5]), (1, -2, 3)
    speeds, wind = np.array([0.3, 0.5, 0.7, 0.9]), np.array([-4, 3, 1])
    state = [0, 0, 0, *turn.as_quat(scalar_first=True), *velocity, *rates, *speeds]
    air, k = turn.inv().apply(velocity - wind), np.array([1, 2, 3])
    hubs = np.array(hr.Multirotor("x500").airframe.rotor_positions)
    on_rotors = -k / 4 * speeds[:, None] * (air + np.cross(rates, hubs))
    expected = {
        "drag": [-k * air, (0, 0, 0)],
        "body_drag": [-k * air * np.linalg.norm(air), (0, 0, 0)],
        "rotor_drag": [on_rotors.sum(axis=0), np.cross(hubs, on_rotors).sum(axis=0)],
    }
    for name, wrench in expected.items():
        found = rates_of_change(state, parameters={name: k}, wind=hr.Wind(mean=wind))
        np.testing.assert_allclose(found - rates_of_change(state), wrench, 3e-3, 1e-2, err_msg=name)


def test_wind_carries_an_airframe_that_states_no_drag():
    drones = hr.Multirotor(wind=hr.Wind(mean=(3, 0, 0)))
    for _ in range(10):
        drones.step(np.full((1, 4), drones.airframe.hover_action))
    assert 0.4 * 3 < drones.state[0, 7] / 0.1 < 0.5 * 3
    assert not hr.Multirotor(wind=hr.Wind()).parameters["rotor_drag"].any()
    with pytest.raises(hr.InputError, match="only through drag"):
        hr.Multirotor(wind=hr.Wind()).mean_wind = (3, 0, 0)


@pytest.mark.parametrize(("height", "speed"), [(0.1, 0), (0.2, 0), (0.1, 5), (3, 0)])
def test_ground_effect_is_cheeseman_and_bennetts(height, speed):
    frame = hr.Multirotor("x500").airframe
    state = [0, 0, height, 1, 0, 0, 0, speed, 0, 0, 0, 0, 0, *[frame.hover_state] * 4]
    found = rates_of_change(state, scene=FLOOR, parameters={"rotor_radius": 0.127})
    inflow2 = frame.mass * G / (2 * 1.225 * 4 * np.pi * 0.127**2)
    gain = 1 / (1 - (0.127 / (4 * height)) ** 2 / (1 + speed**2 / inflow2))
    assert found[0, 2] == pytest.approx((gain - 1) * frame.mass * G, rel=0.01, abs=3e-3)


def test_a_table_edge_lifts_only_the_rotors_above_it():
    table = hr.Scene([hr.Instance(hr.shapes.plane(2), (1, 0, 0))])
    found = rates_of_change([0, 0, 0.1, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, *[0.5] * 4], scene=table)
    assert found[1, 1] < -0.05  # the nose rises
    assert abs(found[1, 0]) < 1e-4


def test_downwash_is_a_jet_below_a_drone_of_the_same_world():
    places = np.array([(0, 0, -2), (0.3, 0, -2), (0, 0.1, -5), (0, 0, 1)])
    drones = hr.Multirotor("x500", 8, 1e-3, per_world=2, parameters={"rotor_radius": 0.127})
    drones.state[1::2, :3] = places
    for _ in range(2):
        drones.step(np.full((8, 4), drones.airframe.hover_action))
    span, inflow = 0.5, np.sqrt(2 * G / (2 * 1.225 * 4 * np.pi * 0.127**2))
    run, aside = 5.817 - places[:3, 2] / span, np.hypot(*places[:3, :2].T) / span
    speeds = inflow * 10.11 / run / (1 + (2**0.5 - 1) * (aside / (0.07668 * run)) ** 2) ** 2
    np.testing.assert_allclose(drones.wind[1::2, 2], [*-speeds, 0], rtol=0.01)
    assert not drones.wind[:6:2].any()
    assert drones.state[1, 9] < -1e-3


def test_gusts_have_drydens_spectra():
    gusts, lengths, speed, dt = np.array([1.0, 1.5, 0.5]), np.array([8.0, 6, 3]), 10, 0.02
    wind = hr.Wind(mean=(0, speed, 0), gust=gusts, gust_length=lengths)
    drones = hr.Multirotor(count=256, dt=dt, wind=wind, drag=1e-12)
    actions, winds = np.full((256, 4), drones.airframe.hover_action), [drones.wind.copy()]
    for _ in range(4095):
        drones.step(actions)
        winds.append(drones.wind.copy())
    turbulence = (np.array(winds) - wind.mean)[..., [1, 0, 2]]
    np.testing.assert_allclose(turbulence[0].std(axis=0), gusts, rtol=0.15)
    np.testing.assert_allclose(turbulence.std(axis=(0, 1)), gusts, rtol=0.02)
    hertz, power = signal.welch(turbulence, 1 / dt, nperseg=1024, detrend=False, axis=0)
    x2 = (2 * np.pi * hertz[:, None] * lengths / speed) ** 2
    shapes = np.where([True, False, False], 2 / (1 + x2), (1 + 3 * x2) / (1 + x2) ** 2)
    ratios = power.mean(axis=1) / (2 * gusts**2 * lengths / speed * shapes)
    np.testing.assert_allclose(ratios[(hertz > 0) & (hertz < 4)], 1, rtol=0.12)


def test_each_episode_draws_its_mean_wind_and_a_user_may_change_it():
    drones = hr.Multirotor(count=4000, wind=hr.Wind(mean=(1, 0, 0.5), variation=2))
    offsets = drones.mean_wind - (1, 0, 0.5)
    assert np.linalg.norm(offsets, axis=1).max() <= 2.001
    np.testing.assert_allclose(offsets.std(axis=0), (1, 1, 0), atol=0.03)
    drones.mean_wind = (0, 5, 0)
    drones.step(np.zeros((4000, 4)))
    assert (drones.wind == (0, 5, 0)).all()


BATTERY = {"battery_cells": 4, "battery_capacity": 1, "battery_resistance": 0.05, "full_power": 900}


def test_a_battery_sags_under_load_and_drains():
    drones = hr.Multirotor("racer", parameters=BATTERY)
    power, action = 900 * drones.airframe.hover_state**3, drones.airframe.hover_action
    volts, amperes, charge, _ = drones.battery[0]
    assert (volts, amperes, charge) == pytest.approx((16.8 - 0.05 * amperes, power / volts, 1))
    drones.step(np.full((1, 4), action))
    assert abs(drones.state[0, 9]) < 1e-5
    used, voltages = 0, []
    for _ in range(120):
        assert abs(hold(drones, (0, 0, 0), 1)[0, 2]) < 1e-3  # the controller makes up for it
        used, voltages = used + drones.battery[0, 1] / 3600, [*voltages, drones.battery[0, 0]]
    assert drones.battery[0, 2] == pytest.approx(1 - used, abs=2e-3)
    assert (np.diff(voltages) < 0).all()
    drones.battery[0, 2] = 0
    assert hold(drones, (0, 0, 0), 0.1).any()
    assert drones.battery[0, 0] + 0.05 * drones.battery[0, 1] == pytest.approx(4 * 3.3, abs=0.02)


def test_a_given_voltage_scales_the_commands():
    drones = hr.Multirotor("racer", 2, parameters={"thrust_voltage": 16})
    for _ in range(50):
        drones.step(np.zeros((2, 4)), voltage=[12, 20])
    np.testing.assert_allclose(drones.state[:, 13], [0.375, 0.625], rtol=1e-4)
    with pytest.raises(hr.InputError, match="voltage"):
        drones.step(np.zeros((2, 4)), voltage=np.nan)

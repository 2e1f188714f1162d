import json

import numpy as np
import pytest
from PIL import Image
from scipy.spatial.transform import Rotation
from typer.testing import CliRunner

import hyperray as hr
from hyperray.cli.main import app
from hyperray.drone.airframe_files import chosen_airframe
from hyperray.drone.fitting.csv_logs import read_columns
from hyperray.drone.fitting.damage import check_flight
from hyperray.drone.fitting.fit import fit_airframe, predicted, read_log, rms_errors
from hyperray.drone.parameters import with_parameters
from tests.drone.test_airframe_files import hold
from tests.shared_data import SHARED_DATA, needs_shared_data

G = 9.81
FLIGHTS = SHARED_DATA / "flights"
ULOG = FLIGHTS / "battery_brownout.ulg"
RACER = chosen_airframe("racer")
TRUTH = {
    "thrust_curve": (0, 2.0, 8.5),
    "rising_time": 0.04,
    "falling_time": 0.07,
    "action_delay": 0.016,
    "rotor_drag": (0.9, 0.7, 0.6),
    "body_drag": (0.02, 0.025, 0.04),
    "inertia": (0.0035, 0.0028, 0.0059),
    "torque_per_thrust": 0.02,
    "battery_cells": 4,
    "battery_capacity": 1.1,
    "battery_resistance": 0.04,
    "full_power": 1100,
}
NAMES = {
    "time": ["Clock"],
    "motors": ["m1", "m2", "m3", "m4"],
    "accelerometer": ["ax", "ay", "az"],
    "gyro": ["p", "q", "r"],
    "quaternion": ["qw", "qx", "qy", "qz"],
    "velocity": ["vx", "vy", "vz"],
    "height": ["z"],
    "voltage": ["volts"],
    "current": ["amps"],
}
MAP = "".join(f"{key} = {names}\n" for key, names in NAMES.items()) + "motor_range = [1000, 2000]\n"


@pytest.fixture(scope="module")
def flown():
    """A row for each step: 2 s on the ground, and then a minute of dashes and climbs."""
    imu = hr.Imu(accelerometer_noise=0.2, accelerometer_bias=0.02, gyro_noise=0.01)
    floor, random = hr.Scene([hr.Instance(hr.shapes.plane(500))]), np.random.default_rng(0)
    drone = hr.Multirotor("racer", parameters=TRUTH, imu=imu, scene=floor)
    drone.state[0, 2], drone.state[0, 13:] = RACER.rest_height, 0
    pilot, rows, velocity = hr.Controller(drone), [], np.array([0, 0, 8.0])
    for step in range(6200):
        if step % 150 == 0 and step > 500:
            velocity = random.uniform(-9, 9, 3) + np.eye(3)[2] * 0.2 * (30 - drone.state[0, 2])
        state = drone.state[0].copy()
        action = pilot.actions(state[:3], velocity=velocity, yaw=2 * np.sin(step / 60))[0]
        action = np.full(4, -1) if step < 200 else action
        sensed = [*drone.imu[0], *state[3:7], *state[7:10] + random.normal(0, 0.02, 3), state[2]]
        power = drone.battery[0, :2] + random.normal(0, (0.02, 0.2))
        rows.append([step / 100, *1500 + 500 * action, *sensed, *power])
        drone.step([action])
    return np.array(rows)[1:]


def saved(folder, rows, change=str, keys=MAP):
    lines = [[name for names in NAMES.values() for name in names], *np.round(rows, 6).tolist()]
    text = "\n".join(",".join(map(str, line)) for line in lines) + "\n"
    (folder / "log.csv").write_text(change(text), "utf-8")
    (folder / "map.toml").write_text(keys)
    return folder / "log.csv", folder / "map.toml"


def read(folder, rows, *changes, **more):
    log, columns = saved(folder, rows, *changes, **more)
    return read_log(log, RACER, read_columns(columns))


def run(*arguments):
    return CliRunner().invoke(app, ["fit", *map(str, arguments)])


def test_a_simulated_log_gives_its_parameters_back(tmp_path, flown):
    log, columns = saved(tmp_path, flown)
    output = tmp_path / "mine.toml"
    result = run(log, "--airframe", "racer", "--columns", columns, "-o", output, "--json")
    assert result.exit_code == 0, result.exception
    found, truth = (
        hr.Multirotor(*each).parameters for each in ([output], [with_parameters(RACER, TRUTH, 1)])
    )
    for name in TRUTH.keys() - {"thrust_curve"} | {"drag"}:
        np.testing.assert_allclose(found[name], truth[name], 0.05, err_msg=name)
    powers = np.linspace(0.2, 1, 9)[:, None] ** np.arange(3)
    np.testing.assert_allclose(
        *(powers @ each["thrust_curve"][0, 0] for each in (found, truth)), 0.05
    )
    report = json.loads(result.stdout)
    assert report["undetermined"].keys() == {"mass", "inertia"}
    assert report["seconds_in_the_air"][str(log)] == pytest.approx(59.5, abs=0.3)
    assert (
        max(report["held_out_rms"].values()) < 0.22 < min(report["held_out_rms_of_base"].values())
    )
    with Image.open(output.with_suffix(".png")) as picture:
        assert np.asarray(picture).std() > 10


def test_what_is_held_out_changes_nothing(tmp_path, flown):
    log = read(tmp_path, flown[:2000])
    first = fit_airframe([log], RACER).values
    log.accelerometer[log.held_out] += 3
    log.voltage[log.held_out.argmax() + 5 :] -= 1
    np.testing.assert_equal(fit_airframe([log], RACER).values, first)


def test_a_still_hover_tells_only_the_thrust_there(tmp_path):
    rows = np.tile([0, *[1450] * 4, 0, 0, G, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 1, 15, 9], (1000, 1))
    rows[:, 0] = np.arange(1000) / 100
    rows[:, 1:11] += np.random.default_rng(0).normal(0, 0.1, (1000, 10))
    values, undetermined = fit_airframe([read(tmp_path, rows)], RACER)
    assert values.keys() == {"thrust_curve"}
    assert with_parameters(RACER, values, 1).hover_action == pytest.approx(-0.1, abs=2e-3)
    assert undetermined.keys() > {"thrust_curve", "action_delay", "rising_time", "drag", "inertia"}


@pytest.mark.parametrize(
    "change",
    [
        lambda text: "\ufeffFlight 7, Tuesday\n\n" + text.upper().replace("\n", "\r\n\r\n"),
        lambda text: text.replace(",", ";").replace(".", ","),
        lambda text: text.replace(",", "\t"),
        lambda text: "# " + text.replace(",", ", ") + "5.01,1500",
        lambda text: "# " + text.replace(",", "   ").replace("\n", " \n  "),
        lambda text: (
            '"' + text.partition("\n")[0].replace(",", '", "') + '"\n' + text.partition("\n")[2]
        ),
        lambda text: text.replace("\n", "\ns" + ",m/s^2" * 20 + "\n", 1),
        lambda text: text.replace(",1000.0", ",0") + "7.5" + ",NA" * 20,
    ],
)
def test_a_log_as_it_is_really_saved_reads_the_same(tmp_path, flown, change):
    np.testing.assert_equal(
        vars(read(tmp_path, flown[:700], change)), vars(read(tmp_path, flown[:700]))
    )


def test_without_a_height_the_time_on_the_ground_is_found_all_the_same(tmp_path, flown):
    rows = flown[:900].copy()
    rows[60:199, 1:5] = 1300  # spun up, and too slow to lift it
    found, expected = (read(tmp_path, rows, keys=k) for k in (MAP.replace("height", "#"), MAP))
    assert not found.flying[:200].any()
    assert (found.flying != expected.flying).sum() < 5


def test_a_map_gives_units_and_axes(tmp_path, flown):
    rows, roll = flown[:900].copy(), Rotation.from_rotvec((np.pi, 0, 0))
    rows[:, 0] = 1.7e12 + 1000 * rows[:, 0]
    rows[:, 5:8], rows[:, 8:11] = (
        roll.apply(rows[:, 5:8]) / G,
        np.degrees(roll.apply(rows[:, 8:11])),
    )
    turns = roll * Rotation.from_quat(rows[:, 11:15], scalar_first=True) * roll
    rows[:, 11:15] = -turns.as_quat(scalar_first=True)
    rows[:, 15:19] = np.column_stack([roll.apply(rows[:, 15:18]), -rows[:, 18]])
    units = 'time_unit = "ms"\naccelerometer_unit = "g"\ngyro_unit = "deg/s"\naxes = "FRD"'
    found, expected = read(tmp_path, rows, keys=MAP + units), read(tmp_path, flown[:900])
    for name in "accelerometer", "gyro", "body_velocity", "flying":
        np.testing.assert_allclose(getattr(found, name), getattr(expected, name), atol=1e-3)


@pytest.mark.parametrize(
    ("place", "change", "message"),
    [
        (np.s_[600:, 2], lambda old: old + 5000, "motor commands leave their range.*at 6.00 s"),
        (np.s_[600:, 0], lambda old: old - 3, "time runs backward"),
        (np.s_[:, 0], lambda old: old * 1000, "is its time in s"),
        (np.s_[:, 5:8], lambda old: old / G, "accelerometer reads.*unit"),
        (np.s_[600:, 5:8], lambda old: old[0], "accelerometer"),
        (np.s_[:, 11:15], lambda old: np.roll(old, 1, axis=1), "quaternion and velocity disagree"),
        (np.s_[:, 12], lambda old: old + 1, "quaternion's length"),
        (np.s_[:, 1:5], lambda old: 1000, "in the air for only"),
        (np.s_[:, 15], lambda old: np.nan, "no velocity"),
        (np.s_[:, 15:18], lambda old: 0, "velocity"),
        (np.s_[:, 16], lambda old: -old, "velocity's y seems to have the wrong sign"),
        (np.s_[:, 11:15], lambda old: np.roll(old, -1, axis=1), "w seems to come last"),
        (np.s_[:, 8:11], np.degrees, "gyro's unit"),
        (np.s_[:, 3], lambda old: 1000, "motor 3 is stuck"),
        (np.s_[700:, 1:5], lambda old: old[0], "motor 1 is stuck"),
        (np.s_[600:, 6], lambda old: old[0], "accelerometer's y is stuck"),
        (np.s_[:, 19], lambda old: 1000 * old, "is it in volts"),
    ],
)
def test_damage_is_named(tmp_path, flown, place, change, message):
    rows = flown[:1200].copy()
    rows[place] = change(rows[place])
    with pytest.raises(hr.HyperrayError, match=f"log.csv.*{message}"):
        read(tmp_path, rows)


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        (MAP + "speed = 1", "speed"),
        (MAP + 'time_unit = "hours"', "time_unit"),
        (MAP.replace("'qw', ", ""), "quaternion must name 4"),
        (MAP.replace("volts", "vbat"), "no column 'vbat'"),
        (MAP.replace("'m1', ", ""), "3 motors"),
        (MAP.replace("m2", "m1"), "'m1' twice"),
        (MAP.partition("motor_range")[0], "needs motor_range"),
    ],
)
def test_a_wrong_map_is_named(tmp_path, flown, keys, message):
    with pytest.raises(hr.InputError, match=message):
        read(tmp_path, flown[:600], keys=keys)


def test_a_damaged_log_is_left_out_and_alone_writes_nothing(tmp_path, flown):
    log, columns = saved(tmp_path, flown[:1200])
    (broken := tmp_path / "broken.ulg").write_bytes(b"ULog")
    options = "--airframe", "racer", "--columns", columns, "-o", tmp_path / "mine.toml"
    assert "broken.ulg" in str(run(broken, *options).exception)
    assert not list(tmp_path.glob("*mine*"))
    assert "is it in kg" in str(run(log, *options, "--mass", 900).exception)
    (garbled := tmp_path / "garbled.csv").write_text(log.read_text().replace("\n3.0,", "\n3.@,"))
    result = run(broken, garbled, log, *options, "--mass", 0.9)
    assert "line 301 has '3.@'" in result.stderr
    assert "broken.ulg" in result.stderr
    assert "broken.ulg" in (tmp_path / "mine.toml").read_text("utf-8")
    frame = chosen_airframe(tmp_path / "mine.toml")
    assert frame.thrust(0.5) == pytest.approx((1 + 8.5 / 4) * 0.9 / 0.75, rel=0.2)


@needs_shared_data
def test_real_flights_predict_another():
    *files, damaged = sorted(FLIGHTS.glob("*.csv"))
    base = chosen_airframe("crazyflie")
    with pytest.raises(hr.InputError, match=r"B9_trefoil_fast_rep2.*leave their range"):
        read_log(damaged, base)
    unseen, *logs = (read_log(file, base) for file in files)
    fitted = with_parameters(base, fit_airframe(logs, base).values, 1)
    errors = rms_errors((predicted(unseen, fitted) - unseen.accelerometer)[unseen.flying])
    assert errors["sideways"] < 0.15
    assert errors["along_thrust"] < 0.34
    np.testing.assert_allclose(
        hold(hr.Multirotor(fitted), (0.5, 0, 0.3), 6)[0, :3], (0.5, 0, 0.3), atol=0.01
    )


@needs_shared_data
@pytest.mark.parametrize(
    ("name", "change"),
    [
        ("quaternion", lambda old: np.roll(old, -1, axis=1)),
        ("velocity", lambda old: old * (1, -1, 1)),
        ("velocity", np.zeros_like),
        ("gyro", np.degrees),
    ],
)
def test_a_wrong_column_shows_in_a_gentle_flight_too(name, change):
    log = read_log(min(FLIGHTS.glob("*.csv")), chosen_airframe("crazyflie"))
    setattr(log, name, change(getattr(log, name)))
    with pytest.raises(hr.InputError, match=name):
        check_flight(log)


@needs_shared_data
def test_a_ulog_fits_and_its_drone_hovers(tmp_path):
    output = tmp_path / "px4.toml"
    result = run(ULOG, "--airframe", "x500", "-o", output, "--json")
    assert "10 times a second" in json.loads(result.stdout)["undetermined"]["rising_time"]
    drones = hr.Multirotor(output)
    # The mean of its commands in the air.
    assert (drones.airframe.hover_action + 1) / 2 == pytest.approx(0.52, abs=0.02)
    np.testing.assert_allclose(hold(drones, (1, 0, 1), 6)[0, :3], (1, 0, 1), atol=0.01)
    commands = read_log(ULOG, drones.airframe).commands
    # Its fourth motor, the rear right, works hardest, and its first least.
    assert commands.mean(axis=0).argsort()[[0, -1]].tolist() == [0, 1]

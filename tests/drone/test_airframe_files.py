import copy

import numpy as np
import pytest
from scipy.spatial.transform import Rotation

import hyperray as hr
from hyperray.drone.airframe_files import airframe_keys, chosen_airframe
from hyperray.drone.engine import COMMANDS
from hyperray.drone.flight import SAFE_DISTANCE, fly_tour
from hyperray.drone.surroundings import at_rest

G = 9.81


def ring(rotors, tilt=0.0):
    """Rotors round a circle. With `tilt` they lean along it, so that their thrust helps to yaw."""
    angles = 2 * np.pi * (np.arange(rotors) + 0.5) / rotors
    directions = np.resize([1, -1], rotors)
    along = np.column_stack([-np.sin(angles), np.cos(angles), 0 * angles]) * directions[:, None]
    return {
        "base": "x500",
        "rotor_positions": 0.3 * np.column_stack([np.cos(angles), np.sin(angles), 0 * angles]),
        "rotor_directions": directions,
        "thrust_axes": np.sin(tilt) * along + (0, 0, np.cos(tilt)),
        "thrust_curve": (0, 0, 60 / rotors),
    }


def written(folder, text):
    (folder / "mine.toml").write_text(text, "utf-8")
    return folder / "mine.toml"


def hold(drones, goal, seconds, **target):
    pilot = hr.Controller(drones)
    for _ in range(round(seconds / drones.dt)):
        drones.step(pilot.actions(goal, **target))
    return drones.state


def test_a_file_flies_as_its_keys_do_as_parameters(tmp_path):
    text = '\ufeffBase = "X500"\r\nMass = 2.5\r\n\r\ndrag = [0.1, 0.2, 0.3]\r\nrising_time = 0.05'
    values = {"mass": 2.5, "drag": (0.1, 0.2, 0.3), "rising_time": 0.05}
    drones = hr.Multirotor(str(written(tmp_path, text))), hr.Multirotor("x500", parameters=values)
    assert drones[0].airframe.name == "mine"
    np.testing.assert_array_equal(*(hold(each, (1, 0, 1), 1) for each in drones))


@pytest.mark.parametrize("tilt", [0, 0.3])
@pytest.mark.parametrize("rotors", range(3, 9))
def test_each_rotor_pushes_and_twists_along_its_axis(rotors, tilt):
    keys = ring(rotors, tilt) | {"rising_time": 1, "falling_time": 1}
    drones = hr.Multirotor(keys, count=rotors, dt=1e-4)
    assert drones.state.shape == (rotors, 13 + rotors)
    drones.state[:, 13:] = np.eye(rotors)
    drones.step(2 * np.eye(rotors) - 1)
    frame, forces = drones.airframe, keys["thrust_axes"] * 60 / rotors
    twists = frame.torque_per_thrust * keys["rotor_directions"][:, None] * forces
    torques = np.cross(keys["rotor_positions"], forces) + twists
    expected = np.hstack([forces / frame.mass - (0, 0, G), torques / frame.inertia])
    np.testing.assert_allclose(drones.state[:, 7:13] / 1e-4, expected, atol=2e-2)


@pytest.mark.parametrize("tilt", [0, 0.3])
@pytest.mark.parametrize("rotors", [4, 5, 6, 7, 8])
def test_the_controller_flies_any_layout(rotors, tilt):
    state = hold(hr.Multirotor(ring(rotors, tilt), count=19), (1, -1, 0.5), 6, yaw=1)[-1]
    np.testing.assert_allclose(state[:3], (1, -1, 0.5), atol=0.01)
    assert Rotation.from_quat(state[3:7], scalar_first=True).as_rotvec()[2] == pytest.approx(
        1, 0.02
    )


def test_three_rotors_hold_a_place_if_their_twists_cancel():
    keys = ring(3)
    keys["thrust_axes"][1] = (0, np.sin(0.05), np.cos(0.05))  # the tail, 0.3 m behind
    keys["torque_per_thrust"] = 0.3 * np.sin(0.05) / (2 - np.cos(0.05)) / np.cos(0.05)
    state = hold(hr.Multirotor(keys), (0.5, 0, 0.5), 6)[0]
    np.testing.assert_allclose(state[:3], (0.5, 0, 0.5), atol=0.05)


@pytest.mark.parametrize("airframe", ["racer", "hexacopter", ring(8, 0.4)], ids=["5", "6", "8"])
def test_hover_action_hovers(airframe):
    drones = hr.Multirotor(airframe)
    for _ in range(100):
        drones.step(np.full((1, drones.airframe.rotors), drones.airframe.hover_action))
    np.testing.assert_allclose(drones.state[0, :3], 0, atol=1e-3)


def test_the_airframe_follows_its_parameters():
    drones = hr.Multirotor("crazyflie", parameters={"mass": 0.75, "thrust_curve": (0, 1.2, 8)})
    state = np.roots([8, 1.2, -0.75 * G / 4]).max()
    assert drones.airframe.hover_action == pytest.approx(2 * state - 1)


@pytest.mark.parametrize("command", COMMANDS)
@pytest.mark.parametrize("rotors", [3, 6])
def test_every_command_observes_and_saves_with_other_rotors(rotors, command):
    options = {"command": command, "history": 2, "imu": hr.Imu(), "action_noise": 0.1}
    drones = hr.Multirotor(ring(rotors), 21, randomization=hr.Randomization(), **options)
    drones.reset(sample=30)
    actions = np.random.default_rng(0).uniform(-1, 1, (21, rotors if command == "motors" else 4))
    drones.step(actions)
    twin = copy.deepcopy(drones)
    twin.reset()
    twin.set_state(drones.get_state())
    before = drones.state.copy()
    for each in drones, twin:
        each.step(actions)
    np.testing.assert_array_equal(drones.state, twin.state)
    seen = drones.observe("ActionHistory(1).LinearVelocityDelayed(1).RotorSpeeds")
    expected = np.hstack([drones.last_action, before[:, 7:10], 2 * drones.state[:, 13:] - 1])
    np.testing.assert_allclose(seen, expected, atol=1e-6)


def test_the_hexacopter_flies_a_tour():
    scene = hr.load_scene("house:7")
    flight = fly_tour(scene, 100, 10, "hexacopter")
    assert flight.rotor_angles.shape == (100, 6)
    assert np.linalg.norm(np.diff(flight.poses[:, :3], axis=0), axis=1).sum() > 4
    with hr.Renderer(scene, "cpu") as renderer:
        assert renderer.clearance(flight.poses[:, :3]).min() >= SAFE_DISTANCE


def test_the_model_has_a_propeller_on_each_shaft():
    keys = ring(6, 0.3) | {"rotor_radius": 0.1}
    asset = hr.drone_asset(keys)
    assert len(asset.links) == 7
    shafts = -keys["thrust_axes"] * keys["rotor_directions"][:, None]
    np.testing.assert_allclose([link.axis for link in asset.links[1:]], shafts, atol=1e-6)
    hubs = np.array([link.origin[:3, 3] for link in asset.links[1:]])
    np.testing.assert_allclose(hubs[:, :2], keys["rotor_positions"][:, :2], atol=0.011)
    (blades,) = asset.links[1].parts
    tips = blades.meshes[0].vertices @ blades.transform[:3, :3].T
    assert np.linalg.norm(tips, axis=1).max() == pytest.approx(0.1, rel=0.01)
    lowest = at_rest(asset).bounds[0, 2]
    assert chosen_airframe(keys).rest_height == pytest.approx(-lowest, rel=0.05)


def test_an_airframes_keys_give_it_back():
    frame = chosen_airframe(ring(5, 0.2) | {"rising_time": np.linspace(0.02, 0.04, 5)})
    tables = (hr.Multirotor(each).parameters for each in (frame, airframe_keys(frame)))
    np.testing.assert_equal(*tables)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("mas = 1", "mas.*mass"),
        ("mass = 2000", "mass of 2000 kg"),
        ('mass = "750 g"', "mass.*in kg"),
        ("mass = true", "mass"),
        ("mass = nan", "mass"),
        ("mass = [1]", "mass must be a number"),
        ("inertia = [21000, 21000, 40000]", "inertia.*kg·m²"),
        ("inertia = [0.02, 0.02]", "inertia must be 3 or 3 × 3 numbers, not 2"),
        ("rising_time = 30", "rising_time has 30.*in s"),
        ("action_delay = 20", "action_delay must be at most 1 s"),
        ("battery_cells = 4\nbattery_capacity = 1500", "battery_capacity.*in Ah"),
        ("thrust_curve = 5", "thrust_curve must be 3 or 4 × 3"),
        ("thrust_axes = [0, 10, 90]", "thrust_axes must be unit"),
        ("rotor_directions = [1, 0, 1, -1]", "rotor_directions must each be 1 or -1"),
        ("rotor_directions = [1, -1, 1]", "rotor_directions must be 4 numbers"),
        ("rotor_positions = [[1, 0, 0], [-1, 0, 0]]", "rotor_positions.*3 to 8"),
        ("rotor_positions = [[0.2, 0, 0], [0, 0.2, 0], [0, -0.2, 0]]", "need rotor_directions"),
        ("rotor_positions = [[99, 0, 0], [0, 99, 0], [-99, 0, 0], [0, -99, 0]]", "positions.*in m"),
        ("battery_capacity = 1.5", "needs battery_cells"),
        ("battery_cells = 4.5", "battery_cells must be whole"),
        ("thrust_voltage = 16800", "thrust_voltage.*in V"),
        ("throttle_range = [1, 0]", "throttle_range must rise"),
        ("version = 2", "version 1"),
        ("[motors]\nlag = 1", "motors"),
        ("mass 2", "not TOML"),
    ],
)
def test_a_wrong_key_unit_or_shape_is_named(tmp_path, text, message):
    with pytest.raises(hr.InputError, match=f"mine.toml.*{message}"):
        hr.Multirotor(written(tmp_path, f'base = "x500"\n{text}'))


def test_what_cannot_be_flown_is_refused(tmp_path):
    with pytest.raises(hr.InputError, match="needs inertia, rotor_positions"):
        hr.Multirotor(written(tmp_path, "mass = 1"))
    with pytest.raises(hr.InputError, match="equally many rotors"):
        hr.Multirotor(["x500", "hexacopter"])
    with pytest.raises(hr.InputError, match="four rotors, not 6"):
        hr.Autopilot(hr.Multirotor("hexacopter"))


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"rotor_directions": [1, 1, 1, 1]}, "rotor_directions"),
        ({"rotor_positions": [[0.4, 0, 0], [0, 0, 0], [0, 0.4, 0], [0.4, 0.4, 0]]}, "surround"),
        ({"battery_cells": 2, "thrust_voltage": 25.2}, "thrust_voltage"),
        (ring(3), "tilts one"),
    ],
)
def test_a_drone_that_cannot_hover_is_told_why(tmp_path, keys, cause):
    lines = [f"{k} = {np.array(v).tolist()!r}" for k, v in (keys | {"base": "x500"}).items()]
    with pytest.warns(UserWarning, match=f"mine.toml cannot hover.*{cause}"):
        airframe = chosen_airframe(written(tmp_path, "\n".join(lines)))
    with pytest.raises(hr.InputError, match=cause):
        fly_tour(hr.load_scene("house:7"), 200, 10, airframe)


def test_a_battery_without_a_stated_power_drains_as_real_ones_do():
    keys = {"base": "x500", "battery_cells": 4, "battery_capacity": 5}
    drones = hr.Multirotor(keys)
    hold(drones, (0, 0, 0), 2)
    minutes = 2 / 60 / (1 - drones.battery[0, 2])
    assert 10 < minutes < 25  # its makers give 18
    with pytest.raises(hr.InputError, match="battery of airframe does not last 20 s"):
        fly_tour(hr.load_scene("house:7"), 200, 10, keys | {"battery_capacity": 0.03})


def test_a_mass_in_grams_is_blamed_on_nothing_else(tmp_path):
    with pytest.raises(hr.InputError, match=r"mine\.toml: the rotors lift .* mass in kg") as caught:
        hr.Multirotor(written(tmp_path, 'base = "x500"\nmass = 900'))
    assert "cannot read" not in str(caught.value)
    assert "thrust_axes" not in str(caught.value)

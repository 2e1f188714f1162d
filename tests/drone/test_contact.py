import copy

import numpy as np
import pytest
from scipy.spatial.transform import Rotation

import hyperray as hr
from hyperray import shapes
from hyperray.render.probe import Probe
from hyperray.render.worlds import WorldArguments

G = 9.81
AIRFRAMES = ("crazyflie", "racer", "x500", "hexacopter")
GROUND = hr.Instance(shapes.plane(200))
ROOM = hr.Scene([GROUND, hr.Instance(shapes.box((2, 2, 0.04)), (5, 0, 0.73))])
PAD = hr.Asset([hr.Link([shapes.box((2, 2, 0.1))])])


def dropped(airframe, places, scene=ROOM, **options):
    """With the motors off, and giving no thrust then."""
    curve = (0, 0, hr.Multirotor(airframe).airframe.thrust(1))
    parameters = {"thrust_curve": curve, **options.pop("parameters", {})}
    drones = hr.Multirotor(airframe, len(places), scene=scene, parameters=parameters, **options)
    drones.state[:, :3], drones.state[:, 13:] = places, 0
    return drones


def idle(drones, seconds):
    for _ in range(round(seconds / drones.dt)):
        drones.step(np.full((drones.count, drones.airframe.rotors), -1))
        yield drones.state.astype(float)


def energy(drones, states):
    """For each kilogram."""
    frame, states = drones.airframe, np.asarray(states)
    spin = states[..., 10:13] ** 2 @ frame.inertia / frame.mass
    return G * states[..., 2] + ((states[..., 7:10] ** 2).sum(axis=-1) + spin) / 2


def rises_to(drones, goals, seconds=5):
    pilot = hr.Controller(drones)
    for _ in range(round(seconds / drones.dt)):
        drones.step(pilot.actions(goals))
    np.testing.assert_allclose(drones.state[:, :3], goals, atol=0.02)
    assert not drones.contact.part.any()


@pytest.mark.parametrize("airframe", AIRFRAMES)
def test_a_dropped_drone_rests_on_a_floor_or_a_table_and_takes_off_again(airframe):
    places = np.array([(0, 0, 0.1), (0, 0, 1), (0, 0, 3), (5, 0, 0.85), (5, 0, 2)])
    drones = dropped(airframe, places, imu=hr.Imu())
    states = np.array([drones.state.copy(), *idle(drones, 3)])
    assert np.diff(energy(drones, states), axis=0).max() < 1e-4
    heights = drones.state[:, 2] - (0, 0, 0, 0.75, 0.75)
    np.testing.assert_allclose(heights, drones.airframe.rest_height, rtol=0.06)
    assert abs(states[-1, :, :7] - states[-100, :, :7]).max() < 1e-4
    np.testing.assert_allclose(drones.imu, [(0, 0, G, 0, 0, 0)] * 5, atol=0.02)
    touch = drones.contact
    assert (touch.part == hr.Contact.FEET).all()
    assert (touch.obstacle == -1).all()
    np.testing.assert_allclose(touch.force, drones.airframe.mass * G, rtol=0.01)
    np.testing.assert_allclose(touch.normal, [(0, 0, 1)] * 5, atol=1e-5)
    rises_to(drones, places * (1, 1, 0) + (0, 0, 2))


@pytest.mark.parametrize("airframe", AIRFRAMES)
def test_a_tumbling_drone_never_gains_energy_and_comes_to_rest(airframe):
    random = np.random.default_rng(0)
    drones = dropped(airframe, random.uniform((3, -1, 1.3), (6, 1, 3), (64, 3)))
    drones.state[:, 3:7] = Rotation.random(64, 1).as_quat()
    drones.state[:, 7:13] = random.uniform(-2, 2, (64, 6))
    energies = energy(drones, [drones.state.copy(), *idle(drones, 8)])
    assert (energies <= energies[0] + 1e-3).all()
    # Leaving a surface may raise it by a share of a sphere's radius.
    assert (
        energies - np.minimum.accumulate(energies)
    ).max() < 0.2 * G * drones.airframe.rest_height
    assert abs(drones.state[:, 7:13]).max() < 0.01
    assert drones.state[:, 2].min() > 0.7 * drones.airframe.rest_height


def test_a_drone_that_starts_at_the_origin_stands_on_a_floor_there():
    drones = dropped("x500", [(0, 0, 0)])
    *_, state = idle(drones, 0.2)
    assert state[0, 2] == pytest.approx(drones.airframe.rest_height, rel=0.11)


@pytest.mark.parametrize("airframe", AIRFRAMES)
def test_a_drone_lands_on_a_moving_pad_and_rides_it(airframe):
    drones = dropped(airframe, [(0.5, 0, 0.9)], obstacles=[PAD])

    def pose(time):
        turn = Rotation.from_rotvec((0, 0, 0.3 * time)).as_quat(scalar_first=True)
        return np.array([time, 0.5 * time, 0.5 + 0.1 * np.sin(time), *turn])

    aboard = []
    for step in range(400):
        drones.obstacle_poses = at = pose(0.01 * (step + 1))
        back = Rotation.from_quat(at[3:], scalar_first=True).inv()
        aboard.append(back.apply(next(idle(drones, 0.01))[0, :3] - at[:3]))
    np.testing.assert_allclose(aboard[-1], aboard[200], atol=2e-3)
    assert aboard[-1][2] == pytest.approx(0.05 + drones.airframe.rest_height, abs=3e-3)
    assert (drones.contact.part, drones.contact.obstacle) == (hr.Contact.FEET, 0)
    rises_to(drones, [(4, 2, 2)])


def test_friction_is_coulombs():
    drones = dropped("x500", [(0, 0, 0.043)] * 2, parameters={"friction": [0.2, 0.6]})
    list(idle(drones, 0.1))
    drones.state[:, 7:9] = -1.2, 1.6
    *_, state = idle(drones, 2)
    expected = 2**2 / (2 * G * np.array([[0.2], [0.6]])) * (-0.6, 0.8)
    np.testing.assert_allclose(state[:, :2], expected, rtol=0.04)


@pytest.mark.parametrize(("slope", "slides"), [(0.25, False), (0.35, True)])
def test_a_slope_holds_a_drone_up_to_the_angle_of_friction(slope, slides):
    turn = Rotation.from_rotvec((0, np.arctan(slope), 0))
    pose = [0, 0, 0, *turn.as_quat(scalar_first=True)]
    ramp = hr.Scene([hr.Instance(shapes.plane(50), pose)])
    drones = dropped("racer", [turn.apply((0, 0, 0.0192))], ramp, parameters={"friction": 0.3})
    drones.state[:, 3:7] = pose[3:]
    *_, state = idle(drones, 2)
    speed = 2 * G * (slope - 0.3) / np.hypot(1, slope) * slides
    assert np.linalg.norm(state[0, 7:10]) == pytest.approx(speed, rel=0.03, abs=1e-3)


@pytest.mark.parametrize("height", [0.2, 1.5])
def test_a_landing_reports_its_speed_and_bounces_by_the_restitution(height):
    drones = dropped("x500", [(0, 0, height)], parameters={"restitution": 0.5})
    for _ in idle(drones, 1):
        if drones.contact.part:
            break
    speed = np.sqrt(2 * G * (height - drones.airframe.rest_height))
    assert drones.contact.speed[0] == pytest.approx(speed, abs=0.11)
    assert drones.state[0, 9] == pytest.approx(speed / 2, abs=0.06)


def test_a_touch_says_which_part_it_was():
    wall = hr.Scene([hr.Instance(shapes.box((0.1, 9, 9)), (0.5, 0, 0))])
    post = hr.Scene([hr.Instance(shapes.box((0.02, 0.02, 9)), (0.5, 0, 0))])
    for scene, part in (wall, hr.Contact.PROPELLER), (post, hr.Contact.BODY):
        drones = hr.Multirotor("x500", scene=scene)
        drones.state[:, 7] = 1
        while not drones.contact.part:
            drones.step(np.full((1, 4), drones.airframe.hover_action))
        touch = drones.contact
        assert (touch.part, touch.speed[0]) == (part, pytest.approx(1, abs=0.01))
        assert touch.normal[0] == pytest.approx((-1, 0, 0), abs=1e-3)
        assert drones.state[0, 0] + touch.point[0, 0] == pytest.approx(scene.bounds[0, 0], abs=0.01)


@pytest.mark.parametrize("dt", [0.01, 0.04])
@pytest.mark.parametrize("airframe", AIRFRAMES)
def test_nothing_leaves_a_box_of_thin_walls_at_30_m_per_s(airframe, dt):
    random = np.random.default_rng(0)
    scene = hr.Scene([hr.Instance(shapes.box(3))])
    drones = dropped(airframe, random.uniform(-0.9, 0.9, (256, 3)), scene, dt=dt, substeps=2)
    drones.state[:, 3:7] = Rotation.random(256, 1).as_quat()
    drones.state[:, 7:10] = Rotation.random(256, 2).apply((30, 0, 0))
    states = np.array([drones.state.copy(), *idle(drones, 2)])
    assert abs(states[..., :3]).max() < 1.5
    energies = energy(drones, states)
    assert (energies <= energies[0] + 0.01).all()
    assert np.quantile(energies[-1], 0.95) < 0.2 * energies[0].min()


def test_at_30_m_per_s_a_wire_stops_a_drone_and_a_near_miss_does_not():
    wire = hr.Scene([hr.Instance(shapes.box((0.004, 0.004, 9)), (2, 0, 0))])
    sideways = np.append(np.linspace(-0.13, 0.13, 53), [-0.15, 0.15])
    places = np.column_stack([np.linspace(0, 0.3, 55), sideways, 0 * sideways])
    drones, free = (dropped("racer", places, each) for each in (wire, ROOM))
    free.state[:, 2] += 50
    drones.state[:, 7] = free.state[:, 7] = 30
    touched = np.any([drones.contact.part > 0 for _ in idle(drones, 0.15)], axis=0)
    assert touched.tolist() == [True] * 53 + [False] * 2
    np.testing.assert_array_equal(drones.state[-2:, 7:], [*idle(free, 0.15)][-1][-2:, 7:])


def test_a_quick_obstacle_does_not_pass_through_a_drone():
    sheet = hr.Asset([hr.Link([shapes.box((0.002, 9, 9))])])
    drones = dropped("crazyflie", [(0, 0, 0)], None, obstacles=[sheet])
    for step in range(15):
        drones.obstacle_poses = (x := 0.3 * step - 1), 0, 0, 1, 0, 0, 0
        assert next(idle(drones, 0.01))[0, 0] > x
    assert drones.state[0, 7] > 29


def test_a_drone_is_the_same_in_any_batch_and_after_a_save():
    places = np.random.default_rng(0).uniform((3.8, -1, 0.9), (4.2, 1, 1), (21, 3))
    many, one = dropped("racer", places), dropped("racer", places[-1:])
    for drones in many, one:
        list(idle(drones, 0.3))
    twin = copy.deepcopy(many)
    twin.reset()
    twin.set_state(many.get_state())
    for drones in many, one, twin:
        list(idle(drones, 0.5))
    np.testing.assert_array_equal(many.state[-1:], one.state)
    np.testing.assert_equal(many.get_state(), twin.get_state())


def test_the_nearest_point_and_the_sweep_agree_with_clearance():
    probe, worlds = Probe(hr.load_scene("builtin:20_objects")), WorldArguments()
    random = np.random.default_rng(0)
    points, ways = random.uniform(-4, 4, (3000, 3)), random.normal(0, 1, (3000, 3))
    nearest = probe.nearest(points, 100, worlds)
    np.testing.assert_allclose(nearest["range"], probe.clearance(points), atol=1e-5)
    assert probe.clearance(points - nearest["normal"] * nearest["range"][:, None]).max() < 1e-4
    radii = np.minimum(0.3, 0.9 * nearest["range"])
    shares = probe.sweep(points, ways, radii, worlds)
    path = points[:, None] + ways[:, None] * (shares[:, None] * np.linspace(0, 1, 50))[..., None]
    room = probe.clearance(path) - radii[:, None]
    assert room.min() > -1e-4
    assert (shares < 1).sum() > 100
    assert abs(room[shares < 1, -1]).max() < 1e-4

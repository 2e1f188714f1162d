import json
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.spatial.transform import Rotation

import hyperray as hr
from hyperray.missions.flying import MissionFlight
from hyperray.missions.options import FlightOptions
from hyperray.planning.free_space import FreeSpace
from tests.outdoors.sites import hill_height, hills, metres_per_degree, raster, tower
from tests.shared_data import SHARED_DATA, needs_shared_data

pytestmark = pytest.mark.usefixtures("in_empty_folder")

HOME = np.array([47.4, 8.5])
CAMERA = hr.Camera(400, 300, fov=90)
FIELD = hills(0, 400, 4, [tower(-50, 0)])
SQUARE = [(0, 0, 10), (20, 0, 10), (20, 20, 15), (0, 20, 15)]


def planned(mission, scene=FIELD, **options):
    options = FlightOptions.of(FlightOptions(mission=mission, **options))
    return MissionFlight(FreeSpace(scene), options, CAMERA, None)


def flown(flight):
    return flight.flown(flight.schedule.seconds, 0).states


def places_of(flight):
    return np.array([point.place for point in flight.mission.waypoints])


def misses(states, places):
    return np.linalg.norm(states[:, None, :3] - places, axis=-1).min(axis=0)


def written(name, text):
    Path(name).write_text(text, encoding="utf-8")
    return name


def local(waypoints=SQUARE, head=""):
    return written("a.toml", f"{head}\nwaypoints = {json.dumps(waypoints)}")


def item(command, place=None, *values, frame=3):
    """Its command, frame and seven values, with a place in metres from home."""
    degrees = HOME + np.array(place[1::-1]) / metres_per_degree(HOME[0]) if place else (0, 0)
    return (
        command,
        frame,
        [*[*values, 0, 0, 0, 0][:4], *map(float, degrees), place[2] if place else 0],
    )


def waypoints_text(items):
    rows = enumerate([item(16, (0, 0, 500), frame=0), *items])
    lines = ([n, int(not n), frame, command, *values, 1] for n, (command, frame, values) in rows)
    return "QGC WPL 110\n" + "".join("\t".join(map(str, line)) + "\n" for line in lines)


def waypoints_file(*items):
    return written("a.waypoints", waypoints_text(items))


def plan_file(*items):
    entries = [{"type": "SimpleItem", "command": c, "frame": f, "params": v} for c, f, v in items]
    mission = {"plannedHomePosition": [*HOME, 500], "hoverSpeed": 5, "items": entries}
    return written("a.plan", json.dumps({"fileType": "Plan", "mission": mission}))


def forward(poses):
    return Rotation.from_quat(poses[:, 3:7], scalar_first=True).apply((1, 0, 0))


@pytest.mark.parametrize("air", [{}, {"wind": "6,-3", "gust": 1}])
def test_local_waypoints_are_flown_by_a_drone_that_leans_into_the_wind(air):
    states = flown(planned(local(), **air))
    assert misses(states, np.array(SQUARE)).max() < 0.5
    assert np.linalg.norm(states[:, 7:10], axis=1).max() == pytest.approx(5, abs=0.4)
    up = Rotation.from_quat(states[-20:, 3:7], scalar_first=True).apply((0, 0, 1)).mean(axis=0)
    assert up[0] < -0.03 if air else abs(up[0]) < 0.02


def test_a_waypoint_has_its_own_speed_hold_and_yaw():
    tables = "waypoints = [[0, 0, 9], {position = [30, 0, 9], speed = 2, hold = 10, yaw = 90}]"
    states = flown(planned(written("a.toml", tables)))
    assert states[:, 7].max() == pytest.approx(2, abs=0.15)
    assert_allclose(states[-500:, :3], np.tile((30, 0, 9), (500, 1)), atol=0.1)
    assert_allclose(forward(states)[-1], (0, 1, 0), atol=0.02)


def test_local_heights_may_count_from_the_ground():
    flight = planned(local([(100, 0, 20), (200, 50, 20)], "above_ground = true"), hills(40))
    x, y, z = places_of(flight).T
    assert_allclose(z - hill_height(x, y, 40), 20, atol=0.1)


@pytest.mark.parametrize("file", [waypoints_file, plan_file])
def test_a_mission_takes_off_from_the_middle_and_returns(file):
    flight = planned(
        file(
            item(22, (0, 0, 20)), item(16, (40, 0, 20)), item(16, (40, 30, 525), frame=0), item(20)
        )
    )
    states = flown(flight)
    assert misses(states, np.array([(0, 0, 20), (40, 0, 20), (40, 30, 25), (0, 0, 25)])).max() < 0.3
    assert_allclose(states[[0, -1], :3], [(0, 0, 0.3)] * 2, atol=0.1)


def test_heights_may_count_from_the_terrain():
    x, y, z = places_of(planned(plan_file(item(16, (200, 0, 60), frame=10)), hills(40)))[-1]
    assert z - hill_height(x, y, 40) == pytest.approx(60, abs=0.1)


def test_a_mission_keeps_its_place_on_a_real_site():
    corner = HOME[1] - 10e-4, HOME[0] + 30e-4  # home is 10 pixels west and south of the middle
    site = hr.load_scene(raster("a.tif", np.full((40, 40), 500.0), 1e-4, "EPSG:4326", corner))
    home = -10e-4 * metres_per_degree(HOME[0])[::-1]
    places = places_of(planned(plan_file(item(16, (30, 0, 20))), site))
    assert_allclose(places[-1], (home[0] + 30, home[1], 20), atol=0.05)


def test_a_mission_from_elsewhere_is_brought_to_a_real_site():
    site = hr.load_scene(raster("a.tif", np.full((40, 40), 500.0), corner=(300_000, 4e6)))
    with pytest.warns(UserWarning, match="lies wholly outside"):
        flight = planned(plan_file(item(16, (30, 0, 20))), site)
    assert_allclose(places_of(flight)[-1], (30, 0, 20), atol=0.05)


@pytest.mark.parametrize(
    "change",
    [
        lambda text: text.replace("\t", ","),
        lambda text: text.replace("\t", ";").replace(".", ","),
        lambda text: text.replace("\t", "  ").replace("\n", "\r\n\r\n"),
        lambda text: "\ufeffMy field\n\n" + text.lower() + "# the end",
    ],
)
def test_waypoints_as_people_save_them(change):
    text = waypoints_text([item(22, (0, 0, 20)), item(16, (40.5, 0, 20.5))])
    clean, saved = (planned(written("a.waypoints", each)) for each in (text, change(text)))
    np.testing.assert_array_equal(places_of(saved), places_of(clean))


def test_a_collision_is_refused_with_its_place():
    message = r"would hit the tower in hills at \(-46\.\d, 0\.0, 10\.0\).* waypoint 2"
    with pytest.raises(hr.InputError, match=message):
        planned(local([(0, 0, 10), (-90, 0, 10)]))


def test_a_gale_is_refused():
    with pytest.raises(hr.InputError, match="cannot hold the course"):
        flown(planned(local(), wind="45,0"))


def test_leaving_the_scene_and_skipping_a_command_are_warned_of():
    with pytest.warns(UserWarning, match=r"skipped the MAVLink commands 183 \(2×\)"):
        flight = planned(plan_file(item(183), item(183), item(16, (250, 0, 20))))
    with pytest.warns(UserWarning, match=r"leaves hills at item 3, \(250\.0, 0\.0, 20\.0\)"):
        flight.warn_if_outside()


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.toml", "waypoints = [[0, 0, 2]]", "two waypoints"),
        ("a.toml", "waypoints = [[0, 0, 2], [1, 2]]", "waypoint 2"),
        ("a.toml", "sped = 3", "sped"),
        ("a.toml", "speed = 0.001\nwaypoints = [[0, 0, 2], [99, 0, 2]]", "past the limit"),
        ("a.waypoints", "1\t2\t3", "QGC WPL 110"),
        ("a.waypoints", "QGC WPL 110\n0\t1\t0\t16", "line 2 must have 12 numbers"),
        ("a.waypoints", waypoints_text([item(16, (2e5, 0, 9))]), "100,000 m from home"),
        ("a.waypoints", waypoints_text([item(16, (5, 0, 9), frame=1)]), "the frame 1"),
        ("a.waypoints", waypoints_text([item(16, (5, 0, 9))] * 20_000), "20,000 items"),
        ("a.plan", "{}", "lacks 'mission'"),
        ("a.plan", "[1]", "no plan of QGroundControl's"),
        ("a.kml", "", "orbit, survey, or a .plan"),
    ],
    ids=lambda value: value[:20],
)
def test_a_wrong_file_is_named(name, text, message):
    with pytest.raises(hr.HyperrayError, match=message) as caught:
        planned(written(name, text))
    assert name in str(caught.value)


def test_an_orbit_keeps_its_target_in_the_middle_of_the_picture():
    flight = planned("orbit", target="Tower", radius=20, altitude=25)
    states = flown(flight)
    offsets = (-50, 0, 15) - states[:, :3]
    assert_allclose(np.linalg.norm(offsets, axis=1), np.hypot(20, 10), atol=0.3)
    assert np.ptp(np.unwrap(np.arctan2(*offsets.T[:2]))) == pytest.approx(2 * np.pi, abs=0.05)
    aims = forward(flight.carrier_poses(states[:, :7]))
    assert_allclose(aims, offsets / np.linalg.norm(offsets, axis=1, keepdims=True), atol=1e-5)


def test_a_gimbal_holds_its_pitch_and_a_level_horizon():
    flight = planned(local(), gimbal=-30, wind="6,0")
    poses = flight.carrier_poses(flown(flight)[:, :7])
    assert_allclose(forward(poses)[:, 2], -0.5, atol=1e-6)
    left = Rotation.from_quat(poses[:, 3:], scalar_first=True).apply((0, 1, 0))
    assert_allclose(left[:, 2], 0, atol=1e-6)


def test_a_gimbal_command_without_a_pitch_keeps_the_last():
    file = plan_file(item(1000, None, -40), item(1000, None, None, 20), item(16, (9, 0, 9)))
    assert planned(file).mission.waypoints[-1].pitch == -40


def test_a_region_of_interest_ends_even_if_that_item_has_a_place():
    items = item(195, (5, 5, 0)), item(16, (9, 0, 9)), item(197, (5, 5, 0)), item(16, (20, 0, 9))
    *_, before, after = planned(waypoints_file(*items)).mission.waypoints
    assert_allclose(before.target, (5, 5, 0), atol=0.01)
    assert after.target is None


def test_an_unknown_type_of_item_is_named():
    file = Path(plan_file(item(16, (9, 0, 9))))
    file.write_text(file.read_text().replace("SimpleItem", "simpleitem"))
    with pytest.raises(hr.InputError, match="type of item 1 'simpleitem'"):
        planned(file)


def test_a_surveys_photos_overlap_as_asked():
    # From 50 m a photo shows 75 m along a line, and 100 m across.
    places = places_of(planned("survey", altitude=50, overlap=0.6))
    along, across = (np.diff(np.unique(axis.round(3))) for axis in places.T[:2])
    assert 0.55 * 75 < 75 - along.max() < 0.65 * 75
    assert along.max() <= 0.4 * 75
    assert 0.35 * 100 < across.max() <= 0.4 * 100
    assert (abs(places[:, :2]).max(axis=0) + np.array([37.5, 50]) > 200).all()
    assert_allclose(places[:, 2], 50)


def test_photos_are_taken_by_distance():
    flight = planned(plan_file(item(22, (0, 0, 20)), item(206, None, 15), item(16, (50, 0, 20))))
    steps = np.rint(flight.schedule.photo_times / 0.02).astype(int)
    assert_allclose(flown(flight)[steps, 0], (0, 15, 30, 45), atol=0.3)


@needs_shared_data
@pytest.mark.parametrize("name", ["", "_with_survey", "_with_structured_scan", "mission.waypoints"])
def test_the_public_missions_are_flown(name):
    path = SHARED_DATA / "missions" / (name if "." in name else f"qgroundcontrol_sample{name}.plan")
    flight = planned(path, hills(0, 1000, 4))
    assert len(flight.mission.waypoints) > 4
    assert misses(flown(flight), places_of(flight)).max() < 1

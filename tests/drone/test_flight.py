import numpy as np
import pytest
from scipy.spatial.transform import Rotation

import hyperray as hr
from hyperray.drone import flight
from hyperray.drone.flight import fly_tour
from hyperray.planning.gaze import AZIMUTHS, GAZE_INTERVAL, choose_headings, view_scores
from hyperray.render.probe import Probe
from tests.drone.buildings import HEIGHT, distance_to_slabs, flat_slabs, scene_of, within
from tests.shared_data import SHARED_DATA, needs_shared_data

FPS = 30


def axes(poses):
    """(N, 3, 3): the body's forward, left and up."""
    return Rotation.from_quat(poses[:, 3:], scalar_first=True).as_matrix().transpose(0, 2, 1)


def speeds(poses):
    return np.linalg.norm(np.diff(poses[:, :3], axis=0), axis=1) * FPS


def assert_gentle(poses):
    turns = Rotation.from_quat(poses[:, 3:], scalar_first=True)
    rates = np.degrees((turns[:-1].inv() * turns[1:]).as_rotvec()) * FPS
    assert np.abs(rates[:, 2]).max() < 55
    assert np.abs(rates[:, :2]).max() < 20
    assert np.abs(np.diff(rates, axis=0)).max() * FPS < 90  # no jitter, and no lurch at the start
    assert axes(poses)[:, 2, 2].min() > np.cos(np.radians(10))
    assert speeds(poses).max() < 1.4


@pytest.mark.parametrize(
    ("ceiling", "door", "airframe", "seed"),
    [(True, 0.9, "crazyflie", 0), (False, 0.8, "crazyflie", 1), (True, 0.8, "fs", 2)],
)
def test_a_tour_visits_every_room_and_keeps_clear(ceiling, door, airframe, seed):
    slabs = flat_slabs(ceiling, door)
    poses = fly_tour(scene_of(slabs), 25 * FPS, FPS, airframe, seed).poses
    assert poses.shape == (25 * FPS, 7)
    assert distance_to_slabs(poses[:, :3], slabs).min() > 0.15
    assert within(poses[:, :3], (0, 0, 1.2), (12, 4, 1.7)).all()
    assert set(poses[:, 0] // 4) == {0, 1, 2}
    assert 0.75 < speeds(poses).mean() < 1.15
    assert_gentle(poses)


def test_the_camera_rides_on_a_body_that_tilts_to_accelerate():
    poses = fly_tour(scene_of(flat_slabs()), 10 * FPS, FPS).poses
    push = np.diff(poses[:, :3], 2, axis=0) * FPS**2 + (0, 0, 9.81)
    up = axes(poses)[1:-1, 2]
    assert np.abs(up[:, :2]).max() > 0.02
    np.testing.assert_allclose(up, push / np.linalg.norm(push, axis=1)[:, None], atol=0.015)


def test_the_propellers_turn_as_fast_as_the_flight_needs():
    poses, angles = fly_tour(scene_of(flat_slabs()), 6 * FPS, FPS)
    airframe = hr.Multirotor("crazyflie").airframe
    hover = airframe.full_scale_rpm * airframe.hover_state * 2 * np.pi / 60
    speeds = np.diff(angles, axis=0) * FPS
    np.testing.assert_allclose(speeds, hover, rtol=0.05)
    # One diagonal's surplus over the other is the torque that changes the rate of yaw.
    forward = axes(poses)[:, 0]
    yaw_push = np.diff(np.unwrap(np.arctan2(forward[:, 1], forward[:, 0])), 2)
    surplus = (speeds[1:] + speeds[:-1]) @ (-1, 1, -1, 1)
    assert np.corrcoef(surplus, yaw_push)[0, 1] > 0.9


def test_the_seed_fixes_the_tour():
    tours = np.array([fly_tour(scene_of(flat_slabs()), 5, 5, seed=seed).poses for seed in range(4)])
    np.testing.assert_array_equal(fly_tour(scene_of(flat_slabs()), 5, 5, seed=3).poses, tours[3])
    assert len(np.unique(tours, axis=0)) == 4
    assert np.ptp(tours[:, 0, :2], axis=0).max() > 1


def test_a_flight_that_comes_too_close_is_never_returned(monkeypatch):
    def through_the_wall(space, seconds, stream):
        return np.linspace((2, 1, 1.3, 0), (2, -5, 1.3, 0), 100)

    monkeypatch.setattr(flight, "tour_course", through_the_wall)
    with pytest.raises(hr.InputError, match="safely"):
        fly_tour(scene_of(flat_slabs()), 2 * FPS, FPS)


def test_the_gaze_turns_from_a_near_wall_to_the_room():
    probe = Probe(scene_of(flat_slabs()))
    beside_wall = np.linspace((8.6, 3.5, 1.3), (11, 3.5, 1.3), round(4 / GAZE_INTERVAL))
    scores = view_scores(probe, beside_wall)
    assert scores[:, AZIMUTHS // 4].max() < 0.1 < 0.4 < scores[:, 3 * AZIMUTHS // 4].min()
    headings, _ = choose_headings(probe, beside_wall, np.tile((0.6, 0), (len(beside_wall), 1)))
    assert (np.sin(headings) < -0.3).all()


@pytest.mark.parametrize("side", [0.05, 1.5])
def test_a_single_object_is_circled_and_kept_in_view(side):
    cube = [((-side / 2,) * 3, (side / 2,) * 3)]
    poses = fly_tour(scene_of(cube), 6 * FPS, FPS).poses
    assert distance_to_slabs(poses[:, :3], cube).min() > 0.15
    inward = -poses[:, :3] / np.linalg.norm(poses[:, :3], axis=1)[:, None]
    assert np.einsum("ij,ij->i", axes(poses)[:, 0], inward).min() > np.cos(np.radians(15))
    assert inward[0] @ inward[-1] < 0.3
    assert_gentle(poses)


def test_a_town_is_toured_at_street_level():
    blocks = [((x, y, 0), (x + 5, y + 5, 6)) for x in (0, 9, 18) for y in (0, 9)]
    slabs = [((-50, -50, -1), (70, 70, 0)), *blocks]
    poses = fly_tour(scene_of(slabs), 6 * FPS, FPS).poses
    assert distance_to_slabs(poses[:, :3], slabs).min() > 0.15
    assert within(poses[:, :3], (-2, -2, 1.2), (25, 16, 1.7)).all()


@pytest.mark.parametrize("side", [1.2, 2.0])
def test_a_closet_is_filmed_from_within(side):
    walls = hr.shapes.box((side, side, HEIGHT))
    inward = hr.Mesh(walls.vertices, walls.faces[:, ::-1])
    poses = fly_tour(hr.Scene(hr.Instance(inward)), 6 * FPS, FPS).poses
    assert np.abs(poses[:, :2]).max() < side / 2 - 0.15
    assert_gentle(poses)


@pytest.mark.parametrize("seed", [0, 5])
def test_generated_houses_are_toured_room_by_room(seed):
    scene = hr.load_scene(f"house:{seed}")
    poses = fly_tour(scene, 20 * FPS, FPS, seed=seed).poses
    assert Probe(scene).clearance(poses[:, :3]).min() > 0.15
    floors = [item for item in scene.instances if item.name.startswith("Floor|")]
    rooms = Probe(hr.Scene(floors, classes=scene.classes)).raycast(poses[:, :3], (0, 0, -1))[
        "instance"
    ]
    assert hr.NO_HIT not in rooms
    assert len(set(rooms)) >= 2
    assert_gentle(poses)


@needs_shared_data
@pytest.mark.parametrize("name", ["small_house", "bookstore", "small_warehouse", "sponza"])
def test_public_scenes_are_toured(name):
    scene = hr.load_scene(SHARED_DATA / f"scenes/{name}.glb")
    probe, poses = Probe(scene), fly_tour(scene, 20 * FPS, FPS).poses
    assert probe.clearance(poses[:, :3]).min() > 0.15
    assert np.ptp(poses[:, :2], axis=0).max() > 7
    assert 0.85 < speeds(poses).mean() < 1.15
    assert np.quantile(probe.raycast(poses[:, :3], axes(poses)[:, 0])["range"], 0.1) > 1.5
    assert_gentle(poses)

import numpy as np
import pytest

import hyperray as hr
from hyperray.render.probe import Probe
from tests.drone.buildings import HEIGHT, distance_to_slabs, flat_slabs, scene_of, slab, within
from tests.shared_data import SHARED_DATA, needs_shared_data

INSIDE = (0, 0, 0), (12, 4, HEIGHT)


@pytest.mark.parametrize("ceiling", [True, False])
@pytest.mark.parametrize("door", [0.9, 0])
@pytest.mark.parametrize("clearance", [0.4, 0.05])
def test_points_are_indoors_clear_and_in_every_room(ceiling, door, clearance):
    slabs = flat_slabs(ceiling, door)
    points = hr.sample_free_space(scene_of(slabs), 1000, clearance)
    assert points.shape == (1000, 3)
    assert within(points, *INSIDE).all()
    assert distance_to_slabs(points, slabs).min() >= clearance - 1e-5
    assert np.histogram(points[:, 0], [0, 4, 8, 12])[0].min() > 200


def test_points_are_spread_evenly():
    slabs = flat_slabs()
    expected = np.random.default_rng(0).uniform(*INSIDE, (60_000, 3))
    expected = expected[distance_to_slabs(expected, slabs) > 0.4]
    points = hr.sample_free_space(scene_of(slabs), 20_000)
    for found, wanted in zip(points.T, expected.T, strict=True):
        shares = np.linspace(0, 1, 11)
        np.testing.assert_allclose(
            np.quantile(found, shares), np.quantile(wanted, shares), atol=0.15
        )


def test_a_fenced_garden_is_not_indoors():
    fence = [
        *(((-5, y, 0), (17, y + 0.1, 2)) for y in (-5, 9)),
        *(((x, -5, 0), (x + 0.1, 9, 2)) for x in (-5, 17)),
    ]
    assert within(hr.sample_free_space(scene_of(flat_slabs() + fence), 1000), *INSIDE).all()


def test_a_stray_far_object_changes_nothing():
    scene = scene_of([*flat_slabs(), ((0, 0, 3e5), (0.2, 0.2, 3e5 + 0.2))])
    assert within(hr.sample_free_space(scene, 300), *INSIDE).all()


def test_a_plain_box_of_a_rooms_size_is_a_room():
    slabs = [((-3, -2, 0), (3, 2, 3)), ((0, 0, 0), (1.8, 1.8, 1.8))]
    points = hr.sample_free_space(scene_of(slabs), 1000, 0.2)
    assert within(points, (-2.8, -1.8, 0.2), (2.8, 1.8, 2.8)).all()
    assert distance_to_slabs(points, slabs[1:]).min() >= 0.2 - 1e-5


@pytest.mark.parametrize("radius", [0.02, 1, 50])
def test_a_single_object_is_surrounded(radius):
    points = hr.sample_free_space(hr.Scene(hr.Instance(hr.shapes.sphere(radius))), 500)
    distances = np.linalg.norm(points, axis=1)
    assert 0.99 * radius + 0.4 < distances.min() < distances.max() < 3 * (radius + 0.8)
    assert len(np.unique(points[:, :2] > 0, axis=0)) == 4


def test_solids_in_the_open_are_not_rooms():
    slabs = [((-20, -20, -1), (20, 20, 0)), ((0, 0, 0), (5, 5, 5)), ((-9, -9, 0), (-5, -5, 8))]
    points = hr.sample_free_space(scene_of(slabs), 1000)
    assert distance_to_slabs(points, slabs).min() >= 0.4 - 1e-5
    assert points[:, 2].min() > 0


@pytest.mark.parametrize("instances", [[], [hr.Instance(hr.shapes.plane(10))]])
def test_next_to_nothing_still_has_free_space(instances):
    assert (hr.sample_free_space(hr.Scene(instances), 50)[:, 2] >= 0).all()


def test_the_seed_fixes_the_points_whatever_their_number():
    many = hr.sample_free_space(scene_of(flat_slabs()), 3000, seed=5)
    scene = scene_of(flat_slabs())
    np.testing.assert_array_equal(hr.sample_free_space(scene, 10, seed=5), many[:10])
    assert (hr.sample_free_space(scene, 10, seed=6) != many[:10]).all()
    assert hr.sample_free_space(scene, 0).shape == (0, 3)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((5, 2.0), "less clearance"),
        ((-1,), "count"),
        ((10**13,), "GiB"),
        ((5, float("nan")), "clearance"),
        ((5, 0.4, -1), "seed"),
    ],
)
def test_mistakes_are_named(arguments, message):
    with pytest.raises(hr.HyperrayError, match=message):
        hr.sample_free_space(hr.Scene(slab((0, 0, 0), (5, 5, 3))), *arguments)


# The inner faces of each building's walls, and an eye point that is published with it.
@needs_shared_data
@pytest.mark.parametrize(
    ("name", "low", "high", "eye"),
    [
        ("sponza", (-14.4, -6, 0), (13.1, 6.5, 13.5), (0, 0.3, 1.7)),
        ("small_house", (-9.4, -5.6, 0), (9.4, 5.6, 3), (3.8, -0.5, 1.4)),
        ("bookstore", (-7.9, -7.3, 0), (7.8, 7.3, 3.4), (2, -3.8, 1.5)),
        ("small_warehouse", (-7, -10.4, 0), (7, 10.4, 10.1), (1.2, -3.3, 1.8)),
    ],
)
def test_public_scenes_give_points_joined_by_sight_to_their_interior(name, low, high, eye):
    scene = hr.load_scene(SHARED_DATA / f"scenes/{name}.glb")
    probe, points = Probe(scene), hr.sample_free_space(scene, 1000)
    assert within(points, low, high).all()
    assert (np.ptp(points, axis=0) > 0.6 * np.subtract(high, low)).all()
    assert probe.clearance(points).min() >= 0.4
    lookouts, hidden = np.array([eye]), points
    for _ in range(4):
        offsets = hidden[:, None] - lookouts
        hits = probe.raycast(lookouts, offsets, np.linalg.norm(offsets, axis=-1))
        seen = np.isinf(hits["range"]).any(axis=1)
        lookouts, hidden = hidden[seen], hidden[~seen]
    assert len(hidden) == 0

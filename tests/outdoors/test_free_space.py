import numpy as np
import pytest

import hyperray as hr
from hyperray.drone.flight import fly_tour
from hyperray.planning.free_space import FreeSpace
from tests.outdoors.sites import hill_height, hills, tower


@pytest.mark.parametrize("amplitude", [0, 5, 40])
def test_points_cover_two_kilometres_of_hills(amplitude):
    x, y, z = hr.sample_free_space(hills(amplitude), 4000).T
    assert max(abs(x).max(), abs(y).max()) < 1000
    assert len({*zip(x // 100, y // 100, strict=True)}) >= 0.95 * 400
    heights = z - hill_height(x, y, amplitude)
    assert 9.9 < heights.min() < heights.max() < 40.1


@pytest.mark.parametrize(("altitude", "low", "high"), [((2, 6), 2, 6), (120, 120, 120)])
def test_the_heights_can_be_chosen(altitude, low, high):
    x, y, z = hr.sample_free_space(hills(40), 500, altitude=altitude).T
    heights = z - hill_height(x, y, 40)
    np.testing.assert_allclose([heights.min(), heights.max()], [low, high], atol=0.2)


def test_points_are_among_buildings_and_not_in_them():
    towers = [tower(x, y) for x in range(-40, 41, 20) for y in range(-40, 41, 20)]
    points = hr.sample_free_space(hills(0, 100, 4, towers), 2000, 1, altitude=(2, 8))
    gaps = (abs((points[points[:, 2] < 30, :2] + 10) % 20 - 10) - 3).clip(0)
    assert 1 < np.linalg.norm(gaps, axis=1).min() < 1.2
    assert len(gaps) > 1500


def test_a_wide_ground_is_a_stage_for_one_subject_unless_an_altitude_is_given():
    scene = hills(0, 400, 4, [tower(0, 0, 6)])
    assert abs(hr.sample_free_space(scene, 200)).max() < 10
    assert abs(hr.sample_free_space(scene, 200, altitude=5)).max() > 190


@pytest.mark.parametrize("altitude", [0, (5, 2), "high", (1, 2, 3), float("nan"), 1e5])
def test_a_wrong_altitude_is_refused(altitude):
    with pytest.raises(hr.InputError, match="altitude"):
        hr.sample_free_space(hills(0, 100, 4), 1, altitude=altitude)


def test_an_altitude_indoors_is_said_to_do_nothing():
    room = hr.load_scene("builtin:room")
    with pytest.warns(UserWarning, match="no effect"):
        points = hr.sample_free_space(room, 9, altitude=50)
    np.testing.assert_array_equal(points, hr.sample_free_space(room, 9))


def test_a_tour_follows_the_ground():
    x, y, z = fly_tour(FreeSpace(hills(40), (15, 25)), 300, 5).poses[:, :3].T
    ground = hill_height(x, y, 40)
    assert np.ptp(ground) > 15
    assert 14 < (z - ground).min() < (z - ground).max() < 26

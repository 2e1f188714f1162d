"""The flight between a trace's poses, and its IMU."""

import numpy as np
import pytest
from scipy.integrate import cumulative_trapezoid
from scipy.interpolate import CubicSpline
from scipy.spatial.transform import Rotation

import hyperray as hr
from hyperray.camera.traces.course import Course
from hyperray.datasets.rendering.motion import Replay
from tests.camera.test_traces import assert_same_poses, matrices

CORNERS = np.array([(-40, -20), (40, -20), (40, 0), (-40, 0), (-40, 20), (40, 20)])
LAWN = hr.Trace(
    hr.look_at(np.c_[CORNERS, np.full(6, 10)], (5, 3, 0)),
    np.cumsum([1, 20, 5, 20, 5, 20]) * 10**9,
)


def waypoints(seed, seconds=1.0):
    """Legs of very different lengths and times, with a hover among them."""
    random = np.random.default_rng(seed)
    legs = random.normal(size=(12, 3)) * 10 ** random.uniform(-1, 1, (12, 1))
    legs[5] = 0
    stamps = np.cumsum(random.integers(1, 20, 12)) * round(seconds * 2e8)
    return hr.Trace(np.c_[legs.cumsum(axis=0), random.normal(size=(12, 4))], stamps)


def gentle(seed):
    """Sparse poses on a curve, where the spline is about as far off as is allowed."""
    times = np.cumsum(np.random.default_rng(seed).uniform(0.13, 0.3, 60))
    places = np.c_[times, np.sin(times / 1.2), 0.1 * np.sin(2 * times)]
    return hr.Trace(hr.look_at(places, (3, 9, 0)), (times * 1e9).astype(np.int64))


@pytest.mark.parametrize("trace", [LAWN, *map(waypoints, range(6)), *map(gentle, range(3))])
def test_a_course_meets_each_pose_and_keeps_within_2_percent_of_each_leg(trace):
    course = Course(trace)
    assert_same_poses(course.at(trace.stamps), trace.poses)
    stamps = np.linspace(trace.stamps[:-1], trace.stamps[1:], 400).astype(np.int64)
    found, straight = course.at(stamps.ravel()).reshape(400, -1, 7), trace.at(stamps)
    legs = np.linalg.norm(np.diff(trace.poses[:, :3], axis=0), axis=1)
    assert (np.linalg.norm((found - straight)[..., :3], axis=2) <= 0.02 * legs + 1e-12).all()
    cosines = np.abs((found * straight)[..., 3:].sum(axis=2))
    assert cosines.min() > np.cos(0.02 * np.pi * 2**0.5 / 2)


def test_a_level_horizon_stays_level():
    poses = Course(LAWN).at(np.arange(0, 72 * 10**9, 10**7))
    assert np.abs(matrices(poses)[:, 2, 1]).max() < 1e-12


def test_a_recording_is_flown_as_its_cubic_spline():
    times = np.arange(100) / 20
    places = np.c_[np.sin(times), np.sin(2 * times) / 2, 1 + 0 * times]
    course = Course(hr.Trace.at_rate(hr.look_at(places, (9, 0, 1)), 20))
    stamps = np.arange(0, 4_950_000_000, 7_000_001)
    expected = CubicSpline(times, places)(stamps / 1e9)
    np.testing.assert_allclose(course.at(stamps)[:, :3], expected, atol=1e-9)


@pytest.mark.parametrize("trace", [LAWN, waypoints(0), waypoints(1, seconds=0.3), gentle(0)])
def test_the_imu_integrates_to_the_poses_through_every_corner(trace):
    dt, mount = 0.005, np.array([0.1, -0.05, 0.02, 0.5, 0.5, -0.5, 0.5])
    stamps = np.arange(trace.stamps[0], trace.stamps[-1], 5_000_000)[1:-1]
    log = Replay(trace).inertial(stamps, mount, 1 / dt)
    turns = Rotation.from_quat(log["poses"][:, 3:], scalar_first=True)
    pushes = turns.apply(log["readings"][:, :3]) - (0, 0, 9.81)
    velocities = log["velocities"][0] + cumulative_trapezoid(pushes, dx=dt, axis=0, initial=0)
    np.testing.assert_allclose(velocities, log["velocities"], atol=1e-6)
    places = log["poses"][0, :3] + cumulative_trapezoid(velocities, dx=dt, axis=0, initial=0)
    # The trapezoid rule is off by dt² / 4 of the acceleration, which does not add up.
    allowed = dt**2 / 2 * np.abs(pushes).max() + 1e-6
    np.testing.assert_allclose(places, log["poses"][:, :3], atol=allowed)
    rates, turn = log["readings"][:, 3:], turns[0].as_matrix()
    for step in Rotation.from_rotvec((rates[1:] + rates[:-1]) / 2 * dt).as_matrix():
        turn = turn @ step
    assert (Rotation.from_matrix(turn).inv() * turns[-1]).magnitude() < 0.005

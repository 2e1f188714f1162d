"""A simulated drone flies a tour, and its poses become the frames of a video."""

import math
from typing import NamedTuple

import numpy as np

from hyperray.camera.clock import SECOND, tick_stamps
from hyperray.camera.traces import Trace
from hyperray.core.errors import InputError
from hyperray.core.poses import Floats, checked_poses
from hyperray.core.streams import random_stream
from hyperray.drone.airframes import GRAVITY
from hyperray.drone.controller import Controller
from hyperray.drone.free_space import FreeSpace
from hyperray.drone.multirotor import BODY_RATES, POSITION, QUATERNION, ROTORS, VELOCITY, Multirotor
from hyperray.drone.posing import rotor_speeds
from hyperray.drone.tour import TICK, plan_tour
from hyperray.scene.scene import Scene

# What the flown path keeps from every surface: 0.15 m, and the way flown between two checks.
SAFE_DISTANCE = 0.17
MAX_SECONDS = 6 * 3600

_CONTROL_STEP = 0.02
# The body takes this long to tilt, so it is told of an acceleration that much early.
_TILT_LAG = 0.125
_ATTEMPTS = 5


class Flight(NamedTuple):
    poses: Floats  # (N, 7)
    rotor_angles: Floats  # (N, 4), with their whole turns


def fly_tour(
    scene: Scene, frames: int, fps: float, airframe: str = "crazyflie", seed: int = 0
) -> Flight:
    """Each frame of a drone that tours `scene`, and that is checked to have kept clear."""
    drone = Multirotor(airframe, dt=_CONTROL_STEP, substeps=2)
    seconds = frames / fps
    space = FreeSpace(scene)
    for attempt in range(_ATTEMPTS):
        tour = plan_tour(space, seconds, random_stream(seed, "tour", attempt))
        flown, angles = _track(drone, tour, seconds)
        if space.probe.clearance(flown[:, :3], 2 * SAFE_DISTANCE).min() >= SAFE_DISTANCE:
            stamps, times = tick_stamps(fps, frames), _CONTROL_STEP * np.arange(len(flown))
            return Flight(
                Trace.at_rate(flown, 1 / _CONTROL_STEP).at(stamps),
                np.column_stack([np.interp(stamps / SECOND, times, each) for each in angles.T]),
            )
    raise InputError(
        f"found no tour of {scene.name or 'the scene'} that {airframe} can fly safely; "
        "try another seed"
    )


def _track(drone: Multirotor, tour: Floats, seconds: float) -> Flight:
    """The drone before each step. It starts on the tour, already under way."""
    from scipy.interpolate import CubicSpline

    # Flying near the origin keeps float32 precise, wherever the scene lies.
    origin = np.append(tour[0, :3], 0)
    spline = CubicSpline(TICK * np.arange(len(tour)), tour - origin)
    times = _CONTROL_STEP * np.arange(math.ceil(seconds / _CONTROL_STEP) + 1)
    places, rates, pushes = spline(times), spline(times, 1), spline(times + _TILT_LAG, 2)
    _launch(drone, places[0], rates[0], spline(0, 2))
    controller = Controller(drone)
    poses, rotors = np.empty((len(times), 7)), np.empty((len(times), 4))
    for step, (place, rate, push) in enumerate(zip(places, rates, pushes, strict=True)):
        poses[step], rotors[step] = drone.state[0, :7], drone.state[0, ROTORS]
        actions = controller.actions(
            place[:3],
            velocity=rate[:3],
            acceleration=push[:3],
            yaw=place[3] % math.tau,
            yaw_rate=rate[3],
        )
        drone.step(actions)
    poses[:, :3] += origin[:3]
    turns = rotor_speeds(drone.airframe, rotors) * _CONTROL_STEP
    return Flight(checked_poses(poses), turns.cumsum(axis=0) - turns[0])


def _launch(drone: Multirotor, place: Floats, rate: Floats, push: Floats) -> None:
    """Give the drone the state that it would have after flying up to here, so it does not lurch."""
    from scipy.spatial.transform import Rotation

    tilt = Rotation.align_vectors(push[:3] + np.array([0, 0, GRAVITY]), (0, 0, 1))[0]
    attitude = tilt * Rotation.from_rotvec((0, 0, place[3]))
    drone.reset()
    state = drone.state[0]
    state[POSITION], state[VELOCITY] = place[:3], rate[:3]
    state[QUATERNION] = attitude.as_quat(scalar_first=True)
    state[BODY_RATES] = attitude.inv().apply((0, 0, rate[3]))

"""A simulated drone flies a tour, and its poses become the frames of a video."""

import math
from typing import NamedTuple

import numpy as np

from hyperray.camera.clock import SECOND, tick_stamps
from hyperray.camera.traces import Trace
from hyperray.core.errors import InputError
from hyperray.core.poses import Floats
from hyperray.core.streams import random_stream
from hyperray.drone.airframe_files import AirframeLike, chosen_airframe
from hyperray.drone.airframes import GRAVITY
from hyperray.drone.controller import Controller
from hyperray.drone.multirotor import BODY_RATES, POSITION, QUATERNION, ROTORS, VELOCITY, Multirotor
from hyperray.drone.parameters import nominal_table
from hyperray.drone.posing import rotor_speeds
from hyperray.planning.free_space import FreeSpace
from hyperray.planning.tour import TICK, plan_tour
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
    rotor_angles: Floats  # (N, rotors), with their whole turns


class Recording(NamedTuple):
    """A flight at every step of its controller."""

    states: Floats  # (N, 13 + rotors), before each step
    actions: Floats  # (N, rotors), held during it


def fly_tour(
    scene: Scene, frames: int, fps: float, airframe: AirframeLike = "crazyflie", seed: int = 0
) -> Flight:
    """Each frame of a drone that tours `scene`, and that is checked to have kept clear."""
    drone = touring_drone(airframe, _CONTROL_STEP, 2)
    states = record_tour(FreeSpace(scene), drone, frames / fps, seed).states
    turns = rotor_speeds(drone.airframe, states[:, ROTORS]) * _CONTROL_STEP
    angles = turns.cumsum(axis=0) - turns[0]
    stamps, times = tick_stamps(fps, frames), _CONTROL_STEP * np.arange(len(states))
    return Flight(
        Trace.at_rate(states[:, :7], 1 / _CONTROL_STEP).at(stamps),
        np.column_stack([np.interp(stamps / SECOND, times, each) for each in angles.T]),
    )


def touring_drone(airframe: AirframeLike, dt: float, substeps: int = 1) -> Multirotor:
    """With more substeps, if its motors are too quick for those."""
    frame = chosen_airframe(airframe)
    table = nominal_table(frame)
    lag = min(table["rising_time"].min(), table["falling_time"].min())
    return Multirotor(frame, dt=dt, substeps=max(substeps, math.ceil(dt / (2 * lag))))


def record_tour(space: FreeSpace, drone: Multirotor, seconds: float, seed: int) -> Recording:
    """A tour by this one drone, at its own `dt`, that is checked to have kept clear."""
    for attempt in range(_ATTEMPTS):
        tour = plan_tour(space, seconds, random_stream(seed, "tour", attempt))
        flown = _track(drone, tour, seconds)
        if space.probe.clearance(flown.states[:, :3], 2 * SAFE_DISTANCE).min() >= SAFE_DISTANCE:
            return flown
    raise InputError(
        f"found no tour of {space.scene.name or 'the scene'} that {drone.airframe.name} can fly "
        "safely; try another seed"
    )


def _track(drone: Multirotor, tour: Floats, seconds: float) -> Recording:
    """The drone starts on the tour, already under way."""
    from scipy.interpolate import CubicSpline

    # Flying near the origin keeps float32 precise, wherever the scene lies.
    origin = np.append(tour[0, :3], 0)
    spline = CubicSpline(TICK * np.arange(len(tour)), tour - origin)
    times = drone.dt * np.arange(math.ceil(seconds / drone.dt) + 1)
    places, rates, pushes = spline(times), spline(times, 1), spline(times + _TILT_LAG, 2)
    _launch(drone, places[0], rates[0], spline(0, 2))
    controller = Controller(drone)
    states, actions = (np.empty((len(times), rest + drone.airframe.rotors)) for rest in (13, 0))
    for step, (place, rate, push) in enumerate(zip(places, rates, pushes, strict=True)):
        action = controller.actions(
            place[:3],
            velocity=rate[:3],
            acceleration=push[:3],
            yaw=place[3] % math.tau,
            yaw_rate=rate[3],
        )
        states[step], actions[step] = drone.state[0], action[0]
        drone.step(action)
    states[:, POSITION] += origin[:3]
    return Recording(states, actions)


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

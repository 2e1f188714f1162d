"""A simulated drone flies a tour, and its poses become the frames of a video."""

import math
from typing import NamedTuple

import numpy as np

from hyperray.camera.clock import RATE_RANGE, SECOND, checked_frame_count, tick_stamps
from hyperray.camera.traces import Trace
from hyperray.core.checks import positive_number, real_number
from hyperray.core.errors import InputError
from hyperray.core.poses import Floats
from hyperray.core.streams import random_stream
from hyperray.drone.airframe_files import AirframeLike, chosen_airframe, hover_fault
from hyperray.drone.airframes import GRAVITY, Airframe
from hyperray.drone.controller import Controller
from hyperray.drone.multirotor import BODY_RATES, POSITION, QUATERNION, ROTORS, VELOCITY, Multirotor
from hyperray.drone.parameters import nominal_table
from hyperray.drone.posing import rotor_speeds
from hyperray.drone.wind import DRAGS, Wind
from hyperray.planning.free_space import FreeSpace
from hyperray.planning.terrain import Altitude
from hyperray.planning.tour import TICK, tour_course
from hyperray.scene.scene import Scene

# What the flown path keeps from every surface: 0.15 m, and the way flown between two checks.
SAFE_DISTANCE = 0.17
MAX_SECONDS = 6 * 3600

_CONTROL_STEP = 0.02
# The body takes this long to tilt, so it is told of an acceleration that much early.
_TILT_LAG = 0.125
_ATTEMPTS = 5
_LEAN_GAIN, _LEAN_DAMPING, _SETTLING = 5.0, 0.7, 5.0  # 1/s³, s and s


class Flight(NamedTuple):
    poses: Floats  # (N, 7)
    rotor_angles: Floats  # (N, rotors), with their whole turns


class Recording(NamedTuple):
    """A flight at every step of its controller."""

    states: Floats  # (N, 13 + rotors), before each step
    actions: Floats  # (N, rotors), held during it


def plan_tour(
    scene: Scene,
    seconds: float,
    *,
    fps: float = 30.0,
    airframe: AirframeLike = "crazyflie",
    altitude: Altitude | None = None,
    seed: int = 0,
) -> Trace:
    """The flight that `hyperray fly` films: a simulated drone's pose in each frame.

    Args:
        scene: The scene to tour.
        seconds: The flight's length.
        fps: Frames a second.
        airframe: A bundled airframe's name or a TOML file.
        altitude: Outdoors, the metres over the ground, or a (low, high) range.
        seed: Picks the tour.
    """
    fps = real_number("fps", fps, *RATE_RANGE)
    frames = max(1, round(positive_number("seconds", seconds, MAX_SECONDS) * fps))
    space = FreeSpace(scene, altitude)
    flight = fly_tour(space, checked_frame_count(frames, fps), fps, airframe, seed)
    return Trace.at_rate(flight.poses, fps)


def fly_tour(
    scene: Scene | FreeSpace,
    frames: int,
    fps: float,
    airframe: AirframeLike = "crazyflie",
    seed: int = 0,
    wind: Wind | None = None,
) -> Flight:
    """Each frame of a drone that tours `scene`, and that is checked to have kept clear."""
    drone = touring_drone(airframe, _CONTROL_STEP, 2, wind, seed)
    space = scene if isinstance(scene, FreeSpace) else FreeSpace(scene)
    states = record_tour(space, drone, frames / fps, seed).states
    return at_frames(states, _CONTROL_STEP, drone.airframe, frames, fps)


def at_frames(states: Floats, dt: float, airframe: Airframe, frames: int, fps: float) -> Flight:
    turns = rotor_speeds(airframe, states[:, ROTORS]) * dt
    angles = turns.cumsum(axis=0) - turns[0]
    stamps, times = tick_stamps(fps, frames), dt * np.arange(len(states))
    return Flight(
        Trace.at_rate(states[:, :7], 1 / dt).at(stamps),
        np.column_stack([np.interp(stamps / SECOND, times, each) for each in angles.T]),
    )


def touring_drone(
    airframe: AirframeLike, dt: float, substeps: int = 1, wind: Wind | None = None, seed: int = 0
) -> Multirotor:
    """With more substeps, if its motors are too quick for those."""
    frame = chosen_airframe(airframe)
    table = nominal_table(frame)
    lag = min(table["rising_time"].min(), table["falling_time"].min())
    substeps = max(substeps, math.ceil(dt / (2 * lag)))
    return Multirotor(frame, dt=dt, substeps=substeps, wind=wind, seed=seed)


def record_tour(space: FreeSpace, drone: Multirotor, seconds: float, seed: int) -> Recording:
    """A tour by this one drone, at its own `dt`, that is checked to have kept clear."""
    for attempt in range(_ATTEMPTS):
        tour = tour_course(space, seconds, random_stream(seed, "tour", attempt))
        flown = track(drone, tour, TICK, seconds)
        if space.probe.clearance(flown.states[:, :3], 2 * SAFE_DISTANCE).min() >= SAFE_DISTANCE:
            return flown
        require_fitness(drone, seconds)
    raise InputError(
        f"found no tour of {space.scene.name or 'the scene'} that {drone.airframe.name} can fly "
        "safely; try another seed"
    )


def require_fitness(drone: Multirotor, seconds: float) -> None:
    """After a flight that went wrong: raise if the drone itself is the cause."""
    if fault := hover_fault(drone.airframe):
        raise InputError(f"{drone.airframe.name} cannot hover: {fault}")
    if drone.parameters["battery_cells"].any() and drone.battery[0, 2] <= 0:
        raise InputError(f"the battery of {drone.airframe.name} does not last {seconds:.0f} s")


def track(drone: Multirotor, course: Floats, tick: float, seconds: float) -> Recording:
    """Along (N, 4) positions and headings, `tick` seconds apart. The drone starts under way."""
    from scipy.interpolate import CubicSpline

    # Flying near the origin keeps float32 precise, wherever the scene lies.
    origin = np.append(course[0, :3], 0)
    spline = CubicSpline(tick * np.arange(len(course)), course - origin)
    times = drone.dt * np.arange(math.ceil(seconds / drone.dt) + 1)
    places, rates, pushes = spline(times), spline(times, 1), spline(times + _TILT_LAG, 2)
    _launch(drone, places[0], rates[0], spline(0, 2))
    pilot = _Pilot(drone)
    pilot.settle(places[0], rates[0])
    states, actions = (np.empty((len(times), rest + drone.airframe.rotors)) for rest in (13, 0))
    for step, (place, rate, push) in enumerate(zip(places, rates, pushes, strict=True)):
        states[step] = drone.state[0]
        actions[step] = pilot.step(place, rate, push[:3])
    states[:, POSITION] += origin[:3]
    return Recording(states, actions)


class _Pilot:
    """The controller knows nothing of drag, so this estimates it, and leans against it."""

    def __init__(self, drone: Multirotor) -> None:
        self._drone, self._controller = drone, Controller(drone)
        self._has_drag = any(drone.parameters[name].any() for name in DRAGS)
        self._lean = np.zeros(3)

    def settle(self, place: Floats, rate: Floats) -> None:
        """Fly on for a while before the start, to know the wind."""
        drone, steady = self._drone, np.append(rate[:3], 0)
        if self._has_drag:
            for _ in range(round(_SETTLING / drone.dt)):
                self.step(place, steady, np.zeros(3))
                drone.state[0, POSITION] -= rate[:3] * drone.dt

    def step(self, place: Floats, rate: Floats, push: Floats) -> Floats:
        drone = self._drone
        if self._has_drag:
            state = drone.state[0]
            lag = place[:3] - state[POSITION] + _LEAN_DAMPING * (rate[:3] - state[VELOCITY])
            self._lean = (self._lean + _LEAN_GAIN * drone.dt * lag).clip(-GRAVITY, GRAVITY)
        action = self._controller.actions(
            place[:3],
            velocity=rate[:3],
            acceleration=push + self._lean,
            yaw=place[3] % math.tau,
            yaw_rate=rate[3],
        )
        drone.step(action)
        return np.asarray(action[0])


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

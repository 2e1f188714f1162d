"""A flight for visual-inertial odometry: at rest, a brisk take-off, and a tour that sways."""

import math

import numpy as np

from hyperray.core.errors import InputError
from hyperray.core.poses import Floats
from hyperray.core.streams import random_stream
from hyperray.drone.airframe_files import AirframeLike, chosen_airframe
from hyperray.drone.airframes import Airframe
from hyperray.drone.flight import SAFE_DISTANCE, Recording, require_fitness, track
from hyperray.drone.multirotor import ROTORS, Multirotor
from hyperray.drone.parameters import with_parameters
from hyperray.drone.posing import rotor_speeds
from hyperray.drone.wind import DRAGS, with_usual_drag
from hyperray.planning.free_space import FreeSpace
from hyperray.planning.surroundings import AROUND, DOWN
from hyperray.planning.tour import TICK, tour_course

_ATTEMPTS = 20
_SPOOL_SECONDS = 1.0
_STEP = 0.02
# An estimator waits for the acceleration to jump before it takes the drone to be moving.
_JOLT = 3.5  # m/s²
_UNDER_WAY = 2.0  # seconds from lift-off to the tour's speed
# Along x, y and z in metres, and about z in radians. Swaying sideways rolls and pitches the drone.
_SWAYS, _SWAY_HERTZ = np.array([0.14, 0.14, 0.2, 0.2]), np.array([0.43, 0.53, 0.37, 0.29])
_ROOM_TO_SWAY = (0.25, 0.6)  # no sway, and all of it
_USUAL_VIBRATION = (0.3, 0.01)  # m/s² and rad/s, from one rotor at full speed
_GOLDEN_ANGLE = 2.39996


def with_drag_and_vibration(given: AirframeLike) -> Airframe:
    """Typical values, for an airframe that has none."""
    airframe = chosen_airframe(given)
    own = dict(airframe.parameters)
    if not any(np.any(own.get(name, 0)) for name in DRAGS):
        airframe = with_usual_drag(airframe)
    if not np.any(own.get("vibration", 0)):
        airframe = with_parameters(airframe, {"vibration": _USUAL_VIBRATION}, 1)
    return airframe


def vibration(airframe: Airframe, rotor_states: Floats, dt: float) -> Floats:
    """(N, 6), on the accelerometer and the gyro in the body's axes, as in `Multirotor`."""
    phases = (rotor_speeds(airframe, rotor_states) * dt).cumsum(axis=0)
    phases += _GOLDEN_ANGLE * np.arange(airframe.rotors)
    shakes = np.cos(phases), -np.sin(phases) * airframe.rotor_directions, np.sin(2 * phases)
    total = (np.array(shakes) * (rotor_states / airframe.command_range[1]) ** 2).sum(axis=2).T
    return np.hstack([total * each for each in dict(airframe.parameters)["vibration"]])


def record_take_off(
    space: FreeSpace, drone: Multirotor, seconds: float, seed: int, foot: float, rest: float
) -> Recording:
    """It stands `foot` metres over level ground for the first `rest` seconds, and then flies."""
    for attempt in range(_ATTEMPTS):
        stream = random_stream(seed, "take-off", attempt)
        tour = tour_course(space, seconds, stream)
        pad = space.probe.raycast(tour[0, :3] + np.vstack([0 * AROUND[0], foot * AROUND]), DOWN)
        if not np.isfinite(pad["range"]).all() or np.ptp(pad["range"]) > 0.25 * foot:
            continue
        rise = float(pad["range"][0]) - foot
        flown = track(
            drone, _course(space, tour, rise, stream), _STEP, max(seconds - rest, drone.dt)
        )
        heights = flown.states[:, 2] - flown.states[0, 2] + foot
        needed = np.minimum(0.9 * np.maximum.accumulate(heights), SAFE_DISTANCE)
        if rise > foot and (space.probe.clearance(flown.states[:, :3], 1.0) >= needed).all():
            return _after_rest(flown, drone, rest)
        require_fitness(drone, seconds)
    raise InputError(
        f"found no level ground in {space.scene.name or 'the scene'} from which "
        f"{drone.airframe.name} can take off and fly safely; try another seed"
    )


def _course(space: FreeSpace, tour: Floats, rise: float, stream: np.random.Generator) -> Floats:
    from scipy import ndimage
    from scipy.interpolate import CubicSpline

    flying = (np.arange(0, TICK * (len(tour) - 1), _STEP) - 0.3).clip(0)
    pace = math.sqrt(_JOLT / max(rise, 0.1))
    left = (1 + pace * flying) * np.exp(-pace * flying)  # the share of the climb
    # The tour begins once the drone is half way up.
    eased = ((flying - 1.7 / pace) / _UNDER_WAY).clip(0, 1)
    eased = eased**3 * (10 - 15 * eased + 6 * eased**2)
    course: Floats = CubicSpline(TICK * np.arange(len(tour)), tour)(eased.cumsum() * _STEP)
    course[:, 2] -= rise * left
    room = ndimage.minimum_filter1d(space.probe.clearance(course[:, :3], 1.0), round(1 / _STEP))
    shares = ndimage.gaussian_filter1d(np.interp(room, _ROOM_TO_SWAY, (0, 1)), 0.3 / _STEP)
    sways = np.sin(math.tau * (np.outer(flying, _SWAY_HERTZ) + stream.random(4))) * _SWAYS
    return np.asarray(course + sways * (shares * eased)[:, None])


def _after_rest(flown: Recording, drone: Multirotor, rest: float) -> Recording:
    """The ground carries the drone while its rotors spin up to carry it themselves."""
    times = np.arange(-round(rest / drone.dt), 0) * drone.dt
    spool = (1 + times / _SPOOL_SECONDS).clip(0)[:, None]
    states = np.tile(flown.states[0], (len(times), 1))
    states[:, ROTORS] *= spool
    actions = (flown.actions[0] + 1) * spool - 1
    return Recording(np.vstack([states, flown.states]), np.vstack([actions, flown.actions]))

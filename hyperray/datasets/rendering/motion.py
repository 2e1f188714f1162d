"""A sequence's motion as smooth curves, from which frames and IMU readings both follow."""

import math

import numpy as np

from hyperray.camera.clock import SECOND, Stamps, ticks
from hyperray.camera.rig import RigImu
from hyperray.camera.traces import Trace
from hyperray.camera.traces.course import Course
from hyperray.core.poses import Floats, checked_poses
from hyperray.core.rigid import CONJUGATE, compose, multiply, rotate, rotation_vector_of
from hyperray.drone.airframes import GRAVITY, Airframe
from hyperray.drone.flight import Recording
from hyperray.drone.multirotor import BODY_RATES, ROTORS, VELOCITY
from hyperray.drone.take_off import vibration

_UPWARD = np.array([0, 0, GRAVITY])
_INSTANT = 1e-4  # seconds, for a difference of rates


class Replay:
    """The course along a given trace."""

    def __init__(self, trace: Trace) -> None:
        self._course = Course(trace)
        self.start, self.end = self._course.start, self._course.end

    def poses(self, stamps: Stamps) -> Floats:
        return self._course.at(stamps)

    def drone(self, stamps: Stamps) -> dict[str, Floats]:
        return {}

    def inertial(self, stamps: Stamps, mount: Floats, rate: float) -> dict[str, Floats]:
        """Readings are means around their stamps, as a real IMU's filter makes them.

        So they integrate to the poses even through a corner that is shorter than a sample.
        """
        half = max(1, min(round(SECOND / rate / 2), (self.end - self.start) // 4))
        centres, seconds = (
            stamps.clip(self.start + 2 * half, self.end - 2 * half),
            2 * half / SECOND,
        )
        before, early, now, late, after = (
            compose(self.poses(centres + steps * half), mount) for steps in range(-2, 3)
        )
        arriving, leaving = (now - before)[:, :3] / seconds, (after - now)[:, :3] / seconds
        accelerations = (leaving - arriving) / seconds
        force = rotate(now[:, 3:] * CONJUGATE, accelerations + _UPWARD)
        rates = rotation_vector_of(multiply(early[:, 3:] * CONJUGATE, late[:, 3:])) / seconds
        beyond = (stamps - centres)[:, None] / SECOND
        return {
            "readings": np.hstack([force, rates]),
            "poses": compose(self.poses(stamps), mount),
            "velocities": (arriving + leaving) / 2 + beyond * accelerations,
        }


class Flight:
    """Cubic splines through a simulated drone's states. The rotors of `shaking` shake its IMU."""

    _shaking: Airframe | None = None

    def __init__(self, stamps: Stamps, flown: Recording, shaking: Airframe | None = None) -> None:
        from scipy.interpolate import CubicSpline

        self._stamps, self._flown, self._shaking = stamps, flown, shaking
        self._follow(stamps, checked_poses(flown.states[:, :7]))
        # A simulation knows its velocities better than differences of float32 positions tell.
        self._states = CubicSpline(self._times(stamps), flown.states)

    def _follow(self, stamps: Stamps, poses: Floats) -> None:
        from scipy.interpolate import CubicSpline

        self.start, self.end = int(stamps[0]), int(stamps[-1])
        flips = np.einsum("ij,ij->i", poses[1:, 3:], poses[:-1, 3:]) < 0
        poses[1:, 3:] *= np.where(np.cumsum(flips) % 2, -1, 1)[:, None]
        self._poses = CubicSpline(self._times(stamps), poses)

    def poses(self, stamps: Stamps) -> Floats:
        poses: Floats = self._poses(self._times(stamps))
        poses[:, 3:] /= np.linalg.norm(poses[:, 3:], axis=1, keepdims=True)
        return poses

    def drone(self, stamps: Stamps) -> dict[str, Floats]:
        """The simulated drone's `state` and its `motors` commands."""
        states = np.hstack([self.poses(stamps), self._states(self._times(stamps))[:, 7:]])
        steps = np.searchsorted(self._stamps, stamps, "right") - 1
        return {"state": states, "motors": self._flown.actions[steps]}

    def inertial(self, stamps: Stamps, mount: Floats, rate: float) -> dict[str, Floats]:
        """The world pose and velocity of an IMU at `mount`, and what it reads without error."""
        times, poses, arm = self._times(stamps), self.poses(stamps), mount[:3]
        rates, turns = self._rates(times), poses[:, 3:]
        spin_up = (self._rates(times + _INSTANT) - self._rates(times - _INSTANT)) / (2 * _INSTANT)
        swing = np.cross(spin_up, arm) + np.cross(rates, np.cross(rates, arm))
        force = rotate(turns * CONJUGATE, self._velocities(times, 1) + _UPWARD) + swing
        log = {
            "readings": np.hstack([rotate(mount[3:] * CONJUGATE, v) for v in (force, rates)]),
            "poses": compose(poses, mount),
            "velocities": self._velocities(times, 0) + rotate(turns, np.cross(rates, arm)),
        }
        if self._shaking:
            shakes = vibration(self._shaking, self._states(times)[:, ROTORS], 1 / rate)
            log["vibration"] = rotate(mount[3:] * CONJUGATE, shakes.reshape(-1, 2, 3)).reshape(
                -1, 6
            )
        return log

    def _times(self, stamps: Stamps) -> Floats:
        return np.asarray((stamps.clip(self.start, self.end) - self.start) / SECOND)

    def _velocities(self, times: Floats, order: int) -> Floats:
        return np.asarray(self._states(times, order)[:, VELOCITY])

    def _rates(self, times: Floats) -> Floats:
        return np.asarray(self._states(times)[:, BODY_RATES])


class SplineReplay(Flight):
    """A trace as the generator's first revision flew it, to finish the datasets that it began."""

    def __init__(self, trace: Trace) -> None:
        assert trace.stamps is not None
        stamps, rows = np.unique(trace.stamps, return_index=True)
        self._follow(stamps, trace.poses[rows])

    def drone(self, stamps: Stamps) -> dict[str, Floats]:
        return {}

    def _velocities(self, times: Floats, order: int) -> Floats:
        return np.asarray(self._poses(times, order + 1)[:, :3])

    def _rates(self, times: Floats) -> Floats:
        turns, changes = self._poses(times)[:, 3:], self._poses(times, 1)[:, 3:]
        twice = 2 * multiply(turns * CONJUGATE, changes)[:, 1:]
        return np.asarray(twice / (turns**2).sum(axis=1, keepdims=True))


Motion = Replay | Flight
ImuLog = dict[str, Stamps | Floats]


def imu_log(
    motion: Motion,
    imu: RigImu,
    turn: Floats,
    span: tuple[int, int],
    noise: np.random.Generator | None,
    true_rates: bool = False,
) -> ImuLog:
    """Every row from the span's start up to its end. Biases start at zero."""
    start, end = span
    stamps = start + ticks(imu.rate, 0, min(end, motion.end + 1) - start)
    log = motion.inertial(stamps, compose(turn, imu.pose), imu.rate)
    if true_rates:
        log["rates"] = log["readings"][:, 3:].copy()
    if "vibration" in log:
        log["readings"] += log["vibration"]
    log["biases"] = np.zeros_like(log["readings"])
    if noise is not None:
        densities = np.repeat([imu.accelerometer_noise_density, imu.gyroscope_noise_density], 3)
        walks = np.repeat([imu.accelerometer_random_walk, imu.gyroscope_random_walk], 3)
        white, steps = noise.normal(size=(len(stamps), 2, 6)).swapaxes(0, 1)
        log["biases"][1:] = np.cumsum(steps[1:] * walks / math.sqrt(imu.rate), axis=0)
        log["readings"] += log["biases"] + white * densities * math.sqrt(imu.rate)
    if drone := motion.drone(stamps):
        log["motors"] = drone["motors"]
    return {"stamps": stamps, **{name: rows.round(9) for name, rows in log.items()}}

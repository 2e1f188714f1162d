"""Whether a log's channels tell of one flight: none is stuck, or in a wrong unit or order."""

import numpy as np
from scipy import ndimage
from scipy.spatial.transform import Rotation

from hyperray.core.arrays import Mask
from hyperray.core.poses import Floats
from hyperray.core.rigid import CONJUGATE, rotate
from hyperray.drone.airframes import GRAVITY
from hyperray.drone.fitting.logs import DamagedLog, Log, smoothed

_SMOOTHING = 0.3  # seconds


def check_flight(log: Log) -> None:
    upward = np.median(log.accelerometer[log.flying, 2])
    if not 0.4 * GRAVITY < upward < 5 * GRAVITY:
        raise DamagedLog(
            f"its accelerometer reads {upward:.3g} m/s² upward in flight; check its unit and axes"
        )
    _check_stuck(log)
    _check_motion(log)
    if log.gyro is not None:
        _check_gyro(log, log.gyro)


def _check_stuck(log: Log) -> None:
    """A channel is stuck if it holds one value while that which drives it changes."""
    window = round(2 / log.dt)

    def spans(values: Floats) -> Floats:
        highest = ndimage.maximum_filter1d(values, window, axis=0)
        return np.asarray(highest - ndimage.minimum_filter1d(values, window, axis=0))

    def refuse(name: str, values: Floats, should_change: Mask) -> None:
        stuck = log.flying & should_change & (spans(values) < 1e-7)
        if stuck.sum() > window / 8:
            raise DamagedLog(f"its {name} is stuck at {stuck.argmax() * log.dt:.1f} s")

    speeds_change = spans(log.body_velocity) > 0.2
    causes = *speeds_change.T[:2], spans(log.commands.mean(axis=1)) > 0.01
    for axis, values, changes in zip("xyz", log.accelerometer.T, causes, strict=True):
        refuse(f"accelerometer's {axis}", values, changes)
    is_steered = (spans(log.quaternion).max(axis=1) > 0.02) & (log.commands.max(axis=1) > 0.15)
    for number, values in enumerate(log.commands.T, 1):
        refuse(f"motor {number}", values, is_steered & (values < 0.99))
    if not np.ptp(log.velocity[log.flying], axis=0).any() and is_steered[log.flying].any():
        raise DamagedLog("its velocity never changes, though it turns")


def _check_motion(log: Log) -> None:
    """A gentle flight disagrees little however it is read, so the usual mistakes are tried too."""
    pushes = np.gradient(log.velocity, log.dt, axis=0)

    def disagreement(quaternion: Floats, pushes: Floats) -> tuple[float, float]:
        """In m/s²: as it is, and without a steady bias."""
        sensed = rotate(quaternion, log.accelerometer) - (0, 0, GRAVITY)
        errors = smoothed(sensed - pushes, _SMOOTHING, log.dt)[log.flying]
        both = np.linalg.norm([errors, errors - np.median(errors, axis=0)], axis=2)
        whole, varying = np.quantile(both, 0.75, axis=1)
        return float(whole), float(varying)

    error, varying = disagreement(log.quaternion, pushes)
    rivals = {
        "the quaternion's w seems to come last": (np.roll(log.quaternion, 1, axis=1), pushes),
        "the quaternion's w seems to come second": (np.roll(log.quaternion, -1, axis=1), pushes),
        "the quaternion seems to turn the other way": (log.quaternion * CONJUGATE, pushes),
        "the velocity's x and y seem to be swapped": (log.quaternion, pushes[:, [1, 0, 2]]),
    }
    for axis, signs in zip("xyz", 1 - 2 * np.eye(3), strict=True):
        rivals[f"the velocity's {axis} seems to have the wrong sign"] = (
            log.quaternion,
            pushes * signs,
        )
    errors = {cause: disagreement(*reading) for cause, reading in rivals.items()}
    cause = min(errors, key=lambda each: errors[each][1])
    is_explained = errors[cause][1] < 0.6 * varying - 0.02 and errors[cause][0] < error
    if is_explained or error > 2:
        raise DamagedLog(
            f"its accelerometer, quaternion and velocity disagree by {error:.1f} m/s²; "
            + (cause if is_explained else "check their order, units and axes")
        )


def _check_gyro(log: Log, gyro: Floats) -> None:
    attitudes = Rotation.from_quat(log.quaternion, scalar_first=True)
    rates = (attitudes[:-1].inv() * attitudes[1:]).as_rotvec() / log.dt
    both = smoothed(np.hstack([rates, gyro[1:] - rates]), _SMOOTHING, log.dt)[log.flying[1:]]
    turning, error = np.sqrt((both.reshape(-1, 2, 3) ** 2).sum(axis=2).mean(axis=0))
    if error > 0.1 + 0.7 * turning:
        raise DamagedLog(
            f"its gyro and quaternion disagree by {error:.2g} rad/s; check the gyro's unit and axes"
        )

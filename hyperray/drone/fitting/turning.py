"""The inertia and the rotors' twist that explain the gyro."""

from collections.abc import Sequence

import numpy as np
from scipy.linalg import block_diag

from hyperray.core.poses import Floats
from hyperray.drone.airframes import Airframe
from hyperray.drone.fitting.logs import Log, smoothed
from hyperray.drone.fitting.regression import regress

_SMOOTHING = 0.05  # seconds; differences of a gyro's readings are mostly noise
# A controller answers disturbances with commands, which biases any fit that explains less.
_LEAST_EXPLAINED = 0.7


def turning_gains(logs: Sequence[Log], states: Sequence[Floats], airframe: Airframe) -> Floats:
    """For each axis, the angular acceleration over that of `airframe`; NaN where it is unsure."""
    terms, changes, biases = [], [], []
    for log, state in zip(logs, states, strict=True):
        if log.gyro is None:
            return np.full(3, np.nan)
        earlier = np.roll(log.gyro, 1, axis=0)
        rates = (log.gyro + earlier) / 2
        driven = airframe.thrust(state).mean(axis=0) @ airframe.rotor_torques / airframe.inertia
        coupled = np.roll(rates, 1, axis=1) * np.roll(rates, 2, axis=1)
        own = np.stack([driven, coupled, rates], axis=-1)
        terms.append(smoothed(own, _SMOOTHING, log.dt)[log.fitted])
        changes.append(smoothed((log.gyro - earlier) / log.dt, _SMOOTHING, log.dt)[log.fitted])
        biases.append(np.ones((len(terms[-1]), 1)))
    gains, offsets = np.full(3, np.nan), block_diag(*biases)
    for axis in range(3):
        change = np.concatenate(changes)[:, axis]
        found = regress(np.hstack([np.concatenate(terms)[:, axis], offsets]), change)
        is_explained = found.residuals.var() < (1 - _LEAST_EXPLAINED) * change.var()
        if is_explained and found.errors[0] < 0.1 * found.values[0]:
            gains[axis] = found.values[0]
    return gains

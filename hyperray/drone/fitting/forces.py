"""The motors' timing, the thrust curve and the drag that explain the accelerometer."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.linalg import block_diag
from scipy.optimize import least_squares

from hyperray.core.poses import Floats, rotation_matrices
from hyperray.drone.airframes import Airframe
from hyperray.drone.fitting.logs import SLOWEST_FOR_LAG, Log, smoothed
from hyperray.drone.fitting.motors import LONGEST_LAG, Timing, rotor_states
from hyperray.drone.fitting.regression import Estimate, regress
from hyperray.drone.parameters import nominal_table
from hyperray.drone.wind import DRAGS

# A value is determined if its deviation is within this share of it, or for a delay within these s.
TRUSTED_SHARE, _TRUSTED_DELAY = 0.25, 0.005
_SHORTEST_LAG, _LONGEST_DELAY = 0.005, 0.2
_SLOW_SECONDS = 2.0
_LEAST_FOR_BODY_DRAG = 2.0  # m/s; a square that is fitted to less is absurd at speed
_SHAPE_PRIOR = 0.3  # of the full thrust: how far a curve is expected to depart from the base's


class Thrust(NamedTuple):
    timing: Timing
    known_timing: tuple[bool, ...]
    curve: Floats
    knows_shape: bool
    estimate: Estimate


class Forces:
    """With a `full_voltage` above 0, the commands are scaled by the logs' voltage."""

    def __init__(self, logs: Sequence[Log], base: Airframe, full_voltage: float) -> None:
        self.logs, self.base, self.full_voltage = logs, base, full_voltage
        self._rows = [log.fitted for log in logs]
        own = {name: rows[0] for name, rows in nominal_table(base).items()}
        self._usual = Timing(float(own["action_delay"]), base.rising_time, base.falling_time)
        self._usual_drags = np.array([own[name] for name in DRAGS])
        self._sensed = self._gathered([_unturned(log) for log in logs]) * base.mass
        # In the middle of the step before each row.
        speeds = [log.body_velocity for log in logs]
        self._airspeed = self._gathered([(each + np.roll(each, 1, axis=0)) / 2 for each in speeds])
        self._is_quick = all(log.command_interval <= SLOWEST_FOR_LAG for log in logs)

    def _gathered(self, arrays: Sequence[Floats]) -> Floats:
        return np.concatenate([each[rows] for each, rows in zip(arrays, self._rows, strict=True)])

    def states(self, timing: Timing) -> list[Floats]:
        return [rotor_states(log, self.base, timing, self.full_voltage) for log in self.logs]

    def _terms(self, timing: Timing) -> tuple[Floats, Floats]:
        """(N, 3 axes, 3) each: the force for each coefficient of the curve, and for each drag."""
        states = self._gathered([each.swapaxes(0, 1) for each in self.states(timing)])
        powers = [np.ones(states[:, 0].shape), states.mean(axis=1), (states**2).mean(axis=1)]
        spin = powers[1].mean(axis=1, keepdims=True) / self.base.command_range[1]
        air = self._airspeed
        drags = [air, air * spin, air * np.linalg.norm(air, axis=1, keepdims=True)]
        return np.stack([each @ self.base.thrust_axes for each in powers], -1), -np.stack(drags, -1)

    def _curves(self, freedom: float) -> tuple[Floats, Floats]:
        """The base's curve and two departures from it, as columns, and their priors."""
        high, full = self.base.command_range[1], self.base.thrust(self.base.command_range[1])
        departures = full * np.array([(1, 0, -(high**-2)), (0, 1 / high, -(high**-2))])
        priors = [100, *[_SHAPE_PRIOR * freedom if self._is_quick else 1e-6] * 2]
        return np.column_stack([self.base.thrust_curve, *departures]), np.array(priors)

    def _lift(self, timing: Timing, freedom: float = 1, quick: bool = False) -> Estimate:
        """With `quick`, of the quick changes alone: flights differ, and drift, by more than lag."""
        (thrusts, drags), (curves, priors) = self._terms(timing), self._curves(freedom)
        table = np.hstack([thrusts[:, 2] @ curves, drags[:, 2], self._sensed[:, 2:]])
        if quick:
            parts = np.split(table, np.cumsum([rows.sum() for rows in self._rows])[:-1])
            pairs = zip(parts, self.logs, strict=True)
            table = np.vstack([own - smoothed(own, _SLOW_SECONDS, log.dt) for own, log in pairs])
        return regress(table[:, :-1], table[:, -1], np.append(priors, [self.base.mass] * 3))

    def thrust(self) -> Thrust:
        timing, known = self._timing() if self._is_quick else (self._usual, (False,) * 3)
        span, freedom = np.array(self.base.command_range), 1.0
        while True:  # the logs cover a part of the range, and the curve must rise over all of it
            estimate, curves = self._lift(timing, freedom), self._curves(freedom)[0]
            curve = curves @ estimate.values[:3].round(6)
            ends = np.polynomial.polynomial.polyval(span, curve)
            is_sound = (curve[1] + 2 * curve[2] * span > -0.05 * ends[1] / span[1]).all()
            if (is_sound and abs(ends[0]) < 0.15 * ends[1]) or freedom < 1e-4:
                break
            freedom /= 2
        knows_shape = self._is_quick and freedom == 1 and estimate.errors[1:3].max() < 0.05
        return Thrust(timing, known, curve, bool(knows_shape), estimate)

    def _timing(self) -> tuple[Timing, tuple[bool, ...]]:
        """Two lags if the logs tell them apart, or else one. What stays unsure is the base's."""
        usual = np.array(self._usual)
        starts = [Timing(delay, lag, lag) for delay in (0.005, 0.03) for lag in (0.02, 0.06, 0.15)]
        best = np.array(
            min(starts, key=lambda each: abs(self._lift(each, quick=True).residuals).mean())
        )
        for free in ((0,), (1,), (2,)), ((0,), (1, 2)), ((1, 2),):
            mixing = np.array([[index in group for group in free] for index in range(3)], float)
            fixed = usual * (1 - mixing.sum(axis=1))
            best, errors = self._refined(best, fixed, mixing)
            limits = np.maximum(TRUSTED_SHARE * best, (_TRUSTED_DELAY, 0, 0))
            if (errors <= limits).all():
                return Timing(*best.tolist()), tuple(bool(row.any()) for row in mixing)
        return self._usual, (False,) * 3

    def _refined(self, start: Floats, fixed: Floats, mixing: Floats) -> tuple[Floats, Floats]:
        """The timing `fixed + mixing @ free`, and its deviations."""
        average = (mixing / mixing.sum(axis=0)).T
        bounds = average @ (0, *[_SHORTEST_LAG] * 2), average @ (_LONGEST_DELAY, *[LONGEST_LAG] * 2)
        free = np.clip(average @ start, *bounds)

        def residuals(free: Floats, weights: Floats) -> Floats:
            return self._lift(Timing(*(fixed + mixing @ free)), quick=True).residuals * weights

        for _ in range(2):  # the weights follow from the fit
            weights = self._lift(Timing(*(fixed + mixing @ free)), quick=True).weights
            found = least_squares(
                residuals,
                free,
                bounds=bounds,
                args=(weights,),
                x_scale=0.01,
                xtol=1e-3,
                max_nfev=12,
            )
            free = found.x
        covariance = np.linalg.inv(found.jac.T @ found.jac + 1e-6 * np.eye(len(free)))
        return fixed + mixing @ free, mixing @ np.sqrt(covariance.diagonal())

    def drags(self, thrust: Thrust) -> tuple[Floats, tuple[bool, bool]]:
        """(kinds, axes), and whether they are known sideways and along the thrust."""
        thrusts, drags = self._terms(thrust.timing)
        left = self._sensed - thrusts @ thrust.curve
        # Each flight has its own wind, and its own bias of the accelerometer.
        axes = [rotation_matrices(log.quaternion[log.fitted])[:, :2] for log in self.logs]
        found = self._usual_drags.copy()
        level = [
            block_diag(
                *(np.pad(each[..., axis], ((0, 0), (0, 1)), constant_values=1) for each in axes)
            )
            for axis in range(2)
        ]
        is_fast = np.quantile(np.linalg.norm(self._airspeed, axis=1), 0.95) > _LEAST_FOR_BODY_DRAG
        kinds = range(len(DRAGS) - (not is_fast))
        sideways = _significant(drags[:, :2], left[:, :2], level, [*kinds])
        upward = _significant(drags[:, 2:], left[:, 2:], [thrusts[:, 2]], [*kinds])
        for columns, values in ((slice(2), sideways), (slice(2, 3), upward)):
            if values.any():
                found[:, columns] = values
        return found, (bool(sideways.any()), bool(upward.any()))

    def curve_with(self, thrust: Thrust, drags: Floats) -> Floats:
        """Scaled to carry the drone under those drags."""
        thrusts, terms = self._terms(thrust.timing)
        lift = thrusts[:, 2] @ thrust.curve
        factor = regress(lift[:, None], self._sensed[:, 2] - terms[:, 2] @ drags[:, 2]).values[0]
        return np.asarray(thrust.curve * factor)


def _unturned(log: Log) -> Floats:
    """A reading is in the body's frame at the end of its step, and the forces turn during that."""
    if log.gyro is None:
        return log.accelerometer
    return np.asarray(log.accelerometer + np.cross(log.gyro * log.dt / 2, log.accelerometer))


def _significant(
    drags: Floats, forces: Floats, others: Sequence[Floats], kinds: list[int]
) -> Floats:
    """(kinds, axes), after leaving out the least certain kind until all the rest are certain."""
    found = np.zeros((len(DRAGS), forces.shape[1]))
    while kinds:
        estimates = [
            regress(np.hstack([drags[:, axis, kinds], other]), forces[:, axis])
            for axis, other in enumerate(others)
        ]
        values, errors = (
            np.array([each[field][: len(kinds)] for each in estimates]).T for field in range(2)
        )
        scores = (values / errors).sum(axis=1) / np.sqrt(len(others))
        if scores.min() > 1 / TRUSTED_SHARE:
            # An axis along which it hardly flew takes the other's value.
            surest = np.take_along_axis(values, errors.argmin(axis=1)[:, None], axis=1)
            found[kinds] = np.where(errors < TRUSTED_SHARE * values, values, surest.clip(0))
            break
        del kinds[scores.argmin()]
    return found

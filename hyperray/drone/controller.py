"""A geometric tracking controller: from where each drone should be to its motor actions."""

import math

import numpy as np
from numpy.typing import ArrayLike, NDArray

from hyperray.core.checks import real_array
from hyperray.core.poses import Floats, rotation_matrices
from hyperray.drone.airframes import GRAVITY
from hyperray.drone.multirotor import (
    BODY_RATES,
    POSITION,
    QUATERNION,
    ROTORS,
    VELOCITY,
    Multirotor,
    per_drone,
)
from hyperray.scene.fields import of_type

# Each loop is several times slower than the one inside it. Rates are per second.
_MOTOR_RATE = 60.0
_SPIN_GAIN = np.array([20.0, 20.0, 8.0])
_TILT_GAIN, _YAW_GAIN = 8.0, 3.0
_VELOCITY_GAIN, _POSITION_GAIN = 3.6, 1.4
# Gains shrink for steps longer than this, in seconds.
_LONGEST_FULL_GAIN_STEP = 0.025

# How hard an error is corrected: m/s, rad/s and rad/s, then the steepest tilt.
_APPROACH_SPEED, _TILT_RATE, _YAW_RATE = 2.0, 6.0, 2.0
_MAX_TILT = math.radians(40)
_MIN_LIFT = 0.4 * GRAVITY


class Controller:
    """Flies `drones` to set points or along trajectories; its gains follow from the airframe.

    It keeps no memory, so it needs no reset. Position sets the thrust vector, the thrust vector
    and the heading set the body rates, and those set each rotor's thrust.
    """

    def __init__(self, drones: Multirotor) -> None:
        self._drones = of_type("drones", drones, Multirotor)
        airframe = drones.airframe
        self._pace = min(1.0, _LONGEST_FULL_GAIN_STEP / drones.dt)
        self._inertia = np.array(airframe.inertia)
        # Rows: the rotor thrusts that give one unit of total thrust, and of each torque.
        self._mixer = np.linalg.inv(np.column_stack([np.ones(4), airframe.rotor_torques]))
        weakest, self._strongest = airframe.thrust(airframe.command_range).tolist()
        self._weakest = max(weakest, 0.0)
        # A tenth of the thrust stays in reserve, to steer with.
        self._max_push = 0.9 * 4 * self._strongest / airframe.mass
        # Commands overshoot by these factors, so that slow motors answer at `_MOTOR_RATE`.
        self._rising_boost, self._falling_boost = (
            math.expm1(-drones.dt * _MOTOR_RATE) / math.expm1(-drones.dt / lag)
            for lag in (airframe.rising_time, airframe.falling_time)
        )

    def actions(
        self,
        position: ArrayLike,
        *,
        velocity: ArrayLike = (0.0, 0.0, 0.0),
        acceleration: ArrayLike = (0.0, 0.0, 0.0),
        yaw: ArrayLike = 0.0,
        yaw_rate: ArrayLike = 0.0,
    ) -> NDArray[np.float32]:
        """(N, 4) actions for the next step. Each argument is one value, or one per drone."""
        state = self._drones.state.astype(np.float64)
        push = self._push(
            self._target("position", position, (3,)) - state[:, POSITION],
            self._target("velocity", velocity, (3,)) - state[:, VELOCITY],
            self._target("acceleration", acceleration, (3,)),
        )
        rotation = rotation_matrices(state[:, QUATERNION])
        body_push = np.einsum("nji,nj->ni", rotation, push)
        heading = np.arctan2(rotation[:, 1, 0], rotation[:, 0, 0])
        turn: Floats = (self._target("yaw", yaw, ()) - heading + math.pi) % math.tau - math.pi
        turn_rate = self._target("yaw_rate", yaw_rate, ()) + _within(
            self._pace * _YAW_GAIN * turn, -_YAW_RATE, _YAW_RATE
        )
        # Turning about the world's vertical leaves the tilt as it is.
        wanted_rates = self._tilt_rates(body_push) + rotation[:, 2] * turn_rate[:, None]
        rates = state[:, BODY_RATES]
        torque = self._inertia * self._pace * _SPIN_GAIN * (wanted_rates - rates)
        thrusts = self._allocate(self._drones.airframe.mass * body_push[:, 2], torque)
        return self._motor_actions(thrusts, state[:, ROTORS])

    def _target(self, name: str, value: ArrayLike, shape: tuple[int, ...]) -> NDArray[np.float32]:
        if np.ndim(value) > len(shape):
            return per_drone(name, value, (self._drones.count, *shape))
        return real_array(name, value, shape)

    def _push(self, offset: Floats, lag: Floats, acceleration: NDArray[np.float32]) -> Floats:
        """The acceleration that the rotors should give, in the world frame. Lift comes first."""
        approach = self._pace * _POSITION_GAIN * offset
        approach *= _APPROACH_SPEED / np.maximum(_lengths(approach), _APPROACH_SPEED)
        push = acceleration + self._pace * _VELOCITY_GAIN * (lag + approach)
        lift = _within(push[:, 2:] + GRAVITY, _MIN_LIFT, 0.97 * self._max_push)
        sideways = np.minimum(lift * math.tan(_MAX_TILT), np.sqrt(self._max_push**2 - lift**2))
        push[:, :2] *= sideways / np.maximum(_lengths(push[:, :2]), sideways)
        push[:, 2:] = lift
        return push

    def _tilt_rates(self, body_push: Floats) -> Floats:
        """Body rates that swing the thrust axis onto `body_push` by the shortest way."""
        axis = body_push[:, [1, 0, 2]] * (-1.0, 1.0, 0.0)
        axis[:, 0] += 1e-12  # any axis will do when exactly upside down
        sine = _lengths(axis)
        angle = np.arctan2(sine, body_push[:, 2:])
        return np.asarray(axis / sine * np.minimum(self._pace * _TILT_GAIN * angle, _TILT_RATE))

    def _allocate(self, thrust: Floats, torque: Floats) -> Floats:
        """Rotor thrusts. Where they saturate, tilt comes before lift, and lift before heading."""
        low, high = self._weakest, self._strongest
        tilt = torque[:, :2] @ self._mixer[1:3]
        tilt *= (high - low) / np.maximum(np.ptp(tilt, axis=1, keepdims=True), high - low)
        thrusts = tilt + thrust[:, None] * self._mixer[0]
        thrusts -= np.maximum(thrusts.max(axis=1, keepdims=True) - high, 0)
        thrusts += np.maximum(low - thrusts.min(axis=1, keepdims=True), 0)
        heading = torque[:, 2:] * self._mixer[3]
        room = np.where(heading > 0, high - thrusts, thrusts - low)
        share = (room / (np.abs(heading) + 1e-12)).min(axis=1, keepdims=True)
        return np.asarray(thrusts + heading * _within(share, 0, 1))

    def _motor_actions(self, thrusts: Floats, rotors: Floats) -> NDArray[np.float32]:
        airframe = self._drones.airframe
        gap = airframe.rotor_state(thrusts) - rotors
        command = rotors + gap * np.where(gap > 0, self._rising_boost, self._falling_boost)
        low, high = airframe.command_range
        actions = _within(2 * (command - low) / (high - low) - 1, -1, 1)
        return actions.astype(np.float32)


def _lengths(vectors: Floats) -> Floats:
    return np.asarray(np.sqrt(np.einsum("ij,ij->i", vectors, vectors))[:, None])


def _within(values: Floats, low: float, high: float) -> Floats:
    """`np.clip`, but NaN becomes `low`: one broken drone must not spoil the batch's actions."""
    return np.fmin(np.fmax(values, low), high)

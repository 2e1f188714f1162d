"""The controllers of native/shared/dynamics/control.h, in PyTorch."""

import math

import numpy as np
import torch
from torch import Tensor

from hyperray import _dynamics
from hyperray.drone.airframes import GRAVITY
from hyperray.drone.multirotor import BODY_RATES, POSITION, QUATERNION, ROTORS, VELOCITY, Multirotor
from hyperray.gradients.vectors import cross, heading_of, norm, times, to_body, to_world, turned

_TILT_SPIN_GAIN, _YAW_SPIN_GAIN, _TILT_GAIN, _YAW_GAIN = 20.0, 8.0, 8.0, 3.0
_VELOCITY_GAIN, _POSITION_GAIN, _LONGEST_FULL_GAIN_STEP = 3.6, 1.4, 0.025
_APPROACH_SPEED, _TILT_RATE, _YAW_RATE, _MAX_SLOPE, _MIN_LIFT = 2.0, 6.0, 2.0, 0.8391, 0.4 * GRAVITY


class Control:
    """It reads the very numbers that the kernels' controllers go by, as constants."""

    def __init__(self, drones: Multirotor, like: Tensor) -> None:
        storage, features = drones._storage, drones._storage.features
        blocks = np.asarray(storage.arrays["parameters"])
        rows = blocks.transpose(0, 2, 1).reshape(-1, blocks.shape[1])
        rows = rows[: len(storage.arrays["table"]), int(storage.settings["known_column"]) :]
        known, size = torch.tensor(rows).to(like), _dynamics.ROTOR_SIZE
        rotors = torch.unflatten(known[:, : features.rotors * size], 1, (-1, size))
        body = known[:, (features.places - 4) * size :]

        def own(name: str, width: int = 1) -> Tensor:
            return body[:, getattr(_dynamics, name.upper()) :][:, :width]

        self._pace = min(1.0, _LONGEST_FULL_GAIN_STEP / drones.dt)
        self._curve = rotors[..., _dynamics.CURVE :][..., :3].unbind(-1)
        self._upward = rotors[..., _dynamics.FORCE + 2]
        self._boosts = rotors[..., _dynamics.RISING_BOOST], rotors[..., _dynamics.FALLING_BOOST]
        self._mixer = rotors[..., _dynamics.MIXER :][..., :4]
        self._inertia, self._mass = own("inertia", 9).reshape(-1, 3, 3), 1 / own("inverse_mass")
        self.low, self.high, self._full_push = own("low"), own("high"), own("full_push")
        self._thrusts, self._throttles = (
            own("weakest", 2).chunk(2, 1),
            own("throttle_range", 2).chunk(2, 1),
        )
        self._rate_limit, self._torque_limit = own("rate_limit", 3), own("torque_limit", 3)
        self._rate_gains = own("rate_kp", 3), own("rate_kd", 3)
        self._air = [
            own(name, 3) for name in ("rotor_drag", "body_drag", "lean")
        ] * features.is_full
        if self._air:
            extras = own("rotor_extras", features.rotors * _dynamics.ROTOR_EXTRA_SIZE)
            self._hubs = extras.reshape(len(extras), features.rotors, -1)[..., _dynamics.HUB :][
                ..., :3
            ]

    def motors_at(self, actions: Tensor) -> Tensor:
        return self.low + (actions + 1) / 2 * (self.high - self.low)

    def rate_motors(self, state: Tensor, actions: Tensor, rate_change: Tensor) -> Tensor:
        (idle, full), (kp, kd) = self._throttles, self._rate_gains
        motor = self.motors_at(2 * (idle + (actions[:, :1] + 1) / 2 * (full - idle)) - 1)
        total = (self._thrust(motor) * self._upward).sum(1, keepdim=True)
        wanted = kp * (actions[:, 1:] * self._rate_limit - state[:, BODY_RATES]) - kd * rate_change
        torque = times(self._inertia, wanted).clamp(-self._torque_limit, self._torque_limit)
        thrusts = times(self._mixer, torch.cat([total, torque], 1))
        thrusts = thrusts.clamp(self._thrust(self.low), self._thrust(self.high))
        return self._motors_for(thrusts).clamp(self.low, self.high)

    def geometric_motors(self, state: Tensor, commands: Tensor, by_position: bool) -> Tensor:
        pace, turns, zeros = self._pace, state[:, QUATERNION], torch.zeros_like(commands[:, :3])
        if by_position:
            approach = pace * _POSITION_GAIN * (commands[:, :3] - state[:, POSITION])
            wanted, steady = (
                approach * _APPROACH_SPEED / norm(approach).clamp(_APPROACH_SPEED),
                zeros,
            )
            turn = (commands[:, 3] - heading_of(turns) + math.pi) % math.tau - math.pi
            spin = (pace * _YAW_GAIN * turn[:, None]).clamp(-_YAW_RATE, _YAW_RATE)
        else:
            wanted = steady = turned(commands[:, :3], heading_of(turns))
            spin = commands[:, 3:]
        push = to_body(turns, self._push(state, wanted, steady))
        if self._air:
            push = push - self._air[2] * push[:, 2:]
        axis = torch.cat([1e-12 - push[:, 1:2], push[:, :1], zeros[:, :1]], 1)
        sine = norm(axis).clamp(1e-15)
        tilt = (pace * _TILT_GAIN * torch.atan2(sine, push[:, 2:])).clamp(max=_TILT_RATE)
        rates = axis * (tilt / sine) + to_body(turns, torch.cat([zeros[:, :2], spin], 1))
        gains = pace * state.new_tensor([_TILT_SPIN_GAIN, _TILT_SPIN_GAIN, _YAW_SPIN_GAIN])
        torque = times(self._inertia, gains * (rates - state[:, BODY_RATES]))
        gaps = (
            self._motors_for(self._allocated(push[:, 2:] * self._mass, torque)) - state[:, ROTORS]
        )
        return (state[:, ROTORS] + gaps * torch.where(gaps > 0, *self._boosts)).clamp(
            self.low, self.high
        )

    def _push(self, state: Tensor, wanted: Tensor, steady: Tensor) -> Tensor:
        push = self._pace * _VELOCITY_GAIN * (wanted - state[:, VELOCITY])
        if self._air:
            air = to_body(state[:, QUATERNION], steady)
            crossing = air[:, None] + cross(state[:, None, BODY_RATES], self._hubs)
            drag = self._air[0] * (crossing * state[:, ROTORS, None]).sum(1)
            drag = drag + self._air[1] * air * norm(air)
            push = push + to_world(state[:, QUATERNION], drag) / self._mass
        most = 0.9 * self._full_push
        lift = (push[:, 2:] + GRAVITY).clamp(_MIN_LIFT).minimum(0.97 * most)
        sideways = (lift * _MAX_SLOPE).minimum((most**2 - lift**2).sqrt())
        return torch.cat([push[:, :2] * sideways / norm(push[:, :2]).maximum(sideways), lift], 1)

    def _allocated(self, thrust: Tensor, torque: Tensor) -> Tensor:
        (low, high), shares = self._thrusts, self._mixer[..., 1:] * torque[:, None]
        tilts, yaws = shares[..., 0] + shares[..., 1], shares[..., 2]
        spread = tilts.amax(1, keepdim=True) - tilts.amin(1, keepdim=True)
        thrusts = tilts * (high - low) / spread.maximum(high - low) + thrust * self._mixer[..., 0]
        excess, lack = (
            each.amax(1, keepdim=True).clamp(0) for each in (thrusts - high, low - thrusts)
        )
        thrusts = thrusts + torch.where(lack > 0, lack, -excess)
        room = torch.where(yaws > 0, high - thrusts, thrusts - low)
        return thrusts + yaws * (room / (yaws.abs() + 1e-12)).amin(1, keepdim=True).clamp(0, 1)

    def _thrust(self, motors: Tensor) -> Tensor:
        c0, c1, c2 = self._curve
        return c0 + motors * (c1 + motors * c2)

    def _motors_for(self, thrusts: Tensor) -> Tensor:
        c0, c1, c2 = self._curve
        return 2 * (thrusts - c0) / (c1 + (c1**2 + 4 * c2 * (thrusts - c0)).clamp(1e-12).sqrt())

    def rates_at(self, actions: Tensor) -> Tensor:
        return actions[:, 1:] * self._rate_limit

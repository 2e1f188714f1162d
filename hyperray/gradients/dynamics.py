"""The equations of native/shared/dynamics, in PyTorch. A test holds the two to one flight."""

from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from hyperray.core.errors import InputError
from hyperray.drone.airframes import GRAVITY
from hyperray.drone.engine import COMMANDS
from hyperray.drone.multirotor import BODY_RATES, QUATERNION, ROTORS, VELOCITY, Multirotor
from hyperray.gradients.control import Control
from hyperray.gradients.vectors import cross, norm, times, to_body, to_world
from hyperray.scene.fields import of_type

_PHYSICAL = (
    *("mass", "inertia", "rotor_positions", "thrust_axes", "thrust_curve", "torque_per_thrust"),
    *("rising_time", "falling_time", "drag", "rotor_drag", "body_drag"),
)
# What a Multirotor has arrays for, and these equations lack.
_LEFT_OUT = {"command_line": "an action delay", "battery": "a battery", "contact": "a scene"}


class _Body(NamedTuple):
    """What follows from the parameters, and holds for a whole rollout."""

    effects: Tensor  # (N, rotors, 6): force and torque, per newton of thrust
    inverse_inertia: Tensor
    rotor_drag: Tensor | None


class Dynamics:
    """A Multirotor's dynamics as a differentiable PyTorch function.

    `parameters` holds tensors with a row for each drone, or one for all. Replace them, or ask for
    their gradients. The controllers keep to the values that they know, as under a `Spread`. Beside
    the airframe's own, `wind` is the air's velocity and `disturbance` a force and a torque.

    Args:
        drones: Drones on the CPU, whose present parameters, `dt`, substeps and command mode it
            takes.
        dtype: The tensors' type.
        device: Where the tensors lie.
    """

    def __init__(
        self,
        drones: Multirotor,
        *,
        dtype: torch.dtype = torch.float32,
        device: torch.device | str = "cpu",
    ) -> None:
        arrays = of_type("drones", drones, Multirotor)._storage.arrays
        for name in _LEFT_OUT.keys() & arrays.keys():
            raise InputError(f"the differentiable dynamics have no model of {_LEFT_OUT[name]}")
        if not isinstance(arrays["state"], np.ndarray):
            raise InputError('give a Multirotor with device="cpu"; `device` places the tensors')
        self._adopt(drones, torch.zeros((), dtype=dtype, device=device))

    @classmethod
    def _approximating(cls, drones: Multirotor) -> "Dynamics":
        """Without what it has no model of, which is good enough for a direction to learn in."""
        model = cls.__new__(cls)
        model._adopt(drones, torch.zeros(()))
        return model

    def _adopt(self, drones: Multirotor, like: Tensor) -> None:
        storage, table = drones._storage, drones._storage.table()
        values = {name: table[name] for name in _PHYSICAL}
        values |= {"wind": storage.arrays.get("mean_wind", np.zeros((1, 3)))}
        values |= {"disturbance": storage.arrays["disturbance"]}
        self.parameters = {
            name: torch.tensor(np.array(rows)).to(like) for name, rows in values.items()
        }
        self._directions = torch.tensor(np.array(table["rotor_directions"])).to(like)
        self._control, self._like = Control(drones, like), like
        self._gravity = like.new_tensor([0, 0, GRAVITY])
        self._command, self._is_full = (
            COMMANDS[int(storage.settings["command"])],
            storage.features.is_full,
        )
        self._dt, self._substeps = drones.dt, int(storage.settings["substeps"])
        self._widths = drones.state.shape[1], drones._command_width

    def rollout(self, state: Tensor, actions: Tensor) -> Tensor:
        """(T, N, 13 + rotors): the state after each of T steps.

        Under `rates`, the controller starts with no memory of earlier turning, as after a reset.

        Args:
            state: (N, 13 + rotors) first states, laid out as `Multirotor.state` is.
            actions: (T, N, ...), each step's as `Multirotor.step` takes them.
        """
        state, actions = (torch.as_tensor(each).to(self._like) for each in (state, actions))
        count, (columns, width) = len(state), self._widths
        if (
            state.shape != (count, columns)
            or actions.shape[1:] != (count, width)
            or not len(actions)
        ):
            raise InputError(
                f"the state must have shape (N, {columns}) and the actions (T, N, {width}), "
                f"not {tuple(state.shape)} and {tuple(actions.shape)}"
            )
        for name, rows in self.parameters.items():
            if len(rows) not in (1, count) and rows.any():
                raise InputError(f"{name} has {len(rows)} rows, but there are {count} states")
        body, change, states = self._body(), torch.zeros_like(state[:, :3]), []
        for command in actions:
            state, change = self._step(body, state, command, change)
            states.append(state)
        return torch.stack(states)

    def _body(self) -> _Body:
        own = self.parameters
        axes, twists = own["thrust_axes"], own["torque_per_thrust"] * self._directions
        torques = cross(own["rotor_positions"], axes)
        torques = torques + twists[..., None] * (axes if self._is_full else self._gravity / GRAVITY)
        drag = own["rotor_drag"] / (axes.shape[1] * self._control.high)
        has_drag = any(own[n].requires_grad or own[n].any() for n in ("rotor_drag", "body_drag"))
        effects = torch.cat(torch.broadcast_tensors(axes, torques), -1)  # type: ignore[no-untyped-call]
        return _Body(effects, own["inertia"].inverse(), drag if has_drag else None)

    def _step(
        self, body: _Body, state: Tensor, command: Tensor, change: Tensor
    ) -> tuple[Tensor, Tensor]:
        """`change` is how fast the body rates changed in the last substep."""
        control, dt = self._control, self._dt / self._substeps
        if self._command in ("velocity", "position"):
            drive = control.geometric_motors(state, command, self._command == "position")
        else:
            command = command.clamp(-1, 1)
            drive = control.motors_at(command)
        for _ in range(self._substeps):
            rates = state[:, BODY_RATES]
            if self._command == "rates":
                drive = control.rate_motors(state, command, change)
            elif self._command == "ideal_rates":
                drive = (command[:, :1] + 1) / 2 * self._full_thrust(body)
                state = torch.cat([state[:, :10], control.rates_at(command), state[:, ROTORS]], 1)
            first = self._slope(body, state, drive)
            second = self._slope(body, state + dt / 2 * first, drive)
            third = self._slope(body, state + dt / 2 * second, drive)
            fourth = self._slope(body, state + dt * third, drive)
            state = state + dt / 6 * (first + 2 * (second + third) + fourth)
            change = (state[:, BODY_RATES] - rates) / dt
        turns, motors = state[:, QUATERNION], state[:, ROTORS].clamp(control.low, control.high)
        return torch.cat([state[:, :3], turns / norm(turns), state[:, 7:13], motors], 1), change

    def _thrusts(self, motors: Tensor) -> Tensor:
        c0, c1, c2 = self.parameters["thrust_curve"].unbind(-1)
        return c0 + motors * (c1 + motors * c2)

    def _full_thrust(self, body: _Body) -> Tensor:
        return (self._thrusts(self._control.high) * body.effects[..., 2]).sum(1, keepdim=True)

    def _slope(self, body: _Body, state: Tensor, drive: Tensor) -> Tensor:
        """`drive` is the motors' set points, or with ideal rates the thrust."""
        own, count = self.parameters, len(state)
        turns, velocity, rates, motors = (
            state[:, part] for part in (QUATERNION, VELOCITY, BODY_RATES, ROTORS)
        )
        outside, air = own["disturbance"][:count], to_body(turns, velocity - own["wind"][:count])
        force, torque = -own["drag"] * air, outside[:, 3:]
        if body.rotor_drag is not None:
            hubs = own["rotor_positions"]
            crossing = air[:, None] + cross(rates[:, None], hubs)
            drags = body.rotor_drag[:, None] * crossing * motors[..., None]
            force = force - drags.sum(1) - own["body_drag"] * air * norm(air)
            torque = torque - cross(hubs, drags).sum(1)
        if self._command == "ideal_rates":
            force, inner = force + drive * self._gravity / GRAVITY, torch.zeros_like(state[:, 10:])
        else:
            pushes = (body.effects * self._thrusts(motors)[..., None]).sum(1)
            torque = torque + pushes[:, 3:] - cross(rates, times(own["inertia"], rates))
            force, gaps = force + pushes[:, :3], drive - motors
            lags = torch.where(gaps >= 0, own["rising_time"], own["falling_time"])
            inner = torch.cat([times(body.inverse_inertia, torque), gaps / lags], 1)
        push = (to_world(turns, force) + outside[:, :3]) / own["mass"][:, None] - self._gravity
        w, axis = turns[:, :1], turns[:, 1:]
        turning = torch.cat(
            [-(axis * rates).sum(1, keepdim=True), w * rates + cross(axis, rates)], 1
        )
        return torch.cat([velocity, turning / 2, push, inner], 1)

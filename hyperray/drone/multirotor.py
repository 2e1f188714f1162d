"""A batch of simulated quadrotors."""

import re

import numpy as np
from numpy.typing import ArrayLike, NDArray

from hyperray import _dynamics
from hyperray.core.checks import positive_number, real_array, real_number, whole_number
from hyperray.core.errors import InputError
from hyperray.core.memory import require_memory
from hyperray.core.streams import random_stream
from hyperray.drone.airframes import Airframe, airframe_named
from hyperray.drone.parameters import parameter_blocks, parameter_row

POSITION, QUATERNION, VELOCITY = slice(0, 3), slice(3, 7), slice(7, 10)
BODY_RATES, ROTORS = slice(10, 13), slice(13, 17)

MAX_SUBSTEPS = 10_000
# Runge-Kutta steps that are longer than this many motor time constants diverge.
_STABLE_STEP = 2.78
_BYTES_PER_DRONE = 4 * (17 + 4 * 4)


class Multirotor:
    """`count` drones that start at the origin: level, at rest, with their motors at hover.

    A step lasts `dt` seconds, in `substeps` Runge-Kutta steps. `action_noise` is the standard
    deviation of Gaussian noise on each action, fixed by `seed`. `drag` is in newtons per m/s:
    one number, or one for each body axis.
    """

    def __init__(
        self,
        airframe: str = "crazyflie",
        count: int = 1,
        dt: float = 0.01,
        *,
        substeps: int = 1,
        action_noise: float = 0.0,
        drag: ArrayLike = 0.0,
        seed: int = 0,
    ) -> None:
        self._airframe = airframe_named(airframe)
        count = whole_number("count", count, 1)
        require_memory(count * _BYTES_PER_DRONE, f"a batch of {count:,} drones")
        self._dt = positive_number("dt", dt)
        self._substeps = whole_number("substeps", substeps, 1, MAX_SUBSTEPS)
        longest = _STABLE_STEP * min(self._airframe.rising_time, self._airframe.falling_time)
        if self._dt / self._substeps > longest:
            raise InputError(
                f"dt / substeps is {self._dt / self._substeps:g} s, but the motors of {airframe} "
                f"are unstable past {longest:.3g} s; raise substeps"
            )
        self._action_noise = real_number("action_noise", action_noise, 0, 1e6)
        self._seed = whole_number("seed", seed, 0)
        self._parameters = parameter_blocks(parameter_row(self._airframe, _checked_drag(drag)))
        self._isa = _dynamics.instruction_sets()[0]
        self._steps = 0
        self._state = np.empty((count, 17), np.float32)
        self._last_action = np.empty((count, 4), np.float32)
        self._rotor_phase = np.empty((count, 4), np.float32)
        self.reset()

    @property
    def airframe(self) -> Airframe:
        return self._airframe

    @property
    def count(self) -> int:
        return len(self._state)

    @property
    def dt(self) -> float:
        return self._dt

    @property
    def state(self) -> NDArray[np.float32]:
        """(N, 17), writable: position, quaternion, world velocity, body rates, rotor states.

        Steps change this array in place. Copy what you want to keep.
        """
        return self._state

    @state.setter
    def state(self, state: ArrayLike) -> None:
        self._state[:] = per_drone("state", state, self._state.shape)

    @property
    def last_action(self) -> NDArray[np.float32]:
        """(N, 4): the latest actions, clipped, without their noise; zero after a reset."""
        return self._last_action

    @property
    def rotor_phase(self) -> NDArray[np.float32]:
        """(N, 4): how far each propeller has turned, from 0 to 2π. It moves nothing."""
        return self._rotor_phase

    def step(self, actions: ArrayLike) -> None:
        """Advance by `dt`. `actions` is (N, 4): -1 is a motor's lowest command, 1 its highest."""
        actions = per_drone("actions", actions, self._last_action.shape)
        noise = None
        if self._action_noise:
            # A stream per step, drawn in row order: a drone's noise ignores the batch's size.
            stream = random_stream(self._seed, "action noise", self._steps)
            noise = stream.standard_normal(actions.shape, np.float32)
            noise *= self._action_noise
        _dynamics.step(
            self._isa,
            self._state,
            self._last_action,
            self._rotor_phase,
            actions,
            noise,
            self._parameters,
            self._dt,
            self._substeps,
        )
        self._steps += 1

    def reset(self, mask: ArrayLike | None = None) -> None:
        """Return drones to their start: all, or those where the (N,) boolean `mask` is true."""
        chosen = np.ones(self.count, bool) if mask is None else np.asarray(mask)
        if chosen.dtype != bool or chosen.shape != (self.count,):
            raise InputError(
                f"mask must hold one boolean for each of the {self.count} drones, "
                f"not {chosen.dtype} of shape {chosen.shape}"
            )
        start = np.zeros(17, np.float32)
        start[QUATERNION], start[ROTORS] = (1, 0, 0, 0), self._airframe.hover_state
        self._state[chosen] = start
        self._last_action[chosen] = self._rotor_phase[chosen] = 0

    def __repr__(self) -> str:
        return f"<Multirotor: {self.count:,} × {self._airframe.name}, dt={self._dt:g}>"


def per_drone(name: str, value: ArrayLike, shape: tuple[int, ...]) -> NDArray[np.float32]:
    """A finite array with a row per drone; an error names the drone."""
    try:
        return real_array(name, value, shape)
    except InputError as error:
        raise InputError(re.sub(rf"^{name}\[(\d+)\]", rf"{name} of drone \1", str(error))) from None


def _checked_drag(drag: ArrayLike) -> NDArray[np.float32]:
    axes = real_array("drag", (drag,) * 3 if np.isscalar(drag) else drag, (3,))
    if axes.min() < 0:
        raise InputError(f"drag must be at least 0, not {drag!r}")
    return axes

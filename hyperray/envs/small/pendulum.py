"""Swing a pendulum up and hold it there: Gymnasium's Pendulum-v1, with harder variants."""

from typing import Unpack

import numpy as np

from hyperray.core.arrays import Array, Mask
from hyperray.core.checks import one_of, real_number
from hyperray.envs.arguments import flag
from hyperray.envs.batch import LARGE, Options, Worlds
from hyperray.envs.small.base import Block, SmallEnv, SmallOptions, clipped, columns, wrapped
from hyperray.envs.small.canvas import BLUE, FAINT, GREEN, INK, ORANGE, PAPER, Canvas, around

DT = 0.05
MAX_SPEED = 8.0
MAX_TORQUE = 2.0
ANGLE = Block("cos and sin of the angle from upright", 2)
SPEED = Block("angular velocity", 1, MAX_SPEED, "rad/s")
RAW_ANGLE = Block("angle from upright", 1, np.pi, "rad")
SIGN = Block("sign of the torque")
LAST_ACTION = Block("last action")
# Each view's blocks, and their columns in (cos, sin, speed, sign, last action, angle).
VIEWS = {
    "full": ([ANGLE, SPEED], [0, 1, 2]),
    "angle": ([ANGLE], [0, 1]),
    "velocity": ([SPEED], [2]),
    "raw": ([RAW_ANGLE, SPEED], [5, 2]),
}


class Pendulum(SmallEnv):
    """`state` holds the angle from upright, its rate, the torque's sign and the last action.

    `observe` picks a view of the motion, and `noise` is the standard deviation added to it.
    `flip` reverses the torque in half the episodes: "shown" observes the sign, "hidden" does not.
    `last_action` observes the previous action, by default only with a hidden flip.
    """

    def __init__(
        self,
        num_envs: int = 1,
        *,
        observe: str = "full",
        flip: str | None = None,
        last_action: bool | None = None,
        noise: float = 0.0,
        **common: Unpack[SmallOptions],
    ) -> None:
        seen, picked = VIEWS[one_of("observe", observe, VIEWS)]
        self._flips = flip is not None and bool(one_of("flip", flip, ("shown", "hidden")))
        self._noise, self._noisy = real_number("noise", noise, 0, 1e6), len(picked)
        if self._noise:
            seen = [block._replace(bound=LARGE) for block in seen]
        if flip == "shown":
            seen, picked = [*seen, SIGN], [*picked, 3]
        if flip == "hidden" if last_action is None else flag("last_action", last_action):
            seen, picked = [*seen, LAST_ACTION], [*picked, 4]
        self._picked = picked
        super().__init__(
            num_envs,
            width=4,
            action=[Block("torque", units="2 N m")],
            seen=seen,
            hidden=[ANGLE, SPEED, SIGN] if self._flips else [ANGLE, SPEED],
            dt=DT,
            episode_steps=200,
            **common,
        )

    def _reset_worlds(self, mask: Mask, options: Options) -> None:
        start = (2 * self.uniform("start", 4, mask) - 1) * [np.pi, 1, 1, 0]
        start[:, 2] = np.copysign(1, start[:, 2]) if self._flips else 1
        self.state[mask] = start

    def _advance(self, actions: Array) -> tuple[Array, Mask]:
        state = self.state
        angle, speed = state[:, 0], state[:, 1]
        state[:, 3] = actions[:, 0]
        torque = MAX_TORQUE * state[:, 2] * state[:, 3]
        cost = wrapped(angle) ** 2 + 0.1 * speed**2 + 0.001 * torque**2
        speed[:] = clipped(speed + (15 * np.sin(angle) + 3 * torque) * DT, -MAX_SPEED, MAX_SPEED)
        angle += speed * DT
        return -cost, self._never

    def _seen(self, worlds: Worlds) -> Array:
        state = self.state[worlds]
        angle = state[:, 0]
        parts = [np.cos(angle), np.sin(angle), state[:, 1], state[:, 2], state[:, 3]]
        seen = columns(*[parts[at] if at < 5 else wrapped(angle) for at in self._picked])
        if self._noise:
            seen[:, : self._noisy] += self._noise * self.normal("noise", self._noisy, worlds)
        return seen

    def _hidden(self, worlds: Worlds) -> Array:
        angle, speed, sign, _ = self.state[worlds].T
        return columns(np.cos(angle), np.sin(angle), speed, *([sign] if self._flips else []))

    def _picture(self, world: int) -> Canvas:
        angle, _, sign, action = self.state[world]
        canvas = Canvas(1.35)
        canvas.ring((0, 0), 1, FAINT, 0.015)
        canvas.ring((0, 1), 0.19, GREEN, 0.025)
        bob = around(np.pi / 2 + angle)
        canvas.line([np.zeros(2), bob], INK, 0.07)
        canvas.disc(bob, 0.14, BLUE)
        canvas.disc((0, 0), 0.075, INK)
        canvas.disc((0, 0), 0.03, PAPER)
        turn = np.pi / 2 + angle + np.linspace(0, 2.4 * sign * action, 24)
        canvas.arrow(0.28 * around(turn), ORANGE, 0.03)
        return canvas

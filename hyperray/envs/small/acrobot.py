"""Two hanging links with a motor between them: Acrobot-v1's physics, with continuous torque."""

from typing import Unpack

import numpy as np

from hyperray.core.arrays import Array, Arrays, Mask
from hyperray.core.checks import positive_number
from hyperray.envs.arguments import flag
from hyperray.envs.batch import Options, Worlds
from hyperray.envs.small.base import Block, SmallEnv, SmallOptions, clipped, columns, wrapped
from hyperray.envs.small.canvas import BLUE, FAINT, GREEN, INK, ORANGE, PAPER, Canvas, around, tint

DT = 0.2
GRAVITY = 9.8
MAX_SPEEDS = (4 * np.pi, 9 * np.pi)
GOAL_HEIGHT = 1.0
SEEN = [
    Block("cos and sin of the first angle, from hanging", 2),
    Block("cos and sin of the second angle, from the first link", 2),
    Block("first angular velocity", 1, MAX_SPEEDS[0], "rad/s"),
    Block("second angular velocity", 1, MAX_SPEEDS[1], "rad/s"),
]


class Acrobot(SmallEnv):
    """`state` holds both angles, then their rates. An action of 1 gives `torque` N m.

    The task is to raise the tip by a link's length, or with `swing_up` to stand and stay upright.
    """

    def __init__(
        self,
        num_envs: int = 1,
        *,
        torque: float = 5.0,
        swing_up: bool = False,
        **common: Unpack[SmallOptions],
    ) -> None:
        self._torque = positive_number("torque", torque, 100)
        self._swing_up = flag("swing_up", swing_up)
        action = [Block("torque between the links", units=f"{self._torque:g} N m")]
        super().__init__(
            num_envs, width=4, action=action, seen=SEEN, dt=DT, episode_steps=500, **common
        )

    def _reset_worlds(self, mask: Mask, options: Options) -> None:
        spread = [np.pi, np.pi, 0, 0] if self._swing_up else [0.1] * 4
        self.state[mask] = (2 * self.uniform("start", 4, mask) - 1) * spread

    def _advance(self, actions: Array) -> tuple[Array, Mask]:
        torque, start = self._torque * actions[:, 0].astype(np.float64), self.state.T
        k1 = _rates(start, torque)
        k2 = _rates(start + DT / 2 * k1, torque)
        k3 = _rates(start + DT / 2 * k2, torque)
        k4 = _rates(start + DT * k3, torque)
        end = start + DT / 6 * (k1 + 2 * k2 + 2 * k3 + k4)
        start[:2] = wrapped(end[:2])
        for index, limit in enumerate(MAX_SPEEDS, 2):
            start[index] = clipped(end[index], -limit, limit)
        if self._swing_up:
            return -0.1 * (abs(wrapped(start[0] - np.pi)) + abs(start[1])), self._never
        return np.full(self.num_envs, -1.0), self._raised()

    def _raised(self) -> Mask:
        first, second = self.state[:, 0], self.state[:, 1]
        raised: Mask = -np.cos(first) - np.cos(first + second) > GOAL_HEIGHT
        return raised

    def _step_info(self) -> Arrays:
        return {} if self._swing_up else {"is_success": self._raised()}

    def _seen(self, worlds: Worlds) -> Array:
        first, second, *speeds = self.state[worlds].T
        return columns(np.cos(first), np.sin(first), np.cos(second), np.sin(second), *speeds)

    def _picture(self, world: int) -> Canvas:
        elbow, tip = np.cumsum(around(np.cumsum(self.state[world, :2]) - np.pi / 2), axis=0)
        canvas = Canvas(2.35)
        if self._swing_up:
            canvas.line([(0, 0), (0, 2)], tint(GREEN), 0.22)
        else:
            canvas.box(-3, GOAL_HEIGHT, 3, 3, tint(GREEN, 0.15))
            canvas.line([(-3, GOAL_HEIGHT), (3, GOAL_HEIGHT)], GREEN, 0.03)
        canvas.ring((0, 0), 2, FAINT, 0.025)
        canvas.line([(0, 0), elbow], INK, 0.17)
        canvas.line([elbow, tip], BLUE, 0.17)
        for joint, color in (((0, 0), INK), (elbow, ORANGE)):
            canvas.disc(joint, 0.15, color)
            canvas.disc(joint, 0.055, PAPER)
        return canvas


def _rates(state: Array, torque: Array) -> Array:
    """The equations in Sutton and Barto's book, for unit links, masses and inertias."""
    first, second, speed, second_speed = state
    cos, sin = np.cos(second), np.sin(second)
    inertia, coupling = 3.5 + cos, 1.25 + 0.5 * cos
    second_weight = 0.5 * GRAVITY * np.sin(first + second)
    bias = (
        second_weight
        + 1.5 * GRAVITY * np.sin(first)
        - sin * second_speed * (0.5 * second_speed + speed)
    )
    second_acceleration = (
        torque + coupling / inertia * bias - 0.5 * speed**2 * sin - second_weight
    ) / (1.25 - coupling**2 / inertia)
    acceleration = -(coupling * second_acceleration + bias) / inertia
    return np.array([speed, second_speed, acceleration, second_acceleration])

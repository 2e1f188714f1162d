"""Visit two flags in order, having seen them only once."""

from typing import Unpack

import numpy as np

from hyperray.core.arrays import Array, Arrays, Mask
from hyperray.envs.arguments import flag
from hyperray.envs.batch import Options, Worlds
from hyperray.envs.small.base import Block, SmallEnv, SmallOptions, clipped, lengths
from hyperray.envs.small.canvas import BLUE, GREEN, GREY, INK, PAPER, RED, Canvas, tint

DT = 0.02
BOARD = 10.0
FLAG_RADIUS = 1.0
MAX_SPEED = 5.0
SEEN = [
    Block("position", 2, BOARD, "m", "world"),
    Block("velocity", 2, MAX_SPEED, "m/s", "world"),
    Block("flags visited (none, one, both), each ±1", 3),
    Block("first flag", 2, BOARD, "m", "world"),
    Block("second flag", 2, BOARD, "m", "world"),
]


class Flag(SmallEnv):
    """`state` holds position, velocity, both flags' positions and how many have been visited.

    The flags read -1 from the first step on, unless `show_flags` is set.
    """

    def __init__(
        self, num_envs: int = 1, *, show_flags: bool = False, **common: Unpack[SmallOptions]
    ) -> None:
        self._show_flags = flag("show_flags", show_flags)
        action = [Block("acceleration", 2, 1, "50 m/s²", "world")]
        super().__init__(
            num_envs, width=9, action=action, seen=SEEN, dt=DT, episode_steps=200, **common
        )

    def _reset_worlds(self, mask: Mask, options: Options) -> None:
        self.state[mask] = BOARD * self.uniform("start", 9, mask) * [1, 1, 0, 0, 1, 1, 1, 1, 0]

    def _advance(self, actions: Array) -> tuple[Array, Mask]:
        state = self.state
        position, velocity, stage = state[:, :2], state[:, 2:4], state[:, 8]
        position[:] = clipped(position + velocity * DT, 0, BOARD)
        velocity[:] = clipped(velocity + 50 * DT * actions, -MAX_SPEED, MAX_SPEED)
        sought = np.where(stage[:, None] == 0, state[:, 4:6], state[:, 6:8])
        reached = (lengths(position - sought) < FLAG_RADIUS) & (stage < 2)
        stage += reached
        at_edge = (position % BOARD == 0).any(axis=1)
        return 1000.0 * reached - 100.0 * at_edge, at_edge | (stage == 2)

    def _step_info(self) -> Arrays:
        return {"is_success": self.state[:, 8] == 2}

    def _hidden(self, worlds: Worlds) -> Array:
        state = self.state[worlds]
        stage = 2.0 * (state[:, 8:] == np.arange(3)) - 1
        return np.concatenate([state[:, :4], stage, state[:, 4:8]], axis=1, dtype=np.float32)

    def _seen(self, worlds: Worlds) -> Array:
        seen = self._hidden(worlds)
        if not self._show_flags:
            seen[self.steps[worlds] > 0, 7:] = -1
        return seen

    def _picture(self, world: int) -> Canvas:
        position, velocity, *flags = self.state[world, :8].reshape(4, 2)
        canvas = Canvas(0.54 * BOARD, (BOARD / 2, BOARD / 2))
        canvas.arena(0, BOARD, 10)
        for index, (place, color) in enumerate(zip(flags, (RED, GREEN), strict=True)):
            color = GREY if index < self.state[world, 8] else color
            canvas.disc(place, FLAG_RADIUS, tint(color))
            canvas.ring(place, FLAG_RADIUS, color, 0.06)
            cloth = np.array([(-0.35, 0.62), (0.55, 0.62), (0.55, -0.05), (-0.35, -0.05)])
            canvas.polygon(place + cloth, color)
            canvas.line(place + np.array([(-0.35, -0.62), (-0.35, 0.64)]), INK, 0.08)
            canvas.text(np.add(place, (0.12, 0.28)), str(index + 1), 0.6, PAPER)
        canvas.arrow([position, position + 0.2 * velocity], INK, 0.08)
        canvas.disc(position, 0.24, BLUE)
        return canvas

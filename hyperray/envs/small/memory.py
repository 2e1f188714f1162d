"""Say what share of the last ten bits were ones, seeing one bit a step."""

from typing import Unpack

import numpy as np

from hyperray.core.arrays import Array, Mask
from hyperray.envs.batch import ALL, Options, Worlds
from hyperray.envs.small.base import Block, SmallEnv, SmallOptions
from hyperray.envs.small.canvas import BLUE, FAINT, GREEN, INK, ORANGE, PAPER, Canvas

WINDOW = 10


class Memory(SmallEnv):
    """`state` holds the last ten bits, newest first, then the last answer and the right one."""

    def __init__(self, num_envs: int = 1, **common: Unpack[SmallOptions]) -> None:
        super().__init__(
            num_envs,
            width=WINDOW + 2,
            action=[Block("share of ones among the last ten bits")],
            seen=[Block("bit")],
            hidden=[Block("last ten bits, newest first", WINDOW)],
            # A step has no duration here; this sets the pace of videos.
            dt=0.25,
            episode_steps=20,
            **common,
        )

    def _reset_worlds(self, mask: Mask, options: Options) -> None:
        self.state[mask] = 0
        self._draw_bit(mask)

    def _advance(self, actions: Array) -> tuple[Array, Mask]:
        bits, answer, truth = self.state[:, :WINDOW], self.state[:, -2], self.state[:, -1]
        answer[:], truth[:] = actions[:, 0], bits.sum(axis=1) / WINDOW
        bits[:, 1:] = bits[:, :-1]
        self._draw_bit(ALL)
        return -10 * abs(answer - truth), self._never

    def _draw_bit(self, worlds: Worlds) -> None:
        self.state[worlds, 0] = self.uniform("bit", 1, worlds)[:, 0] < 0.5

    def _seen(self, worlds: Worlds) -> Array:
        return self.state[worlds, :1].astype(np.float32)

    def _hidden(self, worlds: Worlds) -> Array:
        return self.state[worlds, :WINDOW].astype(np.float32)

    def _picture(self, world: int) -> Canvas:
        *bits, answer, truth = self.state[world]
        canvas = Canvas(6)
        canvas.text((0, 4.4), "last ten bits", 0.65)
        canvas.ring((4.5, 2.8), 0.56, ORANGE, 0.1)
        for age, bit in enumerate(bits):
            place = (4.5 - age, 2.8)
            canvas.disc(place, 0.42, BLUE if bit else FAINT)
            if age <= self.steps[world]:
                canvas.text(place, f"{bit:.0f}", 0.55, PAPER if bit else INK)
        for y, name, share, color in ((0, "truth", truth, GREEN), (-3, "answer", answer, ORANGE)):
            canvas.line([(-4.6, y - 1), (4.6, y - 1)], FAINT, 0.6)
            if self.steps[world]:
                canvas.line([(-4.6, y - 1), (9.2 * max(share, 0) - 4.6, y - 1)], color, 0.6)
                name += f" {share:.2f}"
            canvas.text((0, y), f"last {name}", 0.65)
        return canvas

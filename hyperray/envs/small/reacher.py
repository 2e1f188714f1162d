"""Move a point onto targets, from their coordinates, from a picture or from memory."""

from typing import Unpack

import numpy as np
from gymnasium import spaces

from hyperray.core.arrays import Array, Arrays, Mask
from hyperray.core.checks import whole_number
from hyperray.envs.arguments import flag
from hyperray.envs.batch import ALL, Options, Worlds
from hyperray.envs.small.base import Block, SmallEnv, SmallOptions, clipped, lengths
from hyperray.envs.small.canvas import BLUE, GREEN, GREY, RED, Canvas, tint

DT = 0.1
SPEED = 1.5
REACHED = 0.1
STEPS_PER_TARGET = 40
SIDE = 32
PIXEL_CENTRES = np.arange(SIDE, dtype=np.float32)
POINTS = [Block("position", 2, 1, "m", "world"), Block("target", 2, 1, "m", "world")]
SEQUENCE = [*POINTS, Block("last target", 2, 1, "m", "world"), Block("targets reached", 1, 2)]


class Reaching(SmallEnv):
    """`state` holds the position, the first and last target, and how many have been reached."""

    def __init__(
        self,
        num_envs: int,
        targets: int,
        visual: bool,
        hidden: list[Block],
        **common: Unpack[SmallOptions],
    ) -> None:
        self._targets, self._visual = targets, visual
        self._hidden_size = sum(block.size for block in hidden)
        super().__init__(
            num_envs,
            width=7,
            action=[Block("velocity", 2, 1, "1.5 m/s", "world")],
            seen=spaces.Box(0, 255, (SIDE, SIDE, 3), np.uint8) if visual else POINTS,
            hidden=hidden,
            dt=DT,
            episode_steps=STEPS_PER_TARGET * targets,
            **common,
        )

    def _reset_worlds(self, mask: Mask, options: Options) -> None:
        start = 2 * self.uniform("start", 7, mask) - 1
        start[:, 6] = 0
        if self._targets == 1:
            start[:, 4:6] = start[:, 2:4]
        self.state[mask] = start

    def _advance(self, actions: Array) -> tuple[Array, Mask]:
        state = self.state
        position, first, last, stage = state[:, :2], state[:, 2:4], state[:, 4:6], state[:, 6]
        position[:] = clipped(position + SPEED * DT * actions.astype(np.float64), -1, 1)
        to_first, to_last = lengths(position - first), lengths(position - last)
        stage += (np.where(stage == 0, to_first, to_last) < REACHED) & (stage < self._targets)
        remaining = np.where(stage == 0, to_first + lengths(last - first), to_last)
        return -remaining, stage == self._targets

    def _step_info(self) -> Arrays:
        return {"is_success": self.state[:, 6] == self._targets}

    def _hidden(self, worlds: Worlds) -> Array:
        return self.state[worlds, : self._hidden_size].astype(np.float32)

    def _seen(self, worlds: Worlds) -> Array:
        if not self._visual:
            return self._hidden(worlds)
        state = self.state[worlds]
        image = np.zeros((len(state), SIDE, SIDE, 3), np.uint8)
        image[..., 2] = _blobs(state[:, :2])
        shown = self._showing_targets(worlds)
        for target in range(self._targets):
            image[shown, ..., target] = _blobs(state[shown, 2 + 2 * target : 4 + 2 * target])
        return image

    def _showing_targets(self, worlds: Worlds) -> Worlds:
        """Which of `worlds` have their targets in the picture."""
        return ALL

    def _picture(self, world: int) -> Canvas:
        position, *targets = self.state[world, :6].reshape(3, 2)
        canvas = Canvas(1.12)
        canvas.arena(-1, 1, 8)
        for index, color in enumerate((RED, GREEN)[: self._targets]):
            color = GREY if index < self.state[world, 6] else color
            canvas.disc(targets[index], REACHED, tint(color))
            canvas.ring(targets[index], REACHED, color, 0.016)
            canvas.disc(targets[index], 0.022, color)
        canvas.disc(position, 0.055, BLUE)
        return canvas


class Reacher(Reaching):
    """One target. With `visual`, the observation is a picture: the target red, the point blue."""

    def __init__(
        self, num_envs: int = 1, *, visual: bool = False, **common: Unpack[SmallOptions]
    ) -> None:
        super().__init__(num_envs, 1, flag("visual", visual), POINTS, **common)


class ReacherMemory(Reaching):
    """One or two `targets`, the second green, which only an episode's first picture shows."""

    def __init__(
        self, num_envs: int = 1, *, targets: int = 1, **common: Unpack[SmallOptions]
    ) -> None:
        super().__init__(num_envs, whole_number("targets", targets, 1, 2), True, SEQUENCE, **common)

    def _showing_targets(self, worlds: Worlds) -> Worlds:
        first_step: Mask = self.steps[worlds] == 0
        return first_step


def _blobs(points: Array) -> Array:
    """(N, 32, 32) Gaussians, rows along x. The arena's edges are the picture's."""
    centres = ((points + 1) * (SIDE / 2) - 0.5).astype(np.float32)
    # The floor keeps products out of the slow subnormal range; they round to 0 either way.
    profiles = np.exp(np.maximum((PIXEL_CENTRES - centres[..., None]) ** 2 / -16, -20))
    return np.asarray((255 * profiles[:, 0, :, None]) * profiles[:, 1, None] + 0.5, np.uint8)

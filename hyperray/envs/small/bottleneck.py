"""Two agents share a reward for passing through a gap that fits one at a time."""

from typing import Unpack

import numpy as np

from hyperray.core.arrays import Array, Arrays, Mask
from hyperray.envs.batch import Options, Worlds
from hyperray.envs.small.base import Block, SmallEnv, SmallOptions, clipped, lengths, wrapped
from hyperray.envs.small.canvas import BLUE, GREEN, GREY, INK, ORANGE, PAPER, Canvas, around, tint

DT = 0.05
ARENA = 20.0
RADIUS = 0.75
WALL_X, WALL_HALF = 10.0, 0.25
GAP_Y, GAP_HALF = 10.0, 1.0
MAX_SPEED = MAX_TURN = 2.0
FAN = np.radians(np.linspace(-10, 10, 5))
START_LOW, START_SPAN = np.array([1.5, 1.5]), np.array([7.0, 17.0])
START_TRIES = 8
SEEN = [
    Block("position", 2, ARENA, "m", "world"),
    Block("heading", 1, np.pi, "rad", "world"),
    Block("velocity", 2, MAX_SPEED, "m/s", "world"),
    Block("turn rate", 1, MAX_TURN, "rad/s"),
    Block("alive, ±1"),
    Block("ranges from -10° to 10°", 5, ARENA * np.sqrt(2), "m", "body"),
]
ACTION = [Block("forward acceleration", 1, 1, "2 m/s²", "body"), Block("turn", 1, 1, "2 rad/s²")]


class Bottleneck(SmallEnv):
    """`state` is (N, 2, 7): each agent's x, y, heading, vx, vy, turn rate, and 1 while alive."""

    def __init__(self, num_envs: int = 1, **common: Unpack[SmallOptions]) -> None:
        both = [part._replace(name=f"agent {i}: {part.name}") for i in range(2) for part in SEEN]
        super().__init__(
            num_envs,
            width=7,
            action=ACTION,
            seen=SEEN,
            hidden=both,
            agents=2,
            dt=DT,
            episode_steps=200,
            **common,
        )

    def _reset_worlds(self, mask: Mask, options: Options) -> None:
        shares = self.uniform("start", 4 * START_TRIES, mask).reshape(-1, START_TRIES, 2, 2)
        # The last try cannot fail: its agents are half the span apart in y.
        shares[:, -1, 1, 1] = (shares[:, -1, 0, 1] + 0.5) % 1
        tries = START_LOW + START_SPAN * shares
        apart = lengths(tries[:, :, 0] - tries[:, :, 1]) > 2 * RADIUS
        start = np.zeros((len(tries), 2, 7))
        start[..., :2] = tries[np.arange(len(tries)), apart.argmax(axis=1)]
        start[..., 2] = np.pi * (2 * self.uniform("heading", 2, mask) - 1)
        start[..., 6] = 1
        self.state[mask] = start

    def _advance(self, actions: Array) -> tuple[Array, Mask]:
        state, push = self.state, actions.astype(np.float64)
        position, heading, velocity = state[..., :2], state[..., 2], state[..., 3:5]
        turn, was_alive = state[..., 5], state[..., 6] > 0
        position += velocity * DT
        velocity += 2 * DT * push[..., :1] * around(heading)
        velocity *= MAX_SPEED / np.maximum(lengths(velocity), MAX_SPEED)[..., None]
        heading[:] = wrapped(heading + turn * DT)
        turn[:] = clipped(turn + 2 * DT * push[..., 1], -MAX_TURN, MAX_TURN)
        alive = was_alive & ~_touching(position)
        state[~alive, 3:] = 0
        effort = turn**2 + push[..., 0] ** 2 + push[..., 1] ** 2
        earned = np.maximum(0, 0.01 * (position[..., 0] > WALL_X) - 0.001 * effort)
        each = 10 * earned * alive - (was_alive & ~alive)
        return each[:, 0] + each[:, 1], ~(alive[:, 0] | alive[:, 1])

    def _step_info(self) -> Arrays:
        return {"is_success": np.minimum(self.state[:, 0, 0], self.state[:, 1, 0]) > WALL_X}

    def _seen(self, worlds: Worlds) -> Array:
        state = self.state[worlds]
        alive = state[..., 6:]
        parts = [state[..., :6], 2 * alive - 1, _ranges(state) * alive]
        return np.concatenate(parts, axis=2, dtype=np.float32)

    def _hidden(self, worlds: Worlds) -> Array:
        return self._seen(worlds).reshape(-1, 24)

    def _picture(self, world: int) -> Canvas:
        canvas = Canvas(0.53 * ARENA, (ARENA / 2, ARENA / 2))
        canvas.arena(0, ARENA, 10)
        canvas.box(WALL_X, 0.09, ARENA - 0.09, ARENA - 0.09, tint(GREEN, 0.15))
        for bottom, top in ((0, GAP_Y - GAP_HALF), (GAP_Y + GAP_HALF, ARENA)):
            canvas.box(WALL_X - WALL_HALF, bottom, WALL_X + WALL_HALF, top, INK)
        state, colors = self.state[world], (BLUE, ORANGE)
        ranges = _ranges(state[None])[0]
        for agent in np.flatnonzero(state[:, 6]):
            position, heading = state[agent, :2], state[agent, 2]
            for end in position + ranges[agent, :, None] * around(heading + FAN):
                canvas.line([position, end], tint(colors[agent], 0.45), 0.06)
                canvas.disc(end, 0.13, colors[agent])
        for own, color in zip(state, colors, strict=True):
            canvas.disc(own[:2], RADIUS, color if own[6] else GREY)
            canvas.line([own[:2], own[:2] + 0.55 * around(own[2])], PAPER, 0.2)
        return canvas


def _touching(position: Array) -> Mask:
    # The arena and the wall are symmetric about the middle of the gap.
    x, y = abs(position[..., 0] - WALL_X), abs(position[..., 1] - GAP_Y)
    to_wall = np.hypot(np.maximum(x - WALL_HALF, 0), np.maximum(GAP_HALF - y, 0))
    to_edge = ARENA / 2 - np.maximum(x, y)
    to_other = lengths(position - position[:, ::-1]) - RADIUS
    touching: Mask = np.minimum(np.minimum(to_wall, to_edge), to_other) <= RADIUS
    return touching


def _ranges(state: Array) -> Array:
    """(N, 2, 5): from each agent's centre to the nearest edge, wall or agent along its rays."""
    x, y = state[..., :1] - WALL_X, state[..., 1:2] - GAP_Y
    cos, sin = np.cos(state[..., 2:3] + FAN), np.sin(state[..., 2:3] + FAN)
    # Mirrored, so that every ray runs towards +x and +y.
    left, below = x * np.copysign(1, cos), y * np.copysign(1, sin)
    run, rise = np.maximum(abs(cos), 1e-12), np.maximum(abs(sin), 1e-12)
    nearest = np.minimum((ARENA / 2 - left) / run, (ARENA / 2 - below) / rise)

    enters, leaves = np.maximum((-WALL_HALF - left) / run, 0), (WALL_HALF - left) / run
    under_gap = enters <= (-GAP_HALF - below) / rise
    wall = np.where(under_gap, enters, np.maximum(enters, (GAP_HALF - below) / rise))
    nearest = np.where(wall <= leaves, np.minimum(nearest, wall), nearest)

    dx, dy = x[:, ::-1] - x, y[:, ::-1] - y
    along, inside = dx * cos + dy * sin, RADIUS**2 - (dx * sin - dy * cos) ** 2
    other = along - np.sqrt(np.maximum(inside, 0))
    return np.asarray(np.minimum(nearest, np.where((inside >= 0) & (other >= 0), other, np.inf)))

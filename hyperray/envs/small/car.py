"""A 1:43 model car with slipping tyres, to park or to race round a track."""

from typing import Unpack

import numpy as np
from numpy.typing import ArrayLike

from hyperray.core.arrays import Array, Arrays, Mask
from hyperray.core.checks import positive_number
from hyperray.core.errors import InputError
from hyperray.envs.batch import LARGE, Options, Worlds
from hyperray.envs.small.base import Block, SmallEnv, SmallOptions, clipped, lengths, wrapped
from hyperray.envs.small.canvas import BLUE, GREEN, INK, ORANGE, PAPER, Canvas, around, tint
from hyperray.envs.small.road import Track, load_road

DT = 0.01
MASS, INERTIA, GRAVITY = 0.041, 27.8e-6, 9.81
# From the centre of mass to each axle.
FRONT, REAR = 0.029, 0.033
# Pacejka's B, C and D, the last times the axle's load.
FRONT_TYRE = (2.579, 1.2, 0.192 * MASS * GRAVITY * REAR / (FRONT + REAR))
REAR_TYRE = (3.3852, 1.2691, 0.1737 * MASS * GRAVITY * FRONT / (FRONT + REAR))
PARKED_DISTANCE, PARKED_ANGLE = 0.05, np.radians(15)
RANGE_ANGLES = np.radians([-20, 0, 20])
RANGE_STEPS = 50
MOTION = [
    Block("position", 2, LARGE, "m", "world"),
    Block("heading", 1, LARGE, "rad", "world"),
    Block("velocity", 2, LARGE, "m/s", "body"),
    Block("turn rate", 1, LARGE, "rad/s"),
]
ACTION = [Block("throttle"), Block("steering", units="rad")]


class Driving(SmallEnv):
    """`state` holds x, y, heading, forward and leftward speed, turn rate and the last steering."""

    def __init__(self, num_envs: int, seen: list[Block], **common: Unpack[SmallOptions]) -> None:
        super().__init__(
            num_envs, width=7, action=ACTION, seen=seen, dt=DT, episode_steps=500, **common
        )

    def _start(self, mask: Mask, positions: Array) -> None:
        self.state[mask] = 0
        self.state[mask, :2] = positions
        self.state[mask, 2] = np.pi * (2 * self.uniform("heading", 1, mask)[:, 0] - 1)

    def _drive(self, actions: Array) -> None:
        throttle, steering = actions.T.astype(np.float64)
        heading, vx, vy, turn = self.state.T[2:6]
        rolling = np.maximum(vx, vy) > 0.01
        front = rolling * _grip(np.arctan2(vy + FRONT * turn, vx) - steering, *FRONT_TYRE)
        rear = rolling * _grip(np.arctan2(vy - REAR * turn, vx), *REAR_TYRE)
        cos, sin, sideways = np.cos(heading), np.sin(heading), front * np.cos(steering)
        rates = [
            vx * cos - vy * sin,
            vx * sin + vy * cos,
            turn,
            (0.287 * throttle - 0.00035 * vx**2 - front * np.sin(steering)) / MASS + turn * vy,
            (sideways + rear) / MASS - turn * vx,
            (sideways * FRONT - rear * REAR) / INERTIA,
        ]
        self.state[:, :6] += DT * np.array(rates).T
        self.state[:, 6] = steering

    def _draw_car(self, canvas: Canvas, world: int, length: float) -> None:
        state = self.state[world]
        axes = length * around([state[2], state[2] + np.pi / 2])

        def placed(points: ArrayLike) -> Array:
            return np.asarray(state[:2] + np.asarray(points) @ axes)

        for x, steering in ((0.3, state[6]), (-0.3, 0)):
            for y in (-0.27, 0.27):
                wheel = np.add((x, y), np.outer([-0.07, 0.07], around(steering)))
                canvas.line(placed(wheel), INK, 0.12 * length)
        canvas.line(placed([(-0.28, 0), (0.28, 0)]), BLUE, 0.48 * length)
        canvas.polygon(placed([(0.26, 0.18), (0.26, -0.18), (0.06, -0.14), (0.06, 0.14)]), PAPER)


class Car(Driving):
    """Park at the origin, heading along +x."""

    def __init__(self, num_envs: int = 1, **common: Unpack[SmallOptions]) -> None:
        super().__init__(num_envs, MOTION, **common)

    def _reset_worlds(self, mask: Mask, options: Options) -> None:
        self._start(mask, 0.4 * self.uniform("start", 2, mask) - 0.2)

    def _advance(self, actions: Array) -> tuple[Array, Mask]:
        self._drive(actions)
        x, y, heading = self.state.T[:3]
        reward = np.exp(-5 * (x**2 + y**2 + 0.1 * wrapped(heading) ** 2))
        return reward, np.maximum(abs(x), abs(y)) > 1

    def _step_info(self) -> Arrays:
        aligned = abs(wrapped(self.state[:, 2])) < PARKED_ANGLE
        return {"is_success": aligned & (lengths(self.state) < PARKED_DISTANCE)}

    def _seen(self, worlds: Worlds) -> Array:
        return self.state[worlds, :6].astype(np.float32)

    def _picture(self, world: int) -> Canvas:
        canvas = Canvas(1.08)
        canvas.arena(-1, 1, 10)
        canvas.box(-0.14, -0.095, 0.14, 0.095, tint(GREEN))
        canvas.line([(-0.14, -0.095), (0.14, -0.095), (0.14, 0.095), (-0.14, 0.095)], GREEN, 0.014)
        self._draw_car(canvas, world, 0.2)
        return canvas


class CarTrack(Driving):
    """Drive fast and stay on the road. `track` is a grid or a picture, of `cell_size` m cells."""

    def __init__(
        self,
        num_envs: int = 1,
        *,
        track: Track = None,
        cell_size: float = 0.05,
        **common: Unpack[SmallOptions],
    ) -> None:
        self._cell = positive_number("cell_size", cell_size, 100)
        self._road = load_road(track)
        # A rim of verge, which everything beyond the grid is looked up in.
        self._rimmed = np.pad(self._road, 1)
        self._road_cells = np.flatnonzero(self._road)
        self._march = np.arange(1, RANGE_STEPS + 1) * self._cell / 2
        ranges = Block("ranges at -20°, 0° and 20°", 3, 1, f"{self._march[-1]:g} m", "body")
        super().__init__(num_envs, [*MOTION, ranges], **common)

    def _reset_worlds(self, mask: Mask, options: Options) -> None:
        coarse, fine, right, down = self.uniform("start", 4, mask).T
        # One draw has fewer values than a large track has cells.
        chosen = ((coarse + (fine - 0.5) / 2**23) * len(self._road_cells)).astype(np.intp)
        height, width = self._road.shape
        row, column = np.divmod(self._road_cells[chosen], width)
        cells = np.column_stack([column + right - width / 2, height / 2 - row - down])
        self._start(mask, self._cell * cells)

    def _advance(self, actions: Array) -> tuple[Array, Mask]:
        self._drive(actions)
        return self.state[:, 3], ~self._on_road(self.state[:, 0], self.state[:, 1])

    def _on_road(self, x: Array, y: Array) -> Mask:
        height, width = self._rimmed.shape
        row = clipped(height / 2 - y / self._cell, 0, height - 1).astype(np.intp)
        column = clipped(width / 2 + x / self._cell, 0, width - 1).astype(np.intp)
        return np.asarray(self._rimmed.take(row * width + column))

    def _ranges(self, state: Array) -> Array:
        x, y, heading = state.T[:3, :, None, None]
        angles = heading + RANGE_ANGLES[:, None]
        road = self._on_road(x + self._march * np.cos(angles), y + self._march * np.sin(angles))
        return np.where(road.all(axis=2), RANGE_STEPS, road.argmin(axis=2)) / RANGE_STEPS

    def _seen(self, worlds: Worlds) -> Array:
        state = self.state[worlds]
        return np.concatenate([state[:, :6], self._ranges(state)], axis=1, dtype=np.float32)

    def _saved(self) -> Arrays:
        return {**super()._saved(), "road": np.packbits(self._road)}

    def _restore(self, state: Arrays) -> None:
        if not np.array_equal(state["road"], np.packbits(self._road)):
            raise InputError("the state comes from another track")
        super()._restore(state)

    def _picture(self, world: int) -> Canvas:
        reach = 0.52 * max(self._road.shape) * self._cell
        canvas = Canvas(reach, ground=tint(GREEN, 0.35))
        canvas.stencil(self._road, self._cell, PAPER)
        position, heading = self.state[world, :2], self.state[world, 2]
        ranges = self._march[-1] * self._ranges(self.state[world, None]).T
        for end in position + ranges * around(heading + RANGE_ANGLES):
            canvas.line([position, end], ORANGE, reach / 130)
            canvas.disc(end, reach / 65, ORANGE)
        self._draw_car(canvas, world, reach / 7)
        return canvas


def _grip(slip: Array, stiffness: float, shape: float, peak: float) -> Array:
    return peak * np.sin(shape * np.arctan(-stiffness * slip))

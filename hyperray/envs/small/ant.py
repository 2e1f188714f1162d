"""Gymnasium's Ant-v4, one MuJoCo simulation for each world."""

from typing import Any, Unpack

import numpy as np

from hyperray.core.arrays import Array, Arrays, Mask
from hyperray.core.checks import whole_number
from hyperray.core.extras import require_extra
from hyperray.envs.batch import LARGE, Options, Worlds
from hyperray.envs.small.base import Block, SmallEnv, SmallOptions
from hyperray.envs.small.canvas import BLUE, FAINT, GREY, INK, ORANGE, Canvas, tint

require_extra("ant", "Ant")

import mujoco
from gymnasium.envs.mujoco.ant_v4 import AntEnv

MAX_ANTS = 4096
POSITIONS, VELOCITIES = 15, 14
RESET_NOISE = 0.1
# With the solver's warm start, which a bit-exact continuation needs.
WHOLE = mujoco.mjtState.mjSTATE_INTEGRATION
SEEN = [
    Block("torso height", 1, LARGE, "m", "world"),
    Block("torso quaternion (w, x, y, z)", 4, LARGE, "1", "world"),
    Block("joint angles", 8, LARGE, "rad"),
    Block("torso velocity", 3, LARGE, "m/s", "world"),
    Block("torso angular velocity", 3, LARGE, "rad/s", "body"),
    Block("joint rates", 8, LARGE, "rad/s"),
]
# The picture's right, up and backward axes: from the ant's right, a little ahead and above.
VIEW = np.array([[0.94, 0.342, 0.0], [-0.171, 0.47, 0.866], [0.296, -0.814, 0.5]])


class Ant(SmallEnv):
    """`state` mirrors each simulation's 15 positions and 14 velocities."""

    def __init__(self, num_envs: int = 1, **common: Unpack[SmallOptions]) -> None:
        super().__init__(
            whole_number("num_envs", num_envs, 1, MAX_ANTS),
            width=POSITIONS + VELOCITIES,
            action=[Block("joint torques", 8, 1, "150 N m")],
            seen=SEEN,
            dt=0.05,
            episode_steps=1000,
            **common,
        )
        self._ants: list[Any] = [AntEnv() for _ in range(self.num_envs)]  # type: ignore[no-untyped-call]

    def __getstate__(self) -> object:
        """A copy of Gymnasium's Ant forgets its simulation's state."""
        return super().__getstate__(), self._saved()

    def __setstate__(self, copied: tuple[dict[str, object], Arrays]) -> None:
        self.__dict__.update(copied[0])
        self._restore(copied[1])

    def _reset_worlds(self, mask: Mask, options: Options) -> None:
        offsets = RESET_NOISE * (2 * self.uniform("position", POSITIONS, mask) - 1)
        speeds = RESET_NOISE * self.normal("velocity", VELOCITIES, mask)
        for world, offset, speed in zip(np.flatnonzero(mask), offsets, speeds, strict=True):
            ant = self._ants[world]
            mujoco.mj_resetData(ant.model, ant.data)
            ant.set_state(ant.init_qpos + offset, ant.init_qvel + speed)
            self.state[world] = ant.state_vector()

    def _advance(self, actions: Array) -> tuple[Array, Mask]:
        rewards, terminated = np.empty(self.num_envs), np.empty(self.num_envs, np.bool_)
        for world, ant in enumerate(self._ants):
            _, rewards[world], terminated[world], _, _ = ant.step(actions[world])
            self.state[world] = ant.state_vector()
        return rewards, terminated

    def _seen(self, worlds: Worlds) -> Array:
        return self.state[worlds, 2:].astype(np.float32)

    def _saved(self) -> Arrays:
        whole = np.empty((self.num_envs, mujoco.mj_stateSize(self._ants[0].model, WHOLE)))
        for ant, row in zip(self._ants, whole, strict=True):
            mujoco.mj_getState(ant.model, ant.data, row, WHOLE)
        # The reward measures from here, which lags the positions by part of a substep.
        torsos = np.array([ant.data.body("torso").xpos for ant in self._ants])
        return {"mujoco": whole, "torso": torsos}

    def _restore(self, state: Arrays) -> None:
        for world, ant in enumerate(self._ants):
            mujoco.mj_setState(ant.model, ant.data, state["mujoco"][world], WHOLE)
            ant.data.body("torso").xpos[:] = state["torso"][world]
            self.state[world] = ant.state_vector()

    def _picture(self, world: int) -> Canvas:
        """Drawn flat from the geometry, since MuJoCo's own renderer needs OpenGL."""
        model = self._ants[world].model
        posed = mujoco.MjData(model)
        posed.qpos[:] = self.state[world, :POSITIONS]
        mujoco.mj_kinematics(model, posed)
        right_and_up = VIEW[:2].T
        canvas = Canvas(1.6, np.array([*posed.qpos[:2], 0.35]) @ right_and_up)
        corners = np.array([(0, 0), (1, 0), (1, 1), (0, 1)])
        for tile in np.floor(posed.qpos[:2]) + np.mgrid[-5:6, -5:6].reshape(2, -1).T:
            if tile.sum() % 2:
                canvas.polygon((tile + corners) @ right_and_up[:2], tint(FAINT, 0.7))
        # Geometry 0 is the floor, 1 the torso, and the rest are capsules along their z axes.
        radii, half_lengths = model.geom_size[1:, 0], model.geom_size[1:, 1]
        reach = half_lengths[:, None] * posed.geom_xmat[1:, 2::3]
        ends = posed.geom_xpos[1:, None] + np.stack([-reach, reach], axis=1)
        for pair, radius in zip(ends, radii, strict=True):
            canvas.line(pair[:, :2] @ right_and_up[:2], tint(GREY, 0.55), 1.5 * radius)
        depths = posed.geom_xpos[1:] @ VIEW[2]
        # The hips start inside the torso.
        depths[0] += radii[0]
        for part in np.argsort(depths):
            line = ends[part] @ right_and_up
            canvas.line(line, INK, 2 * radii[part] + 0.025)
            canvas.line(line, ORANGE if part else BLUE, 2 * radii[part])
        return canvas

    def close_extras(self, **kwargs: object) -> None:
        self._ants = []

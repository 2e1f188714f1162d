"""A batch of one world, as an ordinary Gymnasium environment."""

import inspect
from collections.abc import Mapping
from typing import Any

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode
from numpy.typing import ArrayLike

from hyperray.core.arrays import Array, Arrays
from hyperray.core.checks import whole_number
from hyperray.core.errors import InputError
from hyperray.envs import infos
from hyperray.envs.batch import NO_LIMIT, Description, Options
from hyperray.envs.infos import Info, Observation
from hyperray.envs.registration import make_batch

_VECTOR_OPTIONS = {
    "num_envs": "use gymnasium.make_vec",
    "autoreset_mode": 'use gymnasium.make_vec, and in its "sync" and "async" modes vector_kwargs=',
}


class SingleEnv(gymnasium.Env[Any, ArrayLike]):
    """What `gymnasium.make` returns. `batch` is the one-world environment inside."""

    metadata = {"render_modes": ["rgb_array"]}  # noqa: RUF012

    def __init__(self, batch: str, **options: object) -> None:
        for name in options.keys() & _VECTOR_OPTIONS:
            raise InputError(f"one environment takes no {name}: {_VECTOR_OPTIONS[name]}")
        options.setdefault("max_episode_steps", _limit_given_to_make())
        self.batch = make_batch(batch, 1, autoreset_mode=AutoresetMode.DISABLED, **options)
        self.observation_space = self.batch.single_observation_space
        self.action_space = self.batch.single_action_space
        self.render_mode = self.batch.render_mode
        self.metadata = {**self.metadata, "render_fps": self.batch.metadata["render_fps"]}
        self.agents = self.batch.agents

    def reset(
        self, *, seed: int | None = None, options: Options | None = None
    ) -> tuple[Observation, Info]:
        observation, info = self.batch.reset(seed=seed, options=options)
        super().reset(seed=None if seed is None else whole_number("seed", seed, 0))
        return infos.row(observation, 0), infos.of_world(info, 0)

    def step(self, action: ArrayLike) -> tuple[Observation, float, bool, bool, Info]:
        # Gymnasium leaves a step after the end undefined, and its own checker takes such steps.
        self.batch._waiting = None
        actions: Any = action[None] if type(action) is np.ndarray else [action]
        observation, reward, terminated, truncated, info = self.batch.step(actions)
        outcome = float(reward[0]), bool(terminated[0]), bool(truncated[0])
        return infos.row(observation, 0), *outcome, infos.of_world(info, 0)

    def render(self) -> Any:
        frames = self.batch.render()
        return None if frames is None else frames[0]

    def close(self) -> None:
        self.batch.close()

    def expert_actions(self) -> Array:
        """What a drone task's expert would do now."""
        if not hasattr(self.batch, "expert_actions"):
            raise InputError(f"{type(self.batch).__name__} has no expert")
        return np.asarray(self.batch.expert_actions()[0])

    def describe(self) -> Description:
        return self.batch.describe()

    def get_state(self) -> Arrays:
        return self.batch.get_state()

    def set_state(self, state: Mapping[str, ArrayLike]) -> None:
        self.batch.set_state(state)


class UnlimitedEnv(SingleEnv):
    """Leaves the time limit to Gymnasium's wrapper, as Gymnasium's own environments do."""

    def __init__(self, batch: str, **options: object) -> None:
        super().__init__(batch, max_episode_steps=NO_LIMIT, **options)


def _limit_given_to_make() -> int | None:
    """`gymnasium.make` hands `max_episode_steps` only to a wrapper, which can neither lengthen an
    episode nor report its results. So this reads it from the call that is under way.
    """
    frame = inspect.currentframe()
    while frame is not None and frame.f_code is not gymnasium.make.__code__:
        frame = frame.f_back
    # Another environment's `make` may be building this one as a part of itself.
    given = {} if frame is None else frame.f_locals
    if given.get("env_creator") is not SingleEnv:
        return None
    limit: int | None = given["max_episode_steps"] or given["env_spec"].max_episode_steps
    return limit

"""A batched environment as a Stable-Baselines3 VecEnv."""

import warnings
from collections.abc import Sequence
from typing import Any

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode

from hyperray.core.errors import InputError
from hyperray.core.extras import require_extra
from hyperray.envs import infos
from hyperray.envs.batch import BatchEnv, Space
from hyperray.envs.registration import batch_by_id

require_extra("sb3", "hyperray.envs.sb3")

from stable_baselines3.common.preprocessing import is_image_space
from stable_baselines3.common.vec_env import VecEnv, VecMonitor
from stable_baselines3.common.vec_env.base_vec_env import VecEnvIndices, VecEnvStepReturn

__all__ = ["make_vec_env"]

_SMALLEST_IMAGE = 36


def make_vec_env(
    env_id: str, n_envs: int = 1, seed: int | None = None, **options: object
) -> VecEnv:
    """A batch of worlds for Stable-Baselines3, monitored so that it logs their episodes.

    Args:
        env_id: An id such as "hyperray/Hover-v0".
        n_envs: The number of worlds.
        seed: Fixes the episodes from the next reset on.
        **options: The environment's options.
    """
    env = BatchVecEnv(batch_by_id(env_id, n_envs, AutoresetMode.SAME_STEP, options))
    if seed is not None:
        env.seed(seed)
    _warn_of_small_images(env.observation_space)
    return VecMonitor(env)


def _warn_of_small_images(space: Space) -> None:
    """Its default network would fail on them, with only PyTorch's word about a kernel's size."""
    boxes = space.values() if isinstance(space, gymnasium.spaces.Dict) else [space]
    sides = [min((box.shape or ())[:2]) for box in boxes if is_image_space(box)]
    if min(sides, default=_SMALLEST_IMAGE) < _SMALLEST_IMAGE:
        warnings.warn(
            f"Stable-Baselines3's default network takes no image under {_SMALLEST_IMAGE} pixels a "
            f"side, and these have {min(sides)}: give a drone task size={_SMALLEST_IMAGE} or more, "
            "or the policy a features_extractor_class",
            stacklevel=3,
        )


class BatchVecEnv(VecEnv):
    """The worlds share one object, `batch`, so attributes and methods are common to them all."""

    def __init__(self, batch: BatchEnv) -> None:
        if batch.autoreset_mode is not AutoresetMode.SAME_STEP:
            raise InputError(
                f"Stable-Baselines3 needs autoreset_mode='SameStep', "
                f"not {batch.autoreset_mode.value!r}"
            )
        self.batch = batch
        super().__init__(batch.num_envs, batch.single_observation_space, batch.single_action_space)
        self.metadata["render_fps"] = batch.metadata["render_fps"]

    def set_options(
        self, options: list[dict[str, object]] | dict[str, object] | None = None
    ) -> None:
        """The options of the next reset, which the batch takes as one dictionary."""
        if isinstance(options, list):
            raise InputError("the worlds are reset together: give one dictionary of options")
        super().set_options(options)

    def reset(self) -> Any:
        seeds, options = self._seeds, self._options[0]
        self._reset_seeds()
        self._reset_options()
        return self.batch.reset(seed=seeds, options=options)[0]

    def step_async(self, actions: np.ndarray) -> None:
        self._actions = actions

    def step_wait(self) -> VecEnvStepReturn:
        observation, rewards, terminated, truncated, info = self.batch.step(self._actions)
        ended = terminated | truncated
        each = [
            {"TimeLimit.truncated": timed_out} for timed_out in (truncated & ~terminated).tolist()
        ]
        if info.keys() - {"final_obs", "_final_obs", "final_info", "_final_info"}:
            for world in np.flatnonzero(~ended).tolist():
                each[world] |= infos.of_world(info, world)
        for world in np.flatnonzero(ended).tolist():
            each[world] |= infos.of_world(info["final_info"], world)
            each[world]["terminal_observation"] = info["final_obs"][world]
        return observation, rewards.astype(np.float32), ended, each

    def close(self) -> None:
        self.batch.close()

    def get_images(self) -> Sequence[np.ndarray | None]:
        return self.batch.render() or [None] * self.num_envs

    def get_attr(self, attr_name: str, indices: VecEnvIndices = None) -> list[object]:
        # Callers expect one world's spaces.
        prefix = "single_" if attr_name in ("observation_space", "action_space") else ""
        return [getattr(self.batch, prefix + attr_name) for _ in self._get_indices(indices)]

    def set_attr(self, attr_name: str, value: object, indices: VecEnvIndices = None) -> None:
        self._require_all(f"set {attr_name!r}", indices)
        setattr(self.batch, attr_name, value)

    def env_method(
        self, method_name: str, *args: object, indices: VecEnvIndices = None, **kwargs: object
    ) -> list[object]:
        """Call the batch's method once. Every world gets its result, or its own from `render`."""
        if method_name == "render":
            frames = self.get_images()
            return [frames[world] for world in self._get_indices(indices)]
        self._require_all(f"call {method_name!r}", indices)
        return [getattr(self.batch, method_name)(*args, **kwargs)] * self.num_envs

    def env_is_wrapped(self, wrapper_class: type, indices: VecEnvIndices = None) -> list[bool]:
        return [False for _ in self._get_indices(indices)]

    def _require_all(self, what: str, indices: VecEnvIndices) -> None:
        if set(self._get_indices(indices)) != set(range(self.num_envs)):
            raise InputError(f"cannot {what} for worlds {indices} alone: all share one object")

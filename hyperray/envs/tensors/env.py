"""A batched environment that takes and gives PyTorch tensors."""

import functools
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
import torch
from gymnasium.vector import VectorEnv

from hyperray.core.checks import whole_number
from hyperray.core.errors import InputError
from hyperray.envs.arguments import flag, reset_request, world_keys
from hyperray.envs.batch import BatchEnv, Description, Options, Seed
from hyperray.envs.drones.env import DroneEnv
from hyperray.envs.infos import Info, mapped

_MOST_PLANS = 4096
# What else an environment may offer. These give NumPy arrays, wherever its state is.
_ON_HOST = ("get_state", "set_state", "state_records", "spawn_records", "rotate_scenes", "mosaic")


class TensorEnv(VectorEnv[Any, Any, Any]):
    """Takes over an environment, and gives the same results as PyTorch tensors.

    A drone environment on `cuda` or `optix` keeps its arrays on that GPU. Any other environment
    shares its NumPy arrays.

    Args:
        env: An environment from `gymnasium.make_vec`, with no wrapper.
        plans_ahead: The episodes that are kept ready on the GPU for each world.
        graph: Whether the step is captured as a CUDA graph. By default that of a bundled task on
            `cuda` is.
    """

    def __init__(self, env: object, *, plans_ahead: int = 16, graph: bool | None = None) -> None:
        if not isinstance(env, BatchEnv):
            raise InputError(
                "TensorEnv takes one of hyperray's vector environments, from gymnasium.make_vec "
                f"and with no wrapper, not {type(env).__name__}"
            )
        env._require_open()
        plans_ahead = whole_number("plans_ahead", plans_ahead, 1, _MOST_PLANS)
        graph = graph if graph is None else flag("graph", graph)
        self.batch, self._gpu, self.device = env, None, torch.device("cpu")
        if isinstance(env, DroneEnv) and env._renderer.backend in ("cuda", "optix"):
            from hyperray.envs.tensors.gpu import GpuDriver  # needs cuda-bindings

            self._gpu = GpuDriver(env, plans_ahead, graph)
            self.device = self._gpu.device
        env._dense_infos = True
        self.num_envs, self.metadata, self.spec = env.num_envs, env.metadata, env.spec
        self.render_mode, self.autoreset_mode = env.render_mode, env.autoreset_mode
        self.dt, self.agents, self.max_episode_steps = env.dt, env.agents, env.max_episode_steps
        self.observation_space, self.action_space = env.observation_space, env.action_space
        self.single_observation_space = env.single_observation_space
        self.single_action_space = env.single_action_space

    def reset(self, *, seed: Seed = None, options: Options | None = None) -> tuple[Any, Info]:
        """Start new episodes, and return the observations and the info.

        Args:
            seed: As for `BatchEnv.reset`.
            options: Likewise. With only a tensor as "reset_mask", the reset stays on the GPU.
        """
        env = self.batch
        if isinstance(options, Mapping) and "reset_mask" in options:
            given, alone = options["reset_mask"], seed is None and len(options) == 1
            if self._gpu and env._started and alone and isinstance(given, torch.Tensor):
                return self._gpu.reset(given), {}
            mask = np.asarray(_numpy(given))
            options = {**options, "reset_mask": mask}
            # On a GPU nobody can know that a mask is empty, so it is allowed everywhere.
            if mask.dtype == bool and mask.shape == (self.num_envs,) and not mask.any():
                reset_request({**options, "reset_mask": ~mask}, self.num_envs, env.reset_options)
                world_keys(seed, self.num_envs)
                return self.observe(), {}
        observation = self._on_host(env.reset, seed=seed, options=options)[0]
        return self.observe() if self._gpu else mapped(_shared, observation), {}

    def step(self, actions: object) -> Any:
        """Advance every world by one step, as `BatchEnv.step` does.

        Args:
            actions: An (N, ...) tensor, with one action for each world.
        """
        if self._gpu:
            return self._gpu.step(actions)
        # A subclass's own `step` is passed over, as it is on a GPU.
        return mapped(_shared, BatchEnv.step(self.batch, _numpy(actions)))

    def observe(self) -> Any:
        """The current observation again, as after `set_state`."""
        return self._tensors(self.batch.observe)

    def describe(self) -> Description:
        """What the observations and actions mean, as JSON values."""
        return dict(self._on_host(self.batch.describe))

    def render(self) -> Any:
        """One (H, W, 3) uint8 picture for each world, or None without a `render_mode`."""
        return self._on_host(self.batch.render)

    def __getattr__(self, name: str) -> Callable[..., Any]:
        """What only some environments have."""
        if name != "expert_actions" and name not in _ON_HOST:
            raise AttributeError(f"TensorEnv has no attribute {name!r}")
        caller = self._on_host if name in _ON_HOST else self._tensors
        return functools.partial(caller, getattr(self.batch, name))

    def _tensors(self, method: Callable[[], object]) -> object:
        if not self._gpu:
            return mapped(_shared, method())
        with self._gpu.working():
            return mapped(self._gpu.shown, method())

    def _on_host(self, method: Callable[..., Any], *arguments: object, **options: object) -> Any:
        if not self._gpu:
            return method(*arguments, **options)
        with self._gpu.host_call(moving_state=method.__name__ in ("reset", "set_state")):
            return method(*arguments, **options)

    def close_extras(self, **kwargs: object) -> None:
        self.batch.close()
        if self._gpu:
            self._gpu.close()


def _shared(array: object) -> torch.Tensor:
    ready = type(array) is np.ndarray and array.flags.writeable
    return torch.from_numpy(array if ready else np.require(array, requirements="W"))


def _numpy(value: object) -> Any:
    if not isinstance(value, torch.Tensor):
        return value
    return (value.float() if value.dtype == torch.bfloat16 else value).numpy(force=True)

"""Steps a drone environment whose state record is on a GPU, on the caller's stream."""

import contextlib
import operator
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
import torch
from gymnasium.vector import AutoresetMode

from hyperray.core.arrays import Array, Mask, to_host
from hyperray.core.errors import BackendError, InputError
from hyperray.drone.engine import Engine
from hyperray.envs import arguments, infos
from hyperray.envs.drones.env import DroneEnv
from hyperray.envs.drones.plan_cache import PlanCache
from hyperray.envs.drones.settings import OPTIONS
from hyperray.envs.drones.task import option_names
from hyperray.envs.infos import mapped
from hyperray.envs.tensors.array import TensorArray
from hyperray.envs.tensors.graph import Graphed
from hyperray.envs.tensors.lending import TensorEngine, Tensors
from hyperray.render.backends.cuda.device import framework

_MOST_PLAN_BYTES = 2**31
# The most episodes that a step begins. In next-step mode a world needs one to end, one to restart.
_EPISODES_A_STEP = {AutoresetMode.SAME_STEP: 1, AutoresetMode.NEXT_STEP: 0.5}


def torch_device(ordinal: int) -> torch.device:
    if not torch.cuda.is_available():
        raise BackendError(
            "tensor mode on a GPU needs a PyTorch that is built for CUDA; install one, or make "
            'the environment with backend="cpu"'
        )
    return torch.device("cuda", ordinal)


class GpuDriver:
    """Does for a device what `BatchEnv.step` and `reset` do around the work on the arrays."""

    def __init__(self, env: DroneEnv, plans_ahead: int, graph: bool | None) -> None:
        if env.settings.denoise:
            raise InputError(
                "denoise runs on the CPU, so it cannot be part of a step on the GPU; use the "
                'quality "baked", or the environment without tensor mode'
            )
        capturable = env._renderer.backend == "cuda"
        if graph and not capturable:
            raise InputError('a graph cannot hold OptiX\'s launches; use backend="cuda"')
        # Another task may read Python values that change, which a graph would never see.
        bundled = type(env.task).__module__.startswith("hyperray.")
        self._env, self._captures = env, capturable and bundled if graph is None else graph
        self._cuda = env._renderer._backend.session._device  # type: ignore[attr-defined]
        self.device = torch_device(self._cuda.ordinal)
        self._tensors = tensors = Tensors(self.device, self._cuda.ordinal)
        with self._cuda.current():
            self._engine = TensorEngine(tensors)
        self._stream = torch.cuda.current_stream(self.device)
        self._graphs: dict[object, Graphed] = {}
        self._options, self._plans_left = list[object](), 0.0
        env._plans = PlanCache(
            env._plan, env.num_envs, plans_ahead, _MOST_PLAN_BYTES, tensors.place
        )
        self._unsound = tensors.place(np.zeros(env.num_envs, bool))  # whose action was not finite
        self._move_to_device()

    def step(self, actions: object) -> Any:
        env, shape = self._env, self._env._action_low.shape
        env._require_started("step")
        if not isinstance(actions, torch.Tensor):
            checked = arguments.actions(actions, env._action_low, env._action_high, None)  # type: ignore[arg-type]
            actions = torch.from_numpy(checked)
        if actions.shape != shape or actions.dtype == torch.bool:
            raise InputError(
                f"actions must be numbers of shape {shape}, a row for each world "
                f"from 0 to {env.num_envs - 1}, not {actions.dtype} of shape {tuple(actions.shape)}"
            )
        with self._in_order(), env._observers:
            env._prepare_to_step()
            self._reserve_plans(_EPISODES_A_STEP.get(env.autoreset_mode, 0))
            result = self._run(self._step, actions.detach().to(self.device, torch.float32))
            for observer in env._observers:
                observer.after_step(*map(self._tensors.wrap, (result[1], result[2] | result[3])))
        return result

    def _step(self, actions: Array) -> object:
        env = self._env
        finite = (
            np.isfinite(actions).reshape(env.num_envs, actions.size // env.num_envs).all(axis=1)
        )
        live = np.True_ if env._waiting is None else ~env._waiting
        self._unsound |= live & ~finite
        used = (live & finite).reshape(-1, *(1,) * (actions.ndim - 1))
        return env._step_worlds(np.where(used, np.clip(actions, -1, 1), 0))

    def reset(self, mask: torch.Tensor) -> object:
        env = self._env
        env._require_open()
        if mask.dtype != torch.bool or mask.shape != (env.num_envs,):
            raise InputError(
                f"reset_mask must be {env.num_envs} booleans, "
                f"not {mask.dtype} of shape {tuple(mask.shape)}"
            )
        with self._in_order(), env._observers:
            self._reserve_plans(1)
            observation = self._run(self._reset, mask := mask.to(self.device))
            for observer in env._observers:
                observer.after_reset(self._tensors.wrap(mask))
        return observation

    def _reset(self, mask: Mask) -> object:
        env = self._env
        env._restart(mask, {})
        env._update_sensors(mask)
        env._waiting = None if env._waiting is None else env._waiting & ~mask
        return env.observe()

    def _run(self, work: Callable[[Array], object], given: torch.Tensor) -> Any:
        """Leaves the state in the arrays that it was in, as a graph needs."""

        def in_place(tensor: torch.Tensor) -> object:
            home = self._env._state.map(lambda array: array)  # which arrays it is in now
            results = mapped(self.shown, work(self._tensors.wrap(tensor)))
            changed = self._env._state.arrays()
            for name, array in home.arrays().items():
                if changed[name] is not array:
                    array[...] = changed[name]
            self._env._adopt(home)
            return results

        if self._captures and work not in self._graphs:
            self._graphs[work] = Graphed(in_place, self._tensors.memory, self._cuda)
        with self.working():
            return self._graphs.get(work, in_place)(given)

    def shown(self, array: Array) -> torch.Tensor:
        """A task may give constant results as NumPy arrays."""
        if isinstance(array, TensorArray):
            return array.shown()
        constant = self._tensors.memory.constant(array).clone()
        return TensorArray(constant, array.dtype, self._tensors.memory).shown()

    def _reserve_plans(self, episodes: float) -> None:
        """Make sure that each world has a plan for what this call may start.

        The host does not know which worlds restart, so it counts what the quickest could have used.
        """
        env = self._env
        self._notice_changes()
        # The half is for the worlds that have ended already, and restart on the very first step.
        if self._plans_left - episodes < 0.5 * (env.autoreset_mode is AutoresetMode.NEXT_STEP):
            with self.host_call():
                env._release_scenes()
                env._plans.top_up(to_host(env.counters))
            self._plans_left = float(env._plans.depth)
        self._plans_left -= episodes

    def _notice_changes(self) -> None:
        """Forget what depends on scenes or options that have since been replaced."""
        env, scenes = self._env, self._env._sites and self._env._sites.current
        options = [scenes, env.max_episode_steps, *(getattr(env.settings, n) for n in OPTIONS)]
        options += [getattr(env.task, name) for name in option_names(env.task)]
        if not self._options or self._options[0] is not scenes:
            self._graphs, self._plans_left = {}, 0.0
            self._tensors.memory.forget_tables()
        elif not all(map(operator.is_, options, self._options)):
            self._graphs = {}
        self._options = options

    @contextlib.contextmanager
    def _in_order(self) -> Iterator[None]:
        """After the last call, even if that was on another stream."""
        earlier, self._stream = self._stream, torch.cuda.current_stream(self.device)
        if earlier != self._stream:
            self._stream.wait_stream(earlier)
        with torch.inference_mode(False):  # the state outlives the caller's mode
            yield

    @contextlib.contextmanager
    def working(self) -> Iterator[None]:
        """Meanwhile our kernels use PyTorch's stream and memory."""
        token = framework.set(self._tensors)
        try:
            with self._in_order():
                yield
        finally:
            framework.reset(token)

    @contextlib.contextmanager
    def host_call(self, moving_state: bool = False) -> Iterator[None]:
        """Waits for the device. The renderer meanwhile works on the default stream, as usual."""
        env = self._env
        env._require_open()
        with self._in_order():
            if (unsound := to_host(self._unsound)).any():
                self._unsound[...] = False
                raise InputError(
                    f"the action of world {unsound.argmax()} must be finite; on an earlier step it "
                    "was not, and zero was used in its place"
                )
            if moving_state:
                env._adopt(env._state.map(to_host), Engine())
                env._waiting = None if env._waiting is None else infos.if_any(env._waiting)
            try:
                yield
            finally:
                self._stream.wait_stream(torch.cuda.default_stream(self.device))
                if moving_state:
                    self._move_to_device()

    def _move_to_device(self) -> None:
        env = self._env
        if env._waiting is None and env.autoreset_mode is not AutoresetMode.SAME_STEP:
            env._waiting = np.zeros(env.num_envs, bool)
        env._adopt(env._state.map(self._tensors.place), self._engine)
        env._shown, self._options = None, []

    def close(self) -> None:
        self._graphs.clear()
        self._tensors.memory.close()
        del self._env._plans

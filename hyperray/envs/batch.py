"""The base of every environment: N worlds stepped as arrays, behind Gymnasium's vector API."""

import math
from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, Protocol, Self, TypedDict

import numpy as np
from gymnasium import spaces
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from hyperray.core.arrays import Array, Arrays, Mask, copy_of, to_host
from hyperray.core.checks import one_of, whole_number
from hyperray.core.errors import InputError
from hyperray.core.streams import keyed_normal, keyed_uniform
from hyperray.envs import arguments, infos
from hyperray.envs.infos import Info, Observation

# What to index per-world arrays with: ALL, or an (N,) boolean mask.
Worlds = slice | Mask
ALL = slice(None)
Seed = int | Sequence[int | None] | None
Options = Mapping[str, object]
Space = spaces.Space[Any]
Description = dict[str, Any]
# The observation, rewards, terminations, truncations and info.
StepResult = tuple[Any, Array, Mask, Mask, Info]
MAX_WORLDS = 2**20
NO_LIMIT = -1
# Stands for "no bound", which Gymnasium's checker wants finite.
LARGE = float(np.finfo(np.float32).max)
STATE_VERSION = 1


class CommonOptions(TypedDict, total=False):
    autoreset_mode: AutoresetMode | str
    max_episode_steps: int | None
    render_mode: str | None


class Observer(Protocol):
    """Is told of an environment's course, on the thread that drives it."""

    def before_change(self) -> None: ...

    def after_step(self, rewards: Array, ended: Mask) -> None: ...

    def after_reset(self, mask: Mask) -> None:
        """Of a `reset` or a `set_state`, and not of an autoreset."""

    def after_change(self) -> None:
        """Comes last, even if the change failed or was interrupted."""


class _Observers(tuple[Observer, ...]):
    """A change goes inside a `with` on them."""

    def __enter__(self) -> Self:
        for observer in self:
            observer.before_change()
        return self

    def __exit__(self, *_: object) -> None:
        for observer in self:
            observer.after_change()


class BatchEnv(VectorEnv[Any, Any, Any]):
    """A Gymnasium vector environment whose N worlds are rows of arrays.

    It supplies autoreset, seeding, action checks and the time limit. A subclass supplies
    `_reset_worlds`, `_advance` and `_observe`, and `_step_worlds` calls them.

    `counters` is (N, 3) uint32: each world's key (from its seed), episode and step. All randomness
    comes from these, so a world's course does not depend on the rest of the batch.

    Args:
        num_envs: The number of worlds, N.
        observation_space: One world's observations.
        action_space: One world's actions.
        dt: The seconds in a step.
        episode_steps: The environment's own time limit, in steps.
        agents: The agents in each world.
        max_episode_steps: A time limit in place of `episode_steps`; −1 is none.
        autoreset_mode: "NextStep", "SameStep" or "Disabled", as in Gymnasium.
        render_mode: "rgb_array" turns `render` on.
    """

    # The keys that `reset(options=...)` takes, besides "reset_mask".
    reset_options: ClassVar[tuple[str, ...]] = ()
    _observers = _Observers()
    # Tensor mode's infos have the same entries and shapes on every step.
    _dense_infos = False

    def __init__(
        self,
        num_envs: int,
        observation_space: Space,
        action_space: spaces.Box,
        *,
        dt: float,
        episode_steps: int,
        agents: int = 1,
        max_episode_steps: int | None = None,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        render_mode: str | None = None,
    ) -> None:
        """The spaces are one world's. `max_episode_steps` replaces `episode_steps`; -1 is none."""
        self.num_envs = whole_number("num_envs", num_envs, 1, MAX_WORLDS)
        self.dt, self.agents = dt, agents
        limit = episode_steps if max_episode_steps is None else max_episode_steps
        self.max_episode_steps = (
            None if limit == NO_LIMIT else whole_number("max_episode_steps", limit, 1, 2**31)
        )
        self.autoreset_mode = arguments.autoreset_mode(autoreset_mode)
        if render_mode is not None:
            self.render_mode = one_of("render_mode", render_mode, ("rgb_array",))
        self.metadata = {
            "autoreset_mode": self.autoreset_mode,
            "render_modes": ["rgb_array"],
            "render_fps": max(1, round(1 / dt)),
        }
        self.single_observation_space, self.single_action_space = observation_space, action_space
        self.observation_space = batch_space(observation_space, self.num_envs)
        self.action_space = batch_space(action_space, self.num_envs)
        shape = (self.num_envs, *action_space.shape)
        self._action_low = np.broadcast_to(action_space.low, shape).astype(np.float32, order="C")
        self._action_high = np.broadcast_to(action_space.high, shape).astype(np.float32, order="C")

        self.counters = np.zeros((self.num_envs, 3), np.uint32)
        self._started = False
        # The worlds whose episode has ended and that are not yet reset, or None.
        self._waiting: Mask | None = None
        # Without autoreset, the last observation: a masked reset then observes only its worlds.
        self._shown: Observation | None = None

    @property
    def episodes(self) -> NDArray[np.uint32]:
        """(N,): each world's episodes before this one, since it was seeded."""
        return self.counters[:, 1]

    @property
    def steps(self) -> NDArray[np.uint32]:
        """(N,): each world's steps in this episode."""
        return self.counters[:, 2]

    def _reset_worlds(self, mask: Mask, options: Options) -> None:
        """Start an episode where `mask` is true. `counters` already names it, at step 0."""
        raise NotImplementedError

    def _advance(self, actions: NDArray[np.float32]) -> tuple[Array, Mask]:
        """Step every world; return the (N,) rewards and terminations.

        The actions are finite, within bounds and the callee's to keep. `steps` already counts
        this step. A world that ended on the last step may be advanced once more before its reset.
        """
        raise NotImplementedError

    def _observe(self, worlds: Worlds) -> Observation:
        """New arrays with one row for each of `worlds`. Observing twice gives the same."""
        raise NotImplementedError

    def _prepare_to_step(self) -> None:
        """Work on the host that is due before a step, such as loading scenes."""

    def _update_sensors(self, worlds: Worlds) -> None:
        """Record what `_observe` will read, such as new frames. Once for each step or reset."""

    def _step_info(self) -> Arrays:
        """(N, ...) arrays for every step's info."""
        return {}

    def _episode_info(self) -> Arrays:
        """(N, ...) arrays for the info of an episode's last step. Only ended rows are used."""
        return {}

    def _saved(self) -> Arrays:
        """Every array that the future depends on. `get_state` copies them."""
        raise NotImplementedError

    def _restore(self, state: Arrays) -> None:
        """Take over arrays with the names, shapes and types of `_saved`'s; by default, in place."""
        for name, array in self._saved().items():
            array[...] = state[name]

    def _draw(self) -> Sequence[NDArray[np.uint8]]:
        """An (H, W, 3) picture of each world."""
        raise NotImplementedError

    def _viewer_snapshot(self, worlds: int) -> Arrays:
        """Copies of what it takes to draw the first worlds later."""
        return {"pictures": np.array(self._draw()[:worlds])}

    def _description(self) -> Description:
        """The entries "name", "observation" and "action" of `describe`."""
        raise NotImplementedError

    def uniform(self, purpose: str, size: int, worlds: Worlds = ALL) -> NDArray[np.float64]:
        """(worlds, size) draws in (0, 1), fixed by the purpose and each world's counters.

        Args:
            purpose: A name for these draws. Give each use its own.
            size: The draws for each world.
            worlds: The indices of the worlds; by default all.
        """
        return keyed_uniform(0, purpose, self.counters[worlds], size)

    def normal(self, purpose: str, size: int, worlds: Worlds = ALL) -> NDArray[np.float64]:
        """(worlds, size) standard normal draws, fixed as those of `uniform` are.

        Args:
            purpose: A name for these draws. Give each use its own.
            size: The draws for each world.
            worlds: The indices of the worlds; by default all.
        """
        return keyed_normal(0, purpose, self.counters[worlds], size)

    def reset(self, *, seed: Seed = None, options: Options | None = None) -> tuple[Any, Info]:
        """Start new episodes, and return the observations and the info.

        Args:
            seed: World i gets `seed + i`, or `seed[i]`. Without one it goes on to its next episode.
            options: "reset_mask" is (N,) booleans that choose the worlds. A drone environment also
                takes "spawns", from `spawn_records`.
        """
        self._require_open()
        mask, options = arguments.reset_request(options, self.num_envs, self.reset_options)
        keys, seeded = arguments.world_keys(seed, self.num_envs)
        if not mask.all():
            self._require_started("a reset with reset_mask")
        if not self._started:
            keys = np.where(seeded, keys, self.np_random.integers(2**32, size=self.num_envs))
            seeded = mask
        with self._observers as observers:
            before = self.counters.copy()
            self.counters[mask & seeded, 0] = keys[mask & seeded]
            self.episodes[mask & seeded] = 2**32 - 1  # the restart wraps this round to episode 0
            try:
                self._restart(mask, options)
            except Exception:
                self.counters[:] = before
                raise
            if seed is not None and np.ndim(seed) == 0:  # type: ignore[arg-type]
                super().reset(seed=int(seed))  # type: ignore[arg-type]
            self._started = True
            self._waiting = None if self._waiting is None else infos.if_any(self._waiting & ~mask)
            self._update_sensors(mask)
            for observer in observers:
                observer.after_reset(mask)
            if self._shown is None or mask.all():
                return self._show(self._observe(ALL)), {}
            infos.put_rows(self._shown, mask, self._observe(mask))
            return infos.copied(self._shown), {}

    def step(self, actions: ArrayLike) -> StepResult:
        """Advance every world by one step.

        Args:
            actions: (N, ...), one action for each world.

        Returns:
            The observations, (N,) rewards, (N,) terminations, (N,) truncations and the info.
        """
        self._require_started("step")
        waiting = self._waiting
        if waiting is not None and self.autoreset_mode is AutoresetMode.DISABLED:
            raise InputError(
                f"world {waiting.argmax()} has ended and autoreset is disabled: "
                "call reset(options={'reset_mask': ended}) before the next step"
            )
        checked = arguments.actions(actions, self._action_low, self._action_high, waiting)
        with self._observers as observers:
            self._prepare_to_step()
            observation, rewards, terminated, truncated, info = self._step_worlds(checked)
            for observer in observers:
                observer.after_step(rewards, terminated | truncated)
        return self._show(observation), rewards, terminated, truncated, info

    def _step_worlds(self, actions: NDArray[np.float32]) -> StepResult:
        """The step itself, on NumPy arrays or on a device's: advance, autoreset, observe.

        An info has an entry only if some world has it, unless infos are dense.
        """
        waiting, steps = self._waiting, self.steps
        steps += 1
        rewards, terminated = self._advance(actions)
        rewards, terminated = copy_of(rewards, np.float64), copy_of(terminated, np.bool_)
        truncated = steps >= (self.max_episode_steps or math.inf)
        if waiting is not None:  # their episodes ended on an earlier step, so this one is void
            rewards = np.where(waiting, 0, rewards)
            terminated[waiting] = truncated[waiting] = False
        same_step = self.autoreset_mode is AutoresetMode.SAME_STEP
        finish = self._reset_at_once if same_step else self._reset_a_step_later
        observation, info = finish(terminated | truncated)
        return observation, rewards, terminated, truncated, info

    def _reset_at_once(self, ended: Mask) -> tuple[Observation, Info]:
        """Same-step autoreset: observe the ends of episodes for the info, and start new ones."""
        dense = self._dense_infos
        if not (dense or np.count_nonzero(ended)):
            return self._reset_a_step_later(ended)  # which has nothing to reset
        each_step = self._step_info()
        self._update_sensors(ALL)
        last = self._observe(ALL) if dense else infos.as_objects(self._observe(ended), ended)
        info = infos.masked(each_step, ~ended, dense) | {
            "final_obs": last,
            "_final_obs": ended.copy(),
            "final_info": infos.masked(each_step | self._episode_info(), ended, dense),
            "_final_info": ended.copy(),
        }
        if infos.if_any(ended) is None:
            return last, info | {"final_obs": infos.copied(last)}
        self._restart(ended, {})
        self._update_sensors(ended)
        return self._observe(ALL), info

    def _reset_a_step_later(self, ended: Mask) -> tuple[Observation, Info]:
        """The default: restart the worlds that ended on the last step, and let these wait.

        With autoreset disabled, they wait for a `reset`.
        """
        each_step, waiting, dense = self._step_info(), self._waiting, self._dense_infos
        live = None if waiting is None else ~waiting
        info = infos.masked(each_step, live, dense) if each_step else {}
        reports_ends = dense or np.count_nonzero(ended)
        if reports_ends:
            info |= infos.masked(self._episode_info(), ended, dense)
        if waiting is not None and self.autoreset_mode is AutoresetMode.NEXT_STEP:
            self._restart(waiting, {})
        elif waiting is not None:  # disabled, on a device, where `step` cannot refuse
            ended |= waiting
        self._waiting = infos.if_any(ended) if reports_ends else None
        self._update_sensors(ALL)
        return self._observe(ALL), info

    def observe(self) -> Any:
        """The current observation again, as after `set_state`."""
        self._require_started("observe")
        return self._observe(ALL)

    def render(self) -> tuple[Any, ...] | None:
        """One (H, W, 3) uint8 picture for each world, or None without a `render_mode`."""
        if self.render_mode is None:
            return None
        self._require_started("render")
        return tuple(self._draw())

    def describe(self) -> Description:
        """What the observations and actions mean, as JSON values."""
        timing = {"dt": self.dt, "max_episode_steps": self.max_episode_steps}
        return {**timing, "agents": self.agents, **self._description()}

    def get_state(self) -> Arrays:
        """A copy of everything that the future depends on, for `set_state` or `numpy.savez`."""
        self._require_started("get_state")
        return {name: to_host(array) for name, array in self._whole_state().items()}

    def set_state(self, state: Mapping[str, ArrayLike]) -> None:
        """Continue, bit for bit, from a saved state.

        Args:
            state: The `get_state` of an environment with the same options.
        """
        self._require_open()
        arrays = arguments.state_like(state, self._whole_state(), STATE_VERSION)
        with self._observers as observers:
            self._restore(arrays)
            self.counters[:] = arrays["counters"]
            self._started, self._shown = True, None
            self._waiting = infos.if_any(arrays["waiting"])
            if self._waiting is not None and self.autoreset_mode is AutoresetMode.SAME_STEP:
                self._restart(self._waiting, {})
                self._update_sensors(self._waiting)
                self._waiting = None
            for observer in observers:
                observer.after_reset(np.ones(self.num_envs, np.bool_))

    def add_observer(self, observer: Observer) -> None:
        self._observers = _Observers((*self._observers, observer))

    def remove_observer(self, observer: Observer) -> None:
        self._observers = _Observers(each for each in self._observers if each is not observer)

    def __getstate__(self) -> object:
        """Nobody observes a copy."""
        return {name: value for name, value in self.__dict__.items() if name != "_observers"}

    def _whole_state(self) -> Arrays:
        waiting = np.zeros(self.num_envs, np.bool_) if self._waiting is None else self._waiting
        ours = {"version": np.array(STATE_VERSION), "counters": self.counters, "waiting": waiting}
        return {**self._saved(), **ours}

    def _restart(self, mask: Mask, options: Options) -> None:
        self.counters[:, 1] += mask
        self.steps[mask] = 0
        self._reset_worlds(mask, options)

    def _show(self, observation: Observation) -> Observation:
        """Keeps `_shown`."""
        if self.autoreset_mode is AutoresetMode.DISABLED:
            self._shown = infos.copied(observation)
        return observation

    def _require_open(self) -> None:
        if self.closed:
            raise InputError("this environment is closed")

    def _require_started(self, what: str) -> None:
        if self.closed or not self._started:
            self._require_open()
            raise InputError(f"call reset() before {what}")


def batch_of(env: object) -> BatchEnv | None:
    """The batch under Gymnasium's wrappers, or behind another of its interfaces."""
    inner = getattr(env, "unwrapped", env)
    found = inner if isinstance(inner, BatchEnv) else getattr(inner, "batch", None)
    return found if isinstance(found, BatchEnv) else None

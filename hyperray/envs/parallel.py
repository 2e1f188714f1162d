"""One world of a multi-agent environment, behind PettingZoo's parallel API."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from gymnasium import spaces
from gymnasium.vector import AutoresetMode
from numpy.typing import ArrayLike

from hyperray.core.arrays import Array
from hyperray.core.checks import one_of, real_array
from hyperray.core.errors import InputError
from hyperray.core.extras import require_extra
from hyperray.envs import infos
from hyperray.envs.batch import BatchEnv, Options, Space
from hyperray.envs.registration import batch_by_id

require_extra("pettingzoo", "hyperray.envs.parallel")

from pettingzoo import ParallelEnv

__all__ = ["parallel_env"]

ByAgent = dict[str, Any]


def parallel_env(env_id: str, **options: object) -> "ParallelWorld":
    """One world as a PettingZoo parallel environment.

    The agents "agent_0", "agent_1"... share one reward, and their episode ends together.

    Args:
        env_id: An id such as "hyperray/Hover-v0".
        **options: The environment's options.
    """
    return ParallelWorld(batch_by_id(env_id, 1, AutoresetMode.DISABLED, options))


class ParallelWorld(ParallelEnv[str, infos.Observation, ArrayLike]):  # type: ignore[misc]
    """No agent observes the privileged entry: it is what `state()` returns."""

    def __init__(self, batch: BatchEnv) -> None:
        if batch.num_envs != 1 or batch.autoreset_mode is not AutoresetMode.DISABLED:
            raise InputError("PettingZoo needs num_envs=1 and autoreset_mode='Disabled'")
        self.batch, self.render_mode = batch, batch.render_mode
        self.metadata = {
            "name": batch.spec.id if batch.spec else type(batch).__name__,
            "render_modes": batch.metadata["render_modes"],
            "render_fps": batch.metadata["render_fps"],
        }
        self.possible_agents = [f"agent_{index}" for index in range(batch.agents)]
        self.agents: list[str] = []
        # A lone agent's arrays have no agent axis.
        self._places: dict[str, Any] = {
            agent: index if batch.agents > 1 else ...
            for index, agent in enumerate(self.possible_agents)
        }
        seen = batch.single_observation_space
        if isinstance(seen, spaces.Dict) and "privileged" in seen.spaces:
            self.state_space = seen["privileged"]
        self.observation_spaces = {a: _part_of(seen, at) for a, at in self._places.items()}
        self.action_spaces = {
            agent: _part_of(batch.single_action_space, at) for agent, at in self._places.items()
        }
        self._state: Array | None = None

    def observation_space(self, agent: str) -> Space:
        return self.observation_spaces[one_of("agent", agent, self.possible_agents)]

    def action_space(self, agent: str) -> Space:
        return self.action_spaces[one_of("agent", agent, self.possible_agents)]

    def reset(
        self, seed: int | None = None, options: Options | None = None
    ) -> tuple[ByAgent, ByAgent]:
        # PettingZoo requires unknown options to be passed over.
        known = {k: v for k, v in (options or {}).items() if k in self.batch.reset_options}
        observation, _ = self.batch.reset(seed=seed, options=known)
        self.agents = self.possible_agents.copy()
        return self._shared_out(observation), {agent: {} for agent in self.agents}

    def step(
        self, actions: Mapping[str, ArrayLike]
    ) -> tuple[ByAgent, ByAgent, ByAgent, ByAgent, ByAgent]:
        agents = self.agents
        if not agents:
            raise InputError("no episode is running: call reset() before step")
        if not isinstance(actions, Mapping) or actions.keys() != set(agents):
            given = list(actions) if isinstance(actions, Mapping) else type(actions).__name__
            raise InputError(f"actions must be a dictionary with the keys {agents}, not {given}")
        shape = self.action_spaces[agents[0]].shape or ()
        joint = np.stack([real_array(f"the action of {a}", actions[a], shape) for a in agents])
        observation, reward, terminated, truncated, info = self.batch.step(
            joint[None] if len(agents) > 1 else joint
        )
        if terminated[0] or truncated[0]:
            self.agents = []
        return (
            self._shared_out(observation),
            dict.fromkeys(agents, float(reward[0])),
            dict.fromkeys(agents, bool(terminated[0])),
            dict.fromkeys(agents, bool(truncated[0])),
            {agent: infos.of_world(info, 0) for agent in agents},
        )

    def state(self) -> Array:
        if not hasattr(self, "state_space"):
            # PettingZoo's own wrappers take this error to mean that there is no global state.
            raise NotImplementedError("state() needs an environment made with privileged=True")
        if self._state is None:
            raise InputError("call reset() before state")
        return self._state.copy()

    def render(self) -> Array | None:
        frames = self.batch.render()
        return None if frames is None else frames[0]

    def close(self) -> None:
        self.batch.close()

    def _shared_out(self, observation: infos.Observation) -> ByAgent:
        world = infos.row(observation, 0)
        if isinstance(world, dict):
            self._state = world.pop("privileged", None)
        return {agent: infos.row(world, at) for agent, at in self._places.items()}


def _part_of(space: Any, place: Any) -> Space:
    if isinstance(space, spaces.Dict):
        return spaces.Dict(
            {name: _part_of(box, place) for name, box in space.items() if name != "privileged"}
        )
    return spaces.Box(space.low[place], space.high[place], dtype=space.dtype)

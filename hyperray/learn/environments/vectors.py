"""Another project's own vector environment, made to reset its worlds as training expects."""

from collections.abc import Mapping
from typing import Any

import gymnasium
import numpy as np
from gymnasium.envs.registration import EnvSpec
from gymnasium.vector import AutoresetMode, VectorEnv, VectorWrapper

from hyperray.core.errors import InputError
from hyperray.envs import infos

# An info that marks the worlds whose step was only their reset.
VOID = "void_step"


def make_vector(
    spec: EnvSpec, count: int, mode: AutoresetMode, options: Mapping[str, Any]
) -> VectorEnv[Any, Any, Any]:
    """Through its `vector_entry_point`, which may or may not take an autoreset mode."""
    try:
        env = gymnasium.make_vec(spec, count, "vector_entry_point", autoreset_mode=mode, **options)
    except TypeError as error:
        if "autoreset_mode" not in str(error):
            raise
        env = gymnasium.make_vec(spec, count, "vector_entry_point", **options)
    own = AutoresetMode(env.metadata.get("autoreset_mode", AutoresetMode.NEXT_STEP))
    if own is AutoresetMode.DISABLED:
        env.close()
        raise InputError(f"the vector environment of {spec.id} never resets its worlds")
    return _LateResets(env) if own is AutoresetMode.NEXT_STEP is not mode else env


class _LateResets(VectorWrapper):
    """Next-step autoreset in the form of same-step. Each reset is an episode of one void step."""

    def reset(self, **arguments: Any) -> Any:
        self._waiting = np.zeros(self.num_envs, bool)
        return self.env.reset(**arguments)

    def step(self, actions: Any) -> Any:
        observation, rewards, terminated, truncated, info = self.env.step(actions)
        void, self._waiting = self._waiting, terminated | truncated
        ended = void | self._waiting
        last = infos.as_objects(infos.mapped(lambda array: array[ended], observation), ended)
        info = {"final_obs": last, "final_info": info, VOID: void}
        return observation, rewards, terminated | void, truncated, info

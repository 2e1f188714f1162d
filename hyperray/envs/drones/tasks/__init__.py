"""The bundled tasks."""

from typing import Any

from gymnasium.envs.registration import load_env_creator

from hyperray.envs.drones.env import DroneEnv
from hyperray.envs.drones.task import Task


def make(task: str | Task | type[Task], num_envs: int = 1, **options: Any) -> DroneEnv:
    """The entry point of a registered task. `task` may be "module:class"."""
    chosen: Any = load_env_creator(task) if isinstance(task, str) else task
    return DroneEnv(chosen, num_envs, **options)

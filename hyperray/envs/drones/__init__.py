"""The batched drone environment, and what a new task is made from."""

from hyperray.core.arrays import lookup
from hyperray.envs.drones.draw import Draw
from hyperray.envs.drones.env import DroneEnv
from hyperray.envs.drones.noise import Noise
from hyperray.envs.drones.now import Now
from hyperray.envs.drones.rewards import Reward
from hyperray.envs.drones.settings import Bounds, Drone, Mount, Variation
from hyperray.envs.drones.task import Outcome, Setpoint, Task

__all__ = [
    "Bounds",
    "Draw",
    "Drone",
    "DroneEnv",
    "Mount",
    "Noise",
    "Now",
    "Outcome",
    "Reward",
    "Setpoint",
    "Task",
    "Variation",
    "lookup",
]

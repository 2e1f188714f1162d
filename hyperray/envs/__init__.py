"""Gymnasium environments. Importing this package registers them."""

from hyperray.core.extras import require_extra

require_extra("envs", "hyperray.envs")

from hyperray.envs.batch import BatchEnv
from hyperray.envs.registration import register

__all__ = ["BatchEnv", "register"]

register("Pendulum", "hyperray.envs.small.pendulum:Pendulum", steps=200)
register("Acrobot", "hyperray.envs.small.acrobot:Acrobot", steps=500)
register("AcrobotSwingUp", "hyperray.envs.small.acrobot:Acrobot", steps=500, swing_up=True)
register("Car", "hyperray.envs.small.car:Car", steps=500)
register("CarTrack", "hyperray.envs.small.car:CarTrack", steps=500)
register("Flag", "hyperray.envs.small.flag:Flag", steps=200)
register("Memory", "hyperray.envs.small.memory:Memory", steps=20)
register("Reacher", "hyperray.envs.small.reacher:Reacher", steps=40)
register("ReacherVisual", "hyperray.envs.small.reacher:Reacher", steps=40, visual=True)
register("ReacherMemory", "hyperray.envs.small.reacher:ReacherMemory")
register("Bottleneck", "hyperray.envs.small.bottleneck:Bottleneck", steps=200)
register("Ant", "hyperray.envs.small.ant:Ant", steps=1000)

# Each of these is DroneEnv(task, num_envs), in drones/env.py.
_DRONES = "hyperray.envs.drones.tasks"
register("Hover", f"{_DRONES}:make", task=f"{_DRONES}.hover:Hover")
register("Track", f"{_DRONES}:make", task=f"{_DRONES}.track:Track")
register("MovingGate", f"{_DRONES}:make", task=f"{_DRONES}.moving_gate:MovingGate")
register("TargetFrame", f"{_DRONES}:make", task=f"{_DRONES}.target_frame:TargetFrame")
register("PositionHold", f"{_DRONES}:make", task=f"{_DRONES}.target_frame:PositionHold")
register("Navigate", f"{_DRONES}:make", task=f"{_DRONES}.navigate:Navigate")
register("Localization", f"{_DRONES}:make", task=f"{_DRONES}.localization:Localization")
register("Race", f"{_DRONES}:make", task=f"{_DRONES}.race:Race")
register("Forest", f"{_DRONES}:make", task=f"{_DRONES}.forest:Forest")
register("Land", f"{_DRONES}:make", task=f"{_DRONES}.land:Land")

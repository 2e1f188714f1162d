"""The reward for staying near a target: a constant, less weighted costs."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated

import numpy as np

from hyperray.core.arrays import Array, Arrays
from hyperray.core.checks import one_of
from hyperray.core.settings import Checked, real, record
from hyperray.envs.drones.now import Now, length
from hyperray.envs.drones.task import Setpoint

_Number = Annotated[float, real()]
_TERMS = (
    *("position", "orientation", "linear_velocity", "angular_velocity", "linear_acceleration"),
    *("angular_acceleration", "action", "action_change", "position_integral"),
)


@dataclass(frozen=True, kw_only=True)
class Reward(Checked):
    """`termination` on a crash; otherwise `constant` − `scale` · Σ weight · cost, from `floor` up.

    The costs are of the state before the step.

    Args:
        scale: The factor on the sum of the weighted costs.
        constant: The reward of a step that costs nothing.
        termination: The reward of a crash.
        floor: The least reward of any other step, or None.
        position_cap: The most metres that the position costs, or None.
        position: The weight of the distance from the target, in metres.
        orientation: The weight of 2·acos(1 − |q_z|), which grows with the yaw.
        linear_velocity: The weight of the speed relative to the target, in m/s.
        angular_velocity: The weight of the body rates' length, in rad/s.
        linear_acceleration: The weight of the acceleration, in m/s².
        angular_acceleration: The weight of the angular acceleration, in rad/s².
        action: The weight of the squared differences of the throttles from that of a hover.
        action_change: The weight of the squared change of the action.
        position_integral: The weight of the offset's integral over time, in m·s.
    """

    scale: _Number = 1.0
    constant: _Number = 0.5
    termination: _Number = -100.0
    floor: _Number | None = None
    position_cap: _Number | None = None
    position: _Number = 1.0
    orientation: _Number = 0.1
    linear_velocity: _Number = 0.0
    angular_velocity: _Number = 0.0
    linear_acceleration: _Number = 0.0
    angular_acceleration: _Number = 0.0
    action: _Number = 0.0
    action_change: _Number = 1.0
    position_integral: _Number = 0.0

    def costs(self, before: Now, now: Now, target: Setpoint, every: bool = False) -> Arrays:
        """Those that have a weight, or `every` one. `target` is the one before the step."""
        offset = before.position - target.position
        makers = {
            "position": lambda: np.minimum(length(offset), self.position_cap or np.inf),
            "orientation": lambda: 2 * np.arccos(1 - np.minimum(abs(before.quaternion[:, 3]), 1)),
            "linear_velocity": lambda: length(before.velocity - target.velocity),
            "angular_velocity": lambda: length(before.rates),
            "linear_acceleration": lambda: length(now.velocity - before.velocity) / now.dt,
            "angular_acceleration": lambda: length(now.rates - before.rates) / now.dt,
            "action": lambda: length((now["motors"] + 1) / 2 - now["hover_throttle"][:, None]) ** 2,
            "action_change": lambda: length(now.action - before.action) ** 2,
            "position_integral": lambda: np.sqrt(length(now["position_integral"]) ** 2 + 1e-4),
        }
        return {name: makers[name]() for name in _TERMS if every or getattr(self, name)}  # type: ignore[no-untyped-call]

    def total(self, costs: Arrays, crashed: Array) -> Array:
        reward = self.constant - self.scale * sum(getattr(self, n) * c for n, c in costs.items())
        if self.floor is not None:
            reward = np.maximum(reward, self.floor)
        return np.where(crashed, self.termination, reward)

    def report(self, costs: Arrays) -> Arrays:
        """Each cost, its weighted value and its share of their sum."""
        weighted = {name: getattr(self, name) * cost for name, cost in costs.items()}
        whole = np.maximum(sum(weighted.values()), 1e-12)
        return {
            f"{kind}/{name}": value
            for name, cost in costs.items()
            for kind, value in (
                ("cost", cost),
                ("weighted", weighted[name]),
                ("share", weighted[name] / whole),
            )
        }


_SQUARED = {
    "scale": 0.1,
    "constant": 1.0,
    "termination": 0.0,
    "position": 10.0,
    "action_change": 0.0,
}
REWARDS = {
    "dense": Reward(
        constant=1,
        termination=0,
        floor=0,
        position=1,
        orientation=0.1,
        linear_velocity=0.1,
        angular_velocity=0.01,
        action_change=0.01,
    ),
    "smooth": Reward(),
    "squared": Reward(**_SQUARED, orientation=2.5, linear_velocity=0.05, action=0.1),
    "squared_no_orientation": Reward(**_SQUARED, orientation=0, linear_velocity=1),
    "constant": Reward(constant=1, termination=0, position=0, orientation=0, action_change=0),
}


def chosen_reward(reward: Reward | str) -> Reward:
    if isinstance(reward, Reward | Mapping):
        return record("reward", reward, Reward)
    return REWARDS[one_of("reward", reward, REWARDS)]

"""An executor that builds its policy's input from a state estimate. c/drone.h is its twin."""

import re
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from hyperray.core.checks import real_array
from hyperray.core.errors import InputError
from hyperray.core.poses import rotation_matrices
from hyperray.policy.executor import Executor, Status
from hyperray.policy.graph import Floats
from hyperray.policy.loading import Policy
from hyperray.policy.model import Model

_START_ACTION = 0.32  # a throttle of 0.66

# Where each block is among the known values: position, quaternion, velocities, rotation matrix,
# heading, and then the action history.
_HISTORY = 24
_BLOCKS = {
    "Position": range(3),
    "TrackingPosition": range(3),
    "OrientationQuaternion": range(3, 7),
    "LinearVelocity": range(7, 10),
    "LinearVelocityDelayed(0)": range(7, 10),
    "TrackingLinearVelocity": range(7, 10),
    "AngularVelocity": range(10, 13),
    "AngularVelocityDelayed(0)": range(10, 13),
    "OrientationRotationMatrix": range(13, 22),
    "OrientationWorldZ": range(19, 22),
    "Heading": range(22, _HISTORY),
}


def start_action(model: Model) -> float:
    """What the action history holds after a reset: as in training, 0 for all but motors."""
    match model.environment:
        case {"action": {"command": command}} if command != "motors":
            return 0.0
    return _START_ACTION


def _layout(model: Model) -> object:
    match model.environment.get("observation"):
        case {"state": {"layout": [*blocks]}} if all(isinstance(each, dict) for each in blocks):
            return ".".join(str(block.get("name")) for block in blocks)
        case text:
            return text


def input_plan(model: Model) -> tuple[list[int], int]:
    """Each input value's place among the known values, and the depth of the action history."""
    layout, graph = _layout(model), model.network.graph
    if len(graph.inputs) > 1 or graph.inputs[0].dtype != "float32":
        raise InputError(f"the drone wrapper builds one state vector, not {[*model.inputs]}")
    if not isinstance(layout, str) or graph.output.shape != (4,):
        raise InputError("the drone wrapper needs an observation layout string and four actions")
    picks, depth = list[int](), 1
    for block in map(str.strip, layout.split(".")):
        if history := re.fullmatch(r"ActionHistory\((\d{1,4})\)", block):
            depth = max(depth, int(history[1]))
            picks += range(_HISTORY, _HISTORY + 4 * int(history[1]))
        elif block in _BLOCKS:
            picks += _BLOCKS[block]
        else:
            raise InputError(
                f"the drone wrapper cannot build the block {block[:80]!r}; "
                f"it builds {', '.join(_BLOCKS)} and ActionHistory(n)"
            )
    if (shape := graph.inputs[0].value.shape) != (len(picks),):
        raise InputError(f"the layout has {len(picks)} values, but the network takes {shape}")
    return picks, depth


class DroneExecutor:
    """An `Executor` that builds a drone policy's input from a state estimate.

    Args:
        policy: A policy whose checkpoint states its observation layout.
        interval: The seconds between control steps.
        **options: Those of `Executor`.
    """

    def __init__(self, policy: Policy, interval: float, **options: Any) -> None:
        self._picks, self._depth = input_plan(policy._model)
        self._start = start_action(policy._model)
        self.executor = Executor(policy, interval, **options)
        self.reset()

    def reset(self) -> None:
        """Forget the timing, the policy's memory and the action history."""
        self.executor.reset()
        self._history = np.full((self._depth, 4), self._start)  # newest first
        self._action: ArrayLike = self._history[0].copy()
        self._averaged = 0  # how many actions the newest slot is the mean of

    def __call__(
        self,
        time_ns: int,
        position: ArrayLike,
        quaternion: ArrayLike,
        linear_velocity: ArrayLike,
        angular_velocity: ArrayLike,
        previous_action: ArrayLike | None = None,
    ) -> tuple[Floats | None, Status]:
        """The current (4,) action, which is None after an error, and the status.

        Args:
            time_ns: The time in nanoseconds.
            position: (3,) metres in the world frame, minus the set point's.
            quaternion: (w, x, y, z), from body to world.
            linear_velocity: (3,) m/s in the world frame, minus the set point's.
            angular_velocity: (3,) rad/s in the body frame.
            previous_action: (4,), what the drone last got; by default the last action from here.
        """
        given = {
            "position": (position, 3),
            "quaternion": (quaternion, 4),
            "linear_velocity": (linear_velocity, 3),
            "angular_velocity": (angular_velocity, 3),
            "previous_action": (self._action if previous_action is None else previous_action, 4),
        }
        p, q, v, rates, previous = (
            real_array(name, values, (size,), np.float64, finite=False)
            for name, (values, size) in given.items()
        )
        if not np.isfinite(np.concatenate([p, q, v, rates, previous])).all() or not q.any():
            return None, Status("bad_observation")
        q = q / np.linalg.norm(q)
        rotation = rotation_matrices(q[None])[0]
        level = np.linalg.norm(rotation[:2, 0])
        heading = np.zeros(2) if level < 0.01 else rotation[:2, 0] / level
        history = np.roll(self._history, 0 if self._averaged else 1, axis=0)
        history[0] = (history[0] * self._averaged + previous) / (self._averaged + 1)
        known = np.concatenate([p, q, v, rates, rotation.ravel(), heading, history.ravel()])
        action, status = self.executor(time_ns, known[self._picks])
        if action is not None:
            self._history, self._action = history, action.copy()
            self._averaged = 0 if status.step == "native" else self._averaged + 1
        return action, status

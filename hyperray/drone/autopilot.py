"""RAPTOR, a small recurrent policy that flies any airframe without knowing its parameters."""

import functools
import importlib.util
from dataclasses import dataclass
from pathlib import Path
from typing import Any, ClassVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from hyperray.core.arrays import Array, ArrayRecord, Arrays
from hyperray.core.errors import InputError
from hyperray.core.extras import require_extra
from hyperray.core.poses import rotation_matrices
from hyperray.core.selection import select
from hyperray.drone.multirotor import (
    BODY_RATES,
    POSITION,
    QUATERNION,
    VELOCITY,
    Multirotor,
    motor_driven,
    target,
)
from hyperray.policy.checkpoint import Checkpoint, read_checkpoint
from hyperray.policy.network import Network

_YAW_SPEED, _MAX_YAW_LEAD = 1.0, 0.25


@functools.cache
def raptor_checkpoint() -> Checkpoint:
    require_extra("autopilot", "the autopilot")
    package: Any = importlib.util.find_spec("foundation_policy")
    return read_checkpoint(Path(package.origin).parent / "blob/checkpoint.h5")


@dataclass
class AutopilotMemory(ArrayRecord):
    episodes: Array  # each drone's episode and step at the last call, which show a reset
    steps: Array
    yaw: Array  # the heading that the network is steered to
    hidden: Arrays  # by recurrent layer

    prefixes: ClassVar = {"hidden": "hidden."}


class Autopilot:
    """Flies drones to set points with the learned RAPTOR policy. Call `actions` once a step.

    It needs the extra `autopilot`. Its memory of a drone starts afresh when that drone is reset.

    Args:
        drones: Quadrotors whose `command` is "motors".
    """

    def __init__(self, drones: Multirotor) -> None:
        self._drones = motor_driven(drones)
        if (rotors := drones.airframe.rotors) != 4:
            raise InputError(f"the autopilot flies four rotors, not {rotors}")
        self._network = Network(raptor_checkpoint())
        count, hidden = drones.count, self._network.initial_hidden(drones.count)
        self._memory = AutopilotMemory(np.full(count, -1), drones.steps, np.zeros(count), hidden)

    def actions(
        self, position: ArrayLike, *, velocity: ArrayLike = (0.0, 0.0, 0.0), yaw: ArrayLike = 0.0
    ) -> NDArray[np.float32]:
        """(N, 4) motor actions for the next step.

        Args:
            position: The set point in the world, in metres: (3,) or (N, 3).
            velocity: Its velocity in m/s: (3,) or (N, 3).
            yaw: The heading in radians: one number, or (N,).
        """
        drones, count, memory = self._drones, self._drones.count, self._memory
        state = np.nan_to_num(drones._storage.read("state")).clip(-1e5, 1e5)
        offset = state[:, POSITION] - target("position", position, count, 3)
        lag = state[:, VELOCITY] - target("velocity", velocity, count, 3)
        wanted = target("yaw", yaw, count)
        rotation = rotation_matrices(state[:, QUATERNION])
        heading = np.arctan2(rotation[:, 1, 0], rotation[:, 0, 0])
        # Reseeding can repeat an episode's number.
        fresh = (drones.episodes != memory.episodes) | (drones.steps < memory.steps)
        memory.episodes, memory.steps = drones.episodes, drones.steps
        if not (chosen := select(fresh)).empty:
            chosen.put(memory.yaw, chosen.of(heading))
            for layer, start in self._network.initial_hidden(1).items():
                chosen.put(memory.hidden[layer], start)
        reach = _YAW_SPEED * drones.dt
        steered = memory.yaw + _wrapped(wanted - memory.yaw).clip(-reach, reach)
        memory.yaw = heading + _wrapped(steered - heading).clip(-_MAX_YAW_LEAD, _MAX_YAW_LEAD)
        half, zeros = memory.yaw / 2, np.zeros_like(memory.yaw)
        back = rotation_matrices(np.column_stack([np.cos(half), zeros, zeros, -np.sin(half)]))
        blocks = [
            np.matvec(back, offset).clip(-1, 1),
            (back @ rotation).reshape(count, 9),
            np.matvec(back, lag).clip(-2, 2),
            state[:, BODY_RATES],
            drones._storage.read("last_action"),
        ]
        seen = np.hstack(blocks, dtype=np.float32)
        actions, memory.hidden = self._network([seen], memory.hidden)
        return actions.clip(-1, 1)


def _wrapped(angle: Array) -> Array:
    return (angle + np.pi) % (2 * np.pi) - np.pi

"""A geometric tracking controller: from where each drone should be to its motor actions."""

from typing import cast

import numpy as np
from numpy.typing import ArrayLike, NDArray

from hyperray.drone.multirotor import Multirotor, motor_driven, target


class Controller:
    """Flies drones to set points or along trajectories; its gains follow from the airframe.

    It keeps no memory, so it needs no reset. Position sets the thrust vector, the thrust vector and
    the heading set the body rates, and those set each rotor's thrust.

    Args:
        drones: Drones whose `command` is "motors".
    """

    def __init__(self, drones: Multirotor) -> None:
        self._drones = motor_driven(drones)

    def actions(
        self,
        position: ArrayLike,
        *,
        velocity: ArrayLike = (0.0, 0.0, 0.0),
        acceleration: ArrayLike = (0.0, 0.0, 0.0),
        yaw: ArrayLike = 0.0,
        yaw_rate: ArrayLike = 0.0,
    ) -> NDArray[np.float32]:
        """(N, rotors) motor actions for the next step.

        Args:
            position: The set point in the world, in metres: (3,) or (N, 3).
            velocity: Its velocity in m/s: (3,) or (N, 3).
            acceleration: Its acceleration in m/s²: (3,) or (N, 3).
            yaw: The heading in radians: one number, or (N,).
            yaw_rate: The heading's rate in rad/s: one number, or (N,).
        """
        count, storage = self._drones.count, self._drones._storage
        targets = storage.engine.blank((count, 11), np.float32)
        actions = storage.engine.empty((count, storage.features.rotors), np.float32)
        targets[:, :3] = target("position", position, count, 3)
        targets[:, 3:6] = target("velocity", velocity, count, 3)
        targets[:, 6:9] = target("acceleration", acceleration, count, 3)
        targets[:, 9] = target("yaw", yaw, count)
        targets[:, 10] = target("yaw_rate", yaw_rate, count)
        storage.run("control", targets=targets, actions=actions)
        return cast("NDArray[np.float32]", actions)

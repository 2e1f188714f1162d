"""The baseline estimator, which integrates the IMU and looks at no frame."""

import numpy as np

from hyperray.core.arrays import Array
from hyperray.core.poses import rotation_matrices
from hyperray.core.rigid import IDENTITY_POSE, multiply
from hyperray.envs.localization.calibration import Calibration


class DeadReckoning:
    """The baseline estimator, which integrates the IMU and looks at no frame.

    It starts level and at rest. A subclass may correct `pose` and `velocity` between updates.

    Args:
        calibration: The flight's calibration.
        frame: The first frame, which it ignores.
    """

    def __init__(self, calibration: Calibration, frame: Array | None = None) -> None:
        self.calibration = calibration
        self.pose, self.velocity = np.array(IDENTITY_POSE), np.zeros(3)

    def update(self, accelerometer: Array, gyro: Array, frame: Array | None = None) -> None:
        """Integrate one IMU sample.

        Args:
            accelerometer: (3,) specific force in the body frame, in m/s².
            gyro: (3,) angular velocity in the body frame, in rad/s.
            frame: A frame, which it ignores.
        """
        dt, turn = self.calibration.dt, self.pose[3:]
        turn = turn + multiply(turn, np.array([0.0, *gyro])) * dt / 2
        turn /= np.linalg.norm(turn)
        push = rotation_matrices(turn) @ accelerometer - (0, 0, self.calibration.gravity)
        before, self.velocity = self.velocity, self.velocity + push * dt
        self.pose = np.concatenate([self.pose[:3] + (before + self.velocity) * dt / 2, turn])

"""The baseline estimator, which integrates the IMU and looks at no frame."""

import numpy as np

from hyperray.core.arrays import Array
from hyperray.core.poses import rotation_matrices
from hyperray.core.rigid import IDENTITY_POSE, multiply
from hyperray.envs.localization.calibration import Calibration


class DeadReckoning:
    """Starts level and at rest. A subclass may correct `pose` and `velocity` between updates."""

    def __init__(self, calibration: Calibration, frame: Array | None = None) -> None:
        self.calibration = calibration
        self.pose, self.velocity = np.array(IDENTITY_POSE), np.zeros(3)

    def update(self, accelerometer: Array, gyro: Array, frame: Array | None = None) -> None:
        dt, turn = self.calibration.dt, self.pose[3:]
        turn = turn + multiply(turn, np.array([0.0, *gyro])) * dt / 2
        turn /= np.linalg.norm(turn)
        push = rotation_matrices(turn) @ accelerometer - (0, 0, self.calibration.gravity)
        before, self.velocity = self.velocity, self.velocity + push * dt
        self.pose = np.concatenate([self.pose[:3] + (before + self.velocity) * dt / 2, turn])

"""What an estimator may know about its sensors."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from hyperray.camera.camera import Camera
from hyperray.core.arrays import to_host
from hyperray.core.checks import whole_number
from hyperray.core.errors import InputError
from hyperray.core.poses import Floats
from hyperray.core.rigid import optical
from hyperray.drone.airframes import GRAVITY
from hyperray.drone.imu import Imu, chosen_imu
from hyperray.envs.batch import batch_of
from hyperray.envs.drones.env import DroneEnv


@dataclass(frozen=True)
class Calibration:
    """An exact calibration. The IMU sits at the body's origin, with axes forward, left and up.

    Args:
        camera: The camera's size and lens.
        camera_to_body: (4, 4), from camera axes that point right, down and forward.
        imu: The IMU's errors, for each sample.
        dt: The seconds between IMU samples.
        frame_every: The samples between frames.
        gravity: In m/s², which is 9.81.
    """

    camera: Camera
    camera_to_body: Floats
    imu: Imu
    dt: float
    frame_every: int
    gravity: float = GRAVITY

    @classmethod
    def of(cls, env: object, world: int = 0) -> Self:
        """The calibration of a world's present episode.

        Args:
            env: A single or a vector drone environment.
            world: The world's index.
        """
        batch = batch_of(env) or env
        if not isinstance(batch, DroneEnv):
            raise InputError(f"a calibration is of a drone environment, not {type(batch).__name__}")
        batch._require_started("Calibration.of")
        settings = batch.settings
        drone = whole_number("world", world, 0, batch.num_envs - 1) * batch.agents
        optics = batch._state.episode.optics.map(lambda array: to_host(array[drone]))
        mounts, camera = optics.mounts, settings.camera
        if len(mounts) > 1:
            raise InputError(f"a calibration is of one camera, not {len(mounts)}")
        if camera.fov:
            camera = Camera(camera.width, camera.height, float(optics.fov[0]))
        imu = chosen_imu(settings.imu or Imu(), settings.dt)
        return cls(camera, optical(np.array(mounts[0])), imu, batch.dt, settings.frame_every)

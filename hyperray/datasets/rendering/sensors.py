"""A recipe's cameras and IMU."""

from pathlib import Path
from typing import NamedTuple

import numpy as np

from hyperray.camera.camera import Camera
from hyperray.camera.choices import chosen_rig
from hyperray.camera.rig import Rig, RigCamera, RigImu, upright_turn
from hyperray.camera.shutter import Shutter
from hyperray.core.errors import InputError
from hyperray.core.poses import Floats
from hyperray.core.rigid import IDENTITY_POSE
from hyperray.datasets.formats import FORMATS
from hyperray.datasets.recipe import Recipe
from hyperray.datasets.samples import SENSOR_DEPTH
from hyperray.render.outputs import FLOW_OUTPUTS

MAX_TIME_SHIFT = 0.5

_USUAL_FPS = 20.0
# The figures of the ADIS16448 in the EuRoC calibration.
_USUAL_IMU = RigImu(
    gyroscope_noise_density=1.6968e-4,
    gyroscope_random_walk=1.9393e-5,
    accelerometer_noise_density=2e-3,
    accelerometer_random_walk=3e-3,
)


class Sensors(NamedTuple):
    """Mounts are on the rig's own body, whose pose on the drone or trace is `turn`."""

    cameras: dict[str, RigCamera]
    imu: RigImu
    turn: Floats
    fps: float


def chosen_sensors(recipe: Recipe, raw: bool) -> Sensors:
    """Unless `raw`, the cameras are changed to those that the format's readers assume."""
    rig = _rig(recipe)
    if recipe.blur or recipe.rolling:
        rig = rig.replace(shutter=Shutter(recipe.blur, readout=recipe.rolling))
    outputs = set(recipe.outputs or ())
    for name, sensor in rig.items():
        if abs(sensor.time_shift) > MAX_TIME_SHIFT:
            raise InputError(f"the time shift of {name} is past the limit of {MAX_TIME_SHIFT} s")
        if SENSOR_DEPTH in outputs and sensor.camera.model != "pinhole":
            raise InputError(f"{SENSOR_DEPTH} needs a pinhole, not a {sensor.camera.model} lens")
        if outputs & FLOW_OUTPUTS and sensor.camera.model == "lidar":
            raise InputError("a lidar has no flow")
    calibrated = recipe.rig is not None and not isinstance(recipe.rig, Rig)
    upright = calibrated and recipe.trace is None if recipe.upright is None else recipe.upright
    return Sensors(
        dict(rig) if raw else FORMATS[recipe.format].assumed_cameras(dict(rig)),
        next(iter(rig.imus.values()), _USUAL_IMU),
        upright_turn(rig) if upright else np.array(IDENTITY_POSE),
        recipe.fps or (_USUAL_FPS if recipe.rig is None else next(iter(rig.values())).rate),
    )


def _rig(recipe: Recipe) -> Rig:
    if recipe.camera is None and not isinstance(recipe.rig, Rig):
        path, size = recipe.rig, None if recipe.size is None else str(recipe.size)
        usual = Camera(*FORMATS[recipe.format].usual_camera)
        return chosen_rig(Path(path) if path else None, recipe.lens, size, recipe.fov, usual)
    given = [
        key for key in ("camera", "rig", "size", "fov", "lens") if getattr(recipe, key) is not None
    ]
    if len(given) > 1:
        raise InputError(f"{given[0]} says all about the lens, so it cannot go with {given[1]}")
    rig = Rig({"cam0": recipe.camera}) if recipe.camera else recipe.rig
    if not isinstance(rig, Rig) or not rig:
        raise InputError("the rig has no camera")
    return rig

"""A recipe's cameras and IMU, and how a manifest describes them."""

import dataclasses
from pathlib import Path
from typing import NamedTuple

import numpy as np

from hyperray.camera.camera import Camera, lens_of
from hyperray.camera.choices import chosen_rig
from hyperray.camera.lenses import ScanPattern
from hyperray.camera.rig import IMU_NOISE, Rig, RigCamera, RigImu, upright_turn
from hyperray.camera.shutter import Shutter
from hyperray.core.errors import InputError
from hyperray.core.poses import Floats
from hyperray.core.rigid import IDENTITY_POSE
from hyperray.datasets.recipe import SENSOR_DEPTH, Recipe
from hyperray.datasets.rectification import rectified
from hyperray.datasets.storage.manifest import Json
from hyperray.render.outputs import FLOW_OUTPUTS

MAX_TIME_SHIFT = 0.5

_USUAL_CAMERA = Camera(256, 256, 80)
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
        dict(rig) if raw else _as_assumed(dict(rig), recipe.format),
        next(iter(rig.imus.values()), _USUAL_IMU),
        upright_turn(rig) if upright else np.array(IDENTITY_POSE),
        recipe.fps or (_USUAL_FPS if recipe.rig is None else next(iter(rig.values())).rate),
    )


def _as_assumed(cameras: dict[str, RigCamera], format: str) -> dict[str, RigCamera]:
    """Their readers know no time shifts: EuRoC's stamps are the IMU's, and KITTI's are shared."""
    if format not in ("euroc", "kitti"):
        return cameras
    shift = next(iter(cameras.values())).time_shift if format == "kitti" else 0.0
    cameras = {name: dataclasses.replace(item, time_shift=shift) for name, item in cameras.items()}
    is_rectified = format == "kitti" and all(c.camera.model == "pinhole" for c in cameras.values())
    return rectified(cameras) if is_rectified else cameras


def _rig(recipe: Recipe) -> Rig:
    if recipe.camera is None and not isinstance(recipe.rig, Rig):
        path, size = recipe.rig, None if recipe.size is None else str(recipe.size)
        return chosen_rig(
            Path(path) if path else None, recipe.lens, size, recipe.fov, _USUAL_CAMERA
        )
    given = [
        key for key in ("camera", "rig", "size", "fov", "lens") if vars(recipe)[key] is not None
    ]
    if len(given) > 1:
        raise InputError(f"{given[0]} says all about the lens, so it cannot go with {given[1]}")
    rig = Rig({"cam0": recipe.camera}) if recipe.camera else recipe.rig
    if not isinstance(rig, Rig) or not rig:
        raise InputError("the rig has no camera")
    return rig


def lens_label(camera: Camera) -> Json:
    """What each sample says of its lens."""
    is_lidar = camera.model == "lidar"
    return {
        "model": camera.model,
        "width": camera.width,
        "height": camera.height,
        "K": None if is_lidar else camera.K.tolist(),
        "distortion": [] if is_lidar else list(camera.distortion),
    }


def describe_camera(sensor: RigCamera) -> Json:
    entry = lens_label(sensor.camera) | {
        "mount": sensor.pose.tolist(),
        "time_shift": sensor.time_shift,
        "shutter": dataclasses.asdict(sensor.shutter) if sensor.shutter else None,
    }
    if isinstance(lens := lens_of(sensor.camera), ScanPattern):
        # A grid needs only its first row and column.
        turns, rises = lens.azimuths, lens.elevations
        is_grid = (turns == turns[:1]).all() and (rises == rises[:, :1]).all()
        turns, rises = (turns[0], rises[:, 0]) if is_grid else (turns, rises)
        entry |= {"azimuths": turns.tolist(), "elevations": rises.tolist()}
    elif lens.model == "fisheye":
        entry["fov"] = round(2 * float(np.degrees(vars(lens)["max_angle"])), 9)
    return entry


def described_camera(entry: Json) -> Camera:
    size = entry["width"], entry["height"]
    if entry["model"] == "lidar":
        return Camera.lidar(entry["azimuths"], entry["elevations"])
    if entry["model"] == "equirectangular":
        return Camera.equirectangular(*size)
    if entry["model"] == "fisheye":
        return Camera.fisheye(*size, entry["K"], entry["distortion"], fov=entry["fov"])
    return Camera.calibrated(entry["model"], *size, entry["K"], entry["distortion"])


def describe_imu(imu: RigImu) -> Json:
    noise = {name: getattr(imu, name) for name in IMU_NOISE}
    return {"mount": imu.pose.tolist(), "rate": imu.rate, **noise}

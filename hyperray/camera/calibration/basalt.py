"""Basalt's calibration.json."""

import numpy as np

from hyperray.camera.calibration.documents import Document
from hyperray.camera.calibration.fields import Fields
from hyperray.camera.calibration.models import spelling
from hyperray.camera.calibration.mounts import Sensors, on_imu
from hyperray.camera.clock import SECOND
from hyperray.camera.rig import IMU_NOISE, RigCamera, RigImu
from hyperray.core.errors import InputError
from hyperray.core.poses import checked_poses
from hyperray.core.rigid import IDENTITY_POSE

_NOISE = ("gyro_noise_std", "gyro_bias_std", "accel_noise_std", "accel_bias_std")
_POSE = ("px", "py", "pz", "qw", "qx", "qy", "qz")


def read(document: Document) -> Sensors:
    fields = document.fields.section("value0")
    if "T_imu_cam" not in fields:
        return {}
    lenses, poses = fields.sections("intrinsics"), fields.sections("T_imu_cam")
    if len(poses) != len(lenses):
        raise InputError(f"it has {len(lenses)} intrinsics, but {len(poses)} of T_imu_cam")
    sizes = fields.numbers("resolution", count=2 * len(lenses)).reshape(-1, 2)
    time_shift = fields.number("cam_time_offset_ns", default=0) / SECOND
    sensors: Sensors = {"imu0": _imu(fields)} if "imu_update_rate" in fields else {}
    for number, (lens, pose, size) in enumerate(zip(lenses, poses, sizes, strict=True)):
        model = spelling("basalt", lens.text("camera_type"))
        camera = model.camera(size, model.named_values(lens.section("intrinsics")))
        optical = checked_poses([pose.number(key) for key in _POSE], "T_imu_cam")[0]
        sensors[f"cam{number}"] = RigCamera(camera, on_imu(optical), time_shift=time_shift)
    return sensors


def _imu(fields: Fields) -> RigImu:
    """Its densities are by axis, and ours are the largest of each."""
    noise = {
        ours: fields.numbers(key).max(initial=0)
        for ours, key in zip(IMU_NOISE, _NOISE, strict=True)
    }
    return RigImu(np.array(IDENTITY_POSE), rate=fields.number("imu_update_rate"), **noise)

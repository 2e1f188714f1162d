"""The settings of VINS-Mono and VINS-Fusion, and their camera files, which are camodocal's."""

import math

import numpy as np

from hyperray.camera.calibration.documents import MAX_BYTES, Document
from hyperray.camera.calibration.fields import Fields, rigid_pose
from hyperray.camera.calibration.models import spelling
from hyperray.camera.calibration.mounts import Sensors, on_camera, on_imu
from hyperray.camera.camera import Camera
from hyperray.camera.rig import IMU_NOISE, RigCamera, RigImu
from hyperray.camera.user_files import reading
from hyperray.core.files import as_path
from hyperray.core.rigid import IDENTITY_POSE, compose, invert

_NOISE = ("gyr_n", "gyr_w", "acc_n", "acc_w")
_NO_EXTRINSICS = 2  # of estimate_extrinsic


def read(document: Document) -> Sensors:
    fields = document.fields
    if "cam0_calib" in fields:
        numbers = range(2 if fields.number("num_of_cam", default=1) > 1 else 1)
        cameras = [_named_camera(document, f"cam{number}_calib") for number in numbers]
    elif "projection_parameters" in fields and fields.has("extrinsicRotation", "acc_n"):
        cameras = [_camera(fields)]
    else:
        return {}
    if len(cameras) == 1 and fields.number("estimate_extrinsic", default=0) == _NO_EXTRINSICS:
        return {"cam0": RigCamera(cameras[0])}
    if "cam0_calib" in fields:
        poses = [fields.transform(f"body_T_cam{number}") for number in range(len(cameras))]
    else:
        turn = fields.numbers("extrinsicRotation", count=9).reshape(3, 3)
        shift = fields.numbers("extrinsicTranslation", count=3)
        poses = [rigid_pose("extrinsicRotation", np.c_[turn, shift])]
    has_imu = "imu" not in fields or fields.flag("imu")
    sensors: Sensors = {"imu0": _imu(fields)} if has_imu else {}
    for number, (camera, pose) in enumerate(zip(cameras, poses, strict=True)):
        mount = on_imu(pose) if has_imu else on_camera(compose(invert(poses[0]), pose))
        sensors[f"cam{number}"] = RigCamera(
            camera, mount, time_shift=fields.number("td", default=0)
        )
    return sensors


def read_camera(document: Document) -> Sensors:
    fields = document.fields
    is_camera = "projection_parameters" in fields or (
        "model_type" in fields and "image_width" in fields
    )
    return {"": RigCamera(_camera(fields))} if is_camera else {}


def _named_camera(document: Document, key: str) -> Camera:
    file = document.file.parent / as_path(key, document.fields.text(key).lstrip("/"))
    with reading(file, MAX_BYTES):
        return _camera(Document(file, is_alone=True).fields)


def _camera(fields: Fields) -> Camera:
    model = spelling("vins", fields.text("model_type") if "model_type" in fields else "MEI")
    groups = ("projection_parameters", "distortion_parameters", "mirror_parameters")
    projection, distortion, mirror = map(fields.section, groups)
    return model.camera(fields.size(), model.named_values(projection | distortion | mirror))


def _imu(fields: Fields) -> RigImu:
    """VINS takes these as each sample's deviation, and names no rate, so ours is assumed."""
    scale = 1 / math.sqrt(RigImu().rate)
    noise = {ours: scale * fields.number(key) for ours, key in zip(IMU_NOISE, _NOISE, strict=True)}
    return RigImu(np.array(IDENTITY_POSE), **noise)

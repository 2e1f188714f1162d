"""Kalibr's camchain and IMU files, and EuRoC's sensor.yaml."""

import re

import numpy as np

from hyperray.camera.axes import frame_turn
from hyperray.camera.calibration.documents import Document
from hyperray.camera.calibration.fields import Fields
from hyperray.camera.calibration.models import opencv_camera, spelling
from hyperray.camera.calibration.mounts import Sensors, on_imu
from hyperray.camera.rig import DEFAULT_RATE, IMU_NOISE, RigCamera, RigImu
from hyperray.core.errors import InputError
from hyperray.core.poses import Floats
from hyperray.core.rigid import IDENTITY_POSE, compose, invert

_RADTAN = ("radtan", "radial-tangential", "plumb_bob")


def read(document: Document) -> Sensors:
    fields = document.fields
    if "intrinsics" in fields or fields.word("sensor_type", default="") == "camera":
        return {_euroc_name(document, "cam"): _mounted(fields, on_imu(fields.transform("T_BS")))}
    if fields.has(*IMU_NOISE):
        return {_euroc_name(document, "imu"): _imu(fields)}
    return _chain(fields)


def _euroc_name(document: Document, kind: str) -> str:
    """A sensor is named by its folder, or else by its file."""
    file = document.file
    folder = file.absolute().parent.name
    if not document.is_alone and file.name == "sensor.yaml":
        return re.sub(r"\W", "_", folder)
    names = (name.lower() for name in (file.stem, folder))
    return next((name for name in names if re.fullmatch(kind + r"\d+", name)), f"{kind}0")


def _chain(root: Fields) -> Sensors:
    names = [name for name in root if re.fullmatch(r"(cam|imu)\d{1,4}", name)]
    sensors: Sensors = {}
    optical = None  # the pose of the last camera's optical frame in the body
    for name in sorted(names, key=lambda name: int(name[3:])):
        fields = root.section(name)
        try:
            if name.startswith("imu"):
                sensors[name] = _imu(fields)
                continue
            follows = optical is None or f"cam{int(name[3:]) - 1}" in sensors
            optical = _chained(fields, optical, follows)
            sensors[name] = _mounted(fields, on_imu(optical))
        except InputError as error:
            raise InputError(f"{name}: {error}") from None
    return sensors


def _chained(fields: Fields, previous: Floats | None, follows: bool) -> Floats:
    if "T_cam_imu" in fields:
        return invert(fields.transform("T_cam_imu"))
    if "T_imu_cam" in fields:
        return fields.transform("T_imu_cam")
    if previous is None:
        return invert(frame_turn("optical"))
    if "T_cn_cnm1" not in fields:
        raise InputError("it needs T_cam_imu, T_imu_cam or T_cn_cnm1")
    if not follows:
        raise InputError("T_cn_cnm1 refers to the camera before, which is missing")
    return compose(previous, invert(fields.transform("T_cn_cnm1")))


def _mounted(fields: Fields, mount: Floats) -> RigCamera:
    name = fields.word("camera_model", default="pinhole")
    other = None if name == "pinhole" else spelling("kalibr", name, "camera")
    model, size = fields.word("distortion_model"), fields.numbers("resolution", count=2)
    keys = ("distortion_coeffs", "distortion_coefficients")
    distortion = np.zeros(0) if model == "none" else fields.numbers(*keys)
    if other:  # its own parameters come first among the intrinsics
        intrinsics = fields.numbers("intrinsics", count=other.parameters.index("cy") + 1)
        room = len(other.parameters) - len(intrinsics)
        if model != "none" and (model not in _RADTAN or len(distortion) not in (0, room)):
            raise InputError(
                f"the {name} camera model does not take {len(distortion)} coefficients of {model}"
            )
        camera = other.camera(size, np.concatenate([intrinsics, distortion]))
    else:
        camera = opencv_camera(size, fields.numbers("intrinsics", count=4), model, distortion)
    rate = fields.number("rate_hz", default=DEFAULT_RATE)
    return RigCamera(
        camera, mount, rate=rate, time_shift=fields.number("timeshift_cam_imu", default=0)
    )


def _imu(fields: Fields) -> RigImu:
    if "T_BS" in fields:
        pose = fields.transform("T_BS")
    else:
        pose = invert(fields.transform("T_i_b")) if "T_i_b" in fields else np.array(IDENTITY_POSE)
    noise = {name: fields.number(name) for name in IMU_NOISE}
    return RigImu(pose, rate=fields.number("update_rate", "rate_hz"), **noise)

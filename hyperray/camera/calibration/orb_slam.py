"""The settings of ORB-SLAM3, in its present form and in the older one that ORB-SLAM2 has too."""

import numpy as np

from hyperray.camera.calibration.documents import Document
from hyperray.camera.calibration.fields import Fields
from hyperray.camera.calibration.models import opencv_camera, spelling
from hyperray.camera.calibration.mounts import (
    Sensors,
    guessed_size,
    on_camera,
    on_imu,
    rectified_pose,
)
from hyperray.camera.camera import Camera
from hyperray.camera.rig import DEFAULT_RATE, IMU_NOISE, RigCamera, RigImu
from hyperray.core.poses import Floats
from hyperray.core.rigid import IDENTITY_POSE, compose, invert

_NOISE = ("IMU.NoiseGyro", "IMU.GyroWalk", "IMU.NoiseAcc", "IMU.AccWalk")
_IMU_POSE = ("IMU.T_b_c1", "Tbc")


def read(document: Document) -> Sensors:
    fields = document.fields
    if not fields.has("Camera1.fx", "Camera.fx"):
        return {}
    cameras = _raw_pair(fields) if "LEFT.K" in fields else _cameras(document)
    rate = fields.number("Camera.fps", default=0) or DEFAULT_RATE
    body = fields.transform(*_IMU_POSE) if fields.has(*_IMU_POSE) else None
    sensors: Sensors = {}
    for number, (camera, pose) in enumerate(cameras):
        mount = on_camera(pose) if body is None else on_imu(compose(body, pose))
        sensors[f"cam{number}"] = RigCamera(camera, mount, rate=rate)
    if body is not None:
        noise = {ours: fields.number(key) for ours, key in zip(IMU_NOISE, _NOISE, strict=True)}
        sensors["imu0"] = RigImu(
            np.array(IDENTITY_POSE), rate=fields.number("IMU.Frequency"), **noise
        )
    return sensors


def _cameras(document: Document) -> list[tuple[Camera, Floats]]:
    """Each with the pose of its optical frame in the first one's."""
    fields = document.fields
    model = spelling(
        "orb-slam", fields.text("Camera.type") if "Camera.type" in fields else "PinHole"
    )
    prefix = "Camera1." if "Camera1.fx" in fields else "Camera."
    values = model.named_values(fields, prefix)
    if "Camera.width" in fields:
        size = np.array([fields.number("Camera.width"), fields.number("Camera.height")])
    else:
        size = guessed_size(values[2], values[3], document.file, "Camera.width and Camera.height")
    first = model.camera(size, values), np.array(IDENTITY_POSE)
    if "Camera2.fx" in fields and fields.has("Stereo.T_c1_c2", "Tlr"):
        second = model.camera(size, model.named_values(fields, "Camera2."))
        return [first, (second, fields.transform("Stereo.T_c1_c2", "Tlr"))]
    baseline = fields.number("Stereo.b", default=fields.number("Camera.bf", default=0) / values[0])
    # A depth camera's baseline only stands for its precision.
    is_pinhole = first[0].model == "pinhole"
    if baseline and is_pinhole and not fields.has("RGBD.DepthMapFactor", "DepthMapFactor"):
        return [first, (first[0], np.array([baseline, *IDENTITY_POSE[1:]]))]
    return [first]


def _raw_pair(fields: Fields) -> list[tuple[Camera, Floats]]:
    """The cameras whose images ORB-SLAM takes, and rectifies itself."""
    sides = ("LEFT.", "RIGHT.")
    poses = [rectified_pose(fields, (f"{side}R",), (f"{side}P",)) for side in sides]
    cameras = []
    for side, pose in zip(sides, poses, strict=True):
        size = np.array([fields.number(f"{side}width"), fields.number(f"{side}height")])
        K, distortion = fields.numbers(f"{side}K", count=9), fields.numbers(f"{side}D")
        camera = opencv_camera(size, K, "plumb_bob", distortion)
        cameras.append((camera, compose(invert(poses[0]), pose)))
    return cameras

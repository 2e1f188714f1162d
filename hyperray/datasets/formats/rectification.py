"""The cameras that KITTI's readers assume: no distortion, and a stereo pair whose rows match.

Frames are rendered through these cameras, so nothing is resampled and every label stays exact.
"""

import dataclasses
import warnings

import numpy as np

from hyperray.camera.axes import poses_of
from hyperray.camera.camera import Camera
from hyperray.camera.rig import RigCamera
from hyperray.core.poses import Floats, rotation_matrices

# A camera is turned to match the others only if the cosine of that turn is at least this: 30°.
_LEAST_COSINE = np.cos(np.pi / 6)


def rectified(cameras: dict[str, RigCamera]) -> dict[str, RigCamera]:
    """All that face as the first two do get the first one's lens, and axes along their baseline."""
    cameras = {
        name: dataclasses.replace(sensor, camera=_undistorted(sensor.camera))
        for name, sensor in cameras.items()
    }
    if len(cameras) < 2:
        return cameras
    (left_name, left), (right_name, right), *_ = cameras.items()
    axes = _shared_axes(left, right)
    if axes is None or (left.pose[:3] - right.pose[:3]) @ axes[:, 1] < 0:
        warnings.warn(
            "KITTI's readers take the first two cameras for the left and the right of a stereo "
            f"pair, which {left_name} and {right_name} are not",
            stacklevel=2,
        )
    if axes is None:
        return cameras
    turn = poses_of(np.column_stack([axes, np.zeros(3)]))[3:]
    for name, sensor in cameras.items():
        if _axes(sensor)[:, 0] @ axes[:, 0] >= _LEAST_COSINE:
            is_aligned = abs(_axes(sensor) - axes).max() < 1e-9  # then it keeps every bit
            pose = sensor.pose if is_aligned else np.concatenate([sensor.pose[:3], turn])
            cameras[name] = dataclasses.replace(sensor, camera=left.camera, pose=pose)
    return cameras


def _undistorted(camera: Camera) -> Camera:
    if camera.model == "pinhole" and camera.distortion:
        return Camera.pinhole(camera.width, camera.height, camera.K)
    return camera


def _axes(sensor: RigCamera) -> Floats:
    """Its forward, left and up on the body, as columns."""
    return rotation_matrices(sensor.pose[3:])


def _shared_axes(first: RigCamera, second: RigCamera) -> Floats | None:
    """Left along the baseline, and forward between the two. None unless they are side by side."""
    baseline, own = first.pose[:3] - second.pose[:3], _axes(first)
    sideways = baseline @ own[:, 1]
    if abs(sideways) <= _LEAST_COSINE * np.linalg.norm(baseline):
        return None
    left = np.sign(sideways) * baseline / np.linalg.norm(baseline)
    forwards = np.array([own[:, 0], _axes(second)[:, 0]])
    up = np.cross(forwards.sum(axis=0), left)
    up /= max(np.linalg.norm(up), 1e-12)
    forward = np.cross(left, up)
    if (forwards @ forward).min() < _LEAST_COSINE:
        return None
    return np.column_stack([forward, left, up])

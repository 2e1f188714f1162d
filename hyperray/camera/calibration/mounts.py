"""What the readers share: where a camera sits, and how large its image is."""

import warnings
from pathlib import Path

import numpy as np

from hyperray.camera.axes import frame_turn
from hyperray.camera.calibration.fields import Fields, rigid_pose
from hyperray.camera.rig import RigCamera, RigImu
from hyperray.core.errors import InputError
from hyperray.core.poses import Floats
from hyperray.core.rigid import compose, invert

Sensors = dict[str, RigCamera | RigImu]


def on_imu(optical: Floats) -> Floats:
    """The mount of a camera, from the pose of its optical frame in an IMU's."""
    return compose(optical, frame_turn("optical"))


def on_camera(optical: Floats) -> Floats:
    """The mount of a camera, from the pose of its optical frame in that of the rig's body."""
    return compose(invert(frame_turn("optical")), on_imu(optical))


def rectified_pose(
    fields: Fields, rotation: tuple[str, ...], projection: tuple[str, ...]
) -> Floats:
    """A raw camera's optical frame, in that of its pair's rectified left camera."""
    matrix = fields.numbers(*projection, count=12).reshape(3, 4)
    focals = matrix.diagonal()[:2]
    if matrix.any() and not (focals > 1e-3).all():
        raise InputError(f"{projection[0]} must hold positive focal lengths")
    place = np.append(-matrix[:2, 3] / np.maximum(focals, 1e-3), 0)
    turn = fields.numbers(*rotation, count=9).reshape(3, 3)
    # Drivers with nothing to rectify leave these matrices at zero.
    return rigid_pose(rotation[0], np.c_[turn if turn.any() else np.eye(3), place])


def guessed_size(cx: float, cy: float, file: Path, keys: str) -> Floats:
    size = np.round([2 * cx + 1, 2 * cy + 1])
    warnings.warn(
        f"{file} gives no image size, so it is taken as {size[0]:g}×{size[1]:g}, which centres "
        f"the principal point; add {keys} to it",
        stacklevel=2,
    )
    return size

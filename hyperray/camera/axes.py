"""Other people's axes, as turns of ours: +X forward, +Y left, +Z up."""

import re

import numpy as np

from hyperray.core.errors import InputError
from hyperray.core.poses import Floats

_NAMED = {"body": "x,z", "enu": "x,z", "ned": "x,-z", "optical": "z,-y", "opengl": "-z,y"}
_RIGID_TOLERANCE = 0.01  # allows a matrix that was typed with three decimals


def frame_turn(frame: str, kind: str = "frame") -> Floats:
    """The pose of our axes within `frame`: a name, or its forward and up axes, as "z,x"."""
    text = str(frame).lower().replace(" ", "")
    match = re.fullmatch(r"([-+]?)([xyz]),([-+]?)(?!\2)([xyz])", _NAMED.get(text, text))
    if not match:
        raise InputError(
            f"a {kind} is {', '.join(_NAMED)}, or its forward and up axes such as z,x; "
            f"not {frame!r}"
        )
    forward, up = (np.eye(3)["xyz".index(match[i + 1])] * int(match[i] + "1") for i in (1, 3))
    return poses_of(np.column_stack([forward, np.cross(up, forward), up, np.zeros(3)]))


def poses_of(matrices: Floats) -> Floats:
    """(..., 7) poses of (..., 3, 4) matrices, whose left parts are rotations."""
    from scipy.spatial.transform import Rotation

    turns = Rotation.from_matrix(matrices[..., :3, :3])
    quaternions = turns.as_quat(canonical=True, scalar_first=True)
    return np.concatenate([matrices[..., :3, 3], quaternions], axis=-1)


def not_rotations(matrices: Floats) -> np.typing.NDArray[np.bool_]:
    """Which of (..., 3, 3) matrices scale, shear or mirror."""
    bounded = matrices.clip(-2, 2)
    error = np.abs(bounded @ bounded.swapaxes(-1, -2) - np.eye(3)).max(axis=(-1, -2))
    return np.asarray((error > _RIGID_TOLERANCE) | (np.linalg.det(bounded) < 0))


def nearest_quarter_turn(pose: Floats) -> Floats:
    """Of the 24 turns that take axes to axes, the nearest to a pose's own; as a pose."""
    from scipy.spatial.transform import Rotation

    turns = Rotation.create_group("O").as_quat(canonical=True, scalar_first=True)
    return np.concatenate([np.zeros(3), turns[np.abs(turns @ pose[3:]).argmax()]])

"""The moving objects of each world, posed in bulk."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from hyperray.core.checks import broadcast, id_array, real_array, whole_array
from hyperray.core.errors import InputError
from hyperray.core.poses import MAX_COORDINATE, Floats, checked_poses
from hyperray.core.rigid import IDENTITY_POSE
from hyperray.scene.mesh import NO_HIT

EMPTY = -1


class Objects:
    """K objects in each of W worlds, from (W, K, 7) poses. W may be 1, for all worlds alike.

    (W, 7) poses are one object per world. The other arguments broadcast to the poses' objects.

    asset: an index from `Renderer.add_asset`, or −1 for an empty place.
    joints: (..., J) joint coordinates, of which each asset takes its first; by default at rest.
    class_id: for the `semantic` output. Object k's `instance` is k after the scene's last.
    scale: one factor each. color: (..., 3) multiplies the base colours.
    previous_poses, previous_joints: for flow and the shutter; by default unchanged.
    """

    def __init__(
        self,
        asset: ArrayLike,
        poses: ArrayLike,
        joints: ArrayLike | None = None,
        *,
        class_id: ArrayLike = 0,
        scale: ArrayLike = 1.0,
        color: ArrayLike = 1.0,
        previous_poses: ArrayLike | None = None,
        previous_joints: ArrayLike | None = None,
    ) -> None:
        given = real_array("the objects' poses", poses, (..., 7), np.float64).shape[:-1]
        if len(given) > 2:
            raise InputError(f"the objects' poses must have shape (W, K, 7), not {(*given, 7)}")
        self._shape = (*given, 1, 1)[:2]

        def each(name: str, array: NDArray[Any], *tail: int) -> NDArray[Any]:
            """A copy with one row per object."""
            spread = broadcast(f"the objects' {name}", array, (*given, *tail))
            return spread.reshape(self._shape[0] * self._shape[1], *tail).copy()

        def pose_rows(name: str, value: ArrayLike) -> Floats:
            rows = each(name, real_array(name, value, (..., 7), np.float64), 7)
            rows[self._asset == EMPTY] = IDENTITY_POSE
            return checked_poses(rows, f"the objects' {name}")

        def joint_rows(name: str, value: ArrayLike) -> Floats:
            array = _bounded(
                name, np.atleast_1d(real_array(name, value, (...,), np.float64)), -MAX_COORDINATE
            )
            return each(name, array, array.shape[-1])

        self._asset = each("asset", whole_array("asset", asset, (...,)))
        self._class_id = each("class_id", id_array("class_id", class_id, NO_HIT - 1))
        self._scale = each("scale", _bounded("scale", real_array("scale", scale, (...,)), 0))
        self._color = each("color", _bounded("color", real_array("color", color, (...,)), 0), 3)
        self._poses = pose_rows("poses", poses)
        self._joints = None if joints is None else joint_rows("joints", joints)
        self._previous_poses = (
            None if previous_poses is None else pose_rows("previous_poses", previous_poses)
        )
        self._previous_joints = (
            None if previous_joints is None else joint_rows("previous_joints", previous_joints)
        )
        if self._joints is None and self._previous_joints is not None:
            raise InputError("previous_joints needs joints too")

    @property
    def _moves(self) -> bool:
        return self._previous_poses is not None or self._previous_joints is not None

    def __repr__(self) -> str:
        return f"<Objects: {self._shape[1]} in each of {self._shape[0]} worlds>"


def _bounded(name: str, array: NDArray[Any], low: float) -> NDArray[Any]:
    if array.size and (array.min() < low or array.max() > MAX_COORDINATE):
        raise InputError(
            f"{name} must be from {low:g} to {MAX_COORDINATE:g}, "
            f"not {array.min():g} to {array.max():g}"
        )
    return array

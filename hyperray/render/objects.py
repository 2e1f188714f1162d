"""The moving objects of each world, posed in bulk."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from hyperray.core.checks import broadcast, id_array, real_array, whole_array
from hyperray.core.errors import InputError
from hyperray.core.poses import MAX_COORDINATE, Floats, checked_poses
from hyperray.core.rigid import IDENTITY_POSE
from hyperray.render.backends.dlpack import on_device
from hyperray.scene.mesh import NO_HIT

EMPTY = -1
_ARGUMENTS = (
    *("asset", "class_id", "scale", "color"),
    *("poses", "joints", "previous_poses", "previous_joints"),
)


class Objects:
    """K moving objects in each of W worlds, for one call of a `Renderer`.

    The other arguments broadcast to the poses' objects. Object k's `instance` id is k after the
    scene's last. Arrays on the host are copied, and those on a device are read anew by each call.

    Args:
        asset: An index from `Renderer.add_asset`, or −1 for an empty place.
        poses: (W, K, 7), or (W, 7) for one object in each world. W may be 1, for all worlds alike.
        joints: (..., J) joint coordinates, of which each asset takes as many as it has. By default
            the joints are at rest.
        class_id: Each object's value in the `semantic` output.
        scale: One factor on each object's size.
        color: (..., 3) factors on the base colours.
        previous_poses: The poses one frame earlier, for flow and the shutter; by default unchanged.
        previous_joints: The joint coordinates one frame earlier; by default unchanged.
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
        if joints is None and previous_joints is not None:
            raise InputError("previous_joints needs joints too")
        self._moves = previous_poses is not None or previous_joints is not None
        values = asset, class_id, scale, color, poses, joints, previous_poses, previous_joints
        self._resident: dict[str, ArrayLike] = {}
        if any(map(on_device, values)):
            self._resident = {
                name: value if on_device(value) else _checked(name, value).copy()
                for name, value in zip(_ARGUMENTS, values, strict=True)
                if value is not None
            }
            return

        given = real_array("the objects' poses", poses, (..., 7), np.float64).shape[:-1]
        if len(given) > 2:
            raise InputError(f"the objects' poses must have shape (W, K, 7), not {(*given, 7)}")
        self._shape = (*given, 1, 1)[:2]

        def each(name: str, array: NDArray[np.generic], *tail: int) -> NDArray[Any]:
            """A copy with one row per object."""
            spread = broadcast(f"the objects' {name}", array, (*given, *tail))
            return spread.reshape(self._shape[0] * self._shape[1], *tail).copy()

        def pose_rows(name: str, value: ArrayLike) -> Floats:
            rows = each(name, _checked(name, value), 7)
            rows[self._asset == EMPTY] = IDENTITY_POSE
            return checked_poses(rows, f"the objects' {name}")

        def joint_rows(name: str, value: ArrayLike) -> Floats:
            array = _checked(name, value)
            return each(name, array, array.shape[-1])

        self._asset = each("asset", _checked("asset", asset))
        self._class_id = each("class_id", _checked("class_id", class_id))
        self._scale = each("scale", _checked("scale", scale))
        self._color = each("color", _checked("color", color), 3)
        self._poses = pose_rows("poses", poses)
        self._joints = None if joints is None else joint_rows("joints", joints)
        self._previous_poses = (
            None if previous_poses is None else pose_rows("previous_poses", previous_poses)
        )
        self._previous_joints = (
            None if previous_joints is None else joint_rows("previous_joints", previous_joints)
        )

    def _arguments(self) -> dict[str, ArrayLike]:
        """Those that were given, by name, for a call on the device."""
        if self._resident:
            return self._resident
        rows = {name: getattr(self, f"_{name}") for name in _ARGUMENTS}
        return {
            name: array.reshape(*self._shape, *array.shape[1:])
            for name, array in rows.items()
            if array is not None
        }

    def __repr__(self) -> str:
        if self._resident:
            return "<Objects on a device>"
        return f"<Objects: {self._shape[1]} in each of {self._shape[0]} worlds>"


def _checked(name: str, value: ArrayLike) -> NDArray[Any]:
    if name == "asset":
        return whole_array(name, value, (...,))
    if name == "class_id":
        return id_array(name, value, NO_HIT - 1)
    if name.endswith("poses"):
        return real_array(name, value, (..., 7), np.float64)
    if name.endswith("joints"):
        array = np.atleast_1d(real_array(name, value, (...,), np.float64))
        return bounded(name, array, -MAX_COORDINATE, MAX_COORDINATE)
    return bounded(name, real_array(name, value, (...,)), 0, MAX_COORDINATE)


def bounded(
    name: str, array: NDArray[np.floating], low: float, high: float
) -> NDArray[np.floating]:
    if array.size and (array.min() < low or array.max() > high):
        raise InputError(
            f"{name} must be from {low:g} to {high:g}, not {array.min():g} to {array.max():g}"
        )
    return array

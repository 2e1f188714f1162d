"""Arrays of other libraries, taken in through DLPack."""

import math
from dataclasses import dataclass, replace
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from hyperray.core.errors import InputError

HOST, CUDA, CUDA_PINNED = 1, 2, 3  # DLDeviceType


@dataclass(frozen=True)
class DeviceView:
    """Someone's array in device memory, which lives as long as `owner` is held."""

    address: int
    shape: tuple[int, ...]
    strides: tuple[int, ...]  # in elements
    dtype: np.dtype[np.generic]
    owner: object

    @property
    def nbytes(self) -> int:
        return math.prod(self.shape) * self.dtype.itemsize

    @property
    def dense(self) -> bool:
        return all(
            side == 1 or stride == math.prod(self.shape[axis + 1 :])
            for axis, (side, stride) in enumerate(zip(self.shape, self.strides, strict=True))
        )

    def __len__(self) -> int:
        return self.shape[0]

    def broadcast(self, name: str, shape: tuple[int, ...]) -> "DeviceView":
        if self.shape == shape:
            return self
        new = len(shape) - len(self.shape)
        if new < 0 or any(
            own not in (1, side) for own, side in zip(self.shape, shape[new:], strict=True)
        ):
            raise InputError(
                f"{name} must be one value, or broadcast to shape {shape}, "
                f"unlike shape {self.shape}"
            )
        kept = [
            0 if own == 1 else stride for own, stride in zip(self.shape, self.strides, strict=True)
        ]
        return replace(self, shape=shape, strides=(*(0,) * new, *kept))

    def with_axis(self, axis: int) -> "DeviceView":
        shape, strides = self.shape, self.strides
        return replace(
            self,
            shape=(*shape[:axis], 1, *shape[axis:]),
            strides=(*strides[:axis], 0, *strides[axis:]),
        )


class DeviceArrays(Protocol):
    """What a back end offers if its poses and frames can stay on the device."""

    def empty(self, shape: tuple[int, ...], dtype: np.dtype[np.generic]) -> Any: ...

    def view(self, name: str, array: Any, writable: bool) -> DeviceView:
        """Also orders the array's pending work before the back end's next launch."""

    def constant(self, values: NDArray[np.generic]) -> DeviceView:
        """A copy on the device, which is kept for as long as the same values keep coming."""


class CopyingArrays(DeviceArrays, Protocol):
    """A back end's own. Copies wait for the device, so one that a framework lends has none."""

    def read(self, view: DeviceView) -> NDArray[Any]:
        """A copy on the host."""

    def write(self, view: DeviceView, values: NDArray[np.generic]) -> None:
        """Fill a dense array from the host."""


def on_device(array: object) -> bool:
    if isinstance(array, np.ndarray) or not hasattr(array, "__dlpack_device__"):
        return False
    return array.__dlpack_device__()[0] not in (HOST, CUDA_PINNED)


def on_host(name: str, array: Any) -> Any:
    """A NumPy view of a DLPack array in host memory. Anything else is returned as it is."""
    if isinstance(array, np.ndarray) or not hasattr(array, "__dlpack__"):
        return array
    try:
        return np.from_dlpack(array)
    except (BufferError, RuntimeError, TypeError) as error:
        raise InputError(f"{name} cannot be shared through DLPack: {error}") from None


def host_copy(name: str, array: Any) -> NDArray[Any]:
    try:
        return np.array(np.from_dlpack(array, device="cpu") if on_device(array) else array)
    except (BufferError, RuntimeError, TypeError, ValueError) as error:
        raise InputError(f"{name} cannot be copied to the host: {error}") from None


def require_device(name: str, arrays: DeviceArrays | None) -> DeviceArrays:
    if arrays is None:
        raise InputError(
            f"{name} is in GPU memory, which only the cuda and optix back ends take; "
            "copy it to the host"
        )
    return arrays


def device_view(
    name: str, array: object, arrays: DeviceArrays | None, writable: bool
) -> DeviceView:
    return require_device(name, arrays).view(name, array, writable)


def device_poses(poses: object, arrays: DeviceArrays | None) -> DeviceView:
    """Their values are not checked, which would stall the device."""
    view = device_view("poses", poses, arrays, writable=False)
    if view.shape == (7,):
        view = view.with_axis(0)
    if view.shape[1:] != (7,) or view.dtype not in (np.float32, np.float64):
        raise InputError(
            "poses on the device must be float32 or float64 of shape (N, 7), "
            f"not {view.dtype} of shape {view.shape}"
        )
    if min(view.strides) < 0 or 7 * view.strides[1] >= 2**30:
        raise InputError(f"poses on the device cannot have strides {view.strides}; pass a copy")
    return view

"""What a Renderer asks of a back end. Everything that crosses here has been validated."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from hyperray.camera.camera import Camera
from hyperray.render.backends.dlpack import DeviceArrays, DeviceView
from hyperray.render.packing.scene import PackedScene

# By output name. A DeviceView goes only to a back end that has `device_arrays`.
Targets = Mapping[str, NDArray[Any] | DeviceView]


@dataclass(frozen=True)
class Worlds:
    """What differs from world to world, with the world axis first."""

    scene_index: NDArray[np.uint32]


@dataclass(frozen=True)
class Launch:
    """All that a render depends on besides the scenes; a back end keeps no history."""

    camera: Camera
    poses: NDArray[np.float64] | DeviceView  # (cameras, 7); on the host, with unit quaternions
    focals: NDArray[np.float32]  # (cameras,), in pixels
    world: NDArray[np.uint32]  # (cameras,)
    worlds: Worlds
    quality: int  # an index into QUALITIES
    antialias: int


class Backend(Protocol):
    """A back end's constructor takes `threads`, and raises BackendError with the cure."""

    @property
    def device(self) -> str:
        """What it runs on, for people to read."""

    @property
    def device_arrays(self) -> DeviceArrays | None:
        """None where poses and frames are always in host memory."""

    def set_scene(self, index: int, scene: PackedScene | None) -> None:
        """Fill or vacate one place in the pool, leaving the others untouched."""

    def render(self, launch: Launch, targets: Targets) -> None:
        """Fill each array of `targets`."""

    def submit(self, launch: Launch, targets: Targets) -> Callable[[], None]:
        """Start to fill them, after all earlier launches. The result waits for the end."""

    def close(self) -> None:
        """Finish what was submitted, and free everything."""

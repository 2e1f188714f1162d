"""What a Renderer asks of a back end. Everything that crosses here has been validated."""

from dataclasses import dataclass
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from hyperray.camera.camera import Camera
from hyperray.render.outputs import Frames
from hyperray.render.packing.scene import PackedScene


@dataclass(frozen=True)
class Worlds:
    """What differs from world to world, with the world axis first."""

    scene_index: NDArray[np.uint32]


@dataclass(frozen=True)
class Launch:
    """All that a render depends on besides the scenes; a back end keeps no history."""

    camera: Camera
    poses: NDArray[np.float64]  # (cameras, 7), with unit quaternions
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

    def set_scene(self, index: int, scene: PackedScene | None) -> None:
        """Fill or vacate one place in the pool, leaving the others untouched."""

    def render(self, launch: Launch, frames: Frames) -> None:
        """Fill each array of `frames`."""

    def close(self) -> None: ...

"""What a Renderer asks of a back end. Everything that crosses here has been validated."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from hyperray.camera.camera import Camera
from hyperray.camera.shutter import Shutter
from hyperray.render.backends.dlpack import DeviceArrays, DeviceView
from hyperray.render.packing.lens import PackedLens
from hyperray.render.packing.scene import PackedScene
from hyperray.render.path_options import PathOptions
from hyperray.render.pool import PooledAsset
from hyperray.render.response import Response

# By output name, without the forward flows.
# A DeviceView goes only to a back end that has `device_arrays`.
Targets = Mapping[str, NDArray[np.generic] | DeviceView]


@dataclass(frozen=True)
class Movers:
    """The links of all moving objects, world by world.

    The moments of `transforms` are that of the labels, that of the frame which flow points to, and
    then each colour sample's. Its rows are the image's. Index 0 stands in for any that is absent.
    """

    starts: NDArray[np.uint32]  # each world's first record, and then their number
    records: NDArray[np.void]
    transforms: NDArray[np.void]  # (moments, rows, records); a singular one hides its link


class HostWorlds(NamedTuple):
    """What differs from world to world, in host memory, with the world axis first."""

    world: NDArray[np.uint32]  # of each camera or query
    scene_index: NDArray[np.uint32]  # as given to `set_scene`
    movers: Movers | None = None
    appearances: NDArray[np.void] | None = None


@dataclass(frozen=True)
class ResidentObjects:
    fields: Mapping[str, DeviceView]  # the arguments of Objects, each (worlds, per_world, ...)
    assets: Mapping[int, PooledAsset]
    per_world: int
    links: int  # the most that any of the assets shows
    moves: bool


@dataclass(frozen=True)
class ResidentWorlds:
    """Worlds in device memory, whose values are not validated: the kernels must make them safe."""

    count: int
    world: DeviceView | None  # of each camera or query; None where that is its first index
    scene_index: DeviceView
    slots: NDArray[np.uint32]  # by scene index; past every slot where it is vacant
    instance_counts: NDArray[np.uint32]  # likewise
    appearance: Mapping[str, DeviceView]  # the arguments of Appearance, or none
    objects: ResidentObjects | None


class HostCameras(NamedTuple):
    worlds: HostWorlds
    focals: NDArray[np.float32]  # (cameras,): fx, in pixels


class ResidentCameras(NamedTuple):
    """Only for a ResidentBackend."""

    worlds: ResidentWorlds
    fov: DeviceView | None  # (cameras,), in degrees
    times: tuple[int, ...]  # how many moments and rows, as in Movers


class Launch(NamedTuple):
    """All that a render depends on besides the scenes; a back end keeps no history.

    A camera moves by a screw, from `previous` at time 0 to `poses` at time 1. The frame ends at
    `frame_end`, which is 1 or 0, and `flow` points to the frame that ends at the other.
    """

    camera: Camera
    lens: PackedLens
    shutter: Shutter  # with one sample unless there is an exposure
    frame_end: int
    quality: int  # one of QUALITY_FLAGS
    antialias: int
    poses: NDArray[np.float64] | DeviceView  # (cameras, 7); on the host, with unit quaternions
    previous: NDArray[np.float64] | DeviceView | None  # likewise; None where they stand still
    cameras: HostCameras | ResidentCameras
    paths: PathOptions = PathOptions()
    response: Response = Response()
    far: float = np.inf  # a back end may save time by missing whatever is further away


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


class ResidentBackend(Backend, Protocol):
    """Every back end that has `device_arrays`."""

    def with_own_bvh(self, apart: bool = False) -> "ResidentBackend":
        """Itself if it can answer queries and not `apart`, or else an empty one that can."""

    def query(
        self,
        kernel: str,
        fields: Mapping[str, DeviceView],
        worlds: ResidentWorlds,
        results: Mapping[str, Any],
    ) -> None:
        """Queue one of `ResidentProbe`'s methods. The results come from `DeviceArrays.empty`."""

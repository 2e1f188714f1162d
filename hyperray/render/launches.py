"""Checks the arguments of a render, and turns them into launches for a back end."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from hyperray.camera.camera import FOV_RANGE, Camera
from hyperray.camera.shutter import Shutter, row_delays, sample_delays
from hyperray.core.checks import one_of, real_array, whole_number
from hyperray.core.errors import InputError
from hyperray.core.poses import Floats, checked_poses
from hyperray.render.backends.dlpack import (
    DeviceArrays,
    DeviceView,
    device_poses,
    on_device,
    on_host,
)
from hyperray.render.backends.protocol import HostCameras, Launch, ResidentCameras, Targets
from hyperray.render.outputs import COLOR_OUTPUTS, FLOW_OUTPUTS, MAX_ANTIALIAS, QUALITY_FLAGS
from hyperray.render.packing.lens import pack_lens
from hyperray.render.path_options import PathOptions
from hyperray.render.pool import ScenePool, one_or_each
from hyperray.render.resident import resident_worlds, view_of
from hyperray.render.response import Response
from hyperray.render.worlds import NOW, WorldArguments
from hyperray.scene.fields import of_type

_INSTANT = Shutter(samples=1)
# Forward flow is the previous frame's flow toward this one.
_FORWARD = {"flow_forward": "flow", "flow_forward_status": "flow_status"}


@dataclass
class RenderCall:
    camera: Camera
    poses: Floats | DeviceView
    previous: Floats | DeviceView | None
    fov: ArrayLike | None
    shutter: Shutter | None
    quality: str
    antialias: int
    paths: PathOptions
    response: Response
    worlds: WorldArguments
    arrays: DeviceArrays | None

    def __post_init__(self) -> None:
        of_type("camera", self.camera, Camera)
        of_type("response", self.response, Response)
        if self.previous is None:
            return
        if len(self.previous) != len(self.poses):
            raise InputError(f"there are {len(self.poses)} poses but {len(self.previous)} previous")
        if isinstance(self.poses, DeviceView) != isinstance(self.previous, DeviceView):
            raise InputError("poses and previous must both be on the device, or both on the host")

    def launches(self, pool: ScenePool, targets: Targets) -> list[tuple[Launch, Targets]]:
        if FLOW_OUTPUTS.isdisjoint(targets):
            return [(self._launch(pool, targets, frame_end=1), targets)]
        self._require_motion("flow")
        if self.camera.model == "lidar":
            raise InputError("a lidar has only its beams, so it has no flow")
        current = {name: target for name, target in targets.items() if name not in _FORWARD}
        earlier = {_FORWARD[name]: target for name, target in targets.items() if name in _FORWARD}
        frames = [(current, 1), (earlier, 0)]
        return [(self._launch(pool, wanted, end), wanted) for wanted, end in frames if wanted]

    def _require_motion(self, purpose: str) -> None:
        objects = self.worlds.objects
        if self.previous is None and not (objects and objects._moves):
            raise InputError(f"{purpose} needs previous=, the cameras' poses in the frame before")

    def _launch(self, pool: ScenePool, targets: Targets, frame_end: int) -> Launch:
        shutter, lens = self._shutter(not COLOR_OUTPUTS.isdisjoint(targets)), pack_lens(self.camera)
        times = (
            self._times(shutter, frame_end, not FLOW_OUTPUTS.isdisjoint(targets))
            if self.worlds.objects
            else NOW
        )
        quality = QUALITY_FLAGS[one_of("quality", self.quality, QUALITY_FLAGS)]
        if COLOR_OUTPUTS.isdisjoint(targets):  # so that labels alone never wait for a bake
            quality = 0
        antialias = whole_number("antialias", self.antialias, 1, MAX_ANTIALIAS)
        if self.fov is not None and self.camera.fov is None:
            raise InputError(f"{self.camera!r} has its own intrinsics, so it takes no fov")
        settings = self.camera, lens, shutter, frame_end, quality, antialias
        if self.worlds.resident or on_device(self.fov):
            cameras = self._resident_cameras(pool, times)
            poses = self._uploaded("poses", self.poses)
            previous = None if self.previous is None else self._uploaded("previous", self.previous)
            if not all(isinstance(target, DeviceView) for target in targets.values()):
                raise InputError("with per-world arguments on the device, out must be there too")
            return Launch(*settings, poses, previous, cameras, self.paths, self.response)
        worlds = self.worlds.resolve(pool, len(self.poses), times)
        focals = np.empty(len(self.poses), np.float32)
        focals[:] = lens.focal
        if self.fov is not None:
            focals[:] = self.camera.width / 2 / np.tan(np.radians(self._degrees(self.fov)) / 2)
        hosted = HostCameras(worlds, focals)
        return Launch(*settings, self.poses, self.previous, hosted, self.paths, self.response)

    def _resident_cameras(self, pool: ScenePool, times: Floats) -> ResidentCameras:
        shape, fov = (len(self.poses),), None
        worlds = resident_worlds(self.worlds, pool, self.arrays, shape)
        if self.fov is not None:
            degrees = self.fov if on_device(self.fov) else self._degrees(self.fov)
            fov = view_of("fov", degrees, self.arrays).broadcast("fov", shape)
        return ResidentCameras(worlds, fov, times.shape)

    def _uploaded(self, name: str, poses: Floats | DeviceView) -> DeviceView:
        return poses if isinstance(poses, DeviceView) else view_of(name, poses, self.arrays)

    def _shutter(self, with_color: bool) -> Shutter:
        """Less what cannot show, so that back ends need no special cases."""
        if self.shutter is None:
            return _INSTANT
        of_type("shutter", self.shutter, Shutter)
        if self.shutter.exposure or self.shutter.readout:
            self._require_motion("a shutter")
        exposure = self.shutter.exposure if with_color else 0
        readout = self.shutter.readout if self.camera.height > 1 else 0
        return Shutter(exposure, self.shutter.samples if exposure else 1, readout)

    def _times(self, shutter: Shutter, frame_end: int, with_flow: bool) -> Floats:
        """(moments, rows), in the order that Movers gives."""
        moments = [frame_end, 1 - frame_end, *(frame_end + sample_delays(shutter))]
        wanted = moments if with_flow or shutter.exposure else moments[:1]
        return np.array(wanted, np.float64)[:, None] + row_delays(shutter, self.camera.height)

    def _degrees(self, fov: ArrayLike) -> Floats:
        count = len(self.poses)
        degrees = real_array("fov", one_or_each(fov, count), (count,), np.float64)
        outside = (degrees < FOV_RANGE[0]) | (degrees > FOV_RANGE[1])
        if outside.any():
            raise InputError(
                f"fov[{outside.argmax()}] must be from {FOV_RANGE[0]:g} to {FOV_RANGE[1]:g} "
                f"degrees, not {degrees[outside.argmax()]:g}"
            )
        return degrees


def camera_poses(name: str, poses: ArrayLike, arrays: DeviceArrays | None) -> Floats | DeviceView:
    if on_device(poses):
        return device_poses(poses, arrays)
    return checked_poses(on_host(name, poses), name)

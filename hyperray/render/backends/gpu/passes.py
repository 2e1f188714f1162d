"""Splits a launch into passes that fit any device, and lays out each one's input and output."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from hyperray import _gpu
from hyperray.render.backends.dlpack import DeviceView
from hyperray.render.backends.gpu.records import CAMERA_RECORD, LAUNCH_RECORD
from hyperray.render.backends.gpu.session import Bytes, Grid, Lane, Session, as_bytes, round_up
from hyperray.render.backends.protocol import Launch, Targets
from hyperray.render.outputs import OUTPUTS, QUALITIES

# WebGPU promises 128 MiB to a binding, and every API 65,535 workgroups along an axis.
MAX_PASS_BYTES = 64 << 20
MAX_PASS_CAMERAS = 65_535
_POSE_BYTES = 7 * 4


@dataclass(frozen=True)
class Pass:
    """Whole cameras, or some rows of one: either way, one run of each output array."""

    launch: Launch
    targets: Targets
    pixel_bytes: dict[str, int]  # of the outputs that go to the host, as the kernel writes them
    first_camera: int
    first_row: int
    grid: Grid

    def start(self, lane: Lane, scene_addresses: NDArray[np.uint64]) -> None:
        launch, count = self.launch, self.grid.cameras
        chosen = slice(self.first_camera, self.first_camera + count)
        cameras_at = LAUNCH_RECORD.itemsize
        poses_at = cameras_at + count * CAMERA_RECORD.itemsize
        inputs = np.zeros(round_up(poses_at + count * _POSE_BYTES, 16), np.uint8)
        places, output_bytes = self._output_places()
        address, output_address = lane.reserve(len(inputs), output_bytes)

        cameras = inputs[cameras_at:poses_at].view(CAMERA_RECORD)
        cameras["scene"] = scene_addresses[launch.worlds.scene_index[launch.world[chosen]]]
        cameras["focal"] = launch.focals[chosen]
        fields = {
            "address": address,
            "cameras": address + cameras_at,
            "width": launch.camera.width,
            "height": launch.camera.height,
            "first_row": self.first_row,
            "rows": self.grid.rows,
            "quality": launch.quality,
            "antialias": launch.antialias,
        }
        if isinstance(launch.poses, DeviceView):
            fields |= self._device_poses(launch.poses)
        else:
            inputs[poses_at:].view(np.float32)[: 7 * count] = launch.poses[chosen].ravel()
            fields |= {"poses": address + poses_at, "pose_words": 7, "value_words": 1}
        for name, target in self.targets.items():
            if isinstance(target, DeviceView):
                fields[name] = target.address + self._target_run(name).start
            else:
                fields[name] = output_address + places[name].start
        record = tuple(fields.get(name, 0) for name in LAUNCH_RECORD.names or ())
        inputs[:cameras_at].view(LAUNCH_RECORD)[0] = record
        lane.start(inputs, self._kernel(), self.grid, output_bytes)

    def deliver(self, output: Bytes) -> None:
        for name, place in self._output_places()[0].items():
            run = as_bytes(np.asarray(self.targets[name]))[self._target_run(name)]
            if len(run) == len(output[place]):
                run[:] = output[place]
            else:
                _gpu.drop_fourth_bytes(output[place], run)

    def _kernel(self) -> str:
        if "rgb" not in self.targets:
            return "geometry"
        return "lit" if self.launch.quality >= QUALITIES.index("high") else "unlit"

    def _device_poses(self, poses: DeviceView) -> dict[str, int]:
        words = poses.dtype.itemsize // 4
        return {
            "poses": poses.address + 4 * words * poses.strides[0] * self.first_camera,
            "pose_words": words * poses.strides[0],
            "value_words": words * poses.strides[1],
            "double_poses": words == 2,
        }

    def _output_places(self) -> tuple[dict[str, slice], int]:
        places, end = {}, 0
        for name, size in self.pixel_bytes.items():
            places[name] = slice(end, end + size * math.prod(self.grid))
            end = round_up(places[name].stop, 16)
        return places, end

    def _target_run(self, name: str) -> slice:
        size = OUTPUTS[name].pixel_bytes
        first = (self.first_camera * self.launch.camera.height + self.first_row) * self.grid.columns
        return slice(size * first, size * (first + math.prod(self.grid)))


def split_launch(launch: Launch, targets: Targets, session: Session) -> Iterator[Pass]:
    pixel_bytes = {
        name: session.rgb_bytes if name == "rgb" else OUTPUTS[name].pixel_bytes
        for name, target in targets.items()
        if not isinstance(target, DeviceView)
    }
    samples = launch.antialias**2 if "rgb" in targets else 1
    pixels = min(session.max_samples // samples, MAX_PASS_BYTES // (sum(pixel_bytes.values()) or 1))
    count, width, height = len(launch.poses), launch.camera.width, launch.camera.height
    rows = min(max(pixels // width, 1), height)
    cameras = min(max(pixels // (width * height), 1), MAX_PASS_CAMERAS)
    for first_camera in range(0, count, cameras):
        for first_row in range(0, height, rows):
            grid = Grid(width, min(rows, height - first_row), min(cameras, count - first_camera))
            yield Pass(launch, targets, pixel_bytes, first_camera, first_row, grid)

"""A sample's members and views, and how labels and manifests describe the sensors."""

import dataclasses
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from hyperray.camera.camera import Camera, lens_of
from hyperray.camera.lenses import Fisheye, ScanPattern
from hyperray.camera.rig import IMU_NOISE, RigCamera, RigImu
from hyperray.datasets.storage.manifest import Json
from hyperray.render.outputs import Frames

SENSOR_DEPTH = "sensor_depth"
# For a format to annotate with: the whole mask of each kept object, by its instance.
SILHOUETTES = "silhouettes"
# KITTI's flow leads to the next frame: that of all points, and that of those still seen there.
NEXT_FLOWS = ("flow_next", "flow_next_visible")


class Sample(NamedTuple):
    """`arrays` are by member: an output's name, after its view's and a dot unless the first."""

    label: Json
    arrays: Frames


def views_of(label: Json) -> Iterator[tuple[str, Json]]:
    yield "", label
    yield from label.get("views", {}).items()


def member(view: str, output: str) -> str:
    return f"{view}.{output}" if view else output


def lens_label(camera: Camera) -> Json:
    """What each sample says of its lens."""
    is_lidar = camera.model == "lidar"
    return {
        "model": camera.model,
        "width": camera.width,
        "height": camera.height,
        "K": None if is_lidar else camera.K.tolist(),
        "distortion": [] if is_lidar else list(camera.distortion),
    }


def describe_camera(sensor: RigCamera) -> Json:
    entry = lens_label(sensor.camera) | {
        "mount": sensor.pose.tolist(),
        "time_shift": sensor.time_shift,
        "shutter": dataclasses.asdict(sensor.shutter) if sensor.shutter else None,
    }
    if isinstance(lens := lens_of(sensor.camera), ScanPattern):
        # A grid needs only its first row and column.
        turns, rises = lens.azimuths, lens.elevations
        is_grid = (turns == turns[:1]).all() and (rises == rises[:, :1]).all()
        turns, rises = (turns[0], rises[:, 0]) if is_grid else (turns, rises)
        entry |= {"azimuths": turns.tolist(), "elevations": rises.tolist()}
    elif isinstance(lens, Fisheye):
        entry["fov"] = round(2 * float(np.degrees(lens.max_angle)), 9)
    return entry


def described_camera(entry: Json) -> Camera:
    size = entry["width"], entry["height"]
    if entry["model"] == "lidar":
        return Camera.lidar(entry["azimuths"], entry["elevations"])
    if entry["model"] == "equirectangular":
        return Camera.equirectangular(*size)
    if entry["model"] == "fisheye":
        return Camera.fisheye(*size, entry["K"], entry["distortion"], fov=entry["fov"])
    return Camera.calibrated(entry["model"], *size, entry["K"], entry["distortion"])


def describe_imu(imu: RigImu) -> Json:
    noise = {name: getattr(imu, name) for name in IMU_NOISE}
    return {"mount": imu.pose.tolist(), "rate": imu.rate, **noise}

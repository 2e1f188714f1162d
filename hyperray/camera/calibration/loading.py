"""Finds the reader of a calibration file, or the calibration in a folder."""

import os
from collections.abc import Callable, Sequence
from pathlib import Path

from hyperray.camera.calibration import basalt, colmap, kalibr, kitti, opencv, orb_slam, ros, vins
from hyperray.camera.calibration.documents import MAX_BYTES, Document
from hyperray.camera.calibration.mounts import Sensors
from hyperray.camera.rig import Rig, RigCamera, RigImu
from hyperray.camera.user_files import reading
from hyperray.core.errors import InputError, LimitError
from hyperray.core.files import PathLike, as_path

# A reader gives nothing for a file of another kind. A camera named "" takes the next free number.
Reader = Callable[[Document], Sensors]

MAX_FILES = 256

_KINDS = "a Kalibr, EuRoC, ROS, OpenCV, VINS, ORB-SLAM, Basalt, COLMAP or KITTI calibration"
_TEXT_READERS = (colmap.read, kitti.read, ros.read_ini)
_TREE_READERS = (ros.read, opencv.read, kalibr.read)
_SETTINGS_READERS = (opencv.read_pair, vins.read, orb_slam.read, basalt.read)
_YAML = ("*.yaml", "*.yml", "*/sensor.yaml", "mav0/*/sensor.yaml")
# A folder often holds one calibration in several forms, so the first search to find any counts.
_SEARCHES: tuple[tuple[Sequence[str], Sequence[Reader]], ...] = (
    (_YAML, _TREE_READERS),
    (_YAML, _SETTINGS_READERS),
    (_YAML, (vins.read_camera,)),
    (("calib.txt", "calib_cam_to_cam.txt", "cameras.txt", "ost.txt", "*.ini"), _TEXT_READERS),
    (("*.xml", "*.json"), _TREE_READERS + _SETTINGS_READERS),
)


def load_rig(path: PathLike) -> Rig:
    """Read a calibration of Kalibr, EuRoC, ROS, OpenCV, VINS, ORB-SLAM, Basalt, COLMAP or KITTI.

    The rig's body is the calibration's IMU, or without one its first camera. See `Rig.upright`.

    Args:
        path: A file, or a folder of them.
    """
    path = as_path("the calibration", path)
    is_folder = os.path.isdir(path)  # noqa: PTH112 (this one raises for no name)
    sensors: Sensors = {}
    sources: dict[str, Path] = {}
    everything = (*_TEXT_READERS, *_TREE_READERS, *_SETTINGS_READERS, vins.read_camera)
    for patterns, readers in _SEARCHES if is_folder else [((), everything)]:
        for file in _files_in(path, patterns) if is_folder else [path]:
            with reading(file, MAX_BYTES):
                document = Document(file, is_alone=not is_folder)
                found = next(filter(None, (reader(document) for reader in readers)), Sensors())
                for name, sensor in found.items():
                    name = name or f"cam{_camera_count(sensors)}"
                    if name in sensors:
                        raise InputError(f"{sources[name]} has a {name} too; pass one of the files")
                    sensors[name], sources[name] = sensor, file
        if sensors:
            break
    else:
        what = "no file in it is" if is_folder else "it is not"
        raise InputError(f"cannot read {path}: {what} {_KINDS}")
    ordered = sorted(sensors.items(), key=lambda item: (len(item[0]), item[0]))
    return Rig(
        {name: item for name, item in ordered if isinstance(item, RigCamera)},
        {name: item for name, item in ordered if isinstance(item, RigImu)},
    )


def _camera_count(sensors: Sensors) -> int:
    return sum(isinstance(item, RigCamera) for item in sensors.values())


def _files_in(folder: Path, patterns: Sequence[str]) -> list[Path]:
    def in_any_case(pattern: str) -> str:
        return "".join(f"[{c}{c.upper()}]" if c.isalpha() else c for c in pattern)

    files = [file for pattern in patterns for file in sorted(folder.glob(in_any_case(pattern)))]
    if len(files) > MAX_FILES:
        raise LimitError(f"{folder} is past the limit of {MAX_FILES} calibration files")
    return [file for file in files if not file.name.startswith(".")]

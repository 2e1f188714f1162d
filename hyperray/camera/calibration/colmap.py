"""COLMAP's cameras.txt, with the mounts of rigs.txt."""

import re
from pathlib import Path

import numpy as np

from hyperray.camera.calibration.documents import MAX_BYTES, Document
from hyperray.camera.calibration.fields import MAX_CAMERAS, numbers_of
from hyperray.camera.calibration.models import spelling
from hyperray.camera.calibration.mounts import Sensors, on_camera
from hyperray.camera.rig import RigCamera
from hyperray.camera.user_files import reading
from hyperray.core.errors import InputError, LimitError
from hyperray.core.poses import Floats, checked_poses
from hyperray.core.rigid import IDENTITY_POSE, invert

_ROW = re.compile(r"[ \t]*+(\d{1,10})[ \t]++([A-Za-z_]++)[ \t]++(\d++[ \t]++\d++[ \t][^#]*+).*")
_MOUNT = re.compile(r"\bCAMERA\s++(\d{1,10})\s++1((?:[ \t]++[-+.\d][^\s]*+){7})")
_PIXEL_CENTRE = 0.5


def read(document: Document) -> Sensors:
    if document.file.name.lower() == "cameras.bin":
        raise InputError("it is binary; run `colmap model_converter --output_type TXT`")
    lines = enumerate(document.text.splitlines(), 1)
    rows = [(number, line) for number, line in lines if line.lstrip()[:1].isdigit()]
    if not rows or not _ROW.fullmatch(rows[0][1]):
        return {}
    if len(rows) > MAX_CAMERAS:
        raise LimitError(f"it is past the limit of {MAX_CAMERAS} cameras; keep those of one rig")
    mounts, cameras = _mounts(document.file.with_name("rigs.txt")), {}
    for number, line in rows:
        row = _ROW.fullmatch(line)
        if not row or int(row[1]) in cameras:
            raise InputError(f"line {number} is not a new camera's `ID MODEL WIDTH HEIGHT PARAMS`")
        model, values = spelling("colmap", row[2]), numbers_of(f"line {number}", row[3].split())
        if len(values) != 2 + len(model.parameters):
            raise InputError(f"line {number} needs the parameters {' '.join(model.parameters)}")
        mount = mounts.get(int(row[1]), np.array(IDENTITY_POSE))
        cameras[int(row[1])] = RigCamera(model.camera(values[:2], values[2:], _PIXEL_CENTRE), mount)
    return {f"cam{number}": cameras[key] for number, key in enumerate(sorted(cameras))}


def _mounts(file: Path) -> dict[int, Floats]:
    """By camera. A rig's first sensor is its body, and the others have the pose from it."""
    if not file.exists():
        return {}
    with reading(file, MAX_BYTES):
        mounts = {}
        for key, text in _MOUNT.findall(Document(file, is_alone=True).text)[:MAX_CAMERAS]:
            inward = checked_poses(np.roll(numbers_of(f"camera {key}", text.split()), 3))[0]
            mounts[int(key)] = on_camera(invert(inward))
        return mounts

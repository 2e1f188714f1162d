"""ROS's camera_info: its calibration files, and the message as a driver publishes it."""

import re
import warnings

import numpy as np

from hyperray.camera.calibration.documents import Document
from hyperray.camera.calibration.fields import Fields
from hyperray.camera.calibration.models import opencv_camera
from hyperray.camera.calibration.mounts import Sensors, on_camera, rectified_pose
from hyperray.camera.rig import RigCamera
from hyperray.core.errors import InputError
from hyperray.core.poses import Floats

_ROTATION, _PROJECTION = ("rectification_matrix", "R"), ("projection_matrix", "P")
_INI_KEYS = re.compile(r"\b(width|height|camera matrix|distortion|rectification|projection)\b")
_INI_NAMES = {"camera matrix": "k", "distortion": "d", "rectification": "r", "projection": "p"}
_T265_SIZE = [848, 800]


def read(document: Document) -> Sensors:
    """The raw camera. A folder's stereo pair has its left camera, rectified, as its body."""
    fields = document.fields
    is_ros = fields.has(*_PROJECTION) and fields.has("image_width", "width")
    if not (is_ros and fields.has("camera_matrix", "K")):
        return {}
    return {"": _camera(fields, document, in_pair=not document.is_alone)}


def read_ini(document: Document) -> Sensors:
    """camera_calibration's ost.txt, and the older .ini, with one camera or a pair."""
    if "[image]" not in document.text:
        return {}
    sections = re.sub(r"[#;].*|\[(?!image\])[^\[\]\n]*\]", "", document.text).split("[image]")[1:]
    if len(sections) > 2:
        raise InputError(f"it describes {len(sections):,} cameras, not one or a pair")
    sensors: Sensors = {}
    for number, section in enumerate(sections):
        parts = _INI_KEYS.split(section)
        keys = (_INI_NAMES.get(key, key) for key in parts[1::2])
        fields = Fields(dict(zip(keys, map(str.strip, parts[2::2]), strict=True)))
        in_pair = len(sections) == 2 or not document.is_alone
        sensors[f"cam{number}" if len(sections) == 2 else ""] = _camera(fields, document, in_pair)
    return sensors


def _camera(fields: Fields, document: Document, in_pair: bool) -> RigCamera:
    K, size = fields.numbers("camera_matrix", "K", count=9), fields.size()
    if not K.any():
        raise InputError("its camera matrix is all zeros, which says that it is not calibrated")
    keys = ("distortion_coefficients", "D")
    distortion = fields.numbers(*keys) if fields.has(*keys) else np.zeros(0)
    model = fields.word("distortion_model", default="plumb_bob")
    if fields.flag("fisheye_model"):
        model = "fisheye"
    elif "brown" in model and not distortion.any():  # RealSense's inverse and modified forms
        model = "none"
    elif model == "plumb_bob" and size.tolist() == _T265_SIZE and _is_fisheyes(distortion):
        message = f"{document.file} is read as a T265's fisheye, which older drivers call plumb_bob"
        warnings.warn(message, stacklevel=2)
        model = "equidistant"
    size, K = _published(fields, size, K)
    camera = opencv_camera(size, K, model, distortion)
    if not in_pair:
        return RigCamera(camera)
    return RigCamera(camera, on_camera(rectified_pose(fields, _ROTATION, _PROJECTION)))


def _is_fisheyes(distortion: Floats) -> bool:
    """Its k3 stands where p1 would, and is too large for one."""
    return len(distortion) == 5 and abs(distortion[2]) > 0.02 and not distortion[4]


def _published(fields: Fields, size: Floats, K: Floats) -> tuple[Floats, Floats]:
    """K is the whole sensor's. The image is a binned part of it, as image_geometry works out."""
    region = fields.section("roi")
    x, y, *part = (
        region.number(key, default=0) for key in ("x_offset", "y_offset", "width", "height")
    )
    bins = np.array([max(1, fields.number(key, default=1)) for key in ("binning_x", "binning_y")])
    matrix = K.reshape(3, 3).copy()
    matrix[:2, 2] -= x, y
    matrix[:2] /= bins[:, None]
    size = np.array(part) if all(part) else size
    return size if (bins == 1).all() else size // bins, matrix.ravel()

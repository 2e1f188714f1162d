"""What OpenCV's calibration programs save, for one camera or a stereo pair."""

import re
import warnings

import numpy as np

from hyperray.camera.calibration.documents import MAX_BYTES, Document
from hyperray.camera.calibration.fields import Fields, rigid_pose
from hyperray.camera.calibration.models import opencv_camera, opencv_intrinsics, spelling
from hyperray.camera.calibration.mounts import Sensors, guessed_size, on_camera
from hyperray.camera.camera import Camera
from hyperray.camera.rig import RigCamera
from hyperray.camera.user_files import reading
from hyperray.core.errors import InputError
from hyperray.core.poses import Floats
from hyperray.core.rigid import invert, quaternion_of

_MATRIX = ("camera_matrix", "K", "M", "mtx", "intrinsic_matrix")
_DISTORTION = (
    *("distortion_coefficients", "D", "dist_coeffs", "dist_coeff", "distortion_coeffs"),
    *("distortion_matrix", "distortion", "dist"),
)

_MODEL = ("distortion_model", "calibration_model")
# These may as well name the product, so only the names of lenses count.
_KIND = (
    *("camera_model", "model", "model_type", "camera_type"),
    *("lens", "lens_model", "lens_type", "distortion_type"),
)
_OTHER_LENS = re.compile(
    "fisheye|equidistant|kannala|omni|sphere|unified|scaramuzza|^(mei|ds|e?ucm|kb4|equi|fov)$"
)
_FISHEYE_FLAG = ("fisheye_model", "use_fisheye", "is_fisheye", "fisheye")
_SIZE = ("camera_resolution", "image_size", "resolution", "dim")
_SIDES = (("1", "2"), ("_left", "_right"), ("_l", "_r"))
_WIDEST_BASELINE = 2.0  # metres


def read(document: Document) -> Sensors:
    fields = document.fields
    if not ("camera_matrix" in fields or (fields.has(*_MATRIX) and fields.has(*_DISTORTION))):
        return {}
    return {"": RigCamera(_camera(document, fields, ""))}


def read_pair(document: Document) -> Sensors:
    """The stereo sample writes intrinsics.yml and extrinsics.yml; other programs write one file."""
    fields = document.fields
    if document.is_alone and "R" in fields and "T" in fields and not _sides(fields):
        fields = _with_other_file(document, "extrinsics", "intrinsics")
    if not (sides := _sides(fields)):
        return {}
    if "R" not in fields:
        fields = _with_other_file(document, "intrinsics", "extrinsics")
    left, right = (RigCamera(_camera(document, fields, side)) for side in sides)
    if "R" not in fields:
        message = (
            f"{document.file} has no R and T, nor extrinsics beside it, so its cameras coincide"
        )
        warnings.warn(message, stacklevel=2)
        return {"cam0": left, "cam1": right}
    turn, shift = fields.numbers("R"), fields.numbers("T", count=3)
    if len(turn) == 3:
        inward = np.concatenate([shift, quaternion_of(turn)])
    else:
        inward = rigid_pose("R", np.c_[fields.numbers("R", count=9).reshape(3, 3), shift])
    if (baseline := np.linalg.norm(shift)) > _WIDEST_BASELINE:
        warnings.warn(
            f"the cameras of {document.file} are {baseline:.3g} m apart; "
            "T has the unit of the board's squares, so scale it if that was not metres",
            stacklevel=2,
        )
    return {"cam0": left, "cam1": RigCamera(right.camera, on_camera(invert(inward)))}


def _sides(fields: Fields) -> tuple[str, str] | None:
    def has(side: str) -> bool:
        return all(fields.has(*(key + side for key in keys)) for keys in (_MATRIX, _DISTORTION))

    return next((sides for sides in _SIDES if all(map(has, sides))), None)


def _with_other_file(document: Document, own: str, other: str) -> Fields:
    file = document.file.with_name(document.file.name.replace(own, other))
    if file == document.file or not file.exists():
        return document.fields
    with reading(file, MAX_BYTES):
        return document.fields | Document(file, is_alone=True).fields


def _camera(document: Document, fields: Fields, side: str) -> Camera:
    K = fields.numbers(*(key + side for key in _MATRIX), count=9)
    distortion = fields.numbers(*(key + side for key in _DISTORTION))
    model = fields.word(*_MODEL, default="")
    if "xi" + side in fields:  # of the omnidir module
        if "alpha" + side in fields:
            raise InputError("xi and alpha beside a camera matrix name no model that is supported")
        if len(distortion) != 4:
            raise InputError(f"omnidir distortion has 4 coefficients, not {len(distortion)}")
        values = [fields.number("xi" + side), *opencv_intrinsics(K), *distortion]
        return spelling("kalibr", "omni").camera(_size(document, fields, K), values)
    if lens := next(filter(_OTHER_LENS.search, fields.words(*_KIND)), ""):
        model = lens
    elif fields.flag(*_FISHEYE_FLAG):
        model = "fisheye"
    elif not model and not fields.has(*_FISHEYE_FLAG) and len(distortion) == 4 and distortion.any():
        warnings.warn(
            f"{document.file} names no model for its four coefficients, so they are read as a "
            "pinhole's; add fisheye_model to it, as 1 for a fisheye or else as 0",
            stacklevel=2,
        )
    return opencv_camera(_size(document, fields, K), K, model or "plumb_bob", distortion)


def _size(document: Document, fields: Fields, K: Floats) -> Floats:
    if fields.has("image_width", "width"):
        return fields.size()
    if fields.has(*_SIZE):
        return fields.numbers(*_SIZE, count=2)
    return guessed_size(K[2], K[5], document.file, "image_width and image_height")

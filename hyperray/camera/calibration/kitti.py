"""KITTI's calib.txt and calib_cam_to_cam.txt: the rectified cameras, on the body of camera 0."""

import re
from pathlib import Path

import numpy as np

from hyperray.camera.calibration.documents import Document
from hyperray.camera.calibration.fields import Fields, rigid_pose
from hyperray.camera.calibration.models import opencv_camera
from hyperray.camera.calibration.mounts import Sensors, guessed_size, on_camera
from hyperray.camera.rig import RigCamera
from hyperray.core.errors import InputError
from hyperray.core.poses import Floats
from hyperray.core.rigid import invert

_ROW = re.compile(r"^[ \t]*+(\w++):?[ \t]++([-+−.\d][^#\n]*+)", re.MULTILINE)
_RATE = 10.0
# calib.txt gives no size, but the focal length tells the day on which KITTI was recorded.
_SIZES = {
    721.54: (1242, 375),
    707.05: (1224, 370),
    718.34: (1238, 374),
    707.09: (1226, 370),
    718.86: (1241, 376),
}


def read(document: Document) -> Sensors:
    rows = [(key.lower(), values) for key, values in _ROW.findall(document.text)]
    fields = Fields(dict(rows))
    keys = {n: key for n in range(10) for key in (f"P{n}", f"P_rect_0{n}") if key in fields}
    # VINS has a p1 too, which is one number.
    if not any(len(fields.text(key).split()) > 1 for key in keys.values()):
        return {}
    if len(dict(rows)) < len(rows):
        raise InputError("it repeats a key, as two calibrations in one file would")
    sensors: Sensors = {}
    size = None
    for number, key in keys.items():
        K, inward = _factors(key, fields.numbers(key, count=12).reshape(3, 4))
        size = _size(document.file, fields, number, list(keys), K, size)
        distortion = fields.numbers(f"D{number}") if f"D{number}" in fields else np.zeros(0)
        camera = opencv_camera(size, K.ravel(), "plumb_bob", distortion)
        sensors[f"cam{number}"] = RigCamera(camera, on_camera(invert(inward)), rate=_RATE)
    return sensors


def _factors(key: str, projection: Floats) -> tuple[Floats, Floats]:
    """K, and the pose that takes points to the camera, of K [R | t]."""
    from scipy.linalg import rq

    K, turn = rq(projection[:, :3])
    if not (np.abs(K.diagonal()) > 1e-9).all():
        raise InputError(f"{key} is not a camera's projection")
    signs = np.sign(K.diagonal())
    K, turn = K * signs, turn * signs[:, None]
    return K / K[2, 2], rigid_pose(key, np.c_[turn, np.linalg.solve(K, projection[:, 3])])


def _size(
    file: Path, fields: Fields, number: int, numbers: list[int], K: Floats, last: Floats | None
) -> Floats:
    """From the file, its camera's images or another's, the day of recording, or else a guess."""
    from PIL import Image

    if f"S_rect_0{number}" in fields:
        return fields.numbers(f"S_rect_0{number}", count=2)
    if "image_width" in fields:
        return fields.size()
    folder = file.absolute().parent
    for n in (number, *numbers):
        # The object benchmark has a calibration for each image, in a folder beside the images'.
        twin = folder.parent / f"image_{n}" / f"{file.stem}.png"
        if image := next(folder.glob(f"image_{n}/[!.]*.png"), twin if twin.is_file() else None):
            try:
                with Image.open(image) as picture:
                    return np.array(picture.size)
            except (OSError, ValueError, Image.DecompressionBombError):
                raise InputError(f"{image}, which should give the size, is not an image") from None
    if size := _SIZES.get(round(K[0, 0], 2)):
        return np.array(size)
    if last is not None:
        return last
    return guessed_size(K[0, 2], K[1, 2], file, "image_width and image_height")

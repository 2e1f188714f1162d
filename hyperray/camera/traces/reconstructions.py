"""The poses of a reconstruction's images: COLMAP's images.txt, and nerfstudio's JSON.

Neither keeps its images in order, so both are sorted by name, with numbers by their value.
"""

import re
import reprlib
from collections.abc import Iterable

import numpy as np

from hyperray.camera.axes import not_rotations, poses_of
from hyperray.camera.traces.table import NUMBER
from hyperray.core.errors import InputError
from hyperray.core.poses import MAX_COORDINATE, Floats, checked_poses
from hyperray.core.rigid import invert

_COLMAP_ROW = "IMAGE_ID QW QX QY QZ TX TY TZ CAMERA_ID NAME"


def is_colmap(start: str) -> bool:
    """By its comment, or else by its first row, in which the quaternion precedes the position."""
    if re.search(r"IMAGE_ID\W+QW\W+QX", start, re.IGNORECASE):
        return True
    cells = next(
        (row for row in map(str.split, start.splitlines()) if row[:1] != ["#"] and row), []
    )
    return _colmap_pose(cells) is not None and not NUMBER.fullmatch(cells[9])


def parse_colmap(text: Iterable[str]) -> Floats:
    """Camera to world. The file has the inverse, and under each image a line of its points."""
    names, poses, after_image = [], [], False
    for number, line in enumerate(text, 1):
        cells = line.split(maxsplit=10)
        if not cells or cells[0].startswith("#"):
            continue
        if after_image and len(cells) != 10 and all(map(NUMBER.fullmatch, cells[:10])):
            after_image = False
            continue
        if (pose := _colmap_pose(cells)) is None:
            raise InputError(f"line {number} is not COLMAP's `{_COLMAP_ROW}`")
        names.append(" ".join(cells[9:]).strip())
        poses.append(pose)
        after_image = True
    return invert(checked_poses(np.reshape(poses, (-1, 7))))[_by_name(names)]


def parse_nerfstudio(root: dict[str, object]) -> Floats:
    """The frames of a transforms.json, or the camera_path that its viewer exports."""
    group, key = (
        ("frames", "transform_matrix") if "frames" in root else ("camera_path", "camera_to_world")
    )
    frames = root.get(group)
    if not isinstance(frames, list) or not frames:
        raise InputError(f"it holds no poses: `{group}` must be a list of them")
    matrices = np.array([_matrix(f"{group}[{n}]", frame, key) for n, frame in enumerate(frames)])
    if (wrong := not_rotations(matrices[..., :3])).any():
        raise InputError(f"{group}[{wrong.argmax()}]: {key} scales, shears or mirrors")
    return poses_of(matrices)[_by_name([str(frame.get("file_path", "")) for frame in frames])]


def _colmap_pose(cells: list[str]) -> list[float] | None:
    if len(cells) < 10 or not all(map(NUMBER.fullmatch, cells[:9])):
        return None
    values = [float(cell) for cell in cells[1:8]]
    is_unit = abs(sum(value * value for value in values[:4]) - 1) < 0.01
    return values[4:] + values[:4] if is_unit and (cells[0] + cells[8]).isdigit() else None


def _matrix(place: str, frame: object, key: str) -> Floats:
    value = frame.get(key) if isinstance(frame, dict) else None
    try:
        numbers = np.array(value, float).ravel()
    except (TypeError, ValueError, OverflowError):
        numbers = np.zeros(0)
    if len(numbers) not in (12, 16) or not (np.abs(numbers) <= MAX_COORDINATE).all():
        raise InputError(f"{place}: {key} must be a 4×4 matrix, not {reprlib.repr(value)}")
    if len(numbers) == 16 and not np.allclose(numbers[12:], (0, 0, 0, 1), atol=1e-5):
        raise InputError(f"{place}: {key} must end in the row 0 0 0 1; is it transposed?")
    return numbers[:12].reshape(3, 4)


def _by_name(names: list[str]) -> list[int]:
    keys = [
        re.sub(r"(?<![\d.])\d+", lambda digits: digits[0].zfill(24), name[:1000]) for name in names
    ]
    return sorted(range(len(names)), key=keys.__getitem__)

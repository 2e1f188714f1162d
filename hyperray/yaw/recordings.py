"""Recorded folders: photographs from one spot, each with the camera's pose as ARKit gives it."""

import io
import json
import math
import reprlib
import warnings
from dataclasses import dataclass
from datetime import datetime, timedelta
from pathlib import Path, PureWindowsPath

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from hyperray.camera.axes import not_rotations
from hyperray.camera.user_files import reading
from hyperray.core.checks import real_array, real_number, whole_number
from hyperray.core.errors import InputError, LimitError
from hyperray.core.files import PathLike, atomic_path
from hyperray.core.memory import require_memory
from hyperray.core.poses import MAX_COORDINATE, Floats
from hyperray.yaw.labels import angle_between, degrees_of_label, label_of_rotation, scaled_fov
from hyperray.yaw.photographs import FOV_RANGE, Pixels, centre_square, read_photograph, same_shape

VERSION = 1
SESSION, METADATA, FRAMES = "session.json", "frames.jsonl", "frames"
DEFAULT_FOV = 65.0
MAX_FRAMES = 10_000
MAX_SIDE = 4096  # pixels, of a frame that is being recorded
MAX_DRIFT = 0.05  # metres
# Its columns are the upright image's right, up and forward on ARKit's camera axes.
IMAGE_AXES = np.array([[0.0, -1, 0], [1, 0, 0], [0, 0, -1]])

_MAX_TEXT_BYTES = 2**26
_MAX_OBJECT_CHARACTERS = 2**22
_KEPT_DEGREES, _KEPT_SECONDS = 3, 0.35
_LEAST_SCORED_DEGREES = 1


def is_recording(folder: PathLike) -> bool:
    return any((Path(folder) / name).is_file() for name in (SESSION, METADATA))


@dataclass(frozen=True)
class Recording:
    folder: Path
    images: list[Path]
    transforms: Floats  # (N, 4, 4), camera to world
    aspect: float
    fov: float  # across the centre square

    @classmethod
    def read(cls, folder: PathLike, fov: float | None = None) -> "Recording":
        """`fov` spans a frame's width, and overrides the one in the folder."""
        folder = Path(folder)
        if not is_recording(folder):
            raise InputError(f"{folder} is not a recorded folder, with {SESSION} and {METADATA}")
        stored_fov, metadata, count = _session(folder)
        fov = real_number("the field of view", stored_fov if fov is None else fov, *FOV_RANGE)
        images, transforms = _frames(folder, metadata)
        if count not in (None, len(images)):
            lists = f"{metadata} lists {len(images)} frames"
            warnings.warn(f"{lists}, but {SESSION} counts {count}", stacklevel=2)
        aspect = read_photograph(images[0])[1]
        return cls(folder, images, transforms, aspect, float(scaled_fov(fov, min(1, aspect))))

    def photograph(self, frame: int) -> Image.Image:
        image, aspect = read_photograph(self.images[frame])
        if not same_shape(aspect, self.aspect):
            raise InputError(f"{self.images[frame]} differs in shape from {self.images[0]}")
        return image

    def squares(self, size: int) -> Pixels:
        """(N, size, size, 3): the centre square of each frame."""
        require_memory(6 * len(self.images) * size**2, f"the frames of {self.folder}")
        return np.stack([centre_square(self.photograph(i), size) for i in range(len(self.images))])

    def rotations(self, a: int | NDArray[np.intp], b: NDArray[np.intp]) -> Floats:
        """The turns from frames `a` to frames `b`."""
        return rotation_between(self.transforms[a], self.transforms[b])

    def scored_pairs(self, anchor: int | None = None, max_angle: float = 30) -> NDArray[np.intp]:
        """(M, 2) frames: of each i < j, or of `anchor` and each later one, those fit to score."""
        count, positions, found = len(self.images), self.transforms[:, :3, 3], []
        if anchor is not None:
            whole_number(f"the anchor frame of {self.folder}", anchor, 0, count - 1)
        for first in range(count) if anchor is None else [anchor]:
            later = np.arange(first + 1, count)
            near = np.linalg.norm(positions[later] - positions[first], axis=1) <= MAX_DRIFT + 1e-9
            # A camera that faces backward would have small angles too.
            later = later[near & (self.rotations(first, later)[:, 2, 2] > 0.1)]
            turns = self.rotations(first, later)
            angles = degrees_of_label(label_of_rotation(turns, self.fov), self.fov)
            kept = angle_between(np.eye(3), turns) >= _LEAST_SCORED_DEGREES - 1e-6
            later = later[kept & (abs(angles) <= max_angle + 1e-6).all(axis=1)]
            found.append(np.column_stack([np.full_like(later, first), later]))
        return np.concatenate(found)


def rotation_between(a: Floats, b: Floats) -> Floats:
    """The rotation that a label describes, from (..., 4, 4) transforms."""
    return np.asarray(IMAGE_AXES.T @ a[..., :3, :3].mT @ b[..., :3, :3] @ IMAGE_AXES)


class Recorder:
    """Writes a new folder inside `parent`, which can be read after every frame."""

    def __init__(self, parent: PathLike, fov: float, image_size: int) -> None:
        self.folder: Path | None = None  # made with the first frame
        self._parent, self._created = Path(parent), datetime.now().astimezone()
        self._fov = real_number("the field of view", fov, *FOV_RANGE)
        self._image_size = image_size
        self._lines: list[str] = []
        self._first = self._last = np.eye(4)
        self._last_time = -math.inf

    @property
    def count(self) -> int:
        return len(self._lines)

    def wants(self, timestamp: float, transform: Floats) -> bool:
        """The first frame; then any near it that is apart from the last in time and angle."""
        return not self._lines or bool(
            np.linalg.norm(transform[:3, 3] - self._first[:3, 3]) <= MAX_DRIFT
            and timestamp - self._last_time >= _KEPT_SECONDS - 1e-9
            and angle_between(self._last[:3, :3], transform[:3, :3]) >= _KEPT_DEGREES - 1e-6
        )

    def add(self, jpeg: bytes, timestamp: float, transform: Floats) -> bool:
        """Keep a square JPEG if it is wanted, and say whether it was."""
        if not self.wants(real_number("the timestamp", timestamp), transform):
            return False
        if self.count >= MAX_FRAMES:
            raise LimitError(f"a recording is limited to {MAX_FRAMES:,} frames")
        _check_jpeg(jpeg)
        self.folder = self.folder or self._new_folder()
        first = self._first if self._lines else transform
        shift = first[:3, :3].T @ (transform[:3, 3] - first[:3, 3])
        name = f"{FRAMES}/frame_{self.count:05d}.jpg"
        frame = {
            "index": self.count,
            "timestamp": timestamp,
            "image": name,
            "translationDriftMeters": float(np.linalg.norm(shift)),
            "translationFromSessionOrigin": shift.tolist(),
            "worldTransform": transform.round(9).tolist(),
        }
        lines = [*self._lines, json.dumps(frame) + "\n"]
        session = json.dumps(self._session(len(lines)), indent=2) + "\n"
        files = {name: jpeg, METADATA: "".join(lines).encode(), SESSION: session.encode()}
        for path, content in files.items():
            with atomic_path(self.folder / path) as draft:
                draft.write_bytes(content)
        self._lines, self._first, self._last, self._last_time = lines, first, transform, timestamp
        return True

    def _new_folder(self) -> Path:
        moment = self._created
        while True:
            folder = self._parent / f"attitude-dataset-{moment:%Y%m%d-%H%M%S}"
            try:
                folder.mkdir(parents=True)
            except OSError as error:
                if not folder.exists():
                    raise InputError(f"cannot write {folder}: {error.strerror}") from None
                moment += timedelta(seconds=1)
            else:
                return folder

    def _session(self, count: int) -> dict[str, object]:
        return {
            "version": VERSION,
            "createdAt": self._created.isoformat(timespec="seconds"),
            "imageSize": self._image_size,
            "horizontalFOVDegrees": self._fov,
            "maxTranslationDriftMeters": MAX_DRIFT,
            "minAngularSeparationDegrees": _KEPT_DEGREES,
            "minSampleSpacingSeconds": _KEPT_SECONDS,
            "framesDirectory": FRAMES,
            "metadata": METADATA,
            "frameCount": count,
        }


def _check_jpeg(jpeg: bytes) -> None:
    try:
        with (
            warnings.catch_warnings(action="ignore"),
            Image.open(io.BytesIO(jpeg), "r", ["JPEG"]) as image,
        ):
            if image.width != image.height or image.width > MAX_SIDE:
                raise ValueError
            image.draft(None, (1, 1))
            image.load()
    except (OSError, SyntaxError, ValueError, Image.DecompressionBombError):
        raise InputError(f"a frame must be a square JPEG of at most {MAX_SIDE} pixels") from None


def _session(folder: Path) -> tuple[float, Path, int | None]:
    """The field of view, the file that lists the frames, and their number if it is given."""
    file = folder / SESSION
    if not file.exists():
        return DEFAULT_FOV, folder / METADATA, None
    with reading(file, _MAX_TEXT_BYTES):
        fields = _fields(_text(file))
        if fields.get("version", VERSION) != VERSION:
            raise InputError(f"it has version {reprlib.repr(fields['version'])}; {VERSION} is read")
        fov, count = fields.get("horizontalfovdegrees", DEFAULT_FOV), fields.get("framecount")
        return (
            real_number("horizontalFOVDegrees", fov, *FOV_RANGE),
            _inside(folder, "metadata", fields.get("metadata", METADATA)),
            None if count is None else int(real_number("frameCount", count, 0)),
        )


def _frames(folder: Path, file: Path) -> tuple[list[Path], Floats]:
    """In the order of `index`, or else of the lines."""
    frames: dict[float, tuple[Path, Floats]] = {}
    with reading(file, _MAX_TEXT_BYTES):
        for number, line in enumerate(_text(file).split("\n"), 1):
            if not line.strip():
                continue
            if len(frames) == MAX_FRAMES:
                raise LimitError(f"it is past the limit of {MAX_FRAMES:,} frames")
            try:
                fields = _fields(line)
                index = real_number("index", fields.get("index", len(frames)), 0)
                if index in frames:
                    raise InputError(f"the index {index:g} is used twice")
                frames[index] = _inside(folder, "image", fields.get("image")), _transform(fields)
            except InputError as error:
                raise InputError(f"line {number}: {error}") from None
        if not frames:
            raise InputError("it lists no frames")
    images, transforms = zip(*(frames[index] for index in sorted(frames)), strict=True)
    return list(images), np.stack(transforms)


def _text(file: Path) -> str:
    return file.read_text(encoding="utf-8-sig", errors="replace")


def _fields(text: str) -> dict[str, object]:
    """An object's values, by their keys in lower case."""
    if len(text) > _MAX_OBJECT_CHARACTERS:
        raise LimitError(f"an object is past the limit of {_MAX_OBJECT_CHARACTERS:,} characters")
    try:
        value = json.loads(text)
    except RecursionError:
        raise InputError("the JSON is nested too deeply") from None
    except ValueError as error:
        raise InputError(f"it is not one JSON object in UTF-8: {error}") from None
    if not isinstance(value, dict):
        raise InputError(f"expected an object, not {reprlib.repr(value)}")
    return {key.lower(): item for key, item in value.items()}


def _inside(folder: Path, key: str, name: object) -> Path:
    path = PureWindowsPath(name if isinstance(name, str) else "")  # takes either slash
    if not path.parts or path.anchor or ".." in path.parts or "\0" in str(path):
        raise InputError(f"{key} must be a path inside the folder, not {reprlib.repr(name)}")
    return folder.joinpath(*path.parts)


def _transform(fields: dict[str, object]) -> Floats:
    if "worldtransform" not in fields:
        raise InputError("worldTransform is missing")
    matrix = real_array("worldTransform", fields["worldtransform"], (4, 4), np.float64)
    if abs(matrix[3] - (0, 0, 0, 1)).max() > 1e-4:
        raise InputError("worldTransform must be a list of rows, the last being 0, 0, 0, 1")
    if not_rotations(matrix[:3, :3]) or abs(matrix).max() > MAX_COORDINATE:
        raise InputError(
            f"worldTransform must be a rotation and a shift within {MAX_COORDINATE:g} m"
        )
    left, _, right = np.linalg.svd(matrix[:3, :3])  # rounded digits would read as a small turn
    matrix[:3, :3] = left @ right
    return matrix

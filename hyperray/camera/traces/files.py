"""Reading and writing pose traces, in every format."""

import contextlib
import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

from hyperray.camera.axes import frame_turn
from hyperray.camera.clock import SECOND, Stamps, seconds_text
from hyperray.camera.traces import json_poses, reconstructions, rows
from hyperray.camera.traces.times import is_file, kitti_stamps, read_times, refined, times_beside
from hyperray.camera.user_files import reading
from hyperray.core.checks import one_of, real_array
from hyperray.core.errors import InputError
from hyperray.core.files import PathLike, as_path, atomic_path
from hyperray.core.poses import Floats, checked_poses
from hyperray.core.rigid import compose, invert

WRITTEN_FORMATS = ("tum", "euroc", "kitti", "json", "npy")
FORMATS = (*WRITTEN_FORMATS, "tartanair", "airsim", "colmap", "nerfstudio")
MAX_TRACE_BYTES = 2**30

_SUFFIXES = {".csv": "euroc", ".kitti": "kitti", ".json": "json", ".npy": "npy"}
# Its rows have no header, and could as well be ours, with w first. So its files' names tell.
_TARTANAIR_NAME = re.compile(r"pose_.*|[ms][eh]\d{3}", re.IGNORECASE)
# The usual world and body of each kind of file. Either follows the other where it is None.
_AXES = {
    None: ("enu", None),
    "ned": ("ned", None),
    "kitti": (None, "optical"),
    "colmap": ("optical", "optical"),
    "nerfstudio": ("enu", "opengl"),
}


class _Content(NamedTuple):
    kind: str | None  # in _AXES
    poses: Floats
    stamps: Stamps | None = None
    scene: str | None = None


def read_trace(
    path: PathLike, format: str | None, frame: str | None, world: str | None, times: PathLike | None
) -> tuple[Floats, Stamps | None, str | None]:
    """The poses in our axes, their stamps and their scene. `load_trace` explains the arguments."""
    file = as_path("the trace", path)
    format = _stated(format, FORMATS) or {".npy": "npy", ".json": "json"}.get(file.suffix.lower())
    with reading(file, MAX_TRACE_BYTES):
        kind, poses, stamps, scene = _read(file, format)
        poses = checked_poses(real_array("poses", poses, (None, 7), np.float64))
        if not len(poses):
            raise InputError("it holds no poses")
    if times is not None:
        stamps = read_times(as_path("times", times), len(poses))
    elif kind == "kitti":
        stamps = kitti_stamps(file, len(poses))
    if stamps is not None:
        stamps = refined(stamps, poses, file)
    if scene and is_file(file.parent / scene):
        scene = str(file.parent / scene)
    origin, body = _turns(kind, frame, world)
    return compose(compose(invert(origin), poses), body), stamps, scene


def _read(file: Path, format: str | None) -> _Content:
    if format == "npy":
        return _Content(None, _read_array(file))
    if file.name.lower() == "images.bin":
        raise InputError("it is binary; run `colmap model_converter --output_type TXT`")
    with file.open(encoding="utf-8-sig", errors="replace") as text:
        start = text.read(4096).lstrip()
        text.seek(0)
        if format in ("json", "nerfstudio") or (format is None and start.startswith(("{", "["))):
            root = json_poses.read_root(text.read())
            is_ours = root.keys() & {"poses", "position"} or not root.keys() & {
                "frames",
                "camera_path",
            }
            if is_ours and format != "nerfstudio":
                return _Content(None, *json_poses.parse(root))
            return _Content("nerfstudio", reconstructions.parse_nerfstudio(root))
        if format == "colmap" or (format is None and reconstructions.is_colmap(start)):
            return _Content("colmap", reconstructions.parse_colmap(text))
        return _Content(*rows.parse(text, format, bool(_TARTANAIR_NAME.fullmatch(file.stem))))


@contextlib.contextmanager
def trace_writer(
    path: PathLike, format: str | None = None, frame: str | None = None
) -> Iterator[Callable[[Floats, Stamps | None, str | None], None]]:
    """Yield a function that writes what `read_trace` gives. A failed block leaves no file."""
    path = as_path("the trace", path)
    kind = _stated(format, WRITTEN_FORMATS) or _format_by_name(path)
    world, body = _turns(kind if kind == "kitti" else None, frame, None)
    with contextlib.ExitStack() as drafts:
        draft = drafts.enter_context(atomic_path(path))

        def write(ours: Floats, own_stamps: Stamps | None, scene: str | None) -> None:
            poses = compose(compose(world, ours), invert(body))
            stamps = np.arange(len(poses)) * SECOND if own_stamps is None else own_stamps
            with draft.open("wb") as file:
                if kind == "npy":
                    np.save(file, poses)
                elif kind == "json":
                    lines = json_poses.lines(poses, own_stamps, scene)
                    file.writelines(map(str.encode, lines))
                else:
                    file.writelines(map(str.encode, rows.lines(kind, poses, stamps)))
            if kind == "kitti":
                times = drafts.enter_context(atomic_path(times_beside(path)))
                times.write_bytes("".join(seconds_text(stamp) + "\n" for stamp in stamps).encode())

        yield write


def times_read(file: Path) -> Path | None:
    """The file of times beside a KITTI trace, if there is one."""
    return times_beside(file) if file.name and is_file(times_beside(file)) else None


def times_written(file: Path) -> Path | None:
    """The second file that saving a trace under this name writes, if any."""
    return times_beside(file) if _format_by_name(file) == "kitti" else None


def _format_by_name(file: Path) -> str:
    return _SUFFIXES.get(file.suffix.lower(), "tum")


def _stated(format: str | None, choices: tuple[str, ...]) -> str | None:
    return None if format is None else one_of("trace format", str(format).lower(), choices)


def _turns(kind: str | None, frame: str | None, world: str | None) -> tuple[Floats, Floats]:
    """Our axes within the file's world, and within its body. KITTI's world is its first camera."""
    usual_world, usual_frame = _AXES[kind]
    world, frame = usual_world if world is None else world, usual_frame if frame is None else frame
    origin = None if world is None else frame_turn(world, "world")
    body = frame_turn(str(world if frame is None else frame))
    return body if origin is None else origin, body


def _read_array(file: Path) -> Floats:
    try:
        # Mapping refuses pickles, and a header that claims more than the file holds.
        return np.lib.format.open_memmap(file, mode="r")
    except (ValueError, OverflowError) as error:
        raise InputError(f"it is not a complete NumPy array of numbers ({error})") from None

"""Pose traces: TUM text and (N, 7) NumPy files."""

import math
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from hyperray.camera import tum
from hyperray.core.checks import real_array
from hyperray.core.errors import InputError, LimitError
from hyperray.core.files import PathLike, atomic_path
from hyperray.core.poses import Floats, checked_poses

MAX_FRAMES = 10_000_000
MAX_TRACE_BYTES = 2**30

_SECOND = 10**9
# Stamps are often written to the microsecond, which must not cost a trace its last frame.
_STAMP_ROUNDING = 1e-4


@dataclass(frozen=True, eq=False)
class Trace:
    """(N, 7) body poses, and their times in whole nanoseconds if those are known."""

    poses: Floats
    stamps: NDArray[np.int64] | None = None

    @classmethod
    def at_rate(cls, poses: Floats, fps: float) -> "Trace":
        """One pose a frame, from time zero."""
        return cls(poses, np.round(np.arange(len(poses)) * (_SECOND / fps)).astype(np.int64))

    def frames(self, fps: float, limit: int | None = None) -> Floats:
        """The poses of a video of this trace, `limit` at most.

        Rising stamps are resampled from the first to the last. Otherwise each pose is a frame.
        """
        from scipy.spatial.transform import Rotation, Slerp

        if self.stamps is None or len(self.stamps) < 2:
            return self.poses[:limit]
        times = (self.stamps - self.stamps[0]) / _SECOND
        if (np.diff(times) < 0).any() or times[-1] == 0:
            return self.poses[:limit]
        times, first = np.unique(times, return_index=True)  # loggers repeat a stamp now and then
        poses = self.poses[first]
        count = math.floor((times[-1] + _STAMP_ROUNDING) * fps) + 1
        count = checked_frame_count(min(count, limit or count), fps)
        wanted = np.minimum(np.arange(count) / fps, times[-1])
        positions = [np.interp(wanted, times, axis) for axis in poses[:, :3].T]
        turned = Slerp(times, Rotation.from_quat(poses[:, 3:], scalar_first=True))(wanted)
        return np.column_stack([*positions, turned.as_quat(scalar_first=True)])


def checked_frame_count(count: int, fps: float) -> int:
    if count > MAX_FRAMES:
        raise LimitError(
            f"{count / fps:g} s at {fps:g} frames a second is past the limit "
            f"of {MAX_FRAMES:,} frames"
        )
    return count


def read_trace(path: PathLike) -> Trace:
    """A TUM trace, or a file ending in .npy that holds (N, 7) poses."""
    file = Path(path)
    try:
        if file.stat().st_size > MAX_TRACE_BYTES:
            raise LimitError(f"{path} is past the limit of {MAX_TRACE_BYTES >> 30} GiB for a trace")
        if file.suffix.lower() == ".npy":
            poses, stamps = _read_array(file), None
        else:
            with file.open(encoding="utf-8-sig", errors="replace") as lines:
                poses, stamps = tum.parse(lines)
        poses = checked_poses(real_array("poses", poses, (None, 7), np.float64))
        if not len(poses):
            raise InputError("it holds no poses")
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror or error}") from None
    except InputError as error:
        raise InputError(f"cannot read {path}: {error}") from None
    return Trace(poses, stamps)


def read_poses(path: PathLike) -> Floats:
    """Every pose in a trace file, as (N, 7)."""
    return read_trace(path).poses


def write_trace(path: PathLike, trace: Trace) -> None:
    """Write TUM text or, to a name ending in .npy, the poses alone."""
    poses = checked_poses(trace.poses)
    stamps = np.arange(len(poses)) * _SECOND if trace.stamps is None else trace.stamps
    with atomic_path(path) as draft, draft.open("wb") as file:
        if Path(path).suffix.lower() == ".npy":
            np.save(file, poses)
        else:
            file.writelines(line.encode() for line in tum.lines(poses, stamps))


def _read_array(file: Path) -> Floats:
    try:
        # Mapping refuses pickles, and a header that claims more than the file holds.
        return np.lib.format.open_memmap(file, mode="r")
    except (ValueError, OverflowError) as error:
        raise InputError(f"it is not a complete NumPy array of numbers ({error})") from None

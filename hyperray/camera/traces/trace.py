"""A pose trace: where a body was, and when."""

import math
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from hyperray.camera.clock import MAX_STAMP, RATE_RANGE, SECOND, Stamps, tick_stamps
from hyperray.camera.traces.files import read_trace, trace_writer
from hyperray.core.checks import Shape, positive_number, real_array, real_number, whole_array
from hyperray.core.errors import InputError
from hyperray.core.files import PathLike
from hyperray.core.poses import Floats, checked_poses, rotation_matrices
from hyperray.core.rigid import compose, multiply, quaternion_of, slerp

# Stamps are often written to 0.1 ms, which must neither add a frame nor cost one.
_STAMP_ROUNDING = 10**5
_LEVEL = 1e-7
_STEPS_PER_SIGMA = 16


@dataclass(frozen=True, eq=False, init=False)
class Trace:
    """A body's poses, and their times if those are known. It goes wherever poses do.

    Args:
        poses: (N, 7) positions in metres and (w, x, y, z) quaternions.
        stamps: (N,) times in whole nanoseconds.
        scene_path: The scene that a JSON trace names.
    """

    poses: Floats
    stamps: Stamps | None
    scene_path: str | None

    def __init__(
        self, poses: ArrayLike, stamps: ArrayLike | None = None, scene_path: str | None = None
    ) -> None:
        rows = checked_poses(poses)
        if not len(rows):
            raise InputError("a trace with no poses is of no use")
        times = None if stamps is None else _checked_stamps(stamps, (len(rows),)).copy()
        self.__dict__.update(poses=rows, stamps=times, scene_path=scene_path)

    @classmethod
    def at_rate(cls, poses: ArrayLike, fps: float) -> Self:
        """A trace with one pose for each frame, from time zero.

        Args:
            poses: (N, 7) poses.
            fps: Frames a second.
        """
        return cls(poses, tick_stamps(fps, len(checked_poses(poses))))

    def __len__(self) -> int:
        return len(self.poses)

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> Floats:
        """Its poses, so that a trace goes wherever they do."""
        return np.array(self.poses, dtype, copy=copy)

    @property
    def duration(self) -> float | None:
        """In seconds. None unless the stamps rise; loggers do repeat one now and then."""
        if self.stamps is None or (np.diff(self.stamps) < 0).any():
            return None
        return int(self.stamps[-1] - self.stamps[0]) / SECOND or None

    def at(self, stamps: ArrayLike) -> Floats:
        """(..., 7) poses at any times. The body rests before the trace, and after it.

        Positions are linear. A level horizon stays level; other turns go by slerp.

        Args:
            stamps: (...,) times in nanoseconds.
        """
        wanted = _checked_stamps(stamps, (...,))
        if len(self) == 1:
            return np.tile(self.poses[0], (*wanted.shape, 1))
        times = self._rising_stamps("interpolated")
        wanted = wanted.clip(times[0], times[-1])
        first = (np.searchsorted(times, wanted, "right") - 1).clip(0, len(times) - 2)
        shares = (wanted - times[first]) / np.maximum(times[first + 1] - times[first], 1)
        start, end = self.poses[first], self.poses[first + 1]
        positions = start[..., :3] + shares[..., None] * (end[..., :3] - start[..., :3])
        return np.concatenate([positions, _turned(start[..., 3:], end[..., 3:], shares)], axis=-1)

    def resampled(self, fps: float = 60.0, seconds: float | None = None) -> Self:
        """The trace as ⌈duration · fps⌉ evenly spaced poses, from the first stamp on.

        A trace that is at this rate already, or has no rising stamps, keeps each pose as a frame.

        Args:
            fps: Poses a second.
            seconds: Keep only this much of the start.
        """
        fps = real_number("fps", fps, *RATE_RANGE)
        limit = (
            None
            if seconds is None
            else max(1, round(positive_number("seconds", seconds, 1e9) * fps))
        )
        if self.stamps is None or self.duration is None:
            poses = self.poses[:limit]
            return replace(self, poses=poses, stamps=tick_stamps(fps, len(poses)))
        slack = min(_STAMP_ROUNDING / SECOND, 0.1 / fps)
        if abs(self.duration - (len(self) - 1) / fps) <= slack:
            count = len(self)
        else:
            count = max(1, math.ceil((self.duration - 1e-9) * fps))
        stamps = self.stamps[0] + tick_stamps(fps, min(count, limit or count))
        return replace(self, poses=self.at(stamps), stamps=stamps)

    def smoothed(self, seconds: float) -> Self:
        """The trace with its positions and turns smoothed. Both ends stay.

        Args:
            seconds: The standard deviation of the Gaussian filter.
        """
        from scipy.ndimage import gaussian_filter1d

        if not real_number("the smoothing time", seconds, 0, 1e9) or len(self) == 1:
            return self
        times = self._rising_stamps("smoothed")
        span = int(times[-1] - times[0])
        sigma = min(max(seconds * SECOND, 1), span)
        count = 2 + min(int(_STEPS_PER_SIGMA * span / sigma), 2**20)
        # Stamps may be uneven, so the filter runs on an even grid.
        grid = (
            np.linspace(0, span, max(count, min(len(self), 200 * count))).round().astype(np.int64)
        )
        even = self.at(times[0] + grid)
        flips = np.einsum("ij,ij->i", even[1:, 3:], even[:-1, 3:]) < 0
        even[1:, 3:] *= np.where(np.cumsum(flips) % 2, -1, 1)[:, None]
        width = sigma / span * (len(grid) - 1)
        reach = math.ceil(4 * width)
        padded = np.pad(even, ((reach, reach), (0, 0)), "reflect", reflect_type="odd")
        calm = gaussian_filter1d(padded, width, axis=0)[reach:-reach]
        return replace(self, poses=Trace(calm, times[0] + grid).at(times))

    def moved(self, pose: ArrayLike) -> Self:
        """The same flight in another place.

        Args:
            pose: (7,), where the origin of the trace's world is to lie.
        """
        origin = checked_poses(real_array("pose", pose, (7,), np.float64), "pose")
        return replace(self, poses=compose(origin, self.poses))

    def save(self, path: PathLike, format: str | None = None, *, frame: str | None = None) -> None:
        """Write the trace to a file.

        Args:
            path: The file. By default .csv is EuRoC, .kitti, .json and .npy are what they say, and
                any other is TUM.
            format: tum, euroc, kitti, json or npy, whatever the file's name.
            frame: The axes of the file's body, as in `load_trace`.
        """
        with trace_writer(path, format, frame) as write:
            write(self.poses, self.stamps, self.scene_path)

    def _rising_stamps(self, purpose: str) -> Stamps:
        if self.stamps is None or self.duration is None:
            raise InputError(
                f"a trace without rising stamps cannot be {purpose}; resample it first"
            )
        return self.stamps

    def __repr__(self) -> str:
        over = "" if self.duration is None else f" over {self.duration:g} s"
        return f"<Trace of {len(self):,} poses{over}>"


def _checked_stamps(stamps: ArrayLike, shape: Shape) -> Stamps:
    times = whole_array("stamps, in nanoseconds,", stamps, shape)
    if ((times < -MAX_STAMP) | (times > MAX_STAMP)).any():
        raise InputError(f"stamps must be within ±{MAX_STAMP:.2g} nanoseconds")
    return times


def level_angles(quaternions: Floats) -> tuple[NDArray[np.bool_], Floats]:
    """Which turns have a level horizon, and the (..., 2) yaw and dip of those."""
    axes = rotation_matrices(quaternions)
    yaws = np.arctan2(-axes[..., 0, 1], axes[..., 1, 1])
    dips = np.arctan2(-axes[..., 2, 0], axes[..., 2, 2])
    return np.abs(axes[..., 2, 1]) < _LEVEL, np.stack([yaws, dips], axis=-1)


def level_turns(angles: Floats, near: Floats) -> Floats:
    """The quaternions of yaws and dips, with the sign that is nearer to `near`."""
    yaw, dip = angles[..., :1], angles[..., 1:]
    turns = multiply(quaternion_of(yaw * (0, 0, 1)), quaternion_of(dip * (0, 1, 0)))
    return turns * np.where((turns * near).sum(axis=-1, keepdims=True) < 0, -1, 1)


def _turned(start: Floats, end: Floats, shares: Floats) -> Floats:
    """Slerp would roll a level camera that yaws and pitches at once."""
    level, (first, last) = level_angles(np.stack([start, end]))
    angles = first + shares[..., None] * ((last - first + np.pi) % math.tau - np.pi)
    steered = level_turns(angles, start)
    return np.where((level[0] & level[1])[..., None], steered, slerp(start, end, shares))


def load_trace(
    path: PathLike,
    format: str | None = None,
    *,
    frame: str | None = None,
    world: str | None = None,
    times: PathLike | None = None,
) -> Trace:
    """Read a file of poses.

    Args:
        path: The file.
        format: tum, euroc, kitti, json, npy, tartanair, airsim, colmap or nerfstudio. By default
            the content says which, and rows under a header that names their columns are read too.
        frame: The axes of the file's body, by default the format's own or else the world's. "body"
            is ours; "optical" is x right, y down, z forward; "z,x" is any other, by forward and up.
        world: The axes of the file's world. "enu" has z up, and is the default unless the format
            has its own; "ned" has z down; "optical" is a camera's, as in visual SLAM.
        times: A file of seconds, with a line for each pose. KITTI's are looked for by their usual
            names.
    """
    return Trace(*read_trace(path, format, frame, world, times))

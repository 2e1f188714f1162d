"""A trace's times where its rows do not give them: in a second file, or too coarsely."""

import contextlib
import warnings
from pathlib import Path

import numpy as np

from hyperray.camera.clock import Stamps
from hyperray.camera.traces import rows
from hyperray.camera.user_files import reading
from hyperray.core.errors import InputError
from hyperray.core.poses import Floats

_MAX_BYTES = 2**30
_COARSE_SHARE = 0.25  # of the moves; a logger that repeats a stamp now and then stays below it


def times_beside(file: Path) -> Path:
    return file.with_name(f"{file.stem}_times.txt")


def kitti_stamps(file: Path, count: int) -> Stamps | None:
    """From NAME_times.txt, or else from the times.txt of the sequence that the poses are of."""
    if is_file(times_beside(file)):
        return read_times(times_beside(file), count)
    folder = file.absolute().parent
    places = [folder.parent / "sequences" / file.stem / "times.txt"]
    if file.stem.lower() in ("poses", folder.name.lower()):
        places.insert(0, folder / "times.txt")
    for place in filter(is_file, places):
        try:
            return read_times(place, count)
        except InputError as error:
            warnings.warn(f"{error}; so the poses of {file} have no times", stacklevel=3)
    return None


def read_times(file: Path, count: int) -> Stamps:
    with reading(file, _MAX_BYTES), file.open(encoding="utf-8-sig", errors="replace") as text:
        stamps = rows.parse_times(text)
        if len(stamps) != count:
            raise InputError(f"it has {len(stamps):,} times for {count:,} poses")
    return stamps


def is_file(path: Path) -> bool:
    with contextlib.suppress(OSError, ValueError):  # such as a name that is too long
        return path.is_file()
    return False


def refined(stamps: Stamps, poses: Floats, file: Path) -> Stamps:
    """Spread evenly the poses that share a stamp, if the clock is too coarse to tell them apart."""
    gaps, moves = np.diff(stamps), np.diff(poses, axis=0).any(axis=1)
    jumps = moves & (gaps == 0)
    if jumps.sum() < max(2, _COARSE_SHARE * moves.sum()) or (gaps < 0).any() or not gaps.any():
        return stamps
    warnings.warn(
        f"in {file}, {np.count_nonzero(gaps == 0):,} of {len(gaps):,} gaps between stamps are "
        "zero, so the poses that share a stamp are spread evenly up to the next",
        stacklevel=3,
    )
    starts, firsts, counts = np.unique(stamps, return_index=True, return_counts=True)
    tick = np.median(np.diff(starts))
    steps = np.minimum(np.diff(starts, append=starts[-1] + int(tick)), tick) / counts
    # The recording starts and stops part of the way through a tick.
    usual = tick / (np.median(counts[1:-1]) if len(counts) > 2 else counts.max())
    steps[[0, -1]] = np.minimum(steps[[0, -1]], usual)
    offsets = (np.arange(len(stamps)) - firsts.repeat(counts)) * steps.repeat(counts)
    offsets[: counts[0]] += min(tick, starts[1] - starts[0]) - counts[0] * steps[0]
    spread: Stamps = stamps + offsets.round().astype(np.int64)
    return spread

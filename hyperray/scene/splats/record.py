"""The Splats record, and the one way in which decoded columns become it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike, NDArray

from hyperray.core.errors import LimitError, SceneError
from hyperray.core.memory import require_memory
from hyperray.core.poses import MAX_COORDINATE, Floats
from hyperray.scene.fields import Record, frozen

Table = NDArray[np.float32]

MAX_SPLATS = 50_000_000
SH_CONSTANT = 0.28209479177387814
HIGHER_HARMONICS = (0, 3, 8, 15, 24)  # how many follow the constant one, by degree

_COLUMNS = ("positions", "scales", "rotations", "opacities", "colors", "harmonics")
_MOST_HARMONICS = HIGHER_HARMONICS[3]
_BYTES_WHILE_READING = 500
_LARGEST_SCALE = 1e6
_FAINTEST = 1 / 255  # rasterisers skip less


@dataclass(frozen=True, eq=False, repr=False)
class Splats(Record):
    """Gaussians in their instance's own axes. Make them with `screened`."""

    positions: Table  # (N, 3)
    scales: Table  # (N, 3) standard deviations
    rotations: Table  # (N, 4) unit quaternions, with w first
    opacities: Table  # (N,)
    colors: Table  # (N, 3): the mean over all directions, in sRGB with 1 as white
    harmonics: NDArray[np.float16]  # (N, 0, 3, 8 or 15, 3): what each direction adds to that
    is_antialiased: bool = False  # whether training dimmed a splat as the screen's filter grew it

    def __len__(self) -> int:
        return len(self.positions)

    def only(self, rows: NDArray[np.bool_]) -> "Splats":
        return replace(self, **{name: frozen(getattr(self, name)[rows]) for name in _COLUMNS})  # type: ignore[arg-type]


def joined(parts: Sequence[Splats]) -> Splats:
    if len(parts) == 1:
        return parts[0]
    most = max(part.harmonics.shape[1] for part in parts)
    padded = [
        replace(part, harmonics=np.pad(part.harmonics, ((0, 0), (0, missing), (0, 0))))
        if (missing := most - part.harmonics.shape[1])
        else part
        for part in parts
    ]
    columns = {name: np.concatenate([getattr(each, name) for each in padded]) for name in _COLUMNS}
    for column in columns.values():
        column.flags.writeable = False
    return replace(parts[0], **columns)  # type: ignore[arg-type]


def main_box(positions: NDArray[np.number]) -> Floats:
    """The lowest and highest corner of the middle half, which no stray point can move."""
    some = positions[:: 1 + len(positions) // 10_000].astype(np.float64)
    # Scanners put all that they missed at zero.
    some = some[np.isfinite(some).all(axis=1) & some.any(axis=1)]
    return np.quantile(some, (0.25, 0.75), axis=0) if len(some) else np.zeros((2, 3))


def require_count(count: int) -> None:
    """Before anything of that size is made."""
    if count > MAX_SPLATS:
        raise LimitError(f"{count:,} splats are past the limit of {MAX_SPLATS:,}")
    require_memory(count * _BYTES_WHILE_READING, f"reading {count:,} splats")


def screened(
    skipped: Counter[str],
    positions: ArrayLike,
    scales: ArrayLike,
    rotations: ArrayLike,
    opacities: ArrayLike,
    colors: ArrayLike,
    harmonics: ArrayLike | None = None,
) -> Splats:
    """Those that can be drawn. The others are counted, each under its first fault."""
    columns = [np.asarray(x, np.float32) for x in (positions, scales, rotations, opacities, colors)]
    places, sizes, turns, alphas, means = columns
    count = len(places)
    higher = np.asarray(np.zeros((count, 0, 3)) if harmonics is None else harmonics, np.float16)
    if {len(higher), *map(len, columns)} != {count}:
        raise SceneError("its columns differ in length")
    if higher.shape[1] not in HIGHER_HARMONICS:
        raise SceneError(f"{higher.shape[1] + 1} spherical harmonics make no whole degree")
    skipped["spherical harmonics of degree 4"] += count * (higher.shape[1] > _MOST_HARMONICS)
    higher, sizes = higher[:, :_MOST_HARMONICS], abs(sizes)
    lengths = np.linalg.norm(turns, axis=1, keepdims=True)
    sums = sum(each.sum(axis=1, dtype=np.float64) for each in (places, lengths, means)) + alphas
    faults = {
        "splats with values that are not numbers": ~np.isfinite(sums)
        | ~np.isfinite(higher).all(axis=(1, 2))
        | np.isnan(sizes).any(axis=1),
        "splats that are huge or too far away": (sizes.max(axis=1) > _LARGEST_SCALE)
        | (abs(places).max(axis=1) > MAX_COORDINATE),
        # Discs, whose third scale is 0, are sound.
        "splats of no size": (np.count_nonzero(sizes, axis=1) < 2) | (lengths[:, 0] < 1e-12),
        "splats too faint to show": alphas < _FAINTEST,
    }
    kept = np.ones(count, bool)
    for fault, has_it in faults.items():
        skipped[fault] += int((kept & has_it).sum())
        kept &= ~has_it
    arrays = [places[kept], sizes[kept], turns[kept] / lengths[kept], alphas[kept].clip(0, 1)]
    arrays += [means[kept], higher[kept]]
    for array in arrays:
        array.flags.writeable = False
    return Splats(*arrays)  # type: ignore[arg-type]


def completed_quaternions(smallest: ArrayLike, omitted: ArrayLike) -> Table:
    """From the (N, 3) smallest components, and the place of the largest, which is positive."""
    three = np.asarray(smallest, np.float32)
    is_omitted = np.arange(4) == np.asarray(omitted)[:, None]
    if not is_omitted.any(axis=1).all():
        raise SceneError("a rotation is malformed")
    whole = np.empty(is_omitted.shape, np.float32)
    whole[~is_omitted] = three.ravel()
    whole[is_omitted] = np.sqrt(np.maximum(1 - (three**2).sum(axis=1), 0))
    return whole

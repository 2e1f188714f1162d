"""A scan has no reliable up or scale. Its floor tells the one, and its ceiling hints the other."""

import itertools
import weakref
from typing import NamedTuple

import numpy as np

from hyperray.core.poses import Floats
from hyperray.scene.placing import UP_AXES
from hyperray.scene.scene import Scene
from hyperray.scene.splats.neighbours import neighbourhoods

_POINTS, _NEIGHBOURS, _TRIALS = 20_000, 16, 300
_PARALLEL = np.cos(np.radians(10))
_FLAT = 0.3  # the thickness of a flat patch, as a share of its width
_LEAST_LEVEL, _LEAST_SLAB = 0.3, 0.15  # as shares of flat patches, and of level ones
_SLAB = 0.04  # a floor's or a ceiling's thickness, as a share of the scan's height
_ON_AXIS = np.cos(np.radians(1))
_ASKEW = np.cos(np.radians(40))  # open ground that tilts less may be a hillside
_MOST_TILT = 4.0  # degrees
# In metres. A hall may well be higher than a room, so only what is far out is remarked on.
_ROOM_HEIGHTS, _USUAL_HEIGHT = (1.9, 12.0), 2.6


class Floor(NamedTuple):
    axis: str  # that points up from it, in the file's axes, as `--up` takes it
    tilt: float  # in degrees, as the scene stands
    ceiling: float | None  # its height over the floor, in the scene's metres
    is_clear: bool  # whether it is a room's or a yard's, and so no mere side of an object

    @property
    def is_to_scale(self) -> bool:
        return self.ceiling is None or _ROOM_HEIGHTS[0] <= self.ceiling <= _ROOM_HEIGHTS[1]


# What was found in each scan as it was loaded, for `hyperray info`.
floors: weakref.WeakKeyDictionary[Scene, Floor] = weakref.WeakKeyDictionary()


def find_floor(scene: Scene, turn: Floats) -> Floor | None:
    """Of its largest scan. Most flat surface is level, and most of a scan lies low.

    `turn` is from the file's axes to the scene's.
    """
    scan = max(scene.instances, key=lambda item: item.triangles * (item.splats is not None))
    if scan.splats is None or scan.triangles < 1000:
        return None
    stream = np.random.default_rng(0)
    # The proxy is spread evenly over the surfaces. Splats are densest where seen best.
    even, seen = (
        stream.choice(points, min(len(points), _POINTS), replace=False) @ scan.transform[:3, :3].T
        for points in (scan.meshes[0].vertices, scan.splats.positions)
    )
    axes, spreads, _ = neighbourhoods(even, _NEIGHBOURS)
    is_flat = spreads[:, 0] < _FLAT * spreads[:, 1]
    normals = axes[is_flat, :, 0]
    if len(normals) < _TRIALS:
        return None
    up = normals[(abs(normals[:_TRIALS] @ normals.T) > _PARALLEL).sum(axis=1).argmax()]
    for _ in range(3):
        is_level = abs(normals @ up) > _PARALLEL
        up = np.linalg.eigh(normals[is_level].T @ normals[is_level])[1][:, 2]
    if is_level.mean() < _LEAST_LEVEL:
        return None
    up *= np.copysign(1, up[2])  # which stands if nothing tells the floor from the ceiling
    heights = seen @ up
    heights = heights[(heights >= min(even @ up)) & (heights <= max(even @ up))]
    thickness = _SLAB * np.ptp(np.quantile(heights, (0.05, 0.95)))
    level = even[is_flat][is_level]
    slabs = _slabs(level @ up, thickness)
    if not slabs:
        return None
    # The floor and the ceiling are the two slabs that have most between them.
    spans = [pair for pair in itertools.pairwise(slabs) if _is_over(level, up, *pair, thickness)]
    shares = [np.mean((heights > a - thickness) & (heights < b + thickness)) for a, b in spans]
    ceiling = None
    if shares and max(shares) > 0.6:
        low, high = spans[int(np.argmax(shares))]
        between = heights[(heights > low + 2 * thickness) & (heights < high - 2 * thickness)]
        ceiling, is_inverted = high - low, between.mean() > low + 0.51 * (high - low)
    else:
        is_inverted = np.median(heights) < np.median(slabs) - thickness / 2
    width = np.sort(np.linalg.eigvalsh(np.cov(even.T)))[1] ** 0.5
    is_open_ground = abs(up[2]) < _ASKEW or is_inverted
    is_clear = ceiling is not None or (is_open_ground and np.std(even @ up) < 0.3 * width)
    up = -up if is_inverted else up
    tilt = float(np.degrees(np.arccos(min(up[2], 1))))
    return Floor(_axis_name(up @ turn[:3, :3]), tilt, ceiling, bool(is_clear))


def _slabs(heights: Floats, thickness: float) -> list[float]:
    """Where many of these heights lie together, from the lowest."""
    level = np.sort(heights)
    around = np.searchsorted(level, level + thickness) - np.searchsorted(level, level - thickness)
    crowded = level[around >= _LEAST_SLAB * len(level)]
    groups = np.split(crowded, 1 + np.flatnonzero(np.diff(crowded) > thickness))
    return [float(np.median(group)) for group in groups if len(group)]


def _is_over(points: Floats, up: Floats, low: float, high: float, thickness: float) -> bool:
    """Whether the one slab lies over the other, and is not just the next terrace."""
    from scipy.spatial import KDTree

    heights = points @ up
    plan = points - heights[:, None] * up
    lower, upper = (plan[abs(heights - slab) < thickness] for slab in (low, high))
    return bool(np.median(KDTree(lower).query(upper)[0]) < 0.3 * (high - low))


def _axis_name(up: Floats) -> str:
    named = [name for name, turn in UP_AXES.items() if turn[2, :3] @ up > _ON_AXIS]
    return named[0] if named else ",".join(f"{value:.3f}" for value in up)


def scan_hint(floor: Floor | None, scale: float | None, up: str | None) -> str:
    """Words to follow the scene's name, or none. A `scale` or `up` that was given is trusted."""
    if not (floor and floor.is_clear):
        return ""
    faults, flags = [], []
    if up is None and floor.tilt > _MOST_TILT:
        faults.append(f"its floor is tilted by {floor.tilt:.0f}°")
        flags.append(f"--up {floor.axis}")
    if floor.ceiling and scale is None and not floor.is_to_scale:
        faults.append(f"its ceiling is {floor.ceiling:.3g} m over the floor")
        flags.append(f"--scale {_USUAL_HEIGHT / floor.ceiling:.3g}")
    return f"is a scan, and {' and '.join(faults)}; try {' '.join(flags)}" if faults else ""

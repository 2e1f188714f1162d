"""Find a scene's rooms with rays, and hang panels of light under their ceilings.

Labels play no part, so this works on any mesh.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hyperray.core.poses import Floats
from hyperray.render.probe import Probe
from hyperray.scene.bounds import subject_box
from hyperray.scene.light import Light
from hyperray.scene.scene import Scene

Flags = NDArray[np.bool_]

MAX_LAMPS = 256

_COLUMNS, _LAYERS, _MAX_SPOTS, _MAX_SITES = 3000, 48, 3000, 1000
_HEADROOM = 1.8  # metres; anything lower is the space under a table, or a shelf
_SMALLEST_ROOM = 1.5  # square metres
# The sky lights a building with this share of its floor in deep courtyards, or this share
# between walls and without a ceiling.
_COURTYARD_SHARE, _ROOFLESS_SHARE = 0.04, 0.9
# Of the direct light on a floor. A sunlit one has about π.
_IRRADIANCE = 1.0
_WARM_WHITE = (1.0, 0.92, 0.8)

# Directions spread evenly over the sphere. None runs along an axis, where seams line up.
_SINES = (np.arange(48) + 0.5) / 24 - 1
_TURNS = 2.39996 * np.arange(48) + 0.2
_FAN = np.column_stack([np.sqrt(1 - _SINES**2) * f(_TURNS) for f in (np.cos, np.sin)] + [_SINES])


class Interior(NamedTuple):
    lamps: list[Light]
    is_sealed: bool  # so that a sky would light nothing that is meant to be seen


class _Spots(NamedTuple):
    """Places where one could stand, each of which stands for a square of floor."""

    floors: Floats  # (N, 3)
    heights: Floats  # of the ceiling above the floor; infinite under the sky
    side: float

    def where(self, chosen: Flags | NDArray[np.intp]) -> "_Spots":
        return _Spots(self.floors[chosen], self.heights[chosen], self.side)

    def raised(self, by: Floats) -> Floats:
        return np.asarray(self.floors + by[:, None] * (0, 0, 1))

    @property
    def eyes(self) -> Floats:
        return self.raised(np.minimum(self.heights / 2, 1.2))


def lit_interior(scene: Scene) -> Interior:
    """The lamps for a scene's rooms; there are none if it is open to the sky."""
    box = subject_box(scene.instances, scene.bounds)
    size = box[1] - box[0]
    if not size.all():
        return Interior([], False)
    probe = Probe(scene)
    spots = _standing_places(probe, box)
    hits = probe.raycast(spots.eyes[:, None], _FAN)
    hit, roofed = np.isfinite(hits["range"]), np.isfinite(spots.heights)
    low = hit & (_SINES < 0.3)  # a ceiling is often one sheet that faces up
    fronts = (hits["front"] & low).sum(axis=1) > 0.6 * low.sum(axis=1)
    walls = hit[:, (_SINES > 0) & (_SINES < 0.5)].mean(axis=1)
    rooms = roofed & (walls > 0.65)
    # The inside of a solid shows back faces. So does a room that is a plain box.
    volumes = np.where(rooms, spots.heights, 0) * spots.side**2
    backs = ~fronts & (hits["normal"][:, 0, 2] > 0.99)
    is_box = size.min() > _HEADROOM and volumes[backs].sum() > 0.3 * size.prod()
    rooms &= fronts | (backs & is_box)
    courtyards = ~roofed & fronts & (walls > 0.9)
    roofless = ~roofed & (hit[:, np.abs(_SINES - 0.05) < 0.15].mean(axis=1) > 0.8)
    smallest = min(_SMALLEST_ROOM, 0.5 * size[0] * size[1]) / spots.side**2
    if (
        rooms.sum() < smallest
        or courtyards[rooms | courtyards].mean() > _COURTYARD_SHARE
        or roofless[rooms | roofless].mean() > _ROOFLESS_SHARE
    ):
        return Interior([], False)

    glazed = [any(m.material.alpha_mode == "blend" for m in i.meshes) for i in scene.instances]
    windows = _escapes(probe, spots.eyes[rooms], np.array(glazed))
    has_yard = (~roofed & (spots.floors[:, 2] < np.median(spots.eyes[rooms, 2]))).mean() > 0.1
    lamps = _lamps(probe, spots.where(rooms))
    return Interior(lamps, bool(lamps) and not (is_box or windows or has_yard))


def _standing_places(probe: Probe, box: Floats) -> _Spots:
    """Rays go up through a grid of columns, and each tall gap between two hits is a place."""
    size = box[1] - box[0]
    side = max(math.sqrt(size[0] * size[1] / _COLUMNS), size[:2].max() / 500)
    side = max(side, min(0.3, size[:2].min() / 15))
    counts = np.maximum(size[:2] // side, 1)
    axes = [box[:, k].mean() + side * (np.arange(n) - n / 2 + 0.513) for k, n in enumerate(counts)]
    skin = 1e-3 * min(size[2], 1) + 1e-6 * np.abs(box).max()
    points = np.stack(np.meshgrid(*axes, box[0, 2] - 2 * skin), axis=-1).reshape(-1, 3)
    floors, heights = [], []
    for _ in range(_LAYERS):
        gaps = skin + probe.raycast(points + np.array([0, 0, skin]), (0, 0, 1))["range"]
        floors.append(points)
        heights.append(gaps.astype(np.float64))
        points = points[np.isfinite(gaps)] + gaps[np.isfinite(gaps), None] * (0, 0, 1)
    spots = _Spots(np.concatenate(floors[1:]), np.concatenate(heights[1:]), side)
    return spots.where(spots.heights > min(_HEADROOM, 0.6 * size[2]))


def _escapes(probe: Probe, points: Floats, glazed: Flags) -> bool:
    """Whether more rays leave than a crack would let out. They pass objects that have glass."""
    ways = np.tile(_FAN, (len(points), 1))
    points = points.repeat(len(_FAN), axis=0)
    needed, escaped = 5e-4 * len(points), 0
    for _ in range(6):
        hits = probe.raycast(points, ways)
        hit = np.isfinite(hits["range"])
        escaped += int((~hit).sum())
        passing = np.flatnonzero(hit)[glazed[hits["instance"][hit]]]
        points = points[passing] + ways[passing] * (hits["range"][passing, None] + 1e-3)
        ways = ways[passing]
    return escaped > needed


def _lamps(probe: Probe, spots: _Spots) -> list[Light]:
    """Cover the floor with lamps, centre each on its share, and make it as strong as that is."""
    area = len(spots.floors) * spots.side**2
    spots = spots.where(_some(len(spots.floors), _MAX_SPOTS))
    area /= len(spots.floors)
    drops = np.minimum(0.1 * spots.heights, 0.4)
    sites = spots.raised(spots.heights - drops)
    usable = np.flatnonzero(probe.clearance(sites, drops) > 0.7 * drops)
    usable = usable[_some(len(usable), _MAX_SITES)]
    if not len(usable):
        return []
    sites, heights = sites[usable], spots.heights[usable]
    least = math.sqrt(area * len(spots.floors) / MAX_LAMPS)
    reaches = np.clip(0.8 * heights, least, max(least, 12 * math.sqrt(area)))
    distances = _distances_in_sight(probe, sites, spots.eyes, 1.5 * reaches)

    enough = min(_SMALLEST_ROOM / area, len(spots.floors) / 4)
    chosen = _cover(distances < reaches[:, None], max(enough, 1))
    if not chosen:
        return []
    for _ in range(6):
        owners = _owners(distances[chosen])
        for lamp in np.unique(owners[owners >= 0]):
            # A place that the lamp cannot see counts as a far one.
            share = np.minimum(distances[:, owners == lamp], 2 * reaches[chosen[lamp]])
            chosen[lamp] = int(np.square(share).sum(axis=1).argmin())
    served = area * np.bincount(_owners(distances[chosen]) + 1, minlength=len(chosen) + 1)[1:]
    return [
        Light(
            "area",
            position=tuple(sites[site].round(4)),
            color=_WARM_WHITE,
            intensity=float(f"{_IRRADIANCE * floor / math.pi:.3g}"),
            size=(float(f"{min(0.25 * heights[site], _room_for(probe, sites[site])):.2g}"),) * 2,
        )
        for site, floor in zip(chosen, served, strict=True)
        if floor
    ]


def _some(count: int, most: int) -> NDArray[np.intp]:
    """At most so many indices, spread evenly, and not in step with a grid's rows."""
    return np.sort(np.argsort(np.arange(count) * 0.6180339887 % 1)[:most])


def _distances_in_sight(probe: Probe, sites: Floats, eyes: Floats, limits: Floats) -> Floats:
    """(sites, eyes): level distances, which are infinite past the limit or behind anything."""
    centre = eyes.mean(axis=0)
    starts, ends = ((points - centre).astype(np.float32) for points in (sites, eyes))
    x, y = (ends[:, k] - starts[:, k, None] for k in range(2))
    level = np.sqrt(x * x + y * y)
    near = np.nonzero((level < limits[:, None]) & (ends[:, 2] < starts[:, 2, None]))
    offsets = eyes[near[1]] - sites[near[0]]
    hits = probe.raycast(sites[near[0]], offsets, np.linalg.norm(offsets, axis=1))
    distances = np.full_like(level, np.inf)
    distances[near] = np.where(np.isinf(hits["range"]), level[near], np.inf)
    return np.asarray(distances)


def _cover(reached: Flags, enough: float) -> list[int]:
    """Sites, each the one that reaches most of the places left, while that is `enough`."""
    chosen: list[int] = []
    gains, dark = reached.sum(axis=1), np.ones(reached.shape[1], bool)
    while gains.max() >= enough and len(chosen) < MAX_LAMPS:
        chosen.append(int(gains.argmax()))
        lit = dark & reached[chosen[-1]]
        gains -= reached[:, lit].sum(axis=1)
        dark &= ~lit
    return chosen


def _owners(distances: Floats) -> NDArray[np.intp]:
    """Each place's nearest lamp in sight, or -1."""
    return np.where(np.isfinite(distances.min(axis=0)), distances.argmin(axis=0), -1)


def _room_for(probe: Probe, site: Floats) -> float:
    """The side of a level square about `site` that touches nothing."""
    return 1.4 * float(probe.raycast(site, _FAN * (1, 1, 0))["range"].min())

"""A scene's air as a lattice, with the geodesic distance from all of it to a few goals.

Each point has a sphere that no surface enters. Two points are joined where their spheres overlap
widely enough for the drone, so no path crosses a wall, however thin.
"""

import itertools
import math
import weakref
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from hyperray.core.arrays import Array, Arrays, lookup
from hyperray.core.errors import InputError
from hyperray.core.streams import random_stream
from hyperray.envs.drones.now import length
from hyperray.planning.free_space import FreeSpace

CELL = np.array([0.2, 0.2, 0.3])
# Metres for each count of "lengths", and radians for each of "courses".
LENGTH_UNIT, ANGLE_UNIT = 0.004, math.pi / 127
NO_PATH = np.iinfo(np.int16).max

# A larger scene is covered around its middle, and over two storeys.
_MOST_POINTS, _TALLEST = 2**18, 6.0
_SAMPLES = 512
_CORNERS = np.array(list(itertools.product((0, 1), repeat=3)))
# Sixteen level directions keep a level path within 3% of its straight length.
_STEPS = np.array(
    [
        step
        for step in itertools.product(range(-2, 3), range(-2, 3), range(-1, 2))
        if math.gcd(*step) == 1 and (step[2] == 0 or max(map(abs, step)) == 1)
    ]
)
# What a path gains in length, for each metre that it rises or dips out of its way.
_DETOUR = 0.35
# Episodes have a path with this much room around the drone, in metres.
_ROOM = 0.15
# What a metre costs the expert, by that room: it keeps to the middle of doors and halls.
_SQUEEZE = (0.0, _ROOM, 0.25, 0.4, 0.6), (300.0, 8.0, 3.0, 1.5, 1.0)


@dataclass(eq=False)
class DistanceField:
    """Lattice point (i, j, k) is at `corner` + CELL × (i, j, k). Free points are nodes from 1 up.

    `tables` are flat. "nodes" has each lattice point's node, or 0. "room" has each node's
    clearance, and "region" is equal among nodes that a roomy path joins. For each goal and node,
    "lengths" has that of the shortest path, and "courses" the expert's azimuth and elevation.
    """

    key: int
    corner: Array
    shape: Array
    goals: Array  # (G, 3) positions
    goal_nodes: Array
    tables: Arrays


class FieldSample(NamedTuple):
    """Where drones are on their fields. Where `found` is false, the rest means nothing."""

    found: Array
    remaining: Array  # metres along the shortest path
    course: Array  # (N, 3): the expert's unit direction, in the scene's frame
    nodes: Array  # the nearest on the drone's side of any wall


class DistanceFields:
    """Those of all scenes in memory, joined so that one look-up serves every drone.

    It keeps no field alive, so its size follows those scenes.
    """

    def __init__(self) -> None:
        self._fields: weakref.WeakSet[DistanceField] = weakref.WeakSet()
        self._tables: Arrays = {}

    def add(self, field: DistanceField) -> DistanceField:
        self._fields.add(field)
        self._tables = {}
        return field

    def _join(self) -> None:
        fields = list(self._fields)
        self._keys = np.array([field.key for field in fields])
        self._corners = np.array([field.corner for field in fields])
        firsts = {}
        for name in list(fields[0].tables):
            parts = [field.tables[name] for field in fields]
            firsts[name] = np.cumsum([0, *map(len, parts[:-1])])
            self._tables[name] = np.concatenate(parts)
            for field, view in zip(
                fields, np.split(self._tables[name], firsts[name][1:]), strict=True
            ):
                field.tables[name] = view  # so that nothing is held twice
        sizes = [(*field.shape, len(field.tables["room"])) for field in fields]
        self._layouts = np.column_stack([sizes, *(firsts[n] for n in ("nodes", "room", "lengths"))])

    def sample(self, keys: Array, goals: Array, places: Array, radius: Array) -> FieldSample:
        """Blends the lattice points around each place whose free spheres touch the drone's."""
        if not self._tables:
            self._join()
        tables, slots = self._tables, (keys[:, None] == self._keys).argmax(axis=1)
        layout = lookup(self._layouts, slots)[:, None]
        shape, count, first_point, first_node, first_path = (
            layout[..., :3],
            *(layout[..., column] for column in range(3, 7)),
        )
        exact = np.nan_to_num((places - lookup(self._corners, slots)) / CELL).clip(-9, 1e6)[:, None]
        cells = np.clip(np.floor(exact).astype(np.int64), 0, shape - 2) + _CORNERS
        points = (cells[..., 0] * shape[..., 1] + cells[..., 1]) * shape[..., 2] + cells[..., 2]
        nodes = lookup(tables["nodes"], first_point + points)
        paths = first_path + goals[:, None] * count + nodes
        lengths = lookup(tables["lengths"], paths)

        reach = lookup(tables["room"], first_node + nodes) + radius[:, None]
        usable = (lengths != NO_PATH) & (length((exact - cells) * CELL) < reach)
        shares = np.maximum(1 - abs(exact - cells), 1e-3)
        weights = shares[..., 0] * shares[..., 1] * shares[..., 2] * usable
        weights = weights / np.maximum(weights.sum(axis=1, keepdims=True), 1e-30)
        angles = lookup(tables["courses"], paths) * ANGLE_UNIT
        around, level = angles[..., 0], weights * np.cos(angles[..., 1])
        parts = level * np.cos(around), level * np.sin(around), weights * np.sin(angles[..., 1])
        course = np.stack([part.sum(axis=1) for part in parts], axis=1)
        return FieldSample(
            usable.any(axis=1),
            LENGTH_UNIT * (weights * lengths).sum(axis=1),
            course / np.maximum(length(course), 1e-9)[:, None],
            np.take_along_axis(nodes, weights.argmax(axis=1)[:, None], axis=1)[:, 0],
        )


def distance_field(space: FreeSpace, radius: float, clearance: float, goals: int) -> DistanceField:
    """For a drone of that radius. Goals are `clearance` from any surface."""
    from scipy.sparse import csgraph

    clearance = max(clearance, radius + _ROOM)
    samples = space.sample(_SAMPLES, clearance, random_stream(0, "goals"))
    corner, shape = _window(space, samples)
    places = corner + CELL * np.indices(shape.tolist()).reshape(3, -1).T
    room = space.probe.clearance(places, radius + _SQUEEZE[0][-1] + 0.05)
    cells = np.rint((samples - corner) / CELL).astype(np.intp)
    spots = np.ravel_multi_index(cells[((cells >= 0) & (cells < shape)).all(axis=1)].T, shape)
    spots = spots[room[spots] >= min(clearance, radius + _SQUEEZE[0][-1])][:goals]
    if not len(spots):
        name = space.scene.name or "the scene"
        raise InputError(f"{name} has no place for a goal that is {clearance:g} m from everything")

    # Point 0 lies on the rim, so it is no node, and stands for all that are none.
    inner = np.pad(np.ones(tuple(shape - (4, 4, 2)), np.bool_), ((2, 2), (2, 2), (1, 1))).ravel()
    free = np.flatnonzero(inner & (room > radius) | (np.arange(len(room)) == 0))
    room[0] = 0
    nodes = np.zeros(len(room), np.int32)
    nodes[free] = np.arange(len(free))
    ends, gaps = _links(free, nodes, room, shape)
    spare, strides, targets = gaps - radius, length(_STEPS * CELL), nodes[spots]

    lengths = _lengths(ends, spare > 0, places[free, 2], targets)
    costs = _graph(ends, spare > 0, strides * np.interp(spare, *_SQUEEZE))
    onward = csgraph.dijkstra(costs, indices=targets, return_predecessors=True)[1]
    regions = csgraph.connected_components(_graph(ends, spare > _ROOM, 1.0), connection="strong")[1]

    kept = np.isfinite(lengths.min(axis=0))  # not the garden, or the inside of a wardrobe
    kept[0] = True
    renumbered = ((kept.cumsum() - 1) * kept).astype(np.int32)
    tables = {
        "nodes": renumbered[nodes],
        "room": room[free[kept]],
        "region": regions[kept],
        "lengths": np.minimum(lengths[:, kept] / LENGTH_UNIT + 0.5, NO_PATH).astype(np.int16),
        "courses": np.concatenate([_courses(places[free], row)[kept] for row in onward]),
    }
    tables["lengths"] = tables["lengths"].ravel()
    key = int(space.scene.digest[:15], 16)
    return DistanceField(key, corner, shape, places[spots], renumbered[targets], tables)


def _window(space: FreeSpace, samples: Array) -> tuple[Array, Array]:
    """The lattice's corner and shape, with a rim that no step can cross."""
    low, high = space.box if space.has_rooms else (samples.min(axis=0), samples.max(axis=0))
    size = high - low
    if (size / CELL).prod() > _MOST_POINTS:
        size[2] = min(size[2], _TALLEST)
        area = _MOST_POINTS * CELL.prod() / size[2]
        size[:2] = np.minimum(size[:2], max(math.sqrt(area), area / size[:2].min()))
        middle = samples[length(samples - np.median(samples, axis=0)).argmin()]
        floor = max(low[2], np.quantile(samples[:, 2], 0.01) - 0.5)
        low = np.append(np.clip(middle - size / 2, low, high - size)[:2], floor)
    rim = np.array([2, 2, 1])
    return low + CELL * (0.5 - rim), np.maximum(size / CELL, 1).astype(np.intp) + 2 * rim


def _links(free: Array, nodes: Array, room: Array, shape: Array) -> tuple[Array, Array]:
    """For each node and step: the node that it leads to, and the least clearance on the way."""
    others = np.maximum(free[:, None] + _STEPS @ (shape[1] * shape[2], shape[2], 1), 0)
    here, there = room[free, None], room[others]
    stride = length(_STEPS * CELL).astype(np.float32)
    # The two spheres meet in a circle, this far along the step.
    along = (stride**2 + here**2 - there**2) / (2 * stride)
    waist = np.sqrt(np.maximum(here**2 - along**2, 0))
    narrowest = np.where((along > 0) & (along < stride), waist, np.minimum(here, there))
    ends = nodes[others]
    return ends, np.where(ends > 0, narrowest, 0)


def _graph(ends: Array, open_: Array, costs: Array | float) -> Any:
    from scipy import sparse

    firsts = np.append(0, open_.sum(axis=1).cumsum()).astype(np.int32)
    weights = np.broadcast_to(costs, ends.shape)[open_]
    return sparse.csr_array((weights, ends[open_], firsts), shape=(len(ends), len(ends)))


def _lengths(ends: Array, open_: Array, heights: Array, targets: Array) -> Array:
    """(goals, nodes) metres. The climb to a goal is spread evenly over the level part of the path.

    Lattice steps are too steep for a gentle slope, and would make it a tenth too long.
    """
    from scipy.sparse import csgraph

    level, upright = _STEPS[:, 2] == 0, ~_STEPS[:, :2].any(axis=1)
    costs = length(_STEPS * CELL) * np.where(upright, _DETOUR, 1)
    found = csgraph.dijkstra(_graph(ends, open_ & (level | upright), costs), indices=targets)
    climbs = abs(heights - heights[targets, None])
    lengths: Array = np.sqrt((found - _DETOUR * climbs) ** 2 + climbs**2)
    return lengths


def _courses(places: Array, onward: Array) -> Array:
    """Toward the node after next, which evens out the lattice's zigzag."""
    onward = np.where(onward < 0, np.arange(len(onward)), onward)
    x, y, z = (axis[onward[onward]] - axis for axis in places.T.astype(np.float32))
    angles = np.column_stack([np.arctan2(y, x), np.arctan2(z, np.sqrt(x * x + y * y))])
    counts: Array = np.rint(angles / ANGLE_UNIT).astype(np.int8)
    return counts

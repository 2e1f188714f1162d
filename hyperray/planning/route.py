"""A route over a floor map, from one place worth seeing to the next.

The search runs over cells and headings, so it knows that turning takes time and room, and what
the camera faces on the way. It sweeps around a room where a plain shortest path would double back.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from hyperray.core.poses import Floats
from hyperray.planning.floor_map import AMPLE_CLEARANCE, CELL, ROUTE_CLEARANCE, FloorMap
from hyperray.planning.gaze import AZIMUTHS, view_scores
from hyperray.render.probe import Probe

if TYPE_CHECKING:
    from scipy.sparse import csr_array

Indices = NDArray[np.intp]

CRUISE_SPEED = 1.07
_TURN_RATE = 0.85  # radians a second

# The step, in cells, that each of the 16 headings takes.
_QUADRANT = np.array([(1, 0), (2, 1), (1, 1), (1, 2)])
_STEPS = np.concatenate(
    [_QUADRANT @ np.linalg.matrix_power([[0, 1], [-1, 0]], n) for n in range(4)]
)
_HEADINGS = len(_STEPS)
_ANGLES = np.arctan2(_STEPS[:, 1], _STEPS[:, 0])

# A second of flight costs 1 with a good view ahead. Turning costs this much on top.
_WIDE_TURN, _TIGHT_TURN, _TURN_ON_THE_SPOT = 0.25, 3.0, 11.0
# What a second costs on top, by the clearance: routes keep to the middle of halls and doors.
_SQUEEZE = (ROUTE_CLEARANCE, 0.45, 0.65, 0.9, AMPLE_CLEARANCE), (4.0, 2.2, 1.0, 0.45, 0.0)

_VIEWPOINT_SPACING, _START_SPACING = 3, 7  # cells
_GOAL_RADIUS = 0.7
_GOAL_NODES = 256
# Metres from the route so far at which a place is wholly new, and how fast the old is forgotten.
_WHOLLY_NEW, _FORGETTING = 7.0, 0.03


@dataclass(frozen=True)
class Route:
    times: Floats  # from zero
    points: Floats  # (N, 3), to pass at those times
    gap: float  # about how far the remotest rooms lie from the route, in metres around walls


def plan_routes(
    probe: Probe, floor: FloorMap, seconds: float, stream: np.random.Generator
) -> Iterator[Route]:
    """Any number of different routes, each of `seconds` or longer."""
    lattice = _Lattice(probe, floor)
    starts = lattice.good_starts(stream)
    while True:
        nodes = _wander(lattice, stream.choice(starts, 1), seconds, stream)
        times = lattice.times(nodes)
        gaps = np.minimum(lattice.distances(nodes[times <= seconds]), _WHOLLY_NEW)
        gap = float(np.mean(gaps**4) ** 0.25)
        yield Route(times, floor.points(lattice.cells[nodes // _HEADINGS]), gap)


def _wander(
    lattice: "_Lattice", sources: Indices, seconds: float, stream: np.random.Generator
) -> Indices:
    """The nodes of a route from the one node in `sources`."""
    costs = np.zeros(1)
    novelty = np.minimum(lattice.distances(sources), _WHOLLY_NEW)
    legs: list[Indices] = []
    planned = 0.0
    # A leg ends in any of several nodes. Which one is settled by the legs after it.
    while True:
        reach, parents = lattice.search(sources, costs)
        sources = lattice.next_goal(reach, novelty, stream)
        costs = reach[sources] - reach[sources].min()
        legs.append(_paths_to(sources, parents))
        likely = legs[-1][costs.argmin()]
        duration = lattice.times(likely)[-1]
        novelty = np.minimum(novelty + _FORGETTING * duration, lattice.distances(likely))
        novelty = np.minimum(novelty, _WHOLLY_NEW)
        if planned >= seconds:
            nodes = _join(legs, likely)
            if lattice.times(nodes)[-1] >= seconds:
                return nodes
        planned += duration


def _paths_to(ends: Indices, parents: Indices) -> Indices:
    """A row of nodes for each end. Shorter paths repeat their first node."""
    columns = [ends]
    while ((before := parents[columns[-1]]) != columns[-1]).any():
        columns.append(before)
    return np.column_stack(columns[::-1])


def _join(legs: list[Indices], last: Indices) -> Indices:
    paths = [last]
    for leg in legs[-2::-1]:
        paths.append(leg[leg[:, -1] == paths[-1][0]][0])
    nodes = np.concatenate(paths[::-1])
    return np.asarray(nodes[np.diff(nodes, prepend=-1) != 0])


def _durations(offsets: Floats, turns: Floats) -> Floats:
    turning = np.abs((turns + math.pi) % math.tau - math.pi) / _TURN_RATE
    return np.asarray(np.maximum(CELL * np.linalg.norm(offsets, axis=-1) / CRUISE_SPEED, turning))


class _Lattice:
    """A graph whose node 16 × c + h is the flyable cell c, entered with heading h."""

    def __init__(self, probe: Probe, floor: FloorMap) -> None:
        from scipy import ndimage, spatial

        self._floor = floor
        self.cells = np.argwhere(floor.flyable)
        self._numbers = np.full(np.add(floor.flyable.shape, 4), -1)  # a step off the map finds -1
        self._numbers[tuple(self.cells.T)] = np.arange(len(self.cells))
        self._clearance = floor.clearance[tuple(2 * self.cells.T)]

        _, firsts = np.unique(self.cells // _VIEWPOINT_SPACING, axis=0, return_index=True)
        viewpoints = self.cells[firsts]
        scores = view_scores(probe, floor.points(viewpoints))[:, :: AZIMUTHS // _HEADINGS]
        self._views = scores[spatial.KDTree(viewpoints).query(self.cells)[1]]

        # Goals lie in the middle of rooms and aisles, where there is space to turn.
        roomiest = ndimage.maximum_filter(floor.clearance[::2, ::2] * floor.flyable, size=13)
        central = self._clearance >= np.minimum(0.7 * roomiest[tuple(self.cells.T)], 0.6)
        sights = np.clip(self._views.mean(axis=1), 0.05, None)
        self._appeal = central * np.sqrt(self._clearance) * sights
        self._moves, self._walks = self._move_graph(), self._walk_graph()

    def good_starts(self, stream: np.random.Generator) -> Indices:
        """Nodes with a fine view, and with room to fly on into it."""
        run = np.zeros(self._views.shape)
        for heading, step in enumerate(_STEPS):
            ends, narrowest = self._move(step)
            cell, count = np.arange(len(self.cells)), round(2.5 / CELL / math.hypot(*step))
            for _ in range(count):
                going = np.where(cell >= 0, np.minimum(narrowest[cell], 0.7), 0)
                run[:, heading] += going * (self._views[cell, heading] + 0.5) / count
                cell = np.where(going > 0, ends[cell], -1)
        worth = run * (self._views + 0.5) * np.minimum(self._clearance, 0.7)[:, None]
        worth *= stream.uniform(0.9, 1, worth.shape)
        # Only the best node of each patch of floor competes, so that the starts differ.
        ranked = np.argsort(-worth.ravel(), kind="stable")
        patches = (self.cells // _START_SPACING @ (1, 2**16))[ranked // _HEADINGS]
        winners = ranked[np.sort(np.unique(patches, return_index=True)[1])]
        return winners[: 3 + len(winners) // 4]

    def search(self, sources: Indices, costs: Floats) -> tuple[Floats, Indices]:
        """Each node's least cost and its parent, from any of `sources`, which start at `costs`."""
        from scipy.sparse import csgraph

        # The graph's last node has spare edges, which lead to the sources.
        root = self._views.size
        self._moves.indices[-_GOAL_NODES:] = np.resize(sources, _GOAL_NODES)
        self._moves.data[-_GOAL_NODES:] = np.resize(costs + 1e-6, _GOAL_NODES)
        reach, parents = csgraph.dijkstra(self._moves, indices=root, return_predecessors=True)
        parents = parents[:root]
        return reach[:root], np.where((parents == root) | (parents < 0), np.arange(root), parents)

    def next_goal(self, reach: Floats, novelty: Floats, stream: np.random.Generator) -> Indices:
        """The nodes around a place that is new, appealing, and not too far."""
        effort = reach.reshape(-1, _HEADINGS).min(axis=1)
        # Luck varies smoothly over the floor, so that it picks rooms and not their odd corners.
        waves = stream.normal(0, 0.25 * CELL, (2, 4))
        luck = np.exp(0.2 * np.sin(self.cells @ waves + stream.uniform(0, math.tau, 4)).sum(axis=1))
        worth = (self._appeal + 1e-4) * (novelty**2 + 0.01) * luck / (effort + 10)
        # A goal must be some way off, or the route would stand still.
        reached = np.isfinite(effort)
        worth[effort < min(4.0, effort[reached].max())] = -1
        goal = int(worth.argmax())
        near = np.flatnonzero(self.distances(np.array([goal * _HEADINGS])) <= _GOAL_RADIUS)
        near = near[~((self.cells[near] - self.cells[goal]) % 2).any(axis=1)]
        nodes = (near[:, None] * _HEADINGS + np.arange(_HEADINGS)).ravel()
        ahead = reach[nodes] >= min(2.0, reach[nodes][np.isfinite(reach[nodes])].max())
        return np.asarray(nodes[ahead & np.isfinite(reach[nodes])][:_GOAL_NODES])

    def distances(self, nodes: Indices) -> Floats:
        """Metres from each cell to the nearest of `nodes`, around walls."""
        from scipy.sparse import csgraph

        cells = np.unique(nodes // _HEADINGS)
        return np.asarray(csgraph.dijkstra(self._walks, indices=cells, min_only=True))

    def times(self, nodes: Indices) -> Floats:
        cells, angles = self.cells[nodes // _HEADINGS], _ANGLES[nodes % _HEADINGS]
        caution = np.interp(self._clearance[nodes[1:] // _HEADINGS], (0.3, 0.5), (1.2, 1))
        durations = caution * _durations(np.diff(cells, axis=0), np.diff(angles))
        return np.append(0, durations.cumsum())

    def _move(self, offset: Indices) -> tuple[Indices, Floats]:
        """From every cell: where a straight move ends, and its least clearance, or 0 if blocked."""
        ends = self._numbers[tuple((self.cells + offset).T)]
        along = np.linspace(0, 2 * offset, 2 * np.abs(offset).max() + 1).round().astype(int)
        x, y = np.moveaxis(2 * self.cells + along[:, None], -1, 0)
        fine = self._floor.clearance
        narrowest = fine[x % fine.shape[0], y % fine.shape[1]].min(axis=0)
        return ends, np.where((ends >= 0) & (narrowest >= 0.93 * ROUTE_CLEARANCE), narrowest, 0)

    def _move_graph(self) -> "csr_array":
        dullness = 1 + 2.5 * np.clip(np.quantile(self._views, 0.9) - self._views, 0, None)
        starts, ends, costs = [], [], []
        for heading, step in enumerate(_STEPS):
            moves = [(heading, step, 0.0)]
            for turned in ((heading - 1) % _HEADINGS, (heading + 1) % _HEADINGS):
                moves += [
                    (turned, step + _STEPS[turned], _WIDE_TURN),
                    (turned, _STEPS[turned], _TIGHT_TURN),
                    (turned, 0 * step, _TURN_ON_THE_SPOT),
                ]
            for turned, offset, penalty in moves:
                to, narrowest = self._move(offset)
                cell = np.flatnonzero(narrowest)
                squeeze = np.interp(narrowest[cell], *_SQUEEZE)
                duration = _durations(offset, _ANGLES[turned] - _ANGLES[heading])
                starts.append(cell * _HEADINGS + heading)
                ends.append(to[cell] * _HEADINGS + turned)
                costs.append(duration * (dullness[to[cell], turned] + squeeze + penalty))
        graph = _graph(starts, ends, costs, self._views.size + 1)
        graph.indptr[-1] += _GOAL_NODES
        graph.indices = np.pad(graph.indices, (0, _GOAL_NODES))
        graph.data = np.pad(graph.data, (0, _GOAL_NODES))
        return graph

    def _walk_graph(self) -> "csr_array":
        starts, ends, lengths = [], [], []
        for step in _STEPS[::2]:
            to = self._numbers[tuple((self.cells + step).T)]
            starts.append(np.flatnonzero(to >= 0))
            ends.append(to[to >= 0])
            lengths.append(np.full(len(ends[-1]), CELL * math.hypot(*step)))
        return _graph(starts, ends, lengths, len(self.cells))


def _graph(
    starts: list[Indices], ends: list[Indices], costs: list[Floats], size: int
) -> "csr_array":
    from scipy import sparse

    edges = np.concatenate(starts, dtype=np.int32), np.concatenate(ends, dtype=np.int32)
    return sparse.csr_array((np.concatenate(costs), edges), shape=(size, size))

"""The charts of all scenes in memory, joined so that one look-up serves every drone."""

import itertools
import weakref
from typing import NamedTuple

import numpy as np

from hyperray.core.arrays import Array, Arrays, lookup
from hyperray.envs.drones.now import length
from hyperray.envs.drones.tasks.chart import ANGLE_UNIT, CELL, LENGTH_UNIT, NO_PATH, Chart

_CORNERS = np.array(list(itertools.product((0, 1), repeat=3)))


class Fix(NamedTuple):
    """Where drones are on their charts. Where `found` is false, the rest means nothing."""

    found: Array
    remaining: Array  # metres along the shortest path
    course: Array  # (N, 3): the expert's unit direction, in the scene's frame
    nodes: Array  # the nearest on the drone's side of any wall


class Atlas:
    """It keeps no chart alive, so its size follows the scenes that are in memory."""

    def __init__(self) -> None:
        self._charts: weakref.WeakSet[Chart] = weakref.WeakSet()
        self._tables: Arrays = {}

    def add(self, chart: Chart) -> Chart:
        self._charts.add(chart)
        self._tables = {}
        return chart

    def _join(self) -> None:
        charts = list(self._charts)
        self._keys = np.array([chart.key for chart in charts])
        self._corners = np.array([chart.corner for chart in charts])
        firsts = {}
        for name in list(charts[0].tables):
            parts = [chart.tables[name] for chart in charts]
            firsts[name] = np.cumsum([0, *map(len, parts[:-1])])
            self._tables[name] = np.concatenate(parts)
            for chart, view in zip(
                charts, np.split(self._tables[name], firsts[name][1:]), strict=True
            ):
                chart.tables[name] = view  # so that nothing is held twice
        sizes = [(*chart.shape, len(chart.tables["room"])) for chart in charts]
        self._layouts = np.column_stack([sizes, *(firsts[n] for n in ("nodes", "room", "lengths"))])

    def fix(self, keys: Array, goals: Array, places: Array, radius: Array) -> Fix:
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
        return Fix(
            usable.any(axis=1),
            LENGTH_UNIT * (weights * lengths).sum(axis=1),
            course / np.maximum(length(course), 1e-9)[:, None],
            np.take_along_axis(nodes, weights.argmax(axis=1)[:, None], axis=1)[:, 0],
        )

"""Learns, for each place and facing, how often a path should sample each source of light.

A source that is hidden from a place is seldom tried there. So lamps in other rooms cost little, and
indoors the sky is sampled through the windows. No probability is 0, so what is learned changes only
the noise.
"""

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage, sparse

from hyperray.core.streams import random_stream
from hyperray.render.lighting.grids import FACINGS, Grid
from hyperray.render.lighting.surveyor import Surveyor, Vectors
from hyperray.render.lighting.tables import TableWriter, running_shares

_MAX_POINTS = 16_384
_RECEIVERS_PER_PLACE = 8
# The shares of a choice that follow what is seen there, what is seen next to it, the strongest
# light in either, what would be seen if nothing were in the way, and nothing.
_OWN, _NEARBY, _STRONGEST, _UNSHADOWED, _EVEN = 0.38, 0.1, 0.45, 0.05, 0.02


def write_even_choices(table: TableWriter, sources: int) -> None:
    row = table.add(running_shares(np.ones(sources)))
    grid = Grid(np.zeros(3), 1.0, (2, 2, 2))
    table.header["choices"] = grid.record(table.add(np.full(6 * grid.size, row, np.uint32)))


def write_learned_choices(
    table: TableWriter, groups: NDArray[np.uint32], surveyor: Surveyor
) -> None:
    """`groups` is by source. The table must have its even choices already."""
    rays = np.clip(100 * surveyor.triangles, 250_000, 4_000_000)
    most = min(rays // len(groups), 65_536)
    receivers = _surface_points(surveyor, 4 * most)
    if len(groups) == 1:
        return
    if not len(receivers):  # as in a scan, where only moving objects are lit
        middles = np.broadcast_arrays(surveyor.core.mean(axis=0), FACINGS)
        receivers = np.stack(middles, axis=1).astype(np.float32)
    facings = (receivers[:, 1] @ FACINGS.T).argmax(axis=1)
    grid = Grid.over(surveyor.core, _MAX_POINTS)
    while True:
        keys = 6 * grid.nearest(receivers[:, 0]) + facings
        if len(np.unique(keys)) * _RECEIVERS_PER_PLACE <= most or grid.size == 8:
            break
        grid = Grid.over(surveyor.core, 0.6 * grid.size)

    order = np.argsort(keys, kind="stable")
    places, starts, rows = np.unique(keys[order], return_index=True, return_inverse=True)
    kept = np.arange(len(order)) - starts[rows] < max(most // len(places), 1)
    surveyor.use(table.words())
    brightness = surveyor.native.survey(receivers[order[kept]])
    ones = np.ones(len(brightness), np.float32)
    members = sparse.csr_array((ones, (rows[kept], np.arange(len(ones)))))
    unshadowed, own = (_unit(members @ _fair(brightness[..., i], groups)) for i in (0, 1))
    adjacent = sparse.kron(grid.links(), sparse.eye_array(6), format="csr")[places][:, places]
    # A patch of sun lights the whole room, however little of its place it covers.
    squares = members @ (brightness[..., 1] / max(brightness.max(), 1e-30)).astype(float) ** 2
    strongest = _unit(np.sqrt(squares + 0.05 * (adjacent @ squares)))
    chances = _OWN * own + _NEARBY * _unit(adjacent @ own) + _STRONGEST * strongest
    chances += _UNSHADOWED * unshadowed + _EVEN / len(groups)

    # A place without a receiver takes the nearest of its facing, or else the mean of all.
    first = table.add(running_shares(np.vstack([chances, chances.mean(axis=0)])))
    by_place = np.full(6 * grid.size, len(places))
    by_place[places] = np.arange(len(places))
    for layer in np.moveaxis(by_place.reshape(*grid.sides[::-1], 6), -1, 0):
        if not (vacant := layer == len(places)).all():
            layer[:] = layer[tuple(ndimage.distance_transform_edt(vacant, None, False, True))]
    table.header["choices"] = grid.record(table.add((first + by_place * len(groups)).astype("u4")))


def _surface_points(surveyor: Surveyor, count: int) -> Vectors:
    """(N, 2, 3) positions and normals, where random rays land."""
    stream, (low, high) = random_stream(0, "receivers"), surveyor.core
    margin = 0.02 * max(high - low)
    origins = stream.uniform(low - margin, high + margin, (count, 3)).astype(np.float32)
    directions = stream.standard_normal((count, 3), np.float32)
    directions /= np.linalg.norm(directions, axis=-1, keepdims=True)
    hits = surveyor.raycast(origins, directions)
    found = np.isfinite(hits["range"])
    normals, distances = hits["normal"][found], hits["range"][found, None]
    positions = origins[found] + directions[found] * distances
    lift = 1e-5 * (abs(positions).max(axis=-1, keepdims=True) + distances)
    return np.stack([positions + lift * normals, normals], axis=1)


def _fair(brightness: Vectors, groups: NDArray[np.uint32]) -> Vectors:
    """Each receiver's shares. A faint group gets more than its due, for the shadows of the rest."""
    totals = _unit(brightness) @ (groups[:, None] == np.arange(3)).astype(np.float32)
    return _unit(_unit(brightness) / np.sqrt(totals.clip(1e-12))[:, groups])


def _unit(rows: Vectors) -> Vectors:
    return np.asarray(rows / rows.sum(axis=-1, keepdims=True).clip(1e-30))

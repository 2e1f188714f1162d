"""Polygons are first split as fans. Those that a fan covers wrongly are split again here."""

from collections import Counter

import numpy as np

from hyperray.core.errors import SceneError
from hyperray.core.poses import Floats
from hyperray.scene.meshfiles.geometry import Table, fans
from hyperray.scene.meshfiles.text import Integers
from hyperray.scene.procthor.polygons import triangulate

MAX_CORNERS = 1024  # clipping ears takes quadratic time or more
_UNSPLIT = f"polygons that cross themselves, or are concave with over {MAX_CORNERS:,} corners"
_BATCH = 1 << 15  # polygons


def triangulated(
    vertices: Table, corners: Integers, sizes: Integers, skipped: Counter[str]
) -> Integers:
    """(T, 3) places in `corners`, where polygons lie end to end. One of n corners gives n − 2."""
    places = fans(sizes)
    if len(places) > len(sizes):
        ends = (sizes - 2).cumsum()
        for first in range(0, len(sizes), _BATCH):
            counts = sizes[first : first + _BATCH] - 2
            batch = places[ends[first] - counts[0] : ends[first + len(counts) - 1]]
            _unfold(vertices, corners, batch, counts, skipped)
    return places


def _unfold(
    vertices: Table, corners: Integers, places: Integers, counts: Integers, skipped: Counter[str]
) -> None:
    """Rewrite the folded ones among the fans in `places`, which have `counts` triangles."""
    starts = counts.cumsum() - counts
    points = vertices[corners[places]].astype(np.float64)
    normals = np.cross(points[:, 1] - points[:, 0], points[:, 2] - points[:, 0])
    totals = np.add.reduceat(normals, starts)
    facing = np.einsum("ij,ij->i", normals, totals.repeat(counts, axis=0))
    # The margin passes over corners that lie on a straight side, but for rounding.
    folded = np.minimum.reduceat(facing, starts) < -1e-5 * np.einsum("ij,ij->i", totals, totals)
    for start, count, normal in zip(starts[folded], counts[folded], totals[folded], strict=True):
        fan = places[start : start + count]
        outline = np.concatenate([fan[0, :2], fan[:, 2]])
        if ears := _ears(vertices[corners[outline]].astype(np.float64), normal):
            fan[:] = outline[0]  # rows that are left over have no area
            fan[: len(ears)] = outline[np.array(ears)]
        else:
            skipped[_UNSPLIT] += 1


def _ears(points: Floats, normal: Floats) -> list[tuple[int, int, int]]:
    if len(points) > MAX_CORNERS:
        return []
    axis = np.abs(normal).argmax()
    flat = (points - points[0])[:, [axis - 2, axis - 1]] * (1, np.sign(normal[axis]))
    try:
        return triangulate([(x, y) for x, y in (flat / np.abs(flat).max()).tolist()])
    except SceneError:
        return []

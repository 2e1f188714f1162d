"""Polygons are first split as fans. Those that a fan covers wrongly are split again here."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from hyperray.core.errors import SceneError
from hyperray.core.poses import Floats
from hyperray.scene.procthor.polygons import triangulate

MAX_CORNERS = 1024  # clipping ears takes quadratic time or more
_UNSPLIT = f"polygons that cross themselves, or are concave with over {MAX_CORNERS:,} corners"


def unfolded(
    vertices: Floats, faces: NDArray[np.uint32], fans: Sequence[int], skipped: Counter[str]
) -> NDArray[np.uint32]:
    """`faces` are runs of `fans` triangles, one run a polygon. Each run keeps its place."""
    if len(fans) in (0, len(faces)):
        return faces
    counts = np.array(fans)
    starts = counts.cumsum() - counts
    corners = vertices[faces].astype(np.float64)
    normals = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])
    totals = np.add.reduceat(normals, starts)
    facing = np.einsum("ij,ij->i", normals, totals.repeat(counts, axis=0))
    # The margin passes over corners that lie on a straight side, but for rounding.
    folded = np.minimum.reduceat(facing, starts) < -1e-5 * np.einsum("ij,ij->i", totals, totals)
    faces = faces.copy()
    for start, count, normal in zip(starts[folded], counts[folded], totals[folded], strict=True):
        fan = faces[start : start + count]
        outline = np.concatenate([fan[0, :2], fan[:, 2]])
        if ears := _ears(vertices[outline].astype(np.float64), normal):
            fan[:] = outline[0]  # rows that are left over have no area
            fan[: len(ears)] = outline[np.array(ears)]
        else:
            skipped[_UNSPLIT] += 1
    return faces


def _ears(points: Floats, normal: Floats) -> list[tuple[int, int, int]]:
    if len(points) > MAX_CORNERS:
        return []
    axis = np.abs(normal).argmax()
    flat = (points - points[0])[:, [axis - 2, axis - 1]] * (1, np.sign(normal[axis]))
    try:
        return triangulate([(x, y) for x, y in (flat / np.abs(flat).max()).tolist()])
    except SceneError:
        return []

"""Decides where a bake may gather its light at fewer sites."""

import numpy as np
from numpy.typing import NDArray

from hyperray.core.streams import random_stream
from hyperray.render.lighting.charts import ChartLayout
from hyperray.render.lighting.surveyor import Surveyor, Vectors

_MANY_SITES = 350_000
_SKY_RAYS = 24
# While there are too many sites: sides that see this share of open sky get this factor.
_STEPS = ((0.99, 4), (0.3, 2), (0.08, 2), (0.3, 4), (0.08, 4))


def coarseness(layout: ChartLayout, spacing: float, surveyor: Surveyor) -> Vectors:
    """By side: powers of two on the spacing of its sites.

    Sites are sparser beyond the scene's core. In a large scene they are sparser under the open sky
    too, where soft light varies least.
    """
    corners, (low, high) = layout.corners, surveyor.core
    gaps = np.maximum(low - corners.max(axis=1), corners.min(axis=1) - high).max(axis=1).clip(0)
    remote = np.exp2(np.rint(np.log2(1 + 16 * gaps / max(*(high - low), spacing)))).repeat(2)
    factors, open_sky = remote.astype(np.float32), None
    for share, factor in _STEPS:
        # A triangle has sites along its edges too, unless it is small enough to share them.
        width, height = layout.extents / (spacing * factors)
        if (width * height / 2 + (width + height) / 2 * np.minimum(height, 1)).sum() < _MANY_SITES:
            break
        if open_sky is None:
            open_sky = _open_sky(layout, spacing, surveyor)
        factors = np.maximum(factors, remote * factor * (open_sky > share), dtype=np.float32)
    return np.asarray(factors)


def _open_sky(layout: ChartLayout, spacing: float, surveyor: Surveyor) -> Vectors:
    """The share of rays that hit nothing, from the surface that each side belongs to."""
    stream, parts = random_stream(0, "open sky"), layout.parts.repeat(2)
    large = layout.extents.prod(axis=0) > 25 * spacing**2
    sides = np.repeat(np.arange(len(large)), np.where(large, _SKY_RAYS, 1))
    corners = layout.corners[sides // 2]
    normals = _unit(np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0]))
    normals[sides % 2 == 1] *= -1
    weights = stream.dirichlet(np.ones(3), len(sides)).astype(np.float32)
    starts = np.einsum("nk,nki->ni", weights, corners) + 0.01 * spacing * normals
    ways = _unit(_unit(stream.standard_normal(starts.shape, np.float32)) + 1.001 * normals)
    escapes = np.isinf(surveyor.free_lengths(starts, ways, np.inf))
    # A change of spacing would show as a seam, so a flat surface has one. So has a part's detail.
    planes = np.rint(
        np.column_stack([4 * normals, np.einsum("ni,ni->n", normals, starts) / spacing])
    )
    mixed = planes.astype(np.int64) @ [1, 9, 81, 729] * large[sides]
    _, surfaces = np.unique(mixed * (parts.max() + 1) + parts[sides], return_inverse=True)
    weights = layout.extents.prod(axis=0)[sides] + 1e-30
    shares = np.bincount(surfaces, escapes * weights) / np.bincount(surfaces, weights)
    return np.asarray(shares[surfaces[np.diff(sides, prepend=-1) > 0]], np.float32)


def _unit(vectors: NDArray[np.floating]) -> Vectors:
    lengths = np.sqrt(np.einsum("ij,ij->i", vectors, vectors))
    return np.asarray(vectors / lengths.clip(1e-30)[:, None], np.float32)

"""Made-up ground for the gaps that an aerial survey has under trees, on water and in shadow."""

from collections import Counter

import numpy as np
from numpy.typing import NDArray

from hyperray.core.poses import Floats
from hyperray.scene.splats.record import Splats, screened

_LEAST_WIDTH, _WIDEST_BAY = 30.0, 50.0  # metres; a wider gap is filled only if it is enclosed
_MOST_CELLS = 600  # along a side
_WIDEST_ROOF, _HIGHEST_GROUND = 8.0, 1.2  # metres; what is narrower and higher stands on the ground
_SMALLEST_GROUND = 20.0  # square metres


def filled_gaps(points: Splats) -> Splats | None:
    """Level discs whose heights and colours run smoothly in from the ground round each gap."""
    from scipy import ndimage

    low, size = points.positions.min(axis=0), np.ptp(points.positions, axis=0)
    if size[:2].min() < max(_LEAST_WIDTH, 1.5 * size[2]):
        return None
    step = max(size[:2].max() / _MOST_CELLS, 4 * float(np.median(points.scales[:, 1])))
    cells = ((points.positions[:, :2] - low[:2]) / step).astype(np.intp)
    table = np.full((*cells.max(axis=0) + 1, 4), np.inf)
    order = np.argsort(-points.positions[:, 2])  # so that a cell's lowest is written last
    table[tuple(cells[order].T)] = np.column_stack([points.positions[:, 2], points.colors])[order]
    is_ground = _is_ground(table[..., 0], step)

    margin = int(_WIDEST_BAY / 2 / step) + 1
    near = ndimage.distance_transform_edt(~np.pad(is_ground, margin + 1)) <= margin
    site = ndimage.distance_transform_edt(ndimage.binary_fill_holes(near)) > margin + 1
    site = site[margin + 1 : -margin - 1, margin + 1 : -margin - 1]
    # The rim is covered too, since its cells may hold only a point or two.
    gaps = ndimage.binary_dilation(site & ~is_ground)
    if not (gaps.any() and is_ground.any()):
        return None
    values = _inpainted(np.where(is_ground[..., None], table, 0), is_ground.astype(float))[gaps]
    places = np.column_stack([low[:2] + step * (np.argwhere(gaps) + 0.5), values[:, 0] - step / 20])
    count = len(places)
    scales, rotations = np.tile([0.8 * step, 0.8 * step, 0], (count, 1)), np.eye(4)[[0] * count]
    return screened(Counter(), places, scales, rotations, np.ones(count), values[:, 1:])


def _is_ground(heights: Floats, step: float) -> NDArray[np.bool_]:
    """Which cells of the lowest heights were seen, and are neither a roof nor a lone treetop."""
    from scipy import ndimage

    window = int(_WIDEST_ROOF / step) | 1
    lowest = ndimage.minimum_filter(heights, window)
    opened = ndimage.maximum_filter(np.nan_to_num(lowest, posinf=-np.inf), window)
    patches = ndimage.label(heights < opened + _HIGHEST_GROUND, np.ones((3, 3)))[0]
    is_wide = np.bincount(patches.ravel()) * step**2 > _SMALLEST_GROUND
    return np.asarray(is_wide[patches] & (patches > 0))


def _inpainted(sums: Floats, weights: Floats) -> Floats:
    """Each cell takes the mean of the finest level of a pyramid that has enough weight there."""
    from scipy import ndimage

    own = sums / np.maximum(weights, 1e-30)[..., None]
    if weights.size == 1:
        return own
    coarser = _inpainted(
        ndimage.gaussian_filter(sums, (1, 1, 0))[::2, ::2],
        ndimage.gaussian_filter(weights, 1)[::2, ::2],
    )
    doubled = coarser.repeat(2, axis=0).repeat(2, axis=1)[: len(sums), : sums.shape[1]]
    trust = (2 * weights).clip(max=1)[..., None]
    return np.asarray(trust * own + (1 - trust) * ndimage.gaussian_filter(doubled, (1, 1, 0)))

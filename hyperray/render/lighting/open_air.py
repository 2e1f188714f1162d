"""The Lightmap of a wide outdoor scene, which has too much surface for texels.

Its sun is traced at each pixel. All other light comes from a grid of probes, which `photo` fills.
"""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

from hyperray import _render
from hyperray.camera.camera import Camera
from hyperray.core.poses import Floats
from hyperray.render.lighting.grids import FACINGS, Grid
from hyperray.render.lighting.surveyor import Surveyor, Vectors
from hyperray.render.lighting.tables import BRIGHTEST, TableWriter, Words, packed_colors
from hyperray.scene.bounds import subject_box
from hyperray.scene.scene import Scene

_LEAST_WIDTH = 150.0  # metres
_MOST_PROBES = 300_000
_ROWS = 4  # of each probe's panorama, which has one path a pixel
_SEALED = 1e-4  # of the open sky's light; a probe with less is inside something


def is_open_air(scene: Scene) -> bool:
    """Whether it is wide, and has no lights but a sun."""
    kinds = [light.kind for light in scene.lights if not light.fill]
    if kinds not in ([], ["directional"]) or np.ptp(scene.bounds, axis=0).max() < _LEAST_WIDTH:
        return False
    return bool(np.ptp(subject_box(scene.instances, scene.bounds), axis=0)[:2].min() > _LEAST_WIDTH)


def open_air_lightmap(
    surveyor: Surveyor, suns: NDArray[np.void], report: Callable[[int], None]
) -> Words:
    """`surveyor` must hold a LightTable of the sky, and of the Emitter in `suns` if it has one."""
    grid = Grid.over(surveyor.core, _MOST_PROBES, most_along=256)
    points, weights = grid.points(), _facing_weights()
    above = np.append(surveyor.core[:, :2].mean(axis=0), surveyor.core[1, 2] + grid.spacing)
    open_view = surveyor.panoramas(above[None].astype(np.float32), _ROWS, 256)["radiance"]
    open_view = open_view.reshape(-1, 3)

    def light_of(radiance: Vectors, sees_sky: NDArray[np.bool_]) -> Vectors:
        """(..., facings, 6): all the light, and that which comes straight from the sky."""
        return np.concatenate([weights @ radiance, weights @ (open_view * sees_sky[..., None])], -1)

    in_the_open = light_of(open_view, np.arange(len(open_view)) < len(open_view) // 2)
    light = np.zeros((grid.size, 6, 6), np.float32)
    wanted, is_aloft = _places(surveyor, grid)
    light[is_aloft] = in_the_open
    for step, rows in enumerate(np.array_split(np.flatnonzero(wanted), 80), 15):
        if len(rows):
            seen = surveyor.panoramas(points[rows], _ROWS, 1)
            sees_sky = np.isinf(seen["range"]).reshape(len(rows), -1)
            light[rows] = light_of(seen["radiance"].reshape(len(rows), -1, 3), sees_sky)
        report(step)
    is_lit = light[..., :3].sum(axis=(1, 2)) > _SEALED * in_the_open[:, :3].sum()
    light = _filled(light.reshape(*grid.sides[::-1], 36), is_lit.reshape(grid.sides[::-1]))
    # A lookup beyond the grid is held to its faces.
    light[-1] = light[:, [0, -1]] = light[:, :, [0, -1]] = in_the_open.ravel()
    total, direct = np.split(light.reshape(-1, 6, 6), 2, axis=-1)

    table = TableWriter(_render.LIGHTMAP)
    sun_level = describe_sun(table, suns)
    sun_share = sun_level / max(sun_level + float(in_the_open[4, :3].mean()), 1e-30)
    from_sun = (total - direct).clip(0) * np.float32(sun_share)
    table.header["scale"] = scale = max(float(total.max()), 1e-30) / BRIGHTEST
    first = table.add(packed_colors(np.stack([from_sun, total - from_sun], axis=2) / scale))
    table.header["open_air"] = grid.record(first // 4)
    return table.words()


def describe_sun(table: TableWriter, suns: NDArray[np.void]) -> float:
    """Write the brightest of these Emitters. Returns its irradiance ÷ π on level ground."""
    if not len(suns):
        return 0.0
    sun = suns[suns["radiance"].sum(axis=1).argmax()]
    table.header["to_sun"], table.header["sunlight"] = -sun["axis"], sun["radiance"] / np.pi
    table.header["sun_level"] = level = sun["radiance"].mean() / np.pi
    return max(float(level * -sun["axis"][2]), 0.0)


def _facing_weights() -> Vectors:
    """(facings, pixels): from a panorama to irradiance ÷ π."""
    rays: Floats = Camera.equirectangular(16 * _ROWS, 8 * _ROWS).rays()
    fine = (rays @ FACINGS.T).clip(0) * np.hypot(rays[..., :1], rays[..., 1:2])
    weights = fine.reshape(_ROWS, 8, 2 * _ROWS, 8, 6).sum(axis=(1, 3)).reshape(-1, 6).T
    return np.asarray(weights / weights.sum(axis=1, keepdims=True), np.float32)


def _places(surveyor: Surveyor, grid: Grid) -> tuple[NDArray[np.bool_], NDArray[np.bool_]]:
    """The probes that are over the ground and near something, and those that are above it all."""
    points = grid.points()
    drops = surveyor.free_lengths(points, np.tile(FACINGS[5], (grid.size, 1)), np.inf)
    is_close = (drops < grid.spacing).reshape(grid.sides[::-1])
    is_near = ndimage.maximum_filter(is_close, 3)
    is_near = np.logical_or.accumulate(is_near[::-1])[::-1].ravel()
    return np.isfinite(drops) & is_near, np.isfinite(drops) & ~is_near


def _filled(light: Vectors, is_lit: NDArray[np.bool_]) -> Vectors:
    """Smoothed among the lit probes. One in the ground or in a wall takes after the nearest."""
    if not is_lit.any():
        return light
    shares = is_lit[..., None].astype(np.float32)
    sums = np.concatenate([light * shares, shares], axis=-1)
    for axis, kernel in enumerate(((0.1, 1, 0.1), (0.5, 1, 0.5), (0.5, 1, 0.5))):
        sums = ndimage.correlate1d(sums, kernel, axis)
    sums = sums[tuple(ndimage.distance_transform_edt(~is_lit, None, False, True))]
    return np.asarray(sums[..., :-1] / sums[..., -1:])

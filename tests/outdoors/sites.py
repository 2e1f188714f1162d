"""Grounds whose heights are known in closed form."""

import numpy as np
import rasterio
from rasterio.transform import Affine

import hyperray as hr

UTM = "EPSG:32632"
# The north-west corner of the rasters.
WEST, NORTH = 465_000.0, 5_249_000.0


def hill_height(x, y, amplitude):
    return amplitude * np.sin(x / 130) * np.cos(y / 170)


def hills(amplitude, side=2000.0, cells=200, things=()):
    x, y = np.meshgrid(*[np.linspace(-side / 2, side / 2, cells + 1)] * 2)
    first = np.arange(x.size).reshape(x.shape)[:-1, :-1].reshape(-1, 1)
    faces = (first + np.array([0, 1, cells + 2, 0, cells + 2, cells + 1])).reshape(-1, 3)
    ground = hr.Mesh(np.dstack([x, y, hill_height(x, y, amplitude)]).reshape(-1, 3), faces)
    instances = [hr.Instance(ground, name="ground"), *things]
    return hr.Scene(instances, classes={1: "tower"}, name="hills")


def tower(x, y, height=30.0):
    box = hr.shapes.box((6, 6, height))
    return hr.Instance(box, (x, y, height / 2), name="the tower", class_id=1)


def raster(path, bands, step=2.0, crs=UTM, corner=(WEST, NORTH), unit=None, **profile):
    bands = np.array(bands, ndmin=3)
    profile.setdefault("transform", Affine(step, 0, corner[0], 0, -step, corner[1]))
    shape = dict(zip(("count", "height", "width"), bands.shape, strict=True))
    with rasterio.open(path, "w", "GTiff", dtype=bands.dtype, crs=crs, **shape, **profile) as file:
        file.write(bands)
        if unit:
            file.set_band_unit(1, unit)
    return path


def heights_under(scene, places):
    """NaN where there is no ground."""
    starts = np.column_stack([places, np.full(len(places), 5000.0)])
    with hr.Renderer(scene, "cpu", threads=1) as renderer:
        drops = renderer.raycast(starts, (0, 0, -1))["range"]
    return np.where(np.isfinite(drops), 5000 - drops.astype(float), np.nan)


def metres_per_degree(latitude):
    """North and east on WGS 84, by the usual series, which is good to a centimetre."""
    cos = np.cos(np.radians(latitude) * np.arange(7))
    north = 111132.92 - 559.82 * cos[2] + 1.175 * cos[4] - 0.0023 * cos[6]
    return np.array([north, 111412.84 * cos[1] - 93.5 * cos[3] + 0.118 * cos[5]])

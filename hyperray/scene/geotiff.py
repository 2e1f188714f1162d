"""A GeoTIFF of heights as a mesh, with its orthophoto laid over it."""

import contextlib
import dataclasses
import math
import re
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hyperray.core.errors import LimitError, SceneError
from hyperray.core.poses import Floats
from hyperray.scene.furniture.forms import grid_faces, unit
from hyperray.scene.georeference import MapGeoreference, height_unit, reprojected
from hyperray.scene.landscape.classes import CLASS_IDS, CLASSES, TAXONOMY
from hyperray.scene.landscape.weather import in_daylight
from hyperray.scene.material import Image, Material, Texture
from hyperray.scene.mesh import Instance, Mesh
from hyperray.scene.reading import blaming, decoder, decoding
from hyperray.scene.scene import Scene

MAX_PIXELS = 2**30  # of either file
MAX_EXTENT = 200_000.0  # metres
# Larger rasters are averaged down to these.
MOST_HEIGHTS, MOST_PHOTO_SIDE = 2**21, 8192

_LEAST_COVER = 0.9
# In metres. Files often mark their holes with a number such as −9999, and do not say so.
_REAL_HEIGHTS = (-1000.0, 9000.0)
_FOOT, _SURVEY_FOOT = 0.3048, 1200 / 3937
_BARE = Material((0.2, 0.22, 0.13), specular=0)


def read_terrain(path: Path, orthophoto: Path | None) -> Scene:
    with _opened(path) as raster:
        heights, to_map, skipped = _heights(raster)
        crs = raster.crs
        rows, columns = np.indices(heights.shape) + 0.5
        known, lowest = np.isfinite(heights), math.floor(np.nanmin(heights))
        places = np.dstack([_mapped(to_map, columns, rows), np.where(known, heights, lowest)])
        origin = np.append(_mapped(to_map, heights.shape[1] / 2, len(heights) / 2), lowest)
        points = MapGeoreference(crs, origin).map_to_scene(places) if crs else places - origin
        if (extent := np.ptp(points[..., :2], axis=(0, 1)).max()) > MAX_EXTENT:
            raise LimitError(f"it spans {extent:,.0f} m, past the limit of {MAX_EXTENT:,.0f} m")
        faces = grid_faces.__wrapped__(*heights.shape)[:, :: 1 if np.linalg.det(to_map) > 0 else -1]
        faces = faces[known.ravel()[faces].all(axis=1)]
        if not len(faces):
            raise SceneError("it has no three neighbouring heights to make a triangle of")
    material, uvs = _BARE, None
    if orthophoto:
        with _opened(orthophoto) as photo:
            uvs = _photo_coordinates(photo, places, crs)
            texture, uvs = _photo_texture(photo, uvs, known)
        material = Material((1.0, 1.0, 1.0), specular=0, color_texture=texture)
    mesh = Mesh(
        points.reshape(-1, 3).astype(np.float32),
        faces.astype(np.uint32),
        material,
        normals=_normals(points, known).reshape(-1, 3).astype(np.float32),
        uvs=None if uvs is None else uvs.reshape(-1, 2).astype(np.float32),
    )
    ground = Instance([mesh], name="Ground", class_id=CLASS_IDS["Ground"])
    scene = Scene([ground], classes=CLASSES, taxonomy=TAXONOMY, name=path.stem, skipped=skipped)
    placed = dataclasses.replace(scene, origin=origin, crs=crs.to_string() if crs else "")
    return in_daylight(placed, visibility=40_000)


@contextlib.contextmanager
def _opened(path: Path) -> Iterator[Any]:
    rasterio = decoder("rasterio", "geo", "reading a GeoTIFF")
    if not path.is_file():
        raise SceneError(f"cannot read {path}: it does not exist, or is not a regular file")
    with blaming(path), decoding("the GeoTIFF"), warnings.catch_warnings():
        warnings.simplefilter("ignore", rasterio.errors.NotGeoreferencedWarning)
        # Other drivers follow links, to the network too.
        with rasterio.open(path.resolve(), driver="GTiff") as raster:
            if raster.width * raster.height > MAX_PIXELS:
                raise LimitError(
                    f"its {raster.width:,}×{raster.height:,} pixels are past the limit of "
                    f"{MAX_PIXELS:,}; crop it, or average it down"
                )
            if raster.transform.is_identity or not raster.transform.determinant:
                raise SceneError("it does not say where it lies, or how large a pixel is")
            yield raster


def _heights(raster: Any) -> tuple[Floats, Floats, dict[str, int]]:
    """Metres, with NaN for holes; the map from their columns and rows; and what was left out."""
    from rasterio.enums import Resampling

    if raster.count > 2:
        raise SceneError(
            f"it has {raster.count} bands, so it is a picture; name the file of heights as the "
            "scene, and give this one with --orthophoto"
        )
    step = max(math.sqrt(raster.width * raster.height / MOST_HEIGHTS), 1)
    shape = max(int(raster.height / step), 1), max(int(raster.width / step), 1)
    # A mean would mix holes that the file does not declare into their neighbours.
    resampling = Resampling.nearest if raster.nodata is None else Resampling.average
    values = raster.read(1, out_shape=shape, masked=True, resampling=resampling)
    with np.errstate(all="ignore"):
        stored = values.astype(np.float64).filled(np.nan)
        heights = (stored * raster.scales[0] + raster.offsets[0]) * _height_unit(raster)
    heights[~((heights > _REAL_HEIGHTS[0]) & (heights < _REAL_HEIGHTS[1]))] = np.nan
    holes = int(np.isnan(heights).sum())
    if holes == heights.size:
        low, high = _REAL_HEIGHTS
        raise SceneError(f"it holds no height from {low:g} to {high:g} m")
    skipped = {
        "pixels without a height": holes,
        f"pixels past the first {MOST_HEIGHTS:,}, by resampling": (
            raster.width * raster.height - heights.size
        ),
    }
    to_map = _to_map(raster) * (raster.width / shape[1], raster.height / shape[0], 1)
    return heights, to_map, {k: count for k, count in skipped.items() if count}


def _to_map(raster: Any) -> Floats:
    return np.reshape(tuple(raster.transform), (3, 3))


def _mapped(matrix: Floats, x: Floats | float, y: Floats | float) -> Floats:
    return np.asarray(np.stack([x, y], axis=-1) @ matrix[:2, :2].T + matrix[:2, 2])


def _height_unit(raster: Any) -> float:
    """In metres: the band's own, or that of its vertical CRS, or else that of its map."""
    if name := (raster.units[0] or "").strip().lower():
        if re.search(r"foot|feet|\bft", name):
            return _SURVEY_FOOT if "us" in name else _FOOT
        if units := re.fullmatch(r"(c|centi|m|milli)?(m|met(er|re)s?)", name):
            return {"c": 0.01, "m": 0.001, "-": 1.0}[(units[1] or "-")[0]]
        raise SceneError(f"its heights are in {name[:40]!r}, which is no unit of length")
    return height_unit(raster.crs) if raster.crs else 1.0


def _normals(points: Floats, known: NDArray[np.bool_]) -> Floats:
    """Upward. Slopes toward a hole are left out."""
    sound = np.where(known[..., None], points, np.nan)
    along: list[Any] = []
    for axis in (0, 1):
        steps = np.nan_to_num(np.diff(sound, axis=axis))
        ends = [(0, 0)] * 3
        along.append(
            sum(np.pad(steps, [*ends[:axis], pad, *ends[axis + 1 :]]) for pad in ((0, 1), (1, 0)))
        )
    normals = np.cross(*along)
    normals *= np.sign(normals[..., 2:])
    normals[..., 2] += 1e-9
    return unit(normals)


def _photo_coordinates(photo: Any, places: Floats, crs: Any) -> Floats:
    """The column and the row of the photo at each place."""
    if crs and photo.crs and photo.crs != crs:
        places = reprojected(places, crs, photo.crs)
    return _mapped(np.linalg.inv(_to_map(photo)).astype(float), places[..., 0], places[..., 1])


def _photo_texture(photo: Any, pixels: Floats, known: NDArray[np.bool_]) -> tuple[Texture, Floats]:
    """Of just the part that the terrain needs, with its texture coordinates."""
    from rasterio.enums import ColorInterp, Resampling

    size = np.array([photo.width, photo.height])
    cover = ((pixels[known] >= 0) & (pixels[known] <= size)).all(axis=1).mean()
    if cover < _LEAST_COVER:
        raise SceneError(
            f"it covers {math.floor(100 * cover)}% of the terrain, and must cover "
            f"{_LEAST_COVER:.0%}; check that both show one site, or crop the heights to it"
        )
    low = np.floor(pixels[known].min(axis=0) - 1).clip(0, size).astype(int)
    high = np.ceil(pixels[known].max(axis=0) + 1).clip(0, size).astype(int)
    width, height = np.ceil((high - low) / max((high - low).max() / MOST_PHOTO_SIDE, 1)).astype(int)
    has_palette = photo.colorinterp[0] == ColorInterp.palette
    bands = photo.read(
        [1, 2, 3] if photo.count >= 3 else [1, 1, 1],
        window=((low[1], high[1]), (low[0], high[0])),
        out_shape=(3, height, width),
        resampling=Resampling.nearest if has_palette else Resampling.average,
    )
    colors = np.moveaxis(bands, 0, -1)
    if has_palette:
        colors = np.array(list(photo.colormap(1).values()), np.uint8)[bands[0], :3]
    elif colors.dtype != np.uint8:  # sensors fill anything from 10 to 16 of their bits
        colors = np.nan_to_num(colors).clip(min=0)
        white = np.quantile(colors[:: 1 + height // 512, :: 1 + width // 512], 0.999) or 1
        colors = (colors * np.float32(255 / white) + 0.5).clip(max=255).astype(np.uint8)
    texture = Texture(Image(colors), wrap_u="clamp", wrap_v="clamp")
    return texture, (pixels - low) / (high - low)

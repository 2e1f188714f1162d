"""Where a scene lies on the Earth: from its metres to latitude, longitude and height, and back."""

import dataclasses
import re
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from hyperray.core.errors import InputError
from hyperray.core.poses import Floats
from hyperray.scene.placing import affine, moved_scene
from hyperray.scene.reading import decoder
from hyperray.scene.scene import Scene

# Metres from the origin past which a model is taken to be in a map's coordinates.
FAR = 1e5
EARTH_CENTRED = "EPSG:4978"

_WGS84 = "EPSG:4326"
_RADIUS, _ECCENTRICITY2 = 6_378_137.0, 6.69437999014e-3
# A map that stretches lengths by more, as Web Mercator does, is not used as it stands.
_MOST_STRETCH = 0.003


class Georeference:
    """A plane that touches the Earth at `origin`, which is the scene's `anchor`. +X is east.

    Geodetic points are (..., 3): latitude and longitude in degrees, and a height in metres.
    """

    def __init__(self, origin: ArrayLike, anchor: ArrayLike = (0, 0, 0)) -> None:
        self._origin, self._anchor = np.asarray(origin, np.float64), np.asarray(anchor)
        self._centre, self._axes = _earth_centred(self._origin), _level_axes(self._origin)

    def to_geodetic(self, points: Floats) -> Floats:
        points = points - self._anchor
        geodetic = _geodetic(self._centre + points[..., :2] @ self._axes[:2])
        geodetic[..., 2] = points[..., 2] + self._origin[2]
        return geodetic

    def to_scene(self, geodetic: Floats) -> Floats:
        points = (_earth_centred(geodetic) - self._centre) @ self._axes.T
        points[..., 2] = geodetic[..., 2] - self._origin[2]
        return np.asarray(points + self._anchor)


class MapGeoreference(Georeference):
    """A scene in the coordinates of a map, about `origin`, whose height is in metres."""

    def __init__(self, crs: str, origin: Floats) -> None:
        self._crs, self._map_origin = _parsed(crs), origin
        super().__init__(self._from_map(origin))
        # The metres in a unit of the map, if the scene has the map's own grid.
        self.unit: float | None = None
        if self._crs.is_projected:
            unit = float(self._crs.linear_units_factor[1])
            steps = super().to_scene(self._from_map(origin + np.eye(3)[:2] * 100 / unit))
            if np.abs(np.linalg.norm(steps, axis=1) / 100 - 1).max() < _MOST_STRETCH:
                self.unit = unit

    def map_to_scene(self, places: Floats) -> Floats:
        if self.unit is None:
            return super().to_scene(self._from_map(places))
        return (places - self._map_origin) * (self.unit, self.unit, 1)

    def to_geodetic(self, points: Floats) -> Floats:
        if self.unit is None:
            return super().to_geodetic(points)
        return self._from_map(points / (self.unit, self.unit, 1) + self._map_origin)

    def to_scene(self, geodetic: Floats) -> Floats:
        if self.unit is None:
            return super().to_scene(geodetic)
        return self.map_to_scene(reprojected(geodetic[..., [1, 0, 2]], _WGS84, self._crs))

    def _from_map(self, places: Floats) -> Floats:
        return reprojected(places, self._crs, _WGS84)[..., [1, 0, 2]]


def georeference_of(scene: Scene) -> Georeference | None:
    if scene.crs == EARTH_CENTRED:
        return Georeference(_geodetic(scene.origin))
    return MapGeoreference(scene.crs, scene.origin) if scene.crs else None


def checked_crs(crs: object) -> str:
    """Its EPSG code if it has one, or else its WKT."""
    return str(_parsed(crs).to_string())


def height_unit(crs: object) -> float:
    """In metres: that of its vertical part, or else that of its map."""
    parsed = _parsed(crs)
    if vertical := re.search(r'VERT_?C\w+\[.*?UNIT\["[^"]*",([\d.]+)', parsed.to_wkt()):
        return float(vertical[1])
    return float(parsed.linear_units_factor[1]) if parsed.is_projected else 1.0


def reprojected(places: Floats, source: object, target: object) -> Floats:
    """(..., 3) places in another CRS, east first. Their heights stay as they are."""
    warp = decoder("rasterio.warp", "geo", "a map's coordinates")
    moved = np.array(places, np.float64).reshape(-1, 3)
    try:
        with _rasterio().Env():
            moved[:, 0], moved[:, 1] = warp.transform(source, target, moved[:, 0], moved[:, 1])
    except Exception as error:  # GDAL's errors have no public base class
        raise InputError(f"a place lies outside what the CRS covers: {error}") from None
    if not np.isfinite(moved).all():
        raise InputError("a place lies outside what the CRS covers")
    return moved.reshape(np.shape(places))


def far_offset(low: Floats, high: Floats, far: float) -> Floats:
    """What to subtract from a box that is in a map's coordinates; zeros for any other."""
    gaps = np.maximum(low, -high)
    if gaps.max() <= max(far, 10 * (high - low).max()):
        return np.zeros(3)
    return np.where(gaps > far, np.rint((low + high) / 2), 0.0)


def recentred(scene: Scene, offset: Floats) -> Scene:
    moved = moved_scene(scene, affine(np.eye(3), -offset), 1.0)
    return dataclasses.replace(moved, origin=scene.origin + offset)


def is_earth_centred(origin: Floats) -> bool:
    """A northing can be as large as the Earth's radius, but a height cannot."""
    return bool(abs(origin[2]) > 1e4 and 6.33e6 < np.linalg.norm(origin) < 6.40e6)


def levelled(scene: Scene) -> Scene:
    """A scene in Earth-centred axes, turned so that +Z is up and +Y is north."""
    turned = moved_scene(scene, affine(_level_axes(_geodetic(scene.origin))), 1.0)
    return dataclasses.replace(turned, origin=scene.origin, crs=EARTH_CENTRED)


def _rasterio() -> Any:
    return decoder("rasterio", "geo", "a map's coordinates")


def _parsed(crs: object) -> Any:
    rasterio = _rasterio()
    try:
        with rasterio.Env():  # which keeps GDAL from printing the error too
            return rasterio.crs.CRS.from_user_input(crs)
    except ValueError:
        raise InputError(
            f"crs must be a code such as EPSG:32632, or WKT, not {str(crs)[:80]!r}"
        ) from None


def _earth_centred(geodetic: Floats) -> Floats:
    """Of the point beneath, on the ellipsoid."""
    latitude, longitude = np.radians(geodetic[..., 0]), np.radians(geodetic[..., 1])
    radius = _RADIUS / np.sqrt(1 - _ECCENTRICITY2 * np.sin(latitude) ** 2)
    level, z = radius * np.cos(latitude), radius * (1 - _ECCENTRICITY2) * np.sin(latitude)
    return np.stack([level * np.cos(longitude), level * np.sin(longitude), z], axis=-1)


def _geodetic(points: Floats) -> Floats:
    x, y, z = np.moveaxis(points, -1, 0)
    level = np.hypot(x, y)
    latitude = np.arctan2(z, level * (1 - _ECCENTRICITY2))
    for _ in range(3):
        radius = _RADIUS / np.sqrt(1 - _ECCENTRICITY2 * np.sin(latitude) ** 2)
        latitude = np.arctan2(z + _ECCENTRICITY2 * radius * np.sin(latitude), level)
    height = level * np.cos(latitude) + z * np.sin(latitude) - _RADIUS**2 / radius
    return np.stack([np.degrees(latitude), np.degrees(np.arctan2(y, x)), height], axis=-1)


def _level_axes(geodetic: Floats) -> Floats:
    """East, north and up, as rows."""
    (sin_lat, sin_lon), (cos_lat, cos_lon) = (f(np.radians(geodetic[:2])) for f in (np.sin, np.cos))
    east, up = (-sin_lon, cos_lon, 0), (cos_lat * cos_lon, cos_lat * sin_lon, sin_lat)
    return np.array([east, np.cross(up, east), up])

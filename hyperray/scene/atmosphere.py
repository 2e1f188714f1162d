"""Sunlight in a spherical atmosphere of air, haze and ozone, for a sun of unit irradiance.

Light that scatters once is integrated along each ray. Later orders are taken as isotropic, and
summed as a geometric series. Lengths are in kilometres, and colours are linear sRGB.
"""

import functools

import numpy as np
from numpy.typing import ArrayLike

from hyperray.core.poses import Floats

GROUND_ALBEDO = np.array([0.17, 0.165, 0.135])

_EARTH, _DEPTH = 6360.0, 80.0
_EYE = 0.05
# For each kilometre, where each is densest. Haze absorbs a tenth of what it stops.
_AIR = np.array([5.8, 12.5, 29.0]) * 1e-3
_HAZE = np.array([19.0, 20.0, 22.0]) * 1e-3
_OZONE = np.array([1.7, 1.7, 0.1]) * 1e-3
_HAZE_ALBEDO, _HAZE_ASYMMETRY = 0.9, 0.82
# Air this clean stays blue, but its sky gives a fifteenth of noon's light; a usual day's gives a
# fifth. So all but the glow around the sun is brightened.
_SKY_GAIN = 3.0


def sunlight(height: ArrayLike, sine: ArrayLike) -> Floats:
    """(..., 3): the share of sunlight that reaches a height, at a sine of the sun's elevation."""
    lit = np.clip(np.subtract(sine, _horizon(height)) / 0.009 + 0.5, 0, 1)  # as the disc sets
    return np.asarray(np.exp(-_looked_up(_optical_depths(), height, sine)) * lit[..., None])


def sky_radiance(sun_elevation: float, elevations: Floats, azimuths: Floats) -> Floats:
    """(elevations, azimuths, 3), without the sun's disc. Azimuths are radians from the sun's."""
    # Only the phase functions are sharp, so the rest is integrated on a coarse grid.
    ups, arounds = np.linspace(0, 1, 40), np.linspace(-1, 1, 12)
    coarse = np.pi / 2 * ups[:, None] ** 2
    sun_sine, sun_cosine = np.sin(sun_elevation), np.cos(sun_elevation)
    toward = np.sin(coarse) * sun_sine + np.cos(coarse) * sun_cosine * arounds
    parts = np.stack(_scattered(_EYE, np.sin(coarse), sun_sine, toward, again=True)[:3])
    parts = _resampled(parts, 2, (np.cos(azimuths) + 1) / 2)
    air, haze, again = _resampled(parts, 1, np.sqrt(elevations / (np.pi / 2)))

    level = np.cos(elevations)[:, None] * sun_cosine * np.cos(azimuths)
    cosines = (np.sin(elevations)[:, None] * sun_sine + level)[..., None]
    rayleigh = 3 / (16 * np.pi) * (1 + cosines**2)
    return np.asarray(_SKY_GAIN * (air * rayleigh + again) + haze * phase(cosines, _HAZE_ASYMMETRY))


def phase(cosines: Floats, asymmetry: float) -> Floats:
    """Henyey and Greenstein's."""
    spread = 1 + asymmetry**2 - 2 * asymmetry * cosines
    return np.asarray((1 - asymmetry**2) / (4 * np.pi * spread * np.sqrt(spread)))


def _resampled(values: Floats, axis: int, places: Floats) -> Floats:
    """Linearly along one axis, which runs from 0 to 1."""
    steps = values.shape[axis] - 1
    below = np.minimum(places * steps, steps - 1).astype(int)
    shares = (places * steps - below).reshape(-1, *[1] * (values.ndim - axis - 1))
    return np.asarray(
        values.take(below, axis) + shares * np.diff(values, 1, axis).take(below, axis)
    )


def _horizon(height: ArrayLike) -> Floats:
    return np.asarray(-np.sqrt(1 - (_EARTH / np.add(_EARTH, height)) ** 2))


def _march(height: ArrayLike, sine: ArrayLike, ground: bool) -> tuple[Floats, Floats, Floats]:
    """Each step's distance, height and length, from a ray's start to space or to the `ground`."""
    radius = np.add(_EARTH, height)[..., None]
    along = radius * np.asarray(sine)[..., None]
    end = np.sqrt(along**2 + (_EARTH + _DEPTH) ** 2 - radius**2) - along
    below = along**2 + _EARTH**2 - radius**2
    end = np.where(ground & (along < 0) & (below > 0), -along - np.sqrt(np.abs(below)), end)
    edges = end * np.linspace(0, 1, 33) ** 2
    distances = (edges[..., 1:] + edges[..., :-1]) / 2
    heights = np.sqrt(radius**2 + distances * (distances + 2 * along)) - _EARTH
    return distances, heights.clip(0, _DEPTH), np.diff(edges)


def _media(heights: Floats) -> tuple[Floats, Floats, Floats]:
    """Scattering by air, scattering by haze, and all extinction."""
    heights = heights[..., None]
    air, haze = _AIR * np.exp(-heights / 8), _HAZE * np.exp(-heights / 1.2)
    ozone = _OZONE * (1 - np.abs(heights - 25) / 15).clip(min=0)
    return air, _HAZE_ALBEDO * haze, air + haze + ozone


def _scattered(
    height: ArrayLike, sine: ArrayLike, sun_sine: ArrayLike, toward: Floats, again: bool
) -> list[Floats]:
    """Along rays at a cosine `toward` the sun: what air and haze scatter, before their phase
    functions; light that has scattered before (or a radiance of 1); and light from the ground.
    """
    distances, heights, lengths = _march(height, sine, ground=True)
    start = (np.add(_EARTH, height) * sun_sine)[..., None]
    sun_sines = (start + distances * toward[..., None]) / (_EARTH + heights)
    air, haze, extinction = _media(heights)
    depths = extinction * lengths[..., None]
    passed = np.exp(-depths.cumsum(axis=-2))
    weights = passed * np.expm1(depths) / extinction
    direct = sunlight(heights, sun_sines)
    diffuse = np.exp(_looked_up(_later_orders(), heights, sun_sines)) if again else 1.0
    parts = [air * direct, haze * direct, (air + haze) * diffuse]
    landed = (heights[..., -1] < _DEPTH / 2) * sun_sines[..., -1].clip(min=0)
    ground = GROUND_ALBEDO / np.pi * landed[..., None] * (passed * direct)[..., -1, :]
    return [*((part * weights).sum(axis=-2) for part in parts), ground]


def _table_axes(heights: int, sines: int) -> tuple[Floats, Floats]:
    """Dense near the ground and near the horizon."""
    across = np.linspace(-1, 1, sines)
    return 0.999 * _DEPTH * np.linspace(0.01, 1, heights)[:, None] ** 2, across * np.abs(across)


def _looked_up(table: Floats, height: ArrayLike, sine: ArrayLike) -> Floats:
    from scipy import ndimage

    row = (np.sqrt(np.divide(height, 0.999 * _DEPTH)) - 0.01) / 0.99 * (len(table) - 1)
    column = (np.sign(sine) * np.sqrt(np.abs(sine)) + 1) / 2 * (table.shape[1] - 1)
    places = np.array(np.broadcast_arrays(row, column))
    channels = [
        ndimage.map_coordinates(table[..., k], places.reshape(2, -1), order=1, mode="nearest")
        for k in range(3)
    ]
    return np.stack(channels, axis=-1).reshape(*places.shape[1:], 3)


@functools.cache
def _optical_depths() -> Floats:
    heights, sines = _table_axes(32, 96)
    _, along, lengths = _march(heights, np.maximum(sines, _horizon(heights)), ground=False)
    return np.asarray((_media(along)[2] * lengths[..., None]).sum(axis=-2))


@functools.cache
def _later_orders() -> Floats:
    """The logarithm of the mean radiance about a point, apart from the sun's own."""
    heights, sun_sines = (axis[..., None] for axis in _table_axes(6, 32))
    turns = np.arange(24)
    sines = (turns + 0.5) / 12 - 1
    level = np.sqrt((1 - sines**2) * (1 - sun_sines**2)) * np.cos(2.39996 * turns)
    parts = _scattered(heights, sines, sun_sines, sines * sun_sines + level, again=False)
    air, haze, returned, ground = (part.mean(axis=-2) for part in parts)
    return np.asarray(np.log(((air + haze) / (4 * np.pi) + ground) / (1 - returned) + 1e-14))

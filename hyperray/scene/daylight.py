"""Skies by name, at any hour: a dome without the sun's disc, and the sun or the moon as a light.

An azimuth is a compass bearing in degrees: 0 is toward +Y (north), and 90 toward +X (east).
"""

import functools
import math

import numpy as np

from hyperray.core.checks import one_of, real_number
from hyperray.core.poses import Floats
from hyperray.core.streams import random_stream
from hyperray.scene import atmosphere
from hyperray.scene.dome import Dome
from hyperray.scene.light import Light

# Where the sun stands unless it is placed; at night, the moon.
SKIES = {
    "clear": (108.0, 58.0),
    "overcast": (108.0, 58.0),
    "dusk": (255.0, 2.5),
    "night": (115.0, 45.0),
}

_DISC_RADIUS = 0.00465
# A full moon, opposite the sun. It is as blue as it looks to an eye that has adapted to it.
_MOON = 2.5e-6 * np.array([0.6, 0.85, 1.45])
_AIRGLOW = 2e-8 * np.array([0.5, 0.7, 1.2])
_OVERCAST_SHARE = 0.45
_OVERCAST_TINT = np.array([0.96, 1.0, 1.06])
_LUMINANCE = np.array([0.2126, 0.7152, 0.0722])
_CLOUD_HEIGHT, _CLOUD_TILE = 4.0, 512


@functools.lru_cache(maxsize=4)
def daylight(
    name: str = "clear",
    azimuth: float | None = None,
    elevation: float | None = None,
    width: int = 1024,
) -> tuple[Dome, Light | None]:
    """One of SKIES, and its light; an overcast sky has none.

    The sun may stand at any elevation. Once it has set, the light is a full moon opposite it.
    For "night", a place above the horizon is the moon's. White ground is near 1 at noon, 0.1 at
    sunset and 0.015 in moonlight.
    """
    usual = SKIES[one_of("sky", name, SKIES)]
    bearing = math.radians(real_number("azimuth", usual[0] if azimuth is None else azimuth))
    rise = usual[1] if elevation is None else real_number("elevation", elevation, -90, 90)
    rise = math.radians(rise)
    if name == "night" and rise > 0:
        bearing, rise = bearing + math.pi, -rise
    elevations = np.pi / 2 - (np.arange(width // 4) + 0.5) * 2 * np.pi / width
    bearings = (np.arange(width) + 0.5) * 2 * np.pi / width - np.pi / 2

    bodies = [(np.ones(3), bearing, rise)] * (name != "night" and rise > -0.35)
    bodies += [(_MOON, bearing + math.pi, -rise)] * (name == "night" or rise < 0)
    sky = _AIRGLOW + sum(
        strength * _lit_sky(up, elevations, bearings, around) for strength, around, up in bodies
    )
    strength, bearing, rise = bodies[-1]
    beam = strength * atmosphere.sunlight(0.5, math.sin(rise))
    on_ground = _irradiance(sky, elevations) + beam * math.sin(rise)
    gain = _adaptation(float(on_ground @ _LUMINANCE))
    on_ground *= gain

    if name == "overcast":
        # The CIE's: three times as bright overhead as at the horizon.
        on_ground = _OVERCAST_SHARE * _OVERCAST_TINT * (on_ground @ _LUMINANCE)
        shape = 3 * (1 + 2 * np.sin(elevations)) / (7 * np.pi)
        sky = np.broadcast_to(shape[:, None, None] * on_ground, sky.shape)
        return _dome(sky, on_ground, elevations), None
    return _dome(gain * sky, on_ground, elevations), _light(gain * beam, bearing, rise)


def toward(azimuth: float, elevation: float) -> tuple[float, float, float]:
    """The way that light travels from a place in the sky, given in radians."""
    level = math.cos(elevation)
    place = level * math.sin(azimuth), level * math.cos(azimuth), math.sin(elevation)
    x, y, z = (0.0 - round(value, 6) for value in place)
    return x, y, z


def _adaptation(level: float) -> float:
    """What multiplies all the light of an hour, given its irradiance on the ground.

    Noon is 400,000 times as bright as moonlight, which no 8-bit picture could show.
    """
    return math.pi * (0.82 * math.pow(level, 0.7) + 0.2 * math.pow(level, 0.2)) / level


def _lit_sky(rise: float, elevations: Floats, bearings: Floats, bearing: float) -> Floats:
    """The sky above the horizon, with a thin layer of fair-weather cloud."""
    clear = atmosphere.sky_radiance(rise, elevations, bearings - bearing)
    sines, levels = np.sin(elevations)[:, None], np.cos(elevations)[:, None]
    cosines = sines * math.sin(rise) + levels * math.cos(rise) * np.cos(bearings - bearing)
    reach = 84 * levels / (sines + 0.16)
    east, north = reach * np.sin(bearings), reach * np.cos(bearings)
    density = _cloud_density(east, north)
    sunward = _cloud_density(east + 5 * math.sin(bearing), north + 5 * math.cos(bearing))
    # Clouds fade into the haze, and keep clear of the sun, which they do not dim.
    cover = np.interp(density, (0.45, 0.8, 1.3, 2.2), (0, 0.15, 0.6, 0.92))
    cover *= ((sines - 0.02) / 0.2).clip(0, 1) * ((0.99 - cosines) / 0.06).clip(0, 1)
    shade = np.interp(sunward, (0.6, 2.6), (1, 0.55))
    scattered = shade * (0.25 + 0.5 * atmosphere.phase(cosines, 0.5))
    cloud = scattered[..., None] * atmosphere.sunlight(_CLOUD_HEIGHT, math.sin(rise))
    cloud += 0.9 / np.pi * _irradiance(clear, elevations)
    return np.asarray(clear + cover[..., None] * (cloud - clear))


def _cloud_density(east: Floats, north: Floats) -> Floats:
    from scipy import ndimage

    places = [east, north]
    return np.asarray(ndimage.map_coordinates(_noise(), places, order=1, mode="grid-wrap"))


@functools.cache
def _noise() -> Floats:
    """A tile of unit variance that is strongest in its long waves."""
    waves = np.hypot(np.fft.fftfreq(_CLOUD_TILE)[:, None], np.fft.rfftfreq(_CLOUD_TILE))
    noise = random_stream(0, "daylight clouds").standard_normal((_CLOUD_TILE, _CLOUD_TILE))
    noise = np.fft.irfft2(np.fft.rfft2(noise) / (waves + 0.012) ** 2.2)
    return np.asarray((noise - noise.mean()) / noise.std())


def _irradiance(sky: Floats, elevations: Floats) -> Floats:
    weights = np.sin(2 * elevations)
    return np.asarray(np.pi * weights @ sky.mean(axis=1) / weights.sum())


def _dome(sky: Floats, on_ground: Floats, elevations: Floats) -> Dome:
    """Below the horizon is matte ground, which fades into the haze with distance."""
    haze = 0.85 * np.exp(-elevations[::-1, None, None] / 0.035)
    ground = haze * sky[-1] + (1 - haze) * atmosphere.GROUND_ALBEDO * on_ground / np.pi
    return Dome(_rounded(np.concatenate([sky, ground])))


def _light(beam: Floats, bearing: float, rise: float) -> Light:
    red, green, blue = _rounded(beam / beam.max()).tolist()
    return Light(
        "directional",
        direction=toward(bearing, rise),
        color=(red, green, blue),
        intensity=float(_rounded(beam).max()),
        radius=_DISC_RADIUS,
    )


def _rounded(values: Floats) -> np.ndarray:
    """Ten bits hide the rounding differences between machines from a scene's digest."""
    fractions, exponents = np.frexp(values)
    return np.asarray(np.ldexp(np.rint(fractions * 1024) / 1024, exponents), np.float32)

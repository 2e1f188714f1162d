"""`load_scene`'s `dome` and `sun`: a scene under another sky."""

import dataclasses
import math
import os
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from hyperray.core.checks import real_array, real_number
from hyperray.core.errors import InputError
from hyperray.core.files import PathLike
from hyperray.scene.daylight import SKIES, daylight, toward
from hyperray.scene.dome import Dome
from hyperray.scene.dome_files import DOME_SUFFIXES, read_dome
from hyperray.scene.fields import Rgb
from hyperray.scene.light import Light
from hyperray.scene.material import Texture
from hyperray.scene.scene import Scene

DomeLike = PathLike | Dome
SunLike = Sequence[float] | str
Place = tuple[float, float]  # azimuth and elevation, in degrees

_MAX_AMBIENT = 0.5


def is_sky_name(dome: object) -> bool:
    return isinstance(dome, str) and dome.strip().lower() in SKIES


def checked_dome(dome: DomeLike | None) -> Dome | str | None:
    """A sky's name, or a file's picture."""
    if dome is None or isinstance(dome, Dome):
        return dome
    name = os.fspath(dome) if isinstance(dome, str | os.PathLike) else ""
    if is_sky_name(name):
        return name.strip().lower()
    if not name.lower().endswith(DOME_SUFFIXES):
        raise InputError(
            f"dome must be a .hdr or .exr file, or one of {', '.join(SKIES)}, not {name or dome!r}"
        )
    return read_dome(Path(name))


def checked_sun(sun: SunLike | None) -> Place | None:
    if sun is None:
        return None
    try:
        numbers = [float(part) for part in sun.split(",")] if isinstance(sun, str) else sun
        azimuth, elevation = real_array("sun", numbers, (2,), np.float64).tolist()
    except ValueError:
        raise InputError(
            f"sun must be an azimuth and an elevation in degrees, such as 120,35, not {sun!r}"
        ) from None
    return azimuth % 360, real_number("the sun's elevation", elevation, -90, 90)


def under_sky(scene: Scene, dome: Dome | str | None, sun: Place | None) -> Scene:
    """Lamps and fills stay. A sun that belongs to a sky which is replaced goes with it."""
    suns = [light for light in scene.lights if light.kind == "directional" and not light.fill]
    lamps = [light for light in scene.lights if light not in suns]
    is_physical = isinstance(scene.background, Dome) and any(light.radius for light in suns)
    if dome is None and sun and (is_physical or scene.background == (0.0, 0.0, 0.0)):
        dome = "clear"
    if isinstance(dome, str):
        dome, light = daylight(dome, *sun or ())
        suns = _exposed(light, scene)
    else:
        if dome and isinstance(scene.background, Dome | Texture):
            suns = []
        if sun:
            suns = _moved(suns, sun) or _exposed(daylight("clear", *sun)[1], scene)
    if dome:
        ambient = _ambient(dome) if scene.ambient is None else scene.ambient
        scene = dataclasses.replace(scene, background=dome, ambient=ambient)
    return dataclasses.replace(scene, lights=[*suns, *lamps])


def _exposed(light: Light | None, scene: Scene) -> list[Light]:
    """The scene's exposure suits its lamps, and does not reach the dome, so the sun undoes it."""
    if light is None:
        return []
    intensity = min(light.intensity / (scene.exposure or 1), 1e12)
    return [dataclasses.replace(light, intensity=intensity)]


def _moved(suns: list[Light], place: Place) -> list[Light]:
    """With the strongest that casts shadows at `place`; empty if there is none, or it has set."""
    casting = [light for light in suns if light.casts_shadows]
    if not casting or place[1] < 0:
        return []
    sun = max(casting, key=lambda light: light.intensity * max(light.color))
    moved = dataclasses.replace(sun, direction=toward(*map(math.radians, place)))
    return [moved if light is sun else light for light in suns]


def _ambient(dome: Dome) -> Rgb:
    """What fills shadows in the qualities that a dome does not light: its mean radiance.

    Half its tint is taken out, as light that bounces off sunlit surfaces would do.
    """
    rows = np.minimum(dome.pixels, 1).mean(axis=1, dtype=np.float64)
    mean = np.average(
        rows, axis=0, weights=np.sin((np.arange(len(rows)) + 0.5) * np.pi / len(rows))
    )
    red, green, blue = (min(float(f"{(x + mean.mean()) / 2:.2g}"), _MAX_AMBIENT) for x in mean)
    return red, green, blue

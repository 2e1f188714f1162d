"""The sky, the lamps, and what stands for bounced light in the qualities that trace none."""

import dataclasses
import functools
import math
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from hyperray.scene.daylight import SKIES, daylight
from hyperray.scene.dome import Dome
from hyperray.scene.entries import Entry
from hyperray.scene.fields import Rgb
from hyperray.scene.furniture.v2.finishes import GLOWS
from hyperray.scene.light import Light
from hyperray.scene.mesh import Mesh
from hyperray.scene.procthor.schema import color, within

# Haze moves half of the sun's light into the sky. That evens out a room's light, and keeps the
# sun from burning out the walls at `high`, where it shines through them.
_HAZY_SUN, _HAZY_SKY = 0.5, 2.0
_DOME_WIDTH = 512  # windows show little of it
_DAY_AMBIENT: Rgb = (0.48, 0.47, 0.44)
_NIGHT_AMBIENT: Rgb = (0.42, 0.38, 0.33)


class Outdoors(NamedTuple):
    dome: Dome
    sun: Light | None
    ambient: Rgb


def outdoors(entry: Entry) -> Outdoors:
    sky = entry.choice("sky", {name: name for name in SKIES})
    elevation = within(entry, "elevation", -90, 90)
    dome, sun = daylight(sky, within(entry, "azimuth", -360, 360), elevation, _DOME_WIDTH)
    dome = Dome(dome.pixels * np.float32(_HAZY_SKY))
    sun = sun and dataclasses.replace(sun, intensity=sun.intensity * _HAZY_SUN)
    return Outdoors(dome, sun, _DAY_AMBIENT if sky != "night" and elevation > 3 else _NIGHT_AMBIENT)


def lamps_in(objects: Iterable[Entry]) -> Iterator[tuple[str, Rgb]]:
    """The id of each object that gives light, and its power in each channel."""
    for entry in objects:
        if "light" in entry:
            power = within(entry.child("light"), "power", 0, 1000)
            red, green, blue = color(entry.child("light"), "rgb") or (1, 1, 1)
            yield entry.text("id"), (power * red, power * green, power * blue)
        yield from lamps_in(entry.children("children"))


@functools.lru_cache(maxsize=1024)
def lit(meshes: tuple[Mesh, ...], power: Rgb | None) -> tuple[Mesh, ...]:
    """A lamp's meshes, with its shade and its diffuser giving `power` from their two sides."""
    if power is None:
        return meshes
    shares = {mesh: GLOWS.get(mesh.material.digest, 0) for mesh in meshes}
    area = math.fsum(share * _area(mesh) for mesh, share in shares.items())

    def glowing(mesh: Mesh) -> Mesh:
        red, green, blue = (round(c * shares[mesh] / (2 * math.pi * area), 5) for c in power)
        material = dataclasses.replace(mesh.material, emissive=(red, green, blue))
        return dataclasses.replace(mesh, material=material)

    return tuple(glowing(mesh) if shares[mesh] and area else mesh for mesh in meshes)


def _area(mesh: Mesh) -> float:
    a, b, c = mesh.vertices[mesh.faces.T].astype(np.float64)
    x, y, z = np.cross(b - a, c - a).T
    return math.fsum(np.sqrt(x * x + y * y + z * z)) / 2

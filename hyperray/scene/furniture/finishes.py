"""Materials: a finish from the shared texture library, tinted."""

import functools
from typing import NamedTuple

from hyperray.scene.fields import Rgb
from hyperray.scene.material import Material, Texture
from hyperray.scene.textures.surfaces import surface_texture


class Finish(NamedTuple):
    """A material, and the metres that one repeat of its texture covers."""

    material: Material
    repeat: float = 1.0


class Style(NamedTuple):
    """What tells two objects of one type and size apart."""

    variant: int
    color: Rgb
    wood: Rgb


# Pattern: metres to a repeat, and roughness.
PATTERNS = {
    "planks": (2.4, 0.5),
    "herringbone": (2.9, 0.5),
    "wood": (0.9, 0.55),
    "veneer": (0.9, 0.55),
    "paint": (0.9, 0.5),
    "tiles": (1.6, 0.4),
    "subway": (1.0, 0.35),
    "mosaic": (1.2, 0.35),
    "checker": (1.3, 0.4),
    "brick": (1.2, 0.95),
    "marble": (1.3, 0.35),
    "granite": (0.7, 0.35),
    "concrete": (2.0, 0.75),
    "carpet": (1.2, 1.0),
    "plaster": (1.7, 0.95),
    "fabric": (0.45, 1.0),
    "stripes": (1.2, 0.9),
    "trellis": (1.1, 0.9),
    "sprigs": (1.0, 0.9),
    "boards": (1.1, 0.7),
    "wicker": (0.35, 0.9),
}


@functools.lru_cache(maxsize=1024)
def linear(color: str | Rgb) -> Rgb:
    """The linear colour of an sRGB one, given from 0 to 1 or written like "c8a070"."""
    levels = [level / 255 for level in bytes.fromhex(color)] if isinstance(color, str) else color
    # Rounded, so that the last bit of a platform's pow() cannot show.
    red, green, blue = (
        round(level / 12.92 if level <= 0.04045 else ((level + 0.055) / 1.055) ** 2.4, 4)
        for level in levels
    )
    return red, green, blue


def mixed(color: Rgb, other: Rgb, share: float) -> Rgb:
    red, green, blue = (a + (b - a) * share for a, b in zip(color, other, strict=True))
    return red, green, blue


def _tint(color: str | Rgb) -> Rgb:
    return linear(color) if isinstance(color, str) else color


@functools.lru_cache(maxsize=1024)
def textured(pattern: str, color: str | Rgb, scale: float = 1.0) -> Finish:
    repeat, roughness = PATTERNS[pattern]
    texture = surface_texture(pattern)
    return Finish(
        Material(_tint(color), roughness=roughness, color_texture=texture), repeat * scale
    )


@functools.lru_cache(maxsize=1024)
def plain(color: str | Rgb, roughness: float = 0.6) -> Finish:
    return Finish(Material(_tint(color), roughness=roughness))


@functools.lru_cache(maxsize=256)
def printed(texture: Texture) -> Finish:
    return Finish(Material((1.0, 1.0, 1.0), color_texture=texture))


def wood(color: str | Rgb, upright: bool = False) -> Finish:
    return textured("veneer" if upright else "wood", color)


def painted(color: str | Rgb) -> Finish:
    return textured("paint", color)


def fabric(color: str | Rgb) -> Finish:
    return textured("fabric", color)


WHITE = plain("f2f0ea")
PORCELAIN = plain("f6f6f3", 0.25)
BLACK = plain("26272a", 0.45)
SCREEN = plain("14171c", 0.2)
# Metal costs a second ray, so all but taps and mirrors only have its colour.
STEEL = plain("c3c6c9", 0.35)
BRASS = plain("c9a55c", 0.35)
CHROME = Finish(Material((0.75, 0.76, 0.78), metallic=0.5, roughness=0.3))
MIRROR = Finish(Material((0.86, 0.92, 0.94), metallic=1, roughness=0.04))
LAMPSHADE = Finish(Material((0.95, 0.86, 0.68), emissive=(0.3, 0.2, 0.08)))
BULB = Finish(Material((1.0, 0.95, 0.82), unlit=True))
FLAME = Finish(Material((1.0, 0.5, 0.1), unlit=True))
# The colour of daylight, for the qualities that draw glass opaque.
GLASS = Finish(Material((0.72, 0.86, 1.0), opacity=0.1, alpha_mode="blend", unlit=True))

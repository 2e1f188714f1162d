"""Materials for real light: no albedo is near 1, and nothing glows unless it is switched on."""

import dataclasses
import functools

from hyperray.scene.fields import Rgb
from hyperray.scene.furniture import finishes
from hyperray.scene.furniture.finishes import Finish, linear, plain
from hyperray.scene.material import Material, Texture
from hyperray.scene.textures.surfaces import surface_texture

MAX_ALBEDO = 0.84


def metal(color: str, roughness: float = 0.3, metallic: float = 0.75) -> Finish:
    """Not wholly metallic: the qualities that trace no bounce would draw that nearly black."""
    return Finish(Material(linear(color), metallic=metallic, roughness=roughness))


def glass(color: str = "ffffff", clear: float = 0.8) -> Finish:
    return Finish(Material(linear(color), roughness=0, transmission=clear))


def leather(color: Rgb) -> Finish:
    return Finish(Material(color, roughness=0.48, color_texture=surface_texture("concrete")), 0.6)


def shining(picture: Texture) -> Finish:
    """A screen that is on, a little brighter than the walls of a lit room."""
    shown = Material(
        (0.4, 0.4, 0.4),
        roughness=0.2,
        emissive=(0.03, 0.03, 0.03),
        color_texture=picture,
        emissive_texture=picture,
    )
    return Finish(shown)


SILVER = metal("d8d9da", 0.25)
GOLD = metal("d6b36a")
IRON = plain("222325", 0.5)
RUBBER = plain("1b1b1c", 0.8)
PAPER = plain("ecebe5", 0.9)
CHINA = plain("ecece8", 0.2)
PANE = glass(clear=1)

# The parts of a lamp or a screen that give light when it is on, and their relative radiance.
DIFFUSER = plain((0.8, 0.8, 0.79), 0.9)
SHADE = plain((0.78, 0.72, 0.6), 1.0)
GLOWS = {DIFFUSER.material.digest: 1.0, SHADE.material.digest: 0.025}

_SWAPS = {
    old.material.digest: new
    for old, new in (
        (finishes.STEEL, metal("c8cacc", 0.38, 0.5)),
        (finishes.BRASS, GOLD),
        (finishes.CHROME, metal("e4e6e8", 0.15)),
        (finishes.PORCELAIN, CHINA),
        (finishes.SCREEN, plain("08090b", 0.15)),
        (finishes.MIRROR, metal("f0f3f3", 0, 1)),
        (finishes.GLASS, glass("f2faf8", 0.9)),
    )
}
# Roughness and specular. Cloth and plaster scatter nearly all that they reflect.
_SHEENS = {
    **dict.fromkeys(("fabric", "carpet", "stripes", "trellis", "sprigs"), (1.0, 0.1)),
    **dict.fromkeys(("plaster", "brick", "wicker"), (0.9, 0.2)),
    **dict.fromkeys(("planks", "herringbone", "wood", "veneer"), (0.42, 0.7)),
    **dict.fromkeys(("subway", "mosaic", "marble", "granite"), (0.25, 1.0)),
}


@functools.cache
def _sheens() -> dict[str, tuple[float, float]]:
    return {surface_texture(pattern).digest: sheen for pattern, sheen in _SHEENS.items()}


@functools.lru_cache(maxsize=2048)
def refined(finish: Finish) -> Finish:
    """What version 2 uses in place of one of version 1's finishes."""
    finish = _SWAPS.get(finish.material.digest, finish)
    material = finish.material
    if material.metallic or material.transmission or not material.specular:
        return finish
    texture, own = material.color_texture, (material.roughness, material.specular)
    roughness, specular = _sheens().get(texture.digest, own) if texture else own
    scale = MAX_ALBEDO / max(*material.color, MAX_ALBEDO)
    red, green, blue = (round(level * scale, 4) for level in material.color)
    material = dataclasses.replace(
        material, color=(red, green, blue), roughness=roughness, specular=specular
    )
    return finish._replace(material=material)

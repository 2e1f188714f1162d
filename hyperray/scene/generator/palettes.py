"""Colour schemes. One serves a whole house, so that its rooms belong together."""

from typing import NamedTuple

from hyperray.scene.generator.dice import Dice


class Palette(NamedTuple):
    art: int  # which set of paints its pictures use
    neutral: str  # most walls
    tints: tuple[str, ...]  # the other walls
    features: tuple[str, ...]  # the wall behind a sofa or a bed
    upholstery: tuple[str, ...]
    accents: tuple[str, ...]  # cushions, ceramics, rugs
    cabinets: tuple[str, ...]
    floors: tuple[str, ...]
    woods: tuple[str, ...]


def _palette(art: int, *groups: str) -> Palette:
    return Palette(art, groups[0], *(tuple(group.split()) for group in groups[1:]))


PALETTES = (
    _palette(  # sage and oak
        2,
        *("eee9de", "cdd6c3 e6dcc8", "8fa58c 6f8a78", "d9d0bf a9a498 b9764f"),
        *("c4703f d9b25c 5f7d68 efe6d2", "8ba08a e9e6dc", "d2ab7a c59a68", "bf9160 9a6c43"),
    ),
    _palette(  # navy and walnut
        1,
        *("efece5", "cfdae2 e3ddd0", "4f6b88 7d98ad", "c9c4b8 b5773f 3f5878"),
        *("d9a441 35506f c96f4a ece5d5", "47607d eeece6", "b98a5a a87a4e", "85583a 9a6a44"),
    ),
    _palette(  # terracotta
        0,
        *("f1e7d7", "ecd5bb e4c9b3", "c98262 d3a173", "e3d8c4 6d7f63 8a8f7c"),
        *("b3583a 667a55 dcae62 f0e4cf", "e8dfcc 7d8b6c", "c79a69 b0804f", "a3713f 7c5334"),
    ),
    _palette(  # northern
        3,
        *("f2f1ed", "dde2e4 e6e1da", "a9bac2 bdb6ab", "9aa1a8 c7c8c6 5d6873"),
        *("d8a39a 7694a8 e0c070 45494f", "f1f0ec b8c2c4", "e0c9a4 d6bf9d", "d8b98b c7a476"),
    ),
    _palette(  # teal and mustard
        4,
        *("ede8dc", "c9dcd8 eadfbf", "3f7a7a 6b9c98", "d1a040 c5bfb0 3b6e72"),
        *("d9a53a 2f6f75 c2603e e9e0cc", "4a7c7b ebe7dc", "b58350 c79d6b", "96602f 7d5232"),
    ),
    _palette(  # rose and forest
        3,
        *("f1ebe4", "ead6cf d8ddcf", "cf9f96 5a7562", "4b6b58 d8cbbd b98f86"),
        *("c9847a 3f604d d6b36e f1e6da", "526f5d efe9e0", "caa57c 9d7350", "a87b50 6f4c35"),
    ),
    _palette(  # loft
        0,
        *("e7e4de", "d0cfcb dcd3c5", "70747a b5745c", "a5673d 7c8087 c9c2b4"),
        *("b9572f 3d4249 cfa85a ddd6c8", "54585e d9d6cf", "a9906f b5aa9a", "8c6746 b08a5c"),
    ),
    _palette(  # coast
        1,
        *("f3f0e8", "d2e2e8 ece2cb", "8db3c7 a8c5c0", "e6e0d2 8fa9bd b9ad96"),
        *("3f6d94 e08e6d 9cc0c4 f2ead8", "a9c3cf f2f0ea", "d9c2a0 c9b08c", "cdb088 b39268"),
    ),
)


class Scheme(NamedTuple):
    """The choices that hold throughout one house."""

    palette: Palette
    wood: str
    floor: str
    cabinet: str
    variant: int

    @classmethod
    def roll(cls, dice: Dice) -> "Scheme":
        palette = dice.pick(PALETTES)
        wood, floor, cabinet = map(dice.pick, (palette.woods, palette.floors, palette.cabinets))
        return cls(palette, wood, floor, cabinet, dice.below(12))


# A material's name, and its colour.
Surface = tuple[str, str]


def room_surfaces(kind: str, scheme: Scheme, dice: Dice) -> tuple[Surface, Surface, Surface]:
    """The floor, the walls, and the wall behind the room's main piece of furniture."""
    palette = scheme.palette
    floor = ("WoodHerringbone" if scheme.variant % 4 == 0 else "WoodPlanks"), scheme.floor
    walls = "Plaster", palette.neutral if dice.chance(55) else dice.pick(palette.tints)
    stone = dice.pick(("Tiles", "Tiles", "Checker", "Marble", "Concrete"))
    if kind in ("Bathroom", "Laundry"):
        tiles = dice.pick(("SubwayTiles", "Mosaic", "Tiles"))
        floor = stone, dice.pick(("dcd8cf", "b9bcbc", "d6c8b2"))
        return floor, (tiles, "f1f0eb"), (tiles, dice.pick(palette.features + palette.tints))
    if kind == "Kitchen":
        return (stone, dice.pick(("ddd6c8", "c9c9c5"))) if dice.chance(55) else floor, walls, walls
    if kind == "Bedroom" and dice.chance(35):
        floor = "Carpet", dice.pick(("cfc5b4", "b9b8b4", "d9d2c5"))
    paper = dice.pick(("Plaster", "Plaster", "Panelling", "Stripes", "Trellis", "Floral", "Brick"))
    if paper == "Brick":
        return floor, walls, (paper, dice.pick(("c48a70", palette.neutral)))
    return floor, walls, (paper, dice.pick(palette.features))

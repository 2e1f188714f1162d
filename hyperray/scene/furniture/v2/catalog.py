"""Every type of object in version 2. Those that it does not redraw keep version 1's design."""

import functools
from collections.abc import Callable

import numpy as np

from hyperray.scene.furniture.catalog import KINDS
from hyperray.scene.furniture.finishes import Style
from hyperray.scene.furniture.kit import Point, on_grid
from hyperray.scene.furniture.v2 import fittings, furnishings
from hyperray.scene.furniture.v2.kit import FineKit
from hyperray.scene.furniture.v2.smalls import SMALLS
from hyperray.scene.mesh import Mesh

Builder = Callable[[FineKit, float, float, float, Style], None]

_REDRAWN: dict[str, Builder] = {
    "ArmChair": furnishings.armchair,
    "Bed": furnishings.bed,
    "Blinds": furnishings.blinds,
    "Book_Row": fittings.book_row,
    "Cart": furnishings.cart,
    "CeilingLight": fittings.ceiling_light,
    "CeilingLight_Pendant": fittings.ceiling_light,
    "Chair": furnishings.chair,
    "Clock": fittings.clock,
    "Cloth": furnishings.folded_cloth,
    "Cloth_Dropped": furnishings.dropped_cloth,
    "CoffeeTable": furnishings.coffee_table,
    "Curtains": furnishings.curtains,
    "DeskLamp": fittings.desk_lamp,
    "Desktop": fittings.television,
    "DiningTable": furnishings.table,
    "Faucet": fittings.faucet,
    "FloorLamp": fittings.floor_lamp,
    "HandTowel": furnishings.towel,
    "Keyboard": fittings.keyboard,
    "Laptop": fittings.laptop,
    "LightSwitch": fittings.light_switch,
    "Microwave": fittings.microwave,
    "Painting": fittings.painting,
    "Pillow": furnishings.pillow,
    "ShowerCurtain": furnishings.shower_curtain,
    "Sofa": furnishings.sofa,
    "Stove": fittings.stove,
    "Television": fittings.television,
    "Toilet": fittings.toilet,
    "ToiletPaperHanger": fittings.paper_hanger,
    "ToiletPaper_Hung": fittings.hung_paper,
    "Towel": furnishings.towel,
}
_SIZES: dict[str, Point] = {name: kind.size for name, kind in KINDS.items()} | {
    "Cloth": (0.32, 0.26, 0.12),
    "Cloth_Dropped": (0.58, 0.5, 0.035),
    "Keyboard": (0.34, 0.125, 0.016),
    "ToiletPaper_Hung": (0.1, 0.11, 0.19),
}
NAMES = frozenset({*_SIZES, *SMALLS})


@functools.lru_cache(maxsize=1024)
def size_of(name: str, variant: int) -> Point:
    """A type's usual width, depth and height, to the millimetre."""
    if name not in SMALLS:
        return _SIZES[name]
    kit = FineKit(variant)
    SMALLS[name](kit, Style(variant, (0, 0, 0), (0, 0, 0)))
    low, high = kit.bounds()
    if kit.is_to_scale:  # the box is centred on its axis
        high[:2] = np.maximum(high, -low)[:2]
        low[:2] = -high[:2]
    w, d, h = (max(round(side, 3), 0.002) for side in on_grid(high - low).tolist())
    return w, d, h


@functools.lru_cache(maxsize=1024)
def stand_in(name: str, size: Point, style: Style) -> tuple[Mesh, ...]:
    """Meshes in a box of `size` about the origin, which face +Y."""
    kit, usual = FineKit(style.variant), size_of(name, style.variant)
    if name in SMALLS:
        SMALLS[name](kit, style)
        drawn = usual
    else:
        # An absurd size is reached by stretching, so that the number of parts stays bounded.
        w, d, h = (min(max(a, b / 8), b * 4) for a, b in zip(size, usual, strict=True))
        (_REDRAWN.get(name) or KINDS[name].build)(kit, w, d, h, style)
        drawn = w, d, h
    kit.is_to_scale &= drawn == size
    return kit.meshes(size)

"""Every type of object: how it is drawn, its typical size, and its semantic class."""

import functools
import itertools
import re
from typing import Literal, NamedTuple

from hyperray.scene.furniture import (
    bathroom,
    decor,
    kitchen,
    plants,
    seating,
    smalls,
    storage,
    tables,
)
from hyperray.scene.furniture.finishes import Style
from hyperray.scene.furniture.kit import BALL, Kit, Point
from hyperray.scene.furniture.smalls import Builder, slab, turned, utensil
from hyperray.scene.mesh import Mesh

# "solid" and "legs" stand on the floor, "wall" hangs, "flat" lies, and "loose" goes anywhere.
Stance = Literal["solid", "legs", "wall", "flat", "loose"]


class Kind(NamedTuple):
    build: Builder
    size: Point  # width, depth and height
    stance: Stance = "loose"


UNKNOWN = "unknown"

# The part of a name before "_" is its class; ProcTHOR's object types keep their spelling.
KINDS = {
    UNKNOWN: Kind(smalls.block, (0.3, 0.3, 0.3)),
    "AlarmClock": Kind(decor.clock, (0.15, 0.07, 0.15)),
    "AluminumFoil": Kind(slab("3c62a8"), (0.25, 0.05, 0.05)),
    "Apple": Kind(turned(BALL, "b8352b", 8), (0.09, 0.09, 0.09)),
    "ArmChair": Kind(seating.armchair, (0.85, 0.85, 0.85), "solid"),
    "Backsplash": Kind(kitchen.backsplash, (1.5, 0.01, 0.55), "wall"),
    "BaseballBat": Kind(turned(smalls.BAT, "c9a26b", 8), (0.07, 0.07, 0.9)),
    "BasketBall": Kind(turned(BALL, "cf6a2c", 12), (0.24, 0.24, 0.24)),
    "Bathtub": Kind(bathroom.bathtub, (1.7, 0.78, 0.58), "solid"),
    "Bed": Kind(seating.bed, (1.5, 2.15, 1.0), "solid"),
    "Blinds": Kind(decor.blinds, (1.1, 0.04, 0.3), "wall"),
    "Book": Kind(decor.book, (0.19, 0.26, 0.03)),
    "Book_Row": Kind(decor.book_row, (0.4, 0.18, 0.26)),
    "Boots": Kind(smalls.boots, (0.26, 0.28, 0.4)),
    "Bottle": Kind(turned(smalls.BOTTLE), (0.09, 0.09, 0.25)),
    "Bowl": Kind(turned(smalls.BOWL, sides=14), (0.2, 0.2, 0.08)),
    "Box": Kind(storage.carton, (0.4, 0.35, 0.28)),
    "Bread": Kind(turned(BALL, "c48d4c"), (0.14, 0.28, 0.12)),
    "ButterKnife": Kind(utensil(0.55), (0.02, 0.22, 0.01)),
    "CD": Kind(turned(smalls.ROLL, "cfd6dc"), (0.12, 0.12, 0.002)),
    "Cabinet": Kind(kitchen.wall_cabinet, (1.0, 0.35, 0.7), "wall"),
    "Candle": Kind(smalls.candle, (0.06, 0.06, 0.2)),
    "Cart": Kind(tables.cart, (0.7, 0.5, 1.0), "legs"),
    "CeilingLight": Kind(decor.ceiling_light, (0.4, 0.4, 0.1)),
    "CeilingLight_Pendant": Kind(decor.pendant, (0.45, 0.45, 0.8)),
    "CellPhone": Kind(slab("26272a", "14171c"), (0.07, 0.15, 0.01)),
    "Chair": Kind(seating.chair, (0.46, 0.52, 0.88), "legs"),
    "Chair_Office": Kind(seating.office_chair, (0.6, 0.6, 0.98), "legs"),
    "Clock": Kind(decor.clock, (0.32, 0.04, 0.32), "wall"),
    "Cloth": Kind(smalls.soft_block, (0.2, 0.2, 0.02)),
    "ClothesDryer": Kind(kitchen.washer, (0.62, 0.62, 0.88), "solid"),
    "CoatRack": Kind(storage.coat_rack, (0.45, 0.45, 1.75), "legs"),
    "CoffeeMachine": Kind(kitchen.coffee_machine, (0.24, 0.3, 0.35)),
    "CoffeeTable": Kind(tables.coffee_table, (1.1, 0.6, 0.42), "legs"),
    "CounterTop": Kind(kitchen.counter, (1.8, 0.61, 0.92), "solid"),
    "CounterTop_C": Kind(kitchen.c_counter, (2.4, 1.8, 0.92), "solid"),
    "CounterTop_L": Kind(kitchen.l_counter, (2.4, 1.8, 0.92), "solid"),
    "CreditCard": Kind(slab(), (0.085, 0.055, 0.002)),
    "Cup": Kind(turned(smalls.CUP), (0.09, 0.09, 0.13)),
    "Curtains": Kind(decor.curtains, (2.0, 0.1, 2.3), "wall"),
    "CuttingBoard": Kind(kitchen.cutting_board, (0.4, 0.24, 0.02)),
    "Desk": Kind(tables.desk, (1.35, 0.62, 0.76), "legs"),
    "DeskLamp": Kind(decor.desk_lamp, (0.28, 0.28, 0.46)),
    "Desktop": Kind(decor.television, (0.62, 0.2, 0.48)),
    "DiningTable": Kind(tables.table, (1.5, 0.9, 0.76), "legs"),
    "DishSponge": Kind(slab("e3c93f", "3f7d4a"), (0.07, 0.12, 0.03)),
    "DogBed": Kind(seating.dog_bed, (0.85, 0.7, 0.18), "solid"),
    "Dresser": Kind(storage.dresser, (1.15, 0.48, 0.9), "solid"),
    "Dresser_Sideboard": Kind(storage.sideboard, (1.5, 0.42, 0.8), "solid"),
    "Dumbbell": Kind(smalls.dumbbell, (0.12, 0.32, 0.12)),
    "Egg": Kind(turned(BALL, "eedfc8", 8), (0.045, 0.045, 0.06)),
    "Faucet": Kind(bathroom.faucet, (0.14, 0.18, 0.25)),
    "Fireplace": Kind(decor.fireplace, (1.5, 0.42, 1.12), "solid"),
    "FloorLamp": Kind(decor.floor_lamp, (0.45, 0.45, 1.65), "legs"),
    "Footstool": Kind(seating.ottoman, (0.38, 0.32, 0.38), "legs"),
    "Fork": Kind(utensil(0.3), (0.025, 0.2, 0.012)),
    "Fridge": Kind(kitchen.fridge, (0.85, 0.7, 1.85), "solid"),
    "GarbageBag": Kind(turned(smalls.SACK, "2b2d30"), (0.5, 0.5, 0.55), "solid"),
    "GarbageCan": Kind(smalls.bin_with_lid, (0.32, 0.32, 0.55), "solid"),
    "HandTowel": Kind(bathroom.towel, (0.18, 0.04, 0.4), "wall"),
    "HandTowelHolder": Kind(bathroom.towel_rail, (0.22, 0.06, 0.02), "wall"),
    "HousePlant": Kind(plants.house_plant, (0.42, 0.42, 0.6), "legs"),
    "Kettle": Kind(smalls.kettle, (0.17, 0.21, 0.21)),
    "KeyChain": Kind(utensil(0.4, "26272a"), (0.04, 0.1, 0.01)),
    "Knife": Kind(utensil(0.62, grip="26272a"), (0.035, 0.32, 0.015)),
    "Ladle": Kind(utensil(0.28), (0.08, 0.3, 0.05)),
    "Laptop": Kind(decor.laptop, (0.34, 0.29, 0.23)),
    "LaundryHamper": Kind(storage.basket, (0.48, 0.38, 0.62), "solid"),
    "Lettuce": Kind(turned(BALL, "86b354", 8), (0.16, 0.19, 0.15)),
    "LightSwitch": Kind(decor.light_switch, (0.09, 0.02, 0.12), "wall"),
    "Microwave": Kind(kitchen.microwave, (0.52, 0.36, 0.3)),
    "Mirror": Kind(decor.mirror, (0.7, 0.03, 0.7), "wall"),
    "Mug": Kind(smalls.mug, (0.12, 0.09, 0.1)),
    "Newspaper": Kind(slab("dcd8cc", "9b9890"), (0.32, 0.18, 0.015)),
    "Ottoman": Kind(seating.ottoman, (0.8, 0.5, 0.42), "solid"),
    "Painting": Kind(decor.painting, (0.8, 0.03, 0.6), "wall"),
    "Painting_Upright": Kind(decor.painting, (0.5, 0.03, 0.7), "wall"),
    "Pan": Kind(smalls.pan, (0.26, 0.42, 0.05)),
    "PaperTowelRoll": Kind(turned(smalls.ROLL, "f4f2ec"), (0.1, 0.1, 0.23)),
    "Pen": Kind(utensil(0.85, "27407a"), (0.012, 0.15, 0.012)),
    "Pencil": Kind(utensil(0.9, "e2b32f"), (0.008, 0.18, 0.008)),
    "PepperShaker": Kind(turned(smalls.SHAKER, "3b332d", 8), (0.05, 0.05, 0.11)),
    "Pillow": Kind(seating.pillow, (0.48, 0.38, 0.14)),
    "Plate": Kind(turned(smalls.PLATE, "e2dfd6", 14), (0.24, 0.24, 0.02)),
    "Plunger": Kind(turned(smalls.PLUNGER, "8f3f2e", 8), (0.14, 0.14, 0.52)),
    "Pot": Kind(smalls.pot, (0.23, 0.28, 0.17)),
    "Potato": Kind(turned(BALL, "b08c5a", 8), (0.07, 0.11, 0.06)),
    "Radiator": Kind(decor.radiator, (0.9, 0.07, 0.52), "wall"),
    "RangeHood": Kind(kitchen.hood, (0.7, 0.48, 0.9), "wall"),
    "RemoteControl": Kind(slab("26272a", "55565a"), (0.05, 0.19, 0.02)),
    "RoomDecor": Kind(smalls.vase, (0.32, 0.32, 1.1), "solid"),
    "Rug": Kind(decor.rug, (2.4, 1.7, 0.01), "flat"),
    "Safe": Kind(storage.safe, (0.4, 0.42, 0.42), "solid"),
    "SaltShaker": Kind(turned(smalls.SHAKER, "f2f0ea", 8), (0.05, 0.05, 0.11)),
    "ScrubBrush": Kind(turned(smalls.PLUNGER, "e8e8e4", 8), (0.11, 0.11, 0.42)),
    "Shelf": Kind(storage.wall_shelf, (0.9, 0.2, 0.15), "wall"),
    "ShelvingUnit": Kind(storage.shelving, (0.9, 0.33, 1.6), "solid"),
    "Shower": Kind(bathroom.shower, (0.95, 0.9, 2.05), "legs"),
    "ShowerCurtain": Kind(bathroom.shower_curtain, (0.5, 0.15, 1.7)),
    "ShowerHead": Kind(bathroom.shower_head, (0.22, 0.32, 1.0), "wall"),
    "SideTable": Kind(storage.side_table, (0.52, 0.4, 0.58), "legs"),
    "Sink": Kind(bathroom.sink, (0.75, 0.52, 0.95), "solid"),
    "Sink_Kitchen": Kind(kitchen.sink_unit, (0.9, 0.61, 0.92), "solid"),
    "SoapBar": Kind(turned(BALL, "f0e3d0", 8), (0.055, 0.09, 0.025)),
    "SoapBottle": Kind(smalls.dispenser, (0.07, 0.07, 0.18)),
    "Sofa": Kind(seating.sofa, (2.15, 0.92, 0.85), "solid"),
    "Spatula": Kind(utensil(0.33, "26272a"), (0.07, 0.3, 0.015)),
    "Spoon": Kind(utensil(0.3), (0.04, 0.19, 0.015)),
    "SprayBottle": Kind(smalls.dispenser, (0.06, 0.1, 0.25)),
    "Statue": Kind(smalls.statue, (0.18, 0.13, 0.32)),
    "Stool": Kind(seating.stool, (0.38, 0.38, 0.66), "legs"),
    "Stove": Kind(kitchen.stove, (0.7, 0.63, 0.92), "solid"),
    "TVStand": Kind(storage.sideboard, (1.4, 0.45, 0.55), "solid"),
    "TableTopDecor": Kind(turned(smalls.BOWL, sides=14), (0.35, 0.28, 0.1)),
    "TeddyBear": Kind(smalls.teddy_bear, (0.34, 0.3, 0.4)),
    "Television": Kind(decor.television, (1.15, 0.24, 0.76)),
    "Television_Wall": Kind(decor.flat_screen, (1.25, 0.06, 0.72), "wall"),
    "TennisRacket": Kind(utensil(0.55, "d8d8cf", "26272a"), (0.26, 0.66, 0.03)),
    "TissueBox": Kind(slab(inlay="f6f6f3"), (0.22, 0.12, 0.1)),
    "Toaster": Kind(kitchen.toaster, (0.18, 0.29, 0.19)),
    "Toilet": Kind(bathroom.toilet, (0.44, 0.74, 0.82), "solid"),
    "ToiletPaper": Kind(turned(smalls.ROLL, "f4f2ec"), (0.11, 0.11, 0.1)),
    "ToiletPaperHanger": Kind(bathroom.towel_rail, (0.18, 0.08, 0.02), "wall"),
    "Tomato": Kind(turned(BALL, "d1402b", 8), (0.09, 0.09, 0.075)),
    "Towel": Kind(bathroom.towel, (0.42, 0.05, 0.65), "wall"),
    "TowelHolder": Kind(bathroom.towel_rail, (0.65, 0.08, 0.02), "wall"),
    "VacuumCleaner": Kind(smalls.vacuum_cleaner, (0.32, 0.3, 1.05), "legs"),
    "Vase": Kind(smalls.vase, (0.16, 0.16, 0.26)),
    "Vase_Flowers": Kind(plants.flowers, (0.3, 0.3, 0.45)),
    "Wardrobe": Kind(storage.wardrobe, (1.5, 0.58, 2.05), "solid"),
    "WashingMachine": Kind(kitchen.washer, (0.62, 0.62, 0.88), "solid"),
    "Watch": Kind(utensil(0.5, grip="4d3527"), (0.04, 0.08, 0.015)),
    "WateringCan": Kind(smalls.kettle, (0.16, 0.3, 0.22)),
    "WineBottle": Kind(turned(smalls.BOTTLE, "24402b"), (0.08, 0.08, 0.32)),
}

# Each type by the words that start its asset ids, run together.
_SPELLINGS = {name.replace("_", "").lower(): name for name in KINDS} | {
    **dict.fromkeys(("bathroomfaucet", "bathtubfaucet", "kitchenfaucet"), "Faucet"),
    **dict.fromkeys(("bin", "garbagebin"), "GarbageCan"),
    **{
        f"{sort}statue": "Statue"
        for sort in ("dog", "fertility", "hand", "stone", "towel", "waving")
    },
    "bathtowel": "Towel",
    "bathtowelholder": "TowelHolder",
    "boot": "Boots",
    "decorativebox": "Box",
    "hemnesdaybed": "Bed",
    "officechair": "Chair_Office",
    "papertowel": "PaperTowelRoll",
    "remote": "RemoteControl",
    "saltpeppershakerbnydpepper": "PepperShaker",
    "saltpeppershakerbnydsalt": "SaltShaker",
    "tennisracquet": "TennisRacket",
    "walldecor": "Painting",
}


def kind_spelled(letters: str) -> str | None:
    """The entry of KINDS for a whole name in lower case, with its words run together."""
    return _SPELLINGS.get(letters)


@functools.lru_cache(maxsize=4096)
def kind_named(asset_id: str) -> str:
    """The entry of KINDS for an asset id such as "RoboTHOR_dining_table_antas"."""
    words = re.findall(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+", asset_id[:100].removeprefix("RoboTHOR"))
    # Only whole words count: a cupboard is not a cup.
    starts = list(itertools.accumulate(map(str.lower, words)))
    kind = next((_SPELLINGS[start] for start in starts[::-1] if start in _SPELLINGS), UNKNOWN)
    return "Painting_Upright" if kind == "Painting" and words[-1] == "V" else kind


@functools.lru_cache(maxsize=1024)
def stand_in(name: str, size: Point, style: Style) -> tuple[Mesh, ...]:
    """Meshes that exactly fill a box of `size` about the origin, and face +Y."""
    kind, kit = KINDS[name], Kit()
    # An absurd size is reached by stretching, so that the number of parts stays bounded.
    w, d, h = (
        min(max(side, usual / 8), usual * 4) for side, usual in zip(size, kind.size, strict=True)
    )
    kind.build(kit, w, d, h, style)
    return kit.meshes(size, on_floor=kind.stance in ("solid", "legs") and h > 0.35)

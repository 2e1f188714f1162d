"""What version 2 adds to each kind of room, and its own bathroom."""

import dataclasses
import itertools

from hyperray.scene.generator.rooms import FURNISHERS, dress_windows, hang_pictures
from hyperray.scene.generator.showroom import Showroom
from hyperray.scene.generator.space import Piece, Space, Spot

# Things that stand against a wall, each with its chance in percent.
_EXTRAS = {
    "LivingRoom": {"RoomDecor": 50, "Footstool": 35, "WateringCan": 20, "Cart": 20},
    "Kitchen": {"Cart": 45, "GarbageBag": 35, "Footstool": 20},
    "DiningRoom": {"Cart": 50, "RoomDecor": 60},
    "Bedroom": {"Footstool": 30, "Safe": 20, "DogBed": 20},
    "Office": {"Safe": 70, "Box": 50},
    "Laundry": {"GarbageBag": 60, "WateringCan": 60},
    "Hallway": {"RoomDecor": 40, "Boots": 80},
}
_SIZES = {"Cart": (0.62, 0.4, 0.85)}


def furnish(kind: str, space: Space, shop: Showroom) -> Spot | None:
    spot = (_bathroom if kind == "Bathroom" else FURNISHERS[kind])(space, shop)
    dress_windows(space, shop)
    if spot and kind == "LivingRoom" and all(piece.kind != "TVStand" for _, piece in space.placed):
        _free_standing_television(space, shop, spot)
    for name, chance in _EXTRAS.get(kind, {}).items():
        if shop.dice.chance(chance):
            space.place(shop.piece(name, size=_SIZES.get(name)), prefer="corner")
    for side, (low, high) in space.doorways:
        ends = low - 0.2, high + 0.2
        # On the side that is further from the corner, which the open door does not cover.
        along = ends[low + high < space.length(side)]
        space.put(
            Spot(side, along),
            shop.piece("LightSwitch", y=0.009, z=1.08, size=(0.085, 0.016, 0.085)),
        )
    if kind not in ("Laundry", "Bathroom"):
        hang_pictures(space, shop)
    return spot


def _free_standing_television(space: Space, shop: Showroom, sofa: Spot) -> None:
    """For a room whose walls are all doors and windows: across from the sofa, as far as it goes."""
    stand = shop.piece("TVStand", size=(1.2, 0.38, 0.45), turn=180, access=0.4)
    shop.on(stand, "Television", size=(1.0, 0.2, 0.64))
    for gap, shift in itertools.product((0.22, 0.62, 1.0, 1.4), (0, -0.4, 0.4, -0.9, 0.9)):
        stand.x, stand.y = shift, space.length(sofa.side + 1) - sofa.out - gap
        if stand.y > 2.6 and space.put(sofa, stand):
            return


def _towel_on_rail(shop: Showroom, kind: str, width: float, drop: float, z: float) -> list[Piece]:
    rail = shop.piece(f"{kind}Holder", y=0.032, z=z - 0.02, size=(width + 0.12, 0.06, 0.02))
    return [rail, shop.piece(kind, y=0.052, z=z + 0.005 - drop, size=(width, 0.04, drop))]


def _bathroom(space: Space, shop: Showroom) -> Spot | None:
    spot = None
    for kind in shop.dice.shuffled(["Bathtub", "Bathtub", "Shower"]):
        fixture = shop.piece(kind, access=0.5, color=shop.dice.pick(shop.scheme.palette.features))
        group = [shop.piece("Rug", 0, 1.2, size=(0.8, 0.5, 0.01), variant=2, optional=True)]
        if kind == "Bathtub":
            shop.on(fixture, "Faucet", 0, -0.292, size=(0.16, 0.2, 0.16))
            curtain = 1.66, 0.09, space.height - 0.601
            group += [
                shop.piece("ShowerCurtain", 0, 0.72, 0.6, size=curtain, optional=True),
                shop.piece("ShowerHead", 0.45, z=1.1, optional=True),
            ]
        if spot := space.place(fixture, *group, prefer="corner"):
            break

    toilet = shop.piece("Toilet", size=(0.42, 0.72, 0.8), access=0.5)
    hanger = shop.piece("ToiletPaperHanger", -0.36, 0.041, 0.68, size=(0.17, 0.08, 0.04))
    roll = shop.piece("ToiletPaper_Hung", -0.375, 0.071, 0.552)
    brushes = [
        shop.piece("ScrubBrush", 0.3, optional=True),
        shop.piece("Plunger", 0.45, optional=True),
    ]
    if not space.place(toilet, hanger, roll, *brushes, prefer="corner"):
        space.place(dataclasses.replace(toilet, access=0.3), prefer="corner")

    glass = shop.dice.pick(((0.7, 0.03, 0.7), (0.6, 0.03, 0.8)))
    for width, access in ((0.85, 0.55), (0.5, 0.3)):
        sink = shop.piece("Sink", size=(width, 0.5, 0.92), access=access)
        shop.on(sink, "Faucet", 0, -0.15, 0.8, (0.1, 0.18, 0.26))
        if space.place(sink, shop.piece("Mirror", z=1.2, size=glass, optional=True)):
            break
    space.place(*_towel_on_rail(shop, "Towel", 0.48, 0.65, 1.38), prefer="anywhere")
    space.place(*_towel_on_rail(shop, "HandTowel", 0.22, 0.36, 1.35), prefer="anywhere")
    space.place(shop.piece("Shelf", z=1.4))
    space.place(shop.piece("LaundryHamper"), prefer="corner")
    space.place(shop.piece("GarbageCan", size=(0.22, 0.22, 0.32)), prefer="corner")
    space.place(shop.piece("HousePlant", size=(0.45, 0.45, 0.75)), prefer="corner")
    return spot

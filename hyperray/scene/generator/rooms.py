"""How each kind of room is furnished. Each returns the spot of its main piece, if one fitted."""

import dataclasses
from collections.abc import Callable

from hyperray.scene.generator.kitchens import kitchen
from hyperray.scene.generator.showroom import Showroom
from hyperray.scene.generator.space import Piece, Space, Spot


def _optional(*pieces: Piece) -> list[Piece]:
    return [dataclasses.replace(piece, optional=True) for piece in pieces]


def _living_room(space: Space, shop: Showroom) -> Spot | None:
    dice = shop.dice
    width, hand = dice.pick((2.1, 2.3, 2.5)), dice.pick((-1, 1))
    seating = ("two chairs", "chaise", "ottoman")[shop.scheme.variant % 3]
    if seating == "chaise":
        width, hand = 2.5, -1  # the chaise is at the sofa's -x end, so the armchair is at the other
    table = shop.piece("CoffeeTable", 0.3 * (seating == "chaise"), 1.65)
    shop.on(table, "Book", -0.22 * hand, 0.02, turn=12)
    shop.on(table, dice.pick(("Vase_Flowers", "HousePlant", "Bowl")), 0.2 * hand)
    side_table = shop.piece("SideTable", hand * (width / 2 + 0.3), 0.4, size=(0.46, 0.46, 0.54))
    group = [
        shop.sofa(width, 1.55 if seating == "chaise" else 0.92),
        table,
        *shop.pictures(width - 0.4, 1.15),
        *_optional(
            shop.piece("Rug", 0, 1.62, size=(width + 0.5, 1.9, 0.01)),
            shop.topped(side_table, ["DeskLamp"]),
            shop.piece("FloorLamp", -hand * (width / 2 + 0.32), 0.42),
            shop.armchair(-hand * 1.45, 1.85, -hand * 110),
        ),
    ]
    if seating == "ottoman":
        group += _optional(shop.piece("Ottoman", hand * 1.2, 1.8, size=(0.5, 0.5, 0.4)))
    elif seating == "two chairs":
        group.append(dataclasses.replace(group[-1], x=-group[-1].x, turn=-group[-1].turn))
    stand = shop.piece("TVStand", size=(1.7, 0.42, 0.5), access=0.6)
    shop.on(stand, "Television", 0.12, size=(1.2, 0.22, 0.76))
    shop.on(stand, "Vase", -0.68)
    # Best is a sofa that faces the television across the room's shorter way.
    across = min(space.width, space.depth)
    facing = dataclasses.replace(stand, y=across - stand.y, turn=180)
    spot = space.place(*group, facing, sides=(0, 2) if across == space.depth else (1, 3))
    if not spot:
        standing = [piece for piece in group if piece.kind != "Painting"]  # no wall behind it
        spot = space.place(*group) or space.place(*standing, outs=(0.2, 1.25, 1.6))
        if not (spot and space.place(stand, sides=[(spot.side + 2) % 4])):
            space.place(stand)
    dress_windows(space, shop)
    if spot and dice.chance(45):
        hearth = shop.piece("Fireplace", access=0.6)
        shop.topped(hearth, ["Candle", "Vase", "Candle"], -0.03)
        mirror = shop.piece("Mirror", z=1.42, size=(0.75, 0.03, 0.75), optional=True)
        space.place(hearth, mirror, sides=[(spot.side + turn) % 4 for turn in (1, 3)])
    space.place(shop.bookcase(dice.pick((0.9, 1.2)), 1.9), prefer="corner")
    space.place(shop.plant(), prefer="corner")
    _sideboard(space, shop)
    if all(piece.kind != "ArmChair" for _, piece in space.placed):
        _reading_corner(space, shop)
    space.place(shop.plant(), prefer="corner")
    if dice.chance(20):
        space.place(shop.piece("DogBed"), prefer="anywhere")
    return spot


def _sideboard(space: Space, shop: Showroom) -> Spot | None:
    board = shop.topped(
        shop.piece("Dresser_Sideboard", access=0.6), ["DeskLamp", *shop.ornaments(2)]
    )
    return space.place(board, *shop.pictures(1.3, 1.3))


def _reading_corner(space: Space, shop: Showroom) -> None:
    chair = dataclasses.replace(shop.armchair(y=0.58), access=0.6)
    space.place(chair, *_optional(shop.piece("FloorLamp", 0.66, 0.4)), prefer="corner")


def _bedroom(space: Space, shop: Showroom) -> Spot | None:
    dice, spot = shop.dice, None
    for width in (dice.pick((1.5, 1.7, 1.9)), 1.1):
        tables = [
            shop.piece(
                "SideTable", side * (width / 2 + 0.28), size=(0.46, 0.38, 0.52), optional=True
            )
            for side in (-1, 1)
        ]
        lamp = shop.on(tables[0], "DeskLamp")
        tables[1].children.append(lamp)
        bed, rug = shop.bed(width), shop.piece("Rug", 0, 1.75, size=(width + 1.0, 1.7, 0.01))
        if spot := space.place(bed, *tables, *shop.pictures(width - 0.2, 1.35), *_optional(rug)):
            break
    dress_windows(space, shop)
    for width in (1.5, 1.0):
        if space.place(
            shop.piece("Wardrobe", size=(width, 0.58, 2.05), access=0.6), prefer="corner"
        ):
            break
    dresser = shop.topped(shop.piece("Dresser", access=0.6), ["Vase_Flowers", *shop.ornaments(2)])
    space.place(dresser, shop.piece("Mirror", z=1.2, optional=True))
    if dice.chance(40):
        _desk(space, shop, 1.1)
    else:
        _reading_corner(space, shop)
    space.place(shop.plant(), prefer="corner")
    space.place(shop.piece(dice.pick(("LaundryHamper", "TeddyBear", "Ottoman"))), prefer="corner")
    return spot


def _desk(space: Space, shop: Showroom, width: float) -> Spot | None:
    desk = shop.piece("Desk", size=(width, 0.62, 0.75))
    shop.on(desk, "Desktop" if width > 1.3 else "Laptop", -0.05, -0.05)
    shop.on(desk, "DeskLamp", width / 2 - 0.17, -0.13)
    shop.on(desk, "Mug", 0.15 - width / 2, 0.1)
    shelf = shop.topped(shop.piece("Shelf", z=1.45, optional=True), ["Vase", "Book"])
    chair = shop.piece("Chair_Office", -0.15, 0.92, turn=165, color=shop.upholstery())
    return space.place(desk, chair, shelf)


def _office(space: Space, shop: Showroom) -> Spot | None:
    spot = _desk(space, shop, 1.5)
    for _ in range(2):
        space.place(shop.bookcase(0.9, 1.9), prefer="corner")
    _reading_corner(space, shop)
    space.place(shop.plant(), prefer="corner")
    space.place(shop.piece("Rug", 0, 0, size=(2.0, 1.4, 0.01)), outs=None, sides=(0, 1))
    space.place(shop.piece("GarbageCan", size=(0.26, 0.26, 0.36)), prefer="corner")
    return spot


def _dining_room(space: Space, shop: Showroom) -> Spot | None:
    lengthwise = [int(space.depth > space.width)]
    for seats in (3, 2, 1):
        rug = shop.piece("Rug", 0, 0, size=(1.0 + 0.6 * seats, 2.0, 0.01), optional=True)
        lamp = shop.piece("CeilingLight_Pendant", 0, 0, 1.8, size=(0.5, 0.5, space.height - 1.801))
        if space.place(*shop.dining_set(seats), rug, lamp, outs=None, sides=lengthwise):
            break
    dress_windows(space, shop)
    spot = _sideboard(space, shop)
    space.place(shop.plant(), prefer="corner")
    space.place(shop.bookcase(0.9, 1.5), prefer="corner")
    return spot


def _bathroom(space: Space, shop: Showroom) -> Spot | None:
    spot = None
    for kind in shop.dice.shuffled(["Bathtub", "Bathtub", "Shower"]):
        fixture = shop.piece(kind, access=0.5, color=shop.dice.pick(shop.scheme.palette.features))
        if kind == "Bathtub":
            shop.on(fixture, "Faucet", 0, -0.28, 0.575, (0.16, 0.2, 0.16))
        mat = shop.piece("Rug", 0, 1.2, size=(0.8, 0.5, 0.01), variant=2, optional=True)
        if spot := space.place(fixture, mat, prefer="corner"):
            break
    toilet = shop.piece("Toilet", access=0.5)
    shop.on(toilet, "ToiletPaper", 0.12, -0.27)
    if not space.place(toilet, shop.piece("ScrubBrush", 0.33), prefer="corner"):
        space.place(dataclasses.replace(toilet, access=0.3), prefer="corner")
    glass = shop.dice.pick(((0.7, 0.03, 0.7), (0.6, 0.03, 0.8)))
    for width, access in ((0.8, 0.55), (0.5, 0.3)):
        sink = shop.piece("Sink", size=(width, 0.5, 0.92), access=access)
        shop.on(sink, "Faucet", 0, -0.15, 0.8, (0.1, 0.18, 0.26))
        shop.on(sink, "SoapBottle", width / 2 - 0.05, -0.18, 0.8)
        if space.place(sink, shop.piece("Mirror", z=1.2, size=glass, optional=True)):
            break
    rail = shop.piece("TowelHolder", z=1.36, size=(0.65, 0.06, 0.02))
    space.place(rail, shop.piece("Towel", y=0.055, z=0.74), prefer="anywhere")
    space.place(shop.topped(shop.piece("Shelf", z=1.4), ["SoapBottle", "Candle"]))
    space.place(shop.piece("LaundryHamper"), prefer="corner")
    space.place(shop.piece("HousePlant", size=(0.45, 0.45, 0.75)), prefer="corner")
    return spot


def _laundry(space: Space, shop: Showroom) -> Spot | None:
    washer = shop.topped(shop.piece("WashingMachine", -0.32, access=0.6), ["SprayBottle"])
    dryer = shop.topped(shop.piece("ClothesDryer", 0.32, access=0.6, optional=True), ["Cloth"])
    cabinet = shop.piece("Cabinet", z=1.45, size=(1.25, 0.35, 0.7), optional=True)
    spot = space.place(washer, dryer, cabinet, prefer="corner")
    for kind in ("LaundryHamper", "VacuumCleaner", "Box"):
        space.place(shop.piece(kind), prefer="corner")
    return spot


def _hallway(space: Space, shop: Showroom) -> Spot | None:
    console = shop.piece("SideTable", size=(1.0, 0.3, 0.8), access=0.9)
    shop.topped(console, ["Vase_Flowers", "Bowl"])
    spot = space.place(console, shop.piece("Mirror", z=1.2, optional=True))
    length = round(max(space.width, space.depth) - 1.6, 1)
    runner = shop.piece("Rug", 0, 0, size=(min(length, 3.2), 0.8, 0.01), variant=2)
    space.place(runner, outs=None, sides=[int(space.depth > space.width)])
    rack = shop.piece("CoatRack", access=1.0)
    space.place(rack, *_optional(shop.piece("Boots", 0.4)), prefer="corner")
    return spot


FURNISHERS: dict[str, Callable[[Space, Showroom], Spot | None]] = {
    "LivingRoom": _living_room,
    "Kitchen": kitchen,
    "DiningRoom": _dining_room,
    "Bedroom": _bedroom,
    "Office": _office,
    "Bathroom": _bathroom,
    "Laundry": _laundry,
    "Hallway": _hallway,
}


def furnish(kind: str, space: Space, shop: Showroom) -> Spot | None:
    spot = FURNISHERS[kind](space, shop)
    dress_windows(space, shop)
    if kind != "Laundry":
        hang_pictures(space, shop)
    return spot


def dress_windows(space: Space, shop: Showroom) -> None:
    color = shop.dice.pick((shop.accent(), shop.upholstery(), "efe9dc"))
    while space.bare_windows:
        side, middle, width, sill, top = space.bare_windows.pop()
        spot = Spot(side, middle)
        for hem in (0.03, sill - 0.02) if sill < 1 else ():
            size = width + 0.58, 0.1, top + 0.17 - hem
            if space.put(spot, shop.piece("Curtains", y=0.09, z=hem, size=size, color=color)):
                break
        else:
            size = width + 0.1, 0.04, 0.32
            space.put(spot, shop.piece("Blinds", y=0.05, z=top - 0.24, size=size, color=color))
        if sill > 0.75:
            space.put(spot, shop.piece("Radiator", z=0.16, size=(min(width - 0.4, 1.0), 0.07, 0.5)))


def hang_pictures(space: Space, shop: Showroom) -> None:
    """Something on each long stretch of bare wall: at eye level, or else above the furniture."""
    has_clock = False
    for side in range(4):
        for bottom, least in ((1.3, 1.3), (1.5, 2.2)):
            for low, high in space.free_stretches(side, 0.12, (bottom - 0.15, 2.1), berth=0.2):
                spot, room = Spot(side, (low + high) / 2), high - low
                if room > least:
                    space.put(spot, *shop.pictures(min(0.45 * room, 1.7), bottom))
                elif 0.9 < room <= 1.3 and not has_clock:
                    has_clock = space.put(spot, shop.piece("Clock", z=1.7))

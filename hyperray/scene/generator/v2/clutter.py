"""What people leave lying about. Each thing goes where its support's own triangles are level."""

import dataclasses
import itertools
from collections.abc import Iterable, Iterator

import numpy as np

from hyperray.core.poses import Floats
from hyperray.scene.furniture.finishes import Style
from hyperray.scene.furniture.kit import rotation
from hyperray.scene.furniture.storage import shelf_heights
from hyperray.scene.furniture.v2.catalog import stand_in
from hyperray.scene.generator.showroom import Showroom
from hyperray.scene.generator.space import Box, Piece, Space, Spot, outline
from hyperray.scene.generator.v2.showroom import RUG_HEIGHT

_POCKETS = "KeyChain Watch CreditCard CellPhone"
# A support, in one kind of room or in any: the most things that it gets, and what they may be.
_CLUTTER = {
    "Bed": (2, "Book Laptop Cloth_Dropped TeddyBear CellPhone Cloth Cloth_Dropped Newspaper"),
    "Cart": (4, "WineBottle Bottle WineGlass Cup Bowl Potato Tomato"),
    "ClothesDryer": (2, "SprayBottle Bottle DishSponge"),
    "CoffeeTable": (6, "RemoteControl RemoteControl Mug Newspaper CellPhone Cup Candle Pen CD"),
    "CounterTop": (
        8,
        "Tomato Potato Egg Lettuce Knife Spatula Ladle AluminumFoil SaltShaker "
        "PepperShaker Cup Mug Banana Bowl_Fruit Plate Spoon Bottle Apple",
    ),
    "Desk": (7, "Pen Pencil Pencil Book CellPhone CD CreditCard Bottle TissueBox Watch"),
    "DiningTable": (5, "SaltShaker PepperShaker WineBottle Bowl_Fruit Mug Newspaper Bread Bottle"),
    "Dresser": (4, f"TableTopDecor TissueBox Book Cloth {_POCKETS}"),
    "Dresser_Sideboard": (4, f"TableTopDecor Bowl_Fruit WineBottle CD {_POCKETS}"),
    "Fireplace": (1, "TableTopDecor AlarmClock"),
    "Footstool": (1, "Book"),
    "Fridge": (1, "Box Bowl"),
    "Ottoman": (1, "Book Cloth Newspaper"),
    "Safe": (1, "Book KeyChain"),
    "Shelf": (2, "TableTopDecor Candle Mug AlarmClock"),
    "ShelvingUnit": (2, "TableTopDecor AlarmClock Mug CD Candle Book"),
    "SideTable": (3, f"Mug Book Cup TissueBox {_POCKETS}"),
    "Sink": (4, "SoapBar SoapBottle Cup SoapBottle"),
    "Sink_Kitchen": (2, "DishSponge SoapBottle"),
    "Sofa": (2, "Cloth RemoteControl Book Newspaper"),
    "TVStand": (3, "RemoteControl CD CD Book Candle"),
    "WashingMachine": (2, "Cloth Bottle"),
    "Wardrobe": (1, "Box"),
    "Bathroom Shelf": (5, "SoapBottle SoapBar SprayBottle Candle ToiletPaper TissueBox"),
    "Bedroom SideTable": (4, "AlarmClock AlarmClock CellPhone Watch Cup TissueBox"),
}
_ON_FLOORS = {
    "LivingRoom": (4, "Boots Newspaper Book Box Dumbbell Pillow"),
    "Bedroom": (
        5,
        "Cloth_Dropped Cloth_Dropped Boots Book Box TennisRacket BaseballBat BasketBall",
    ),
    "Office": (3, "Book Box Dumbbell TennisRacket Newspaper"),
    "Bathroom": (1, "Cloth_Dropped"),
    "Laundry": (2, "Cloth_Dropped Boots"),
    "Hallway": (3, "Boots BaseballBat BasketBall TennisRacket Box"),
}
# These face the room, and the rest lie at any angle.
_FACING = ("AlarmClock", "Box", "Cloth", "Laptop", "TeddyBear", "TissueBox", "AluminumFoil")
_HEAPED = ("Apple", "Banana", "Egg", "Potato", "Tomato")
# How uneven a soft support may be under a thing, and the height of what is no seat or mattress.
_SOFT = {
    "Bed": (0.025, 0.6),
    "Sofa": (0.025, 0.5),
    "Ottoman": (0.02, 1.0),
    "Footstool": (0.02, 1.0),
}
_TRIES = 14
_GAP = 0.012
_PROBES = np.array(list(itertools.product((-1, -0.33, 0.33, 1), repeat=2)))


def add_clutter(room: str, space: Space, shop: Showroom, untidiness: int) -> None:
    """`untidiness` is the percentage of the most that each place gets."""

    def some(most: int, names: str) -> list[str]:
        count = sum(shop.dice.chance(untidiness) for _ in range(most))
        return shop.dice.shuffled(names.split())[:count]

    for spot, piece in list(space.placed):
        _equip(piece, shop)
        if row := _CLUTTER.get(f"{room} {piece.kind}") or _CLUTTER.get(piece.kind):
            support = _Support(space, spot, piece)
            for level in _levels(piece):
                for name in some(*row):
                    first = support.add(name, level, shop)
                    for _ in range(2 if first and name in _HEAPED else 0):
                        support.add(name, level, shop, first)
    for name in some(*_ON_FLOORS.get(room, (0, ""))):
        _drop(name, space, shop)


def _equip(piece: Piece, shop: Showroom) -> None:
    """Give a piece children of its own, with those that have one right place."""
    # Version 1's fruit floats in its bowl.
    has_fruit = any(child.kind == "Apple" for child in piece.children)
    piece.children = [
        dataclasses.replace(child)
        for child in piece.children
        if not (has_fruit and child.kind in ("Apple", "Bowl"))
    ]
    if has_fruit:
        shop.on(piece, "Bowl_Fruit", 0.3)
    if piece.kind == "Stove" and shop.dice.chance(70):
        shop.on(piece, "Pan", -0.16, -0.07)
    if any(child.kind == "Desktop" for child in piece.children):
        shop.on(piece, "Keyboard", -0.05, 0.17)


def _levels(piece: Piece) -> list[tuple[float, float]]:
    """For each of a piece's surfaces, a height just above it and the height of what covers it."""
    h = piece.size[2]
    if piece.kind in ("ShelvingUnit", "Cart"):
        shelves = shelf_heights(h) if piece.kind != "Cart" else [0.2 * h, 0.58 * h, 0.92 * h]
        tops = [*shelves[1:], h if piece.kind != "Cart" else np.inf]
        return [(z + 0.01, top - 0.03) for z, top in zip(shelves, tops, strict=True)]
    return [(np.inf, np.inf)]


class _Support:
    def __init__(self, space: Space, spot: Spot, piece: Piece) -> None:
        self._space, self._spot, self._piece = space, spot, piece
        w, d, h = (round(side, 3) for side in piece.size)
        meshes = stand_in(piece.kind, (w, d, h), Style(piece.variant, (0, 0, 0), (0, 0, 0)))
        corners = np.concatenate([mesh.vertices[mesh.faces] for mesh in meshes]).astype(np.float64)
        self._corners = corners + np.array([0, 0, h / 2])
        self._low, self._high = self._corners.min(axis=1), self._corners.max(axis=1)
        self._others = [space.box_of(*other) for other in space.placed if other[1] is not piece]

    def add(
        self, name: str, level: tuple[float, float], shop: Showroom, beside: Piece | None = None
    ) -> Piece | None:
        parent, dice = self._piece, shop.dice
        thing = shop.on(parent, name)
        parent.children.pop()
        taken = [box for child in parent.children for box in _boxes(child)]
        unevenness, highest = _SOFT.get(parent.kind, (0.0006, np.inf))
        margin = 0.015 if level[0] == np.inf else 0.035  # shelves have sides and posts
        for _ in range(_TRIES):
            thing.turn = dice.below(41) - 20 if name in _FACING else dice.below(360)
            thing.x = thing.y = 0.0
            (_, x, _, y, _, _), _ = outline(thing)
            room_x, room_y = parent.size[0] / 2 - x - margin, parent.size[1] / 2 - y - margin
            thing.x, thing.y = (round(dice.between(-r, r), 3) for r in (room_x, room_y))
            if beside:
                reach = 1.5 * max(x, y) + 0.04
                thing.x, thing.y = (
                    round(at + dice.between(-reach, reach), 3) for at in (beside.x, beside.y)
                )
            if abs(thing.x) > room_x or abs(thing.y) > room_y:
                continue
            heights = self._heights(_PROBES * (x, y) + (thing.x, thing.y), level[0])
            # It presses into what is soft.
            thing.z = round(float(heights.max() + heights.min()) / 2, 4) + 0.001
            is_level = heights.max() - heights.min() < unevenness
            # The floor of a sink is level, but no place for things.
            lowest = parent.size[2] - 0.13 if parent.kind.startswith("Sink") else 0
            if (
                is_level
                and lowest < thing.z < min(highest, level[1] - thing.size[2])
                and not any(_meets(box, taken) for box in _boxes(thing))
                and self._is_clear_of_room(thing)
            ):
                parent.children.append(thing)
                return thing
        return None

    def _heights(self, points: Floats, limit: float) -> Floats:
        """The highest surface below `limit` at each point; -1 where there is none.

        On a hard support, the top of every triangle near them follows, lest a thin rim be missed.
        """
        near = (self._low[:, :2] <= points.max(axis=0)) & (self._high[:, :2] >= points.min(axis=0))
        corners = self._corners[near.all(axis=1) & (self._high[:, 2] < limit)]
        x, y = (corners[None, ..., axis] - points[:, axis, None, None] for axis in (0, 1))
        weights = x[..., [1, 2, 0]] * y[..., [2, 0, 1]] - y[..., [1, 2, 0]] * x[..., [2, 0, 1]]
        areas = weights.sum(axis=2)
        under = (weights >= 0).all(axis=2) & (areas > 1e-9)
        heights = (weights * corners[..., 2]).sum(axis=2) / np.maximum(areas, 1e-9)
        tops = heights.max(axis=1, initial=-1, where=under)
        rims = [] if self._piece.kind in _SOFT else [corners[..., 2].max(initial=-1)]
        return np.concatenate([tops, rims])

    def _is_clear_of_room(self, thing: Piece) -> bool:
        box = self._space.box_of(self._spot, _carried(self._piece, thing))
        return box[5] < self._space.height - 0.1 and not _meets(box, self._others)


def _carried(parent: Piece, child: Piece) -> Piece:
    """A child in the frame that its parent is in."""
    (cos, _, _), (sin, _, _), _ = rotation(parent.turn).tolist()
    x, y = parent.x + cos * child.x - sin * child.y, parent.y + sin * child.x + cos * child.y
    return dataclasses.replace(child, x=x, y=y, z=parent.z + child.z, turn=parent.turn + child.turn)


def _boxes(piece: Piece) -> Iterator[Box]:
    """Around a piece and around each thing on it."""
    x0, x1, y0, y1, z0, z1 = outline(piece)[0]
    reach = piece.size[1] / 2 if piece.tilt else 0
    yield x0, x1, y0, y1, z0 - reach, z1 + reach
    for child in piece.children:
        yield from _boxes(_carried(piece, child))


def _meets(box: Box, others: Iterable[Box]) -> bool:
    x0, x1, y0, y1, z0, z1 = box
    return any(
        a0 - _GAP < x1
        and x0 < a1 + _GAP
        and b0 - _GAP < y1
        and y0 < b1 + _GAP
        and c0 < z1
        and z0 < c1
        for a0, a1, b0, b1, c0, c1 in others
    )


def _drop(name: str, space: Space, shop: Showroom) -> None:
    """On the floor or wholly on a rug, near a wall, and out of everyone's way."""
    dice, thing = shop.dice, shop.piece(name, 0, 0)
    rugs = [space.box_of(*placed) for placed in space.placed if placed[1].kind == "Rug"]
    for _ in range(2 * _TRIES):
        side, thing.turn = (
            dice.below(4),
            dice.below(61) - 30 if name in _FACING else dice.below(360),
        )
        spot, thing.z = Spot(side, dice.between(0, space.length(side)), dice.between(0.3, 1.4)), 0
        x0, x1, y0, y1, _, _ = box = space.box_of(spot, thing)
        is_on_rug = any(
            a0 < x0 and x1 < a1 and b0 < y0 and y1 < b1 for a0, a1, b0, b1, _, _ in rugs
        )
        thing.z = 0.0005 + RUG_HEIGHT * is_on_rug
        is_clear = min(x0, y0, space.width - x1, space.depth - y1) > 0.02
        if is_clear and (is_on_rug or not _meets(box, rugs)) and space.put(spot, thing):
            return

"""A fitted kitchen: the appliances go in first, and units fill the walls between them."""

from hyperray.scene.generator.showroom import Showroom
from hyperray.scene.generator.space import Piece, Space, Spot

_DEPTH, _HEIGHT = 0.61, 0.9
_CABINETS = (1.45, 2.15)
_JOINT = 0.002
_APPLIANCES = ("Microwave", "Kettle", "CoffeeMachine", "Toaster", "CuttingBoard")
_PROVISIONS = ("Bowl", "WineBottle", "HousePlant", "PaperTowelRoll", "Mug", "Bread", "Bottle")


def kitchen(space: Space, shop: Showroom) -> Spot | None:
    sink = _unit(shop, "Sink_Kitchen", 0.9, access=0.6)
    shop.on(sink, "Faucet", 0, -0.15, size=(0.12, 0.22, 0.3))
    under_windows = (Spot(window.side, window.middle) for window in space.bare_windows)
    washing = next((spot for spot in under_windows if space.put(spot, sink)), None)
    washing = washing or space.place(sink)

    stove = _unit(shop, "Stove", 0.7, access=0.6)
    shop.on(stove, "Pot", 0.16, -0.13)
    hood = shop.piece("RangeHood", z=1.55, size=(0.7, 0.48, space.height - 1.552))
    beside = [(washing.side + turn) % 4 for turn in (1, 3)] if washing else range(4)
    cooking = (
        space.place(stove, hood, sides=beside) or space.place(stove, hood) or space.place(stove)
    )

    fitted = list(dict.fromkeys(spot.side for spot in (washing, cooking) if spot))
    fridge = shop.piece("Fridge", size=(shop.dice.pick((0.7, 0.9)), 0.68, 1.85), access=0.7)
    elsewhere = [side for side in range(4) if side not in fitted]
    if not space.place(fridge, prefer="corner", sides=elsewhere):
        slim = shop.piece("Fridge", size=(0.56, 0.6, 1.8), access=0.5)
        under_counter = shop.piece("Fridge", size=(0.56, 0.58, _HEIGHT))
        for model in (fridge, slim, under_counter):
            if space.place(model, prefer="corner"):
                break
    _fill(space, shop, fitted)

    if not (shop.dice.chance(50) and _island(space, shop)):
        _table(space, shop)
    space.place(shop.piece("GarbageCan"), prefer="corner")
    space.place(shop.plant(), prefer="corner")
    return cooking


def _unit(shop: Showroom, kind: str, width: float, access: float = 0.0) -> Piece:
    return shop.piece(kind, y=_DEPTH / 2 + _JOINT, size=(width, _DEPTH, _HEIGHT), access=access)


def _fill(space: Space, shop: Showroom, sides: list[int]) -> None:
    things = [*shop.dice.shuffled(_PROVISIONS)]
    for index, appliance in enumerate(shop.dice.shuffled(_APPLIANCES)):
        things.insert(2 * index, appliance)
    for side in sides:
        for low, high in space.free_stretches(side, _DEPTH + _JOINT, (0, _HEIGHT)):
            if high - low > 0.25:
                counter = _unit(shop, "CounterTop", high - low - 2 * _JOINT)
                if space.put(Spot(side, (low + high) / 2), counter):
                    _stock(shop, counter, things)
    tiles = shop.dice.pick(("f3f1ec", "f3f1ec", *shop.scheme.palette.tints))
    for side in sides:
        units = [
            (spot.along - piece.size[0] / 2, spot.along + piece.size[0] / 2)
            for spot, piece in space.placed
            if spot.side == side and piece.kind in ("CounterTop", "Sink_Kitchen", "Stove")
        ]
        start, end = min(low for low, _ in units), max(high for _, high in units)
        for kind, depth, (bottom, top), color in (
            ("Cabinet", 0.35, _CABINETS, None),
            ("Backsplash", 0.008, (_HEIGHT, _CABINETS[0]), tiles),
        ):
            for low, high in space.free_stretches(side, depth + 0.005, (bottom, top)):
                # A run that stops at the next wall's units is carried on into the corner.
                low = low if start < _DEPTH + 0.02 else max(low, start)
                high = high if end > space.length(side) - _DEPTH - 0.02 else min(high, end)
                if high - low > 0.3:
                    size = high - low - 2 * _JOINT, depth, top - bottom - _JOINT
                    piece = shop.piece(
                        kind, z=bottom, size=size, color=color, variant=shop.scheme.variant
                    )
                    space.put(Spot(side, (low + high) / 2), piece)


def _stock(shop: Showroom, counter: Piece, things: list[str]) -> None:
    """Move things from the front of the list onto a worktop until it is full."""
    x = 0.08 - counter.size[0] / 2
    while things and x + (width := shop.piece(things[0]).size[0]) < counter.size[0] / 2 - 0.05:
        shop.on(counter, things.pop(0), x + width / 2, -0.06)
        x += width + shop.dice.between(0.1, 0.3)


def _island(space: Space, shop: Showroom) -> Spot | None:
    island = shop.piece("CounterTop", 0, 0, size=(1.4, 0.85, _HEIGHT), access=0.75)
    shop.on(island, "Bowl", 0.3, size=(0.28, 0.28, 0.09))
    for x, y in ((0.25, 0.0), (0.345, 0.02)):
        shop.on(island, "Apple", x, y, _HEIGHT + 0.02)
    shop.on(island, "Vase_Flowers", -0.35)
    stools = [shop.piece("Stool", x, -0.55, variant=0) for x in (-0.35, 0.35)]
    return space.place(island, *stools, outs=None)


def _table(space: Space, shop: Showroom) -> Spot | None:
    small = shop.dining_set(1)
    spot = space.place(*shop.dining_set(2), outs=None) or space.place(*small, outs=None)
    return spot or space.place(*small, outs=(0.92,), prefer="corner")

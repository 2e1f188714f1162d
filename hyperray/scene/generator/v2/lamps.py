"""A room's ceiling light, which of its lamps are on, and how much light each gives."""

from hyperray.scene.generator.showroom import Showroom
from hyperray.scene.generator.space import Space, Spot

# Power for each square metre of a room's walls, floor and ceiling. The sun gives about 1.5.
_MAIN, _BY_DAY = 0.12, 0.07
_READING_LAMP = 1.6


def add_lamps(space: Space, shop: Showroom, is_sunny: bool, is_dark: bool) -> None:
    """Some lamp is on in every room, so that none is black under another sky."""
    w, d, h = space.width, space.depth, space.height
    pieces = [thing for _, piece in space.placed for thing in (piece, *piece.children)]
    main = next((piece for piece in pieces if piece.kind == "CeilingLight_Pendant"), None)
    if main is None:
        width = 0.55 if w * d > 12 else 0.4
        main = shop.piece("CeilingLight", 0, 0, h - 0.381, size=(width, width, 0.38))
        space.placed.append((Spot(0, w / 2, d / 2), main))
    reading = [piece for piece in pieces if piece.kind in ("DeskLamp", "FloorLamp")]
    for index, lamp in enumerate(reading):
        lamp.power = _READING_LAMP if is_dark or index < 2 else 0
    if not (is_sunny and reading):
        share = _MAIN if is_dark else _BY_DAY
        main.power = round(share * 2 * (w * d + w * h + d * h), 2)

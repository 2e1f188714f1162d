"""Tables and desks, with room between their legs."""

from hyperray.scene.furniture.finishes import BLACK, WHITE, Finish, Style, textured, wood
from hyperray.scene.furniture.kit import CORNERS, SIDES, Kit, around, divide

_ROUND_TOP = ((0, 0), (0.96, 0), (1, 0.6), (1, 1), (0, 1))


def legs(kit: Kit, finish: Finish, w: float, d: float, h: float, radius: float) -> None:
    """Four tapered legs, a little splayed, whose feet are `w` by `d` apart."""
    inset = min(0.05 * h, w / 4, d / 4)
    for x, y in CORNERS:
        top = x * (w / 2 - inset), y * (d / 2 - inset), h
        kit.leg(finish, radius, (x * w / 2, y * d / 2, 0), top)


def posts(kit: Kit, finish: Finish, w: float, d: float, h: float, side: float) -> None:
    """Four square legs, just inside a `w` by `d` rectangle."""
    for x, y in CORNERS:
        kit.box(finish, around(x * (w - side) / 2, side), around(y * (d - side) / 2, side), (0, h))


def table(kit: Kit, w: float, d: float, h: float, style: Style) -> None:
    timber = wood(style.wood)
    if abs(w - d) < 0.03:
        kit.lathe(timber, _ROUND_TOP, (w, d, 0.035), (0, 0, h - 0.035), 28 if w > 0.7 else 18)
        legs(kit, timber, 0.6 * w, 0.6 * d, h - 0.03, 0.014 + 0.014 * w)
        return
    kit.box(timber, w, d, (h - 0.04, h))
    if style.variant % 3 == 0:
        legs(kit, timber, w - 0.14, d - 0.12, h - 0.035, 0.032)
        kit.box(timber, w - 0.24, d - 0.2, (h - 0.09, h - 0.035), 0.7)
    else:
        frame, side = (timber, 0.06) if style.variant % 3 == 1 else (BLACK, 0.035)
        posts(kit, frame, w - 0.08, d - 0.08, h - 0.035, side)
        kit.box(frame, w - 0.1, d - 0.1, (h - 0.04 - side, h - 0.036), 0.7)


def coffee_table(kit: Kit, w: float, d: float, h: float, style: Style) -> None:
    if style.variant % 4 == 3:
        kit.lathe(textured("marble", "f1efea"), _ROUND_TOP, (w, d, 0.03), (0, 0, h - 0.03), 28)
        legs(kit, wood(style.wood), 0.62 * w, 0.62 * d, h - 0.025, 0.026)
        return
    table(kit, w, d, h, style)
    if style.variant % 3 and abs(w - d) >= 0.03:
        kit.box(wood(style.wood), w - 0.11, d - 0.11, around(0.3 * h, 0.02), 0.7)


def desk(kit: Kit, w: float, d: float, h: float, style: Style) -> None:
    """With shelves above it when it is tall."""
    timber, top = wood(style.wood), h if h < 0.95 else 0.76
    kit.box(timber, w, d, (top - 0.03, top))
    posts(kit, BLACK if style.variant % 2 else timber, w - 0.04, d - 0.04, top - 0.025, 0.035)
    x = (w / 2 - 0.06 - min(0.4, w / 3), w / 2 - 0.06)
    kit.box(timber, x, d - 0.08, (0.45 * top, top - 0.027), 0.7)
    for z in divide((0.45 * top, top - 0.035), 3, 0.008):
        kit.box(WHITE, x, around(d / 2 - 0.035, 0.016), z)
        kit.box(
            BLACK, around(sum(x) / 2, 0.1), around(d / 2 - 0.02, 0.02), around(sum(z) / 2, 0.012)
        )
    if h > top:
        shelf = (-d / 2, min(0.25, d / 2) - d / 2)
        for side in SIDES:
            kit.box(timber, around(side * (w / 2 - 0.02), 0.02), shelf, (top - 0.01, h))
        for _, level in divide((top, h - 0.005), round((h - top) / 0.45)):
            kit.box(timber, w - 0.05, (shelf[0] + 0.003, shelf[1] - 0.003), (level - 0.02, level))


def cart(kit: Kit, w: float, d: float, h: float, style: Style) -> None:
    posts(kit, BLACK, w, d, h, 0.025)
    for _, z in divide((-0.15 * h, 0.95 * h), 3):
        kit.box(wood(style.wood), w - 0.01, d - 0.01, (z - 0.03, z))

"""Fitted units and appliances."""

from hyperray.scene.furniture.finishes import (
    BLACK,
    PORCELAIN,
    SCREEN,
    STEEL,
    WHITE,
    Finish,
    Style,
    painted,
    plain,
    textured,
    wood,
)
from hyperray.scene.furniture.kit import CORNERS, SIDES, Kit, around, divide
from hyperray.scene.furniture.storage import Ends, carcass, door, drawer

_UNIT_DEPTH = 0.61
_WORKTOP = 0.035


def _worktop(style: Style) -> Finish:
    stones = ("marble", "f4f2ed"), ("wood", style.wood), ("granite", "55565a"), ("marble", "e9e4da")
    return textured(*stones[style.variant % 4])


def _units(kit: Kit, x: Ends, y: Ends, top: float, style: Style) -> None:
    """A row of cupboards on a plinth, under a worktop at `top`."""
    body, front, under = painted(style.color), y[1] - 0.045, top - _WORKTOP
    kit.box(body, (x[0] + 0.002, x[1] - 0.002), (y[0] + 0.01, front - 0.05), (0, 0.11), 0.45)
    carcass(kit, body, x, (y[0] + 0.002, front), (0.1, under))
    for index, bay in enumerate(divide(x, round((x[1] - x[0]) / 0.48), 0.007)):
        if index % 3 == 2:
            for z in divide((0.105, under - 0.005), 3, 0.007):
                drawer(kit, body, style, bay, front, z)
        else:
            drawer(kit, body, style, bay, front, (under - 0.16, under - 0.008))
            door(kit, body, style, bay, front, (0.108, under - 0.167), index % 3, under - 0.28)


def counter(kit: Kit, w: float, d: float, h: float, style: Style) -> None:
    """A straight run; when deep, an island whose worktop overhangs at the back."""
    overhang = 0.25 if d > 0.8 else 0
    _units(kit, around(0, w - overhang / 5), (overhang - d / 2, d / 2), h, style)
    kit.box(_worktop(style), w, d, (h - _WORKTOP, h))


def _counter_with_wings(
    kit: Kit, w: float, d: float, h: float, style: Style, sides: tuple[int, ...]
) -> None:
    depth = min(_UNIT_DEPTH, 0.6 * d, 0.4 * w)
    with kit.at((0, (depth - d) / 2, 0)):
        counter(kit, w, depth, h, style)
    for side in sides:
        with kit.at((side * (w - depth) / 2, depth / 2, 0), turn=90 * side):
            counter(kit, d - depth, depth, h, style)


def l_counter(kit: Kit, w: float, d: float, h: float, style: Style) -> None:
    _counter_with_wings(kit, w, d, h, style, (1,))


def c_counter(kit: Kit, w: float, d: float, h: float, style: Style) -> None:
    _counter_with_wings(kit, w, d, h, style, SIDES)


def hollow(kit: Kit, finish: Finish, outer: Ends, inner: Ends, z: Ends) -> None:
    """A slab of the `outer` width and depth around an opening of the `inner` ones."""
    for side in SIDES:
        kit.box(finish, (side * inner[0] / 2, side * outer[0] / 2), outer[1], z)
        kit.box(finish, inner[0], (side * inner[1] / 2, side * outer[1] / 2), z)


def sink_unit(kit: Kit, w: float, d: float, h: float, style: Style) -> None:
    body, front, floor = painted(style.color), d / 2 - 0.045, h - 0.2
    bowl = (0.68 * w, 0.58 * d)
    kit.box(body, w - 0.004, (0.01 - d / 2, front - 0.05), (0, 0.11), 0.45)
    carcass(kit, body, around(0, w), (0.002 - d / 2, front), (0.1, floor))
    hollow(kit, body, (w, 2 * front), (bowl[0] + 0.04, bowl[1] + 0.04), (floor, h - _WORKTOP))
    hollow(
        kit, _worktop(style), (w, d), (bowl[0] + 0.01, bowl[1] + 0.01), (h - _WORKTOP, h - 0.002)
    )
    hollow(kit, STEEL, (bowl[0] + 0.03, bowl[1] + 0.03), bowl, (floor + 0.002, h))
    kit.box(STEEL, *bowl, (floor + 0.001, floor + 0.01), 0.55)
    for index, bay in enumerate(divide(w, 2, 0.007)):
        door(kit, body, style, bay, front, (0.108, h - _WORKTOP - 0.008), index, h - 0.2)


def wall_cabinet(kit: Kit, w: float, d: float, h: float, style: Style) -> None:
    body, front = painted(style.color), d / 2 - 0.04
    carcass(kit, body, around(0, w), (-d / 2, front), (0, h))
    for index, bay in enumerate(divide(w, round(w / 0.45), 0.007)):
        door(kit, body, style, bay, front, (0.003, h - 0.003), index, 0.14)


def backsplash(kit: Kit, w: float, d: float, h: float, style: Style) -> None:
    kit.box(textured("subway" if style.variant % 3 else "mosaic", style.color, 0.9), w, d, (0, h))


def stove(kit: Kit, w: float, d: float, h: float, style: Style) -> None:
    front, top = d / 2 - 0.05, h - 0.012
    kit.box(STEEL, w, (-d / 2, front), (0, top - 0.01))
    kit.box(SCREEN, w - 0.004, (0.002 - d / 2, front + 0.01), (top - 0.015, top))
    for x, y in CORNERS:
        kit.disc(
            plain("55565a"), w * (0.27 + 0.04 * x * y), 0.012, (x * w / 4.3, y * d / 5 - 0.02, top)
        )
    kit.box(SCREEN, w - 0.08, around(front, 0.016), (0.25 * h, 0.74 * h))
    kit.box(BLACK, w - 0.01, around(front, 0.004), around(0.19 * h, 0.008))
    kit.box(STEEL, w - 0.1, (front, d / 2), around(0.77 * h, 0.02))
    for knob in divide(w - 0.1, 4):
        with kit.at((sum(knob) / 2, front, 0.89 * h), tilt=-90):
            kit.disc(BLACK, 0.04, 0.025, (0, 0, 0), 8)


def hood(kit: Kit, w: float, d: float, h: float, style: Style) -> None:
    kit.box(STEEL, w, d, (0.004, 0.06))
    kit.box(BLACK, w - 0.08, d - 0.08, (0, 0.01))
    kit.box(STEEL, 0.42 * w, (0.001 - d / 2, 0.08 * d), (0.05, h))


def fridge(kit: Kit, w: float, d: float, h: float, style: Style) -> None:
    body, front = (STEEL, PORCELAIN)[style.variant % 2], d / 2 - 0.045
    kit.box(body, w - 0.006, (-d / 2, front - 0.065), (0.001, h - 0.004), 0.85)
    kit.box(BLACK, w - 0.03, around(front - 0.06, 0.02), (0, h - 0.02))
    bays = divide(w, 2 if w > 0.8 else 1, 0.006)
    kit.rounded(body, w, (front - 0.055, front), (0.05, 0.34 * h), 0.018)
    kit.box(BLACK, 0.7 * w, (front - 0.005, d / 2), around(0.3 * h, 0.02))
    for index, x in enumerate(bays):
        kit.rounded(body, x, (front - 0.055, front), (0.34 * h + 0.01, h), 0.018)
        edge = x[0] + 0.05 if index else x[1] - 0.05
        kit.box(BLACK, around(edge, 0.02), (front - 0.005, d / 2), (0.42 * h, 0.7 * h))


def washer(kit: Kit, w: float, d: float, h: float, style: Style) -> None:
    front = d / 2 - 0.035
    kit.rounded(PORCELAIN, w, (-d / 2, front), (0, h), 0.02)
    kit.box(SCREEN, (-0.4 * w, -0.1 * w), around(front, 0.006), (0.86 * h, 0.93 * h))
    with kit.at((0, front, 0.46 * h), tilt=-90):
        kit.lathe(STEEL, ((1, 0), (0.95, 0.8), (0.78, 1)), (0.72 * w, 0.72 * w, 0.035), sides=20)
        kit.disc(SCREEN, 0.57 * w, 0.03, (0, 0, 0), 20)
        kit.disc(STEEL, 0.07, 0.025, (0.1 * w, -0.43 * h, 0))


def microwave(kit: Kit, w: float, d: float, h: float, style: Style) -> None:
    front = 0.44 * d
    kit.box((STEEL, WHITE)[style.variant % 2], w, (-d / 2, front), (0, h))
    kit.box(SCREEN, (-0.2 * w, 0.45 * w), around(front, 0.008), (0.12 * h, 0.88 * h))
    kit.box(BLACK, (-0.45 * w, -0.3 * w), around(front, 0.008), (0.68 * h, 0.85 * h))
    kit.box(BLACK, around(-0.25 * w, 0.015), (front - 0.005, d / 2), (0.15 * h, 0.85 * h))


def coffee_machine(kit: Kit, w: float, d: float, h: float, style: Style) -> None:
    kit.box(BLACK, w, d, (0, 0.1 * h))
    kit.box(BLACK, 0.96 * w, (-0.49 * d, -0.1 * d), (0.05 * h, 0.8 * h))
    kit.rounded(STEEL, w, d, (0.7 * h, h), 0.02)
    jug = ((0.8, 0), (1, 0.3), (0.7, 0.9), (0.75, 1), (0, 1))
    kit.lathe(plain("3a2519", 0.2), jug, (0.65 * w, 0.55 * d, 0.5 * h), (0, 0.2 * d, 0.1 * h))


def toaster(kit: Kit, w: float, d: float, h: float, style: Style) -> None:
    kit.rounded(plain(style.color, 0.3), w, 0.92 * d, (0, 0.99 * h), 0.035)
    for side in SIDES:
        kit.box(BLACK, around(side * w / 6, w / 7), 0.6 * d, (0.9 * h, h))
    kit.box(BLACK, w / 4, (0.4 * d, d / 2), around(0.65 * h, 0.015))


def cutting_board(kit: Kit, w: float, d: float, h: float, style: Style) -> None:
    kit.box(wood("c79a62"), (-w / 2, 0.3 * w), d, (0, h))
    kit.box(wood("c79a62"), (0.3 * w, w / 2), d / 5, (0, h))

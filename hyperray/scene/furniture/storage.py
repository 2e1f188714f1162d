"""Cabinets, shelves and containers."""

from hyperray.scene.furniture.finishes import (
    BLACK,
    BRASS,
    STEEL,
    Finish,
    Style,
    painted,
    plain,
    textured,
    wood,
)
from hyperray.scene.furniture.kit import BALL, SIDES, Kit, around, divide
from hyperray.scene.furniture.tables import legs, table

Ends = tuple[float, float]


def hardware(style: Style) -> Finish:
    return (BLACK, BRASS, STEEL)[style.variant % 3]


def drawer(kit: Kit, face: Finish, style: Style, x: Ends, y: float, z: Ends) -> None:
    """A drawer's front and handle, standing out from the plane at `y`."""
    kit.box(face, x, (y - 0.002, y + 0.018), z)
    grip = around(sum(x) / 2, min(0.16, (x[1] - x[0]) / 3))
    kit.box(hardware(style), grip, (y + 0.01, y + 0.04), around(0.4 * z[0] + 0.6 * z[1], 0.014))


def door(
    kit: Kit, face: Finish, style: Style, x: Ends, y: float, z: Ends, index: int, grip: float
) -> None:
    """A cupboard door with its handle at the height `grip`; neighbours open as pairs."""
    if style.variant % 2:
        kit.box(face, x, (y - 0.002, y + 0.018), z)
    else:
        inner = (x[0] + 0.055, x[1] - 0.055)
        kit.box(face, inner, (y - 0.002, y + 0.008), (z[0] + 0.055, z[1] - 0.055), 0.88)
        for stile in ((x[0], inner[0]), (inner[1], x[1])):
            kit.box(face, stile, (y - 0.002, y + 0.018), z)
        for rail in ((z[0], z[0] + 0.055), (z[1] - 0.055, z[1])):
            kit.box(face, inner, (y - 0.002, y + 0.018), rail)
    edge = x[0] + 0.03 if index % 2 else x[1] - 0.03
    length = min(0.26, (z[1] - z[0]) / 4.5)
    kit.box(hardware(style), around(edge, 0.014), (y + 0.01, y + 0.04), around(grip, length))


def carcass(kit: Kit, body: Finish, x: Ends, y: Ends, z: Ends) -> None:
    """A cabinet's body, with a dark front that shows in the gaps between its doors."""
    kit.box(body, x, y, z)
    kit.box(body, (x[0] + 0.01, x[1] - 0.01), around(y[1], 0.004), (z[0] + 0.01, z[1] - 0.01), 0.2)


def _chest(kit: Kit, w: float, d: float, h: float, style: Style) -> tuple[Finish, float, Ends]:
    """A body on legs. Returns the finish, plane and heights of its fronts."""
    timber, lift, front = wood(style.wood), min(0.15, h / 4), d / 2 - 0.04
    legs(kit, timber, w - 0.1, d - 0.14, lift + 0.01, 0.024)
    carcass(kit, timber, (0.01 - w / 2, w / 2 - 0.01), (0.005 - d / 2, front), (lift, h - 0.02))
    kit.box(timber, w, (-d / 2, front + 0.025), (h - 0.025, h))
    face = painted(style.color) if style.variant % 3 == 1 else timber
    return face, front, (lift + 0.012, h - 0.03)


def dresser(kit: Kit, w: float, d: float, h: float, style: Style) -> None:
    face, front, heights = _chest(kit, w, d, h, style)
    for x in divide(w - 0.04, round(w / 0.65), 0.008):
        for z in divide(heights, round(h / 0.26), 0.008):
            drawer(kit, face, style, x, front, z)


def side_table(kit: Kit, w: float, d: float, h: float, style: Style) -> None:
    (table if abs(w - d) < 0.03 or w > 0.7 else dresser)(kit, w, d, h, style)


def sideboard(kit: Kit, w: float, d: float, h: float, style: Style) -> None:
    face, front, heights = _chest(kit, w, d, h, style)
    bays = divide(w - 0.04, round(w / 0.5), 0.008)
    for index, x in enumerate(bays):
        if 0 < index < len(bays) - 1:
            for z in divide(heights, round(h / 0.27), 0.008):
                drawer(kit, wood(style.wood), style, x, front, z)
        else:
            door(kit, face, style, x, front, heights, min(index, 1), 0.68 * h)


def wardrobe(kit: Kit, w: float, d: float, h: float, style: Style) -> None:
    body, front = (
        painted(style.color) if style.variant % 3 else wood(style.wood, upright=True),
        d / 2 - 0.04,
    )
    carcass(kit, body, (0.015 - w / 2, w / 2 - 0.015), (0.005 - d / 2, front), (0, h - 0.04))
    kit.box(body, w, d, (h - 0.05, h))
    kit.box(body, w - 0.01, (-d / 2, front + 0.015), (0.001, 0.08))
    for index, x in enumerate(divide(w - 0.05, round(w / 0.5), 0.008)):
        drawer(kit, body, style, x, front, (0.09, 0.34))
        door(kit, body, style, x, front, (0.35, h - 0.06), index, 0.52 * h)


def shelf_heights(h: float) -> list[float]:
    """The upper faces of the shelves of a unit `h` tall, without its top."""
    return [low for low, _ in divide((0.08, h), round(h / 0.37))]


def shelving(kit: Kit, w: float, d: float, h: float, style: Style) -> None:
    body = painted(style.color) if style.variant % 3 == 1 else wood(style.wood)
    for side in SIDES:
        kit.box(body, around(side * (w / 2 - 0.0125), 0.025), d, (0, h))
    kit.box(body, w - 0.03, (0.002 - d / 2, 0.012 - d / 2), (0.01, h - 0.01), 0.55)
    for index, z in enumerate([*shelf_heights(h), h - 0.001]):
        kit.box(body, w - 0.03, d - 0.008, (z - 0.025 if index else 0.001, z), 0.9)


def wall_shelf(kit: Kit, w: float, d: float, h: float, style: Style) -> None:
    kit.box(wood(style.wood), w, d, (h - 0.03, h))
    for x in (-0.35 * w, 0.35 * w):
        kit.rod(
            BLACK,
            0.007,
            (x, 0.4 * d, h - 0.03),
            (x, 0.008 - d / 2, 0),
            (x, 0.008 - d / 2, h - 0.03),
        )


def basket(kit: Kit, w: float, d: float, h: float, style: Style) -> None:
    weave = textured("wicker", "d2b283")
    kit.rounded(weave, 0.95 * w, 0.95 * d, (0, 0.93 * h), 0.05)
    kit.rounded(weave, w, d, (0.88 * h, h), 0.02)


def carton(kit: Kit, w: float, d: float, h: float, style: Style) -> None:
    kit.box(textured("plaster", "c19a68"), w, d - 0.002, (0, h - 0.001))
    kit.box(plain("dcc291", 0.35), w / 7, d, (0.7 * h, h))


def safe(kit: Kit, w: float, d: float, h: float, style: Style) -> None:
    kit.rounded(plain("4b5056"), w, (-d / 2, 0.42 * d), (0, h), 0.015)
    kit.box(BLACK, 0.82 * w, (0.4 * d, 0.44 * d), (0.1 * h, 0.9 * h))
    with kit.at((0, 0.43 * d, 0.55 * h), tilt=-90):
        kit.disc(STEEL, w / 4, 0.07 * d, (0, 0, 0))


def coat_rack(kit: Kit, w: float, d: float, h: float, style: Style) -> None:
    timber = wood(style.wood)
    kit.rod(timber, 0.02, (0, 0, 0.25), (0, 0, h - 0.03))
    kit.lathe(timber, BALL, (0.06, 0.06, 0.06), (0, 0, h - 0.06), 6)
    for index in range(4):
        with kit.at((0, 0, 0), turn=90 * index):
            kit.rod(timber, 0.016, (0, w / 2, 0), (0, 0, 0.35))
            kit.rod(timber, 0.01, (0, 0, h - 0.28), (0, 0.36 * w, h - 0.12))
    coat = ((0, 0), (1, 0), (0.9, 0.5), (0.85, 0.8), (0.3, 0.95), (0, 1))
    kit.lathe(
        textured("fabric", style.color), coat, (0.8 * w, 0.35 * d, h / 2), (0, 0.26 * d, 0.42 * h)
    )

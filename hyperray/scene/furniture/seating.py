"""Things to sit and lie on. Like every builder, each takes a width, a depth and a height."""

from hyperray.scene.furniture import forms
from hyperray.scene.furniture.finishes import (
    BLACK,
    STEEL,
    Style,
    fabric,
    linear,
    mixed,
    textured,
    wood,
)
from hyperray.scene.furniture.kit import BALL, CORNERS, SIDES, Kit, around, divide
from hyperray.scene.furniture.tables import legs

_LINEN = "f4f1ea"


def sofa(kit: Kit, w: float, d: float, h: float, style: Style) -> None:
    """Also an armchair when narrow, and with a chaise at one end when deep."""
    cloth = fabric(style.color)
    arm, radius, lift = ((0.2, 0.08, 0.08), (0.12, 0.04, 0.16), (0.16, 0.06, 0.13))[
        style.variant % 3
    ]
    arm, seat = min(arm, w / 6), min(0.46, 0.56 * h)
    back, front = -d / 2, -d / 2 + (0.95 if d > 1.35 else d)
    with kit.at((0, (back + front) / 2, 0)):
        legs(kit, wood(style.wood), w - 0.14, front - back - 0.14, lift + 0.02, 0.028)
    kit.rounded(cloth, w - 0.03, (back + 0.01, front - 0.03), (lift, seat - 0.13), 0.025)
    kit.rounded(cloth, w - 0.05, (back, back + 0.16), (lift + 0.01, h - 0.09), 0.05)
    for side in SIDES:
        x = around(side * (w - arm) / 2, arm)
        kit.rounded(cloth, x, (back + 0.02, front - 0.01), (lift - 0.005, seat + 0.17), radius)
    for index, x in enumerate(divide(w - 2 * arm, round((w - 2 * arm) / 0.72))):
        reach = d / 2 if index == 0 else front
        kit.cushion(cloth, x, (back + 0.18, reach), (seat - 0.15, seat))
        if reach > front:
            kit.rounded(cloth, x, (front - 0.06, reach - 0.02), (0, seat - 0.135), 0.025)
        with kit.at((0, back + 0.25, seat - 0.03), tilt=12):
            kit.cushion(cloth, x, 0.2, (0, h - seat + 0.03), 0.085)


def armchair(kit: Kit, w: float, d: float, h: float, style: Style) -> None:
    if style.variant % 2:
        sofa(kit, w, d, h, style)
        return
    cloth, frame, seat = fabric(style.color), wood(style.wood), min(0.44, 0.55 * h)
    for side in SIDES:
        x, rest = side * (w / 2 - 0.03), seat + 0.15
        kit.rod(frame, 0.016, (x, d / 2 - 0.04, 0), (x, d / 2 - 0.12, rest), taper=1.5)
        kit.rod(frame, 0.016, (x, 0.02 - d / 2, 0), (x, 0.2 - d / 2, rest), taper=1.5)
        kit.box(frame, around(x, 0.06), (0.1 - d / 2, d / 2 - 0.05), around(rest, 0.03))
    kit.box(frame, w - 0.06, (0.12 - d / 2, d / 2 - 0.07), (seat - 0.18, seat - 0.13))
    kit.cushion(cloth, w - 0.12, (0.16 - d / 2, d / 2), (seat - 0.14, seat))
    with kit.at((0, 0.24 - d / 2, seat - 0.06), tilt=16):
        kit.cushion(cloth, w - 0.13, 0.15, (0, h - seat + 0.06), 0.07)


def chair(kit: Kit, w: float, d: float, h: float, style: Style) -> None:
    frame, cloth, seat = wood(style.wood), fabric(style.color), min(0.46, 0.55 * h)
    legs(kit, frame, w - 0.06, d - 0.1, seat - 0.04, 0.02)
    kit.box(frame, w - 0.04, d - 0.08, (seat - 0.075, seat - 0.04))
    kit.rounded(cloth, w, (0.06 - d / 2, d / 2), (seat - 0.045, seat), 0.02)
    with kit.at((0, 0.06 - d / 2, seat - 0.05), tilt=8):
        top, edge = h - seat + 0.05, w / 2 - 0.04
        for x in (-edge, edge):
            kit.rod(frame, 0.016, (x, 0, 0), (x, 0, top - 0.03))
        if style.variant % 3 == 0:
            kit.rounded(cloth, w - 0.02, 0.05, (0.35 * top, top), 0.022)
            return
        kit.box(frame, w - 0.03, 0.035, (top - 0.07, top))
        if style.variant % 3 == 1:
            for x in (-0.55 * edge, 0, 0.55 * edge):
                kit.rod(frame, 0.009, (x, 0, 0), (x, 0, top - 0.05))
        else:
            for z in (0.35 * top, 0.6 * top):
                kit.box(frame, 2 * edge, 0.016, (z, z + 0.045))


def office_chair(kit: Kit, w: float, d: float, h: float, style: Style) -> None:
    for spoke in range(5):
        with kit.at((0, 0, 0), turn=72 * spoke):
            kit.rod(BLACK, 0.02, (0, 0, 0.12), (0, d / 2 - 0.03, 0.06))
            kit.lathe(BLACK, BALL, (0.06, 0.06, 0.06), (0, d / 2 - 0.03, 0), 5)
    kit.rod(STEEL, 0.025, (0, 0, 0.1), (0, 0, 0.42))
    kit.cushion(fabric(style.color), w - 0.1, d - 0.12, (0.41, 0.49), 0.035)
    kit.rod(BLACK, 0.02, (0, 0, 0.4), (0, 0.04 - d / 2, 0.4), (0, 0.02 - d / 2, 0.7))
    with kit.at((0, 0.08 - d / 2, 0.55), tilt=7):
        kit.cushion(fabric(style.color), w - 0.14, 0.07, (0, h - 0.55), 0.033)
    for side in SIDES:
        x = side * (w / 2 - 0.025)
        kit.rod(BLACK, 0.014, (0.7 * x, 0, 0.42), (x, 0, 0.45), (x, 0, 0.65))
        kit.box(BLACK, around(x, 0.05), 0.26, (0.64, 0.665))


def stool(kit: Kit, w: float, d: float, h: float, style: Style) -> None:
    seat = ((0, 0), (0.9, 0), (1, 0.4), (0.92, 0.9), (0, 1))
    kit.lathe(wood(style.wood), seat, (0.92 * w, 0.92 * d, 0.045), (0, 0, h - 0.045), 14)
    for x, y in CORNERS:
        kit.rod(BLACK, 0.012, (x * w * 0.47, y * d * 0.47, 0), (x * w / 4, y * d / 4, h - 0.04))
    kit.rod(BLACK, 0.008, *[(x * w * 0.39, y * d * 0.39, h / 3) for x, y in (*CORNERS, CORNERS[0])])


def ottoman(kit: Kit, w: float, d: float, h: float, style: Style) -> None:
    legs(kit, wood(style.wood), w - 0.12, d - 0.12, 0.55 * h, 0.024)
    kit.cushion(fabric(style.color), w, d, (0.5 * h, h))


def bed(kit: Kit, w: float, d: float, h: float, style: Style) -> None:
    frame = (
        fabric(mixed(style.color, linear("b9b2a6"), 0.5)) if style.variant % 2 else wood(style.wood)
    )
    top, head = min(0.56, 0.75 * h), -d / 2
    legs(kit, wood(style.wood), w - 0.2, d - 0.2, 0.3 * top, 0.035)
    kit.rounded(frame, w - 0.07, (head + 0.03, d / 2 - 0.02), (0.25 * top, 0.58 * top), 0.02)
    if style.variant % 2:
        for x in divide(w, round(w / 0.4)):
            kit.rounded(frame, x, (head, head + 0.09), (0.1, h), 0.035)
    else:
        kit.rounded(frame, w, (head, head + 0.06), (0, h), 0.02)
    sheet = fabric(_LINEN)
    kit.rounded(sheet, w - 0.11, (head + 0.07, d / 2 - 0.05), (0.5 * top, top - 0.04), 0.06)
    pale = mixed(style.color, linear(_LINEN), 0.6)
    duvet = textured(("fabric", "stripes", "sprigs")[style.variant % 3], pale, 0.7)
    kit.rounded(duvet, w - 0.03, (head + 0.3 * d, d / 2), (0.48 * top, top), 0.085)
    kit.rounded(sheet, w - 0.01, (head + 0.29 * d, head + 0.41 * d), (0.52 * top, top + 0.02), 0.08)
    kit.rounded(fabric(style.color), w, (0.17 * d, 0.42 * d), (0.38 * top, top + 0.014), 0.08)


def pillow(kit: Kit, w: float, d: float, h: float, style: Style) -> None:
    pattern = ("fabric", "trellis", "fabric", "stripes")[style.variant % 4]
    kit.add(textured(pattern, style.color, 0.55), forms.pillow(), (w / 2, d / 2, h / 2))


def dog_bed(kit: Kit, w: float, d: float, h: float, style: Style) -> None:
    bolster = ((0.85, 0), (1, 0.4), (0.95, 0.85), (0.82, 1), (0.7, 0.8), (0.64, 0.3))
    kit.lathe(fabric(style.color), bolster, (w, d, h), sides=16)
    kit.lathe(fabric("d8cfbd"), BALL, (0.8 * w, 0.8 * d, 0.5 * h))

"""Lamps, screens, and what hangs on walls or lies on floors."""

import math

import numpy as np

from hyperray.scene.furniture import forms
from hyperray.scene.furniture.finishes import (
    BLACK,
    BRASS,
    BULB,
    FLAME,
    LAMPSHADE,
    MIRROR,
    SCREEN,
    STEEL,
    WHITE,
    Finish,
    Style,
    fabric,
    linear,
    plain,
    printed,
    textured,
    wood,
)
from hyperray.scene.furniture.kit import BALL, SIDES, Kit, around, divide, jitter
from hyperray.scene.furniture.storage import hardware
from hyperray.scene.textures import pictures

_BOOK_COLORS = ("8c3b32", "2f4a66", "d9cdb4", "4f6b55", "c9973f", "33343a", "eee9dd")


def _lampshade(kit: Kit, w: float, d: float, h: float, z: float) -> None:
    shade = forms.turned(((1, 0), (0.9, 0.35), (0.72, 1)), 18)
    glow = np.repeat([0.8, 1.25, 0.6], len(shade.points) // 3)  # brightest beside the bulb
    kit.add(LAMPSHADE, shade._replace(light=glow), (w / 2, d / 2, h), (0, 0, z))


def floor_lamp(kit: Kit, w: float, d: float, h: float, style: Style) -> None:
    neck = h - 0.3
    _lampshade(kit, w, d, 0.3, neck)
    if style.variant % 2:
        kit.disc(hardware(style), 0.65 * w, 0.025, (0, 0, 0), 16)
        kit.rod(hardware(style), 0.012, (0, 0, 0.02), (0, 0, neck + 0.1))
        return
    for turn in (0, 120, 240):
        with kit.at((0, 0, 0), turn):
            kit.rod(wood(style.wood), 0.011, (0, 0.45 * d, 0), (0, 0.01, neck + 0.08), taper=1.3)


def desk_lamp(kit: Kit, w: float, d: float, h: float, style: Style) -> None:
    base = ((0.55, 0), (0.95, 0.25), (1, 0.45), (0.6, 0.75), (0.2, 0.88), (0.15, 1))
    kit.lathe(plain(style.color, 0.3), base, (0.52 * w, 0.52 * d, 0.6 * h), sides=10)
    _lampshade(kit, w, d, 0.45 * h, 0.55 * h)


def pendant(kit: Kit, w: float, d: float, h: float, style: Style) -> None:
    dome = ((1, 0), (0.92, 0.4), (0.6, 0.8), (0.15, 1), (0, 1))
    shade = (BLACK, BRASS, textured("wicker", "dcbf90"), LAMPSHADE)[style.variant % 4]
    drop = min(0.5 * w, 0.6 * h)
    kit.lathe(shade, dome, (w, d, drop), sides=18)
    kit.disc(BULB, 0.92 * min(w, d), 0.004, (0, 0, 0.01), 18)
    kit.rod(BLACK, 0.005, (0, 0, drop - 0.01), (0, 0, h - 0.01))
    kit.disc(BLACK, 0.1, 0.025, (0, 0, h - 0.025), 10)


def ceiling_light(kit: Kit, w: float, d: float, h: float, style: Style) -> None:
    kit.lathe(BULB, ((0, 0), (0.5, 0.15), (0.85, 0.55), (0.94, 1)), (w, d, 0.75 * h), sides=18)
    kit.lathe(hardware(style), ((0.9, 0), (1, 0), (1, 1)), (w, d, 0.3 * h), (0, 0, 0.7 * h), 18)


def flat_screen(kit: Kit, w: float, d: float, h: float, style: Style) -> None:
    kit.box(BLACK, w, (-d / 2, d / 2 - 0.002), (0, h))
    shown = printed(pictures.picture_texture(style.variant * 6 % pictures.PICTURE_COUNT))
    kit.picture(SCREEN if style.variant % 3 == 1 else shown, w - 0.03, d / 2, (0.02, h - 0.015))


def television(kit: Kit, w: float, d: float, h: float, style: Style) -> None:
    if d < 0.12:
        flat_screen(kit, w, d, h, style)
        return
    neck = max(0.08 * h, h - 0.58 * w)
    kit.box(BLACK, 0.35 * w, d, (0, 0.012))
    kit.box(BLACK, 0.07 * w, (-0.04, -0.01), (0.01, neck + 0.1))
    with kit.at((0, 0, neck)):
        flat_screen(kit, w, 0.035, h - neck, style)


def laptop(kit: Kit, w: float, d: float, h: float, style: Style) -> None:
    kit.box(STEEL, w, (-0.3 * d, d / 2), (0, 0.014))
    kit.box(BLACK, 0.86 * w, (-0.22 * d, 0.2 * d), (0.01, 0.016))
    with kit.at((0, -0.3 * d, 0.01), tilt=14):
        flat_screen(kit, w, 0.008, h, style)


def frame(kit: Kit, finish: Finish, w: float, d: float, h: float, border: float) -> None:
    for side in SIDES:
        kit.box(finish, around(side * (w - border) / 2, border), d, (0, h))
        kit.box(finish, w - 2 * border, d, around(h / 2 + side * (h - border) / 2, border))


def painting(kit: Kit, w: float, d: float, h: float, style: Style) -> None:
    short = min(w, h)
    frame(
        kit, (wood(style.wood), BLACK, wood(style.wood), BRASS)[style.variant % 4], w, d, h, 0.022
    )
    kit.box(WHITE, w - 0.02, (-0.4 * d, 0.1 * d), (0.01, h - 0.01))
    mat = 0.02 + (0.11 * short if short < 0.75 else 0)
    art = printed(pictures.picture_texture(style.variant % pictures.PICTURE_COUNT))
    kit.picture(art, w - 2 * mat, 0.2 * d, (mat, h - mat))


def mirror(kit: Kit, w: float, d: float, h: float, style: Style) -> None:
    if abs(w - h) > 0.01:
        frame(kit, wood(style.wood), w, d, h, 0.03)
        kit.picture(MIRROR, w - 0.04, 0, (0.02, h - 0.02))
        return
    with kit.at((0, 0, 0), tilt=-90):
        kit.lathe(hardware(style), ((1, 0), (1, 1), (0.95, 1), (0.95, 0)), (w, h, d), sides=28)
        kit.lathe(MIRROR, ((0.96, 1), (0, 1)), (w, h, d / 2), sides=28)


def clock(kit: Kit, w: float, d: float, h: float, style: Style) -> None:
    with kit.at((0, 0, 0), tilt=-90):
        kit.lathe(
            hardware(style), ((0, 0), (1, 0), (1, 1), (0.9, 1), (0.9, 0.5)), (w, h, d), sides=18
        )
        kit.lathe(WHITE, ((0.91, 1), (0, 1)), (w, h, 0.8 * d), sides=18)
    marks = [(30 * hour, 0.34, 0.41) for hour in range(0, 12, 3)]
    for angle, start, end in (*marks, (55, -0.04, 0.24), (-62 + 6 * style.variant, -0.05, 0.33)):
        with kit.at((0, 0.85 * d, 0), roll=angle):
            kit.box(BLACK, 0.03 * w, 0.002, (start * h, end * h))


def rug(kit: Kit, w: float, d: float, h: float, style: Style) -> None:
    dyes = min(pictures.RUG_DYES, key=lambda dyes: math.dist(linear(dyes[0]), style.color))
    pile = pictures.rug_texture(style.variant % pictures.WEAVE_COUNT, pictures.RUG_DYES.index(dyes))
    kit.box(plain(dyes[0], 1), w, d, (0, 0.6 * h), 0.6)
    with kit.at((0, 0, h), turn=0 if w >= d else 90, tilt=90):
        kit.picture(printed(pile), max(w, d), 0, min(w, d), crop=False)


def curtains(kit: Kit, w: float, d: float, h: float, style: Style) -> None:
    """A pair, drawn back, on a pole."""
    panel = min(0.42, w / 4)
    kit.rod(hardware(style), 0.012, (-w / 2, 0, h - 0.02), (w / 2, 0, h - 0.02))
    for side in SIDES:
        middle = side * (w / 2 - 0.04 - panel / 2), 0, h / 2 - 0.015
        kit.add(fabric(style.color), forms.drape(5), (panel / 2, d / 2, h / 2 - 0.015), middle)
        kit.lathe(hardware(style), BALL, (0.04, 0.04, 0.04), (side * w / 2, 0, h - 0.04), 6)


def blinds(kit: Kit, w: float, d: float, h: float, style: Style) -> None:
    for z in divide((0, h), 4):
        with kit.at((0, 0, z[0]), tilt=8):
            kit.box(fabric(style.color), w, d / 2, (0, 1.1 * (z[1] - z[0])))


def light_switch(kit: Kit, w: float, d: float, h: float, style: Style) -> None:
    kit.box(WHITE, w, (0, d / 2), h)
    kit.box(WHITE, w / 3, (0, d), h / 2, 0.8)


def radiator(kit: Kit, w: float, d: float, h: float, style: Style) -> None:
    kit.box(WHITE, w - 0.02, d / 3, (0.03, h - 0.03), 0.55)
    for x in divide(w, round(w / 0.07), 0.025):
        kit.box(WHITE, x, d, (0, h))


def fireplace(kit: Kit, w: float, d: float, h: float, style: Style) -> None:
    stone = textured("brick", "b5705a") if style.variant % 2 else textured("marble", "efece4")
    body, mouth = (0.004 - d / 2, 0.25 * d), 0.62 * h
    kit.box(textured("granite", "4a4a4d"), w, d, (0, 0.04))
    kit.box(plain("1c1917", 1), 0.6 * w, (0.006 - d / 2, 0.03 - d / 2), (0.03, mouth + 0.01))
    kit.box(stone, 0.9 * w, body, (mouth, h - 0.05))
    kit.box(wood(style.wood), w, (-d / 2, 0.4 * d), (h - 0.06, h))
    for side in SIDES:
        kit.box(stone, (side * 0.27 * w, side * 0.45 * w), body, (0.03, mouth))
        kit.rod(wood("4a3324"), 0.04, (side * 0.19 * w, 0, 0.08), (-side * 0.14 * w, -0.06, 0.15))
    tongue = ((0.3, 0), (1, 0.25), (0.5, 0.6), (0, 1))
    for index, x in enumerate(divide(0.28 * w, 5)):
        size = 0.08, 0.05, 0.13 + 0.17 * jitter(3, index)
        kit.lathe(FLAME, tongue, size, (sum(x) / 2, -0.05, 0.13), 5)


def book(kit: Kit, w: float, d: float, h: float, style: Style) -> None:
    """Lying flat; a pile of them when tall."""
    for index, (low, high) in enumerate(divide((0, h), round(h / 0.03))):
        cover = plain(_BOOK_COLORS[(style.variant + 3 * index) % len(_BOOK_COLORS)])
        x, y = w * (1 - 0.07 * index), d * (1 - 0.06 * index)
        with kit.at((0, 0, 0), turn=7 * (index % 2)):
            kit.box(WHITE, x - 0.01, y - 0.01, (low + 0.002, high - 0.002))
            kit.box(cover, around(x / 2, 0.006), y, (low + 0.003, high - 0.003))
            for z in (low + 0.0015, high - 0.0015):
                kit.box(cover, x + 0.006, y, around(z, 0.003))


def book_row(kit: Kit, w: float, d: float, h: float, style: Style) -> None:
    for index, x in enumerate(divide(w, round(w / 0.038), 0.002)):
        height, color = jitter(style.variant, index), jitter(style.variant + 50, index)
        cover = plain(_BOOK_COLORS[(style.variant + int(color * 4)) % len(_BOOK_COLORS)])
        kit.box(cover, x, (-d / 2, d * (0.35 + 0.15 * height)), (0, h * (0.72 + 0.28 * height)))

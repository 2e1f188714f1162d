"""Sanitary ware and its fittings."""

from hyperray.scene.furniture import forms
from hyperray.scene.furniture.finishes import (
    BLACK,
    CHROME,
    GLASS,
    PORCELAIN,
    STEEL,
    Style,
    fabric,
    painted,
    plain,
    textured,
    wood,
)
from hyperray.scene.furniture.kit import SIDES, Kit, divide
from hyperray.scene.furniture.storage import carcass, door

_BASIN = ((0.6, 0), (0.9, 0.45), (1, 1), (0.92, 1))
_BASIN_INSIDE = ((0.92, 1), (0.8, 0.5), (0.5, 0.2), (0, 0.15))
_SHADED_PORCELAIN = plain("dfe2e2", 0.25)


def _basin(kit: Kit, w: float, d: float, h: float, y: float, z: float) -> None:
    kit.lathe(PORCELAIN, _BASIN, (w, d, h), (0, y, z), 18)
    kit.lathe(_SHADED_PORCELAIN, _BASIN_INSIDE, (w, d, h), (0, y, z), 18)
    kit.disc(STEEL, 0.04, 0.02 * h, (0, y, z + 0.16 * h), 8)


def sink(kit: Kit, w: float, d: float, h: float, style: Style) -> None:
    """A basin, on a vanity unit if it is tall enough to reach the floor."""
    if h < 0.4:
        _basin(kit, w, d, h, 0, 0)
        return
    body = painted(style.color) if style.variant % 2 else wood(style.wood)
    top, front = h - 0.12, d / 2 - 0.04
    kit.box(body, w - 0.08, (0.01 - d / 2, front - 0.05), (0, 0.11), 0.45)
    carcass(kit, body, (0.01 - w / 2, w / 2 - 0.01), (0.003 - d / 2, front), (0.1, top - 0.02))
    for index, bay in enumerate(divide(w - 0.03, 2, 0.007)):
        door(kit, body, style, bay, front, (0.11, top - 0.035), index, top - 0.17)
    kit.box(textured("marble", "f1efea"), w, d, (top - 0.03, top))
    _basin(kit, min(0.75 * w, 0.5), 0.68 * d, 0.12, 0.1 * d, top)


def faucet(kit: Kit, w: float, d: float, h: float, style: Style) -> None:
    y = 0.03 - d / 2
    kit.disc(CHROME, 0.05, 0.2 * h, (0, y, 0), 8)
    arc = (0, y, 0.78 * h), (0, y + 0.2 * d, h), (0, 0.35 * d, h), (0, d / 2, 0.72 * h)
    kit.rod(CHROME, 0.012, (0, y, 0), *arc)
    kit.rod(CHROME, 0.009, (-w / 2, y, 0.14 * h), (w / 2, y, 0.14 * h))


def toilet(kit: Kit, w: float, d: float, h: float, style: Style) -> None:
    seat, tank = min(0.43, 0.52 * h), -d / 2 + 0.27 * d
    bowl = ((0.66, 0), (0.58, 0.25), (0.75, 0.6), (0.96, 0.85), (0.97, 1))
    kit.lathe(PORCELAIN, bowl, (0.92 * w, 0.72 * d, seat - 0.04), (0, 0.14 * d, 0), 16)
    lid = ((0.9, 0), (1, 0.1), (1, 0.7), (0.9, 1), (0, 1))
    kit.lathe(PORCELAIN, lid, (0.94 * w, 0.72 * d, 0.04), (0, 0.14 * d, seat - 0.04), 16)
    kit.rounded(PORCELAIN, 0.55 * w, (0.02 - d / 2, 0), (0, seat - 0.02), 0.04)
    kit.rounded(PORCELAIN, 0.95 * w, (0.005 - d / 2, tank), (seat - 0.04, h - 0.03), 0.03)
    kit.box(PORCELAIN, w, (-d / 2, tank + 0.01), (h - 0.04, h - 0.005))
    kit.disc(STEEL, 0.05, 0.01, (0, -0.36 * d, h - 0.01), 8)


def bathtub(kit: Kit, w: float, d: float, h: float, style: Style) -> None:
    for finish, outline in (
        (PORCELAIN, ((0.78, 0), (0.88, 0.3), (0.95, 0.9), (1, 0.96), (0.98, 1), (0.9, 1))),
        (_SHADED_PORCELAIN, ((0.9, 1), (0.86, 0.9), (0.76, 0.3), (0.55, 0.17), (0, 0.15))),
    ):
        oval = forms.turned(outline, 24)
        # Parting the two halves of a round tub makes its sides straight.
        points = oval.points * (d / 2, d / 2, h)
        points[:, 0] += (w - d) / 2 * (oval.points[:, 0] * 20).clip(-1, 1)
        kit.add(finish, oval._replace(points=points), (1, 1, 1))


def shower_head(kit: Kit, w: float, d: float, h: float, style: Style) -> None:
    y = 0.02 - d / 2
    kit.rod(CHROME, 0.011, (0, y, 0), (0, y, h - 0.06), (0, y + 0.06, h), (0, 0.15 * d, h - 0.01))
    kit.disc(CHROME, min(w, 0.7 * d), 0.025, (0, 0.15 * d, h - 0.04))
    kit.box(CHROME, 0.8 * w, (-d / 2, y + 0.03), (0, 0.05))


def shower(kit: Kit, w: float, d: float, h: float, style: Style) -> None:
    kit.rounded(PORCELAIN, w, d, (0, 0.07), 0.02)
    kit.box(textured("mosaic", style.color), w - 0.01, (0.002 - d / 2, 0.015 - d / 2), (0.05, h))
    with kit.at((0, 0.2 - d / 2, 0.5 * h)):
        shower_head(kit, 0.24, 0.36, 0.46 * h, style)
    for side in SIDES:
        x, y = side * (w / 2 - 0.02), d / 2 - 0.02
        kit.rod(BLACK, 0.012, (x, y, 0.06), (x, y, h - 0.02), (x, 0.015 - d / 2, h - 0.02))
        with kit.at((x, 0, 0), turn=90):
            kit.picture(GLASS, d - 0.04, 0, (0.07, h - 0.02))


def towel(kit: Kit, w: float, d: float, h: float, style: Style) -> None:
    cloth = textured("carpet", style.color, 0.4)
    kit.rounded(cloth, w, (-d / 2, 0.3 * d), (0, h - 0.003), 0.015)
    kit.rounded(cloth, 0.98 * w, (-0.3 * d, d / 2), (0.25 * h, h), 0.015)


def towel_rail(kit: Kit, w: float, d: float, h: float, style: Style) -> None:
    x, y = w / 2 - 0.01, d / 2 - 0.01
    kit.rod(STEEL, 0.01, (-x, -d / 2, 0), (-x, y, 0), (x, y, 0), (x, -d / 2, 0))


def shower_curtain(kit: Kit, w: float, d: float, h: float, style: Style) -> None:
    kit.add(fabric(style.color), forms.drape(5), (w / 2, d / 2, h / 2))

"""Seats, beds, tables and cloth, in the fashion of the house."""

import numpy as np

from hyperray.scene.furniture import seating, tables
from hyperray.scene.furniture.finishes import (
    WHITE,
    Style,
    fabric,
    linear,
    mixed,
    plain,
    textured,
    wood,
)
from hyperray.scene.furniture.kit import CORNERS, SIDES, around, divide, jitter
from hyperray.scene.furniture.storage import hardware
from hyperray.scene.furniture.v2 import forms
from hyperray.scene.furniture.v2.finishes import IRON, RUBBER, SILVER, leather
from hyperray.scene.furniture.v2.kit import FineKit

_LINEN = "f1eee7"
_ROLL = ((0, 0), (0.8, 0.005), (1, 0.04), (1, 0.96), (0.8, 0.995), (0, 1))


def _design(kit: FineKit, style: Style, **variants: int) -> Style:
    """The style, with the one of version 1's designs that suits the fashion."""
    if kit.fashion == "Industrial":
        kit.swap(fabric(style.color), leather(style.color))
    return style._replace(variant=variants[kit.fashion])


def sofa(kit: FineKit, w: float, d: float, h: float, style: Style) -> None:
    seating.sofa(kit, w, d, h, _design(kit, style, Nordic=1, Classic=2, Industrial=2, Modern=0))
    if kit.fashion == "Classic":
        length = (0.95 if d > 1.35 else d) - 0.03
        for side in SIDES:
            with kit.at((side * (w / 2 - 0.085), 0.03 - d / 2, 0.58), tilt=-90):
                kit.lathe(fabric(style.color), _ROLL, (0.21, 0.19, length))


def armchair(kit: FineKit, w: float, d: float, h: float, style: Style) -> None:
    if kit.fashion in ("Classic", "Modern"):
        sofa(kit, w, d, h, style)
    else:
        seating.armchair(
            kit, w, d, h, _design(kit, style, Nordic=0, Industrial=style.variant // 12)
        )


def chair(kit: FineKit, w: float, d: float, h: float, style: Style) -> None:
    if kit.fashion in ("Industrial", "Modern"):
        kit.swap(wood(style.wood), IRON if kit.fashion == "Industrial" else SILVER)
    seating.chair(kit, w, d, h, _design(kit, style, Nordic=1, Classic=2, Industrial=0, Modern=0))


def table(kit: FineKit, w: float, d: float, h: float, style: Style) -> None:
    tables.table(kit, w, d, h, _design(kit, style, Nordic=0, Classic=0, Industrial=2, Modern=1))


def coffee_table(kit: FineKit, w: float, d: float, h: float, style: Style) -> None:
    oval = 3 * (style.variant // 12 % 2)
    design = _design(kit, style, Nordic=oval, Classic=0, Industrial=2, Modern=oval or 1)
    tables.coffee_table(kit, w, d, h, design)


def cart(kit: FineKit, w: float, d: float, h: float, style: Style) -> None:
    for z in (0.2 * h, 0.58 * h, 0.92 * h):
        kit.box(wood(style.wood), w - 0.03, d - 0.03, (z - 0.025, z))
    for side in SIDES:
        x, y = side * (w / 2 - 0.012), d / 2 - 0.02
        bends = (x, -y, h - 0.1), (x, -y, h), (x, 0.08 - y, h), (x, y - 0.08, h), (x, y, h)
        kit.tube(hardware(style), 0.011, (x, -y, 0.06), *bends, (x, y, h - 0.1), (x, y, 0.06))
    for x, y in CORNERS:
        with kit.at((x * (w / 2 - 0.012), y * (d / 2 - 0.02), 0.04), tilt=90):
            kit.disc(RUBBER, 0.08, 0.024, (0, 0, -0.012), 8)


def bed(kit: FineKit, w: float, d: float, h: float, style: Style) -> None:
    kit.is_to_scale = True
    head, design = -d / 2, style.variant // 12
    frame = wood(style.wood)
    if kit.fashion == "Modern":
        frame = fabric(mixed(style.color, linear("9c968c"), 0.7))
        for x in divide(w, round(w / 0.3)):
            kit.cushion(frame, x, (head, head + 0.1), (0.1, h), 0.045)
    elif kit.fashion == "Nordic":
        kit.rounded(frame, w, (head + 0.02, head + 0.06), (0.2, h), 0.018)
    else:
        is_iron = kit.fashion == "Industrial"
        frame, post, bar = (IRON, 0.035, 0.016) if is_iron else (frame, 0.07, 0.06)
        for side in SIDES:
            kit.box(frame, around(side * (w - post) / 2, post), (head, head + post), (0, h))
        middle = head + post / 2
        for z in (0.45, h - 0.04 - post):
            kit.box(frame, w - post, around(middle, 0.6 * post), (z, z + post))
        for x in divide(w - 2 * post, round(w / 0.12)):
            kit.box(frame, around(sum(x) / 2, bar), around(middle, 0.016), (0.46, h - 0.05))
    tables.legs(kit, wood(style.wood), w - 0.26, d - 0.26, 0.16, 0.035)
    kit.box(frame, w - 0.12, (head + 0.03, d / 2 - 0.06), (0.14, 0.3))
    kit.rounded(fabric(_LINEN), w - 0.15, (head + 0.08, d / 2 - 0.08), (0.28, 0.51), 0.06)

    pale = mixed(style.color, linear(_LINEN), (0.9, 0.55, 0.75, 0.35, 0.7)[design % 5])
    duvet = textured(("fabric", "stripes", "sprigs", "fabric", "trellis")[design % 5], pale, 0.6)
    edge = w / 2 - 0.145, d / 2 - 0.145
    # The duvet, the sheet turned down over it, and a blanket across the foot.
    for cloth, start, end, lift, hem in (
        (duvet, head + 0.3 * d, edge[1] + 0.34, 0, 0.34),
        (fabric(_LINEN), head + 0.29 * d, head + 0.42 * d, 0.012, 0.33),
        (textured("carpet", style.color, 0.5), 0.14 * d, 0.39 * d, 0.012, 0.38),
    ):
        overhang = edge[0] + hem * np.array([0.12, 0.25, 0.4, 0.7, 1])
        across = [*-overhang[::-1], *np.linspace(-edge[0], edge[0], 19), *overhang]
        s, t = np.meshgrid(across, np.linspace(start, end, 2 + int((end - start) / 0.0551)))
        points = forms.spread(s, t, edge, 0.095 + lift, design) + np.array([0, 0, 0.56 + lift])
        points[0, :, 2] -= 0.012 if start > 0 else 0.05  # tucked down, to give it a thickness
        kit.cloth(cloth, points, (s, t))


def pillow(kit: FineKit, w: float, d: float, h: float, style: Style) -> None:
    pattern = ("fabric", "trellis", "fabric", "stripes")[style.variant % 4]
    form = forms.pillow(style.variant % 6)
    kit.add(textured(pattern, style.color, 0.55), form, (w / 2, d / 2, h / 2))


def folded_cloth(kit: FineKit, w: float, d: float, h: float, style: Style) -> None:
    for index, z in enumerate(divide((0, h), round(h / 0.04))):
        color = mixed(style.color, linear(_LINEN), 0.7 * jitter(style.variant, index))
        with kit.at((0, 0, 0), turn=5 * (index % 2)):
            kit.rounded(textured("carpet", color, 0.4), w, d - 0.01 * index, z, 0.02)


def dropped_cloth(kit: FineKit, w: float, d: float, h: float, style: Style) -> None:
    """A T-shirt, as it fell."""
    cloth = textured("stripes" if style.variant % 3 == 0 else "fabric", style.color, 0.5)
    s, t = np.meshgrid(np.linspace(-1, 1, 21), np.linspace(-1, 1, 17))
    shoulder = np.interp(t, (0.25, 0.375, 1), (0, 1, 0.7))
    x = s * (0.56 + 0.44 * shoulder)
    y = t - 0.3 * x * x * shoulder - 0.25 * np.maximum(1 - 16 * s * s, 0) * np.maximum(t, 0)
    folds = np.abs(forms.ripple(1.1 * x, 1.3 * y, style.variant))
    z = (0.3 + folds) * np.minimum(5 * (1 - np.maximum(np.abs(s), np.abs(t))), 1)
    x, y = (
        a + 0.12 * forms.ripple(0.6 * x, 0.7 * y, style.variant + k) for k, a in enumerate((x, y))
    )
    kit.cloth(cloth, np.dstack([x * w / 2, y * d / 2, z * h]), (s * w / 2, t * d / 2))


def towel(kit: FineKit, w: float, d: float, h: float, style: Style) -> None:
    """Folded over a rail that runs just under its top."""
    kit.is_to_scale = True
    r = d / 2
    ys, drops = (-r, -r, -0.7 * r, 0, 0.7 * r, r, 0.7 * r, 0.7 * r), (h, r, 0.3 * r, 0, 0.3 * r, r)
    z = h - np.array([*drops, 0.4 * h, 0.82 * h])[:, None] + np.zeros(13)
    x = np.linspace(-w / 2, w / 2, 13) + 0 * z
    y = np.array(ys)[:, None] + 0.25 * r * forms.ripple(9 * x, z, style.variant) * (z < 0.7 * h)
    kit.cloth(textured("carpet", style.color, 0.4), np.dstack([x, y.clip(-r, r), z]), (x, z))


def curtains(kit: FineKit, w: float, d: float, h: float, style: Style) -> None:
    """A pair on a pole. The higher the variant, the further they are drawn."""
    kit.is_to_scale = True
    panel = min(0.42, w / 4) + style.variant // 12 * 0.055 * w
    end, y, z = w / 2 - 0.02, d / 2 - 0.05, h - 0.02
    kit.tube(IRON, 0.012, (-end, y, z), (end, y, z))
    form = forms.drape(4 + int(panel / 0.25))
    for side in SIDES:
        middle = side * (end - 0.02 - panel / 2), y, h / 2 - 0.015
        kit.add(fabric(style.color), form, (panel / 2, 0.05, h / 2 - 0.015), middle)
        kit.tube(IRON, 0.007, (side * (end - 0.015), -d / 2, z), (side * (end - 0.015), y, z))
        kit.ball(IRON, (0.04, 0.04, 0.04), (side * end, y, h - 0.04))


def blinds(kit: FineKit, w: float, d: float, h: float, style: Style) -> None:
    if kit.fashion == "Classic":
        kit.box(fabric(style.color), w, (-d / 2, 0), (h - 0.03, h))
        for low, high in divide((0, h), round(h / 0.11)):
            with kit.at((0, 0, low), tilt=6):
                kit.box(fabric(style.color), w, d / 2, (0, 1.1 * (high - low)))
        return
    slat = wood(style.wood) if kit.fashion == "Industrial" else WHITE
    kit.box(slat, w, d, (h - 0.05, h))
    kit.box(slat, w - 0.02, 0.8 * d, (0, 0.02))
    for low, _ in divide((0.05, h - 0.04), round(h / 0.045)):
        with kit.at((0, 0, low), tilt=-40):
            kit.box(slat, w - 0.02, 1.25 * d, 0.003)
    for side in SIDES:
        kit.box(
            plain(_LINEN), around(side * w / 3, 0.02), around(0.45 * d, 0.001), (0.01, h - 0.01)
        )


def shower_curtain(kit: FineKit, w: float, d: float, h: float, style: Style) -> None:
    """Half drawn, on a rail that hangs from the ceiling."""
    rail, panel = 0.74 * h, 0.4 * w
    kit.tube(SILVER, 0.011, (-w / 2, 0, rail), (w / 2, 0, rail))
    for side in SIDES:
        kit.tube(SILVER, 0.008, (side * 0.48 * w, 0, rail), (side * 0.48 * w, 0, h))
    cloth = textured("stripes", mixed(style.color, linear(_LINEN), 0.7), 0.8)
    kit.add(
        cloth, forms.drape(7), (panel / 2, d / 2, rail / 2), (0.47 * w - panel / 2, 0, rail / 2)
    )

"""Lamps, screens, appliances and plumbing."""

from hyperray.scene.furniture import decor, kitchen
from hyperray.scene.furniture.finishes import (
    BLACK,
    CHROME,
    SCREEN,
    STEEL,
    WHITE,
    Style,
    plain,
    printed,
    wood,
)
from hyperray.scene.furniture.forms import turned
from hyperray.scene.furniture.kit import CORNERS, SIDES, around, divide, jitter
from hyperray.scene.furniture.storage import hardware
from hyperray.scene.furniture.v2.finishes import (
    CHINA,
    DIFFUSER,
    GOLD,
    IRON,
    PAPER,
    SHADE,
    SILVER,
    shining,
)
from hyperray.scene.furniture.v2.kit import FineKit
from hyperray.scene.textures import pictures

# The top of a shade, as a share of its bottom's width.
_TAPERS = {"Nordic": 0.8, "Classic": 0.58, "Industrial": 0.5, "Modern": 1.0}
_SPINES = ("7d2f2a", "263d57", "d9cdb4", "45604c", "c9973f", "2b2c30", "e8e4d8", "a8532f", "6e8797")


def _shade(kit: FineKit, w: float, d: float, z: tuple[float, float], bulb: float) -> None:
    """Open at both ends. A disc in it shines up and down, with less noise than a bulb."""
    taper, height = _TAPERS[kit.fashion], z[1] - z[0]
    kit.add(SHADE, turned(((1, 0), (taper, 1)), 20), (w / 2, d / 2, height), (0, 0, z[0]))
    share = 0.48 * (1 + (taper - 1) * bulb)
    disc = turned(((0, 0), (1, 0)), 10)
    kit.add(DIFFUSER, disc, (share * w, share * d, 1), (0, 0, z[0] + bulb * height))


def ceiling_light(kit: FineKit, w: float, d: float, h: float, style: Style) -> None:
    height = min(0.36 * w, 0.5 * h)
    _shade(kit, w, d, (0, height), 0.1)
    kit.tube(hardware(style), 0.006, (0, 0, 0.12 * height), (0, 0, h - 0.01))
    kit.disc(hardware(style), 0.11, 0.025, (0, 0, h - 0.025), 8)


def floor_lamp(kit: FineKit, w: float, d: float, h: float, style: Style) -> None:
    neck = h - 0.18
    _shade(kit, w, d, (h - 0.3, h), 0.42)
    if kit.fashion == "Nordic":
        for turn in (0, 120, 240):
            with kit.at((0, 0, 0), turn):
                kit.tube(wood(style.wood), 0.012, (0, 0.45 * d, 0), (0, 0.01, neck))
    else:
        kit.disc(hardware(style), 0.65 * w, 0.025, (0, 0, 0), 14)
        kit.tube(hardware(style), 0.012, (0, 0, 0.02), (0, 0, neck))


def desk_lamp(kit: FineKit, w: float, d: float, h: float, style: Style) -> None:
    _shade(kit, w, d, (0.58 * h, h), 0.42)
    kit.tube(hardware(style), 0.008, (0, 0, 0.01), (0, 0, 0.75 * h))
    if kit.fashion in ("Nordic", "Classic"):
        base = ((0, 0), (0.55, 0), (0.95, 0.28), (1, 0.5), (0.6, 0.82), (0.2, 0.94), (0.15, 1))
        kit.lathe(plain(style.color, 0.25), base, (0.52 * w, 0.52 * d, 0.52 * h), sides=10)
    else:
        kit.disc(hardware(style), 0.55 * w, 0.02, (0, 0, 0))


def _display(kit: FineKit, w: float, h: float, style: Style, is_on: bool) -> None:
    kit.box(BLACK, w, (-0.012, 0.006), (0, h))
    picture = shining(pictures.picture_texture(style.variant * 6 % pictures.PICTURE_COUNT))
    kit.picture(picture if is_on else SCREEN, w - 0.022, 0.0075, (0.018, h - 0.011))


def television(kit: FineKit, w: float, d: float, h: float, style: Style) -> None:
    """Also a computer's monitor. Variants from 36 on show a picture."""
    neck = max(0.08 * h, h - 0.58 * w)
    kit.rounded(BLACK, 0.36 * w, d, (0, 0.014), 0.006)
    kit.box(BLACK, 0.07 * w, (-0.045, -0.015), (0.01, neck + 0.1))
    kit.box(BLACK, 0.7 * w, (-0.05, -0.01), (neck + 0.04, 0.7 * h))
    with kit.at((0, 0, neck)):
        _display(kit, w, h - neck, style, style.variant >= 36)


def _keys(kit: FineKit, x: float, y: tuple[float, float], z: float) -> None:
    for row, across in enumerate(divide(y, 5, 0.004)):
        bays = divide(x, 13, 0.004)
        bays[4:9] = [(bays[4][0], bays[8][1])] if row == 4 else bays[4:9]
        for bay in bays:
            with kit.at((0, 0, z), tilt=90):
                kit.picture(IRON, bay, 0, (-across[1], -across[0]))


def keyboard(kit: FineKit, w: float, d: float, h: float, style: Style) -> None:
    kit.rounded(plain("8d9094", 0.4), w, d, (0, h - 0.001), 0.005)
    _keys(kit, w - 0.016, around(0, d - 0.016), h)


def laptop(kit: FineKit, w: float, d: float, h: float, style: Style) -> None:
    kit.swap(BLACK, STEEL)
    kit.rounded(STEEL, w, (-0.3 * d, d / 2), (0, 0.014), 0.006)
    _keys(kit, 0.88 * w, (-0.24 * d, 0.18 * d), 0.015)
    kit.box(plain("9a9da1", 0.4), 0.3 * w, (0.23 * d, 0.46 * d), (0.01, 0.0148))
    with kit.at((0, -0.3 * d, 0.01), tilt=14):
        _display(kit, w, h, style, style.variant >= 36)


def clock(kit: FineKit, w: float, d: float, h: float, style: Style) -> None:
    decor.clock(kit, w, d, h, style)
    for hour in range(12):
        with kit.at((0, 0.85 * d, 0), roll=30 * hour):
            kit.box(BLACK, 0.018 * w, 0.001, (0.35 * h, 0.405 * h))


def painting(kit: FineKit, w: float, d: float, h: float, style: Style) -> None:
    """The mount is four strips round the picture, since baking would darken a covered sheet."""
    decor.frame(kit, BLACK if w < h else wood(style.wood), w, d, h, 0.022)
    short = min(w, h)
    edge = 0.021 + (0.11 * short if short < 0.75 else 0)
    art = printed(pictures.picture_texture(style.variant % pictures.PICTURE_COUNT))
    kit.picture(art, w - 2 * edge, 0.2 * d, (edge, h - edge))
    for side in SIDES if short < 0.75 else ():
        x, z = side * (w / 2 - edge), h / 2 + side * (h / 2 - edge)
        kit.picture(PAPER, (x, side * (w / 2 - 0.021)), 0.2 * d, (0.021, h - 0.021))
        kit.picture(PAPER, w - 2 * edge, 0.2 * d, (z, h / 2 + side * (h / 2 - 0.021)))


def book_row(kit: FineKit, w: float, d: float, h: float, style: Style) -> None:
    left, index = -w / 2, 0
    while left < w / 2 - 0.02:
        thick, tall, color = (jitter(style.variant + shift, index) for shift in (0, 70, 140))
        x, top = (left, left + 0.018 + 0.011 * int(3 * thick)), h * (0.7 + 0.3 * tall)
        front = d * (0.3 + 0.2 * tall)
        kit.block(plain(_SPINES[int(color * len(_SPINES))]), x, (-d / 2, front), (0, top))
        title = (0.45 * top, 0.85 * top) if index % 2 else (0.74 * top, 0.82 * top)
        ink = PAPER if index % 3 else plain("b89a55")
        kit.picture(ink, (x[0] + 0.005, x[1] - 0.005), front + 0.0006, title)
        left, index = x[1] + 0.001, index + 1


def stove(kit: FineKit, w: float, d: float, h: float, style: Style) -> None:
    front, top = d / 2 - 0.05, h - 0.022
    body = WHITE if kit.fashion == "Nordic" else STEEL
    kit.box(body, w, (-d / 2, front - 0.02), (0, top - 0.004))
    kit.box(BLACK, w - 0.02, (0.01 - d / 2, front - 0.01), (0.02, top))
    for band in ((0.03, 0.2 * h), (0.21 * h, 0.82 * h), (0.83 * h, top + 0.002)):
        kit.box(body, w, (front - 0.015, front + 0.005), band)
    kit.box(SCREEN, w - 0.14, around(front, 0.016), (0.3 * h, 0.69 * h))
    kit.box(SCREEN, 0.16 * w, around(front, 0.016), around(0.9 * h, 0.04))
    x, y, z = w / 2 - 0.07, d / 2 - 0.01, 0.76 * h
    bar = (-x, y, z), (0.04 - x, y, z), (x - 0.04, y, z), (x, y, z)
    kit.tube(SILVER, 0.01, (-x, front, z), *bar, (x, front, z))
    for place in (-0.38, -0.22, 0.22, 0.38):
        with kit.at((place * w, front, 0.9 * h), tilt=-90):
            kit.disc(BLACK, 0.042, 0.03, (0, 0, 0), 8)
    for side, row in CORNERS:
        with kit.at((side * w / 4.3, row * d / 5 - 0.02, top)):
            kit.disc(SILVER, 0.09, 0.01, (0, 0, 0), 8)
            kit.box(IRON, 0.4 * w, 0.012, (0.001, 0.022))
            kit.box(IRON, 0.012, 0.36 * d, (0, 0.0215))


def microwave(kit: FineKit, w: float, d: float, h: float, style: Style) -> None:
    kitchen.microwave(kit, w, d, h, style)
    for x in divide((-0.45 * w, -0.3 * w), 3, 0.006):
        for z in divide((0.15 * h, 0.6 * h), 4, 0.012):
            kit.picture(IRON, x, 0.44 * d + 0.001, z)


def faucet(kit: FineKit, w: float, d: float, h: float, style: Style) -> None:
    finish = {"Classic": GOLD, "Industrial": IRON}.get(kit.fashion, CHROME)
    y = 0.03 - d / 2
    kit.disc(finish, 0.05, 0.22 * h, (0, y, 0), 8)
    arc = (0, y, 0.6 * h), (0, y, 0.88 * h), (0, y + 0.3 * d, h), (0, 0.42 * d, 0.95 * h)
    kit.tube(finish, 0.012, (0, y, 0), *arc, (0, d / 2, 0.7 * h))
    kit.tube(finish, 0.008, (-w / 2, y, 0.14 * h), (w / 2, y, 0.14 * h))


def toilet(kit: FineKit, w: float, d: float, h: float, style: Style) -> None:
    """Variants from 24 on have their lid up."""
    rim, tank, y, a, b = 0.49 * h, -0.265 * d, 0.15 * d, 0.44 * w, 0.34 * d
    # Up the outside and down into the bowl: how far forward, how high, and how wide.
    rings = (
        *((0.1, 0, 0.68), (0.1, 0.04, 0.68), (0.1, 0.35, 0.6), (0.5, 0.6, 0.78), (0.9, 0.82, 0.96)),
        *((1, 0.96, 1), (1, 1, 0.97), (1, 1, 0.76), (1, 0.85, 0.72), (0.8, 0.6, 0.4)),
    )
    sections = [(0, y * out, rim * up, a * wide, b * wide) for out, up, wide in rings]
    kit.loft(CHINA, *sections, axis=2, sides=24)
    kit.rounded(CHINA, 0.52 * w, (0.03 - d / 2, 0), (0, rim), 0.04)
    kit.rounded(CHINA, 0.94 * w, (0.005 - d / 2, tank), (rim - 0.02, h - 0.03), 0.035)
    kit.rounded(CHINA, w, (-d / 2, tank + 0.01), (h - 0.04, h), 0.014)
    kit.box(SILVER, (0.2 * w, 0.38 * w), (tank, tank + 0.018), around(h - 0.1, 0.016))
    seat = ((0.68, 0), (1, 0), (1, 0.6), (0.9, 1), (0.74, 1), (0.68, 0))
    kit.lathe(CHINA, seat, (2.04 * a, 2.04 * b, 0.022), (0, y, rim + 0.002), 16)
    with kit.at((0, y - b + 0.005, rim + 0.026), tilt=92 if style.variant >= 24 else 0):
        lid = ((0, 0), (1, 0), (1, 0.5), (0.92, 0.9), (0, 1))
        length = 1.5 * b if style.variant >= 24 else 2 * b
        kit.lathe(CHINA, lid, (2 * a, length, 0.02), (0, length / 2, 0), 16)


def paper_hanger(kit: FineKit, w: float, d: float, h: float, style: Style) -> None:
    """An arm that runs along the wall, 1 cm from the front of its box."""
    kit.is_to_scale = True
    x, y, z = w / 2 - h / 2, d / 2 - 0.01, h / 2
    with kit.at((x, -d / 2, z), tilt=-90):
        kit.disc(SILVER, h, 0.008, (0, 0, 0), 8)
    bend = (x, y - 0.02, z), (x, y, z), (x - 0.02, y, z)
    kit.tube(SILVER, 0.006, (x, -d / 2, z), *bend, (-w / 2, y, z))


def hung_paper(kit: FineKit, w: float, d: float, h: float, style: Style) -> None:
    """A roll about X at the top of its box, with a sheet hanging in front."""
    kit.is_to_scale = True
    with kit.at((-w / 2, 0, h - d / 2), roll=90):
        kit.lathe(PAPER, ((0.36, 0), (1, 0), (1, 1), (0.36, 1), (0.36, 0)), (d, d, w))
    kit.box(PAPER, w, (d / 2 - 0.001, d / 2), (0, h - d / 2))


def light_switch(kit: FineKit, w: float, d: float, h: float, style: Style) -> None:
    kit.rounded(CHINA, w, (0, 0.6 * d), h, 0.004)
    for side in SIDES:
        with kit.at((side * w / 6, 0.6 * d, 0), tilt=7 * side):
            kit.box(plain("cfcfca", 0.3), w / 4, 0.5 * d, h / 2)

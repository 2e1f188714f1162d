"""Small things. Each is drawn at its true size, lying as it would on a table."""

import math
from collections.abc import Callable

import numpy as np

from hyperray.scene.furniture.finishes import BLACK, SCREEN, Finish, Style, fabric, plain, wood
from hyperray.scene.furniture.forms import Outline, leaf
from hyperray.scene.furniture.kit import BALL, SIDES, Point, around, divide, jitter
from hyperray.scene.furniture.plants import GOLDEN_ANGLE, GREENS
from hyperray.scene.furniture.smalls import BAT, SACK
from hyperray.scene.furniture.v2 import forms
from hyperray.scene.furniture.v2.finishes import CHINA, GOLD, IRON, PAPER, RUBBER, SILVER, glass
from hyperray.scene.furniture.v2.kit import FineKit

Drawing = Callable[[FineKit, Style], None]
SMALLS: dict[str, Drawing] = {}

# The heights of a vase's inner floor and of its lip, which its flowers' stems pass.
VASE_FLOOR, VASE_HEIGHT = 0.011, 0.22

_FRUIT: Outline = (
    *((0, 0.05), (0.35, 0), (0.8, 0.18), (1, 0.55), (0.82, 0.9), (0.4, 1), (0, 0.9)),
)
_EGG: Outline = ((0, 0), (0.65, 0.1), (1, 0.4), (0.85, 0.72), (0.45, 0.94), (0, 1))
_CUP: Outline = ((0, 0), (0.75, 0), (1, 1), (0.94, 1), (0.7, 0.08), (0, 0.08))
_MUG: Outline = ((0, 0), (0.92, 0), (1, 0.1), (1, 1), (0.9, 1), (0.88, 0.1), (0, 0.1))
_BOTTLE: Outline = (
    *((0, 0), (1, 0), (1, 0.54), (0.92, 0.62), (0.45, 0.71), (0.35, 0.78), (0.35, 1), (0, 1)),
)
_URN: Outline = ((0, 0), (0.7, 0), (0.93, 0.18), (1, 0.4), (0.84, 0.64), (0.54, 0.84), (0.62, 1))
_BAND: Outline = ((1, 0), (1, 1))
_DISH: Outline = ((0, 0), (0.6, 0), (0.88, 0.4), (1, 1), (0.96, 1), (0.82, 0.42), (0.6, 0.1))
_BARK = plain("5b4630", 0.9)
_BEECH = wood("c9a26b")


def _small(name: str) -> Callable[[Drawing], Drawing]:
    return lambda draw: SMALLS.setdefault(name, draw)


def _glaze(style: Style) -> Finish:
    return plain(style.color, 0.25)


def _turned(name: str, finish: Finish | None, outline: Outline, size: Point, sides: int) -> None:
    SMALLS[name] = lambda kit, style: kit.lathe(finish or _glaze(style), outline, size, sides=sides)


_turned("Cup", glass(clear=0.7), _CUP, (0.075, 0.075, 0.12), 10)
_turned("Bowl", None, (*_DISH, (0, 0.1)), (0.17, 0.17, 0.07), 12)
_turned("Bowl_Fruit", None, (*_DISH, (0, 0.1)), (0.3, 0.3, 0.06), 14)
_turned("Orange", plain("ee8a1c", 0.45), BALL, (0.078, 0.078, 0.074), 8)
_turned(
    "WineGlass",
    glass(clear=0.7),
    ((0, 0), (0.85, 0), (0.1, 0.04), (0.09, 0.42), (0.75, 0.53), (1, 0.7), (0.78, 1)),
    (0.08, 0.08, 0.19),
    8,
)
_turned(
    "Vase_Open",
    None,
    (*_URN, (0.46, 0.84), (0.46, 0.05), (0, 0.05)),
    (0.13, 0.13, VASE_HEIGHT),
    10,
)


@_small("Flowers")
def _flowers(kit: FineKit, style: Style) -> None:
    """A bunch, whose stems stay together up to the lip of a Vase_Open."""
    kit.is_to_scale = True
    petals = plain(("f0eadf", "edbb2f", "dd6f86", "c9362b", "9a6fc0")[style.variant % 5], 0.8)
    for index in range(9):
        lean, top = 0.02 + 0.01 * index, 0.42 - 0.008 * index - 0.03 * jitter(style.variant, index)
        with kit.at((0, 0, 0), GOLDEN_ANGLE * index):
            stem = (0, 0.008, 0), (0, 0.008, 0.17), (0, 0.012, 0.25), (0, lean, top)
            kit.tube(GREENS[2], 0.0025, *stem)
            with kit.at((0, 0.014, 0.25), turn=40, tilt=25 + 4 * index):
                kit.leaf(GREENS[index % 2], 0.035, 0.11, 0.35, 0)
            with kit.at((0, lean, top), tilt=-5 * index):
                kit.ball(plain("d9a520"), (0.016, 0.016, 0.014), sides=4)
                for petal in range(6):
                    with kit.at((0, 0, 0), 60 * petal, 68 if style.variant % 2 else 32):
                        kit.add(petals, leaf(-0.2), (0.034, 0.046, 0.046))


@_small("Apple")
def _apple(kit: FineKit, style: Style) -> None:
    skin = plain(("b3261e", "8fb339", "c4452a")[style.variant % 3], 0.3)
    kit.lathe(skin, _FRUIT, (0.078, 0.078, 0.072), sides=8)
    kit.tube(_BARK, 0.002, (0, 0, 0.064), (0.004, 0, 0.085))


@_small("Tomato")
def _tomato(kit: FineKit, style: Style) -> None:
    kit.lathe(plain("d42e1a", 0.2), _FRUIT, (0.072, 0.072, 0.056), sides=8)
    for turn in range(0, 360, 72):
        with kit.at((0, 0, 0.054), turn, 22):
            kit.leaf(GREENS[1], 0.007, 0.02, 0.1, 0)


@_small("Banana")
def _banana(kit: FineKit, style: Style) -> None:
    radii = (0.004, 0.013, 0.017, 0.018, 0.017, 0.013, 0.005)
    bends = [(0.0052 * k * k, 0.028 * k, 0, r, r) for k, r in enumerate(radii, -3)]
    kit.loft(plain("ecc63a", 0.5), *bends, sides=6)
    kit.tube(_BARK, 0.004, (0.046, 0.083, 0), (0.066, 0.098, 0))


@_small("Egg")
def _egg(kit: FineKit, style: Style) -> None:
    with kit.at((0, 0, 0), tilt=90):
        kit.lathe(plain("e3c29c"), _EGG, (0.044, 0.044, 0.058), sides=8)


@_small("Potato")
def _potato(kit: FineKit, style: Style) -> None:
    lumps = ((0, -0.05, 0.012), (3, -0.038, 0.026), (0, -0.012, 0.032), (-4, 0.02, 0.029))
    sections = [(x / 1000, y, 0, r, 0.8 * r) for x, y, r in (*lumps, (0, 0.04, 0.022))]
    kit.loft(fabric("b08c5a"), *sections, (0.002, 0.05, 0, 0.01, 0.008), sides=12)


@_small("Lettuce")
def _lettuce(kit: FineKit, style: Style) -> None:
    kit.ball(plain("b9d47a", 0.5), (0.12, 0.12, 0.115))
    for index in range(12):
        with kit.at((0, 0, 0.002 * index), GOLDEN_ANGLE * index, 2 * index):
            kit.leaf(plain(("7fb045", "98c358")[index % 2], 0.5), 0.11, 0.1, -0.85, 0.005)


@_small("Bread")
def _bread(kit: FineKit, style: Style) -> None:
    swell = zip((-14, -12.5, -9, 0, 9, 12.5, 14), (0.3, 0.65, 0.9, 1, 0.9, 0.65, 0.3), strict=True)
    kit.loft(fabric("b9772f"), *[(0, y / 100, 0, 0.062 * r, 0.045 * r) for y, r in swell], sides=12)
    for y in (-0.06, 0, 0.06):
        with kit.at((0, y, 0.031 - 0.05 * abs(y)), turn=30):
            kit.ball(plain("e6c58d", 1), (0.085, 0.022, 0.016), sides=5)


@_small("Mug")
def _mug(kit: FineKit, style: Style) -> None:
    kit.lathe(_glaze(style), _MUG, (0.084, 0.084, 0.096), sides=10)
    handle = (0.04, 0, 0.078), (0.068, 0, 0.084), (0.076, 0, 0.05), (0.06, 0, 0.024)
    kit.tube(_glaze(style), 0.006, *handle, (0.04, 0, 0.02))


def _bottle(name: str, body: Finish, cap: Finish, width: float, height: float) -> None:
    @_small(name)
    def draw(kit: FineKit, style: Style) -> None:
        label = PAPER if name == "WineBottle" else plain(style.color)
        kit.lathe(body, _BOTTLE, (width, width, height), sides=8)
        kit.lathe(
            label, _BAND, (1.02 * width, 1.02 * width, 0.3 * height), (0, 0, 0.16 * height), 8
        )
        kit.disc(cap, 0.39 * width, 0.13 * height, (0, 0, 0.88 * height), 8)


_bottle("WineBottle", plain("14261a", 0.1), plain("6b1a22", 0.3), 0.076, 0.3)
_bottle("Bottle", glass("cfe6ee", 0.55), plain("2f62b0", 0.4), 0.068, 0.23)


@_small("SprayBottle")
def _spray_bottle(kit: FineKit, style: Style) -> None:
    kit.lathe(plain("3f8fc4", 0.25), _BOTTLE, (0.065, 0.09, 0.22), sides=8)
    kit.rounded(CHINA, 0.03, (-0.03, 0.06), (0.215, 0.25), 0.01)
    kit.tube(CHINA, 0.005, (0, 0.03, 0.22), (0, 0.036, 0.19), (0, 0.052, 0.17))


def _shaker(name: str, filling: str) -> None:
    @_small(name)
    def draw(kit: FineKit, style: Style) -> None:
        kit.lathe(plain(filling, 0.2), ((0, 0), (1, 0), (0.72, 1)), (0.046, 0.046, 0.07), sides=8)
        cap = ((1, 0), (1, 0.5), (0.7, 0.9), (0, 1))
        kit.lathe(SILVER, cap, (0.036, 0.036, 0.022), (0, 0, 0.069), 8)


_shaker("SaltShaker", "eeeeea")
_shaker("PepperShaker", "352e29")


def _flat(kit: FineKit, finish: Finish, *stations: tuple[float, float, float]) -> None:
    """A strip through (y, half its width, half its thickness), all in millimetres."""
    kit.loft(finish, *[(0, y / 1e3, 0, a / 1e3, b / 1e3) for y, a, b in stations])


@_small("Fork")
def _fork(kit: FineKit, style: Style) -> None:
    _flat(kit, SILVER, (0, 6, 1.5), (15, 9, 2), (115, 3.5, 2), (135, 13, 2), (150, 13, 1.5))
    for x in divide(0.029, 4, 0.0035):
        kit.box(SILVER, x, (0.145, 0.195), 0.002)


@_small("Spoon")
def _spoon(kit: FineKit, style: Style) -> None:
    _flat(kit, SILVER, (0, 6, 1.5), (15, 9, 2), (128, 3, 2))
    kit.lathe(SILVER, ((0, 0), (0.65, 0.3), (1, 1)), (0.04, 0.06, 0.007), (0, 0.155, -0.004), 8)


@_small("ButterKnife")
def _butter_knife(kit: FineKit, style: Style) -> None:
    _flat(kit, SILVER, (0, 6, 3), (90, 7, 3), (105, 5, 1), (120, 10, 1), (195, 9, 1), (210, 3, 1))


@_small("Knife")
def _knife(kit: FineKit, style: Style) -> None:
    _flat(kit, BLACK, (0, 11, 7), (20, 12, 8), (115, 10, 7))
    blade = ((0.113, 0.022), (0.2, 0.02), (0.27, 0.012), (0.31, 0.001))
    kit.loft(SILVER, *[(half - 0.01, y, 0, half, 0.001) for y, half in blade])


@_small("Spatula")
def _spatula(kit: FineKit, style: Style) -> None:
    _flat(kit, _BEECH, (0, 9, 5), (130, 8, 5), (215, 5, 2))
    for y in ((0.21, 0.23), (0.29, 0.31)):
        kit.box(BLACK, 0.075, y, 0.003)
    for x in divide(0.082, 4, 0.007):
        kit.box(BLACK, x, (0.23, 0.29), 0.003)


@_small("Ladle")
def _ladle(kit: FineKit, style: Style) -> None:
    kit.lathe(SILVER, ((0, 0), (0.6, 0.2), (0.9, 0.6), (1, 1)), (0.085, 0.085, 0.04), sides=8)
    kit.tube(SILVER, 0.004, (0, 0.04, 0.038), (0, 0.08, 0.055), (0, 0.2, 0.025))
    kit.tube(BLACK, 0.008, (0, 0.18, 0.03), (0, 0.28, 0.008))


@_small("Pan")
def _pan(kit: FineKit, style: Style) -> None:
    dish = ((0, 0), (0.8, 0), (1, 1), (0.97, 1), (0.78, 0.12), (0, 0.12))
    kit.lathe(IRON, dish, (0.23, 0.23, 0.045), sides=14)
    kit.loft(BLACK, (0, 0.11, 0.036, 0.008, 0.005), (0, 0.25, 0.06, 0.013, 0.008))


@_small("AluminumFoil")
def _foil(kit: FineKit, style: Style) -> None:
    kit.box(plain("2f5fb0", 0.4), 0.3, 0.05, (0, 0.032))
    kit.box(plain("2f5fb0", 0.4), 0.3, around(-0.025, 0.002), (0.03, 0.08))
    kit.tube(SILVER, 0.019, (-0.145, 0, 0.032), (0.145, 0, 0.032))
    kit.box(SILVER, 0.285, (0.02, 0.09), (0, 0.001))


@_small("DishSponge")
def _sponge(kit: FineKit, style: Style) -> None:
    kit.rounded(fabric("e8cb35"), 0.065, 0.1, (0, 0.026), 0.006)
    kit.rounded(fabric("2f6b3c"), 0.065, 0.1, (0.024, 0.034), 0.003)


@_small("SoapBar")
def _soap(kit: FineKit, style: Style) -> None:
    kit.rounded(plain("ecd3c4", 0.4), 0.055, 0.085, (0, 0.026), 0.012)


@_small("TissueBox")
def _tissue_box(kit: FineKit, style: Style) -> None:
    kit.box(plain(style.color), 0.22, 0.115, (0, 0.075))
    kit.add(PAPER, forms.drape(2), (0.045, 0.012, 0.03), (0, 0, 0.1))


@_small("CellPhone")
def _phone(kit: FineKit, style: Style) -> None:
    kit.rounded(plain("6d7075", 0.3), 0.072, 0.148, (0, 0.008), 0.0038)
    kit.box(SCREEN, 0.066, 0.138, (0.004, 0.0088))


@_small("RemoteControl")
def _remote(kit: FineKit, style: Style) -> None:
    kit.rounded(BLACK, 0.048, 0.19, (0, 0.018), 0.007)
    kit.disc(plain("c22f28"), 0.01, 0.004, (0.012, 0.078, 0.016), 4)
    kit.disc(plain("a9abae"), 0.028, 0.004, (0, -0.04, 0.016), 6)
    for x in divide(0.038, 3, 0.004):
        for y in divide((-0.012, 0.066), 4, 0.01):
            kit.box(plain("a9abae"), x, y, (0.016, 0.02))


@_small("CreditCard")
def _card(kit: FineKit, style: Style) -> None:
    kit.box(plain("23509c", 0.3), 0.0856, 0.054, (0, 0.0012))
    kit.box(GOLD, (-0.033, -0.021), (-0.002, 0.008), (0.001, 0.0018))
    for x in divide(0.072, 4, 0.004):
        kit.box(PAPER, x, (-0.013, -0.009), (0.001, 0.0018))


@_small("CD")
def _cd(kit: FineKit, style: Style) -> None:
    kit.lathe(SILVER, ((0.3, 0), (1, 0), (1, 1), (0.3, 1)), (0.12, 0.12, 0.002))
    kit.lathe(plain(style.color), ((0.3, 1), (0.125, 1)), (0.12, 0.12, 0.002))


@_small("Pen")
def _pen(kit: FineKit, style: Style) -> None:
    _flat(kit, plain("1f3a78", 0.25), (0, 4, 4), (5, 5, 5), (125, 5, 5))
    _flat(kit, SILVER, (125, 5, 5), (143, 0.6, 0.6))
    kit.box(SILVER, 0.003, (0.006, 0.05), (0.004, 0.007))


@_small("Pencil")
def _pencil(kit: FineKit, style: Style) -> None:
    for color, start, end, tip in (("d98a8a", 0, 12, 3.7), ("e6b422", 12, 155, 3.7)):
        _flat(kit, plain(color), (start, 3.7, 3.7), (end, tip, tip))
    _flat(kit, _BEECH, (155, 3.7, 3.7), (170, 1.2, 1.2))
    _flat(kit, IRON, (170, 1.2, 1.2), (176, 0.2, 0.2))


@_small("Newspaper")
def _newspaper(kit: FineKit, style: Style) -> None:
    kit.rounded(plain("d9d6cb", 1), 0.3, 0.21, (0, 0.01), 0.004)
    with kit.at((0, 0, 0.0107), tilt=90):
        for x in divide(0.26, 7, 0.008):
            kit.picture(IRON, x, 0, (0.065, 0.09))
        kit.picture(plain("5f7686"), (-0.135, -0.002), 0, (-0.03, 0.052))
        for column, x in enumerate(divide(0.28, 4, 0.008)):
            for z in divide((-0.095, 0.055), 12, 0.007)[: 5 if column < 2 else 12]:
                kit.picture(plain("77756f", 1), x, 0, z)


@_small("KeyChain")
def _keys(kit: FineKit, style: Style) -> None:
    kit.ring(SILVER, 0.0012, 0.014, 0.014, (0, 0, 0.003))
    kit.rounded(BLACK, 0.028, (-0.06, -0.012), (0, 0.01), 0.004)
    for turn, finish in ((-35, GOLD), (25, SILVER)):
        with kit.at((0, 0, 0), turn):
            kit.disc(finish, 0.022, 0.002, (0, 0.022, 0), 5)
            kit.box(finish, 0.005, (0.03, 0.07), (0, 0.002))
            for y in divide((0.042, 0.07), 3, 0.004):
                kit.box(finish, (0.002, 0.006), y, (0, 0.002))


@_small("Watch")
def _watch(kit: FineKit, style: Style) -> None:
    kit.box(plain("4d3020"), 0.018, (-0.09, 0.12), (0, 0.003))
    kit.box(SILVER, 0.022, (-0.096, -0.084), (0, 0.004))
    kit.disc(SILVER, 0.04, 0.008, (0, 0, 0.001), 8)
    kit.disc(CHINA, 0.034, 0.001, (0, 0, 0.009), 8)
    kit.box(IRON, 0.002, (0, 0.014), (0.01, 0.0108))
    kit.box(IRON, (0, 0.01), 0.002, (0.01, 0.0108))


@_small("AlarmClock")
def _alarm_clock(kit: FineKit, style: Style) -> None:
    with kit.at((0, -0.022, 0.062), tilt=-90):
        kit.disc(_glaze(style), 0.1, 0.044, (0, 0, 0))
        kit.disc(CHINA, 0.086, 0.002, (0, 0, 0.044))
    marks = [(30 * hour, 0.033, 0.04) for hour in range(12)]
    for angle, start, end in (*marks, (60, 0, 0.022), (-50, 0, 0.032)):
        with kit.at((0, 0.025, 0.062), roll=angle):
            kit.picture(IRON, 0.003, 0, (start, end))
    for side in SIDES:
        kit.tube(SILVER, 0.004, (side * 0.022, 0, 0.025), (side * 0.038, 0, 0))
        with kit.at((side * 0.027, 0, 0.106), roll=side * 30):
            kit.lathe(SILVER, ((1, 0), (0.75, 0.7), (0, 1)), (0.044, 0.044, 0.018), sides=8)


@_small("BaseballBat")
def _bat(kit: FineKit, style: Style) -> None:
    with kit.at((0, 0, 0), tilt=88.8):
        kit.lathe(_BEECH, BAT, (0.066, 0.066, 0.82), sides=8)


@_small("BasketBall")
def _basketball(kit: FineKit, style: Style) -> None:
    sphere = tuple((x, 0.5 + y / 2) for x, y in np.roll(forms.circle(12)[:-1], 3, 0)[:7].tolist())
    kit.lathe(plain("c9622a", 0.7), sphere, (0.24, 0.24, 0.24), (0, 0, -0.12))
    for turn, tilt in ((0, 20), (0, 110), (60, 90), (120, 90)):
        with kit.at((0, 0, 0), turn, tilt):
            kit.lathe(RUBBER, _BAND, (0.242, 0.242, 0.006), (0, 0, -0.003), 20)


@_small("TennisRacket")
def _racket(kit: FineKit, style: Style) -> None:
    kit.ring(_glaze(style), 0.01, 0.13, 0.17, (0, 0, 0))
    kit.tube(BLACK, 0.015, (0, -0.5, 0), (0, -0.3, 0))
    for side in SIDES:
        kit.tube(_glaze(style), 0.008, (0, -0.31, 0), (side * 0.075, -0.132, 0))
    for step in range(-5, 6):
        reach = math.sqrt(1 - step * step / 36)
        kit.box(PAPER, around(0.021 * step, 0.003), 0.325 * reach, 0.002)
        kit.box(PAPER, 0.25 * reach, around(0.027 * step, 0.003), 0.003)


@_small("Dumbbell")
def _dumbbell(kit: FineKit, style: Style) -> None:
    kit.tube(SILVER, 0.014, (0, -0.1, 0), (0, 0.1, 0))
    for y in (-0.11, 0.11):
        weight = [(-0.04, 0.04), (-0.03, 0.055), (0.03, 0.055), (0.04, 0.04)]
        kit.loft(RUBBER, *[(0, y + along, 0, r, r) for along, r in weight], sides=6)


@_small("Boots")
def _boots(kit: FineKit, style: Style) -> None:
    hide = plain(("4d3527", "232326", "8a5f3a")[style.variant % 3], 0.5)
    last = ((-13, 2, 3), (-11, 3.6, 4.5), (0, 4.2, 4), (8, 4.6, 2.6), (13, 3.2, 2), (14.5, 1, 1))
    for side in SIDES:
        with kit.at((side * 0.06, 0, 0), turn=-6 * side):
            upper = [(0, y / 100, 0.012 + b / 100, a / 100, b / 100) for y, a, b in last]
            kit.loft(hide, *upper, sides=12, boxy=True)
            kit.loft(RUBBER, *[(0, y, 0.01, a + 0.002, 0.01) for _, y, _, a, _ in upper], boxy=True)
            kit.lathe(hide, _MUG, (0.082, 0.11, 0.16), (0, -0.07, 0.05), 8)


@_small("GarbageBag")
def _garbage_bag(kit: FineKit, style: Style) -> None:
    radii, heights = np.array(forms.smoothed(SACK)).T[..., None]
    x, y = forms.circle(24).T
    radii = 0.22 * radii * (1 + 0.13 * forms.ripple(x + heights, y - heights, style.variant))
    points = np.dstack([radii * x, radii * y, 0.55 * heights + 0 * x])
    kit.cloth(plain("1c1d20", 0.3), points, (points[..., 0], points[..., 2]))
    kit.disc(plain("d9b52f"), 0.06, 0.012, (0, 0, 0.478), 6)


@_small("Plunger")
def _plunger(kit: FineKit, style: Style) -> None:
    cup = ((1, 0), (0.95, 0.3), (0.65, 0.7), (0.25, 0.85), (0.22, 1))
    kit.lathe(plain("9c3524"), cup, (0.14, 0.14, 0.09), sides=10)
    kit.disc(_BEECH, 0.024, 0.44, (0, 0, 0.08), 5)


@_small("WateringCan")
def _watering_can(kit: FineKit, style: Style) -> None:
    tin = plain("4f7d5c", 0.35)
    kit.lathe(tin, _MUG, (0.17, 0.17, 0.21))
    kit.tube(tin, 0.011, (0, 0.075, 0.04), (0, 0.24, 0.22))
    with kit.at((0, 0.235, 0.215), tilt=-43):
        kit.lathe(SILVER, ((0.3, 0), (1, 1), (0, 1)), (0.06, 0.06, 0.035), sides=8)
    handle = (0, -0.08, 0.04), (0, -0.16, 0.12), (0, -0.14, 0.27), (0, 0, 0.31), (0, 0.08, 0.2)
    kit.tube(tin, 0.007, *handle)


@_small("RoomDecor")
def _floor_vase(kit: FineKit, style: Style) -> None:
    """A tall urn of dried grasses."""
    urn = ((0, 0), (0.6, 0), (1, 0.45), (0.8, 0.72), (0.38, 0.9), (0.48, 1), (0.3, 0.9))
    kit.lathe(plain(style.color, 0.6), urn, (0.26, 0.26, 0.6))
    for index in range(9):
        with kit.at((0, 0, 0.5), GOLDEN_ANGLE * index, -3 - 1.5 * index):
            length = 0.3 + 0.2 * jitter(style.variant, index)
            kit.tube(_BEECH, 0.003, (0, 0, 0), (0, 0, length))
            kit.ball(fabric("dcc9a4"), (0.04, 0.04, 0.24), (0, 0, length - 0.02), 4)


@_small("TableTopDecor")
def _ornament(kit: FineKit, style: Style) -> None:
    """An armillary sphere."""
    kit.lathe(BLACK, ((0, 0), (1, 0), (0.9, 0.3), (0.15, 0.45), (0.15, 1)), (0.1, 0.1, 0.05))
    kit.ball(GOLD, (0.035, 0.035, 0.035), (0, 0, 0.108))
    kit.tube(GOLD, 0.003, (0, 0, 0.04), (0, 0, 0.22))
    for turn, tilt in ((0, 90), (90, 90), (30, 25)):
        with kit.at((0, 0, 0.125), turn, tilt):
            kit.ring(GOLD, 0.004, 0.08, 0.08, (0, 0, 0))

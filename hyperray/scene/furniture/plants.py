"""Potted plants and cut flowers."""

from hyperray.scene.furniture.finishes import Style, plain, textured
from hyperray.scene.furniture.kit import BALL, Kit, jitter

GOLDEN_ANGLE = 137.5
GREENS = plain("4c7f3c", 0.5), plain("36663a", 0.5), plain("6c9a47", 0.5)
_POT = ((0, 0), (0.72, 0), (0.95, 0.55), (1, 1), (0.88, 1), (0.86, 0.88))


def _leaf(
    kit: Kit, index: int, width: float, length: float, droop: float, start: float = 0
) -> None:
    kit.leaf(GREENS[index % 3], width, length, droop, start)


def _fig(kit: Kit, reach: float, h: float, variant: int) -> None:
    kit.rod(plain("6b543c"), 0.015, (0, 0, 0), (0.02, 0, 0.4 * h), (0, 0.01, 0.86 * h))
    count = 40
    for index in range(count):
        rise, chance = index / count, jitter(variant, index)
        tilt = 5 + 45 * rise * rise + 30 * chance
        with kit.at((0, 0, h * (0.25 + 0.62 * rise)), GOLDEN_ANGLE * index, tilt, 50 * chance - 25):
            _leaf(kit, index, 0.52 * reach, reach * (0.75 + 0.2 * chance), 0.35, 0.14 * reach)


def _broad_leaves(kit: Kit, reach: float, h: float, variant: int) -> None:
    count = 20
    for index in range(count):
        rise, chance = index / count, jitter(variant, index)
        tip = 0, reach * (0.42 - 0.3 * rise), h * (0.3 + 0.55 * rise)
        with kit.at((0, 0, 0), GOLDEN_ANGLE * index):
            kit.rod(GREENS[2], 0.005, (0, 0.02, 0), tip)
            with kit.at(tip, tilt=5 + 40 * rise + 20 * chance, roll=40 * chance - 20):
                _leaf(kit, index, 0.55 * reach, 0.85 * reach, 0.45)


def _blades(kit: Kit, reach: float, h: float, variant: int) -> None:
    count = 26
    for index in range(count):
        rise = index / count
        with kit.at((0, 0, 0), GOLDEN_ANGLE * index, 52 + 36 * rise):
            length = h * (0.6 + 0.25 * rise + 0.15 * jitter(variant, index))
            _leaf(kit, index, 0.3 * reach, length, 0.3 if rise < 0.6 else 0.12)


def house_plant(kit: Kit, w: float, d: float, h: float, style: Style) -> None:
    pot, width = min(0.36, 0.33 * h), min(0.36, 0.5 * w)
    clay = plain("eeeae2"), plain("b9714e", 0.9), textured("wicker", "cfae7d"), plain("4a4c50")
    kit.lathe(clay[style.variant % 4], _POT, (width, width, pot))
    kit.lathe(plain("33261c", 1), ((0.87, 0.9), (0, 0.92)), (width, width, pot))
    grow = (
        (_fig, _broad_leaves)[style.variant % 2]
        if h > 0.9
        else (_broad_leaves, _blades)[style.variant % 2]
    )
    with kit.at((0, 0, 0.88 * pot)):
        grow(kit, w / 2, h - 0.88 * pot, style.variant)


def flowers(kit: Kit, w: float, d: float, h: float, style: Style) -> None:
    vase = ((0, 0), (0.7, 0), (1, 0.35), (0.5, 0.85), (0.6, 1))
    kit.lathe(plain(style.color, 0.3), vase, (0.42 * w, 0.42 * d, 0.45 * h), sides=10)
    petals = plain(("f2e9dc", "e8b93f", "dd8191", "cf5540")[style.variant % 4], 0.9)
    for index in range(8):
        length = h * (0.48 + 0.12 * jitter(style.variant, index))
        with kit.at((0, 0, 0.35 * h), GOLDEN_ANGLE * index, -4 - 4 * index):
            kit.rod(GREENS[0], 0.003, (0, 0, 0), (0, 0, length))
            kit.lathe(petals, BALL[::2], (0.22 * w, 0.22 * w, 0.055), (0, 0, length - 0.01), 6)
            with kit.at((0, 0, 0.3 * length), tilt=55):
                _leaf(kit, 0, 0.035, 0.55 * length, 0.3)

"""Small things. Each is drawn in a unit cube and stretched to its size afterwards."""

from collections.abc import Callable

from hyperray.scene.furniture.finishes import BLACK, STEEL, WHITE, Finish, Style, fabric, plain
from hyperray.scene.furniture.forms import Outline
from hyperray.scene.furniture.kit import BALL, CYLINDER, SIDES, Kit

Builder = Callable[[Kit, float, float, float, Style], None]

BOWL: Outline = ((0, 0), (0.45, 0), (0.85, 0.45), (1, 1), (0.94, 1), (0.7, 0.35), (0, 0.12))
CUP: Outline = ((0, 0), (0.78, 0), (1, 1), (0.9, 1), (0.72, 0.1), (0, 0.1))
PLATE: Outline = ((0, 0), (0.6, 0), (1, 1), (0.62, 0.3), (0, 0.3))
BOTTLE: Outline = ((0, 0), (1, 0), (1, 0.55), (0.8, 0.66), (0.33, 0.76), (0.33, 1), (0, 1))
SHAKER: Outline = ((0, 0), (1, 0), (0.7, 0.6), (0.8, 0.85), (0, 1))
SACK: Outline = ((0, 0), (0.85, 0.04), (1, 0.35), (0.7, 0.72), (0.1, 0.88), (0.3, 1))
BAT: Outline = ((0, 0), (0.7, 0), (0.38, 0.03), (0.4, 0.35), (1, 0.75), (0.95, 0.98), (0, 1))
PLUNGER: Outline = ((1, 0), (0.8, 0.1), (0.16, 0.17), (0.14, 0.22), (0.14, 1), (0, 1))
ROLL: Outline = ((0.3, 0), (1, 0), (1, 1), (0.3, 1), (0.3, 0))
_VASES: tuple[Outline, ...] = (
    ((0, 0), (0.55, 0), (1, 0.35), (0.85, 0.62), (0.35, 0.85), (0.45, 1), (0.3, 0.9)),
    ((0, 0), (0.6, 0), (0.9, 0.4), (1, 0.7), (0.6, 0.92), (0.6, 1), (0.5, 0.8)),
    ((0, 0), (0.8, 0), (1, 0.2), (0.8, 0.42), (0.3, 0.6), (0.28, 1), (0.2, 0.8)),
)
_UNIT = (1.0, 1.0, 1.0)


def _finish(color: str | None, style: Style) -> Finish:
    return plain(color or style.color, 0.4)


def turned(outline: Outline, color: str | None = None, sides: int = 10) -> Builder:
    """Something round, in `color` or else in its style's."""

    def build(kit: Kit, w: float, d: float, h: float, style: Style) -> None:
        kit.lathe(_finish(color, style), outline, _UNIT, sides=sides)

    return build


def slab(color: str | None = None, inlay: str = "d9d9d4") -> Builder:
    """Something flat, with a panel of another colour on top."""

    def build(kit: Kit, w: float, d: float, h: float, style: Style) -> None:
        kit.box(_finish(color, style), 1, 1, (0, 0.95))
        kit.box(plain(inlay, 0.3), 0.8, 0.8, (0.5, 1))

    return build


def utensil(head: float, color: str = "c3c6c9", grip: str = "c3c6c9") -> Builder:
    """A handle along Y with a head that takes up the share `head` of its length."""

    def build(kit: Kit, w: float, d: float, h: float, style: Style) -> None:
        kit.box(plain(grip, 0.35), 0.3, (0, 1.05 - head), (0.3, 0.8))
        kit.lathe(plain(color, 0.35), BALL, (1, head, 1), (0, 1 - head / 2, 0), 8)

    return build


def vase(kit: Kit, w: float, d: float, h: float, style: Style) -> None:
    kit.lathe(_finish(None, style), _VASES[style.variant % len(_VASES)], _UNIT)


def mug(kit: Kit, w: float, d: float, h: float, style: Style) -> None:
    glaze = _finish(None, style)
    kit.lathe(glaze, CUP, _UNIT, sides=10)
    kit.rod(glaze, 0.06, (0.45, 0, 0.8), (0.78, 0, 0.72), (0.74, 0, 0.35), (0.4, 0, 0.22))


def pan(kit: Kit, w: float, d: float, h: float, style: Style) -> None:
    kit.lathe(BLACK, CUP, _UNIT, sides=14)
    kit.box(BLACK, 0.1, (0.46, 1.1), (0.7, 0.95))


def pot(kit: Kit, w: float, d: float, h: float, style: Style) -> None:
    lidded = ((0, 0), (0.92, 0), (1, 0.72), (0.6, 0.86), (0.1, 0.9), (0.16, 1), (0, 1))
    kit.lathe(_finish(None, style), lidded, _UNIT, sides=14)
    kit.box(BLACK, 0.25, 1.2, (0.58, 0.64))


def kettle(kit: Kit, w: float, d: float, h: float, style: Style) -> None:
    body = _finish(None, style)
    kit.lathe(body, ((0, 0), (1, 0), (0.95, 0.5), (0.6, 0.9), (0, 1)), _UNIT)
    kit.rod(body, 0.1, (0, 0.35, 0.35), (0, 0.72, 0.85), taper=0.5)
    kit.rod(BLACK, 0.04, (0, 0.28, 0.85), (0, 0.2, 1.3), (0, -0.25, 1.3), (0, -0.36, 0.75))


def dispenser(kit: Kit, w: float, d: float, h: float, style: Style) -> None:
    kit.lathe(_finish(None, style), BOTTLE, _UNIT, sides=8)
    kit.box(WHITE, 0.3, (-0.2, 0.5), (0.98, 1.1))


def candle(kit: Kit, w: float, d: float, h: float, style: Style) -> None:
    kit.lathe(BLACK, ((1, 0), (0.25, 0.2), (0.25, 0.85), (0.7, 1), (0, 1)), (1, 1, 0.35), sides=8)
    kit.disc(WHITE, 0.45, 0.65, (0, 0, 0.35), 6)


def bin_with_lid(kit: Kit, w: float, d: float, h: float, style: Style) -> None:
    kit.lathe(STEEL, ((0.92, 0.04), (0.97, 0.9)), _UNIT, sides=14)
    kit.lathe(BLACK, ((0.9, 0.88), (1, 0.88), (1, 0.94), (0.6, 0.99), (0, 1)), _UNIT, sides=14)
    kit.disc(BLACK, 0.95, 0.05, (0, 0, 0), 14)


def statue(kit: Kit, w: float, d: float, h: float, style: Style) -> None:
    stone = plain(("e6e1d6", "4b4641", "b08d55")[style.variant % 3], 0.5)
    kit.box(BLACK, 0.7, 0.7, (0, 0.1))
    bust = ((0.3, 0.1), (0.25, 0.2), (1, 0.45), (0.8, 0.54), (0.2, 0.6), (0.2, 0.7))
    kit.lathe(stone, bust, (1, 0.6, 1), sides=8)
    kit.lathe(stone, BALL, (0.52, 0.7, 0.36), (0, 0.04, 0.64), 8)


def teddy_bear(kit: Kit, w: float, d: float, h: float, style: Style) -> None:
    fur = fabric("b08350")
    kit.lathe(fur, BALL, (0.6, 0.55, 0.62), sides=8)
    kit.lathe(fur, BALL, (0.48, 0.45, 0.42), (0, 0.03, 0.54), 8)
    kit.lathe(WHITE, BALL, (0.18, 0.18, 0.14), (0, 0.24, 0.64), 6)
    for side in SIDES:
        kit.lathe(fur, BALL, (0.16, 0.08, 0.16), (side * 0.19, 0, 0.86), 6)
        kit.lathe(fur, BALL, (0.18, 0.3, 0.2), (side * 0.32, 0.12, 0.32), 6)
        kit.lathe(fur, BALL, (0.24, 0.45, 0.22), (side * 0.24, 0.28, 0), 6)


def dumbbell(kit: Kit, w: float, d: float, h: float, style: Style) -> None:
    with kit.at((0, 0, 0), tilt=-90):
        kit.rod(STEEL, 0.12, (0, 0, 0), (0, 0, 1))
        for z in (0, 0.75):
            kit.lathe(BLACK, CYLINDER, (1, 1, 0.25), (0, 0, z), 6)


def boots(kit: Kit, w: float, d: float, h: float, style: Style) -> None:
    for x in (-0.27, 0.27):
        kit.lathe(plain("4d3527"), CUP, (0.44, 0.5, 1), (x, -0.25, 0), 8)
        kit.lathe(plain("4d3527"), BALL, (0.44, 1, 0.25), (x, 0, 0), 8)


def vacuum_cleaner(kit: Kit, w: float, d: float, h: float, style: Style) -> None:
    kit.rounded(BLACK, 1, 1, (0, 0.1), 0.04)
    kit.lathe(_finish(None, style), BOTTLE, (0.55, 0.55, 0.6), (0, -0.15, 0.09))
    kit.rod(STEEL, 0.035, (0, -0.15, 0.6), (0, -0.3, 1))


def soft_block(kit: Kit, w: float, d: float, h: float, style: Style) -> None:
    kit.rounded(fabric(style.color), w, d, (0, h), min(w, d, h) / 3)


def block(kit: Kit, w: float, d: float, h: float, style: Style) -> None:
    kit.box(_finish(None, style), 1, 1, 1)

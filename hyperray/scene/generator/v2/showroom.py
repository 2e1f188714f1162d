"""Version 1's pieces in the fashion of the house, and the sets of things that belong together."""

from hyperray.scene.furniture.kit import Point
from hyperray.scene.furniture.v2.catalog import size_of
from hyperray.scene.furniture.v2.kit import FASHIONS
from hyperray.scene.furniture.v2.smalls import SMALLS, VASE_FLOOR
from hyperray.scene.generator.dice import Dice
from hyperray.scene.generator.palettes import Scheme
from hyperray.scene.generator.showroom import Showroom
from hyperray.scene.generator.space import Piece

# Their variant's remainder by 12 is the house's, and its quotient picks one of five designs.
_DESIGNED = ("ArmChair", "Bed", "CoffeeTable", "Desktop", "Laptop", "Sofa", "Television", "Toilet")
_VARIED = ("Apple", "Boots", "Cloth", "Cloth_Dropped", "Flowers", "HousePlant", "Statue")
_COLORFUL = (
    *("AlarmClock", "Bowl_Fruit", "CD", "Cloth_Dropped", "Footstool", "HandTowel", "RoomDecor"),
    *("ShowerCurtain", "TennisRacket", "TissueBox", "Vase_Open"),
)
RUG_HEIGHT = 0.004
_LEATHERS = ("8a5532", "6b4229", "a06a3c", "4a3a32")
# For a diner who faces +y: how far to the right of the plate, and how far in from it.
_COVER = (("Fork", -0.15, 0), ("ButterKnife", 0.14, 0), ("Spoon", 0.18, 0.01))


class FashionShowroom(Showroom):
    def __init__(self, scheme: Scheme, dice: Dice, is_dark: bool) -> None:
        super().__init__(scheme, dice)
        self._is_dark = is_dark

    def piece(
        self,
        kind: str,
        x: float = 0.0,
        y: float | None = None,
        z: float = 0.0,
        *,
        size: Point | None = None,
        turn: int = 0,
        color: str | None = None,
        variant: int | None = None,
        access: float = 0.0,
        optional: bool = False,
    ) -> Piece:
        dice, own = self.dice, self.scheme.variant
        if kind in _DESIGNED:
            variant = own + 12 * dice.below(5)
        elif kind in ("Chair", "Stool"):
            variant = own
        elif kind == "Rug" and size:
            size = *size[:2], RUG_HEIGHT
        elif kind == "Curtains" and size:
            y, size = 0.071, (size[0], 0.138, size[2])  # with brackets that reach the wall
            variant = own + 12 * (2 + dice.below(3) if self._is_dark else dice.below(2))
        elif kind == "Blinds" and size:
            drop = dice.pick((0.2, 0.35) if self._is_dark else (0, 0.12))
            y, z, size = 0.043, z - drop, (*size[:2], size[2] + drop)
        elif kind in _VARIED and variant is None:
            variant = dice.below(15)
        elif kind in SMALLS:
            variant = 0
        size = size or size_of(kind, variant or 0)
        return super().piece(
            kind,
            x,
            y,
            z,
            size=size,
            turn=turn,
            color=color or (self.accent() if kind in _COLORFUL else None),
            variant=variant,
            access=access,
            optional=optional,
        )

    def upholstery(self) -> str:
        is_leather = FASHIONS[self.scheme.variant] == "Industrial"
        return self.dice.pick(_LEATHERS) if is_leather else super().upholstery()

    def on(
        self,
        parent: Piece,
        kind: str,
        x: float = 0.0,
        y: float = 0.0,
        z: float | None = None,
        size: Point | None = None,
        turn: int = 0,
    ) -> Piece:
        child = super().on(
            parent, "Vase_Open" if kind == "Vase_Flowers" else kind, x, y, z, size, turn
        )
        if child.kind == "Vase_Open":
            self.on(child, "Flowers", z=VASE_FLOOR)
        elif kind == "Bowl_Fruit":
            for left, back in ((0, 0.05), (-0.044, -0.026), (0.044, -0.026)):
                self.on(child, self.dice.pick(("Apple", "Orange")), left, back, 0.006)
        return child

    def sofa(self, width: float, depth: float) -> Piece:
        sofa = super().sofa(width, depth)
        sofa.children[2].x -= 0.06
        del sofa.children[2 + self.dice.below(2) :]
        return sofa

    def armchair(self, x: float = 0.0, y: float | None = None, turn: int = 0) -> Piece:
        chair = super().armchair(x, y, turn)
        chair.children[0].y, chair.children[0].z = -0.03, 0.5
        return chair

    def bed(self, width: float) -> Piece:
        bed = super().bed(width)
        for pillow, cushion in zip(bed.children[::2], bed.children[1::2], strict=True):
            pillow.y, pillow.z, pillow.tilt = -0.78, 0.565, -40
            cushion.y, cushion.z, cushion.tilt = -0.585, 0.575, -50
        return bed

    def dining_set(self, seats_a_side: int) -> list[Piece]:
        """The table is laid for a meal, or else cleared."""
        table, *chairs = super().dining_set(seats_a_side)
        vase, *plates = table.children
        if self.dice.chance(35):
            table.children, plates = [vase], []
        glass = self.dice.pick(("Cup", "WineGlass"))
        for plate in plates:
            facing, turn = (1, 0) if plate.y < 0 else (-1, 180)
            for kind, right, ahead in (*_COVER, (glass, 0.15, 0.165)):
                self.on(table, kind, plate.x + facing * right, plate.y + facing * ahead, turn=turn)
        return [table, *chairs]

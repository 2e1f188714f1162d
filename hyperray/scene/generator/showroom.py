"""Pieces in a house's colours, with the small things that belong on them."""

from collections.abc import Sequence

from hyperray.scene.furniture.catalog import KINDS
from hyperray.scene.furniture.kit import Point, divide
from hyperray.scene.furniture.storage import shelf_heights
from hyperray.scene.generator.dice import Dice
from hyperray.scene.generator.palettes import Scheme
from hyperray.scene.generator.space import Piece

_WALL_GAP = 0.004
# All other things match throughout a house, which also lets them share meshes.
_VARIED = ("ArmChair", "Bed", "Book", "Book_Row", "CoffeeTable", "Pillow", "Rug", "Sofa", "Vase")
_COLORFUL = (
    *("Bed", "Bottle", "Bowl", "Cloth", "CoatRack", "DeskLamp", "DogBed", "Kettle", "Mug"),
    *("Ottoman", "Pot", "Rug", "SoapBottle", "Toaster", "Towel", "Vase", "Vase_Flowers"),
)
ORNAMENTS = ("Vase", "Vase", "HousePlant", "Statue", "Candle", "Bowl", "Book")
_ORNAMENT_SIZES = {"HousePlant": (0.24, 0.24, 0.29), "Book": (0.24, 0.18, 0.09)}


class Showroom:
    def __init__(self, scheme: Scheme, dice: Dice) -> None:
        self.scheme, self.dice = scheme, dice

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
        """Without `y`, its back is against the wall."""
        size = size or KINDS[kind].size
        if variant is None:
            variant = self.dice.below(12) if kind in _VARIED else self.scheme.variant
        if y is None:
            is_hung = kind in KINDS and KINDS[kind].stance == "wall"
            y = size[1] / 2 + (_WALL_GAP if is_hung else 0.02)
        color = color or (self.accent() if kind in _COLORFUL else self.scheme.cabinet)
        return Piece(kind, x, y, z, size, turn, 0, variant, color, access, optional)

    def accent(self) -> str:
        return self.dice.pick(self.scheme.palette.accents)

    def upholstery(self) -> str:
        return self.dice.pick(self.scheme.palette.upholstery)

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
        """Add a child, by default on top."""
        level = (parent.size[2] if z is None else z) + 0.001
        child = self.piece(kind, x, y, level, size=size or _ORNAMENT_SIZES.get(kind), turn=turn)
        parent.children.append(child)
        return child

    def topped(self, parent: Piece, kinds: Sequence[str], y: float = 0.0) -> Piece:
        """With as many of `kinds` spread along its top as there is room for."""
        width = parent.size[0] - 0.06
        count = min(len(kinds), max(int(width / 0.36), 1))
        for kind, (low, high) in zip(
            self.dice.shuffled(kinds[:count]), divide(width, count), strict=False
        ):
            play = max(high - low - 0.36, 0) / 2
            self.on(parent, kind, (low + high) / 2 + self.dice.between(-play, play), y)
        return parent

    def ornaments(self, count: int) -> list[str]:
        return self.dice.shuffled(ORNAMENTS)[:count]

    def lean_pillow(
        self, seat: Piece, x: float, y: float, z: float, size: Point, color: str
    ) -> None:
        """A pillow with its middle at (x, y, z), leaning back."""
        pillow = self.on(seat, "Pillow", x, y, z - size[2] / 2, size, self.dice.below(13) - 6)
        pillow.tilt, pillow.color = -62, color

    def sofa(self, width: float, depth: float) -> Piece:
        sofa = self.piece("Sofa", size=(width, depth, 0.83), color=self.upholstery())
        colors = self.dice.shuffled(self.scheme.palette.accents)
        for index, x in enumerate((0.45 - width / 2, width / 2 - 0.45, width / 2 - 0.82)):
            side = 0.44 - 0.06 * (index // 2)
            self.lean_pillow(
                sofa,
                x,
                0.42 + 0.01 * index - depth / 2,
                0.42 + side / 2,
                (side, side, 0.15),
                colors[index],
            )
        return sofa

    def armchair(self, x: float = 0.0, y: float | None = None, turn: int = 0) -> Piece:
        chair = self.piece(
            "ArmChair", x, y, size=(0.76, 0.8, 0.82), turn=turn, color=self.upholstery()
        )
        self.lean_pillow(chair, 0, 0.01, 0.59, (0.38, 0.32, 0.13), self.accent())
        return chair

    def bed(self, width: float) -> Piece:
        bed = self.piece("Bed", size=(width, 2.1, self.dice.pick((1.0, 1.15))), access=0.55)
        color = self.accent()
        for x in map(sum, divide(width - 0.16, 2 if width > 1.2 else 1)):
            pillow = self.on(bed, "Pillow", x / 2, -0.77, 0.56, (0.64, 0.44, 0.17))
            pillow.tilt, pillow.color, pillow.variant = -35, "f4f1ea", 0
            self.lean_pillow(bed, x * 0.4, -0.55, 0.7, (0.42, 0.36, 0.14), color)
        return bed

    def bookcase(self, width: float, height: float) -> Piece:
        unit = self.piece("ShelvingUnit", size=(width, 0.32, height), access=0.6)
        for level, z in enumerate(shelf_heights(height)):
            side, row = (-1) ** level, self.dice.pick((0.3, 0.45, width - 0.15))
            x = side * (width - row - 0.07) / 2
            self.on(unit, "Book_Row", x, 0.03, z, (row, 0.19, 0.26)).variant %= 3
            if width - row > 0.38:
                kind = self.dice.pick(("Vase", "Book", "Bowl", "Candle", "HousePlant"))
                self.on(unit, kind, -side * (width / 2 - 0.19), 0.01, z)
        return unit

    def plant(self) -> Piece:
        size = self.dice.pick(((0.75, 0.75, 1.65), (0.7, 0.7, 1.3), (0.55, 0.55, 0.88)))
        return self.piece("HousePlant", size=size, variant=self.dice.below(4))

    def pictures(self, width: float, bottom: float) -> list[Piece]:
        """One wide picture, or a row of upright ones, to hang above something."""
        count = self.dice.pick((1, 2, 3) if width > 1.3 else (1, 2) if width > 0.9 else (1,))
        w = round(min(width / count - 0.08, 1.3), 1)
        h = round(w * (0.68 if count == 1 and w > 0.7 else 1.3), 2)
        # Variants five apart share their colours.
        first, size = 5 * self.dice.below(12) + self.scheme.palette.art, (w, 0.03, min(h, 0.88))
        return [
            self.piece(
                "Painting",
                sum(x) / 2,
                z=bottom,
                size=size,
                variant=(first + 5 * i) % 60,
                optional=True,
            )
            for i, x in enumerate(divide((w + 0.1) * count, count))
        ]

    def dining_set(self, seats_a_side: int) -> list[Piece]:
        """A laid table about the origin, and its chairs. With one seat a side it is round."""
        w, d = (1.0, 1.0) if seats_a_side == 1 else (0.2 + 0.6 * seats_a_side, 0.9)
        table = self.piece("DiningTable", 0, 0, size=(w, d, 0.75))
        self.on(table, "Vase_Flowers")
        variant, color, group = self.dice.below(3), self.upholstery(), [table]
        for side, turn in ((-1, 0), (1, 180)):
            for low, high in divide(w - 0.3, seats_a_side):
                x, y = (low + high) / 2, side * (d / 2 + 0.12)
                chair = self.piece("Chair", x, y, turn=turn, variant=variant, color=color)
                group.append(chair)
                self.on(table, "Plate", x, side * (d / 2 - 0.17))
        return group

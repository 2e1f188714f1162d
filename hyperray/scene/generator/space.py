"""One room's free space, and the search for a place where a group of furniture fits."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from hyperray.scene.furniture.catalog import KINDS
from hyperray.scene.furniture.kit import Point, rotation
from hyperray.scene.generator.dice import Dice

Ends = tuple[float, float]
Preference = Literal["middle", "corner", "anywhere"]

_STEP = 0.15
_TOUCH = 1e-4


class Box(NamedTuple):
    x0: float
    x1: float
    y0: float
    y1: float
    z0: float
    z1: float


@dataclass
class Piece:
    """An object in its group's frame, or in its parent's: x along the wall and y out from it."""

    kind: str
    x: float
    y: float
    z: float  # of its underside
    size: Point
    turn: int = 0
    tilt: int = 0
    variant: int = 0
    color: str = "ffffff"
    access: float = 0.0  # floor that must stay free in front of it
    optional: bool = False
    children: list["Piece"] = field(default_factory=list)


class Spot(NamedTuple):
    """A group's origin: `along` one side of the room, and `out` from it."""

    side: int
    along: float
    out: float = 0.0


class Window(NamedTuple):
    side: int
    middle: float
    width: float
    sill: float
    top: float


class Space:
    """Coordinates start at the inner corner of the walls where side 0 begins."""

    def __init__(self, width: float, depth: float, height: float, dice: Dice) -> None:
        self.width, self.depth, self.height, self._dice = width, depth, height, dice
        self.placed: list[tuple[Spot, Piece]] = []
        self.windows: list[Window] = []
        self._solids: list[Box] = []
        self._passages: list[Box] = []
        self._daylight: list[Box] = []
        self._rugs: list[Box] = []

    def length(self, side: int) -> float:
        return self.depth if side % 2 else self.width

    def to_room(self, side: int, x: float, y: float) -> tuple[float, float]:
        w, d = self.width, self.depth
        return ((x, y), (w - y, x), (w - x, d - y), (y, d - x))[side]

    def _box(self, side: int, box: Box) -> Box:
        (x0, y0), (x1, y1) = self.to_room(side, box.x0, box.y0), self.to_room(side, box.x1, box.y1)
        return Box(min(x0, x1), max(x0, x1), min(y0, y1), max(y0, y1), box.z0, box.z1)

    def add_doorway(self, side: int, along: Ends, depth: float) -> None:
        box = Box(along[0] - 0.1, along[1] + 0.1, 0, depth, 0, self.height)
        self._passages.append(self._box(side, box))
        self._rugs.append(self._box(side, box._replace(y1=0.35)))

    def add_window(self, window: Window) -> None:
        half = window.width / 2 + (0.3 if window.sill < 1 else 0.08)
        box = Box(
            window.middle - half, window.middle + half, 0, 0.4, window.sill - 0.035, self.height
        )
        self.windows.append(window)
        self._daylight.append(self._box(window.side, box))

    def free_stretches(self, side: int, depth: float, heights: Ends) -> list[Ends]:
        """Where something `depth` deep could stand or hang along a side."""
        length = self.length(side)
        strip = self._box(side, Box(0, length, 0, depth, *heights))
        taken = []
        for box in (*self._solids, *self._passages, *self._daylight):
            if _hits(strip, [box]):
                low, high = (box.y0, box.y1) if side % 2 else (box.x0, box.x1)
                taken.append((low, high) if side < 2 else (length - high, length - low))
        stretches, start = [], 0.0
        for low, high in (*sorted(taken), (length, length)):
            if low > start:
                stretches.append((start, low))
            start = max(start, high)
        return stretches

    def _boxes(self, spot: Spot, piece: Piece, shape: tuple[Box, Box | None]) -> list[Box]:
        return [
            self._box(
                spot.side,
                Box(
                    b.x0 + spot.along,
                    b.x1 + spot.along,
                    b.y0 + spot.out,
                    b.y1 + spot.out,
                    b.z0,
                    b.z1,
                ),
            )
            for b in shape
            if b
        ]

    def _fits(self, piece: Piece, boxes: list[Box]) -> bool:
        for box in boxes:
            if min(box.x0, box.y0, self.width - box.x1, self.depth - box.y1) < -_TOUCH:
                return False
        if piece.kind == "Rug":
            return not _hits(boxes[0], self._rugs)
        dresses_window = piece.kind in ("Curtains", "Blinds")
        return not (
            boxes[0].z1 > self.height
            or _hits(boxes[0], self._passages)
            or any(_hits(box, self._solids) for box in boxes)
            or (not dresses_window and _hits(boxes[0], self._daylight))
        )

    def _fitting(
        self, spot: Spot, group: Sequence[Piece], shapes: Sequence[tuple[Box, Box | None]]
    ) -> list[tuple[Piece, list[Box]]]:
        fitting = []
        for piece, shape in zip(group, shapes, strict=True):
            boxes = self._boxes(spot, piece, shape)
            if self._fits(piece, boxes):
                fitting.append((piece, boxes))
            elif not piece.optional:
                return []
        return fitting

    def put(self, spot: Spot, *group: Piece) -> bool:
        """Add a group here, without those of its optional pieces that do not fit."""
        fitting = self._fitting(spot, group, list(map(_shape, group)))
        for piece, (body, *access) in fitting:
            self.placed.append((spot, piece))
            (self._rugs if piece.kind == "Rug" else self._solids).append(body)
            self._passages += access
        return bool(fitting)

    def place(
        self,
        *group: Piece,
        prefer: Preference = "middle",
        sides: Iterable[int] = range(4),
        outs: Sequence[float] | None = (0.0,),
    ) -> Spot | None:
        """Add a group where most of it fits: against a wall, or in the open if `outs` is None."""
        shapes = list(map(_shape, group))
        needed = [
            shape[0] for piece, shape in zip(group, shapes, strict=True) if not piece.optional
        ]
        left, right = min(box.x0 for box in needed) - 0.02, max(box.x1 for box in needed) + 0.02
        best, best_score = None, float("-inf")
        for side in sides:
            length, across, luck = (
                self.length(side),
                self.length(side + 1),
                self._dice.between(0, 0.3),
            )
            slack = length - right + left
            steps = 2 * int(slack / (2 * _STEP)) + 2
            offsets = outs or [across / 2 + shift for shift in (0, -0.25, 0.25, -0.5, 0.5)]
            for step in range(steps + 1 if slack >= 0 else 0):
                off_middle = abs(step / steps - 0.5)
                liking = {"middle": -off_middle, "corner": 3 * off_middle}.get(prefer)
                liking = luck + (self._dice.between(0, 1) if liking is None else liking)
                for rank, out in enumerate(offsets):
                    spot = Spot(side, slack * step / steps - left, out)
                    score = liking - 0.05 * rank
                    if score + len(group) > best_score:
                        count = len(self._fitting(spot, group, shapes))
                        if count and score + count > best_score:
                            best, best_score = spot, score + count
        if best:
            self.put(best, *group)
        return best


def _shape(piece: Piece) -> tuple[Box, Box | None]:
    """The box around a piece and what it carries, and the floor it needs in front."""
    (cos, _, _), (sin, _, _), _ = rotation(piece.turn).tolist()
    w, d, h = piece.size
    x, y = (abs(cos) * w + abs(sin) * d) / 2, (abs(sin) * w + abs(cos) * d) / 2
    # Small things may stand in front of a window, but not a screen.
    top = max([h] + [child.z + child.size[2] for child in piece.children if child.size[0] > 0.5])
    body = Box(piece.x - x, piece.x + x, piece.y - y, piece.y + y, piece.z, piece.z + top)
    if not piece.access:
        return body, None
    near = body.y1 if cos > 0 else body.y0 - piece.access
    height = 1.4 if KINDS[piece.kind].stance != "wall" else body.z1
    return body, Box(body.x0, body.x1, near, near + piece.access, piece.z, height)


def _hits(box: Box, others: Sequence[Box]) -> bool:
    x0, y0, z0 = box.x0 + _TOUCH, box.y0 + _TOUCH, box.z0 + _TOUCH
    x1, y1, z1 = box.x1 - _TOUCH, box.y1 - _TOUCH, box.z1 - _TOUCH
    return any(
        a0 < x1 and x0 < a1 and b0 < y1 and y0 < b1 and c0 < z1 and z0 < c1
        for a0, a1, b0, b1, c0, c1 in others
    )

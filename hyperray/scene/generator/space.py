"""One room's free space, and the search for a place where a group of furniture fits."""

import itertools
import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from hyperray.scene.furniture.kit import Point, rotation
from hyperray.scene.generator.dice import Dice

Ends = tuple[float, float]
Preference = Literal["middle", "corner", "anywhere"]

# From and to, along x, y and z.
Box = tuple[float, float, float, float, float, float]

_GAP = 0.04
_MARGIN = 0.0015
_TOUCH = 1e-4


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
    power: float = 0.0  # the light that a lamp gives, in version 2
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
        self.bare_windows: list[Window] = []
        self.doorways: list[tuple[int, Ends]] = []
        self._solids: list[Box] = []
        self._passages: list[Box] = []
        self._daylight: list[Box] = []
        self._rugs: list[Box] = []

    def length(self, side: int) -> float:
        return self.depth if side % 2 else self.width

    def to_room(self, side: int, x: float, y: float) -> tuple[float, float]:
        w, d = self.width, self.depth
        return ((x, y), (w - y, x), (w - x, d - y), (y, d - x))[side]

    def _box(self, spot: Spot, box: Box) -> Box:
        """A box of the group at `spot`, in the room's frame."""
        x0, y0 = self.to_room(spot.side, spot.along + box[0], spot.out + box[2])
        x1, y1 = self.to_room(spot.side, spot.along + box[1], spot.out + box[3])
        return min(x0, x1), max(x0, x1), min(y0, y1), max(y0, y1), box[4], box[5]

    def add_doorway(self, side: int, along: Ends, depth: float) -> None:
        self.doorways.append((side, along))
        for boxes, reach in ((self._passages, depth), (self._rugs, 0.35)):
            box = along[0] - 0.055, along[1] + 0.055, 0, reach, 0, self.height
            boxes.append(self._box(Spot(side, 0), box))

    def add_window(self, window: Window) -> None:
        half = window.width / 2 + (0.3 if window.sill < 1 else 0.08)  # with room for curtains
        box = -half, half, 0, 0.4, window.sill - 0.035, self.height
        self.bare_windows.append(window)
        self._daylight.append(self._box(Spot(window.side, window.middle), box))

    def _seen_from(self, side: int, boxes: Iterable[Box]) -> list[Box]:
        """Boxes of the room in a side's frame."""
        w, d = self.width, self.depth
        return [
            (
                (x0, x1, y0, y1, z0, z1),
                (y0, y1, w - x1, w - x0, z0, z1),
                (w - x1, w - x0, d - y1, d - y0, z0, z1),
                (d - y1, d - y0, x0, x1, z0, z1),
            )[side]
            for x0, x1, y0, y1, z0, z1 in boxes
        ]

    def free_stretches(
        self, side: int, depth: float, heights: Ends, berth: float = 0.0
    ) -> list[Ends]:
        """Where something `depth` deep could go along a side, with no furniture within `berth`."""
        length = self.length(side)
        obstacles = self._seen_from(side, (*self._passages, *self._daylight))
        taken = _blocked((0, 0, 0, depth, *heights), 0, obstacles)
        taken += _blocked(
            (0, 0, 0, depth + berth, *heights), 0, self._seen_from(side, self._solids)
        )
        stretches, start = [], 0.0
        for low, high in (*sorted(taken), (length, length)):
            if low > start:
                stretches.append((start, low))
            start = max(start, high)
        return stretches

    def _bans(self, side: int, out: float, piece: Piece) -> list[Ends]:
        """Where along a side the origin of this piece's group cannot be."""
        body, access = outline(piece)
        solids = [] if piece.kind == "Rug" else self._solids
        others = self._rugs if piece.kind == "Rug" else self._passages
        if piece.kind not in ("Rug", "Curtains", "Blinds"):
            others = others + self._daylight
        bans = []
        for box, obstacles in ((body, solids + others), (access, solids)):
            if box:
                x0, x1, y0, y1, _, top = box
                if min(y0 + out, self.length(side + 1) - y1 - out, self.height - top) < -_TOUCH:
                    return [(-math.inf, math.inf)]
                bans += [(-math.inf, _MARGIN - x0), (self.length(side) - x1 - _MARGIN, math.inf)]
                bans += _blocked(box, out, self._seen_from(side, obstacles))
        return bans

    def box_of(self, spot: Spot, piece: Piece) -> Box:
        return self._box(spot, outline(piece)[0])

    def put(self, spot: Spot, *group: Piece) -> bool:
        """Add a group here, without those of its optional pieces that do not fit."""
        fits = [_allows(self._bans(spot.side, spot.out, piece), spot.along) for piece in group]
        if not any(fits) or not all(
            fit or piece.optional for fit, piece in zip(fits, group, strict=True)
        ):
            return False
        for piece in itertools.compress(group, fits):
            body, access = outline(piece)
            self.placed.append((spot, piece))
            (self._rugs if piece.kind == "Rug" else self._solids).append(self._box(spot, body))
            self._passages += [self._box(spot, access)] if access else []
        return True

    def place(
        self,
        *group: Piece,
        prefer: Preference = "middle",
        sides: Iterable[int] = range(4),
        outs: Sequence[float] | None = (0.0,),
    ) -> Spot | None:
        """Add a group where most of it fits: against a wall, or in the open if `outs` is None."""
        best, best_score = None, -math.inf
        for side in sides:
            length, luck = self.length(side), self._dice.between(0, 0.3)
            centred = [self.length(side + 1) / 2 + shift for shift in (0, -0.25, 0.25, -0.5, 0.5)]
            wanted = {"middle": length / 2, "anywhere": self._dice.between(0, length)}.get(prefer)
            for rank, out in enumerate(outs or centred):
                if luck - 0.1 * rank + sum(piece.optional for piece in group) <= best_score:
                    break
                bans = [ban for p in group if not p.optional for ban in self._bans(side, out, p)]
                if not _places(bans, [wanted or 0.0]):
                    continue
                extras = [self._bans(side, out, piece) for piece in group if piece.optional]
                for along in _places(bans, [wanted or 0.0, *_edges(itertools.chain(*extras))]):
                    miss = min(along, length - along) if wanted is None else abs(along - wanted)
                    score = luck - 0.1 * rank - 0.25 * miss + sum(_allows(b, along) for b in extras)
                    if score > best_score:
                        best, best_score = Spot(side, along, out), score
        if best:
            self.put(best, *group)
        return best


def _blocked(box: Box, out: float, obstacles: Iterable[Box]) -> list[Ends]:
    """The shifts along x at which a box, moved `out` along y, would hit each obstacle."""
    left, right, near, far, bottom, top = box
    near, far, bottom, top = near + out + _TOUCH, far + out - _TOUCH, bottom + _TOUCH, top - _TOUCH
    return [
        (x0 - right, x1 - left)
        for x0, x1, y0, y1, z0, z1 in obstacles
        if y0 < far and near < y1 and z0 < top and bottom < z1
    ]


def _allows(bans: Iterable[Ends], along: float) -> bool:
    return not any(low + _TOUCH < along < high - _TOUCH for low, high in bans)


def _edges(bans: Iterable[Ends]) -> list[float]:
    """The places just outside each ban."""
    return [end for low, high in bans for end in (low - _GAP, high + _GAP) if math.isfinite(end)]


def _places(bans: list[Ends], wishes: list[float]) -> list[float]:
    """The best place is a wished one, or else right next to something that is in the way."""
    return [along for along in (*wishes, *_edges(bans)) if _allows(bans, along)]


def outline(piece: Piece) -> tuple[Box, Box | None]:
    """The box around a piece and what it carries, and the floor it needs in front."""
    (cos, _, _), (sin, _, _), _ = rotation(piece.turn).tolist()
    w, d, h = piece.size
    x, y = (abs(cos) * w + abs(sin) * d) / 2, (abs(sin) * w + abs(cos) * d) / 2
    # Small things may stand in front of a window, but not a screen.
    top = max([h] + [child.z + child.size[2] for child in piece.children if child.size[0] > 0.5])
    x0, x1, y0, y1 = piece.x - x, piece.x + x, piece.y - y, piece.y + y
    near = y1 if cos > 0 else y0 - piece.access
    access = (x0, x1, near, near + piece.access, 0.0, 1.4) if piece.access else None
    return (x0, x1, y0, y1, piece.z, piece.z + top), access

"""Walls, doors and windows for a floor plan."""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from hyperray.scene.generator.dice import Dice
from hyperray.scene.generator.layout import DOOR_CELLS, Plot, owners_of, views
from hyperray.scene.generator.space import Space, Window
from hyperray.scene.procthor.house import HALF_WALL

_PUBLIC = ("LivingRoom", "Kitchen", "DiningRoom", "Hallway")
_DOOR_WIDTH, _DOOR_HEIGHT = 0.98, 2.1
_WINDOW_TOP = 2.2
# How many windows a room wants, their greatest width, and the heights of their sills.
Glazing = dict[str, tuple[int, float, tuple[float, ...]]]
WINDOWS: Glazing = {
    "LivingRoom": (2, 2.3, (0.5, 0.88)),
    "DiningRoom": (2, 1.8, (0.5, 0.88)),
    "Bedroom": (1, 1.6, (0.88,)),
    "Office": (1, 1.6, (0.88,)),
    "Kitchen": (1, 1.3, (1.05,)),
    "Bathroom": (1, 0.8, (1.35,)),
    "Laundry": (1, 0.8, (1.35,)),
    "Hallway": (1, 0.9, (0.88,)),
}


class Hole(NamedTuple):
    """From `low` to `high` metres along its stretch."""

    asset: str
    low: float
    high: float
    bottom: float
    top: float


@dataclass(eq=False)
class Stretch:
    """The part of a room's side that has one neighbour, or none. `low` and `high` are cells."""

    plot: Plot
    side: int
    low: int
    high: int
    neighbour: Plot | None
    view: int  # how many of its cells look out on open ground
    empty: bool = False
    holes: list[Hole] = field(default_factory=list)

    @property
    def cells(self) -> int:
        return self.high - self.low


class Structure:
    def __init__(
        self,
        plots: Sequence[Plot],
        cell: float,
        spaces: dict[Plot, Space],
        windows: Glazing,
        dice: Dice,
    ) -> None:
        self._cell, self._spaces, self._dice = cell, spaces, dice
        self.stretches: list[Stretch] = []
        owners = owners_of(plots)
        for plot, side in itertools.product(plots, range(4)):
            view, low = views(plot, side, owners), 0
            for neighbour, cells in itertools.groupby(map(owners.get, plot.beyond(side, 1))):
                high = low + len(list(cells))
                self.stretches.append(
                    Stretch(plot, side, low, high, neighbour, sum(view[low:high]))
                )
                low = high
        for stretch in self.stretches:
            self._connect(stretch, plots)
        self._add_front_door()
        for plot in plots:
            self._add_windows(plot, *windows[plot.kind])

    def twin(self, stretch: Stretch) -> Stretch:
        """The other side of a shared wall."""
        rooms = stretch.neighbour, stretch.plot
        return next(other for other in self.stretches if (other.plot, other.neighbour) == rooms)

    def _connect(self, stretch: Stretch, plots: Sequence[Plot]) -> None:
        plot, other, dice = stretch.plot, stretch.neighbour, self._dice
        if other is None or plots.index(other) < plots.index(plot) or stretch.cells < DOOR_CELLS:
            return
        is_public = plot.kind in _PUBLIC and other.kind in _PUBLIC
        if other.parent is not plot and not (is_public and dice.chance(50)):
            return
        length = stretch.cells * self._cell
        if not is_public:
            self._add_door(stretch, "Doorway", _DOOR_WIDTH)
        elif "Hallway" in (plot.kind, other.kind) or length < 2.8:
            self._add_door(stretch, "Doorframe", 1.15)
        elif other.kind == "Kitchen" and dice.chance(40):
            stretch.empty = self.twin(stretch).empty = True
            self._keep_clear(stretch, 0, length, 0.6)
        else:
            self._add_door(stretch, "Doorframe_Double", 1.7)

    def _add_door(self, stretch: Stretch, asset: str, width: float) -> None:
        """Toward the nearer corner of the room, which leaves the longest wall for furniture."""
        length = stretch.cells * self._cell
        lean = stretch.low + stretch.high - stretch.plot.length(stretch.side)
        margin = min(0.25 if width < 1.5 else 0.75, (length - width) / 2)
        is_first = lean < 0 or (lean == 0 and self._dice.chance(50))
        low = margin if is_first else length - margin - width
        stretch.holes.append(Hole(asset, low, low + width, 0, _DOOR_HEIGHT))
        self._keep_clear(stretch, low, low + width, 1.05 if asset == "Doorway" else 0.85)

    def _keep_clear(self, stretch: Stretch, low: float, high: float, depth: float) -> None:
        length = stretch.cells * self._cell
        faces = [(stretch, low, high)]
        if stretch.neighbour:
            faces.append((self.twin(stretch), length - high, length - low))
        for face, start, end in faces:
            offset = face.low * self._cell - HALF_WALL
            self._spaces[face.plot].add_doorway(face.side, (offset + start, offset + end), depth)

    def _add_front_door(self) -> None:
        outer = [s for s in self.stretches if not s.neighbour and s.cells >= DOOR_CELLS]
        order = ("Hallway", "LivingRoom")

        def unsuitability(stretch: Stretch) -> tuple[bool, int, int]:
            kind = stretch.plot.kind
            return stretch.view < 2, order.index(kind) if kind in order else 2, stretch.cells

        self._add_door(min(self._dice.shuffled(outer), key=unsuitability), "Doorway", _DOOR_WIDTH)

    def _add_windows(self, plot: Plot, count: int, widest: float, sills: Sequence[float]) -> None:
        space, sill = self._spaces[plot], self._dice.pick(sills)
        outer = self._dice.shuffled(s for s in self.stretches if s.plot is plot and s.view > 1)
        # The longest wall of a living room is better used for its sofa.
        outer.sort(key=lambda stretch: (stretch.view < min(stretch.cells, 4), stretch.cells > 8))
        for stretch in outer:
            start, end = (cells * self._cell - HALF_WALL for cells in (stretch.low, stretch.high))
            gaps = space.free_stretches(stretch.side, 0.1, (sill, _WINDOW_TOP))
            gaps = [(max(low, start), min(high, end)) for low, high in gaps]
            low, high = max(gaps, key=lambda gap: gap[1] - gap[0], default=(0, 0))
            width, middle = min(widest, int((high - low - 0.75) * 10) / 10), (low + high) / 2
            if width >= 0.7 and len(space.bare_windows) < count:
                space.add_window(Window(stretch.side, middle, width, sill, _WINDOW_TOP))
                first = middle - start - width / 2
                stretch.holes.append(Hole("Window", first, first + width, sill, _WINDOW_TOP))

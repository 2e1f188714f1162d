"""A floor plan: rectangular rooms on a grid, each added against one that it opens onto."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product
from typing import NamedTuple

from hyperray.scene.generator.dice import Dice

# Cells that two rooms must share for a door to fit between them.
DOOR_CELLS = 3
# The way along each side of a room, counter-clockwise from the south one. Inward is the next.
DIRECTIONS = ((1, 0), (0, 1), (-1, 0), (0, -1))


class _Needs(NamedTuple):
    widths: tuple[int, ...]
    lengths: tuple[int, ...]
    parents: tuple[str, ...]  # best first
    daylight: int  # cells of outer wall with a view


_NEEDS = {
    "LivingRoom": _Needs((7, 7, 8), (9, 10, 11), (), 9),
    "Kitchen": _Needs((6, 7), (6, 7, 8), ("LivingRoom",), 4),
    "DiningRoom": _Needs((6, 7), (7, 8), ("Kitchen", "LivingRoom"), 4),
    "Hallway": _Needs((3,), (8, 10, 12), ("LivingRoom",), 0),
    "Bedroom": _Needs((6, 7), (7, 8), ("Hallway", "LivingRoom"), 4),
    "Office": _Needs((5, 6), (6, 7), ("Hallway", "LivingRoom"), 4),
    "Bathroom": _Needs((4, 5), (6,), ("Hallway", "Bedroom"), 0),
    "Laundry": _Needs((4,), (4, 5), ("Kitchen", "Hallway"), 0),
}
_ROOM_COUNTS = (1, 2, 2, 3, 3, 3, 4, 4, 4, 4, 4, 4, 4, 5, 5, 5, 5, 6, 6, 7, 8, 9, 10)


@dataclass(frozen=True, eq=False)
class Plot:
    """A room's cells: from (x0, y0) up to but without (x1, y1)."""

    kind: str
    x0: int
    y0: int
    x1: int
    y1: int
    parent: "Plot | None" = None

    def corner(self, side: int) -> tuple[int, int]:
        """Where a side starts."""
        return ((self.x0, self.y0), (self.x1, self.y0), (self.x1, self.y1), (self.x0, self.y1))[
            side
        ]

    def length(self, side: int) -> int:
        return self.y1 - self.y0 if side % 2 else self.x1 - self.x0

    def beyond(self, side: int, steps: int) -> list[tuple[int, int]]:
        """The row of cells that lies `steps` outside a side, in that side's direction."""
        (x, y), (dx, dy) = self.corner(side), DIRECTIONS[side]
        x, y = x - (side in (1, 2)) + dy * steps, y - (side in (2, 3)) - dx * steps
        return [(x + dx * step, y + dy * step) for step in range(self.length(side))]

    def overlap(self, other: "Plot") -> tuple[int, int]:
        """Cells in common along x and along y; negative for a gap."""
        return (
            min(self.x1, other.x1) - max(self.x0, other.x0),
            min(self.y1, other.y1) - max(self.y0, other.y0),
        )


Owners = dict[tuple[int, int], Plot]


def owners_of(plots: Sequence[Plot]) -> Owners:
    return {(x, y): p for p in plots for x in range(p.x0, p.x1) for y in range(p.y0, p.y1)}


def views(plot: Plot, side: int, owners: Owners) -> list[bool]:
    """For each cell along a side, whether it looks out on open ground."""
    rows = zip(*(plot.beyond(side, steps) for steps in (1, 2, 4)), strict=True)
    return [not any(cell in owners for cell in cells) for cells in rows]


def lay_out(dice: Dice, room_count: int | None = None) -> list[Plot]:
    plots: list[Plot] = []
    for kind in _programme(dice, room_count or dice.pick(_ROOM_COUNTS)):
        size = dice.pick(_NEEDS[kind].widths), dice.pick(_NEEDS[kind].lengths)
        width, depth = dice.shuffled(size)
        plots.append(
            _best_place(kind, size, plots, dice) if plots else Plot(kind, 0, 0, width, depth)
        )
    return plots


def _best_place(kind: str, size: tuple[int, int], plots: Sequence[Plot], dice: Dice) -> Plot:
    """The least awkward place that leaves every room its daylight, if there is one."""
    suitable = [plot for plot in plots if plot.kind in _NEEDS[kind].parents]
    for parents in (suitable, [plot for plot in plots if plot.kind not in ("Bathroom", "Laundry")]):
        options = _places(kind, size, parents, plots)
        options.sort(key=lambda plot: _awkwardness(plot, plots) + dice.below(4))
        for option in options:
            if _has_daylight([*plots, option]):
                return option
    # Bathrooms come last and are small, so some other room always has a wall to spare.
    return options[0]


def _programme(dice: Dice, count: int) -> list[str]:
    basics = ["LivingRoom", "Kitchen", "Bedroom", "Bathroom"]
    if count == 2:
        return ["LivingRoom", dice.pick(basics[1:3])]
    spare = dice.shuffled(["Bedroom", "DiningRoom", "Office"])
    spare += dice.shuffled(["Bathroom", "Bedroom", "Laundry"])
    hall = ["Hallway"] if count > 5 else []
    return sorted((basics + hall + spare)[:count], key=list(_NEEDS).index)


def _places(
    kind: str, size: tuple[int, int], parents: Sequence[Plot], plots: Sequence[Plot]
) -> list[Plot]:
    places = []
    taken = [(p.x0, p.x1, p.y0, p.y1) for p in plots]
    for w, d in dict.fromkeys((size, size[::-1])):
        # Lining up with a wall that is already there keeps the outline simple.
        xs = sorted({x for p in plots for x in (p.x0, p.x1, p.x0 - w, p.x1 - w)})
        ys = sorted({y for p in plots for y in (p.y0, p.y1, p.y0 - d, p.y1 - d)})
        for p in parents:
            along_x = [x for x in xs if p.x0 + DOOR_CELLS - w <= x <= p.x1 - DOOR_CELLS]
            along_y = [y for y in ys if p.y0 + DOOR_CELLS - d <= y <= p.y1 - DOOR_CELLS]
            corners = [*product(along_x, (p.y0 - d, p.y1)), *product((p.x0 - w, p.x1), along_y)]
            places += [
                Plot(kind, x, y, x + w, y + d, p)
                for x, y in corners
                if not any(x0 - w < x < x1 and y0 - d < y < y1 for x0, x1, y0, y1 in taken)
            ]
    return places


def _awkwardness(plot: Plot, plots: Sequence[Plot]) -> int:
    """Low for a room that opens onto the right one, and makes the house compact."""
    assert plot.parent
    parents = _NEEDS[plot.kind].parents
    score = 9 * parents.index(plot.parent.kind) if plot.parent.kind in parents else 100
    for other in plots:
        across, along = sorted(plot.overlap(other))
        if along > 0:
            score += -along if across == 0 else 12 * (across >= -2)
    return score


def _has_daylight(plots: Sequence[Plot]) -> bool:
    owners = owners_of(plots)
    return all(
        sum(sum(views(plot, side, owners)) for side in range(4)) >= _NEEDS[plot.kind].daylight
        for plot in plots
        if min(plot.overlap(plots[-1])) > -4  # only the newest room's neighbours can have lost it
    )

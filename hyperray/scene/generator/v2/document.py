"""Puts a house of version 2 together."""

from collections.abc import Iterator

from hyperray.scene.furniture.kit import Point
from hyperray.scene.furniture.v2.kit import FASHIONS
from hyperray.scene.generator.dice import Dice
from hyperray.scene.generator.document import Draft, Json, color_entry, light_entry
from hyperray.scene.generator.layout import Plot
from hyperray.scene.generator.palettes import PALETTES, Scheme
from hyperray.scene.generator.space import Piece, Spot
from hyperray.scene.generator.structure import Glazing
from hyperray.scene.generator.v2.clutter import add_clutter
from hyperray.scene.generator.v2.hours import Hour
from hyperray.scene.generator.v2.lamps import add_lamps
from hyperray.scene.generator.v2.rooms import furnish
from hyperray.scene.generator.v2.showroom import FashionShowroom

# Which of PALETTES suit each fashion.
_COLORS = {
    "Nordic": (0, 3, 4, 7),
    "Classic": (1, 2, 5),
    "Industrial": (1, 6),
    "Modern": (0, 3, 4, 6),
}
_WINDOWS: Glazing = {
    "LivingRoom": (2, 2.4, (0.5, 0.88, 0.88)),
    "DiningRoom": (2, 2.2, (0.35, 0.88)),
    "Bedroom": (1, 2.0, (0.88,)),
    "Office": (1, 2.0, (0.88,)),
    "Kitchen": (1, 1.6, (1.05,)),
    "Bathroom": (1, 1.0, (1.35,)),
    "Laundry": (1, 1.0, (1.35,)),
    "Hallway": (1, 1.0, (0.88,)),
}
_LAMP_COLORS = ("ffe0c0", "ffe6cc", "ffeedd")
_FILL_HEIGHT = 1.7


class LivedInDraft(Draft):
    _windows = _WINDOWS

    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        dice = Dice(seed, "life")
        variant = dice.below(12)
        palette = PALETTES[dice.pick(_COLORS[FASHIONS[variant]])]
        wood, floor, cabinet = map(dice.pick, (palette.woods, palette.floors, palette.cabinets))
        self._scheme = Scheme(palette, wood, floor, cabinet, variant)
        self._door_color = dice.pick(("f2f0ea", "f2f0ea", cabinet, wood))
        self._lamp_color, self._untidiness = dice.pick(_LAMP_COLORS), 55 + dice.below(46)
        sides = [window.side for window in self._spaces[self.plots[0]].bare_windows] or [0]
        self._hour = Hour.roll(dice, _bearing(dice.pick(sides)))

        metadata = {"schema": "1.0.0", "generator": "hyperray", "version": 2, "seed": seed}
        self._document["metadata"] = metadata | {"style": FASHIONS[variant]}
        self._fills: list[Json] = []
        self._settings |= {"daylight": self._hour._asdict(), "lights": self._fills}
        del self._settings["skyboxId"]

    def _furnish(self, plot: Plot, dice: Dice) -> Spot | None:
        space, is_dark = self._spaces[plot], self._hour.is_dark
        shop = FashionShowroom(self._scheme, dice, is_dark)
        is_sunny = any(self._hour.shines_from(_bearing(each.side)) for each in space.bare_windows)
        focus = furnish(plot.kind, space, shop)
        add_clutter(plot.kind, space, shop, self._untidiness)
        add_lamps(space, shop, is_sunny, is_dark)

        (x0, y0), (x1, y1) = self._at(plot, 0, 0), self._at(plot, 2, 0)
        middle, throw = ((x0 + x1) / 2, (y0 + y1) / 2, _FILL_HEIGHT), min(x1 - x0, y1 - y0) / 2
        strength = (1.2 if is_dark else 0.9) * min(throw * throw, 2.2)
        name, color = f"fill_{self._number(plot)}", self._lamp_color if is_dark else "fff8f0"
        self._fills.append(light_entry(name, "point", middle, color, strength))
        return focus

    def _object(self, piece: Piece, origin: Point, turn: int, ids: Iterator[str]) -> Json:
        light = {"light": {"power": piece.power, "rgb": color_entry(self._lamp_color)}}
        return super()._object(piece, origin, turn, ids) | (light if piece.power else {})


def _bearing(side: int) -> int:
    """The way that a window in this side of a room looks."""
    return 180 - 90 * side

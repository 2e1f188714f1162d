"""The hour and the weather."""

from typing import NamedTuple

from hyperray.scene.generator.dice import Dice

# A sky, its share of houses in percent, and the hours at which it is seen.
_SKIES = (
    ("clear", 68, (6.8, 19.2)),
    ("overcast", 10, (9.0, 17.0)),
    ("dusk", 11, (19.6, 20.2)),
    ("night", 11, (22.0, 28.0)),
)
_NOON, _HALF_DAY, _NOON_ELEVATION = 13, 7, 42


class Hour(NamedTuple):
    hour: float
    sky: str
    azimuth: int
    elevation: int  # of the sun or, at night, of the moon

    @classmethod
    def roll(cls, dice: Dice, outlook: int) -> "Hour":
        """The house is turned so that the sun is within 55° of the bearing `outlook`."""
        sky, _, hours = dice.pick([row for row in _SKIES for _ in range(row[1])])
        hour = round(dice.between(*hours), 1)
        late = (hour - _NOON - 12 * (sky == "night")) / _HALF_DAY
        azimuth = (outlook + dice.pick((-1, 1)) * (15 + dice.below(41))) % 360
        return cls(round(hour % 24, 1), sky, azimuth, round(_NOON_ELEVATION * (1 - late * late)))

    @property
    def is_dark(self) -> bool:
        return self.sky in ("dusk", "night")

    def shines_from(self, bearing: int) -> bool:
        return self.sky == "clear" and abs((self.azimuth - bearing + 180) % 360 - 180) <= 60

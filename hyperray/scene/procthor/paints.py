"""Turns the name of a ProcTHOR material, such as "DarkWoodFloors", into a procedural finish."""

import functools
import re
import unicodedata
import zlib

from hyperray.scene.fields import Rgb
from hyperray.scene.furniture.finishes import Finish, linear, mixed, textured
from hyperray.scene.procthor.house import Paint

WOODS = ("c9a273", "a9784c", "7d5638", "dcc29b", "b98a5a", "94643f")
_PLASTERS = ("ece7dc", "e4dccb", "dcdcd6", "efece6")

# The first match wins: a pattern, and its usual colours.
_PATTERNS = {
    "herringbone|parquet|cross|hatch": ("herringbone", WOODS),
    "carpet|fabric": ("carpet", ("c4b9a6", "a9abad")),
    "stripe": ("stripes", _PLASTERS),
    "trellis": ("trellis", _PLASTERS),
    "floral|wallpaper": ("sprigs", _PLASTERS),
    "drywall|plaster": ("plaster", _PLASTERS),
    "board|panel|beam": ("boards", _PLASTERS),
    "brick": ("brick", ("b9755c", "c4977a")),
    "subway": ("subway", ("f0efe9",)),
    "checker": ("checker", ("ece9e0",)),
    "mosaic|small.*tile|hex|glass|shard": ("mosaic", ("cfdde0", "e6e2d6")),
    "tile|kitchen|porcelain": ("tiles", ("e2dccf", "cfd2d2", "d9c7ad")),
    "marble": ("marble", ("ebe8e1",)),
    "granite|countertop": ("granite", ("a9a6a2",)),
    "concrete": ("concrete", ("b9b7b1",)),
    "wood|plank|floor|cabinet|wicker": ("planks", WOODS),
    "": ("plaster", _PLASTERS),
}
# A word's colour on a wall, and on wood.
_HUES = {
    "whi[tl]e": ("f1efe9", "e6ddcd"),
    "cream|eggshell": ("ece3cd", "dfcba6"),
    "beige|sand|tan\\b|tan\\d": ("d9c7a8", "c9a97e"),
    "gr[ae]y": ("b4b6b6", "a39d94"),
    "black": ("46474a", "3d342e"),
    "brown": ("a4846a", "86603f"),
    "pink|rose": ("e0bcb4", "c99a86"),
    "orange": ("e0a671", "c5864a"),
    "yellow": ("ebd793", "d6b671"),
    "green": ("a5bb9c", "8a9572"),
    "turquoise|robin": ("9ccbc6", "9cbdb6"),
    "blue": ("9fb9d2", "7f93a6"),
    "red": ("b86a5a", "96543a"),
    "dark": ("6f6c69", "6b4a33"),
    "light|pale": ("eeebe3", "dcc29b"),
    "medium": ("c9c3b6", "b08254"),
}


def pick(name: str, count: int) -> int:
    """A choice below `count` that depends only on `name`."""
    return zlib.crc32(unicodedata.normalize("NFC", name).encode(errors="replace")) % count


@functools.lru_cache(maxsize=256)
def pattern_and_color(paint: Paint) -> tuple[str, Rgb]:
    name = paint.name[:100].lower()
    pattern, usual = next(value for words, value in _PATTERNS.items() if re.search(words, name))
    named = (hues[usual is WOODS] for words, hues in _HUES.items() if re.search(words, name))
    return pattern, paint.color or linear(next(named, usual[pick(name, len(usual))]))


def finish_of(paint: Paint) -> Finish:
    return textured(*pattern_and_color(paint))


def ceiling_finish(paint: Paint) -> Finish:
    """Lamps shine downward, so a ceiling with no colour of its own is paler than its name."""
    pattern, color = pattern_and_color(paint)
    return textured(pattern, paint.color or mixed(color, linear("f4f2ec"), 0.5))

"""Houses, blocks of flats, sheds and a church. Each has its front on y = 0, and faces −Y."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from hyperray.scene.furniture.finishes import Finish, linear, plain, textured
from hyperray.scene.landscape import patterns
from hyperray.scene.landscape.chance import Chance
from hyperray.scene.landscape.masonry import Masonry, at_height, rectangle
from hyperray.scene.landscape.meshing import UP
from hyperray.scene.material import Material
from hyperray.scene.mesh import Mesh

_PLASTERS = [
    "e4dfd2",
    "ded3b8",
    "d9c49a",
    "cfd2cc",
    "d6b8a0",
    "c4cdd2",
    "e0d9c8",
    "bfc4a8",
    "cfa98a",
]
_ROOFS = ["9c5a40", "a86a4a", "8a4e3a", "5c5c60", "4a4c52", "7a5546", "b07452"]
_TRIMS = ["3d5a46", "5a4030", "34495e", "7a3a32", "6a7076"]
_FRAME, _STONE, _METAL = plain("e8e6e0"), textured("concrete", "a8a59c"), plain("70747a")
_GLASSES = [plain(color, 0.12) for color in ("27333f", "3a4856", "1f262e", "6f7378")]
_SNOW = "e9edf3"
_STOREY = 2.9


class Building(NamedTuple):
    meshes: tuple[Mesh, ...]
    width: float
    depth: float


class _Builder(Masonry):
    def __init__(self, chance: Chance, season: str, width: float, depth: float) -> None:
        super().__init__()
        self.chance, self.width, self.depth = chance, width, depth
        self.wall = textured("plaster", chance.pick(_PLASTERS), 2)
        if chance.between(0, 1) < 0.25:
            self.wall = textured("brick", chance.pick(["d8b8a8", "f0e0d0", "c0a090"]), 1.3)
        self.trim, roof = plain(chance.pick(_TRIMS)), chance.pick(_ROOFS)
        tiles = Material(linear(roof), specular=0.2, color_texture=patterns.roof_tiles())
        self.tiles, self.deck = Finish(tiles, 2.2), textured("concrete", "77766f", 3)
        if season == "winter":
            self.tiles = self.deck = plain(_SNOW, 1)

    def finished(self) -> Building:
        return Building(self.meshes(), self.width, self.depth)

    def walls(self, height: float, plinth: float = 0.5) -> None:
        self.block(self.wall, self.width, (0, self.depth), (plinth, height))
        self.block(_STONE, self.width + 0.06, (-0.03, self.depth + 0.03), (-0.2, plinth))

    def facades(self, bay: float, sides: int = 4) -> Iterator[tuple[int, list[float]]]:
        """The front, the back and the ends: each as the kit's frame, and its bays' middles."""
        width, depth = self.width, self.depth
        frames = [
            (0, 0, 0),
            (0, depth, 180),
            (width / 2, depth / 2, 90),
            (-width / 2, depth / 2, 270),
        ]
        for side, (x, y, turn) in enumerate(frames[:sides]):
            length = width if side < 2 else depth
            count = max(int(length / bay), 1)
            with self.at((x, y, 0), turn):
                yield side, ((np.arange(count) + 0.5) * (length / count) - length / 2).tolist()

    def window(self, x: float, sill: float, width: float, height: float) -> None:
        with self.at((x, 0, sill)):
            self.block(_FRAME, width + 0.16, (-0.03, 0), (0, height + 0.08))
            self.block(self.chance.pick(_GLASSES), width, (-0.04, 0), (0.08, height))
            self.block(_FRAME, 0.06, (-0.055, 0), (0, height))
            self.block(_STONE, width + 0.3, (-0.12, 0), (-0.06, 0))

    def door(self, x: float, width: float = 1.05) -> None:
        with self.at((x, 0, 0)):
            self.block(_FRAME, width + 0.24, (-0.05, 0), (0, 2.45))
            self.block(self.trim, width, (-0.07, 0), (0.3, 2.33))
            self.block(_STONE, width + 0.6, (-0.6, 0), (0, 0.3))
            self.block(_METAL, width + 0.8, (-0.8, 0), (2.55, 2.63))

    def roof(self, eaves: float, slope: float, hip: float = 0, overhang: float = 0.45) -> float:
        """Its ridge runs along X, and is `hip` shorter at each end. Returns the ridge's height."""
        x, y = self.width / 2, self.depth / 2
        ridge, low = eaves + slope * y, eaves - slope * overhang
        if hip:
            rim = rectangle(x + overhang, y + overhang, 0, y)
            self.slab(_FRAME, rim, low, low + 0.15)
            top = at_height(rectangle(x - hip, 0, 0, y), ridge + 0.15)
            self.solid(self.tiles, at_height(rim, low + 0.15), top)
            return ridge
        gable = np.array([(x, 0, eaves), (x, 2 * y, eaves), (x, y, ridge)])
        self.solid(self.wall, gable, gable * (-1, 1, 1))
        x += 0.7 * overhang - 0.15
        for edge in (-overhang, 2 * y + overhang):
            sheet = np.array([(-x, edge, low), (x, edge, low), (x, y, ridge), (-x, y, ridge)])
            self.solid(_FRAME, sheet + 0.005 * UP, sheet + 0.1 * UP)
            self.solid(self.tiles, sheet + 0.1 * UP, sheet + 0.2 * UP)
            self.rod(_METAL, 0.07, (-x, edge, low + 0.02), (x, edge, low + 0.02))
        return ridge

    def chimney(self, ridge: float) -> None:
        x = self.chance.between(-0.25, 0.25) * self.width
        with self.at((x, self.depth / 2 + 0.9, ridge)):
            self.block(textured("brick", "d0b0a0"), 0.7, 0.5, (-1.6, 0.8))
            self.block(_STONE, 0.85, 0.65, (0.8, 0.9))

    def on_roof(self, eaves: float, slope: float, kind: str, places: list[float]) -> None:
        """A dormer or a solar panel at each place along the front slope."""
        for x in places:
            with self.at((x, 1.0, eaves + slope + 0.2)):
                if kind == "dormer":
                    self.block(self.wall, 1.5, (0, 1.4 / slope), (-0.2, 1.4))
                    self.block(self.deck, 1.8, (-0.2, 1.5 / slope), (1.4, 1.5))
                    self.window(0, 0.25, 1.0, 0.95)
                else:
                    panel = rectangle(0.5, 1.1, 0, 1.1) @ np.array([(1, 0, 0), (0, 1, slope)])
                    self.solid(plain("1c2740", 0.2), panel, panel + 0.08 * UP)

    def flat_roof(self, height: float) -> None:
        x, depth = self.width / 2, self.depth
        self.block(self.deck, self.width - 0.4, (0.2, depth - 0.2), (height, height + 0.05))
        for y in (0, depth - 0.25):
            self.block(_STONE, self.width, (y, y + 0.25), (height, height + 0.5))
        for start in (-x, x - 0.25):
            self.block(_STONE, (start, start + 0.25), (0.25, depth - 0.25), (height, height + 0.5))
        for number in range(2 + int(self.width / 7)):
            u, v = self.chance.uniform((2.2 - x, 2.5), (x - 2.2, depth - 2.5), 2).tolist()
            with self.at((u, v, height)):
                size = (1.2, 0.9, (0, 0.6 + 0.1 * number)) if number else (3.0, 2.6, (0, 2.1))
                self.block(plain("a9adb0") if number else self.wall, *size)


def house(chance: Chance, season: str) -> Building:
    kit = _Builder(chance, season, chance.between(8.2, 10.6), chance.between(7.4, 9))
    storeys, has_shutters = chance.pick([1, 2, 2]), chance.pick([False, True])
    eaves, slope = 0.9 + _STOREY * storeys, chance.between(0.6, 1.0)
    kit.walls(eaves)
    for side, bays in kit.facades(2.7 if has_shutters else 2.4):
        for storey in range(storeys):
            for bay, x in enumerate(bays):
                sill = 1.25 + _STOREY * storey
                if (storey, bay) == (0, 1) and side < 2:
                    kit.door(x)
                elif side < 2 or chance.between(0, 1) < 0.6:
                    kit.window(x, sill, 1.05, 1.3)
                    for start in (x - 1.12, x + 0.62) * has_shutters:
                        kit.block(kit.trim, (start, start + 0.5), (-0.05, 0), (sill, sill + 1.38))
    hip = chance.pick([0, 0, 0.45 * kit.depth])
    kit.chimney(kit.roof(eaves, slope, hip))
    if not hip and (kind := chance.pick(["dormer", "panel", ""])):
        kit.on_roof(eaves, slope, kind, [-2, 2] if kind == "dormer" else [-2.2, -1.1, 0, 1.1, 2.2])
    return kit.finished()


def flats(chance: Chance, season: str) -> Building:
    """Its ends are blind, since it stands in a row."""
    kit = _Builder(chance, season, chance.between(12, 17), 11)
    storeys, has_shops = chance.pick([3, 3, 4, 4, 5, 6]), chance.pick([False, True])
    eaves = 1.4 + _STOREY * storeys
    kit.walls(eaves, 3.5 if has_shops else 0.8)
    for side, bays in kit.facades(2.6):
        for bay, x in enumerate(bays):
            if side > 1 and bay % 3 == 0:
                continue
            if bay == 2 and side < 2:
                kit.door(x, 1.4)
            elif has_shops and side == 0:
                with kit.at((0, -0.03, 0)):
                    kit.window(x, 0.6, 2.1, 2.1)
                with kit.at((x, 0, 3.2), tilt=22):
                    kit.block(kit.trim, 2.4, (-1.1, 0), 0.05)
            elif not has_shops:
                kit.window(x, 1.5, 1.2, 1.5)
            for floor in np.arange(1, storeys) * _STOREY + 0.9:
                kit.window(x, floor + 0.75, 1.2, 1.5)
                if side == 1 and bay % 2:
                    kit.block(_STONE, (x - 1.1, x + 1.1), (-1.3, 0), (floor - 0.15, floor))
                    kit.block(kit.trim, (x - 1.1, x + 1.1), (-1.3, -1.25), (floor, floor + 0.95))
        if side < 2:
            kit.block(_FRAME, kit.width, (-0.12, 0), (eaves - 0.55, eaves - 0.3))
    if chance.between(0, 1) < 0.35:
        kit.flat_roof(eaves)
    else:
        kit.chimney(kit.roof(eaves, 0.7, overhang=0.3))
        kit.on_roof(eaves, 0.7, "dormer", np.linspace(-0.33, 0.33, 3) * kit.width)  # type: ignore[arg-type]
    return kit.finished()


def store(chance: Chance, season: str) -> Building:
    kit = _Builder(chance, season, 36, 18)
    kit.wall = textured("boards", "c9ccce", 3)
    kit.walls(6)
    for side, bays in kit.facades(3):
        for x in bays[1:-1]:
            kit.window(x, *((2.8, 2.2, 1.0) if side else (0.55, 2.8, 2.6)))
        kit.block(kit.trim, 2 * bays[-1], (-0.1 if side else -2, 0), (4.2, 5.1))
    kit.flat_roof(6)
    return kit.finished()


def shed(chance: Chance, season: str) -> Building:
    kit = _Builder(chance, season, chance.between(2.8, 3.6), 2.4)
    kit.wall = textured("boards", chance.pick(["8a6a4a", "5d6b58", "9a9488"]))
    kit.walls(2.1, 0.2)
    kit.block(kit.trim, 0.9, (-0.04, 0), (0.2, 1.95))
    kit.roof(2.1, 0.45, overhang=0.25)
    return kit.finished()


def church(chance: Chance, season: str) -> Building:
    kit = _Builder(chance, season, 24, 12)
    kit.walls(9, 1)
    for _, bays in kit.facades(4, sides=2):
        for x in bays:
            kit.window(x, 3, 1.3, 4.4)
    kit.roof(9, 1.1)
    with kit.at((-15, 6, 0)):
        kit.block(kit.wall, 6, 6, (-0.2, 24))
        kit.block(_STONE, 6.5, 6.5, (24, 24.4))
        spire = at_height(rectangle(3.1, 3.1), 24.4), at_height(rectangle(0, 0), 37)
        kit.solid(plain("5f8a7a"), *spire)
        for turn in range(0, 360, 90):
            with kit.at((0, 0, 0), turn), kit.at((0, -3, 0)):
                kit.window(0, 16.5, 1.4, 3)
                with kit.at((0, 0, 21.8), tilt=90):
                    kit.disc(kit.trim, 2.2, 0.1, (0, 0, 0))
                if turn == 0:
                    kit.door(0, 2)
    return kit.finished()

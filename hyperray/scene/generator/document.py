"""Puts a generated house together, and writes it in ProcTHOR's schema 1.0.0."""

import itertools
from collections.abc import Iterator

from hyperray.scene.furniture.kit import Point, rotation
from hyperray.scene.generator.dice import Dice
from hyperray.scene.generator.layout import DIRECTIONS, Plot, lay_out
from hyperray.scene.generator.palettes import Scheme, Surface, room_surfaces
from hyperray.scene.generator.rooms import furnish
from hyperray.scene.generator.showroom import Showroom
from hyperray.scene.generator.space import Piece, Space, Spot
from hyperray.scene.generator.structure import WINDOWS, Stretch, Structure
from hyperray.scene.procthor.classes import class_of
from hyperray.scene.procthor.house import HALF_WALL

Json = dict[str, object]

# A skybox, the colour of its sun, and that sun's intensity.
_WEATHER = (
    *(("SkyGarden", "fff6e6", 1.0),) * 4,
    ("SkyCity", "fffaf2", 1.0),
    ("SkyAutumn", "ffefd6", 0.9),
    ("SkySnow", "eef3ff", 0.8),
    ("SkySunset", "ffd2a1", 0.9),
)
_LAMP_COLORS = ("ffdab8", "ffe6cc", "fff1e0", "f7f5ff")
_FACADES = (("Brick", "b9755c"), ("Plaster", "e9e2d2"), ("Panelling", "9fb0b8"))


class Draft:
    _windows = WINDOWS

    def __init__(self, seed: int, room_count: int | None = None) -> None:
        self._seed, dice = seed, Dice(seed, "style")
        self.plots = lay_out(Dice(seed, "layout"), room_count)
        self._origin = min(plot.x0 for plot in self.plots), min(plot.y0 for plot in self.plots)
        self._cell, self._height = (
            dice.pick((0.58, 0.6, 0.62, 0.64)),
            dice.pick((2.6, 2.7, 2.8, 3.0)),
        )
        self._scheme, self._facade = Scheme.roll(dice), dice.pick(_FACADES)
        self._lamp_color, self._window = dice.pick(_LAMP_COLORS), dice.pick(("Hung", "Fixed"))
        self._door_color = dice.pick(("f2f0ea", "f2f0ea", self._scheme.cabinet, None))
        self._sash_color = dice.pick(("f2f0ea", "f2f0ea", "35373b"))
        self._spaces = {
            plot: Space(
                plot.length(0) * self._cell - 2 * HALF_WALL,
                plot.length(1) * self._cell - 2 * HALF_WALL,
                self._height,
                Dice(seed, "arrangement", index),
            )
            for index, plot in enumerate(self.plots)
        }
        self._structure = Structure(
            self.plots, self._cell, self._spaces, self._windows, Dice(seed, "openings")
        )
        skybox, color, intensity = dice.pick(_WEATHER)
        sun = light_entry("sun", "directional", (0, 0, 0), color, intensity)
        sun["rotation"] = {
            "x": 18 + dice.below(18),
            "y": 90 * dice.below(4) + 20 + dice.below(18),
            "z": 0,
        }
        self._lights = [sun]
        keys = "rooms", "walls", "doors", "windows", "objects"
        self._lists = {key: list[object]() for key in keys}
        self._settings: Json = {
            "ceilingMaterial": _material(("Plaster", "f6f4ef")),
            "skyboxId": skybox,
            "lights": self._lights,
        }
        self._document: Json = {
            "metadata": {"schema": "1.0.0", "generator": "hyperray", "version": 1, "seed": seed},
            **self._lists,
            "proceduralParameters": self._settings,
        }

    def finished(self) -> Json:
        for plot in self.plots:
            self._add_room(plot)
        return self._document

    def _furnish(self, plot: Plot, dice: Dice) -> Spot | None:
        return furnish(plot.kind, self._spaces[plot], Showroom(self._scheme, dice))

    def _add_room(self, plot: Plot) -> None:
        number, space = self._number(plot), self._spaces[plot]
        dice = Dice(self._seed, "furniture", number)
        floor, walls, feature = room_surfaces(plot.kind, self._scheme, dice)
        focus = self._furnish(plot, dice)
        corners = [self._at(plot, side, 0) for side in (0, 3, 2, 1)]
        self._lists["rooms"].append(
            {
                "id": f"room|{number}",
                "roomType": plot.kind,
                "floorMaterial": _material(floor),
                "floorPolygon": [_xyz((x, y, 0)) for x, y in corners],
            }
        )
        for stretch in self._structure.stretches:
            if stretch.plot is plot:
                self._add_wall(stretch, feature if focus and focus.side == stretch.side else walls)

        left, front = corners[0][0] + HALF_WALL, corners[0][1] + HALF_WALL
        lamp = left + space.width / 2, front + space.depth / 2, self._height - 0.2
        ids = (f"{number}|{count}" for count in itertools.count())
        for spot, piece in space.placed:
            x, y = space.to_room(spot.side, spot.along, spot.out)
            self._lists["objects"].append(
                self._object(piece, (left + x, front + y, 0), 90 * spot.side, ids)
            )
            if piece.kind == "CeilingLight_Pendant":
                lamp = left + x, front + y, piece.z - 0.03
        intensity = dice.between(0.38, 0.52)
        self._lights.append(
            light_entry(f"light_{number}", "point", lamp, self._lamp_color, intensity)
        )

    def _number(self, plot: Plot) -> int:
        return self.plots.index(plot) + 2  # ProcTHOR keeps 1 for the outdoors

    def _at(self, plot: Plot, side: int, cells: int) -> tuple[float, float]:
        (x, y), (dx, dy) = plot.corner(side), DIRECTIONS[side]
        x, y = x + dx * cells - self._origin[0], y + dy * cells - self._origin[1]
        return x * self._cell, y * self._cell

    def _add_wall(self, stretch: Stretch, surface: Surface) -> None:
        # ProcTHOR's walls run clockwise, against our sides.
        ends = [
            self._at(stretch.plot, stretch.side, cells) for cells in (stretch.high, stretch.low)
        ]
        place = "|".join(f"{value:.2f}" for end in sorted(ends) for value in end)
        number = self._number(stretch.plot)
        beyond = self._number(stretch.neighbour) if stretch.neighbour else None
        inner, outer = f"wall|{number}|{place}", f"wall|{beyond or 'exterior'}|{place}"
        faces = [(inner, f"room|{number}", ends, surface)]
        faces += [] if beyond else [(outer, "exterior", ends[::-1], self._facade)]
        for name, room, line, paint in faces:
            polygon = [_xyz((x, y, z)) for z in (0, self._height) for x, y in line]
            wall = {"id": name, "roomId": room, "material": _material(paint), "polygon": polygon}
            self._lists["walls"].append(wall | ({"empty": True} if stretch.empty else {}))

        length = stretch.cells * self._cell
        for asset, low, high, bottom, top in stretch.holes:
            is_window = asset == "Window"
            listed = self._lists["windows" if is_window else "doors"]
            opening = {
                "id": f"window|{number}|{len(listed)}"
                if is_window
                else f"door|{number}|{beyond or 1}",
                "assetId": f"Window_{self._window}"
                if is_window
                else f"{asset}_{self._scheme.variant}",
                "room0": f"room|{number}",
                "room1": f"room|{beyond or number}",
                "wall0": inner,
                "wall1": outer,
                "holePolygon": [_xyz((length - high, 0, bottom)), _xyz((length - low, 0, top))],
                "assetPosition": _xyz((length - (low + high) / 2, 0, (bottom + top) / 2)),
            }
            if color := self._sash_color if is_window else self._door_color:
                opening["color"] = color_entry(color)
            door = {"openable": bool(beyond), "openness": 1 if beyond else 0}
            listed.append(opening | (door if asset == "Doorway" else {}))

    def _object(self, piece: Piece, origin: Point, turn: int, ids: Iterator[str]) -> Json:
        (cos, _, _), (sin, _, _), _ = rotation(turn).tolist()
        x, y = origin[0] + cos * piece.x - sin * piece.y, origin[1] + sin * piece.x + cos * piece.y
        z, turn = origin[2] + piece.z, turn + piece.turn
        entry = {
            "id": f"{class_of(piece.kind)}|{next(ids)}",
            "assetId": f"{piece.kind}_{piece.variant}",
            "position": _xyz((x, y, z + piece.size[2] / 2)),
            "rotation": {"x": -piece.tilt % 360, "y": -turn % 360, "z": 0},
            "size": _xyz(piece.size),
            "color": color_entry(piece.color),
            "material": _material(("Wood", self._scheme.wood)),
            "kinematic": True,
        }
        children = [self._object(child, (x, y, z), turn, ids) for child in piece.children]
        return entry | ({"children": children} if children else {})


def _xyz(point: Point) -> Json:
    return {key: round(value, 4) + 0.0 for key, value in zip("xzy", point, strict=True)}


def color_entry(code: str) -> Json:
    return {
        key: round(level / 255, 4) for key, level in zip("rgb", bytes.fromhex(code), strict=True)
    }


def _material(surface: Surface) -> Json:
    return {"name": surface[0], "color": color_entry(surface[1])}


def light_entry(name: str, kind: str, position: Point, color: str, intensity: float) -> Json:
    light = {"id": name, "type": kind, "position": _xyz(position), "rgb": color_entry(color)}
    return light | {"intensity": round(intensity, 2), "shadow": {"type": "Soft"}}

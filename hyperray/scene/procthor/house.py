"""A checked house, in hyperray's axes."""

import functools
from dataclasses import dataclass
from typing import Literal

import numpy as np

from hyperray.core.poses import Floats
from hyperray.scene.fields import Rgb
from hyperray.scene.furniture.kit import Point
from hyperray.scene.light import Light
from hyperray.scene.procthor.polygons import Xy, contains, distance

# Each room builds its own side of a wall, this far out from the line in the file.
HALF_WALL = 0.05

Mount = Literal["floor", "wall", "ceiling"]


@dataclass(frozen=True)
class Paint:
    """A material's name, and its linear colour if the file gives one."""

    name: str
    color: Rgb | None


@dataclass(frozen=True, eq=False)
class Room:
    id: str
    corners: tuple[Xy, ...]  # counter-clockwise
    triangles: tuple[tuple[int, int, int], ...]
    level: float
    floor: Paint


@dataclass(frozen=True, eq=False)
class Wall:
    """One side of a wall. It faces to the left of the way from `start` to `end`."""

    id: str
    room: Room | None  # None out of doors
    start: Xy
    end: Xy
    bottom: float
    top: float
    paint: Paint
    empty: bool

    @functools.cached_property
    def length(self) -> float:
        return distance(self.start, self.end)

    @functools.cached_property
    def along(self) -> Xy:
        (x0, y0), (x1, y1) = self.start, self.end
        return (x1 - x0) / self.length, (y1 - y0) / self.length

    @functools.cached_property
    def axes(self) -> Floats:
        """Columns: along the wall, out from it, and up."""
        x, y = self.along
        return np.array([[x, -y, 0], [y, x, 0], [0, 0, 1]])

    def point(self, along: float, out: float = 0.0) -> Xy:
        x, y = self.along
        return self.start[0] + along * x - out * y, self.start[1] + along * y + out * x

    def measure(self, point: Xy) -> Xy:
        """How far `point` is along the wall, and out from it."""
        (x, y), dx, dy = self.along, point[0] - self.start[0], point[1] - self.start[1]
        return dx * x + dy * y, dy * x - dx * y


@dataclass(frozen=True, eq=False)
class Opening:
    """A door or a window: a hole from `low` to `high` along `wall`."""

    id: str
    asset_id: str
    is_window: bool
    wall: Wall
    low: float
    high: float
    bottom: float
    top: float
    openness: float | None  # None where there is no leaf
    color: Rgb | None

    def point(self, along: float = 0.0, out: float = 0.0) -> Xy:
        """Measured from the middle of the hole."""
        return self.wall.point((self.low + self.high) / 2 + along, out)


@dataclass(frozen=True)
class Description:
    """What a file says of an object whose asset id may say nothing."""

    kind: str
    mount: Mount | None
    footprint: tuple[float, float] | None  # width and depth


@dataclass(frozen=True, eq=False)
class Item:
    """An object. Its front is its own +Y."""

    id: str
    asset_id: str
    centre: Point
    axes: Floats  # (3, 3), from its own frame to the world
    size: Point | None
    color: Rgb | None
    frame: Paint
    parent: "Item | None"
    description: Description | None = None


@dataclass(frozen=True, eq=False)
class House:
    rooms: tuple[Room, ...]
    walls: tuple[Wall, ...]
    openings: tuple[Opening, ...]
    items: tuple[Item, ...]  # parents come before their children
    lights: tuple[Light, ...]  # with the file's intensities
    ceiling: Paint
    skybox: str

    @functools.cached_property
    def walls_of(self) -> dict[Room | None, list[Wall]]:
        """The walls that are built."""
        walls: dict[Room | None, list[Wall]] = {room: [] for room in (None, *self.rooms)}
        for wall in self.walls:
            walls[wall.room] += [] if wall.empty else [wall]
        return walls

    def ceiling_of(self, room: Room) -> float:
        tops = [wall.top for wall in self.walls_of[room] or self.walls]
        return max([*tops, room.level + 0.1]) if tops else room.level + 2.5

    def room_at(self, x: float, y: float, z: float) -> Room | None:
        """Of storeys above one another, the nearest below `z`."""
        around = (room for room in self.rooms if contains(room.corners, (x, y)))
        return min(around, key=lambda room: (room.level > z, abs(z - room.level)), default=None)

"""Gives each object its size, its meshes and its place.

ProcTHOR's walls have no thickness and its furniture is not ours, so a stand-in is trimmed or
moved out of the walls, and set down on whatever carries it. An object that states its own size
is always a stand-in, and stays exactly where it is.
"""

import re
from collections import Counter
from collections.abc import Callable, Container
from dataclasses import dataclass

import numpy as np

from hyperray.core.poses import Floats
from hyperray.scene.furniture.catalog import KINDS, UNKNOWN, kind_named, stand_in
from hyperray.scene.furniture.finishes import Style, linear
from hyperray.scene.furniture.kit import Point, on_grid
from hyperray.scene.mesh import Mesh
from hyperray.scene.placing import affine
from hyperray.scene.procthor.assets import Assets
from hyperray.scene.procthor.house import HALF_WALL, House, Item, Room, Wall
from hyperray.scene.procthor.paints import WOODS, pattern_and_color, pick

VARIANTS = 60
_GAP = 0.002
_FOOT = 0.3048
_COLORS = ("8d9aa5", "b9ad99", "6f8574", "a8694f", "dfdad0", "4f6278", "c2a15e", "75716f")
# What ProcTHOR puts inside these stays where it is, behind their closed doors.
_CLOSED = ("Fridge", "Safe", "Microwave", "Box", "GarbageCan", "LaundryHamper")


@dataclass(eq=False)
class Placed:
    id: str
    kind: str
    centre: list[float]
    axes: Floats
    size: list[float]
    room: Room | None
    meshes: tuple[Mesh, ...] = ()
    is_stand_in: bool = True

    @property
    def transform(self) -> Floats:
        return affine(self.axes, on_grid(np.array(self.centre)))

    def reach(self, x: float, y: float, z: float) -> float:
        """How far its box extends from the centre along a unit direction."""
        rows = zip(self.axes.T.tolist(), self.size, strict=True)
        a, b, c = (abs(x * i + y * j + z * k) * side for (i, j, k), side in rows)
        return float(a + b + c) / 2


def place_items(
    house: House,
    assets: Assets,
    draw: Callable[[str, Point, Style], tuple[Mesh, ...]] = stand_in,
    names: Container[str] = (),
) -> tuple[list[Placed], Counter[str]]:
    """Every object, and counts of what had to be made up for them.

    `draw` makes the stand-ins. An object that states its size may be of any type in `names`.
    """
    placed: dict[Item, Placed] = {}
    tops: dict[Placed, Floats] = {}
    lacking: Counter[str] = Counter()
    for item in house.items:
        listing = assets.listings.get(item.asset_id)
        model = None if item.size else assets.model(item.asset_id)
        kind = _kind(item, listing.object_type if listing else "")
        if item.size and (name := re.sub(r"_\d{1,4}$", "", item.asset_id[:100])) in names:
            kind = name
        room = house.room_at(*item.centre)
        given = (model.size if model else item.size) or (listing.size if listing else None)
        size = [max(side, 0.001) for side in given or _guess_size(item, kind, room, house)]
        thing = placed[item] = Placed(item.id, kind, list(item.centre), item.axes, size, room)
        parent = placed[item.parent] if item.parent else None
        lacking["types of objects (unrecognised, so their class is unknown)"] += kind == UNKNOWN
        if model:
            thing.meshes, thing.is_stand_in = model.meshes, False
            lacking.update(model.skipped)
        else:
            lacking["asset meshes (stand-ins were built)"] += item.size is None
            lacking["asset sizes (typical ones were used)"] += given is None
        if room and item.size is None:
            for wall in house.walls_of[room]:
                _leave_wall(thing, wall, may_trim=not (model or parent), is_guess=given is None)
        if not model:
            w, d, h = (round(side, 3) for side in thing.size)
            thing.meshes = draw(kind, (w, d, h), _style(item))
        if parent and parent.is_stand_in and item.size is None:
            if parent not in tops:
                tops[parent] = _upward_faces(parent)
            _set_down(thing, parent, tops[parent])
    return list(placed.values()), +lacking


def _kind(item: Item, listed_type: str) -> str:
    if item.description and not listed_type:
        return item.description.kind
    named, listed = kind_named(item.asset_id), kind_named(listed_type)
    if listed != UNKNOWN and named.partition("_")[0] != listed:
        return listed
    kind = kind_named(item.id) if named == UNKNOWN else named
    is_hung = kind == "Television" and not item.parent and item.centre[2] > 0.7
    return "Television_Wall" if is_hung else kind


def _guess_size(item: Item, kind: str, room: Room | None, house: House) -> Point:
    w, d, h = KINDS[kind].size
    if feet := re.fullmatch(r"countertop_[a-z]+_(\d\d?)x(\d\d?)", item.asset_id.lower()):
        w, d = int(feet[1]) * _FOOT, int(feet[2]) * _FOOT
    # The position is the middle of the box, so it tells the height of what stands on the floor.
    standing = 2 * (item.centre[2] - (room.level if room else 0))
    is_upright = item.axes[2, 2] > 0.99 and KINDS[kind].stance not in ("wall", "flat")
    mount = item.description.mount if item.description else None
    is_likely = not item.parent and is_upright and 0.25 * h < standing < 3 * h
    if mount == "ceiling" and room:
        h = 2 * (house.ceiling_of(room) - item.centre[2])
    elif mount == "floor" or (is_likely and not mount):
        if kind == "HousePlant":
            w = d = min(max(0.6 * standing, 0.2), 0.7)
        h = standing
    if item.description and item.description.footprint:
        w, d = item.description.footprint
    return w, d, h


def _style(item: Item) -> Style:
    """An id that ends in a number picks that variant, and the rest is its own but arbitrary."""
    name = item.asset_id
    number = re.search(r"_(\d{1,4})$", name[-5:])
    color = item.color or linear(_COLORS[pick(name, len(_COLORS))])
    timber = linear(WOODS[pick(name + " wood", len(WOODS))])
    if item.frame.name:
        timber = pattern_and_color(item.frame)[1]
    return Style(int(number[1]) % VARIANTS if number else pick(name, VARIANTS), color, timber)


def _leave_wall(thing: Placed, wall: Wall, may_trim: bool, is_guess: bool) -> None:
    (x, y), (along, out) = wall.along, wall.measure((thing.centre[0], thing.centre[1]))
    if not -HALF_WALL < out < max(thing.size):
        return
    sideways, reach = thing.reach(x, y, 0), thing.reach(-y, x, 0)
    overlap = min(along + sideways, wall.length - along + sideways)
    sunk = HALF_WALL + _GAP + reach - out
    if is_guess and KINDS[thing.kind].stance == "wall" and -0.25 < sunk < 0 < along < wall.length:
        # The real thing was thicker, and hung on this wall if it faces away from it.
        if x * thing.axes[1, 1] - y * thing.axes[0, 1] > 0.99:
            thing.centre[:2] = wall.point(along, out + sunk)
        return
    # At a corner that juts out, the other wall may be the shorter way out.
    if sunk <= 0 or (overlap < sunk and not 0 <= along <= wall.length):
        return
    facing = np.abs(np.array([-y, x, 0]) @ thing.axes)
    shift, is_square_on = sunk, facing.max() > 0.999
    if may_trim and is_guess and KINDS[thing.kind].stance != "wall" and sunk < 0.9 * reach:
        # The guess was too large, and the centre is right.
        for axis in np.flatnonzero(facing > 1e-4) if not is_square_on else [facing.argmax()]:
            thing.size[axis] *= 1 - sunk / reach
        shift = 0
    elif may_trim and is_square_on and sunk < 0.4 * reach:
        thing.size[facing.argmax()] -= sunk
        shift = sunk / 2
    thing.centre[0] -= shift * y
    thing.centre[1] += shift * x


def _upward_faces(thing: Placed) -> Floats:
    """(T, 3, 3): its nearly level triangles that face up, in the world."""
    local = np.concatenate([mesh.vertices[mesh.faces] for mesh in thing.meshes])
    corners = (local.reshape(-1, 3) @ thing.axes.T + thing.centre).reshape(-1, 3, 3)
    normals = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])
    level: Floats = corners[normals[:, 2] > 0.8 * np.linalg.norm(normals, axis=1) + 1e-9]
    return level


def _set_down(thing: Placed, parent: Placed, tops: Floats) -> None:
    half = thing.reach(0, 0, 1)
    if parent.kind in _CLOSED and thing.centre[2] < parent.centre[2] + parent.reach(0, 0, 1):
        return
    heights = _heights_under(thing, tops)
    if not len(heights):
        # The real furniture was larger than its stand-in: move to where it has a top.
        offset = np.subtract(thing.centre, parent.centre) @ parent.axes
        room = np.maximum(np.divide(parent.size, 2) - max(thing.size[:2]) / 2 - 0.03, 0.0)
        offset[:2] = np.clip(offset[:2], -room[:2], room[:2])
        thing.centre = (parent.axes @ offset + parent.centre).tolist()
        heights = _heights_under(thing, tops)
    # A face just below another is covered by it, as a mattress is by its quilt.
    exposed = heights[np.diff(heights, append=np.inf) > 0.15]
    if len(exposed):
        rest = exposed[np.abs(exposed - (thing.centre[2] - half)).argmin()]
        # Pillows sink into what they lie on.
        thing.centre[2] = float(rest) + half + (-0.025 if thing.kind == "Pillow" else _GAP / 2)


def _heights_under(thing: Placed, tops: Floats) -> Floats:
    x, y = tops[..., 0] - thing.centre[0], tops[..., 1] - thing.centre[1]
    weights = x[:, [1, 2, 0]] * y[:, [2, 0, 1]] - y[:, [1, 2, 0]] * x[:, [2, 0, 1]]
    under = (weights > -1e-12).all(axis=1)
    return np.sort((weights * tops[..., 2])[under].sum(axis=1) / weights[under].sum(axis=1))

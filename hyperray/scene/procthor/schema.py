"""Checks a house's JSON (schema 1.0.0 or 0.0.1) and takes it out of Unity's axes."""

import dataclasses
import math
from collections.abc import Iterator

from hyperray.core.errors import LimitError, SceneError
from hyperray.core.poses import Floats
from hyperray.scene.entries import Entry
from hyperray.scene.fields import Rgb
from hyperray.scene.furniture.finishes import linear
from hyperray.scene.furniture.kit import Point, rotation
from hyperray.scene.light import Light, LightKind
from hyperray.scene.procthor.holodeck import Describer
from hyperray.scene.procthor.house import House, Item, Opening, Paint, Room, Wall
from hyperray.scene.procthor.polygons import contains, distance, signed_area, triangulate
from hyperray.scene.reading import blaming

MAX_REACH = 1000.0
MAX_NESTING = 16
MAX_COUNTS = {
    "rooms": 100,
    "floorPolygon": 100,
    "walls": 2000,
    "polygon": 100,
    "doors": 250,
    "windows": 250,
    "holePolygon": 100,
    "objects": 3000,
    "children": 3000,
    "lights": 250,
}

_LIGHT_KINDS: dict[str, LightKind] = {
    "directional": "directional",
    "point": "point",
    "spot": "spot",
}


def parse_house(values: object) -> House:
    house = Entry(values, "") if isinstance(values, dict) else Entry(values, "a house")
    rooms: dict[str, Room] = {}
    for entry in _listed(house, "rooms"):
        room = _room(entry)
        if rooms.setdefault(room.id, room) is not room:
            raise entry.wrong("id", "unique")
    if not rooms:
        raise SceneError("this is not a ProcTHOR house: it has no rooms")
    walls = [_wall(entry, rooms) for entry in _listed(house, "walls")]
    walls_by_id = {wall.id: (wall, is_reversed) for wall, is_reversed in walls}
    openings = [
        _opening(entry, key == "windows", walls_by_id)
        for key in ("doors", "windows")
        for entry in _listed(house, key)
    ]
    items: list[Item] = []
    for item in _items(_listed(house, "objects"), None, 0, Describer(house)):
        items.append(item)
        if len(items) > MAX_COUNTS["objects"]:
            raise LimitError(f"the objects are past the limit of {MAX_COUNTS['objects']:,}")
    settings = house.child("proceduralParameters")
    return House(
        rooms=tuple(rooms.values()),
        walls=tuple(wall for wall, _ in walls if wall.length > 1e-3),
        openings=tuple(openings),
        items=tuple(items),
        lights=tuple(map(_light, _listed(settings, "lights"))),
        ceiling=_paint(settings, "ceilingMaterial", "ceilingColor"),
        skybox=settings.text("skyboxId", ""),
    )


def _listed(entry: Entry, key: str, least: int = 0) -> list[Entry]:
    count = len(entry.array(key))
    if count > MAX_COUNTS[key]:
        place = f"{entry.place}.{key}".lstrip(".")
        raise LimitError(f"{place} has {count:,} entries, past the limit of {MAX_COUNTS[key]:,}")
    if count < least:
        raise entry.wrong(key, f"a list of {least} points or more")
    return entry.children(key)


def within(entry: Entry, key: str, low: float, high: float, default: float | None = None) -> float:
    value = entry.number(key, default)
    if not low <= value <= high:
        raise entry.wrong(key, f"from {low:g} to {high:g}")
    return value


def point(entry: Entry, low: float = -MAX_REACH) -> Point:
    x, y, z = (within(entry, key, low, MAX_REACH) for key in "xzy")
    return x, y, z


def _axes(entry: Entry) -> Floats:
    """Unity turns about its z, x and y in that order, and the other way round than we do."""
    angles = entry.child("rotation")
    return rotation(*(-angles.number(key, 0) for key in "yxz"))


def color(entry: Entry, key: str) -> Rgb | None:
    if key not in entry:
        return None
    red, green, blue = (within(entry.child(key), channel, 0, 1) for channel in "rgb")
    return linear((red, green, blue))


def _paint(entry: Entry, key: str, color_key: str) -> Paint:
    """Schema 0.0.1 has a name with a colour beside it; 1.0.0 has an object with both."""
    if isinstance(entry.values.get(key), str):
        return Paint(entry.text(key), color(entry, color_key))
    material = entry.child(key)
    return Paint(material.text("name", ""), color(material, "color") or color(entry, color_key))


def _room(entry: Entry) -> Room:
    points = [point(corner) for corner in _listed(entry, "floorPolygon", 3)]
    corners = [(x, y) for x, y, _ in points]
    if signed_area(corners) < 0:
        corners.reverse()
    with blaming(f"{entry.place}.floorPolygon"):
        triangles = tuple(triangulate(corners))
    floor = _paint(entry, "floorMaterial", "floorColor")
    return Room(entry.text("id"), tuple(corners), triangles, points[0][2], floor)


def _wall(entry: Entry, rooms: dict[str, Room]) -> tuple[Wall, bool]:
    """The wall, and whether it now runs toward the file's first vertex."""
    points = [point(corner) for corner in _listed(entry, "polygon", 3)]
    first, heights = points[0][:2], [z for _, _, z in points]
    last = max((corner[:2] for corner in points), key=lambda corner: distance(first, corner))
    name, room_id = entry.text("id"), entry.text("roomId", "exterior")
    if "exterior" in name or room_id == "exterior":
        room = None
    elif (room := rooms.get(room_id)) is None:
        raise entry.wrong("roomId", "the id of a room")
    paint = _paint(entry, "material", "color")
    wall = Wall(name, room, last, first, min(heights), max(heights), paint, entry.flag("empty"))
    if wall.length > 1e-3:
        # ProcTHOR's walls have their room on the right, but a file may wind them the other way.
        behind = wall.point(wall.length / 2, -0.01)
        ahead = wall.point(wall.length / 2, 0.01)
        inside, outside = (ahead, behind) if room else (behind, ahead)
        outlines = [candidate.corners for candidate in ([room] if room else rooms.values())]
        if any(contains(outline, outside) for outline in outlines) and not any(
            contains(outline, inside) for outline in outlines
        ):
            return dataclasses.replace(wall, start=first, end=last), False
    return wall, True


def _opening(entry: Entry, is_window: bool, walls: dict[str, tuple[Wall, bool]]) -> Opening:
    if entry.text("wall0") not in walls:
        raise entry.wrong("wall0", "the id of a wall")
    wall, is_reversed = walls[entry.text("wall0")]
    if "boundingBox" in entry and "holePolygon" not in entry:
        key, corners = "boundingBox", [entry.child("boundingBox", end) for end in ("min", "max")]
    else:
        key, corners = "holePolygon", _listed(entry, "holePolygon", 2)
    along, up = ([within(corner, k, -MAX_REACH, MAX_REACH) for corner in corners] for k in "xy")
    low, high = max(min(along), 0), min(max(along), wall.length)
    bottom, top = wall.bottom + max(min(up), 0), min(wall.bottom + max(up), wall.top)
    if min(high - low, top - bottom) < 0.1:
        raise entry.wrong(key, f"a hole of at least 0.1 m each way within {wall.id[:80]!r}")
    if is_reversed:
        low, high = wall.length - high, wall.length - low
    asset_id = entry.text("assetId", "")
    has_leaf = not is_window and not asset_id.lower().startswith("doorframe")
    openness = within(entry, "openness", 0, 1, 0) if has_leaf else None
    tint = color(entry, "color")
    return Opening(
        entry.text("id"), asset_id, is_window, wall, low, high, bottom, top, openness, tint
    )


def _items(
    entries: list[Entry], parent: Item | None, depth: int, describer: Describer
) -> Iterator[Item]:
    for entry in entries:
        if depth >= MAX_NESTING:
            raise LimitError(f"{entry.place} is nested past the limit of {MAX_NESTING} objects")
        item = Item(
            id=entry.text("id"),
            asset_id=entry.text("assetId"),
            centre=point(entry.child("position")),
            axes=_axes(entry),
            size=point(entry.child("size"), low=0.001) if "size" in entry else None,
            color=color(entry, "color"),
            frame=_paint(entry, "material", "color") if "material" in entry else Paint("", None),
            parent=parent,
        )
        item = describer.described(item, entry)
        yield item
        yield from _items(_listed(entry, "children"), item, depth + 1, describer)


def _light(entry: Entry) -> Light:
    kind = entry.choice("type", _LIGHT_KINDS, "point")
    x, y, z = _axes(entry)[:, 1].tolist()
    cone = math.radians(within(entry, "spotAngle", 1, 180, 30) / 2)
    return Light(
        kind,
        position=(0, 0, 0) if kind == "directional" else point(entry.child("position")),
        direction=(x, y, z),
        color=color(entry, "rgb") or (1, 1, 1),
        intensity=within(entry, "intensity", 0, 1000, 1),
        inner_cone=0.7 * cone,
        outer_cone=cone,
        casts_shadows=entry.child("shadow").text("type", "Soft") != "None",
    )

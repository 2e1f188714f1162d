"""Mission files: QGroundControl's .plan, Mission Planner's .waypoints, and our own TOML."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

import numpy as np

from hyperray.camera.user_files import reading, reading_toml
from hyperray.core.checks import one_of, positive_number, real_array, real_number, whole_number
from hyperray.core.errors import InputError, LimitError
from hyperray.core.parsing import parse_json
from hyperray.core.settings import Checked, checked_by, positive, real, record, triple, whole
from hyperray.missions import mavlink
from hyperray.missions.mavlink import Item, Plan, carried_out, checked_place
from hyperray.missions.mission import MAX_SPEED, MAX_WAYPOINTS, USUAL_SPEED, Mission, Site, Waypoint
from hyperray.scene.fields import of_type
from hyperray.scene.georeference import Georeference
from hyperray.scene.landscape.masonry import inset

MAX_BYTES = 2**24


def read_mission(file: Path, site: Site) -> Mission:
    suffix = file.suffix.lower()
    if suffix == ".toml":
        with reading_toml(file, MAX_BYTES) as keys:
            return Mission(
                file.name, _local_waypoints(keys, site), site.georeference or site.pinned()
            )
    if suffix not in (".plan", ".waypoints", ".txt"):
        raise InputError(f"a mission is orbit, survey, or a .plan, .waypoints or .toml; not {file}")
    with reading(file, MAX_BYTES):
        text = file.read_text("utf-8-sig", "replace")
        plan = _qgroundcontrol(parse_json(text)) if suffix == ".plan" else _mission_planner(text)
        return carried_out(plan, site, file.name)


def _limited(items: Iterator[Any]) -> list[Any]:
    found = [item for _, item in zip(range(MAX_WAYPOINTS + 1), items, strict=False)]
    if len(found) > MAX_WAYPOINTS:
        raise LimitError(f"it is past the limit of {MAX_WAYPOINTS:,} items")
    return found


def _mission_planner(text: str) -> Plan:
    lines = enumerate(text.splitlines(), 1)
    if not any(re.match(r"\W*qgc\W+wpl\W+1[12]0", line.lower()) for _, line in lines):
        raise InputError("it lacks the line QGC WPL 110, with which such a file begins")
    rows = ((number, line.partition("#")[0].strip("\t ;,")) for number, line in lines)
    items = _limited(_row_item(number, line) for number, line in rows if line)
    if not items:
        raise InputError("it has no waypoint")
    places = [item.values[4:] for item in items if np.nan_to_num(item.values[4:6]).any()]
    if not places:
        raise InputError("it has no latitude and longitude")
    has_home = (items[0].command, items[0].frame) == (mavlink.WAYPOINT, 0)
    home = [*places[0][:2], np.nan_to_num(items[0].values[6]) * has_home]
    return Plan(checked_place("the home", home).tolist(), USUAL_SPEED, items[has_home:])


def _row_item(number: int, line: str) -> Item:
    cells = re.split(r"[\s;]+", line.replace('"', "").replace(", ", " "))
    cells = line.replace('"', "").split(",") if len(cells) == 1 else cells
    try:
        _, _, frame, command, *values, _ = (float(cell.replace(",", ".")) for cell in cells)
        if len(values) == 7 and not np.isinf(values).any():
            return Item(f"line {number}", int(command), int(frame), values)
    except (ValueError, OverflowError):
        pass
    raise InputError(f"line {number} must have 12 numbers, unlike {line[:100]!r}")


def _qgroundcontrol(document: Any) -> Plan:
    try:
        mission = document["mission"]
        home = checked_place(
            "the home", real_array("the home", mission["plannedHomePosition"], (3,), float).tolist()
        )
        speed = positive_number("hoverSpeed", mission.get("hoverSpeed", USUAL_SPEED), MAX_SPEED)
        entries = enumerate(of_type("items", mission["items"], list), 1)
        items = _limited(item for n, entry in entries for item in _plan_items(f"item {n}", entry))
    except KeyError as error:
        raise InputError(f"it is no plan of QGroundControl's: it lacks {error}") from None
    except (TypeError, AttributeError) as error:
        raise InputError(f"it is no plan of QGroundControl's ({error})") from None
    return Plan(home.tolist(), speed, items)


def _plan_items(name: str, entry: Any) -> Iterator[Item]:
    if one_of(f"type of {name}", entry["type"], ("SimpleItem", "ComplexItem")) == "SimpleItem":
        yield _simple_item(name, entry)
    elif transects := entry.get("TransectStyleComplexItem"):
        yield Item(name, mavlink.MOUNT, 2, [-90, *[0] * 6])  # a survey's camera looks down
        for number, each in enumerate(transects["Items"], 1):
            yield _simple_item(f"step {number} of {name}", each)
    elif entry["complexItemType"] == "StructureScan":
        yield from _structure_scan(name, entry)
    else:
        raise InputError(f"{name} is a {str(entry['complexItemType'])[:40]!r}, which is not flown")


def _simple_item(name: str, entry: Any) -> Item:
    given = [*entry["params"], *entry.get("coordinate", ())]
    values = [
        math.nan if x is None else real_number(f"a value of {name}", x, -1e12, 1e12) for x in given
    ]
    if len(values) != 7:
        raise InputError(f"{name} must have 7 params, not {len(values)}")
    command, frame = (
        whole_number(f"the {key} of {name}", entry[key], 0) for key in ("command", "frame")
    )
    return Item(name, command, frame, values)


def _structure_scan(name: str, entry: Any) -> Iterator[Item]:
    """Laps round a polygon, facing its walls. The file stores no waypoints for them."""
    corners = real_array(f"the polygon of {name}", entry["polygon"], (..., 2), float).reshape(-1, 2)
    if not 3 <= len(corners) <= MAX_WAYPOINTS:
        raise InputError(f"the polygon of {name} has {len(corners)} corners")
    camera = entry["CameraCalc"]
    distance, step, layer = (
        positive_number(key, camera[key], 1e4)
        for key in ("DistanceToSurface", "AdjustedFootprintSide", "AdjustedFootprintFrontal")
    )
    entrance, top, bottom = (
        real_number(key, entry[key], -1e4, 1e4)
        for key in ("EntranceAltitude", "StructureHeight", "ScanBottomAlt")
    )
    plane = Georeference(checked_place(name, [*corners[0], 0]))
    outline = plane.to_scene(np.pad(corners, ((0, 0), (0, 1))))[:, :2]
    x, y = outline.T
    is_clockwise = x @ np.roll(y, -1) < y @ np.roll(x, -1)
    with np.errstate(all="ignore"):
        path = inset(outline, distance if is_clockwise else -distance)
    if not (abs(path) < 1e5).all():
        raise InputError(f"the polygon of {name} has corners on one line")
    ways = (np.roll(path, -1, axis=0) - path) * (-1 if is_clockwise else 1)
    facings = (np.degrees(np.arctan2(-ways[:, 1], ways[:, 0])) % 360 + 360).tolist()
    places = plane.to_geodetic(np.pad(path, ((0, 0), (0, 1))))[:, :2].tolist()

    def corner(number: int, height: float, facing: float) -> Item:
        return Item(name, mavlink.WAYPOINT, 3, [0, 0, 0, facing, *places[number], height])

    yield Item(
        name,
        mavlink.MOUNT,
        2,
        [real_number("GimbalPitch", entry.get("GimbalPitch", 0), -90, 90), *[0] * 6],
    )
    yield corner(0, entrance, 0)
    for lap in np.arange(whole_number("Layers", entry["Layers"], 1, 1000)) + 0.5:
        height = top - lap * layer if entry.get("StartFromTop", True) else bottom + lap * layer
        yield corner(0, height, facings[0])
        yield Item(name, mavlink.TRIGGER_DISTANCE, 2, [step, *[0] * 6])
        for number, facing in enumerate(facings, 1):
            yield corner(number % len(places), height, facing)
        yield Item(name, mavlink.TRIGGER_DISTANCE, 2, [0] * 7)
    yield corner(0, entrance, facings[0])


Speed = Annotated[float, positive(MAX_SPEED)]


@dataclass(frozen=True, kw_only=True)
class _LocalWaypoint(Checked):
    position: Annotated[Sequence[float], triple(-1e6, 1e6, one=False)]
    speed: Speed | None = None
    hold: Annotated[float, real(0, 1e5)] = 0.0
    yaw: Annotated[float, real(-720, 720)] | None = None


@dataclass(frozen=True, kw_only=True)
class _LocalMission(Checked):
    waypoints: Annotated[Sequence[Any], checked_by(of_type, list)] = ()
    speed: Speed = USUAL_SPEED
    above_ground: Annotated[bool, checked_by(of_type, bool)] = False
    version: Annotated[int, whole(1, 1)] = 1


def _local_waypoints(keys: dict[str, Any], site: Site) -> list[Waypoint]:
    own = record("the mission", {"waypoints": []} | _lowered(keys), _LocalMission)
    waypoints = []
    for number, entry in enumerate(_limited(iter(own.waypoints)), 1):
        name, table = (
            f"waypoint {number}",
            entry if isinstance(entry, dict) else {"position": entry},
        )
        try:
            point = record("a waypoint", {"position": []} | _lowered(table), _LocalWaypoint)
        except InputError as error:
            raise InputError(f"{name}: {error}") from None
        yaw = None if point.yaw is None else math.radians(point.yaw)
        place = np.array(point.position)
        place[2] += site.ground(place) if own.above_ground else 0
        waypoints.append(Waypoint(place, name, point.speed or own.speed, point.hold, yaw))
    if len(waypoints) < 2:
        raise InputError("it needs two waypoints or more, as in waypoints = [[0, 0, 2], [9, 0, 2]]")
    return waypoints


def _lowered(table: dict[str, Any]) -> dict[str, Any]:
    lowered = {key.lower(): value for key, value in table.items()}
    if len(lowered) < len(table):
        raise InputError("it has a key twice, in different letter case")
    return lowered

"""What a trace's header says: which column holds what, and in which unit."""

import itertools
import math
import re
from collections import Counter
from dataclasses import dataclass, field

POSITION = ("tx", "ty", "tz")
QUATERNION = ("qw", "qx", "qy", "qz")
ANGLES = ("yaw", "pitch", "roll")

# In nanoseconds, metres and radians.
_TIME_UNITS: dict[float, str] = {
    1: "ns nsec nanos nanosec nanosecond",
    10**3: "us µs μs usec micros microsec microsecond",
    10**6: "ms msec millis millisec millisecond",
    10**9: "s sec second",
    60 * 10**9: "min minute",
}
_LENGTH_UNITS: dict[float, str] = {
    0.001: "mm millimeter millimetre",
    0.01: "cm centimeter centimetre",
    0.0254: "inch inches",
    0.3048: "ft feet",
    1: "m meter metre",
    1000: "km kilometer kilometre",
}
_ANGLE_UNITS: dict[float, str] = {1: "rad radian", math.pi / 180: "° deg degree"}
_UNITS = {
    role: {
        name + s: size for size, names in units.items() for name in names.split() for s in ("s", "")
    }
    for roles, units in [
        (("timestamp", "fraction"), _TIME_UNITS),
        (POSITION, _LENGTH_UNITS),
        (ANGLES, _ANGLE_UNITS),
    ]
    for role in roles
}
_ANY_UNIT = {name for units in _UNITS.values() for name in units}
# Words around a name, as in ROS's field.pose.pose.position.x and EuRoC's p_RS_R_x.
_FILLER = frozenset(
    {"field", "pose", "header", "transform", "world", "body", "cam", "camera", "gt"}
    | {"unix", "utc", "epoch", "in"}
)
_NAME = re.compile(
    r"(?P<timestamp>t|ts|time(?!shift|offset|ofday).*|.*stamp|(?:sim|ros|gps)time)"
    r"|(?:[tp]|prsr|pos|position|trans|translation)?(?P<t>[xyz])"
    r"|(?:q|qrs|quat|quaternion|orientation|ori|r|rot|rotation)(?P<q>[wxyz])"
    r"|(?:q|quat|quaternion)(?P<numbered>[0-4])"
    r"|(?P<vehicle>vehiclename|childframeid)"
    r"|(?P<same>w|yaw|pitch|roll|north|east|down|up|p[ned])"
)
_COMPASSES = {
    ("north", "east", "down"): "ned",
    ("pn", "pe", "pd"): "ned",
    ("east", "north", "up"): "enu",
}
# Other loggers have pos_x too, in seconds and with z up, so AirSim's capitals or columns must show.
_AIRSIM = (
    re.compile(r"POS.X\b|Pos X|Position\(x\)"),
    re.compile(r"vehicle.?name|image.?file|Orientation\(w\)", re.IGNORECASE),
)
_NO_TIME = re.compile(
    r"^\W*$|frame|id\b|ind|idx|seq|num|name|image|file|label|step|^.$", re.IGNORECASE
)
_BRACKETS = re.compile(r"[\[(]([^\[\]()]*)[\])]")
_RATE = re.compile(r"vel|acc|twist|rate|gyr|speed", re.IGNORECASE)
_MAX_LENGTH = 20_000
_MAX_PREFIXES = 16


@dataclass
class Header:
    """`columns` and `units` are by role: timestamp, tx, qw, yaw and so on, in the file's order."""

    delimiter: str | None = None
    width: int = 0
    columns: dict[str, int] = field(default_factory=dict)
    units: dict[str, float] = field(default_factory=dict)
    world: str | None = None
    is_airsim: bool = False
    fault: str | None = None

    @property
    def pose_roles(self) -> tuple[str, ...]:
        """The columns of a pose; none unless the header names them all."""
        if not self.columns.keys() >= {*POSITION}:
            return ()
        if self.columns.keys() >= {*QUATERNION}:
            return POSITION + QUATERNION
        angles = tuple(name for name in ANGLES if name in self.columns)
        return POSITION + angles if "yaw" in angles else ()

    def take_units(self, cells: list[str]) -> None:
        """From a row of units under the names."""
        for role, column in self.columns.items():
            unit = "".join(cells[column : column + 1]).strip("[]() ").lower()
            if unit in _UNITS.get(role, ()):
                self.units[role] = _UNITS[role][unit]


def parse_header(line: str) -> Header | None:
    """None for a title or a remark, which names fewer than three of a pose's columns."""
    line = line[:_MAX_LENGTH].strip("\r\n ").lstrip("#%/ ").replace('"', "")
    line = _BRACKETS.sub(lambda match: re.sub(r"[\s,;|:]", "_", match[0]), line).rpartition(":")[2]
    delimiter = max("\t;|,", key=line.count)
    if line.count(delimiter) >= 3 and len(line.split()) <= 4 * line.count(delimiter):
        header, names = Header(delimiter), line.split(delimiter)
    else:
        header, names = Header(), re.split(r"(?:[\s;|,]++)(?![\[(])", line.strip())
    header.width = len(names)
    found = [_role_and_unit(name) for name in names]
    if not any(role == "tx" for role, _ in found):
        found = [_role_and_unit(name) for name in _without_body(names)]
    roles = [role for role, _ in found]
    # Under names that we do not know, TUM's columns still have the unit of their stamps.
    is_timed = roles[0] == "timestamp" and found[0][1] and _words(names[0]) != [found[0][1]]
    is_tum = is_timed and header.delimiter and len(names) == 8
    if sum(role is not None for role in roles) < 3 and not is_tum:
        return None
    _resolve(header, roles)
    if "timestamp" not in roles and roles[:2] == [None, "tx"] and not _NO_TIME.search(names[0]):
        roles[0] = "timestamp"  # as in TUM's rows, under a name that we do not know
    # Whole seconds, and then their nanoseconds.
    for column, pair in enumerate(itertools.pairwise(found)):
        sizes = [role == "timestamp" and _UNITS[role].get(unit) for role, unit in pair]
        if sizes == [10**9, 1] and "sec" in pair[1][1]:
            roles[column + 1] = "fraction"
    # ROS's CSV starts with when a message was received; its header has when it was measured.
    stamped = [column for column, name in enumerate(names) if "header.stamp" in name.lower()]
    repeated = []
    for column, role in enumerate(roles):
        if role is None or (role == "timestamp" and stamped and column != stamped[0]):
            continue
        if role in header.columns:
            repeated.append(role)
            continue
        header.columns[role], unit = column, found[column][1]
        if unit in _UNITS.get(role, ()):
            header.units[role] = _UNITS[role][unit]
        elif unit and role in _UNITS:
            header.fault = f"gives {names[column].strip()[:40]!r} a unit that is not known"
    for role in sorted({*repeated} & {*header.pose_roles}):
        header.fault = f"names two columns as {role}; keep one body's"
    header.is_airsim = (
        {"TimeStamp", "POS_X"} <= {*names}
        or {"vehiclename", "posx", "imagefile"} <= {re.sub(r"[\W_]", "", n.lower()) for n in names}
        or all(pattern.search(line) for pattern in _AIRSIM)
    )
    bare = [name.strip() for name in names]
    if {"TimeUS", "PN"} <= {*bare}:  # ArduPilot's filter, with a row for each core
        header.units = dict.fromkeys(ANGLES, math.pi / 180) | header.units
        if "C" in bare:
            header.columns["vehicle"] = bare.index("C")
    if "field.header.stamp" in names:
        header.units["timestamp"] = 1
    return header


def _without_body(names: list[str]) -> list[str]:
    """Less the name of a body that a position and a turn share, as in drone_x and drone_qw."""
    prefixes = Counter(
        name.lstrip()[: mark.end()]
        for name in names
        for mark in re.finditer(r"[._/ ]", name.strip()[:100])
    )
    plain = names
    for prefix, _ in prefixes.most_common(_MAX_PREFIXES):
        rests = {
            column: name.lstrip().removeprefix(prefix)
            for column, name in enumerate(names)
            if name.lstrip().startswith(prefix)
        }
        roles = {_role_and_unit(rest)[0] for rest in rests.values()}
        if roles >= {*POSITION} and roles & {"qx", "yaw"} and not _RATE.search(prefix):
            plain = [rests.get(column, name) for column, name in enumerate(plain)]
    return plain


def _role_and_unit(name: str) -> tuple[str | None, str]:
    name = re.sub(r"(?i)(?<=[xyz])[\s_/\[(]{1,2}in[\])]?\s*$", " inch", name)  # else `in` is filler
    name = re.sub(r"[\[(]([wxyz0-4])[\])]", r" \1", name)  # as in Position(x) and q[0]
    bracketed = _words(" ".join(_BRACKETS.findall(name)))
    unit = next((word for word in bracketed if word in _ANY_UNIT), "".join(bracketed))
    words = _words(
        re.sub(
            r"(?<=[a-z])(?=[A-Z])|(?:(?<=time)|(?<=stamp))(?=[mun]s)", " ", _BRACKETS.sub(" ", name)
        )
    )
    if words and words[-1] in _ANY_UNIT:
        unit = words.pop()
    if not words and unit in _UNITS["timestamp"]:
        return "timestamp", unit
    match = _NAME.fullmatch("".join(words))
    if not match:
        return None, unit
    kind = str(match.lastgroup)
    prefix = {"t": "t", "q": "q", "numbered": "q", "same": ""}.get(kind)
    return kind if prefix is None else prefix + match[kind], unit


def _words(text: str) -> list[str]:
    return [word for word in re.findall(r"[^\W_]+|°", text.lower()) if word not in _FILLER]


def _resolve(header: Header, roles: list[str | None]) -> None:
    """Rename the roles that only the other names explain."""
    for axes, world in _COMPASSES.items():
        if {*axes} <= {*roles} and "tx" not in roles:
            header.world = world
            for axis, role in zip(axes, POSITION, strict=True):
                roles[roles.index(axis)] = role
    if "w" in roles and all(roles.count(role) == 2 for role in POSITION):
        roles[roles.index("w")] = "qw"
        for role in POSITION:
            roles[roles.index(role, roles.index(role) + 1)] = "q" + role[1]
    if "w" in roles and "qx" in roles and "qw" not in roles:
        roles[roles.index("w")] = "qw"

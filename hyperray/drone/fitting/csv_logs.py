"""Logs as tables of text, and the maps that say which column is which."""

import array
import csv
import dataclasses
import itertools
import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

import numpy as np

from hyperray.camera.user_files import reading_toml
from hyperray.core.checks import one_of, real_array
from hyperray.core.errors import InputError
from hyperray.core.poses import Floats
from hyperray.core.settings import Check, Checked, record
from hyperray.drone.airframes import GRAVITY
from hyperray.drone.fitting.logs import Channel, DamagedLog, upright

_TIMES = {"s": 1.0, "ms": 1e-3, "us": 1e-6, "ns": 1e-9}
_FORCES = {"m/s^2": 1.0, "g": GRAVITY}
_RATES = {"rad/s": 1.0, "deg/s": math.pi / 180}
_NEEDED = ("time", "motors", "motor_range", "accelerometer", "quaternion", "velocity")
_MAX_TITLE_LINES = 200
_NOT_TAKEN = ("", "na", "n/a", "#n/a", "null", "none")


def _names(*counts: int) -> Check:
    def check(name: str, value: object) -> tuple[str, ...]:
        names = [value] if isinstance(value, str) else value
        if not isinstance(names, list | tuple) or not all(isinstance(n, str) for n in names):
            raise InputError(f"{name} must name columns, unlike {value!r}")
        if len(names) not in counts:
            wanted = counts[0] if len(counts) == 1 else f"{counts[0]} to {counts[-1]}"
            raise InputError(f"{name} must name {wanted} columns, not {len(names)}")
        return tuple(map(_plain, names))

    return check


def _choice(choices: Sequence[str]) -> Check:
    return lambda name, value: one_of(name, str(value).lower(), choices)


def _span(name: str, value: Any) -> list[float]:
    low, high = span = real_array(name, value, (2,), float).tolist()
    if low >= high:
        raise InputError(f"{name} must rise, unlike {value}")
    return list(span)


def _plain(name: str) -> str:
    return name.strip().strip("#").strip().lower()


Names = Sequence[str]


@dataclass(frozen=True, kw_only=True)
class Columns(Checked):
    """The keys of a map. With `axes` "frd", the body's z and the world's point down."""

    time: Annotated[Names, _names(1)]
    motors: Annotated[Names, _names(*range(3, 9))]
    motor_range: Annotated[Sequence[float], _span]
    accelerometer: Annotated[Names, _names(3)]
    quaternion: Annotated[Names, _names(4)]  # w first
    velocity: Annotated[Names, _names(3)]
    gyro: Annotated[Names, _names(3)] | None = None
    height: Annotated[Names, _names(1)] | None = None
    voltage: Annotated[Names, _names(1)] | None = None
    current: Annotated[Names, _names(1)] | None = None
    time_unit: Annotated[str, _choice([*_TIMES])] = "s"
    accelerometer_unit: Annotated[str, _choice([*_FORCES])] = "m/s^2"
    gyro_unit: Annotated[str, _choice([*_RATES])] = "rad/s"
    axes: Annotated[str, _choice(["flu", "frd"])] = "flu"
    version: Annotated[str, _choice(["1"])] = "1"

    def __post_init__(self) -> None:
        super().__post_init__()
        names = [*itertools.chain(*self.names.values())]
        if twice := [name for name in names if names.count(name) > 1]:
            raise InputError(f"it names the column {twice[0]!r} twice")

    @property
    def names(self) -> dict[str, Names]:
        return {key: names for key, names in vars(self).items() if isinstance(names, tuple)}


NANOBENCH = Columns(
    time="t",
    motors=[f"motor_motor_m{number}" for number in range(1, 5)],
    motor_range=(0, 65535),
    accelerometer=[f"imu_acc_{axis}" for axis in "xyz"],
    accelerometer_unit="g",
    gyro=[f"imu_gyro_{axis}" for axis in "xyz"],
    quaternion=["qw", "qx", "qy", "qz"],
    velocity=["vx", "vy", "vz"],
    height="pz",
    voltage="pwr_pm_vbat",
)


def read_columns(file: Path) -> Columns:
    with reading_toml(file, 2**20) as given:
        keys = {key.lower(): value for key, value in given.items()}
        for key in keys:
            one_of("key", key, [each.name for each in dataclasses.fields(Columns)])
        if lacking := [key for key in _NEEDED if key not in keys]:
            raise InputError(f"it needs {', '.join(lacking)}")
        return record("the map", keys, Columns)


def read_csv(file: Path, given: Columns | None) -> dict[str, Channel]:
    """Without a map it is NanoBench's. An empty cell is a sample that was not taken."""
    columns = given or NANOBENCH
    with file.open(encoding="utf-8-sig", errors="replace", newline="") as lines:
        line, delimiter, header = _header(lines, columns)
        wanted = {
            key: names
            for key, names in columns.names.items()
            if given or key in _NEEDED or set(names) <= set(header)
        }
        names = [*itertools.chain(*wanted.values())]
        if lacking := [name for name in names if name not in header]:
            advice = "" if given else "; for another format than NanoBench's, give --columns"
            raise InputError(f"it has no column {lacking[0]!r}{advice}")
        if twice := [name for name in names if header.count(name) > 1]:
            raise InputError(f"it has two columns named {twice[0]!r}")
        table = _numbers(_rows(lines, delimiter), line, header, names)
    ends = np.cumsum([*map(len, wanted.values())])[:-1]
    return _channels(dict(zip(wanted, np.split(table, ends, axis=1), strict=True)), columns)


def _rows(lines: Iterable[str], delimiter: str) -> Any:
    return csv.reader(lines, delimiter=delimiter, skipinitialspace=True)


def _header(lines: Iterator[str], columns: Columns) -> tuple[int, str, list[str]]:
    """The first line that names some of the columns, with its number and its separator."""
    known = {*itertools.chain(*columns.names.values())}
    for number, line in enumerate(itertools.islice(lines, _MAX_TITLE_LINES), 1):
        for delimiter in ",;\t| ":
            header = [*map(_plain, next(_rows([line[:100_000].lstrip("#")], delimiter), []))]
            if len(known.intersection(header)) > 2:
                return number, delimiter, header
    return 0, ",", []


def _numbers(rows: Any, first_line: int, header: list[str], names: list[str]) -> Floats:
    places, values, marks = [*map(header.index, names)], array.array("d"), set()
    width = len(header) - (header[-1] == "")
    try:
        for row in rows:
            line = first_line + rows.line_num
            if not "".join(row).strip() or row[0].startswith("#"):
                continue
            if len(row) < width or any(cell.strip() for cell in row[len(header) :]):
                if len(row) < width and not any(map(any, rows)):
                    break  # the logger was stopped within its last row
                raise DamagedLog(f"line {line} has {len(row)} cells, and the header {width}")
            cells = [row[place].strip() for place in places]
            if not values and not any(cell.lstrip("+-.,")[:1].isdigit() for cell in cells):
                continue  # units, under the header
            for name, cell in zip(names, cells, strict=True):
                cell = "nan" if cell.lower() in _NOT_TAKEN else cell
                marks |= {",", "."}.intersection(cell)
                try:
                    values.append(float(cell.replace(",", ".")))
                except ValueError:
                    raise DamagedLog(f"line {line} has {cell[:40]!r} for {name}") from None
            if len(marks) > 1:
                raise InputError(f"by line {line} its numbers have both commas and points")
    except csv.Error as error:
        raise DamagedLog(f"line {first_line + rows.line_num} is no row: {error}") from None
    return np.reshape(values, (-1, len(names)))


def _channels(values: dict[str, Floats], columns: Columns) -> dict[str, Channel]:
    stamps, (low, high) = values.pop("time")[:, 0], columns.motor_range
    times = (stamps - stamps[np.isfinite(stamps)][:1].sum()) * _TIMES[columns.time_unit]
    motors = values.pop("motors")
    is_disarmed = (motors == 0) & (low > 0)
    values["commands"] = np.where(is_disarmed, 0, (motors - low) / (high - low))
    units = {
        "accelerometer": _FORCES[columns.accelerometer_unit],
        "gyro": _RATES[columns.gyro_unit],
    }
    channels = {}
    for key, rows in values.items():
        taken = np.isfinite(times) & ~np.isnan(rows).any(axis=1)
        if taken.any() or key not in ("gyro", "height", "voltage", "current"):
            channels[key] = Channel(times[taken], rows[taken] * units.get(key, 1))
    return upright(channels) if columns.axes == "frd" else channels

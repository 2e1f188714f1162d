"""The TUM trace format: a row of `timestamp tx ty tz qx qy qz qw` for each pose, in seconds."""

import math
import re
from array import array
from collections.abc import Iterable, Iterator
from decimal import Decimal

import numpy as np
from numpy.typing import NDArray

from hyperray.core.errors import InputError
from hyperray.core.poses import Floats

COLUMNS = "timestamp tx ty tz qx qy qz qw"

_WANTED = f"only TUM text (`{COLUMNS}`, in seconds) and (N, 7) .npy files are read"
_COMMENT = re.compile(r"#(?!N/A|[A-Z/0]+[!?]).*")  # a spreadsheet's #REF! is a broken value
_NUMBER = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d{1,3})?", re.IGNORECASE | re.ASCII)
_COLUMN_NAME = re.compile(
    r"(?P<timestamp>t|ts|time.*|stamp|secs?|seconds)"
    r"|(?:[tp]|pos|position|trans|translation)?(?P<t>[xyz])"
    r"|(?:q|qrs|quat|quaternion|orientation|rot|rotation)(?P<q>[wxyz])"
)
_MAX_SECONDS = 4.6e9  # differences of nanosecond stamps fit in 64 bits
_MAX_USUAL_GAP = 1000  # seconds; poses that are further apart were stamped in a finer unit
_LIKELY_FORMATS = {12: "KITTI", 17: "EuRoC"}


def parse(text: Iterable[str]) -> tuple[Floats, NDArray[np.int64]]:
    """(N, 7) poses and their nanosecond stamps. A title, a header and comments are passed over."""
    stamps, values = array("q"), array("d")
    for number, line in enumerate(text, 1):
        try:
            fields = _fields(_COMMENT.sub("", line))
            if not stamps and sum(bool(_NUMBER.fullmatch(field)) for field in fields) < 4:
                _check_header(line)
            elif fields:
                values.extend(_pose(fields))
                stamps.append(int(Decimal(fields[0]).scaleb(9).to_integral_value()))
        except InputError as error:
            raise InputError(f"line {number} {error}") from None
    if not stamps:
        raise InputError(f"it holds no poses in UTF-8; {_WANTED}")
    if len(stamps) > 1 and np.median(np.diff(stamps)) >= _MAX_USUAL_GAP * 1e9:
        raise InputError(f"its timestamps are not in seconds, so it may be EuRoC; {_WANTED}")
    return np.reshape(values, (-1, 7)), np.array(stamps, np.int64)


def lines(poses: Floats, stamps: NDArray[np.int64]) -> Iterator[str]:
    yield f"# {COLUMNS}\n"
    for stamp, pose in zip(stamps, poses[:, [0, 1, 2, 4, 5, 6, 3]], strict=True):
        numbers = " ".join(f"{value:.9f}" for value in pose)
        yield f"{Decimal(int(stamp)).scaleb(-9):.9f} {numbers}\n"


def _fields(line: str) -> list[str]:
    """Fields between spaces, semicolons or bars, with decimal commas; or else between commas."""
    line = line.replace('"', " ").replace("−", "-")
    fields = re.findall(r"[^\s;|]+", line)
    if len(fields) >= 8 and not re.search(r"\.|,(?!\d)", line):
        return [field.replace(",", ".") for field in fields]
    return re.findall(r"[^\s;|,]+", line)


def _check_header(line: str) -> None:
    """Refuse text above the rows which shows that they are not TUM's."""
    if line.lstrip().startswith(("{", "[")):
        raise InputError(f"looks like JSON; {_WANTED}")
    names = []
    for field in re.split(r"[\s;|,]+", re.sub(r"\[.*?\]|\(.*?\)", " ", line[:1000].lower())):
        if match := _COLUMN_NAME.fullmatch(re.sub(r"[^a-z]", "", field)):
            kind = str(match.lastgroup)
            names.append(kind if kind == "timestamp" else kind + match[kind])
    order = list(dict.fromkeys(names))
    if {"qw", "qx"} <= set(order) and order != sorted(order, key=COLUMNS.split().index):
        raise InputError(f"names the columns `{' '.join(order)}`, as EuRoC or others do; {_WANTED}")


def _pose(fields: list[str]) -> tuple[float, ...]:
    if len(fields) != 8:
        likely = _LIKELY_FORMATS.get(len(fields))
        hint = f", as in {likely}" if likely else ""
        raise InputError(f"has {len(fields)} values{hint}, not 8; {_WANTED}")
    for field in fields:
        if not _NUMBER.fullmatch(field):
            raise InputError(f"holds {field[:40]!r}, which is not a finite number")
    seconds, x, y, z, qx, qy, qz, qw = map(float, fields)
    if abs(seconds) > _MAX_SECONDS:
        raise InputError(f"has the timestamp {fields[0][:40]}, not in seconds; {_WANTED}")
    # Columns in another order, or angles, would otherwise pass for a rotation.
    length = math.hypot(qx, qy, qz, qw)
    if abs(length - 1) > 0.05:
        raise InputError(f"has a quaternion of length {length:.3g}, not 1; a row is `{COLUMNS}`")
    return x, y, z, qw, qx, qy, qz

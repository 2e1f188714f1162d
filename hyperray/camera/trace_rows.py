"""The trace formats that have a row of numbers for each pose: TUM, EuRoC and KITTI."""

import re
from array import array
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from decimal import Decimal

import numpy as np

from hyperray.camera.axes import not_rotations, poses_of
from hyperray.camera.clock import MAX_STAMP, SECOND, Stamps, seconds_text
from hyperray.core.errors import InputError
from hyperray.core.poses import Floats
from hyperray.core.rigid import pose_matrices

_ORDERS = {"tum": "timestamp tx ty tz qx qy qz qw", "euroc": "timestamp tx ty tz qw qx qy qz"}
# OpenVINS adds covariances to TUM rows; EuRoC's own have a velocity and two biases.
_WIDTHS = {"tum": (8, 20), "euroc": (8, 11, 17), "kitti": (12,)}
_LAYOUTS = (
    f"a row is `{_ORDERS['tum']}` in TUM, `{_ORDERS['euroc']} ...` in EuRoC, "
    "or a 3×4 matrix in KITTI"
)
_EUROC_HEADER = (
    "#timestamp [ns],p_RS_R_x [m],p_RS_R_y [m],p_RS_R_z [m],q_RS_w [],q_RS_x [],q_RS_y [],q_RS_z []"
)
_COMMENT = re.compile(r"#(?!N/A|[A-Z/0]+[!?]).*")  # a spreadsheet's #REF! is a broken value
_NUMBER = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d{1,3})?", re.IGNORECASE | re.ASCII)
_COLUMN_NAME = re.compile(
    r"(?P<timestamp>t|ts|time.*|stamp|secs?|seconds)"
    r"|(?:[tp]|prsr|pos|position|trans|translation)?(?P<t>[xyz])"
    r"|(?:q|qrs|quat|quaternion|orientation|rot|rotation)(?P<q>[wxyz])"
)
_EPOCH_NANOSECONDS = 10**17  # no other unit reaches this
_USUAL_GAPS = (10**5, 1000 * SECOND)  # poses that are closer or further apart have another unit


@dataclass
class _Table:
    width: int = 0
    header_format: str | None = None
    line_numbers: "array[int]" = field(default_factory=lambda: array("q"))
    first_column: list[str] = field(default_factory=list)
    values: "array[float]" = field(default_factory=lambda: array("d"))

    def add(self, number: int, fields: list[str]) -> None:
        self.width = self.width or len(fields)
        if len(fields) != self.width:
            raise InputError(f"has {len(fields)} values, but the first row has {self.width}")
        for text in fields:
            if not _NUMBER.fullmatch(text):
                raise InputError(f"holds {text[:40]!r}, which is not a finite number")
        self.line_numbers.append(number)
        self.first_column.append(fields[0])
        self.values.extend(map(float, fields))

    def refuse(self, wrong: np.typing.ArrayLike, fault: str) -> None:
        if np.any(wrong):
            raise InputError(f"line {self.line_numbers[np.argmax(wrong)]} {fault}")


def parse(text: Iterable[str], format: str | None) -> tuple[str, Floats, Stamps | None]:
    """The format, (N, 7) poses and their stamps. A title, a header and comments are passed over."""
    table = _read_table(text, least=4)
    if not table.width:
        raise InputError(f"it holds no poses in UTF-8; {_LAYOUTS}")
    format = _format_of(table, format)
    rows = np.reshape(table.values, (-1, table.width))
    table.refuse(~np.isfinite(rows).all(axis=1), "holds a number that is not finite")
    if format == "kitti":
        matrices = rows.reshape(-1, 3, 4)
        table.refuse(not_rotations(matrices[..., :3]), f"holds no rotation; {_LAYOUTS}")
        return format, poses_of(matrices), None
    poses = rows[:, [1, 2, 3, 7, 4, 5, 6]] if format == "tum" else rows[:, 1:8]
    # Columns in another order, or angles, would otherwise pass for a rotation.
    lengths = np.linalg.norm(poses[:, 3:].clip(-1e9, 1e9), axis=1)
    wrong = np.abs(lengths - 1) > 0.05
    table.refuse(wrong, f"has a quaternion of length {lengths[wrong.argmax()]:.3g}; {_LAYOUTS}")
    return format, poses, _stamps(table, format == "euroc" or rows[0, 0] >= _EPOCH_NANOSECONDS)


def parse_times(text: Iterable[str]) -> Stamps:
    """KITTI's times: seconds, one to a line."""
    table = _read_table(text, least=1)
    if table.width != 1:
        raise InputError("it must hold one time in seconds on each line")
    return _stamps(table, nanoseconds=False)


def lines(format: str, poses: Floats, stamps: Stamps) -> Iterator[str]:
    if format == "kitti":
        for row in pose_matrices(poses)[:, :3].reshape(-1, 12):
            yield " ".join(f"{value:.9f}" for value in row) + "\n"
    elif format == "euroc":
        yield _EUROC_HEADER + "\n"
        for stamp, pose in zip(stamps, poses, strict=True):
            yield ",".join([str(stamp), *(f"{value:.9f}" for value in pose)]) + "\n"
    else:
        yield f"# {_ORDERS['tum']}\n"
        for stamp, pose in zip(stamps, poses[:, [0, 1, 2, 4, 5, 6, 3]], strict=True):
            yield " ".join([seconds_text(stamp), *(f"{value:.9f}" for value in pose)]) + "\n"


def _read_table(text: Iterable[str], least: int) -> _Table:
    """The rows start at the first line with `least` numbers, and more numbers than words."""
    table = _Table()
    for number, line in enumerate(text, 1):
        try:
            fields = _fields(_COMMENT.sub("", line), 8 if least > 1 else 1)
            if not table.width:
                numbers = sum(bool(_NUMBER.fullmatch(field)) for field in fields)
                if numbers < least or 2 * numbers <= len(fields):
                    table.header_format = _header_format(line) or table.header_format
                    continue
            if fields:
                table.add(number, fields)
        except InputError as error:
            raise InputError(f"line {number} {error}") from None
    return table


def _fields(line: str, width: int) -> list[str]:
    """Fields between spaces, semicolons or bars, with decimal commas; or else between commas."""
    line = line.replace('"', " ").replace("−", "-")
    fields = re.findall(r"[^\s;|]+", line)
    if len(fields) >= width and not re.search(r"\.|,(?!\d)", line):
        return [field.replace(",", ".") for field in fields]
    return re.findall(r"[^\s;|,]+", line)


def _header_format(line: str) -> str | None:
    """The format whose columns a line above the rows names."""
    names = []
    for text in re.split(r"[\s;|,]+", re.sub(r"\[.*?\]|\(.*?\)", " ", line[:1000].lower())):
        if match := _COLUMN_NAME.fullmatch(re.sub(r"[^a-z]", "", text)):
            kind = str(match.lastgroup)
            names.append(kind if kind == "timestamp" else kind + match[kind])
    order = list(dict.fromkeys(names))
    if not {"qw", "qx"} <= set(order):
        return None
    for format, columns in _ORDERS.items():
        if order == sorted(order, key=columns.split().index):
            return format
    raise InputError(f"names the columns `{' '.join(order)}`, but {_LAYOUTS}")


def _format_of(table: _Table, stated: str | None) -> str:
    if stated and table.header_format not in (None, stated):
        raise InputError(f"its header names the columns of {table.header_format}, not {stated}")
    known = stated or table.header_format
    fitting = [name for name in _WIDTHS if table.width in _WIDTHS[name] and known in (None, name)]
    if not fitting:
        wanted = f", which does not fit {known}" if known else ""
        raise InputError(
            f"line {table.line_numbers[0]} has {table.width} values{wanted}; {_LAYOUTS}"
        )
    if len(fitting) > 1 and table.values[0] >= _EPOCH_NANOSECONDS:
        raise InputError(
            "its stamps are nanoseconds, and no header says whether qw comes first or last; "
            "give its format, euroc or tum"
        )
    return fitting[0]


def _stamps(table: _Table, nanoseconds: bool) -> Stamps:
    unit = "nanoseconds" if nanoseconds else "seconds"
    exact = [Decimal(text).scaleb(0 if nanoseconds else 9) for text in table.first_column]
    table.refuse([abs(stamp) > MAX_STAMP for stamp in exact], f"has a timestamp not in {unit}")
    if nanoseconds:
        table.refuse(
            [int(stamp.as_tuple().exponent) > 3 and stamp > _EPOCH_NANOSECONDS for stamp in exact],
            "has a timestamp that lost its last digits, as in a spreadsheet; use the original file",
        )
    stamps = np.array([round(stamp) for stamp in exact], np.int64)
    gap = np.median(np.diff(stamps)) if len(stamps) > 1 else SECOND
    if gap >= _USUAL_GAPS[1] or (nanoseconds and 0 <= gap < _USUAL_GAPS[0]):
        raise InputError(f"its timestamps are not in {unit}; {_LAYOUTS}")
    return stamps

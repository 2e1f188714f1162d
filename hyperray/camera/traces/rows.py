"""The trace formats that have a row for each pose: TUM, EuRoC, KITTI, TartanAir and AirSim."""

import math
import re
import warnings
from collections.abc import Iterable, Iterator
from decimal import Decimal

import numpy as np

from hyperray.camera.axes import not_rotations, poses_of
from hyperray.camera.clock import MAX_STAMP, SECOND, Stamps, seconds_text
from hyperray.camera.traces.header import ANGLES, POSITION, QUATERNION
from hyperray.camera.traces.table import UNGROUP, Table, read_table
from hyperray.core.errors import InputError
from hyperray.core.poses import Floats
from hyperray.core.rigid import multiply, pose_matrices, quaternion_of

_ORDERS = {
    "tum": "timestamp tx ty tz qx qy qz qw",
    "euroc": "timestamp tx ty tz qw qx qy qz",
    "tartanair": "tx ty tz qx qy qz qw",
}
# OpenVINS adds covariances to TUM rows; EuRoC's own have a velocity and two biases.
_WIDTHS = {"tum": (8, 20), "euroc": (8, 11, 17), "kitti": (12,), "tartanair": (7,)}
_LAYOUTS = (
    f"a row is `{_ORDERS['tum']}` in TUM, `{_ORDERS['euroc']} ...` in EuRoC, "
    "a 3×4 matrix in KITTI, or whatever a header names"
)
_EUROC_HEADER = (
    "#timestamp [ns],p_RS_R_x [m],p_RS_R_y [m],p_RS_R_z [m],q_RS_w [],q_RS_x [],q_RS_y [],q_RS_z []"
)
_EPOCH_NANOSECONDS = 10**17  # no other unit reaches this
_USUAL_GAPS = (10**5, 1000 * SECOND)  # poses that are closer or further apart have another unit
_LIKELY_GAPS = (2 * 10**6, 5 * SECOND)  # past these, whole stamps may be micro- or milliseconds
_MANY_POSES = 30  # more than a list of waypoints
# As 900 and then 1,000 or 1.000, which would pass for 1.
_THOUSANDS = re.compile(r"\d{3} [1-9]\.\d{3}")
_NAME_THE_UNIT = "name their unit in a header, as in `timestamp [ms]`"


def parse(
    text: Iterable[str], format: str | None, named_as_tartanair: bool
) -> tuple[str | None, Floats, Stamps | None]:
    """The kind of axes that the rows have (kitti, ned or None), (N, 7) poses, and their stamps."""
    table = read_table(text, least=4)
    header = table.header
    if not table.width:
        raise InputError(f"it holds no poses in UTF-8; {_LAYOUTS}")
    if header.fault:
        raise InputError(f"line {table.header_line} {header.fault}")
    if len(table.vehicles) > 1:
        names = ", ".join(repr(name[:40]) for name in sorted(table.vehicles)[:8])
        raise InputError(f"it records several vehicles ({names}); keep the rows of one")
    rows = np.reshape(table.values, (-1, table.width))
    table.refuse(~np.isfinite(rows).all(axis=1), "holds a number that is not finite")
    if format is None and header.is_airsim:
        format = "airsim"
    elif format is None and named_as_tartanair and table.width == 7 and "yaw" not in table.roles:
        format = "tartanair"
    layout = _layout_of(table, format)
    if layout == "kitti":
        matrices = rows.reshape(-1, 3, 4)
        table.refuse(not_rotations(matrices[..., :3]), f"holds no rotation; {_LAYOUTS}")
        return layout, poses_of(matrices), None
    columns = dict(zip(table.roles or _ORDERS[str(layout)].split(), rows.T, strict=False))
    positions = [columns[role] * header.units.get(role, 1) for role in POSITION]
    poses = np.column_stack([*positions, _quaternions(table, columns)])
    stamps = _row_stamps(table, columns, layout) if "timestamp" in columns else None
    is_ned = header.world == "ned" or layout in ("tartanair", "airsim")
    return "ned" if is_ned else None, poses, stamps


def parse_times(text: Iterable[str]) -> Stamps:
    """KITTI's times: seconds, one to a line."""
    table = read_table(text, least=1)
    if table.width != 1:
        raise InputError("it must hold one time in seconds on each line")
    return _stamps(table, SECOND, is_stated=False)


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


def _layout_of(table: Table, stated: str | None) -> str | None:
    """The format of the rows. A header that names a whole pose needs none."""
    order = [role for role in table.header.columns if role in ("timestamp", *POSITION, *QUATERNION)]
    named = None
    if {"qw", "qx"} <= {*order}:
        named = next((name for name in ("tum", "euroc") if _follows(order, name)), None)
        if not named and not table.roles:
            fault = f"names the columns `{' '.join(order)}`, but {_LAYOUTS}"
            raise InputError(f"line {table.header_line} {fault}")
    if stated in ("tum", "euroc", "kitti") and named not in (None, stated):
        raise InputError(f"its header names the columns of {named}, not {stated}")
    if table.roles:
        return named if stated in (None, "kitti") else stated
    known = stated or named
    if not known and "q1" in table.header.columns:
        raise InputError(
            f"line {table.header_line} does not say whether the quaternion's w comes first or "
            "last; name its columns qw, qx, qy and qz, or give the format"
        )
    fitting = [name for name in _WIDTHS if table.width in _WIDTHS[name] and known in (None, name)]
    start = f"line {table.line_numbers[0]} has {table.width} values"
    if fitting == ["tartanair"] and not stated:
        if "tx" in table.header.columns:
            raise InputError(
                f"line {table.header_line} names no whole pose; that is a position, with "
                "qw, qx, qy and qz or with yaw"
            )
        raise InputError(
            f"{start}, and no header names them; if they are TartanAir's, "
            f"`{_ORDERS['tartanair']}` with z down, give the format tartanair"
        )
    if not fitting:
        raise InputError(f"{start}{f', which does not fit {known}' if known else ''}; {_LAYOUTS}")
    if len(fitting) > 1 and table.values[0] >= _EPOCH_NANOSECONDS:
        raise InputError(
            "its stamps are nanoseconds, and no header says whether qw comes first or last; "
            "give its format, euroc or tum"
        )
    return fitting[0]


def _follows(order: list[str], format: str) -> bool:
    return order == sorted(order, key=_ORDERS[format].split().index)


def _quaternions(table: Table, columns: dict[str, Floats]) -> Floats:
    if "qw" in columns:
        quaternions = np.column_stack([columns[role] for role in QUATERNION])
        # Columns in another order, or angles, would otherwise pass for a rotation.
        lengths = np.linalg.norm(quaternions.clip(-1e9, 1e9), axis=1)
        wrong = np.abs(lengths - 1) > 0.05
        table.refuse(wrong, f"has a quaternion of length {lengths[wrong.argmax()]:.3g}; {_LAYOUTS}")
        return quaternions
    quaternions, units = np.array([1.0, 0, 0, 0]), table.header.units
    shared_unit = next((units[role] for role in ANGLES if role in units), None)
    for role, axis in zip(ANGLES, np.eye(3)[::-1], strict=True):
        if role in columns:
            table.refuse(
                np.abs(columns[role]) > (1e9 if shared_unit else math.tau + 0.01),
                f"has a {role} of over a turn; name its unit, as in `{role} [deg]`",
            )
            angles = columns[role] * units.get(role, shared_unit or 1)
            quaternions = multiply(quaternions, quaternion_of(angles[:, None] * axis))
    return quaternions


def _row_stamps(table: Table, columns: dict[str, Floats], layout: str | None) -> Stamps:
    times, unit = columns["timestamp"], table.header.units.get("timestamp")
    if times[0] >= _EPOCH_NANOSECONDS:
        return _stamps(table, 1, is_stated=False)
    if unit:
        fractions = columns.get("fraction", np.zeros(1))
        table.refuse(np.abs(fractions) > SECOND, "has more nanoseconds than a second")
        return _stamps(table, int(unit), is_stated=True) + fractions.astype(np.int64)
    is_whole = bool((times % 1 == 0).all())
    if layout == "airsim" and is_whole:
        return _stamps(table, 10**6, is_stated=False)
    # A header with w first may be EuRoC's, whose stamps are whole nanoseconds.
    is_euroc = layout == "euroc" and (
        not table.roles or (is_whole and (len(times) == 1 or _gap(times) >= _USUAL_GAPS[0]))
    )
    stamps = _stamps(table, 1 if is_euroc else SECOND, is_stated=False)
    gap = _gap(stamps)
    is_slow = is_whole and not is_euroc and gap >= _LIKELY_GAPS[1] and len(stamps) >= _MANY_POSES
    if is_slow or (is_euroc and 0 < gap < _LIKELY_GAPS[0]):
        warnings.warn(
            f"the trace's stamps are read as {'nanoseconds' if is_euroc else 'seconds'}, so its "
            f"poses are {gap / SECOND:g} s apart; if that is wrong, {_NAME_THE_UNIT}",
            stacklevel=5,
        )
    return stamps


def _stamps(table: Table, unit: int, is_stated: bool) -> Stamps:
    """`unit` is in nanoseconds."""
    name = {1: "nanoseconds", SECOND: "seconds"}.get(unit, "the header's unit")
    exact = [Decimal(text) for text in table.first_column]
    too_large = [abs(stamp) > MAX_STAMP // unit for stamp in exact]
    table.refuse(too_large, f"has a timestamp not in {name}; {_NAME_THE_UNIT}")
    if unit < SECOND:
        table.refuse(
            [
                int(stamp.as_tuple().exponent) > 3 and stamp * unit > _EPOCH_NANOSECONDS
                for stamp in exact
            ],
            "has a timestamp that lost its last digits, as in a spreadsheet; use the original file",
        )
    stamps = np.array([round(stamp * unit) for stamp in exact], np.int64)
    for row in np.flatnonzero(np.diff(stamps) < 0) + 1:
        if _THOUSANDS.fullmatch(" ".join(table.first_column[row - 1 : row + 1])):
            raise InputError(f"line {table.line_numbers[row]} {UNGROUP}")
    gap = _gap(stamps)
    too_close = unit == 1 and 0 <= gap < _USUAL_GAPS[0] and stamps[0] < _EPOCH_NANOSECONDS
    if too_close or (gap >= _USUAL_GAPS[1] and not is_stated):
        raise InputError(f"its timestamps are not in {name}; {_NAME_THE_UNIT}")
    return stamps


def _gap(times: Floats | Stamps) -> float:
    return float(np.median(np.diff(times))) if len(times) > 1 else SECOND

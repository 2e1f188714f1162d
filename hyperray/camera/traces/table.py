"""The cells of a text trace, however they are separated."""

import csv
import re
from array import array
from collections.abc import Iterable
from dataclasses import dataclass, field

import numpy as np

from hyperray.camera.traces.header import Header, parse_header
from hyperray.core.errors import InputError

NUMBER = re.compile(r"[-+]?(\d++\.?+\d*+|\.\d++)(e[-+]?\d{1,3})?", re.IGNORECASE | re.ASCII)

# With thousands separators. Among other cells, more than two could be a row between commas.
_GROUPED = re.compile(r"[-+]?[1-9]\d{0,2}([,.'\u2019\s])\d{3}(\1\d{3})*([.,]\d+)?")
_GROUPED_CELL = (
    r'(?<![^\s;|"])[-+]?[1-9]\d{0,2}(?:[,.\xa0\u202f]\d{3}){1,2}(?:[.,]\d+)?(?![^\s;|"])'
)
_SPACED_CELLS = re.compile(_GROUPED_CELL + r'|[^\s;|"]+')
_COMMA_CELLS = re.compile(_GROUPED_CELL + r'|[^\s;|",]+')
_COMMENT = re.compile(r"#(?!N/A|[A-Z/0]+[!?]).*")  # a spreadsheet's #REF! is a broken value
_NO_DECIMAL_COMMAS = re.compile(r"\.\d|\d\.(?!\w)|,(?!\d)")
_LEAST_WIDTH = 7  # of a row that no header explains
_MAX_HEADER_LINES = 1000
UNGROUP = "has a thousands separator; save the numbers without"


@dataclass
class Table:
    """With `roles`, the header chose the columns of `values`; else they are a row's numbers."""

    header: Header = field(default_factory=Header)
    header_line: int = 0
    roles: tuple[str, ...] = ()
    width: int = 0
    line_numbers: "array[int]" = field(default_factory=lambda: array("q"))
    first_column: list[str] = field(default_factory=list)
    values: "array[float]" = field(default_factory=lambda: array("d"))
    vehicles: set[str] = field(default_factory=set)

    def refuse(self, wrong: np.typing.ArrayLike, fault: str) -> None:
        if np.any(wrong):
            raise InputError(f"line {self.line_numbers[np.argmax(wrong)]} {fault}")


def read_table(text: Iterable[str], least: int) -> Table:
    """The rows start at the first line with `least` numbers that is no title."""
    table, rows = Table(), None
    for number, whole_line in enumerate(text, 1):
        line = _COMMENT.sub("", whole_line).replace("−", "-")
        try:
            if rows is None and _is_row(line, least, table.header):
                rows = _Rows(table, line, least)
            if rows:
                rows.add(number, line)
            elif number <= _MAX_HEADER_LINES and least > 1:
                _read_above_rows(table, number, whole_line)
        except InputError as error:
            raise InputError(f"line {number} {error}") from None
    if rows:
        rows.refuse_ambiguous_marks()
    return table


def _read_above_rows(table: Table, number: int, line: str) -> None:
    header = parse_header(line)
    if header is None:
        table.header.take_units(line.strip("#\r\n").split(table.header.delimiter))
    elif header.pose_roles or not table.header.pose_roles:
        table.header, table.header_line = header, number


def _is_row(line: str, least: int, header: Header) -> bool:
    numeric = [_is_numeric(text) for text in _loose_cells(line, least)]
    return sum(numeric) >= least and (
        2 * sum(numeric) > len(numeric) or bool(header.pose_roles) or all(numeric[:_LEAST_WIDTH])
    )


def _is_numeric(cell: str) -> bool:
    return bool(NUMBER.fullmatch(cell) or _GROUPED.fullmatch(cell))


def _refuse_grouped(cells: list[str]) -> None:
    if any(_GROUPED.fullmatch(cell) and not NUMBER.fullmatch(cell) for cell in cells):
        raise InputError(UNGROUP)


def _loose_cells(line: str, width: int) -> list[str]:
    """Between spaces, semicolons or bars, with decimal commas; or else between commas."""
    cells = _SPACED_CELLS.findall(line)
    if len(cells) >= width and not _NO_DECIMAL_COMMAS.search(line):
        return [cell.replace(",", ".") for cell in cells]
    return _COMMA_CELLS.findall(line)


class _Rows:
    """Adds rows that are laid out like the first."""

    def __init__(self, table: Table, first: str, least: int) -> None:
        self._table, header = table, table.header
        timing = [role for role in ("timestamp", "fraction") if role in header.columns]
        roles = (*timing, *header.pose_roles) if header.pose_roles else ()
        self._columns = [header.columns[role] for role in roles]
        self._needed = max(self._columns, default=0) + 1
        self._least = self._needed if roles else _LEAST_WIDTH if least > 1 else 1
        # Only the header's own delimiter keeps empty cells and text with spaces in their columns.
        self._delimiter = header.delimiter if roles else None
        cells = self._cells(first)
        if not self._needed <= len(cells) <= header.width or " " in cells[self._needed - 1]:
            self._delimiter = None
            cells = self._cells(first)
        # A header may leave out the stamps that start each row.
        is_shifted = not timing and len(cells) > header.width and NUMBER.fullmatch(cells[-1])
        if roles and len(cells) >= self._needed and not is_shifted:
            table.roles = roles
        else:
            numeric = [_is_numeric(cell) for cell in cells]
            leading = [*numeric, False].index(False)
            self._needed = leading if leading >= _LEAST_WIDTH else len(cells)
            self._columns = list(range(self._needed))
        self._count = len(cells)
        self._ends_in_text = not NUMBER.fullmatch(cells[-1])
        table.width = len(self._columns)
        self._decimal_marks: set[str] = set()  # those that some value proves to be one
        self._doubtful: dict[str, tuple[int, int]] = {}  # the first line and column like 1,234

    def add(self, number: int, line: str) -> None:
        cells, table = self._cells(line), self._table
        if not any(cells):
            return
        more_text = len(cells) > self._count and not NUMBER.fullmatch(cells[self._count])
        if len(cells) < self._needed or not (
            len(cells) == self._count or self._ends_in_text or more_text
        ):
            _refuse_grouped(cells)
            raise InputError(f"has {len(cells)} values, but the first row has {self._count}")
        texts = [cells[column] for column in self._columns]
        mark = "." if "." in line else ","
        if self._delimiter and not any("." in text for text in texts):
            mark, texts = ",", [text.replace(",", ".") for text in texts]
        for text in texts:
            if not NUMBER.fullmatch(text):
                _refuse_grouped(texts)
                raise InputError(f"holds {text[:40]!r}, which is not a finite number")
        for place, text in enumerate(() if mark in self._decimal_marks else texts):
            if _GROUPED.fullmatch(text):
                self._doubtful.setdefault(mark, (number, place))
            elif "." in text:
                self._decimal_marks.add(mark)
        if table.roles and (column := table.header.columns.get("vehicle")) is not None:
            table.vehicles.update(cells[column : column + 1])
        table.line_numbers.append(number)
        table.first_column.append(texts[0])
        table.values.extend(map(float, texts))

    def refuse_ambiguous_marks(self) -> None:
        """Of a mark that only ever comes before three digits, if the file hints at thousands."""
        for mark in sorted(self._doubtful.keys() - self._decimal_marks):
            line, place = self._doubtful[mark]
            column = np.array(self._table.values[place :: self._table.width])
            has_hundreds = ((column == column.round()) & (abs(column) >= 100)).any()
            if self._decimal_marks or mark == self._delimiter or has_hundreds:
                raise InputError(f"line {line} {UNGROUP}")

    def _cells(self, line: str) -> list[str]:
        if not self._delimiter:
            return _loose_cells(line, self._least)
        try:
            row = next(csv.reader([line], delimiter=self._delimiter, skipinitialspace=True), [])
        except csv.Error as error:
            raise InputError(f"is not a row of cells: {error}") from None
        while len(row) > self._table.header.width and not row[-1].strip():
            row.pop()
        return [cell.strip() for cell in row]

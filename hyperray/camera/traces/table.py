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

_COMMENT = re.compile(r"#(?!N/A|[A-Z/0]+[!?]).*")  # a spreadsheet's #REF! is a broken value
_NO_DECIMAL_COMMAS = re.compile(r"\.\d|\d\.(?!\w)|,(?!\d)")
_LEAST_WIDTH = 7  # of a row that no header explains
_MAX_HEADER_LINES = 1000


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
    return table


def _read_above_rows(table: Table, number: int, line: str) -> None:
    header = parse_header(line)
    if header is None:
        table.header.take_units(line.strip("#\r\n").split(table.header.delimiter))
    elif header.pose_roles or not table.header.pose_roles:
        table.header, table.header_line = header, number


def _is_row(line: str, least: int, header: Header) -> bool:
    numeric = [bool(NUMBER.fullmatch(text)) for text in _loose_cells(line, least)]
    return sum(numeric) >= least and (
        2 * sum(numeric) > len(numeric) or bool(header.pose_roles) or all(numeric[:_LEAST_WIDTH])
    )


def _loose_cells(line: str, width: int) -> list[str]:
    """Between spaces, semicolons or bars, with decimal commas; or else between commas."""
    line = line.replace('"', " ")
    cells = re.findall(r"[^\s;|]+", line)
    if len(cells) >= width and not _NO_DECIMAL_COMMAS.search(line):
        return [cell.replace(",", ".") for cell in cells]
    return re.findall(r"[^\s;|,]+", line)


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
            numeric = [bool(NUMBER.fullmatch(cell)) for cell in cells]
            leading = [*numeric, False].index(False)
            self._needed = leading if leading >= _LEAST_WIDTH else len(cells)
            self._columns = list(range(self._needed))
        self._count = len(cells)
        self._ends_in_text = not NUMBER.fullmatch(cells[-1])
        table.width = len(self._columns)

    def add(self, number: int, line: str) -> None:
        cells, table = self._cells(line), self._table
        if not any(cells):
            return
        more_text = len(cells) > self._count and not NUMBER.fullmatch(cells[self._count])
        if len(cells) < self._needed or not (
            len(cells) == self._count or self._ends_in_text or more_text
        ):
            raise InputError(f"has {len(cells)} values, but the first row has {self._count}")
        texts = [cells[column] for column in self._columns]
        if self._delimiter and not any("." in text for text in texts):
            texts = [text.replace(",", ".") for text in texts]
        for text in texts:
            if not NUMBER.fullmatch(text):
                raise InputError(f"holds {text[:40]!r}, which is not a finite number")
        if table.roles and (column := table.header.columns.get("vehicle")) is not None:
            table.vehicles.update(cells[column : column + 1])
        table.line_numbers.append(number)
        table.first_column.append(texts[0])
        table.values.extend(map(float, texts))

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

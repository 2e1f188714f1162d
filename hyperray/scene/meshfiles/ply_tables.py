"""The header and the elements of a PLY file, text or binary, as columns."""

import re
import struct
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from hyperray.core.errors import SceneError
from hyperray.scene.meshfiles.geometry import Table
from hyperray.scene.meshfiles.text import Integers, Ragged, blocks, number_rows, runs

_TYPE_NAMES = {
    "b": "char int8",
    "B": "uchar uint8",
    "h": "short int16",
    "H": "ushort uint16",
    "i": "int int32",
    "I": "uint uint32",
    "q": "int64",
    "Q": "uint64",
    "e": "float16",
    "f": "float float32",
    "d": "double float64",
}
_CODES = {name: code for code, names in _TYPE_NAMES.items() for name in names.split()}
_BYTE_ORDERS = {"ascii": "", "binary_little_endian": "<", "binary_big_endian": ">"}
_MAX_HEADER_BYTES = 100_000


class Property(NamedTuple):
    name: str
    code: str  # its type, as `struct` and NumPy spell it
    count_code: str = ""  # for a list, the type of its length


@dataclass
class Element:
    length: int = 0
    properties: list[Property] = field(default_factory=list)
    scalars: dict[str, Table] = field(default_factory=dict)
    lists: dict[str, Ragged] = field(default_factory=dict)


class PlyFile:
    """Has the header at once, and the elements' columns after `read_body`."""

    def __init__(self, data: bytes) -> None:
        end = re.search(rb"[\r\n][ \t]*end_header[ \t]*(\r?\n|\r)", data[:_MAX_HEADER_BYTES])
        if not end:
            raise SceneError("the file is truncated, or is not a PLY: it has no end_header line")
        self.elements: dict[str, Element] = {}
        self.texture_files: list[str] = []
        self._data, self._start, self._order = data, end.end(), ""
        for line in data[: end.start()].decode("utf-8-sig", "surrogateescape").splitlines():
            try:
                self._declare(line)
            except (LookupError, ValueError):
                raise SceneError(f"the header's line {line[:80]!r} is malformed") from None
        if sum(element.length for element in self.elements.values()) > len(data) - self._start:
            raise SceneError("the file is truncated: its header claims more than it holds")

    def _declare(self, line: str) -> None:
        if named := re.match(r"(?i)\s*comment\s+TextureFile\s+(.*\S)", line):
            self.texture_files.append(named[1])
        match line.lower().split():
            case ["format", encoding, *_]:
                self._order = _BYTE_ORDERS[encoding]
            case ["element", name, length] if length.isdigit() and name not in self.elements:
                self.elements[name] = Element(int(length))
            case ["property", "list", count, kind, name] if _CODES[count] not in "efd":
                self._last_properties().append(Property(name, _CODES[kind], _CODES[count]))
            case ["property", kind, name]:
                self._last_properties().append(Property(name, _CODES[kind]))
            case ["element" | "property", *_]:
                raise ValueError

    def _last_properties(self) -> list[Property]:
        return list(self.elements.values())[-1].properties

    def read_body(self) -> None:
        body = (
            _BinaryBody(self._data, self._start, self._order)
            if self._order
            else _TextBody(self._data, self._start, self.elements)
        )
        for name, element in self.elements.items():
            if element.length:
                try:
                    body.read(element)
                except (IndexError, ValueError, OverflowError, struct.error):
                    raise SceneError(f"its {name} rows are truncated or malformed") from None
        if isinstance(body, _BinaryBody) and self._data[body.place :].strip(b"\0\r\n\x1a "):
            extra = len(self._data) - body.place
            raise SceneError(f"it has {extra:,} bytes more than its header describes")


class _Body:
    """Values at places, which count bytes in a binary file and numbers in a text one."""

    def at(self, places: Integers, code: str) -> Table:
        raise NotImplementedError

    def width(self, code: str) -> int:
        raise NotImplementedError

    def fill(self, element: Element, places: Integers, ends: Integers) -> Integers:
        """Read the rows that start at `places` and may reach `ends`; return where they end."""
        for name, code, count_code in element.properties:
            if count_code:
                sizes = self.at(places, count_code).astype(np.int64)
                places = places + self.width(count_code)
                if ((sizes < 0) | (sizes > (ends - places) // self.width(code))).any():
                    raise ValueError
                items = self.at(runs(places, sizes, self.width(code)), code)
                element.lists[name] = Ragged(items, sizes)
                places = places + sizes * self.width(code)
            else:
                element.scalars[name] = self.at(places, code)
                places = places + self.width(code)
        return places


class _TextBody(_Body):
    def __init__(self, data: bytes, start: int, elements: dict[str, Element]) -> None:
        try:
            parts = [number_rows(block) for block in blocks(data, start)]
        except ValueError as error:
            raise SceneError(f"a row is malformed: {str(error)[:100]}") from None
        self._values, sizes = map(np.concatenate, zip(*parts, strict=True))
        self._bounds = np.concatenate([[0], sizes[sizes > 0].cumsum()])  # of the rows not yet read
        rows, claimed = len(self._bounds) - 1, sum(item.length for item in elements.values())
        if rows != claimed:
            raise SceneError(f"it has {rows:,} rows, not {claimed:,}; it may be truncated")

    def at(self, places: Integers, code: str) -> Table:
        values = self._values[places]
        typed = values.astype(code)
        # Some writers declare an integer, and then print fractions or numbers beyond its range.
        return typed if code in "efd" or (typed == values).all() else values

    def width(self, code: str) -> int:
        return 1

    def read(self, element: Element) -> None:
        starts, ends = self._bounds[: element.length], self._bounds[1 : element.length + 1]
        self._bounds = self._bounds[element.length :]
        reached = self.fill(element, starts, ends)
        if (reached != ends if element.lists else reached > ends).any():
            raise ValueError


class _BinaryBody(_Body):
    def __init__(self, data: bytes, start: int, order: str) -> None:
        self._data, self.place, self._order = data, start, order

    def at(self, places: Integers, code: str) -> Table:
        length = max(len(self._data) - self.width(code) + 1, 0)
        at_every_byte = np.ndarray(length, self._order + code, self._data, strides=(1,))
        return np.asarray(at_every_byte[places], code)

    def width(self, code: str) -> int:
        return struct.calcsize(self._order + code)

    def read(self, element: Element) -> None:
        first, second = self._walk(element, 1)
        if first + element.length * (second - first) <= len(self._data):
            # Nearly always, every row is as long as the first.
            bounds = first + np.arange(element.length + 1) * (second - first)
            try:
                if (self.fill(element, bounds[:-1], bounds[1:]) == bounds[1:]).all():
                    self.place = int(bounds[-1])
                    return
            except (IndexError, ValueError):
                pass
        bounds = np.array(self._walk(element, element.length))
        self.place = int(self.fill(element, bounds[:-1], bounds[1:])[-1])

    def _walk(self, element: Element, rows: int) -> list[int]:
        """Where each row starts and the last ends. Only a row's own lists tell its length."""
        steps, fixed = [], 0
        for _, code, count_code in element.properties:
            if count_code:
                count = struct.Struct(f"{self._order}{fixed}x{count_code.upper()}")
                steps.append((count.unpack_from, count.size, self.width(code)))
                fixed = 0
            else:
                fixed += self.width(code)
        data, place, bounds = self._data, self.place, [self.place]
        for _ in range(rows):
            for unpack, size, width in steps:
                place += size + width * unpack(data, place)[0]
            place += fixed
            if place > len(data):
                raise ValueError
            bounds.append(place)
        return bounds

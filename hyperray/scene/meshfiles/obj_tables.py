"""The text of an OBJ file as tables. NumPy reads the vertices and faces, a block at a time."""

import codecs
import re
from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hyperray.core.errors import SceneError
from hyperray.core.poses import Floats
from hyperray.scene.meshfiles.mtl import joined_lines, statement
from hyperray.scene.meshfiles.text import (
    Integers,
    Ragged,
    blocks,
    line_ends,
    number_rows,
    run_starts,
)

VERTEX_KEYWORDS = ("v", "vt", "vn")
_TABLE_KEYWORDS = (*VERTEX_KEYWORDS, "f")
_SIZES = {"v": (3, 7), "vt": (1, 3), "vn": (3, 3)}  # the fewest and the most numbers on a line
_WINDOWS_NAN = re.compile(r"\S+#\S+")  # such as -1.#IND00
_STRAY_SIGN = re.compile(rb"[-+](?:(?!\d)|(?<=\d.))")
_SKIPPED = {"l": "line primitives", "p": "point primitives", "surf": "curved surfaces"}
_MAX_INDEX = 2**31 - 1


class State(NamedTuple):
    """What the statements so far say of the next face."""

    object: str | None = None
    group: str = "mesh"
    material: str = ""


class Faces(NamedTuple):
    corners: NDArray[np.int32]  # (3, C): indices of v, vt and vn from 0, or −1 for none
    sizes: Integers
    layouts: NDArray[np.uint8]  # 1 if the face has vt, plus 2 if it has vn


class ObjTables:
    def __init__(self, data: bytes, skipped: Counter[str]) -> None:
        self.libraries: list[str] = []
        self.states = [State()]
        self._skipped = skipped
        self._state_starts = [0]  # the first face of each state
        self._counts = dict.fromkeys(_TABLE_KEYWORDS, 0)
        self._rows: dict[str, list[Floats]] = {keyword: [] for keyword in VERTEX_KEYWORDS}
        self._faces: list[Faces] = []
        for block in blocks(joined_lines(data.removeprefix(codecs.BOM_UTF8)) or b"\n"):
            if not self._read(block):
                self._read(b"".join(map(_tidied, block.splitlines())), is_tidy=True)

        width = max(rows.shape[1] for rows in self._rows["v"])
        self.positions, self.uvs, self.normals = (
            np.concatenate([rows[:, :3] for rows in self._rows[key]]) for key in VERTEX_KEYWORDS
        )
        # NaN where a vertex has no colour.
        self.colors = np.concatenate(list(map(_colors, self._rows["v"]))) if width > 3 else None
        self.faces = Faces(*(np.concatenate(c, axis=-1) for c in zip(*self._faces, strict=True)))
        self.state_sizes = np.diff([*self._state_starts, self._counts["f"]])
        del self._rows, self._faces
        self._check_indices()

    def _read(self, block: bytes, is_tidy: bool = False) -> bool:
        """False, with nothing read, if a vertex or a face has an indent, a comment or the like."""
        ends = line_ends(block)
        lengths = np.diff(ends, prepend=-1)
        starts = ends - lengths + 1
        characters = np.frombuffer(bytearray(block + b"  "), np.uint8)
        kinds = np.zeros(len(ends), np.uint8)
        for kind, keyword in enumerate(_TABLE_KEYWORDS, 1):
            letters = list(enumerate(f"{keyword} ".encode()))
            fits = np.all([characters[starts + i] == letter for i, letter in letters], axis=0)
            kinds[fits] = kind
            characters[starts[fits]] = characters[starts[fits] + 1] = ord(" ")
        owners = kinds.repeat(lengths)
        texts = {
            keyword: characters[:-2][owners == kind].tobytes()
            for kind, keyword in enumerate(_TABLE_KEYWORDS, 1)
        }
        others = np.flatnonzero((kinds == 0) & (lengths > 1))
        spans = zip(starts[others].tolist(), ends[others].tolist(), strict=True)
        statements = [statement(block[start:end]) for start, end in spans]
        if not is_tidy and (
            any(keyword in texts for keyword, _ in statements)
            or any(b"#" in text or not text.isascii() for text in texts.values())
        ):
            return False

        # How many of each keyword there are up to each line.
        seen = np.array([self._counts[k] + (kinds == i).cumsum() for i, k in enumerate(texts, 1)])
        for keyword in VERTEX_KEYWORDS:
            self._rows[keyword].append(_vertex_table(keyword, texts[keyword]))
        self._faces.append(_face_table(texts["f"], seen[:3, kinds == len(texts)]))
        for (keyword, rest), next_face in zip(statements, seen[3, others].tolist(), strict=True):
            self._note(keyword, rest, next_face)
        self._counts = dict(zip(texts, seen[:, -1].tolist(), strict=True))
        return True

    def _note(self, keyword: str, rest: str, next_face: int) -> None:
        if field := {"o": "object", "g": "group", "usemtl": "material"}.get(keyword):
            self.states.append(self.states[-1]._replace(**{field: rest}))
            self._state_starts.append(next_face)
        elif keyword == "mtllib":
            self.libraries.append(rest)
        elif keyword in _SKIPPED:
            self._skipped[_SKIPPED[keyword]] += 1

    def _check_indices(self) -> None:
        for keyword, indices in zip(VERTEX_KEYWORDS, self.faces.corners, strict=True):
            if (highest := indices.max(initial=-1)) >= self._counts[keyword]:
                raise SceneError(
                    f"a face has the {keyword} index {highest + 1}, which is out of range: "
                    f"there are {self._counts[keyword]:,}"
                )


def _tidied(line: bytes) -> bytes:
    keyword, rest = statement(line)
    if keyword not in _TABLE_KEYWORDS:
        return line + b"\n"
    rest = _WINDOWS_NAN.sub("nan", rest) if "#" in rest else rest
    return f"{keyword} {rest}\n".encode(errors="surrogateescape")


def _colors(rows: Floats) -> Floats:
    return rows[:, 3:] if rows.shape[1] > 3 else np.full_like(rows, np.nan)


def _vertex_table(keyword: str, text: bytes) -> Floats:
    def parse(lines: bytes) -> Ragged:
        rows, (fewest, most) = number_rows(lines), _SIZES[keyword]
        if ((rows.sizes < fewest) | (rows.sizes > most)).any():
            raise ValueError
        return rows

    try:
        rows = parse(text)
    except ValueError:
        line = _first_bad_line(text, lambda lines, _: parse(lines))
        raise SceneError(f"the line '{keyword} {line}' has the wrong numbers") from None
    if keyword == "vt":
        return rows.padded(2, 0)
    return rows.padded(6 if (rows.sizes >= 6).any() else 3, np.nan)


def _face_table(text: bytes, seen: Integers) -> Faces:
    try:
        return _parse_faces(text, seen)
    except ValueError:
        line = _first_bad_line(text, lambda lines, span: _parse_faces(lines, seen[:, span]))
        raise SceneError(
            f"the line 'f {line}' must have three or more corners of one form, "
            "with no index out of range"
        ) from None


def _parse_faces(text: bytes, seen: Integers) -> Faces:
    """`seen` is (3, faces): the v, vt and vn before each, which negative indices count back."""
    has_signs = b"-" in text or b"+" in text
    if text.translate(None, b"0123456789/+- \n") or (has_signs and _STRAY_SIGN.search(text)):
        raise ValueError
    characters = np.frombuffer(text, np.uint8)
    is_slash = characters == ord("/")
    starts = run_starts((characters > ord(" ")) & ~is_slash)
    opens_corner = characters[starts - 1] == ord(" ")
    sizes = np.diff(np.searchsorted(starts[opens_corner], line_ends(text)), prepend=0)
    if (sizes < 3).any() or b" /" in text:
        raise ValueError
    corner = opens_corner.cumsum() - 1
    slashes = is_slash.cumsum(dtype=np.int32)[starts]
    field = slashes - slashes[opens_corner][corner]
    indices = np.fromstring(text.replace(b"/", b" "), np.int64, sep=" ")
    if (field > 2).any():
        raise ValueError
    if has_signs:
        face = np.arange(len(sizes)).repeat(sizes)[corner]
        indices = np.where(indices < 0, indices + seen[field, face] + 1, indices)
    if ((indices < 1) | (indices > _MAX_INDEX)).any():
        raise ValueError
    corners = np.full((3, sizes.sum()), -1, np.int32)
    corners[field, corner] = indices - 1
    forms = (corners[1] >= 0) + (corners[2] >= 0) * np.uint8(2)
    layouts = forms[sizes.cumsum() - sizes]
    if (forms != layouts.repeat(sizes)).any():
        raise ValueError
    return Faces(corners, sizes, layouts)


def _first_bad_line(text: bytes, parse: Callable[[bytes, slice], object]) -> str:
    lines = text.splitlines(keepends=True)
    low, high = 0, len(lines)
    while high - low > 1:
        half = slice(low, (low + high) // 2)
        try:
            parse(b"".join(lines[half]), half)
            low = half.stop
        except ValueError:
            high = half.stop
    return " ".join(lines[low][:100].decode(errors="replace").split())

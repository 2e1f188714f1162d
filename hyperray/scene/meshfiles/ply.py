"""PLY. trimesh takes all faces to be the size of the first, so they become triangles here."""

import io
import itertools
import re
import struct
from collections import Counter
from typing import NamedTuple

import numpy as np

from hyperray.core.errors import SceneError
from hyperray.scene.images import decode_images
from hyperray.scene.material import Material, Texture
from hyperray.scene.mesh import Instance
from hyperray.scene.meshfiles.geometry import mesh_of, trimesh_module
from hyperray.scene.reading import Links, decoding

_TYPE_NAMES = {
    "b": "char int8",
    "B": "uchar uint8",
    "h": "short int16",
    "H": "ushort uint16",
    "i": "int int32",
    "I": "uint uint32",
    "f": "float float32",
    "d": "double float64",
}
_CODES = {name: code for code, names in _TYPE_NAMES.items() for name in names.split()}
_COLOR_NAMES = {
    other: name for name in ("red", "green", "blue") for other in (name[0], f"diffuse_{name}")
}


class _Element(NamedTuple):
    length: int
    properties: list[list[str]]  # the types of each: one, or "list", the count's and the items'

    @property
    def lists(self) -> list[int]:
        return [place for place, types in enumerate(self.properties) if types[0] == "list"]


def ply_instances(data: bytes, links: Links, skipped: Counter[str]) -> list[Instance]:
    loader = trimesh_module("exchange.ply")
    end = re.search(rb"[\r\n][ \t]*end_header[ \t]*(\r?\n|\r)", data[:100_000])
    if not end:
        raise SceneError("the file is truncated, or is not a PLY: it has no end_header line")
    text, body = data[: end.start()].decode("utf-8-sig", errors="replace"), data[end.end() :]
    header = [words for line in text.splitlines() if (words := line.split())]
    if ["red"] not in (words[-1:] for words in header):
        header = [[*words[:-1], _COLOR_NAMES.get(words[-1], words[-1])] for words in header]
    with decoding("the PLY"):
        elements = _elements(header)
        if sum(element.length for element in elements.values()) > len(body):
            raise SceneError("the file is truncated: its header claims more than it holds")
        if "face" not in elements or not elements["face"].length:
            skipped["points"] += elements["vertex"].length
            return []
        material = None
        if named := re.search(r"(?im)^comment\s+TextureFile\s+(.*\S)", text):
            (image,) = decode_images({named[1]: links.read(named[1])}).values()
            material = Material((1.0, 1.0, 1.0), color_texture=Texture(image))
        split, fans = _triangulated(header, elements, body)
        loaded = loader.load_ply(io.BytesIO(split), skip_materials=True, fix_texture=bool(material))
        if material:  # trimesh splits vertices at seams, and leaves these behind
            loaded |= {"vertex_normals": None, "vertex_colors": None}
        return [Instance([mesh_of(loaded, material, skipped, fans)], name="mesh")]


def _elements(header: list[list[str]]) -> dict[str, _Element]:
    elements: dict[str, _Element] = {}
    for keyword, *rest in header:
        if keyword == "element":
            current = elements[rest[0]] = _Element(int(rest[1]), [])
        elif keyword == "property" and elements:
            current.properties.append(rest[:-1])
    return elements


def _triangulated(
    header: list[list[str]], elements: dict[str, _Element], body: bytes
) -> tuple[bytes, list[int]]:
    """The file with fans for faces, and the triangles in each fan if any face was split."""
    face = elements["face"]
    earlier = [elements[name] for name in itertools.takewhile("face".__ne__, elements)]
    encoding = next(words[1] for words in header if words[0] == "format")
    fans: list[int] = []
    if encoding == "ascii":
        rows = [line for line in body.splitlines() if line.strip()]
        if len(rows) != (claimed := sum(element.length for element in elements.values())):
            raise SceneError(f"it has {len(rows):,} rows, not {claimed:,}; it may be truncated")
        start = sum(element.length for element in earlier)
        if len(face.lists) == 1:
            split = [_text_fan(row, face) for row in rows[start : start + face.length]]
            rows[start : start + face.length] = itertools.chain.from_iterable(split)
            fans = list(map(len, split))
        body = b"\n".join(rows)
    elif len(face.lists) == 1 and not any(element.lists for element in earlier):
        start = sum(element.length * _size(element.properties) for element in earlier)
        fans, rest = _binary_fans(body[start:], face, ">" if "big" in encoding else "<")
        body = body[:start] + rest
    count = sum(fans) or face.length
    lines = [
        f"element face {count}" if words[:2] == ["element", "face"] else " ".join(words)
        for words in header
        if words[0] in ("ply", "format", "element", "property")
    ]
    return "\n".join([*lines, "end_header\n"]).encode() + body, fans


def _size(properties: list[list[str]]) -> int:
    return struct.calcsize("<" + "".join(_CODES[types[0]] for types in properties))


def _text_fan(row: bytes, face: _Element) -> list[bytes]:
    words, place = row.split(), face.lists[0]
    size = int(words[place])
    if size < 3 or len(words) != size + len(face.properties):
        raise SceneError(
            f"the face {row[:80].decode(errors='replace')!r} is truncated or malformed"
        )
    first, *others = words[place + 1 : place + 1 + size]
    before, after = words[:place], words[place + 1 + size :]
    return [b" ".join([*before, b"3", first, *two, *after]) for two in itertools.pairwise(others)]


def _binary_fans(data: bytes, face: _Element, order: str) -> tuple[list[int], bytes]:
    """The size of each fan, and `data` with the fans in place of the faces that it starts with."""
    place = face.lists[0]
    _, count_type, index_type = face.properties[place]
    counter, width = struct.Struct(order + _CODES[count_type]), _size([[index_type]])
    before, after = _size(face.properties[:place]), _size(face.properties[place + 1 :])
    row_size = before + counter.size + 3 * width + after
    if face.length * row_size > len(data):
        raise SceneError(f"the file is truncated: it claims {face.length:,} faces")
    if (np.ndarray(face.length, counter.format, data, before, (row_size,)) == 3).all():
        return [], data
    rows, fans, start = [], [], 0
    for _ in range(face.length):
        (size,) = counter.unpack_from(data, start + before)
        first = start + before + counter.size
        end = first + size * width
        if size < 3 or end + after > len(data):
            raise SceneError(f"the file is truncated or malformed: a face has {size} corners")
        head = data[start : start + before] + counter.pack(3) + data[first : first + width]
        for second in range(first + width, end - width, width):
            rows.append(head + data[second : second + 2 * width] + data[end : end + after])
        fans.append(size - 2)
        start = end + after
    return fans, b"".join(rows) + data[start:]

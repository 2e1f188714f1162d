"""Wavefront OBJ: an instance for each object, or for each group if the file names no objects."""

import io
import itertools
import re
from collections import Counter
from typing import NamedTuple

import numpy as np

from hyperray.core.errors import SceneError
from hyperray.scene.material import Material
from hyperray.scene.mesh import Instance, Mesh
from hyperray.scene.meshfiles.geometry import mesh_of, trimesh_module
from hyperray.scene.meshfiles.mtl import file_link, read_library, statements
from hyperray.scene.placing import FROM_Y_UP
from hyperray.scene.reading import MISSING_LIBRARY, Links, decoding

_VERTEX_KEYWORDS = ("v", "vt", "vn")
_NUMBER = r"[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][-+]?\d+)?"
_NUMBERS = {
    "v": re.compile(rf"{_NUMBER}(?: {_NUMBER}){{2,6}}"),
    "vt": re.compile(r"[^ ,]+(?: [^ ,]+){1,2}"),
    "vn": re.compile(r"[^ ,]+ [^ ,]+ [^ ,]+"),
}
_CORNERS = {"v": "I", "v_vt": "I/I", "v_vn": "I//I", "v_vt_vn": "I/I/I"}
_PLAIN_FACE = re.compile(
    "|".join(f"(?P<{name}>{form}(?: {form}){{2,}})" for name, form in _CORNERS.items()).replace(
        "I", "[1-9][0-9]{0,11}"
    )
)
_WINDOWS_NAN = re.compile(r"\S+#\S+")  # such as -1.#IND00
_SIGNED = re.compile(r"[-+]?[0-9]{1,12}")
_SKIPPED = {"l": "line primitives", "p": "point primitives", "surf": "curved surfaces"}


class _Part(NamedTuple):
    name: str
    material: str
    layout: str  # what its corners have, as a key of _CORNERS


def obj_instances(data: bytes, links: Links, skipped: Counter[str]) -> list[Instance]:
    loader = trimesh_module("exchange.obj")
    lines = list(statements(data))
    text, parts = _tidied(lines, skipped)
    if not parts:
        skipped["points"] += sum(keyword == "v" for keyword, _ in lines)
        return []
    libraries = dict.fromkeys(rest for keyword, rest in lines if keyword == "mtllib")
    materials = _materials(links, list(libraries), {part.material for part in parts}, skipped)
    objects: dict[str, list[Mesh]] = {}
    with decoding("the OBJ"):
        loaded = loader.load_obj(io.StringIO(text), skip_materials=True, split_objects=True)
        for index, (part, fans) in enumerate(parts.items()):
            geometry = loaded["geometry"][str(index)]
            mesh = mesh_of(geometry, materials.get(part.material), skipped, fans)
            objects.setdefault(part.name, []).append(mesh)
    return [Instance(meshes, FROM_Y_UP, name=name) for name, meshes in objects.items()]


def _tidied(
    lines: list[tuple[str, str]], skipped: Counter[str]
) -> tuple[str, dict[_Part, list[int]]]:
    """The file in the one form that trimesh reads rightly: numbered parts of like triangles.

    Left alone, it misplaces relative indices, and passes over indented lines and bad indices.
    Each part comes with the number of triangles in each of its polygons.
    """
    naming = "o" if any(keyword == "o" for keyword, _ in lines) else "g"
    rows: dict[str, list[str]] = {keyword: [] for keyword in _VERTEX_KEYWORDS}
    faces: dict[_Part, list[str]] = {}
    fans: dict[_Part, list[int]] = {}
    name, material = "mesh", ""
    for keyword, rest in lines:
        if keyword in rows:
            if not _NUMBERS[keyword].fullmatch(rest):
                raise SceneError(f"the line '{keyword} {rest[:80]}' has the wrong numbers")
            rows[keyword].append(
                f"{keyword} {_WINDOWS_NAN.sub('0', rest) if '#' in rest else rest}"
            )
        elif keyword == "f":
            layout, corners = _corners(rest, rows)
            fan = (f"{corners[0]} {b} {c}" for b, c in itertools.pairwise(corners[1:]))
            part = _Part(name, material, layout)
            faces.setdefault(part, []).extend(fan)
            fans.setdefault(part, []).append(len(corners) - 2)
        elif keyword == naming:
            name = rest
        elif keyword == "usemtl":
            material = rest
        elif keyword in _SKIPPED:
            skipped[_SKIPPED[keyword]] += 1
    text = [row for keyword in _VERTEX_KEYWORDS for row in rows[keyword]]
    for index, (part, triangles) in enumerate(faces.items()):
        _check_range(triangles, part.layout, rows)
        text.append("\nf ".join([f"o {index}", *triangles]))
    return "\n".join(text), fans


def _corners(face: str, rows: dict[str, list[str]]) -> tuple[str, list[str]]:
    """A face's layout, and its corners with absolute indices."""
    plain = _PLAIN_FACE.fullmatch(face) or _PLAIN_FACE.fullmatch(_absolute(face, rows))
    if not plain:
        raise SceneError(
            f"the line 'f {face[:80]}' must have three or more corners of one form, "
            "with no index out of range"
        )
    return plain.lastgroup or "", plain[0].split()


def _absolute(face: str, rows: dict[str, list[str]]) -> str:
    """Negative indices count back from the vertices listed so far."""
    corners = []
    for corner in face.split():
        fields = corner.rstrip("/").split("/")
        for place, (keyword, field) in enumerate(zip(_VERTEX_KEYWORDS, fields, strict=False)):
            if _SIGNED.fullmatch(field):
                index = int(field)
                fields[place] = str(index + len(rows[keyword]) + 1 if index < 0 else index)
        corners.append("/".join(fields))
    return " ".join(corners)


def _check_range(triangles: list[str], layout: str, rows: dict[str, list[str]]) -> None:
    keywords = layout.split("_")
    indices = np.fromstring(" ".join(triangles).replace("/", " "), np.int64, sep=" ")
    for keyword, highest in zip(
        keywords, indices.reshape(-1, len(keywords)).max(axis=0), strict=True
    ):
        if highest > len(rows[keyword]):
            raise SceneError(
                f"a face has the {keyword} index {highest}, which is out of range: "
                f"there are {len(rows[keyword]):,}"
            )


def _materials(
    links: Links, libraries: list[str], wanted: set[str], skipped: Counter[str]
) -> dict[str, Material]:
    materials: dict[str, Material] = {}
    for names in libraries:
        for link in map(
            file_link, filter(None, re.split(r'(?i)(?:(?<=\.mtl)|(?<=\.mtl")) ', names))
        ):
            try:
                links.read(link)
            except SceneError:  # OBJ files are often passed around without theirs
                skipped[f"{MISSING_LIBRARY} {link}"] = 1
            else:
                materials |= read_library(links, link, wanted, skipped)
    skipped["undefined materials"] += len(wanted - set(materials) - {""})
    return materials

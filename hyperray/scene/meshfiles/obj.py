"""Wavefront OBJ: an instance for each object, or for each group if the file names no objects."""

import io
import itertools
import re
from collections import Counter
from typing import NamedTuple

from hyperray.core.errors import SceneError
from hyperray.scene.material import Material
from hyperray.scene.mesh import Instance, Mesh
from hyperray.scene.meshfiles.geometry import mesh_of, trimesh_module
from hyperray.scene.meshfiles.mtl import read_library, statements
from hyperray.scene.placing import FROM_Y_UP
from hyperray.scene.reading import MISSING_LIBRARY, Links, decoding

_VERTEX_KEYWORDS = ("v", "vt", "vn")
_NUMBER = r"[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][-+]?\d+)?"
_NUMBERS = {
    "v": re.compile(rf"{_NUMBER}(?: {_NUMBER}){{2,6}}"),
    "vt": re.compile(r"[^ ,]+(?: [^ ,]+){1,2}"),
    "vn": re.compile(r"[^ ,]+ [^ ,]+ [^ ,]+"),
}
_SKIPPED = {"l": "line primitives", "p": "point primitives", "surf": "curved surfaces"}


class _Part(NamedTuple):
    name: str
    material: str
    layout: tuple[bool, bool]  # whether its corners have UVs, and normals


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
        for index, part in enumerate(parts):
            mesh = mesh_of(loaded["geometry"][str(index)], materials.get(part.material), skipped)
            objects.setdefault(part.name, []).append(mesh)
    return [Instance(meshes, FROM_Y_UP, name=name) for name, meshes in objects.items()]


def _tidied(lines: list[tuple[str, str]], skipped: Counter[str]) -> tuple[str, list[_Part]]:
    """The file in the one form that trimesh reads rightly: numbered parts of like triangles.

    Left alone, it misplaces relative indices, and passes over indented lines and bad indices.
    """
    naming = "o" if any(keyword == "o" for keyword, _ in lines) else "g"
    rows: dict[str, list[str]] = {keyword: [] for keyword in _VERTEX_KEYWORDS}
    totals = Counter(keyword for keyword, _ in lines)
    faces: dict[_Part, list[str]] = {}
    name, material = "mesh", ""
    for keyword, rest in lines:
        if keyword in rows:
            if not _NUMBERS[keyword].fullmatch(rest):
                raise SceneError(f"the line '{keyword} {rest[:80]}' has the wrong numbers")
            rows[keyword].append(f"{keyword} {rest}")
        elif keyword == "f":
            layout, corners = _corners(rest, rows, totals)
            fan = (f"f {corners[0]} {b} {c}" for b, c in itertools.pairwise(corners[1:]))
            faces.setdefault(_Part(name, material, layout), []).extend(fan)
        elif keyword == naming:
            name = rest
        elif keyword == "usemtl":
            material = rest
        elif keyword in _SKIPPED:
            skipped[_SKIPPED[keyword]] += 1
    text = [row for keyword in _VERTEX_KEYWORDS for row in rows[keyword]]
    for index, triangles in enumerate(faces.values()):
        text += [f"o {index}", *triangles]
    return "\n".join(text), list(faces)


def _corners(
    face: str, rows: dict[str, list[str]], totals: Counter[str]
) -> tuple[tuple[bool, bool], list[str]]:
    """A face's layout, and its corners with absolute indices."""
    corners, layouts = [], set()
    try:
        for corner in face.split():
            fields = corner.rstrip("/").split("/")
            for place, field in enumerate(fields):
                if field or not place:
                    keyword, index = _VERTEX_KEYWORDS[place], int(field)
                    index += len(rows[keyword]) + 1 if index < 0 else 0
                    if not 0 < index <= totals[keyword]:
                        raise IndexError
                    fields[place] = str(index)
            corners.append("/".join(fields))
            layouts.add((len(fields) > 1 and bool(fields[1]), len(fields) > 2))
    except (ValueError, IndexError):
        raise SceneError(f"the line 'f {face[:80]}' has an index that is out of range") from None
    if len(corners) < 3 or len(layouts) > 1:
        raise SceneError(f"the line 'f {face[:80]}' must have three or more corners of one form")
    return layouts.pop(), corners


def _materials(
    links: Links, libraries: list[str], wanted: set[str], skipped: Counter[str]
) -> dict[str, Material]:
    materials: dict[str, Material] = {}
    for names in libraries:
        for link in filter(None, re.split(r"(?i)(?<=\.mtl) ", names)):
            try:
                links.read(link)
            except SceneError:  # OBJ files are often passed around without theirs
                skipped[f"{MISSING_LIBRARY} {link}"] = 1
            else:
                materials |= read_library(links, link, wanted)
    skipped["undefined materials"] += len(wanted - set(materials) - {""})
    return materials

"""Wavefront OBJ: an instance for each object, or for each group if the file names no objects."""

import re
from collections import Counter
from collections.abc import Collection, Iterator

import numpy as np

from hyperray.core.errors import SceneError
from hyperray.scene.material import Material
from hyperray.scene.mesh import Instance, Mesh
from hyperray.scene.meshfiles.concave import triangulated
from hyperray.scene.meshfiles.geometry import color_bytes, grouped, mesh_of, near_origin, welded
from hyperray.scene.meshfiles.linked_files import find_link
from hyperray.scene.meshfiles.mtl import read_library
from hyperray.scene.meshfiles.obj_tables import ObjTables
from hyperray.scene.meshfiles.text import Integers, runs
from hyperray.scene.placing import FROM_Y_UP
from hyperray.scene.reading import MISSING_LIBRARY, Links, with_bytes_escaped
from hyperray.scene.scene import Scene


def obj_scene(data: bytes, links: Links, skipped: Counter[str]) -> Scene:
    tables = ObjTables(data, skipped)
    if not len(tables.faces.sizes):
        skipped["points"] += len(tables.positions)
        return Scene([])
    if b"\n#MRGB " in data:
        skipped["ZBrush's polypaint"] = 1
    tables.positions, offset = near_origin(tables.positions, links.far)
    parts = sorted(_parts(tables), key=lambda part: part[2][0])
    materials = _materials(links, tables.libraries, {part[1] for part in parts}, skipped)
    builder = _MeshBuilder(tables, skipped)
    objects: dict[str, list[Mesh]] = {}
    for name, material, faces in parts:
        objects.setdefault(name, []).append(builder.mesh(faces, materials.get(material)))
    named = zip(_readable(objects), objects.values(), strict=True)
    instances = [Instance(meshes, FROM_Y_UP, name=name) for name, meshes in named]
    return Scene(instances, origin=FROM_Y_UP[:3, :3] @ offset + 0.0)


def _parts(tables: ObjTables) -> Iterator[tuple[str, str, Integers]]:
    """The name, material and faces of each mesh. Its corners all have the same attributes."""
    has_objects = tables.states[-1].object is not None
    numbers: dict[tuple[str, str], int] = {}
    state_numbers = []
    for state in tables.states:
        name = state.object if has_objects else state.group
        key = "mesh" if name is None else name, state.material
        state_numbers.append(numbers.setdefault(key, len(numbers)))
    keys = list(numbers)
    face_numbers = np.repeat(state_numbers, tables.state_sizes)
    for number, faces in grouped(4 * face_numbers + tables.faces.layouts):
        yield *keys[number // 4], faces


def _readable(names: Collection[str]) -> list[str]:
    """Bytes that are not UTF-8 become U+FFFD, or escapes where that would confuse two names."""
    plain = [name.encode(errors="surrogateescape").decode(errors="replace") for name in names]
    return plain if len(set(plain)) == len(plain) else list(map(with_bytes_escaped, names))


class _MeshBuilder:
    def __init__(self, tables: ObjTables, skipped: Counter[str]) -> None:
        self._tables, self._skipped = tables, skipped
        self._starts = tables.faces.sizes.cumsum() - tables.faces.sizes
        self._colors = None if tables.colors is None else color_bytes(tables.colors)

    def mesh(self, faces: Integers, material: Material | None) -> Mesh:
        tables = self._tables
        sizes = tables.faces.sizes[faces]
        corners = self._corners(faces, sizes)
        fields = [field for field in range(3) if corners[field, 0] >= 0]
        vertices, columns = welded(*(corners[field] for field in fields))
        rows = dict(zip(fields, columns, strict=True))
        positions, colors = tables.positions[rows[0]], None
        if tables.colors is not None and self._colors is not None:
            has_color = ~np.isnan(tables.colors[rows[0], 2])
            if has_color.all():
                colors = self._colors[rows[0]]
            else:
                self._skipped["colours that a mesh's other vertices lack"] += int(has_color.sum())
        return mesh_of(
            positions,
            vertices[triangulated(positions, vertices, sizes, self._skipped)],
            material,
            self._skipped,
            uvs=tables.uvs[rows[1]] if 1 in rows else None,
            normals=tables.normals[rows[2]] if 2 in rows else None,
            colors=colors,
        )

    def _corners(self, faces: Integers, sizes: Integers) -> Integers:
        corners = self._tables.faces.corners
        if faces[-1] - faces[0] < len(faces):  # in one run, so they need no copy
            return corners[:, self._starts[faces[0]] : self._starts[faces[-1]] + sizes[-1]]
        return corners[:, runs(self._starts[faces], sizes)]


def _materials(
    links: Links, libraries: list[str], wanted: set[str], skipped: Counter[str]
) -> dict[str, Material]:
    materials: dict[str, Material] = {}
    for names in dict.fromkeys(libraries):
        for written in filter(None, re.split(r'(?i)(?:(?<=\.mtl)|(?<=\.mtl")) ', names)):
            try:
                link = find_link(links, written)
            except SceneError:  # OBJ files are often passed around without theirs
                shown = with_bytes_escaped(written)
                cause = "" if shown == written else ", whose name is not UTF-8"
                skipped[f"{MISSING_LIBRARY} {shown}{cause}"] = 1
            else:
                materials |= read_library(links, link, wanted, skipped)
    skipped["undefined materials"] += len(wanted - set(materials) - {""})
    return materials

"""PLY: an instance for each labelled object, with a mesh for each of its textures."""

from collections import Counter
from typing import Any

import numpy as np

from hyperray.core.checks import index_array
from hyperray.core.errors import SceneError
from hyperray.scene.material import Material
from hyperray.scene.mesh import Instance, Mesh
from hyperray.scene.meshfiles.concave import triangulated
from hyperray.scene.meshfiles.geometry import (
    Table,
    color_bytes,
    distinct,
    grouped,
    mesh_of,
    near_origin,
    trimesh_module,
    welded,
)
from hyperray.scene.meshfiles.linked_files import read_textures
from hyperray.scene.meshfiles.ply_labels import take_labels
from hyperray.scene.meshfiles.ply_tables import Element, PlyFile
from hyperray.scene.meshfiles.text import Integers, Ragged, runs
from hyperray.scene.reading import Links, with_bytes_escaped
from hyperray.scene.scene import Scene

_COLOR_NAMES = ("red green blue", "r g b", "diffuse_red diffuse_green diffuse_blue")
_UV_NAMES = ("texture_u texture_v", "u v", "s t", "texture_s texture_t")
_NO_TEXTURE = -1


def ply_scene(data: bytes, links: Links, skipped: Counter[str]) -> Scene:
    file = PlyFile(data)
    vertex, face, strips = (
        file.elements.get(k, Element()) for k in ("vertex", "face", "tristrips")
    )
    if not face.length and not strips.length:
        return Scene([])
    file.read_body()
    surface = _Surface(vertex, face if face.length else _strip_faces(strips), skipped)
    scene = surface.scene(file.texture_files, links)
    for name, element in file.elements.items():
        if element is vertex or element is (face if face.length else strips):
            for unread in (*element.scalars, *element.lists):
                skipped[with_bytes_escaped(f"{name} property {unread}")] += element.length
        else:
            skipped[with_bytes_escaped(f"{name} elements")] += element.length
    return scene


class _Surface:
    """Removes each column from its element on reading it, so that what is left was skipped."""

    def __init__(self, vertex: Element, face: Element, skipped: Counter[str]) -> None:
        self._vertex, self._face, self._skipped = vertex, face, skipped
        self._positions = positions = take_positions(vertex)
        self._normals = _take(vertex, "nx ny nz")
        self._colors = take_colors(vertex)
        self._face_colors = take_colors(face)

        outlines = _take_indices(face)
        self._sizes = outlines.sizes
        kept = np.flatnonzero(self._sizes >= 3)
        skipped["faces of fewer than three corners"] += face.length - len(kept)
        sizes, corners = self._sizes[kept], outlines.values
        if len(kept) < face.length:
            corners = corners[runs(outlines.starts[kept], sizes)]
        corners = index_array("a face", corners, (None,), vertex.length)
        self._places = triangulated(positions, corners, sizes, skipped)
        self._faces = corners[self._places]
        self._polygons = kept.repeat(sizes - 2)  # the face that each triangle comes from

    def scene(self, texture_files: list[str], links: Links) -> Scene:
        if not len(self._faces):
            return Scene([])
        self._positions, origin = near_origin(self._positions, links.far)
        labels = take_labels(self._vertex, self._face, self._faces, self._polygons, links)
        uvs, numbers = self._take_uvs(len(texture_files))
        used = {n: texture_files[n] for n in np.unique(numbers).tolist() if n != _NO_TEXTURE}
        self._skipped["textures without their UV set"] += len(texture_files) - len(used)
        textures = read_textures(links, used.values(), self._skipped)
        materials = {
            number: Material((1.0, 1.0, 1.0), color_texture=textures[name])
            for number, name in used.items()
            if name in textures
        }
        meshes: list[list[Mesh]] = [[] for _ in labels.instances]
        slots = len(texture_files) + 1
        for key, triangles in grouped(labels.owners.astype(np.int64) * slots + numbers + 1):
            material = materials.get(key % slots - 1)
            meshes[key // slots].append(self._mesh(triangles, material, uvs))
        instances = [
            Instance(parts, name=name, class_id=class_id)
            for parts, (name, class_id) in zip(meshes, labels.instances, strict=True)
        ]
        return Scene(instances, classes=labels.classes, taxonomy=labels.taxonomy, origin=origin)

    def _take_uvs(self, textures: int) -> tuple[Table | None, Integers]:
        """(T, 3, 2) texture coordinates, and each triangle's texture."""
        untextured = np.full(len(self._faces), _NO_TEXTURE)
        if not textures:
            return None, untextured
        numbers = self._face.scalars.pop("texnumber", np.zeros(self._face.length))
        numbers = numbers.astype(np.int64).clip(min=_NO_TEXTURE)
        if listed := self._face.lists.pop("texcoord", None):
            is_mapped = (listed.sizes > 0) & (self._sizes >= 3)
            if (listed.sizes != 2 * self._sizes)[is_mapped].any():
                raise SceneError("a face's texcoord must hold two numbers for each of its corners")
            numbers[~is_mapped] = _NO_TEXTURE
            pairs = np.zeros((self._sizes[self._sizes >= 3].sum(), 2), listed.values.dtype)
            given = listed.values[is_mapped.repeat(listed.sizes)].reshape(-1, 2)
            pairs[is_mapped.repeat(np.where(self._sizes >= 3, self._sizes, 0))] = given
            uvs = pairs[self._places]
        elif (of_vertices := _take(self._vertex, *_UV_NAMES)) is not None:
            uvs = of_vertices[self._faces]
        else:
            return None, untextured
        if numbers.max() >= textures:
            raise SceneError(
                f"a face has texnumber {numbers.max()}, but the header's {textures} TextureFile "
                f"comments are numbered 0 to {textures - 1}"
            )
        return uvs, numbers[self._polygons]

    def _mesh(self, triangles: Integers, material: Material | None, uvs: Table | None) -> Mesh:
        corners: Integers = self._faces[triangles].ravel()
        columns: dict[str, Any] = {}
        rows: Integers | slice = slice(None)
        if material and uvs is not None:
            pairs = np.nan_to_num(uvs[triangles].reshape(-1, 2))
            firsts, pair_numbers = trimesh_module("grouping").unique_rows(pairs)
            corners, (rows, pair_rows) = welded(corners, pair_numbers)
            columns["uvs"] = pairs[firsts][pair_rows]
            # A scan's texture already holds its colour and its shading.
            for what, column in (("normals", self._normals), ("colours", self._colors)):
                if column is not None:
                    self._skipped[f"vertex {what} beside a texture"] = len(column)
        else:
            if len(triangles) < len(self._faces):
                rows, corners = distinct(corners)
            for name, column in (("normals", self._normals), ("colors", self._colors)):
                columns[name] = None if column is None else column[rows]
        if self._face_colors is not None and columns.get("colors") is not None:
            self._skipped["face colours beside vertex colours"] = len(self._face_colors)
        elif self._face_colors is not None:
            columns["face_colors"] = self._face_colors[self._polygons[triangles]]
        faces = corners.reshape(-1, 3)
        return mesh_of(self._positions[rows], faces, material, self._skipped, **columns)


def _take(element: Element, *spellings: str) -> Table | None:
    """The columns of the first spelling that the element has, side by side."""
    for names in map(str.split, spellings):
        if element.scalars.keys() >= set(names):
            return np.column_stack([element.scalars.pop(name) for name in names])
    return None


def take_positions(vertex: Element) -> Table:
    positions = _take(vertex, "x y z")
    if positions is None:
        raise SceneError("its vertices must have the properties x, y and z")
    return positions


def take_colors(element: Element) -> Table | None:
    if "alpha" in element.scalars and (color_bytes(element.scalars["alpha"]) == 255).all():
        del element.scalars["alpha"]
    colors = _take(element, *_COLOR_NAMES)
    return None if colors is None else color_bytes(colors)


def _take_indices(element: Element) -> Ragged:
    names = [name for name in ("vertex_indices", "vertex_index") if name in element.lists]
    if not names and len(element.lists) != 1:
        raise SceneError("its faces must have a list named vertex_indices")
    return element.lists.pop(next(iter(names or element.lists)))


def _strip_faces(strips: Element) -> Element:
    """Triangle strips, in which −1 starts another, as triangles."""
    listed = _take_indices(strips)
    indices = np.insert(listed.values.astype(np.int64), listed.starts, -1)
    places = np.arange(len(indices))
    ranks = places - np.maximum.accumulate(np.where(indices < 0, places, 0))
    last = places[ranks >= 3]
    is_flipped = 1 - ranks[last] % 2
    corners = indices[np.stack([last - 2 + is_flipped, last - 1 - is_flipped, last], axis=1)]
    triangles = Ragged(corners.ravel(), np.full(len(last), 3))
    return Element(len(last), lists={"vertex_indices": triangles})

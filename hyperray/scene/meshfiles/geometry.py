"""From the tables that mesh files hold to Meshes."""

import dataclasses
from collections import Counter
from collections.abc import Iterator
from types import ModuleType
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hyperray.core.srgb import decode_srgb
from hyperray.scene.georeference import far_offset
from hyperray.scene.material import Material
from hyperray.scene.mesh import Mesh
from hyperray.scene.meshfiles.text import Integers, runs
from hyperray.scene.reading import decoder

Table = NDArray[Any]

_WHITE, _GREY = Material((1.0, 1.0, 1.0)), Material()


def trimesh_module(name: str) -> ModuleType:
    return decoder(f"trimesh.{name}", "meshes", "reading OBJ, PLY and STL files")


def grouped(keys: Integers) -> Iterator[tuple[int, Integers]]:
    """Each distinct key, ascending, with the places that hold it."""
    order = np.argsort(keys, kind="stable")
    for places in np.split(order, np.flatnonzero(np.diff(keys[order])) + 1) if len(keys) else ():
        yield int(keys[places[0]]), places


def fans(sizes: Integers) -> Integers:
    """(T, 3) places among the corners of polygons of these sizes, which lie end to end."""
    if (sizes == 3).all():
        return np.arange(3 * len(sizes), dtype=np.uint32).reshape(-1, 3)
    starts = sizes.cumsum() - sizes
    second = runs(starts + 1, sizes - 2).astype(np.uint32)
    return np.stack([starts.astype(np.uint32).repeat(sizes - 2), second, second + 1], axis=1)


def distinct(indices: Integers) -> tuple[Integers, Integers]:
    """The indices in use, ascending, and the place of each index among them."""
    low, high = int(indices.min()), int(indices.max())
    if high - low > 4 * len(indices):
        return np.unique(indices, return_inverse=True)
    offsets, used = indices - low, np.zeros(high - low + 1, bool)  # quicker than sorting
    used[offsets] = True
    return np.flatnonzero(used) + low, (used.cumsum(dtype=np.uint32) - 1)[offsets]


def welded(*columns: Integers) -> tuple[Integers, list[Integers]]:
    """A vertex for each distinct corner, which is an index of a position and of its attributes.

    Returns each corner's vertex, and for each column the index that each vertex has there.
    """
    positions, vertices = distinct(columns[0])
    tables = [positions]
    for column in columns[1:]:
        table: Integers = np.empty(len(tables[0]), np.int64)
        table[vertices] = column
        if (table[vertices] != column).any():  # there are seams
            span = int(column.max()) + 1
            pairs, vertices = distinct(vertices.astype(np.int64) * span + column)
            tables, table = [earlier[pairs // span] for earlier in tables], pairs % span
        tables.append(table)
    if len(tables[0]) > len(positions):
        # Catalogs hold digests of meshes with their seams in trimesh's order.
        unmerge = trimesh_module("visual.texture").unmerge_faces
        order, *tables = unmerge(*(table[:, None] for table in tables))
        vertices = order.astype(np.uint32)[vertices, 0]
    return vertices, tables


def near_origin(positions: Table, far: float) -> tuple[Table, Table]:
    """Positions that float32 can hold finely, and what was subtracted from them."""
    if not np.abs(positions[:: 1 + len(positions) // 16]).max(initial=0) > far:
        return positions, np.zeros(3)
    sound = positions[np.isfinite(positions).all(axis=1)].astype(np.float64)
    offset = far_offset(sound.min(axis=0), sound.max(axis=0), far) if len(sound) else np.zeros(3)
    return (positions - offset if offset.any() else positions), offset


def color_bytes(colors: Table) -> NDArray[np.uint8]:
    """These formats hold sRGB, as integers or as fractions."""
    if colors.dtype == np.uint16:
        colors = colors >> 8
    elif colors.dtype.kind == "f":
        colors = np.nan_to_num(colors)
        colors = np.rint(255 * colors) if colors.max(initial=0) <= 1 else colors
    return np.asarray(np.clip(colors, 0, 255), np.uint8)


def mesh_of(
    vertices: Table,
    faces: Integers,
    material: Material | None,
    skipped: Counter[str],
    *,
    normals: Table | None = None,
    uvs: Table | None = None,
    colors: NDArray[np.uint8] | None = None,
    face_colors: NDArray[np.uint8] | None = None,
) -> Mesh:
    """Without a material, the mesh is light grey or has the file's own colours."""
    corners: dict[str, Any] = {"normals": normals}
    if colors is not None:
        corners["colors"] = decode_srgb(colors)
    if material and material.color_texture:
        if uvs is None:
            skipped["textures without their UV set"] += 1
            material = dataclasses.replace(material, color_texture=None)
        else:
            corners["uvs"] = uvs * (1, -1) + (0, 1)  # these formats count v from the bottom
    corners = {key: np.nan_to_num(rows) for key, rows in corners.items() if rows is not None}
    if not np.isfinite(vertices).all():  # as scanners mark the points that they missed
        sound = np.asarray(np.isfinite(vertices).all(axis=1))
        kept = sound[faces].all(axis=1)
        skipped["triangles with corners that are not finite"] += int((~kept).sum())
        vertices, faces = np.where(sound[:, None], vertices, 0), faces[kept]
        face_colors = None if face_colors is None else face_colors[kept]
    if face_colors is not None:
        corners = {key: rows[faces.ravel()] for key, rows in corners.items()}
        corners["colors"] = np.repeat(decode_srgb(face_colors), 3, axis=0)
        vertices, faces = vertices[faces.ravel()], np.arange(faces.size).reshape(-1, 3)
    material = material or (_WHITE if "colors" in corners else _GREY)
    return Mesh(vertices, faces.astype(np.uint32, copy=False), material, **corners)

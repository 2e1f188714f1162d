"""Triangle arrays, each stored once however many scenes use it."""

import weakref
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hyperray import _render
from hyperray.core.errors import LimitError
from hyperray.core.memory import require_memory
from hyperray.render.packing.materials import Surface
from hyperray.scene.fields import Scalar, digest_of
from hyperray.scene.mesh import Mesh

MAX_TRIANGLES = 2**28
_PEAK_BYTES_PER_TRIANGLE = 230  # records, BVH and the builder's scratch space


class Piece(NamedTuple):
    """One mesh of a geometry."""

    mesh: Mesh
    surface: Surface
    transform: NDArray[np.float64]
    part: int


@dataclass(frozen=True, eq=False)
class PackedGeometry:
    """What one BVH is built over. Equal geometries are one object."""

    triangles: NDArray[np.void]
    details: NDArray[np.void]
    rows: NDArray[np.void]


_in_use: weakref.WeakValueDictionary[str, PackedGeometry] = weakref.WeakValueDictionary()


def pack_geometry(pieces: Sequence[Piece]) -> PackedGeometry:
    transforms = np.array([piece.transform for piece in pieces]).reshape(-1, 4, 4)
    parts = np.array([piece.part for piece in pieces])
    key = digest_of(([piece.mesh for piece in pieces], transforms, parts))
    packed = _in_use.get(key)
    if packed is None:
        packed = _in_use[key] = _pack(pieces, np.linalg.det(transforms) < 0)
    return packed


def _pack(pieces: Sequence[Piece], mirrored: NDArray[np.bool_]) -> PackedGeometry:
    count = sum(len(piece.mesh.faces) for piece in pieces)
    if count > MAX_TRIANGLES:
        raise LimitError(f"{count:,} distinct triangles are past the limit of {MAX_TRIANGLES:,}")
    require_memory(count * _PEAK_BYTES_PER_TRIANGLE, f"a scene of {count:,} distinct triangles")
    triangles = on_cache_lines(count, _render.TRIANGLE)
    details = np.empty(count, _render.TRIANGLE_DETAIL)
    rows = [np.empty((0, 3, 2), np.uint32)]
    first_rows: dict[tuple[Mesh, bool], int] = {}
    start = row_count = 0
    for (mesh, surface, transform, part), mirror in zip(pieces, mirrored.tolist(), strict=True):
        # A mirror would turn the front faces inward.
        faces = np.ascontiguousarray(mesh.faces[:, ::-1]) if mirror else mesh.faces
        if surface.rows_per_triangle and (mesh, mirror) not in first_rows:
            first_rows[mesh, mirror] = row_count
            rows.append(_corner_rows(mesh, surface, faces))
            row_count += len(rows[-1])
        span = slice(start, start + len(faces))
        _render.pack_mesh(
            mesh.vertices,
            faces,
            mesh.normals,
            mesh.uvs[surface.uv_sets[0]] if mesh.uvs is not None and surface.uv_sets else None,
            transform,
            part | surface.alpha_mode << _render.ALPHA_MODE_SHIFT,
            first_rows.get((mesh, mirror), 0),
            surface.rows_per_triangle,
            triangles[span],
            details[span],
        )
        start = span.stop
    return PackedGeometry(triangles, details, np.concatenate(rows).ravel().view(_render.CORNER_ROW))


def _corner_rows(mesh: Mesh, surface: Surface, faces: NDArray[np.uint32]) -> NDArray[np.uint32]:
    attributes = []
    if mesh.uvs is not None:
        attributes += [mesh.uvs[uv_set].view(np.uint32) for uv_set in surface.uv_sets[1:]]
    if mesh.colors is not None:
        attributes.append(np.rint(mesh.colors * 65535).astype("<u2").view(np.uint32))
    return np.stack([attribute[faces] for attribute in attributes], axis=1).reshape(-1, 3, 2)


def on_cache_lines(count: int, dtype: np.dtype[Scalar]) -> NDArray[Scalar]:
    """Empty records that start on a cache line. NumPy's own would each lie across two."""
    memory = np.empty(count * dtype.itemsize + 64, np.uint8)
    start = -memory.ctypes.data % 64
    return memory[start : start - 64].view(dtype)

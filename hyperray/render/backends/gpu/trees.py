"""Builds what rays are traced through: our compressed BVH, or the driver's structures."""

from collections.abc import Sequence
from contextlib import ExitStack
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hyperray import _gpu, _render
from hyperray.core.errors import LimitError
from hyperray.core.memory import require_memory
from hyperray.render.backends.gpu.session import Session, as_bytes

_BUILD_BYTES_PER_TRIANGLE = 330
_MAX_HARDWARE_PLACEMENTS = 2**24
_BOX_SLACK = 1e-6  # kBoxSlack in native/cpu/kernels.h


class GeometryTree(NamedTuple):
    root: int
    leaves: int
    triangle_count: int  # of those that have an area
    opaque_count: int = 0  # for the driver's structures
    box: NDArray[np.float32] = np.zeros((2, 3), np.float32)


def store(session: Session, array: NDArray[np.generic], owner: ExitStack) -> int:
    """The address of a copy on the device; null for an empty array."""
    return session.store(as_bytes(array), owner) if array.size else 0


def geometry_tree(
    session: Session, triangles: NDArray[np.void], threads: int, owner: ExitStack
) -> GeometryTree:
    count = len(triangles)
    require_memory(count * _BUILD_BYTES_PER_TRIANGLE, f"a BVH over {count:,} triangles")
    if session.accelerator is None:
        nodes, leaves, box = _gpu.triangle_tree(as_bytes(triangles), threads)
        addresses = store(session, nodes, owner), store(session, leaves, owner)
        return GeometryTree(*addresses, len(leaves), box=np.where(len(leaves), box, np.float32(0)))

    ids = _gpu.triangles_with_area(as_bytes(triangles))
    if not len(ids):
        return GeometryTree(0, 0, 0)
    opaque = triangles["part"][ids] >> _render.ALPHA_MODE_SHIFT == 0
    ids, opaque_count = np.concatenate([ids[opaque], ids[~opaque]]), int(opaque.sum())
    vertices = triangles["vertices"][ids]
    handle = session.accelerator.build_triangles(vertices, opaque_count, owner)
    box = np.array([(each.min(), each.max()) for each in vertices.reshape(-1, 3).T]).T
    return GeometryTree(handle, store(session, ids, owner), len(ids), opaque_count, box)


def scene_tree(
    session: Session,
    placements: NDArray[np.void],
    trees: Sequence[GeometryTree],
    threads: int,
    owner: ExitStack,
) -> tuple[int, int]:
    """The root and leaves at which a scene's rays start."""
    if session.accelerator is None and len(placements) == 1:
        return trees[0].root, trees[0].leaves
    ids = np.flatnonzero(np.array([tree.triangle_count for tree in trees])[placements["geometry"]])
    filled = placements[ids]
    if session.accelerator is None:
        boxes = np.array([tree.box for tree in trees], np.float64)[filled["geometry"]]
        nodes, order = _gpu.box_tree(_world_boxes(filled, boxes), threads)
        return store(session, nodes, owner), store(session, ids[order].astype(np.uint32), owner)

    if len(placements) > _MAX_HARDWARE_PLACEMENTS:
        raise LimitError(
            f"{len(placements):,} instanced objects are past the limit of hardware ray tracing, "
            f"{_MAX_HARDWARE_PLACEMENTS:,}"
        )
    if not len(ids):
        return 0, 0
    transforms = np.concatenate([filled["linear"], filled["offset"][..., None]], axis=2)
    handles = np.array([tree.root for tree in trees], np.uint64)[filled["geometry"]]
    return session.accelerator.build_instances(transforms, ids, handles, owner), 0


def _world_boxes(placements: NDArray[np.void], boxes: NDArray[np.float64]) -> NDArray[np.float32]:
    centre, half = boxes.mean(axis=1), (boxes[:, 1] - boxes[:, 0]) / 2
    middle = np.einsum("nij,nj->ni", placements["linear"], centre) + placements["offset"]
    reach = np.einsum("nij,nj->ni", abs(placements["linear"]), half + _BOX_SLACK * abs(centre))
    return np.stack([middle - reach, middle + reach], axis=1).astype(np.float32)

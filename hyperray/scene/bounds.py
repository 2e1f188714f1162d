"""The exact bounds of placed meshes, without visiting every vertex of every copy."""

import functools
from collections.abc import Iterable, Iterator

import numpy as np
from numpy.typing import NDArray

from hyperray.core.poses import Floats
from hyperray.scene.mesh import Instance, Mesh
from hyperray.scene.names import GARDEN_PREFIX, HORIZON_PREFIX

_FEW_COPIES = 32
_BATCH_PRODUCTS = 1 << 18


def placements_of(instances: Iterable[Instance]) -> dict[Mesh, list[Floats]]:
    """The transforms of each mesh that has triangles."""
    placements: dict[Mesh, list[Floats]] = {}
    for instance in instances:
        for mesh in instance.meshes:
            placements.setdefault(mesh, []).append(instance.transform)
    return {mesh: transforms for mesh, transforms in placements.items() if len(mesh.faces)}


def bounds_of(instances: Iterable[Instance]) -> Floats:
    """(2, 3): the lowest and highest corner of all triangles; zeros if there are none."""
    corners = [
        corner
        for mesh, transforms in placements_of(instances).items()
        for corner in _corners(_used_vertices(mesh), transforms)
    ]
    points = np.array(corners or [np.zeros(3)])
    return np.array([points.min(axis=0), points.max(axis=0)])


def has_horizon(instances: Iterable[Instance]) -> bool:
    return any(item.name.startswith(HORIZON_PREFIX) for item in instances)


def subject_box(instances: Iterable[Instance], bounds: Floats) -> Floats:
    """`bounds`, without the reach of a wide ground, a stray far object, a garden or a horizon."""
    corners = functools.cache(lambda mesh: (mesh.vertices.min(axis=0), mesh.vertices.max(axis=0)))
    views = GARDEN_PREFIX, HORIZON_PREFIX
    items = (item for item in instances if not item.name.startswith(views))
    placed = [(item, mesh) for item in items for mesh in item.meshes if len(mesh.faces)]
    if not placed:
        return bounds
    local = np.array([corners(mesh) for _, mesh in placed], np.float64)
    matrices = np.array([item.transform[:3] for item, _ in placed])
    centres = np.einsum("nij,nj->ni", matrices[..., :3], local.mean(axis=1)) + matrices[..., 3]
    halves = np.einsum("nij,nj->ni", np.abs(matrices[..., :3]), np.ptp(local, axis=1) / 2)
    reach = np.linalg.norm(centres - np.median(centres, axis=0), axis=1) + halves.max(axis=1)
    near = reach <= 100 * np.quantile(reach, 0.9, method="lower")
    near |= halves.max(axis=1) > reach / 100
    upright = near & (halves[:, 2] > np.minimum(0.05 * halves[:, :2].min(axis=1), 1.0))
    low, high = centres - halves, centres + halves
    box = np.array([low[near].min(axis=0), high[near].max(axis=0)])
    if upright.any():
        box[:, :2] = low[upright, :2].min(axis=0), high[upright, :2].max(axis=0)
    return np.asarray(box.clip(*bounds))


def _used_vertices(mesh: Mesh) -> NDArray[np.float32]:
    used = np.zeros(len(mesh.vertices), bool)
    used[mesh.faces] = True
    return mesh.vertices[used]


def _corners(vertices: NDArray[np.float32], transforms: list[Floats]) -> Iterator[Floats]:
    if len(transforms) <= _FEW_COPIES:
        for transform in transforms:
            turned = transform[:3, :3] @ vertices.T
            yield turned.min(axis=1) + transform[:3, 3]
            yield turned.max(axis=1) + transform[:3, 3]
    else:
        matrices, points = np.array(transforms), vertices.astype(np.float64)
        for sign in (-1, 1):
            yield sign * np.array([_highest(points, sign * matrices[:, i]) for i in range(3)])


def _highest(points: Floats, rows: Floats) -> float:
    """The most that any of the (N, 4) rows of transforms makes of any point."""
    directions, offsets = rows[:, :3], rows[:, 3]
    box = np.maximum(directions * points.min(axis=0), directions * points.max(axis=0))
    # No copy reaches beyond its box, so only those whose boxes reach furthest need a look.
    limits = box.sum(axis=1) + offsets
    order, step, best = np.argsort(-limits), max(_BATCH_PRODUCTS // len(points), 1), -np.inf
    for start in range(0, len(rows), step):
        batch = order[start : start + step]
        if limits[batch[0]] <= best:
            break
        best = max(best, ((directions[batch] @ points.T).max(axis=1) + offsets[batch]).max())
    return float(best)

"""Turns Objects into one record per visible link, and its transform at each time wanted."""

import numpy as np
from numpy.typing import NDArray

from hyperray import _render
from hyperray.core.errors import InputError, LimitError
from hyperray.core.memory import require_memory
from hyperray.core.poses import MAX_COORDINATE, Floats
from hyperray.core.rigid import pose_matrices, screw_matrices
from hyperray.render.backends.protocol import Movers
from hyperray.render.objects import EMPTY, Objects
from hyperray.render.pool import PooledAsset, ScenePool

_BYTES_PER_TRANSFORM = 350  # the record, and a back end's copy with its box
_TRANSFORMS_AT_ONCE = 1 << 15


def pack_movers(
    objects: Objects, pool: ScenePool, first_instances: NDArray[np.uint32], times: Floats
) -> Movers:
    """`first_instances` is per world, and `times` is (moments, rows)."""
    worlds, (given, per_world) = len(first_instances), objects._shape
    if given not in (1, worlds):
        raise InputError(f"objects has {given} worlds, but the call has {worlds}")
    if not objects._moves:
        times = np.ones((1, 1))
    kinds = {
        index: pool.asset(index) for index in np.unique(objects._asset).tolist() if index != EMPTY
    }
    rows_of = {index: np.flatnonzero(objects._asset == index) for index in kinds}
    counts = np.zeros(len(objects._asset), np.int64)
    for index, kind in kinds.items():
        counts[rows_of[index]] = len(kind.links)
    starts = np.concatenate([[0], counts.cumsum()])
    copies, total = worlds // given if given else 0, int(starts[-1])
    most = sum(len(rows_of[index]) * len(kind.asset.links) for index, kind in kinds.items())
    require_memory(
        times.size * copies * most * _BYTES_PER_TRANSFORM,
        f"posing {copies * most:,} links at {times.size:,} times",
    )

    records = np.zeros(total, _render.MOVER)
    records["instance"] = np.tile(np.arange(per_world), given).repeat(counts)
    records["class_id"] = objects._class_id.repeat(counts)
    records["color"][:, :3] = objects._color.repeat(counts, axis=0)
    transforms = np.empty((*times.shape, total), _render.MOVER_TRANSFORM)
    for index, kind in kinds.items():
        places = starts[rows_of[index], None] + np.arange(len(kind.links))
        records["scene"][places] = kind.slots
        step = max(1, _TRANSFORMS_AT_ONCE // (times.size * len(kind.asset.links)))
        for part in (slice(first, first + step) for first in range(0, len(places), step)):
            placed = _link_transforms(objects, rows_of[index][part], kind, times)
            transforms["matrix"][:, :, places[part]] = placed

    per_world_counts = np.tile(counts.reshape(given, per_world).sum(axis=1), copies)
    if copies != 1:
        records, transforms = np.tile(records, copies), np.tile(transforms, copies)
    records["instance"] += first_instances.repeat(per_world_counts)
    return Movers(
        np.concatenate([[0], per_world_counts.cumsum()]).astype(np.uint32), records, transforms
    )


def _link_transforms(
    objects: Objects, rows: NDArray[np.intp], kind: PooledAsset, times: Floats
) -> Floats:
    """(..., objects, visible links, 3, 4), which broadcasts to `times` in front."""
    poses, only_now = objects._poses[rows], (times == 1).all()
    if objects._previous_poses is not None and not only_now:
        bases = screw_matrices(objects._previous_poses[rows], poses, times)
    else:
        bases = pose_matrices(poses)[..., :3, :]
    bases[..., :3] *= objects._scale[rows, None, None]

    asset, size = kind.asset, len(kind.asset.rest)
    joints = asset.rest[None]
    if size and objects._joints is not None:
        joints = _coordinates("joints", objects._joints, rows, kind)
        if objects._previous_joints is not None and not only_now:
            before = _coordinates("previous_joints", objects._previous_joints, rows, kind)
            joints = asset.between(before, joints, times[..., None])
    links = asset.link_transforms(joints.reshape(-1, size) if size else joints)[:, kind.links]
    with np.errstate(over="ignore", invalid="ignore"):
        if joints.shape[:-1] == (1,):  # one large product is far quicker than many small ones
            placed: Floats = np.tensordot(bases, links[0], (-1, -2)).swapaxes(-3, -2)
        else:
            placed = bases[..., None, :, :] @ links.reshape(*joints.shape[:-1], *links.shape[1:])
        reach = np.abs(placed).max(initial=0) * max(kind.reach, 1)
        if reach > MAX_COORDINATE:  # that bound is quick, and this one tight
            reach = np.abs(placed * (kind.reach, kind.reach, kind.reach, 1)).max()
    if not reach <= MAX_COORDINATE:
        raise LimitError(
            f"an object reaches past the limit of {MAX_COORDINATE:g} m from the origin"
        )
    return placed


def _coordinates(name: str, joints: Floats, rows: NDArray[np.intp], kind: PooledAsset) -> Floats:
    size = len(kind.asset.rest)
    if joints.shape[1] < size:
        raise InputError(
            f"{kind.asset!r} needs {size} {name} each, but there are {joints.shape[1]}"
        )
    return joints[rows, :size]

"""The objects in an id image: areas, 2D boxes, 3D boxes and COCO's run-length masks."""

import itertools
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hyperray.camera.axes import nearest_quarter_turn, poses_of
from hyperray.core.rigid import compose, invert, pose_matrices
from hyperray.datasets.storage.manifest import Json
from hyperray.scene.mesh import NO_HIT, Instance
from hyperray.scene.scene import Scene

Whole = NDArray[np.int64]

_STRUCTURE = ("wall", "floor", "ceiling", "ground")


def is_structure(class_name: str) -> bool:
    return class_name.lower() in _STRUCTURE


def labelled_only(image: NDArray[np.uint32], label: Json) -> NDArray[np.uint32]:
    """The id image, with a miss in place of whatever is not among the label's objects."""
    is_kept = np.isin(image, [item["instance"] for item in label["objects"]])
    return np.where(is_kept, image, np.uint32(NO_HIT))


class Runs(NamedTuple):
    """Runs of one id along the rows of an image, by id and then by place. Misses have none."""

    ids: Whole
    firsts: Whole  # each id's first run
    starts: Whole
    ends: Whole


def _runs(image: NDArray[np.uint32], across_rows: bool) -> Runs:
    flat = image.ravel()
    begins = np.ones(flat.size + 1, bool)
    np.not_equal(flat[1:], flat[:-1], out=begins[1:-1])
    if not across_rows:
        begins[:: image.shape[1]] = True
    edges = np.flatnonzero(begins)
    found = flat[edges[:-1]]
    order = np.argsort(found, kind="stable")[: np.count_nonzero(found != NO_HIT)]
    values = found[order].astype(np.int64)
    firsts = np.flatnonzero(np.diff(values, prepend=-1))
    return Runs(values[firsts], firsts, edges[order], edges[order + 1])


def measure(image: NDArray[np.uint32]) -> list[Json]:
    """Each id's pixel count, and the x, y, width and height of the pixels that show it."""
    ids, firsts, starts, ends = _runs(image, across_rows=False)
    rows, columns = np.divmod(starts, image.shape[1])
    left, top = np.minimum.reduceat(columns, firsts), rows[firsts]
    right = np.maximum.reduceat(columns + ends - starts, firsts)
    bottom = np.maximum.reduceat(rows, firsts) + 1
    boxes = np.column_stack([left, top, right - left, bottom - top]).tolist()
    areas = np.add.reduceat(ends - starts, firsts).tolist()
    return [
        {"instance": instance, "area": area, "box": box}
        for instance, area, box in zip(ids.tolist(), areas, boxes, strict=True)
    ]


def coco_masks(image: NDArray[np.uint32]) -> list[str]:
    """The compressed `counts` of each id's mask, in the order of `measure`."""
    _, firsts, starts, ends = _runs(image.T, across_rows=True)
    if not len(firsts):
        return []
    # Counts alternate between the background and the mask; a last background of 0 is left out.
    lasts = np.append(firsts[1:], len(starts)) - 1
    before = np.roll(ends, 1)
    before[firsts] = 0
    rest = np.zeros_like(ends)
    rest[lasts] = image.size - ends[lasts]
    triples = np.column_stack([starts - before, ends - starts, rest])
    used = (triples > 0) | (True, True, False)
    counts, sizes = triples[used], np.add.reduceat(used.sum(axis=1), firsts)
    offsets = np.cumsum(sizes) - sizes
    # From its fourth on, each is relative to the count two before, and goes in 5-bit groups.
    places = np.arange(len(counts)) - offsets.repeat(sizes)
    deltas = counts - np.where(places > 2, np.roll(counts, 2), 0)
    groups = deltas[:, None] >> 5 * np.arange(7)
    goes_on = (groups >> 4 != 0) & (groups >> 4 != -1)
    present = np.column_stack([np.ones(len(deltas), bool), goes_on[:, :-1]])
    text = ((groups & 31 | goes_on << 5) + 48)[present].astype(np.uint8).tobytes().decode()
    cuts = np.append(0, np.add.reduceat(present.sum(axis=1), offsets).cumsum()).tolist()
    return [text[start:end] for start, end in itertools.pairwise(cuts)]


class ObjectLabels:
    """What is the same about an object in every image. Each is worked out when first seen."""

    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self._known: dict[int, Json] = {}

    def objects(self, image: NDArray[np.uint32]) -> list[Json]:
        """A scan is a place and no object, and it has no box."""
        seen = [
            each for each in measure(image) if not self._scene.instances[each["instance"]].splats
        ]
        return [found | self.facts(found["instance"]) for found in seen]

    def facts(self, index: int) -> Json:
        if index not in self._known:
            instance = self._scene.instances[index]
            self._known[index] = {
                "name": instance.name,
                "class_id": instance.class_id,
                "class": self._scene.classes[instance.class_id],
                "box3d": box_of(instance),
            }
        return self._known[index]


def box_of(instance: Instance) -> Json:
    """The tightest box along the instance's own axes, of which the most upright is its z."""
    linear, offset = instance.transform[:3, :3], instance.transform[:3, 3]
    left, _, right = np.linalg.svd(linear)
    axes = left @ right
    pose = poses_of(np.column_stack([axes * np.sign(np.linalg.det(axes)), np.zeros(3)]))
    if abs(axes[2, 2]) < 0.7 or pose_matrices(pose)[2, 2] < 0:
        pose = compose(pose, invert(nearest_quarter_turn(pose)))
    axes = pose_matrices(pose)[:3, :3]
    corners = np.concatenate([mesh.vertices[np.unique(mesh.faces)] for mesh in instance.meshes])
    local = corners @ (linear.T @ axes)
    low, high = local.min(axis=0), local.max(axis=0)
    pose[:3] = offset + axes @ (low + high) / 2
    return {"pose": (pose.round(7) + 0).tolist(), "size": (high - low).round(7).tolist()}

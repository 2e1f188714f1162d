"""The objects and classes that scanned datasets store on a PLY's faces or vertices."""

import re
from typing import NamedTuple

import numpy as np

from hyperray.core.errors import SceneError
from hyperray.scene.entries import Entry
from hyperray.scene.mesh import NO_HIT
from hyperray.scene.meshfiles.ply_tables import Element
from hyperray.scene.meshfiles.text import Integers
from hyperray.scene.reading import Links, blaming

MAX_LABELS = 100_000

# Property names without their underscores, the most telling first.
_OBJECT_NAMES = ("objectid", "instanceid", "instance", "segmentid", "facesegment")
_CLASS_NAMES = ("categoryid", "facecategory", "classid", "semanticid", "label", "class", "nyu40")
_REPLICA_FILE = "info_semantic.json"


class Labels(NamedTuple):
    owners: Integers  # for each triangle, its place in `instances`
    instances: list[tuple[str, int]]  # names and classes
    classes: dict[int, str]
    taxonomy: str


def take_labels(
    vertex: Element, face: Element, faces: Integers, polygons: Integers, links: Links
) -> Labels:
    """Removes the columns that it reads. `polygons` has the face of each of the triangles."""
    _, objects = _take_column(_OBJECT_NAMES, vertex, face, faces, polygons)
    column, class_ids = _take_column(_CLASS_NAMES, vertex, face, faces, polygons)
    if objects is None and class_ids is None:
        return Labels(np.zeros(len(faces), np.uint8), [("mesh", 0)], {}, "")
    keys = class_ids if objects is None else objects
    assert keys is not None
    found, owners = np.unique(keys, return_inverse=True)
    if len(found) > MAX_LABELS:
        raise SceneError(f"it labels {len(found):,} objects, past the limit of {MAX_LABELS:,}")
    if class_ids is None:
        object_classes, classes = _replica_classes(links)
        ids = [object_classes.get(key, 0) for key in found.tolist()]
        taxonomy = "replica" if classes else ""
    else:
        ids = _commonest(owners, class_ids.clip(min=0))
        classes, taxonomy = {i: f"class_{i}" for i in ids if i}, f"ply-{column}"
    prefix = "class" if objects is None else "object"
    names = [f"{prefix}_{key}" if key >= 0 else "unlabelled" for key in found.tolist()]
    return Labels(owners, list(zip(names, ids, strict=True)), classes, taxonomy)


def _take_column(
    wanted: tuple[str, ...], vertex: Element, face: Element, faces: Integers, polygons: Integers
) -> tuple[str, Integers | None]:
    """A property's name, and its value for each triangle, with −1 for none."""
    for plain in wanted:
        for element in (face, vertex):
            for name, values in element.scalars.items():
                if re.sub(r"^scalar_|_", "", name) == plain and (values == np.rint(values)).all():
                    del element.scalars[name]
                    ids = np.where((values < 0) | (values >= NO_HIT), -1, values.astype(np.int64))
                    if element is face:
                        return name, ids[polygons]
                    first, second, third = ids[faces.T]
                    return name, np.where(second == third, second, first)  # the majority
    return "", None


def _commonest(owners: Integers, class_ids: Integers) -> list[int]:
    """For each owner, the class of most of its triangles."""
    pairs, counts = np.unique(owners.astype(np.int64) << 32 | class_ids, return_counts=True)
    winners = {pair >> 32: pair & NO_HIT for pair in pairs[counts.argsort(kind="stable")].tolist()}
    return [winners[owner] for owner in range(len(winners))]


def _replica_classes(links: Links) -> tuple[dict[int, int], dict[int, str]]:
    """The class of each object, and the name of each class, from Replica's file if it is here."""
    try:
        data = links.read(_REPLICA_FILE)
    except SceneError:
        return {}, {}
    with blaming(_REPLICA_FILE):
        info = Entry.parse(data)
        names = {c.whole("id", high=NO_HIT - 1): c.text("name") for c in info.children("classes")}
        objects = {item.whole("id"): item.number("class_id") for item in info.children("objects")}
    return {key: int(value) for key, value in objects.items() if value in names}, names

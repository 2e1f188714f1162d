"""The primitives of glTF's KHR_gaussian_splatting."""

from collections import Counter
from dataclasses import replace

import numpy as np

from hyperray.core.errors import SceneError
from hyperray.scene.entries import Entry
from hyperray.scene.gltf.accessors import Accessors
from hyperray.scene.gltf.document import Document
from hyperray.scene.gltf.nodes import Hierarchy
from hyperray.scene.gltf.reader import default_scene
from hyperray.scene.splats.record import SH_CONSTANT, Splats, Table, require_count, screened

EXTENSION = "KHR_gaussian_splatting"
_IS_LINEAR = {"srgb_rec709_display": False, "lin_rec709_display": True}


def gltf_splats(document: Document, skipped: Counter[str]) -> list[Splats]:
    """One for each such primitive of each node. Nodes that share a mesh share its arrays."""
    hierarchy, accessors = Hierarchy(document), Accessors(document)
    read: dict[Entry, list[Splats]] = {}
    placed: list[Splats] = []
    for index in hierarchy.shown(default_scene(document)):
        if "mesh" not in (node := hierarchy.nodes[index]):
            continue
        if (mesh := document.follow(node, "mesh", "meshes")) not in read:
            read[mesh] = [
                _primitive(accessors, each, skipped)
                for each in mesh.children("primitives")
                if EXTENSION in each.child("extensions")
            ]
        placed += [replace(each, transform=hierarchy.world[index]) for each in read[mesh]]
    require_count(sum(map(len, placed)))
    return placed


def _primitive(accessors: Accessors, primitive: Entry, skipped: Counter[str]) -> Splats:
    names, about = primitive.child("attributes"), primitive.child("extensions", EXTENSION)
    about.choice("kernel", {"ellipse": None}, "ellipse")
    positions = accessors.read(names, "POSITION", [3]).floats()
    require_count(len(positions))

    def column(name: str, width: int) -> Table:
        values = accessors.read(names, f"{EXTENSION}:{name}", [width]).floats()
        if len(values) != len(positions):
            raise SceneError(f"the accessors of {names.place} differ in length")
        return values

    higher = [
        column(f"SH_DEGREE_{degree}_COEF_{number}", 3).astype(np.float16)
        for degree in (1, 2, 3)
        if f"{EXTENSION}:SH_DEGREE_{degree}_COEF_0" in names
        for number in range(2 * degree + 1)
    ]
    splats = screened(
        skipped,
        positions,
        column("SCALE", 3),
        np.roll(column("ROTATION", 4), 1, axis=1),
        column("OPACITY", 1)[:, 0],
        0.5 + SH_CONSTANT * column("SH_DEGREE_0_COEF_0", 3),
        np.stack(higher, axis=1) if higher else None,
    )
    return replace(splats, is_linear=about.choice("colorSpace", _IS_LINEAR, "srgb_rec709_display"))

"""A glTF or GLB file as a Model."""

import functools
import math
from pathlib import Path
from typing import Any

import numpy as np

from hyperray.core.poses import Floats
from hyperray.scene.dome import Dome
from hyperray.scene.entries import Entry
from hyperray.scene.gltf import extras
from hyperray.scene.gltf.accessors import Accessors
from hyperray.scene.gltf.document import Document
from hyperray.scene.gltf.materials import Materials
from hyperray.scene.gltf.meshes import Meshes
from hyperray.scene.gltf.nodes import Hierarchy, copy_matrices
from hyperray.scene.gltf.textures import Textures
from hyperray.scene.light import Light
from hyperray.scene.mesh import Instance
from hyperray.scene.model import NO_PARENT, Model
from hyperray.scene.placing import FROM_Y_UP, moved_light
from hyperray.scene.reading import Links, blaming
from hyperray.scene.scene import Scene
from hyperray.scene.splats.gltf import mesh_splats

_PUNCTUAL = ("directional", "point", "spot")
_PLACEMENT_BYTES = 200  # what each mesh of each instance costs a renderer


def gltf_model(path: Path, data: bytes, links: Links) -> Model:
    """The file's default scene with +Z up: an instance for each node with a mesh, in node order."""
    # Damaged numbers overflow quietly here, and the records then refuse them by name.
    with blaming(path), np.errstate(all="ignore"):
        return _model(Document(data, links), path.stem)


def default_scene(document: Document) -> Entry | None:
    scenes = document.table("scenes")
    return scenes[document.root.index("scene", len(scenes), 0)] if scenes else None


def _model(document: Document, name: str) -> Model:
    chosen = default_scene(document)
    ours = extras.own_extra(chosen or Entry({}))
    fields = extras.scene_fields(chosen or Entry({})) | _own_fields(document, ours)
    hierarchy = Hierarchy(document)
    placed = node_instances(document, hierarchy, FROM_Y_UP @ hierarchy.world)
    lamps = document.root.child("extensions", "KHR_lights_punctual").children("lights")
    lights = [
        _light(lamps, hierarchy.nodes[index], FROM_Y_UP @ hierarchy.world[index])
        for index in hierarchy.shown(chosen)
        if "KHR_lights_punctual" in hierarchy.nodes[index].child("extensions")
    ]
    if not placed:
        document.skipped["meshes outside the scene"] += len(document.table("meshes"))
    document.skipped["animations"] += len(document.root.array("animations"))
    origin = document.root.child("extensions", "CESIUM_RTC").numbers("center", (0.0, 0.0, 0.0))
    instances = [instance for _, instance, _ in placed]
    scene = Scene(instances, lights=lights, name=name, skipped=+document.skipped, **fields)
    ranks = {index: rank for rank, index in enumerate(hierarchy.order)}
    names = {index: instance.name for index, instance, _ in placed}
    nodes = {index: hierarchy.nodes[index] for index in hierarchy.order}
    return Model(
        scene,
        instance_nodes=[ranks[index] for index, _, _ in placed],
        node_parents=[ranks.get(hierarchy.parents.get(i, NO_PARENT), NO_PARENT) for i in nodes],
        node_names=[names.get(index) or node.text("name", "") for index, node in nodes.items()],
        node_types=[extras.node_type(node) for node in nodes.values()],
        states_exposure="exposure" in ours,
        origin=tuple(origin),
    )


def _own_fields(document: Document, ours: Entry) -> dict[str, Any]:
    """What `hyperray convert` wrote because neither glTF nor RLtools has a place for it."""
    fields: dict[str, Any] = {
        "exposure": ours.number("exposure", 1),
        "haze": ours.number("haze", 0),
        "origin": ours.numbers("origin", (0, 0, 0)),
        "crs": ours.text("crs", ""),
    }
    if "background" in ours:
        fields["background"] = ours.numbers("background", (0, 0, 0))
    if "dome" in ours:
        fields["background"] = _dome(document, ours.child("dome"))
    elif "backgroundTexture" in ours:
        textures = Textures(document, [ours.child("backgroundTexture")])
        if panorama := textures.read(ours, "backgroundTexture"):
            fields["background"] = panorama.texture
    return fields


def _dome(document: Document, entry: Entry) -> Dome:
    data = document.view_bytes(document.follow(entry, "bufferView", "bufferViews"))
    height = entry.whole("height")
    if not height or not len(data) or len(data) % (12 * height):
        raise entry.wrong("height", f"a number of rows of RGB floats in {len(data):,} bytes")
    with blaming(entry.place):
        return Dome(np.frombuffer(data, "<f4").reshape(height, -1, 3))


def node_instances(
    document: Document, hierarchy: Hierarchy, frames: Floats
) -> list[tuple[int, Instance, bool]]:
    """Each with its node, and whether a skin places it rather than that node's matrix."""
    chosen = default_scene(document)
    shown = hierarchy.shown(chosen)
    classes = extras.scene_fields(chosen or Entry({})).get("classes", {0: "unknown"})
    nodes = {index: hierarchy.nodes[index] for index in shown if "mesh" in hierarchy.nodes[index]}
    entries = {index: document.follow(node, "mesh", "meshes") for index, node in nodes.items()}
    members = {hierarchy.nodes[index] for index in shown}
    class_ids = hierarchy.inherited(
        lambda node: extras.node_class(node, classes) if node in members else None
    )
    accessors = Accessors(document)
    materials = Materials(document, dict.fromkeys(entries.values()))
    meshes = Meshes(document, accessors, materials, hierarchy.world)
    splats_of = functools.cache(lambda mesh: mesh_splats(document, accessors, mesh))
    placed: list[tuple[int, Instance, bool]] = []
    beside_meshes = []  # splats, which come last so that they shift no other id
    for index, node in nodes.items():
        parts = meshes.of_node(node)
        is_skinned = meshes.skin_of(node) is not None
        world = FROM_Y_UP if is_skinned else frames[index]
        copies = copy_matrices(document, accessors, node) if "extensions" in node else None
        matrices = [world] if copies is None else list(world @ copies)
        document.reserve(len(matrices) * len(parts) * _PLACEMENT_BYTES, node.place)
        name = node.text("name", entries[index].text("name", f"node_{index}"))
        class_id = class_ids[index] or 0
        with blaming(node.place):
            splats = splats_of(entries[index])
            for matrix in matrices:
                instance = functools.partial(
                    Instance, transform=matrix, name=name, class_id=class_id
                )
                placed.append(
                    (index, instance(parts, splats=None if parts else splats), is_skinned)
                )
                if parts and splats:
                    beside_meshes.append((index, instance((), splats=splats), False))
    return placed + beside_meshes


def _light(table: list[Entry], node: Entry, world: Floats) -> Light:
    entry = table[node.child("extensions", "KHR_lights_punctual").index("light", len(table))]
    ours = extras.own_extra(entry)
    outer_cone = entry.child("spot").number("outerConeAngle", math.pi / 4)
    fields: dict[str, Any] = {
        "kind": entry.choice("type", {kind: kind for kind in _PUNCTUAL}),
        "color": entry.numbers("color", (1, 1, 1)),
        "intensity": entry.number("intensity", 1),
        "inner_cone": min(entry.child("spot").number("innerConeAngle", 0), outer_cone),
        "outer_cone": outer_cone,
        "casts_shadows": ours.flag("casts_shadows", True),
        "fill": ours.flag("fill"),
        "radius": ours.number("radius", 0),
    }
    if "size" in ours:
        del fields["inner_cone"], fields["outer_cone"]
        fields |= {"kind": "area", "size": ours.numbers("size", (1, 1))}
    with blaming(entry.place):
        return moved_light(Light(**fields), world)

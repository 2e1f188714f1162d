"""From a house's JSON to a Scene. Read and generated houses both come through here."""

import dataclasses
from collections.abc import Iterator, Sequence

import numpy as np

from hyperray.scene.entries import Entry
from hyperray.scene.mesh import Instance
from hyperray.scene.procthor import lighting, shell
from hyperray.scene.procthor.assets import Assets
from hyperray.scene.procthor.building import joinery_parts, labelled, shell_parts
from hyperray.scene.procthor.classes import CLASSES, TAXONOMY, class_of
from hyperray.scene.procthor.house import Room
from hyperray.scene.procthor.joinery import Joiner
from hyperray.scene.procthor.occlusion import Blocks
from hyperray.scene.procthor.placement import Placed, place_items
from hyperray.scene.procthor.schema import parse_house
from hyperray.scene.scene import Scene
from hyperray.scene.textures.sky import sky_texture


def build_house(values: object, name: str, assets: Assets | None = None) -> Scene:
    house = parse_house(values)
    if _is_version_2(values):
        from hyperray.scene.procthor.v2.builder import build_lit_house

        return build_lit_house(house, Entry(values), name, assets or Assets())
    placed, lacking = place_items(house, assets or Assets())
    lights, fittings = lighting.lights_and_fittings(house)
    placed += fittings
    blocks = {room: lighting.room_blocks(house, room, placed) for room in house.rooms}
    return Scene(
        [
            *shell_parts(house, blocks),
            *joinery_parts(house, placed, Joiner()),
            *_objects(placed, blocks),
        ],
        lights=lights,
        ambient=lighting.AMBIENT if lights else None,
        background=sky_texture(house.skybox),
        classes=CLASSES,
        taxonomy=TAXONOMY,
        name=name,
        skipped=lacking,
    )


def _is_version_2(values: object) -> bool:
    """Other programs' files may hold anything under `metadata`."""
    metadata = Entry(values).values.get("metadata")
    if not isinstance(metadata, dict) or metadata.get("generator") != "hyperray":
        return False
    return metadata.get("version") == 2


def _objects(placed: Sequence[Placed], blocks: dict[Room, Blocks]) -> Iterator[Instance]:
    for thing in placed:
        meshes, transform = list(thing.meshes), thing.transform
        if thing.kind == "Rug" and thing.is_stand_in and thing.room:
            # Furniture shades a rug's pile as it does the floor.
            pile = meshes[-1]
            assert pile.uvs is not None
            world = pile.vertices @ transform[:3, :3].T + transform[:3, 3]
            material, places = blocks[thing.room].shade(pile.material, world, shell.UPWARD, 0.06)
            meshes[-1] = dataclasses.replace(
                pile, material=material, uvs=np.array([pile.uvs[0], places])
            )
        yield labelled(class_of(thing.kind), thing.id, meshes, transform)

"""From a house's JSON to a Scene. Read and generated houses both come through here."""

import dataclasses
from collections.abc import Iterator, Sequence

import numpy as np

from hyperray.core.poses import Floats
from hyperray.scene.mesh import Instance, Mesh
from hyperray.scene.procthor import joinery, lighting, shell
from hyperray.scene.procthor.assets import Assets
from hyperray.scene.procthor.classes import CLASS_IDS, CLASSES, TAXONOMY, class_of, instance_name
from hyperray.scene.procthor.house import House, Room
from hyperray.scene.procthor.occlusion import Blocks
from hyperray.scene.procthor.paints import ceiling_finish, finish_of
from hyperray.scene.procthor.placement import Placed, place_items
from hyperray.scene.procthor.schema import parse_house
from hyperray.scene.scene import Scene
from hyperray.scene.textures.sky import sky_texture

_IDENTITY = np.eye(4)


def build_house(values: object, name: str, assets: Assets | None = None) -> Scene:
    house = parse_house(values)
    placed, lacking = place_items(house, assets or Assets())
    lights, fittings = lighting.lights_and_fittings(house)
    placed += fittings
    blocks = {room: lighting.room_blocks(house, room, placed) for room in house.rooms}
    return Scene(
        [*_shell(house, blocks), *_joinery(house, placed), *_objects(placed, blocks)],
        lights=lights,
        ambient=lighting.AMBIENT if lights else None,
        background=sky_texture(house.skybox),
        classes=CLASSES,
        taxonomy=TAXONOMY,
        name=name,
        skipped=lacking,
    )


def _instance(
    class_name: str, file_id: str, meshes: Sequence[Mesh], transform: Floats = _IDENTITY
) -> Instance:
    name = instance_name(class_name, file_id)
    return Instance(meshes, transform, name=name, class_id=CLASS_IDS[class_name])


def _shell(house: House, blocks: dict[Room, Blocks]) -> Iterator[Instance]:
    for room in house.rooms:
        for class_name, height, finish, frame in (
            ("Floor", room.level, finish_of(room.floor), shell.UPWARD),
            ("Ceiling", house.ceiling_of(room), ceiling_finish(house.ceiling), shell.DOWNWARD),
        ):
            mesh = shell.slab(room, height, finish, frame, blocks[room])
            yield _instance(class_name, room.id, [mesh])
    for wall, cuts in shell.mitres(house).items():
        holes = shell.holes_in(wall, house.openings)
        shading = blocks[wall.room] if wall.room else None
        if meshes := shell.wall_meshes(wall, holes, cuts, shading):
            yield _instance("Wall", wall.id, meshes)


def _joinery(house: House, placed: Sequence[Placed]) -> Iterator[Instance]:
    swings = joinery.Swings(house, placed)
    for opening in house.openings:
        if opening.wall.empty:
            continue
        w, h = round(opening.high - opening.low, 3), round(opening.top - opening.bottom, 3)
        if opening.is_window:
            class_name, is_hung = "Window", "hung" in opening.asset_id.lower()
            meshes = joinery.window_meshes(w, h, is_hung, opening.color)
        else:
            class_name = "Doorframe" if opening.openness is None else "Doorway"
            finish = joinery.leaf_finish(opening)
            meshes = joinery.door_meshes(w, h, opening.openness, swings.of(opening), finish)
        yield _instance(class_name, opening.id, meshes, joinery.opening_frame(opening))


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
        yield _instance(class_of(thing.kind), thing.id, meshes, transform)

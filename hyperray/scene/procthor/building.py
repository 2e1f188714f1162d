"""A house's floors, ceilings, walls, doors and windows, as labelled instances."""

from collections.abc import Iterator, Sequence

import numpy as np

from hyperray.core.poses import Floats
from hyperray.scene.mesh import Instance, Mesh
from hyperray.scene.procthor import joinery, shell
from hyperray.scene.procthor.classes import CLASS_IDS, instance_name
from hyperray.scene.procthor.house import House, Room
from hyperray.scene.procthor.occlusion import Blocks
from hyperray.scene.procthor.paints import ceiling_finish, finish_of
from hyperray.scene.procthor.placement import Placed

_IDENTITY = np.eye(4)


def labelled(
    class_name: str, file_id: str, meshes: Sequence[Mesh], transform: Floats = _IDENTITY
) -> Instance:
    name = instance_name(class_name, file_id)
    return Instance(meshes, transform, name=name, class_id=CLASS_IDS[class_name])


def shell_parts(house: House, blocks: dict[Room, Blocks]) -> Iterator[Instance]:
    """Floors, ceilings and walls. Only the rooms in `blocks` get painted shadows."""
    for room in house.rooms:
        for class_name, height, finish, frame in (
            ("Floor", room.level, finish_of(room.floor), shell.UPWARD),
            ("Ceiling", house.ceiling_of(room), ceiling_finish(house.ceiling), shell.DOWNWARD),
        ):
            mesh = shell.slab(room, height, finish, frame, blocks.get(room))
            yield labelled(class_name, room.id, [mesh])
    for wall, cuts in shell.mitres(house).items():
        holes = shell.holes_in(wall, house.openings)
        shading = blocks.get(wall.room) if wall.room else None
        if meshes := shell.wall_meshes(wall, holes, cuts, shading):
            yield labelled("Wall", wall.id, meshes)


def joinery_parts(
    house: House, placed: Sequence[Placed], joiner: joinery.Joiner
) -> Iterator[Instance]:
    swings = joinery.Swings(house, placed)
    for opening in house.openings:
        if opening.wall.empty:
            continue
        w, h = round(opening.high - opening.low, 3), round(opening.top - opening.bottom, 3)
        if opening.is_window:
            class_name, is_hung = "Window", "hung" in opening.asset_id.lower()
            meshes = joinery.window_meshes(w, h, is_hung, opening.color, joiner)
        else:
            class_name = "Doorframe" if opening.openness is None else "Doorway"
            finish = joinery.leaf_finish(opening)
            meshes = joinery.door_meshes(w, h, opening.openness, swings.of(opening), finish, joiner)
        yield labelled(class_name, opening.id, meshes, joinery.opening_frame(opening))

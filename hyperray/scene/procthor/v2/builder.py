"""From the JSON of a version 2 house to a Scene."""

import dataclasses
from collections.abc import Iterator

from hyperray.scene.entries import Entry
from hyperray.scene.furniture.finishes import Finish, textured
from hyperray.scene.furniture.kit import SIDES, Kit, around
from hyperray.scene.furniture.v2.catalog import NAMES, stand_in
from hyperray.scene.furniture.v2.finishes import PANE, refined
from hyperray.scene.furniture.v2.kit import FineKit
from hyperray.scene.mesh import Instance, Mesh
from hyperray.scene.procthor import shell
from hyperray.scene.procthor.assets import Assets
from hyperray.scene.procthor.building import joinery_parts, labelled, shell_parts
from hyperray.scene.procthor.classes import TAXONOMY, V2_CLASSES, class_of
from hyperray.scene.procthor.house import HALF_WALL, House
from hyperray.scene.procthor.joinery import LEAF, Ends, Joiner
from hyperray.scene.procthor.placement import place_items
from hyperray.scene.procthor.v2 import lighting
from hyperray.scene.procthor.v2.garden import GROUND_LEVEL, garden
from hyperray.scene.scene import Scene

_ROOF = 0.25


def build_lit_house(house: House, document: Entry, name: str, assets: Assets) -> Scene:
    placed, lacking = place_items(house, assets, stand_in, NAMES)
    lamps = dict(lighting.lamps_in(document.children("objects")))
    outdoors = lighting.outdoors(document.child("proceduralParameters", "daylight"))
    objects = [
        labelled(class_of(t.kind), t.id, lighting.lit(t.meshes, lamps.get(t.id)), t.transform)
        for t in placed
    ]
    fills = [dataclasses.replace(light, fill=True) for light in house.lights]
    seed = document.child("metadata").whole("seed", 0, high=2**63)
    return Scene(
        [
            *_shell(house),
            *joinery_parts(
                house, placed, Joiner(FineKit, PANE, _framed_panels, HALF_WALL - LEAF / 2)
            ),
            *objects,
            *garden(house, seed, outdoors.sun),
        ],
        lights=[*filter(None, [outdoors.sun]), *fills],
        ambient=outdoors.ambient,
        background=outdoors.dome,
        classes=V2_CLASSES,
        taxonomy=TAXONOMY,
        name=name,
        skipped=lacking,
    )


def _shell(house: House) -> Iterator[Instance]:
    """Outer walls reach from the ground to a flat roof, so that no room is lit from behind."""
    walls = [
        wall if wall.room else dataclasses.replace(wall, bottom=GROUND_LEVEL, top=wall.top + _ROOF)
        for wall in house.walls
    ]
    for part in shell_parts(dataclasses.replace(house, walls=tuple(walls)), {}):
        yield dataclasses.replace(part, meshes=list(map(_refined, part.meshes)))
    felt = refined(textured("concrete", "77777a"))
    tops = [(room, house.ceiling_of(room) + _ROOF) for room in house.rooms]
    yield labelled("Roof", "Roof", [shell.slab(*top, felt, shell.UPWARD, None) for top in tops])


def _framed_panels(kit: Kit, finish: Finish, x: Ends, y: float, z: Ends, h: float) -> None:
    """Stiles and rails on each side of a board. Baked daylight would creep along a shared face."""
    left, right = sorted(x)
    levels = z[0], 0.1 * h, 0.42 * h, 0.5 * h, 0.93 * h, z[1]
    between = left + 0.115, right - 0.115
    for side in SIDES:
        for stile in ((left, left + 0.12), (right - 0.12, right)):
            kit.box(finish, stile, (y - side * 0.003, y + side * LEAF / 2), z)
        for rail in zip(levels[::2], levels[1::2], strict=True):
            kit.box(finish, between, (y - side * 0.003, y + side * (LEAF / 2 - 0.001)), rail)
    for low, high in (levels[1:3], levels[3:5]):
        kit.box(finish, between, around(y, 0.016), (low - 0.005, high + 0.005))


def _refined(mesh: Mesh) -> Mesh:
    return dataclasses.replace(mesh, material=refined(Finish(mesh.material)).material)

"""A house's lights in physical units, their fittings, and what shades or lights each room."""

import dataclasses
import math
from collections.abc import Sequence

import numpy as np

from hyperray.scene.fields import Rgb
from hyperray.scene.furniture.catalog import KINDS, stand_in
from hyperray.scene.furniture.finishes import Style, mixed
from hyperray.scene.light import Light
from hyperray.scene.procthor.house import HALF_WALL, House, Room, Wall
from hyperray.scene.procthor.occlusion import Block, Blocks
from hyperray.scene.procthor.placement import Placed
from hyperray.scene.procthor.polygons import distance, edges, signed_area

# Stands for all the light that bounces around a room, which is most of it.
AMBIENT: Rgb = (0.86, 0.83, 0.78)

_SUN = 1.3
_LAMP = 1.7
_WHITE: Rgb = (1.0, 1.0, 1.0)
_DENSITIES = {"solid": 1.9, "legs": 0.75, "wall": 1.3, "loose": 0.5}


def lights_and_fittings(house: House) -> tuple[list[Light], list[Placed]]:
    lights, fittings = [], []
    for index, light in enumerate(house.lights):
        if light.kind == "directional":
            lights.append(dataclasses.replace(light, intensity=light.intensity * _SUN))
            continue
        x, y, z = light.position
        room = house.room_at(x, y, z)
        # Unity's lamps hardly fade across a room. Ours do, so each is made to suit its room.
        throw = 2.5
        if room:
            breadth = (
                2
                * signed_area(room.corners)
                / math.fsum(distance(*edge) for edge in edges(room.corners))
            )
            throw = min(max(z - room.level, 1.0), 0.7 + breadth, 8.0)
        intensity = light.intensity * _LAMP * throw * throw
        light = dataclasses.replace(
            light, intensity=intensity, color=mixed(light.color, _WHITE, 0.3)
        )
        if room and light.kind == "point" and 0.05 < (drop := house.ceiling_of(room) - z) < 0.5:
            # A bare bulb this close would burn the ceiling white, so it gets a fitting.
            w, d, h = KINDS["CeilingLight"].size
            h = min(h, round(drop - 0.03, 2))
            meshes = stand_in("CeilingLight", (w, d, h), Style(2, _WHITE, _WHITE))
            centre = [x, y, z + drop - h / 2 - 0.001]
            fittings.append(
                Placed(str(index), "CeilingLight", centre, np.eye(3), [w, d, h], room, meshes)
            )
            light = dataclasses.replace(
                light, kind="spot", direction=(0, 0, -1), inner_cone=0.8, outer_cone=math.pi / 2
            )
        lights.append(light)
    return lights, fittings


def room_blocks(house: House, room: Room, placed: Sequence[Placed]) -> Blocks:
    """What shapes the ambient light in a room."""
    floor, ceiling = room.level, house.ceiling_of(room)
    x, y = room.corners[0]
    storey = np.diag([1e4, 1e4, 0.5])
    blocks = [Block((x, y, floor - 0.5), storey, 0.45), Block((x, y, ceiling + 0.5), storey, 0.35)]
    for wall in house.walls_of[room]:
        heights = wall.bottom - 1, wall.top + 1
        blocks.append(_beside(wall, (0, wall.length), (HALF_WALL - 0.6, HALF_WALL), heights, 0.42))
    for window in house.openings:
        if window.is_window and window.wall.room is room:
            span = window.low - 0.2, window.high + 0.2
            blocks.append(_beside(window.wall, span, (0.9, 2.2), (floor, ceiling), -0.4))
    # Where there is no wall, shadows carry on into the next room.
    in_sight = {room} | {
        house.room_at(*wall.point(wall.length / 2, -0.01), floor + 1)
        for wall in house.walls
        if wall.empty and wall.room is room
    }
    for thing in placed:
        if thing.room not in in_sight:
            continue
        x, y, z = thing.centre
        if thing.kind in ("FloorLamp", "DeskLamp"):
            blocks.append(Block((x, y, z + thing.size[2] / 2 - 0.1), np.eye(3) * 0.4, -3.5))
        elif thing.kind == "CeilingLight":
            blocks.append(Block((x, y, z - 0.3), np.eye(3) * 0.5, -1.0))
        elif (density := _DENSITIES.get(KINDS[thing.kind].stance)) and max(thing.size) > 0.3:
            blocks.append(Block((x, y, z), thing.axes * thing.size / 2, density))
    return Blocks(blocks)


def _beside(
    wall: Wall,
    along: tuple[float, float],
    out: tuple[float, float],
    up: tuple[float, float],
    density: float,
) -> Block:
    half = [(high - low) / 2 for low, high in (along, out, up)]
    centre = (*wall.point(sum(along) / 2, sum(out) / 2), sum(up) / 2)
    return Block(centre, wall.axes * half, density)

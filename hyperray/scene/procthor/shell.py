"""Floors, ceilings, and walls with thickness, holes and skirting boards."""

import itertools
from collections import defaultdict
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from hyperray.core.errors import LimitError
from hyperray.core.poses import Floats
from hyperray.scene.furniture.finishes import WHITE, Finish
from hyperray.scene.furniture.kit import Point, single
from hyperray.scene.mesh import Mesh
from hyperray.scene.procthor.house import HALF_WALL, House, Opening, Room, Wall
from hyperray.scene.procthor.occlusion import Blocks
from hyperray.scene.procthor.paints import finish_of
from hyperray.scene.procthor.polygons import Xy

MAX_HOLES = 32
UPWARD = np.eye(3)
DOWNWARD = np.diag([1.0, -1.0, -1.0])

# (out from the wall's face, up from the floor or from the ceiling)
_SKIRTING = ((0.014, 0.0), (0.014, 0.085), (0.0, 0.1))
_CORNICE = ((0.0, -0.07), (0.012, -0.06), (0.05, -0.012), (0.05, 0.0))
_TOLERANCE = 0.02

# From low to high along a wall, and from bottom to top.
Hole = tuple[float, float, float, float]


def slab(room: Room, height: float, finish: Finish, frame: Floats, blocks: Blocks | None) -> Mesh:
    """A floor (UPWARD) or a ceiling (DOWNWARD). It reaches under the walls to their middle."""
    points = np.array([(x, y, height) for x, y in room.corners])
    faces = np.array(room.triangles, np.uint32)[:, :: 1 if frame is UPWARD else -1]
    material, uvs = finish.material, [single(points[:, :2] / finish.repeat)]
    if blocks:
        material, places = blocks.shade(material, points, frame, 0.06 if frame is UPWARD else 0.12)
        uvs.append(places)
    return Mesh(single(points), faces, material, uvs=np.array(uvs))


def mitres(house: House) -> dict[Wall, list[float | None]]:
    """For each wall's start and end: how much shorter it gets for each metre out from its line.

    None marks an end that meets no other wall.
    """
    walls = [wall for wall in house.walls if not wall.empty]
    starting: dict[tuple[int, ...], list[Wall]] = defaultdict(list)
    for wall in walls:
        starting[_corner(wall.start, wall)].append(wall)
    cuts: dict[Wall, list[float | None]] = {wall: [None, None] for wall in walls}
    for wall in walls:
        x, y = wall.along
        turns = [
            ((x * after.along[1] - y * after.along[0]) / (1 + straight), after)
            for after in starting[_corner(wall.end, wall)]
            if (straight := x * after.along[0] + y * after.along[1]) > -0.95
        ]
        if turns:
            # The sharpest turn to the left is the wall that this face runs into.
            cut, after = max(turns, key=lambda turn: turn[0])
            cuts[wall][1] = cuts[after][0] = cut
    return cuts


def _corner(point: Xy, wall: Wall) -> tuple[int, ...]:
    return tuple(round(value * 500) for value in (*point, wall.bottom))


def holes_in(wall: Wall, openings: Sequence[Opening]) -> list[Hole]:
    """An opening cuts every wall that lies in its plane, so both sides of a shared one."""
    holes = []
    for opening in openings:
        (a, a_out), (b, b_out) = (
            wall.measure(opening.wall.point(end)) for end in (opening.low, opening.high)
        )
        low, high = max(min(a, b), 0), min(max(a, b), wall.length)
        bottom, top = max(opening.bottom, wall.bottom), min(opening.top, wall.top)
        if max(abs(a_out), abs(b_out)) < _TOLERANCE < min(high - low, top - bottom):
            holes.append((low, high, bottom, top))
    if len(holes) > MAX_HOLES:
        raise LimitError(f"{wall.id[:80]!r} has {len(holes)} holes, past the limit of {MAX_HOLES}")
    return holes


def wall_meshes(
    wall: Wall, holes: list[Hole], cuts: list[float | None], blocks: Blocks | None
) -> list[Mesh]:
    def at(along: float, out: float, z: float) -> Point:
        if along <= 0:
            along = (cuts[0] or 0) * out
        elif along >= wall.length:
            along = wall.length - (cuts[1] or 0) * out
        return *wall.point(along, out), z

    # Every hole's edges run across the whole face, so that no vertex lies on another's edge.
    stops = sorted({0, wall.length, *(value for hole in holes for value in hole[:2])})
    levels = sorted({wall.bottom, wall.top, *(value for hole in holes for value in hole[2:])})
    columns = list(itertools.pairwise(stops))
    face = [
        [at(a, HALF_WALL, z) for a, z in ((low, z0), (low, z1), (high, z1), (high, z0))]
        for low, high in columns
        for z0, z1 in itertools.pairwise(levels)
        if not any(h[0] <= low < h[1] and h[2] <= z0 < h[3] for h in holes)
    ]
    rim = [(0, wall.bottom), (0, wall.top), (wall.length, wall.top), (wall.length, wall.bottom)]
    # The floor and the ceiling close an inner wall; an outer one needs its own top and bottom.
    is_open = [cuts[0] is None, not wall.room, cuts[1] is None, not wall.room]
    caps = [
        [at(a0, 0, z0), at(a1, 0, z1), at(a1, HALF_WALL, z1), at(a0, HALF_WALL, z0)]
        for (a0, z0), (a1, z1), wanted in zip(rim, [*rim[1:], rim[0]], is_open, strict=True)
        if wanted
    ]
    if not face:
        return []
    x, y = wall.along
    frame, finish = np.array([[x, y, 0], [0, 0, -1], [-y, x, 0]]), finish_of(wall.paint)
    points = np.array(face + caps).reshape(-1, 3)
    projected = points @ frame.T
    uvs = [single((projected[:, :2] + projected[:, 2:] * (1, 0)) / finish.repeat)]
    material = finish.material
    if blocks:
        material, places = blocks.shade(material, points, frame, 0.075)
        uvs.append(places)
    meshes = [Mesh(single(points), _quads(len(points)), material, uvs=np.array(uvs))]
    if not wall.room:
        return meshes

    trim, colors = [], []
    for profile, level in ((_SKIRTING, wall.bottom), (_CORNICE, wall.top)):
        for low, high in _unbroken(wall.length, holes, level):
            for (o0, z0), (o1, z1) in itertools.pairwise(profile):
                corners = ((low, o0, z0), (low, o1, z1), (high, o1, z1), (high, o0, z0))
                trim += [at(a, HALF_WALL + out, level + z) for a, out, z in corners]
                light = 0.76 - 2 * (o1 - o0)
                colors += [(light, light, light, 1.0)] * 4
    if trim:
        shades = np.array(colors, np.float32) if blocks else None
        meshes.append(
            Mesh(single(np.array(trim)), _quads(len(trim)), WHITE.material, colors=shades)
        )
    return meshes


def _unbroken(length: float, holes: list[Hole], level: float) -> list[tuple[float, float]]:
    """The stretches of a wall that no hole comes near at this height."""
    stretches, start = [], 0.0
    for low, high, bottom, top in sorted(holes):
        if bottom - 0.1 < level < top + 0.07:
            stretches.append((start, low))
            start = max(start, high)
    return [(low, high) for low, high in (*stretches, (start, length)) if high - low > 0.07]


def _quads(points: int) -> NDArray[np.uint32]:
    """Triangles for points that come in fours."""
    first = np.arange(0, points, 4, dtype=np.uint32)[:, None]
    return (first + np.array([0, 1, 2, 0, 2, 3], np.uint32)).reshape(-1, 3)

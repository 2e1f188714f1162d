"""Doors and windows. Each is built about the middle of its hole's lower edge, with X along it."""

import functools
import itertools
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from hyperray.core.poses import Floats
from hyperray.scene.fields import Rgb
from hyperray.scene.furniture.finishes import BLACK, GLASS, WHITE, Finish, painted, plain, wood
from hyperray.scene.furniture.kit import SIDES, Kit, Span, around, divide, on_grid
from hyperray.scene.mesh import Mesh
from hyperray.scene.placing import affine
from hyperray.scene.procthor.house import HALF_WALL, House, Opening
from hyperray.scene.procthor.paints import WOODS, pick
from hyperray.scene.procthor.placement import Placed

_LINING = 0.02
_CASING = 0.045
LEAF = 0.04
_DOUBLE_FROM = 1.4

# The side of the wall that the leaves open to, and the end of the hole with the hinge.
Swing = tuple[int, int]
Ends = tuple[float, float]


def _raised_panels(kit: Kit, finish: Finish, x: Ends, y: float, z: Ends, h: float) -> None:
    kit.box(finish, x, around(y, LEAF), z)
    panel = (0.13 * x[1], 0.87 * x[1])
    for low, high in ((0.09 * h, 0.4 * h), (0.52 * h, 0.92 * h)):
        kit.box(finish, panel, around(y, LEAF + 0.003), (low, high), 0.72)
        raised = around(sum(panel) / 2, 0.74 * abs(x[1]) - 0.05)
        kit.box(finish, raised, around(y, LEAF + 0.012), (low + 0.025, high - 0.025))


class Joiner(NamedTuple):
    """How doors and windows are made. `leaf` draws from the hinge at x = 0, in a hole `h` tall."""

    kit: Callable[[], Kit] = Kit
    pane: Finish = GLASS
    leaf: Callable[[Kit, Finish, Ends, float, Ends, float], None] = _raised_panels
    # Where a shut door's lining is in two pieces, so that no face is both indoors and out.
    joint: float | None = None


def opening_frame(opening: Opening) -> Floats:
    return on_grid(affine(opening.wall.axes, (*opening.point(), opening.bottom)))


def _surround(kit: Kit, w: float, h: float, joint: float | None = None) -> None:
    """Lines the sides and top of the hole, and covers its edges on both faces of the wall."""

    def pieces(depth: float) -> list[Span]:
        return [depth] if joint is None else [(joint, side * depth / 2) for side in SIDES]

    depth = 2 * HALF_WALL + 0.036
    for side, y in itertools.product(SIDES, pieces(depth)):
        kit.box(WHITE, (side * (w / 2 - _LINING), side * (w / 2 + _CASING)), y, (0, h))
    for y in pieces(depth + 0.008):
        kit.box(WHITE, w + 2 * _CASING + 0.008, y, (h - _LINING, h + _CASING + 0.01))
    if joint is not None:  # a step, which covers the edge of the floor
        kit.box(WHITE, w, (-0.3, joint), (-0.12, 0.015))


@functools.lru_cache(maxsize=256)
def window_meshes(
    w: float, h: float, is_hung: bool, color: Rgb | None, joiner: Joiner
) -> tuple[Mesh, ...]:
    kit, sash = joiner.kit(), plain(color) if color else WHITE
    _surround(kit, w, h)
    kit.box(WHITE, w + 2 * _CASING + 0.01, 2 * HALF_WALL + 0.06, (-0.03, 0.012))
    for x in divide(w - 2 * _LINING + 0.01, min(round(w / (1.1 if is_hung else 0.7)), 12)):
        inner = (x[0] + 0.03, x[1] - 0.03)
        for stile in ((x[0], inner[0]), (inner[1], x[1])):
            kit.box(sash, stile, 0.04, (0, h - 0.005), 0.9)
        for level, width in (
            (0.03, 0.06),
            (h - 0.035, 0.06),
            (h * (0.5 if is_hung else 0.72), 0.03),
        ):
            kit.box(sash, inner, 0.036, around(level, width), 0.9)
    kit.picture(joiner.pane, w, 0, (0, h))
    return kit.meshes()


@functools.lru_cache(maxsize=256)
def door_meshes(
    w: float,
    h: float,
    openness: float | None,
    swing: Swing,
    finish: Finish,
    joiner: Joiner,
) -> tuple[Mesh, ...]:
    kit, (side, hinge) = joiner.kit(), swing
    _surround(kit, w, h, joiner.joint if openness == 0 else None)
    if openness is None:
        return kit.meshes()
    hinges = SIDES if w > _DOUBLE_FROM else (hinge,)
    # A closed leaf sinks into the lining, the floor and its twin, so that no ray slips past it.
    reach, top = (
        (w - 2 * _LINING) / len(hinges) + 0.004,
        h - _LINING + (-0.004 if openness else 0.004),
    )
    for end in hinges:
        pivot = end * (w / 2 - _LINING + 0.002), side * (HALF_WALL + 0.002 * end), 0
        with kit.at(pivot, turn=-90 * openness * side * end):
            x, y = (0.0, -end * reach), -side * LEAF / 2
            joiner.leaf(kit, finish, x, y, (0.005 if openness else 0, top), h)
            grip = x[1] + end * 0.06
            kit.box(BLACK, around(grip, 0.025), around(y, LEAF + 0.07), around(0.47 * h, 0.025))
            for face in SIDES:
                lever = around(y + face * (LEAF / 2 + 0.035), 0.014)
                kit.box(BLACK, (grip, grip + end * 0.11), lever, around(0.47 * h, 0.018))
    return kit.meshes()


def leaf_finish(door: Opening) -> Finish:
    if door.color:
        return painted(door.color)
    choice = pick(door.asset_id, 2 * len(WOODS))
    return wood(WOODS[choice], upright=True) if choice < len(WOODS) else painted("f2f0ea")


class Swings:
    """Files do not say which way a door opens, so each takes the way that is least obstructed."""

    def __init__(self, house: House, placed: Sequence[Placed]) -> None:
        self._house = house
        self._doors = [opening for opening in house.openings if not opening.is_window]
        self._centres = np.array([item.centre for item in placed]).reshape(-1, 3)
        self._axes = np.array([item.axes for item in placed]).reshape(-1, 3, 3)
        self._half_sizes = np.array([item.size for item in placed]).reshape(-1, 3) / 2

    def of(self, door: Opening) -> Swing:
        # All else being equal, it opens away from the room of `wall0`, toward the nearer corner.
        hinge = -1 if door.low + door.high < door.wall.length + 1e-6 else 1
        swings = [(side, end) for side in SIDES for end in (hinge, -hinge)]
        if not door.openness:
            return 1, hinge
        return min(swings, key=lambda swing: self._clashes(door, swing))

    def _clashes(self, door: Opening, swing: Swing) -> int:
        (side, hinge), width = swing, door.high - door.low
        hinges = SIDES if width > _DOUBLE_FROM else (hinge,)
        spots = [
            door.point(end * (width / 2 - 0.04), side * (HALF_WALL + share * width / len(hinges)))
            for end in hinges
            for share in (0.2, 0.45, 0.7, 0.95)
        ]
        points = np.array([(*spot, door.bottom + z) for spot in spots for z in (0.3, 0.7, 1.4)])
        local = np.einsum("pki,kij->pkj", points[:, None] - self._centres, self._axes)
        clashes = int((np.abs(local) < self._half_sizes + 0.02).all(axis=2).sum())
        clashes += 100 * (self._house.room_at(*spots[-1], door.bottom + 1) is None)
        for other in self._doors:
            for along, out in map(other.wall.measure, spots if other is not door else ()):
                clashes += 10 * (other.low + 0.1 < along < other.high - 0.1 and abs(out) < 0.7)
        return clashes

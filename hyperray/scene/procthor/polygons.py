"""Plane geometry for floor plans."""

import itertools
import math
from collections.abc import Sequence

from hyperray.core.errors import SceneError

Xy = tuple[float, float]


def turn(a: Xy, b: Xy, c: Xy) -> float:
    """Twice the area of a triangle: positive if `c` is to the left of the line from `a` to `b`."""
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])


def distance(a: Xy, b: Xy) -> float:
    """Unlike math.dist, this rounds the same way in every version of Python."""
    return math.sqrt((b[0] - a[0]) * (b[0] - a[0]) + (b[1] - a[1]) * (b[1] - a[1]))


def edges(corners: Sequence[Xy]) -> list[tuple[Xy, Xy]]:
    return list(zip(corners, [*corners[1:], corners[0]], strict=True))


def signed_area(corners: Sequence[Xy]) -> float:
    return math.fsum(turn(corners[0], a, b) for a, b in edges(corners)) / 2


def contains(corners: Sequence[Xy], point: Xy) -> bool:
    inside, a = False, corners[-1]
    for b in corners:
        if (a[1] > point[1]) != (b[1] > point[1]) and (turn(a, b, point) > 0) == (b[1] > a[1]):
            inside = not inside
        a = b
    return inside


def triangulate(corners: Sequence[Xy]) -> list[tuple[int, int, int]]:
    """Clip the ears of a counter-clockwise polygon."""
    sides = itertools.combinations(edges(corners), 2)
    if any(
        max(turn(a, b, c) * turn(a, b, d), turn(c, d, a) * turn(c, d, b)) < -1e-12
        for (a, b), (c, d) in sides
    ):
        raise SceneError("the outline crosses itself")
    left, triangles = list(range(len(corners))), []
    place = failures = 0
    while len(left) > 2:
        place %= len(left)
        ear = left[place - 2], left[place - 1], left[place]
        a, b, c = (corners[index] for index in ear)
        area = turn(a, b, c)
        covered = (
            min(turn(a, b, point), turn(b, c, point), turn(c, a, point)) > -1e-12
            for point in (corners[index] for index in left)
            if point not in (a, b, c)
        )
        if abs(area) < 1e-12 or (area > 0 and not any(covered)):
            triangles += [ear] if area >= 1e-12 else []
            del left[place - 1]
            failures = 0
        elif failures > len(left):
            raise SceneError("the outline overlaps itself")
        else:
            place, failures = place + 1, failures + 1
    if not triangles:
        raise SceneError("the outline has no area")
    return triangles

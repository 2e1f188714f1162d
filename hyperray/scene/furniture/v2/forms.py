"""Smooth forms: bevelled boxes, upholstery, tubes, lofts and cloth."""

import functools
import itertools
from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from hyperray.core.poses import Floats
from hyperray.scene.furniture.forms import CUBE, Form, Outline, cube, grid_faces, sheets, unit

# A loft's cross-section: its middle (x, y, z), and its half widths.
Section = tuple[float, float, float, float, float]


def ripple(x: Floats, y: Floats, seed: int) -> Floats:
    """Soft creases from about -1 to 1, a unit apart."""
    x, y = 2 * np.pi * x + 1.7 * seed, 2 * np.pi * y + 2.9 * seed
    waves = np.sin(0.8 * x + 0.45 * y + 1.3 * np.sin(0.5 * y)) * np.sin(0.31 * x - 0.37 * y)
    creases: Floats = 0.7 * waves + 0.45 * np.sin(0.5 * x - 0.9 * y + 1.5 * np.sin(0.43 * x))
    return creases.round(9)


def circle(sides: int) -> Floats:
    """(sides + 1, 2) points round a unit circle, with the first repeated."""
    angles = np.arange(sides + 1) % sides * (2 * np.pi / sides)
    return np.stack([np.cos(angles), np.sin(angles)], -1).round(9)


@functools.cache
def bevelled_cube() -> Form:
    """A cube's own points, with faces that bridge its edges and corners once they are parted."""
    points, normals = CUBE.points, CUBE.normals
    corners = [np.flatnonzero((points == c).all(1)) for c in itertools.product((-1, 1), repeat=3)]
    corners = [corner[np.abs(normals[corner]).argmax(1).argsort()] for corner in corners]
    faces = list(corners)
    for first, second in itertools.combinations(corners, 2):
        if (shared := points[first[0]] == points[second[0]]).sum() == 2:
            (a, b), (d, c) = first[shared], second[shared]
            faces += [np.array([a, b, c]), np.array([a, c, d])]
    bridges = np.array(faces)
    a, b, c = (points + normals)[bridges.T]
    is_inward = (np.cross(b - a, c - a) * a).sum(1) < 0
    bridges[is_inward] = bridges[is_inward, ::-1]
    return CUBE._replace(faces=np.concatenate([CUBE.faces, bridges]))


@functools.cache
def _soft_cube(inner: tuple[float, ...]) -> Form:
    return cube((-2, -1.414, -1, *inner, 1, 1.414, 2))


def upholstered(half: Floats, radius: float, stuffed: bool, seed: int) -> Form:
    """A box with round edges. A stuffed one swells toward the middle of each face."""
    grid = _soft_cube((-0.6, 0, 0.6) if stuffed else ())
    core = grid.points.clip(-1, 1)
    outward = unit(grid.points - core)
    points = core * (half - radius) + outward * radius
    if not stuffed:
        return grid._replace(points=points, normals=outward)
    slack = 1 - np.prod(1 - 0.75 * core * core * (1 - outward * outward), axis=1)
    x, y, z = points.T
    sag = slack * (0.42 + 0.2 * ripple(3 * (x + z), 3 * (y + z), seed))
    points = points - outward * (radius * sag)[:, None]
    rows = round(np.sqrt(len(points) / 6))
    normals = sheets(points.reshape(6, rows, rows, 3)).normals
    # Along a seam, the two faces that meet must agree.
    on_seam = (np.abs(grid.points) == 2).sum(axis=1, keepdims=True) > 1
    return grid._replace(points=points, normals=np.where(on_seam, outward, normals))


@functools.lru_cache(maxsize=512)
def smoothed(outline: Outline) -> Outline:
    """With one more point in each span that curves."""
    points = np.array(outline, float)
    spans = np.diff(points, axis=0)
    ways = unit(spans)
    is_smooth = (ways[:-1] * ways[1:]).sum(axis=1, keepdims=True) > 0.55
    shared = unit(ways[:-1] + ways[1:])
    leaving = np.vstack([ways[:1], np.where(is_smooth, shared, ways[1:])])
    arriving = np.vstack([np.where(is_smooth, shared, ways[:-1]), ways[-1:]])
    bulges = (leaving - arriving) * np.sqrt((spans * spans).sum(axis=1, keepdims=True)) / 8
    middles = (points[:-1] + spans / 2 + bulges).clip(points.min(0), points.max(0)).round(6)
    finer = [outline[0]]
    for (radius, z), bulge, end in zip(middles.tolist(), bulges, outline[1:], strict=True):
        finer += [(radius, z), end] if np.abs(bulge).max() > 0.0051 else [end]
    return tuple(finer)


def _skin(rings: Floats) -> Form:
    """A smooth surface over closed rings."""
    wrapped = sheets(np.concatenate([rings[:, -2:-1], rings, rings[:, 1:2]], axis=1)[None])
    rows, columns, _ = rings.shape
    normals = wrapped.normals.reshape(rows, -1, 3)[:, 1:-1].reshape(-1, 3)
    count, faces = len(normals), grid_faces(rows, columns)
    return Form(rings.reshape(-1, 3), normals, faces, np.ones(count, np.intp), np.ones(count))


def loft(sections: Sequence[Section], axis: int, sides: int, boxy: bool) -> Form:
    """Ellipses across Y (`axis` 1) or Z (2), or rounded rectangles. Both ends are closed."""
    first, last = (*sections[0][:3], 1e-5, 1e-5), (*sections[-1][:3], 1e-5, 1e-5)
    table = np.array([first, *sections, last])
    ring = circle(sides)
    ring = np.sign(ring) * np.sqrt(np.abs(ring)) if boxy else ring
    spokes = np.insert(ring * table[:, None, 3:], axis, 0, axis=2)
    return _skin(table[:, None, :3] + (spokes if axis == 2 else spokes[:, ::-1]))


def tube(radius: float, path: ArrayLike, sides: int) -> Form:
    """Along a path whose corners are rounded off."""
    points = np.asarray(path, float)
    if len(points) > 2:
        cuts = np.stack([3 * points[:-1] + points[1:], points[:-1] + 3 * points[1:]], 1) / 4
        points = np.vstack([points[0], cuts.reshape(-1, 3)[1:-1], points[-1]])
    ways = unit(np.gradient(points, axis=0))
    side, rings = np.array([0.31, 0.83, 0.47]), []
    for point, way in zip(points, ways, strict=True):
        side = unit(side - way * (side * way).sum())
        rings.append(point + radius * circle(sides) @ np.array([side, np.cross(way, side)]))
    return _skin(np.array(rings))


@functools.cache
def pillow(seed: int) -> Form:
    """Lying flat from -1 to 1, with pinched corners."""
    x, y = np.meshgrid(*[np.array([-1, -0.95, -0.8, -0.55, -0.2, 0.2, 0.55, 0.8, 0.95, 1])] * 2)
    z = np.sqrt((1 - x * x) * (1 - y * y)) * (0.9 + 0.09 * ripple(x, y, seed))
    x, y = x * (0.9 + 0.1 * y * y), y * (0.9 + 0.1 * x * x)
    return sheets(np.array([np.stack([x, y, z], -1), np.stack([y, x, -z], -1)]))


@functools.cache
def leaf(droop: float) -> Form:
    """A blade of unit length and width along +Y, folded on its rib; the tip sinks by `droop`."""
    along = np.array([0, 0.1, 0.3, 0.55, 0.8, 1])[:, None]
    x = np.array([0.03, 0.3, 0.49, 0.48, 0.3, 0.01])[:, None] * np.array([-1, 0, 1])
    points = np.broadcast_arrays(x, along, 0.14 * np.abs(x) - droop * along * along)
    return sheets(np.stack(points, -1)[None])


@functools.cache
def drape(folds: int) -> Form:
    """Cloth hanging in uneven folds, in the cube from -1 to 1."""
    across, z = np.meshgrid(np.linspace(1, -1, 6 * folds + 1), [-1, -0.2, 0.6, 1])
    phase = np.pi * folds * across + 1.1 * ripple(0.2 * folds * across, 0.15 * z, folds) * (1 - z)
    y = np.sin(phase).round(9) * (0.75 - 0.22 * z)
    return sheets(np.stack([across * (0.97 + 0.03 * z * z), y, z], -1)[None])


def spread(s: Floats, t: Floats, edge: tuple[float, float], radius: float, seed: int) -> Floats:
    """Where the points (s, t) of a cloth lie, if it covers a bed and hangs over its sides and foot.

    The bed is flat as far as `edge` = (±x, +y), and then curves down. The top is at z = 0.
    """
    flat = np.stack([s.clip(-edge[0], edge[0]), np.minimum(t, edge[1])], -1)
    over = np.stack([s, t], -1) - flat
    length = np.sqrt((over * over).sum(axis=-1))
    angle = np.minimum(length / radius, np.pi / 2)
    hanging = length - angle * radius
    out = radius * np.sin(angle) + 0.06 * hanging * (1 + ripple(3.5 * s, 3.5 * t, seed))
    creases = 0.009 * (ripple(2.2 * s, 2.6 * t, seed) - 1) * np.cos(angle)
    z = creases - radius * (1 - np.cos(angle)) - hanging / (1 + hanging)
    return np.dstack([flat + unit(over) * out[..., None], z]).round(9)

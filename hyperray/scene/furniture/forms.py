"""The few forms that all furniture is assembled from."""

import functools
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hyperray.core.poses import Floats

Outline = tuple[tuple[float, float], ...]


class Form(NamedTuple):
    points: Floats
    normals: Floats
    faces: NDArray[np.intp]
    # The axis along which a texture is projected onto each point.
    axes: NDArray[np.intp]
    # How much light reaches each point: seams and folds are darker.
    light: Floats


def unit(vectors: Floats) -> Floats:
    lengths = np.sqrt(np.einsum("...i,...i", vectors, vectors))[..., None]
    units: Floats = vectors / np.maximum(lengths, 1e-12)
    return units


@functools.cache
def grid_faces(rows: int, columns: int, sheets: int = 1) -> NDArray[np.intp]:
    """Triangles over sheets of points. They face along (next column) × (next row)."""
    index = np.arange(sheets * rows * columns).reshape(sheets, rows, columns)
    a, b, c, d = index[:, :-1, :-1], index[:, :-1, 1:], index[:, 1:, 1:], index[:, 1:, :-1]
    return np.stack([a, b, c, a, c, d], axis=-1).reshape(-1, 3)


def sheets(points: Floats, light: Floats | float = 1.0) -> Form:
    """Smooth surfaces through (sheets, rows, columns, 3) points."""
    count, rows, columns, _ = points.shape
    normals = unit(np.cross(np.gradient(points, axis=2), np.gradient(points, axis=1)))
    facing = np.abs(normals).sum(axis=(1, 2)).argmax(axis=-1)
    return Form(
        points.reshape(-1, 3),
        normals.reshape(-1, 3),
        grid_faces(rows, columns, count),
        np.repeat(facing, rows * columns),
        np.broadcast_to(light, points.shape[:3]).ravel(),
    )


def cube(steps: tuple[float, ...]) -> Form:
    """Six flat grids, with lines at `steps` along each axis."""
    across, down = np.meshgrid(steps, steps)
    out = np.full_like(across, steps[-1])
    sides = [np.stack(side, axis=-1) for side in ((out, across, down), (-out, down, across))]
    return sheets(np.array([np.roll(side, axis, -1) for axis in range(3) for side in sides], float))


CUBE = cube((-1, 1))


@functools.cache
def rounded_cube(stuffed: bool) -> tuple[Form, Floats]:
    """A cube from -1 to 1, and how far each point moves for a unit radius of its edges."""
    grid = cube((-2, -1, 0, 1, 2) if stuffed else (-2, -1, 1, 2))
    core = np.clip(grid.points, -1, 1)
    outward = unit(grid.points - core)
    on_edge = (np.abs(grid.points) == 2).sum(axis=1) > 1
    if not stuffed:
        return grid._replace(points=core, normals=outward, light=1 - 0.08 * on_edge), outward - core
    sag = (core * core).sum(axis=1, keepdims=True) - 1
    normals = unit(outward + 0.22 * core)
    form = grid._replace(points=core, normals=normals, light=1 - 0.2 * on_edge - 0.03 * sag[:, 0])
    return form, outward * (1 - 0.2 * sag) - core


@functools.lru_cache(maxsize=512)
def turned(outline: Outline, segments: int) -> Form:
    """A (radius, z) outline, from the bottom up the outside, turned about Z."""
    steps = unit(np.diff(outline, axis=0))
    rings = [(*outline[0], *steps[0])]
    for point, before, after in zip(outline[1:], steps, steps[1:], strict=False):
        is_smooth = (before * after).sum() > 0.55
        rings += [(*point, *way) for way in ([before + after] if is_smooth else [before, after])]
    radius, z, outward, upward = np.array([*rings, (*outline[-1], *steps[-1])]).T[..., None]
    angles = np.arange(segments + 1) % segments * (2 * np.pi / segments)
    cos, sin = np.cos(angles).round(9), np.sin(angles).round(9)
    points = np.stack(np.broadcast_arrays(radius * cos, radius * sin, z), -1).reshape(-1, 3)
    normals = np.stack(np.broadcast_arrays(upward * cos, upward * sin, -outward), -1).reshape(-1, 3)
    faces = grid_faces(len(radius), segments + 1)
    corners = points[faces]
    has_area = (corners != corners[:, [1, 2, 0]]).any(axis=2).all(axis=1)
    axes = np.repeat(np.where(np.abs(outward) > 2 * np.abs(upward), 2, 1), segments + 1)
    return Form(points, unit(normals), faces[has_area], axes, np.ones(len(points)))


@functools.cache
def pillow() -> Form:
    """Lying flat from -1 to 1, with pinched corners."""
    x, y = np.meshgrid(*[np.array([-1, -0.85, -0.5, 0, 0.5, 0.85, 1])] * 2)
    z = np.sqrt((1 - x * x) * (1 - y * y))
    x, y = x * (0.92 + 0.08 * y * y), y * (0.92 + 0.08 * x * x)
    return sheets(np.array([np.stack([x, y, z], -1), np.stack([y, x, -z], -1)]), 0.78 + 0.22 * z)


@functools.cache
def leaf(droop: float) -> Form:
    """A blade of unit length and width along +Y, folded on its rib; the tip sinks by `droop`."""
    along = np.array([0, 0.28, 0.68, 1])[:, None]
    x = np.array([0.03, 0.47, 0.44, 0.02])[:, None] * np.array([-1, 0, 1])
    points = np.broadcast_arrays(x, along, 0.12 * np.abs(x) - droop * along * along)
    return sheets(np.stack(points, -1)[None], (0.65 + 0.35 * along) * np.array([1, 0.8, 1]))


@functools.cache
def drape(folds: int) -> Form:
    """Cloth hanging in folds, in the cube from -1 to 1."""
    step = np.arange(4 * folds + 1)
    wave = np.array([0, 1, 0, -1])[step % 4] * (1 - step * 7 % 5 / 12)
    x = 1 - step / (2 * folds)
    rows = [
        np.stack([x * spread, wave * depth, np.full(len(x), z)], -1)
        for spread, depth, z in ((1, 1, -1), (0.93, 0.9, 0.2), (0.96, 0.5, 1))
    ]
    return sheets(np.array([rows]), 0.85 + 0.15 * wave)

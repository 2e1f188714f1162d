"""Flat-sided solids, and the convex outlines that streets and plots are cut from."""

import numpy as np
from numpy.typing import ArrayLike

from hyperray.core.poses import Floats
from hyperray.scene.furniture.finishes import Finish
from hyperray.scene.furniture.forms import Form, unit
from hyperray.scene.furniture.v2.kit import FineKit


class Masonry(FineKit):
    def solid(self, finish: Finish, first: ArrayLike, second: ArrayLike) -> None:
        """The convex solid between two rings of equally many points, which may coincide."""
        a, b = np.asarray(first, float), np.asarray(second, float)
        next_a, next_b = np.roll(a, -1, axis=0), np.roll(b, -1, axis=0)
        sides = np.stack([a, next_a, next_b, a, next_b, b], axis=1).reshape(-1, 3, 3)
        corners = np.concatenate([sides, _fan(a), _fan(b)])
        outward = corners.mean(axis=1) - (a + b).mean(axis=0) / 2
        self._triangles(finish, corners, outward)

    def slab(self, finish: Finish, outline: Floats, bottom: float, top: float) -> None:
        self.solid(finish, at_height(outline, bottom), at_height(outline, top))

    def patch(self, finish: Finish, outline: Floats, height: float) -> None:
        """A level polygon that faces up."""
        self._triangles(finish, _fan(at_height(outline, height)), np.array([0, 0, 1.0]))

    def _triangles(self, finish: Finish, corners: Floats, outward: Floats) -> None:
        normals = unit(np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0]))
        is_inward = (normals * outward).sum(axis=1) < 0
        corners[is_inward], normals[is_inward] = corners[is_inward, ::-1], -normals[is_inward]
        # Rows of tiles and bricks stay level on any slope.
        axes = np.where(abs(normals[:, 2]) > 0.98, 2, abs(normals[:, 1]) > abs(normals[:, 0]))
        points, faces = corners.reshape(-1, 3), np.arange(corners.size // 3).reshape(-1, 3)
        form = Form(points, normals.repeat(3, 0), faces, axes.repeat(3), np.ones(len(points)))
        self.add(finish, form, (1, 1, 1))


def _fan(ring: Floats) -> Floats:
    return np.stack(np.broadcast_arrays(ring[0], ring[1:-1], ring[2:]), axis=1)


def at_height(places: Floats, height: float) -> Floats:
    return np.pad(places, ((0, 0), (0, 1)), constant_values=height)


def rectangle(half_x: float, half_y: float, x: float = 0, y: float = 0) -> Floats:
    """Anticlockwise, as all outlines are."""
    return np.asarray(np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) * (half_x, half_y) + (x, y))


def left_of(way: Floats) -> Floats:
    return np.asarray(unit(way)[..., ::-1] * (-1, 1))


def strip(start: Floats, end: Floats, width: float) -> Floats:
    aside = left_of(end - start) * width / 2
    return np.array([start - aside, end - aside, end + aside, start + aside])


def inset(outline: Floats, distances: ArrayLike) -> Floats:
    """With each side, from a corner to the next, moved inward."""
    after = left_of(np.roll(outline, -1, axis=0) - outline)
    before, moves = np.roll(after, 1, axis=0), np.broadcast_to(distances, len(outline))[:, None]
    sines = before[:, :1] * after[:, 1:] - before[:, 1:] * after[:, :1]
    shifts = (moves * left_of(before) - np.roll(moves, 1, axis=0) * left_of(after)) / sines
    return np.asarray(outline + shifts)


def rounded(outline: Floats, reaches: Floats) -> Floats:
    """With a curve at each corner, which starts that far before it."""
    back, on = (unit(np.roll(outline, step, 0) - outline) * reaches[:, None] for step in (1, -1))
    shares = np.linspace(0, 1, 5)[:, None, None]
    curves = outline + back * (1 - shares) ** 2 + on * shares**2
    return np.asarray(curves.swapaxes(0, 1).reshape(-1, 2))


def within(quad: Floats, u: ArrayLike, v: ArrayLike) -> Floats:
    """Places at shares `u` along a quadrilateral's first side, and `v` across from it."""
    along, across = (np.asarray(each)[..., None] for each in (u, v))
    near, far = quad[0] + (quad[1] - quad[0]) * along, quad[3] + (quad[2] - quad[3]) * along
    return np.asarray(near + (far - near) * across)


def part_of(quad: Floats, u: tuple[float, float], v: tuple[float, float]) -> Floats:
    return within(quad, [u[0], u[1], u[1], u[0]], [v[0], v[0], v[1], v[1]])

"""Assembles forms into meshes. An object stands on z = 0, centred in x and y, and faces +Y."""

import contextlib
import functools
import itertools
import math
from collections import defaultdict
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from hyperray.core.poses import Floats
from hyperray.scene.fields import frozen
from hyperray.scene.furniture import forms
from hyperray.scene.furniture.finishes import Finish
from hyperray.scene.furniture.forms import Form, Outline
from hyperray.scene.mesh import Mesh

Point = tuple[float, float, float]
# The two ends of a part along one axis, or the length of a part that is centred on it.
Span = tuple[float, float] | float

SIDES = (-1, 1)
CORNERS = ((-1, -1), (1, -1), (1, 1), (-1, 1))
CYLINDER: Outline = ((0, 0), (1, 0), (1, 1), (0, 1))
BALL: Outline = ((0, 0), (0.55, 0.08), (0.92, 0.3), (1, 0.5), (0.92, 0.7), (0.55, 0.92), (0, 1))

_PICTURE = forms.sheets(np.array([[[[x, 0, z] for x in (1, -1)] for z in (-1, 1)]], float))


@functools.lru_cache(maxsize=1024)
def rotation(turn: float = 0, tilt: float = 0, roll: float = 0) -> Floats:
    """Roll about Y, then tilt about X (raising +Y), then turn about Z; in degrees."""
    (cz, sz), (cx, sx), (cy, sy) = (
        (round(math.cos(angle), 9), round(math.sin(angle), 9))
        for angle in map(math.radians, (turn, tilt, roll))
    )
    matrix = np.array(
        [
            [cz * cy - sz * sx * sy, -sz * cx, cz * sy + sz * sx * cy],
            [sz * cy + cz * sx * sy, cz * cx, sz * sy - cz * sx * cy],
            [-cx * sy, sx, cx * cy],
        ]
    )
    return frozen(matrix + 0.0)  # no -0.0, which would depend on what the cache had seen first


def on_grid(values: Floats) -> Floats:
    """Rounded to 2⁻¹⁶, which removes the last-bit differences between machines."""
    return np.rint(values * 65536) / 65536 + 0.0


def single(values: Floats) -> NDArray[np.float32]:
    return on_grid(values).astype(np.float32)


class Kit:
    def __init__(self) -> None:
        self._parts: dict[Finish, list[Form]] = defaultdict(list)
        self._pictures: dict[Finish, list[Floats]] = defaultdict(list)
        self._frame: tuple[Floats, Floats] | None = None

    @contextlib.contextmanager
    def at(
        self, origin: Point, turn: float = 0, tilt: float = 0, roll: float = 0
    ) -> Iterator[None]:
        """Parts added in the block are rotated, then moved to `origin`."""
        outer = self._frame
        axes, offset = rotation(turn, tilt, roll).T, np.array(origin)
        self._frame = (
            (axes, offset) if outer is None else (axes @ outer[0], offset @ outer[0] + outer[1])
        )
        yield
        self._frame = outer

    def add(self, finish: Finish, form: Form, scale: Point, origin: Point = (0, 0, 0)) -> None:
        sizes = np.array([side if side > 1e-6 else 1e-6 for side in scale])
        self._place(finish, form, form.points * sizes + origin, form.normals / sizes)

    def box(self, finish: Finish, x: Span, y: Span, z: Span, light: float = 1) -> None:
        """`light` below 1 darkens a part that sits in a recess."""
        middle, half = middle_and_half(x, y, z)
        cube = forms.CUBE if light == 1 else forms.CUBE._replace(light=forms.CUBE.light * light)
        self._place(finish, cube, cube.points * half + middle, cube.normals)

    def rounded(
        self, finish: Finish, x: Span, y: Span, z: Span, radius: float, stuffed: bool = False
    ) -> None:
        middle, half = middle_and_half(x, y, z)
        form, shift = forms.rounded_cube(stuffed)
        points = form.points * half + shift * min(radius, 0.95 * min(half)) + middle
        self._place(finish, form, points, form.normals)

    def cushion(self, finish: Finish, x: Span, y: Span, z: Span, radius: float = 0.06) -> None:
        self.rounded(finish, x, y, z, radius, stuffed=True)

    def lathe(
        self,
        finish: Finish,
        outline: Outline,
        size: Point,
        foot: Point = (0, 0, 0),
        sides: int = 12,
    ) -> None:
        """An outline of unit radius and height, turned and stretched to the full `size`."""
        self.add(finish, forms.turned(outline, sides), (size[0] / 2, size[1] / 2, size[2]), foot)

    def disc(
        self, finish: Finish, width: float, height: float, foot: Point, sides: int = 12
    ) -> None:
        self.lathe(finish, CYLINDER, (width, width, height), foot, sides)

    def rod(self, finish: Finish, radius: float, *path: Point, taper: float = 1) -> None:
        """An open tube through the points of `path`; each piece ends `taper` times as thick."""
        form = forms.turned(((1, 0), (taper, 1)), 6)
        for start, end in itertools.pairwise(path):
            x, y, z = (b - a for a, b in zip(start, end, strict=True))
            level = math.sqrt(x * x + y * y)
            length = max(math.sqrt(level * level + z * z), 1e-6)
            cos, sin = (x / level, y / level) if level else (1, 0)
            up, out = z / length, level / length
            axes = np.array(
                [[cos * up, sin * up, -out], [-sin, cos, 0], [cos * out, sin * out, up]]
            )
            points = form.points * (radius, radius, length) @ axes + start
            self._place(finish, form, points, form.normals * (1, 1, radius / length) @ axes)

    def leg(self, finish: Finish, radius: float, foot: Point, top: Point) -> None:
        self.rod(finish, radius * 0.625, foot, top, taper=1.6)

    def leaf(self, finish: Finish, width: float, length: float, droop: float, start: float) -> None:
        self.add(finish, forms.leaf(droop), (width, length, length), (0, start, 0))

    def picture(self, finish: Finish, x: Span, y: float, z: Span, crop: bool = True) -> None:
        """A rectangle facing +Y, with the middle of a square texture, or all of it stretched."""
        middle, half = middle_and_half(x, (y, y), z)
        self._place(finish, _PICTURE, _PICTURE.points * half + middle, _PICTURE.normals)
        shown = np.array(half[::2]) / max(*half, 1e-6) if crop else 1
        self._pictures[finish].append(0.5 - _PICTURE.points[:, ::2] * shown / 2)

    def _place(self, finish: Finish, form: Form, points: Floats, normals: Floats) -> None:
        if self._frame is not None:
            axes, offset = self._frame
            points, normals = points @ axes + offset, normals @ axes
        self._parts[finish].append(Form(points, normals, form.faces, form.axes, form.light))

    def meshes(self, size: Point | None = None, on_floor: bool = False) -> tuple[Mesh, ...]:
        """One mesh for each finish. With `size`, they exactly fill that box about the origin."""
        parts = [part for group in self._parts.values() for part in group]
        points, normals, faces, axes, light = map(np.concatenate, zip(*parts, strict=True))
        if on_floor:
            light *= np.clip(0.55 + points[:, 2], 0.55, 1)
        if size is not None:
            columns = np.ascontiguousarray(points.T)
            low, high = columns.min(axis=1), columns.max(axis=1)
            stretch = size / np.maximum(high - low, 1e-6)
            points, normals = (points - (low + high) / 2) * stretch, normals / stretch
        normals = forms.unit(normals)
        # Ambient light is flat, so its fall toward undersides and the floor goes into the colours.
        light *= 0.8 + normals[:, 2] * (0.15 - 0.11 * normals[:, 2])
        colors = np.ones((len(points), 4), np.float32)
        colors[:, :3] = single(np.minimum(light, 1))[:, None]
        vertices, directions = single(points), single(normals)

        counts = [len(part.points) for part in parts]
        faces += np.repeat(np.cumsum(counts) - counts, [len(part.faces) for part in parts])[:, None]
        meshes, own, triangles = [], slice(0, 0), slice(0, 0)
        for finish, group in self._parts.items():
            own = slice(own.stop, own.stop + sum(len(part.points) for part in group))
            triangles = slice(
                triangles.stop, triangles.stop + sum(len(part.faces) for part in group)
            )
            uvs = None
            if finish in self._pictures:
                uvs = single(np.concatenate(self._pictures[finish])[None])
            elif finish.material.color_texture:
                x, y, z = points[own].T / finish.repeat
                uvs = single(
                    np.array([[np.where(axes[own] == 0, y, x), np.where(axes[own] == 2, y, z)]])
                )
                uvs = uvs.transpose(0, 2, 1)
            mesh = Mesh(
                vertices[own],
                (faces[triangles] - own.start).astype(np.uint32),
                finish.material,
                normals=directions[own],
                uvs=uvs,
                colors=None if finish.material.unlit else colors[own],
            )
            meshes.append(mesh)
        return tuple(meshes)


def middle_and_half(*spans: Span) -> tuple[list[float], list[float]]:
    ends = [span if isinstance(span, tuple) else (-span / 2, span / 2) for span in spans]
    return [(a + b) / 2 for a, b in ends], [abs(b - a) / 2 for a, b in ends]


def divide(span: Span, count: int, gap: float = 0) -> list[tuple[float, float]]:
    """`count` equal pieces of a span, each short of its neighbours by `gap`."""
    low, high = span if isinstance(span, tuple) else (-span / 2, span / 2)
    count = max(count, 1)
    step = (high - low) / count
    return [(low + i * step + gap / 2, low + (i + 1) * step - gap / 2) for i in range(count)]


def around(middle: float, length: float) -> tuple[float, float]:
    return middle - length / 2, middle + length / 2


def jitter(variant: int, index: int) -> float:
    """A fixed, irregular number from 0 to 1."""
    state = (variant * 7919 + index + 1) * 2654435761 % 2**32
    return (state ^ state >> 15) * 2246822519 % 2**32 / 2**32

"""A kit with the same tools as version 1's, so that it can draw the same furniture more finely."""

import math
from collections.abc import Sequence
from typing import Literal, NamedTuple

import numpy as np

from hyperray.core.poses import Floats
from hyperray.scene.furniture.finishes import FLAME, Finish, plain
from hyperray.scene.furniture.forms import Form, Outline, sheets, turned, unit
from hyperray.scene.furniture.kit import BALL, Kit, Point, Span, middle_and_half, single
from hyperray.scene.furniture.v2 import forms
from hyperray.scene.furniture.v2.finishes import IRON, SILVER, refined
from hyperray.scene.mesh import Mesh

Fashion = Literal["Nordic", "Classic", "Industrial", "Modern"]

# A variant's remainder by 12 picks version 1's handles, doors and worktops. These suit them.
FASHIONS: tuple[Fashion, ...] = (
    *("Classic", "Nordic", "Industrial", "Nordic", "Classic", "Industrial"),
    *("Industrial", "Modern", "Modern", "Nordic", "Classic", "Modern"),
)

_BEVEL = 0.004
_TURNED_LEG: Outline = (
    *((0.5, 0), (0.75, 0.06), (0.55, 0.12), (1.1, 0.58), (0.65, 0.68), (1.2, 0.76), (1.1, 1)),
)


class _Part(NamedTuple):
    form: Form
    uvs: Floats | None


class FineKit(Kit):
    def __init__(self, variant: int = 1) -> None:
        super().__init__()
        self.fashion = FASHIONS[variant % len(FASHIONS)]
        # Set by a builder that draws to scale, so that nothing is moved or stretched.
        self.is_to_scale = False
        # By content: which finishes are one object depends on what caches have seen.
        self._groups: dict[tuple[str, float], tuple[Finish, list[_Part]]] = {}
        self._swaps: dict[str, Finish | None] = {FLAME.material.digest: None}

    def swap(self, finish: Finish, other: Finish) -> None:
        self._swaps[finish.material.digest] = other

    def box(self, finish: Finish, x: Span, y: Span, z: Span, light: float = 1) -> None:
        """Bevelled, unless it is too small for that to show."""
        middle, half = middle_and_half(x, y, z)
        thin, medium, _ = sorted(half)
        if light < 0.3:  # the gaps between a cabinet's doors, which are too narrow to bake
            finish = plain("2b2622", 1)
        if thin < 0.0049 or medium < 0.0149:
            self.block(finish, x, y, z)
            return
        form = forms.bevelled_cube()
        inset = (form.points - form.normals) * min(_BEVEL, thin / 3)
        self._place(finish, form, form.points * half - inset + middle, form.normals)

    def block(self, finish: Finish, x: Span, y: Span, z: Span) -> None:
        """A box with sharp edges."""
        super().box(finish, x, y, z)

    def rounded(
        self, finish: Finish, x: Span, y: Span, z: Span, radius: float, stuffed: bool = False
    ) -> None:
        if radius < 0.021 and not stuffed:
            super().rounded(finish, x, y, z, radius)
            return
        middle, half = middle_and_half(x, y, z)
        seed = sum(len(parts) for _, parts in self._groups.values())
        form = forms.upholstered(np.array(half), min(radius, 0.95 * min(half)), stuffed, seed)
        self._place(finish, form, form.points + middle, form.normals)

    def lathe(
        self,
        finish: Finish,
        outline: Outline,
        size: Point,
        foot: Point = (0, 0, 0),
        sides: int = 12,
    ) -> None:
        """With half as many sides again, rounded up to a multiple of 4 so that it fills `size`."""
        super().lathe(finish, forms.smoothed(outline), size, foot, 4 * math.ceil(3 * sides / 8))

    def ball(self, finish: Finish, size: Point, foot: Point = (0, 0, 0), sides: int = 8) -> None:
        (self.lathe if max(size) > 0.05 else super().lathe)(finish, BALL, size, foot, sides)

    def tube(self, finish: Finish, radius: float, *path: Point) -> None:
        self.add(finish, forms.tube(radius, path, 8 if radius > 0.0049 else 5), (1, 1, 1))

    def ring(self, finish: Finish, radius: float, x: float, y: float, middle: Point) -> None:
        """A level ellipse of wire, with half axes `x` and `y`."""
        path = np.pad(np.roll(forms.circle(12)[:-1], 1, 0) * (x, y), ((0, 0), (0, 1))) + middle
        seam = (path[0] + path[-1]) / 2
        self.add(finish, forms.tube(radius, [seam, *path, seam], 6), (1, 1, 1))

    def loft(
        self,
        finish: Finish,
        *sections: forms.Section,
        axis: int = 1,
        sides: int = 8,
        boxy: bool = False,
    ) -> None:
        self.add(finish, forms.loft(sections, axis, sides, boxy), (1, 1, 1))

    def cloth(self, finish: Finish, points: Floats, places: Sequence[Floats]) -> None:
        """A sheet through (rows, columns, 3) points, which lie at `places` on the flat cloth."""
        form = sheets(points[None])
        uvs = np.stack(places, -1).reshape(-1, 2) / finish.repeat
        self._place(finish, form, form.points, form.normals, uvs)

    def leg(self, finish: Finish, radius: float, foot: Point, top: Point) -> None:
        x, y, h = top
        if self.fashion == "Nordic":
            thin = 0.6 * radius
            self.loft(finish, (*foot, thin, thin), (*top, radius, radius), axis=2)
        elif self.fashion == "Classic":
            self.add(finish, turned(_TURNED_LEG, 10), (radius, radius, h), (x, y, 0))
        elif self.fashion == "Industrial":
            half = 0.6 * radius
            self.box(IRON, (x - half, x + half), (y - half, y + half), (0, h))
        else:
            self.tube(SILVER, 0.5 * radius, (x, y, 0), top)

    def leaf(self, finish: Finish, width: float, length: float, droop: float, start: float) -> None:
        self.add(finish, forms.leaf(droop), (width, length, length), (0, start, 0))

    def picture(self, finish: Finish, x: Span, y: float, z: Span, crop: bool = True) -> None:
        super().picture(finish, x, y, z, crop)
        parts = self._parts_of(finish)
        parts[-1] = parts[-1]._replace(uvs=self._pictures[finish][-1])

    def _parts_of(self, finish: Finish) -> list[_Part]:
        swapped = self._swaps.get(finish.material.digest, finish)
        if swapped is None:
            return []
        finish = refined(swapped)
        return self._groups.setdefault((finish.material.digest, finish.repeat), (finish, []))[1]

    def _place(
        self, finish: Finish, form: Form, points: Floats, normals: Floats, uvs: Floats | None = None
    ) -> None:
        if self._frame is not None:
            axes, offset = self._frame
            points, normals = points @ axes + offset, normals @ axes
        self._parts_of(finish).append(_Part(form._replace(points=points, normals=normals), uvs))

    def bounds(self) -> Floats:
        groups = self._groups.values()
        points = np.concatenate([part.form.points for _, parts in groups for part in parts])
        return np.array([points.min(axis=0), points.max(axis=0)])

    def meshes(self, size: Point | None = None, on_floor: bool = False) -> tuple[Mesh, ...]:
        middle, stretch = np.zeros(3), np.ones(3)
        if size is not None and self.is_to_scale:
            middle[2] = size[2] / 2
        elif size is not None:
            low, high = self.bounds()
            middle, stretch = (low + high) / 2, size / np.maximum(high - low, 1e-6)
        return tuple(_mesh(*group, middle, stretch) for group in self._groups.values())


def _mesh(finish: Finish, parts: list[_Part], middle: Floats, stretch: Floats) -> Mesh:
    columns = zip(*(part.form for part in parts), strict=True)
    points, normals, faces, axes, _ = map(np.concatenate, columns)
    points = (points - middle) * stretch
    starts = np.cumsum([0, *(len(part.form.points) for part in parts[:-1])])
    faces += np.repeat(starts, [len(part.form.faces) for part in parts])[:, None]
    uvs = None
    if finish.material.color_texture:
        x, y, z = points.T / finish.repeat
        places = np.stack([np.where(axes == 0, y, x), np.where(axes == 2, y, z)], -1)
        for start, part in zip(starts, parts, strict=True):
            if part.uvs is not None:
                places[start : start + len(part.uvs)] = part.uvs
        uvs = single(places)
    vertices = single(points)
    has_area = (vertices[faces] != vertices[faces[:, [1, 2, 0]]]).any(axis=2).all(axis=1)
    faces = faces[has_area if has_area.any() else slice(1)].astype(np.uint32)
    return Mesh(vertices, faces, finish.material, normals=single(unit(normals / stretch)), uvs=uvs)

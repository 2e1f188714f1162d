"""A town's streets, with all that stands along them."""

import itertools
from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import ArrayLike

from hyperray.core.poses import Floats
from hyperray.scene.furniture.finishes import Finish, linear, plain
from hyperray.scene.furniture.forms import grid_faces, unit
from hyperray.scene.furniture.kit import on_grid
from hyperray.scene.landscape import patterns, street_things
from hyperray.scene.landscape.land import Land, Meshes
from hyperray.scene.landscape.masonry import Masonry, left_of, strip
from hyperray.scene.landscape.meshing import UP, painted_mesh, tone, tubes
from hyperray.scene.material import Material
from hyperray.scene.placing import affine

# Metres from a street's middle to its kerb and to the plots, and the heights of its surfaces.
KERB, FRONTAGE = 4.2, 6.6
ROAD_TOP, PAVEMENT_TOP = 0.03, 0.15
PAINT = plain("dcdcd4", 0.9)

_ASPHALT = "68686a"
_JUNCTION = 9.0  # its radius
_KINDS = {"Car": ("hatchback", "saloon", "estate"), "Van": ("van",), "Truck": ("truck",)}


def surfacing(name: str, color: str, repeat: float, blotches: float = 0.035) -> Finish:
    texture = patterns.grain(name, blotches, 0.04)
    return Finish(Material(linear(color), specular=0, color_texture=texture), repeat)


def asphalt() -> Finish:
    return surfacing("asphalt", _ASPHALT, 9)


class Streets(Land):
    def stand(
        self, name: str, meshes: Meshes, place: Floats, way: Floats, height: float = PAVEMENT_TOP
    ) -> None:
        """With its X along `way`, and stretched by that vector's length."""
        self.stand_askew(name, meshes, place, (way, left_of(way)), height)

    def stand_askew(
        self, name: str, meshes: Meshes, place: Floats, axes: ArrayLike, height: float
    ) -> None:
        matrix = np.eye(3)
        matrix[:2, :2] = np.transpose(axes)
        self.add(name, meshes, on_grid(affine(matrix, (*place, height))))

    def park(self, place: Floats, way: Floats, height: float, names: Sequence[str] = ()) -> None:
        name = self.chance.pick([*["Car"] * 14, *names])
        paints = street_things.PAINTS[: None if name == "Car" else 3]
        meshes = street_things.vehicle(self.chance.pick(_KINDS[name]), self.chance.pick(paints))
        self.stand(name, meshes, place, unit(way), height)

    def lay_street(self, start: Floats, end: Floats, is_central: bool) -> None:
        way, left = unit(end - start), left_of(end - start)
        road, paint = Masonry(), Masonry()
        # Streets overlap at a junction, so each has a height of its own.
        top = ROAD_TOP - 0.0002 * (self.count("Road") % 64)
        road.patch(asphalt(), strip(start - way * KERB, end + way * KERB, 2 * FRONTAGE), top)
        self.add("Road", road.meshes(), np.eye(4))
        for place in _along(start, end, 6, _JUNCTION + 4):
            paint.patch(PAINT, strip(place - 1.4 * way, place + 1.4 * way, 0.14), ROAD_TOP + 0.004)
        for middle in (start + way * _JUNCTION, end - way * _JUNCTION) * is_central:
            for place in middle + np.arange(-3.5, 4)[:, None] * left:
                paint.patch(
                    PAINT, strip(place - 1.5 * way, place + 1.5 * way, 0.5), ROAD_TOP + 0.004
                )
        self.add("RoadMarking", paint.meshes(), np.eye(4))

        side = self.chance.pick([-1, 1])
        crowding = self.chance.between(0.4, 0.9) if is_central else self.chance.between(0, 0.5)
        for place in _along(start, end, 7.6, _JUNCTION + 6):
            if self.chance.between(0, 1) < crowding:
                place = place + self.chance.between(-0.2, 0.2) * way - side * (KERB - 1.25) * left
                self.park(place, side * way, ROAD_TOP, ["Van", "Van", "Truck"])
        for place in _along(start, end, 24, _JUNCTION + 3):
            self.stand("StreetLamp", street_things.street_lamp(), place + (KERB + 0.4) * left, way)

    def string_line(self, nodes: Sequence[Floats]) -> None:
        """Poles along the right of the streets through these junctions, with wires between."""
        ends = []
        for start, end in itertools.pairwise(nodes):
            left = left_of(end - start)
            for place in _along(start, end, 26, _JUNCTION + 2):
                foot = place - (KERB + 0.5) * left
                self.stand("Pole", street_things.pole(), foot, unit(end - start))
                across, up = street_things.WIRES.T
                ends.append(np.column_stack([foot + across[:, None] * left, up + PAVEMENT_TOP]))
        shares = np.linspace(0, 1, 9)[:, None]
        for first, second in itertools.pairwise(ends):
            sag = 0.1 * np.linalg.norm(second[0] - first[0]) * shares * (1 - shares)
            paths = first[:, None] + (second - first)[:, None] * shares - sag * UP
            wires = tubes(paths, np.full(paths.shape[:2], 0.018), 4, tone("2a2a2c"))
            self.add("PowerLine", (wires,), np.eye(4))

    def lay_country_road(self, start: Floats, outward: Floats) -> Floats:
        """From a junction to the hills. Returns points along it."""
        along = np.arange(KERB, 1500, 8)[:, None]
        wander = 170 * self.noise("roads", start + along * outward, 520)[:, None]
        path = (
            start
            + along * outward
            + left_of(outward) * wander * ((along - 60) / 500).clip(0, 1) ** 2
        )
        inside = int((abs(path).max(axis=1) <= self.half).sum())
        for part, is_view in ((path[:inside], False), (path[inside - 1 :], True)):
            points = self.ribbon(part, 2 * KERB + 0.4, 0)[0]
            points[..., 2] += ROAD_TOP + 0.002 * (abs(part).max(axis=1, keepdims=True) - 250).clip(
                0
            )
            faces = grid_faces.__wrapped__(len(part), 3)
            texture = asphalt().material.color_texture
            mesh = painted_mesh(
                points, faces, tone(_ASPHALT), texture=texture, uvs=points[..., :2] / 9
            )
            self.add("Road", (mesh,), np.eye(4), is_view)
        return np.asarray(path)


def _along(start: Floats, end: Floats, step: float, margin: float) -> Iterator[Floats]:
    """Even places, at least `step` apart, and `margin` from both ends."""
    length = float(np.linalg.norm(end - start))
    shares = np.linspace(
        margin / length, 1 - margin / length, int((length - 2 * margin) / step) + 1
    )
    yield from start + shares[:, None] * (end - start)

"""`forest:SEED`: rolling ground with stands of trees, glades and trails."""

import numpy as np
from numpy.typing import NDArray

from hyperray.core.poses import Floats
from hyperray.scene.furniture.finishes import linear
from hyperray.scene.furniture.forms import grid_faces, unit
from hyperray.scene.furniture.kit import single
from hyperray.scene.landscape import patterns, undergrowth
from hyperray.scene.landscape.chance import ramp
from hyperray.scene.landscape.land import Land, turned
from hyperray.scene.landscape.meshing import blend
from hyperray.scene.landscape.trees import SPECIES
from hyperray.scene.material import Material
from hyperray.scene.mesh import Mesh
from hyperray.scene.scene import Scene

_SEASONS = ("spring", "spring", "summer", "summer", "summer", "autumn", "autumn", "winter")
# Dry litter, damp litter, moss or grass, and the trail.
_FLOORS = {
    "spring": ("8d7350", "5f4c36", "6c9440", "a8916e"),
    "summer": ("8a7250", "5c4b36", "66873c", "ad9672"),
    "autumn": ("b9803e", "7a5230", "8a8a46", "9c8564"),
    "winter": ("f2f4f8", "e2e6ee", "f4f6fa", "c9c6c4"),
}
_BELT = 50.0  # metres of whole trees beyond the edge
_CLEARING = 11.0  # the radius of the glade in the middle, where missions take off
_TRAIL_WIDTH = 3.4


class Forest(Land):
    half, spacing = 160.0, 2.5

    def __init__(self, seed: int) -> None:
        from scipy.spatial import KDTree

        super().__init__(seed, "forest", _SEASONS)
        chance = self.chance
        self._roll = chance.between(4, 14)
        self._tree_spacing = chance.between(5.6, 8.6)
        self._lushness = chance.between(0.5, 1)
        ranks = np.argsort(chance.uniform(0, 1, len(SPECIES)), kind="stable")
        self._species = [list(SPECIES)[rank] for rank in ranks[: chance.pick([3, 3, 4])]]
        first = chance.between(0, np.pi)
        self._trails = [
            self._trail(number, first + number * chance.between(0.9, 1.2), offset)
            for number, offset in enumerate([0, chance.between(30, 90), -chance.between(40, 100)])
        ]
        self._trail_points = KDTree(np.concatenate(self._trails))

    def scene(self, name: str) -> Scene:
        floor = (
            patterns.grain("snow", 0.02, 0.012) if self.season == "winter" else patterns.litter()
        )
        self.lay_ground(self._floor_colors, floor, 3.0, self.half + 4 * _BELT)
        for number, path in enumerate(self._trails):
            self._lay_trail(path, 0.035 + 0.008 * number)
        self._plant_stands()
        self._plant_undergrowth()
        self.plant_woodland(self._is_woodland, self._species)
        return self.finished(name)

    def relief(self, places: Floats) -> Floats:
        bumps = 0.16 * self.noise("knolls", places, 32) + self.noise("roll", places, 120)
        return super().relief(places) + self._roll * bumps + 0.3 * self.noise("hummocks", places, 8)

    def _trail(self, number: int, bearing: float, offset: float) -> Floats:
        along = np.arange(-1.3 * self.half, 1.3 * self.half + 0.5)
        line = np.column_stack([along, 0 * along + 90 * number])
        aside = 42 * self.noise("bends", line, 110) + 5 * self.noise("kinks", line, 26)
        aside += offset - aside[len(along) // 2]
        path = np.column_stack([along, aside]) @ turned(np.array(bearing))[:2, :2]
        return np.asarray(path)

    def _lay_trail(self, path: Floats, lift: float) -> None:
        inside = np.flatnonzero(abs(path).max(axis=1) < self.half - _TRAIL_WIDTH / 2)
        points, way = self.ribbon(path[inside[0] : inside[-1] + 1], _TRAIL_WIDTH, lift)
        down, across = np.gradient(points, axis=(0, 1))
        uvs = np.stack(np.broadcast_arrays(np.linspace(0, 1, 3), way[:, None] / 6), axis=-1)
        color, texture = linear(_FLOORS[self.season][3]), patterns.trail()
        mesh = Mesh(
            single(points.reshape(-1, 3)),
            grid_faces(len(points), 3).astype(np.uint32),
            Material(color, specular=0, color_texture=texture, alpha_mode="mask"),
            normals=single(unit(np.cross(across, down)).reshape(-1, 3)),
            uvs=single(uvs.reshape(-1, 2)),
        )
        self.add("Trail", (mesh,), np.eye(4))

    def _openness(self, places: Floats) -> Floats:
        """1 in a glade, and 0 among the trees."""
        middle = 1 - ramp(np.linalg.norm(places, axis=-1), _CLEARING, 1.4 * _CLEARING)
        return np.maximum(ramp(self.noise("glades", places, 55), 0.36, 0.52), middle)

    def _floor_colors(self, places: Floats) -> Floats:
        dry, damp, green, _ = _FLOORS[self.season]
        litter = blend(dry, damp, ramp(self.noise("damp", places, 7), -0.5, 0.7))
        moss = ramp(self._undergrowth(places) + 0.5 * self.noise("moss", places, 4), -0.1, 0.5)
        return blend(litter, green, np.maximum(0.8 * moss, self._openness(places)))

    def _undergrowth(self, places: Floats) -> Floats:
        return self.noise("undergrowth", places, 21) + 0.5 * (self._lushness - 0.7)

    def _off_trails(self, places: Floats, margin: float) -> Floats:
        """Those that are clear of the trails, and of the very middle."""
        clear = self._trail_points.query(places)[0] > margin
        return np.asarray(places[clear & (np.linalg.norm(places, axis=1) > margin + 2.5)])

    def _plant_stands(self) -> None:
        chance = self.stream("trees")
        for age, half, spacing, share in (
            ("tall", self.half + _BELT, self._tree_spacing, 1.0),
            ("young", self.half, 9.0, 0.6 * self._lushness),
        ):
            places = self._off_trails(chance.scattered(half, spacing, 0.38), 3.3)
            density = 0.85 + 0.45 * self.noise(f"{age} density", places, 45)
            places = places[chance.passes(share * density * (1 - self._openness(places)))]
            vigour = [self.noise(name, places, 75) for name in self._species]
            luck = chance.uniform(0, 0.55, len(vigour), len(places))
            winners = (np.array(vigour) + luck - 0.07 * np.arange(len(vigour))[:, None]).argmax(0)
            for number, name in enumerate(self._species):
                self.plant_trees(name, age, places[winners == number])

    def _plant_undergrowth(self) -> None:
        chance, lush = self.stream("undergrowth"), 0.3 if self.season == "winter" else 1.0

        def ferns(places: Floats) -> Floats:
            return (
                lush * ramp(self._undergrowth(places), -0.05, 0.35) * (1 - self._openness(places))
            )

        def grasses(places: Floats) -> Floats:
            verges = 1 - ramp(self._trail_points.query(places)[0], 3, 6)
            return lush * np.maximum(self._openness(places), 0.08 + 0.6 * verges)

        def bushes(places: Floats) -> Floats:
            return self._lushness * (0.12 + 0.6 * ramp(self.noise("bushes", places, 17), 0.1, 0.5))

        def rocks(places: Floats) -> Floats:
            return 0.06 + 0.7 * ramp(self.noise("rocks", places, 38), 0.2, 0.55)

        def dead_wood(places: Floats) -> Floats:
            return 0.5 * (1 - self._openness(places))

        for name, make, chances, spacing, margin, sizes, footprint in (
            ("Fern", undergrowth.fern, ferns, 3.0, 2.4, (0.7, 1.15), 1.0),
            ("Grass", undergrowth.grass, grasses, 2.6, 2.5, (0.75, 1.15), 1.3),
            ("Bush", undergrowth.bush, bushes, 5.0, 2.8, (0.6, 1.4), 0.0),
            ("Rock", undergrowth.rock, rocks, 6.0, 2.9, (0.25, 1.5), 0.8),
            ("FallenTrunk", undergrowth.fallen_trunk, dead_wood, 17.0, 7.0, (0.7, 1.15), 3.5),
            ("Stump", undergrowth.stump, dead_wood, 20.0, 2.2, (0.6, 1.2), 0.0),
        ):
            places = self._off_trails(chance.scattered(self.half - 2, spacing), margin)
            designs = [make(design, self.season) for design in range(undergrowth.DESIGNS)]
            self.plant(name, designs, places[chance.passes(chances(places))], sizes, footprint)

    def _is_woodland(self, places: Floats) -> NDArray[np.bool_]:
        out = abs(places).max(axis=1)
        wooded = self.noise("woodland", places, 380) + 0.9 - 1.05 * ramp(out, 330, 1100) > 0
        return np.asarray((out > self.half + _BELT + 8) & wooded)

"""`town:SEED`: a square in the middle, blocks of flats around it, and then houses in gardens."""

import itertools
from collections import defaultdict

import numpy as np
from numpy.typing import NDArray

from hyperray.core.poses import Floats
from hyperray.scene.furniture.finishes import Finish, textured
from hyperray.scene.furniture.forms import unit
from hyperray.scene.landscape import buildings, patterns, street_things, undergrowth
from hyperray.scene.landscape.chance import ramp
from hyperray.scene.landscape.masonry import (
    Masonry,
    inset,
    left_of,
    part_of,
    rounded,
    strip,
    within,
)
from hyperray.scene.landscape.meshing import blend
from hyperray.scene.landscape.streets import (
    FRONTAGE,
    KERB,
    PAINT,
    PAVEMENT_TOP,
    Streets,
    asphalt,
    surfacing,
)
from hyperray.scene.scene import Scene

_SEASONS = (
    "spring",
    "spring",
    "summer",
    "summer",
    "summer",
    "summer",
    "autumn",
    "autumn",
    "winter",
)
_LAWNS = {
    "spring": "6f9a42 7aa248 658f40 82a050",
    "summer": "6b8c40 7a9448 5f8540 8c9850",
    "autumn": "74874a 838c4e 6c8046 8c8a52",
    "winter": "f0f3f8 eaeef4 f4f6fa e6eaf0",
}
_STREETS = 6  # each way
_PLOT_WIDTH, _PLOT_DEPTH = 16.5, 27.0
_GARDEN_TOP = PAVEMENT_TOP + 0.02
_GARDEN_TREES = ("Beech", "Oak", "Birch", "Birch", "Spruce", "Pine")


class Town(Streets):
    half, spacing = 200.0, 5.0

    def __init__(self, seed: int) -> None:
        super().__init__(seed, "town", _SEASONS)
        chance, season = self.stream("buildings"), self.season
        self._houses = [buildings.house(chance, season) for _ in range(18)]
        self._flats = [buildings.flats(chance, season) for _ in range(12)]
        self._sheds = [buildings.shed(chance, season) for _ in range(3)]
        self._lawns = [surfacing("lawn", color, 7, 0.06) for color in _LAWNS[season].split()]
        self._paving = surfacing("paving", "d8dade" if season == "winter" else "a9a69e", 5)
        # Junctions, by column and row.
        gaps = self.chance.uniform((27, 58, 58), (31, 65, 65), 2, 2, 3).cumsum(axis=-1)
        lines = [np.concatenate([-before[::-1], after]) for before, after in gaps]
        self._nodes = np.stack(np.meshgrid(*lines, indexing="ij"), axis=-1)
        self._nodes += self.chance.uniform(-5, 5, *self._nodes.shape)
        self._plants: dict[str, list[Floats]] = defaultdict(list)

    def scene(self, name: str) -> Scene:
        self.lay_ground(self._meadow, patterns.grain("lawn", 0.06, 0.04), 7, self.half + 40)
        for lines in (self._nodes, self._nodes.swapaxes(0, 1)):
            for number, line in enumerate(lines):
                for start, end in itertools.pairwise(line):
                    self.lay_street(
                        start, end, 1 < number < 4 and bool(abs(start + end).max() < 130)
                    )
            self.string_line(list(lines[self.chance.pick([0, 1])]))
            self.string_line(list(lines[self.chance.pick([-1, -2])]))
        self._fill_blocks()
        roads = np.concatenate([self._build_outskirts(side)[::2] for side in range(4)])

        def is_woodland(places: Floats) -> NDArray[np.bool_]:
            to_roads = np.hypot(
                *(np.subtract.outer(a, b) for a, b in zip(places.T, roads.T, strict=True))
            )
            is_clear = (abs(places).max(axis=1) > self.half + 45) & (to_roads.min(axis=1) > 35)
            return np.asarray(is_clear & (self.noise("woodland", places, 300) > 0.2))

        self.plant_woodland(is_woodland, ["Beech", "Oak", "Spruce"])
        bushes = [undergrowth.bush(design, self.season) for design in range(undergrowth.DESIGNS)]
        self.plant("Bush", bushes, np.array(self._plants.pop("Bush")), (0.7, 1.3), lift=_GARDEN_TOP)
        for species, places in self._plants.items():
            self.plant_trees(species, "open", np.array(places), _GARDEN_TOP)
        return self.finished(name)

    def _meadow(self, places: Floats) -> Floats:
        *_, lush, dry = _LAWNS[self.season].split()
        return blend(lush, dry, ramp(self.noise("meadow", places, 30), -0.5, 0.5))

    def _fill_blocks(self) -> None:
        cells = list(itertools.product(range(_STREETS - 1), repeat=2))
        rings = [[c for c in cells if max(abs(c[0] - 2), abs(c[1] - 2)) == r] for r in range(3)]
        uses = {rings[0][0]: self._square}
        uses |= {c: self.chance.pick([self._rows] * 3 + [self._gardens]) for c in rings[1]}
        uses |= dict.fromkeys(rings[2], self._gardens)
        uses |= {self.chance.pick(ring): self._park for ring in rings[1:]}
        uses[self.chance.pick(rings[1])] = self._churchyard
        uses[self.chance.pick(rings[2])] = self._car_park
        for (i, j), use in uses.items():
            corners = self._nodes[[i, i + 1, i + 1, i], [j, j, j + 1, j + 1]]
            use(self._paved(np.roll(corners, self.chance.pick([0, 1, 2, 3]), axis=0), np.ones(4)))

    def _build_outskirts(self, side: int) -> Floats:
        """Houses along the outside of an outermost street. Returns the road that leaves there."""
        line = np.rot90(self._nodes, -side)[::-1, 0]
        outward, leaves = np.rint(left_of(line[-1] - line[0])), self.chance.pick([1, 2, 3, 4])
        for number, (start, end) in enumerate(itertools.pairwise(line)):
            reach = (FRONTAGE + _PLOT_DEPTH) * outward
            streets = np.array([1, number + 1 == leaves, 0, number == leaves])
            self._plots(
                self._paved(np.array([start, end, end + reach, start + reach]), streets), True
            )
        corner = line[0] + 20 * (outward + left_of(outward))
        self._plants["Oak"] += list(corner + self.chance.scattered(12, 8))
        return self.lay_country_road(line[leaves], outward)

    def _paved(self, corners: Floats, streets: Floats) -> Floats:
        """Lays a block's pavement along the sides that have `streets`. Returns what is within."""
        reaches = 3.0 * streets * np.roll(streets, 1)
        outline = rounded(inset(corners, KERB * streets), reaches)
        self._surface("Pavement", [(self._paving, outline)], PAVEMENT_TOP)
        return inset(corners, np.maximum(FRONTAGE * streets, 0.01))

    def _surface(self, name: str, parts: list[tuple[Finish, Floats]], top: float) -> None:
        kit = Masonry()
        for finish, outline in parts:
            kit.slab(finish, outline, -0.05, top)
        self.add(name, kit.meshes(), np.eye(4))

    def _lawn(self, outline: Floats) -> None:
        self._surface("Lawn", [(self.chance.pick(self._lawns), outline)], _GARDEN_TOP)

    def _square(self, quad: Floats) -> None:
        flags = textured("tiles", "e4e6ea" if self.season == "winter" else "b8ab96", 3)
        self._surface("Pavement", [(flags, quad)], _GARDEN_TOP)
        species, ring = self.chance.pick(["Beech", "Birch"]), inset(quad, 3.5)
        for start, end in zip(ring, np.roll(ring, -1, axis=0), strict=True):
            places = start + np.arange(8)[:, None] / 8 * (end - start)
            self._plants[species] += list(places[::2])
            for place in places[1::2]:
                self.stand("Bench", street_things.bench(), place, unit(start - end), _GARDEN_TOP)

    def _park(self, quad: Floats) -> None:
        self._lawn(quad)
        gravel = surfacing("paving", "c0b092", 5)
        for turn in range(2):
            start, end = within(np.roll(quad, turn, axis=0), 0.5, [0, 1])
            self._surface(
                "Trail", [(gravel, strip(start, end, 2.6))], _GARDEN_TOP + 0.01 * (1 + turn)
            )
            for share in (0.25, 0.75):
                place = start + share * (end - start) + 1.9 * left_of(end - start)
                self.stand("Bench", street_things.bench(), place, unit(end - start), _GARDEN_TOP)
        shares = 0.5 + self.chance.scattered(0.48, 0.16, 0.3)
        for place in within(quad, *shares[abs(shares - 0.5).min(axis=1) > 0.07].T):
            self._plants[self.chance.pick([*_GARDEN_TREES, "Oak", "Bush", "Bush"])].append(place)

    def _churchyard(self, quad: Floats) -> None:
        self._lawn(quad)
        church = buildings.church(self.stream("church"), self.season)
        way, front = unit(quad[1] - quad[0]), within(quad, 0.56, 0.35)
        self.stand("Church", church.meshes, front, way)
        door = front - 15 * way + 3 * left_of(way)
        path = strip(door - left_of(way) * ((door - quad[0]) @ left_of(way)), door, 3)
        self._surface("Pavement", [(self._paving, path)], _GARDEN_TOP + 0.01)
        shares = [
            (0.5, 0.1),
            (0.7, 0.1),
            (0.92, 0.1),
            (0.1, 0.9),
            (0.35, 0.88),
            (0.65, 0.9),
            (0.9, 0.9),
        ]
        self._plants["Oak"] += list(within(quad, *np.transpose(shares)))

    def _car_park(self, quad: Floats) -> None:
        self._surface("Road", [(asphalt(), quad)], _GARDEN_TOP)
        way, left, paint = unit(quad[1] - quad[0]), left_of(quad[1] - quad[0]), Masonry()
        store = buildings.store(self.stream("store"), self.season)
        along = unit(quad[2] - quad[3])
        self.stand("Block", store.meshes, within(quad, 0.5, 1) - 19 * left_of(along), along)
        for depth, bay in itertools.product((3.5, 15), np.arange(-6, 7) * 2.7):
            line = within(quad, 0.5, 0) + depth * left + bay * way
            paint.patch(
                PAINT, strip(line - 2.5 * left, line + 2.5 * left, 0.12), _GARDEN_TOP + 0.004
            )
            if bay < 16 and self.chance.between(0, 1) < 0.6:
                self.park(line + 1.35 * way, left * self.chance.pick([-1, 1]), _GARDEN_TOP, ["Van"])
        self.add("RoadMarking", paint.meshes(), np.eye(4))

    def _rows(self, quad: Floats) -> None:
        """Flats all round a courtyard."""
        depth = self._flats[0].depth
        self._lawn(inset(quad, depth + 1.5))
        self._plants[self.chance.pick(["Birch", "Beech"])] += list(within(quad, [0.44, 0.56], 0.5))
        for side in range(4):
            start, end, after, before = np.roll(quad, -side, axis=0)
            if side % 2:  # these fit between the others
                start, end = (
                    start + (depth + 3) * unit(end - start),
                    end + (depth + 3) * unit(start - end),
                )
            row = [
                self.chance.pick(self._flats)
                for _ in range(round(np.linalg.norm(end - start) / 14.5))
            ]
            way = (end - start) / sum(each.width for each in row)
            inward = left_of(way) if side % 2 else unit(before - start + after - end)
            for building in row:
                middle, start = start + way * building.width / 2, start + way * building.width
                self.stand_askew("Block", building.meshes, middle, (way, inward), PAVEMENT_TOP)

    def _gardens(self, quad: Floats) -> None:
        for turn in (0, 2):
            self._plots(part_of(np.roll(quad, turn, axis=0), (0, 1), (0, 0.5)), bool(turn))

    def _plots(self, quad: Floats, has_back: bool) -> None:
        """A row of them, whose street is along the first side."""
        count = max(int(np.linalg.norm(quad[1] - quad[0]) / _PLOT_WIDTH + 0.25), 1)
        for number in range(count):
            plot = part_of(quad, (number / count, (number + 1) / count), (0, 1))
            self._plot(plot)
            a, b, c, d = inset(plot, 0.4)
            runs = [(a, b - 4.2 * unit(b - a)), (d, a), *[(c, d)] * has_back]
            self._enclose(runs + [(b, c)] * (number == count - 1))

    def _plot(self, plot: Floats) -> None:
        chance, way = self.chance, unit(plot[1] - plot[0])
        left, house = left_of(way), chance.pick(self._houses)
        self._lawn(plot)
        width, setback = float(np.linalg.norm(plot[1] - plot[0])), chance.between(3.2, 5.5)
        side = unit(plot[3] - plot[0] + plot[2] - plot[1])
        middle = plot[0] + way * (width - 3.2) / 2 + side * (setback + house.depth / 2)
        if chance.between(0, 1) < 0.65:
            front = middle - left * house.depth / 2
            self.stand("House", house.meshes, front, way * min((width - 5.5) / house.width, 1))
        else:  # with its gable to the street
            self.stand("House", house.meshes, middle + left + way * house.depth / 2, left)
        gate = plot[1] - 2.3 * way
        drive = (
            np.array([gate - 1.5 * way, gate + 1.5 * way]) + np.array([0, 11])[:, None, None] * side
        )
        paving = chance.pick([self._paving, asphalt()])
        self._surface("Pavement", [(paving, drive.reshape(4, 2)[[0, 1, 3, 2]])], _GARDEN_TOP + 0.01)
        if chance.between(0, 1) < 0.6:
            self.park(gate + side * chance.between(3.5, 8), side, _GARDEN_TOP + 0.01)
        for u in chance.uniform(0.1, 0.62, chance.pick([1, 2, 3])):
            self._plants["Bush"].append(within(plot, u, 0.075))
        for u in (0.2, 0.5, 0.8):
            place, luck = within(plot, u, chance.between(0.8, 0.88)), chance.between(0, 1)
            if luck < 0.16:
                self.stand("Shed", chance.pick(self._sheds).meshes, place - left, way)
            elif luck < 0.75:
                self._plants[chance.pick([*_GARDEN_TREES, "Bush", "Bush", "Bush"])].append(place)

    def _enclose(self, runs: list[tuple[Floats, Floats]]) -> None:
        if self.chance.between(0, 1) < 0.55:
            name, meshes = (
                "Hedge",
                street_things.hedge(self.chance.pick(["4a7034", "5c7c38", "3c5e36"])),
            )
        else:
            name, meshes = (
                "Fence",
                street_things.fence(self.chance.pick(["dcdad2", "7a6248", "5a5048"])),
            )
        for start, end in runs:
            count = max(round(np.linalg.norm(end - start) / street_things.PANEL), 1)
            step = (end - start) / count
            for number in range(count):
                self.stand(name, meshes, start + (number + 0.5) * step, step / street_things.PANEL)

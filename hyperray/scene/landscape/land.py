"""What forests and towns share: the ground, the things placed on it, and the country beyond."""

import functools
from collections import Counter
from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

from hyperray.core.poses import Floats
from hyperray.scene.furniture.forms import grid_faces, unit
from hyperray.scene.furniture.kit import on_grid
from hyperray.scene.landscape import patterns
from hyperray.scene.landscape.chance import Chance, noise_at, ramp
from hyperray.scene.landscape.classes import CLASS_IDS, CLASSES, TAXONOMY
from hyperray.scene.landscape.meshing import joined, painted_mesh
from hyperray.scene.landscape.trees import DESIGNS, SPECIES, tree
from hyperray.scene.landscape.weather import in_daylight
from hyperray.scene.material import Texture
from hyperray.scene.mesh import Instance, Mesh
from hyperray.scene.names import HORIZON_PREFIX
from hyperray.scene.placing import affine, baked_meshes
from hyperray.scene.scene import Scene

Meshes = tuple[Mesh, ...]

_FARTHEST, _FIELDS_SIDE = 6000.0, 1900.0
_GROVE_SIDE, _GROVE_TREES, _WOODLAND_REACH = 42.0, 5, 1400.0


class Land:
    """The ground is a fine grid out to ±`half`, where one may fly, and grows coarser beyond."""

    half: float
    spacing: float

    def __init__(self, seed: int, kind: str, seasons: Sequence[str]) -> None:
        self.seed, self.kind = seed, kind
        self.chance = self.stream("plan")
        self.season = self.chance.pick(seasons)
        self._instances: list[Instance] = []
        self._counts: Counter[str] = Counter()

    def stream(self, purpose: str) -> Chance:
        return Chance(self.seed, f"{self.kind} {purpose}")

    def noise(self, purpose: str, places: Floats, wavelength: float) -> Floats:
        return noise_at(self.seed, f"{self.kind} {purpose}", places, wavelength)

    def relief(self, places: Floats) -> Floats:
        """The ground's height. Here, just the hills on the horizon."""
        hills = 0.45 + self.noise("hills", places, 1300) + 0.3 * self.noise("spurs", places, 420)
        return 190 * hills * ramp(np.linalg.norm(places, axis=-1), 1.5 * self.half, 3200)

    @functools.cached_property
    def _lines(self) -> Floats:
        near = np.arange(0, self.half + self.spacing / 2, self.spacing)
        far = self.half + np.rint(np.minimum(self.spacing * 1.13 ** np.arange(1, 99), 170).cumsum())
        side = np.concatenate([near, far[far < _FARTHEST]])
        return np.concatenate([-side[:0:-1], side])

    @functools.cached_property
    def _points(self) -> Floats:
        places = np.dstack(np.meshgrid(self._lines, self._lines))
        return on_grid(np.dstack([places, self.relief(places) - self.relief(np.zeros((1, 2)))]))

    def height_at(self, places: Floats) -> Floats:
        """On the ground's very triangles."""
        lines, z = self._lines, self._points[..., 2]
        cells = (np.searchsorted(lines, places) - 1).clip(0, len(lines) - 2)
        s, t = np.moveaxis((places - lines[cells]) / np.diff(lines)[cells], -1, 0)
        i, j = np.moveaxis(cells, -1, 0)
        corner = np.where(s > t, z[j, i + 1], z[j + 1, i])
        most, least = np.maximum(s, t), np.minimum(s, t)
        return np.asarray(z[j, i] * (1 - most) + corner * (most - least) + z[j + 1, i + 1] * least)

    def draped(self, places: Floats, lift: float) -> Floats:
        return np.concatenate([places, self.height_at(places)[..., None] + lift], axis=-1)

    def count(self, name: str) -> int:
        return self._counts[name]

    def add(self, name: str, meshes: Meshes, transform: Floats, is_view: bool = False) -> None:
        label = f"{HORIZON_PREFIX * is_view}{name}|{self._counts[name]}"
        self._counts[name] += 1
        self._instances.append(Instance(meshes, transform, name=label, class_id=CLASS_IDS[name]))

    def plant(
        self,
        name: str,
        designs: Sequence[Meshes],
        places: Floats,
        sizes: tuple[float, float],
        footprint: float = 0.0,
        lift: float = 0.0,
    ) -> None:
        """Each is turned and scaled by chance. With a `footprint`, it lies along the slope."""
        chance = self.stream(f"{name} {self._counts[name]}")
        turns, scales = (chance.uniform(*span, len(places)) for span in ((0, 2 * np.pi), sizes))
        axes = turned(turns) * scales[:, None, None]
        if footprint:
            axes = self._shears(places, footprint) @ axes
        transforms = on_grid(affine(axes, self.draped(places, lift)))
        beyond = abs(places).max(axis=1) > self.half
        picks = chance.below(len(designs), len(places))
        for pick, transform, is_view in zip(
            picks.tolist(), transforms, beyond.tolist(), strict=True
        ):
            self.add(name, designs[pick], transform, is_view)

    def plant_trees(self, name: str, age: str, places: Floats, lift: float = 0.0) -> None:
        if len(places):
            designs = [tree(name, age, design, self.season) for design in range(DESIGNS)]
            self.plant(name, designs, places, (0.72, 1.2), lift=lift)

    def _shears(self, places: Floats, reach: float) -> Floats:
        """They lay a thing on the slope, and leave its verticals upright."""
        shears = np.tile(np.eye(3), (len(places), 1, 1))
        for axis, step in enumerate(reach * np.eye(2)):
            rise = self.height_at(places + step) - self.height_at(places - step)
            shears[:, 2, axis] = rise / (2 * reach)
        return shears

    def lay_ground(
        self, paint: Callable[[Floats], Floats], texture: Texture, repeat: float, reach: float
    ) -> None:
        """`paint` gives colours out to ±`reach`. Fields lie beyond."""
        points = self._points.reshape(-1, 3)
        down, across = np.gradient(self._points, axis=(0, 1))
        normals = unit(np.cross(across, down)).reshape(-1, 3)
        faces = grid_faces(len(self._lines), len(self._lines))
        out = abs(points[faces, :2]).max(axis=(1, 2))

        def part(chosen: NDArray[np.bool_], is_fields: bool) -> Meshes:
            used, corners = np.unique(faces[chosen], return_inverse=True)
            places = points[used, :2]
            mesh = painted_mesh(
                points[used],
                corners.reshape(-1, 3),
                np.ones(3) if is_fields else paint(places),
                normals=normals[used],
                texture=patterns.fields(self.season) if is_fields else texture,
                uvs=places
                @ turned(np.array(0.4 + self.seed % 7))[:2, :2]
                / (_FIELDS_SIDE if is_fields else repeat),
            )
            return (mesh,)

        self.add("Ground", part(out <= self.half, False), np.eye(4))
        beyond = part((out > self.half) & (out <= reach), False) + part(out > reach, True)
        self.add("Ground", beyond, np.eye(4), is_view=True)

    def ribbon(self, path: Floats, width: float, lift: float) -> tuple[Floats, Floats]:
        """(N, 3, 3) points on the ground across an (N, 2) path, and how far along it each is."""
        steps = np.gradient(path, axis=0)
        right = unit(steps)[:, ::-1] * (1, -1)
        places = path[:, None] + right[:, None] * np.array([-0.5, 0, 0.5])[:, None] * width
        return self.draped(places, lift), np.linalg.norm(steps, axis=1).cumsum()

    def plant_woodland(
        self, cover: Callable[[Floats], NDArray[np.bool_]], species: list[str]
    ) -> None:
        """Groves of simple trees, wherever `cover` says."""
        places = self.stream("woodland").scattered(_WOODLAND_REACH, 0.86 * _GROVE_SIDE, 0.15)
        places = places[cover(places) & (np.linalg.norm(places, axis=1) < _WOODLAND_REACH)]
        stands = ramp(self.noise("far stands", places, 260), -0.45, 0.45)
        picks = (stands * (len(species) - 0.001)).astype(np.intp)
        for number, name in enumerate(species):
            groves = [_grove(name, other, self.season) for other in (species[number - 1], name)]
            self.plant("Woodland", groves, places[picks == number], (0.9, 1.1), _GROVE_SIDE / 2)

    def finished(self, name: str) -> Scene:
        chance = self.stream("weather")
        rises = (20, 32) if self.season == "winter" else (32, 62)
        sun = round(chance.between(100, 260)), round(chance.between(*rises))
        scene = Scene(self._instances, classes=CLASSES, taxonomy=TAXONOMY, name=name)
        return in_daylight(scene, 1000 * round(chance.between(18, 34)), sun)


def turned(angles: Floats) -> Floats:
    """(..., 3, 3) turns about Z."""
    cos, sin, zero = np.cos(angles), np.sin(angles), 0 * angles
    rows = cos, -sin, zero, sin, cos, zero, zero, zero, zero + 1
    return np.stack(rows, axis=-1).reshape(*np.shape(angles), 3, 3)


@functools.cache
def _grove(main: str, other: str, season: str) -> Meshes:
    chance = Chance(list(SPECIES).index(other), f"grove {main}")
    trees = []
    for x, y in chance.scattered(_GROVE_SIDE / 2, _GROVE_SIDE / _GROVE_TREES).tolist():
        meshes = tree(chance.pick([main, main, other]), "far", chance.pick(range(DESIGNS)), season)
        axes = turned(np.array(chance.between(0, 6.28))) * chance.between(0.75, 1.2)
        trees.append(Instance(meshes, on_grid(affine(axes, (x, y, -1)))))
    return (joined(baked_meshes(trees, np.eye(4))),)

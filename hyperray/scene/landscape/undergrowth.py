"""What grows and lies on the ground. Each thing stands at the origin."""

import functools

import numpy as np

from hyperray.core.poses import Floats
from hyperray.scene.furniture.forms import cube, unit
from hyperray.scene.landscape import patterns
from hyperray.scene.landscape.chance import Chance, noise_at, ramp
from hyperray.scene.landscape.meshing import (
    UP,
    blades,
    blend,
    painted_mesh,
    point_along,
    tone,
    tubes,
)
from hyperray.scene.landscape.trees import SEASONS
from hyperray.scene.mesh import Mesh

DESIGNS = 3

# Two colours for each season.
_GREENS = {
    "Bush": "5f9238 97bd52 3f6b2e 6c9640 8a7a2e b8632e 5d4e42 7d6c5c",
    "Fern": "5f9a38 93c055 447a30 76a844 96602c c29440 7a5634 9a7448",
    "Grass": "5f9236 9cc255 5a8434 a3b35a 86873e c0a860 9a8a60 c4b58a",
}
_COVER = {"winter": "e8ecf2"}  # what lies on rocks and logs, where that is not moss


def _colors(name: str, season: str, shares: Floats) -> Floats:
    dark, pale = _GREENS[name].split()[2 * SEASONS.index(season) :][:2]
    return blend(dark, pale, shares)


def _arches(
    chance: Chance, feet: Floats, lengths: Floats, lean: float, sag: float, joints: int = 5
) -> Floats:
    """(N, joints, 3) stems that rise from their feet, and bend over."""
    outward = unit(chance.directions(len(feet)) * (1, 1, 0))[:, None]
    outward = outward * lean * chance.uniform(0.3, 1, len(feet), 1, 1)
    along = np.linspace(0, 1, joints)[:, None]
    shapes = outward * along * (0.5 + 0.5 * along) + UP * along * (1 - sag * along)
    return np.asarray(feet[:, None] + lengths[:, None, None] * shapes)


@functools.cache
def bush(design: int, season: str) -> tuple[Mesh, ...]:
    chance, count, is_bare = Chance(design, "bush"), 26, season == "winter"
    feet = chance.uniform(-0.25, 0.25, count, 3) * (1, 1, 0) - 0.1 * UP
    stems = _arches(chance, feet, chance.uniform(0.8, 1.9, count), 0.9, 0.25, 4)
    shares = chance.uniform(0.3, 1, count, 12 if is_bare else 34)
    stalks = point_along(stems, shares)[0] + 0.16 * (not is_bare) * chance.directions(*shares.shape)
    ways = chance.directions(*shares.shape) * (1, 1, 0.5) + 0.7 * is_bare * UP
    facing = UP + 0.8 * chance.directions(*shares.shape)
    colors = _colors("Bush", season, chance.uniform(0, 1, *shares.shape))
    length, width = (0.35, 0.04) if is_bare else (0.17, 0.65)
    return (
        tubes(stems, np.linspace(0.014, 0.004, 4) * np.ones((count, 1)), 3, tone("4f4336")),
        blades(
            stalks, stalks + length * ways, facing, width, colors * (0.4 + 0.6 * shares[..., None])
        ),
    )


@functools.cache
def fern(design: int, season: str) -> tuple[Mesh, ...]:
    """A few plants together."""
    chance, plants, fronds, pairs = Chance(design, "fern"), 4, 8, 13
    feet = (chance.uniform(-0.9, 0.9, plants, 3) * (1, 1, 0)).repeat(fronds, axis=0) - 0.05 * UP
    lengths = chance.uniform(0.9, 1.5, len(feet))
    stems = _arches(chance, feet, lengths, 1.0, 0.62, 7)
    shares = np.linspace(0.18, 1, pairs).repeat(2) * np.ones((len(feet), 1))
    stalks, onward = point_along(stems, shares)
    aside = (
        unit(np.cross(stems[:, -1:] - stems[:, :1], UP)) * (-1.0) ** np.arange(2 * pairs)[:, None]
    )
    sizes = 0.2 * lengths[:, None] * (1.12 - shares) ** 0.7 * np.minimum(3.5 * shares, 1)
    tips = stalks + sizes[..., None] * (aside + 0.3 * onward - 0.2 * UP)
    colors = _colors("Fern", season, 0.6 * chance.uniform(0, 1, len(feet), 1) + 0.4 * shares)
    return (blades(stalks, tips, np.cross(aside, onward), 0.4, colors),)


@functools.cache
def grass(design: int, season: str) -> tuple[Mesh, ...]:
    """Tufts, over about 3 m."""
    chance, tufts, each = Chance(design, "grass"), 44, 12
    middles = chance.directions(tufts) * chance.uniform(0.3, 2, tufts, 1) * (1, 1, 0)
    feet = middles[:, None] + chance.uniform(-0.09, 0.09, tufts, each, 3) * (1, 1, 0) - 0.06 * UP
    ways = unit(UP + 0.6 * chance.directions(tufts, each))
    lengths = chance.uniform(0.3, 0.6, tufts, 1, 1) * chance.uniform(0.6, 1.1, tufts, each, 1)
    colors = _colors("Grass", season, chance.uniform(0, 1, tufts, each))
    return (blades(feet, feet + ways * lengths, chance.directions(tufts, each), 0.06, colors),)


@functools.cache
def rock(design: int, season: str) -> tuple[Mesh, ...]:
    """A ball with slices cut off it, half sunk."""
    chance, box = Chance(design, "rock"), cube(tuple(np.linspace(-1, 1, 7)))
    ways, cuts = unit(box.points), chance.directions(16)
    radii = (chance.uniform(0.55, 0.9, 16) / (ways @ cuts.T).clip(0.01)).min(axis=1).clip(max=1.1)
    points = ways * radii[:, None] * (1, 0.8, 0.65) + 0.12 * UP
    patches = noise_at(design, "moss", points[:, :2] + points[:, 2:], 0.4)
    colors = _mossy(blend("77746c", "98948a", 0.5 + patches), ways[:, 2] + patches, season)
    uvs = (points[:, :2] + points[:, 2:] * (0.6, -0.8)) / 1.5
    stone = patterns.grain("stone", 0.08, 0.06)
    return (painted_mesh(points, box.faces, colors, texture=stone, uvs=uvs),)


def _mossy(colors: Floats, upness: Floats, season: str) -> Floats:
    return blend(colors, _COVER.get(season, "5c7434"), ramp(upness, 0.45, 0.95))


@functools.cache
def fallen_trunk(design: int, season: str) -> tuple[Mesh, ...]:
    """Along X, with the stubs of its branches."""
    chance, radius = Chance(design, "fallen trunk"), 0.2 + 0.05 * design
    along = np.array([-1, -0.99, -0.85, -0.4, 0.1, 0.6, 0.99, 1])
    path = along[:, None] * (4 + design, 0, 0) + chance.uniform(-0.06, 0.06, 8, 3) * (0, 1, 1)
    path[[0, -1], 1:], path[:, 2] = path[[1, -2], 1:], path[:, 2] + 0.6 * radius
    radii = radius * np.array([0, 1.5, 1.1, 1, 0.9, 0.8, 0.65, 0])
    colors = _mossy(tone("6a5b4a"), chance.uniform(0.3, 0.85, 8), season)
    feet = point_along(path[None], chance.uniform(0.4, 0.85, 1, 6))[0][0]
    stubs = _arches(chance, feet, chance.uniform(0.5, 1.2, 6), 1.4, 0.3, 3)
    return (
        tubes(path[None], radii[None], 9, colors[None], patterns.bark("furrowed")),
        tubes(stubs, np.tile((0.06, 0.04, 0.01), (6, 1)), 5, tone("574a3d")),
    )


@functools.cache
def stump(design: int, season: str) -> tuple[Mesh, ...]:
    heights = np.array([-0.3, 0.05, 0.2, 0.45, 0.451, 0.452]) * (1 + 0.25 * design)
    radii = np.array([[0.5, 0.42, 0.31, 0.28, 0.25, 0]])
    colors = blend("62553f", _COVER.get(season, "b89a70"), np.array([[0, 0, 0, 0, 1, 1]]))
    return (tubes(heights[None, :, None] * UP, radii, 9, colors, patterns.bark("furrowed")),)

"""Trees, grown a level of branches at a time. Each stands at the origin."""

import functools
from typing import NamedTuple

import numpy as np

from hyperray.core.poses import Floats
from hyperray.scene.furniture.forms import unit
from hyperray.scene.landscape import patterns
from hyperray.scene.landscape.chance import Chance
from hyperray.scene.landscape.meshing import UP, blades, blend, joined, point_along, tone, tubes
from hyperray.scene.mesh import Mesh

SEASONS = ("spring", "summer", "autumn", "winter")
DESIGNS = 2  # of each species and age


class Species(NamedTuple):
    """Lengths are in metres, for a tree that has grown up in a forest."""

    height: float
    girth: float  # the trunk's radius
    bark: tuple[str, str, str]  # its pattern, and its colours at the foot and at the top
    crown: float  # the share of the height at which it starts
    boughs: int
    reach: tuple[float, ...]  # of the boughs, from the crown's foot to its top
    rise: tuple[float, float]  # their slope, likewise
    sag: float  # of their tips; a negative one turns them up
    shoots: int  # on each bough
    droop: float  # of the shoots and the leaves
    leaves: int  # on each twig
    leaf: tuple[float, float]  # length, and width as a share of that
    colors: str  # two for each season

    @property
    def is_conifer(self) -> bool:
        return self.leaf[1] < 0.4


_TWIGS = "5d4e42 7d6c5c"
SPECIES = {
    "Beech": Species(
        *(23, 0.3, ("smooth", "77776a", "8f8c84"), 0.34, 24, (4.6, 5.6, 4.8, 2.2), (0.3, 1.4)),
        *(0.05, 7, 0.1, 10, (0.36, 0.66), f"79a838 a9cc55 4a7a2c 7aa340 b5652a dba23c {_TWIGS}"),
    ),
    "Oak": Species(
        *(19, 0.4, ("furrowed", "6b6350", "74665a"), 0.3, 19, (5.8, 6.6, 5.4, 2.6), (0.1, 1.3)),
        *(-0.2, 8, 0.0, 11, (0.37, 0.66), f"7f9f3a aebd55 436b2a 6f9138 8f7a30 bb8a3c {_TWIGS}"),
    ),
    "Birch": Species(
        *(19, 0.16, ("papery", "c4c0b4", "f0ede6"), 0.36, 26, (2.8, 3.4, 2.7, 1.3), (0.8, 1.9)),
        *(0.35, 6, 0.7, 8, (0.25, 0.7), f"8fba48 b9d468 62903a 93b550 d2a92e ecd052 {_TWIGS}"),
    ),
    "Pine": Species(
        *(23, 0.24, ("furrowed", "74604f", "c9875a"), 0.62, 22, (3.0, 3.9, 3.2, 1.6), (0.0, 0.7)),
        *(-0.3, 6, -0.5, 16, (0.46, 0.2), "43673f 6f9058 " * 3 + "45603f 7d9678"),
    ),
    "Spruce": Species(
        *(25, 0.26, ("furrowed", "6e5f52", "7d6350"), 0.19, 84, (3.7, 2.9, 1.7, 0.3), (-0.5, 0.4)),
        *(-0.25, 8, 0.55, 5, (0.62, 0.16), "2f5230 57803f " * 3 + "2f4a34 6d8a74"),
    ),
}


class Age(NamedTuple):
    """Factors on a Species."""

    height: float
    reach: float
    crown: float
    boughs: float
    leaf: float
    leaves: float


AGES = {
    "tall": Age(1, 1, 1, 1, 1, 1),
    "open": Age(0.48, 0.62, 0.8, 0.9, 1.0, 1.25),  # in a garden or a street
    "young": Age(0.2, 0.27, 0.5, 0.5, 0.42, 0.55),
    "far": Age(1, 1, 0.7, 0.8, 6.0, 0.1),  # only ever seen from hundreds of metres
}


class _Limbs(NamedTuple):
    paths: Floats  # (N, K, 3)
    lengths: Floats
    radii: Floats  # at their starts


@functools.cache
def tree(name: str, age_name: str, design: int, season: str) -> tuple[Mesh, ...]:
    kind, age, is_far = SPECIES[name], AGES[age_name], age_name == "far"
    chance = Chance(design, f"{name} {age_name}")
    height, girth = kind.height * age.height, kind.girth * age.height**1.2
    # The trunk starts under the ground, so that it meets a slope.
    levels = np.array([-0.04, 0.006, 0.02, 0.06, 0.15, 0.3, 0.45, 0.6, 0.75, 0.88, 1])
    bends = chance.uniform(-1, 1, len(levels), 3).cumsum(axis=0) * (1, 1, 0)
    sway = (0.004 if kind.is_conifer else 0.016) * np.sqrt(levels.clip(0))[:, None]
    spine = height * (levels[:, None] * UP + sway * bends)
    girths = girth * ((1.02 - levels) ** 0.9 + 0.55 * np.exp(-60 * levels.clip(0)))

    count = round(kind.boughs * age.boughs)
    ups = (np.arange(count) + chance.uniform(0, 1, count)) / count
    shares = 0.98 - (0.98 - kind.crown * age.crown) * (1 - ups)
    starts = np.column_stack([np.interp(shares, levels, axis) for axis in spine.T])
    turns = 2.39996 * np.arange(count) + chance.uniform(-0.5, 0.5, count)
    slopes = np.interp(ups, (0, 1), kind.rise) + chance.uniform(-0.15, 0.15, count)
    lengths = np.interp(ups, np.linspace(0, 1, 4), kind.reach) * chance.uniform(0.7, 1.15, count)
    ways = unit(np.column_stack([np.cos(turns), np.sin(turns), slopes]))
    radii = np.interp(shares, levels, girths) * (0.2 if kind.is_conifer else 0.42)
    boughs = _grown(chance, starts, ways, lengths * age.reach, radii, kind.sag, 5)
    shoots = _branched(chance, boughs, 4 if is_far else kind.shoots, 0.42, kind.droop, 3)
    twigs = shoots if is_far else _branched(chance, shoots, 3, 0.55, kind.droop, 2)

    pattern, foot, top = kind.bark
    wood = 0.45 * tone(top)
    leaves = _leaves(chance, twigs, kind, age, season)
    if is_far:
        return (joined([tubes(spine[None, ::5], girths[None, ::5], 3, wood), leaves]),)
    bark_colors = blend(foot, top, np.sqrt(levels.clip(0)))[None]
    trunk = tubes(spine[None], girths[None], 10, bark_colors, patterns.bark(pattern))
    limbs = [_wood(boughs, 5, wood), _wood(shoots, 3, wood)]
    if season == "winter" and not kind.is_conifer:
        limbs.append(_wood(twigs, 3, wood))
    return trunk, *limbs, leaves


def _grown(
    chance: Chance,
    starts: Floats,
    ways: Floats,
    lengths: Floats,
    radii: Floats,
    sag: float,
    joints: int,
) -> _Limbs:
    along = np.linspace(0, 1, joints)[:, None]
    kinks = chance.uniform(-0.05, 0.05, len(starts), joints, 3).cumsum(axis=1) * (along > 0)
    shapes = ways[:, None] * along - sag * along * along * UP + kinks
    return _Limbs(starts[:, None] + lengths[:, None, None] * shapes, lengths, radii)


def _branched(
    chance: Chance, parents: _Limbs, count: int, size: float, droop: float, joints: int
) -> _Limbs:
    """`count` limbs from each parent, to its left and right in turn."""
    shape = len(parents.paths), count
    shares = 0.22 + 0.78 * (np.arange(count) + chance.uniform(0, 1, *shape)) / count
    starts, onward = point_along(parents.paths, shares)
    aside = unit(np.cross(onward, UP)) * (-1.0) ** np.arange(count)[:, None]
    ways = unit((0.3 + shares**3)[..., None] * onward + aside + 0.55 * chance.directions(*shape))
    lengths = size * parents.lengths[:, None] * (1.25 - 0.6 * shares)
    lengths = (lengths * chance.uniform(0.7, 1.2, *shape)).ravel()
    radii = (0.55 * parents.radii[:, None] * (1.15 - shares)).ravel()
    return _grown(chance, starts.reshape(-1, 3), ways.reshape(-1, 3), lengths, radii, droop, joints)


def _wood(limbs: _Limbs, sides: int, color: Floats) -> Mesh:
    taper = np.linspace(1, 0.15, limbs.paths.shape[1])
    return tubes(limbs.paths, 0.004 + limbs.radii[:, None] * taper, sides, color)


def _leaves(chance: Chance, twigs: _Limbs, kind: Species, age: Age, season: str) -> Mesh:
    """In winter, a broad-leaved tree has its finest twigs in their place."""
    length, width, count = kind.leaf[0] * age.leaf, kind.leaf[1], kind.leaves * age.leaves
    if kind.is_conifer and age.leaf > 1:
        length, width = 0.5 * length, 0.6
    elif season == "winter" and not kind.is_conifer:
        length, width = max(1.8 * length / age.leaf, length), 0.03 * max(age.leaf, 1)
        count *= 0.45
    elif season != "summer" and not kind.is_conifer:
        count *= 0.85
    shape = len(twigs.paths), max(round(count), 1 + (age.leaf > 1))
    stalks, onward = point_along(twigs.paths, chance.uniform(0.05, 1, *shape))
    spread = chance.directions(*shape) * (1, 1, 0.5)
    ways = unit(onward * (1.1 if kind.is_conifer else 0.35) + spread - 0.6 * kind.droop * UP)
    if not kind.is_conifer and season != "winter":
        stalks = stalks + 0.7 * min(length, 0.5) * chance.directions(*shape)
    tips = stalks + ways * length * chance.uniform(0.7, 1.25, *shape, 1)

    # Leaves turn toward the light, and those that get much of it are paler.
    middle = stalks.mean(axis=(0, 1))
    outward = (stalks - middle) / abs(stalks - middle).max(axis=(0, 1))
    facing = 0.9 * UP + 0.7 * outward * (1, 1, 0) + 0.75 * chance.directions(*shape)
    exposure = np.linalg.norm(outward, axis=-1).clip(max=1) + 0.3 * outward[..., 2]
    luck = 0.6 * chance.uniform(0, 1, shape[0], 1) + 0.4 * chance.uniform(0, 1, *shape)
    first = 2 * SEASONS.index(season)
    dark, pale = kind.colors.split()[first : first + 2]
    colors = blend(dark, pale, luck) * (0.55 + 0.5 * exposure[..., None])
    return blades(stalks, tips, facing, width, colors)

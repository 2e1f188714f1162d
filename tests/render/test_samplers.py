"""Pearson's chi-square test for each sampler of `photo`, which samplers.cpp lays open."""

import ctypes
import subprocess
from pathlib import Path

import numpy as np
import pytest
from scipy import stats
from scipy.spatial.transform import Rotation

import hyperray as hr
from hyperray import _render
from hyperray.render.lighting.prepare import lit_scene
from hyperray.render.lighting.tables import running_shares
from tests.conformance.light.props import UP, floor, lamp, sky_directions
from tests.conformance.reference import unit
from tests.programs import program

COUNT = 200_000
SIGNIFICANCE = 1e-4
ROWS, COLUMNS, FINER = 16, 32, 24
# Where lights are sampled from.
PLACE = (0.3, -0.2, 0, *UP)


@pytest.fixture(scope="module")
def call(tmp_path_factory):
    """Takes a sampler's name, its table, its number of results and its columns."""
    path, source = tmp_path_factory.mktemp("samplers") / "samplers.so", Path(__file__)
    flags = "-std=c++17 -O1 -shared -fPIC -fno-strict-aliasing"
    lanes = "-DHYPERRAY_ISA=portable", "-DHYPERRAY_MAX_LANES=4"
    files = f"-I{source.parents[2] / 'native'}", source.with_name("samplers.cpp"), "-o", path
    subprocess.run([program("c++"), *flags.split(), *lanes, *files], check=True)
    library = ctypes.CDLL(path)

    def run(name, table, results, *columns):
        given = np.array(np.broadcast_arrays(*columns), np.float32).reshape(len(columns), -1)
        padded = np.pad(given, ((0, 0), (0, -given.shape[1] % 4)), "edge")
        found = np.empty((results, padded.shape[1]), np.float32)
        arrays = (array.ctypes for array in (table, padded, found))
        library[f"test_{name}"](*arrays, padded.shape[1])
        return found[:, : given.shape[1]].astype(np.float64)

    return run


def table_of(**scene):
    return lit_scene(hr.Scene([], **scene), False, 1).light_table


@pytest.fixture(scope="module")
def albedos():
    return table_of(background=(1, 1, 1))


def draws(count):
    return np.random.default_rng(0).random((count, COUNT), np.float32)


def assert_fits(counts, chances):
    """One more bin holds whatever these leave of the COUNT samples. Rare bins join it."""
    counts, expected = np.ravel(counts), COUNT * np.ravel(chances)
    assert expected.sum() < 1.002 * COUNT
    common = expected >= 10
    counts = np.append(counts[common], COUNT - counts[common].sum())
    expected = np.append(expected[common], COUNT - expected[common].sum())
    # The floor on the last bin's variance allows for the quadrature's error.
    variances = np.append(expected[:-1], max(expected[-1], COUNT / 200))
    assert (
        stats.chi2.sf(((counts - expected) ** 2 / variances).sum(), len(counts) - 1) > SIGNIFICANCE
    )


def assert_uniform(x, y, sides=24):
    assert_fits(np.histogram2d(x, y, sides, [(0, 1)] * 2)[0], np.full(sides**2, sides**-2.0))


def sphere_grid():
    """Directions of equal solid angle, FINER² to a bin."""
    z = (np.arange(ROWS * FINER)[:, None] + 0.5) * 2 / (ROWS * FINER) - 1
    turn = ((np.arange(COLUMNS * FINER) + 0.5) * 2 / (COLUMNS * FINER) - 1) * np.pi
    level = np.sqrt(1 - z**2)
    axes = np.broadcast_arrays(level * np.cos(turn), level * np.sin(turn), z)
    return np.stack(axes, axis=-1).reshape(-1, 3)


def on_sphere(directions, densities):
    """The counts and the chances of each bin, from the densities on `sphere_grid`."""
    z, turn = directions[:, 2].clip(-1, 1), np.arctan2(directions[:, 1], directions[:, 0])
    counts = np.histogram2d(z, turn, (ROWS, COLUMNS), [(-1, 1), (-np.pi, np.pi)])[0]
    means = densities.reshape(ROWS, FINER, COLUMNS, FINER).mean(axis=(1, 3))
    return counts, means * 4 * np.pi / counts.size


def test_the_test_finds_a_density_that_is_a_little_wrong():
    x, y = draws(2)
    assert_uniform(x, y)
    with pytest.raises(AssertionError):
        assert_uniform(x**1.04, y)


@pytest.mark.parametrize("key", [0, 1, 54_321])
def test_each_aligned_run_of_sobol_pairs_is_a_net(call, albedos, key):
    points = call("sobol", albedos, 2, np.arange(4096), key).T
    for bits in range(13):
        for across in range(bits + 1):
            x, y = (points * (2**across, 2 ** (bits - across))).astype(int).T
            boxes = np.sort((y << across | x).reshape(-1, 2**bits))
            assert (boxes == np.arange(2**bits)).all(), (bits, across)


@pytest.mark.parametrize("index", [0, 5, 65_535])
def test_over_keys_a_sobol_pair_is_uniform_and_independent_of_the_next_keys(call, albedos, index):
    x, y = call("sobol", albedos, 2, index, np.arange(2 * COUNT)).reshape(2, COUNT, 2)
    assert_uniform(x[:, 0], y[:, 0])
    assert_uniform(x[:, 0], x[:, 1])


@pytest.mark.parametrize("count", [1, 2, 7, 100])
def test_a_choice_follows_its_weights_and_leaves_a_uniform_draw(call, count):
    weights = np.random.default_rng(count).random(count) + 0.1
    weights[1::5] = 0
    chances, table = weights / weights.sum(), np.append(running_shares(weights), np.float32(0))
    index, probability, rest = call("pick", table, 3, count, *draws(2))
    np.testing.assert_allclose(probability, chances[index.astype(int)], atol=2e-7)
    counts = np.histogram2d(index, rest, (count, 8), [(-0.5, count - 0.5), (0, 1)])[0]
    assert not counts[weights == 0].any()
    assert_fits(counts, chances.repeat(8) / 8)
    assert call("pick", table, 3, count, [0, 1 - 2**-24, 1], 0.5)[1].all()


class Surface:
    """A material with a tilted normal. Directions come and go in its own frame."""

    def __init__(self, call, table, degrees, color=(1, 1, 1), **factors):
        self._call, self._table = call, table
        self._frame = Rotation.from_euler(
            "xyz", (40 + 2 * degrees, 25, 10), degrees=True
        ).as_matrix()
        self.view = np.array([np.sin(np.radians(degrees)), 0, np.cos(np.radians(degrees))])
        plain = {
            "metallic": 0,
            "roughness": 1,
            "alpha": 1,
            "specular": 0,
            "refraction": 0,
            "behind": 0,
        }
        self._columns = (
            *self._frame @ UP,
            *self._frame @ self.view,
            *color,
            *(plain | factors).values(),
        )

    def sample(self):
        """The directions, weights and densities of the paths that go on."""
        found = self._call("scatter", self._table, 7, *self._columns, *draws(3)).T
        found = found[found[:, 3:6].any(axis=1)]
        return found[:, :3] @ self._frame, found[:, 3:6], found[:, 6]

    def evaluate(self, directions):
        found = self._call("evaluate", self._table, 4, *self._columns, *self._frame @ directions.T)
        return found[:3].T, found[3]


def visible_facets(view, facets, roughness):
    """The density of GGX's normals that are in sight, as in Heitz (2014)."""
    alpha2, z = roughness**4, facets[:, 2]
    unmasked = 2 / (1 + np.sqrt(1 + alpha2 * (1 / view[2] ** 2 - 1)))
    normals = (z > 0) * alpha2 / (np.pi * (z**2 * (alpha2 - 1) + 1) ** 2)
    return unmasked * (facets @ view).clip(0) * normals / view[2]


def reflections(view, directions, roughness):
    facets = unit(directions + view)
    return visible_facets(view, facets, roughness) / (4 * facets @ view)


@pytest.mark.parametrize("degrees", [0, 70])
def test_a_matte_surface_scatters_by_the_cosine(call, albedos, degrees):
    directions = Surface(call, albedos, degrees).sample()[0]
    assert_fits(*on_sphere(directions, sphere_grid()[:, 2].clip(0) / np.pi))


@pytest.mark.parametrize(("degrees", "roughness"), [(0, 1), (30, 0.4), (60, 0.7), (85, 0.6)])
@pytest.mark.parametrize("kind", ["metal", "frosted"])
def test_gloss_and_frosted_glass_follow_the_visible_facets(call, albedos, kind, degrees, roughness):
    factors = {"metallic": 1} if kind == "metal" else {"alpha": 0, "refraction": 1}
    surface = Surface(call, albedos, degrees, roughness=roughness, **factors)
    above = sphere_grid() * (1, 1, 1 if kind == "metal" else -1)
    densities = reflections(surface.view, above, roughness) * (above[:, 2] > 0)
    assert_fits(*on_sphere(surface.sample()[0], densities))


@pytest.mark.parametrize("degrees", [10, 75])
@pytest.mark.parametrize(
    "factors",
    [{}, {"metallic": 0.5}, {"alpha": 0.6}, {"alpha": 0.4, "refraction": 1, "metallic": 0.2}],
    ids=["plastic", "half metal", "blended", "half frosted"],
)
def test_a_mixture_of_lobes_has_the_density_that_it_reports(call, albedos, factors, degrees):
    surface = Surface(call, albedos, degrees, (0.7, 0.3, 0.1), roughness=0.5, specular=1, **factors)
    directions, weights, densities = surface.sample()
    spread = densities > 0
    np.testing.assert_allclose(directions[~spread] + surface.view, 0, atol=1e-6)
    assert_fits(*on_sphere(directions[spread], surface.evaluate(sphere_grid())[1]))
    values, again = surface.evaluate(directions[spread])
    np.testing.assert_allclose(densities[spread], again, rtol=1e-3, atol=1e-5)
    np.testing.assert_allclose(weights[spread] * again[:, None], values, rtol=1e-3, atol=1e-5)


@pytest.mark.parametrize(("degrees", "behind"), [(20, 0), (70, 0), (20, 1), (45, 1)])
def test_a_rough_solid_refracts_as_in_walter_et_al(call, albedos, degrees, behind):
    roughness, eta = 0.7, 1 / 1.5 if behind else 1.5
    glass = {"roughness": roughness, "alpha": 0, "refraction": 1.5, "behind": behind}
    surface = Surface(call, albedos, degrees, **glass)
    view, grid = surface.view, sphere_grid()

    def fresnel(cosine):
        """From outside, reflection is the gloss's business, and this surface has none."""
        g = np.sqrt((eta**2 - 1 + cosine**2).clip(0))
        ratio = (cosine * (g + cosine) - 1) / (cosine * (g - cosine) + 1)
        return behind * 0.5 * ((g - cosine) / (g + cosine)) ** 2 * (1 + ratio**2)

    def reflected(directions):
        return reflections(view, directions, roughness) * fresnel(unit(directions + view) @ view)

    def refracted(directions):
        facets = unit(view + eta * directions)
        facets *= np.sign(facets[:, 2:])
        before, after = facets @ view, (facets * directions).sum(axis=1)
        stretch = eta**2 * (-after).clip(0) / (before + eta * after) ** 2
        return visible_facets(view, facets, roughness) * stretch * (1 - fresnel(abs(before)))

    # What would leave on the wrong side is mirrored to the right one.
    folded = [part(grid) + part(grid * (1, 1, -1)) for part in (reflected, refracted)]
    assert_fits(*on_sphere(surface.sample()[0], np.where(grid[:, 2] > 0, *folded)))


@pytest.mark.parametrize("kind", ["point", "spot", "directional"])
def test_a_round_light_is_sampled_evenly_over_its_disc(call, kind):
    toward = unit(np.array([1, 2, -2.0]))
    placing = {"position": PLACE[:3] + 3 * toward, "direction": -toward}
    light = hr.Light(kind, radius=0.3, **placing)
    directions = call("light", table_of(lights=[light]), 8, *PLACE, *draws(4))[:3].T
    first = unit(np.cross(toward, UP))
    x, y = np.array([first, np.cross(toward, first)]) @ directions.T / (directions @ toward)
    rim = np.tan(0.3) if kind == "directional" else 0.1
    assert_uniform((x**2 + y**2) / rim**2, np.arctan2(y, x) / (2 * np.pi) + 0.5)


def in_ceiling(directions):
    """Where they meet z = 2."""
    return PLACE[:2] + 2 * directions[:, :2] / directions[:, 2:]


def test_an_area_light_is_sampled_evenly_over_its_rectangle(call):
    light = hr.Light("area", position=(1, 0, 2), size=(3, 0.5))
    directions = call("light", table_of(lights=[light]), 8, *PLACE, *draws(4))[:3].T
    assert_uniform(*((in_ceiling(directions) - (1, 0)) / (3, 0.5) + 0.5).T)


def test_lamps_and_sky_together_are_sampled_with_the_densities_that_they_report(call):
    """The lamps lie in one plane. Each of their triangles has 36 bins of equal area."""
    random = np.random.default_rng(1)
    corners = random.uniform(-0.45, 0.45, (6, 3, 2)) + np.array([*np.ndindex(3, 2)])[:, None]
    vertices = np.insert(corners, 2, 2, axis=-1).reshape(2, 9, 3)
    faces = np.arange(9).reshape(3, 3)
    lamps = [
        hr.Instance(hr.Mesh(own, faces, lamp((level,) * 3)))
        for own, level in zip(vertices, (30, 90), strict=True)
    ]
    pixels = random.random((32, 64, 3)) ** 4
    pixels[5, 40] = 200
    packed = lit_scene(hr.Scene([floor(), *lamps], background=hr.Dome(pixels)), False, 1)
    table = packed.light_table
    found = call("light", table, 8, *PLACE, *draws(4)).T
    sky, lit = (found[found[:, 7] == group] for group in (_render.SKY_GROUP, _render.LAMP_GROUP))
    assert min(len(sky), len(lit)) > COUNT / 20

    # FINER is a multiple of the cells to a bin, so the quadrature is exact.
    bins = [on_sphere(sky[:, :3], call("sky", table, 1, *PLACE, *sphere_grid().T)[0])]
    again = call("sky", table, 1, *PLACE, *sky[:, :3].T)[0]
    assert np.isclose(again, sky[:, 6], rtol=1e-4).mean() > 0.999
    areas = np.hypot(*sky_directions(32, 64).T[:2]).T * (np.pi / 32) ** 2
    power = np.einsum("yx,yxc->c", areas, pixels)
    weights = found[:, 3:6] * (found[:, 7:] == _render.SKY_GROUP)
    margin = 4 * weights.std(axis=0) / COUNT**0.5 + 0.005 * power
    assert (abs(weights.mean(axis=0) - power) < margin).all()

    for number, triangle in enumerate(packed.geometries[0].triangles):
        corner, *others = triangle["vertices"].astype(np.float64)
        if not corner[2]:
            continue
        sides = (others - corner)[:, :2]
        s, t = np.linalg.solve(sides.T, (in_ceiling(lit[:, :3]) - corner[:2]).T)
        inside = (s > 0) & (t > 0) & (s + t < 1)
        cosines = lit[inside, 2]
        named = triangle["part"] & _render.PART_BITS, number
        densities = call("triangle", table, 1, *PLACE, *named, 2 / cosines, cosines)[0]
        np.testing.assert_allclose(densities, lit[inside, 6], rtol=1e-3)
        per_area = call("triangle", table, 1, *PLACE, *named, [1], 1)[0, 0]
        counts = np.histogram2d((s + t)[inside] ** 2, (t / (s + t))[inside], 6, [(0, 1)] * 2)[0]
        bins.append((counts, np.full(36, per_area * abs(np.linalg.det(sides)) / 72)))
    counts, chances = (np.concatenate([each[i].ravel() for each in bins]) for i in (0, 1))
    assert chances.sum() == pytest.approx(1, abs=1e-4)
    assert_fits(counts, chances)

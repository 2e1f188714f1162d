"""Ray casts and clearance, against analysis and brute force."""

import numpy as np
import pytest
import trimesh

import hyperray as hr
from hyperray import shapes
from tests.conformance.reference import Tracer
from tests.conformance.scenes import placed, scene_of, showroom, triangle_soup, wall

pytestmark = pytest.mark.usefixtures("each_instruction_set", "each_layout")


@pytest.mark.parametrize("scene", [triangle_soup(0), showroom()], ids=["soup", "showroom"])
def test_rays_match_brute_force(scene):
    rng = np.random.default_rng(0)
    origins, directions = rng.uniform(-2, 2, (3001, 3)), rng.normal(size=(3001, 3))
    with hr.Renderer(scene, "cpu") as renderer:
        hits = renderer.raycast(origins, directions)
    expected = Tracer(scene).cast(origins, directions)
    for name, found in hits.items():
        np.testing.assert_allclose(found, expected[name], rtol=1e-4, atol=1e-4, err_msg=name)


def test_rays_that_enter_every_box_match_brute_force():
    # Needles through one point: each ray has more children waiting than its stack holds.
    rng = np.random.default_rng(0)
    tips = rng.choice([-1, 1], (20_000, 1, 3)) * rng.uniform(0.9, 1, (20_000, 1, 3))
    vertices = tips * [[1], [1], [-1]] + rng.normal(0, 0.002, (20_000, 3, 3))
    scene = scene_of(hr.Mesh(vertices.reshape(-1, 3), np.arange(60_000).reshape(-1, 3)))
    origins, directions = rng.uniform(-0.9, 0.9, (100, 3)), rng.normal(size=(100, 3))
    with hr.Renderer(scene, "cpu") as renderer:
        found = renderer.raycast(origins, directions)["range"]
    assert 5 < np.isfinite(found).sum() < 95
    np.testing.assert_allclose(found, Tracer(scene).cast(origins, directions)["range"], rtol=1e-3)


@pytest.mark.parametrize("scale", [0.01, 1, 1000])
def test_rays_aimed_at_vertices_and_edges_never_leave_a_closed_mesh(scale):
    mesh = shapes.sphere(1, segments=24, rings=12)
    matrix = placed(np.multiply((3, -2, 1), scale), (10, 20, 30), scale)
    targets = np.vstack([mesh.vertices, mesh.vertices[mesh.faces[:, :2]].mean(axis=1)])
    origins = np.random.default_rng(1).uniform(-0.5, 0.5, (20, 1, 3))
    scene = hr.Scene([hr.Instance(mesh, matrix), hr.Instance(mesh, (1e4, 0, 0))])
    with hr.Renderer(scene, "cpu") as renderer:
        hits = renderer.raycast(
            origins @ matrix[:3, :3].T + matrix[:3, 3], (targets - origins) @ matrix[:3, :3].T
        )
    np.testing.assert_allclose(
        hits["range"], scale * np.linalg.norm(targets - origins, axis=-1), rtol=1e-4
    )
    assert not hits["front"].any()


def test_each_ray_has_its_own_scene_and_reach():
    with hr.Renderer([scene_of(wall(2)), scene_of(wall(5))], "cpu") as renderer:
        options = {"scene_index": [0, 1, 0, 1], "max_distance": [9, 9, 3, 3]}
        hits = renderer.raycast(np.zeros((4, 3)), (10, 0, 0), **options)
        assert hits["range"].tolist() == [2, 5, 2, np.inf]
        assert hits["instance"].tolist() == [0, 0, 0, hr.NO_HIT]
        assert renderer.clearance(np.zeros((4, 3)), **options).tolist() == [2, 5, 2, 3]
        renderer.remove_scene(0)
        renderer.add_scene(hr.Scene([]))
        assert renderer.clearance((0, 0, 0)) == np.inf


def test_clearance_matches_brute_force():
    scene = triangle_soup(3)
    triangles = np.concatenate([part.corners for part in Tracer(scene).parts])
    points = np.random.default_rng(2).uniform(-5, 5, (200, 3))
    repeated = points.repeat(len(triangles), axis=0)
    closest = trimesh.triangles.closest_point(np.tile(triangles, (len(points), 1, 1)), repeated)
    expected = np.linalg.norm(closest - repeated, axis=1).reshape(len(points), -1).min(axis=1)
    with hr.Renderer(scene, "cpu") as renderer:
        np.testing.assert_allclose(renderer.clearance(points), expected, atol=1e-5)
        capped = renderer.clearance(points.reshape(20, 10, 3), max_distance=0.5)
    np.testing.assert_allclose(capped, np.minimum(expected, 0.5).reshape(20, 10), atol=1e-5)

from collections import Counter

import numpy as np
import pytest

import hyperray as hr
from hyperray.scene.builtin import builtin_scene


def corners(mesh):
    return mesh.vertices[mesh.faces].astype(float)


def area_vectors(mesh):
    a, b, c = corners(mesh).transpose(1, 0, 2)
    return np.cross(b - a, c - a) / 2


CLOSED = {
    "box": (hr.shapes.box((1, 2, 3)), 6),
    "cube": (hr.shapes.box(2), 8),
    "octahedron": (hr.shapes.sphere(3, segments=4, rings=2), 36),
    "sphere": (hr.shapes.sphere(2, segments=301, rings=151), 32 / 3 * np.pi),
    "hexagonal prism": (hr.shapes.cylinder(2, 5, segments=6), 30 * 3**0.5),
}


@pytest.mark.parametrize(("mesh", "volume"), CLOSED.values(), ids=CLOSED)
def test_closed_shapes_are_watertight_and_face_outward(mesh, volume):
    _, welded = np.unique(mesh.vertices + 0.0, axis=0, return_inverse=True)
    faces = welded[mesh.faces]
    edges = Counter(map(tuple, np.stack([faces, np.roll(faces, 1, 1)], -1).reshape(-1, 2).tolist()))
    assert all(edges[end, start] == count for (start, end), count in edges.items())
    assert np.sum(area_vectors(mesh) * corners(mesh)[:, 0]) / 3 == pytest.approx(volume, rel=1e-3)
    assert mesh.uvs.min() >= 0
    assert mesh.uvs.max() <= 1


@pytest.mark.parametrize("mesh", [hr.shapes.sphere(2), hr.shapes.cylinder(2, 1)])
def test_normals_are_unit_and_agree_with_the_faces(mesh):
    np.testing.assert_allclose(np.linalg.norm(mesh.normals, axis=1), 1, atol=1e-6)
    areas = area_vectors(mesh)
    along = np.einsum("tk,tck->tc", areas, mesh.normals[mesh.faces])
    assert (along >= 0.98 * np.linalg.norm(areas, axis=1, keepdims=True)).all()


def test_a_plane_faces_up_with_its_texture_top_toward_y():
    mesh = hr.shapes.plane((4, 2))
    assert area_vectors(mesh).sum(axis=0).tolist() == [0, 0, 8]
    np.testing.assert_array_equal(mesh.uvs[0], mesh.vertices[:, :2] / (4, -2) + 0.5)


@pytest.mark.parametrize(
    ("make", "named"),
    [
        (lambda: hr.shapes.box((1, 0, 1)), "size"),
        (lambda: hr.shapes.plane((1, 2, 3)), "size"),
        (lambda: hr.shapes.sphere(float("nan")), "radius"),
        (lambda: hr.shapes.sphere(rings=10**9), "rings"),
        (lambda: hr.shapes.cylinder(segments=2), "segments"),
        (lambda: hr.shapes.cylinder(1, -1), "height"),
    ],
)
def test_bad_dimensions_are_named(make, named):
    with pytest.raises(hr.InputError, match=named):
        make()


def test_twenty_objects():
    scene = builtin_scene("20_objects")
    assert (scene.triangles, len(scene.instances), scene.lights) == (2680, 20, ())
    # Box 10 is furthest in -x, sphere 19 in +x, sphere 1 in -y and sphere 17 in +y.
    expected = [[-2.9 - 0.2, -2.5 - 0.245], [3.4 + 0.285, 2.5 + 0.245]]
    np.testing.assert_allclose(scene.bounds[:, :2], expected, atol=1e-6)


def test_an_unknown_builtin_lists_the_choices():
    with pytest.raises(hr.SceneError, match=r"builtin:castle.*builtin:20_objects"):
        builtin_scene("castle")

"""Depth, range, ids and normals, against analysis and the brute-force tracer."""

import dataclasses

import numpy as np
import pytest

import hyperray as hr
from hyperray import shapes
from tests.conformance.reference import Tracer, assert_labels_match, camera_rays
from tests.conformance.scenes import (
    AHEAD,
    EVERY_OUTPUT,
    LABELS,
    SHOWROOM_POSES,
    glowing,
    placed,
    random_poses,
    scene_of,
    showroom,
    triangle_soup,
    wall,
)
from tests.scene.gltf_files import one_triangle


@pytest.mark.parametrize("size", [(64, 64), (37, 21), (1, 1), (3, 70)])
def test_a_wall_two_metres_ahead(render, size):
    camera = hr.Camera(*size, fov=80)
    frames = render(scene_of(wall(2)), camera, AHEAD, outputs=LABELS)
    secant = np.linalg.norm(camera_rays(camera, AHEAD)[1], axis=-1)
    np.testing.assert_allclose(frames["depth"], 2, atol=1e-4)
    np.testing.assert_allclose(frames["range"], 2 * secant, atol=1e-4)
    np.testing.assert_allclose(frames["normal"].reshape(-1, 3) - (-1, 0, 0), 0, atol=1e-6)
    assert not frames["instance"].any()


@pytest.mark.parametrize("instances", [[], [hr.Instance(wall(-2))], [hr.Instance([])]])
def test_what_a_miss_holds(render, instances):
    scene = hr.Scene(instances, background=(1, 0, 0.21586))
    frames = render(scene, hr.Camera(9, 5), AHEAD, outputs=EVERY_OUTPUT)
    misses = {"rgb": (255, 0, 128), "depth": np.inf, "range": np.inf, "normal": 0}
    for name, frame in frames.items():
        assert (frame == misses.get(name, 0xFFFFFFFF)).all(), name


def test_a_marker_lands_where_the_intrinsics_say(render):
    camera = hr.Camera(161, 120, fov=70)
    marker = hr.Instance(wall(0, half=0.4), (3, 0.9, 0.5))
    rows, columns = np.nonzero(
        render(hr.Scene(marker), camera, AHEAD, outputs="instance")["instance"][0] == 0
    )
    # OpenCV's x is our −y, and its y our −z.
    corners = camera.K @ np.array([[-1.3, -0.5], [-0.9, -0.1], [3, 3]]) / 3
    assert (columns.min(), rows.min()) == tuple(np.ceil(corners[:2, 0]))
    assert (columns.max(), rows.max()) == tuple(np.floor(corners[:2, 1]))


@pytest.mark.usefixtures("each_layout")
@pytest.mark.parametrize(("seed", "fov"), [(0, 80), (1, 20), (2, 170)])
def test_random_triangles_match_brute_force(render, seed, fov):
    scene, camera, poses = triangle_soup(seed), hr.Camera(43, 30, fov), random_poses(5, seed)
    expected = Tracer(scene).cast(*camera_rays(camera, poses))
    assert len(np.unique(expected["instance"])) >= 5
    assert_labels_match(render(scene, camera, poses, outputs=LABELS), expected)


@pytest.mark.parametrize("size", [(1, 1), (3, 17), (33, 2), (65, 49)])
def test_details_smaller_than_a_pixel_match_brute_force_in_images_of_any_size(render, size):
    ball = shapes.sphere(0.4, segments=32, rings=16)
    scene = hr.Scene([hr.Instance(ball, (x, y, 0)) for x, y in [(1, 0), (2, 0.5), (3, -1)]])
    camera, poses = hr.Camera(*size, fov=60), hr.look_at(random_poses(2, 5)[:, :3], (1, 0, 0))
    expected = Tracer(scene).cast(*camera_rays(camera, poses))
    assert np.isfinite(expected["range"]).any()
    assert_labels_match(render(scene, camera, poses, outputs=LABELS), expected)


@pytest.mark.usefixtures("each_layout")
def test_masks_are_holes_and_glass_is_solid(render):
    camera = hr.Camera(48, 36)
    expected = Tracer(showroom()).cast(*camera_rays(camera, SHOWROOM_POSES))
    assert_labels_match(render(showroom(), camera, SHOWROOM_POSES, outputs=LABELS), expected)


@pytest.mark.parametrize("scale", [0.01, 1, 1000])
@pytest.mark.parametrize(
    "mesh", [shapes.box(2), shapes.sphere(1, segments=64, rings=32)], ids=["box", "sphere"]
)
def test_no_ray_leaves_a_closed_mesh(render, mesh, scale):
    # Odd sizes and aimed cameras send pixel centres exactly through edges and vertices.
    inside = random_poses(40, 3, -0.5, 0.5)
    targets = mesh.vertices[np.random.default_rng(4).integers(len(mesh.vertices), size=40)]
    poses = np.vstack(
        [AHEAD, inside, hr.look_at(inside[:, :3], targets), hr.look_at((0, 0, 0), targets)]
    )
    poses[:, :3] *= scale
    scene = hr.Scene(hr.Instance(mesh, placed(scale=scale)))
    ranges = render(scene, hr.Camera(17, 17, fov=90), poses, outputs="range")["range"]
    assert ranges.min() > 0.1 * scale
    assert ranges.max() < 2.7 * scale


def test_a_surface_seen_edge_on_makes_no_false_hit(render):
    heights = np.float32(1) + np.spacing(np.float32(1)) * np.arange(-3, 4)
    poses = hr.look_at([(0, 0.3, z) for z in heights], [(1, 0.4, z) for z in heights])
    scene = hr.Scene([hr.Instance(wall(6)), hr.Instance(shapes.plane(1), (3, 0, 1))])
    frames = render(scene, hr.Camera(33, 9), poses, outputs=("range", "instance"))
    on_shelf = frames["instance"] == 1
    assert ((frames["range"][on_shelf] > 2.4) & (frames["range"][on_shelf] < 3.7)).all()
    assert not frames["instance"][~on_shelf].any()


def test_degenerate_triangles_are_harmless(render):
    vertices = [(1, 0, 0), (1, 1, 1), (1, -1, -1), (1, 0, 0)]
    junk = hr.Mesh(vertices, [(0, 0, 0), (0, 3, 1), (0, 1, 2)], normals=np.zeros((4, 3)))
    empty = hr.Mesh(np.zeros((0, 3)), np.zeros((0, 3), int))
    instances = [
        hr.Instance(wall(2)),
        hr.Instance([junk, empty]),
        hr.Instance(wall(1), placed(scale=0)),
    ]
    options = {"outputs": EVERY_OUTPUT, "quality": "very_high"}
    frames = render(hr.Scene(instances), hr.Camera(15, 15), AHEAD, **options)
    for name, clean in render(scene_of(wall(2)), hr.Camera(15, 15), AHEAD, **options).items():
        np.testing.assert_array_equal(frames[name], clean)


def test_nodes_that_share_a_mesh_get_distinct_ids(render, tmp_path):
    gltf = one_triangle(name="near")
    gltf.node(mesh=0, name="far", translation=[3, 0, 0])
    scene = hr.load_scene(gltf.save(tmp_path / "a.glb"))
    centres = np.array([(0.3, 0, 0.3), (3.3, 0, 0.3)])
    poses = hr.look_at(centres - (0, 2, 0), centres)
    assert render(scene, hr.Camera(1, 1), poses, outputs="instance")["instance"].tolist() == [
        [[scene.instance_names.index(name)]] for name in ("near", "far")
    ]


def test_an_array_too_narrow_for_the_ids_is_refused(render):
    with pytest.raises(hr.InputError, match="uint32"):
        render(
            scene_of(wall(2)), hr.Camera(1, 1), AHEAD, out={"instance": np.zeros((1, 1, 1), "u2")}
        )


def test_ids_above_65535_survive(render):
    spot = wall(0, half=0.1)
    hidden = hr.Instance([])
    shown = [hr.Instance(spot, (2, y, 0), class_id=4_000_000_000) for y in (1, -1)]
    scene = hr.Scene([hidden] * 70_000 + shown, classes={4_000_000_000: "spot"})
    frames = render(scene, hr.Camera(64, 16), AHEAD, outputs=("instance", "semantic"))
    assert set(frames["instance"][0, :, :32].flat) == {70_000, hr.NO_HIT}
    assert set(frames["instance"][0, :, 32:].flat) == {70_001, hr.NO_HIT}
    assert set(frames["semantic"].flat) == {4_000_000_000, hr.NO_HIT}


@pytest.mark.usefixtures("each_layout")
def test_at_equal_distance_a_front_face_wins_and_then_the_lowest_id(open_renderer):
    front = wall(2, half=8)
    back = dataclasses.replace(front, faces=front.faces[:, ::-1])
    scene = scene_of(back, back, wall(2, glowing(), half=16), front, front)
    with open_renderer(scene) as renderer:
        poses = hr.look_at([(0, 0.3, 0.1), (4, 0, 0)], (2, 0, 0))
        frames = renderer.render(hr.Camera(24, 24), poses, outputs=("instance", "depth"))
    assert np.isfinite(frames["depth"]).all()
    if open_renderer.breaks_ties_by_rule:
        assert (frames["instance"][0] == 2).all()
        assert (frames["instance"][1] == 0).all()


@pytest.mark.parametrize("antialias", [2, 3, 4])
def test_antialiasing_leaves_the_labels_alone(open_renderer, antialias):
    with open_renderer(showroom()) as renderer:
        arguments = hr.Camera(30, 20), SHOWROOM_POSES
        plain = renderer.render(*arguments, outputs=EVERY_OUTPUT)
        smooth = renderer.render(*arguments, outputs=EVERY_OUTPUT, antialias=antialias)
        alone = renderer.render(*arguments, outputs="rgb", antialias=antialias)
    for name in LABELS:
        np.testing.assert_array_equal(smooth[name], plain[name])
    np.testing.assert_array_equal(smooth["rgb"], alone["rgb"])
    assert (smooth["rgb"] != plain["rgb"]).any()


@pytest.mark.parametrize("first", range(3))
def test_a_far_sliver_ends_at_its_short_edge(render, first):
    # A picket of 1 m by 1 cm, 120 m away. Its top is at z = 0, and a pixel is 1 mm there.
    corners = np.roll([(120, 0, -1), (120, 0.005, 0), (120, -0.005, 0)], first, axis=0)
    camera = hr.Camera(41, 40, fov=np.degrees(0.041 / 120))
    frames = render(scene_of(hr.Mesh(corners, [(0, 1, 2)])), camera, AHEAD, outputs="depth")
    assert np.isfinite(np.asarray(frames["depth"])[0, :, 20]).tolist() == [False] * 20 + [True] * 20

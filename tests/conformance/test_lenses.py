"""Every lens is traced directly: against OpenCV, analysis and the brute-force tracer."""

import cv2
import numpy as np
import pytest

import hyperray as hr
from hyperray import shapes
from tests.camera.published_lenses import mei_pixels, usenko_pixels
from tests.conformance.reference import Tracer, assert_labels_match, decode_srgb, lens_rays
from tests.conformance.scenes import (
    AHEAD,
    EQUIDISTANT,
    LABELS,
    LENSES,
    RADTAN,
    K,
    glowing,
    random_poses,
    scene_of,
    triangle_soup,
    wall,
)

each_lens = pytest.mark.parametrize("camera", LENSES.values(), ids=LENSES)


@each_lens
def test_random_triangles_match_brute_force(render, camera):
    scene, poses = triangle_soup(4), random_poses(3, 4)
    expected = Tracer(scene).cast(*lens_rays(camera, poses), camera.rays()[..., 0])
    assert_labels_match(render(scene, camera, poses, outputs=LABELS), expected)


@each_lens
def test_a_floor_unprojects_flat(render, camera):
    poses = hr.look_at([(0, 0, 1.5), (3, -2, 0.7)], [(2, 1, 0), (0, 0, -1)])
    ranges = render(scene_of(shapes.plane(60)), camera, poses, outputs="range")["range"]
    heights = camera.point_cloud(range=ranges, poses=poses)[..., 2]
    assert np.isfinite(heights).mean() > 0.3
    assert np.nanmax(abs(heights)) < 1e-3


@each_lens
def test_no_ray_leaves_a_closed_mesh(render, camera):
    poses = np.vstack([AHEAD, random_poses(10, 5, -0.5, 0.5)])
    ranges = render(scene_of(shapes.sphere(1)), camera, poses, outputs="range")["range"]
    assert (np.isfinite(ranges) == np.isfinite(camera.rays()[..., 0])).all()


@pytest.mark.parametrize(
    ("name", "project"),
    [
        ("shifted", lambda *point: cv2.projectPoints(*point, K, None)),
        ("radtan", lambda *point: cv2.projectPoints(*point, K, np.array(RADTAN))),
        (
            "fisheye",
            lambda *point: cv2.fisheye.projectPoints(
                *point, LENSES["fisheye"].K, np.array(EQUIDISTANT)
            ),
        ),
        ("unified", lambda points, *_: (mei_pixels(points, LENSES["unified"]),)),
        ("double sphere", lambda points, *_: (usenko_pixels(points, LENSES["double sphere"]),)),
    ],
)
def test_markers_land_where_an_independent_model_projects_them(render, name, project):
    # Each marker is 0.1 px across or less, so only a ray within that of its projection finds it.
    camera, pixels = LENSES[name], np.array([(8, 12), (36, 11), (22, 20), (36, 33)])
    points = 3 * camera.unproject(pixels)
    optical = np.stack([-points[:, 1], -points[:, 2], points[:, 0]], axis=1)
    expected = project(optical[None], np.zeros(3), np.zeros(3))[0].reshape(-1, 2)
    scene = hr.Scene([hr.Instance(shapes.sphere(0.002), point) for point in points])
    ids = render(scene, camera, AHEAD, outputs="instance")["instance"][0]
    found = [np.argwhere(ids == index)[:, ::-1] for index in range(len(points))]
    np.testing.assert_allclose(np.concatenate(found), expected, atol=0.01)


def test_a_195_degree_fisheye_sees_behind_itself_the_right_way_round(render):
    behind = [hr.Instance(shapes.box(0.3), (-0.3, *place)) for place in [(3, 0), (0, 3)]]
    scene = hr.Scene(behind, background=(1, 1, 1))
    frames = render(
        scene, hr.Camera.fisheye(65, 65, fov=195), AHEAD, outputs=("instance", "depth", "rgb")
    )
    # At 3° a pixel, the first column and row look 96° away from the axis.
    assert frames["instance"][0, [32, 0, 32, 64], [0, 32, 64, 32]].tolist() == [
        0,
        1,
        hr.NO_HIT,
        hr.NO_HIT,
    ]
    np.testing.assert_allclose(frames["depth"][0, 32, 0], 2.85 / np.tan(np.radians(96)), rtol=1e-4)
    assert frames["rgb"][0, [0, 32], [0, 32], 0].tolist() == [0, 255]  # no light outside the circle


def test_a_panorama_of_a_panorama_is_itself(render):
    pixels = np.random.default_rng(1).integers(0, 256, (16, 32, 3), dtype=np.uint8)
    scene = hr.Scene([], background=hr.Texture(pixels))
    rgb = render(scene, hr.Camera.equirectangular(32, 16), AHEAD)["rgb"]
    np.testing.assert_allclose(rgb[0], pixels, atol=1)


@pytest.mark.parametrize("name", ["shifted", "radtan", "fisheye"])
def test_antialiasing_measures_the_area_that_a_shape_covers(render, name):
    camera = LENSES[name]
    fine = camera.resized(8 * camera.width, 8 * camera.height).rays()
    with np.errstate(invalid="ignore"):
        inside = (fine[..., 0] > 0) & (abs(fine[..., 1:]) < 0.3 * fine[..., :1]).all(axis=-1)
    expected = inside.reshape(camera.height, 8, camera.width, 8).mean(axis=(1, 3))
    rgb = render(scene_of(wall(1, glowing(), half=0.3)), camera, AHEAD, antialias=4)["rgb"]
    np.testing.assert_allclose(decode_srgb(rgb[0, ..., 0] / 255), expected, atol=0.25)


def test_a_lens_with_no_distortion_to_speak_of_filters_textures_as_a_pinhole_does(render):
    squares = (np.indices((64, 64)).sum(axis=0) % 2 * 255).astype(np.uint8)
    scene = scene_of(wall(1, glowing(color_texture=hr.Texture(np.dstack([squares] * 3))), half=0.3))
    intrinsics = (60, 60, 9, 7)
    plain, traced = (
        render(scene, hr.Camera.pinhole(19, 15, intrinsics, (k1, 0, 0, 0)), AHEAD)["rgb"]
        for k1 in (0, 1e-9)
    )
    assert np.ptp(plain) > 20
    np.testing.assert_allclose(traced, plain, atol=3)

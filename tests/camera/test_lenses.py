"""Projection against OpenCV, and its inverse."""

import tracemalloc

import cv2
import numpy as np
import pytest

import hyperray as hr
from hyperray.camera import camera as camera_module
from hyperray.render.packing.lens import pack_lens

K = np.array([[458.654, 0, 367.215], [0, 431.296, 248.375], [0, 0, 1]])
RADTAN = (-0.28340811, 0.07395907, 0.00019359, 1.76187114e-05)
RATIONAL = (0.4, 0.05, 0.004, -0.003, 0.01, 0.7, 0.08, 0.005)
EQUIDISTANT = (0.0034, 0.0007, -0.002, 0.0002)

LENSES = {
    "plain": hr.Camera(75, 48, 100),
    "shifted": hr.Camera.pinhole(751, 479, K),
    "radtan": hr.Camera.pinhole(752, 480, K, RADTAN),
    "rational": hr.Camera.pinhole(752, 480, K, RATIONAL),
    "fisheye": hr.Camera.fisheye(512, 512, (191, 190, 255, 257), EQUIDISTANT),
    "panorama": hr.Camera.equirectangular(128, 64),
}


def optical_points():
    return np.random.default_rng(0).uniform((-1.5, -1, 2), (1.5, 1, 5), (200, 3))


def ours(optical):
    return np.stack([optical[:, 2], -optical[:, 0], -optical[:, 1]], axis=1)


@pytest.mark.parametrize("distortion", [(), RADTAN, (*RADTAN, 0.02), RATIONAL])
def test_a_pinhole_projects_as_opencv_does(distortion):
    still = np.zeros(3)
    expected, _ = cv2.projectPoints(optical_points(), still, still, K, np.array(distortion))
    pixels = hr.Camera.pinhole(752, 480, K, distortion).project(ours(optical_points()))
    np.testing.assert_allclose(pixels, expected.reshape(-1, 2), atol=1e-8)


def test_a_fisheye_projects_as_opencv_does():
    still, points = np.zeros(3), optical_points() * (5, 5, 1)
    expected, _ = cv2.fisheye.projectPoints(points[None], still, still, K, np.array(EQUIDISTANT))
    pixels = hr.Camera.fisheye(752, 480, K, EQUIDISTANT).project(ours(points))
    np.testing.assert_allclose(pixels, expected.reshape(-1, 2), atol=1e-8)


@pytest.mark.parametrize("camera", LENSES.values(), ids=LENSES)
def test_pixel_to_ray_to_pixel_closes_in_the_corners_too(camera):
    sides = np.linspace(0, camera.width - 1, 31), np.linspace(0, camera.height - 1, 31)
    pixels = np.dstack(np.meshgrid(*sides))
    np.testing.assert_allclose(camera.project(3 * camera.unproject(pixels)), pixels, atol=1e-6)


def test_a_195_degree_fisheye_is_equidistant_out_to_its_rim():
    camera = hr.Camera.fisheye(390, 390, fov=195)
    angles = np.radians([0, 45, 90, 97])
    leftward = np.stack([np.cos(angles), np.sin(angles), 0 * angles], axis=1)
    np.testing.assert_allclose(camera.project(leftward)[:, 0], 194.5 - 2 * np.degrees(angles))
    assert np.isnan(camera.project([(-0.2, 1, 0), (-1, 0, 0)])).all()
    assert np.isnan(camera.unproject((0, 0))).all()


def test_distortion_that_folds_back_images_nothing_past_the_fold():
    # r(1 − 0.3r²) peaks at r = 1.054, where it is 0.703.
    camera = hr.Camera.pinhole(200, 200, (100, 100, 0, 0), (-0.3, 0, 0, 0))
    assert np.isnan(camera.project([(1, -1.04, 0), (1, -1.07, 0)])[:, 0]).tolist() == [False, True]
    assert np.isnan(camera.unproject([(70, 0), (71, 0)])[:, 0]).tolist() == [False, True]


def test_a_lidar_has_a_ray_per_beam():
    rays = hr.Camera.lidar([0, np.pi / 2, np.pi], [np.pi / 2, 0]).rays()
    np.testing.assert_allclose(
        rays, [[(0, 0, 1)] * 3, [(1, 0, 0), (0, 1, 0), (-1, 0, 0)]], atol=1e-12
    )


@pytest.mark.parametrize("camera", LENSES.values(), ids=LENSES)
def test_resizing_keeps_the_edges_of_the_view(camera):
    corner = np.array([camera.width, camera.height]) - 0.5
    expected = camera.unproject([(-0.5, -0.5), corner])
    np.testing.assert_allclose(
        camera.resized(40, 30).unproject([(-0.5, -0.5), (39.5, 29.5)]), expected, atol=1e-8
    )


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: hr.Camera.pinhole(8, 8, [[5, 1, 4], [0, 5, 4], [0, 0, 1]]), "K must be"),
        (lambda: hr.Camera.pinhole(8, 8, K.T), "K must be"),
        (lambda: hr.Camera.pinhole(8, 8, (0, 5, 4, 4)), "fx must be"),
        (lambda: hr.Camera.pinhole(8, 8, K, (0.1, 0.2)), "4 or 5 or 8 coefficients, not 2"),
        (lambda: hr.Camera.fisheye(8, 8), "needs K, or fov"),
        (lambda: hr.Camera.lidar([0, 1], [-15, 15]), "in radians"),
        (lambda: hr.Camera.lidar([0], [0]).project((1, 0, 0)), "no pixel"),
        (lambda: LENSES["panorama"].point_cloud(depth=np.ones((64, 128))), "use range="),
        (lambda: LENSES["plain"].point_cloud(range=np.ones((75, 48))), r"shape \(\.\.\., 48, 75\)"),
    ],
)
def test_a_bad_lens_or_call(make, message):
    with pytest.raises(hr.InputError, match=message):
        make()


TABLED = {
    "radtan": lambda w, h: LENSES["radtan"].resized(w, h),
    "fisheye": lambda w, h: hr.Camera.fisheye(w, h, distortion=EQUIDISTANT, fov=200),
    "panorama": hr.Camera.equirectangular,
    "lidar": lambda w, h: hr.Camera.lidar(np.linspace(-3, 3, w), np.linspace(-1, 1, h)),
}


@pytest.mark.parametrize("name", TABLED)
def test_a_lens_takes_at_most_60_bytes_a_pixel(name):
    tracemalloc.start()
    try:
        pack_lens(TABLED[name](400, 300))
        assert tracemalloc.get_traced_memory()[1] <= 60 * 400 * 300
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("name", TABLED)
def test_tiles_leave_no_seam_in_the_rays(name, monkeypatch):
    tiled = pack_lens(TABLED[name](97, 65)).rays
    monkeypatch.setattr(camera_module, "_TILE_PIXELS", (2**20, 2**20))
    whole = pack_lens(TABLED[name](97, 65)).rays
    assert whole is not tiled
    assert whole.tobytes() == tiled.tobytes()

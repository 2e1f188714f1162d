"""The unified and double sphere lenses, against their papers' formulas and from their files."""

import json

import numpy as np
import pytest

import hyperray as hr
from hyperray import datasets
from hyperray.camera.camera import OPTICAL_AXES
from tests.camera.published_lenses import mei_pixels, usenko_pixels

SIZE, K, RADTAN = (512, 480), [533.3, 531.9, 254.6, 236.4], [-0.05, 0.17, 0.0009, -0.0006]
UNIFIED = hr.Camera.calibrated("unified", *SIZE, K, [1.79, *RADTAN])
WIDE_K = [158.3, 158.1, 254.9, 236.8]
DOUBLE_SPHERE = hr.Camera.calibrated("double_sphere", *SIZE, WIDE_K, (-0.172, 0.593))
CASES = [
    *((UNIFIED, mei_pixels), (DOUBLE_SPHERE, usenko_pixels)),
    *((hr.Camera.calibrated("unified", *SIZE, WIDE_K, xi), mei_pixels) for xi in (0, 0.7, 1, 2.5)),
    *(
        (hr.Camera.calibrated("double_sphere", *SIZE, WIDE_K, shape), usenko_pixels)
        for shape in [(0, 0), (0.5, 0.3), (-0.6, 0.5), (0.3, 0.8), (1, 0.6), (0.1, 1)]
    ),
]
each_case = pytest.mark.parametrize(("camera", "published"), CASES)


@each_case
def test_points_land_where_the_paper_puts_them_and_come_back(camera, published):
    points = np.random.default_rng(0).normal(size=(2000, 3))
    pixels = camera.project(points)
    seen = (abs(pixels - 256) < 2000).all(axis=1)
    assert seen.mean() > 0.3
    np.testing.assert_allclose(
        pixels[seen], published(points[seen] @ OPTICAL_AXES.T, camera), atol=1e-8
    )
    unit = points / np.linalg.norm(points, axis=1, keepdims=True)
    np.testing.assert_allclose(camera.unproject(pixels[seen]), unit[seen], atol=1e-6)


@each_case
def test_a_lens_sees_until_its_image_folds_back(camera, published):
    angles = np.radians(np.arange(0, 180, 0.05))
    optical = np.c_[np.sin(angles), 0 * angles, np.cos(angles)]
    columns = published(optical, camera)[:, 0]
    fold = angles[np.argmin(np.r_[np.diff(columns) > 0, False])]
    seen = np.isfinite(camera.project(optical @ OPTICAL_AXES)[:, 0])
    assert seen[angles < fold - 0.005].all()
    assert not seen[angles > fold + 0.005].any()


@each_case
def test_every_ray_goes_through_its_own_pixel(camera, published):
    small = camera.resized(32, 30)
    rays = small.rays()
    imaged = np.isfinite(rays[..., 0])
    assert imaged[15, 16]
    pixels = published(rays[imaged] @ OPTICAL_AXES.T, small)
    np.testing.assert_allclose(pixels, np.argwhere(imaged)[:, ::-1], atol=1e-6)


def test_nothing_shows_beyond_the_image_circle():
    # With xi = 1 and alpha = 0.5, straight behind lies at 2 focal lengths from the centre.
    camera = hr.Camera.calibrated("double_sphere", 64, 64, (8, 8, 31.5, 31.5), (1, 0.5))
    radii = np.hypot(*(np.mgrid[:64, :64] - 31.5))
    assert (np.isfinite(camera.rays()[..., 0]) == (radii < 16)).all()


def kalibr(model, intrinsics, distortion_model="none", coefficients=()):
    return (
        f"cam0:\n  camera_model: {model}\n  intrinsics: {intrinsics}\n  resolution: {list(SIZE)}\n"
        f"  distortion_model: {distortion_model}\n  distortion_coeffs: {list(coefficients)}\n"
    )


def basalt(model, **shape):
    intrinsics = dict(zip(("fx", "fy", "cx", "cy"), WIDE_K, strict=True)) | shape
    pose = dict.fromkeys(("px", "py", "pz", "qx", "qy", "qz"), 0) | {"qw": 1}
    lens = {"camera_type": model, "intrinsics": intrinsics}
    return json.dumps({"value0": {"T_imu_cam": [pose], "intrinsics": [lens], "resolution": [SIZE]}})


HEAD = "%YAML:1.0\n---\nimage_width: 512\nimage_height: 480\n"
VINS = HEAD + (
    "model_type: MEI\nmirror_parameters:\n   xi: 1.79\n"
    "distortion_parameters:\n   k1: {}\n   k2: {}\n   p1: {}\n   p2: {}\n"
    "projection_parameters:\n   gamma1: {}\n   gamma2: {}\n   u0: {}\n   v0: {}\n"
).format(*RADTAN, *K)
OMNIDIR = (
    HEAD + f"camera_matrix: {UNIFIED.K.tolist()}\ndistortion_coefficients: {RADTAN}\nxi: 1.79\n"
)


def loaded(folder, text):
    (folder / "camera").write_text(text)
    return hr.load_rig(folder / "camera")["cam0"].camera


@pytest.mark.parametrize(
    ("text", "camera"),
    [
        (kalibr("omni", [1.79, *K], "radtan", RADTAN), UNIFIED),
        (kalibr("omni", [1.79, *K]), hr.Camera.calibrated("unified", *SIZE, K, 1.79)),
        (VINS, UNIFIED),
        (OMNIDIR, UNIFIED),
        (kalibr("ds", [-0.172, 0.593, *WIDE_K]), DOUBLE_SPHERE),
        (basalt("ds", xi=-0.172, alpha=0.593), DOUBLE_SPHERE),
    ],
)
def test_calibration_files(tmp_path, text, camera):
    assert loaded(tmp_path, text) == camera


def test_basalts_form_of_the_unified_model(tmp_path):
    # With alpha = 0.6, xi is 0.6 / 0.4, and the focal lengths are 1 / 0.4 times Basalt's.
    same = hr.Camera.calibrated("unified", *SIZE, np.divide(WIDE_K, (0.4, 0.4, 1, 1)), 1.5)
    camera = loaded(tmp_path, basalt("ucm", alpha=0.6))
    np.testing.assert_allclose(
        camera.resized(32, 30).rays(), same.resized(32, 30).rays(), atol=1e-7
    )


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (kalibr("omni", K, "radtan", RADTAN), "intrinsics must have 5 numbers, not 4"),
        (kalibr("omni", [1.79, *K], "equidistant", RADTAN), "4 coefficients of equidistant"),
        (kalibr("ds", [-0.1, 0.5, *K], "radtan", RADTAN), "4 coefficients of radtan"),
        (kalibr("ds", [-0.1, 1.5, *K]), "alpha must"),
        (basalt("ds", xi=0.1), "alpha is missing"),
        (VINS.replace("xi", "eta"), "xi is missing"),
        (OMNIDIR + "alpha: 0.5", "xi and alpha"),
    ],
)
def test_an_incomplete_or_mixed_model_is_refused(tmp_path, text, message):
    with pytest.raises(hr.InputError, match=message):
        loaded(tmp_path, text)


@pytest.mark.parametrize(
    "text", [kalibr("omni", [1.79, *K], "radtan", RADTAN), kalibr("ds", [-0.172, 0.593, *WIDE_K])]
)
def test_a_euroc_dataset_passes_its_check_and_gives_the_lens_back(tmp_path, text):
    camera = loaded(tmp_path, text).resized(32, 30)
    recipe = datasets.Recipe(
        scenes="builtin:20_objects",
        rig=tmp_path / "camera",
        size=(32, 30),
        format="euroc",
        frames=2,
    )
    datasets.generate(recipe, tmp_path / "flight")
    assert datasets.check(tmp_path / "flight")["problems"] == []
    assert hr.load_rig(tmp_path / "flight/mav0")["cam0"].camera == camera

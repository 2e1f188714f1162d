"""Denoised frames, alone and in a video."""

import dataclasses
import sys

import numpy as np
import pytest
from scipy import ndimage

import hyperray as hr
from hyperray.core.srgb import encode_srgb
from hyperray.render.stabilizing import Stabilizer
from hyperray.render.takes import Take, one_before
from tests.denoiser import needs_denoiser
from tests.render.yard import CAMERA, POSES, error, yard

pytestmark = needs_denoiser

PHOTO = {"quality": "photo", "samples": 2, "denoise": True}
PLAIN = hr.Response(exposure=None, white_balance=None, tone_curve=None)


@pytest.fixture(scope="module")
def renderer():
    with hr.Renderer(yard(), "cpu", threads=1) as renderer:
        yield renderer


def test_a_cameras_bytes_depend_on_neither_its_batch_nor_the_threads(renderer):
    alone = renderer.render(CAMERA, POSES[1], seed=5, outputs=("rgb", "radiance"), **PHOTO)
    glare = dataclasses.replace(yard(), background=(40, 30, 20))
    out = {name: np.zeros((3, *one.shape[1:]), one.dtype) for name, one in alone.items()}
    with hr.Renderer([glare, yard()], "cpu", threads=2) as both:
        both.submit(CAMERA, POSES, seed=[4, 5, 6], scene_index=[0, 1, 0], out=out, **PHOTO).wait()
    for name, (image,) in alone.items():
        np.testing.assert_array_equal(out[name][1], image)


def test_rgb_is_the_response_to_the_denoised_radiance(renderer):
    frames = renderer.render(CAMERA, POSES, outputs=("rgb", "radiance"), response=PLAIN, **PHOTO)
    np.testing.assert_allclose(frames["rgb"], encode_srgb(frames["radiance"]), atol=1)


def test_the_sky_and_the_black_around_a_lens_are_left_alone():
    stars = hr.Dome(np.random.default_rng(0).random((64, 128, 3), np.float32))
    lens, pose = hr.Camera.fisheye(24, 24, fov=360), (0, 0, 0, 1, 0, 0, 0)
    with hr.Renderer(hr.Scene([], background=stars), "cpu") as renderer:
        clean = renderer.render(lens, pose, **PHOTO)["rgb"]
        raw = renderer.render(lens, pose, **PHOTO | {"denoise": False})["rgb"]
    assert raw[0, 12].all()
    assert not raw[0, 0, 0].any()
    np.testing.assert_array_equal(clean, raw)


def test_other_qualities_have_no_noise_to_take_out(renderer):
    plain = renderer.render(CAMERA, POSES, quality="high")["rgb"]
    assert (renderer.render(CAMERA, POSES, quality="high", denoise=True)["rgb"] == plain).all()


def test_a_missing_extra_and_a_wrong_value_are_named(renderer, monkeypatch):
    with pytest.raises(hr.InputError, match="denoise must be of type bool"):
        renderer.submit(CAMERA, POSES, **PHOTO | {"denoise": "no"})
    monkeypatch.setitem(sys.modules, "pyoidn", None)
    with pytest.raises(hr.HyperrayError, match=r"needs the pyoidn package.*\[denoise\]"):
        renderer.render(CAMERA, POSES, **PHOTO)


def take_of(poses, objects=None, **sensor):
    camera = hr.RigCamera(CAMERA, outputs=("rgb", "flow", "flow_status"), **sensor)
    return Take(camera, poses, one_before(poses), objects)


def flicker(errors, frames):
    """How much a pixel's error differs from its point's in the frame before, once under way."""
    changes = []
    for now in range(3, len(errors)):
        places = np.indices(errors.shape[1:]) + frames["flow"][now].transpose(2, 0, 1)[::-1]
        before = ndimage.map_coordinates(errors[now - 1], places, order=1, mode="nearest")
        changes.append((errors[now] - before)[frames["flow_status"][now] == 0])
    return np.median(abs(np.concatenate(changes)))


def test_a_stabilized_video_flickers_less_and_is_no_further_from_the_truth(renderer):
    places = np.linspace((-2.5, 0.4, 1.6), (-2.5, 0.2, 1.6), 8)
    take, everything = take_of(hr.look_at(places, (0, 0, 0.3))), slice(None)
    truth = take.render(renderer, everything, quality="photo", samples=128, seed=1)["rgb"]
    single = take.render(renderer, everything, **PHOTO)
    steady = take.render(renderer, everything, Stabilizer(), **PHOTO)
    before, after = ((each["rgb"] - truth.astype(float)).mean(-1) for each in (single, steady))
    assert flicker(after, steady) < 0.7 * flicker(before, single)
    assert error(after, 0) < error(before, 0)

    stabilizer = Stabilizer()
    parts = [take.render(renderer, rows, stabilizer, **PHOTO) for rows in np.s_[:1, 1:3]]
    np.testing.assert_array_equal(np.vstack([part["rgb"] for part in parts]), steady["rgb"][:3])


@pytest.mark.parametrize("shutter", [None, hr.Shutter(1, 8)], ids=["sharp", "blurred"])
def test_a_moving_object_and_its_shadow_leave_no_trail(shutter):
    path = np.array([(-0.9, y, 0.5, 1, 0, 0, 0) for y in np.linspace(-0.6, 1.2, 5)])
    with hr.Renderer(yard(), "cpu", threads=1) as renderer:
        box = renderer.add_asset(hr.Asset(hr.shapes.box(0.5, hr.Material((0.8, 0.1, 0.1)))))
        take = take_of(
            POSES[[0] * len(path)],
            lambda rows: hr.Objects(box, path[rows], previous_poses=one_before(path)[rows]),
            shutter=shutter,
        )
        options = PHOTO | {"samples": 16}
        before, now = take.render(renderer, slice(3, 5), **options)["rgb"].astype(float)
        steady = take.render(renderer, slice(None), Stabilizer(), **options)["rgb"][-1]
    changed = abs(now - before) > 30
    assert changed.sum() > 100
    lag = ((steady - now)[changed] / (before - now)[changed]).mean()
    assert abs(lag) < 0.03

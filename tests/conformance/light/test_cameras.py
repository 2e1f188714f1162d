"""`photo` with every camera, shutter and batch; and `radiance` at every quality."""

import dataclasses

import numpy as np
import pytest

import hyperray as hr
from hyperray import shapes
from tests.conformance.light.props import (
    ALBEDO,
    BLACK,
    UP,
    WHITE,
    corners_of,
    floor,
    form_factor,
    lamp,
    matte,
    sky_directions,
    tile,
    toward,
)
from tests.conformance.reference import assert_same_bytes, encode_srgb, lens_rays
from tests.conformance.scenes import (
    AHEAD,
    LABELS,
    LENSES,
    QUALITIES,
    SHOWROOM_POSES,
    at,
    glowing,
    random_poses,
    scene_of,
    showroom,
    wall,
)

SMALL = hr.Camera(19, 10)
COLORS = {"outputs": ("rgb", "radiance"), "samples": 3}


def test_every_lens_sees_the_sky_along_its_rays(stage):
    stage.set(hr.Scene([], background=hr.Dome(1 + sky_directions(128, 256))))
    pose = random_poses(1, 3)
    for name, camera in LENSES.items():
        directions = lens_rays(camera, pose)[1]
        imaged = np.linalg.norm(directions, axis=-1) > 0.5
        errors = abs(stage.radiance(camera, pose, samples=4) - np.nan_to_num(1 + directions))
        # A pixel's samples lie around its middle, and some of those at a lens's rim are outside.
        assert np.quantile(errors[imaged], 0.9) < (0.08 if "coarse" in name else 0.03), name
        assert not stage.radiance(camera, pose, samples=1)[~imaged].any(), name


def test_a_pixel_is_the_mean_over_its_square(stage):
    """The wall's edge crosses a pixel at a quarter of its width, and at a tenth of its height."""
    camera, corner = hr.Camera(4, 4, fov=90), hr.Instance(wall(2, glowing(), 9), (0, 9.25, 9.1))
    seeds = {"samples": 64, "seed": np.arange(16)}
    seen = stage.set(hr.Scene([corner])).radiance(camera, AHEAD[[0] * 16], **seeds).mean(axis=0)
    np.testing.assert_allclose(seen[..., 0], np.outer([1, 0.9, 0, 0], [1, 0.75, 0, 0]), atol=0.05)


@pytest.mark.parametrize("mover", ["camera", "object"])
def test_blur_and_a_rolling_shutter_smear_and_skew_an_edge(stage, mover):
    """The edge slides 10 px in a frame."""
    camera, half = hr.Camera(40, 5, fov=90), hr.Instance(wall(0, glowing(), 9), (2, 9, 0))
    if mover == "camera":
        stage.set(hr.Scene([half]))
        motion = {"previous": at(y=1)}
    else:
        stage.set(scene_of(wall(-9, glowing())))
        motion = {"objects": hr.Objects(stage.asset(half), at(), previous_poses=at(y=-1))}
    poses = AHEAD[[0] * 4]
    motion = {
        name: value[[0] * 4] if name == "previous" else value for name, value in motion.items()
    }
    shutter = hr.Shutter(exposure=0.4, samples=8, readout=0.5)
    seen = stage.radiance(camera, poses, shutter=shutter, samples=32, seed=range(4), **motion)
    closings = 20 + 5 * np.linspace(1, 0, 5)[:, None, None]
    edges = closings + 4 * (np.arange(8) + 0.5) / 8
    expected = np.clip(edges - np.arange(40)[:, None], 0, 1).mean(axis=-1)
    np.testing.assert_allclose(seen[..., 0].mean(axis=0), expected, atol=0.12)
    np.testing.assert_allclose(
        seen[..., 0].mean(axis=0).sum(axis=1), edges.mean(axis=(1, 2)), atol=0.3
    )


def test_a_moving_object_is_lit_casts_a_shadow_and_glows(stage):
    sun = hr.Light("directional", color=(1, 0, 0), intensity=np.pi)
    stage.set(hr.Scene([floor()], lights=[sun]))
    assets = [stage.asset(shapes.plane(2, material)) for material in (matte(), lamp((0, 2, 0)))]
    objects = hr.Objects(assets, [[at(3, 0, 0.6)[0], at(0, 0, 0.6)[0]]], color=(0.5, 1, 1))
    share = form_factor([(0, 0, 0)], corners_of(tile(matte(), 0.6 * UP, 2)))[0, 0]
    points = [(3, 0, 0.6), (0, 0, 0), (0, 0, 0.6)]
    expected = [ALBEDO * (0.5, 0, 0), ALBEDO * (0, 2 * share, 0), (0, 2, 0)]
    stage.expect(toward(points), expected, rtol=0.02, objects=objects, bounces=0)


def test_labels_are_those_of_the_other_qualities(stage):
    stage.set(showroom())
    box = hr.Objects(stage.asset(shapes.box(0.5)), at(z=1), previous_poses=at(0.2, 0, 1))
    shutter, labels = hr.Shutter(0.5, 2, 0.3), (*LABELS, "flow")
    moving = {"previous": SHOWROOM_POSES + at(0.1) - AHEAD, "objects": box, "shutter": shutter}
    for camera in (SMALL, LENSES["coarse panorama"]):
        plain = stage.render(camera, SHOWROOM_POSES, quality="low", outputs=labels, **moving)
        lit = stage.render(camera, SHOWROOM_POSES, outputs=("rgb", *labels), samples=2, **moving)
        assert_same_bytes(lit, plain)


def test_a_cameras_bytes_depend_on_neither_its_batch_nor_the_threads(stage, open_renderer):
    other = hr.Scene([floor()], background=WHITE)
    seeds, order, scenes = np.arange(4), [2, 0, 3, 1], np.array([1, 0, 1, 1])
    with open_renderer([other, showroom()], threads=5) as renderer:
        options = {"quality": "photo", "seed": seeds[order], "scene_index": scenes[order]}
        batch = renderer.render(SMALL, SHOWROOM_POSES[order], **options, **COLORS)
        batch = {name: np.array(frame) for name, frame in batch.items()}
    stage.set(showroom())
    for number in np.flatnonzero(scenes).tolist():
        alone = stage.render(SMALL, SHOWROOM_POSES[number], seed=number, **COLORS)
        assert_same_bytes(batch, alone, order.index(number))


def test_noise_is_independent_between_seeds_places_and_pixels(stage):
    """Under a lamp, a narrow lens sees one radiance everywhere. All that varies is noise."""
    stage.set(hr.Scene([floor(), tile(lamp(), (0.5, 0, 0.5))]))
    camera, poses = hr.Camera(48, 48, fov=0.01), toward([(0, 0, 0)] * 3 + [(1e-4, 0, 0)])
    noise = stage.radiance(camera, poses, samples=1, seed=[7, 7, 2**32 - 1, 7])[..., 0]
    assert noise[0].tobytes() == noise[1].tobytes()
    # Blue noise would be welcome, so neighbours may differ more than chance has it.
    assert np.corrcoef(noise[0, 1:].ravel(), noise[0, :-1].ravel())[0, 1] < 0.1
    np.testing.assert_allclose(np.corrcoef(noise[1:].reshape(3, -1)), np.eye(3), atol=0.1)


def test_direct_light_converges_faster_than_monte_carlo(stage):
    panel = tile(lamp(), (0.5, 0, 1))
    stage.set(hr.Scene([floor(), panel]))
    exact = ALBEDO[0] * form_factor([(0, 0, 0)], corners_of(panel))
    camera, pose = hr.Camera(16, 16, fov=0.01), toward((0, 0, 0))
    few, many = (
        np.mean((stage.radiance(camera, pose, samples=samples, bounces=0)[..., 0] - exact) ** 2)
        for samples in (4, 128)
    )
    assert few / many > 3 * 32  # independent samples would give 32


@pytest.mark.parametrize("quality", QUALITIES)
def test_radiance_is_rgb_before_it_is_clipped_and_encoded(stage, quality):
    stage.set(dataclasses.replace(showroom(), exposure=9))
    options = {"quality": quality, "antialias": 2}
    both = stage.render(SMALL, SHOWROOM_POSES, outputs=("rgb", "radiance"), **options)
    assert both["radiance"].dtype == np.float32
    assert both["radiance"].max() > 1 or quality in ("low", "medium")
    np.testing.assert_allclose(both["rgb"], encode_srgb(both["radiance"]), atol=0.51)
    for name in both:
        assert_same_bytes(both, stage.render(SMALL, SHOWROOM_POSES, outputs=name, **options))


def test_radiance_at_high_is_the_closed_form(stage):
    scene = scene_of(
        wall(2, hr.Material(BLACK, emissive=(5, 0.25, 0))),
        ambient=BLACK,
        lights=[hr.Light("point", intensity=0)],
    )
    seen = stage.set(scene).radiance(SMALL, AHEAD, quality="high")
    np.testing.assert_allclose(seen, np.broadcast_to((5, 0.25, 0), seen.shape), atol=1e-6)

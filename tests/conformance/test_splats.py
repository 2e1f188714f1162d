"""Gaussian splats, against a plain rasteriser and against what is known on paper."""

import dataclasses
import functools

import numpy as np
import pytest

import hyperray as hr
from hyperray._render import FLOW_OCCLUDED, FLOW_VALID
from hyperray.core.srgb import decode_srgb
from hyperray.scene.shapes import box, plane
from tests.conformance.scenes import LENSES, placed
from tests.denoiser import needs_denoiser
from tests.scans import cloud, psnr, rasterised, scan, splats, wall

CAMERA = hr.Camera(40, 24, fov=70)
POSE = hr.look_at((0.1, -0.2, 0.3), (2, 1, 0))
TRANSFORM = placed((0.2, 0.1, -0.3), (20, -35, 50), 1.2)
TEAL, ORANGE = np.array([0.2, 0.6, 0.7]), np.array([0.9, 0.5, 0.1])
RED = hr.Material((1, 0, 0), unlit=True)


def at(x=0.0, y=0.0):
    return np.array([x, y, 0, 1, 0, 0, 0])


def linear(srgb):
    return ((srgb + 0.055) / 1.055) ** 2.4


def encoded(light):
    return 1.055 * light ** (1 / 2.4) - 0.055


def rays_of(camera):
    rays = camera.rays()
    return rays / np.linalg.norm(rays, axis=-1, keepdims=True)


@functools.cache
def truth(terms, is_antialiased, side=1):
    content = dataclasses.replace(cloud(terms=terms), is_antialiased=is_antialiased)
    camera = hr.Camera(side * CAMERA.width, side * CAMERA.height, fov=70)
    return content, *rasterised(content, camera, POSE, TRANSFORM)


@pytest.mark.parametrize(
    ("terms", "is_antialiased"), [(15, False), (8, True), (3, False), (0, False)]
)
def test_a_pinhole_shows_what_the_rasteriser_does(render, terms, is_antialiased):
    content, image, medians = truth(terms, is_antialiased)
    frames = render(hr.Scene([scan(content, TRANSFORM)]), CAMERA, POSE, outputs=("rgb", "depth"))
    assert psnr(frames["rgb"][0], image) > 52
    depth, found = np.asarray(frames["depth"][0]), medians >= 0
    assert 0.1 < found.mean() < 0.99
    assert (np.isfinite(depth) == found).mean() > 0.995
    forward = (np.array([2, 1, 0]) - POSE[:3]) / np.linalg.norm(np.array([2, 1, 0]) - POSE[:3])
    centres = (content.positions @ TRANSFORM[:3, :3].T + TRANSFORM[:3, 3] - POSE[:3]) @ forward
    reach = 3.34 * 1.2 * content.scales.max(axis=1)
    assert (abs(depth - centres[medians]) <= reach[medians])[found].mean() > 0.995


def test_outputs_are_the_same_alone_as_together(open_renderer):
    glass = hr.Material(0.8, opacity=0.25, alpha_mode="blend")
    things = [hr.Instance(box(0.8, RED), (2, 1.5, 0)), hr.Instance(box(0.4, glass), (1.2, -0.2, 0))]
    with open_renderer(hr.Scene([scan(cloud(400, 3)), *things])) as renderer:
        together = renderer.render(CAMERA, POSE, outputs=("rgb", "depth", "instance"))
        assert set(np.unique(together["instance"])) >= {0, 1, 2}
        for name, image in together.items():
            np.testing.assert_array_equal(renderer.render(CAMERA, POSE, outputs=name)[name], image)


def test_antialiasing_is_a_larger_picture_made_small(render):
    content, image, _ = truth(3, False, side=2)
    light = np.where(image < 0.04045, image / 12.92, linear(image))
    scene = hr.Scene([scan(content, TRANSFORM)])
    radiance = render(scene, CAMERA, POSE, outputs="radiance", antialias=2)["radiance"][0]
    assert abs(radiance - light.reshape(24, 2, 40, 2, 3).mean(axis=(1, 3))).mean() < 1e-3


@pytest.mark.parametrize("lens", LENSES)
def test_every_lens_sees_a_ball_where_it_is(render, lens):
    camera, centre, deviation = LENSES[lens], np.array([3.0, 0.2, -0.3]), 0.5
    scene = hr.Scene([scan(splats([centre], deviation, opacities=0.9, colors=1.0))])
    frames = render(scene, camera, at(), outputs=("rgb", "range", "normal"))
    rays, distance = rays_of(camera), np.linalg.norm(centre)
    ahead = np.nan_to_num(rays @ centre / distance)
    tangents = np.sqrt(1 / np.maximum(ahead, 1e-3) ** 2 - 1)
    steps = [np.linalg.norm(np.diff(rays, axis=axis), axis=-1) for axis in (0, 1)]
    place = np.unravel_index(ahead.argmax(), ahead.shape)
    pixel = 0 if camera.model == "lidar" else max(each[place] for each in steps)
    alpha = 0.9 * np.exp(-(tangents**2) / 2 / ((deviation / distance) ** 2 + 0.3 * pixel**2))
    np.testing.assert_allclose(np.asarray(frames["rgb"])[0, ..., 0] / 255, alpha, atol=0.035)
    ranges, inside = np.asarray(frames["range"][0]), alpha > 0.54
    assert np.isinf(ranges[alpha < 0.46]).all()
    np.testing.assert_allclose(ranges[inside], distance / ahead[inside], rtol=1e-4)
    np.testing.assert_allclose(
        np.asarray(frames["normal"][0])[inside] @ centre, -distance, rtol=1e-4
    )


def test_a_wide_lens_misses_no_splat(render):
    """A panorama that is turned by whole columns shows the same, though its tiles differ."""
    camera, turned = hr.Camera.equirectangular(72, 36), hr.look_at((0, 0, 0), (0, 1, 0))
    rgb = np.asarray(render(hr.Scene([scan(cloud())]), camera, [at(), turned])["rgb"])
    assert rgb.mean() > 60
    assert psnr(np.roll(rgb[0], 18, axis=1), rgb[1] / 255) > 55


def test_labels_of_a_slanted_wall_are_exact(render):
    turn = placed((3, 0, 0), (0, 15, 30))
    instances = [hr.Instance(box(), (-5, 0, 0)), scan(wall(0, TEAL, half=6), turn, class_id=7)]
    outputs = ("depth", "range", "normal", "instance", "semantic")
    frames = render(hr.Scene(instances, classes={7: "scan"}), CAMERA, at(), outputs=outputs)
    rays, normal = rays_of(CAMERA), turn[:3, 0]
    ranges = 3 * normal[0] / (rays @ normal)
    # A disc that only the pixel's filter brings into a ray is met no further out than it reaches.
    assert np.isclose(frames["range"][0], ranges, rtol=1e-4).mean() > 0.95
    np.testing.assert_allclose(frames["range"][0], ranges, rtol=0.02)
    np.testing.assert_allclose(frames["depth"][0], frames["range"][0] * rays[..., 0], rtol=1e-5)
    np.testing.assert_allclose(np.asarray(frames["normal"]) @ normal, -1, atol=1e-5)
    assert (np.unique(frames["instance"]), np.unique(frames["semantic"])) == ([1], [7])


@pytest.mark.parametrize("quality", ["low", "medium", "high", "very_high", "baked", "photo"])
def test_meshes_and_splats_hide_each_other_and_light_changes_no_splat(open_renderer, quality):
    hidden = hr.Instance(box(1, RED), (5, 0, 0))
    scene = hr.Scene([scan(wall(3, TEAL)), hidden], lights=[hr.Light("point", intensity=50)])
    options = {"quality": quality, "samples": 40, "outputs": ("rgb", "radiance", "instance")}
    with open_renderer(scene) as renderer:
        cube = renderer.add_asset(hr.Asset([hr.Link([hr.Instance(box(0.6, RED))])]))
        poses = np.array([[at(2)], [at(3.4)]])
        frames = renderer.render(CAMERA, [at()] * 2, objects=hr.Objects(cube, poses), **options)
    rgb, radiance, ids = (np.asarray(frames[name]) for name in options["outputs"])
    assert (ids[0, 8:16, 16:24] == 2).all()
    assert (rgb[0, 8:16, 16:24, 0] > 60).all()
    assert not rgb[0, 8:16, 16:24, 1:].any()
    assert not ids[1].any()
    for image in (rgb[1], rgb[0, :, :14]):
        np.testing.assert_allclose(image - 255 * TEAL, 0, atol=0.6)
    np.testing.assert_allclose(radiance[1] / linear(TEAL), 1, atol=2e-3)


def test_a_large_splat_hides_only_what_is_behind_its_plane(render):
    floor = splats([[2, 0, -1]], (3, 3, 0), colors=TEAL)  # its centre is nearer than the post
    post = hr.Instance(box((0.1, 0.5, 4), RED), (3.05, 0, 0))
    frames = render(hr.Scene([scan(floor), post]), CAMERA, at(), outputs=("rgb", "instance"))
    heights = 3 * CAMERA.rays()[:, 20, 2] / CAMERA.rays()[:, 20, 0]
    np.testing.assert_array_equal(frames["instance"][0, :, 20], heights > -1)
    np.testing.assert_array_equal(np.asarray(frames["rgb"])[0, :, 20, 1] == 0, heights > -1)


def test_splats_blend_over_a_mesh_in_srgb_and_show_through_glass(render):
    veil = splats([[2, 0, 0]], (0, 50, 50), opacities=0.4, colors=ORANGE)
    grey = hr.Instance(box((0.1, 9, 9), hr.Material(0.3, unlit=True)), (3, 0, 0))
    glass = hr.Material(0.8, opacity=0.25, alpha_mode="blend", unlit=True)
    pane = hr.Instance(plane(9, glass), placed((1, 0, 0), (0, 90, 0)))
    scenes = [hr.Scene([scan(veil), grey]), hr.Scene([scan(veil), grey, pane]), hr.Scene([grey])]
    frames = render(scenes, CAMERA, [at()] * 3, scene_index=[0, 1, 2], outputs=("radiance", "rgb"))
    veiled = linear(0.4 * ORANGE + 0.6 * encoded(0.3))
    expected = [veiled, 0.25 * 0.8 + 0.75 * veiled, [0.3] * 3]
    np.testing.assert_allclose(frames["radiance"][:, 12, 20], expected, rtol=3e-3)
    np.testing.assert_allclose(
        decode_srgb(np.asarray(frames["rgb"])[:, 12, 20]), expected, atol=0.01
    )


@pytest.mark.parametrize("readout", [0, 0.8])
def test_flow_follows_splats_and_knows_what_they_hid(render, readout):
    pillar = wall(2, ORANGE, half=0.3, step=0.02)
    scene = hr.Scene([scan(wall(4, TEAL, half=5)), scan(pillar)])
    options = {
        "outputs": ("flow", "flow_status", "instance"),
        "shutter": hr.Shutter(readout=readout),
    }
    frames = render(scene, CAMERA, at(), previous=at(y=0.6), **options)
    flow, status, ids = (np.asarray(frames[name][0]) for name in options["outputs"])
    shifts = CAMERA.K[0, 0] * 0.6 / np.where(ids == 1, 2, 4)
    np.testing.assert_allclose(flow, np.stack([shifts, 0 * shifts], -1), atol=1e-2)
    last = np.flatnonzero(ids[12]).max()
    assert (status[12, last + 1 : last + 4] == FLOW_OCCLUDED).all()
    assert (status[12, :last] == FLOW_VALID).all()
    assert (status[:4, :30] == FLOW_VALID).all()


def test_a_shutter_shows_each_row_and_each_moment_from_its_own_place(open_renderer):
    with open_renderer(hr.Scene([scan(cloud(400, 3))])) as renderer:
        render = functools.partial(renderer.render, CAMERA, outputs="radiance")
        stills = np.asarray(render([at(y=-0.4), at(), at(y=-0.3), at(y=-0.1)])["radiance"])
        moving = functools.partial(render, at(), previous=at(y=-0.4))
        rolled = np.asarray(moving(shutter=hr.Shutter(readout=1))["radiance"][0])
        blurred = np.asarray(moving(shutter=hr.Shutter(1, samples=2))["radiance"][0])
    assert abs(stills[0] - stills[1]).mean() > 0.02
    np.testing.assert_allclose(rolled[[0, -1]], [stills[0, 0], stills[1, -1]], atol=3e-3)
    assert abs(blurred - stills[2:].mean(axis=0)).mean() < 2e-4


def test_ties_in_depth_are_broken_alike_in_every_picture(open_renderer):
    content = wall(3, TEAL, step=0.05, opacity=0.5)
    colors = np.random.default_rng(0).random((len(content), 3), np.float32)
    scene = hr.Scene([scan(dataclasses.replace(content, colors=colors))])
    with open_renderer(scene) as renderer, hr.Renderer(scene, "cpu") as other:
        rgb, expected = (each.render(CAMERA, at())["rgb"] for each in (renderer, other))
    assert psnr(rgb, expected / 255) > 55


@needs_denoiser
def test_the_denoiser_leaves_splats_alone(render):
    cube = hr.Instance(box(0.5), (1.2, 0, 0))
    scene = hr.Scene([scan(cloud()), cube], background=(2, 2, 2))
    options = {"quality": "photo", "samples": 4, "outputs": ("rgb", "instance")}
    noisy, clean = (render(scene, CAMERA, at(), denoise=on, **options) for on in (False, True))
    changed, ids = (
        (np.asarray(clean["rgb"]) != noisy["rgb"]).any(axis=-1),
        np.asarray(clean["instance"]),
    )
    assert not changed[ids == 0].any()
    assert changed[ids == 1].any()

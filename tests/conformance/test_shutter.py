"""Motion blur and rolling shutter."""

import numpy as np
import pytest

import hyperray as hr
from hyperray import shapes
from hyperray.core.rigid import compose, screw
from tests.conformance.reference import Tracer, assert_labels_match, decode_srgb, lens_rays
from tests.conformance.scenes import (
    AHEAD,
    EVERY_OUTPUT,
    LABELS,
    LENSES,
    SHOWROOM_POSES,
    at,
    glowing,
    scene_of,
    showroom,
    wall,
)
from tests.scene.gltf_files import animate, one_triangle

CAMERA = hr.Camera(80, 21, fov=90)  # fx = 40
NOW = SHOWROOM_POSES[:1]
BEFORE = compose(NOW, (-0.2, 0.3, 0.1, 0.98, 0.1, -0.05, -0.16432))


def brightness(rgb):
    return decode_srgb(rgb[..., 0] / 255)


def render_moving(open_renderer, mover, mesh, **options):
    """A mesh 2 m ahead that slides 10 px to the left in a frame, because it or the camera moves."""
    if mover == "camera":
        with open_renderer(hr.Scene(hr.Instance(mesh, (2, 0, 0)))) as renderer:
            return renderer.render(CAMERA, AHEAD, previous=at(y=0.5), **options)
    with open_renderer(hr.Scene([])) as renderer:
        objects = hr.Objects(renderer.add_asset(hr.Asset(mesh)), at(2), previous_poses=at(2, -0.5))
        return renderer.render(CAMERA, AHEAD, objects=objects, **options)


@pytest.mark.parametrize("mover", ["camera", "object"])
@pytest.mark.parametrize(("exposure", "samples"), [(1, 32), (0.6, 3), (0.8, 1)])
def test_blur_averages_the_midpoints_of_the_exposure(open_renderer, mover, exposure, samples):
    shutter = hr.Shutter(exposure, samples)
    frames = render_moving(
        open_renderer,
        mover,
        wall(0, glowing(), half=1),
        shutter=shutter,
        outputs=("rgb", "instance"),
    )
    shifts = 10 * exposure * (np.arange(samples) + 0.5) / samples
    offsets = np.arange(80) - 39.5
    expected = (abs(offsets - shifts[:, None]) < 20).mean(axis=0)
    np.testing.assert_allclose(brightness(frames["rgb"][0, 10]), expected, atol=0.01)
    assert ((frames["instance"][0, 10] == 0) == (abs(offsets) < 20)).all()


@pytest.mark.parametrize("mover", ["camera", "object"])
def test_a_pole_skews_by_speed_times_readout(open_renderer, mover):
    pole = hr.Mesh(wall(0, half=1).vertices * (1, 0.1, 9), wall(0).faces, glowing())
    options = {"shutter": hr.Shutter(readout=0.8), "antialias": 4, "outputs": ("rgb", "instance")}
    frames = render_moving(open_renderer, mover, pole, **options)
    expected = 39.5 + 10 * 0.8 * np.linspace(1, 0, 21)
    for weights, tolerance in [
        (brightness(frames["rgb"][0]), 0.15),
        (frames["instance"][0] == 0, 0.51),
    ]:
        np.testing.assert_allclose(
            weights @ np.arange(80) / weights.sum(axis=1), expected, atol=tolerance
        )


def test_zero_readout_and_exposure_are_a_global_shutter(open_renderer):
    with open_renderer(showroom()) as renderer:
        still = renderer.render(CAMERA, NOW, outputs=EVERY_OUTPUT)
        frames = renderer.render(
            CAMERA, NOW, previous=BEFORE, shutter=hr.Shutter(), outputs=EVERY_OUTPUT
        )
    for name, frame in frames.items():
        np.testing.assert_array_equal(frame, still[name])


@pytest.mark.parametrize("camera", [hr.Camera(70, 9), LENSES["fisheye"], LENSES["lidar"]], ids=repr)
def test_each_rows_labels_are_those_of_its_closing_whatever_the_blur(render, camera):
    shutter = hr.Shutter(exposure=0.5, samples=2, readout=0.7)
    frames = render(
        showroom(), camera, NOW, previous=BEFORE, shutter=shutter, antialias=2, outputs=EVERY_OUTPUT
    )
    rows = np.arange(camera.height)
    poses = screw(BEFORE, NOW, np.linspace(0.3, 1, camera.height))
    rays = (part[rows, rows][None] for part in lens_rays(camera, poses))
    expected = Tracer(showroom()).cast(*rays, camera.rays()[..., 0])
    assert_labels_match(frames, expected, share=0.998)


def test_a_propeller_that_makes_whole_turns_blurs_into_a_disc(open_renderer):
    # A quarter of the plane, whose corner is on the axis.
    blade = hr.Instance(wall(0, glowing(), half=5), (0, 5, 5))
    propeller = hr.Asset([hr.Link(blade, joint="revolute", axis=(1, 0, 0))])
    with open_renderer(hr.Scene([])) as renderer:
        objects = hr.Objects(renderer.add_asset(propeller), at(2), [6 * np.pi], previous_joints=[0])
        rgb = renderer.render(CAMERA, AHEAD, objects=objects, shutter=hr.Shutter(1, 32))["rgb"]
    np.testing.assert_allclose(brightness(rgb), 0.25, atol=0.035)


def test_what_rides_with_the_camera_stays_sharp_and_still(open_renderer):
    arm = hr.Asset(hr.Instance(shapes.box(0.3, glowing()), (1, 0.2, 0)))
    outputs = ("rgb", "flow", *LABELS)
    with open_renderer(scene_of()) as renderer:
        asset = renderer.add_asset(arm)
        moving = {"previous": BEFORE, "objects": hr.Objects(asset, NOW, previous_poses=BEFORE)}
        frames = renderer.render(
            CAMERA, NOW, shutter=hr.Shutter(0.9, 4, 0.6), outputs=outputs, **moving
        )
        still = renderer.render(
            CAMERA, NOW, objects=hr.Objects(asset, NOW), outputs=("rgb", "depth")
        )
    assert still["rgb"].any()
    np.testing.assert_array_equal(frames["rgb"], still["rgb"])
    np.testing.assert_allclose(frames["depth"], still["depth"], rtol=1e-4)
    np.testing.assert_allclose(frames["flow"], 0, atol=2e-3)


def test_with_blur_and_antialiasing_every_depth_lies_on_the_surface_that_its_id_names(render):
    distances = np.array([2, 3, 9])
    scene = scene_of(wall(2, half=0.2), wall(3, half=0.6), wall(9))
    options = {"previous": at(-0.5, 0.4, 0.1), "shutter": hr.Shutter(1, 4), "antialias": 2}
    frames = render(scene, CAMERA, AHEAD, outputs=("rgb", "depth", "instance"), **options)
    assert np.unique(frames["instance"]).tolist() == [0, 1, 2]
    np.testing.assert_allclose(frames["depth"], distances[frames["instance"]], atol=1e-4)


def test_a_crowd_is_seen_where_it_is_as_each_row_closes(open_renderer):
    """So many that the CPU places them a band of rows at a time."""
    random, count = np.random.default_rng(0), 1100
    before = np.tile(at(0), (2, count, 1)).astype(float)
    before[..., :3] = random.uniform((2, -5, -2), (5, 5, 2), (2, count, 3))
    now = compose(before, (0.1, 0.4, 0.2, 0.8, 0.6, 0, 0))
    camera, cameras = hr.Camera(70, 33, fov=90), np.tile(AHEAD, (2, 1))
    outputs, shutter = ("rgb", "instance", "flow"), hr.Shutter(1e-6, 1, readout=0.75)
    with open_renderer(hr.Scene([])) as renderer:
        box = renderer.add_asset(hr.Asset(shapes.box(0.15, material=glowing())))
        objects = hr.Objects(box, now, previous_poses=before)
        frames = renderer.render(camera, cameras, objects=objects, shutter=shutter, outputs=outputs)
        for row in (0, 7, 8, 19, 32):
            posed = hr.Objects(box, screw(before, now, 1 - 0.75 * (1 - row / 32)))
            still = renderer.render(camera, cameras, objects=posed, outputs=outputs[:2])
            for name in outputs[:2]:
                assert (frames[name][:, row] != still[name][:, row]).mean() < 0.01
        # One box alone is placed all at once, and its flow does not depend on the others.
        seen = frames["instance"][1]
        most = np.bincount(seen[seen < count]).argmax()
        one = hr.Objects(box, now[1, most], previous_poses=before[1, most])
        alone = renderer.render(camera, AHEAD, objects=one, shutter=shutter, outputs="flow")
    np.testing.assert_allclose(
        frames["flow"][1][seen == most], alone["flow"][0][seen == most], atol=1e-3
    )


def test_a_link_that_vanishes_in_mid_frame_is_only_in_the_rows_before(open_renderer, tmp_path):
    sizes = [(50, 50, 50), (0, 0, 0)]
    animate(one_triangle(), 0, "scale", [0, 0.525], sizes, "STEP").save(tmp_path / "pop.glb")
    with open_renderer(hr.Scene([])) as renderer:
        asset = renderer.add_asset(hr.load_asset(tmp_path / "pop.glb", animation=0))
        pose = (1, -10, -10, 0.5**0.5, 0, 0, 0.5**0.5)
        objects = hr.Objects(asset, pose, joints=[1], previous_joints=[0])
        shutter = hr.Shutter(readout=1)
        frames = renderer.render(CAMERA, AHEAD, objects=objects, shutter=shutter, outputs="depth")
    np.testing.assert_allclose(frames["depth"][0, :11], 1, atol=1e-5)
    assert np.isinf(frames["depth"][0, 11:]).all()

"""Optical flow and its status, against analysis and the brute-force tracer."""

import numpy as np
import pytest

import hyperray as hr
from hyperray import shapes
from hyperray.core.rigid import compose
from tests.conformance.reference import Tracer
from tests.conformance.scenes import (
    AHEAD,
    LENSES,
    SHOWROOM_POSES,
    at,
    placed,
    scene_of,
    showroom,
    wall,
)

VALID, MISS, BEHIND, OUTSIDE, OCCLUDED = range(5)
BOTH_WAYS = ("flow", "flow_status", "flow_forward", "flow_forward_status")
CAMERA = hr.Camera(40, 24, fov=90)  # fx = 20


def test_a_camera_moving_right(render):
    frames = render(scene_of(wall(2)), CAMERA, at(y=-0.3), previous=AHEAD, outputs=BOTH_WAYS)
    np.testing.assert_allclose(frames["flow"] - (3, 0), 0, atol=1e-3)
    np.testing.assert_allclose(frames["flow_forward"] + (3, 0), 0, atol=1e-3)
    assert (frames["flow_status"] == [VALID] * 37 + [OUTSIDE] * 3).all()
    assert (frames["flow_forward_status"] == [OUTSIDE] * 3 + [VALID] * 37).all()


@pytest.mark.parametrize("scale", [0.01, 1, 1000])
def test_nothing_flows_and_nothing_hides_for_a_camera_at_rest(render, scale):
    scene = hr.Scene(hr.Instance(shapes.sphere(3), placed((5 * scale, 0, 0), scale=scale)))
    pose = at(4 * scale, scale)
    frames = render(scene, CAMERA, pose, previous=pose, outputs=BOTH_WAYS)
    for frame in frames.values():
        np.testing.assert_allclose(frame, 0, atol=1e-3)


def test_misses_and_points_behind_the_camera_have_no_flow(render):
    frames = render(
        scene_of(wall(2, half=1)), CAMERA, AHEAD, previous=at(x=3), outputs=(*BOTH_WAYS, "depth")
    )
    assert (frames["flow_status"] == np.where(np.isfinite(frames["depth"]), BEHIND, MISS)).all()
    assert (frames["flow_forward_status"] == MISS).all()
    assert not frames["flow"].any()
    assert not frames["flow_forward"].any()


@pytest.mark.parametrize("name", [name for name, lens in LENSES.items() if lens.model != "lidar"])
def test_flow_is_the_reprojection_through_each_lens(open_renderer, name):
    camera, now = LENSES[name], SHOWROOM_POSES[:1]
    before = compose(now, (0.1, 0.3, -0.2, 0.98, 0.05, -0.08, 0.1737))
    with open_renderer(showroom()) as renderer:
        frames = renderer.render(camera, now, previous=before, outputs=(*BOTH_WAYS, "range"))
        swapped = renderer.render(camera, before, previous=now, outputs=BOTH_WAYS[:2])
    points = camera.point_cloud(range=frames["range"], poses=now)[0]
    pixels = camera.project(points, before[0])
    flow = pixels - np.dstack(np.meshgrid(range(camera.width), range(camera.height)))
    size = np.array([camera.width, camera.height])
    if camera.model == "equirectangular":
        flow[..., 0] = (flow[..., 0] + size[0] / 2) % size[0] - size[0] / 2
    np.testing.assert_allclose(frames["flow"][0], np.nan_to_num(flow), atol=2e-3, rtol=1e-4)

    offsets = np.nan_to_num(points - before[0, :3], nan=1)
    hidden = (
        Tracer(showroom()).cast(np.broadcast_to(before[0, :3], offsets.shape), offsets)["depth"]
        < 0.999
    )
    inside = (abs(pixels - (size - 1) / 2) <= size / 2).all(axis=-1)
    status = frames["flow_status"][0]
    assert (hidden & inside).any()
    assert (status == np.where(hidden, OCCLUDED, VALID))[inside].mean() > 0.998
    assert ((status == MISS) == np.isnan(points[..., 0])).all()
    assert not np.isin(status[~inside], (VALID, OCCLUDED)).any()
    np.testing.assert_allclose(frames["flow_forward"], swapped["flow"], atol=2e-3, rtol=1e-4)
    assert (frames["flow_forward_status"] == swapped["flow_status"]).mean() > 0.998


def test_each_camera_flows_by_its_own_field_of_view(render):
    poses, fov = at(y=-0.2).repeat(2, 0), np.degrees(2 * np.arctan([1, 0.25]))
    frames = render(
        scene_of(wall(2)), CAMERA, poses, previous=AHEAD.repeat(2, 0), fov=fov, outputs="flow"
    )
    np.testing.assert_allclose(frames["flow"][:, 5, 5, 0], (2, 8), rtol=1e-4)


def test_a_moving_object_flows_and_uncovers_what_it_hid(open_renderer):
    # The card is 10 px wide, and moves 4 px to the right.
    with open_renderer(scene_of(wall(4))) as renderer:
        card = renderer.add_asset(hr.Asset(wall(0, half=0.5)))
        objects = hr.Objects(card, at(2, -0.4), previous_poses=at(2))
        frames = renderer.render(CAMERA, AHEAD, objects=objects, outputs=BOTH_WAYS)
    row = {name: frame[0, 12] for name, frame in frames.items()}
    np.testing.assert_allclose(row["flow"][:, 0], [0] * 19 + [-4] * 10 + [0] * 11, atol=1e-3)
    np.testing.assert_allclose(row["flow_forward"][:, 0], [0] * 15 + [4] * 10 + [0] * 15, atol=1e-3)
    assert row["flow_status"].tolist() == [VALID] * 15 + [OCCLUDED] * 4 + [VALID] * 21
    assert row["flow_forward_status"].tolist() == [VALID] * 25 + [OCCLUDED] * 4 + [VALID] * 11


def test_a_turning_joint_flows_in_circles(open_renderer):
    disc = hr.Asset([hr.Link(wall(0, half=9), joint="revolute", axis=(1, 0, 0))])
    with open_renderer(hr.Scene([])) as renderer:
        objects = hr.Objects(renderer.add_asset(disc), at(2), [0.5], previous_joints=[0.2])
        flow = renderer.render(CAMERA, AHEAD, objects=objects, outputs="flow")["flow"][0]
    # Seen from behind, a turn about +X is clockwise, which with v down multiplies by e^(iθ).
    rows, columns = np.mgrid[:24, :40]
    expected = (columns - 19.5 + 1j * (rows - 11.5)) * (np.exp(-0.3j) - 1)
    np.testing.assert_allclose(flow[..., 0] + 1j * flow[..., 1], expected, atol=1e-3)


def test_under_a_rolling_shutter_a_point_is_found_in_the_row_that_saw_it(render):
    # The image moves down 3 px a frame, and row r closes at time 1 − 0.5·(1 − r/23).
    options = {"previous": AHEAD, "shutter": hr.Shutter(readout=0.5), "outputs": BOTH_WAYS}
    frames = render(scene_of(wall(2)), CAMERA, at(z=0.3), **options)
    travel = 3 / (1 - 3 * 0.5 / 23)
    np.testing.assert_allclose(frames["flow"][0, 4:] + (0, travel), 0, atol=2e-3)
    np.testing.assert_allclose(frames["flow_forward"][0, :-4] - (0, travel), 0, atol=2e-3)
    assert (frames["flow_status"][0].T == [OUTSIDE] * 3 + [VALID] * 21).all()


@pytest.mark.parametrize("turn", [1, 6])
def test_flow_that_is_called_valid_is_right_for_a_blade_that_races_the_readout(open_renderer, turn):
    camera = hr.Camera(80, 61)
    blade = hr.Asset([hr.Link(shapes.box((0.01, 1.2, 0.2)), joint="revolute", axis=(1, 0, 0))])
    with open_renderer(hr.Scene([])) as renderer:
        objects = hr.Objects(renderer.add_asset(blade), at(1.2), [0], previous_joints=[-turn])
        options = {"shutter": hr.Shutter(readout=0.5), "outputs": ("range", *BOTH_WAYS[:2])}
        frames = renderer.render(camera, AHEAD, objects=objects, **options)
    rows, columns = np.nonzero(frames["flow_status"][0] == VALID)
    claimed = np.stack([columns, rows], axis=1) + frames["flow"][0, rows, columns]
    x, y, z = camera.point_cloud(range=frames["range"])[0, rows, columns].T
    then = (y + 1j * z) * np.exp(1j * turn * (0.5 * (claimed[:, 1] - rows) / 60 - 1))
    assert len(rows) > 50
    np.testing.assert_allclose(claimed, camera.project(np.c_[x, then.real, then.imag]), atol=0.1)

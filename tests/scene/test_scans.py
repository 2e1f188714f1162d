"""A scan as a scene: its proxy, how it stands, point clouds, and the commands that take it."""

import dataclasses
import functools
import io
import json
import warnings

import laspy
import numpy as np
import pytest
from scipy import ndimage
from scipy.spatial.transform import Rotation
from typer.testing import CliRunner

import hyperray as hr
from hyperray.cli.main import app
from hyperray.scene.splats.upright import floors
from tests.scans import FLOATER, ROOM, TABLE, cloud, ply_of, psnr, rasterised, room_ply, scan, wall
from tests.shared_data import SHARED_DATA, needs_shared_data

MIDDLE = np.array([3.2, 2.4, 1.4])


@pytest.fixture(scope="module")
def room_file(tmp_path_factory):
    return room_ply(tmp_path_factory.mktemp("scan") / "room.ply")


@pytest.fixture(scope="module")
def room(room_file):
    return hr.load_scene(room_file, up="z")


def test_the_proxy_lies_on_the_walls_without_the_floater_or_the_backdrop(room):
    np.testing.assert_allclose(room.bounds, [[0, 0, 0], ROOM], atol=0.13)
    ways = np.vstack([np.eye(3), -np.eye(3)])
    with hr.Renderer(room, "cpu") as renderer:
        ranges = renderer.raycast(MIDDLE, ways)["range"]
        clearances = renderer.clearance([FLOATER, [*TABLE.mean(axis=0)[:2], 1.1]])
        seen = renderer.render(
            hr.Camera(9, 9, fov=10), hr.look_at(MIDDLE, FLOATER), outputs="range"
        )
    np.testing.assert_allclose(ranges, [*(ROOM - MIDDLE), *MIDDLE], atol=0.02)
    np.testing.assert_allclose(clearances, [1.3, 0.3], atol=0.03)
    assert seen["range"].min() == pytest.approx(1, abs=0.1)  # which cameras do see


def test_free_space_and_tours_stay_in_the_room(room):
    points = hr.sample_free_space(room, 300)
    assert np.ptp(points, axis=0) == pytest.approx(ROOM - 0.8, abs=0.3)
    tour = hr.plan_tour(room, 10)
    for places, margin in ((points, 0.37), (np.asarray(tour.poses)[:, :3], 0.19)):
        assert ((places > margin) & (places < ROOM - margin)).all()
        assert np.linalg.norm(places - places.clip(*TABLE), axis=1).min() > margin - 0.03


@pytest.mark.parametrize(
    ("degrees", "axis"), [((90, 0, 0), "-y"), ((180, 0, 30), "-z"), ((50, -20, 10), None)]
)
def test_the_floor_tells_which_way_is_up(tmp_path, degrees, axis):
    turn = Rotation.from_euler("xyz", degrees, degrees=True)
    path = room_ply(tmp_path / "room.ply", turn, density=100)
    with warnings.catch_warnings(record=True) as said:
        warnings.simplefilter("always")
        floor = floors[hr.load_scene(path)]
    assert [f"--up {floor.axis}" in str(each.message) for each in said] == [True] * (axis != "-y")
    assert floor.ceiling == pytest.approx(ROOM[2], abs=0.03)
    if axis:
        assert floor.axis == axis
    else:
        assert np.array(floor.axis.split(","), float) @ turn.apply([0, 0, 1]) > np.cos(0.01)
        upright = hr.load_scene(path, up=floor.axis)
        heights = (
            upright.instances[0].splats.positions[:2000] @ upright.instances[0].transform[2, :3]
        )
        assert np.ptp(heights) == pytest.approx(ROOM[2], abs=0.03)  # of the first wall
        assert floors[upright].tilt < 0.3


def test_a_low_ceiling_hints_at_the_scale(tmp_path):
    path = room_ply(tmp_path / "room.ply", scale=0.1, density=100)
    with pytest.warns(hr.SceneWarning, match=r"0\.27\d? m over the floor; try --scale 9\.[56]"):
        hr.load_scene(path, up="z")
    assert floors[hr.load_scene(path, up="z", scale=10)].ceiling == pytest.approx(2.7, abs=0.03)


def test_crop_keeps_a_box_of_the_placed_scan(room_file, room):
    part = hr.load_scene(room_file, up="z", scale=2, crop="-1,-1,-1, 6,11,4")
    points = 2 * room.instances[0].splats.positions
    assert part.splats == ((points > -1) & (points < (6, 11, 4))).all(axis=1).sum()
    assert part.skipped == {"splats outside the crop box": room.splats - part.splats}
    np.testing.assert_allclose(part.bounds, [[0, 0, 0], [6, 10, 4]], atol=0.3)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"crop": (0, 0, 0, 1, 1)}, "six numbers"),
        ({"crop": (0, 0, 2, 1, 1, 1)}, "six numbers"),
        ({"crop": (50, 50, 50, 51, 51, 51)}, "holds none of its splats"),
        ({"up": "0,0,0"}, "a direction of three numbers"),
        ({"scale": 1e9}, "past the limit"),
    ],
)
def test_wrong_placements_are_refused(room_file, options, message):
    with pytest.raises(hr.HyperrayError, match=message):
        hr.Renderer(hr.load_scene(room_file, **{"up": "z"} | options), "cpu")


def test_only_a_scan_is_cropped_and_no_scan_moves(room_file, room):
    with pytest.raises(hr.SceneError, match="crop is for splats"):
        hr.load_scene("builtin:room", crop=(0, 0, 0, 1, 1, 1))
    with pytest.raises(hr.InputError, match="cannot move"):
        hr.load_asset(room_file, up="z")
    with hr.Renderer([], "cpu") as renderer, pytest.raises(hr.InputError, match="a scan"):
        renderer.add_asset(hr.Asset([hr.Link(room.instances)]))


def test_a_saved_scan_looks_the_same_beside_its_meshes(tmp_path):
    content = dataclasses.replace(cloud(300), is_antialiased=True)
    turned = np.array([0.1, 0.2, 0.3, 0.5, 0.5, -0.5, 0.5])
    table = hr.load_scene("builtin:room").instances[-1]
    scene = hr.Scene([scan(content, turned), dataclasses.replace(table, class_id=0)])
    hr.save_scene(scene, tmp_path / "scan.glb")
    loaded = hr.load_scene(tmp_path / "scan.glb", up="y", scale=1)
    assert (loaded.splats, loaded.skipped) == (300, {})
    with hr.Renderer([scene, loaded], "cpu") as renderer:
        options = {"scene_index": [0, 1], "outputs": ("rgb", "instance")}
        frames = renderer.render(
            hr.Camera.equirectangular(64, 32), [[0, 0, 1, 1, 0, 0, 0]] * 2, **options
        )
    assert psnr(frames["rgb"][0], frames["rgb"][1] / 255) > 60
    assert (frames["instance"][0] == frames["instance"][1]).mean() > 0.999


def test_a_moving_object_is_as_clean_in_a_scan_as_a_fixed_one():
    ball, behind = hr.shapes.sphere(0.4), scan(wall(-3, 0.5))
    pose, camera = hr.look_at((0, 0, 1.2), (0.01, 0, 0)), hr.Camera(32, 32, fov=20)
    with hr.Renderer([hr.Scene([behind]), hr.Scene([hr.Instance(ball)])], "cpu") as renderer:
        asset = renderer.add_asset(hr.Asset([hr.Link([hr.Instance(ball)])]))
        render = functools.partial(
            renderer.render, camera, pose, quality="photo", outputs="radiance"
        )
        noises = [
            np.std(render(seed=0, **where)["radiance"] - render(seed=1, **where)["radiance"])
            for where in (
                {"objects": hr.Objects(asset, [[[0, 0, 0, 1, 0, 0, 0]]])},
                {"scene_index": 1},
            )
        ]
    assert noises[0] < 2 * noises[1]


def hill(count=6000):
    points = np.random.default_rng(0).uniform(-10, 10, (count, 3))
    points[:, 2] = np.sin(points[:, 0] / 3)
    return points, np.where(points[:, 1:2] > 0, (200, 40, 90), (20, 160, 60))


def las(points, colors, compress=False, epsg=None, noise=0):
    header = laspy.LasHeader(point_format=2)
    header.offsets, header.scales = points.min(axis=0), [0.001] * 3
    if epsg:
        keys = np.array([1, 1, 0, 1, 3072, 0, 1, epsg], "<u2").tobytes()
        header.vlrs.append(laspy.VLR("LASF_Projection", 34735, record_data=keys))
    data = laspy.LasData(header)
    (data.x, data.y, data.z), (data.red, data.green, data.blue) = points.T, colors.T
    data.classification = 7 * (np.arange(len(points)) < noise)
    data.write(file := io.BytesIO(), do_compress=compress)
    return file.getvalue()


def point_files():
    points, colors = hill()
    named = dict(zip(["x", "y", "z", "red", "green", "blue"], [*points.T, *colors.T], strict=True))
    return {
        "a.ply": ply_of(named),
        "a.las": las(points, colors),
        "a.LAZ": las(points, 257 * colors, True),
    }


@pytest.mark.parametrize("name", point_files())
def test_a_point_cloud_is_a_closed_surface_in_its_own_colours(tmp_path, name):
    (tmp_path / name).write_bytes(point_files()[name])
    scene, camera = hr.load_scene(tmp_path / name), hr.Camera(200, 200, fov=60)
    down = np.array([0, 0, 15, 0.5**0.5, 0, 0.5**0.5, 0])
    with hr.Renderer(scene, "cpu") as renderer:
        frames = renderer.render(camera, down, outputs=("rgb", "depth"))
    rays, depth = camera.rays(), frames["depth"][0]
    x = depth * rays[..., 2] / rays[..., 0]
    assert np.quantile(abs(15 - depth - np.sin(x / 3)), 0.999) < 0.04  # points are 26 cm apart
    np.testing.assert_allclose(np.median(frames["rgb"][0, :, :90], (0, 1)), (200, 40, 90), atol=2)
    np.testing.assert_allclose(np.median(frames["rgb"][0, :, 110:], (0, 1)), (20, 160, 60), atol=2)


def test_a_survey_s_gaps_are_filled_under_their_own_id_and_its_mast_is_solid(tmp_path):
    points = np.random.default_rng(0).uniform(-20, 20, (20_000, 3))
    points[:, 2] = 0.05 * points[:, 0]
    mast = np.linspace((10, 10, 0), (10, 10, 20), 90) + np.resize(0.2 * np.eye(3), (90, 3))
    points = np.vstack([points[np.hypot(*points.T[:2]) > 5], mast])
    (tmp_path / "a.las").write_bytes(las(points, np.full(points.shape, 120)))
    scene = hr.load_scene(tmp_path / "a.las")
    assert scene.instance_names == ("a", "Filled gaps")
    with hr.Renderer(scene, "cpu") as renderer:
        pose, outputs = hr.look_at((0, -0.01, 40), (0, 0, 0)), ("rgb", "depth", "instance")
        frames = renderer.render(hr.Camera(65, 65, fov=25), pose, outputs=outputs)
        beside_mast, over_gap = renderer.clearance([[10, 11, 18], [0, 0, 1]])
    assert 0 < beside_mast < 1
    assert over_gap == pytest.approx(1, abs=0.2)
    assert frames["instance"][0, [32, 0], [32, 0]].tolist() == [1, 0]
    np.testing.assert_allclose(frames["depth"], 40, atol=0.6)
    np.testing.assert_allclose(frames["rgb"], 120, atol=6)


def test_a_survey_in_feet_comes_in_metres_about_its_origin(tmp_path):
    points, colors = hill()
    place, foot = np.array([6_500_000, 1_850_000, 300]), 1200 / 3937
    (tmp_path / "a.las").write_bytes(las(points / foot + place, colors, epsg=2229, noise=5))
    scene = hr.load_scene(tmp_path / "a.las")
    assert (scene.crs, scene.skipped) == ("EPSG:2229", {"points marked as noise or withheld": 5})
    offset = (place - scene.origin * (1, 1, 1 / foot)) * foot
    np.testing.assert_allclose(scene.instances[0].splats.positions, points[5:] + offset, atol=2e-3)


@pytest.mark.parametrize("name", point_files())
def test_a_cut_point_cloud_is_refused(tmp_path, name):
    (tmp_path / name).write_bytes(point_files()[name][:-5200])
    with pytest.raises(hr.SceneError, match=name):
        hr.load_scene(tmp_path / name)


def cli(*words):
    result = CliRunner().invoke(app, list(map(str, words)), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result


def test_info_fly_datasets_and_environments_take_a_scan(room_file, room, tmp_path):
    report = json.loads(cli("info", room_file, "--up", "z", "--json").stdout)
    assert (report["splats"], report["triangles"], report["up"]) == (room.splats, 0, "z")
    assert "--up z" in cli("info", room_file, "--up", "-y").stdout
    cli("convert", room_file, "--up", "z", "-o", tmp_path / "room.glb")
    cli("fly", tmp_path / "room.glb", "--seconds", "1", "--size", "64x48", "-o", tmp_path / "a.mp4")
    options = "--frames", "3", "--size", "32x24", "--up", "z", "--crop", "-1,-1,-1,7,6,4"
    for form in ("webdataset", "coco"):
        cli("dataset", "generate", room_file, *options, "--format", form, "-o", tmp_path / form)
        cli("dataset", "check", tmp_path / form)
    options = "--episodes", "2", "--no-video", "--json"
    report = json.loads(
        cli("eval", "moving-gate", "--scenes", tmp_path / "room.glb", *options).stdout
    )
    assert report["episodes"] == 2


@needs_shared_data
def test_a_real_capture_is_what_the_rasteriser_makes_of_it():
    scene = hr.load_scene(SHARED_DATA / "splats/leica/leica-sofort-top8192.ply")
    (item,), camera = scene.instances, hr.Camera(64, 64)
    middle = scene.bounds.mean(axis=0)
    pose = hr.look_at(
        middle + np.ptp(scene.bounds, axis=0).max() * np.array([0.6, 0.5, 0.3]), middle
    )
    with hr.Renderer(scene, "cpu") as renderer:
        rgb = renderer.render(camera, pose)["rgb"][0]
    assert rgb.mean() > 10
    assert psnr(rgb, rasterised(item.splats, camera, pose, item.transform)[0]) > 50


@needs_shared_data
def test_a_surveyed_beach_has_no_holes_from_40_m():
    scene = hr.load_scene(SHARED_DATA / "outdoors/brighton_beach.laz")
    places = hr.sample_free_space(scene, 40, altitude=40)
    places = places[np.argsort(np.linalg.norm(places[:, :2], axis=1))[:8]]
    poses = np.column_stack([places, np.tile([0.5**0.5, 0, 0.5**0.5, 0], (8, 1))])
    with hr.Renderer(scene, "cpu") as renderer:
        depth = renderer.render(hr.Camera(320, 240, fov=45), poses, outputs="depth")["depth"]
    for ground in np.isfinite(depth):  # some views take in the edge of the survey
        assert ground.mean() > 0.9
        np.testing.assert_array_equal(ndimage.binary_fill_holes(ground), ground)
    assert np.median(depth) == pytest.approx(40, abs=3)

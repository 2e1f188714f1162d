"""What we write, read as the tools that it is meant for read it."""

import dataclasses
import json
import shutil
from pathlib import Path

import cv2
import numpy as np
import pykitti
import pytest
import trimesh
from evo.tools import file_interface
from PIL import Image
from pycocotools.coco import COCO
from scipy.spatial.transform import Rotation

import hyperray as hr
from hyperray.datasets import Dataset, check
from tests.datasets.helpers import (
    OPTICAL,
    STEREO,
    distance_to_surfaces,
    flat,
    make,
    matrix,
    pixel_grid,
    projected,
    unprojected,
)


def unchanged(path):
    return cv2.imread(str(path), cv2.IMREAD_UNCHANGED)


def turned(place, degrees):
    return (*place, *Rotation.from_euler("xyz", degrees, degrees=True).as_quat(scalar_first=True))


def pair(right_pose, left=None, right=None, time_shift=0.0):
    left, right = left or hr.Camera(64, 48), right or hr.Camera(64, 48)
    right = hr.RigCamera(right, right_pose, rate=10, time_shift=time_shift)
    return hr.Rig({"left": hr.RigCamera(left, rate=10), "right": right})


ALIGNED = pair((0, -0.2, 0, 1, 0, 0, 0))
CROOKED = pair(
    turned((0.02, -0.2, 0.015), (3, -2, 4)),
    hr.Camera.pinhole(64, 48, (41, 42, 30.2, 24.9), (-0.25, 0.06, 0.002, -0.001)),
    hr.Camera.pinhole(60, 50, (45, 44, 31.7, 22.3), (-0.2, 0.03, 0, 0.001)),
    time_shift=0.04,
)


def poster():
    """A wall at x = 3, whose texture is smooth enough to match to a fraction of a pixel."""
    noise = cv2.GaussianBlur(np.random.default_rng(0).normal(size=(256, 256)), (0, 0), 2.5)
    texture = hr.Texture(np.dstack([(128 + 400 * noise).clip(0, 255).astype(np.uint8)] * 3))
    corners = [(3, 6, -6), (3, -6, -6), (3, -6, 6), (3, 6, 6)]
    material = hr.Material((1, 1, 1), color_texture=texture, unlit=True)
    uvs = [(0, 1), (1, 1), (1, 0), (0, 0)]
    return hr.Scene([hr.Instance(hr.Mesh(corners, [(0, 1, 2), (0, 2, 3)], material, uvs=uvs))])


@pytest.mark.parametrize("rig", [ALIGNED, CROOKED], ids=["aligned", "crooked"])
def test_pykitti_reads_a_stereo_set_whose_rows_are_rectified(tmp_path, rig):
    climb = hr.Trace([(0, 0, 0, 1, 0, 0, 0), (0.1, 0, 0.6, 1, 0, 0, 0)], [0, 300_000_000])
    make(tmp_path, poster(), format="kitti", rig=rig, trace=climb, frames=3, antialias=4)
    data = pykitti.odometry(str(tmp_path), "00")
    assert [time.total_seconds() for time in data.timestamps] == [0, 0.1, 0.2]
    baseline = np.linalg.norm(rig["right"].pose[:3])
    assert (data.calib.b_gray, data.calib.b_rgb) == pytest.approx((baseline, baseline))
    np.testing.assert_array_equal(data.calib.K_cam2, data.calib.K_cam3)
    np.testing.assert_allclose(data.calib.P_rect_30[1:, 3], 0, atol=1e-9)
    corners = pixel_grid(np.empty((48, 64)))[14:36:7, 18:50:7].reshape(-1, 2)
    for frame in range(3):
        left, right = map(np.array, data.get_gray(frame))
        assert np.array(data.get_rgb(frame)).shape == (2, 48, 64, 3)
        found, tracked, _ = cv2.calcOpticalFlowPyrLK(left, right, np.float32(corners), None)
        assert tracked.all()
        disparities, rows = (corners - found).T
        assert abs(rows).max() < 0.1
        depth = unchanged(tmp_path / f"depth/{frame:06d}.png")[*corners.T[::-1]] / 256
        assert abs(disparities - data.calib.K_cam2[0, 0] * baseline / depth).max() < 0.15
    assert check(tmp_path)["problems"] == []


def test_kitti_s_poses_and_tr_place_each_sequence_s_depth_on_the_scene(tmp_path):
    make(tmp_path, [flat(0), flat(1)], format="kitti", rig=CROOKED, frames=4)
    moved = shutil.move(tmp_path / "train", tmp_path / "elsewhere/train")
    for name in ("sequences", "poses"):
        shutil.move(tmp_path / name, tmp_path / "elsewhere")
    data = pykitti.odometry(str(tmp_path / "elsewhere"), "01")
    assert Path(data.cam3_files[1]).samefile(moved / "000001/image_3/000001.png")
    assert list(map(len, (data.cam0_files, data.cam1_files, data.poses))) == [2, 2, 2]
    labels = map(json.loads, (tmp_path / "labels/train-000000.jsonl").read_text().splitlines())
    body = matrix(list(labels)[2]["state"][:7])
    body[:3, :3] = body[:3, :3] @ OPTICAL.T
    left = body @ np.linalg.inv(data.calib.T_cam0_velo) @ data.poses[1]
    right = left @ data.calib.T_cam2_velo @ np.linalg.inv(data.calib.T_cam3_velo)
    for name, pose in (("depth", left), ("depth_3", right)):
        depth = unchanged(moved / f"000001/{name}/000001.png") / 256
        assert distance_to_surfaces(unprojected(depth, data.calib.K_cam2, pose)).max() < 0.003


def test_a_lone_camera_is_undistorted_and_stands_for_all_of_kitti_s(tmp_path):
    make(tmp_path, format="kitti", camera=CROOKED["left"].camera, frames=2)
    data = pykitti.odometry(str(tmp_path), "00")
    assert (data.calib.b_rgb, len(data.cam0_files), len(data.cam3_files)) == (0, 2, 0)
    sample = Dataset(tmp_path)[0]
    points = unprojected(sample["depth"], data.calib.K_cam0, matrix(sample["pose"]))
    assert distance_to_surfaces(points).max() < 0.003


@pytest.mark.parametrize("rig", [ALIGNED, CROOKED], ids=["aligned", "crooked"])
def test_only_a_rig_that_needs_it_differs_from_the_raw_one(tmp_path, rig):
    usual, raw = (
        Dataset(make(tmp_path / str(raw), format="kitti", rig=rig, frames=1, raw=raw))
        for raw in (False, True)
    )
    assert (usual.manifest["cameras"] == raw.manifest["cameras"]) == (rig is ALIGNED)
    right = raw.manifest["cameras"]["right"]
    assert right["distortion"] == list(rig["right"].camera.distortion)
    assert (right["mount"], right["time_shift"]) == (
        rig["right"].pose.tolist(),
        rig["right"].time_shift,
    )


@pytest.mark.parametrize(
    "pose",
    [
        (0, 0.2, 0, 1, 0, 0, 0),
        (0, 0, -0.2, 1, 0, 0, 0),
        (0, -0.2, 0, 0, 0, 0, 1),
        (0, 0, 0, 1, 0, 0, 0),
    ],
    ids=["swapped", "stacked", "backward", "coincident"],
)
def test_cameras_that_are_no_stereo_pair_stay_where_they_are_with_a_warning(tmp_path, pose):
    with pytest.warns(UserWarning, match="which left and right are not"):
        make(tmp_path, format="kitti", rig=pair(pose), frames=1)
    assert Dataset(tmp_path).manifest["cameras"]["right"]["mount"] == list(pose)


def test_kitti_s_links_are_checked_restored_and_copied_where_there_are_none(tmp_path, monkeypatch):
    link = make(tmp_path, format="kitti", frames=1) / "sequences/00/image_0"
    link.unlink()
    assert check(tmp_path)["problems"] == ["sequences/00/image_0 is missing"]

    def refuse(*_):
        raise PermissionError

    monkeypatch.setattr(Path, "symlink_to", refuse)
    make(tmp_path, format="kitti", frames=1)
    assert (link / "000000.png").read_bytes() == (tmp_path / "image_2/000000.png").read_bytes()
    assert check(tmp_path)["problems"] == []


def hovering(start, seconds):
    stamps = [round(time * 1e9) for time in (start, start + seconds)]
    return hr.Trace(hr.look_at([(6, 2, 1), (6.5, 2, 1)], (0, 2, 1)), stamps)


SLOW = hr.Rig({"cam": hr.RigCamera(hr.Camera(4, 4), rate=0.5)}, {"imu": hr.RigImu(rate=1)})


@pytest.mark.parametrize(
    ("keys", "start"),
    [
        ({"frames": 5}, 1),
        ({"frames": 6}, 10),
        ({"frames": 12, "seconds": 10}, 1),
        ({"frames": 3, "trace": hovering(97.25, 20)}, 100.25),
        ({"frames": 2, "trace": hovering(97.25, 20)}, 97.25),
        ({"frames": 50, "trace": hovering(0, 100)}, 100),
    ],
)
def test_euroc_s_names_are_its_stamps_and_sort_in_time(tmp_path, keys, start):
    make(tmp_path, format="euroc", rig=SLOW, outputs="depth", shard_size=50, **keys)
    folder = min(tmp_path.rglob("mav0"))
    lines = (folder / "cam0/stamps.txt").read_text().splitlines()
    stamps = [round((start + 2 * frame) * 1e9) for frame in range(len(lines))]
    assert len(lines) == (5 if "seconds" in keys else keys["frames"])
    assert lines == list(map(str, stamps))
    for kind in ("data", "depth"):
        assert sorted(path.stem for path in (folder / "cam0" / kind).iterdir()) == lines
    readings = np.loadtxt(folder / "imu0/data.csv", np.int64, delimiter=",", usecols=0)
    assert readings[0] == stamps[0]
    assert readings[-1] > stamps[-1]
    assert check(tmp_path)["problems"] == []


def test_a_delayed_clock_changes_nothing_else_and_raw_keeps_it(tmp_path):
    keys = {"format": "euroc", "rig": SLOW, "noise": True}
    usual, raw = (Dataset(make(tmp_path / str(raw), raw=raw, **keys)) for raw in (False, True))
    assert (raw[0]["stamp"], usual.manifest["clock_delay"]) == (10**9, 9 * 10**9)
    for ours, theirs in zip(usual, raw, strict=True):
        ours["stamp"] -= 9 * 10**9
        ours["imu"]["stamps"] -= 9 * 10**9
        np.testing.assert_equal(ours | {"files": None}, theirs | {"files": None})


def test_orb_slam3_is_not_given_a_frame_that_no_imu_reading_follows(tmp_path):
    make(tmp_path, format="euroc", trace=hovering(1, 0.5), frames=None, size=4)
    assert len(Dataset(tmp_path)) == 2
    assert (tmp_path / "mav0/cam0/stamps.txt").read_text() == "1000000000\n"


@pytest.mark.parametrize("raw", [False, True])
def test_euroc_s_frames_are_taken_at_their_stamps_unless_raw(tmp_path, raw):
    make(tmp_path, format="euroc", rig=CROOKED, outputs="range", frames=20, raw=raw, size=None)
    truth = tmp_path / "mav0/state_groundtruth_estimate0/data.csv"
    poses, right = (
        file_interface.read_euroc_csv_trajectory(truth).poses_se3,
        hr.load_rig(tmp_path)["cam1"],
    )
    assert right.time_shift == 0.04 * raw
    taken = matrix(Dataset(tmp_path)[15]["views"]["cam1"]["pose"])
    np.testing.assert_allclose(taken, poses[300 + 8 * raw] @ matrix(right.pose), atol=1e-7)
    assert right.camera.distortion == CROOKED["right"].camera.distortion


@pytest.mark.parametrize("format", ["euroc", "webdataset"])
def test_grey_images_have_one_channel_of_luma(tmp_path, format):
    colour = Dataset(make(tmp_path / "a", "builtin:20_objects", format=format, frames=1))[0]["rgb"]
    grey = Dataset(make(tmp_path / "b", "builtin:20_objects", format=format, frames=1, grey=True))
    luma = np.array(Image.fromarray(colour).convert("L"), int)
    assert abs(luma - colour[..., 2]).max() > 10  # Basalt would take the blue
    assert abs(grey[0]["rgb"] - luma[..., None]).max() <= 1
    if format == "euroc":
        assert unchanged(tmp_path / "b/mav0/cam0/data/1000000000.png").shape == (36, 48)
    assert check(tmp_path / "b")["problems"] == []


def as_ultralytics_reads(folder):
    """The class names of each split's boxes. It takes every JSON file, and subtracts 1 from ids."""
    found = {}
    for path in (folder / "annotations").glob("*.json"):
        coco, split = COCO(path), path.stem.removeprefix("instances_")
        names = [category["name"] for category in coco.dataset["categories"]]
        assert list(coco.cats) == list(range(1, len(names) + 1))
        assert all(
            (folder / "images" / split / i["file_name"]).is_file() for i in coco.imgs.values()
        )
        found[split] = [names[item["category_id"] - 1] for item in coco.anns.values()]
    return found


def test_detectors_get_classes_from_1_and_no_background(tmp_path):
    rules = {"crate": "box", "*": "unknown"}
    scenes = [hr.remap_classes(flat(number), rules) for number in range(3)]
    samples = Dataset(make(tmp_path, scenes, format="coco", frames=60, shard_size=60, size=16))
    expected = {"train": [], "val": [], "test": []}
    for sample in samples:
        expected[sample["split"]] += [o["class"] for o in sample["objects"] if o["class_id"]]
    assert expected["train"]
    assert as_ultralytics_reads(tmp_path) == expected
    assert 0 in COCO(tmp_path / "annotations.json").catToImgs
    assert check(tmp_path)["problems"] == []


@pytest.mark.parametrize(("class_id", "name"), [(0, "unknown"), (3_000_000_000, "crate")])
def test_a_lone_class_is_the_first_whatever_its_id(tmp_path, class_id, name):
    crate = dataclasses.replace(flat().instances[-1], class_id=class_id)
    make(tmp_path, hr.Scene([crate], classes={class_id: name}), format="coco", frames=2)
    assert as_ultralytics_reads(tmp_path) == {"train": [name] * 2}


def as_nerfstudio_reads(folder):
    """Each frame, with the points at which its depth loss ends the rays."""
    scene = json.loads((folder / "transforms.json").read_text())
    for frame in (scene | frame for frame in scene["frames"]):
        path = folder / frame["depth_file_path"]
        depth = (np.load(path) if path.suffix == ".npy" else unchanged(path)) / 1000
        u, v = np.moveaxis(pixel_grid(depth) + 0.5, 2, 0)
        x, y = (u - frame["cx"]) / frame["fl_x"], (frame["cy"] - v) / frame["fl_y"]
        angle, turn, rise = np.hypot(x, y), np.pi * x, np.pi * y
        rays = {
            "OPENCV": (x, y, -np.ones_like(x)),
            "OPENCV_FISHEYE": (
                x * np.sinc(angle / np.pi),
                y * np.sinc(angle / np.pi),
                -np.cos(angle),
            ),
            "EQUIRECTANGULAR": (
                np.sin(turn) * np.cos(rise),
                np.sin(rise),
                -np.cos(turn) * np.cos(rise),
            ),
        }[frame["camera_model"]]
        local = np.dstack([*(part * depth for part in rays), np.ones_like(depth)])
        yield frame, (local @ np.transpose(frame["transform_matrix"]))[..., :3], depth > 0


@pytest.mark.parametrize("keys", [{"lens": "equirectangular"}, {"lens": "fisheye", "fov": 220}])
def test_nerfstudio_s_depth_loss_ends_a_wide_lens_s_rays_on_the_scene(tmp_path, keys):
    make(tmp_path, format="nerfstudio", frames=2, **keys)
    for frame, points, known in as_nerfstudio_reads(tmp_path):
        assert distance_to_surfaces(points[known]).max() < 0.0006
        if "fov" in keys:
            circle = np.linalg.norm(pixel_grid(known) - (23.5, 17.5), axis=2) <= 24
            np.testing.assert_array_equal(unchanged(tmp_path / frame["mask_path"]), 255 * circle)
            np.testing.assert_array_equal(known, circle)
        else:
            assert known.all()
            assert "mask_path" not in frame
    assert (tmp_path / "depth/000000001.png").is_file()
    assert check(tmp_path)["problems"] == []


def aerial(folder, height, **keys):
    places = np.array([(0, 0, height), (5, 0, height)])
    flight = hr.Trace(hr.look_at(places, places * (1, 1, 0) + (1, 0, 0)))
    ground = hr.Scene([hr.Instance(hr.shapes.plane(4000))])
    with pytest.warns(UserWarning, match="2 of 2 frames see past (65.53|256) m"):
        return make(folder, ground, trace=flight, frames=2, **keys)


def test_nerfstudio_gets_depth_past_what_a_png_holds(tmp_path):
    for _, points, known in as_nerfstudio_reads(aerial(tmp_path, 120, format="nerfstudio")):
        assert known.all()
        assert abs(points[..., 2]).max() < 0.001
    assert Dataset(tmp_path)[0]["depth"][18, 24] == pytest.approx(120, abs=0.1)
    assert check(tmp_path)["problems"] == []


def test_a_set_whose_depth_is_all_out_of_reach_is_not_sound(tmp_path, monkeypatch):
    aerial(tmp_path / "kitti", 300, format="kitti", outputs="depth")
    monkeypatch.setattr("hyperray.datasets.rendering.job.GENERATOR_REVISION", 1)
    aerial(tmp_path / "first", 120, format="nerfstudio")
    for name, reach in (("kitti", 256), ("first", 65.53)):
        (problem,) = check(tmp_path / name)["problems"]
        assert problem.endswith(f"most of its depth is 0, since PNGs hold none past {reach} m")


def test_splats_start_from_coloured_points_on_the_scene(tmp_path):
    make(tmp_path, [flat(0), flat(1)], format="nerfstudio", rig=STEREO, outputs="rgb", frames=4)
    folder = tmp_path / "train/000001"
    scene = json.loads((folder / "transforms.json").read_text())
    cloud = trimesh.load(folder / scene["ply_file_path"])
    assert cloud.vertices.shape == (4000, 3)
    assert distance_to_surfaces(cloud.vertices).max() < 2e-4
    sample = Dataset(tmp_path)[2]
    pixels = projected(cloud.vertices[:1000], sample["K"], matrix(sample["pose"])).round()
    np.testing.assert_array_equal(
        cloud.colors[:1000, :3], sample["rgb"][*pixels.astype(int).T[::-1]]
    )
    assert check(tmp_path)["problems"] == []

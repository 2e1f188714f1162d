"""YOLO, BOP, COLMAP and ROS 2 bags, read by other people's code or from their specifications."""

import collections
import json
import platform

import cv2
import numpy as np
import pytest
import trimesh
import yaml
from mcap.reader import make_reader
from mcap_ros2.decoder import DecoderFactory
from PIL import Image
from pycocotools import mask as masks
from pycocotools.coco import COCO
from scipy import ndimage
from scipy.spatial.transform import Rotation
from typer.testing import CliRunner

import hyperray as hr
from hyperray import datasets
from hyperray.cli.main import app
from hyperray.datasets.formats.yolo import polygon
from tests.datasets.helpers import (
    STEREO,
    checksums,
    distance_to_surfaces,
    flat,
    make,
    matrix,
    pixel_grid,
)
from tests.datasets.test_objects import SIDES, entry
from tests.shared_data import ABSENT

RECIPES = {
    "yolo": {"objects": [entry()], "jpeg": True},
    "bop": {"objects": [entry()], "rig": STEREO},
    "colmap": {},
    "mcap": {"objects": [entry(speed=1)], "outputs": "rgb,depth"},
}


def encloses(corners, points):
    return np.array(
        [cv2.pointPolygonTest(corners.astype("f4"), point, False) > 0 for point in points.tolist()]
    )


@pytest.mark.parametrize("seed", range(6))
def test_a_polygon_holds_just_its_mask_s_pixels_with_pieces_and_holes(seed):
    mask = (
        ndimage.gaussian_filter(np.random.default_rng(seed).normal(size=(24, 30)), 1 + seed % 2) > 0
    )
    # Off the centres, through which a bridge may pass.
    points = pixel_grid(mask).reshape(-1, 2) + np.array([0.513, 0.507])
    np.testing.assert_array_equal(encloses(polygon(mask), points), mask.ravel())


def test_yolo_has_a_box_and_a_polygon_for_each_target(tmp_path):
    odd = 'no: "2" #x'
    tables = [entry(), entry(**{"class": odd, "flying": 1})]
    make(
        tmp_path,
        [flat(0), flat(1), flat(2)],
        format="yolo",
        objects=tables,
        frames=20,
        outputs="rgb,instance",
    )
    data = yaml.safe_load((tmp_path / "data.yaml").read_text())
    assert data == {"names": {0: "brick", 1: odd}} | {
        s: f"images/{s}" for s in ("train", "val", "test")
    }
    listed = (tmp_path / "segment/train.txt").read_text().split()
    for name, sample in zip(listed, datasets.Dataset(tmp_path, "train"), strict=True):
        assert np.array_equal(Image.open(tmp_path / "segment" / name), sample["rgb"])
        label = name.replace("/images/", "/labels/").replace(".png", ".txt")
        boxes, outlines = (
            (tmp_path / part / label).read_text().splitlines() for part in ("", "segment")
        )
        for item, box, outline in zip(sample["objects"], boxes, outlines, strict=True):
            mask = sample["instance"] == item["instance"]
            pixels, (number, *shares) = pixel_grid(mask)[mask], map(float, box.split())
            assert data["names"][number] == item["class"]
            expected = [
                *(pixels.min(axis=0) + pixels.max(axis=0) + 1) / 2,
                *np.ptp(pixels, axis=0) + 1,
            ]
            np.testing.assert_allclose(np.multiply(shares, (48, 36) * 2), expected, atol=1e-3)
            corners = np.array(outline.split()[1:], float).reshape(-1, 2) * (48, 36)
            inside = encloses(corners, pixel_grid(mask).reshape(-1, 2) + np.array([0.513, 0.507]))
            np.testing.assert_array_equal(inside, mask.ravel())


def test_the_bundled_map_gives_coco_s_eighty_classes_in_their_order(tmp_path):
    make(tmp_path / "yolo", "house-v2:0", format="yolo", load={"remap": "COCO"}, frames=12)
    names = yaml.safe_load((tmp_path / "yolo/data.yaml").read_text())["names"]
    assert [names[n] for n in (0, 11, 39, 56, 62, 79)] == [
        "person",
        "stop sign",
        "bottle",
        "chair",
        "tv",
        "toothbrush",
    ]
    assert len(names) == 80
    house, mapped = hr.load_scene("house-v2:0"), hr.load_scene("house-v2:0", remap="coco")
    pairs = {
        house.classes[a.class_id]: b.class_id
        for a, b in zip(house.instances, mapped.instances, strict=True)
    }
    assert [pairs[name] for name in ("Wall", "Sofa", "Fridge", "Bed", "Toilet")] == [
        0,
        63,
        82,
        65,
        70,
    ]


def test_the_command_line_takes_cocos_classes_by_name(tmp_path):
    command = "dataset generate builtin:room --remap coco --format yolo --size 32 --frames 1 -o"
    assert CliRunner().invoke(app, [*command.split(), str(tmp_path)]).exit_code == 0
    names = yaml.safe_load((tmp_path / "data.yaml").read_text())["names"]
    assert (len(names), names[56]) == (80, "chair")


def test_coco_has_only_what_is_kept_with_keypoints(tmp_path):
    table = entry(keypoints=[(1.2, -2, 0.5), (0.8, -2, 0.5)])
    make(tmp_path, format="coco", objects=[table], keep=["crate", "brick"], frames=12)
    coco = COCO(str(tmp_path / "annotations/instances_train.json"))
    assert {n: category["name"] for n, category in coco.cats.items()} == {1: "crate", 2: "brick"}
    for item in coco.anns.values():
        assert masks.area(item["segmentation"]) == item["area"]
        assert len(item["keypoints"]) == (6 if item["category_id"] == 2 else 27)
    # Opposite faces of a box are never both seen.
    states = [item["keypoints"][2::3] for item in coco.anns.values() if item["category_id"] == 2]
    assert [2, 2] not in states
    assert [1, 2] in states or [2, 1] in states


def test_bop_poses_put_the_model_on_its_mask_and_its_depth(tmp_path):
    make(tmp_path, format="bop", objects=[entry(count=2, size=0.3)], frames=10, size="96x72")
    model = trimesh.load(tmp_path / "models/obj_000001.ply", process=False)
    facts = json.loads((tmp_path / "models/models_info.json").read_text())["1"]
    np.testing.assert_allclose(model.bounds, [-375 * SIDES, 375 * SIDES], atol=1e-3)
    assert facts["diameter"] == pytest.approx(750 * np.linalg.norm(SIDES))
    assert [facts[f"size_{axis}"] for axis in "xyz"] == pytest.approx(750 * SIDES)
    scene, tested = tmp_path / "train/000000", 0
    cameras, poses, infos = (
        json.loads((scene / f"scene_{n}.json").read_text()) for n in ("camera", "gt", "gt_info")
    )
    for image, camera in cameras.items():
        K, depth = (
            np.reshape(camera["cam_K"], (3, 3)),
            np.array(Image.open(scene / f"depth/{int(image):06d}.png")),
        )
        for number, (pose, info) in enumerate(zip(poses[image], infos[image], strict=True)):
            whole, seen = (
                np.array(Image.open(scene / f"{n}/{int(image):06d}_{number:06d}.png")) > 0
                for n in ("mask", "mask_visib")
            )
            turn, shift = np.reshape(pose["cam_R_m2c"], (3, 3)), pose["cam_t_m2c"]
            pixels = (model.vertices @ turn.T + shift) @ K.T
            hull = cv2.convexHull((pixels[:, :2] / pixels[:, 2:]).astype("f4"))
            inside = np.array(
                [
                    cv2.pointPolygonTest(hull, p, True)
                    for p in pixel_grid(whole).reshape(-1, 2).tolist()
                ]
            )
            assert abs(inside[(inside > 0) != whole.ravel()]).max(initial=0) < 0.01
            rays = (
                np.column_stack([pixel_grid(seen)[seen], np.ones(seen.sum())]) @ np.linalg.inv(K).T
            )
            local = (rays * depth[seen, None] * camera["depth_scale"] - shift) @ turn
            np.testing.assert_allclose((abs(local) - 375 * SIDES).max(axis=1), 0, atol=1)
            assert info["px_count_visib"] == seen.sum() <= whole.sum() <= info["px_count_all"]
            tested += 1
    assert tested >= 12


@pytest.mark.skipif(
    platform.machine() == "aarch64", reason=f"{ABSENT}pycolmap has no wheel for Linux on Arm"
)
@pytest.mark.parametrize(
    "camera",
    [
        hr.Camera.pinhole(48, 36, (40, 42, 22.5, 18.2)),
        hr.Camera.pinhole(48, 36, (40, 42, 22.5, 18.2), (-0.1, 0.02, 0.001, 0.002)),
        hr.Camera.pinhole(48, 36, (40, 42, 22.5, 18.2), (-0.1, 0.02, 0, 0, 0.01)),
        hr.Camera.fisheye(48, 36, (25, 25, 23, 17), (0.02, 0.01, 0, 0)),
    ],
)
def test_colmap_reads_its_model_and_its_points_lie_on_the_surfaces(tmp_path, camera):
    import pycolmap

    model = pycolmap.Reconstruction(make(tmp_path, format="colmap", camera=camera) / "sparse/0")
    model.update_point_3d_errors()
    assert model.compute_mean_reprojection_error() < 0.01
    assert distance_to_surfaces(np.array([p.xyz for p in model.points3D.values()])).max() < 1e-3
    assert model.num_points3D() > 3000
    for number, sample in enumerate(datasets.Dataset(tmp_path), 1):
        image = model.image(number)
        assert np.array_equal(Image.open(tmp_path / "images" / image.name), sample["rgb"])
        np.testing.assert_allclose(
            image.cam_from_world().inverse().matrix(), matrix(sample["pose"])[:3], atol=1e-9
        )
        point = image.points2D[0]
        column, row = point.xy.astype(int)
        assert model.point3D(point.point3D_id).color.tolist() == sample["rgb"][row, column].tolist()


def topics_of(folder):
    topics = collections.defaultdict(list)
    with (folder / "bag/bag.mcap").open("rb") as file:
        for _, channel, record, message in make_reader(
            file, decoder_factories=[DecoderFactory()]
        ).iter_decoded_messages():
            topics[channel.topic].append((record.log_time, message))
    return topics


def xyz(vector):
    return [vector.x, vector.y, vector.z]


def matrix_of(place, turn):
    result = np.eye(4)
    result[:3, :3], result[:3, 3] = Rotation.from_quat([*xyz(turn), turn.w]).as_matrix(), xyz(place)
    return result


def test_a_bag_has_the_images_the_imu_and_transforms_that_lead_to_each_camera(tmp_path):
    make(tmp_path, format="mcap", rig=STEREO, outputs="rgb,depth", noise=True)
    topics, samples = topics_of(tmp_path), list(datasets.Dataset(tmp_path))
    listed = yaml.safe_load((tmp_path / "bag/metadata.yaml").read_text())[
        "rosbag2_bagfile_information"
    ]
    counts = {
        t["topic_metadata"]["name"]: t["message_count"] for t in listed["topics_with_message_count"]
    }
    assert counts == {name: len(messages) for name, messages in topics.items()}
    as_matrix = lambda each: matrix_of(each.transform.translation, each.transform.rotation)  # noqa: E731
    mounts = {
        each.child_frame_id: as_matrix(each) for each in topics["/tf_static"][0][1].transforms
    }
    bodies = {stamp: as_matrix(message.transforms[0]) for stamp, message in topics["/tf"]}
    for number, sample in enumerate(samples):
        for name, own in (("cam0", sample), ("cam1", sample["views"]["cam1"])):
            (stamp, image), (_, depth), (_, info) = (
                topics[f"/{name}/{t}"][number] for t in ("image_raw", "depth", "camera_info")
            )
            assert (
                stamp
                == sample["stamp"]
                == image.header.stamp.sec * 10**9 + image.header.stamp.nanosec
            )
            assert (image.encoding, depth.encoding, image.step) == (
                "rgb8",
                "32FC1",
                3 * own["width"],
            )
            assert (bytes(image.data), bytes(depth.data)) == (
                own["rgb"].tobytes(),
                own["depth"].tobytes(),
            )
            assert list(info.k) == own["K"].ravel().tolist()
            np.testing.assert_allclose(
                bodies[stamp] @ mounts[image.header.frame_id], matrix(own["pose"]), atol=1e-7
            )
    readings = [xyz(m.linear_acceleration) + xyz(m.angular_velocity) for _, m in topics["/imu0"]]
    np.testing.assert_array_equal(
        readings, np.vstack([sample["imu"]["readings"] for sample in samples])
    )
    truth = [
        matrix_of(m.pose.pose.position, m.pose.pose.orientation) for _, m in topics["/ground_truth"]
    ]
    np.testing.assert_allclose(truth, np.array(list(bodies.values())) @ mounts["imu0"], atol=1e-7)
    step, twist = np.linalg.inv(truth[9]) @ truth[11], topics["/ground_truth"][10][1].twist.twist
    np.testing.assert_allclose(step[:3, 3] * 100, xyz(twist.linear), atol=0.01)
    np.testing.assert_allclose(
        Rotation.from_matrix(step[:3, :3]).as_rotvec() * 100, xyz(twist.angular), atol=0.01
    )


def test_a_bag_s_images_may_be_jpeg(tmp_path):
    make(tmp_path, format="mcap", jpeg=True)
    data = topics_of(tmp_path)["/cam0/image_raw/compressed"][0][1].data
    decoded = cv2.imdecode(np.frombuffer(data, np.uint8), cv2.IMREAD_COLOR_RGB)
    assert abs(decoded.astype(int) - datasets.Dataset(tmp_path)[0]["rgb"]).max() <= 2


@pytest.mark.parametrize("format", RECIPES)
def test_each_is_checked_previewed_and_mended(tmp_path, format):
    whole = checksums(make(tmp_path, format=format, **RECIPES[format]))
    assert datasets.check(tmp_path)["problems"] == []
    assert datasets.preview(tmp_path).std() > 10
    manifest = json.loads((tmp_path / "manifest.json").read_text())
    for path in (manifest["shards"][0]["path"], manifest["files"][-1]["path"]):
        (tmp_path / path).write_text("damaged")
        assert any(path in text for text in datasets.check(tmp_path)["problems"])
        assert checksums(make(tmp_path, format=format, **RECIPES[format])) == whole

"""Placed objects: where they come to be, how cameras are aimed at them, and their labels."""

import functools

import numpy as np
import pytest
from scipy.spatial.transform import Rotation

import hyperray as hr
from hyperray import datasets
from hyperray.datasets.placing.entries import checked_entries
from hyperray.datasets.placing.models import PlacedModel
from tests.datasets.helpers import checksums, flat, make, matrix, pixel_grid, projected, unprojected

SIDES = np.array([0.4, 0.25, 0.15])
OFFSET = np.array([1.0, -2.0, 0.5])  # its origin is not in its middle


@functools.cache
def brick():
    """Two nodes that together are one box."""
    half = hr.shapes.box(SIDES * (0.5, 1, 1), hr.Material((0.1, 0.8, 0.1)))
    return hr.Asset(
        [hr.Instance(half, OFFSET + np.array([x, 0, 0])) for x in (-0.1, 0.1)], name="brick"
    )


def entry(**keys):
    return {"model": brick(), **keys}


def turn_of(pose):
    return Rotation.from_quat(np.transpose(pose[3:]), scalar_first=True)


def points_in(item, count=9):
    """A lattice that fills an object's box."""
    lattice = np.stack(np.meshgrid(*[np.linspace(-0.5, 0.5, count)] * 3), -1).reshape(-1, 3)
    box = item["box3d"]
    return turn_of(box["pose"]).apply(lattice * box["size"]) + box["pose"][:3]


def bricks(sample):
    return [item for item in sample["objects"] if item["class"] == "brick"]


def generated(folder, **keys):
    samples = list(datasets.Dataset(make(folder, shard_size=250, **keys)))
    assert datasets.check(folder)["problems"] == []
    return samples


@pytest.fixture(scope="module")
def resting(tmp_path_factory):
    folder = tmp_path_factory.mktemp("resting")
    return generated(folder, objects=[entry(upright=0.3)], frames=256, size="96x72", empty=0.25)


def test_a_box_topples_onto_each_face_as_often_as_that_face_surrounds_its_middle():
    poses = PlacedModel(*checked_entries("objects", entry())).stable_poses
    a, b, c = SIDES / 2
    # The solid angle of a rectangle, from a point on its axis.
    face = lambda x, y, z: 4 * np.arctan(x * y / (z * np.sqrt(x * x + y * y + z * z)))  # noqa: E731
    expected = {0.15: 2 * face(a, b, c), 0.25: 2 * face(a, c, b), 0.4: 2 * face(b, c, a)}
    for height, angle in expected.items():
        found = sum(
            pose.chance for pose in poses if np.isclose(0.4 * pose.height, height, atol=1e-4)
        )
        assert found == pytest.approx(angle, rel=1e-3)
    np.testing.assert_allclose(poses[0].turn, (1, 0, 0, 0), atol=1e-6)


def test_a_tall_oblique_prism_does_not_stand_on_its_end():
    leaning = np.eye(4)
    leaning[0, 2] = 0.5
    prism = hr.Asset([hr.Instance(hr.shapes.box((0.1, 0.1, 1)), leaning)])
    assert max(pose.height for pose in PlacedModel(*checked_entries("", prism)).stable_poses) < 0.2


def test_a_flat_model_lies_flat():
    sheet = hr.Asset([hr.Mesh([(0, 0, 0), (0.3, 0, 0), (0, 0, 0.3)], [(0, 1, 2)])])
    assert PlacedModel(*checked_entries("", sheet)).stable_poses[0].height < 1e-3


def test_a_model_has_one_id_and_the_chosen_share_of_frames_is_empty(resting):
    counts = np.bincount([len(bricks(sample)) for sample in resting])
    assert len(counts) == 2
    assert 64 <= counts[0] <= 68
    assert {item["instance"] for sample in resting for item in bricks(sample)} == {
        len(flat().instances)
    }


def test_it_rests_on_a_face_and_cuts_through_nothing(resting):
    items = [item for sample in resting for item in bricks(sample)]
    points = np.array([points_in(item) for item in items])
    ups = np.array([abs(turn_of(item["pose"]).inv().apply((0, 0, 1))) for item in items])
    assert (ups.max(axis=1) > 0.9999).all()
    assert set(ups.argmax(axis=1)) == {0, 1, 2}
    bottoms = points[..., 2].min(axis=1)
    gaps = np.minimum(abs(bottoms), abs(bottoms - 0.6))  # the floor, or the crate
    assert (gaps < 0.002).mean() > 0.9
    for instance in flat().instances:  # all are boxes
        local = (points - instance.transform[:3, 3]) @ instance.transform[:3, :3]
        assert not (abs(local) < instance.meshes[0].vertices.max(axis=0)).all(axis=2).any()
    with hr.Renderer(flat(), "cpu") as renderer:
        assert renderer.clearance(points).min(axis=1).max() < 0.002


def test_targets_fall_all_over_the_frame_at_all_sizes_and_are_sometimes_hidden(resting):
    items = [item for sample in resting for item in bricks(sample)]
    boxes = np.array([item["whole_box"] for item in items])
    middles = (boxes[:, :2] + boxes[:, 2:] / 2) / (96, 72)
    assert np.histogram2d(*middles.clip(0, 1).T, 3, [(0, 1)] * 2)[0].min() >= 8
    assert np.histogram(boxes[:, 2:].max(axis=1), (0, 12, 24, 48, 999))[0].min() >= 15
    is_cut = (boxes[:, :2] < 0).any(axis=1) | (boxes[:, :2] + boxes[:, 2:] > (96, 72)).any(axis=1)
    is_partial = np.array([item["visible_share"] < 1 for item in items])
    assert is_cut.mean() > 0.1
    assert (is_partial & ~is_cut).any()
    assert (~is_partial).mean() > 0.3


def test_the_pose_whole_box_share_and_keypoints_are_those_of_a_box_in_analysis(resting):
    for sample in resting[:80]:
        for item in bricks(sample):
            middle = turn_of(item["pose"]).apply(OFFSET * item["scale"]) + item["pose"][:3]
            np.testing.assert_allclose(middle, item["box3d"]["pose"][:3], atol=1e-6)
            # Slabs, on a canvas of three images a side.
            camera, canvas = matrix(sample["pose"]), pixel_grid(np.zeros((216, 288))) - (96, 72)
            rays = np.dstack([canvas, np.ones((216, 288))]) @ np.linalg.inv(sample["K"]).T
            back = turn_of(item["pose"]).inv()
            start, ways = (
                back.apply(camera[:3, 3] - middle),
                rays @ (back.as_matrix() @ camera[:3, :3]).T,
            )
            near, far = np.sort([(sign * SIDES / 2 - start) / ways for sign in (-1, 1)], axis=0)
            hit = canvas[(near.max(axis=2) < far.min(axis=2)) & (far.min(axis=2) > 0)]
            assert abs(item["whole_area"] - len(hit)) <= 1
            assert item["whole_box"] == [*hit.min(axis=0), *np.ptp(hit, axis=0) + 1]
            visible = (sample["instance"] == item["instance"]).sum()
            assert item["visible_share"] == pytest.approx(visible / item["whole_area"], abs=1e-6)
            corners = points_in(item, 2)[[0, 1, 4, 5, 2, 3, 6, 7]]
            keypoints = np.array(item["keypoints"])
            seen = keypoints[:8, 2] > 0
            expected = projected(corners, sample["K"], camera)
            np.testing.assert_allclose(keypoints[:8, :2][seen], expected[seen], atol=1e-3)
            assert keypoints[8, 2] < 2  # its middle is inside it
            assert (keypoints[:, 2] == 2).sum() <= 7


def test_ranges_of_count_size_distance_and_tint_hold_and_objects_keep_apart(tmp_path):
    table = entry(count=[2, 3], size=[0.2, 0.3], distance=[1, 2], flying=True, tilt=20, tint=0.9)
    samples = generated(tmp_path, objects=[table], frames=64, empty=0, quality="low")
    counts, greens = [], []
    for sample in samples:
        items = bricks(sample) + sample["missed"]
        counts.append(len(items))
        boxes = np.array([item["box3d"]["pose"] for item in items])
        assert all(0.2 <= item["box3d"]["size"][0] <= 0.3 for item in items)
        distances = np.linalg.norm(boxes[:, :3] - sample["pose"][:3], axis=1)
        assert 1 - 1e-6 <= distances.min() <= distances.max() <= 2 + 1e-6
        assert turn_of(boxes.T).as_matrix()[:, 2, 2].min() >= np.cos(np.radians(20)) - 1e-6
        gaps = np.linalg.norm(boxes[:, None, :3] - boxes[:, :3], axis=2) + np.eye(len(items))
        assert gaps.min() > 0.24
        greens += [sample["rgb"][sample["instance"] == i["instance"]][0, 1] for i in bricks(sample)]
    assert set(counts) == {2, 3}
    assert np.ptp(greens) > 100


def test_distractors_are_drawn_but_not_labelled_for_a_detector(tmp_path):
    samples = generated(tmp_path, objects=[entry()], distractors=3, format="coco", frames=24)
    first = len(flat().instances)
    assert {item["class"] for sample in samples for item in sample["objects"]} == {"brick"}
    shown = [np.unique(sample["instance"][sample["instance"] >= first]).size for sample in samples]
    assert np.mean(shown) > 2


def test_an_implausible_size_is_scaled_and_the_card_says_so(tmp_path):
    ship = hr.Asset([hr.shapes.box((50, 10, 8))], name="ship")
    samples = generated(tmp_path, objects=ship, keep="SHIP ", empty=0)
    assert samples[0]["objects"][0]["box3d"]["size"] == pytest.approx([0.6, 0.12, 0.096])
    assert (
        "50 m long. That is implausible, so it is scaled to 0.6 m"
        in (tmp_path / "README.md").read_text()
    )


def test_a_drone_of_two_pixels_is_labelled_or_missed(tmp_path):
    table = {"model": "Crazyflie", "class": "drone", "distance": [2, 3]}
    samples = generated(tmp_path, objects=[table], keep="drone", frames=40, empty=0, min_area=2)
    assert all(len(sample["objects"]) + len(sample["missed"]) == 1 for sample in samples)
    missed = [item for sample in samples for item in sample["missed"]]
    assert {item["area"] for item in missed} == {0, 1}
    small = sum(item["reason"] == "small" for item in missed)
    assert small > 0.8 * len(missed)
    assert f"{small} objects" in (tmp_path / "README.md").read_text()


def test_a_scene_s_own_objects_get_their_whole_box_when_they_are_kept(tmp_path):
    samples = generated(tmp_path, keep="Crate", balance=True, frames=40, size="64x48")
    items = [(sample, item) for sample in samples for item in sample["objects"]]
    assert len(items) >= 38
    assert min(item["visible_share"] for _, item in items) < 0.9
    for sample, item in items:
        pixels = projected(points_in(item, 2), sample["K"], matrix(sample["pose"]))
        if abs(pixels - (32, 24)).max() < 60:
            x, y, width, height = item["whole_box"]
            ends = [(x - 0.5, y - 0.5), (x + width - 0.5, y + height - 0.5)]
            np.testing.assert_allclose(ends, [pixels.min(axis=0), pixels.max(axis=0)], atol=2.5)


def test_balance_shows_rare_classes_more_often(tmp_path):
    def rare_ones(**keys):
        samples = datasets.Dataset(
            make(tmp_path / str(keys), "house:3", frames=128, **keys), outputs=()
        )
        names = [
            name
            for each in samples
            for name in {i["class"] for i in each["objects"] if i["area"] > 8}
        ]
        return np.sort([names.count(name) for name in used])[: len(used) // 3].sum()

    house = hr.load_scene("house:3")
    used = {house.classes[instance.class_id] for instance in house.instances}
    assert rare_ones(balance=True) > 2 * rare_ones() + 10


@pytest.mark.parametrize("aim", [{}, {"objects": [entry()]}, {"balance": True}], ids=str)
def test_the_camera_keeps_to_its_ranges(tmp_path, aim):
    samples = generated(tmp_path, height="1.2,1.5", pitch=[-40, -30], roll=10, frames=30, **aim)
    poses = np.array([sample["pose"] for sample in samples])
    _, pitches, rolls = turn_of(poses.T).as_euler("ZYX", degrees=True).T
    assert 1.2 - 1e-4 <= poses[:, 2].min() < 1.35 < poses[:, 2].max() <= 1.5 + 1e-4
    assert 30 <= pitches.min() < 35 < pitches.max() <= 40
    np.testing.assert_allclose(rolls, 10)


def test_moving_objects_have_the_flow_of_their_motion(tmp_path):
    table = entry(speed=0.8, count=3, size=0.3)
    keys = {
        "seconds": 3,
        "fps": 10,
        "frames": 30,
        "outputs": "depth,instance,flow",
        "size": "64x48",
    }
    tested = 0
    for sample in generated(tmp_path, objects=[table], **keys):
        points = unprojected(sample["depth"], sample["K"], matrix(sample["pose"]))
        for item in bricks(sample):
            now, before, mask = (
                item["pose"],
                item["previous_pose"],
                sample["instance"] == item["instance"],
            )
            back = turn_of(before) * turn_of(now).inv()
            both = np.vstack([item["box3d"]["pose"][:3], points[mask]])
            moved = back.apply(both - now[:3]) + before[:3]
            assert np.linalg.norm(moved[0] - both[0]) == pytest.approx(0.08, rel=0.01)
            landed = projected(moved[1:], sample["K"], matrix(sample["previous_pose"]))
            np.testing.assert_allclose(
                landed - pixel_grid(mask)[mask], sample["flow"][mask], atol=0.02
            )
            tested += mask.sum()
    assert tested > 200


def test_shards_threads_and_files_do_not_change_the_frames(tmp_path):
    hr.save_scene(hr.Scene([hr.Instance(brick())]), tmp_path / "a=b.glb")
    (tmp_path / "recipe.toml").write_text('[[objects]]\nModel = "a=b.glb"\nCLASS = "Toy brick"\n')
    make(
        tmp_path / "flag", objects=f"{tmp_path / 'a=b.glb'}=Toy brick", format="yolo", shard_size=1
    )
    recipe = datasets.Recipe.from_file(tmp_path / "recipe.toml", scenes=flat())
    make(tmp_path / "table", recipe, format="yolo")
    flag, table = (checksums(tmp_path / name / "images") for name in ("flag", "table"))
    assert flag == table
    assert '0: "Toy brick"' in (tmp_path / "table/data.yaml").read_text()


@pytest.mark.parametrize("quality", ["low", "medium", "high"])
def test_lighting_varies_at_every_quality(tmp_path, quality):
    plain, varied = (
        np.array(
            [
                s["rgb"].mean()
                for s in generated(tmp_path / str(n), quality=quality, lighting=n, frames=12)
            ]
        )
        for n in (0, 1)
    )
    assert np.ptp(varied / plain) > 0.2


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"objects": hr.Asset([hr.Mesh([(0, 0, 0)] * 3, [(0, 1, 2)])])}, "has no triangles"),
        ({"objects": "absent.glb=thing"}, "absent.glb"),
        ({"keep": "wall,crat"}, "unknown class in keep 'crat'.*Did you mean 'crate'"),
        ({"objects": [entry(size=9)]}, "flat0 has no room for brick at a size of 9 m"),
        ({"objects": [entry(distance=50)]}, "no room"),
        ({"height": 7}, "no free space at a height of 7"),
        ({"objects": [entry(sise=1)]}, r"objects\[0\].*'sise'.*Did you mean 'size'"),
        ({"objects": [entry(count=[3, 1])]}, "count must be one number or a rising pair"),
        ({"objects": [entry(count=1.5)]}, "count"),
        ({"objects": [entry(count=101)]}, "count"),
        ({"objects": [{"class": "x"}]}, "needs a model"),
        ({"objects": "x500="}, "class must be a name"),
        ({"objects": [entry(speed=1, flying=False)]}, "only an object that flies"),
        ({"objects": [entry()], "format": "colmap"}, "takes no objects"),
        ({"objects": [entry(size=[0.2, 0.3])], "format": "bop"}, "one size for each model"),
        ({"format": "bop"}, "needs objects"),
        ({"empty": 0.5}, "needs objects"),
        ({"pitch": 0, "seconds": 1}, "pitch is for the mode views or pairs"),
    ],
)
def test_a_mistake_is_named_before_anything_is_written(tmp_path, keys, message):
    with pytest.raises(hr.HyperrayError, match=message):
        make(tmp_path / "data", **keys)
    assert not (tmp_path / "data").exists()


def test_a_later_scene_without_room_is_found_before_the_first_is_rendered(tmp_path):
    ball = hr.Scene([hr.Instance(hr.shapes.sphere(0.2))], name="ball")
    with pytest.raises(hr.SceneError, match="ball has no room"):
        make(tmp_path / "data", [flat(), ball], objects=[entry()], shard_size=1)
    assert not (tmp_path / "data").exists()


@pytest.mark.parametrize("mode", ["views", "pairs", "sequences"])
def test_a_count_of_zero_places_nothing(tmp_path, mode):
    samples = generated(tmp_path, objects=[entry(count=0)], mode=mode, frames=4)
    assert len(samples) == 4
    assert not any(map(bricks, samples))


def test_a_misspelled_drone_gets_the_choices(tmp_path):
    with pytest.raises(hr.InputError, match=r"unknown built-in drone 'x50'.*x500"):
        make(tmp_path, objects="x50=drone")


def test_resuming_with_another_table_names_the_key(tmp_path):
    make(tmp_path, objects=[entry()], frames=1)
    with pytest.raises(hr.InputError, match=r"objects\[0\].tint was 0.0 and is now 0.5"):
        make(tmp_path, objects=[entry(tint=0.5)], frames=1)


@pytest.mark.parametrize("keys", [{"objects": [entry()]}, {"keep": "crate", "balance": True}])
def test_a_lidars_keypoints_are_its_nearest_beams(tmp_path, keys):
    samples = generated(tmp_path, lens="lidar", size="256x64", outputs="range,instance", **keys)
    items = [item for sample in samples for item in sample["objects"] if "keypoints" in item]
    middles = [(item["keypoints"][-1], item["whole_box"]) for item in items]
    assert any(state for (*_, state), _ in middles)
    assert np.ptp([u for (u, _, state), _ in middles if state]) > 20  # not all dead ahead
    for (u, v, state), (x, y, width, height) in middles:
        assert not state or (x <= u < x + width and y <= v < y + height)

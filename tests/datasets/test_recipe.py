import collections
import re

import numpy as np
import pytest

import hyperray as hr
from hyperray.datasets import Dataset, Recipe, generate
from hyperray.datasets.rendering.job import Job
from hyperray.datasets.rendering.splits import split_scenes
from tests.datasets.helpers import STEREO, flat, make


def test_every_frame_is_planned_once_and_no_scene_is_in_two_splits():
    stream = np.random.default_rng(0)
    for _ in range(80):
        scenes, frames, size = (int(2 ** stream.uniform(0, top)) for top in (6, 10, 9))
        keys = {"seconds": stream.uniform(0.01, 3)} if stream.random() < 0.5 else {}
        job = Job(Recipe(f"house:0-{scenes - 1}", frames=frames, shard_size=size, **keys))
        numbers, splits = [], collections.defaultdict(set)
        for shard in job.shards:
            assert 0 < shard.frames <= size
            for take, rows in job.batches(shard):
                assert 0 <= rows.start < rows.stop <= take.frames
                numbers += [take.first + row for row in rows]
                splits[take.scene].add(shard.split)
        assert numbers == list(range(frames))
        assert all(len(names) == 1 for names in splits.values())


@pytest.mark.parametrize(
    ("scenes", "splits", "expected"),
    [
        ("house:0-199", None, {"train": (160, 800), "val": (20, 100), "test": (20, 100)}),
        ("house:0-2", None, {"train": (1, 800), "val": (1, 100), "test": (1, 100)}),
        (["house:0-1", "house:1"], None, {"train": (2, 1000)}),
        ("house:0-9", "70%, 0%, 30%", {"train": (7, 700), "test": (3, 300)}),
        ("house:0-9", "Validation=1, train=4", {"train": (8, 800), "val": (2, 200)}),
        (None, {"test": "house:9", "train": ["house:0-2"]}, {"train": (3, 750), "test": (1, 250)}),
    ],
)
def test_splits(scenes, splits, expected):
    found = Job(Recipe(scenes, splits=splits)).description()["splits"]
    assert {name: (len(s["scenes"]), s["frames"]) for name, s in found.items()} == expected


def test_two_spellings_of_a_scene_do_not_put_it_in_two_splits(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.obj").touch()
    job = Job(Recipe(["a.obj", "house:1", "./a.obj", tmp_path, "House:1"]))
    assert list(job.sources) == ["a.obj", "house:1"]
    with pytest.raises(hr.InputError, match="more than one split"):
        Job(Recipe(splits={"train": tmp_path, "val": "a.obj"}))


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"frame": 5}, "Did you mean 'frames'?"),
        ({"shard-size": 5}, "Did you mean 'shard_size'?"),
        ({"scale": 2}, "Did you mean 'load.scale'?"),
        ({"load": {"scael": 2}}, "Did you mean 'scale'?"),
        ({"outputs": "rgb,deph"}, "Did you mean 'depth'?"),
        ({"format": "cocoo"}, "Did you mean 'coco'?"),
        ({"splits": {"trian": 1}}, "Did you mean 'train'?"),
        ({"frames": 0}, "frames must be from 1"),
        ({"frames": 10**9, "shard_size": 1}, "past the limit of 1,000,000 shards"),
        ({"seed": None}, "seed must be a whole number"),
        ({"noise": "yes"}, "noise must be of type bool"),
        ({"size": "big"}, "must look like 640x360"),
        ({"splits": "80,10,10"}, "3 splits need 3 scenes"),
        ({"splits": "0,0"}, "a share above 0"),
        ({"scenes": None}, "name the scenes"),
        ({"scenes": None, "splits": {"train": "house:1", "val": "house:1"}}, "more than one split"),
        ({"mode": "pairs", "fps": 10}, "fps is for the mode sequences or trace"),
        ({"place": "auto"}, "place is for the mode trace"),
        ({"format": "euroc", "mode": "views"}, "holds sequences or a trace"),
        ({"format": "kitti", "lens": "fisheye"}, "describes no fisheye"),
        ({"flo": True}, "flo is for the kitti format"),
        ({"lens": "lidar", "outputs": "flow"}, "a lidar has no flow"),
        ({"rig": STEREO, "size": 64}, "cannot go with size"),
        ({"workers": 2}, "give ray too"),
        ({"scenes": "builtin:nothing"}, "nothing"),
        ({"scenes": hr.Scene([])}, "has no triangles"),
    ],
)
def test_a_mistake_is_named_and_leaves_no_folder(tmp_path, keys, message):
    with pytest.raises(hr.HyperrayError, match=re.escape(message)):
        generate(None, tmp_path / "data", **{"scenes": "builtin:room", **keys})
    assert not (tmp_path / "data").exists()


def test_a_toml_file_names_files_from_its_own_folder(tmp_path):
    folder = tmp_path / "project [1]"
    folder.mkdir()
    (folder / "a.obj").write_text("v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n")
    text = 'scenes = ["*.obj", "house:3"]\r\nformat = "COCO"\r\nsize = [8, 6]\r\nframes = 9\r\n'
    (folder / "r.toml").write_text(text + "[load]\r\nscale = 2", encoding="utf-8-sig")
    found = Job(Recipe.from_file(folder / "r.toml", frames=5)).description()
    assert found["recipe"]["scenes"] == [str(folder / "a.obj"), "house:3"]
    assert [found["recipe"][key] for key in ("format", "frames", "load")] == [
        "coco",
        5,
        {"scale": 2},
    ]
    assert found["cameras"]["cam0"]["height"] == 6


def test_a_toml_file_s_paths_may_start_from_home(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", "/home/me")
    (tmp_path / "r.toml").write_text('scenes = ["~/a.glb", "~/*.obj"]\nrig = "~/rig.yaml"')
    recipe = Recipe.from_file(tmp_path / "r.toml")
    assert (*recipe.scenes, recipe.rig) == ("/home/me/a.glb", "/home/me/*.obj", "/home/me/rig.yaml")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("framse = 5", "Did you mean 'frames'"),
        ("frames = ", "not TOML"),
        ("version = 2", "version 1"),
        ("a = " + "[" * 5000, "TOML is nested too deeply"),
    ],
    ids=["key", "syntax", "version", "nesting"],
)
def test_a_wrong_toml_file_is_named(tmp_path, text, message):
    (tmp_path / "r.toml").write_text(text)
    with pytest.raises(hr.InputError, match=f"r.toml: .*{message}"):
        Recipe.from_file(tmp_path / "r.toml")


def test_a_sample_depends_on_the_seed_but_not_on_the_shards_or_the_total(tmp_path):
    keys = {"lighting": 1, "materials": 0.5, "noise": True, "outputs": "rgb,sensor_depth"}
    first = Dataset(make(tmp_path / "a", frames=135, shard_size=100, size=16, **keys))
    second = Dataset(make(tmp_path / "b", frames=130, shard_size=7, size=16, **keys))
    other = Dataset(make(tmp_path / "c", frames=1, seed=1, size=16, **keys))
    for index in (0, 8, 127, 129):
        np.testing.assert_equal(first[index], second[index])
    assert len({tuple(sample["pose"]) for sample in first}) == 135
    assert (other[0]["pose"] != first[0]["pose"]).all()


@pytest.mark.parametrize("keys", [{"lighting": 1}, {"materials": 1}, {"noise": True}, {"blur": 1}])
def test_randomisation_changes_colour_and_no_label(tmp_path, keys):
    plain, varied = Dataset(make(tmp_path / "a")), Dataset(make(tmp_path / "b", **keys))
    for before, after in zip(plain, varied, strict=True):
        assert (before["rgb"] != after["rgb"]).any()
        for name in ("depth", "instance", "pose", "objects"):
            np.testing.assert_equal(before[name], after[name])


def test_views_keep_clear_of_walls_and_show_things(tmp_path):
    samples = list(Dataset(make(tmp_path, "house:2", frames=128, shard_size=128, mode="pairs")))
    assert min(np.median(sample["depth"]) for sample in samples) > 0.8
    assert min(len(sample["objects"]) for sample in samples) >= 6
    now, before = (np.array([s[key] for s in samples]) for key in ("pose", "previous_pose"))
    steps = np.linalg.norm(now[:, :3] - before[:, :3], axis=1)
    assert 0 < steps.min() < 0.2 < steps.max() <= 0.25
    assert 6 < np.degrees(2 * np.arccos(abs((now * before)[:, 3:].sum(axis=1)))).max() <= 8
    assert np.ptp(now[:, :3], axis=0).min() > 1.5


def test_a_single_object_is_seen_from_all_round(tmp_path):
    samples = list(
        Dataset(make(tmp_path, hr.Scene(flat().instances[-1:], classes={7: "crate"}), frames=30))
    )
    assert all(0.05 < sample["objects"][0]["area"] / 48 / 36 < 0.9 for sample in samples)
    sides = {tuple(sample["pose"][:2] > (2.5, 1.5)) for sample in samples}
    assert len(sides) == 4


def test_every_split_gets_each_kind_of_scene():
    splits = split_scenes(Recipe(["house:0-9", "forest:0-3", "town:0"]))
    assert [list(split.sources)[-3:] for split in splits.values()] == [
        ["forest:0", "forest:1", "town:0"],
        ["house:8", "forest:2"],
        ["house:9", "forest:3"],
    ]

"""The check finds wrong labels even under right checksums, and damage to any file."""

import hashlib
import json
import shutil

import numpy as np
import pytest

import hyperray as hr
from hyperray.datasets import Dataset, check, preview
from hyperray.datasets.rendering.labels import labelled
from hyperray.datasets.writing import writer
from hyperray.render.outputs import OUTPUTS
from tests.datasets.helpers import flat, make


def nudge(*path, by):
    """A fault: adds to the value at this place in a sample's label or arrays."""

    def fault(label, arrays):
        holder = arrays if path[0] in arrays else label
        for key in path[:-1]:
            holder = holder[key]
        holder[path[-1]] = holder[path[-1]] + by

    return fault


def change(name, function):
    return lambda _, arrays: arrays.update({name: function(arrays[name])})


def move_boxes(label, _):
    for item in label["objects"]:
        item["box3d"]["pose"][2] += 3


VIEW_FAULTS = [
    (nudge("pose", 2, by=0.02), "outside their objects' 3D boxes", "depth,instance"),
    (nudge("pose", 2, by=0.02), "outside their objects' 3D boxes", "depth"),
    (move_boxes, "outside their objects' 3D boxes", "rgb"),
    (move_boxes, "outside their objects' 3D boxes", "instance"),
    (change("depth", lambda depth: depth * 0.99), "outside their objects' 3D boxes", "depth"),
    (nudge("pose", 3, by=0.5), "unit quaternion", "depth"),
    (nudge("K", 0, 2, by=0.5), "K is not that of its camera", "depth"),
    (nudge("objects", 0, "box", 2, by=1), "the box of object", "instance"),
    (nudge("objects", 0, "area", by=1), "the area of object", "instance"),
    (nudge("objects", 0, "class_id", by=1), "not in the class table", "rgb"),
    (lambda label, _: label["objects"].pop(), "not those in instance", "instance"),
    (nudge("semantic", by=np.uint32(1)), "semantic disagrees", OUTPUTS),
    (nudge("range", by=np.float32(0.01)), "depth and range disagree", OUTPUTS),
    (change("normal", np.negative), "toward the camera", OUTPUTS),
    (nudge("depth", by=np.float32(np.inf)), "which rays miss", OUTPUTS),
    (nudge("depth", by=np.float32(np.nan)), "depth holds NaN", "depth"),
    (change("depth", np.transpose), "depth is float32 of shape (48, 36)", "depth"),
    (nudge("flow", by=np.float32(0.1)), "flow disagrees", "depth,flow"),
    (change("flow", lambda flow: flow[..., ::-1]), "flow disagrees", "flow"),
    (change("flow_forward", np.negative), "flow_forward disagrees", "flow_forward"),
    (nudge("scene", by="x"), "is not of the split train", "rgb"),
    (lambda label, _: label.pop("objects"), "it lacks 'objects'", "rgb"),
]
TIME_FAULTS = [
    (nudge("imu", "readings", 3, 0, by=1), "accelerations do not integrate"),
    (nudge("imu", "stamps", 3, by=1000), "do not keep its rate"),
    (nudge("state", 0, by=0.01), "where the body is"),
    (nudge("previous_pose", 0, by=0.01), "not the pose of the frame before"),
]


def problems_with(fault, folder, monkeypatch, **keys):
    def faulty(job, batch):
        samples = labelled(job, batch)
        label = json.loads(json.dumps(samples[1].label))
        fault(label, samples[1].arrays)
        return [samples[0], samples[1]._replace(label=label)]

    monkeypatch.setattr(writer, "labelled", faulty)
    make(folder, frames=2, **keys)
    assert check(folder, labels=False)["ok"]
    problems = check(folder)["problems"]
    assert all("sample 000000001" in text for text in problems)
    return "\n".join(problems)


@pytest.mark.parametrize(("fault", "message", "outputs"), VIEW_FAULTS)
def test_a_wrong_label_is_found(tmp_path, monkeypatch, fault, message, outputs):
    names = outputs if isinstance(outputs, str) else list(outputs)
    assert message in problems_with(fault, tmp_path, monkeypatch, outputs=names)


@pytest.mark.parametrize(("fault", "message"), TIME_FAULTS)
def test_a_wrong_motion_is_found(tmp_path, monkeypatch, fault, message):
    assert message in problems_with(fault, tmp_path, monkeypatch, mode="sequences", size=8)


@pytest.mark.parametrize("format", ["webdataset", "coco", "kitti"])
def test_damage_to_any_file_is_named_and_never_crashes_a_reader(tmp_path, format):
    folder = make(tmp_path, format=format, mode="views", frames=2, shard_size=1, size=8)
    stream = np.random.default_rng(0)
    for path in sorted(folder.rglob("*.*")):
        if path.name in ("README.md", "manifest.json"):
            continue
        data = path.read_bytes()
        flipped = np.frombuffer(data, np.uint8).copy()
        flipped[stream.integers(len(data))] ^= 1
        for damaged in (data[: len(data) // 3], flipped.tobytes(), b"", None):
            path.unlink() if damaged is None else path.write_bytes(damaged)
            assert str(path.relative_to(folder)) in "\n".join(check(folder)["problems"])
            try:
                assert len(list(Dataset(folder))) == 2
            except hr.InputError:
                assert damaged != data
        path.write_bytes(data)
    assert check(folder)["ok"]


def test_an_index_that_disagrees_with_the_labels_is_found(tmp_path):
    path, manifest = make(tmp_path, format="coco") / "annotations.json", tmp_path / "manifest.json"
    old, new = path.read_bytes(), path.read_bytes().replace(b'"iscrowd":0', b'"iscrowd":1', 1)
    path.write_bytes(new)
    manifest.write_text(
        manifest.read_text().replace(*(hashlib.sha256(d).hexdigest() for d in (old, new)))
    )
    assert check(tmp_path)["problems"] == ["annotations.json disagrees with the samples' labels"]


def test_a_stray_shard_is_found(tmp_path):
    shutil.copy(make(tmp_path) / "train-000001.tar", tmp_path / "train-000002.tar")
    assert check(tmp_path)["problems"] == ["train-000002.tar is not in the manifest"]


def test_a_damaged_manifest_is_one_clear_error_or_problem(tmp_path):
    path = make(tmp_path, [flat(0), flat(1), flat(2)], size=8, frames=3) / "manifest.json"
    sound = json.loads(path.read_text())
    outside = [sound["shards"][0] | {"path": "../secret.tar"}]
    needed = ("version", "shards", "recipe", "cameras", "splits", "views", "complete")
    changes = [{key: value} for key in needed for value in (None, [], {})]
    texts = [json.dumps(sound | item) for item in [*changes, {"shards": outside}, {"version": 2}]]
    for text in ["", "[]", "[" * 100_000, *texts]:
        path.write_text(text)
        for use in (check, preview, lambda folder: list(Dataset(folder))):
            try:
                result = use(tmp_path)
            except hr.InputError:
                continue
            assert use is not check or not result["ok"], text

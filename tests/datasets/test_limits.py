"""Small files that would cost far more than their size are refused by name, before that cost."""

import json
import os
import struct
import tarfile
import tracemalloc
import zlib

import pytest

import hyperray as hr
from hyperray.datasets import Dataset, Recipe, check
from tests.datasets.helpers import make


def assert_refused_in_little_memory(read, message):
    tracemalloc.start()
    try:
        with pytest.raises(hr.HyperrayError, match=message):
            read()
        assert tracemalloc.get_traced_memory()[1] < 2**24
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("form", ["{} = 1", "[{}]", "[[{}]]", "load = {{ {} = 1 }}"])
@pytest.mark.parametrize("part", ["a", '"a"', " 'a' "])
def test_a_recipe_s_key_of_many_parts(tmp_path, form, part):
    path = tmp_path / "r.toml"
    path.write_text(form.format(".".join([part] * 30_000)))
    assert_refused_in_little_memory(lambda: Recipe.from_file(path), r"r\.toml: .*dotted parts")


def test_dots_in_a_recipe_s_text_and_comments_are_no_parts(tmp_path):
    dots = "." * 99
    (tmp_path / "r.toml").write_text(f"# {dots}\nscenes = ['a{dots}glb']")
    assert Recipe.from_file(tmp_path / "r.toml").scenes == (str(tmp_path / f"a{dots}glb"),)


@pytest.mark.parametrize(
    ("kind", "message"), [(tarfile.XHDTYPE, "PAX header"), (tarfile.REGTYPE, "far too large")]
)
@pytest.mark.parametrize("is_sparse", [False, True])
def test_a_tar_that_claims_a_huge_member(tmp_path, kind, message, is_sparse):
    path = make(tmp_path, frames=1) / "train-000000.tar"
    header = tarfile.TarInfo("000000000.json")
    header.type, header.size = kind, 2**31
    path.write_bytes(header.tobuf(tarfile.USTAR_FORMAT))
    os.truncate(path, 2**31 + 2**11 if is_sparse else 2**11)
    assert_refused_in_little_memory(lambda: Dataset(tmp_path)[0], f"train-000000.tar.*{message}")


@pytest.mark.parametrize("name", ["image_2", "depth", "flow_occ"])
def test_a_png_that_unpacks_to_more_than_its_camera_s_pixels(tmp_path, name):
    path = make(tmp_path, format="kitti", frames=1) / name / "000000.png"
    data = bytearray(path.read_bytes())
    data[16:24] = struct.pack(">II", 9000, 9000)
    data[29:33] = struct.pack(">I", zlib.crc32(data[12:29]))
    path.write_bytes(data)
    assert_refused_in_little_memory(lambda: Dataset(tmp_path)[0], "000000.jsonl.*9,000×9,000")


@pytest.mark.parametrize(
    ("format", "name"),
    [
        ("webdataset", "train-000000.tar"),
        ("coco", "labels/train-000000.jsonl"),
        ("coco", "images/train/000000000.png"),
    ],
)
def test_a_pipe_in_place_of_a_file(tmp_path, format, name):
    (make(tmp_path, format=format, frames=1) / name).unlink()
    os.mkfifo(tmp_path / name)
    assert_refused_in_little_memory(lambda: Dataset(tmp_path)[0], f"{name}: it is not a regular")
    assert not check(tmp_path)["ok"]


def test_a_manifest_of_too_many_values_or_samples(tmp_path, monkeypatch):
    path = make(tmp_path, frames=1) / "manifest.json"
    manifest = json.loads(path.read_text())
    manifest["shards"][0]["samples"] = 10**30
    path.write_text(json.dumps(manifest))
    assert_refused_in_little_memory(lambda: Dataset(tmp_path), r"manifest\.json.*number of samples")
    monkeypatch.setattr("hyperray.datasets.storage.manifest._MAX_VALUES", 2**16)
    path.write_text("[" + "[]," * 2**20 + "[]]")
    assert_refused_in_little_memory(lambda: Dataset(tmp_path), r"manifest\.json.*65,536 values")

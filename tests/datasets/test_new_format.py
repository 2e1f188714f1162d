"""A format is one class and one line in the table of formats, as docs/extending.md says."""

import dataclasses

import numpy as np
import pytest
from PIL import Image

import hyperray as hr
from hyperray.datasets import Dataset, check, generate
from hyperray.datasets.formats import FORMATS
from hyperray.datasets.formats.base import LooseFormat

SCENE = "builtin:20_objects"
KEYS = {"frames": 3, "size": "8x6", "backend": "cpu", "threads": 1}


class Listing(LooseFormat):
    layout = "`list.txt` has each image's path and its nearest range."
    usual_outputs = ("depth",)
    needed_outputs = ("rgb",)
    annotation_outputs = ("range",)
    own_keys = ("raw",)

    @staticmethod
    def assumed_cameras(cameras):
        square = hr.Camera(6, 6)
        return {name: dataclasses.replace(item, camera=square) for name, item in cameras.items()}

    def stem(self, label, view, output):
        return f"{output}/{label['key']}{view}"

    def annotate(self, sample, rendered):
        sample.label["nearest"] = float(rendered[""]["range"].min(initial=1000))
        return {}

    def write_indexes(self, labels, create):
        with create("list.txt") as write:
            for label in labels():
                write(f"{label['files']['rgb']['path']} {label['nearest']}\n")


@pytest.fixture(autouse=True)
def _registered(monkeypatch):
    monkeypatch.setitem(FORMATS, "listing", Listing)


def test_it_is_written_checked_and_read(tmp_path):
    own, tars = tmp_path / "own", tmp_path / "tars"
    generate(SCENE, own, format="listing", raw=True, **KEYS)
    generate(SCENE, tars, outputs="rgb,depth,range", **KEYS)
    assert check(own)["problems"] == []
    assert Listing.layout in (own / "README.md").read_text()
    lines = map(str.split, (own / "list.txt").read_text().splitlines())
    for (path, nearest), sample, expected in zip(lines, Dataset(own), Dataset(tars), strict=True):
        with Image.open(own / path) as image:
            np.testing.assert_array_equal(image, expected["rgb"])
        np.testing.assert_array_equal(sample["depth"], expected["depth"])
        assert float(nearest) == expected["range"].min(initial=1000)
        assert "range" not in sample


def test_its_rules_hold(tmp_path):
    generate(SCENE, tmp_path / "a", format="listing", **KEYS)
    assert Dataset(tmp_path / "a")[0]["rgb"].shape == (6, 6, 3)
    with pytest.raises(hr.InputError, match="flo is for the kitti format,"):
        generate(SCENE, tmp_path / "b", format="listing", outputs="flow", flo=True, **KEYS)
    with pytest.raises(hr.InputError, match="the euroc and kitti and listing formats"):
        generate(SCENE, tmp_path / "b", format="coco", raw=True, **KEYS)


def test_it_takes_every_lens_unless_it_lists_some(tmp_path, monkeypatch):
    keys = {**KEYS, "format": "listing", "lens": "equirectangular", "raw": True}
    assert generate(SCENE, tmp_path / "a", **keys)["complete"]
    monkeypatch.setattr(Listing, "lenses", ("pinhole",))
    with pytest.raises(hr.InputError, match="listing format describes no equirectangular lens"):
        generate(SCENE, tmp_path / "b", **keys)

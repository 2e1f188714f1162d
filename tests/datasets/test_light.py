"""Datasets at `baked` and `photo`, and with `radiance`."""

import dataclasses
import json
from pathlib import Path

import numpy as np
import pytest

import hyperray as hr
from hyperray import datasets
from hyperray.datasets import Dataset, Recipe
from hyperray.datasets.pytorch import FileDataset
from tests.cli.test_render import run
from tests.datasets.helpers import checksums, make
from tests.denoiser import needs_denoiser
from tests.envs.drones.halls import hall

PHOTO = {"quality": "photo", "samples": 2, "size": "24x16", "frames": 4, "shard_size": 2}


def recipe_of(folder):
    return json.loads(Path(folder, "manifest.json").read_text())["recipe"]


@pytest.mark.parametrize("format", ["webdataset", "coco", "euroc", "kitti", "nerfstudio"])
def test_every_format_stores_baked_radiance_exactly(tmp_path, format):
    options = {"quality": "baked", "outputs": ("rgb", "radiance")}
    make(tmp_path, hall(), format=format, frames=2, response={"exposure": 0.5}, **options)
    assert datasets.check(tmp_path)["problems"] == []
    assert datasets.preview(tmp_path, count=1).any()
    sample = Dataset(tmp_path)[1]
    with hr.Renderer(hall(), "cpu") as renderer:
        camera = hr.Camera.pinhole(48, 36, sample["K"])
        truth = renderer.render(
            camera, sample["pose"], response=hr.Response(exposure=0.5), **options
        )
    for name, (image,) in truth.items():
        np.testing.assert_array_equal(sample[name], image, strict=True)
    assert FileDataset(tmp_path)[0]["radiance"].shape == (3, 36, 48)


@needs_denoiser
def test_photo_is_recorded_and_resumes_to_the_same_bytes(tmp_path):
    keys = PHOTO | {"denoise": True, "response": hr.Response(white_balance=None)}
    whole = checksums(make(tmp_path, hall(), **keys))
    response = {"exposure": "auto", "white_balance": "off", "tone_curve": "filmic"}
    recorded = {"samples": 2, "bounces": 6, "denoise": True, "response": response}
    assert recorded.items() <= recipe_of(tmp_path).items()
    card = (tmp_path / "README.md").read_text()
    assert "2 samples a pixel and up to 6 bounces, and denoised" in card
    (tmp_path / "train-000001.tar").unlink()
    assert checksums(make(tmp_path, hall(), **PHOTO | recorded)) == whole
    with pytest.raises(hr.InputError, match="samples was 2 and is now 3"):
        make(tmp_path, hall(), **keys | {"samples": 3})


def test_two_views_from_one_place_have_their_own_noise(tmp_path):
    make(tmp_path, hall(), mode="pairs", shift=0, turn=0, outputs="radiance", **PHOTO)
    sample = Dataset(tmp_path)[0]
    other = sample["views"]["previous"]
    np.testing.assert_allclose(sample["pose"], other["pose"])
    assert np.isclose(sample["radiance"], other["radiance"], rtol=1e-3).mean() < 0.1


def test_the_other_qualities_record_none_of_it(tmp_path):
    recipe = recipe_of(make(tmp_path, frames=1))
    assert recipe.keys().isdisjoint({"samples", "bounces", "denoise", "response"})


@pytest.mark.usefixtures("in_empty_folder")
def test_a_flag_replaces_one_step_of_a_files_response():
    Path("a.toml").write_text(
        'scenes = "builtin:20_objects"\nquality = "photo"\nsamples = 1\nbounces = 0\n'
        '[response]\nexposure = 2\nwhite_balance = "Off"\n[load]\ndome = "overcast"\n'
    )
    run("dataset generate a.toml -o data --frames 1 --size 8 --camera-exposure 3 --samples 2")
    recipe = recipe_of("data")
    assert recipe["response"] == {"exposure": 3, "white_balance": "off", "tone_curve": "filmic"}
    assert (recipe["samples"], recipe["bounces"]) == (2, 0)


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"samples": 4}, "samples is for the quality photo, not high"),
        ({"quality": "photo", "bounces": -1}, "bounces must be"),
        ({"quality": "baked", "response": "auto"}, "a table of exposure, white_balance"),
        ({"quality": "baked", "response": {"exposre": 2}}, "Did you mean 'exposure'"),
        ({"quality": "baked", "response": {"exposure": 0}}, "exposure must be"),
    ],
)
def test_a_wrong_key_writes_nothing(tmp_path, keys, message):
    with pytest.raises(hr.InputError, match=message):
        datasets.generate(dataclasses.replace(Recipe(hall()), **keys), tmp_path / "data")
    assert not any(tmp_path.iterdir())

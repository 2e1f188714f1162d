import json
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from typer.testing import CliRunner

import hyperray as hr
from hyperray.cli.main import app
from hyperray.datasets import Dataset, preview
from tests.cli.test_render import SCENE, run
from tests.datasets.helpers import flat, make

pytestmark = pytest.mark.usefixtures("in_empty_folder")


def invoke(command):
    return CliRunner().invoke(app, command.split(), catch_exceptions=False)


def test_generate_check_and_preview():
    options = "--frames 5 --size 32x24 --outputs rgb,depth,flow --shard-size 2 --seed 3 --json"
    report = json.loads(run(f"dataset generate {SCENE} {options} -o data"))
    assert (report["frames"], report["shards"], report["splits"]) == (5, 3, {"train": 5})
    assert "| train | 5 | 1 | 3 |" in Path("data/README.md").read_text()
    assert invoke("dataset preview data --count 2").exit_code == 0
    with Image.open("data/preview.png") as picture:
        assert picture.width > 1000
    assert invoke("dataset check data").stdout == "data is sound: 5 frames in 3 shards\n"
    Path("data/train-000001.tar").unlink()
    result = invoke("dataset check data --json")
    assert result.exit_code == 1
    assert json.loads(result.stdout)["problems"] == ["train-000001.tar is missing"]


@pytest.mark.parametrize("flag", ["", "--recipe"])
def test_options_replace_the_keys_of_a_recipe(flag):
    Path("r.toml").write_text(f'scenes = "{SCENE}"\nframes = 9\nsize = 8\nnoise = true\nseed = 4')
    run(f"dataset generate {flag} r.toml --frames 2 --no-noise --scale 2 -o data")
    recipe = Dataset("data").manifest["recipe"]
    found = [recipe[key] for key in ("scenes", "frames", "noise", "seed", "load")]
    assert found == [[SCENE], 2, False, 4, {"scale": 2}]


def test_the_preview_draws_boxes_where_the_labels_put_them(tmp_path):
    crate = hr.Scene(flat().instances[-1:], classes={7: "crate"})
    sample = Dataset(make(tmp_path / "data", crate, frames=1, size=58, outputs="depth"))[0]
    depth, boxes, cuboids = np.split(np.pad(preview("data"), ((0, 0), (0, 2), (0, 0))), 3, axis=1)
    shown = hr.pictures.colorize("depth", sample["depth"])
    np.testing.assert_array_equal(depth[2:270:5, 2:290:5], shown[:54])
    x, y, width, height = 5 * np.array(sample["objects"][0]["box"])
    for panel, slack in ((boxes, 1), (cuboids, 8)):
        bright = (panel.max(axis=2) > 200) & (panel != depth).any(axis=2)
        columns = np.flatnonzero(bright[y : min(y + height, 270)].any(axis=0))
        np.testing.assert_allclose(columns[[0, -1]], (x, x + width - 1), atol=slack)


def test_bench_gives_three_rates():
    result = json.loads(run(f"bench {SCENE} --dataset --size 16 --cameras 4 --seconds 0 --json"))
    rendering, encoding, writing = (
        result[f"{step}_frames_per_s"] for step in ("rendering", "encoding", "writing")
    )
    assert result["outputs"] == ["rgb", "depth", "instance"]
    assert result["share"] == pytest.approx(writing / min(rendering, encoding), abs=0.01)


@pytest.mark.parametrize("length", [0.5, 220])
def test_it_says_when_a_model_is_scaled(length):
    hr.save_scene(hr.Scene([hr.Instance(hr.shapes.box((length, 0.2, 0.2)))]), "can.glb")
    told = invoke("dataset generate builtin:room --object can.glb --frames 1 --size 8 -o data")
    assert told.exit_code == 0
    assert ("was scaled" in told.stderr) == (length == 220)
    assert ("can is 220 m long, so it was scaled to 0.6 m" in told.stderr) == (length == 220)

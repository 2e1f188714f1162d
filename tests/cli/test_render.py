import json
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from typer.testing import CliRunner

import hyperray as hr
from hyperray.cli.main import app
from tests.conformance.reference import Tracer, camera_rays

SCENE = "builtin:20_objects"

pytestmark = pytest.mark.usefixtures("in_empty_folder")


def run(command):
    result = CliRunner().invoke(app, [*command.split(), "--backend", "cpu"], catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


def test_an_npz_has_one_exact_array_per_output():
    poses = hr.look_at([(-5, 0, 1), (0, 5, 2)], (0, 0, 0.5))
    np.save("poses.npy", poses)
    run(f"render {SCENE} --poses poses.npy --size 20x12 --fov 60 --outputs depth,instance -o a.NPZ")
    expected = Tracer(hr.load_scene(SCENE)).cast(*camera_rays(hr.Camera(20, 12, 60), poses))
    with np.load("a.NPZ") as saved:
        assert list(saved) == ["depth", "instance"]
        np.testing.assert_allclose(saved["depth"], expected["depth"], rtol=1e-4)
        np.testing.assert_array_equal(saved["instance"], expected["instance"])


@pytest.mark.parametrize("scene", [SCENE, "builtin:room"])
def test_sampled_poses_see_something_and_can_be_replayed(scene):
    common = f"render {scene} --size 32x24 --outputs instance"
    run(f"{common} --count 5 --save-poses poses.npy -o first.npz")
    run(f"{common} --poses poses.npy -o second.npz")
    with np.load("first.npz") as first, np.load("second.npz") as second:
        np.testing.assert_array_equal(first["instance"], second["instance"])
        assert all(len(np.unique(view)) > 2 for view in first["instance"])


def test_a_contact_sheet_has_the_outputs_side_by_side():
    run(f"render {SCENE} --count 1 --size 40x30 --outputs rgb,depth,normal,semantic -o sheet.png")
    run(f"render {SCENE} --count 1 --size 40x30 -o rgb.npz")
    with Image.open("sheet.png") as sheet, np.load("rgb.npz") as saved:
        assert sheet.size == (160, 30)
        np.testing.assert_array_equal(np.asarray(sheet)[:, :40], saved["rgb"][0])


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("missing.glb -o kept.npz", "missing.glb"),
        (f"{SCENE} -o kept.npz --poses nan.npy", "must be finite"),
        (f"{SCENE} -o kept.npz --size 30000x30000 --count 9999", "GiB"),
        (f"{SCENE} -o kept.npz --antialias 9", "antialias must be from 1 to 4"),
        (f"{SCENE} -o kept.jpg", "must end in .npz or .png"),
    ],
)
def test_a_mistake_is_one_message_and_loses_nothing(arguments, message):
    Path("kept.npz").write_text("earlier work")
    np.save("nan.npy", np.full((1, 7), np.nan))
    command = [sys.executable, "-m", "hyperray", "render", "--backend", "cpu", *arguments.split()]
    result = subprocess.run(command, capture_output=True, text=True)
    assert result.returncode == 1
    assert message in result.stderr
    assert result.stderr.startswith("hyperray: ")
    assert result.stderr.count("\n") == 1
    assert sorted(path.name for path in Path().iterdir()) == ["kept.npz", "nan.npy"]
    assert Path("kept.npz").read_text() == "earlier work"


def test_bench_prints_one_json_line_per_case():
    options = "--cameras 4 --size 16x8 --quality low,high --physics --seconds 0 --image check.png"
    results = [json.loads(line) for line in run(f"bench {SCENE} {options} --json").splitlines()]
    assert [(*item["outputs"], item["quality"], item["physics"]) for item in results] == [
        (*case, physics)
        for case in [("depth", "low"), ("rgb", "low"), ("rgb", "high")]
        for physics in (False, True)
    ]
    for result in results:
        assert (result["triangles"], result["read_back"]) == (2680, True)
        assert result["mrays_per_s"] == pytest.approx(result["frames_per_s"] * 128e-6, abs=1e-3)
    with Image.open("check.png") as image:
        assert image.size == (4 * 18 - 2, 6 * 10 - 2)

"""`hyperray info`, `convert` and `catalog`."""

import json
import subprocess
import sys
import warnings

import numpy as np
import PIL.Image
import pytest
from numpy.testing import assert_array_equal
from typer.testing import CliRunner

import hyperray as hr
from hyperray.cli.main import app
from tests.render.test_default_light import building
from tests.scene.gltf_files import one_triangle
from tests.scene.test_exposure import room
from tests.scene.test_gltf_writer import saved
from tests.scene.test_habitat import SOFA, thor_scene


def run(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False).stdout


def test_info_reports_with_the_scene_options(tmp_path):
    gltf = one_triangle(name="Chair")
    gltf.node(mesh=0, translation=[0, 0, 3])
    gltf.node(mesh=gltf.mesh(mode=1))
    gltf.lamp({"type": "point"})
    (tmp_path / "rules.json").write_text('{"chair": "seat"}')
    options = ["--scale", 2, "--exposure", 5, "--classes", tmp_path / "rules.json"]
    report = json.loads(run("info", gltf.save(tmp_path / "a.glb"), *options, "--json"))
    expected = {
        "triangles": 2,
        "instances": 3,
        "bounds": [[0, -6, 0], [2, 0, 2]],
        "classes": {"0": "unknown", "1": "seat"},
        "class_instances": {"0": 2, "1": 1},
        "lights": 1,
        "exposure": 5,
        "skipped": {"line primitives": 1},
    }
    assert {key: report[key] for key in expected} == expected


def test_names_from_a_file_stay_text(tmp_path):
    path = one_triangle(name="[bold]\x1b[2J\ud800é").save(tmp_path / "a.glb")
    assert "[bold]\\x1b[2J\\ud800é (unknown)" in run("info", path, "--names")


def test_the_plan_shows_the_free_space_of_a_room(tmp_path):
    gltf = room()
    gltf.node(mesh=0, scale=[1, 2, 1], translation=[1.2, 1, -0.7])  # a cupboard at x 1.2, y 0.7
    run("info", gltf.save(tmp_path / "a.glb"), "--plan", tmp_path / "plan.png", "--clearance", 0.2)
    with PIL.Image.open(tmp_path / "plan.png") as file:
        picture = np.asarray(file).astype(int)
    green = picture[..., 1] - picture[..., 0] > 20
    rows, columns = np.nonzero(green)
    pixel = (5 - 0.4) / np.ptp(columns)
    assert np.ptp(rows) * pixel == pytest.approx(4 - 0.4, abs=0.03)
    around_cupboard = 1 + 4 * 0.2 + np.pi * 0.2**2
    assert green.sum() * pixel**2 == pytest.approx(4.6 * 3.6 - around_cupboard, rel=0.02)
    row, column = (rows.min() + rows.max()) // 2, (columns.min() + columns.max()) // 2
    up, right = round(0.7 / pixel), round(1.2 / pixel)
    assert (green[row - up, column + right], green[row + up, column + right]) == (False, True)


@pytest.mark.parametrize("source", ["habitat", "house:3"])
def test_a_converted_scene_renders_the_same_with_its_labels(tmp_path, source):
    if source == "habitat":
        source = thor_scene(tmp_path, [SOFA | {"translation": [1, 0, -2]}])
    run("convert", source, "-o", tmp_path / "out.glb")
    before, after = hr.load_scene(source), hr.load_scene(tmp_path / "out.glb")
    assert (after.classes, after.taxonomy) == (before.classes, before.taxonomy)
    assert after.instance_names == before.instance_names
    poses = hr.look_at(hr.sample_free_space(before, 6, 0.2), before.bounds.mean(axis=0))
    outputs = ("rgb", "depth", "instance", "semantic")
    with hr.Renderer([before, after], backend="cpu") as renderer:
        first, second = (
            renderer.render(
                hr.Camera(24, 24), poses, outputs=outputs, quality="very_high", scene_index=index
            )
            for index in (0, 1)
        )
    assert len(np.unique(first["semantic"])) > 2
    for name in outputs[1:]:
        assert_array_equal(second[name], first[name])
    assert np.abs(second["rgb"].astype(int) - first["rgb"]).max() <= 1


def test_catalog_lists_and_pins(tmp_path):
    assert run("catalog", "house:1-2").split() == ["house:1", "house:2"]
    run("catalog", "builtin:20_objects", "-o", tmp_path / "a.catalog.json")
    pinned = {"source": "builtin:20_objects", "digest": hr.load_scene("builtin:20_objects").digest}
    assert json.loads((tmp_path / "a.catalog.json").read_text()) == {
        "version": 1,
        "scenes": [pinned],
    }


def test_an_error_leaves_no_progress_bar_behind(tmp_path):
    (tmp_path / "bad.glb").write_bytes(b"glTF")
    result = CliRunner().invoke(app, ["catalog", str(tmp_path), "-o", f"{tmp_path}/a.catalog.json"])
    assert isinstance(result.exception, hr.SceneError)
    assert result.stderr == ""


def test_catalog_lists_only_scenes(tmp_path):
    others = {
        "notes.txt": "",
        "rules.json": '{"Chair*": "seat"}',
        "metrics.jsonl": '{"step": 0}\n{"step": 1}\n',
        "empty.jsonl": "",
    }
    for name, text in others.items():
        (tmp_path / name).write_text(text)
        with pytest.raises(hr.SceneError, match=f"{name} is not a scene"):
            run("catalog", tmp_path / name)
    (tmp_path / "houses.jsonl").write_text(json.dumps(hr.generate_house(0)))
    assert run("catalog", tmp_path).split() == [str(tmp_path / "houses.jsonl")]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["convert", "a.glb", "-o", "a.glb"], "the scene itself"),
        (["convert", "a.glb", "-o", "b.obj"], r"must end in \.glb"),
        (["info", "a.glb", "--plan", "b.jpg"], r"must end in \.png"),
        (["info", "a.glb", "--height", "nan"], "--height must be finite"),
    ],
)
def test_bad_options(arguments, message):
    with pytest.raises(hr.InputError, match=message):
        run(*arguments)


def test_a_bad_scene_gives_one_line_and_keeps_the_old_output(tmp_path):
    (tmp_path / "bad.glb").write_bytes(b"glTF")
    (tmp_path / "out.glb").write_bytes(b"precious")
    command = [
        sys.executable,
        "-m",
        "hyperray",
        "convert",
        tmp_path / "bad.glb",
        "-o",
        tmp_path / "out.glb",
    ]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert (done.returncode, done.stdout) == (1, "")
    assert (
        done.stderr == f"hyperray: {tmp_path}/bad.glb: the file is truncated: it has only 4 bytes\n"
    )
    assert sorted(path.name for path in tmp_path.iterdir()) == ["bad.glb", "out.glb"]
    assert (tmp_path / "out.glb").read_bytes() == b"precious"


def test_info_says_which_light_a_scene_will_get(tmp_path):
    model, closed = one_triangle().save(tmp_path / "m.glb"), saved(hr.Scene(building()), tmp_path)
    assert "photo and baked give it a clear day" in run("info", model)
    assert json.loads(run("info", closed, "--json"))["default_light"].endswith("lamps in its rooms")
    report = json.loads(run("info", closed, "--dome", "dusk", "--sun", "-30,5", "--json"))
    assert (report["lights"], report["default_light"]) == (1, None)


def test_very_high_says_when_nothing_casts_a_shadow(tmp_path):
    command = ["render", saved(hr.Scene(building()), tmp_path), "-o", tmp_path / "a.png"]
    command += ["--quality", "very_high", "--count", 1, "--size", "8x8"]
    with pytest.warns(hr.SceneWarning, match="no light that casts a shadow.*--dome clear"):
        run(*command)
    (tmp_path / "a.png").unlink()
    with warnings.catch_warnings(action="error"):
        run(*command, "--dome", "clear")
    assert (tmp_path / "a.png").exists()


@pytest.mark.usefixtures("in_empty_folder")
def test_info_and_convert_say_what_they_wrote(tmp_path):
    one_triangle().save(tmp_path / "a.glb")
    converted = CliRunner().invoke(app, ["convert", str(tmp_path / "a.glb"), "-o", "b.glb"])
    assert converted.stderr == "Wrote b.glb: 1 instance, 1 triangle\n"
    room().save(tmp_path / "a.glb")
    told = CliRunner().invoke(app, ["info", str(tmp_path / "a.glb"), "--plan", "a.png", "--json"])
    assert "Wrote a.png" in told.stderr
    assert json.loads(told.stdout)["instances"]

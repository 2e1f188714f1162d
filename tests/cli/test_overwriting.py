"""No command writes over a file that it reads."""

import contextlib
import json
import shutil
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from typer.testing import CliRunner

import hyperray as hr
from hyperray.cli.main import app
from hyperray.core.files import atomic_path, shipped_path
from hyperray.core.guard import OverwriteError, guarding_inputs
from hyperray.scene import cache

pytestmark = pytest.mark.usefixtures("in_empty_folder")


def run(command):
    result = CliRunner().invoke(app, command.split(), catch_exceptions=False)
    assert result.exit_code == 0, result.output


def contents():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


@pytest.fixture
def digest(in_empty_folder):
    """Of me.glb. The folder also gets an input of every other kind."""
    Image.new("RGB", (64, 32), "red").save("in.png")
    Image.new("L", (2, 2)).save("bump.png")  # which no reader decodes
    Path("in.mtl").write_text("newmtl a\nmap_Kd in.png\nbump -bm 2 bump.png\n")
    Path("in.obj").write_text(
        "mtllib in.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nusemtl a\nf 1/1 2/1 3/1\n"
    )
    Path("buffer.npz").write_bytes(np.eye(3, dtype="<f4").tobytes())
    gltf = {
        "asset": {"version": "2.0"},
        "images": [{"uri": "bump.png"}],
        "scenes": [{"nodes": [0]}],
        "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
        "bufferViews": [{"buffer": 0, "byteLength": 36}],
        "buffers": [{"uri": "buffer.npz", "byteLength": 36}],
    }
    Path("in.gltf").write_text(json.dumps(gltf))
    Path("rules.json").write_text('{"*": "thing"}')
    Path("link.png").symlink_to("in.png")
    Path("hard.png").hardlink_to("in.png")
    np.save("poses.npy", [(0, 0, 1, 1, 0, 0, 0.0)] * 2)
    Path("hard.npy").hardlink_to("poses.npy")
    Path("poses.png").symlink_to("poses.npy")
    shutil.copy(shipped_path("assets/policies/moving-gate.tar"), "policy.tar")
    for name in ("policy.mp4", "hard.tar"):
        Path(name).hardlink_to("policy.tar")
    Path("report/worst").mkdir(parents=True)
    shutil.copy("in.png", "report/worst/001.png")
    run("convert in.gltf -o me.glb")
    hr.write_catalog("me.glb", "all.catalog.json")
    return hr.load_scene("me.glb").digest


@pytest.mark.parametrize(
    "command",
    [
        "render in.obj -o in.png",
        "render in.obj -o link.png",
        "render in.obj -o hard.png",
        "render in.obj -o report/../in.png",
        "render in.obj -o bump.png",
        "render in.gltf -o bump.png",
        "render in.gltf -o buffer.npz",
        "render me.glb --poses poses.npy --save-poses hard.npy",
        "info in.obj --plan in.png",
        "bench in.obj --image in.png",
        "bench in.obj --plot in.png",
        "bench me.glb --poses poses.npy --image poses.png",
        "fly me.glb --classes rules.json --save-trace rules.json",
        "fly me.glb --remap rules.json --save-trace rules.json",
        "fly in.obj --save-trace in.mtl",
        "fly all.catalog.json --save-trace all.catalog.json",
        "convert me.glb@{} -o me.glb",
        "convert all.catalog.json -o me.glb",
        "export policy.tar -o hard.tar",
        "eval policy.tar -o policy.mp4",
        "yaw eval report/worst/001.png -o report",
    ],
)
def test_an_input_is_never_replaced(digest, command):
    before = contents()
    with pytest.raises(hr.HyperrayError, match="the same file"):
        run(command.format(digest))
    assert contents() == before


@pytest.mark.usefixtures("digest")
def test_the_textures_of_a_cached_scene_are_inputs_too(monkeypatch):
    monkeypatch.setattr(cache, "_LEAST_SECONDS", -10)
    run("info in.obj")
    monkeypatch.setattr(cache, "Archive", None)  # so the scene must come from the cache
    with pytest.raises(hr.HyperrayError, match="the same file"):
        run("render in.obj -o in.png")


@pytest.mark.usefixtures("digest")
def test_a_command_may_replace_its_earlier_output():
    for _ in range(2):
        run("convert in.obj -o me.glb")
        run("catalog . -o all.catalog.json")
    assert len(hr.list_scenes("all.catalog.json")) == 3


def test_a_preview_cannot_replace_any_image_of_its_dataset():
    run("dataset generate builtin:20_objects --frames 3 --size 8 --format coco -o d")
    before = contents()
    for image in Path("d").glob("*/**/*.png"):
        with pytest.raises(hr.InputError, match="one of the dataset's images"):
            run(f"dataset preview d --count 1 -o {image}")
    assert image.exists()
    assert contents() == before
    for _ in range(2):
        run("dataset preview d -o d/pictures/a.png")


def test_two_outputs_cannot_have_one_path():
    Path("b").symlink_to("a")
    with (
        guarding_inputs(),
        pytest.raises(OverwriteError, match="two outputs"),
        atomic_path("a"),
        atomic_path("b"),
    ):
        pass
    assert not contents()


def test_a_reader_that_passes_over_the_refusal_still_loses_nothing():
    Path("a").write_text("mine")
    with (
        guarding_inputs(),
        pytest.raises(OverwriteError),
        atomic_path("a"),
        contextlib.suppress(Exception),
    ):
        Path("a").read_text()
    assert contents() == {Path("a"): b"mine"}


def test_a_program_may_save_over_what_it_loaded():
    hr.Trace([(1, 2, 3, 1, 0, 0, 0)]).save("a.npy")
    hr.Trace(hr.load_trace("a.npy").poses[[0, 0]]).save("a.npy")
    assert len(hr.load_trace("a.npy")) == 2


@pytest.mark.parametrize("mode", [0o400, 0o600, 0o664, 0o755])
def test_a_replaced_file_keeps_its_mode(mode):
    Path("a.glb").touch()
    Path("a.glb").chmod(mode)
    run("convert builtin:20_objects -o a.glb")
    assert Path("a.glb").read_bytes()[:4] == b"glTF"
    assert Path("a.glb").stat().st_mode & 0o777 == mode

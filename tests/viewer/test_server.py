"""What the viewer opens, what it answers, and what it refuses."""

import gzip
import json
import shutil
import signal
import socket
import subprocess
import sys

import numpy as np
import pytest

import hyperray as hr
from hyperray.core.srgb import encode_srgb
from hyperray.datasets import Dataset
from hyperray.scene.sky import with_sky
from hyperray.viewer import view
from hyperray.viewer.refining import Pace
from hyperray.yaw.labels import rotation_of_label
from tests.browser import fetch
from tests.datasets.helpers import STEREO, flat, make
from tests.render.yard import CAMERA, POSES, yard
from tests.viewer.helpers import ask, marked_flat, port_of

POSE = hr.look_at((1, 1, 1.5), (2.5, 1.5, 0.3))
FRAME = "/api/frame?width=8&height=8&pose=1,1,1,1,0,0,0"
WEBSOCKET = {
    "Connection": "Upgrade",
    "Upgrade": "websocket",
    "Sec_WebSocket_Key": "dGhlIHNhbXBsZSBub25jZQ==",
    "Sec_WebSocket_Version": "13",
}


@pytest.fixture(scope="module")
def viewer(tmp_path_factory):
    with view(marked_flat(), threads=1, traces=tmp_path_factory.mktemp("traces")) as viewer:
        yield viewer


@pytest.mark.parametrize(
    ("lens", "camera"),
    [
        ({"fov": 70}, hr.Camera(48, 32, 70)),
        ({"lens": "fisheye", "fov": 200}, hr.Camera.fisheye(48, 32, fov=200)),
        ({"lens": "equirectangular"}, hr.Camera.equirectangular(48, 32)),
    ],
)
def test_a_resting_frame_is_the_renderer_s_to_the_byte(viewer, lens, camera):
    with hr.Renderer(with_sky(marked_flat()), threads=1) as renderer:
        ours = renderer.render(camera, POSE, outputs=("rgb", "normal"), quality="high", antialias=2)
    shared = {"width": 48, "height": 32, "pose": POSE, **lens}
    for name, array in ours.items():
        shown = ask(viewer, "frame", output=name, quality="high", fine=1, **shared)["pixels"]
        np.testing.assert_array_equal(shown, hr.pictures.colorize(name, array[0]))
    assert ask(viewer, "pick", x=24, y=16, **shared)["class_id"] == 7


@pytest.mark.parametrize("upgrade", [{}, WEBSOCKET], ids=["http", "websocket"])
@pytest.mark.parametrize("path", ["/", "/api/about", FRAME])
def test_other_origins_and_hosts_are_refused(viewer, path, upgrade):
    port = port_of(viewer)
    for origin in ("http://elsewhere.example", "null", f"http://127.0.0.1:{port + 1}"):
        assert fetch(port, path, Origin=origin, **upgrade).status == 403
    assert fetch(port, path, Sec_Fetch_Site="cross-site", **upgrade).status == 403
    assert fetch(port, path, Host=f"elsewhere.example:{port}", **upgrade).status in (400, 403)


@pytest.mark.parametrize("path", ["/../../README.md", "/%2e%2e/airframes.json", "//../yaw.tar"])
def test_only_the_page_s_own_files_are_served(viewer, path):
    assert fetch(port_of(viewer), path).status == 404


@pytest.mark.parametrize(
    "change",
    ["width=99999", "width=1.5", "pose=nan,0,0,1,0,0,0", "pose=0,0,0,0,0,0,0", "pose=1",
     "output=../x", "lens=zoom", "fov=500", "quality=best", "output=flow", "selected=-1"],
)  # fmt: skip
def test_a_wrong_parameter_is_explained(viewer, change):
    answer = fetch(port_of(viewer), f"{FRAME}&{change}")
    assert answer.status == 400
    assert change.partition("=")[0] in answer.text or "previous" in answer.text


def test_recordings_are_checked_and_never_replace_each_other(viewer):
    port, rows = port_of(viewer), [[0, *POSE], [0.5, *POSE]]
    for body in ("", "[]", "{}", "[" * 10**5, json.dumps(rows[:1]), json.dumps(rows[::-1])):
        assert fetch(port, "/api/trace", "POST", body).status == 400
    assert fetch(port, "/api/trace", "POST", json.dumps(rows), Origin="null").status == 403
    saved = [json.loads(fetch(port, "/api/trace", "POST", json.dumps(rows)).text) for _ in "ab"]
    assert saved[0]["name"] != saved[1]["name"]


def test_what_cannot_be_viewed_is_a_clear_error(viewer, tmp_path):
    with pytest.raises(hr.InputError, match=f"port {port_of(viewer)}: it is in use"):
        view("house:0", port_of(viewer))
    (tmp_path / "notes.txt").write_text("hello")
    for source, message in [
        (tmp_path, "is no run .* no dataset .* no scene"),
        (tmp_path / "absent", "there is no scene, run or dataset at"),
        (tmp_path / "notes.txt", "not a scene"),
        (7, "a scene, a run, a dataset or an environment, not 7"),
    ]:
        with pytest.raises(hr.HyperrayError, match=message):
            view(source)
    for name in ("config.json", "manifest.json"):
        (tmp_path / name).write_text('{"name": "another program"}')
        with pytest.raises(hr.InputError, match=name):
            view(tmp_path)


def test_an_empty_scene_opens():
    with view(hr.Scene([]), threads=1) as viewer:
        pose = ask(viewer, "about")["viewpoints"][0]
        assert ask(viewer, "pick", width=4, height=4, pose=pose) == {"instance": None}


def test_a_run_whose_last_batch_passed_its_total_shows_only_its_step(tmp_path):
    (tmp_path / "config.json").write_text('{"version": 1, "settings": {"steps": 2048}}')
    (tmp_path / "metrics.jsonl").write_text('{"step": 8192, "train/return": 1}\n')
    with view(tmp_path / "config.json", threads=1) as viewer:
        progress = ask(viewer, "progress")
    assert (progress["status"], progress["facts"]["Step"]) == ("finished", "8,192")


def test_the_command_prints_its_address_and_stops_on_ctrl_c(trained):
    command = [sys.executable, "-m", "hyperray", "view", trained("Bottleneck"), "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            port = int(process.stdout.readline().removeprefix("http://127.0.0.1:").strip("/\n"))
            assert json.loads(fetch(port, "/api/progress").text)["facts"]["Step"] == "64 of 64"
        finally:
            process.send_signal(signal.SIGINT)
    assert process.returncode == 0
    socket.create_server(("127.0.0.1", port)).close()


@pytest.mark.parametrize(
    "keys",
    [
        {"format": "coco"},
        {"format": "kitti"},
        {"format": "nerfstudio"},
        {"format": "yolo", "objects": "x500=drone"},
        {"format": "bop", "objects": "x500=drone"},
        {"format": "colmap"},
        {"format": "mcap"},
        {"format": "euroc", "rig": STEREO},
        {"mode": "pairs", "outputs": "rgb,flow,instance,sensor_depth,normal"},
    ],
    ids=lambda keys: keys.get("format", "webdataset"),
)
def test_every_view_and_output_of_every_format_is_shown(tmp_path, keys):
    sample = Dataset(make(tmp_path, **keys))[5]
    with view(tmp_path) as viewer:
        for name, outputs in ask(viewer, "about")["views"]:
            own, where = sample["views"][name] if name else sample, {"index": 5, "view": name}
            boxes = {item["instance"]: item["box"] for item in own["objects"]}
            shown = ask(viewer, "sample", **where)["objects"]
            assert {item["instance"]: item["box"] for item in shown} == boxes
            pictures = {o: ask(viewer, "picture", output=o, **where)["pixels"] for o in outputs}
            assert {each.shape for each in pictures.values()} == {(own["height"], own["width"], 3)}
            if "rgb" in pictures:
                np.testing.assert_array_equal(pictures["rgb"], own["rgb"])


def test_a_yaw_pair_shows_where_the_other_image_looks(tmp_path):
    from hyperray.cli.main import app
    from hyperray.yaw.stored import StoredPairs

    command = "yaw generate builtin:20_objects --pairs 2 --size 32 --threads 1 -o"
    app([*command.split(), str(tmp_path)], standalone_mode=False)
    pairs = next(StoredPairs(tmp_path).batches(1))
    with view(tmp_path) as viewer:
        np.testing.assert_array_equal(ask(viewer, "picture", view="b")["pixels"], pairs.b[0])
        corner = ask(viewer, "sample", view="a")["objects"][0]["outline"][0][:2]
    half, size = np.tan(np.radians(pairs.fov[0]) / 2), pairs.a.shape[1]
    right, up, ahead = rotation_of_label(pairs.labels[0], pairs.fov[0]) @ (-half, half, 1)
    expected = size / 2 * (1 + np.array([right, -up]) / ahead / half)
    np.testing.assert_allclose(corner, expected, atol=0.01)


def moved_out(path, outside):
    path.symlink_to(shutil.move(path, outside))


def test_a_dataset_s_links_may_not_lead_out_of_it(tmp_path):
    folder = make(tmp_path / "data", flat(), format="coco")
    first, second = sorted(folder.glob("labels/*"))
    with view(folder) as viewer:
        moved_out(folder / Dataset(folder)[0]["files"]["rgb"]["path"], tmp_path / "image")
        moved_out(second, tmp_path / "labels")
        for path in ("picture?index=0", "picture?index=5", "sample?index=5"):
            answer = fetch(port_of(viewer), f"/api/{path}")
            assert (answer.status, "leads outside" in answer.text) == (400, True)
        moved_out(first, folder / "elsewhere")
        assert ask(viewer, "picture", index=1)["pixels"].shape == (36, 48, 3)
    moved_out(folder / "manifest.json", tmp_path / "manifest")
    with pytest.raises(hr.InputError, match="leads outside"):
        view(folder)


@pytest.mark.parametrize(
    ("name", "path"),
    [
        ("metrics.jsonl", "progress"),
        ("config.json", "progress"),
        ("steps", "replay?saved=64"),
        (".watched", "live"),
        (".clip.npz", "live"),
    ],
)
def test_a_run_s_links_may_not_lead_out_of_it(trained, tmp_path, name, path):
    run = shutil.copytree(trained("Bottleneck"), tmp_path / "run")
    with view(run) as viewer:
        (run / name).touch()
        moved_out(run / name, tmp_path / "outside")
        answer = fetch(port_of(viewer), f"/api/{path}")
        assert (answer.status, "leads outside" in answer.text) == (400, True)


def test_a_run_s_damaged_files_are_named(trained, tmp_path):
    run = shutil.copytree(trained("Bottleneck"), tmp_path / "run")
    (saved,) = run.glob("steps/*64/trajectories.json.gz")
    whole = saved.read_bytes()
    with view(run) as viewer:
        for file, path in ((saved, "replay?saved=64"), (run / ".clip.npz", "live")):
            for content in (b"", whole[:100], gzip.compress(b"[]"), gzip.compress(b'[{"a": 1}]')):
                file.write_bytes(content)
                answer = fetch(port_of(viewer), f"/api/{path}")
                assert (answer.status, file.name in answer.text) == (400, True)


def test_passes_of_photo_add_up_and_begin_again_elsewhere(monkeypatch):
    monkeypatch.setattr(Pace, "samples_in_a_pass", lambda *_: 2)
    asked = {"width": 48, "height": 32, "fov": 70, "samples": 5}
    plain = hr.Response(exposure=None, white_balance=None, tone_curve=None)
    with view(yard(), backend="cpu", threads=1, bounces=1, response=plain) as viewer:
        answers = [ask(viewer, "pass", pose=POSES[0], **asked) for _ in range(4)]
        assert ask(viewer, "pass", pose=POSES[1], **asked)["samples"] == 2
    progress = [(answer["samples"], answer["done"]) for answer in answers]
    assert progress == [(2, False), (4, False), (5, True), (5, True)]
    with hr.Renderer(yard(), "cpu") as renderer:
        options = {"quality": "photo", "bounces": 1, "outputs": "radiance"}
        total = sum(
            count
            * renderer.render(CAMERA, POSES[0], samples=count, seed=seed, **options)["radiance"]
            for count, seed in ((2, 0), (2, 2), (1, 4))
        )
    np.testing.assert_allclose(answers[-1]["pixels"], encode_srgb(total[0] / 5), atol=1)

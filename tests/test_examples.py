"""Each script in examples/ runs, and its picture shows what it says."""

import json
import re
import runpy
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

EXAMPLES = Path(__file__).parents[1] / "examples"
GUTTER = 2

pytestmark = pytest.mark.usefixtures("in_empty_folder")


def run(name, rows, columns):
    """The script's variables, and the panels of its picture."""
    variables = runpy.run_path(str(EXAMPLES / f"{name}.py"), run_name="__main__")
    with Image.open(f"{name}.png") as picture:
        pixels = np.pad(np.array(picture, float), ((0, GUTTER), (0, GUTTER), (0, 0)))
    panels = [cell for row in np.split(pixels, rows) for cell in np.split(row, columns, axis=1)]
    return variables, np.array(panels)[:, :-GUTTER, :-GUTTER]


def test_every_example_has_a_test():
    assert all(f"test_{script.stem}" in globals() for script in EXAMPLES.glob("*.py"))


def test_stereo_fisheye():
    variables, (left, right, _) = run("stereo_fisheye", 1, 3)
    lens = variables["lens"]
    points = lens.point_cloud(range=variables["left"]["range"][0])
    seen = np.isfinite(points[..., 0])
    assert seen.mean() == pytest.approx(np.pi / 4, abs=0.01)
    assert (points[seen, 0] < 0).any()  # it sees behind itself
    pixels = lens.project(points + np.array([0, 0.12, 0]))
    both = np.isfinite(pixels[..., 0])
    u, v = np.clip(np.rint(pixels[both]), 0, 479).astype(int).T
    assert abs(right[v, u] - left[both]).mean() < 0.4 * abs(right - left)[both].mean()


def test_optical_flow():
    _, (before, now, _, rebuilt) = run("optical_flow", 2, 2)
    valid = (rebuilt != (255, 0, 255)).any(axis=-1)
    assert 0.85 < valid.mean() < 0.99
    assert abs(rebuilt - now)[valid].mean() < 0.15 * abs(before - now)[valid].mean()


def test_blurred_propellers():
    _, panels = run("blurred_propellers", 1, 3)
    red_over_blue = panels[..., 0] - panels[..., 2]
    solid, tinted = red_over_blue > 150, red_over_blue > 10
    assert solid[1].sum() < 0.5 * solid[0].sum()
    assert tinted[1].sum() > 1.2 * tinted[0].sum()
    assert (solid[2] & ~solid[0]).sum() > 0.5 * solid[0].sum()  # sharp, but elsewhere
    assert (abs(panels[1] - panels[0]).max(axis=-1) <= 1).mean() > 0.7  # the rest stands still


def test_articulated_arm():
    variables, panels = run("articulated_arm", 2, 3)
    for world, (base, shoulder, elbow, slide, *_) in enumerate(variables["joints"]):
        lengths, angles = np.array([0.45, 0.35 + slide]), np.cumsum([shoulder, elbow])
        reach, height = lengths @ np.sin(angles), 0.2 + lengths @ np.cos(angles)
        wrist = variables["poses"][world, :3] + (reach * np.cos(base), reach * np.sin(base), height)
        pixel = variables["camera"].project(wrist, variables["cameras"][world])
        u, v = np.rint(pixel).astype(int)
        ids = variables["frames"]["instance"][world]
        assert ids[v, u] == len(variables["scene"].instances)
        assert panels[world, v, u].max() < 110  # the dark ball


def test_sensor_effects():
    variables, (dim, marks, depth, stereo) = run("sensor_effects", 2, 2)
    assert dim.mean() == pytest.approx(0.4 ** (1 / 2.2) * variables["rgb"][1].mean(), rel=0.05)
    before, now = variables["rgb"] @ (0.2, 0.7, 0.1)
    brighter, darker = marks[..., 2] < 100, marks[..., 0] < 100
    assert min(brighter.mean(), darker.mean()) > 0.03
    assert min((now > before)[brighter].mean(), (now < before)[darker].mean()) > 0.99
    holes = ~stereo.any(axis=-1)
    assert 0.01 < holes.mean() < 0.15
    assert 0 < abs(stereo - depth)[~holes].mean() < 3


def test_landing_task():
    variables = runpy.run_path(str(EXAMPLES / "landing_task.py"), run_name="__main__")
    assert len(variables["successes"]) > 12
    assert np.mean(variables["successes"]) > 0.9
    with Image.open("landing_task.png") as picture:
        pixels = np.array(picture, int)
    pad = pixels[..., 2] - pixels[..., 0] > 90
    assert all(world.sum() > 30 for row in np.array_split(pad, 3) for world in np.split(row, 2, 1))


def test_sb3_hover(monkeypatch):
    """One round of training. That PPO learns through the adapter is tested on a quicker task."""
    script = EXAMPLES / "sb3_hover.py"
    monkeypatch.setattr("sys.argv", [str(script), "8192"])
    variables = runpy.run_path(str(script), run_name="__main__")
    assert len(variables["wins"]) == 200
    assert variables["mean_return"] > 0
    assert variables["PPO"].load("hover_ppo", device="cpu").num_timesteps == 8192
    assert len(script.read_text(encoding="utf-8").splitlines()) < 30


def test_depth_odometry():
    variables = runpy.run_path(str(EXAMPLES / "depth_odometry.py"), run_name="__main__")
    baseline, report = variables["baseline"].mean, variables["report"].mean
    assert report["path_length"] == baseline["path_length"] > 2
    assert report["ate"] < 0.3 * baseline["ate"]
    assert report["rotation_mean"] < 0.5 * baseline["rotation_mean"]


def test_train_detector(monkeypatch, capsys):
    """It learns a few frames by heart. The manual gives its score on unseen frames."""
    from huggingface_hub import hf_hub_download

    from hyperray.datasets.pytorch import FileDataset
    from tests.datasets.helpers import flat, make
    from tests.datasets.test_objects import entry

    try:
        hf_hub_download("timm/resnet18.a1_in1k", "model.safetensors")
    except OSError as error:
        pytest.skip(f"ResNet-18's weights did not come from Hugging Face: {type(error).__name__}")
    keys = {"objects": [entry(distance=[0.6, 1])], "format": "yolo", "size": 64}
    make("data", [flat(0), flat(1)], splits="train=0.8,test=0.2", frames=20, **keys)
    make("seen", frames=16, **keys)
    script = EXAMPLES / "train_detector.py"
    monkeypatch.setattr("sys.argv", [str(script), "data", "seen", "--epochs", "40"])
    runpy.run_path(str(script), run_name="__main__")
    assert float(capsys.readouterr().out.split("AP50 on seen: ")[1]) > 0.6
    with Image.open("detections.png") as picture:
        assert (np.array(picture) == (255, 255, 0)).all(axis=2).any()

    # A photo at four times the size gives a box in its own pixels.
    learned = FileDataset("seen", outputs="rgb", ragged=True)
    samples = [sample for sample in learned if len(sample["boxes"])]
    photos = [f"{number}.png" for number in range(len(samples))]
    for sample, photo in zip(samples, photos, strict=True):
        Image.fromarray(sample["rgb"].permute(1, 2, 0).numpy()).resize((256, 256)).save(photo)
    monkeypatch.setattr("sys.argv", [str(script), "--photos", *photos])
    runpy.run_path(str(script), run_name="__main__")
    found = re.findall(r"(\d+)\.png: .*\n  score .*, box (.*)", capsys.readouterr().out)
    errors = [4 * samples[int(n)]["boxes"][0].numpy() - json.loads(box) for n, box in found]
    assert len(found) > len(samples) / 2
    assert np.median(np.abs(errors)) < 12

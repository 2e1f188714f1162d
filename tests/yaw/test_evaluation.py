import json
import shutil
import sys
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
from PIL import Image

from hyperray import HyperrayError
from hyperray.yaw.evaluation import evaluate
from hyperray.yaw.pairs import Pairs
from hyperray.yaw.predictor import YawPredictor
from tests.yaw import world
from tests.yaw.commands import yaw

pytestmark = pytest.mark.usefixtures("in_empty_folder")

ANGLES = [(0, 0, 0), (10, 0, 0), (0, -8, 0), (0, 0, 3), (45, 0, 0)]


@pytest.fixture
def no_pictures(monkeypatch):
    monkeypatch.setattr("hyperray.yaw.plots.draw_errors", lambda *_: None)
    monkeypatch.setattr("hyperray.yaw.plots.draw_worst", lambda *_: None)


@pytest.fixture
def take():
    return world.write_recording(Path("take"), ANGLES, size=(64, 64))


class Brightness(SimpleNamespace):
    """A model that reads a horizontal angle off B's first pixel."""

    def __call__(self, a, b, fov):
        assert a.shape[1] == self.size
        return world.label(b[:, 0, 0] * (1, 0, 0), 90)


def test_the_figures_and_the_worst_pairs_follow_from_the_errors():
    images = np.array([1, 9, 3, 20], np.uint8)[:, None, None, None] * np.ones((32, 32, 3), np.uint8)
    true = world.label([(0, 0, 0)] * 3 + [(18, 0, 0)], 90)
    whole = Pairs(0 * images, images, true, np.full(4, 90.0), np.array([0, 0, 0, 1]))
    batches = [Pairs._make(part[i : i + 1] for part in whole) for i in range(4)]
    models = {"large": Brightness(size=32), "small": Brightness(size=16)}
    results = evaluate(batches, models, worst=2, threads=2)

    figures = results.summary()
    assert list(figures) == ["large", "small", "classical", "zero"]
    assert figures["small"] == figures["large"]
    close = {"abs": 1e-6}
    assert [*figures["large"]["mae_degrees"].values()] == pytest.approx([15 / 4, 0, 0], **close)
    assert figures["large"]["max_degrees"]["horizontal"] == pytest.approx(9)
    assert figures["large"]["rmse_degrees"] == pytest.approx(np.sqrt((1 + 81 + 9 + 4) / 12))
    assert figures["large"]["median_degrees"] == pytest.approx(2.5)
    assert figures["large"]["above_5_degrees"] == 1
    assert figures["zero"]["mae"]["px"] == pytest.approx(np.tan(np.radians(18)) / 4)
    assert figures["zero"]["mse"] == pytest.approx(np.tan(np.radians(18)) ** 2 / 12)
    assert results.summary(1)["large"]["median_degrees"] == pytest.approx(2)
    assert results.worst.places.tolist() == [1, 2]
    assert results.worst.images[:, 0, [0, -1], 0].tolist() == [[0, 9], [0, 3]]


@pytest.mark.usefixtures("no_pictures")
def test_refining_is_exact_and_the_network_is_robust_in_an_unseen_house():
    common = "eval house:1001 --fov 60 --max-angle 25 --backend cpu --json"
    refined = yaw(f"{common} --pairs 24 --refine")["methods"]["bundled refined"]
    assert refined["median_degrees"] <= 0.2
    degraded = yaw(f"{common} --pairs 64 --noise 16 --blur 1.6")["methods"]
    assert degraded["bundled"]["above_5_degrees"] < degraded["classical"]["above_5_degrees"]


def test_a_recording_gives_a_table_a_report_and_pictures(take):
    shutil.copy(YawPredictor().path, "_$[b]$.tar")
    Path("out/worst").mkdir(parents=True)
    for name in ("009.png", "mine.png"):
        Path("out/worst", name).touch()
    text = yaw("eval take --anchor 0 --model _$[b]$.tar --model bundled --worst 2 -o out")
    assert text.startswith("3 pairs from 1 recording with 5 frames: 64 pixels, FOV 65°")
    rows = {row[0]: row[1:] for row in map(str.split, text.splitlines()) if row}
    assert rows["zero"] == ["3.33", "2.67", "1.00", "4.38", "10.00", "8.00", "66.7%"]
    assert rows["_$[b]$.tar"] == rows["bundled"]
    assert float(rows["classical"][4]) < 0.2
    assert json.loads(Path("out/report.json").read_text())["version"] == 1
    assert {file.name for file in Path("out/worst").iterdir()} == {"001.png", "002.png", "mine.png"}
    for name, width in (("worst/001.png", 128), ("worst.png", 1100), ("errors.png", 1100)):
        with Image.open(f"out/{name}") as picture:
            assert picture.width == width


@pytest.mark.usefixtures("no_pictures")
def test_recordings_are_counted_apart(take):
    world.write_recording(Path("still"), ANGLES[:1], size=(8, 8))
    report = yaw("eval still take --pairs 2 --fov 50 --json")
    assert [source["pairs"] for source in report["sources"]] == [0, 2]
    assert (report["frames"], report["fov"]) == (6, [50, 50])
    with pytest.raises(HyperrayError, match="no two frames of still"):
        yaw("eval still")


@pytest.mark.usefixtures("no_pictures")
def test_panoramas_and_a_dataset_of_them():
    Path("spheres").mkdir()
    for index in range(3):
        pixels = world.photograph(world.turned(roll=70 * index), 140, 256, 128)
        Image.fromarray(pixels).save(f"spheres/{index}.png")
    both = yaw("eval spheres --skip 1 --pairs 3 --fov 50-60 --max-angle 9 --json")
    assert (both["kind"], both["pairs"]) == ("panoramas", 6)
    assert 50 <= both["fov"][0] < both["fov"][1] <= 60
    assert max(both["methods"]["zero"]["max_degrees"].values()) < 11
    last = yaw("eval spheres --skip 2 --count 1 --pairs 3 --fov 50-60 --max-angle 9 --json")
    assert last["sources"] == both["sources"][1:]

    yaw("generate spheres --pairs 7 --fov 60 --size 96 -o stored")
    stored = yaw("eval stored --json")
    assert [source["pairs"] for source in stored["sources"]] == [2, 2, 3]
    assert (stored["size"], stored["methods"]["bundled"]["above_5_degrees"]) == (96, 0)
    clean, noisy = (yaw(f"eval stored --pairs 1 --noise {noise} --json") for noise in (0, 255))
    assert noisy["methods"]["zero"] == clean["methods"]["zero"]
    assert noisy["methods"]["bundled"]["mse"] > 2 * clean["methods"]["bundled"]["mse"]
    with pytest.raises(HyperrayError, match="--fov does not apply to a dataset"):
        yaw("eval stored --fov 50")


def test_a_missing_package_names_its_extra(monkeypatch):
    monkeypatch.delitem(sys.modules, "hyperray.core.web", raising=False)
    for package, command, extra in (("cv2", "eval", "yaw"), ("uvicorn", "app", "web")):
        monkeypatch.setitem(sys.modules, package, None)
        with pytest.raises(HyperrayError, match=rf"pip install -e '.\[{extra}\]'"):
            yaw(command)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("take house:1", "house:1 is not a recorded folder"),
        ("take --fov 40-60", "cannot be a range"),
        ("take --anchor 5", "anchor frame of take must be from 0 to 4"),
        ("house:1 --anchor 0", "--anchor does not apply to scenes"),
        ("house:1-3 --skip 3", "--skip must be from 0 to 2"),
        ("house:1 --pairs 0", "--pairs must be from 1"),
        ("house:1 --noise -1", "noise must be from 0"),
        ("take --model absent", "absent"),
        ("take -o take/session.json", "cannot write"),
    ],
)
def test_mistakes_are_named(take, arguments, message):
    with pytest.raises(HyperrayError, match=message):
        yaw(f"eval {arguments}")
    assert not Path("yaw-eval").exists()

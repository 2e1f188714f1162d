"""yaw generate, train and distill, as commands."""

import json
import shutil
import signal
import tarfile

import numpy as np
import pytest
from PIL import Image
from scipy.ndimage import gaussian_filter
from typer.testing import CliRunner

import hyperray as hr
from hyperray.cli.main import app
from hyperray.learn.runs import Run, read_config, read_metrics
from hyperray.policy.checkpoint import read_checkpoint
from hyperray.yaw.learning.loop import default_folder
from hyperray.yaw.learning.settings import Settings
from hyperray.yaw.learning.trainer import Trainer
from hyperray.yaw.pairs import Sampling
from hyperray.yaw.panoramas import PanoramaPairs
from hyperray.yaw.stored import StoredPairs
from tests.yaw import commands

pytestmark = pytest.mark.usefixtures("in_empty_folder")

TINY = "--batch 4 --val-pairs 4 --log-every 3 --validate-every 2"


def yaw(line):
    return commands.yaw(f"{line} --threads 1 --backend cpu --json")


@pytest.fixture
def no_curves(monkeypatch):
    """They take longer to draw than a short run takes to train."""
    monkeypatch.setattr(Run, "draw_curves", lambda *_, **__: None)


@pytest.fixture(scope="module")
def panoramas(tmp_path_factory):
    folder = tmp_path_factory.mktemp("panoramas")
    for index in range(3):
        blobs = gaussian_filter(np.random.default_rng(index).normal(size=(128, 256, 3)), (2, 2, 0))
        Image.fromarray((128 + 300 * blobs).clip(0, 255).astype("u1")).save(folder / f"{index}.png")
    return folder


@pytest.fixture(scope="module")
def dataset(panoramas, tmp_path_factory):
    folder = tmp_path_factory.mktemp("pairs")
    assert yaw(f"generate {panoramas} --pairs 16 --shard-size 4 -o {folder}")["shards"] == 6
    return folder


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_a_dataset_holds_the_pairs_that_were_drawn(panoramas, dataset):
    stored = StoredPairs(dataset)
    assert len(stored) == 16
    assert [len(pairs.a) for pairs in stored.batches(100)] == [5, 5, 6]
    drawn = PanoramaPairs(panoramas / "1.png", Sampling()).batch(5, 4)
    assert all(map(np.array_equal, next(stored.batches(4, scene=1))[:4], drawn[:4]))
    with tarfile.open(dataset / "pairs-000002.tar") as shard:
        assert shard.getnames()[:3] == [f"000000005.{end}" for end in ("a.png", "b.png", "json")]
        assert json.load(shard.extractfile("000000005.json"))["py"] == drawn.labels[0, 1]


def test_random_batches_come_from_the_kept_scenes(dataset):
    (all_of_it,) = StoredPairs(dataset).batches(100, scene=2)
    pairs = StoredPairs(dataset, scenes=[2]).batch(0, 60)
    assert {*map(bytes, pairs.a)} == {*map(bytes, all_of_it.a)}


def test_generating_again_mends_a_dataset_and_refuses_another(panoramas, dataset, tmp_path):
    copy = shutil.copytree(dataset, tmp_path / "copy")
    (copy / "pairs-000001.tar").unlink()
    (copy / "pairs-000004.tar").write_bytes(b"\1" * 2048)
    with pytest.raises(hr.InputError, match=r"pairs-000004\.tar is damaged"):
        StoredPairs(copy).batch(0, 30, scene=2)
    line = f"generate {panoramas} --pairs 16 --shard-size 4 -o copy"
    yaw(line)
    assert contents(copy) == contents(dataset)
    with pytest.raises(hr.InputError, match="seed was 0 and is now 1"):
        yaw(f"{line} --seed 1")


def test_a_short_run_on_renders_learns(tmp_path):
    report = yaw(
        "train builtin:room --model correlation --batch 8 --iterations 30 --learning-rate 0.006 "
        "--warm-up 2 --decay 20 --fov 60 --log-every 10 --run run"
    )
    # Predicting zero is off by about 0.5, 0.5 and 0.083.
    assert max(report["train/err_px"], report["train/err_py"]) < 0.2
    assert report["train/err_roll"] < 0.04
    assert "val/loss" not in report
    assert read_metrics("run")["train/loss"][0] == [10, 20, 30]
    assert (tmp_path / "run/curves.png").stat().st_size > 10_000


def outcome(run):
    arrays = read_checkpoint(f"{run}/latest/checkpoint.h5").arrays
    timed = ("train/samples_per_s", "train/pairs_share")
    metrics = {name: rows for name, rows in read_metrics(run).items() if name not in timed}
    return {path: array.tobytes() for path, array in arrays.items()}, metrics


def interrupted(line, at):
    update = Trainer.update

    def interrupting(trainer, source):
        update(trainer, source)
        if trainer.done == at:
            signal.raise_signal(signal.SIGINT)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Trainer, "update", interrupting)
        arguments = f"yaw {line} --threads 1 --backend cpu".split()
        assert CliRunner().invoke(app, arguments, catch_exceptions=False).exit_code != 0


@pytest.mark.usefixtures("no_curves")
@pytest.mark.parametrize("model", ["crossconv", "correlation"])
def test_an_interrupted_run_resumes_exactly(model, dataset):
    line = (
        f"train {dataset} --model {model} {TINY} --iterations 4 --warm-up 2 --decay 3 --augment all"
    )
    yaw(f"{line} --run whole")
    interrupted(f"{line} --run parts", at=2)
    assert "train/loss" not in read_metrics("parts")
    yaw("train --run parts --resume")
    assert outcome("parts") == outcome("whole")
    with pytest.raises(hr.InputError, match="batch was 4 and is now 8"):
        yaw("train --run parts --resume --batch 8")


@pytest.mark.usefixtures("no_curves")
def test_distillation_resumes_exactly_though_its_teacher_trains_on(dataset):
    yaw(f"train {dataset} {TINY} --iterations 1 --run teacher")
    line = f"distill {dataset} --teacher teacher {TINY} --iterations 3 --max-angle 5"
    report = yaw(f"{line} --run whole")
    assert {"train/cosine_loss", "train/valid_samples", "val/teacher_err_roll"} <= set(report)
    interrupted(f"{line} --run parts", at=1)
    assert yaw("train --run teacher --resume --iterations 2")["iterations"] == 2
    yaw("distill --run parts --resume")
    assert outcome("parts") == outcome("whole")
    groups = read_checkpoint("whole/latest/checkpoint.h5").attributes
    assert groups["student"]["checkpoint_name"] == "yaw-prediction-distill"
    assert "student_head" in groups
    assert read_config("whole")["settings"]["model"] == "student"


def test_the_rate_rises_and_falls():
    settings = Settings(iterations=8, learning_rate=1, warm_up=2, decay=4)
    assert [*map(settings.rate, range(8))] == [0.5, 1, 1, 1, 1, 0.75, 0.5, 0.25]


def test_the_default_run_is_the_baseline():
    settings = Settings()
    assert settings.split(30) == (range(20), range(20, 30))
    assert settings.split(1) == (range(1), range(0))
    assert settings.rate(0) == settings.rate(99_999) == 1e-3
    setup, values, seed = default_folder(settings).parts[-3:]
    assert setup.endswith("_yaw-prediction_cross-conv_channel-multiplier_resolution")
    assert (values, seed) == ("0_1_64", "0042")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("train --model basse", "Did you mean 'base'"),
        ("train --resume", "needs --run"),
        ("train --fov wide", "--fov must look like"),
        ("train house:0-3 --num-scenes 3 --num-val-scenes 2", "more than the 4 given"),
        ("train {dataset} --model base_128 --run run", "the model takes 128"),
        ("distill", "needs --teacher"),
        ("generate house:0-9 --pairs 5 -o pairs", "pairs of 10 scenes"),
    ],
)
def test_mistakes_are_named_and_leave_nothing(line, message, dataset, tmp_path):
    with pytest.raises(hr.InputError, match=message):
        yaw(line.format(dataset=dataset))
    assert not any(tmp_path.iterdir())


@pytest.mark.usefixtures("no_curves")
def test_the_light_of_scenes_is_recorded_and_resumed():
    light = "--quality photo --samples 1 --bounces 0 --dome overcast --tone-curve off"
    recorded = {"dome": "overcast", "samples": 1, "bounces": 0, "response": {"tone_curve": "off"}}
    yaw(f"train builtin:20_objects {light} {TINY} --iterations 1 --run lit")
    assert read_config("lit")["settings"]["light"] == recorded
    assert yaw("train --run lit --resume --iterations 2")["iterations"] == 2
    with pytest.raises(hr.InputError, match="samples was 1 and is now 2"):
        yaw(f"train --run lit --resume {light} --samples 2")
    assert "light" not in Settings().record()

    generate = "generate builtin:20_objects --pairs 2 --size 16 -o pairs"
    yaw(f"{generate} {light}")
    with pytest.raises(hr.InputError, match="dome was 'overcast' and is now None"):
        yaw(f"{generate} {light.replace('--dome overcast', '')}")

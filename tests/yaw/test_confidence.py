import json
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from typer.testing import CliRunner

from hyperray import HyperrayError
from hyperray.cli.main import app
from hyperray.core.web import Site
from hyperray.yaw import Sampling, ScenePairs, YawPredictor, judge_turns
from hyperray.yaw.app import live_app
from hyperray.yaw.confidence import BLANK_REFERENCE, BLANK_VIEW, UNMATCHED, featureless
from tests.browser import fetch, serving
from tests.yaw import world
from tests.yaw.commands import yaw
from tools import yaw_confidence

pytestmark = pytest.mark.usefixtures("in_empty_folder")

TURN = (12, -7, 15)


def noisy(level, deviation, channels=3, seed=0):
    noise = np.random.default_rng(seed).normal(0, deviation, (64, 64, channels))
    return (level + noise + np.zeros(3)).clip(0, 255).round().astype(np.uint8)


def test_in_unseen_houses_only_true_pairs_are_confident():
    """A small part of what tools/yaw_confidence.py measures."""
    sampling = Sampling(fov=(60, 60), max_angle=25, augmentation=yaw_confidence.ANTIALIASED)
    counts = dict.fromkeys(yaw_confidence.KINDS, 0)
    with ScenePairs("house:1000-1001", sampling, backend="cpu") as source:
        for number, changes in enumerate((yaw_confidence.CLEAN, yaw_confidence.NOISY)):
            for case in yaw_confidence.cases(source, number, changes):
                verdict = judge_turns(case.a, case.b, case.predicted, case.fov)
                counts[case.kind] += verdict.confident.sum()
    assert counts.pop("in range") >= 97
    assert max(counts.values()) <= 1


def test_noise_and_shading_are_no_features_but_an_edge_of_any_colour_is():
    slope = np.linspace(90, 200, 64)[:, None]
    blank = [noisy(0, 0), noisy(0, 8), noisy(255, 5), noisy(slope, 2), noisy(128, 16, channels=1)]
    assert featureless(np.stack(blank)).all()
    left = np.arange(64)[:, None] < 30
    edges = [noisy(np.where(left, 10, 25), 2), noisy(np.where(left, (150, 90, 90), 110), 2)]
    assert not featureless(np.stack(edges)).any()


def test_a_wrong_turn_is_doubted_and_a_change_of_exposure_is_not():
    a, b = world.pairs([TURN] * 3, 60, 160, 120)
    b[1] //= 2
    labels = world.label([TURN, TURN, (4, -7, 15)], 60, 120 / 160)
    confident, reasons = judge_turns(a, b, labels, 60)
    assert (confident.tolist(), reasons) == ([True, True, False], ["", "", UNMATCHED])


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"b": np.zeros((1, 32, 64, 3), np.uint8)}, "b must"),
        ({"a": np.zeros((1, 64, 64, 3))}, "a must hold uint8"),
        ({"a": np.zeros((1, 4, 64, 3), np.uint8)}, "at least 8 pixels"),
        ({"labels": [[0, np.nan, 0]]}, "labels"),
        ({"fov": 180}, "fov"),
    ],
)
def test_mistakes_are_named(change, message):
    black = np.zeros((1, 64, 64, 3), np.uint8)
    with pytest.raises(HyperrayError, match=message):
        judge_turns(**{"a": black, "b": black, "labels": [[0, 0, 0]], "fov": 60} | change)


def test_the_command_and_the_server_give_the_same_reasons(tmp_path):
    (a, _), (b, far) = world.pairs([TURN, (60, 0, 0)])
    pairs = [(a, b), (noisy(180, 3), b), (a, noisy(4, 2)), (a, far)]
    reasons = ["", BLANK_REFERENCE, BLANK_VIEW, UNMATCHED]
    with serving(live_app(YawPredictor(), Site(), tmp_path, 60), Site()) as port:
        for pair, reason in zip(pairs, reasons, strict=True):
            for name, pixels in zip("ab", pair, strict=True):
                Image.fromarray(pixels).save(f"{name}.png")
            served = fetch(port, "/api/predict?fov=60", "POST", np.stack(pair).tobytes())
            for answer in (yaw("predict a.png b.png --fov 60 --json"), json.loads(served.text)):
                assert answer["confident"] is (not reason)
                assert answer["reason"] == reason
            refusal = reason if reason == BLANK_REFERENCE else ""
            served = fetch(port, "/api/reference", "POST", pair[0].tobytes())
            assert json.loads(served.text) == {"usable": not refusal, "reason": refusal}
        assert fetch(port, "/api/reference", "POST", b"short").status == 400


def test_eval_names_a_recording_s_black_frames_and_counts_confident_pairs():
    world.write_recording(Path("take"), [(0, 0, 0), (10, 0, 0), (0, -8, 0)], size=(64, 64))
    Image.fromarray(noisy(3, 2)).save("take/frames/frame_00002.jpg")
    result = CliRunner().invoke(app, "yaw eval take --worst 0 --json", catch_exceptions=False)
    assert "1 frame too black, covered or blank" in result.stderr
    report = json.loads(result.stdout)
    assert report["featureless_frames"] == ["take/frames/frame_00002.jpg"]
    figures = report["methods"]["bundled"]
    assert (figures["confident"], figures["confident_above_5_degrees"]) == (1, 0)

"""`hyperray train` and `hyperray eval`, and what they leave in a run's folder."""

import gzip
import json
import subprocess
import sys
from pathlib import Path

import av
import numpy as np
import pytest
from PIL import Image
from typer.testing import CliRunner

from hyperray import HyperrayError, learn
from hyperray.cli.main import app
from hyperray.learn.overrides import parse_assignments, read_overrides
from hyperray.learn.runs import find_checkpoints, find_runs, read_config, read_metrics
from hyperray.policy import load_policy
from hyperray.viewer.run_worlds import read_trajectories
from tests.learn.helpers import TINY, train
from tests.learn.toys import named


@pytest.fixture(autouse=True)
def _own_path(monkeypatch):
    monkeypatch.setattr(sys, "path", sys.path.copy())


def hyperray(*arguments):
    result = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    folder = tmp_path_factory.mktemp("commands")
    config = folder / "settings.yaml"
    config.write_text("num_envs: 4\nrollout: 99\noptions:\n  max_episode_steps: 12\n")
    flags = ["--steps", 100, "--seed", 2, "--config", config, "--set", "rollout=8"]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("hyperray.learn.environments.episodes.VIDEO_SECONDS", (0.5, 2))
        printed = hyperray("train", "hyperray/Reacher-v0", *flags, "--run", folder / "run")
    assert printed.strip() == str(folder / "run")
    return folder / "run"


def test_a_run_leaves_its_folder_complete(run):
    config, metrics = read_config(run), read_metrics(run)
    assert (config["seed"], config["settings"]["rollout"]) == (2, 8)
    assert config["options"] == {"max_episode_steps": 12}
    assert "torch" in config["packages"]
    assert (run / "cmd.txt").read_text().startswith("cwd=")
    assert [int(path.parent.name) for path in find_checkpoints(run)] == [0, 32, 64, 96, 128]
    assert metrics["evaluation/return/mean"][0] == [0, 32, 64, 96, 128]
    assert {"ppo/critic_loss", "actor/log_std", "steps_per_second", "train/return"} <= set(metrics)
    assert metrics["curriculum/level"][1] == [0] * 5
    last = json.loads((run / "latest/evaluation.json").read_text())
    assert last["return_mean"] == metrics["evaluation/return/mean"][1][-1]
    with Image.open(run / "curves.png") as curves:
        assert curves.width > 600
    with av.open(run / "video.mp4") as video:
        assert video.streams.video[0].frames >= 5
    assert load_policy(run).meta["environment"]["dt"] == 0.1


def test_analytics_hold_each_parameter_with_its_moments(run):
    dump = json.loads(gzip.decompress((run / "latest/nn_analytics.json.gz").read_bytes()))
    assert list(dump) == ["actor", "critic"]
    first = dump["actor"]["layers"][0]
    assert {np.shape(values) for values in first["weights"].values()} == {(64, 4)}
    assert np.any(first["weights"]["gradient_second_order_moment"])
    np.testing.assert_array_equal(first["output"], np.maximum(first["pre_activations"], 0))


@pytest.mark.usefixtures("no_pictures")
def test_scores_and_trajectories_on_paper(tmp_path):
    settings = TINY["sac"] | {"evaluation_interval": 9, "trajectories_interval": 9}
    options = {"ending": "terminated", "max_episode_steps": 5}
    train(named("Toy"), "sac", tmp_path, settings | {"video": True}, steps=4, options=options)
    with pytest.warns(UserWarning, match="does not render"):
        report = learn.evaluate(tmp_path, 19, video=tmp_path / "none.mp4")
    assert (report["returns"], report["episode_lengths"]) == ([3] * 19, [3] * 19)
    assert (report["share_terminated"], report["success_rate"], report["video"]) == (1, None, None)
    assert learn.evaluate(tmp_path, 2, options={"length": 9})["share_terminated"] == 0
    episodes = json.loads(gzip.decompress((tmp_path / "latest/trajectories.json.gz").read_bytes()))
    steps = episodes[9]["trajectory"]
    assert [3 * step["state"]["state"][0] for step in steps] == pytest.approx([0, 1, 2, 3, 3])
    assert [step["reward"] for step in steps] == [1, 1, 1, 0, 0]
    assert [step["terminated"] for step in steps] == [False, False, True, True, True]


@pytest.mark.usefixtures("in_empty_folder", "no_pictures")
def test_a_drone_is_evaluated_from_nominal_starts_and_its_crash_is_recorded():
    flags = "--set num_envs=2 --set rollout=2 --set analytics_interval=0 --no-video --steps 1"
    hyperray("train", "Hover", *flags.split(), "--eval-option", "start=hover", "--run", "run")
    assert "start" not in read_config("run")["options"]
    episodes = json.loads(gzip.decompress(Path("run/latest/trajectories.json.gz").read_bytes()))
    for episode in episodes:
        states = [step["state"] for step in episode["trajectory"]]
        crash = [step["terminated"] for step in episode["trajectory"]].index(True)
        assert not np.any(states[0]["linear_velocity"])
        fastest = [np.abs(state["linear_velocity"]).max() for state in states]
        assert fastest[crash] <= 2 < fastest[crash + 1] == fastest[-1]  # the task's bound
    replayed = read_trajectories(Path("run/latest/trajectories.json.gz")).records["state"]
    assert replayed[-1, crash, 7:10].tolist() == states[crash]["linear_velocity"]
    assert replayed[-1, 0, 3:7].tolist() == states[0]["orientation"] == [1, 0, 0, 0]


def test_eval_takes_a_folder_or_a_file_and_episodes_do_not_depend_on_the_batch(run):
    report = json.loads(hyperray("eval", run, "--episodes", 300, "--json", "--no-video"))
    assert report["return_mean"] == pytest.approx(np.mean(report["returns"]))
    assert report["return_std"] == pytest.approx(np.std(report["returns"]))
    assert len(set(report["returns"])) == 300
    fewer = learn.evaluate(run / "latest/checkpoint.h5", 200)
    assert fewer["returns"] == pytest.approx(report["returns"][:200], rel=1e-5)
    assert learn.evaluate(run, 200, seed=1)["returns"] != fewer["returns"]


def test_eval_films_without_pytorch(run):
    script = (
        "import sys; sys.modules['torch'] = None; from hyperray.learn.environments import episodes;"
        "episodes.VIDEO_SECONDS = 0.5, 2; from hyperray.cli.main import main; main()"
    )
    command = [sys.executable, "-c", script, "eval", run, "--episodes", "3"]
    printed = subprocess.run(command, check=True, capture_output=True, text=True).stdout
    assert "success" in printed
    assert (run / "evaluation.mp4").stat().st_size > 1000


@pytest.mark.usefixtures("no_pictures")
def test_evaluation_is_in_unseen_scenes_unless_asked(tmp_path, monkeypatch):
    options = {"scenes": "house:3", "size": 8, "seconds": 0.3, "threads": 1}
    arguments = {"options": options, "evaluation_options": {"scenes": "house:4"}}
    train("MovingGate", "ppo", tmp_path, TINY["ppo"], steps=32, **arguments)
    assert learn.evaluate(tmp_path, 1)["options"]["scenes"] == "house:4"
    seen = learn.evaluate(tmp_path, 1, seen_scenes=True)["options"]
    assert seen["scenes"] == "house:3"
    assert "threads" not in seen


@pytest.mark.usefixtures("no_pictures")
@pytest.mark.parametrize(
    ("kind", "algo", "extra"),
    [
        ("tuple", "td3", {}),
        ("scalar", "ppo", {}),
        ("channels first", "sac", {}),
        ("many", "ppo", {"memory": 4}),
    ],
)
def test_any_spaces_train_and_load(tmp_path, kind, algo, extra):
    steps = {f"{name}_interval": 99 for name in ("evaluation", "trajectories", "analytics")}
    settings = TINY[algo] | extra | steps | {"channels": (2, 2), "image_features": 4, "hidden": 4}
    train(named("Odd"), algo, tmp_path, settings, steps=32, options={"kind": kind})
    assert load_policy(tmp_path).self_test() < 1e-5
    assert "privileged" not in load_policy(tmp_path).inputs
    assert learn.evaluate(tmp_path, 2)["return_mean"] == 3


@pytest.mark.usefixtures("in_empty_folder", "no_pictures")
def test_the_default_folder_is_found_again():
    flags = ["--no-video", "--set", "num_envs=1", "--set", "rollout=4", "--option", "length=2"]
    first = hyperray("train", named("Toy"), "--steps", 4, "--experiment", "trial", *flags)
    assert Path(first.strip()) == Path("experiments/trial/no-hash_Toy-v0_algo/ppo/0000")
    assert hyperray("train", named("Toy"), "--resume", "--steps", 8) == first
    assert find_checkpoints(find_runs(name="Toy-v0")[-1])[-1].parent.name == f"{8:015d}"


@pytest.mark.usefixtures("in_empty_folder")
@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("", "name an environment"),
        ("hyperray/Hoover-v0", "Did you mean hyperray/Hover-v0"),
        ("absent_module:Task-v0", "cannot import 'absent_module'"),
        ("CartPole-v1", "only continuous"),
        ("Hover --eval-option strat=hover", "unknown option 'strat'"),
        ("Pendulum --algo dqn", "unknown algorithm 'dqn'"),
        ("Pendulum --steps 0", "steps must be from 1"),
        ("Pendulum --seed -1", "seed must be from 0"),
        ("Pendulum --set gama=0.9", "Did you mean 'gamma'"),
        ("Pendulum --set gamma=0,9", "gamma must be one number"),
        ("Pendulum --set gamma=nan", "gamma must hold numbers"),
        ("Pendulum --set gamma", "KEY=VALUE"),
        ("Pendulum --set video=maybe", "true or false"),
        ("Pendulum --set hidden=64,0", "hidden must be from 1"),
        ("Pendulum --algo sac --set clip=0.1", "a setting of ppo, not of sac"),
        ("Pendulum --algo sac --set capacity=1e14", "GiB"),
        ("Pendulum --set num_envs=1e6 --set rollout=65536", "GiB"),
        ("Pendulum --set imitation=1", "expert_actions"),
        ("Pendulum --set reinforcement=0", "nothing would be learned"),
        ("Pendulum --set shaping=1", "none ships"),
        ("Pendulum --option obsrve=angle", "Did you mean 'observe'"),
        ("Hover --option comand=rates", "Did you mean 'command'"),
        ("Pendulum-v1 --option gravity=9", "gravity"),
        ("Pendulum --option num_envs=3", "the trainer's to choose"),
        ("MovingGate --scenes house:0-1999", "kept for evaluation"),
        ("Pendulum --config absent.yaml", "cannot read absent.yaml"),
        ("Pendulum --resume", "no run of Pendulum"),
        ("Pendulum --resume --run absent", "not a run folder"),
    ],
)
def test_mistakes_are_named_and_leave_nothing(arguments, message):
    with pytest.raises(HyperrayError, match=message):
        hyperray("train", *arguments.split())
    assert not list(Path().iterdir())


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--episodes 0", "episodes must be"),
        ("--blank", "no camera"),
        ("--env Pendulum", "the policy takes"),
        ("-o film.gif", "a video's name ends in"),
    ],
)
def test_evals_mistakes_are_named(run, arguments, message):
    with pytest.raises(HyperrayError, match=message):
        hyperray("eval", run, *arguments.split())


@pytest.mark.parametrize(
    "text",
    [
        "learning_rate: 1e-4\nhidden: [8, 8]\nvideo: false\noptions:\n  scenes: house:0-3\n",
        "\ufeff# mine\r\nLearning-Rate: 0.0001\r\n\r\nhidden: 8, 8\r\nvideo: No\r\n"
        "options: {scenes: 'house:0-3'}",
        '{"learning_rate": 1e-4, "hidden": [8, 8], "video": false,\n'
        ' "options": {"scenes": "house:0-3"}}',
    ],
)
def test_settings_read_the_same_however_they_are_typed(tmp_path, text):
    (tmp_path / "file").write_bytes(text.encode())
    settings = {"learning_rate": 1e-4, "hidden": [8, 8], "video": False}
    assert read_overrides(tmp_path / "file") == (settings, {"scenes": "house:0-3"})
    typed = ["learning-rate = 1e-4", "hidden=[8,8]", "video=False"]
    assert parse_assignments("--set", typed) == settings

"""The policies that ship, in scenes that they were not trained in."""

import json
import subprocess
import sys

import gymnasium
import pytest

import hyperray.envs  # noqa: F401
from hyperray.learn.environments.episodes import Player, play
from hyperray.learn.presets import preset_for
from hyperray.policy import load_policy
from hyperray.policy.loading import checkpoint_path
from hyperray.scene.listing import list_scenes

NAME, ENV = "moving-gate", "hyperray/MovingGate-v0"


@pytest.mark.parametrize(
    ("name", "env", "algo", "variant"),
    [
        (NAME, ENV, "ppo", "robust"),
        ("race", "hyperray/Race-v0", "ppo", None),
        ("forest", "hyperray/Forest-v0", "bptt", None),
    ],
)
def test_each_is_small_and_comes_from_a_shipped_preset(name, env, algo, variant):
    assert checkpoint_path(name).stat().st_size < 1_000_000
    training, preset = load_policy(name).meta["training"], preset_for(env, variant)
    assert (training["env"], training["seed"]) == (env, 0)
    assert training["step"] == preset.settings(algo)["steps"]
    assert training["options"] == json.loads(json.dumps(preset.options))
    if name != "race":  # whose tracks are new in each episode
        unseen = set(list_scenes(training["evaluation_options"]["scenes"]))
        assert unseen.isdisjoint(list_scenes(preset.options["scenes"]))


def played(name, env, worlds, blank=(), **options):
    env = gymnasium.make_vec(env, worlds, autoreset_mode="same_step", **options)
    results = play(Player(env, load_policy(name), 0, blank))
    env.close()
    return results


@pytest.mark.parametrize(
    ("options", "least", "most"),
    [
        ({}, 0.9, 1),
        ({"blank": ["rgb"]}, 0, 0.3),
        ({"variation": {"object_color": 1}}, 0.85, 1),
        ({"camera_delay": 0.1}, 0.85, 1),
        ({"drones": "racer", "camera_tilt": 25}, 0.85, 1),
    ],
    ids=str,
)
def test_it_passes_gates_by_sight(options, least, most):
    results = played(NAME, ENV, 48, scenes="house:500-501", **options)
    assert least <= results["success"].mean() <= most


def test_the_racer_finishes_fast_laps():
    results = played("race", "hyperray/Race-v0", 48, action_delay=(0, 0.04), spread=0.15)
    assert results["success"].mean() >= 0.8
    assert results["summary/speed"][results["success"] > 0].mean() >= 8


def test_the_forest_is_crossed():
    assert played("forest", "hyperray/Forest-v0", 24, scenes="forest:500")["success"].mean() >= 0.75


def test_one_command_films_it_without_pytorch_or_h5py(tmp_path):
    script = (
        "import sys; sys.modules.update(torch=None, h5py=None);"
        "from hyperray.learn.environments import episodes; episodes.VIDEO_SECONDS = 0.3, 0.3;"
        "from hyperray.cli.main import main; main()"
    )
    arguments = f"eval {NAME} -o gate.mp4 --episodes 2 --scenes house:500 --option view_size=32"
    command = [sys.executable, "-c", script, *arguments.split()]
    done = subprocess.run(command, check=True, capture_output=True, text=True, cwd=tmp_path)
    assert "100%" in done.stdout.partition("success")[2]
    assert (tmp_path / "gate.mp4").stat().st_size > 1000

"""The policy that ships, in houses that it was not trained in."""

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


def test_it_is_small_and_comes_from_the_shipped_options():
    assert checkpoint_path(NAME).stat().st_size < 1_000_000
    training, preset = load_policy(NAME).meta["training"], preset_for(ENV)
    assert (training["env"], training["seed"], training["step"]) == (ENV, 0, preset.ppo["steps"])
    assert training["options"] == preset.options
    unseen = set(list_scenes(training["evaluation_options"]["scenes"]))
    assert len(unseen - set(list_scenes(preset.options["scenes"]))) == len(unseen) >= 20


@pytest.mark.parametrize(("blank", "least", "most"), [((), 0.9, 1), (("rgb",), 0, 0.3)])
def test_it_passes_gates_by_sight(blank, least, most):
    env = gymnasium.make_vec(ENV, 48, autoreset_mode="same_step", scenes="house:500-501")
    results = play(Player(env, load_policy(NAME), 0, blank))
    env.close()
    assert least <= results["success"].mean() <= most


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

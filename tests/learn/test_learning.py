"""Short runs that still show learning. tools/train_results.py has the long ones."""

import pytest

from hyperray import learn
from hyperray.envs.registration import registered_ids
from hyperray.learn.presets import PRESETS
from hyperray.learn.runs import read_metrics
from hyperray.learn.settings import ALGORITHMS, make_settings
from tests.learn.helpers import train
from tests.learn.toys import named

pytestmark = pytest.mark.usefixtures("no_pictures")


def test_ppo_swings_the_pendulum_up(tmp_path):
    train("Pendulum", "ppo", tmp_path, steps=50_000)
    assert learn.evaluate(tmp_path, 50)["return_mean"] > -300  # about −1200 untrained


@pytest.mark.parametrize("algo", ["sac", "td3"])
def test_replay_algorithms_reach_targets(tmp_path, algo):
    settings = {"warmup": 400, "batch": 64, "learning_rate": 3e-3, "critic_learning_rate": 3e-3}
    train("Reacher", algo, tmp_path, settings | {"gamma": 0.5}, steps=2400)
    report = learn.evaluate(tmp_path)
    assert report["return_mean"] > -12  # standing still gives about −42


def test_a_gru_beats_any_policy_without_memory(tmp_path):
    train("Memory", "ppo", tmp_path, steps=36_000)
    # Nine unseen fair bits leave an error of 1.23 a step: over an episode, −20 at best.
    assert learn.evaluate(tmp_path)["return_mean"] > -18


def test_a_policy_learns_from_pixels_and_needs_them(tmp_path):
    settings = {"channels": (4, 8), "image_features": 32, "learning_rate": 3e-3, "rollout": 8}
    train("ReacherVisual", "ppo", tmp_path, settings | {"epochs": 2, "gamma": 0.5}, steps=16_000)
    seeing, blind = (learn.evaluate(tmp_path, 40, blank=blank) for blank in (False, True))
    assert seeing["return_mean"] > -22
    assert blind["return_mean"] < -35
    assert blind["blanked"] == ["rgb"]


@pytest.mark.parametrize(
    ("algo", "steps", "settings", "options"),
    [
        ("ppo", 2560, {"num_envs": 8, "rollout": 16, "minibatch": 64, "epochs": 3, "gamma": 0}, {}),
        ("td3", 400, {"batch": 32, "gamma": 0, "critic_learning_rate": 0.01}, {}),
        # No reward at all: only the expert can have taught it.
        (
            "ppo",
            640,
            {"num_envs": 8, "rollout": 8, "imitation": 50, "expert_steps": 300},
            {"paid": False},
        ),
    ],
)
def test_actions_are_learned_in_the_environments_own_bounds(
    tmp_path, algo, steps, settings, options
):
    train(named("Aim"), algo, tmp_path, settings, steps=steps, options=options)
    # Five steps; the middle of the bounds is off by ½ on average.
    assert learn.evaluate(tmp_path, 20, options={"paid": True})["return_mean"] > -0.8
    assert ("ppo/imitation_loss" in read_metrics(tmp_path)) == ("imitation" in settings)


def test_every_bundled_environment_ships_valid_settings():
    assert {name for name in registered_ids() if "Localization" not in name} <= set(PRESETS)
    for preset in PRESETS.values():
        for algo in ALGORITHMS:
            make_settings(algo, preset.settings(algo))


@pytest.mark.parametrize("algo", ["sac", "td3"])
def test_recurrent_replay_algorithms_beat_any_policy_without_memory(tmp_path, algo):
    settings = {"memory": 32, "num_envs": 8, "batch": 400, "warmup": 400, "updates": 1}
    settings |= {"learning_rate": 5e-3 if algo == "sac" else 1e-3, "critic_learning_rate": 5e-3}
    settings |= {"gamma": 0, "actor_interval": 1}
    train("Memory", algo, tmp_path, settings, steps=10_000)
    assert learn.evaluate(tmp_path)["return_mean"] > -18

"""Training on what users bring: vector environments, tasks and scenes. And sweeps."""

import json
import sys
from pathlib import Path

import gymnasium
import numpy as np
import pytest
from gymnasium.envs.classic_control.pendulum import PendulumEnv
from gymnasium.vector import SyncVectorEnv

from hyperray import HyperrayError, learn
from hyperray.learn.overrides import parse_sweeps
from hyperray.learn.presets import VARIANTS, preset_for
from hyperray.learn.runs import read_config, read_metrics
from hyperray.learn.settings import make_settings
from tests.envs.drones.halls import hall
from tests.learn.helpers import TINY, train
from tests.learn.test_strangers import hyperray

pytestmark = pytest.mark.usefixtures("no_pictures", "in_empty_folder")

STATE = "TrackingPosition.TrackingLinearVelocity.OrientationRotationMatrix"
MODULE = """
from hyperray.envs import register
from hyperray.envs.drones import Outcome, Task

class Idle(Task):
    defaults = {"outputs": (), "state": "Position", "command": "velocity", "start": "hover"}

    def outcome(self, before, now, crashed):
        return Outcome(1.0)

    def summary(self, now):
        return {"steps": now.steps}

register("Idle", "hyperray.envs.drones:DroneEnv", task=Idle)
"""


@pytest.fixture
def registry():
    before = set(gymnasium.registry)
    yield
    for name in set(gymnasium.registry) - before:
        del gymnasium.registry[name]
    sys.modules.pop("idling", None)


def test_a_registered_vector_environment_is_used(registry):
    steps = []

    class Counted(SyncVectorEnv):
        def __init__(self, num_envs):
            super().__init__([lambda: gymnasium.wrappers.TimeLimit(PendulumEnv(), 5)] * num_envs)

        def step(self, actions):
            steps.append(len(actions))
            return super().step(actions)

    gymnasium.register("Batched-v0", PendulumEnv, vector_entry_point=Counted)
    run = train("Batched-v0", "ppo", "run", TINY["ppo"], steps=64)
    assert steps == [4] * 16
    assert set(read_metrics(run)["train/episode_length"][1]) == {5}


def test_a_task_is_found_by_its_short_name_and_its_summary_is_reported(registry, monkeypatch):
    Path("idling.py").write_text(MODULE)
    monkeypatch.syspath_prepend(Path.cwd())
    run = train("idling:Idle-v0", "ppo", "run", TINY["ppo"], steps=32, options={"seconds": 0.03})
    assert set(read_metrics(run)["train/summary/steps"][1]) == {3}
    report = learn.evaluate(run, 2, env="idling:Idle-v0")
    assert (report["return_mean"], report["summary"]["steps"]) == (3, 3)


def test_a_run_keeps_the_scene_objects_that_it_was_given():
    options = {"scenes": hall(), "size": 8, "seconds": 0.3}
    scenes = {"options": options, "evaluation_options": {"scenes": [hall(1)]}}
    train("MovingGate", "ppo", "run", TINY["ppo"], steps=32, **scenes).rename("moved")
    train(None, None, "moved", resume=True, steps=64)
    (used,) = learn.evaluate("moved", 2)["options"]["scenes"]
    assert Path(used).parent == Path("moved/scenes").absolute()
    assert len(list(Path("moved/scenes").iterdir())) == 2


def test_a_sweep_scores_each_condition_alone():
    train("Hover", "ppo", "run", TINY["ppo"], steps=32, options={"bounds": "travel"})
    line = "eval run --episodes 3 --no-video --option seconds=0.05 --sweep seconds=0.02,0.04"
    line += " --sweep wind.gust=1"
    rows = json.loads(hyperray(f"{line} --json"))["sweep"]
    found = [(row["option"], row["value"], row["episode_length_mean"]) for row in rows]
    assert found == [("seconds", 0.02, 2), ("seconds", 0.04, 4), ("wind.gust", 1, 5)]
    assert "wind.gust" in hyperray(line)
    with pytest.raises(HyperrayError, match="gusts"):
        hyperray("eval run --no-video --sweep wind.gusts=1")


def test_sweeping_a_field_keeps_the_others_that_the_task_chose():
    sweep = {"bounds.velocity": [50]}  # Race has that, and no bound on the position
    report = learn.evaluate("race", 2, options={"seconds": 1}, sweep=sweep)
    assert report["sweep"][0]["return_mean"] == report["return_mean"]


def test_a_sweep_that_the_policy_cannot_fly_fails_first():
    with pytest.raises(HyperrayError, match="the policy takes"):
        learn.evaluate("race", 2, sweep={"state": ["Position"]}, progress=pytest.fail)


def test_sweeps_of_one_option_add_up():
    assert parse_sweeps(["spread=0.1", "spread=0.2,0.3"]) == {"spread": [0.1, 0.2, 0.3]}


def test_a_run_resumes_with_no_preset_but_its_own():
    train("Hover", "ppo", "usual", TINY["ppo"], steps=32)
    with pytest.raises(HyperrayError, match="did not begin with the preset"):
        train(None, None, "usual", resume=True, preset="all-starts")
    train("Hover", "ppo", "run", TINY["ppo"], steps=32, preset="All_Starts")
    train(None, None, "run", resume=True, steps=64)
    train(None, None, "run", resume=True, steps=96, preset="all-starts")


def test_presets_are_chosen_by_name():
    for env, variants in VARIANTS.items():
        for name in variants:
            assert make_settings("ppo", preset_for(env, name).settings("ppo")).steps > 10**5
    run = train("Hover", "ppo", "run", TINY["ppo"], steps=32, preset="All_Starts")
    assert read_config(run)["options"]["all_starts"]
    with pytest.raises(HyperrayError, match="all-starts"):
        train("Hover", "ppo", "other", preset="some-starts")


def test_bptt_learns_to_hover_from_a_few_flights():
    options = {"command": "velocity", "start": 10, "seconds": 2, "dt": 0.025, "state": STATE}
    settings = {"num_envs": 32, "rollout": 20, "lookahead": 6, "minibatch": 80}
    settings |= {"learning_rate": 3e-3, "decay_steps": 12_800}
    train(
        "Hover", "bptt", "untrained", settings | {"learning_rate": 1e-9}, steps=1, options=options
    )
    train("Hover", "bptt", "run", settings, steps=12_800, options=options)
    before, after = (learn.evaluate(run, 32)["summary"]["distance"] for run in ("untrained", "run"))
    assert after < 0.4 * before


@pytest.mark.parametrize(("env", "message"), [("Pendulum", "drone"), ("Race", "target")])
def test_bptt_says_what_it_cannot_train(env, message):
    with pytest.raises(HyperrayError, match=message):
        train(env, "bptt", "run", {"num_envs": 2})
    assert not np.any(list(Path("run").glob("*")))


def test_bptt_warns_of_past_actions_in_the_state():
    with pytest.warns(UserWarning, match="ActionHistory"):
        train("Hover", "bptt", "run", {"num_envs": 2, "rollout": 4, "lookahead": 1}, steps=8)

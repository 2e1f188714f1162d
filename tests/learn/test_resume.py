import shutil
import signal
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from hyperray import HyperrayError
from hyperray.learn.runs import read_config, read_metrics
from tests.learn.helpers import TINY, train, weights
from tests.learn.toys import named

pytestmark = pytest.mark.usefixtures("no_pictures")

ALGOS = list(TINY)
SHORT = {"max_episode_steps": 7}
STEPS = 160
# Each child kills itself at step 128, after a checkpoint at step 96 and more metrics.
KILLED = """
import os, signal, sys, warnings
from tests.learn.helpers import TINY, train

def kill(status):
    if status.step == 96:
        status.request("checkpoint")
    if status.step == 128:
        os.kill(os.getpid(), signal.SIGKILL)

import h5py, tensorboard.summary.writer.record_writer, tensorboard.compat.proto.event_pb2  # once
for algo, settings in TINY.items():
    if os.fork() == 0:
        options, settings = {"max_episode_steps": 7}, settings | {"curriculum_interval": 1}
        train("Pendulum", algo, f"{sys.argv[1]}/{algo}", settings, steps=160, options=options,
              curriculum=kill)
        os._exit(0)
    assert os.waitstatus_to_exitcode(os.wait()[1]) == -signal.SIGKILL
"""


def tiny(algo, run, env="Pendulum", settings=(), steps=STEPS, options=SHORT, **arguments):
    return train(
        env, algo, run, TINY[algo] | dict(settings), steps=steps, options=options, **arguments
    )


def learned(run):
    skipped = ("steps_per_second", "curriculum/level")
    return {name: series for name, series in read_metrics(run).items() if name not in skipped}


def assert_same_run(resumed, unbroken):
    np.testing.assert_array_equal(weights(resumed), weights(unbroken))
    assert learned(resumed) == learned(unbroken)


@pytest.fixture(scope="module")
def killed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("killed")
    subprocess.run(
        [sys.executable, "-c", KILLED, folder], check=True, cwd=Path(__file__).parents[2]
    )
    return folder


@pytest.mark.parametrize("algo", ALGOS)
def test_after_sigkill(tmp_path, killed, algo):
    assert max(path.name for path in (killed / algo / "steps").iterdir()) == f"{96:015d}"
    train(None, None, killed / algo, resume=True)
    assert_same_run(killed / algo, tiny(algo, tmp_path))


@pytest.mark.parametrize(
    ("algo", "env", "settings"),
    [
        ("sac", "Memory", TINY["sac"] | {"memory": 4, "sequence": 3, "burn_in": 2}),
        ("td3", "Memory", TINY["td3"] | {"memory": 4, "sequence": 3, "burn_in": 2}),
        ("bptt", "Hover", {"num_envs": 4, "rollout": 8, "lookahead": 2, "memory": 4}),
    ],
)
def test_with_a_memory(tmp_path, algo, env, settings):
    options = SHORT | ({"state": "Position"} if algo == "bptt" else {})
    train(env, algo, tmp_path / "split", settings, steps=96, options=options)
    train(None, None, tmp_path / "split", resume=True, steps=STEPS)
    whole = train(env, algo, tmp_path / "whole", settings, steps=STEPS, options=options)
    np.testing.assert_array_equal(weights(tmp_path / "split"), weights(whole))


@pytest.mark.parametrize("algo", ALGOS)
def test_after_ctrl_c(tmp_path, algo):
    def interrupt(status):
        if status.step == 64:
            signal.raise_signal(signal.SIGINT)

    with pytest.raises(KeyboardInterrupt):
        tiny(algo, tmp_path / "a", settings={"curriculum_interval": 1}, curriculum=interrupt)
    assert 64 <= int(max((tmp_path / "a/steps").iterdir()).name) < STEPS
    assert_same_run(tiny(algo, tmp_path / "a", resume=True), tiny(algo, tmp_path / "b"))


@pytest.mark.parametrize(
    ("env", "algo", "settings"),
    [
        ("Pendulum-v1", "ppo", {"adaptive_rate": True}),
        ("Pendulum-v1", "sac", {"normalize_observations": True}),
        ("ReacherMemory", "ppo", {"privileged": False}),
        ("Bottleneck", "ppo", {"memory": 8}),
        ("Bottleneck", "td3", {}),
        ("Hover", "ppo", {"imitation": 1, "expert_steps": 128, "imitation_steps": 128}),
    ],
)
def test_going_on_to_more_steps(tmp_path, env, algo, settings):
    before = weights(tiny(algo, tmp_path / "a", env, settings, steps=96))
    tiny(algo, tmp_path / "a", env, settings, resume=True)
    assert not np.array_equal(weights(tmp_path / "a"), before)
    assert_same_run(tmp_path / "a", tiny(algo, tmp_path / "b", env, settings))


@pytest.mark.parametrize("algo", ["ppo", "sac"])
def test_the_seed_changes_training_and_the_loops_steps_do_not(tmp_path, algo):
    plain = weights(tiny(algo, tmp_path / "plain", steps=64))
    every = {
        f"{name}_interval": 1 if algo == "ppo" else 5
        for name in ("evaluation", "trajectories", "analytics", "checkpoint")
    }
    np.testing.assert_array_equal(
        weights(tiny(algo, tmp_path / "all", settings=every, steps=64)), plain
    )
    assert not np.array_equal(weights(tiny(algo, tmp_path / "seed", steps=64, seed=1)), plain)


@pytest.mark.parametrize(
    ("algo", "settings"), [("ppo", {"memory": 4, "imitation": 1}), ("td3", {})]
)
def test_tensor_mode_trains_and_resumes_as_numpy_mode_does(tmp_path, monkeypatch, algo, settings):
    plain = tiny(algo, tmp_path / "numpy", "Hover", settings, steps=64)
    monkeypatch.setattr("hyperray.learn.training.TENSOR_MODE_DEVICES", ("cpu",))
    kinds = set()
    for steps in (32, 64):
        arguments = {"resume": steps == 64, "curriculum": lambda s: kinds.add(type(s.env).__name__)}
        tiny(algo, tmp_path / "tensors", "Hover", settings, steps=steps, **arguments)
    assert kinds == {"TensorEnv"}
    assert_same_run(tmp_path / "tensors", plain)


def test_a_crash_before_the_first_checkpoint(tmp_path):
    def crash(status):
        if status.step == 32:
            raise MemoryError

    arguments = {"settings": {"evaluation_interval": 1}, "steps": 64}
    with pytest.raises(MemoryError):
        tiny("ppo", tmp_path / "a", curriculum=crash, **arguments)
    tiny("ppo", tmp_path / "a", resume=True, **arguments)
    np.testing.assert_array_equal(
        weights(tmp_path / "a"), weights(tiny("ppo", tmp_path / "b", steps=64))
    )


def test_a_curriculums_level_is_logged_and_resumed(tmp_path):
    calls = []

    def harder(status):
        calls.append((status.step, status.level, status.evaluation is not None))
        return status.level + 1

    for steps in (32, 64):
        arguments = {"curriculum": harder, "resume": steps == 64, "steps": steps}
        tiny("ppo", tmp_path, settings={"evaluation_interval": 1}, **arguments)
    assert calls == [(0, 0, False), (0, 0, True), (32, 1, True), (32, 2, False), (64, 2, True)]
    assert read_metrics(tmp_path)["curriculum/level"] == ([0, 32, 64], [1, 2, 3])


def test_an_environment_that_ignores_its_seed_goes_on_with_a_warning(tmp_path):
    tiny("ppo", tmp_path, named("Fickle"), steps=32)
    with pytest.warns(UserWarning, match="not exactly"):
        tiny("ppo", tmp_path, named("Fickle"), steps=64, resume=True)
    assert read_metrics(tmp_path)["ppo/step"] == ([32, 64], [1, 2])


def test_what_cannot_be_resumed_is_refused_and_left_alone(tmp_path):
    run = tiny("ppo", tmp_path / "run", steps=32)

    def refused(message, algo="ppo", **arguments):
        files = {path: path.read_bytes() for path in run.rglob("[!.]*") if path.is_file()}
        with pytest.raises(HyperrayError, match=message):
            tiny(algo, run, **{"resume": True, **arguments})
        assert files == {path: path.read_bytes() for path in run.rglob("[!.]*") if path.is_file()}

    refused("already holds a run", resume=False)
    refused("environment hyperray/Pendulum-v0, not Pendulum-v1", env="Pendulum-v1")
    refused("algorithm ppo, not sac", algo="sac")
    refused("seed 0, not 3", seed=3)
    refused("has the options", options={"observe": "angle"})
    refused("cannot change hidden", settings={"hidden": 8})
    state, checkpoint = run / "latest/resume.state", run / "latest/checkpoint.h5"
    checkpoint.write_bytes(checkpoint.read_bytes()[:999])
    refused("cannot read the checkpoint .* Remove this file")
    other = tiny("ppo", tmp_path / "other", "Acrobot", steps=32)
    shutil.copy(other / "latest/checkpoint.h5", checkpoint)
    refused("checkpoint.h5 has the environment hyperray/Acrobot-v0")
    checkpoint.unlink()
    good = state.read_bytes()
    shutil.copy(other / "latest/resume.state", state)
    refused("resume.state has the environment hyperray/Acrobot-v0")
    state.write_bytes(good[:-1])
    refused("resume.state is damaged")
    state.unlink()
    refused("cannot read .*resume.state")
    state.write_bytes(good)
    tiny("ppo", run, steps=32, resume=True, settings={"learning_rate": 1e-4})
    assert checkpoint.exists()
    assert read_config(run)["settings"]["learning_rate"] == 1e-4


@pytest.mark.parametrize("algo", ["ppo", "sac"])
def test_divergence_stops_the_run_and_keeps_the_last_checkpoint(tmp_path, algo):
    with pytest.raises(HyperrayError, match="diverged"):
        tiny(algo, tmp_path, named("Broken"), {"checkpoint_interval": 3}, steps=400)
    assert np.isfinite(weights(tmp_path)).all()

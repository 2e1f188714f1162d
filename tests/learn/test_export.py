"""Real, tiny runs: every export must act as the trained PyTorch actor does."""

import json

import numpy as np
import pytest
import torch
from typer.testing import CliRunner

from hyperray.cli.main import app
from hyperray.learn import training
from hyperray.policy import DroneExecutor, load_policy
from tests.policy import runners

STEPS = 30
PPO = "--steps 64 --set num_envs=2 --set rollout=16 --set epochs=2 --set minibatch=16"
REPLAY = "--steps 40 --set num_envs=2 --set warmup=10 --set batch=8"
QUIET = ("evaluation_interval", "trajectories_interval", "analytics_interval")
RUNS = {
    "mlp": f"hyperray/Hover-v0 {PPO}",
    "gru": f"hyperray/Memory-v0 {PPO} --set memory=16",
    "images": f"hyperray/MovingGate-v0 {PPO} --set memory=16 --scenes builtin:20_objects",
    "matching": f"hyperray/TargetFrame-v0 {PPO} --scenes house:0",
    "agents": f"hyperray/Bottleneck-v0 {PPO}",
    "sac": f"Pendulum-v1 --algo sac {REPLAY}",
    "td3": f"Pendulum-v1 --algo td3 {REPLAY}",
    "recurrent_sac": f"hyperray/Memory-v0 --algo sac {REPLAY} --set memory=8 --set sequence=4",
    "recurrent_td3": f"hyperray/Memory-v0 --algo td3 {REPLAY} --set memory=8 --set sequence=4",
    "bptt": f"hyperray/Hover-v0 --algo bptt {PPO} --set memory=8 --option state=Position",
}


def hyperray(line):
    assert CliRunner().invoke(app, line.split(), catch_exceptions=False).exit_code == 0


def trained(arguments, monkeypatch):
    """The learner of a finished run, and the observations that its environment then gives."""
    kept = {}

    def keep(session):
        env = session.learner.worlds.env
        env.action_space.seed(0)
        seen = [env.step(env.action_space.sample())[0] for _ in range(STEPS)]
        kept.update(learner=session.learner, seen=seen)

    monkeypatch.setattr(training, "_finish", keep)
    quiet = "".join(f" --set {name}=0" for name in QUIET)
    hyperray(f"train {arguments} --run run --threads 1 --device cpu{quiet}")
    return kept["learner"], kept["seen"]


@pytest.mark.usefixtures("in_empty_folder")
@pytest.mark.parametrize("name", RUNS)
def test_exports_reproduce_the_trained_actor(name, tmp_path, monkeypatch):
    learner, seen = trained(RUNS[name], monkeypatch)
    actor, layout = learner.actor, learner.layout
    inputs = {
        key: np.array([each[key] if isinstance(each, dict) else each for each in seen]).reshape(
            STEPS, -1, *entry.shape
        )
        for key, entry in actor.inputs.items()
    }
    count = len(inputs["state"][0])
    with torch.no_grad():
        outputs, _ = actor.unroll(
            {key: torch.tensor(values) for key, values in inputs.items()},
            torch.zeros(count, actor.memory),
            torch.zeros(STEPS, count, dtype=torch.bool),
        )
    unit = learner.deterministic(outputs).numpy().clip(-1, 1)
    expected = layout.low + (unit + 1) / 2 * (layout.high - layout.low)
    assert expected.std(0).max() > 1e-4

    for kind, file in (("c", "policy.h"), ("onnx", "policy.onnx"), ("tar", "policy.tar")):
        hyperray(f"export run --format {kind} -o {file}")
    library = runners.library(tmp_path, runners.stepper("policy", len(inputs)))
    session, policy = runners.onnx_session("policy.onnx"), load_policy("policy.tar")
    for found in (
        runners.c_outputs(library.policy_run, inputs, len(layout.low)),
        runners.onnx_outputs(session, inputs),
        [policy({key: values[step] for key, values in inputs.items()}) for step in range(STEPS)],
    ):
        np.testing.assert_allclose(found, expected, atol=1e-5, rtol=0)

    stated = json.loads(session.get_modelmeta().custom_metadata_map["hyperray"])
    assert stated["environment"]["dt"] > 0
    assert stated["action"]["high"] == layout.high.tolist()
    if name == "mlp":
        assert '"units": "rad/s", "frame": "body"' in json.dumps(stated)
        assert "policy_drone_step" in (tmp_path / "policy.h").read_text()
        seen = [1, 0, 0, *np.eye(3).flat, 0, 2, 0, 0, 0, 3, *[0.32] * 64]
        action, _ = DroneExecutor(policy, 0.01)(0, (1, 0, 0), (1, 0, 0, 0), (0, 2, 0), (0, 0, 3))
        np.testing.assert_allclose(action, policy(seen), atol=1e-6)

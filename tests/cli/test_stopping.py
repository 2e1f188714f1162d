"""Signals end every command. Each is given work for many minutes, and one to stop in."""

import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import pytest

from hyperray.learn.runs import read_metrics
from hyperray.policy import read_checkpoint

pytestmark = pytest.mark.usefixtures("in_empty_folder")

SIGNALS = [signal.SIGINT, signal.SIGTERM, signal.SIGHUP]
SLOW = "--size 1920x1080 --quality very_high --antialias 4 --backend cpu --threads 1"
MAIN = "from hyperray.cli.main import main; main()"
# One call that neither looks for signals nor lets go of the GIL, in the place of some function.
STUCK = """
import pathlib, pkgutil
owner = pkgutil.resolve_name("{}")
real, calls = getattr(owner, "{}"), []
def stuck(*arguments, **keywords):
    calls.append(1)
    if len(calls) <= {}:
        return real(*arguments, **keywords)
    pathlib.Path("stuck").touch()
    {}
setattr(owner, real.__name__, stuck)
"""
HOLDING_THE_GIL = "sum(range(10**15))"
WITHOUT_THE_GIL = "import hashlib; hashlib.pbkdf2_hmac('sha512', b'', b'', 2**31 - 1, 6400)"


def stuck(place, after=0, how=HOLDING_THE_GIL):
    return STUCK.format(*place.rsplit(".", 1), after, how)


def files():
    return sorted(str(path) for path in Path().rglob("*") if path.is_file())


def has_draft():
    return any(".partial" in name for name in files())


def is_stuck():
    return Path("stuck").exists()


def stop(command, number, ready, setup="", first=None, seconds="0.5"):
    """The exit status and the errors. `first` is a signal that must change nothing."""
    prelude = "import signal; signal.signal(signal.SIGHUP, signal.SIG_DFL)"  # under any runner
    with subprocess.Popen(
        [sys.executable, "-c", f"{prelude}\n{setup}\n{MAIN}", *command.split()],
        stderr=subprocess.PIPE,
        text=True,
        env=os.environ | {"HYPERRAY_STOP_SECONDS": seconds},
    ) as process:
        try:
            while process.poll() is None and not ready():
                time.sleep(0.02)
            time.sleep(0.1)
            if first:
                process.send_signal(first)
                time.sleep(1)
            process.send_signal(number)
            errors = process.communicate(timeout=60)[1]
        finally:
            process.kill()
    assert "Traceback" not in errors
    assert not has_draft()
    return process.returncode, errors


@pytest.mark.parametrize(
    ("number", "command"),
    [
        (signal.SIGINT, f"render builtin:room --count 4 --blur 0.5 {SLOW}"),
        (signal.SIGHUP, f"fly builtin:room --save-trace a.txt {SLOW}"),
        (signal.SIGTERM, "catalog house:0-99999 -o a.catalog.json"),
        (signal.SIGHUP, "bench builtin:room --seconds 600 --image a.png --backend cpu"),
    ],
)
def test_a_command_unwinds_by_itself_and_leaves_nothing(number, command):
    assert stop(command, number, has_draft, seconds="600")[0] == 128 + number
    assert not files()


@pytest.mark.parametrize("number", SIGNALS)
def test_a_call_that_never_returns_does_not_keep_a_command_alive(number):
    Path("a.glb").write_text("older")
    setup = stuck("hyperray.scene.gltf.writer.write_glb")
    assert stop("convert builtin:20_objects -o a.glb", number, is_stuck, setup)[0] == 128 + number
    assert files() == ["a.glb", "stuck"]
    assert Path("a.glb").read_text() == "older"


def test_a_stuck_worker_thread_leaves_whole_shards_and_no_draft():
    command = "dataset generate builtin:20_objects --frames 64 --shard-size 2 --size 8 -o d"
    setup = stuck("hyperray.datasets.storage.store:Store.publish_shard", 2, WITHOUT_THE_GIL)
    assert stop(f"{command} --backend cpu", signal.SIGHUP, is_stuck, setup)[0] == 129
    assert len(list(Path("d").glob("*.tar"))) == 2
    assert not Path("d/.unfinished/drafts").exists()


def test_nohup_is_respected():
    setup = "signal.signal(signal.SIGHUP, signal.SIG_IGN)"
    command = "catalog house:0-99999 -o a.catalog.json"
    assert stop(command, signal.SIGTERM, has_draft, setup, first=signal.SIGHUP)[0] == 143


@pytest.mark.parametrize("start", ["-m hyperray", "bin/hyperray"])
def test_ctrl_c_while_importing_is_silent(start):
    Path("bin").mkdir()
    Path("bin/hyperray").write_text(MAIN)
    for folder in ("", "bin"):
        Path(folder, "numpy.py").write_text("import signal; signal.raise_signal(signal.SIGINT)")
    done = subprocess.run([sys.executable, *start.split(), "doctor"], capture_output=True)
    assert (done.returncode, done.stderr) == (-signal.SIGINT, b"")


def learned(run):
    arrays = read_checkpoint(f"{run}/latest/checkpoint.h5").arrays
    metrics = {k: rows for k, rows in read_metrics(run).items() if "_per_" not in k}
    return arrays, {k: rows for k, rows in metrics.items() if k != "train/pairs_share"}


def run_here(command):
    from typer.testing import CliRunner

    from hyperray.cli.main import app

    assert CliRunner().invoke(app, command.split(), catch_exceptions=False).exit_code == 0


@pytest.mark.parametrize(
    ("command", "place", "how", "said"),
    [
        (
            "train hyperray/Pendulum-v0 --steps 64 --no-video --option max_episode_steps=7 "
            "--set num_envs=2 --set rollout=8 --set evaluation_interval=1 "
            "--set evaluation_episodes=2",
            "hyperray.learn.algorithms.ppo:PPO._update",
            "import time; time.sleep(600)",
            "saved at step 32",
        ),
        (
            "yaw train builtin:20_objects builtin:20_objects --iterations 4 --batch 2 "
            "--val-pairs 2 --validate-every 1 --model correlation --backend cpu",
            "torch.autograd.backward",
            WITHOUT_THE_GIL,
            "Stopped at 2",
        ),
    ],
    ids=["train", "yaw"],
)
def test_training_abandons_a_slow_step_and_resumes_exactly(monkeypatch, command, place, how, said):
    monkeypatch.setattr("hyperray.learn.runs.Run.draw_curves", lambda *_, **__: None)
    command += " --threads 1"
    status, errors = stop(f"{command} --run a", signal.SIGHUP, is_stuck, stuck(place, 2, how))
    assert status == 129
    assert said in errors
    run_here(f"{command} --run a --resume")
    run_here(f"{command} --run b")
    np.testing.assert_equal(learned("a"), learned("b"))

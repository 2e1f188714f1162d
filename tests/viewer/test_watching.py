"""Watching shows the real worlds, and changes nothing."""

import contextlib
import math
from unittest import mock

import gymnasium
import numpy as np
import pytest

import hyperray as hr
import hyperray.envs
from hyperray.envs.drones.state import OBSERVED
from hyperray.envs.registration import registered_ids
from hyperray.envs.sb3 import make_vec_env
from hyperray.envs.tensors import TensorEnv
from hyperray.envs.watching import clips
from hyperray.envs.watching.painters import painter_of
from hyperray.learn import broadcast
from hyperray.learn.evaluation import world_seed
from hyperray.render.pictures import colorize
from hyperray.viewer import view
from hyperray.viewer.curves import MAX_POINTS, panels
from tests.browser import until
from tests.datasets.helpers import flat
from tests.envs.catalog import IN_THE_OPEN
from tests.envs.drones import halls
from tests.learn.helpers import TINY, train, weights
from tests.viewer.helpers import ask, difference, saved_episodes


def batch(name, count=3, **options):
    env = gymnasium.make_vec(f"hyperray/{name}-v0", count, render_mode="rgb_array", **options)
    return contextlib.closing(env)


@pytest.mark.parametrize("name", [name[9:-3] for name in registered_ids()])
def test_a_snapshot_and_a_record_both_draw_the_moment_that_the_environment_drew(name):
    seeing = name in ("MovingGate", "TargetFrame", "PositionHold", "Navigate", "Localization")
    options = {"scenes": flat(), "threads": 1} if seeing else {}
    options = IN_THE_OPEN.get(f"hyperray/{name}-v0", options)
    drone = bool(options) or name in ("Hover", "Track")
    with batch(name, 2, **options | ({"view_size": 48} if drone else {})) as env:
        env.reset(seed=1)
        env.action_space.seed(0)
        painter = painter_of(env, 1)
        if drone:
            painter._views._quality, painter._views._antialias = "high", 2
        for _ in range(2):
            env.step(env.action_space.sample())
        taken, records, ours = clips.snapshot(env), env.state_records(), env.render()
        env.step(env.action_space.sample())
        # As a trainer of release 0.1.0 sends it, so that both views are drawn.
        taken = {key: array for key, array in taken.items() if not key.startswith(OBSERVED)}
        np.testing.assert_array_equal(painter.draw(taken, range(2), "both", 48), ours)
        recalled = painter.recalled(records, taken["steps"])
        # Only the propellers' angles differ.
        assert difference(painter.draw(recalled, range(1, 2), "both", 48), ours[1]) <= 2.5 * drone
        painter.close()


@pytest.mark.parametrize("outputs", [("depth", "rgb"), ("depth",), ("semantic",)])
def test_the_on_board_view_is_the_observation(outputs):
    flaws = {"noise": 2, "blur": 2, "camera_delay": 0.03, "variation": {"gain": 0.5}}
    options = {"agents": 2, "history": 2, "frame_every": 2, "size": (8, 6), "outputs": outputs}
    with contextlib.closing(halls.make(**options, **flaws)) as env:
        painter, name = painter_of(env, 1), outputs[-1]
        for step in range(5):
            newest = env.step(halls.wander(env, step))[0][name][1:, 0]
            colors = colorize(name, newest[..., :3] if name == "rgb" else newest[..., 0], (0.2, 20))
            drawn = painter.draw(clips.snapshot(env), range(1, 3), "both", 12)
            np.testing.assert_array_equal(drawn[:, :, :16], colors.repeat(2, 1).repeat(2, 2))
        assert drawn.shape == (2, 12, 28, 3)
        painter.close()


def test_a_lidar_s_observation_keeps_its_shape():
    lens = hr.Camera.lidar(np.linspace(3, -3, 64), np.linspace(0.2, -0.2, 4))
    with contextlib.closing(halls.make(lens=lens, outputs="range")) as env:
        painter = painter_of(env, 1)
        (drawn,) = painter.draw(clips.snapshot(env), range(1), "onboard", 32)
        painter.close()
    assert drawn.shape == (32, 80, 3)
    assert np.flatnonzero(drawn.any(axis=(1, 2))).tolist() == [13, 14, 15, 16, 17]


def test_an_environment_s_own_on_board_picture_has_the_gain_and_changes_no_observation():
    options = {"size": 32, "variation": {"gain": 0.9}, "view": "onboard", "view_size": 32}
    with contextlib.closing(halls.make(worlds=1, seed=3, quality="high", **options)) as env:
        seen = env.reset(seed=3)[0]["rgb"]
        assert abs(env._state.episode.optics.gain.item() - 1) > 0.2
        assert env.mosaic().mean() == pytest.approx(seen.mean(), rel=0.03)
        np.testing.assert_array_equal(env.observe()["rgb"], seen)


def test_a_watched_environment_takes_the_same_course(monkeypatch):
    monkeypatch.setattr(clips, "_CLIP_WAIT", 0)
    monkeypatch.setattr(clips, "_CLIP_SECONDS", 0)
    options = {"scenes": flat(), "threads": 1, "max_episode_steps": 3, "agents": 2}
    with batch("Hover", **options) as alone, batch("Hover", **options) as env:
        with view(env, threads=1) as viewer:
            assert "waiting" in ask(viewer, "live")
            np.testing.assert_equal(env.reset(seed=3), alone.reset(seed=3))
            steps = set()
            for _ in range(9):
                actions = alone.expert_actions()
                np.testing.assert_equal(env.step(actions), alone.step(actions))
                steps.add(ask(viewer, "live", spectate=1, width=8, height=8, world=2).get("step"))
            assert len(steps - {None}) > 1
            with view(env) as second:  # as when a notebook's cell is run again
                np.testing.assert_equal(env.step(actions), alone.step(actions))
                assert ask(second, "progress")["facts"]["Steps"] == "3"
            assert ask(viewer, "progress")["facts"]["Steps"] == "30"
        assert "step" not in vars(env)
        assert env._observers == ()
        np.testing.assert_equal(env.get_state(), alone.get_state())


@pytest.mark.parametrize("interface", ["single", "vector", "sb3", "tensors"])
def test_each_interface_is_watched_with_its_true_returns(interface):
    name, limit = "hyperray/Pendulum-v0", {"max_episode_steps": 4}
    env = {
        "single": lambda: gymnasium.make(name, **limit),
        "vector": lambda: gymnasium.make_vec(name, 1, **limit),
        "sb3": lambda: make_vec_env(name, 1, **limit),
        "tensors": lambda: TensorEnv(gymnasium.make_vec(name, 1, **limit)),
    }[interface]()
    with contextlib.closing(env), view(env) as viewer:
        env.reset()
        action = np.zeros(1 if interface == "single" else (1, 1), np.float32)
        total = sum(float(np.sum(np.asarray(env.step(action)[1]))) for _ in range(4))
        env.reset()
        returns, lengths = (
            each["lines"][0]["points"] for each in ask(viewer, "progress")["panels"]
        )
        assert (returns, lengths) == ([[4, pytest.approx(total)]], [[4, 4]])
        shown = until(lambda: (answer := ask(viewer, "live")).get("stamp") and answer)
        assert ask(viewer, "live", seen=shown["stamp"]) is None


def test_an_environment_that_was_interrupted_in_a_step_is_shown_where_it_stopped(monkeypatch):
    with batch("Pendulum") as env, view(env) as viewer:
        env.reset(seed=0)
        monkeypatch.setattr(env, "_advance", mock.Mock(side_effect=KeyboardInterrupt))
        with pytest.raises(KeyboardInterrupt):
            env.step(np.zeros((3, 1)))
        assert until(lambda: ask(viewer, "live").get("step")) == 1


def test_another_project_s_environment_is_refused():
    with pytest.raises(hr.InputError, match="hyperray's environments"):
        view(gymnasium.make("Pendulum-v1"))


def test_a_vector_of_single_environments_is_refused_with_a_way_out():
    with batch("Pendulum", vectorization_mode="sync") as env:
        with pytest.raises(hr.InputError, match=r"no vectorization_mode.*envs\[0\]"):
            view(env)
        view(env.unwrapped.envs[0]).close()


@pytest.mark.parametrize(
    ("env", "algo", "tensor_devices"),
    [("Hover", "ppo", ()), ("Hover", "ppo", ("cpu",)), ("Pendulum", "sac", ())],
)
def test_a_run_learns_the_same_weights_with_and_without_a_watcher(
    tmp_path, monkeypatch, env, algo, tensor_devices
):
    monkeypatch.setattr("hyperray.learn.training.TENSOR_MODE_DEVICES", tensor_devices)
    monkeypatch.setattr("hyperray.learn.runs.folder.draw_curves", lambda *_: None)
    # Look for the viewer at every step, and end a clip at every snapshot.
    monkeypatch.setattr(broadcast, "_LOOK_SECONDS", 0)
    monkeypatch.setattr(broadcast, "_PATIENCE_SECONDS", math.inf)
    monkeypatch.setattr(clips, "_CLIP_SECONDS", 0)
    settings, seen = (
        TINY[algo] | {"curriculum_interval": 2, "steps": 192 if algo == "ppo" else 32},
        [],
    )
    with monkeypatch.context() as unwatched:
        unwatched.setattr(clips, "snapshot", None)  # a call would warn, and so fail
        alone = train(env, algo, tmp_path / "alone", settings, curriculum=lambda _: None)

    with contextlib.ExitStack() as stack:
        viewers = []

        def watch(status):
            if status.step:
                viewers[:] = viewers or [stack.enter_context(view(tmp_path / "run", threads=1))]
                seen.append(ask(viewers[0], "live", spectate="", count=1).get("step"))

        watched = train(env, algo, tmp_path / "run", settings, curriculum=watch)
    assert len(set(seen) - {None}) > 1
    np.testing.assert_array_equal(weights(watched), weights(alone))
    assert not {broadcast.WATCHED, broadcast.CLIP} & {path.name for path in watched.iterdir()}


def test_an_environment_that_outruns_real_time_is_recorded_thirty_times_a_second():
    with batch("Hover", 1) as env:
        env.reset(seed=0)
        published = []
        record = clips.Recorder(env, published.append)
        for step in range(90_000):  # nine seconds, at a hundred times real time
            record(step * env.dt / 100)
    assert [(clip.length, clip.dt) for clip in published] == [(100, pytest.approx(0.03))] * 3


def test_a_replay_shows_the_saved_episode(trained):
    run = trained("Bottleneck")
    steps = saved_episodes(run)[1]["trajectory"]
    with batch("Bottleneck", 1) as env, view(run) as viewer:
        env.reset(seed=world_seed(0, "trajectories") + 1)
        first = env.render()[0]
        for step in steps[:11]:
            env.step([step["action"]])
        shown = ask(viewer, "replay", saved=64, world=1, frame=11)["pixels"]
        assert difference(shown, env.render()[0]) < min(2, difference(shown, first))


def test_long_curves_are_averaged_and_gaps_left_out():
    steps = np.arange(100 * MAX_POINTS)
    series = {"loss": (steps, 2.0 * steps), "train/return": ([1, 2], [math.nan, 5.0])}
    returns, loss = panels(series | {"empty": ([1], [math.nan])})
    assert returns == {"title": "Return", "lines": [{"name": "train", "points": [[2, 5]]}]}
    assert loss["lines"][0]["points"] == [[at + 49.5, 2 * at + 99] for at in steps[::100]]

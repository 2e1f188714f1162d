"""Chromium watches environments and runs."""

import contextlib
import json
import os
import re
import shutil
import signal
import subprocess
import sys
import time

import gymnasium
import numpy as np
import pytest
from playwright.sync_api import expect
from scipy.spatial.transform import Rotation

import hyperray.envs  # noqa: F401
from hyperray.viewer import view
from tests.browser import assert_layouts, is_greyed, until
from tests.envs.drones import halls
from tests.learn.helpers import TINY, train
from tests.manual import ROOT, blocks
from tests.viewer.helpers import difference, marked_flat, saved_episodes
from tests.viewer.pages import TABLET, asked_after, canvas, click_at, numbers, settled_address


@pytest.fixture(scope="module")
def viewer(trained):
    with view(trained("Hover"), threads=1) as viewer:
        yield viewer


@pytest.fixture
def replay(opened, viewer):
    """Paused, so that little is drawn."""
    with opened(f"{viewer.url}#frame=0") as page:
        page.locator("#frame").fill("1")
        expect(page.locator("#picture")).to_have_attribute("data-step", "1")
        yield page


def keep_recent(run):
    """However long a test takes, the log looks as if it had just been written."""
    os.utime(run / "metrics.jsonl", (time.time() + 3600,) * 2)


def following(page, action):
    """The spectator's pose in the scene, once it follows the drone."""
    with page.expect_response(lambda got: "pose=" in got.url and got.status == 200) as caught:
        action()
    return json.loads(caught.value.headers["x-facts"])["pose"]


def test_watching_an_environment(opened):
    env = gymnasium.make_vec(
        "hyperray/Hover-v0", 8, scenes=marked_flat(), threads=1, max_episode_steps=5
    )
    env.reset(seed=0)
    with contextlib.closing(env), view(env, threads=1) as viewer, opened(viewer.url) as page:
        for _ in range(9):
            env.step(env.expert_actions())
        expect(page.locator("#picture")).to_have_attribute("data-step", "3")
        asked_after(page, lambda: page.keyboard.press("v"), "view=onboard")
        url = asked_after(page, lambda: click_at(page, 0.5, 0.75), "spectate", "world=4", "pose=")
        offset = numbers(url, "pose")[:3]
        state = env.state_records()["state"][4]
        heading = Rotation.from_quat(state[3:7], scalar_first=True).as_euler("ZYX")[0]
        assert 0.05 < np.linalg.norm(offset) < 0.6
        url = asked_after(page, lambda: page.keyboard.press("f"), "live?spectate=1&world=4&pose")
        place = state[:3] + Rotation.from_euler("z", heading).apply(offset)
        np.testing.assert_allclose(numbers(url, "pose")[:3], place, atol=1e-4)
        expect(page.locator("#side figcaption").last).to_have_text("Episode length5")


def test_watching_a_run_of_another_process(opened, tmp_path):
    run = tmp_path / "run"
    script = (
        "import sys; from tests.learn.helpers import *; "
        "train('Pendulum', 'ppo', sys.argv[1], TINY['ppo'], steps=10**9)"
    )
    with subprocess.Popen([sys.executable, "-c", script, run]) as trainer:
        try:
            until(lambda: (run / "metrics.jsonl").exists())
            with view(run, threads=1) as viewer, opened(viewer.url) as page:
                expect(page.locator("#status")).to_have_text("training")
                expect(page.locator("#world")).to_contain_text("0 to 3, of the first 4")
                step = page.locator("#picture").get_attribute("data-step")
                expect(page.locator("#picture")).not_to_have_attribute("data-step", step)
                expect(page.locator("#side figure").first).to_be_visible()
                trainer.kill()
                trainer.wait()
                assert re.fullmatch("[0-9a-f]{4}", (run / ".trainer").read_text())  # no host's name
                keep_recent(run)
                for _ in ("the page that watched", "a new one, which finds the last clip"):
                    expect(page.locator("#status")).to_have_text("stopped")
                    page.get_by_role("button", name="Live").click()
                    expect(page.locator("#notice")).to_contain_text("This run has stopped")
                    assert is_greyed(page.locator("#picture"))
                    page.reload()
        finally:
            trainer.kill()


@pytest.mark.parametrize("env", ["Hover", "Bottleneck"])
def test_replaying_a_run(opened, trained, env):
    run = trained(env)
    episodes = saved_episodes(run)
    with view(run, threads=1) as viewer, opened(viewer.url) as page:
        expect(page.locator("#status")).to_have_text("finished")
        page.locator("#frame").fill("1")
        page.keyboard.press(".")
        expect(page.locator("#picture")).to_have_attribute("data-step", "2")
        total = sum(step["reward"] for step in episodes[0]["trajectory"][:3])
        assert ("redrawn" in page.locator("#world").inner_text()) == (env == "Hover")
        expect(page.locator("#world dd").last).to_have_text(f"{total:.1f}")
        page.get_by_role("button", name="Curves").click()
        expect(page.locator("#stage figure").first).to_contain_text("Return")
        asked_after(page, page.get_by_role("button", name="Replay").click, "replay")
        expect(page.locator("#notice")).to_be_hidden()


def test_an_interrupted_run_has_stopped_and_names_the_step_that_it_replays(opened, tmp_path):
    def interrupt(status):
        if status.step >= 64:
            raise KeyboardInterrupt

    settings = TINY["ppo"] | {"trajectories_interval": 10**6, "curriculum_interval": 1}
    arguments = {"steps": 10**6, "curriculum": interrupt, "options": {"max_episode_steps": 4}}
    with pytest.raises(KeyboardInterrupt):  # and the process lives on, as a notebook's does
        train("Bottleneck", "ppo", tmp_path / "run", settings, **arguments)
    keep_recent(tmp_path / "run")
    with view(tmp_path / "run", threads=1) as viewer, opened(viewer.url) as page:
        expect(page.locator("#status")).to_have_text("stopped")
        expect(page.locator("#saved option").first).to_have_text("the latest: step 0")
        expect(page.locator("#world")).to_contain_text("of step 0")


def test_a_run_that_is_replaced_under_its_name_is_drawn_as_itself(opened, trained, tmp_path):
    run, other = shutil.copytree(trained("Bottleneck"), tmp_path / "run"), trained("Hover")
    with view(run, threads=1) as viewer, opened(viewer.url, failing=True) as page:
        page.locator("#frame").fill("1")
        shutil.rmtree(run)
        expect(page.locator("#problem")).to_contain_text("config.json")
        shutil.copytree(other, tmp_path / "next").rename(run)
        expect(page.locator("#summary")).to_contain_text("Hover")
        expect(page.get_by_role("button", name="Spectator")).to_be_visible()
        expect(page.locator("#problem")).to_be_hidden()


def write_run(folder, **metrics):
    config = {"version": 1, "kind": "policy", "env": "Pendulum-v1", "settings": {"steps": 8}}
    config |= {"options": {}, "evaluation_options": {}, "seed": 0}
    (folder / "steps" / f"{8:015d}").mkdir(parents=True)
    (folder / "steps" / f"{8:015d}" / "trajectories.json.gz").touch()
    (folder / "config.json").write_text(json.dumps(config))
    (folder / "metrics.jsonl").write_text(json.dumps({"step": 8, **metrics}) + "\n")
    return folder


def test_another_project_s_run_opens_on_its_curves_and_says_why(opened, tmp_path):
    run = write_run(tmp_path / "run", loss=1)
    with view(run) as viewer, opened(viewer.url) as page:
        expect(page.locator("#stage figure")).to_be_visible()
        expect(page.locator("#side")).to_contain_text("Pendulum-v1 is not hyperray's")


def test_a_caption_names_its_lines_and_keys_read_them(opened, tmp_path):
    metrics = {"train/success_rate": 0.9, "evaluation/success_rate": 0}
    with view(write_run(tmp_path / "run", **metrics)) as viewer, opened(viewer.url) as page:
        page.get_by_role("button", name="Curves").click()
        caption = page.locator("#stage figcaption")
        expect(caption).to_have_text("Success ratetrain 0.9evaluation 0")
        page.locator("#stage figure").press("ArrowLeft")
        expect(caption).to_have_text("Success rateevaluation 0 at 8")


def test_the_on_board_view_has_the_policy_s_gain(opened):
    env = halls.make(worlds=1, size=64, variation={"gain": 0.9}, seed=3)
    seen = env.reset(seed=3)[0]["rgb"]
    assert abs(env._state.episode.optics.gain.item() - 1) > 0.2
    with contextlib.closing(env), view(env, threads=1) as viewer, opened(viewer.url) as page:
        asked_after(page, lambda: page.keyboard.press("v"), "view=onboard")
        until(lambda: canvas(page).mean() == pytest.approx(seen.mean(), rel=0.03))
        expect(page.locator("#world")).to_contain_text("the observed rgb")


def test_the_spectator_faces_where_the_drone_does_in_every_episode(opened):
    env = gymnasium.make_vec("hyperray/MovingGate-v0", 1, scenes=halls.hall(), threads=1)
    env.reset(seed=0)
    with contextlib.closing(env), view(env, threads=1) as viewer, opened(viewer.url) as page:
        poses = [following(page, lambda: click_at(page, 0.5, 0.5))[3:]]
        drones = [env.state_records()["state"][0, 3:7]]
        for seed in (1, 2):
            poses.append(following(page, lambda seed=seed: env.reset(seed=seed))[3:])
            drones.append(env.state_records()["state"][0, 3:7])
    camera, drone = (Rotation.from_quat(q, scalar_first=True) for q in (poses, drones))
    ahead = drone.apply((1, 0, 0))
    assert (ahead @ ahead[0]).min() < 0.5
    assert (camera.apply((1, 0, 0)) * ahead).sum(axis=1).min() > 0.8


def test_the_spectator_has_the_on_board_picture(replay):
    following(replay, lambda: click_at(replay, 0.1, 0.1))
    replay.wait_for_timeout(200)
    inset = canvas(replay)
    replay.keyboard.press("o")
    until(lambda: difference(canvas(replay)[:10, -10:], inset[:10, -10:]) > 5)
    assert difference(canvas(replay)[:, :50], inset[:, :50]) < 1


def test_tiles_have_numbers_and_keys_enter_them(replay):
    expect(replay.locator("#screen button")).to_have_text(["0", "1", "2"])
    asked_after(
        replay, lambda: replay.get_by_label("World 2").press("Enter"), "spectate", "world=2"
    )


def test_another_saved_step_keeps_the_world(replay):
    replay.select_option("#count", "1")
    asked_after(replay, lambda: replay.keyboard.press("]"), "world=1")
    url = asked_after(replay, lambda: replay.select_option("#saved", "step 0"), "saved=0")
    assert numbers(url, "world") == 1


def test_space_presses_a_focused_button(replay):
    replay.get_by_role("button", name="Curves").press("Space")
    expect(replay.locator("#stage figure").first).to_be_visible()


def test_the_address_holds_the_tab_and_the_saved_step(replay):
    replay.select_option("#saved", "step 0")
    replay.get_by_role("button", name="Curves").click()
    settled_address(replay, "tab=Curves", "saved=0")
    replay.reload()
    expect(replay.locator("#stage figure").first).to_be_visible()
    asked_after(replay, replay.get_by_role("button", name="Replay").click, "saved=0")


def test_the_manual_s_example_serves_until_ctrl_c(opened):
    (example,) = blocks(ROOT / "docs/viewer.md", "python")
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL, "text": True}
    with subprocess.Popen([sys.executable, "-u", "-c", example], **pipes) as script:
        try:
            with opened(script.stdout.readline().strip()) as page:
                expect(page.locator("#status")).to_have_text("running")
                assert script.poll() is None
        finally:
            script.send_signal(signal.SIGINT)


def test_layouts(opened, viewer, tmp_path):
    with opened(f"{viewer.url}#frame=0", **TABLET) as page:
        assert_layouts(
            page, tmp_path, "#screen", "#play", "#frame", "#views", "#status", "#cameras"
        )

"""Chromium drives each view. Every test leaves a screenshot in its temporary folder."""

import contextlib
import dataclasses
import re
import shlex
import subprocess
import sys
import threading

import av
import gymnasium
import numpy as np
import pytest
from playwright.sync_api import expect
from scipy.spatial.transform import Rotation

import hyperray as hr
import hyperray.envs
from hyperray.cli.main import app
from hyperray.core.progress import Progress
from hyperray.datasets import Dataset
from hyperray.render.lighting import prepare
from hyperray.viewer import view
from tests.browser import chromium, watched_page
from tests.datasets.helpers import make
from tests.denoiser import needs_denoiser
from tests.envs.drones.halls import hall
from tests.viewer.helpers import (
    MARKUP,
    ask,
    difference,
    marked_flat,
    port_of,
    saved_episodes,
    tunnel,
    until,
)

expect.set_options(timeout=60_000)

CANVAS = """() => {
  const canvas = new OffscreenCanvas(64, 36), pen = canvas.getContext("2d");
  pen.imageSmoothingQuality = "high";
  pen.drawImage(document.getElementById("picture"), 0, 0, 64, 36);
  return [...pen.getImageData(0, 0, 64, 36).data];
}"""


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def opened(browser, tmp_path):
    @contextlib.contextmanager
    def open_page(url):
        with watched_page(browser, url, viewport={"width": 1100, "height": 640}) as page:
            expect(page.locator("#notice")).to_be_hidden()
            yield page
            page.screenshot(path=tmp_path / "page.png")
            expect(page.locator("#problem")).to_be_hidden()

    return open_page


def canvas(page):
    return np.reshape(page.evaluate(CANVAS), (36, 64, 4))[..., :3]


def numbers(url, name):
    return np.array(re.search(rf"[?&]{name}=([^&]*)", url)[1].split("%2C"), float)


def asked_after(page, action, *parts):
    """The address of the first answered request that has all the parts."""
    with page.expect_response(lambda answer: all(part in answer.url for part in parts)) as caught:
        action()
    assert caught.value.ok
    return caught.value.url


def resting_pose(page, action):
    pose = numbers(asked_after(page, action, "fine=1"), "pose")
    page.wait_for_timeout(100)
    return pose


def click_at(page, across, down):
    box = page.locator("#screen").bounding_box()
    page.mouse.click(box["x"] + across * box["width"], box["y"] + down * box["height"])


def hold(page, key):
    page.keyboard.down(key)
    page.wait_for_timeout(200)
    page.keyboard.up(key)


def test_flying_through_a_tunnel_picking_and_replaying_the_trace(opened, tmp_path):
    parts = [
        dataclasses.replace(part, name=f"{index} {MARKUP}", class_id=1)
        for index, part in enumerate(marked_flat().instances)
    ]
    scene = dataclasses.replace(marked_flat(), instances=parts, classes={1: "<b>part</b>"})
    camera = hr.Camera(64, 36, 90)
    with (
        hr.Renderer(scene, threads=1) as renderer,
        view(scene, threads=1, traces=tmp_path / "my traces") as viewer,
        tunnel(port_of(viewer)) as port,
        opened(f"http://localhost:{port}/") as page,
    ):
        expect(page.locator("h1")).to_have_text(MARKUP)
        start = resting_pose(page, lambda: page.select_option("#width", "320 pixels"))
        viewpoints = ask(viewer, "about")["viewpoints"]
        np.testing.assert_allclose(start, viewpoints[0], atol=1e-6)
        ours = renderer.render(camera, start, antialias=4)["rgb"][0]
        assert difference(canvas(page), ours) < 3

        box = page.locator("#screen").bounding_box()
        page.keyboard.press("r")
        page.mouse.move(400, 300)
        page.mouse.down()
        page.mouse.move(500, 300)
        turned = resting_pose(page, page.mouse.up)
        turns = Rotation.from_quat([start[3:], turned[3:]], scalar_first=True)
        before, after = turns.as_euler("ZYX")[:, 0]
        # A drag across the whole picture turns right by 2.2 radians.
        assert (before - after) % (2 * np.pi) == pytest.approx(2.2 * 100 / box["width"], abs=0.01)
        moved = resting_pose(page, lambda: hold(page, "w"))
        ahead = camera.project(moved[:3], turned)
        np.testing.assert_allclose(ahead, (31.5, 17.5), atol=0.01)
        page.keyboard.press("r")
        command = shlex.split(page.locator("#saved code").inner_text())

        page.keyboard.press("n")
        seen = renderer.render(hr.Camera(320, 180, 90), viewpoints[1], outputs="instance")
        instance = seen["instance"][0, 150, 100]
        asked_after(page, lambda: click_at(page, 100.5 / 320, 150.5 / 180), f"selected={instance}")
        expect(page.locator("#selection dd").nth(0)).to_have_text(scene.instance_names[instance])
        expect(page.locator("#selection dd").nth(1)).to_have_text("<b>part</b> (1)")
        assert page.locator("img, #side b").count() == 0
        for key, part in (("6", "output=flow"), ("g", "quality=high"), ("2", "output=depth")):
            asked_after(page, lambda key=key: page.keyboard.press(key), part)
        for lens in ("fisheye", "equirectangular", "lidar", "pinhole"):
            asked_after(page, lambda: page.keyboard.press("l"), f"lens={lens}")

    trace = hr.load_trace(command[command.index("--trace") + 1])
    np.testing.assert_allclose(trace.poses[[0, -1]], [start, moved], atol=1e-6)
    film = ["--size", "32x18", "--fps", "10", "--no-sky", "-o", str(tmp_path / "again.mp4")]
    app(["fly", "builtin:20_objects", *command[3:], *film], standalone_mode=False)
    with av.open(tmp_path / "again.mp4") as video:
        assert len(list(video.decode())) == pytest.approx(10 * trace.duration, abs=1.5)


def test_a_stalled_link_holds_two_requests_and_then_gets_the_newest_camera(opened):
    with view(marked_flat(), threads=1) as viewer, opened(viewer.url) as page:
        expect(page.locator("#status")).to_have_text("at rest")
        held = []
        page.route("**/api/frame*", lambda route: held.append(route))
        hold(page, "e")
        page.wait_for_timeout(700)
        assert len(held) == 2
        with page.expect_request("**/api/frame*") as third:
            held[0].continue_()
        height = float(page.locator("#place dd").first.inner_text().split()[2])
        assert numbers(third.value.url, "pose")[2] == pytest.approx(height, abs=0.02)
        assert height > numbers(held[1].request.url, "pose")[2] + 0.05
        page.unroute_all(behavior="ignoreErrors")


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
        assert 0.05 < np.linalg.norm(offset) < 0.6
        url = asked_after(page, lambda: page.keyboard.press("f"), "live?spectate=1&world=4&pose")
        drone = env.state_records()["state"][4, :3]
        np.testing.assert_allclose(numbers(url, "pose")[:3], drone + offset, atol=1e-4)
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
        expect(page.locator("#world dd").last).to_have_text(f"{total:.1f}")
        page.get_by_role("button", name="Curves").click()
        expect(page.locator("#stage figure").first).to_contain_text("Return")
        asked_after(page, page.get_by_role("button", name="Replay").click, "replay")
        expect(page.locator("#notice")).to_be_hidden()


def test_paging_through_a_dataset(opened, tmp_path):
    folder = make(tmp_path / "<i>data", marked_flat(), frames=24, shard_size=10, size="64x36")
    samples = Dataset(folder)
    index, crate = next(
        (index, item)
        for index, sample in enumerate(samples)
        for item in sample["objects"]
        if item["class_id"] == 7
    )
    with view(folder) as viewer, opened(viewer.url) as page:
        expect(page.locator("h1")).to_have_text("<i>data")
        for key, number in (("End", 23), ("ArrowUp", 13), ("ArrowLeft", 12)):
            page.keyboard.press(key)
            expect(page.locator("#status")).to_have_text(f"sample {number}")
            assert difference(canvas(page), samples[number]["rgb"]) == 0
        page.locator("#index").fill(str(index))
        page.locator("#index").blur()
        expect(page.locator("#status")).to_have_text(f"sample {index}")
        expect(page.locator("#labels g:not(.minor) text")).to_have_text("<b>crate</b>")
        expect(page.locator(".item .hint").first).to_have_text(MARKUP)
        drawn = page.locator("#labels g:not(.minor) rect")
        assert [int(drawn.get_attribute(side)) for side in ("x", "y", "width", "height")] == crate[
            "box"
        ]
        page.keyboard.press("c")
        expect(page.locator("#labels path").first).to_have_attribute("d", re.compile("^M"))
        asked_after(page, lambda: page.keyboard.press("m"), "masks=true")


@needs_denoiser
def test_a_bake_shows_its_progress_and_photo_is_refined_at_rest(opened, monkeypatch):
    seen, light = threading.Event(), prepare.lit_scene

    def slowly(scene, baked, threads):
        with Progress("Baking", 4) as progress:
            progress.update(1)
            seen.wait(60)
        return light(scene, baked, threads)

    monkeypatch.setattr(prepare, "lit_scene", slowly)
    with view(hall(), backend="cpu", threads=1, samples=4) as viewer, opened(viewer.url) as page:
        page.select_option("#width", "320 pixels")
        expect(page.locator("#photo")).to_be_hidden()
        page.select_option("#quality", "baked")
        expect(page.locator("#notice")).to_have_text("Baking: 25%")
        seen.set()
        expect(page.locator("#notice")).to_be_hidden()
        baked = canvas(page)

        page.select_option("#quality", "photo")
        expect(page.locator("#status")).to_have_text("at rest, 4 samples")
        noisy = difference(canvas(page), baked)
        asked_after(page, page.locator("#denoise").click, "api/pass", "denoise=true")
        until(lambda: difference(canvas(page), baked) < 0.8 * noisy)

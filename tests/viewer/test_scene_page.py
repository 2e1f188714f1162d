"""Chromium flies through a scene."""

import dataclasses
import io
import re
import shlex
import threading
from pathlib import Path

import av
import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect
from scipy.spatial.transform import Rotation

import hyperray as hr
from hyperray.cli.main import app
from hyperray.core.progress import Progress
from hyperray.render.lighting import prepare
from hyperray.viewer import view
from hyperray.viewer.opening import open_viewer
from tests.browser import assert_layouts, is_greyed, until
from tests.denoiser import needs_denoiser
from tests.envs.drones.halls import hall
from tests.viewer.helpers import MARKUP, ask, difference, marked_flat, port_of, tunnel
from tests.viewer.pages import (
    SILENT,
    TABLET,
    asked_after,
    canvas,
    click_at,
    hold,
    numbers,
    resting_pose,
    settled_address,
)


@pytest.fixture(scope="module")
def viewer():
    with view(marked_flat(), backend="cpu", threads=1) as viewer:
        yield viewer


@pytest.fixture
def page(opened, viewer):
    with opened(f"{viewer.url}#width=320", failing=True) as page:
        expect(page.locator("#status")).to_have_text("at rest")
        yield page


@pytest.fixture
def recording(opened, tmp_path):
    """A page whose flights are saved in `tmp_path`."""
    with (
        view(hall(), backend="cpu", threads=1, traces=tmp_path) as viewer,
        opened(f"{viewer.url}#width=320", failing=True) as page,
    ):
        page.keyboard.press("r")
        hold(page, "w")
        yield page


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


def test_another_source_on_the_same_port_gets_its_own_title_and_view(opened):
    with view(marked_flat(), backend="cpu", threads=1) as first, opened(first.url, True) as page:
        resting_pose(page, lambda: hold(page, "e"))
        first.close()
        with view(hall(), port_of(first), backend="cpu", threads=1) as second:
            page.keyboard.press("n")
            expect(page.locator("h1")).to_have_text("hall 0")
            expect(page.locator("#side")).to_contain_text("Objects1Triangles12")
            x, y, z = ask(second, "about")["viewpoints"][0][:3]
            expect(page.locator("#place dd").first).to_have_text(f"{x:.2f}, {y:.2f}, {z:.2f} m")


def test_a_resting_page_says_that_the_server_has_stopped_until_it_is_back(opened):
    with view(hall(), backend="cpu", threads=1) as first, opened(first.url, True) as page:
        resting_pose(page, lambda: hold(page, "e"))
        place = page.locator("#place dd").first
        page.wait_for_timeout(700)
        first.close()
        expect(page.locator("#problem")).to_contain_text(SILENT)
        expect(page.locator("#status")).to_have_text("no connection")
        assert is_greyed(page.locator("#picture"))
        position = place.inner_text()
        with view(hall(), port_of(first), backend="cpu", threads=1):
            expect(page.locator("#problem")).to_be_hidden()
            expect(page.locator("#status")).to_have_text("at rest")
            expect(place).to_have_text(position)


def test_a_resting_page_notices_a_server_that_hangs(page):
    page.route("**/api/**", lambda _: None)
    expect(page.locator("#problem")).to_contain_text(SILENT)
    page.keyboard.press("2")
    asked_after(page, lambda: page.unroute_all(behavior="ignoreErrors"), "output=depth")
    expect(page.locator("#problem")).to_be_hidden()
    assert not is_greyed(page.locator("#picture"))


def test_a_picture_that_is_late_is_greyed(page):
    page.route("**/api/frame*", lambda _: None)
    page.keyboard.press("n")
    expect(page.locator("#status")).to_have_text("waiting for a picture")
    assert is_greyed(page.locator("#picture"))


def test_an_object_s_distance_follows_the_camera(page, viewer):
    asked_after(page, lambda: click_at(page, 0.5, 0.5), "selected=")
    distance = page.locator("#selection dd").last
    before = float(distance.inner_text().split()[0])
    pose = resting_pose(page, lambda: hold(page, "w"))
    now = ask(viewer, "pick", width=321, height=181, x=160, y=90, pose=pose)["range"]
    assert now < before - 0.1
    until(lambda: float(distance.inner_text().split()[0]) == pytest.approx(now, abs=0.04))


def test_the_legend_of_range_is_the_picture_s_logarithmic_scale(page, viewer):
    page.keyboard.press("7")
    expect(page.locator(".ends")).to_contain_text("logarithmic")
    middle = float(page.locator(".ends span").nth(1).inner_text().split()[0])
    colour = hr.pictures.colorize("range", np.array([middle]), ask(viewer, "about")["limits"])
    np.testing.assert_allclose(colour[0], (226, 90, 96), atol=12)  # the middle of the ramp


def test_flow_is_still_at_rest(page):
    resting_pose(page, lambda: page.keyboard.press("n"))
    resting_pose(page, lambda: page.keyboard.press("6"))
    until(lambda: canvas(page).min() > 250)
    moving = asked_after(page, lambda: page.keyboard.press("n"), "output=flow")
    assert (numbers(moving, "previous") != numbers(moving, "pose")).any()


def test_semantic_has_a_key(page):
    page.keyboard.press("4")
    entry = page.locator("#legend span").first
    expect(entry).to_have_text("wall")
    colour = "rgb({}, {}, {})".format(*hr.pictures.colorize("semantic", np.uint32([1]))[0])
    expect(entry.locator("i")).to_have_css("background-color", colour)


def test_a_scene_without_classes_points_to_the_option(recording):
    recording.keyboard.press("4")
    expect(recording.locator("body")).to_contain_text("--classes")


@pytest.mark.usefixtures("in_empty_folder")
def test_the_film_command_gives_what_was_seen_from_any_folder(opened, monkeypatch):
    hr.save_scene(hall(), "my hall.glb")
    Path("rules.json").write_text('{"*": "room"}')
    load = {"classes": Path("rules.json"), "skip_bad_textures": True}
    with (
        open_viewer("my hall.glb", 0, (), load, "cpu", None, 1, Path(), {}) as viewer,
        opened(viewer.url) as page,
    ):
        for name, choice in (("width", "320 pixels"), ("lens", "lidar"), ("quality", "low")):
            page.select_option(f"#{name}", choice)
        resting_pose(page, lambda: page.keyboard.press("3"))
        seen, commands = canvas(page), []
        newest, text = page.locator("#saved code").first, ""
        for _ in range(2):
            page.keyboard.press("r", delay=100)
            page.keyboard.press("r")
            expect(newest).not_to_have_text(text)
            commands.append(shlex.split(text := newest.inner_text()))
    films = [Path(command[command.index("-o") + 1]) for command in commands]
    assert films[0] != films[1]
    assert commands[0][commands[0].index("--quality") + 1] == "low"
    Path("elsewhere").mkdir()
    monkeypatch.chdir("elsewhere")
    app([*commands[0][1:], "--backend", "cpu"], standalone_mode=False)
    with av.open(films[0]) as video:
        frame = next(video.decode()).to_image()
    assert frame.size == (320, 40)
    assert difference(frame.resize((64, 36)), seen) < 6


def test_a_recording_survives_a_reload_after_a_prompt(recording, tmp_path):
    with recording.expect_event("dialog"):
        recording.reload()
    expect(recording.locator("#saved code")).to_be_visible()
    recording.reload()
    expect(recording.locator("#saved code")).to_be_visible()
    (path,) = tmp_path.glob("*.txt")
    assert np.ptp(hr.load_trace(path).poses[:, :3], axis=0).max() > 0.05


@pytest.mark.parametrize("stop", ["held key", "double click"])
def test_a_recording_is_stopped_once(recording, tmp_path, stop):
    if stop == "held key":
        for _ in range(6):
            recording.keyboard.down("r")
        recording.keyboard.up("r")
    else:
        recording.locator("#record").dblclick()
    expect(recording.locator("#record")).to_have_attribute("aria-pressed", "false")
    expect(recording.locator("#saved code")).to_have_count(1)
    assert len(list(tmp_path.glob("*.txt"))) == 1


def test_a_failed_save_keeps_its_reason_and_offers_the_flight(recording, tmp_path):
    recording.route("**/api/trace*", lambda route: route.fulfill(status=400, body="no room"))
    recording.keyboard.press("r")
    resting_pose(recording, lambda: recording.keyboard.press("n"))
    expect(recording.locator("#problem")).to_contain_text("no room")
    with recording.expect_download() as caught:
        recording.get_by_text("Download the trace").click()
    caught.value.save_as(tmp_path / "downloaded.tum")
    recording.unroute_all()
    recording.get_by_text("Try saving again").click()
    expect(recording.locator("#problem")).to_be_hidden()
    saved, downloaded = map(hr.load_trace, (*tmp_path.glob("*.txt"), tmp_path / "downloaded.tum"))
    np.testing.assert_allclose(downloaded.poses, saved.poses, atol=1e-6)
    np.testing.assert_allclose(downloaded.stamps, saved.stamps, atol=1000)


def test_a_recording_s_red_frame_is_seen(recording):
    shot = np.array(Image.open(io.BytesIO(recording.locator("#screen").screenshot())))
    np.testing.assert_allclose(shot[100, 2, :3], (255, 122, 110), atol=2)


def test_the_address_holds_the_view(page):
    page.select_option("#lens", "fisheye")
    page.locator("#fov").fill("200")
    page.keyboard.press("2")
    before = resting_pose(page, lambda: page.keyboard.press("n"))
    settled_address(page, "pose=", "output=depth")
    after = asked_after(page, page.reload, "fine=1", "output=depth", "lens=fisheye", "fov=200")
    np.testing.assert_allclose(numbers(after, "pose"), before, atol=1e-4)
    nonsense = re.sub("#.*", "#output=x&fov=nan&pose=1,2&width=9", page.url)
    asked_after(page, lambda: page.goto(nonsense), "fine=1", "output=rgb", "fov=90&width=640")


def test_fingers_fly_look_and_pick(opened, viewer):
    with opened(f"{viewer.url}#width=320", **TABLET) as page:
        expect(page.locator("#status")).to_have_text("at rest")
        screen = page.context.new_cdp_session(page)

        def slide(*fingers):
            """Each goes from (x, y) to (x, y)."""
            for kind, share in (("touchStart", 0), ("touchMove", 0.5), ("touchMove", 1)):
                places = [np.add(a, share * np.subtract(b, a)).tolist() for a, b in fingers]
                points = [{"x": x, "y": y, "id": index} for index, (x, y) in enumerate(places)]
                screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
            screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

        def change(start, *fingers):
            """The pose after, the way there on the camera's axes, and the turn."""
            end = resting_pose(page, lambda: slide(*fingers))
            turns = Rotation.from_quat([start[3:], end[3:]], scalar_first=True)
            way = turns[0].inv().apply(end[:3] - start[:3])
            return end, way, (turns[0].inv() * turns[1]).magnitude()

        pose = np.array(ask(viewer, "about")["viewpoints"][0])
        pose, way, turn = change(pose, ((350, 300), (300, 300)), ((450, 300), (500, 300)))
        assert (way[0] > 0.2, abs(way[1:]).max() < 0.01, turn < 1e-6) == (True, True, True)
        pose, way, turn = change(pose, ((350, 300), (420, 300)), ((450, 300), (520, 300)))
        assert (way[1] > 0.2, abs(way[0]) < 0.01, turn < 1e-6) == (True, True, True)
        pose, way, turn = change(pose, ((350, 300), (450, 300)))
        assert (abs(way).max() < 1e-6, turn > 0.1) == (True, True)
        asked_after(page, lambda: page.touchscreen.tap(400, 300), "selected=")
        page.locator("#release").tap()
        expect(page.locator("#selection dd")).to_have_count(0)


def test_a_menu_keeps_its_arrow_keys(page):
    page.locator("#lens").focus()
    page.keyboard.press("ArrowDown")
    expect(page.locator("#lens")).to_have_value("fisheye")


def test_keys_alone_pick_and_set_the_speed(page):
    asked_after(page, lambda: page.keyboard.press("Enter"), "selected=")
    speed = page.locator("#place dd").last
    before = speed.inner_text()
    page.keyboard.press("+")
    expect(speed).not_to_have_text(before)


def test_layouts(opened, viewer, tmp_path):
    with opened(f"{viewer.url}#width=320", **TABLET) as page:
        page.keyboard.press("r")
        assert_layouts(page, tmp_path, "#screen", "#record", "#status", "#outputs > :first-child")

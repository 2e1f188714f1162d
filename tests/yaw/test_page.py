"""Chromium drives the live page, with a fake camera and sensor."""

import contextlib

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from hyperray.core.web import Site
from hyperray.yaw.app import live_app
from hyperray.yaw.confidence import BLANK_VIEW, UNMATCHED
from hyperray.yaw.predictor import YawPredictor
from hyperray.yaw.recordings import Recording
from tests.browser import Tabs, assert_layouts, chromium, serving, watched_page
from tests.yaw import world
from tests.yaw.commands import yaw
from tests.yaw.test_app import FOV, POSES

SIDE, MARGIN = 128, 16
# The film shows the POSES, and then these.
WALL, COVERED, OTHER_ROOM, TURNED_60 = range(4, 8)
NO_ANGLES = ["–"] * 3
# The film's upper margin, which the centre square leaves out, tells which view is showing.
FREEZE_ON_VIEW = """async (wanted) => {
  const video = document.getElementById("camera");
  const pen = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  for (;;) {
    await video.play();
    await new Promise((resolve) => setTimeout(resolve, 40));
    video.pause();
    await new Promise((resolve) => setTimeout(resolve, 40));
    pen.drawImage(video, 4, 4, 1, 1, 0, 0, 1, 1);
    if (Math.floor(pen.getImageData(0, 0, 1, 1).data[0] / 32) === wanted) return;
  }
}"""

expect.set_options(timeout=60_000)


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    film = tmp_path_factory.mktemp("camera") / "film.y4m"
    turns = [*(turn for _, turn in POSES), (0, -80, 100), (60, 0, 0)]
    views = [world.photograph(world.turned(*turn), FOV, SIDE) for turn in turns]
    views[4:4] = [np.full_like(views[0], grey) for grey in (190, 3)]
    with film.open("wb") as file:
        file.write(f"YUV4MPEG2 W{SIDE} H{SIDE + 2 * MARGIN} F14:1 Ip A1:1 C420jpeg\n".encode())
        for index, pixels in enumerate(views):
            framed = np.pad(pixels, ((MARGIN,), (0,), (0,)), constant_values=16 + 32 * index)
            luma, *chroma = Image.fromarray(framed).convert("YCbCr").split()
            planes = [luma, *(plane.reduce(2) for plane in chroma)]
            file.write(b"FRAME\n" + b"".join(plane.tobytes() for plane in planes))
    fakes = ["--use-fake-device-for-media-stream", "--use-fake-ui-for-media-stream"]
    with chromium(*fakes, f"--use-file-for-fake-video-capture={film}") as browser:
        yield browser


@pytest.fixture
def port(tmp_path):
    with serving(live_app(YawPredictor(), Site(), tmp_path, FOV), Site()) as port:
        yield port


def wait_for_angles(page, row, angles, tolerance):
    for _ in range(600):
        texts = page.locator(f"#{row} td").all_inner_texts()
        shown = [float(t.replace("−", "-").replace("–", "nan").rstrip("°")) for t in texts]
        if np.allclose(shown, angles, atol=tolerance):
            return
        page.wait_for_timeout(100)
    pytest.fail(f"the {row} row shows {texts}, not {angles}")


def assert_marked(page, row, turn):
    """The mark is on the reference's optical axis, as the turned camera sees it."""
    x, y, z = turn.T @ world.FORWARD
    expected = 50 + 50 * np.array([x, -y]) / z / np.tan(np.radians(FOV / 2))
    place = page.locator(f"#{row}-mark").evaluate("mark => [mark.style.left, mark.style.top]")
    assert [float(text.rstrip("%")) for text in place] == pytest.approx(expected, abs=0.5)


def test_a_phone_shows_angles_and_records_what_eval_reads(browser, port, tmp_path):
    phone = {"viewport": {"width": 390, "height": 780}, "is_mobile": True}
    with watched_page(browser, f"http://localhost:{port}/", **phone) as page:
        sensor = page.context.new_cdp_session(page)
        expect(page.locator("#capture")).to_be_enabled()
        for index, (reading, turn) in enumerate(POSES):
            page.evaluate(FREEZE_ON_VIEW, index)
            override = dict(zip(("alpha", "beta", "gamma"), reading, strict=True))
            sensor.send("DeviceOrientation.setDeviceOrientationOverride", override)
            if index == 0:
                page.click("#record")
            expect(page.locator("#status")).to_contain_text(f"{index + 1} frame")
            wait_for_angles(page, "true", turn, 0.11)
            wait_for_angles(page, "predicted", turn, 2)
            wait_for_angles(page, "error", (0, 0, 0), 2)
            assert_marked(page, "true", world.turned(*turn))
        page.click("#record")
        expect(page.locator("#record")).to_have_text("Record")
        assert page.evaluate("document.documentElement.scrollWidth") == 390

    (folder,) = tmp_path.iterdir()
    recording = Recording.read(folder)
    assert recording.photograph(0).size == (SIDE, SIDE)
    turns = [world.turned(*turn) for _, turn in POSES]
    np.testing.assert_allclose(recording.rotations(0, np.arange(4)), turns, atol=2e-3)
    report = yaw(f"eval {folder} --refine --worst 0 -o {tmp_path / 'report'} --json")
    assert (report["frames"], report["pairs"], report["fov"]) == (4, 6, [FOV, FOV])
    assert max(report["methods"]["bundled refined"]["max_degrees"].values()) < 0.2


def test_a_desktop_with_no_sensor_shows_angles(browser, port):
    with watched_page(browser, f"http://127.0.0.1:{port}/") as page:
        expect(page.locator("#capture")).to_be_enabled()
        page.evaluate(FREEZE_ON_VIEW, 1)
        page.check("#refine")
        page.click("#capture")
        expect(page.locator("#status")).to_contain_text("cannot record")
        page.evaluate(FREEZE_ON_VIEW, 3)
        wait_for_angles(page, "predicted", (-10, 0, 15), 0.21)
        assert_marked(page, "predicted", world.turned(10).T @ world.turned(roll=15))
        expect(page.locator("#record")).to_be_disabled()
        expect(page.locator("#true")).to_be_hidden()
        page.check("#show-input")
        expect(page.locator("#live-input")).to_be_visible()
        assert page.locator("#live-input").get_attribute("width") == "64"


@pytest.fixture(scope="module")
def phone(browser):
    """Opens the page on a device that has a sensor, with its camera on the first view."""
    tabs = Tabs(browser)

    @contextlib.contextmanager
    def open_page(port):
        with tabs.open(f"http://localhost:{port}/", (390, 780), True, is_mobile=True) as page:
            expect(page.locator("#capture")).to_be_enabled()
            page.evaluate(FREEZE_ON_VIEW, 0)
            page.sensor = page.context.new_cdp_session(page)
            face(page, 0)
            expect(page.locator("#record")).to_be_enabled()
            yield page
            page.sensor.detach()

    return open_page


def face(page, alpha):
    reading = {"alpha": alpha, "beta": 90, "gamma": 0}
    page.sensor.send("DeviceOrientation.setDeviceOrientationOverride", reading)


@pytest.fixture
def page(phone, port):
    """It shows angles."""
    with phone(port) as page:
        page.click("#capture")
        wait_for_angles(page, "predicted", (0, 0, 0), 2)
        yield page


def await_predictions(page):
    """Until one of what the camera now shows has been dealt with."""
    for _ in range(3):
        with page.expect_request("**/api/predict*"):
            pass


def expect_no_angles(page):
    expect(page.locator("#predicted td")).to_have_text(NO_ANGLES)
    expect(page.locator("#predicted-mark")).to_be_hidden()


def test_a_view_that_cannot_be_matched_gets_a_reason_and_no_angles(page):
    for index, reason in [
        (WALL, BLANK_VIEW),
        (OTHER_ROOM, UNMATCHED),
        (COVERED, BLANK_VIEW),
        (TURNED_60, UNMATCHED),
    ]:
        page.evaluate(FREEZE_ON_VIEW, index)
        await_predictions(page)
        expect_no_angles(page)
        expect(page.locator("#doubt")).to_have_text(reason)
    page.evaluate(FREEZE_ON_VIEW, 1)
    wait_for_angles(page, "predicted", (10, 0, 0), 2)
    expect(page.locator("#doubt")).to_be_hidden()


def test_a_featureless_reference_is_refused_and_the_old_one_kept(page):
    page.evaluate(FREEZE_ON_VIEW, WALL)
    page.click("#capture")
    expect(page.locator("#problem")).to_contain_text("The reference was not taken")
    page.evaluate(FREEZE_ON_VIEW, 1)
    wait_for_angles(page, "predicted", (10, 0, 0), 2)
    page.get_by_label("Dismiss").click()
    expect(page.locator("#problem")).to_be_hidden()


def test_a_camera_that_ends_stops_the_angles_and_the_recording(page, tmp_path):
    page.click("#record")
    expect(page.locator("#status")).to_contain_text("1 frame")
    page.evaluate("document.getElementById('camera').srcObject.getTracks()[0].stop()")
    face(page, 350)
    expect(page.locator("#problem")).to_contain_text("The camera has stopped")
    expect(page.locator("#record")).to_have_text("Record")
    expect_no_angles(page)
    assert len(list(tmp_path.glob("*/frames/*"))) == 1
    page.click("#reopen")
    expect(page.locator("#capture")).to_be_enabled()
    page.evaluate(FREEZE_ON_VIEW, 1)
    wait_for_angles(page, "predicted", (10, 0, 0), 2)


def test_a_covered_lens_is_not_recorded(page, tmp_path):
    page.click("#record")
    expect(page.locator("#status")).to_contain_text("1 frame")
    page.evaluate(FREEZE_ON_VIEW, COVERED)
    face(page, 350)
    wait_for_angles(page, "true", (10, 0, 0), 0.11)
    page.wait_for_timeout(400)  # frames are at least 0.35 s apart
    await_predictions(page)
    assert len(list(tmp_path.glob("*/frames/*"))) == 1


def test_a_request_that_hangs_takes_the_angles_down_and_times_out(page):
    page.route("**/api/predict*", lambda _: None, times=1)
    expect_no_angles(page)
    expect(page.locator("#rate")).to_be_hidden()
    wait_for_angles(page, "predicted", (0, 0, 0), 2)


def test_a_wrong_field_of_view_takes_the_angles_down(page):
    for wrong in ("", "200"):
        page.fill("#fov", wrong)
        expect_no_angles(page)
        expect(page.locator("#problem")).to_contain_text("from 1° to 150°")
        page.fill("#fov", "60")
        expect(page.locator("#problem")).to_be_hidden()


def test_angles_go_with_the_server_and_come_back_with_it(phone, tmp_path):
    app = live_app(YawPredictor(), Site(), tmp_path, FOV)
    with contextlib.ExitStack() as first:
        port = first.enter_context(serving(app, Site()))
        with phone(port) as page:
            page.click("#capture")
            wait_for_angles(page, "predicted", (0, 0, 0), 2)
            first.close()
            expect(page.locator("#problem")).to_contain_text("does not answer")
            expect_no_angles(page)
            expect(page.locator("#rate")).to_be_hidden()
            with serving(app, Site(), port):
                wait_for_angles(page, "predicted", (0, 0, 0), 2)
                expect(page.locator("#problem")).to_be_hidden()


def test_a_recording_that_cannot_start_keeps_its_error_and_the_reference(page, tmp_path):
    tmp_path.rmdir()
    tmp_path.touch()  # so that no folder can be made in it
    page.evaluate(FREEZE_ON_VIEW, 1)
    page.click("#record")
    expect(page.locator("#problem")).to_contain_text("The recording did not start")
    page.evaluate(FREEZE_ON_VIEW, 2)
    wait_for_angles(page, "predicted", (0, 8, 0), 2)
    expect(page.locator("#problem")).to_contain_text(tmp_path.name)
    expect(page.locator("#record")).to_have_text("Record")


def test_the_address_holds_the_field_of_view(page):
    page.fill("#fov", "47.5")
    expect(page).to_have_url(f"{page.url.partition('#')[0]}#fov=47.5")
    page.reload()
    expect(page.locator("#fov")).to_have_value("47.5")


def test_layouts(page, tmp_path):
    page.evaluate(FREEZE_ON_VIEW, OTHER_ROOM)
    parts = "#camera", "#reference", "table", "#capture", "#record", "[role=status]:visible"
    assert_layouts(page, tmp_path, *parts)

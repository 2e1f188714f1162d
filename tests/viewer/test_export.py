"""`hyperray view --export`, and its page on Chromium's software WebGPU driver."""

import contextlib
import dataclasses
import json
from pathlib import Path

import numpy as np
import pytest
from playwright.sync_api import expect
from starlette.staticfiles import StaticFiles
from typer.testing import CliRunner

import hyperray as hr
from hyperray.cli.main import app
from hyperray.core.web import Site
from hyperray.render.pictures import colorize
from hyperray.viewer import export
from tests import scans
from tests.browser import chromium, serving, watched_page
from tests.shared_data import SHARED_DATA

pytestmark = pytest.mark.usefixtures("in_empty_folder")

HOUSE = SHARED_DATA / "scenes" / "small_house.glb"
CAMERA = hr.Camera(320, 180, 90)
PATIENCE = 300_000  # milliseconds; a software driver is slow to compile
PIXELS = """(canvas) =>
  [...canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data].join()"""
STATUS_IS_WHOLE = """() => {
  const status = document.getElementById("status"), text = new Range();
  text.selectNodeContents(status);
  return text.getBoundingClientRect().width <= status.getBoundingClientRect().width + 0.02;
}"""


@pytest.fixture(scope="module")
def browser():
    with chromium("--enable-unsafe-webgpu", "--use-webgpu-adapter=swiftshader") as browser:
        yield browser


def view(*words):
    result = CliRunner().invoke(app, ["view", *map(str, words)], catch_exceptions=False)
    assert result.exit_code == 0, result.output


def picture(page):
    expect(page.locator("#status")).to_have_text("at rest", timeout=PATIENCE)
    values = np.array(page.locator("#picture").evaluate(PIXELS).split(","), np.uint8)
    return values.reshape(180, 320, 4)[..., :3]


@contextlib.contextmanager
def next_frame(page):
    canvas = page.locator("#picture")
    before = canvas.get_attribute("data-frames")
    yield
    expect(canvas).not_to_have_attribute("data-frames", before, timeout=PATIENCE)


def pose_of(page):
    page.wait_for_timeout(500)  # the address is written a few times a second
    return np.array(page.url.partition("pose=")[2].split(","), float)


def test_from_a_file_the_benchmark_finds_that_the_page_agrees_with_the_cpu(browser):
    view(HOUSE if HOUSE.exists() else "builtin:room", "--export", "out")
    address = Path("out/index.html").resolve().as_uri() + "#width=320&output=instance"
    with watched_page(browser, address) as page:
        assert len(np.unique(picture(page).reshape(-1, 3), axis=0)) > 3
        page.click("#benchmark")
        with page.expect_download(timeout=PATIENCE) as download:
            page.click("text=Download the report", timeout=PATIENCE)
        report = json.loads(download.value.path().read_text())
    assert report["check"]["ids"] >= 0.999
    assert report["check"]["colors"] >= 0.99
    assert report["check"]["passed"]
    assert report["adapter"]["software"]
    assert (report["output"], report["width"], report["height"]) == ("instance", 320, 180)
    rate = report["frames"] / report["seconds"]
    assert report["frames_per_second"] == pytest.approx(rate, rel=0.01)


def test_from_a_host_it_flies_and_shows_what_the_cpu_renders_there(browser, monkeypatch):
    monkeypatch.setattr(export.RecordingSession, "max_rays", 20_000)  # several passes a frame
    monkeypatch.setattr(export, "WIDTHS", (320, 640))
    monkeypatch.setattr(export, "_PART_BYTES", 4 * export.ROW_BYTES)
    scene = dataclasses.replace(hr.load_scene("builtin:room"), name="</script><b>room" * 3)
    export.export_page(scene, Path("site/room"), 1, {})
    with serving(StaticFiles(directory="site", html=True), Site()) as port:
        address = f"http://127.0.0.1:{port}/room/#width=320&output=normal"
        with watched_page(browser, address) as page, hr.Renderer(scene, "cpu") as renderer:
            first = picture(page)
            expect(page.locator("#title")).to_have_text(scene.name)
            with next_frame(page):
                page.keyboard.press("ArrowLeft", delay=200)
            assert (picture(page) != first).any()
            pose = pose_of(page)
            for output in ("instance", "semantic", "normal"):
                with next_frame(page):
                    page.click(f"#outputs >> text={output}")
                expected = colorize(output, renderer.render(CAMERA, pose, outputs=output)[output])
                assert (abs(picture(page) - expected.astype(int)) <= 1).mean() >= 0.999, output
                if output == "semantic":
                    ids = renderer.render(CAMERA, pose, outputs=output)[output]
                    largest = page.locator("#legend .classes span").first
                    expect(largest).to_have_text(scene.classes[np.bincount(ids.ravel()).argmax()])
            with next_frame(page):
                page.click("#outputs >> text=depth")
            depth = renderer.render(CAMERA, pose, outputs="depth")["depth"][0]
            hits = np.isfinite(depth)
            assert np.corrcoef(picture(page).sum(axis=2)[hits], np.log(depth[hits]))[0, 1] < -0.95

            page.keyboard.press("+")
            expect(page.locator("#pace")).to_have_value("0.04")
            page.set_viewport_size({"width": 320, "height": 520})
            assert page.evaluate(STATUS_IS_WHOLE)


def test_a_page_that_cannot_render_says_why(browser):
    view("builtin:room", "--export", "out")
    with contextlib.closing(browser.new_context()) as context:
        address, page = Path("out/index.html").resolve().as_uri(), context.new_page()
        for part in Path("out").glob("*.js"):
            part.unlink()
        page.goto(address)
        expect(page.locator("#problem")).to_contain_text("is missing or damaged", timeout=PATIENCE)
        page.add_init_script("delete Navigator.prototype.gpu")
        page.reload()
        expect(page.locator("#problem")).to_contain_text("this browser does not offer")


def test_an_export_replaces_only_an_export():
    view("builtin:room", "--export", "out")
    Path("out/notes.js").write_text("mine")
    before = set(Path("out").iterdir())
    view("builtin:room", "--scale", 2, "--export", "out")
    after = set(Path("out").iterdir())
    assert len(after) == len(before)
    assert {path.name for path in before & after} == {"index.html", "notes.js"}

    with pytest.raises(hr.HyperrayError, match="cannot trace paths"):
        view("builtin:room", "--export", "out", "--quality", "photo")
    Path("out/index.html").write_text("my home page")
    with pytest.raises(hr.HyperrayError, match="is not an exported scene"):
        view("builtin:room", "--export", "out")
    assert Path("out/index.html").read_text() == "my home page"
    assert set(Path("out").iterdir()) == after


def test_a_scan_is_exported_with_the_kernels_that_draw_splats():
    scene = hr.Scene([scans.scan(scans.cloud(50))])
    _, frames = export._recorded(scene, ["medium"], hr.Response(), 1)
    kernels = {(each["shader"], each["kernel"]) for frame in frames.values() for each in frame}
    assert kernels == {("scan_compute.wgsl", "scan_geometry"), ("scan_compute.wgsl", "scan_unlit")}


@pytest.mark.parametrize("name", ["config.json", "manifest.json"])
def test_a_run_or_a_dataset_is_told_that_only_scenes_export(name, tmp_path):
    (tmp_path / name).write_text("{}")
    with pytest.raises(hr.InputError, match="only scenes can be exported"):
        view(tmp_path, "--export", tmp_path / "out")
    assert not (tmp_path / "out").exists()

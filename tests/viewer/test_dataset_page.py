"""Chromium pages through a dataset."""

import dataclasses
import re
import shutil

import numpy as np
import pytest
from playwright.sync_api import expect

import hyperray as hr
from hyperray.datasets import Dataset
from hyperray.viewer import view
from tests.browser import assert_layouts, until
from tests.datasets.helpers import make
from tests.envs.drones.halls import hall
from tests.viewer.helpers import MARKUP, difference, marked_flat, port_of
from tests.viewer.pages import SILENT, TABLET, asked_after, canvas, settled_address

LOADED = "(images) => images.filter((image) => image.naturalWidth).length"


@pytest.fixture(scope="module")
def crowded(tmp_path_factory):
    """Twelve samples of a hall that is lined with boxes."""
    places = np.random.default_rng(0).normal(size=(200, 3))
    places *= (3.4, 2.9, 1.4) / abs(places).max(axis=1, keepdims=True)
    box = hr.shapes.box((0.15, 0.15, 0.15))
    boxes = [hr.Instance(box, place, name=f"box {n}", class_id=1) for n, place in enumerate(places)]
    walls = dataclasses.replace(hall().instances[0], class_id=2)
    scene = dataclasses.replace(hall(), instances=[walls, *boxes], classes={1: "box", 2: "wall"})
    folder, outputs = tmp_path_factory.mktemp("crowded"), "rgb,depth,semantic,instance"
    return make(folder, scene, frames=12, size="160x90", outputs=outputs)


@pytest.fixture(scope="module")
def viewer(crowded):
    with view(crowded) as viewer:
        yield viewer


@pytest.fixture
def page(opened, viewer):
    with opened(viewer.url) as page:
        yield page


def drawn_boxes(page):
    return page.locator("#labels rect").filter(visible=True)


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
        expect(page.locator("#labels text")).to_have_text("<b>crate</b>")
        expect(page.locator(".item .hint").first).to_have_text(MARKUP)
        drawn = page.locator("#labels rect")
        assert [int(drawn.get_attribute(side)) for side in ("x", "y", "width", "height")] == crate[
            "box"
        ]
        page.keyboard.press("c")
        expect(page.locator("#labels path").first).to_have_attribute("d", re.compile("^M"))
        asked_after(page, lambda: page.keyboard.press("m"), "masks=true")


def test_another_dataset_on_the_same_port_gets_its_own_title_and_count(opened, crowded, tmp_path):
    other = make(tmp_path / "other")
    with view(crowded) as first, opened(first.url, failing=True) as page:
        first.close()
        with view(other, port_of(first)):
            page.keyboard.press("ArrowRight")
            expect(page.locator("h1")).to_have_text("other")
            expect(page.locator("#side")).to_contain_text("Samples6")


def test_a_dataset_that_is_made_again_under_its_name_is_shown_as_itself(opened, crowded, tmp_path):
    folder = shutil.copytree(crowded, tmp_path / "data")
    with view(folder) as viewer, opened(viewer.url, failing=True) as page:
        shutil.rmtree(folder)
        make(folder)
        expect(page.locator("#side")).to_contain_text("Samples6")
        expect(page.locator("#sample")).to_contain_text("48×36")


@pytest.mark.parametrize("outage", ["restart", "link"])
def test_pictures_and_thumbnails_come_back_with_the_server(opened, crowded, outage):
    with view(crowded) as first, opened(first.url, failing=True) as page:
        first.close() if outage == "restart" else page.context.set_offline(True)
        page.keyboard.press("End")
        expect(page.locator("#problem")).to_contain_text(SILENT)
        page.context.set_offline(False)
        with view(crowded, port_of(first)) if outage == "restart" else first:
            expect(page.locator("#problem")).to_be_hidden()
            expect(page.locator("#sample")).to_contain_text("000000011")
            until(lambda: page.locator("#strip img").evaluate_all(LOADED) == 2)


def test_the_address_holds_the_sample(page):
    for key in ("ArrowRight", "2", "b"):
        page.keyboard.press(key)
    settled_address(page, "index=1", "boxes=false")
    asked_after(page, page.reload, "picture?index=1", "output=depth")
    expect(page.locator("#boxes")).to_have_attribute("aria-pressed", "false")


def test_shortcuts_work_after_enter_in_the_sample_box(page):
    page.locator("#index").fill("7")
    page.keyboard.press("Enter")
    asked_after(page, lambda: page.keyboard.press("2"), "index=7", "output=depth")


def test_depth_and_semantic_have_legends(page, crowded):
    page.get_by_role("button", name="depth").click()
    near, far = np.quantile(Dataset(crowded)[0]["depth"], (0.01, 0.99))
    expect(page.locator(".ends")).to_have_text(
        re.compile(f"{near:.2g} m.*logarithmic.*{far:.2g} m")
    )
    page.get_by_role("button", name="semantic").click()
    expect(page.locator("#legend span")).to_have_text(["wall", "box"])


def test_names_that_do_not_fit_are_counted_and_no_line_crosses_the_rest(page, crowded):
    total = sum(item["class"] == "box" for item in Dataset(crowded)[0]["objects"])
    named = page.locator("#labels text").count()
    assert 0 < named < total
    expect(page.locator("#side")).to_contain_text(f"{named} of {total} names")
    order = page.locator("#labels :is(rect, text)").evaluate_all("all => all.map(e => e.tagName)")
    assert order == ["rect"] * total + ["text"] * named


def test_pointing_marks_an_object_with_boxes_off(page):
    page.keyboard.press("b")
    expect(drawn_boxes(page)).to_have_count(0)
    page.locator(".item").first.hover()
    expect(drawn_boxes(page)).to_have_count(1)


def test_keys_alone_show_an_object_alone(page):
    page.locator(".item").first.focus()
    page.keyboard.press("Enter")
    expect(drawn_boxes(page)).to_have_count(1)


def test_a_tapped_object_stays_alone(opened, viewer):
    with opened(viewer.url, **TABLET) as page:
        total = drawn_boxes(page).count()
        page.locator(".item").first.tap()
        expect(drawn_boxes(page)).to_have_count(1)
        box = drawn_boxes(page).bounding_box()
        page.locator(".item").first.tap()
        expect(drawn_boxes(page)).to_have_count(total)
        page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        expect(drawn_boxes(page)).to_have_count(1)


def test_a_lidar_is_offered_no_3d_boxes(opened, tmp_path):
    with view(make(tmp_path / "data", lens="lidar")) as viewer, opened(viewer.url) as page:
        expect(page.locator("#boxes")).to_be_visible()
        expect(page.locator("#cuboids")).to_be_hidden()


def test_the_manifest_opens_its_dataset(opened, crowded):
    with view(crowded / "manifest.json") as viewer, opened(viewer.url) as page:
        expect(page.locator("h1")).to_have_text(crowded.name)


def test_layouts(opened, viewer, tmp_path):
    with opened(viewer.url, **TABLET) as page:
        page.keyboard.press("2")
        assert_layouts(page, tmp_path, "#screen", "#index", "#status", "#outputs > :first-child")

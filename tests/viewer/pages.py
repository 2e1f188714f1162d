"""Driving the viewer's pages in Chromium."""

import re

import numpy as np
from playwright.sync_api import expect

from tests.browser import until

expect.set_options(timeout=60_000)

SILENT = "does not answer"
TABLET = {"has_touch": True, "is_mobile": True}
NEXT_FRAMES = "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"
CANVAS = """() => {
  const canvas = new OffscreenCanvas(64, 36), pen = canvas.getContext("2d");
  pen.imageSmoothingQuality = "high";
  pen.drawImage(document.getElementById("picture"), 0, 0, 64, 36);
  return [...pen.getImageData(0, 0, 64, 36).data];
}"""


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
    """Of the first fine frame after the whole action. A busy machine may rest in the middle."""
    asked = []

    def note(request):
        if "api/frame" in request.url:
            asked.append(request)

    page.on("request", note)
    action()
    until(lambda: page.evaluate(NEXT_FRAMES) and asked and "fine=1" in asked[-1].url)
    page.remove_listener("request", note)
    assert asked[-1].response().ok
    page.wait_for_timeout(100)
    return numbers(asked[-1].url, "pose")


def click_at(page, across, down):
    box = page.locator("#screen").bounding_box()
    page.mouse.click(box["x"] + across * box["width"], box["y"] + down * box["height"])


def hold(page, key):
    page.keyboard.down(key)
    page.wait_for_timeout(200)
    page.keyboard.up(key)


def settled_address(page, *parts):
    """The page's address, once it has all the parts."""
    for part in parts:
        expect(page).to_have_url(re.compile(re.escape(part)))
    return page.url

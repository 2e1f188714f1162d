"""Ctrl-C reaches native calls. Each call here would take many minutes if it ran to its end."""

import contextlib
import signal
import threading

import numpy as np
import pytest

import hyperray as hr
from tests.conformance.scenes import AHEAD, scene_of

UNTOUCHED = 77
ENDLESS = {"antialias": 4, "quality": "very_high", "shutter": hr.Shutter(0.5, 32)}


@contextlib.contextmanager
def ctrl_c_soon(handler=signal.default_int_handler):
    timer = threading.Timer(0.3, signal.pthread_kill, (threading.get_ident(), signal.SIGINT))
    before = signal.signal(signal.SIGINT, handler)
    try:
        with pytest.raises(KeyboardInterrupt):  # noqa: PT012
            timer.start()
            yield
    finally:
        timer.join()
        signal.signal(signal.SIGINT, before)


def endless_render(render):
    poses = np.tile(AHEAD, (8, 1))
    out = {"rgb": np.full((8, 1024, 1024, 3), UNTOUCHED, np.uint8)}
    return out["rgb"], lambda: render(
        hr.Camera(1024, 1024), poses, previous=poses, out=out, **ENDLESS
    )


def ball():
    return scene_of(hr.shapes.sphere(2, segments=256, rings=128))


def assert_still_renders(renderer):
    for frames in (
        renderer.submit(hr.Camera(1, 1), AHEAD, outputs="depth").wait(),
        renderer.render(hr.Camera(1, 1), AHEAD, outputs="depth"),
    ):
        assert frames["depth"].item() == pytest.approx(2, abs=1e-3)


@pytest.mark.parametrize("threads", [1, 3])
def test_a_render_stops_and_the_renderer_goes_on(threads):
    with hr.Renderer(ball(), "cpu", threads=threads) as renderer:
        rgb, render = endless_render(renderer.render)
        with ctrl_c_soon():
            render()
        assert (rgb[-1] == UNTOUCHED).all()
        assert_still_renders(renderer)


def test_a_clearance_query_stops():
    # From a ball's centre every triangle is about as near as any other, so none is passed over.
    with hr.Renderer(ball(), "cpu") as renderer:
        renderer.clearance((0, 0, 0))
        with ctrl_c_soon():
            renderer.clearance(np.zeros((1, 4_000_000, 3), np.float32))
        assert_still_renders(renderer)


def test_an_interrupted_wait_ends_the_submitted_renders():
    with hr.Renderer(ball(), "cpu") as renderer:
        rgb, submit = endless_render(renderer.submit)
        first, second = submit(), submit()
        with ctrl_c_soon():
            first.wait()
        with pytest.raises(hr.BackendError, match="interrupted"):
            second.wait()
        assert (rgb[-1] == UNTOUCHED).all()
        assert_still_renders(renderer)


def test_leaving_the_block_by_ctrl_c_ends_a_submitted_render():
    renderer = hr.Renderer(ball(), "cpu")
    rgb, submit = endless_render(renderer.submit)
    submit()
    with ctrl_c_soon(), renderer:
        threading.Event().wait()
    assert (rgb[-1] == UNTOUCHED).all()


def test_a_signal_handler_may_render():
    depths = []

    def handler(*_):
        depths.append(renderer.render(hr.Camera(65, 65), AHEAD, outputs="depth")["depth"])
        raise KeyboardInterrupt

    with hr.Renderer(ball(), "cpu", threads=2) as renderer:
        _, render = endless_render(renderer.render)
        with ctrl_c_soon(handler):
            render()
    assert depths[0][0, 32, 32] == pytest.approx(2, abs=1e-3)

"""What `photo` and `Response` refuse."""

import numpy as np
import pytest

import hyperray as hr
from tests.conformance.scenes import AHEAD

CAMERA = hr.Camera(2, 2)


@pytest.fixture(scope="module")
def renderer():
    with hr.Renderer(hr.Scene([], background=(1, 1, 1)), "cpu") as renderer:
        yield renderer


@pytest.mark.parametrize(
    ("name", "value"),
    [
        *(("samples", value) for value in (0, -1, 2.5, 65_537, "64", None, [4])),
        *(("bounces", value) for value in (-1, 256, 0.5, np.nan, None)),
        *(("seed", value) for value in (-1, 2**32, 0.5, "a", [1], [1, 2, 3], [[1, 2]], [0, -1])),
        *(("response", value) for value in ("auto", {"exposure": 1}, 2.0)),
    ],
)
def test_a_bad_option_is_named(renderer, name, value):
    with pytest.raises(hr.InputError, match=name):
        renderer.render(CAMERA, AHEAD[[0, 0]], quality="photo", **{name: value})


@pytest.mark.parametrize(
    ("name", "value"),
    [
        *(("exposure", value) for value in (0, -1, np.nan, np.inf, "manual", (1, 2, 3))),
        *(("white_balance", value) for value in (0, 1999, 1e6, np.nan, "daylight")),
        *(("tone_curve", value) for value in ("aces", "auto", 1)),
    ],
)
def test_a_bad_response_is_named_at_once(name, value):
    with pytest.raises(hr.InputError, match=name):
        hr.Response(**{name: value})


@pytest.mark.parametrize(
    "options",
    [{"samples": 65_536}, {"bounces": 255}, {"seed": np.uint32(2**32 - 1)}, {"antialias": 4}],
    ids=repr,
)
def test_the_limits_themselves_are_allowed(renderer, options):
    frames = renderer.render(CAMERA, AHEAD, quality="photo", outputs="radiance", **options)
    np.testing.assert_array_equal(frames["radiance"], 1)


def test_no_cameras_give_no_frames(renderer):
    assert renderer.render(CAMERA, AHEAD[:0], quality="photo")["rgb"].shape == (0, 2, 2, 3)


def test_a_scene_that_takes_anothers_index_is_lit_anew():
    with hr.Renderer([], "cpu") as renderer:
        for level in (1.0, 3.0):
            index = renderer.add_scene(hr.Scene([], background=(level,) * 3))
            frames = renderer.render(CAMERA, AHEAD, quality="photo", outputs="radiance")
            np.testing.assert_array_equal(frames["radiance"], level)
            renderer.remove_scene(index)

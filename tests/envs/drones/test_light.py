"""Environments at `baked` and `photo`."""

import numpy as np
import pytest

import hyperray as hr
from hyperray.learn.overrides import parse_assignments
from tests.denoiser import needs_denoiser
from tests.envs.catalog import assert_same
from tests.envs.drones.halls import fresh_render, hall, make, place, wander

COLORS = ("rgb", "radiance")


@pytest.mark.parametrize(
    "options",
    [
        {"quality": "baked"},
        {"quality": "photo", "samples": 2, "bounces": 1},
        pytest.param({"quality": "photo", "samples": 1, "denoise": True}, marks=needs_denoiser),
    ],
)
def test_the_cameras_see_what_a_renderer_does_also_after_a_restore(options):
    env = make(outputs=COLORS, response={"exposure": 0.5, "tone_curve": "off"}, **options)
    state = env.get_state()
    seen = env.step(wander(env, 0))[0]
    response = hr.Response(exposure=0.5, tone_curve=None)
    expected = fresh_render(env, outputs=COLORS, response=response, **options)
    assert_same({name: seen[name] for name in COLORS}, dict(expected))
    assert env.observation_space.contains(seen)
    env.set_state(state)
    assert_same(env.step(wander(env, 0))[0], seen)


@pytest.mark.parametrize("options", [{"quality": "baked"}, {"quality": "photo", "samples": 8}])
def test_variation_scales_and_tints_the_light(options):
    def light(**variation):
        env = make(outputs="radiance", start=0, variation=variation, **options)
        return place(env, (0, 0, 0))["radiance"].mean(axis=(1, 2))

    plain = light()
    strengths, tints = light(light_strength=0.5) / plain, light(light_color=0.5) / plain
    assert np.ptp(strengths, axis=1).max() < 0.01
    assert np.ptp(strengths[:, 0]) > 0.05
    assert np.ptp(tints, axis=1).min() > 0.02
    assert abs(np.array([strengths, tints]) - 1).max() <= 0.51


def test_radiance_is_blurred_with_rgb():
    env = make(outputs=COLORS, blur=4, quality="high")
    for step in range(3):
        seen = env.step(wander(env, step))[0]
    assert (seen["radiance"] != fresh_render(env, outputs=COLORS, quality="high")["radiance"]).any()


def test_dome_and_sun_reach_named_and_given_scenes():
    options = parse_assignments("--option", ["dome=overcast", "sun=120,35"])
    env = make(scenes=["builtin:room", hall()], outputs="depth", **options)
    named = hr.load_scene("builtin:room", dome="overcast", sun=(120, 35))
    assert env._sites.scene(0).digest == named.digest
    assert env._sites.scene(1).background.digest == named.background.digest
    plain = make(scenes="builtin:room", outputs="depth")
    assert plain._sites.scene(0).digest == hr.load_scene("builtin:room").digest


def test_an_option_of_another_quality_is_refused():
    with pytest.raises(hr.InputError, match="samples is for the quality photo, not baked"):
        make(quality="baked", samples=4)

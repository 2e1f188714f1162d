"""How `photo` turns radiance into `rgb`."""

import dataclasses

import numpy as np
import pytest

import hyperray as hr
from tests.conformance.light.props import UP, floor, matte, toward, walls
from tests.conformance.reference import decode_srgb, encode_srgb

CAMERA = hr.Camera(8, 6)
GREY = matte((0.5, 0.5, 0.5))
LOCUS = {
    2856: (0.4476, 0.4074),
    4000: (0.3805, 0.3768),
    6500: (0.3135, 0.3236),
    10_000: (0.2807, 0.2884),
}
XYZ_TO_SRGB = np.array(
    [(3.2406, -1.5372, -0.4986), (-0.9689, 1.8758, 0.0415), (0.0557, -0.204, 1.057)]
)


def response(**steps):
    return hr.Response(**dict.fromkeys(("exposure", "white_balance", "tone_curve")) | steps)


def gains(stage, poses, samples=4, **steps):
    """(N, 3): the factors that each camera has put on its radiance."""
    both = {"outputs": ("rgb", "radiance"), "samples": samples}
    frames = stage.render(CAMERA, poses, response=response(**steps), **both)
    usable = (frames["rgb"] > 30) & (frames["rgb"] < 255)
    assert usable.any(axis=(1, 2)).all(), "a frame is black or white"
    shown = decode_srgb(frames["rgb"] / 255)
    return (shown * usable).sum(axis=(1, 2)) / (frames["radiance"] * usable).sum(axis=(1, 2))


def ramp(stage, **steps):
    """Radiance from 2⁻¹² to 2⁸, and the `rgb` of it."""
    levels = 2.0 ** np.linspace(-12, 8, 81)
    stage.set(hr.Scene([], background=(1, 1, 1)))
    options = {"appearance": hr.Appearance(ambient=levels[:, None]), "samples": 1}
    poses = toward(np.zeros((len(levels), 3)))
    return levels, stage.render(CAMERA, poses, response=response(**steps), **options)["rgb"][
        :, 0, 0
    ]


@pytest.mark.parametrize("exposure", [None, 0.05, 12])
def test_a_fixed_exposure_is_a_factor(stage, exposure):
    levels, rgb = ramp(stage, exposure=exposure)
    np.testing.assert_allclose(rgb.T, [encode_srgb(levels * (exposure or 1))] * 3, atol=0.51)


def test_the_filmic_curve_keeps_the_middle_greys_and_rolls_highlights_off(stage):
    levels, rgb = ramp(stage, tone_curve="filmic")
    shown = rgb[:, 0].astype(int)
    assert (shown == rgb.T).all()
    assert (np.diff(shown) >= 0).all()
    assert (shown[0] <= 1, shown[-1]) == (True, 255)
    assert abs(np.interp(0.18, levels, shown) - encode_srgb(0.18)) < 12
    assert (np.diff(shown[(levels >= 1) & (levels <= 4)]) > 0).all()


def glow(kelvin):
    """In linear sRGB, from the CIE 1931 chromaticities of the Planckian locus."""
    x, y = LOCUS[kelvin]
    return XYZ_TO_SRGB @ (x / y, 1, (1 - x - y) / y)


def test_a_fixed_white_balance_makes_light_of_that_temperature_look_like_daylight(stage):
    stage.set(hr.Scene([], background=(0.2, 0.2, 0.2)))
    for kelvin in LOCUS:
        balanced = gains(stage, toward(UP), white_balance=kelvin)[0] * glow(kelvin) / glow(6500)
        np.testing.assert_allclose(balanced, balanced[1], rtol=0.06)


def lit_room(scale=1.0, color=(1, 1, 1), **options):
    bulb = hr.Light("point", position=(0.8, 0.6, 1.5), color=color, intensity=scale)
    return hr.Scene(walls(GREY), lights=[bulb], **options)


def test_automatic_exposure_undoes_the_scale_of_the_lights(stage):
    pose, steps = toward((-1, 0, 0), (-1, 0, -1), 1), {"exposure": "auto", "white_balance": "auto"}
    factors = [scale * gains(stage.set(lit_room(scale)), pose, **steps) for scale in (1e-5, 1, 3e4)]
    np.testing.assert_allclose(factors, [factors[1]] * 3, rtol=0.03)
    panorama = stage.render(hr.Camera.equirectangular(16, 8), pose, samples=16)["rgb"]
    assert 80 < np.median(panorama) < 170


def test_automatic_white_balance_takes_out_much_of_a_lamps_colour(stage):
    stage.set(lit_room(0.5, color=(1, 0.7, 0.4)))
    red, green, blue = gains(stage, toward((0, 0, 0)), white_balance="auto", exposure=3)[0]
    assert red < green < blue
    assert green == pytest.approx(3, rel=0.02)
    assert 2.5**0.5 < blue / red <= 2.5


def test_automatic_values_are_steady_along_a_flight_and_ignore_the_heading(stage):
    stage.set(lit_room())
    path = np.linspace((-1.2, -1, 0.4), (1.2, 0.8, 0.9), 60)  # in steps of 5 cm
    down = gains(stage, toward(path, distance=1e-3), exposure="auto", white_balance="auto")
    assert abs(np.diff(np.log2(down), axis=0)).max() < 0.06
    turned = toward(path[::6], (-1, 0.3, 0), 1e-3)
    ahead = gains(stage, turned, exposure="auto", white_balance="auto")
    np.testing.assert_allclose(ahead, down[::6], rtol=0.02)


def test_the_exposure_of_a_sunny_day_stays_outside_a_wall(stage):
    room = lit_room(0.02)
    ground = hr.Instance(floor(9).meshes, (0, 0, -0.1))
    day = dataclasses.replace(room, instances=[*room.instances, ground], background=(2, 2, 2))
    # Within 3 cm of walls, the floor and the ceiling, looking in.
    places = np.array(
        [(0, 0, 1), (1.47, 0, 1), (-1.47, -1.47, 1), (0, 0.3, 1.97), (1.47, -1.47, 0.03)]
    )
    inward = toward(places, (0.1, 0.1, 0.5) - places, 1e-3)
    alone = gains(stage.set(room), inward, exposure="auto")
    np.testing.assert_allclose(gains(stage.set(day), inward, exposure="auto"), alone, rtol=0.25)
    outside = gains(stage, toward([(1.65, 0, 1), (3, 0, 1)], (1, 0, -1), 1e-3), exposure="auto")
    assert outside.max() < 0.01 * alone.min()

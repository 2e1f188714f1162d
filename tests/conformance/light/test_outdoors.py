"""Haze, and the baked light of a wide scene."""

import numpy as np
import pytest

import hyperray as hr
from hyperray import shapes
from tests.conformance.light.props import ALBEDO, floor, matte, toward
from tests.conformance.scenes import at, glowing, scene_of, wall


@pytest.mark.parametrize("quality", ["medium", "high", "very_high", "baked", "photo"])
def test_haze_trades_a_surfaces_light_for_the_skys(stage, quality):
    surface, sky, distances = np.array([0.8, 0.1, 0]), np.array([0.2, 0.4, 0.7]), [1, 50, 300]
    stage.set(
        scene_of(wall(0, glowing(tuple(surface)), half=0.5), background=tuple(sky), haze=0.01)
    )
    poses = np.vstack([at(-distance) for distance in distances])
    clear = np.exp(-0.01 * np.array(distances))[:, None]
    expected = surface * clear + sky * (1 - clear)
    np.testing.assert_allclose(stage.seen(poses, quality=quality), expected, atol=2e-3)
    depth = stage.render(hr.Camera(1, 1), poses, outputs="depth", quality=quality)["depth"]
    np.testing.assert_allclose(depth.ravel(), distances, rtol=1e-6)


def test_a_wide_scene_has_sharp_shadows_and_the_skys_light_in_them(stage, monkeypatch):
    monkeypatch.setattr("hyperray.render.lighting.open_air._MOST_PROBES", 2000)
    # The slab is too small to hide any sky. Its shadow spans x from 19.9 to 20.1.
    slab = hr.Instance(shapes.box((0.2, 0.2, 0.001), matte()), (0, 0, 20))
    sun = hr.Light("directional", direction=(1, 0, -1), color=(2, 0, 0))
    stage.set(hr.Scene([floor(400), slab], lights=sun, background=(0, 0.7, 0)))
    spots = [(19.88, 0, 0), (19.92, 0, 0), (20.08, 0, 0), (20.12, 0, 0), (-150, 90, 0)]
    sunlit = np.array([1, 0, 0, 1, 1])[:, None] * (2**0.5 / np.pi, 0, 0)
    seen = stage.seen(toward(spots), quality="baked")
    np.testing.assert_allclose(seen, ALBEDO * (sunlit + np.array([0, 0.7, 0])), 0.03, 5e-3)

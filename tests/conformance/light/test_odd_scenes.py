"""`photo` at the edges of what a scene may be."""

import numpy as np
import pytest

import hyperray as hr
from hyperray import shapes
from tests.conformance.light.props import (
    ALBEDO,
    SPOTS,
    UP,
    corners_of,
    floor,
    form_factor,
    irradiance,
    lamp,
    matte,
    tile,
    toward,
)
from tests.conformance.scenes import placed, random_poses

pytestmark = pytest.mark.filterwarnings("error")

PANORAMA = hr.Camera.equirectangular(8, 4)


def test_an_empty_scene_shows_its_sky(stage):
    stage.set(hr.Scene([], background=(0.5, 2, 0))).expect(random_poses(2, 0), [(0.5, 2, 0)])
    day = stage.set(hr.Scene([])).render(PANORAMA, toward(UP, (1, 0, 0)), samples=2)["rgb"]
    assert (day[0, 0, :, 2] > day[0, 0, :, 0]).all()


def test_a_scene_whose_lights_are_out_is_black(stage):
    stage.set(hr.Scene([floor()], lights=[hr.Light("point", position=UP, intensity=0)]))
    frames = stage.render(PANORAMA, toward((0, 0, 0)), outputs=("rgb", "radiance"), samples=2)
    assert not frames["rgb"].any()
    assert not frames["radiance"].any()


@pytest.mark.parametrize("shape", [(1, 1), (1, 2), (2, 1), (3, 37)])
def test_one_triangle_under_a_sky_of_few_texels(stage, shape):
    triangle = hr.Mesh([(-1, -1, 0), (1, -1, 0), (0, 1, 0)], [(0, 1, 2)], matte())
    stage.set(hr.Scene(hr.Instance(triangle), background=hr.Dome(np.full((*shape, 3), 3.0))))
    stage.expect(toward([(0, 0, 0), (5, 0, 0)]), [3 * ALBEDO, (3, 3, 3)], rtol=0.02)


def test_degenerate_emitters_give_nothing(stage):
    line = hr.Mesh([(0, 0, 1), (1, 0, 1), (2, 0, 1)], [(0, 1, 2), (0, 0, 0)], lamp((1e6,) * 3))
    dark = lamp(emissive_texture=hr.Texture(np.zeros((1, 1, 3), np.uint8)))
    nothing = hr.Mesh(np.zeros((0, 3)), np.zeros((0, 3), int), lamp())
    things = [hr.Instance([line, nothing]), tile(dark, (3, 0, 1)), tile(lamp(), (-5, 0, 0))]
    lights = [
        hr.Light("directional", intensity=np.pi),
        hr.Light("point", position=(1, 0, 0)),  # in the floor
        hr.Light(
            "area", position=(0, 0, 0), direction=(0, 0, -1), size=(1e-20, 1e-20), intensity=0
        ),
        hr.Light("spot", position=(1, 1, 1), outer_cone=0),
    ]
    stage.set(hr.Scene([floor(), *things], lights=lights))
    stage.expect(toward((0.3, 0.2, 0)), [ALBEDO], rtol=0.02)


@pytest.mark.parametrize(
    ("scale", "offset", "brightness"),
    [(1e-4, 0, 1), (1e5, 0, 1), (1, 3000, 1), (1, 0, 1e-12), (1, 0, 1e11)],
)
def test_light_is_the_same_at_any_scale_place_and_brightness(stage, scale, offset, brightness):
    """The panel is green, the point red and the sky blue. Tilting rounds them all."""
    panel = tile(lamp((0, brightness, 0)), 1.5 * UP, 2)
    frame = placed(offset * np.array([1, -0.7, 0.2]), (20, 10, 30), scale)

    def moved(points):
        return points @ frame[:3, :3].T + frame[:3, 3]

    bulb = hr.Light("point", position=moved(UP), color=(brightness, 0, 0), intensity=scale**2)
    things = [hr.Instance(each.meshes, frame @ each.transform) for each in (floor(), panel)]
    stage.set(hr.Scene(things, lights=[bulb], background=(0, 0, brightness)))
    share = form_factor(SPOTS[1:2], corners_of(panel))
    expected = (
        brightness * ALBEDO * np.hstack([irradiance(SPOTS[1:2], UP) / np.pi, share, 1 - share])
    )
    pose = hr.look_at(moved(SPOTS[1] + 0.5 * UP), moved(SPOTS[1]))
    stage.expect(pose, expected, rtol=0.03, atol=0)
    assert 40 < np.median(stage.render(PANORAMA, pose, samples=4)["rgb"].max(axis=-1)) < 250


def test_the_brightest_lights_overflow_nothing(stage):
    lights = [
        hr.Light("point", position=1e-3 * UP, intensity=1e12),
        hr.Light("directional", intensity=1e12, radius=np.pi / 2),
    ]
    sky = hr.Dome(np.full((2, 4, 3), 1e12))
    things = [floor(), hr.Instance(shapes.box(1, lamp((1e12,) * 3)), (2, 0, 1))]
    stage.set(hr.Scene(things, lights=lights, exposure=1e12, background=sky))
    frames = stage.render(PANORAMA, toward(SPOTS), outputs=("rgb", "radiance"), samples=4)
    assert np.isfinite(frames["radiance"]).all()
    assert frames["radiance"].max() > 1e22
    assert frames["rgb"].any()

import math

import numpy as np
import pytest
from numpy.testing import assert_allclose

import hyperray as hr
from tests.scene.gltf_files import SQUARE, Gltf

CUBE = np.array([[x, y, z] for x in (-1, 1) for y in (-1, 1) for z in (-1, 1)]) / 2
SIDES = [[0, 1, 3, 2], [4, 6, 7, 5], [0, 4, 5, 1], [2, 3, 7, 6], [0, 2, 6, 4], [1, 5, 7, 3]]
DOWN = [-(0.5**0.5), 0, 0, 0.5**0.5]


def room():
    gltf = Gltf()
    walls = gltf.mesh(CUBE, np.array(SIDES)[:, [0, 1, 2, 0, 2, 3]].ravel())
    gltf.node(mesh=walls, scale=[5, 2.6, 4], translation=[0, 1.3, 0])
    return gltf


def picture(scene, eye=(-2, -1.5, 1.3), target=(2, 1, 0.8)):
    with hr.Renderer(scene, backend="cpu") as renderer:
        poses = hr.look_at([eye], [target])
        return renderer.render(hr.Camera(32, 32, 80), poses, quality="high")["rgb"]


def test_lights_move_with_their_nodes(tmp_path):
    gltf = room()
    spot = {"type": "spot", "color": [1, 0.5, 0], "intensity": 7, "spot": {"innerConeAngle": 0.1}}
    gltf.node(children=[gltf.lamp(spot, rotation=DOWN, translation=[1, 1, 0.5])], scale=[2, 2, 2])
    (light,) = hr.load_scene(gltf.save(tmp_path / "a.glb")).lights
    assert_allclose([light.position, light.direction], [[2, -1, 2], [0, 0, -1]], atol=1e-12)
    assert (light.kind, light.color, light.intensity) == ("spot", (1, 0.5, 0), 7)
    assert (light.inner_cone, light.outer_cone) == (0.1, math.pi / 4)


def test_a_file_with_no_lights_is_visible(tmp_path):
    assert picture(hr.load_scene(room().save(tmp_path / "a.glb"))).min() > 80


@pytest.mark.parametrize("candela", [1, 50_000])
@pytest.mark.parametrize("shade", [False, True])
def test_a_room_is_neither_dark_nor_blown_out(tmp_path, candela, shade):
    gltf = room()
    gltf.lamp({"type": "point", "intensity": candela}, translation=[0, 2.4, 0])
    if shade:
        gltf.node(mesh=0, scale=[0.3, 0.3, 0.3], translation=[0, 2.4, 0])
    frame = picture(hr.load_scene(gltf.save(tmp_path / "a.glb")))
    assert 140 < np.median(frame) < 235
    assert (frame == 255).mean() < 0.1


def test_a_wide_dark_ground_does_not_blow_out_the_lamp(tmp_path):
    gltf = Gltf()
    gltf.node(mesh=gltf.mesh(200 * SQUARE[:, [0, 2, 1]] - [100, 0, 100], [0, 1, 2, 0, 2, 3]))
    gltf.lamp({"type": "point", "intensity": 900}, translation=[0, 3, 0])
    exposure = hr.load_scene(gltf.save(tmp_path / "a.glb")).exposure
    assert 0.5 < exposure * 900 / 3**2 / math.pi < 4  # the level of white right under it


def test_sunlight_shows_white_at_seven_tenths(tmp_path):
    gltf = room()
    gltf.lamp({"type": "directional", "intensity": 100_000}, rotation=DOWN)
    path = gltf.save(tmp_path / "a.glb")
    assert hr.load_scene(path).exposure * 100_000 / math.pi + 0.1 == pytest.approx(0.7, abs=0.01)
    assert hr.load_scene(path, exposure=2).exposure == 2


def test_a_scaled_scene_looks_the_same(tmp_path):
    gltf = room()
    gltf.lamp({"type": "point"}, translation=[0, 2.4, 0])
    path = gltf.save(tmp_path / "a.glb")
    small = picture(hr.load_scene(path, scale=0.1), (-0.2, -0.15, 0.13), (0.2, 0.1, 0.08))
    assert_allclose(small, picture(hr.load_scene(path)), atol=1)

"""Specular, transmission, area lights and radii: in records, in files and in digests."""

import dataclasses
import math

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import hyperray as hr
from hyperray.scene.archive import Archive, read_archive
from hyperray.scene.model import Model
from hyperray.scene.placing import UP_AXES, moved_scene
from tests.scene.gltf_files import Gltf
from tests.scene.test_gltf_writer import saved

PANES = hr.Texture(np.array([[[9, 9, 9, 255], [9, 9, 9, 20]]], np.uint8))
MATERIALS = [
    hr.Material(),
    hr.Material(specular=0),
    hr.Material(specular_color=(2, 1, 0.5)),
    hr.Material(ior=1.33),
    hr.Material(thin_walled=False),
    hr.Material(opacity=0.25),
    hr.Material(transmission=0.75),
    hr.Material(transmission=0.5, opacity=0.25),
    hr.Material(transmission=1, color_texture=PANES),
]
LIGHTS = [
    hr.Light("area", position=(1, 2, 3), size=(2, 0.5), intensity=3),
    hr.Light("area", direction=(0, 1, 0), size=(0.25, 4)),
    hr.Light("point", radius=0.25, fill=True),
    hr.Light("directional", radius=0.125),
]
GLASS = {
    "KHR_materials_specular": {"specularFactor": 0.5, "specularColorFactor": [1, 2, 3]},
    "KHR_materials_ior": {"ior": 1.25},
    "KHR_materials_transmission": {"transmissionFactor": 0.75},
    "KHR_materials_volume": {"thicknessFactor": 0.1},
}


def loaded(folder, extensions):
    gltf = Gltf()
    gltf.painted(extensions=extensions(gltf) if callable(extensions) else extensions)
    scene = hr.load_scene(gltf.save(folder / "a.glb"))
    return scene, scene.instances[0].meshes[0].material


def everything():
    dome = hr.Dome(np.random.default_rng(0).random((4, 8, 3)) * 50)
    instances = [hr.Instance(hr.shapes.plane(1, material)) for material in MATERIALS]
    return hr.Scene(instances, lights=LIGHTS, background=dome)


def test_transmission_blends_unless_a_texture_says_where():
    assert [(m.alpha_mode, m.opacity) for m in MATERIALS[-3:]] == [
        ("blend", 0.25),
        ("blend", 0.25),
        ("blend", 1),
    ]


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: hr.Material(ior=0.5), "ior"),
        (lambda: hr.Material(transmission=2), "transmission"),
        (lambda: hr.Material(specular=-1), "specular"),
        (lambda: hr.Light("area", size=(1, 0)), "size"),
        (lambda: hr.Light("point", radius=-1), "radius"),
        (lambda: hr.Light("directional", radius=2), "radius"),
    ],
)
def test_bad_fields_are_named(make, message):
    with pytest.raises(hr.InputError, match=message):
        make()


def test_the_extensions_load_and_a_pin_of_the_release_still_matches(tmp_path):
    scene, glass = loaded(tmp_path, GLASS)
    assert (glass.specular, glass.specular_color, glass.ior) == (0.5, (1, 2, 3), 1.25)
    assert (glass.transmission, glass.opacity, glass.thin_walled) == (0.75, 0.25, False)
    assert not scene.skipped
    assert scene.digest == "bd3a24966368dc54a5c0cafaca35a979218176f0c5165bb2929758723a498ded"


def test_what_is_unsupported_is_counted(tmp_path):
    def extensions(gltf):
        texture = {"index": gltf.texture([[[0, 9, 9]]])}
        return {
            "KHR_materials_specular": {"specularTexture": texture},
            "KHR_materials_volume": {"attenuationDistance": 1, "attenuationColor": [1, 0, 0]},
            "KHR_materials_transmission": {"transmissionFactor": 1, "transmissionTexture": texture},
            "KHR_materials_ior": {"ior": 0},
        }

    scene, material = loaded(tmp_path, extensions)
    assert scene.skipped == {"specular textures": 1, "absorption in volumes": 1}
    # Its transmission texture is black, so it is clear nowhere.
    assert (material.opacity, material.transmission, material.ior) == (1, 0, 1000)


def test_records_that_differ_in_one_field_have_different_digests():
    assert len({item.meshes[0].digest for item in everything().instances}) == len(MATERIALS)
    lights = [*LIGHTS, hr.Light("point"), dataclasses.replace(LIGHTS[0], size=(2, 1))]
    assert len({hr.Scene([], lights=[light]).digest for light in lights}) == len(lights)


def test_all_of_it_survives_a_glb_and_the_cache(tmp_path):
    scene = everything()
    with (tmp_path / "a.model").open("wb") as file:
        Archive(Model.flat(scene), {}).write(file)
    with (tmp_path / "a.model").open("rb") as file:
        cached = read_archive(file)[0].scene
    for again in (cached, hr.load_scene(saved(scene, tmp_path))):
        materials = [item.meshes[0].material for item in again.instances]
        assert [m.digest for m in materials] == [m.digest for m in MATERIALS]
        assert list(map(dataclasses.astuple, again.lights)) == list(
            map(dataclasses.astuple, LIGHTS)
        )
        assert_array_equal(again.background.pixels, scene.background.pixels)


def corners(light):
    signs = np.array([(1, 1), (1, -1), (-1, 1), (-1, -1)])
    return light.position + signs * light.size / 2 @ light.axes[:2]


@pytest.mark.parametrize("up", UP_AXES)
def test_lamps_turn_and_grow_with_their_scene(up):
    moved = moved_scene(hr.Scene([], lights=LIGHTS), UP_AXES[up], 2)
    for before, after in zip(LIGHTS[:2], moved.lights, strict=False):
        expected = 2 * corners(before) @ UP_AXES[up][:3, :3].T
        assert_allclose(sorted(corners(after).tolist()), sorted(expected.tolist()))
    assert [light.radius for light in moved.lights[2:]] == [0.5, 0.125]
    assert not moved.skipped


def test_a_roll_that_cannot_be_kept_is_reported():
    scene = hr.Scene([], lights=[hr.Light("area", direction=(1, 1, 1), size=(1, 2))])
    assert moved_scene(scene, UP_AXES["y"], 1).skipped == {"the roll of area lights": 1}


def test_high_shows_a_dome_and_lights_an_area_light_as_a_cosine():
    floor = hr.Instance(hr.shapes.plane(4, hr.Material(1.0)))
    area = hr.Light("area", position=(0, 0, 1), size=(2, 3))
    spot = hr.Light("spot", position=(0, 0, 1), outer_cone=math.pi / 2)
    pose = hr.look_at((-4, 0, 1), (0, 0, 0))[None]
    pictures = []
    for light, sky in ((area, hr.Dome(np.full((2, 4, 3), 0.2))), (spot, 0.2)):
        with hr.Renderer(hr.Scene([floor], lights=[light], background=sky), "cpu") as renderer:
            pictures.append(renderer.render(hr.Camera(24, 24, 80), pose, quality="high")["rgb"])
    assert_array_equal(*pictures)

"""Each expected value follows from habitat-sim's attribute managers and its physics manager."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

import hyperray as hr
from tests.scene.test_habitat import write
from tests.scene.test_hints import box, room, save

HALF = 0.5**0.5
LOCAL = {"translation_origin": "asset_local"}


def load(root, objects=(), config=None, sections=None, lights=None, **scene):
    """The crate's file has it from 0 to 1 along Y, which is Habitat's up."""
    dataset = {
        name: {"paths": {".json": ["."]}} | (sections or {}).get(name, {})
        for name in ("stages", "objects", "light_setups", "scene_instances")
    }
    write(root / "d.scene_dataset_config.json", dataset)
    save(root / "floor.glb", box((-2, -0.1, -2), (2, 0, 2)))
    save(root / "crate_01.glb", box((-0.5, 0, -0.5), (0.5, 1, 0.5)))
    write(root / "floor_a.stage_config.json", {"render_asset": "floor.glb"})
    write(root / "crate_01.object_config.json", {"render_asset": "crate_01.glb"} | (config or {}))
    if lights:
        write(root / "l.lighting_config.json", {"lights": dict(enumerate(lights))})
        scene["default_lighting"] = "l"
    placed = [{"template_name": "crate_01"} | item for item in objects]
    scene = {"stage_instance": {"template_name": "floor"}, "object_instances": placed} | scene
    return hr.load_scene(write(root / "s.scene_instance.json", scene))


def heights(instance):
    return hr.Scene([hr.Instance(instance.meshes, instance.transform)]).bounds[:, 2].tolist()


def test_a_template_is_found_by_any_part_of_its_name(tmp_path):
    write(
        tmp_path / "crate_02.object_config.json", {"render_asset": "crate_01.glb", "scale": [2] * 3}
    )
    scene = load(tmp_path, [{"template_name": name} for name in ("crate", "ATE_02")], **LOCAL)
    assert list(map(heights, scene.instances[1:])) == [[0, 1], [0, 2]]
    assert scene.skipped == {}


@pytest.mark.parametrize(
    ("of_scene", "of_object", "config", "low"),
    [
        ({}, {}, {}, 0),
        ({}, {}, {"COM": [0, 0.25, 0]}, 0.25),
        ({}, LOCAL, {}, 0.5),
        (LOCAL, {"translation_origin": "unknown"}, {}, 0.5),
        (LOCAL, {"translation_origin": "COM"}, {}, 0),
    ],
)
def test_a_translation_places_the_centre_unless_told(tmp_path, of_scene, of_object, config, low):
    # Habitat overwrites both of these defaults whenever it reads a file.
    sections = {
        "scene_instances": {"default_attributes": LOCAL},
        "objects": {"default_attributes": {"COM": [0, 9, 0]}},
    }
    objects = [{"translation": [0, 0.5, 0]} | of_object]
    assert heights(load(tmp_path, objects, config, sections, **of_scene).instances[1]) == [
        low,
        low + 1,
    ]


def test_scales_multiply_and_what_habitat_ignores_is_counted(tmp_path):
    objects = [{"uniform_scale": 2, "non_uniform_scale": [1, 3, 1], "scale": [9, 9, 9]}]
    config = {"scale": [1, 0.5, 1], "units_to_meters": 0.01, "up": [0, 0, 1]}
    stage = {"template_name": "floor", "translation": [0, 5, 0], "uniform_scale": 2}
    objects.append({"is_instance_visible": False})
    scene = load(tmp_path, objects, config, stage_instance=stage, **LOCAL)
    assert_allclose(list(map(heights, scene.instances)), [[-0.2, 0], [0, 3]])
    for word in ("`scale`", "`units_to_meters`", "`up`", "`translation`", "invisible"):
        assert [count for what, count in scene.skipped.items() if word in what] == [1]


def test_a_lights_type_follows_from_its_vectors(tmp_path):
    lights = [
        {"direction": [1, -1, 0]},
        {"type": "directional", "position": [0, -1, 1]},
        {"type": "Point", "direction": [1, 2, 3], "intensity": 2},
        {"type": "spot", "position": [1, 2, 3], "direction": [0, -1, 0]},
    ]
    sections = {"light_setups": {"default_attributes": {"positive_intensity_scale": 2.5}}}
    found = load(tmp_path, sections=sections, lights=lights).lights
    assert [light.kind for light in found] == ["directional"] * 2 + ["point"] * 2
    assert_allclose([light.direction for light in found[:2]], [[HALF, 0, -HALF], [0, -HALF, -HALF]])
    assert [(lamp.position, lamp.intensity) for lamp in found[2:]] == [
        ((1, -3, 2), 5),
        ((1, -3, 2), 2.5),
    ]


def test_configs_change_a_template_in_place_or_derive_another(tmp_path):
    configs = [
        {"original_file": "crate", "attributes": {"scale": [2, 2, 2]}},
        {"original_file": "crate", "template_handle": "hung", "attributes": {"up": [0, -1, 0]}},
        {"template_handle": "new", "attributes": {"collision_asset": "crate_01.glb"}},
    ]
    objects = [{"template_name": name} for name in ("crate_01", "hung", "new")]
    stage = {"template_name": "NONE"}
    sections = {"objects": {"configs": configs}}
    scene = load(tmp_path, objects, sections=sections, stage_instance=stage, **LOCAL)
    assert list(map(heights, scene.instances)) == [[0, 2], [-2, 0], [0, 1]]


def test_flat_shading_is_unlit(tmp_path):
    scene = load(tmp_path, [{}, {"shader_type": "pbr"}], {"shader_type": "Flat"})
    assert [item.meshes[0].material.unlit for item in scene.instances] == [False, True, False]


@pytest.mark.parametrize(
    ("suffix", "defaults", "height"),
    [
        (".glb", {"default_attributes": {"up": [0, 0, 1], "front": [0, 1, 0]}}, 2.8),
        (".ply", {"default_attributes": {"up": [0, 0, 1], "front": [0, 1, 0]}}, 2.8),
        (".glb", {}, 2.8),  # taken for a Matterport scan
        (".glb", {"default_attributes": {}}, 5.2),
    ],
)
def test_bare_stages_are_scenes(tmp_path, suffix, defaults, height):
    stages = {"paths": {suffix: [f"*/*{suffix}"]}} | defaults
    dataset = write(tmp_path / "scans.scene_dataset_config.json", {"stages": stages})
    (tmp_path / "a").mkdir()
    save(tmp_path / f"a/scan10{suffix}", room())
    assert np.ptp(hr.load_scene(dataset).bounds[:, 2]) == pytest.approx(height)
    save(tmp_path / f"a/scan2{suffix}", room())
    assert hr.list_scenes(dataset) == [f"{dataset}#a/scan{n}{suffix}" for n in (2, 10)]
    hr.write_catalog(dataset, tmp_path / "all.catalog.json")
    assert [s.name for s in hr.load_scenes(tmp_path / "all.catalog.json")] == ["scan2", "scan10"]

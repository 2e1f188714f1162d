import json
import sys

import numpy as np
import pytest
from numpy.testing import assert_allclose

import hyperray as hr
from tests.scene.gltf_files import TRIANGLE, one_triangle, world_triangles, z_up
from tests.scene.test_gltf_geometry import draco_square
from tests.scene.test_semantics import class_names
from tests.shared_data import SHARED_DATA, needs_shared_data

QUARTER_ABOUT_Y = [0.5**0.5, 0, 0.5**0.5, 0]
SOFA = {"template_name": "objects/Sofa_1"}


def write(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(content if isinstance(content, str) else json.dumps(content))
    return path


def two_part_object():
    gltf = one_triangle()
    gltf.node(mesh=0, translation=[0, 0, 1])
    return gltf


def thor_scene(root, objects, **more):
    stage = one_triangle(name="wall|1", extras={"type": "Wall"})
    stage.node(name="Ceiling", mesh=0, extras={"type": "Ceiling"})
    halves = [stage.node(mesh=0), stage.node(mesh=0, scale=[2, 2, 2])]
    stage.node(name="room|2", children=halves, extras={"type": "Floor"})
    lamp = stage.lamp({"type": "point"}, translation=[1, 2, 0])
    stage.node(name="Structure", children=[0, 1, 4, lamp], translation=[0, 0, 3])
    stage.save(root / "assets/stages/House.glb")
    two_part_object().save(root / "assets/objects/Sofa_1.glb")
    one_triangle().save(root / "assets/objects/Chair_9.glb")
    write(root / "configs/stages/House.stage_config.json", {"up": [0, 1, 0], "front": [0, 0, 1]})
    write(root / "configs/objects/Sofa_1.object_config.json", {"semantic_id": 88})
    classes = {"Undefined": 0, "Wall": 1, "Floor": 2, "Chair": 3, "Sofa": 88}
    write(root / "configs/object_semantic_id_mapping.json", classes)
    scene = {"stage_instance": {"template_name": "stages/House"}, "object_instances": objects}
    return write(
        root / "configs/scenes/ProcTHOR/1/ProcTHOR-Val-1.scene_instance.json", scene | more
    )


def test_ai2thor_stage_and_classes(tmp_path):
    scene = hr.load_scene(thor_scene(tmp_path, [SOFA, {"template_name": "objects/Chair_9"}]))
    assert scene.instance_names == (
        "wall|1",
        "Ceiling",
        "room|2",
        "objects/Sofa_1",
        "objects/Chair_9",
    )
    assert class_names(scene) == ["Wall", "Undefined", "Floor", "Sofa", "Undefined"]
    # A front of +Z is half a turn about Y.
    assert_allclose(
        world_triangles(scene.instances[0])[0], z_up((np.add(TRIANGLE, [0, 0, 3])) * [-1, 1, -1])
    )
    assert_allclose(world_triangles(scene.instances[2])[1, 1], z_up([-2, 0, -3]))
    assert_allclose(scene.lights[0].position, z_up([-1, 2, -3]))
    assert (scene.ambient, scene.background) == ((0.6,) * 3, (0,) * 3)
    assert (scene.name, scene.taxonomy) == ("ProcTHOR-Val-1", "ai2thor-hab")
    assert hr.load_scene(tmp_path).name == scene.name


@pytest.mark.parametrize(
    ("scales", "expected"),
    [
        ({"non_uniform_scale": [2, 3, 4], "scale": [9, 9, 9], "uniform_scale": 9}, [2, 3, 4]),
        ({"scale": [5, 6, -7], "uniform_scale": 9}, [5, 6, -7]),
        ({"uniform_scale": 9}, 9),
    ],
)
def test_objects_are_scaled_then_turned_then_moved(tmp_path, scales, expected):
    placed = SOFA | scales | {"translation": [10, 20, 30], "rotation": QUARTER_ABOUT_Y}
    first, second = hr.load_scene(thor_scene(tmp_path, [placed, SOFA])).instances[3:]
    x, y, z = np.moveaxis(np.array([TRIANGLE, np.add(TRIANGLE, [0, 0, 1])]) * expected, -1, 0)
    assert_allclose(world_triangles(first), z_up(np.stack([10 + z, 20 + y, 30 - x], axis=-1)))
    assert first.meshes == second.meshes


def test_missing_and_articulated_objects_are_listed(tmp_path):
    gone, broken = {"template_name": "objects/Gone"}, {"template_name": "objects/Chair_9"}
    path = thor_scene(tmp_path, [gone, SOFA, gone, broken], articulated_object_instances=[{}])
    write(tmp_path / "assets/objects/Chair_9.glb", "damaged")
    with pytest.warns(hr.SceneWarning, match=r"1 articulated.*Gone\.glb.*Chair_9\.glb"):
        scene = hr.load_scene(path)
    assert len(scene.instances) == 4
    assert scene.skipped == {
        "missing object objects/Gone": 2,
        "missing object objects/Chair_9": 1,
        "articulated objects": 1,
    }


def test_a_missing_decoder_is_not_a_missing_object(tmp_path, monkeypatch):
    path = thor_scene(tmp_path, [SOFA])
    draco_square().save(tmp_path / "assets/objects/Sofa_1.glb")
    monkeypatch.setitem(sys.modules, "DracoPy", None)
    with pytest.raises(hr.SceneError, match=r"pip install -e '\.\[draco\]"):
        hr.load_scene(path)


@pytest.mark.parametrize(
    ("file", "content", "message"),
    [
        ("assets/stages/House.glb", None, r"the stage: cannot read .*stages/House\.glb"),
        ("configs/object_semantic_id_mapping.json", {"Wall": 0}, "Undefined must be 0"),
        ("configs/objects/Sofa_1.object_config.json", {"semantic_id": 5}, "Sofa_1: semantic_id"),
        ("configs/stages/House.stage_config.json", {"front": [0, 1, 0]}, "across `up`"),
    ],
)
def test_a_damaged_dataset_names_the_cause(tmp_path, file, content, message):
    path = thor_scene(tmp_path, [SOFA])
    (tmp_path / file).unlink()
    if content:
        write(tmp_path / file, content)
    with pytest.raises(hr.SceneError, match=message):
        hr.load_scene(path)


def test_a_scene_needs_its_dataset(tmp_path):
    with pytest.raises(hr.SceneError, match="needs its dataset"):
        hr.load_scene(write(tmp_path / "a.scene_instance.json", {}))


def configured_scene(root, name, objects, config=None, **more):
    folders = {
        "stages": ["stages"],
        "objects": ["objects/*", "objects/decomposed/*"],
        "light_setups": ["lighting"],
        "scene_instances": ["scenes"],
    }
    paths = {section: {"paths": {".json": found}} for section, found in folders.items()}
    write(root / f"{name}.scene_dataset_config.json", paths)
    one_triangle().save(root / "stages/102.glb")
    write(
        root / "stages/102.stage_config.json",
        {"render_asset": "102.glb", "up": [0, 0, 1], "front": [0, 1, 0]},
    )
    for folder, template in (("a", "a1"), ("b", "b2"), ("decomposed/a1", "a1_part_3"), ("c", "c3")):
        one_triangle().save(root / f"objects/{folder}/{template}.glb")
        content = {"render_asset": f"{template}.glb", "semantic_id": 7} | (config or {})
        write(root / f"objects/{folder}/{template}.object_config.json", content)
    scene = {"stage_instance": {"template_name": "stages/102"}, "object_instances": objects}
    return write(root / "scenes/102.scene_instance.json", scene | more)


HSSD_TABLE = (
    'Object Hash,"Pickable:\nsmall?","Semantic Category:\nCONDENSED\n\nFewer","Primary"\n'
    "a1,No,table,dining_table\nc3,No,,\n"
)


def hssd_scene(root, table=HSSD_TABLE):
    names = ["a1", "b2", "a1_part_3", "c3"]
    objects = [{"template_name": name, "translation": [1, 2, 3]} for name in names]
    lexicon = [{"id": 0, "name": "unknown"}, {"id": 7, "name": "chair"}, {"id": 9, "name": "table"}]
    write(root / "semantics/hssd-hab_semantic_lexicon.json", {"classes": lexicon})
    write(root / "metadata/hssd_obj_semantics_condensed.csv", table)
    write(root / "semantics/objects.csv", "id,name,main_category\na1,x,chair\nb2,x,chair\n")
    return configured_scene(root, "hssd-hab", objects, translation_origin="asset_local")


def test_hssd(tmp_path):
    scene = hr.load_scene(hssd_scene(tmp_path))
    assert class_names(scene) == ["unknown", "table", "chair", "table", "unknown"]
    assert (scene.taxonomy, scene.ambient, scene.exposure) == ("hssd-hab", (0.7,) * 3, 1)
    assert_allclose(world_triangles(scene.instances[0])[0], TRIANGLE)  # its up is +Z already
    assert_allclose(world_triangles(scene.instances[1])[0], z_up(np.add(TRIANGLE, [1, 2, 3])))
    directions = sorted(
        np.multiply(light.direction, 2**0.5).round(6).tolist() for light in scene.lights
    )
    assert directions == [[-1, 0, -1], [0, -1, -1], [0, 1, -1], [1, 0, -1]]
    assert {(light.color, light.intensity) for light in scene.lights} == {((0.5,) * 3, 1)}


def test_an_hssd_table_as_a_spreadsheet_saves_it(tmp_path):
    table = "\ufeffCategories\n\n" + HSSD_TABLE.replace(",", ";").replace("table", " Table")
    assert class_names(hr.load_scene(hssd_scene(tmp_path, table)))[1] == "table"
    misspelt = hr.load_scene(hssd_scene(tmp_path, HSSD_TABLE.replace(",table,", ",tabel,")))
    assert misspelt.skipped == {"category tabel, which is not in the lexicon": 1}
    with pytest.raises(hr.SceneError, match="must have columns headed 'object hash'"):
        hr.load_scene(hssd_scene(tmp_path, "a,b\n"))


@pytest.mark.parametrize(
    ("origin", "config", "anchor"),
    [
        ("COM", {"COM": [1, 0, 0]}, [1, 0, 0]),
        ("COM", {}, [0.5, 0.5, 0]),
        ("asset_local", {"COM": [1, 0, 0]}, [0, 0, 0]),
    ],
)
def test_a_translation_may_place_the_centre_of_mass(tmp_path, origin, config, anchor):
    objects = [{"template_name": "objects/a1"}]
    path = configured_scene(tmp_path, "cad", objects, config, translation_origin=origin)
    scene = hr.load_scene(path)
    assert_allclose(world_triangles(scene.instances[1])[0], z_up(TRIANGLE - anchor))
    assert (scene.taxonomy, class_names(scene)[1]) == ("cad", "class_7")


def test_a_lighting_file_and_a_lexicon(tmp_path):
    lights = {"0": {"type": "point", "position": [1, 2, 3], "intensity": 4}, "1": {"intensity": -1}}
    write(tmp_path / "lighting/day.lighting_config.json", {"lights": lights})
    write(
        tmp_path / "configs/ssd/cad_semantic_lexicon.json", {"classes": [{"id": 7, "name": "bin"}]}
    )
    configured_scene(tmp_path, "cad", [{"template_name": "a1"}], default_lighting="lighting/day")
    scene = hr.load_scene(tmp_path / "cad.scene_dataset_config.json")
    assert [(light.position, light.intensity) for light in scene.lights] == [((1, -3, 2), 4)]
    assert (scene.skipped, class_names(scene)[1]) == ({"negative lights": 1}, "bin")


@needs_shared_data
def test_habitat_sims_own_fixture():
    scene = hr.load_scene(SHARED_DATA / "procthor/habitat/dataset_0")
    assert scene.instance_names[1:] == ("dataset_test_object1", "dataset_test_object2")
    assert_allclose(scene.instances[2].transform[:3, 3], z_up([0.3, 0.4, 0.5]))
    # habitat-sim's own test counts 12: the derived config's lights add to the original's.
    assert (len(scene.lights), scene.skipped["negative lights"]) == (7, 5)


@needs_shared_data
def test_replica_cad_without_its_stage_then_with_a_stand_in(tmp_path):
    dataset = SHARED_DATA / "procthor/habitat/replica_cad_noncommercial"
    name = "configs/scenes/apt_0.scene_instance.json"
    with pytest.raises(hr.SceneError, match=r"frl_apartment_stage\.glb"):
        hr.load_scene(dataset / name)
    for item in dataset.iterdir():
        (tmp_path / item.name).symlink_to(item)
    one_triangle().save(tmp_path / "stages/frl_apartment_stage.glb")
    with pytest.warns(hr.SceneWarning, match="6 articulated objects"):
        scene = hr.load_scene(tmp_path / name)
    wanted = [
        item["template_name"]
        for item in json.loads((dataset / name).read_text())["object_instances"]
    ]
    present = [template for template in wanted if (dataset / f"{template}.glb").exists()]
    assert list(scene.instance_names[1:]) == present
    assert all(
        f"missing object {template}" in scene.skipped for template in set(wanted) - set(present)
    )

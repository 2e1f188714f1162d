import json

import pytest

import hyperray as hr
from tests.scene.gltf_files import one_triangle


def class_names(scene):
    return [scene.classes[instance.class_id] for instance in scene.instances]


@pytest.fixture
def furniture(tmp_path):
    gltf = one_triangle(name="Object_1")
    gltf.node(name="Cup [2]", mesh=0)
    gltf.node(name="TABLE_01", children=[0, 1])
    gltf.node(name="Chair.003", mesh=0)
    gltf.node(name="Plane", mesh=0)
    return gltf.save(tmp_path / "furniture.glb")


def test_rules_match_the_nearest_name_in_any_letter_case(furniture):
    rules = {"table*": "table", "Cup [2]": "cup", "chair.???": "seat", "c*": "other"}
    scene = hr.load_scene(furniture, classes=rules)
    assert class_names(scene) == ["table", "cup", "seat", "unknown"]
    assert scene.classes == {0: "unknown", 1: "cup", 2: "other", 3: "seat", 4: "table"}


def test_names_that_look_alike_match(tmp_path):
    path = one_triangle(name="Canape\u0301\xa0rouge ").save(tmp_path / "a.glb")
    assert class_names(hr.load_scene(path, classes={"canapé rouge": "sofa"})) == ["sofa"]


def test_a_star_takes_only_what_is_left(furniture):
    scene = hr.load_scene(furniture, classes={"*": "clutter", "table*": "table"})
    assert class_names(scene) == ["table", "table", "clutter", "clutter"]


def test_a_rules_file_fixes_ids_and_they_reach_the_render(furniture, tmp_path):
    rules = {"taxonomy": "mine", "classes": {"void": 0, "any": 70_000}, "rules": {"*": "any"}}
    (tmp_path / "rules.json").write_text(json.dumps(rules), encoding="utf-8-sig")
    scene = hr.load_scene(furniture, classes=tmp_path / "rules.json")
    assert (scene.taxonomy, scene.classes) == ("mine", {0: "void", 70_000: "any"})
    with hr.Renderer(scene, backend="cpu") as renderer:
        assert renderer.raycast([0.2, -1, 0.2], [0, 1, 0])["semantic"] == 70_000


def test_rules_that_fit_nothing_warn(furniture):
    with pytest.warns(hr.SceneWarning, match="no rule fits any name, such as 'Object_1'"):
        hr.load_scene(furniture, classes={"sofa": "seat"})


@pytest.mark.parametrize(
    ("rules", "message"),
    [
        ({"a": 1}, "a must be a string"),
        ({"rules": {"a": "b"}, "classes": {"unknown": 0}}, "lead to 'b'"),
        ({"rules": {}, "classes": {"a": 0, "b": 0}}, "distinct ids"),
        ({"rules": {}, "clases": {}}, "unknown key 'clases'"),
        ({"rules": {}, "version": 2}, "version must be 1"),
        ("nowhere.json", "nowhere.json"),
        (["a"], "must be a mapping"),
    ],
)
def test_bad_rules(furniture, rules, message):
    with pytest.raises(hr.InputError, match=message):
        hr.load_scene(furniture, classes=rules)


def test_a_remap_must_cover_every_class_in_use(furniture):
    scene = hr.load_scene(furniture, classes={"table*": "table", "chair*": "chair", "x": "unused"})
    with pytest.raises(hr.InputError, match="also has 'table';"):
        hr.remap_classes(scene, {"chair": "seat"})
    moved = hr.remap_classes(scene, {1: "seat", "*": "rest"})
    assert class_names(moved) == ["rest", "rest", "seat", "unknown"]


def test_two_taxonomies_share_a_renderer_once_remapped(furniture):
    first = hr.load_scene(furniture, classes={"*": "thing"})
    second = hr.load_scene(furniture, classes={"*": "item"})
    with pytest.raises(hr.HyperrayError, match="remap one"):
        hr.Renderer([first, second], backend="cpu")
    rules = {"taxonomy": first.taxonomy, "classes": first.classes, "rules": {"item": "thing"}}
    second = hr.load_scene(furniture, classes={"*": "item"}, remap=rules)
    assert second.digest == first.digest
    hr.Renderer([first, second], backend="cpu").close()


def with_rl_tools(node_class=4_000_000_000, **changes):
    gltf = one_triangle()
    gltf.node(children=[0], extras={"rl_tools": {"segmentation_class": node_class}})
    gltf.node(mesh=0, extras="someone else's")
    extras = {
        "environment": {"mode": "solid", "ambient": [0.6, 0.5, 0.4], "background": [0, 0, 1]},
        "segmentation": {"taxonomy": "t", "classes": {"Undefined": 0, "Sofa": 4_000_000_000}},
    }
    gltf.add("scenes", nodes=[1, 2], extras={"rl_tools": extras | changes})
    return gltf


def test_rl_tools_extras(tmp_path):
    scene = hr.load_scene(with_rl_tools().save(tmp_path / "a.glb"))
    assert (scene.ambient, scene.background, scene.taxonomy) == ((0.6, 0.5, 0.4), (0, 0, 1), "t")
    assert class_names(scene) == ["Sofa", "Undefined"]


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"node_class": 5}, "segmentation_class must be an id from"),
        ({"node_class": "Sofa"}, "segmentation_class must be a whole number"),
        ({"environment": {"mode": "sky"}}, "mode must be one of solid"),
        ({"environment": {"mode": "solid", "ambient": [-1, 0, 0]}}, "ambient must be three"),
        ({"environment": {"mode": "solid", "ambient": [0, 0, 0]}}, "background must .* missing"),
        ({"segmentation": {"classes": {"a": 0}}}, "taxonomy must be a string"),
        ({"segmentation": {"taxonomy": "t", "classes": {"a": 1}}}, "one of them 0"),
        ({"segmentation": {"taxonomy": "t", "classes": {"a": 0, "b": 2**32 - 1}}}, "4294967294"),
        ({"segmentation": []}, "segmentation must be an object"),
    ],
)
def test_a_malformed_extra_fails_the_load(tmp_path, changes, message):
    with pytest.raises(hr.SceneError, match=message):
        hr.load_scene(with_rl_tools(**changes).save(tmp_path / "a.glb"))

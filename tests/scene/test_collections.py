import gzip
import json

import pytest

import hyperray as hr
from tests.scene.gltf_files import one_triangle


@pytest.fixture
def folder(tmp_path):
    for number in (10, 2, 1):
        one_triangle(translation=[number, 0, 0]).save(tmp_path / "set [a]" / f"room{number}.glb")
    (tmp_path / "set [a]" / "rules.json").write_text("{}")
    (tmp_path / "set [a]" / "._room1.glb").write_text("what macOS leaves in an archive")
    return tmp_path / "set [a]"


def test_folders_and_globs_are_in_natural_order(folder):
    expected = [str(folder / f"room{number}.glb") for number in (1, 2, 10)]
    assert hr.list_scenes(folder) == expected
    assert hr.list_scenes(folder.parent) == expected
    assert hr.list_scenes(f"{folder.parent}/**/room*") == expected
    assert [scene.bounds[0, 0] for scene in hr.load_scenes(folder, scale=2)] == [2, 4, 20]


def test_a_file_of_several_houses_lists_each(folder):
    lines = [json.dumps(hr.generate_house(seed)) for seed in (0, 1)]
    (folder / "a.jsonl.gz").write_bytes(gzip.compress("\n".join(lines).encode()))
    (folder / "b.json").write_text(lines[1])
    names = hr.list_scenes(folder)[:3]
    assert names == [f"{folder}/{name}" for name in ("a.jsonl.gz#0", "a.jsonl.gz#1", "b.json")]
    hr.write_catalog(names[1:], folder / "a.catalog.json")
    first, second = hr.load_scenes(folder / "a.catalog.json")
    assert first.digest == second.digest


def test_lists_and_ranges():
    names = hr.list_scenes(["house:8-10", "builtin:20_objects", "a.jsonl.gz#0-1", "house:3"])
    assert names == [
        *("house:8", "house:9", "house:10", "builtin:20_objects"),
        *("a.jsonl.gz#0", "a.jsonl.gz#1", "house:3"),
    ]


@pytest.mark.parametrize(
    ("sources", "message"),
    [
        ("house:5-2", "must run upward"),
        ("house:0-99999999999999", "past the limit of 1,000,000"),
        ("nowhere/*.glb", "no scene files"),
        ("nowhere.glb", "does not exist"),
        ([], "empty"),
        ([None], "not None"),
    ],
)
def test_bad_collections(sources, message):
    with pytest.raises(hr.HyperrayError, match=message):
        hr.list_scenes(sources)


@pytest.mark.parametrize("name", ["house:0-3", "{folder}"])
def test_a_collection_is_not_one_scene(folder, name):
    with pytest.raises(hr.SceneError, match=r"collection of \d scenes; name one, such as"):
        hr.load_scene(name.format(folder=folder))


def test_a_catalog_moves_with_its_scenes_and_notices_a_change(folder):
    hr.write_catalog([folder, "builtin:20_objects"], folder / "all.catalog.json")
    moved = folder.rename(folder.with_name("moved"))
    names = [scene.name for scene in hr.load_scenes(moved / "all.catalog.json", scale=2)]
    assert names[:3] == ["room1", "room2", "room10"]
    assert len(names) == 4
    one_triangle().save(moved / "room2.glb")
    with pytest.raises(hr.SceneError, match=r"room2\.glb has changed"):
        hr.load_scenes(moved / "all.catalog.json")


def test_bad_catalogs(folder):
    with pytest.raises(hr.InputError, match=r"must end in \.catalog\.json"):
        hr.write_catalog(folder, folder / "all.json")
    (folder / "a.catalog.json").write_text(json.dumps({"version": 2, "scenes": []}))
    with pytest.raises(hr.SceneError, match="version must be 1"):
        hr.list_scenes(folder / "a.catalog.json")

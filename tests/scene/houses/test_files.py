import copy
import gzip
import json

import pytest

import hyperray as hr
from hyperray.scene.procthor import files
from tests.scene.houses.plans import load, point, thing, two_rooms

HOUSES = [two_rooms(thing(kind, (2, 0.4, 2))) for kind in ("Sofa", "Desk", "Bed")]
LINES = "\r\n\r\n".join(map(json.dumps, HOUSES)).encode("utf-8-sig")


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("list.json", json.dumps(HOUSES, indent=1).encode()),
        ("list.json.gz", gzip.compress(json.dumps(HOUSES).encode())),
        ("a#b.jsonl", LINES),
        ("TRAIN.JSONL.GZ", gzip.compress(LINES)),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_of_several_houses(tmp_path, name, data, monkeypatch):
    monkeypatch.setattr(files, "_BATCH", 2)
    path = tmp_path / name
    path.write_bytes(data)
    names = hr.list_scenes(path)
    assert names == [f"{path}#{index}" for index in range(3)]
    last = [hr.load_scene(name).instance_names[-1] for name in names]
    assert last == ["Sofa|2|0", "Desk|2|0", "Bed|2|0"]
    first = hr.load_scene(path)
    assert first.instance_names[-1] == last[0]
    assert [count for what, count in first.skipped.items() if "other houses" in what] == [2]
    with pytest.raises(hr.SceneError, match="no house #3: its houses are #0 to #2"):
        hr.load_scene(f"{path}#3")


def test_a_changed_file_is_read_again(tmp_path):
    assert [load(tmp_path, house).instance_names[-1][:3] for house in HOUSES] == [
        "Sof",
        "Des",
        "Bed",
    ]


@pytest.mark.parametrize(
    ("name", "data", "message"),
    [
        ("a.json", b"", "not valid JSON"),
        ("a.json", b"[]", "holds no houses"),
        ("a.json", b"7", "a house must be an object"),
        ("a.json", b'{"asset": {}}', "not a ProcTHOR house"),
        ("a.json", b"[" * 100_000, "nested too deeply"),
        ("a.json", LINES, r"a \.jsonl name"),
        ("a.jsonl", b"\n\n{", "line 3: not valid JSON"),
        ("a.jsonl.gz", LINES, "Not a gzipped file"),
        ("a.jsonl.gz", gzip.compress(LINES)[:-20], "ended before"),
        ("a.jsonl.gz", gzip.compress(b"x" * (17 << 20), 1), "line 1 is past the limit of 16 MiB"),
        ("a.jsonl.gz", gzip.compress(b"\n" * 300_000), "past the limit of 200,000 lines"),
    ],
    ids=range(11),
)
def test_a_damaged_file_is_named(tmp_path, name, data, message):
    (tmp_path / name).write_bytes(data)
    with pytest.raises(hr.HyperrayError, match=f"{name}.*{message}"):
        hr.load_scene(tmp_path / name)


def nested(depth):
    return thing("Box", (1, 1, 1), children=[nested(depth - 1)] if depth else [])


def changed(house, place, value):
    house = target = copy.deepcopy(house)
    for key in place[:-1]:
        target = target[key]
    target[place[-1]] = value
    return house


BOW_TIE = [point(x, 0, z) for x, z in ((0, 0), (4, 4), (4, 0), (0, 3))]


@pytest.mark.parametrize(
    ("place", "value", "message"),
    [
        (("rooms", 1, "floorPolygon"), BOW_TIE, r"rooms\[1\]\.floorPolygon: .*crosses itself"),
        (("rooms", 0, "floorPolygon"), [point(1, 0, 1)] * 3, "no area"),
        (("rooms", 1, "id"), "room|2", r"rooms\[1\]\.id must be unique"),
        (
            ("walls", 3, "polygon", 1, "x"),
            float("nan"),
            r"walls\[3\]\.polygon\[1\]\.x must be a finite",
        ),
        (("walls", 0, "roomId"), "room|9", r"walls\[0\]\.roomId must be the id of a room"),
        (("doors", 0, "wall0"), "wall|9", r"doors\[0\]\.wall0 must be the id of a wall"),
        (
            ("doors", 0, "holePolygon"),
            [point(8, 0, 0), point(9, 2, 0)],
            r"holePolygon must be a hole",
        ),
        (("objects", 0, "position", "y"), 1e9, r"objects\[0\]\.position\.y must be from"),
        (("objects", 0, "position"), None, r"objects\[0\]\.position\.x .* is missing"),
        (("objects",), [nested(20)], "nested past the limit of 16"),
        (("objects",), [thing("Box", (1, 1, 1))] * 3001, "past the limit of 3,000"),
    ],
)
def test_a_wrong_value_is_located(tmp_path, place, value, message):
    with pytest.raises(hr.HyperrayError, match=rf"house\.json: .*{message}"):
        load(tmp_path, changed(HOUSES[0], place, value))

"""Houses that ProcTHOR itself wrote."""

import json

import numpy as np
import pytest

import hyperray as hr
from hyperray.scene.furniture.catalog import kind_named
from tests.scene.houses import inspection
from tests.shared_data import SHARED_DATA, needs_shared_data

pytestmark = needs_shared_data

HOUSES = SHARED_DATA / "procthor" / "houses"
DATABASE = SHARED_DATA / "procthor" / "databases" / "asset-database.json"
PATHS = sorted(HOUSES.glob("*.json"))


def all_objects(entries):
    for entry in entries or []:
        yield entry
        yield from all_objects(entry.get("children"))


@pytest.fixture(scope="module")
def listings():
    types = json.loads(DATABASE.read_bytes())
    return {asset["assetId"]: asset for assets in types.values() for asset in assets}


@pytest.mark.parametrize(
    ("path", "database"),
    [(path, None) for path in PATHS] + [(path, DATABASE) for path in PATHS[::5]],
    ids=lambda path: path.stem if path else "typical",
)
def test_a_house_is_closed_passable_and_complete(path, database, listings):
    house, scene = json.loads(path.read_bytes()), hr.load_scene(path, asset_database=database)
    with hr.Renderer(scene, backend="cpu") as renderer:
        assert inspection.doorway_clearance(house, renderer, reach=0.4) > 0.2
        assert inspection.unreachable_rooms(house, scene, renderer, clearance=0.15) == []
        assert inspection.leaks(house, scene, renderer, 20_000) == 0
    objects = list(all_objects(house["objects"]))
    things = inspection.furniture(scene)[: len(objects)]  # lamp fittings come last
    for entry, thing in zip(objects, things, strict=True):
        assert thing.name.endswith(entry["id"])
        assert scene.classes[thing.class_id] == listings[entry["assetId"]]["objectType"]
    for entry in house["objects"] or []:
        centre = things[objects.index(entry)].transform[:3, 3]
        assert np.linalg.norm(centre - inspection.xyz(entry["position"])) < 0.15, entry["assetId"]
    assert scene.skipped.get("asset meshes (stand-ins were built)", 0) == len(objects)
    assert ("asset sizes (typical ones were used)" in scene.skipped) == bool(
        objects and not database
    )


def test_both_schemas_give_the_same_scene():
    old, new = (
        hr.load_scene(HOUSES / f"kitchen_living_schema_{v}.json") for v in ("0_0_1", "1_0_0")
    )
    assert old.digest == new.digest


def test_every_asset_id_tells_its_type(listings):
    for asset_id, asset in listings.items():
        if asset["objectType"] not in inspection.SHELL:
            assert kind_named(asset_id).split("_")[0] == asset["objectType"], asset_id

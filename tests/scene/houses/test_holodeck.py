"""Houses with the keys and the ids that Holodeck's generators write."""

import json

import numpy as np
import pytest
from numpy.testing import assert_allclose

import hyperray as hr

UID = "bed0" + "0" * 28  # Objaverse's ids may begin like a name
CORNERS = [(0, 0), (0, 4), (5, 4), (5, 0)]


def xyz(x, y, z):
    return {"x": x, "y": y, "z": z}


def thing(name, x, y, z, turn=0, **more):
    keys = {"id": f"{name} (study)", "object_name": name, "assetId": UID, "material": None}
    return keys | {"position": xyz(x, y, z), "rotation": xyz(0, turn, 0)} | more


def load(folder, objects, **lists):
    """Each object's class and bounds."""
    walls = [
        {
            "id": f"wall|study|{i}",
            "roomId": "study",
            "polygon": [xyz(a, 0, b), xyz(a, 2.7, b), xyz(c, 2.7, d), xyz(c, 0, d)],
        }
        for i, ((a, b), (c, d)) in enumerate(zip(CORNERS, CORNERS[1:] + CORNERS[:1], strict=True))
    ]
    rooms = [{"id": "study", "floorPolygon": [xyz(x, 0, z) for x, z in CORNERS]}]
    house = {"rooms": rooms, "walls": walls, "objects": objects} | lists
    (folder / "h.json").write_text(json.dumps(house))
    scene = hr.load_scene(folder / "h.json")
    return [
        (scene.classes[item.class_id], hr.Scene([item], classes=scene.classes).bounds)
        for item in scene.instances[-len(objects) :]
    ]


@pytest.mark.parametrize(
    ("name", "height", "expected"),
    [
        ("bookshelf-0", 1.8, "ShelvingUnit"),
        ("potted_plant-0", 0.8, "HousePlant"),
        ("desk_chair-1", 1.0, "Chair"),
        ("bed side table-0", 0.5, "SideTable"),
        ("reading_lamp-0", 1.6, "FloorLamp"),
        ("Storage Shelves-0", 2.0, "ShelvingUnit"),
        ("chest_of_drawers-0", 0.9, "Dresser"),
        ("table_with_lamp-0", 0.7, "DiningTable"),
        ("arcade_machine-0", 1.7, "unknown"),
    ],
)
def test_a_floor_object_has_its_class_and_stands_on_the_floor(tmp_path, name, height, expected):
    ((found, bounds),) = load(tmp_path, [thing(name, 2, height / 2, 2, 90)])
    assert found == expected
    assert_allclose(bounds[:, 2], [0, height], atol=0.002)


def test_footprints_and_what_hangs_or_is_carried(tmp_path):
    outline = [[235, 125], [235, 275], [165, 275], [165, 125], [235, 125]]  # 10 cm too large
    desk = thing("desk-0", 2, 0.375, 2, 90, vertices=outline)
    art = thing("wall_art-0", 2.5, 1.0, 0.02, vertices=[[200, 0], [300, 0], [300, 4], [200, 4]])
    mug = {"id": "coffee mug-0|desk-0 (study)", "assetId": UID, "position": xyz(2, 0.9, 2)}
    lamp = thing("ceiling", 3, 2.5, 2, object_name="chandelier")
    lists = {"floor_objects": [desk], "wall_objects": [art], "ceiling_objects": [lamp]}
    classes, bounds = zip(*load(tmp_path, [desk, art, mug, lamp], **lists), strict=True)
    assert classes == ("Desk", "Painting", "Mug", "CeilingLight")
    assert_allclose(bounds[0], [[1.7, 1.3, 0], [2.3, 2.7, 0.75]], atol=0.002)
    assert_allclose([np.ptp(bounds[1][:, 0]), bounds[1][:, 2].mean()], [1, 1], atol=0.002)
    assert_allclose([bounds[2][0, 2], *bounds[3][:, 2]], [0.75, 2.3, 2.7], atol=0.005)

"""Small house files, written by hand in Unity's axes."""

import json

import hyperray as hr

HEIGHT = 2.6


def point(x, y, z):
    return {"x": x, "y": y, "z": z}


def room(number, corners):
    """A room and its walls, from corners (x, z) that run clockwise."""
    walls = [
        {
            "id": f"wall|{number}|{index}",
            "roomId": f"room|{number}",
            "material": {"name": "Drywall"},
            "polygon": [point(x, y, z) for y in (0, HEIGHT) for x, z in ends],
        }
        for index, ends in enumerate(zip(corners, [*corners[1:], corners[0]], strict=True))
    ]
    return {"id": f"room|{number}", "floorPolygon": [point(x, 0, z) for x, z in corners]}, walls


def two_rooms(*objects, **door):
    """Rooms of 4 by 5 and 3 by 5 m. The door is 1 to 2 m from the far end of the wall at x = 4."""
    first, first_walls = room(2, [(0, 0), (0, 5), (4, 5), (4, 0)])
    second, second_walls = room(3, [(4, 0), (4, 5), (7, 5), (7, 0)])
    hole = {
        "wall0": "wall|2|2",
        "wall1": "wall|3|0",
        "holePolygon": [point(1, 0, 0), point(2, 2.1, 0)],
    }
    glazed = {"wall0": "wall|2|0", "holePolygon": [point(1, 1, 0), point(1.6, 2, 0)]}
    return {
        "rooms": [first, second],
        "walls": first_walls + second_walls,
        "doors": [{"id": "door|2|3", "assetId": "Doorframe_1", **hole, **door}],
        "windows": [{"id": "window|2|0", "assetId": "Window_Fixed", **glazed}],
        "objects": list(objects),
    }


def thing(asset_id, position, turn=0, **extra):
    pose = {"position": point(*position), "rotation": point(0, turn, 0)}
    return {"id": "2|0", "assetId": asset_id, **pose, **extra}


def load(folder, house, **options):
    path = folder / "house.json"
    path.write_text(json.dumps(house))
    return hr.load_scene(path, **options)

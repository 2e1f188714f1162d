import json

import numpy as np
import pytest

import hyperray as hr
from hyperray.scene.gltf.writer import write_glb
from tests.scene.houses import inspection
from tests.scene.houses.plans import HEIGHT, load, point, room, thing, two_rooms


def cast(scene, origin, direction):
    """The range of a ray's hit, and the class of what it hit."""
    with hr.Renderer(scene, backend="cpu") as renderer:
        hit = renderer.raycast(origin, direction)
    return pytest.approx(float(hit["range"]), abs=2e-3), scene.classes.get(int(hit["semantic"]))


def bounds(scene, class_name):
    (found,) = (item for item in scene.instances if scene.classes[item.class_id] == class_name)
    return hr.Scene([found], classes=scene.classes).bounds


def test_walls_have_thickness_and_holes_are_measured_from_the_first_vertex(tmp_path):
    scene = load(tmp_path, two_rooms())
    assert cast(scene, (2, 2, 1), (0, 0, -1)) == (1, "Floor")
    assert cast(scene, (2, 2, 1), (0, 0, 1)) == (HEIGHT - 1, "Ceiling")
    assert cast(scene, (2, 1.5, 1), (1, 0, 0)) == (1.95, "Wall")
    assert cast(scene, (6, 1.5, 1), (-1, 0, 0)) == (1.95, "Wall")
    assert cast(scene, (2, 3.5, 1), (1, 0, 0)) == (4.95, "Wall")  # through the door
    assert cast(scene, (2, 3.5, 2.3), (1, 0, 0)) == (1.95, "Wall")  # above it
    assert cast(scene, (4, 3.5, 1), (0, 1, 0)) == (0.48, "Doorframe")
    assert cast(scene, (2, 1.3, 1.3), (-1, 0, 0)) == (2, "Window")


def test_walls_wound_the_other_way_give_the_same_house(tmp_path):
    house = two_rooms()
    expected = load(tmp_path, house)
    for wall in house["walls"]:
        wall["polygon"] = [wall["polygon"][index] for index in (1, 3, 2, 0)]
    house["doors"][0]["holePolygon"] = [point(3, 0, 0), point(4, 2.1, 0)]
    house["windows"][0]["holePolygon"] = [point(3.4, 1, 0), point(4, 2, 0)]
    assert load(tmp_path, house).digest == expected.digest


def test_an_empty_wall_is_not_built(tmp_path):
    house = two_rooms() | {"doors": []}
    house["walls"][2]["empty"] = house["walls"][4]["empty"] = True
    assert cast(load(tmp_path, house), (2, 1.5, 1), (1, 0, 0)) == (4.95, "Wall")


def test_a_room_of_any_outline_is_closed(tmp_path):
    floor, walls = room(
        2, [(0, 0), (-1, 3), (0, 6), (2, 4), (3, 4), (4, 4), (6, 6), (5, 1), (3, 2)]
    )
    house = {"rooms": [floor], "walls": walls}
    scene = load(tmp_path, house)
    mesh = scene.instances[0].meshes[0]
    a, b, c = mesh.vertices[mesh.faces].transpose(1, 0, 2)
    assert np.abs(np.cross(b - a, c - a)).sum() / 2 == pytest.approx(
        21.5
    )  # by the shoelace formula
    with hr.Renderer(scene, backend="cpu") as renderer:
        hits = renderer.raycast(*inspection.indoor_rays(house, scene, renderer, 100_000))
    assert np.isfinite(hits["range"]).all()
    assert hits["front"].all()


@pytest.mark.parametrize(("openness", "reach"), [(0, 0.0), (1 / 3, 0.48), (1, 0.96)])
def test_openness_swings_a_leaf_by_up_to_a_right_angle(tmp_path, openness, reach):
    scene = load(tmp_path, two_rooms(assetId="Doorway_1", openness=openness))
    assert bounds(scene, "Doorway")[1, 0] == pytest.approx(4.05 + reach, abs=0.04)
    assert cast(scene, (2, 3.5, 1.4), (1, 0, 0))[1] == ("Wall" if openness == 1 else "Doorway")


def test_a_leaf_opens_away_from_furniture(tmp_path):
    wardrobe = thing("Wardrobe", (4.8, 1, 3.5), 90)
    scene = load(tmp_path, two_rooms(wardrobe, assetId="Doorway_1", openness=1))
    assert bounds(scene, "Doorway")[0, 0] == pytest.approx(3.95 - 0.96, abs=0.01)


def test_an_object_fills_its_box_and_turns_clockwise(tmp_path):
    scene = load(tmp_path, two_rooms(thing("Sofa_1", (2, 0.4, 3), 90, size=point(2, 0.8, 1))))
    np.testing.assert_allclose(bounds(scene, "Sofa"), [[1.5, 2, 0], [2.5, 4, 0.8]], atol=1e-4)
    # It faces +x, so above the seat only its back is in the way.
    assert cast(scene, (3, 3.2, 0.7), (-1, 0, 0))[0].expected > 1.1


def test_rotations_follow_unity(tmp_path):
    from scipy.spatial.transform import Rotation

    bat = thing("BaseballBat_1", (2, 1, 2)) | {"rotation": point(20, 50, 110)}
    unity = Rotation.from_euler("zxy", [110, 20, 50], degrees=True).as_matrix()
    turned = load(tmp_path, two_rooms(bat)).instances[-1].transform[:3, :3]
    np.testing.assert_allclose(turned, unity[[0, 2, 1]][:, [0, 2, 1]], atol=1e-8)


def test_a_child_is_set_down_on_its_parents_stand_in(tmp_path):
    children = [thing("Mug_1", (2.2, 0.93, 2)), thing("Apple_1", (3.1, 0.8, 2))]
    scene = load(tmp_path, two_rooms(thing("Dining_Table_1", (2, 0.4, 2), children=children)))
    table = bounds(scene, "DiningTable")
    np.testing.assert_allclose(table[:, 2], (0, 0.8), atol=1e-4)
    assert bounds(scene, "Mug").mean(axis=0)[:2] == pytest.approx((2.2, 2), abs=1e-4)
    for name in ("Mug", "Apple"):
        assert bounds(scene, name)[0, 2] == pytest.approx(0.8, abs=2e-3)
        assert bounds(scene, name)[1, 0] < table[1, 0]


def test_a_picture_on_the_walls_middle_line_comes_out_to_its_face(tmp_path):
    scene = load(tmp_path, two_rooms(thing("Wall_Decor_Painting_2", (2, 1.5, 0.015))))
    assert bounds(scene, "Painting")[0, 1] == pytest.approx(0.05, abs=3e-3)


def test_the_database_gives_sizes_and_types(tmp_path):
    database = tmp_path / "asset-database.json"
    database.write_text(
        json.dumps({"Desk": [{"assetId": "X9", "boundingBox": point(1.1, 0.7, 0.5)}]})
    )
    house = two_rooms(thing("X9", (2, 0.35, 2)))
    scene = load(tmp_path, house, asset_database=database)
    np.testing.assert_allclose(np.ptp(bounds(scene, "Desk"), axis=0), (1.1, 0.5, 0.7), atol=1e-4)
    assert scene.skipped == {"asset meshes (stand-ins were built)": 1}
    unknown = load(tmp_path, house)
    assert (unknown.instances[-1].class_id, len(unknown.skipped)) == (0, 3)


def test_asset_files_replace_stand_ins(tmp_path):
    # A post on the front of a plinth, away from the origin. glTF's front, +Z, loads as -Y.
    plinth = hr.Instance(hr.shapes.box((1, 0.6, 0.2)), (5, 0, 0.1))
    post = hr.Instance(hr.shapes.box((0.1, 0.1, 1)), (5, -0.25, 0.5))
    (tmp_path / "assets" / "objects").mkdir(parents=True)
    with (tmp_path / "assets" / "objects" / "Sofa_7.glb").open("wb") as file:
        write_glb(hr.Scene([plinth, post]), file)
    house = two_rooms(thing("Sofa_7", (2, 0.5, 2), 90), thing("../Sofa_7", (1, 0.4, 4)))
    scene = load(tmp_path, house, assets=tmp_path / "assets")
    assert scene.instances[-2].triangles == 24
    assert cast(scene, (2.25, 2, 2), (0, 0, -1)) == (1, "Sofa")
    assert cast(scene, (1.75, 2.4, 2), (0, 0, -1)) == (1.8, "Sofa")
    assert scene.skipped["asset meshes (stand-ins were built)"] == 1


def test_wrong_asset_options_are_named(tmp_path):
    with pytest.raises(hr.SceneError, match="nowhere"):
        load(tmp_path, two_rooms(), assets=tmp_path / "nowhere")
    with pytest.raises(hr.SceneError, match=r"asset database .*house\.json"):
        load(tmp_path, two_rooms(), asset_database=tmp_path / "house.json")
    with pytest.raises(hr.InputError, match="for ProcTHOR houses"):
        hr.load_scene("builtin:20_objects", assets=tmp_path)


def test_lights_keep_their_place_and_direction(tmp_path):
    sun = {"type": "directional", "rotation": point(30, 90, 0)}
    lamp = {"type": "point", "position": point(1, 2.4, 3), "rgb": {"r": 1, "g": 0.5, "b": 0}}
    scene = load(tmp_path, two_rooms() | {"proceduralParameters": {"lights": [sun, lamp]}})
    assert scene.lights[0].direction == pytest.approx((3**0.5 / 2, 0, -0.5))
    assert scene.lights[1].position == (1, 3, 2.4)
    assert scene.lights[1].color[0] > scene.lights[1].color[1] > scene.lights[1].color[2]
    assert cast(scene, (1, 3, 2.4), (0, 0, 1))[1] == "CeilingLight"


def test_furniture_shades_the_floor_around_it(tmp_path):
    poses = hr.look_at([(2, 2.4, 0.3), (2, 3.6, 0.3)], [(2, 2.39, 0), (2, 3.59, 0)])
    brightness = []
    for objects in ([], [thing("Dresser_1", (2, 0.5, 2))]):
        with hr.Renderer(load(tmp_path, two_rooms(*objects)), backend="cpu") as renderer:
            frames = renderer.render(hr.Camera(8, 8, 20), poses, outputs=("rgb",), quality="high")
        brightness.append(frames["rgb"].mean(axis=(1, 2, 3)))
    beside, far_off = brightness[1] / brightness[0]
    assert beside < 0.95
    assert far_off == pytest.approx(1, abs=0.005)

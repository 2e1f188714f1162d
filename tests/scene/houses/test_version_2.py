import dataclasses
import hashlib
import json
import subprocess
import sys

import numpy as np
import pytest

import hyperray as hr
from hyperray.planning.free_space import FreeSpace
from hyperray.planning.tour import tour_course
from hyperray.scene.furniture.finishes import Style
from hyperray.scene.furniture.v2.catalog import NAMES, size_of, stand_in
from hyperray.scene.procthor.classes import CLASS_IDS, V2_CLASSES, class_of
from tests.scene.houses import inspection
from tests.scene.houses.test_generator import content_digest, lacking_essentials

# What is pressed into these, or stands in their pile, passes through their surface.
SOFT = {"Rug", "Pillow", "Bed", "Sofa", "ArmChair", "Ottoman", "Footstool"}
ON_SOFT = {
    "Book",
    "CellPhone",
    "Cloth",
    "Laptop",
    "Newspaper",
    "Pillow",
    "RemoteControl",
    "TeddyBear",
}
HUNG = {
    *("Blinds", "Cabinet", "CeilingLight", "Clock", "Curtains", "HandTowel", "HandTowelHolder"),
    *("LightSwitch", "Mirror", "Painting", "Radiator", "RangeHood", "Shelf", "ShowerCurtain"),
    *("ShowerHead", "ToiletPaper", "ToiletPaperHanger", "Towel", "TowelHolder"),
}


@pytest.fixture(scope="module")
def houses():
    return [hr.generate_house(seed, version=2) for seed in range(24)]


def everything(objects):
    for entry in objects:
        yield entry
        yield from everything(entry.get("children", []))


def kind(name):
    return name.split("|")[0]


def unsound_objects(scene):
    faults = []
    for name, below, gap, cut in inspection.contacts(scene):
        pairs = [{kind(name), kind(other)} for other in cut]
        if not (cut or gap < 0.006) or not (
            cut or below < 0.004 or kind(name) in HUNG | {"Pillow"}
        ):
            faults.append(f"{name} floats")
        faults += [
            f"{name} cuts {pair}"
            for pair in pairs
            if "Rug" not in pair and not (pair & SOFT and pair & ON_SOFT)
        ]
    return faults


@pytest.mark.parametrize("seed", [0, 1, 2, 5])
def test_a_house_is_sound(seed, houses):
    house, scene = houses[seed], hr.load_scene(f"house-v2:{seed}")
    assert inspection.through_walls(house, scene) == []
    assert inspection.in_doorways(house, scene) == []
    assert unsound_objects(scene) == []
    with hr.Renderer(scene, backend="cpu") as renderer:
        assert inspection.doorway_clearance(house, renderer, reach=0.6) > 0.35
        assert inspection.unreachable_rooms(house, scene, renderer, clearance=0.25) == []
        assert inspection.leaks(house, scene, renderer, 200_000) == 0
        assert inspection.ambiguous_pairs(house, scene, renderer, 50_000) == set()
    assert (scene.classes, scene.taxonomy, scene.skipped) == (V2_CLASSES, "hyperray-house", {})
    assert all(instance.class_id for instance in scene.instances)
    assert len(set(scene.instance_names)) == len(scene.instances)
    assert scene.triangles < 200_000


def test_a_few_houses_hold_every_class_and_every_style(houses):
    found = {kind(item["id"]) for house in houses for item in everything(house["objects"])}
    assert set(CLASS_IDS) - found == {"unknown", *inspection.SHELL, *inspection.OUTDOORS}
    styles = {house["metadata"]["style"] for house in houses}
    assert styles == {"Classic", "Industrial", "Modern", "Nordic"}
    assert [fault for house in houses for fault in lacking_essentials(house)] == []


def test_version_2_never_changes(houses):
    """Datasets cite `house-v2:SEED`. If this fails, put the change behind a new version."""
    assert hashlib.sha256(json.dumps(houses).encode()).hexdigest()[:16] == "f109f30202ae75da"
    scenes = [hr.load_scene(f"house-v2:{seed}") for seed in (1, 4)]
    assert list(map(content_digest, scenes)) == ["1e4f87fae3a0c46e", "2aba6cb3926d8f7a"]


def test_a_vase_and_its_flowers_are_two_objects():
    scene = hr.load_scene("house-v2:2")
    places = {
        name: [item.transform[:2, 3] for item in scene.instances if kind(item.name) == name]
        for name in ("Vase", "Flowers")
    }
    assert places["Flowers"]
    for place in places["Flowers"]:
        assert np.abs(places["Vase"] - place).max(axis=1).min() < 1e-3


def test_most_houses_have_daylight_and_every_room_has_a_lamp_on(houses):
    skies = [house["proceduralParameters"]["daylight"]["sky"] for house in houses]
    assert {"dusk", "night"} < set(skies)
    assert skies.count("clear") > len(skies) / 2
    for house in houses:
        lit = {item["id"].split("|")[1] for item in everything(house["objects"]) if "light" in item}
        assert {f"room|{number}" for number in lit} == {room["id"] for room in house["rooms"]}


def test_no_light_is_painted_on(houses):
    scene = hr.load_scene("house-v2:2")
    sources = {item["id"] for item in everything(houses[2]["objects"]) if "light" in item}
    for item in scene.instances:
        for mesh in item.meshes:
            assert mesh.colors is None
            assert not mesh.material.unlit
            assert mesh.material.occlusion_texture is None
        glows = any(any(mesh.material.emissive) for mesh in item.meshes)
        if kind(item.name) not in ("Television", "Desktop", "Laptop"):
            assert glows == (item.name in sources)
    assert [light.kind for light in scene.lights if not light.fill] == ["directional"]


def test_a_lamp_gives_the_power_that_its_file_states(houses):
    items = {item.name: item for item in hr.load_scene("house-v2:2").instances}
    for lamp in (item for item in everything(houses[2]["objects"]) if "light" in item):
        power = 0
        for mesh in items[lamp["id"]].meshes:
            a, b, c = mesh.vertices[mesh.faces.T]
            area = np.linalg.norm(np.cross(b - a, c - a), axis=1).sum() / 2
            power += 2 * np.pi * area * mesh.material.emissive[0]
        assert power == pytest.approx(lamp["light"]["power"], rel=1e-3)


def test_the_garden_is_seen_only_through_the_panes(houses):
    house, scene = houses[0], hr.load_scene("house-v2:0")
    unglazed = [
        dataclasses.replace(item, meshes=[m for m in item.meshes if not m.material.transmission])
        if item.name.startswith("window")
        else item
        for item in scene.instances
    ]
    with hr.Renderer(scene, backend="cpu") as renderer:
        rays = inspection.indoor_rays(house, scene, renderer, 100_000)
        closed = renderer.raycast(*rays)
    with hr.Renderer(dataclasses.replace(scene, instances=unglazed), backend="cpu") as renderer:
        opened = renderer.raycast(*rays)
    outside = np.isinf(opened["range"]) | (opened["semantic"] >= CLASS_IDS["Roof"])
    assert 0.01 < outside.mean() < 0.2
    assert set(closed["semantic"][outside]) == {CLASS_IDS["Window"]}


@pytest.mark.parametrize("seed", [2, 8])
def test_tours_and_free_space_stay_indoors(seed, houses):
    scene = hr.load_scene(f"house-v2:{seed}")
    tour = tour_course(FreeSpace(scene), 20, np.random.default_rng(0))[:, :3]
    assert np.ptp(tour, axis=0).max() > 1
    points = np.vstack([tour, hr.sample_free_space(scene, 300)])
    outlines = map(inspection.outline, houses[seed]["rooms"])
    assert np.max([inspection.depth_inside(each, points) for each in outlines], axis=0).min() >= 0


def test_each_object_stays_in_its_box():
    for name in NAMES:
        assert class_of(name) in CLASS_IDS
        for variant, scale in ((0, 1), (13, 1), (26, 1), (43, 1), (0, 0.02), (0, 30)):
            size = np.multiply(size_of(name, variant), scale)
            meshes = stand_in(name, tuple(size.tolist()), Style(variant, (0.2,) * 3, (0.4,) * 3))
            reach = np.abs(hr.Scene(hr.Instance(meshes)).bounds)
            assert (reach < size / 2 + 0.002).all(), name


def test_a_saved_house_loads_as_the_same_scene_in_any_process(tmp_path, houses):
    path = tmp_path / "house.json"
    path.write_text(json.dumps(houses[11]))
    code = "import hyperray as hr; print(hr.load_scene('house-v2:11').digest)"
    alone = subprocess.check_output([sys.executable, "-c", code], text=True).strip()
    assert alone == hr.load_scene(path).digest == hr.load_scene("house-v2:11").digest
    assert hr.list_scenes("house-v2:3-4") == ["house-v2:3", "house-v2:4"]


@pytest.mark.parametrize(
    ("key", "value"), [("sky", "stormy"), ("elevation", 91), ("azimuth", "south")]
)
def test_a_wrong_sky_in_a_file_is_named(tmp_path, houses, key, value):
    house = json.loads(json.dumps(houses[8]))
    house["proceduralParameters"]["daylight"][key] = value
    (tmp_path / "house.json").write_text(json.dumps(house))
    with pytest.raises(hr.SceneError, match=f"proceduralParameters.daylight.{key}"):
        hr.load_scene(tmp_path / "house.json")


def views(house, height=1.6):
    """Four from the middle of each room."""
    eyes = [(*inspection.outline(room).mean(axis=0), height) for room in house["rooms"]]
    eyes = np.repeat(eyes, 4, axis=0)
    ways = np.tile([(1, 0, -0.2), (0, 1, -0.2), (-1, 0, -0.2), (0, -1, -0.2)], (len(eyes) // 4, 1))
    return hr.look_at(eyes, eyes + ways)


@pytest.mark.parametrize(
    ("seed", "sky"), [(2, "clear"), (3, "dusk"), (4, "night"), (20, "overcast")]
)
def test_every_room_is_well_lit_at_every_quality(houses, seed, sky):
    house, camera = houses[seed], hr.Camera(8, 6, 90)
    assert house["proceduralParameters"]["daylight"]["sky"] == sky
    poses, rooms = views(house), len(house["rooms"])
    with hr.Renderer(hr.load_scene(f"house-v2:{seed}"), backend="cpu") as renderer:
        for quality in ("medium", "high", "very_high"):
            grey = renderer.render(camera, poses, quality=quality)["rgb"].reshape(rooms, -1)
            assert 90 < grey.mean(axis=1).min() < grey.mean(axis=1).max() < 215
        frames = renderer.render(camera, poses, outputs=("radiance",), quality="photo", samples=48)
    levels = np.median(frames["radiance"].mean(axis=-1).reshape(rooms, -1), axis=1)
    assert 0.005 < levels.min() < levels.max() < 0.05


def test_daylight_enters_only_through_the_windows(houses):
    scene, black = hr.load_scene("house-v2:11"), hr.Material((0, 0, 0))

    def unlit(mesh, is_shuttered):
        if is_shuttered and mesh.material.transmission == 1:
            return dataclasses.replace(mesh, material=black)
        return dataclasses.replace(mesh, material=dataclasses.replace(mesh.material, emissive=0))

    levels = []
    for is_shuttered in (False, True):
        items = [
            dataclasses.replace(item, meshes=[unlit(mesh, is_shuttered) for mesh in item.meshes])
            for item in scene.instances
        ]
        with hr.Renderer(dataclasses.replace(scene, instances=items), backend="cpu") as renderer:
            frames = renderer.render(
                hr.Camera(16, 12, 90),
                views(houses[11]),
                outputs=("radiance",),
                quality="photo",
                samples=16,
            )
        levels.append(frames["radiance"].mean())
    assert levels[0] > 0.01
    assert levels[1] == 0

import hashlib
import json
import subprocess
import sys
from collections import Counter

import numpy as np
import pytest

import hyperray as hr
from hyperray.scene.procthor.classes import CLASSES
from tests.scene.houses import inspection


@pytest.fixture(scope="module")
def houses():
    return [hr.generate_house(seed) for seed in range(60)]


@pytest.mark.parametrize("seed", range(10))
def test_a_house_is_sound(seed):
    house, scene = hr.generate_house(seed), hr.load_scene(f"house:{seed}")
    assert inspection.through_walls(house, scene) == []
    assert inspection.in_doorways(house, scene) == []
    assert inspection.in_mid_air(scene) == []
    with hr.Renderer(scene, backend="cpu") as renderer:
        assert inspection.doorway_clearance(house, renderer, reach=0.6) > 0.35
        assert inspection.unreachable_rooms(house, scene, renderer, clearance=0.25) == []
        assert inspection.leaks(house, scene, renderer, 50_000) == 0
        assert inspection.ambiguous_pairs(house, scene, renderer, 50_000) == set()
    assert (scene.classes, scene.taxonomy, scene.skipped) == (CLASSES, "hyperray-house", {})
    assert all(instance.class_id for instance in scene.instances)
    assert len(set(scene.instance_names)) == len(scene.instances)
    assert len(scene.lights) == 1 + len(house["rooms"])


def test_houses_are_distinct_and_have_one_to_ten_rooms(houses):
    assert len({json.dumps([house["rooms"], house["walls"]]) for house in houses}) == len(houses)
    counts = {len(house["rooms"]) for house in houses}
    assert (min(counts), max(counts)) == (1, 10)


ESSENTIALS = {
    "LivingRoom": {"Sofa", "CoffeeTable"},
    "Kitchen": {"Fridge", "Stove", "Sink", "CounterTop"},
    "Bedroom": {"Bed"},
    "Bathroom": {"Toilet", "Sink"},
    "DiningRoom": {"DiningTable", "Chair"},
    "Office": {"Desk", "Chair"},
    "Laundry": {"WashingMachine"},
    "Hallway": set(),
}


def lacking_essentials(house):
    lacking = []
    for room in house["rooms"]:
        ids = (item["id"].split("|") for item in house["objects"])
        found = {kind for kind, number, _ in ids if f"room|{number}" == room["id"]}
        lacking += [(room["roomType"], kind) for kind in ESSENTIALS[room["roomType"]] - found]
    return lacking


def test_each_room_has_the_furniture_of_its_type(houses):
    assert Counter(fault for house in houses for fault in lacking_essentials(house)) == {}


def test_a_saved_house_loads_as_the_same_scene(tmp_path):
    path = tmp_path / "house.json"
    path.write_text(json.dumps(hr.generate_house(4)))
    names = (path, "house:4", "HOUSE: 4", "house-v1:4")
    assert len({hr.load_scene(name).digest for name in names}) == 1


def content_digest(scene):
    """Of what is drawn, without depending on how the Scene record lays out its fields."""
    # The last bits of a computed sky and sun depend on the processor; the JSON has their settings.
    is_computed = isinstance(scene.background, hr.Dome)
    hasher = hashlib.sha256(b"" if is_computed else scene.background.image.pixels.tobytes())
    for light in (light for light in scene.lights if light.fill or not is_computed):
        hasher.update(
            np.float32([*light.position, *light.direction, *light.color, light.intensity]).tobytes()
        )
    for instance in scene.instances:
        hasher.update(
            f"{instance.name} {instance.class_id}".encode() + instance.transform.tobytes()
        )
        for mesh in instance.meshes:
            material = mesh.material
            arrays = [mesh.vertices, mesh.faces, mesh.normals, mesh.uvs, mesh.colors]
            arrays += [texture.image.pixels for texture in material.textures.values()]
            arrays += [np.float32([*material.color, *material.emissive, material.roughness])]
            for array in arrays:
                hasher.update(b"" if array is None else array.tobytes())
    return hasher.hexdigest()[:16]


def test_version_1_never_changes(houses):
    """Datasets cite `house-v1:SEED`. If this fails, put the change behind a new version."""
    assert houses[7] == hr.generate_house(7, version=1)
    assert hashlib.sha256(json.dumps(houses).encode()).hexdigest()[:16] == "293a0262adc81182"
    scenes = [hr.load_scene(f"house-v1:{seed}") for seed in (0, 5, 14)]
    assert list(map(content_digest, scenes)) == [
        "6f7daa8cc8d7e6fe",
        "d2acf1dbdef83339",
        "e5f1e953562e9202",
    ]


def test_a_house_does_not_depend_on_what_was_built_before():
    code = "import hyperray as hr; print(hr.load_scene('house:8').digest)"
    alone = subprocess.check_output([sys.executable, "-c", code], text=True)
    hr.load_scene("house:11")
    assert alone.strip() == hr.load_scene("house:8").digest


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("house:", "whole number"),
        ("house:-1", "whole number"),
        ("house:1.5", "whole number"),
        (f"house:{2**63}", "seed must be from 0"),
        ("house-v3:0", "version must be from 1 to 2"),
    ],
)
def test_a_bad_name_says_what_is_wrong(name, message):
    with pytest.raises(hr.SceneError, match=f"{name}.*{message}"):
        hr.load_scene(name)


@pytest.mark.parametrize("quality", ["medium", "high", "very_high"])
def test_the_built_in_room_is_well_exposed_and_has_detail_everywhere(quality):
    scene = hr.load_scene("builtin:room")
    assert {"Sofa", "Window", "Rug"} <= {scene.classes[item.class_id] for item in scene.instances}
    eye, turns = scene.bounds.mean(axis=0), np.arange(8) * np.pi / 4
    poses = hr.look_at(eye, eye + np.stack([np.cos(turns), np.sin(turns), 0 * turns], -1))
    with hr.Renderer(scene, backend="cpu") as renderer:
        frames = renderer.render(hr.Camera(64, 64), poses, outputs=("rgb",), quality=quality)
    grey = frames["rgb"].mean(axis=-1)
    assert 100 < grey.mean() < 210
    assert (grey > 254).mean() < 0.01
    patches = grey.reshape(8, 8, 8, 8, 8).std(axis=(2, 4))
    assert (patches > 0.5).mean() > 0.97


def test_a_room_lamp_is_not_shut_inside_its_fitting():
    house, scene = hr.generate_house(14), hr.load_scene("house:14")
    lamps = np.array([light.position for light in scene.lights if light.kind != "directional"])
    assert len(lamps) == len(house["rooms"])
    downward = [(x, y, -1) for x in (-0.5, 0.5) for y in (-0.5, 0.5)]
    with hr.Renderer(scene, backend="cpu") as renderer:
        assert renderer.raycast(lamps[:, None], downward)["range"].min() > 0.3

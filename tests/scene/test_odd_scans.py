"""Scans with strays, odd coordinates or odd neighbours, and scans where meshes are expected."""

import json
import struct

import laspy
import numpy as np
import pytest

import hyperray as hr
from hyperray.datasets import Recipe
from hyperray.render.lighting.prepare import lit_scene
from hyperray.scene.generator import generate_house
from hyperray.scene.gltf import document
from tests.scans import cloud, scan, splats, wall
from tests.scene.test_habitat import SOFA, thor_scene
from tests.scene.test_scans import hill, las

UTM = np.array([5e5, 5e6, 100])
CRATE = hr.Instance(hr.shapes.box(0.5), (1, 0, 0))


def saved(path, *instances):
    hr.save_scene(hr.Scene(instances), path)
    return path


def edited(path, edit):
    data = path.read_bytes()
    (size,) = struct.unpack_from("<I", data, 12)
    edit(content := json.loads(data[20 : 20 + size]))
    text = json.dumps(content).encode()
    rest = text + b" " * (-len(text) % 4) + data[20 + size :]
    sizes = 20 + len(rest), len(text) + -len(text) % 4
    path.write_bytes(struct.pack("<4sIII4s", b"glTF", 2, *sizes, b"JSON") + rest)
    return path


def survey(path, points, wkt):
    path.write_bytes(las(points, np.full(points.shape, 99)))
    data = laspy.read(path)
    data.header.vlrs.append(laspy.vlrs.known.WktCoordinateSystemVlr(wkt))
    data.write(path)
    return path


@pytest.mark.parametrize("wkt", ["''", 'LOCAL_CS["Site",UNIT["metre",1]]', "EPSG:1234"])
def test_points_load_without_a_coordinate_system_that_is_no_map(tmp_path, wkt):
    path = survey(tmp_path / "site.las", hill(500)[0] + UTM, wkt)
    scene = hr.load_scene(path)
    assert (scene.splats, scene.crs) == (500, "")
    assert "coordinate system" in " ".join(scene.skipped)
    assert np.allclose(scene.bounds.mean(axis=0) + scene.origin, UTM, rtol=0, atol=2)
    assert hr.load_scene(path, crs="EPSG:32632").crs == "EPSG:32632"


def test_earth_centred_points_are_levelled(tmp_path):
    half = 0.5**0.5  # at 45° north on the prime meridian
    east_north_up = np.array([[0, 1, 0], [-half, 0, half], [half, 0, half]])
    points = hill(2000)[0] @ east_north_up + np.array([4_517_591, 0, 4_487_348])
    scene = hr.load_scene(survey(tmp_path / "site.las", points, "EPSG:4978"))
    assert (scene.splats, scene.crs) == (2000, "EPSG:4978")
    assert np.allclose(np.ptp(scene.bounds, axis=0), (22, 22, 2), atol=2)


def test_missed_points_at_zero_cost_a_cloud_on_a_map_no_precision(tmp_path):
    points = np.vstack([hill(2000)[0] / 10 + UTM, np.zeros((1000, 3))])
    header = "ply\nformat ascii 1.0\nelement vertex 3000\n"
    header += "".join(f"property double {axis}\n" for axis in "xyz") + "end_header"
    np.savetxt(tmp_path / "site.ply", points, header=header, comments="")
    scene = hr.load_scene(tmp_path / "site.ply")
    assert abs(scene.instances[0].splats.positions + scene.origin - points[:2001]).max() < 1e-4


@pytest.mark.parametrize(("count", "size"), [(50, (9e5, 9e5, 9e5)), (500, (900, 0.1, 0.1))])
def test_a_splat_longer_than_the_scan_is_not_in_the_proxy(tmp_path, count, size):
    places = np.random.default_rng(0).uniform(-1, 1, (count, 3))
    content = splats(places, np.vstack([size, np.full((count - 1, 3), 0.05)]))
    scene = hr.load_scene(saved(tmp_path / "a.glb", scan(content)))
    assert scene.splats == count
    assert 0.8 < abs(scene.bounds).max() < 1.3


def test_a_scan_with_nothing_solid_warns(tmp_path):
    content = splats(np.random.default_rng(0).normal(size=(200, 3)), 0.001, opacities=0.02)
    with pytest.warns(hr.SceneWarning, match="nothing collides"):
        assert hr.load_scene(saved(tmp_path / "a.glb", scan(content))).triangles == 0


def test_a_far_scan_is_cropped_within_the_bounds_that_it_reports(tmp_path):
    path = saved(tmp_path / "a.glb", scan(wall(0, 0.5, half=1), UTM))
    whole = hr.load_scene(path)
    assert abs(whole.bounds[:, :2]).max() < 2
    assert hr.load_scene(path, crop=whole.bounds + np.array([[-1], [1]])).splats == whole.splats


@pytest.mark.parametrize("is_scan", [True, False])
def test_a_catalog_s_pin_holds_for_a_scene_that_is_brought_near(tmp_path, is_scan):
    item = scan(wall(0, 0.5, half=1), UTM) if is_scan else hr.Instance(CRATE.meshes, UTM)
    path = saved(tmp_path / "a.glb", item)
    hr.write_catalog(path, tmp_path / "a.catalog.json")
    assert hr.load_scene(tmp_path / "a.catalog.json").digest == hr.load_scene(path).digest


def test_meshes_beside_splats_still_load_as_an_asset_and_beside_a_draft(tmp_path):
    path = saved(tmp_path / "a.glb", scan(cloud(20)), CRATE)
    with pytest.warns(hr.SceneWarning, match="skipped splats"):
        assert [part.triangles for part in hr.load_asset(path).links[0].parts] == [12]

    def draft(content):
        primitive = content["meshes"][0]["primitives"][0]
        names = primitive["attributes"]
        primitive["attributes"] = {
            key.replace("KHR_gaussian_splatting:", "_"): names[key] for key in names
        }

    scene = hr.load_scene(edited(path, draft))
    assert (scene.triangles, scene.splats) == (12, 0)
    assert "draft" in " ".join(scene.skipped)


def test_repeated_splats_count_toward_a_gltf_s_expansion(tmp_path, monkeypatch):
    monkeypatch.setattr(document, "FREE_BYTES", 0)
    monkeypatch.setattr(document, "MAX_EXPANSION", 10)
    path = saved(tmp_path / "a.glb", scan(wall(0, 0.5, half=1)))
    assert hr.load_scene(path).splats

    def repeat(content):
        content["meshes"][0]["primitives"] *= 20

    with pytest.raises(hr.LimitError, match="times its size"):
        hr.load_scene(edited(path, repeat))


def test_a_habitat_scene_counts_the_splats_that_it_leaves_out(tmp_path):
    path = thor_scene(tmp_path, [SOFA])
    saved(tmp_path / "assets/objects/Sofa_1.glb", scan(cloud(20)), CRATE)
    assert hr.load_scene(path).skipped["splats and points"] == 20


def test_a_house_may_be_called_meta_json(tmp_path):
    (tmp_path / "meta.json").write_text(json.dumps(generate_house(1, version=1)))
    assert hr.list_scenes(tmp_path) == [str(tmp_path / "meta.json")]
    assert hr.load_scene(tmp_path / "meta.json").triangles


@pytest.mark.parametrize(
    ("files", "scenes"),
    [
        (["a.glb", "a.laz", "a.spz", "b/meta.json"], ["a.glb"]),
        (["a.laz", "meshes/a.glb"], ["meshes/a.glb"]),
        (["a.laz", "b.las"], ["a.laz", "b.las"]),
        (["lab/lod-meta.json", "lab/environment.sog", "lab/0_0/meta.json"], ["lab/lod-meta.json"]),
    ],
)
def test_a_folder_lists_neither_the_points_beside_meshes_nor_a_backdrop(tmp_path, files, scenes):
    for name in files:
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text('"lods" "quats"')
    assert hr.list_scenes(tmp_path) == [str(tmp_path / name) for name in scenes]


def test_a_recipe_keeps_arrays_of_placement_as_numbers():
    load = {"up": np.array([0, 0.1, 1]), "crop": np.array([[0, 0, 0], [1, 1, 1]])}
    stored = json.dumps(Recipe(scenes=["lab.ply"], frames=1, load=load).load)
    assert json.loads(stored) == {"up": [0, 0.1, 1], "crop": [[0, 0, 0], [1, 1, 1]]}


def test_splats_change_no_light_of_the_meshes():
    alone, inside = (
        lit_scene(hr.Scene([CRATE, *scans]), False, 1) for scans in ([], [scan(wall(2, 0.1))])
    )
    assert inside.splats is not None
    assert np.array_equal(alone.light_table, inside.light_table)

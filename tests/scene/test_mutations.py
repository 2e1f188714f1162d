import pytest

from tests.scans import ply_of
from tests.scene.test_gltf_geometry import meshopt_triangle
from tests.scene.test_scans import hill, las
from tests.scene.test_splat_files import FILES
from tests.shared_data import SHARED_DATA, needs_shared_data
from tools.mutate_scenes import built_in_originals, run_cases, small_files


def check(originals, cases, folder):
    endings, failures = run_cases(originals, range(cases), 0, folder)
    assert not failures, "\n".join(failures)
    assert min(endings["scene"], endings["SceneError"]) > cases / 10  # both paths were taken


@pytest.fixture(autouse=True)
def _no_cache(monkeypatch):
    monkeypatch.setenv("HYPERRAY_CACHE_GB", "0")


def test_damaged_files_end_in_a_scene_or_a_clear_error(tmp_path):
    check(
        [*built_in_originals(tmp_path), meshopt_triangle().save(tmp_path / "m.glb")], 200, tmp_path
    )


def test_damaged_scans_do_too(tmp_path):
    points, colors = hill(40)
    files = FILES | {"a.las": las(points, colors, epsg=32632), "a.laz": las(points, colors, True)}
    files["points.ply"] = ply_of(dict(zip("xyz", points.T, strict=True)))
    for name, data in files.items():
        (tmp_path / name).write_bytes(data)
    check([tmp_path / name for name in files], 150, tmp_path)


@needs_shared_data
def test_damaged_public_files_do_too(tmp_path):
    check(small_files([SHARED_DATA / "gltf"]), 300, tmp_path)

"""Inputs that once cost time or memory out of all proportion."""

import gzip
import tracemalloc

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.spatial.transform import Rotation

import hyperray as hr
from tests.scene.gltf_files import world_triangles


def peak_bytes(work):
    tracemalloc.start()
    try:
        work()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("spread", [0, 100])
def test_the_bounds_of_many_copies_are_those_of_all_their_corners(spread):
    random = np.random.default_rng(0)
    vertices = np.vstack([random.normal(size=(3000, 3)), [99, 99, 99]])  # the last is unused
    tree = hr.Mesh(vertices, np.arange(3000).reshape(-1, 3))
    matrices = np.tile(np.eye(4), (300, 1, 1))
    turns = Rotation.from_quat(random.normal(size=(300, 4))).as_matrix()
    matrices[:, :3, :3] = turns * random.uniform(-2, 2, (300, 1, 3))
    matrices[:, :3, 3] = random.uniform(-spread, spread, (300, 3))
    scene = hr.Scene([hr.Instance(tree, matrix) for matrix in matrices])
    corners = world_triangles(*scene.instances).reshape(-1, 3)
    assert_allclose(scene.bounds, [corners.min(axis=0), corners.max(axis=0)], rtol=1e-12)


def test_an_obj_takes_under_200_bytes_a_triangle(tmp_path, monkeypatch):
    monkeypatch.setenv("HYPERRAY_CACHE_GB", "0")
    count, path = 400_000, tmp_path / "a.obj"
    path.write_text("v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n")
    hr.load_scene(path)  # imports the reader
    path.write_text("v 0.123456 0.123456 0.123456\n" * (count // 2) + "f 199998 7 200000\n" * count)
    assert peak_bytes(lambda: hr.load_scene(path)) < 200 * count


@pytest.mark.parametrize(
    "name", ["a.json.gz", "a.jsonl.gz", "a.gltf", "a.scene_instance.json", "a.catalog.json"]
)
def test_json_of_nothing_but_brackets_is_refused_unparsed(tmp_path, name):
    data = b"[" + b"[]," * 5_000_000 + b"[]]"
    (tmp_path / name).write_bytes(gzip.compress(data, 1) if name.endswith("gz") else data)

    def refuse():
        with pytest.raises(hr.LimitError, match=f"{name}.*: the JSON is past the limit"):
            hr.load_scene(tmp_path / name)

    assert peak_bytes(refuse) < 150 << 20  # parsing it would take 300 MiB

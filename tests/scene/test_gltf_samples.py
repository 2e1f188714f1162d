"""Public files, against counts taken from their JSON and against trimesh."""

import json
import warnings

import numpy as np
import pytest
import trimesh
from numpy.testing import assert_allclose

import hyperray as hr
from tests.scene.gltf_files import z_up
from tests.shared_data import SHARED_DATA, needs_shared_data

pytestmark = needs_shared_data

SAMPLES = sorted([*SHARED_DATA.glob("gltf/*/*.gl*"), *SHARED_DATA.glob("scenes/*.glb")])
# trimesh reads these wrongly, or not at all.
BEYOND_TRIMESH = ("skins", "sparse", "_compression", "_instancing", '"mode": 6', "%20")


def declared_triangles(root, index):
    node = root["nodes"][index]
    total = 0
    for primitive in root["meshes"][node["mesh"]]["primitives"] if "mesh" in node else []:
        count = root["accessors"][primitive.get("indices", primitive["attributes"]["POSITION"])][
            "count"
        ]
        total += {4: count // 3, 5: count - 2, 6: count - 2}.get(primitive.get("mode", 4), 0)
    if copies := node.get("extensions", {}).get("EXT_mesh_gpu_instancing"):
        total *= root["accessors"][copies["attributes"]["TRANSLATION"]]["count"]
    return total + sum(declared_triangles(root, child) for child in node.get("children", []))


@pytest.mark.parametrize("path", SAMPLES, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_a_sample_has_the_right_triangles(path):
    data = path.read_bytes()
    is_binary = path.suffix == ".glb"
    root = json.loads(data[20 : 20 + int.from_bytes(data[12:16], "little")] if is_binary else data)
    roots = root["scenes"][root.get("scene", 0)]["nodes"] if "scenes" in root else [0]
    expected = sum(declared_triangles(root, index) for index in roots)
    if not expected:
        with pytest.warns(hr.SceneWarning, match="has no triangles; skipped (point|line)"):
            hr.load_scene(path)
        return
    scene = hr.load_scene(path)
    assert scene.triangles == expected
    if "scenes" in root and not any(word in json.dumps(root) for word in BEYOND_TRIMESH):
        with warnings.catch_warnings(action="ignore"):
            peer = trimesh.load_scene(path, process=False, skip_materials=True).to_mesh()
        corners = z_up(peer.triangles.reshape(-1, 3))
        assert_allclose(scene.bounds, [corners.min(axis=0), corners.max(axis=0)], atol=1e-4)


def test_compressed_boxes_equal_the_plain_one():
    def corners(name):
        (mesh,) = hr.load_scene(SHARED_DATA / "gltf" / name).instances[0].meshes
        return np.unique(
            np.hstack([mesh.vertices / mesh.vertices.max(), mesh.normals]).round(1), axis=0
        )

    assert_allclose(corners("BoxDraco"), corners("BoxInterleaved"))


def test_basis_textures_are_decoded():
    scene = hr.load_scene(SHARED_DATA / "gltf/jet-fighter")
    textures = [mesh.material.color_texture for item in scene.instances for mesh in item.meshes]
    largest = max((item.image.pixels for item in textures if item), key=np.size)
    red, _, blue = largest[::16, ::16, :3].mean(axis=(0, 1))
    assert blue > red > 10  # its paint is blue-grey

import dataclasses
import warnings

import numpy as np
import pygltflib
import pytest
import trimesh
from numpy.testing import assert_allclose

import hyperray as hr
from hyperray.scene.gltf.writer import write_glb
from tests.scene.gltf_files import TRIANGLE, world_triangles, z_up

SHEAR = np.array([[1, 0.5, 0, 1], [0, -2, 0.3, 2], [0, 0, 1, 3], [0, 0, 0, 1]])


def saved(scene, folder):
    with (folder / "a.glb").open("wb") as file:
        write_glb(scene, file)
    return folder / "a.glb"


def rich_scene(**changes):
    random = np.random.default_rng(0)
    color = hr.Texture(
        random.integers(0, 255, (4, 6, 4), np.uint8), wrap_u="clamp", filter="nearest"
    )
    bumps = hr.Texture(random.integers(0, 255, (3, 3, 3), np.uint8), wrap_v="mirror", uv_set=1)
    textures = {"color_texture": color, "normal_texture": bumps, "occlusion_texture": bumps}
    factors = {"opacity": 0.5, "metallic": 0.25, "emissive": (4, 2, 0), "normal_scale": 2}
    material = hr.Material(
        (0.1, 0.2, 0.3), **textures, **factors, alpha_mode="mask", alpha_cutoff=0.1
    )
    rows = {"normals": np.eye(3), "uvs": random.random((2, 3, 2)), "colors": random.random((3, 4))}
    rich = hr.Mesh(TRIANGLE, [[0, 1, 2]], material, **rows)
    plain = hr.Mesh(TRIANGLE + 1, [[0, 1, 2]], hr.Material(unlit=True))
    instances = [
        hr.Instance([rich, plain], (1, 2, 3, 0.5, 0.5, 0.5, 0.5), name="é", class_id=70_000),
        hr.Instance([], name="empty"),
        hr.Instance([rich, plain], name=""),
    ]
    fields = {"classes": {0: "void", 70_000: "sofa"}, "taxonomy": "t", "exposure": 0.125}
    lights = [
        hr.Light(
            "spot", position=(1, 2, 3), direction=(0, 1, 0), inner_cone=0.1, casts_shadows=False
        )
    ]
    return hr.Scene(instances, lights=lights, **(fields | changes))


@pytest.mark.parametrize(
    "changes",
    [
        {},
        {"background": (0.1, 0.2, 0.3)},
        {"background": (0.1, 0.2, 0.3), "ambient": 0.6},
        {"background": hr.Texture(np.full((2, 4, 3), 9, np.uint8))},
    ],
)
def test_a_scene_survives_the_round_trip(tmp_path, changes):
    scene = rich_scene(**changes)
    again = hr.load_scene(saved(scene, tmp_path))
    for before, after in zip(scene.instances, again.instances, strict=True):
        assert (after.name, after.class_id) == (before.name, before.class_id)
        assert [mesh.digest for mesh in after.meshes] == [mesh.digest for mesh in before.meshes]
        assert_allclose(after.transform, before.transform)
    assert again.instances[0].meshes == again.instances[2].meshes
    assert dataclasses.replace(again, instances=scene.instances).digest == scene.digest


def test_other_readers_see_the_geometry_and_the_labels(tmp_path):
    scene = rich_scene(ambient=0.6)
    sheared = dataclasses.replace(scene.instances[0], transform=SHEAR)
    path = saved(dataclasses.replace(scene, instances=[sheared]), tmp_path)
    expected = np.unique(world_triangles(sheared).reshape(-1, 3).round(5), axis=0)
    with warnings.catch_warnings(action="ignore"):
        found = z_up(trimesh.load_scene(path).to_mesh().vertices)
    assert_allclose(np.unique(found.round(5), axis=0), expected, atol=1e-5)

    gltf = pygltflib.GLTF2.load(path)
    assert gltf.scenes[0].extras["rl_tools"] == {
        "environment": {"mode": "solid", "ambient": [0.6] * 3, "background": [0] * 3},
        "segmentation": {"taxonomy": "t", "classes": {"void": 0, "sofa": 70_000}},
    }
    assert gltf.nodes[gltf.scenes[0].nodes[0]].extras == {
        "rl_tools": {"segmentation_class": 70_000}
    }
    for node in gltf.nodes:  # glTF forbids shear within one node
        axes = np.reshape(node.matrix, (4, 4))[:3, :3]
        assert_allclose(np.triu(axes @ axes.T, 1), 0, atol=1e-9)
    (again,) = hr.load_scene(path).instances
    assert_allclose(again.transform, SHEAR, atol=1e-12)
    assert again.class_id == 70_000


def test_classes_with_one_name_are_refused(tmp_path):
    with pytest.raises(hr.InputError, match="'sofa' has 2"):
        saved(rich_scene(classes={1: "sofa", 70_000: "sofa"}), tmp_path)

import DracoPy
import meshopt
import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.spatial.transform import Rotation

import hyperray as hr
from tests.scene.gltf_files import SQUARE, TRIANGLE, Gltf, one_triangle, world_triangles, z_up


def triangles(gltf, folder, name="scene.glb"):
    return world_triangles(*hr.load_scene(gltf.save(folder / name)).instances)


@pytest.mark.parametrize("name", ["a.glb", "a.gltf", "A.GLB"])
def test_y_up_becomes_z_up(tmp_path, name):
    found = triangles(one_triangle(translation=[1, 2, 3]), tmp_path, name)
    assert_array_equal(found, [[[1, -3, 2], [2, -3, 2], [1, -3, 3]]])


def test_transforms_compose_down_the_hierarchy(tmp_path):
    turn = Rotation.from_euler("xyz", [0.3, -1.1, 2.0])
    gltf = one_triangle(rotation=turn.as_quat().tolist(), scale=[2, -3, 4], translation=[1, 0, 5])
    gltf.node(children=[0], matrix=[0, 1, 0, 0, -1, 0, 0, 0, 0, 0, 1, 0, 7, 8, 9, 1])
    x, y, z = (np.add(turn.apply(TRIANGLE * [2, -3, 4]), [1, 0, 5])).T
    assert_allclose(triangles(gltf, tmp_path)[0], z_up(np.transpose([7 - y, 8 + x, 9 + z])))


def test_instances_follow_node_order_and_share_meshes(tmp_path):
    gltf = one_triangle(name="first")
    gltf.node(mesh=0, name="in another scene")
    gltf.node(children=[3, 0], mesh=0)
    gltf.node(mesh=0, name="last")
    gltf.node(children=[5], extensions={"KHR_node_visibility": {"visible": False}})
    gltf.node(mesh=0, name="hidden")
    gltf.update(scene=1, scenes=[{"nodes": [1]}, {"nodes": [4, 2]}])
    scene = hr.load_scene(gltf.save(tmp_path / "a.glb"))
    assert scene.instance_names == ("first", "node_2", "last")
    assert len({instance.meshes[0] for instance in scene.instances}) == 1
    assert scene.instances[0].meshes[0].normals is None
    assert (scene.lights, scene.ambient, scene.name) == ((), None, "a")


def test_a_chain_may_be_deeper_than_the_stack(tmp_path):
    gltf = one_triangle()
    for child in range(5000):
        gltf.node(children=[child], translation=[1, 0, 0])
    assert_array_equal(triangles(gltf, tmp_path)[0, 0], [5000, 0, 0])


@pytest.mark.parametrize(
    ("mode", "faces"),
    [(5, [[0, 1, 2], [1, 3, 2], [2, 3, 4]]), (6, [[1, 2, 0], [2, 3, 0], [3, 4, 0]])],
)
def test_strips_and_fans(tmp_path, mode, faces):
    points = np.arange(15.0).reshape(5, 3) ** 2
    gltf = Gltf()
    gltf.node(mesh=gltf.mesh(points, mode=mode))
    assert_array_equal(triangles(gltf, tmp_path), z_up(points[faces]))


def test_points_and_lines_are_counted_and_reported(tmp_path):
    gltf = Gltf()
    for mode in range(4):
        gltf.node(mesh=gltf.mesh(mode=mode))
    with pytest.warns(hr.SceneWarning, match="no triangles.*line primitives: 3"):
        scene = hr.load_scene(gltf.save(tmp_path / "a.glb"))
    assert scene.skipped == {"point primitives": 1, "line primitives": 3}


def test_interleaved_accessors(tmp_path):
    gltf = Gltf()
    normals = TRIANGLE[::-1] + 5
    view = gltf.view(np.hstack([normals, TRIANGLE]).tobytes(), byteStride=24)
    layout = {"bufferView": view, "componentType": 5126, "type": "VEC3", "count": 3}
    positions = gltf.add("accessors", byteOffset=12, **layout)
    gltf.node(mesh=gltf.mesh(positions, attributes={"NORMAL": gltf.add("accessors", **layout)}))
    mesh = hr.load_scene(gltf.save(tmp_path / "a.glb")).instances[0].meshes[0]
    assert_array_equal(mesh.vertices, TRIANGLE)
    assert_array_equal(mesh.normals, normals)


@pytest.mark.parametrize("dtype", [np.int8, np.uint8, np.int16, np.uint16])
@pytest.mark.parametrize("normalized", [False, True])
def test_quantized_positions(tmp_path, dtype, normalized):
    low, high = np.iinfo(dtype).min, np.iinfo(dtype).max
    stored = np.array([[low, 0, 0], [high, 0, 0], [0, 51, 0]])
    gltf = Gltf()
    gltf.node(mesh=gltf.mesh(gltf.accessor(stored, dtype, normalized=normalized)))
    expected = np.maximum(stored / high, -1) if normalized else stored
    assert_allclose(triangles(gltf, tmp_path)[0], z_up(expected), rtol=1e-6)


@pytest.mark.parametrize("has_base", [False, True])
def test_sparse_accessors(tmp_path, has_base):
    gltf = one_triangle()
    gltf["accessors"][0]["sparse"] = {
        "count": 1,
        "indices": {"bufferView": gltf.view(b"\2"), "componentType": 5121},
        "values": {"bufferView": gltf.view(np.float32([7, 8, 9]).tobytes())},
    }
    if not has_base:
        del gltf["accessors"][0]["bufferView"]
    assert_array_equal(triangles(gltf, tmp_path)[0], z_up([[0, 0, 0], [has_base, 0, 0], [7, 8, 9]]))


def test_primitives_keep_only_their_part_of_a_shared_accessor(tmp_path):
    points = np.random.default_rng(0).random((30_000, 3), np.float32)
    gltf = Gltf()
    shared = gltf.accessor(points)
    for start in range(200):
        gltf.node(mesh=gltf.mesh(shared, [29_999 - start, start, 500]))
    scene = hr.load_scene(gltf.save(tmp_path / "a.glb"))
    assert {len(instance.meshes[0].vertices) for instance in scene.instances} == {3}
    assert_array_equal(world_triangles(scene.instances[7])[0], z_up(points[[29_992, 7, 500]]))


def test_gpu_instancing_places_copies_inside_the_node(tmp_path):
    gltf = one_triangle(name="tree", scale=[2, 2, 2])
    copies = {
        "TRANSLATION": gltf.accessor([[1, 0, 0], [0, 5, 0]]),
        "ROTATION": gltf.accessor([[0, 0, 0, 127], [0, 0, 127, 0]], np.int8, normalized=True),
    }
    gltf["nodes"][0]["extensions"] = {"EXT_mesh_gpu_instancing": {"attributes": copies}}
    expected = 2 * np.array([np.add(TRIANGLE, [1, 0, 0]), [0, 5, 0] - TRIANGLE])
    assert_allclose(triangles(gltf, tmp_path), z_up(expected))


def test_morph_weights_come_from_the_node_or_else_the_mesh(tmp_path):
    gltf = Gltf()
    targets = [{"POSITION": gltf.accessor(np.eye(3)[[axis] * 3])} for axis in (0, 2)]
    gltf.node(mesh=gltf.mesh(targets=targets))
    gltf["meshes"][0]["weights"] = [0.5, 0]
    gltf.node(mesh=0, weights=[1, 2])
    expected = [np.add(TRIANGLE, [0.5, 0, 0]), np.add(TRIANGLE, [1, 0, 2])]
    assert_allclose(triangles(gltf, tmp_path), z_up(expected))


def test_a_skin_follows_its_joints_and_ignores_its_node(tmp_path):
    gltf = Gltf()
    attributes = {
        "NORMAL": [[0, 0, 1]] * 3,
        "JOINTS_0": gltf.accessor([[0, 1, 0, 0]] * 3, np.uint8),
        "WEIGHTS_0": [[1, 0, 0, 0], [0.5, 0.5, 0, 0], [0, 1, 0, 0]],
    }
    gltf.node(mesh=gltf.mesh(attributes=attributes), skin=0, translation=[100, 0, 0])
    quarter_about_x = [0.5**0.5, 0, 0, 0.5**0.5]
    joints = [gltf.node(), gltf.node(translation=[0, 0, 6], rotation=quarter_about_x)]
    binds = np.stack([np.eye(4).ravel()] * 2)
    binds[1, 12] = -2
    gltf.add("skins", joints=joints, inverseBindMatrices=gltf.accessor(binds))
    (instance,) = hr.load_scene(gltf.save(tmp_path / "a.glb")).instances
    assert_allclose(
        world_triangles(instance)[0], z_up([[0, 0, 0], [0, 0, 3], [-2, 0, 7]]), atol=1e-6
    )
    assert_allclose(instance.meshes[0].normals[[0, 2]], [[0, 0, 1], [0, -1, 0]], atol=1e-6)


def draco_square():
    colors = np.uint8([[255, 0, 0], [0, 255, 0], [0, 0, 255], [51, 51, 51]])
    data = DracoPy.encode(
        SQUARE, [[0, 1, 2], [0, 2, 3]], preserve_order=True, generic_attributes={7: colors}
    )
    ids = {"POSITION": DracoPy.decode(data).get_attribute_by_type(0)["unique_id"], "COLOR_0": 7}
    gltf = Gltf()
    packed = {"KHR_draco_mesh_compression": {"bufferView": gltf.view(data), "attributes": ids}}
    positions = gltf.add("accessors", componentType=5126, type="VEC3", count=4)
    tints = gltf.add("accessors", componentType=5121, type="VEC3", count=4, normalized=True)
    gltf.node(mesh=gltf.mesh(positions, attributes={"COLOR_0": tints}, extensions=packed))
    return gltf


def meshopt_triangle():
    gltf = one_triangle()
    for view, values, mode in ((0, TRIANGLE, "ATTRIBUTES"), (1, np.uint32([0, 1, 2]), "TRIANGLES")):
        packed = gltf["bufferViews"][gltf.view(meshopt.encode_gltf_buffer(values, mode))]
        packed = packed | {"count": 3, "byteStride": values[0].nbytes, "mode": mode}
        gltf["bufferViews"][view] |= {
            "buffer": 1,
            "extensions": {"EXT_meshopt_compression": packed},
        }
    gltf["buffers"] = [{"byteLength": len(gltf.binary)}, {"byteLength": 48}]
    return gltf


def test_draco_attributes_are_found_by_id_and_normalized(tmp_path):
    (instance,) = hr.load_scene(draco_square().save(tmp_path / "a.glb")).instances
    assert_allclose(world_triangles(instance), z_up(SQUARE[[[0, 1, 2], [0, 2, 3]]]), atol=1e-3)
    assert_allclose(instance.meshes[0].colors[[0, 3]], [[1, 0, 0, 1], [0.2, 0.2, 0.2, 1]])


def test_meshopt(tmp_path):
    assert_array_equal(triangles(meshopt_triangle(), tmp_path)[0], z_up(TRIANGLE))


@pytest.mark.parametrize(
    ("up", "top"),
    [
        ("z", (0, 0, 1)),
        ("Y", (0, 1, 0)),
        ("+x", (1, 0, 0)),
        *zip(("-x", "-y", "-z"), -np.eye(3), strict=True),
    ],
)
def test_scale_and_up_axis(tmp_path, up, top):
    path = one_triangle(translation=[1000.0 * value for value in top]).save(tmp_path / "a.glb")
    (instance,) = hr.load_scene(path, scale=0.001, up=up).instances
    assert_allclose(instance.transform[:3, 3], [0, 0, 1])
    assert np.linalg.det(instance.transform) == pytest.approx(1e-9)


def test_degenerate_triangles_and_their_nan_normals_are_harmless(tmp_path):
    gltf = Gltf()
    normals = [[0, 0, 1]] * 3 + [[np.nan] * 3]
    gltf.node(mesh=gltf.mesh(SQUARE, [3, 3, 3, 0, 1, 2, 0, 1, 1], {"NORMAL": normals}))
    gltf.node(mesh=0, scale=[0, 0, 0])
    with hr.Renderer(hr.load_scene(gltf.save(tmp_path / "a.glb")), backend="cpu") as renderer:
        assert renderer.raycast([0.7, -2, 0.2], [0, 1, 0])["range"] == pytest.approx(2)

import struct
import sys

import numpy as np
import pytest
import trimesh
from numpy.testing import assert_allclose, assert_array_equal

import hyperray as hr
from tests.scene.gltf_files import SQUARE, TRIANGLE, encoded, world_triangles, z_up

OBJ = """mtllib my materials.mtl
o panel
v 0 0 0
v 1 0 0
v 1 1 0
v 0 1 0
vt 0 0
vt 1 0.25
vn 0 0 1
usemtl picture
f -4/1/1 -3/2/1 -2/2/1
usemtl glass
f -4 -2 -1
o far sheet
v 0 0 5
v 1 0 5
v 1 1 5
v 0 1 5
f -4 -3 -2 -1
l 1 2
"""
MTL = "newmtl picture\nKd 0 0 0\nmap_Kd -bm 1 maps\\a b.png\nnewmtl glass\nKd 0.1 0.2 0.3\nd 0.5\n"
PLY = """ply
format ascii 1.0
element vertex 5
property float x
property float y
property float z
{vertex}element face 2
property list uchar int vertex_indices
{face}end_header
0 0 0{v}
1 0 0{v}
1 1 0{v}
0 1 0{v}
0 0 2{v}
4 0 1 2 3{f}
3 0 1 4{g}
"""
COLORS = "".join(f"property uchar {name}\n" for name in ("red", "green", "blue"))
PLAIN_PLY = PLY.format(vertex="", face="", v="", f="", g="")


def load(folder, name, text, **options):
    (folder / name).write_bytes(text.encode() if isinstance(text, str) else text)
    return hr.load_scene(folder / name, **options)


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "my materials.mtl").write_text(MTL)
    (tmp_path / "maps").mkdir()
    (tmp_path / "maps" / "a b.png").write_bytes(encoded([[[1, 2, 3]]]))
    return tmp_path


def test_obj_objects_materials_and_relative_indices(folder):
    scene = load(folder, "a.obj", OBJ)
    assert scene.instance_names == ("panel", "far sheet")
    halves = SQUARE[[[0, 1, 2], [0, 2, 3]]]
    assert_array_equal(
        world_triangles(*scene.instances), z_up([*halves, *(np.add(halves, [0, 0, 5]))])
    )
    picture, glass = scene.instances[0].meshes
    assert_array_equal(picture.material.color_texture.image.pixels, [[[1, 2, 3]]])
    assert_array_equal(picture.uvs[0][picture.faces[0]], [[0, 1], [1, 0.75], [1, 0.75]])
    assert (picture.material.color, glass.material.color) == ((1, 1, 1), (0.1, 0.2, 0.3))
    assert (glass.material.alpha_mode, glass.material.opacity, glass.normals) == (
        "blend",
        0.5,
        None,
    )
    assert scene.skipped == {"line primitives": 1}


@pytest.mark.parametrize(
    "retype",
    [
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", " # note\n\n  ").replace(" 1 ", "\t1  "),
        lambda text: text.replace("\nv ", "\nV ").replace("f -4 -3", "f -4 \\\n -3"),
    ],
)
def test_obj_as_people_type_it(folder, retype):
    assert load(folder, "b.obj", retype(OBJ)).digest == load(folder, "a.obj", OBJ).digest


def test_an_obj_loads_without_its_library_but_not_without_a_texture(folder):
    (folder / "maps" / "a b.png").unlink()
    with pytest.raises(hr.SceneError, match=r"a b\.png: No such file"):
        load(folder, "a.obj", OBJ)
    (folder / "my materials.mtl").unlink()
    with pytest.warns(hr.SceneWarning, match=r"my materials\.mtl"):
        assert load(folder, "a.obj", OBJ).skipped["missing material library my materials.mtl"] == 1


@pytest.mark.parametrize("kind", ["stl", "stl_ascii", "ply"])
def test_ply_and_stl_are_z_up(tmp_path, kind):
    box = trimesh.creation.box([1, 2, 3])
    scene = load(tmp_path, f"a.{kind[:3]}", box.export(file_type=kind))
    assert_allclose(world_triangles(*scene.instances), box.triangles)
    turned = hr.load_scene(tmp_path / f"a.{kind[:3]}", up="y", scale=2)
    assert_allclose(turned.bounds[1], [1, 3, 2])


def test_a_text_stl_with_two_solids_and_normals_that_are_not_numbers(tmp_path, caplog):
    corners = "vertex 0 0 0\nvertex 1 0 0\nvertex 0 1 0"
    facet = f"facet normal -1.#IND 0 0\nouter loop\n{corners}\nendloop\nendfacet"
    text = "".join(f"solid {name}\n{facet}\nendsolid {name}\n" for name in ("lid", "tub"))
    scene = load(tmp_path, "a.stl", text)
    assert (scene.instance_names, scene.triangles, caplog.text) == (("lid", "tub"), 2, "")
    with pytest.raises(hr.SceneError, match="truncated"):
        load(tmp_path, "a.stl", text[:-30])


def test_ply_polygons_and_srgb_colours(tmp_path):
    text = PLY.format(vertex=COLORS, face="", v=" 255 188 0", f="", g="")
    (mesh,) = load(tmp_path, "a.ply", text).instances[0].meshes
    assert sorted(map(sorted, mesh.faces.tolist())) == [[0, 1, 2], [0, 1, 4], [0, 2, 3]]
    assert_allclose(mesh.colors, [[1, 0.503, 0, 1]] * 5, atol=1e-3)


def test_ply_face_colours(tmp_path):
    text = PLY.format(vertex="", face=COLORS, v="", f=" 255 0 0", g=" 0 0 255")
    (mesh,) = load(tmp_path, "a.ply", text).instances[0].meshes
    upright = mesh.vertices[mesh.faces][..., 2].any(axis=1)
    assert_array_equal(mesh.colors[mesh.faces[upright]], [[[0, 0, 1, 1]] * 3])
    assert_array_equal(mesh.colors[mesh.faces[~upright]], [[[1, 0, 0, 1]] * 3] * 2)


@pytest.mark.parametrize(("order", "name"), [("<", "little"), (">", "big")])
def test_a_binary_ply_of_mixed_polygons_equals_the_text_one(tmp_path, order, name):
    text = PLY.format(vertex="", face=COLORS, v="", f=" 255 0 0", g=" 0 0 255")
    header = text.partition("end_header")[0].replace("ascii", f"binary_{name}_endian")
    points = np.array([*SQUARE, [0, 0, 2]], f"{order}f4").tobytes()
    faces = struct.pack(f"{order}B4i3BB3i3B", 4, 0, 1, 2, 3, 255, 0, 0, 3, 0, 1, 4, 0, 0, 255)
    binary = load(tmp_path, "b.ply", f"{header}end_header\n".encode() + points + faces)
    assert binary.digest == load(tmp_path, "a.ply", text.replace("\n", "\r\n\r\n")).digest
    assert binary.digest == load(tmp_path, "a.ply", text.replace("\n", "\r")).digest


def test_a_textured_ply(folder):
    text = PLY.format(
        vertex="property float s\nproperty float t\n", face="", v=" 0.5 0.25", f="", g=""
    )
    text = text.replace("element vertex", "comment TextureFile maps/a b.png\nelement vertex")
    (mesh,) = load(folder, "a.ply", text).instances[0].meshes
    assert_array_equal(mesh.material.color_texture.image.pixels, [[[1, 2, 3]]])
    assert_array_equal(np.unique(mesh.uvs[0], axis=0), [[0.5, 0.75]])


def test_a_point_cloud_is_splats(tmp_path):
    scene = load(tmp_path, "a.ply", trimesh.PointCloud(TRIANGLE).export(file_type="ply"))
    assert_array_equal(scene.instances[0].splats.positions, TRIANGLE)


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.obj", OBJ.replace("f -4 -2 -1", "f 0 1 2"), "'f 0 1 2' must .* no index out of range"),
        ("a.obj", OBJ.replace("-2/2/1", "-2/3/1"), "out of range"),
        ("a.obj", OBJ.replace("v 1 1 0", "v 1,5 1 0"), "'v 1,5 1 0' has the wrong numbers"),
        ("a.obj", OBJ.replace("f -4 -2 -1", "f 1 2"), "three or more corners"),
        ("a.obj", "a shopping list", "no geometry"),
        ("a.ply", PLAIN_PLY.replace("3 0 1 4", "3 0 1 5"), "index 5"),
        ("a.ply", PLAIN_PLY.replace("3 0 1 4\n", ""), "truncated"),
        ("a.ply", PLAIN_PLY.replace("3 0 1 4\n", "3 0 1"), "truncated"),
        ("a.ply", PLAIN_PLY.replace("vertex 5", "vertex 5000000000"), "truncated"),
        ("a.stl", trimesh.creation.box().export(file_type="stl")[:-9], "truncated"),
    ],
    ids=lambda value: str(value)[:8],
)
def test_bad_files(folder, name, content, message):
    with pytest.raises(hr.SceneError, match=f"{name}: .*{message}"):
        load(folder, name, content)


def test_without_trimesh_the_error_names_the_extra(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "trimesh.exchange.ply", None)
    with pytest.raises(hr.SceneError, match=r"pip install -e '\.\[meshes\]"):
        load(tmp_path, "a.ply", PLAIN_PLY)


def polygon_file(kind, points):
    """A triangle without area, then one polygon of all the points."""
    count, rows = len(points), [" ".join(map(str, point)) for point in points]
    if kind == "obj":
        corners = " ".join(f"{index + 1}/{count - index}" for index in range(count))
        rows = [*(f"v {row}" for row in rows), *(f"vt {index} 0" for index in range(count))]
        return "\n".join([*rows, "f 1/1 1/1 2/1", f"f {corners}"])
    header = PLAIN_PLY.partition("end_header")[0].replace("vertex 5", f"vertex {count}")
    if kind == "ply":
        last = " ".join(map(str, [count, *range(count)]))
        return "\n".join([f"{header}end_header", *rows, "3 0 0 1", last])
    faces = struct.pack(f"<B3iB{count}i", 3, 0, 0, 1, count, *range(count))
    header = header.replace("ascii", "binary_little_endian")
    return f"{header}end_header\n".encode() + np.array(points, "<f4").tobytes() + faces


@pytest.mark.parametrize("kind", ["obj", "ply", "binary.ply"])
@pytest.mark.parametrize("axis", range(3))
@pytest.mark.parametrize("winding", [1, -1])
def test_a_concave_polygon_keeps_its_notch_and_its_front(tmp_path, kind, axis, winding):
    outline = [(0, 0), (1, 0), (3, 0), (3, 2), (2, 2), (2, 1), (1, 1), (1, 2), (0, 2)][::winding]
    points = np.roll([(7, x, y) for x, y in outline], axis, axis=1).tolist()
    (mesh,) = load(tmp_path, f"a.{kind}", polygon_file(kind, points)).instances[0].meshes
    a, b, c = mesh.vertices[mesh.faces].swapaxes(0, 1)
    areas = winding * np.cross(b - a, c - a)[:, axis] / 2
    assert (areas.min(), areas.sum()) == (0, 5)


def test_a_polygon_that_crosses_itself_is_counted(tmp_path):
    bow = [(0, 0, 0), (3, 0, 0), (0, 1, 0), (1, 1, 0)]
    ((reason, count),) = load(tmp_path, "a.obj", polygon_file("obj", bow)).skipped.items()
    assert ("cross themselves" in reason, count) == (True, 1)


@pytest.mark.parametrize("names", [("Part #25", "Part #26"), ("#ff0000", "#a0ff00")])
def test_a_hash_in_a_name_starts_no_comment(folder, names):
    def renamed(text):
        for old, new in zip(("picture", "glass", "panel", "far sheet"), names * 2, strict=True):
            text = text.replace(old, f"{new} #a comment")
        return text

    (folder / "my materials.mtl").write_text(renamed(MTL))
    scene = load(folder, "a.obj", renamed(OBJ))
    assert scene.instance_names == names
    assert [mesh.material.opacity for mesh in scene.instances[0].meshes] == [1, 0.5]


@pytest.mark.parametrize("path", ['"{}"', "C:\\Users\\me\\{}", "/home/me/{}"])
def test_links_as_exporters_write_them(folder, path):
    expected = load(folder, "a.obj", OBJ).digest
    (folder / "maps" / "a b.png").rename(folder / "a b.png")
    (folder / "b.mtl").write_text(MTL.replace("maps\\a b.png", path.format("a b.png")))
    text = OBJ.replace("my materials.mtl", path.format("b.mtl"))
    assert load(folder, "b.obj", text).digest == expected


@pytest.mark.parametrize(("line", "opacity"), [("Tr 1.0", 1), ("Tr 0.25", 0.75), ("d 0", 0)])
def test_transparency(folder, line, opacity):
    (folder / "my materials.mtl").write_text(MTL.replace("d 0.5", line))
    assert load(folder, "a.obj", OBJ).instances[0].meshes[1].material.opacity == opacity


@pytest.mark.parametrize(("options", "moved"), [("-s 4 4 1", 1), ("-s 1.0 1 1 -o 0 0.0 0", None)])
def test_what_a_library_has_beyond_our_reading_is_counted(folder, options, moved):
    (folder / "my materials.mtl").write_text(MTL.replace("-bm 1", options) + "map_Bump n.png")
    skipped = load(folder, "a.obj", OBJ).skipped
    assert (skipped.get("texture scales and offsets"), skipped["map_bump textures"]) == (moved, 1)


def test_obj_normals_that_are_not_numbers(folder):
    scene = load(folder, "a.obj", OBJ.replace("vn 0 0 1", "vn -1.#IND00 1.#QNAN0 -1.#IND00"))
    assert not scene.instances[0].meshes[0].normals.any()


@pytest.mark.parametrize(
    "names", [("r", "g", "b"), ("diffuse_red", "diffuse_green", "diffuse_blue")]
)
def test_other_names_for_ply_colours(tmp_path, names):
    properties = "".join(f"property uchar {name}\n" for name in names)
    text = PLY.format(vertex=properties, face="", v=" 255 0 0", f="", g="")
    assert_array_equal(load(tmp_path, "a.ply", text).instances[0].meshes[0].colors[0], [1, 0, 0, 1])


@pytest.mark.parametrize("padding", [b"\r\n", bytes(100)])
def test_a_padded_binary_stl(tmp_path, padding):
    data = trimesh.creation.box().export(file_type="stl")
    assert load(tmp_path, "a.stl", data + padding).triangles == 12


def test_a_scene_far_from_the_origin_is_moved_or_warns_of_rounding(tmp_path, recwarn):
    text = "v 500000 {y} 0\nv 500010 {y} 0\nv 500000 {y} 10\nf 1 2 3\n"
    load(tmp_path, "millimetres.obj", text.format(y=0), scale=0.001)
    moved = load(tmp_path, "a.obj", text.format(y=5_400_000), scale=1)
    assert_array_equal(moved.bounds + moved.origin, [(5e5, -10, 5.4e6), (500_010, 0, 5.4e6)])
    assert abs(moved.bounds).max() <= 10
    assert not recwarn
    with pytest.warns(hr.SceneWarning, match=r"50,000 m from the origin.* steps of 0\.0039 m"):
        load(tmp_path, "b.obj", text.replace("5000", "500").format(y=0))

"""OBJ and PLY files as scanning tools, and other people's machines, write them."""

import io
import json
import os
import struct

import numpy as np
import PIL.Image
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import hyperray as hr
from hyperray.scene.meshfiles import text
from tests.scene.gltf_files import SQUARE, Gltf, encoded, world_triangles
from tests.scene.test_meshfiles import MTL, OBJ, load
from tests.scene.test_semantics import class_names

RED, BLUE = [255, 0, 0], [0, 0, 255]
WALL = [(-1, 0, 0), (0, 0, 0), (0, 0, 1), (-1, 0, 1), (1, 0, 0), (1, 0, 1)]
LEFT, RIGHT = [0, 1, 2, 3], [1, 4, 5, 2]
XYZ = ["float x", "float y", "float z"]
INDICES, TEXCOORD = "list uchar int vertex_indices", "list uchar float texcoord"
UVS = [0, 0, 1, 0, 1, 1, 0, 1]
CODES = {"uchar": "B", "ushort": "H", "int": "i", "float": "f"}
ENCODINGS = ["ascii", "binary_little_endian", "binary_big_endian"]
TWO_PANELS = b"""mtllib m.mtl
v -1 0 0\nv 0 0 0\nv 0 1 0\nv -1 1 0\nv 1 0 0\nv 1 1 0\nvt 0.5 0.5
o left\nusemtl first\nf 1/1 2/1 3/1 4/1
o right\nusemtl second\nf 2/1 5/1 6/1 3/1
"""


def ply(encoding="ascii", textures=(), **elements):
    """Each element is its properties and its rows."""
    header = [f"ply\nformat {encoding} 1.0", *(f"comment TextureFile {name}" for name in textures)]
    body = b""
    for name, (properties, rows) in ({"vertex": (XYZ, WALL)} | elements).items():
        header += [f"element {name} {len(rows)}", *(f"property {item}" for item in properties)]
        for row in rows:
            codes, values = ">" if "big" in encoding else "<", []
            for (*kinds, _), value in zip(map(str.split, properties), row, strict=True):
                is_list = kinds[0] == "list"
                codes += (
                    CODES[kinds[1]] + CODES[kinds[2]] * len(value) if is_list else CODES[kinds[0]]
                )
                values += [len(value), *value] if is_list else [value]
            line = " ".join(map(str, values)).encode() + b"\n"
            body += line if encoding == "ascii" else struct.pack(codes, *values)
    return "\n".join([*header, "end_header\n"]).encode() + body


def paint(mesh):
    return mesh.material.color_texture.image.pixels[0, 0].tolist()


def panels(folder, first, **options):
    (folder / "m.mtl").write_bytes(b"newmtl first\nmap_Kd %s\nnewmtl second\nKd 0 0 1\n" % first)
    return load(folder, "m.obj", TWO_PANELS, **options)


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "maps").mkdir()
    for name, color in (("red.png", RED), ("blue.png", BLUE), ("maps/my wall.png", BLUE)):
        (tmp_path / name).write_bytes(encoded([[color]]))
    return tmp_path


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_texnumber_picks_among_the_texture_files(folder, encoding):
    rows = [(RIGHT[:3], UVS[:6], 1), (LEFT, UVS, 0), ([1, 5, 2], [0, 0, 1, 1, 0, 1], 1)]
    data = ply(encoding, ["red.png", "blue.png"], face=([INDICES, TEXCOORD, "int texnumber"], rows))
    scene = load(folder, "a.ply", data)
    for mesh, left in zip(scene.instances[0].meshes, (-1, 0), strict=True):
        x, _, z = mesh.vertices.T
        assert_array_equal(mesh.uvs[0], np.column_stack([x - left, 1 - z]))
    with hr.Renderer(scene) as renderer:
        pose = hr.look_at([0, -0.5, 0.5], [0, 0, 0.5])
        picture = renderer.render(hr.Camera.pinhole(8, 8, (4, 4, 3.5, 3.5)), pose)["rgb"][0]
    assert (picture[4, 1].argmax(), picture[4, 6].argmax(), scene.skipped) == (0, 2, {})


def test_faces_without_a_texture_and_textures_without_a_face(folder):
    def scene(*rows):
        face = [INDICES, TEXCOORD, "int texnumber"], rows
        return load(folder, "a.ply", ply("ascii", ["absent.png", "red.png"], face=face))

    for bare in ((RIGHT, UVS, -1), (RIGHT, [], 1)):
        loaded = scene((LEFT, UVS, 1), bare)
        grey, red = loaded.instances[0].meshes
        assert (grey.material.color_texture, grey.vertices[:, 0].min(), paint(red)) == (
            None,
            0,
            RED,
        )
        assert loaded.skipped == {"textures without their UV set": 1}
    with pytest.raises(hr.SceneError, match=r"texnumber 2, .* numbered 0 to 1"):
        scene((LEFT, UVS, 2))
    with pytest.raises(hr.SceneError, match="two numbers for each"):
        scene((LEFT, UVS[:6], 1))


@pytest.mark.parametrize(
    ("written", "color"),
    [
        ("C:\\scan\\red.png", RED),
        ("/home/me/scan/maps/my wall.png", BLUE),
        ("\\\\nas\\scans\\red.png", RED),
        ("file:///C:/scan/red.png", RED),
        ("..\\..\\Desktop\\red.png", RED),
        ("textures/red.png", RED),
        ("Red.PNG", RED),
        ('"MAPS\\My Wall.png"', BLUE),
    ],
)
def test_paths_from_another_machine(folder, written, color):
    data = ply(textures=[written], face=([INDICES, TEXCOORD], [(LEFT, UVS)]))
    assert paint(load(folder, "a.ply", data).instances[0].meshes[0]) == color
    assert paint(panels(folder, written.encode()).instances[0].meshes[0]) == color


def test_a_path_is_not_guessed_where_it_could_be_another(folder):
    face = [INDICES, TEXCOORD, "int texnumber"], [(LEFT, UVS, 0), (RIGHT, UVS, 1)]
    with pytest.raises(hr.SceneError, match=r"tile2/red\.png is missing"):
        load(folder, "a.ply", ply(textures=["tile1/red.png", "tile2/red.png"], face=face))
    with pytest.raises(hr.SceneError, match="never to the network"):
        panels(folder, b"https://example.com/red.png")
    (folder / "RED.png").write_bytes(encoded([[BLUE]]))
    if not (folder / "RED.png").samefile(folder / "red.png"):
        with pytest.raises(hr.SceneError, match=r"could be RED\.png or red\.png"):
            panels(folder, b"Red.png")


def test_names_that_differ_in_their_bytes_stay_different(folder):
    def in_gbk(data):
        for old, new in {
            b"left": "桌子",
            b"right": "椅子",
            b"first": "红色",
            b"second": "蓝色",
        }.items():
            data = data.replace(old, new.encode("gbk"))
        return data

    (folder / "m.mtl").write_bytes(in_gbk(b"newmtl first\nKd 1 0 0\nnewmtl second\nKd 0 0 1\n"))
    scene = load(folder, "m.obj", in_gbk(TWO_PANELS))
    assert [item.meshes[0].material.color for item in scene.instances] == [(1, 0, 0), (0, 0, 1)]
    assert scene.instance_names == (r"\xd7\xc0\xd7\xd3", r"\xd2\xce\xd7\xd3")


def test_a_texture_name_that_is_not_utf8(folder):
    (folder / "red.png").rename(folder / "gru\u0308n.png")  # as macOS spells it
    assert paint(panels(folder, "grün.png".encode()).instances[0].meshes[0]) == RED
    with pytest.raises(hr.SceneError, match=r"m\.mtl: the name gr\\xfcn\.png is not UTF-8"):
        panels(folder, "grün.png".encode("latin-1"))
    (folder / "blue.png").rename(folder / os.fsdecode(b"gr\xfcn.png"))
    assert paint(panels(folder, "grün.png".encode("latin-1")).instances[0].meshes[0]) == BLUE


@pytest.mark.parametrize("name", ["a.exr", "absent.png", "cut.png", "float.tif"])
@pytest.mark.parametrize("kind", ["obj", "ply", "glb"])
def test_an_option_loads_a_model_without_its_bad_textures(folder, kind, name):
    (folder / "a.exr").write_bytes(b"v/1\x01" + bytes(100))
    (folder / "cut.png").write_bytes(encoded(np.arange(300).reshape(10, 10, 3))[:-40])
    PIL.Image.new("F", (2, 2), 0.5).save(folder / "float.tif")
    (folder / "m.mtl").write_text(f"newmtl first\nmap_Kd {name}\nnewmtl second\nmap_Kd red.png")
    (folder / "m.obj").write_bytes(TWO_PANELS)
    face = [INDICES, TEXCOORD, "int texnumber"], [(LEFT, UVS, 0), (RIGHT, UVS, 1)]
    (folder / "m.ply").write_bytes(ply(textures=[name, "red.png"], face=face))
    gltf = Gltf()
    columns = {"POSITION": gltf.accessor(SQUARE[:3]), "TEXCOORD_0": gltf.accessor(SQUARE[:3, :2])}
    for uri in (name, "red.png"):
        texture = {"index": gltf.add("textures", source=gltf.add("images", uri=uri))}
        material = gltf.add("materials", pbrMetallicRoughness={"baseColorTexture": texture})
        gltf.node(
            mesh=gltf.add("meshes", primitives=[{"attributes": columns, "material": material}])
        )
    gltf.save(folder / "m.glb")

    with pytest.raises(hr.SceneError, match=f"{name}.*--skip-bad-textures"):
        hr.load_scene(folder / f"m.{kind}")
    with pytest.warns(hr.SceneWarning, match="textures that cannot be read: 1"):
        scene = hr.load_scene(folder / f"m.{kind}", skip_bad_textures=True)
    bare, red = (mesh for instance in scene.instances for mesh in instance.meshes)
    assert (bare.material.color_texture, paint(red)) == (None, RED)
    assert scene.skipped == {"textures that cannot be read": 1}


def test_a_legal_texture_of_100_million_pixels_is_no_attack(folder):
    file, limit = io.BytesIO(), PIL.Image.MAX_IMAGE_PIXELS
    PIL.Image.new("1", (10_000, 10_000)).save(file, "PNG", compress_level=1)
    (folder / "big.png").write_bytes(file.getvalue())
    texture = panels(folder, b"big.png").instances[0].meshes[0].material.color_texture
    assert (texture.image.pixels.shape, PIL.Image.MAX_IMAGE_PIXELS) == ((10_000, 10_000, 3), limit)


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_replicas_object_ids_and_classes(tmp_path, encoding):
    data = ply(encoding, face=([INDICES, "ushort object_id"], [(RIGHT, 9), (LEFT, 7)]))
    scene = load(tmp_path, "mesh_semantic.ply", data)
    assert (scene.instance_names, scene.skipped) == (("object_7", "object_9"), {})
    assert [world_triangles(item)[..., 0].min() for item in scene.instances] == [-1, 0]
    objects = [{"id": 7, "class_id": 93}, {"id": 9, "class_id": -1}]
    info = {"classes": [{"id": 93, "name": "wall"}], "objects": objects}
    (tmp_path / "info_semantic.json").write_text(json.dumps(info))
    scene = hr.load_scene(tmp_path / "mesh_semantic.ply")
    assert (class_names(scene), scene.taxonomy) == (["wall", "unknown"], "replica")


def test_matterports_segments_and_categories(tmp_path):
    properties = [INDICES, "int material_id", "int segment_id", "int category_id"]
    rows = [(LEFT, 1, 0, 40), (RIGHT[:3], 2, 5, 40), ([1, 5, 2], 3, -1, -1)]
    scene = load(tmp_path, "a.ply", ply(face=(properties, rows)))
    assert scene.instance_names == ("unlabelled", "object_0", "object_5")
    assert [(item.class_id, item.triangles) for item in scene.instances] == [
        (0, 1),
        (40, 2),
        (40, 1),
    ]
    assert scene.skipped == {"face property material_id": 3}


def test_scannets_vertex_labels_go_to_faces_by_majority(tmp_path):
    points = [(*point, label) for point, label in zip(WALL, [3, 5, 3, 3, 5, 5], strict=True)]
    data = ply(vertex=([*XYZ, "ushort label"], points), face=([INDICES], [(LEFT,), (RIGHT,)]))
    scene = load(tmp_path, "a.ply", data)
    assert [(item.class_id, item.triangles) for item in scene.instances] == [(3, 2), (5, 2)]
    assert world_triangles(scene.instances[0])[..., 0].max() == 0


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_what_a_ply_holds_beyond_its_surface_is_counted(tmp_path, encoding):
    points = [(*point, 0.5, 255) for point in [*WALL, (np.nan, 0, 0)]]
    data = ply(
        encoding,
        vertex=([*XYZ, "float quality", "uchar alpha"], points),
        edge=(["int vertex1", "int vertex2"], [(0, 1)]),
        face=([INDICES], [([0, 1],), (LEFT,), ([0, 1, 6],)]),
    )
    scene = load(tmp_path, "a.ply", data)
    assert_array_equal(scene.bounds, [[-1, 0, 0], [0, 0, 1]])
    assert scene.skipped == {
        "faces of fewer than three corners": 1,
        "triangles with corners that are not finite": 1,
        "vertex property quality": 7,
        "edge elements": 1,
    }


def test_triangle_strips_keep_their_front(tmp_path):
    strips = ["list int int vertex_indices"], [([3, 0, 2, 1, -1, 2, 1, 5, 4],)]
    a, b, c = world_triangles(*load(tmp_path, "a.ply", ply(tristrips=strips)).instances).swapaxes(
        0, 1
    )
    assert_array_equal(np.cross(b - a, c - a), [[0, -1, 0]] * 4)


def test_obj_colours_on_only_one_object(tmp_path):
    red, plain = (f"v 0 0 0{c}\nv 1 0 0{c}\nv 0 1 0{c}\nf -3 -2 -1\n" for c in (" 1 0 0", ""))
    first, second = load(tmp_path, "a.obj", f"o a\n{red}o b\n{plain}").instances
    assert_allclose(first.meshes[0].colors, [[1, 0, 0, 1]] * 3)
    assert second.meshes[0].colors is None


def test_an_obj_is_the_same_wherever_its_blocks_end(folder, monkeypatch):
    (folder / "my materials.mtl").write_text(MTL.replace("a b", "my wall"))
    whole = load(folder, "a.obj", OBJ).digest
    for size in (1, 20, 75):
        monkeypatch.setattr(text, "_BLOCK_BYTES", size)
        assert load(folder, "a.obj", OBJ + " " * size).digest == whole


@pytest.mark.parametrize("face", ["1 2 -", "1 2 3-1", "1/1 2 3", "/1 2 3", "1 2 3/1/1/1", "1 2 x"])
def test_a_bad_face_is_found_among_good_ones(tmp_path, face):
    good = "f 1 2 3\n" * 50
    with pytest.raises(hr.SceneError, match=f"the line 'f {face}' must"):
        load(tmp_path, "a.obj", f"v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\n{good}f {face}\n{good}")


@pytest.mark.parametrize(
    ("written", "skipped"),
    [
        ("file:///C:/scan/my%20wall.png", {}),
        ("-colorspace sRGB my wall.png", {}),
        ("-o 1e-3 0 0 my wall.png", {"texture scales and offsets": 1}),
    ],
)
def test_addresses_and_options_before_a_textures_name(tmp_path, written, skipped):
    PIL.Image.new("RGB", (1, 1), "red").save(tmp_path / "my wall.png")
    (tmp_path / "m.mtl").write_text(f"newmtl a\nmap_Kd {written}\n")
    vertices = "v 0 0 0\nv 1 0 0\nv 0 1 0\n#MRGB ffff0000ffff0000ffff0000\nvt 0 0\n"
    (tmp_path / "m.obj").write_text(f"mtllib m.mtl\n{vertices}usemtl a\nf 1/1 2/1 3/1\n")
    scene = hr.load_scene(tmp_path / "m.obj")
    texture = scene.instances[0].meshes[0].material.color_texture
    assert texture.image.pixels.tolist() == [[[255, 0, 0]]]
    assert scene.skipped == skipped | {"ZBrush's polypaint": 1}

import os
import sys

import numpy as np
import pytest

import hyperray as hr
from tests.scene.gltf_files import TRIANGLE, Gltf, encoded, one_triangle
from tests.scene.test_gltf_geometry import draco_square, meshopt_triangle

PICTURE = encoded(np.zeros((2, 2, 3)))


def refused(gltf, folder, message, kind=hr.SceneError):
    with pytest.raises(kind, match=rf"bad\.glb: .*{message}"):
        hr.load_scene(gltf.save(folder / "bad.glb"))


def textured(data=PICTURE, uri=None):
    gltf = Gltf()
    gltf.painted(emissiveTexture={"index": gltf.texture(data)})
    if uri:
        gltf["images"] = [{"uri": uri}]
    return gltf


@pytest.mark.parametrize(
    ("table", "change", "message"),
    [
        ("nodes", {"mesh": 1}, r"nodes\[0\].mesh must be an index below 1, not 1"),
        ("nodes", {"mesh": -1}, "not -1"),
        ("nodes", {"mesh": True}, "not True"),
        ("nodes", {"children": [0]}, "cycle"),
        ("nodes", {"children": [4]}, "children must be a list of indices"),
        ("nodes", {"translation": [0, float("nan"), 0]}, "translation must be 3 finite numbers"),
        ("nodes", {"rotation": [0, 0, 0, 0]}, "zero quaternion"),
        ("nodes", {"matrix": [1] * 16}, "affine"),
        ("accessors", {"count": 10**12}, r"accessors\[0\] claims 12,000,000,000,000 bytes"),
        ("accessors", {"byteOffset": 4}, "claims 40 bytes"),
        ("accessors", {"count": 2}, "has the index 2, but only 2 vertices"),
        ("accessors", {"type": "VEC2"}, "VEC3 for POSITION"),
        ("accessors", {"componentType": 5124}, "componentType must be one of"),
        ("bufferViews", {"byteLength": 4000}, "ends at byte 4,000"),
        ("bufferViews", {"byteStride": 4}, "byteStride must be at least the 12 bytes"),
    ],
)
def test_a_wrong_value_is_named(tmp_path, table, change, message):
    gltf = one_triangle()
    gltf[table][0] |= change
    refused(gltf, tmp_path, message)


def test_a_long_cycle_and_a_shared_child(tmp_path):
    gltf = one_triangle()
    gltf["nodes"] += [{"children": [2]}, {"children": [3]}, {"children": [1]}]
    refused(gltf, tmp_path, "cycle")
    gltf["nodes"][1:] = [{"children": [0]}, {"children": [0]}]
    refused(gltf, tmp_path, r"nodes\[0\] is a child of both")


def test_a_nan_position(tmp_path):
    gltf = Gltf()
    gltf.node(mesh=gltf.mesh(TRIANGLE * [1, np.nan, 1]))
    refused(gltf, tmp_path, r"primitives\[0\]: vertices\[0\] must be finite")


def test_every_truncation_is_refused(tmp_path):
    for name in ("a.glb", "a.gltf"):
        whole = one_triangle().save(tmp_path / name).read_bytes().rstrip(b" ")
        for length in range(0, len(whole), 7):
            (tmp_path / name).write_bytes(whole[:length])
            with pytest.raises(hr.SceneError, match=name):
                hr.load_scene(tmp_path / name)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"[" * 100_000, "nested too deeply"),
        (b"[]", "must be an object"),
        (b'{"asset": {"version": "1.0"}}', "asset.version must be 2.0"),
        (b"version https://git-lfs.github.com/spec/v1\n", "git lfs pull"),
    ],
    ids=["deep", "list", "old", "lfs"],
)
def test_files_that_are_not_gltf_2(tmp_path, content, message):
    (tmp_path / "a.gltf").write_bytes(content)
    with pytest.raises(hr.SceneError, match=message):
        hr.load_scene(tmp_path / "a.gltf")


def test_an_unsupported_extension_raises_if_required_and_is_listed_if_not(tmp_path):
    gltf = one_triangle()
    gltf["extensionsUsed"] = ["ACME_splats"]
    assert hr.load_scene(gltf.save(tmp_path / "a.glb")).skipped == {"extension ACME_splats": 1}
    gltf["extensionsRequired"] = ["ACME_splats"]
    refused(gltf, tmp_path, "requires the unsupported extension ACME_splats")


@pytest.mark.parametrize(
    ("build", "module", "extra"),
    [
        (draco_square, "DracoPy", "draco"),
        (meshopt_triangle, "meshopt", "meshopt"),
        (lambda: textured(b"\xabKTX 20\xbb\r\n\x1a\n"), "opengl_basisu", "ktx2"),
    ],
)
def test_a_missing_decoder_names_its_extra(tmp_path, monkeypatch, build, module, extra):
    monkeypatch.setitem(sys.modules, module, None)
    refused(build(), tmp_path, rf"pip install -e '\.\[{extra}\]'")


def test_bad_images(tmp_path):
    refused(textured(b"plain text"), tmp_path, r"images\[0\] is not a PNG")
    refused(textured(PICTURE[:45]), tmp_path, r"cannot decode images\[0\]")
    refused(textured(uri="gone.png"), tmp_path, "gone.png: No such file")
    refused(textured(encoded(np.zeros((1, 20_000)))), tmp_path, "20000×1 pixels", hr.LimitError)


def test_small_files_cannot_claim_huge_outputs(tmp_path):
    empty = one_triangle()
    empty["accessors"][0] = {"componentType": 5126, "type": "VEC3", "count": 50_000_000}
    refused(empty, tmp_path, r"accessors\[0\]", hr.LimitError)

    copies = one_triangle()
    zeros = copies.add("accessors", componentType=5126, type="VEC3", count=5_000_000)
    instancing = {"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": zeros}}}
    copies["nodes"][0]["extensions"] = instancing
    refused(copies, tmp_path, "EXT_mesh_gpu_instancing", hr.LimitError)

    packed = meshopt_triangle()
    packed["bufferViews"][0]["extensions"]["EXT_meshopt_compression"]["count"] = 10**11
    refused(packed, tmp_path, "EXT_meshopt_compression", hr.LimitError)


@pytest.mark.parametrize(
    "uri",
    [
        "https://scenes.invalid/a.png",
        "FTP://scenes.invalid/a.png",
        "https%3A//scenes.invalid/a.png",
        "//scenes.invalid/a.png",
        "\\\\scenes.invalid\\a.png",
        "file://{folder}/a.png",
        "{folder}/a.png",
    ],
)
def test_a_uri_must_be_a_relative_path(tmp_path, monkeypatch, uri):
    monkeypatch.setattr("socket.socket", None)
    monkeypatch.setattr("socket.getaddrinfo", None)
    (tmp_path / "a.png").write_bytes(PICTURE)
    refused(textured(uri=uri.format(folder=tmp_path)), tmp_path, "never to the network")


def test_a_uri_reads_only_regular_files_and_outside_its_folder_only_assets(tmp_path):
    os.mkfifo(tmp_path / "pipe.png")
    refused(textured(uri="pipe.png"), tmp_path, "not a regular file")
    (tmp_path / "diary.txt").write_bytes(PICTURE)
    refused(textured(uri="a/../../diary.txt"), tmp_path / "models", "outside the scene's folder")


@pytest.mark.parametrize(
    "uri", ["../my%20maps/é.png", "../my maps/%C3%A9.png", "..\\my maps\\é.png"]
)
def test_a_uri_may_lead_to_a_sibling_folder(tmp_path, uri):
    (tmp_path / "my maps").mkdir()
    (tmp_path / "my maps" / "é.png").write_bytes(PICTURE)
    scene = hr.load_scene(textured(uri=uri).save(tmp_path / "models" / "a.gltf"))
    assert scene.instances[0].meshes[0].material.emissive_texture.image.pixels.shape == (2, 2, 3)


@pytest.mark.parametrize(
    ("source", "options", "message"),
    [
        ("nowhere.glb", {}, "cannot read nowhere.glb"),
        ("a.fbx", {}, "a.fbx is not a scene"),
        ("", {}, "empty"),
        (7, {}, "not 7"),
        ("builtin:20_objects", {"scale": 0}, "scale must be above 0"),
        ("builtin:20_objects", {"up": "w"}, "unknown up axis 'w'"),
        ("builtin:20_objects", {"exposure": -1}, "exposure must be at least 0"),
    ],
)
def test_bad_arguments(source, options, message):
    with pytest.raises(hr.HyperrayError, match=message):
        hr.load_scene(source, **options)

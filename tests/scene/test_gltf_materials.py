import math

import numpy as np
import PIL.Image
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import hyperray as hr
from tests.scene.gltf_files import TRIANGLE, Gltf, encoded

PIXELS = np.arange(18, dtype=np.uint8).reshape(2, 3, 3) * 14
SPECULAR = "KHR_materials_pbrSpecularGlossiness"


def first_mesh(gltf, folder):
    return hr.load_scene(gltf.save(folder / "a.glb")).instances[0].meshes[0]


def colored(gltf, texture, **reference):
    gltf.painted(pbrMetallicRoughness={"baseColorTexture": {"index": texture, **reference}})
    return gltf


def test_factors_are_read_and_clipped(tmp_path):
    gltf = Gltf()
    gltf.painted(
        pbrMetallicRoughness={"baseColorFactor": [1.7, 0.2, 0.3, 0.4], "roughnessFactor": 0.6},
        emissiveFactor=[1, 0.5, 0],
        alphaMode="MASK",
        alphaCutoff=0.25,
        extensions={
            "KHR_materials_emissive_strength": {"emissiveStrength": 4},
            "KHR_materials_unlit": {},
        },
    )
    mesh = first_mesh(gltf, tmp_path)
    fields = {"opacity": 0.4, "metallic": 1, "roughness": 0.6, "emissive": (4, 2, 0)}
    expected = hr.Material(
        (1, 0.2, 0.3), **fields, alpha_mode="mask", alpha_cutoff=0.25, unlit=True
    )
    assert mesh.material.digest == expected.digest
    assert mesh.uvs is None


def test_samplers_differ_over_one_image_and_unused_images_are_not_read(tmp_path):
    gltf = Gltf()
    gltf.texture(PIXELS, sampler=gltf.add("samplers", wrapS=33071, wrapT=33648, magFilter=9728))
    gltf.add("textures", source=0)
    gltf.texture(b"not an image")
    gltf.painted(normalTexture={"index": 0, "scale": 2}, occlusionTexture={"index": 1})
    material = first_mesh(gltf, tmp_path).material
    first, second = material.normal_texture, material.occlusion_texture
    assert (first.wrap_u, first.wrap_v, first.filter) == ("clamp", "mirror", "nearest")
    assert (second.wrap_u, second.wrap_v, second.filter) == ("repeat", "repeat", "linear")
    assert first.image is second.image
    assert material.normal_scale == 2


def palette_with_a_hole():
    picture = PIL.Image.fromarray(np.uint8([[0, 1]]), "P")
    picture.putpalette([9, 8, 7, 1, 2, 3])
    return encoded(picture, transparency=1)


@pytest.mark.parametrize(
    ("data", "expected"),
    [
        (encoded(PIXELS), PIXELS),
        (encoded(np.dstack([PIXELS, np.full((2, 3), 255)])), PIXELS),
        (encoded([[[1, 2, 3, 4]]]), [[[1, 2, 3, 4]]]),
        (encoded([[7]]), [[[7, 7, 7]]]),
        (encoded([[[7, 9]]]), [[[7, 7, 7, 9]]]),
        (encoded(PIL.Image.fromarray(np.uint16([[0x8080]]))), [[[128, 128, 128]]]),
        (palette_with_a_hole(), [[[9, 8, 7, 255], [1, 2, 3, 0]]]),
        (encoded(np.full((1, 1, 3), 128), "JPEG"), [[[128, 128, 128]]]),
    ],
    ids=["rgb", "opaque", "rgba", "grey", "grey alpha", "16 bits", "palette", "jpeg"],
)
def test_kinds_of_image(tmp_path, data, expected):
    gltf = Gltf()
    mesh = first_mesh(colored(gltf, gltf.texture(data)), tmp_path)
    assert_array_equal(mesh.material.color_texture.image.pixels, expected)


def test_webp(tmp_path):
    gltf = Gltf()
    gltf.texture(encoded(PIXELS, "WEBP", lossless=True))
    gltf["textures"] = [{"extensions": {"EXT_texture_webp": {"source": 0}}}]
    assert_array_equal(
        first_mesh(colored(gltf, 0), tmp_path).material.color_texture.image.pixels, PIXELS
    )


def test_each_texture_transform_in_use_becomes_a_uv_set(tmp_path):
    gltf = Gltf()
    change = {"offset": [10, 20], "rotation": math.pi / 2, "scale": [2, 3], "texCoord": 1}
    gltf.painted(
        {"TEXCOORD_0": np.full((3, 2), 9), "TEXCOORD_1": TRIANGLE[:, :2]},
        normalTexture={"index": gltf.texture(PIXELS), "texCoord": 1},
        emissiveTexture={"index": 0, "extensions": {"KHR_texture_transform": change}},
    )
    mesh = first_mesh(gltf, tmp_path)
    assert len(mesh.uvs) == 2
    assert_array_equal(mesh.uvs[mesh.material.normal_texture.uv_set], TRIANGLE[:, :2])
    assert_allclose(mesh.uvs[mesh.material.emissive_texture.uv_set], [[10, 20], [10, 18], [13, 20]])


@pytest.mark.parametrize("uv_set", [3, -1])
def test_a_texture_without_its_uv_set_is_dropped_and_counted(tmp_path, uv_set):
    gltf = Gltf()
    scene = hr.load_scene(
        colored(gltf, gltf.texture(PIXELS), texCoord=uv_set).save(tmp_path / "a.glb")
    )
    assert not scene.instances[0].meshes[0].material.textures
    assert scene.skipped == {"textures without their UV set": 1}


@pytest.mark.parametrize("metallic", [0, 0.5, 1])
def test_specular_glossiness_recovers_the_material_that_it_describes(tmp_path, metallic):
    base = np.array([0.8, 0.5, 0.2])
    specular = 0.04 * (1 - metallic) + base * metallic
    diffuse = base * 0.96 * (1 - metallic) / (1 - specular.max())
    factors = {"diffuseFactor": [*diffuse.clip(0, 1), 1], "specularFactor": specular.tolist()}
    gltf = Gltf()
    gltf.painted(extensions={SPECULAR: {**factors, "glossinessFactor": 0.75}})
    material = first_mesh(gltf, tmp_path).material
    assert_allclose([*material.color, material.metallic], [*base, metallic], atol=0.01)
    assert material.roughness == 0.25


def test_specular_glossiness_textures_are_converted_texel_by_texel(tmp_path):
    gltf = Gltf()
    textures = {  # red plastic (56 is 0.04 in sRGB), then gold
        "diffuseTexture": {"index": gltf.texture([[[200, 0, 0], [0, 0, 0]]])},
        "specularGlossinessTexture": {
            "index": gltf.texture([[[56, 56, 56, 55], [255, 200, 90, 255]]])
        },
    }
    gltf.painted(extensions={SPECULAR: textures})
    material = first_mesh(gltf, tmp_path).material
    assert_array_equal(material.color_texture.image.pixels[0, :, :3], [[200, 0, 0], [255, 200, 90]])
    surface = material.metallic_roughness_texture.image.pixels
    assert_array_equal(surface[0, :, 1:], [[200, 0], [0, 255]])


def test_transmission_is_opacity(tmp_path):
    gltf = Gltf()
    gltf.painted(extensions={"KHR_materials_transmission": {"transmissionFactor": 0.75}})
    material = first_mesh(gltf, tmp_path).material
    assert (material.alpha_mode, material.opacity) == ("blend", 0.25)


def test_a_transmission_texture_clears_only_its_own_texels(tmp_path):
    gltf = Gltf()
    panes = {"index": gltf.texture([[[0, 9, 9], [255, 9, 9]]])}
    glass = {"transmissionFactor": 0.8, "transmissionTexture": panes}
    gltf.painted(extensions={"KHR_materials_transmission": glass})
    material = first_mesh(gltf, tmp_path).material
    assert_array_equal(material.opacity * material.color_texture.image.pixels[0, :, 3], [255, 51])

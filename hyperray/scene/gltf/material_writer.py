"""Materials, textures and images into a GLB, each distinct one once."""

import io
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor

import PIL.Image

from hyperray.core.threads import thread_count
from hyperray.scene.gltf.builder import GlbBuilder, Json
from hyperray.scene.gltf.extras import EXTRAS_VERSION
from hyperray.scene.gltf.textures import FILTERS, WRAPS
from hyperray.scene.material import Image, Material, Texture

_SAMPLER_CODES = {name: code for code, name in (*WRAPS.items(), *FILTERS.items())}
_PNG_EFFORT = 3  # three times as fast as the default, for a tenth more bytes


class MaterialWriter:
    def __init__(self, builder: GlbBuilder, textures: Iterable[Texture]) -> None:
        """Encode the images of these textures, all at once; only they can be written later."""
        self._builder = builder
        images = {texture.image.digest: texture.image for texture in textures}
        with ThreadPoolExecutor(thread_count(None)) as pool:
            self._images = {
                digest: builder.add(
                    "images", {"bufferView": builder.view(png), "mimeType": "image/png"}
                )
                for digest, png in zip(images, pool.map(_png, images.values()), strict=True)
            }
        self._indices: dict[str, int] = {}

    def reference(self, texture: Texture) -> Json:
        if texture.digest not in self._indices:
            sampler = {
                "wrapS": _SAMPLER_CODES[texture.wrap_u],
                "wrapT": _SAMPLER_CODES[texture.wrap_v],
                "magFilter": _SAMPLER_CODES[texture.filter],
            }
            entry = {
                "source": self._images[texture.image.digest],
                "sampler": self._builder.add("samplers", sampler),
            }
            self._indices[texture.digest] = self._builder.add("textures", entry)
        return {"index": self._indices[texture.digest], "texCoord": texture.uv_set}

    def index(self, material: Material) -> int:
        if material.digest not in self._indices:
            self._indices[material.digest] = self._builder.add("materials", self._entry(material))
        return self._indices[material.digest]

    def _entry(self, material: Material) -> Json:
        surface: Json = {
            "baseColorFactor": [*material.color, material.opacity],
            "metallicFactor": material.metallic,
            "roughnessFactor": material.roughness,
        }
        strength = max(*material.emissive, 1)
        entry: Json = {
            "pbrMetallicRoughness": surface,
            "emissiveFactor": [value / strength for value in material.emissive],
            "alphaMode": material.alpha_mode.upper(),
            "doubleSided": True,
        }
        for holder, key, texture, more in (
            (surface, "baseColorTexture", material.color_texture, {}),
            (surface, "metallicRoughnessTexture", material.metallic_roughness_texture, {}),
            (entry, "normalTexture", material.normal_texture, {"scale": material.normal_scale}),
            (
                entry,
                "occlusionTexture",
                material.occlusion_texture,
                {"strength": material.occlusion_strength},
            ),
            (entry, "emissiveTexture", material.emissive_texture, {}),
        ):
            if texture:
                holder[key] = self.reference(texture) | more
        if material.alpha_mode == "mask":
            entry["alphaCutoff"] = material.alpha_cutoff
        if strength > 1:
            glow = {"emissiveStrength": strength}
            self._builder.extend(entry, "KHR_materials_emissive_strength", glow)
        if material.unlit:
            self._builder.extend(entry, "KHR_materials_unlit", {})
        self._add_dielectric(entry, material)
        return entry

    def _add_dielectric(self, entry: Json, material: Material) -> None:
        if material.specular != 1 or material.specular_color != (1, 1, 1):
            specular = {
                "specularFactor": material.specular,
                "specularColorFactor": material.specular_color,
            }
            self._builder.extend(entry, "KHR_materials_specular", specular)
        if material.ior != 1.5:
            self._builder.extend(entry, "KHR_materials_ior", {"ior": material.ior})
        if not material.thin_walled:
            self._builder.extend(entry, "KHR_materials_volume", {"thicknessFactor": 1})
        if not material.transmission:
            return
        if material.has_alpha_texture:  # in glTF, transmission would reach beyond the clear parts
            ours = {"version": EXTRAS_VERSION, "transmission": material.transmission}
            entry["extras"] = {"hyperray": ours}
            return
        clear = {"transmissionFactor": material.transmission}
        self._builder.extend(entry, "KHR_materials_transmission", clear)
        if material.opacity == 1 - material.transmission:  # or other programs would apply it twice
            entry["alphaMode"] = "OPAQUE"
            entry["pbrMetallicRoughness"]["baseColorFactor"][3] = 1


def _png(image: Image) -> bytes:
    file = io.BytesIO()
    PIL.Image.fromarray(image.pixels).save(file, "PNG", compress_level=_PNG_EFFORT)
    return file.getvalue()

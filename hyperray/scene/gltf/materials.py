"""glTF materials and their extensions as Materials."""

import dataclasses
from collections.abc import Iterable, Iterator
from typing import Any

from hyperray.scene.entries import Entry
from hyperray.scene.gltf import conversions
from hyperray.scene.gltf.document import Document
from hyperray.scene.gltf.extras import own_extra
from hyperray.scene.gltf.textures import MappedTexture, Textures, UvMapping
from hyperray.scene.material import MAX_IOR, MAX_SPECULAR_COLOR, TEXTURE_SLOTS, Material
from hyperray.scene.reading import blaming

ALPHA_MODES = {"OPAQUE": "opaque", "MASK": "mask", "BLEND": "blend"}

_GLOSSINESS = "KHR_materials_pbrSpecularGlossiness"
_TRANSMISSION = "KHR_materials_transmission"
_WHITE = (1.0, 1.0, 1.0, 1.0)

# Material's arguments, with MappedTextures for its textures.
Fields = dict[str, Any]


class Materials:
    def __init__(self, document: Document, meshes: Iterable[Entry]) -> None:
        """Read the materials that these meshes use."""
        self._document = document
        used = dict.fromkeys(
            document.follow(primitive, "material", "materials")
            for mesh in meshes
            for primitive in mesh.children("primitives")
            if "material" in primitive
        )
        self._textures = Textures(document, (item for entry in used for item in _references(entry)))
        self._fields = {entry: self._read(entry) for entry in used}
        self._variants: dict[object, tuple[Material, list[UvMapping]]] = {}
        # glTF's own default is a rough metal, which is black wherever there is nothing to mirror.
        self._plain = Material((1.0, 1.0, 1.0))

    def of_primitive(self, primitive: Entry) -> tuple[Material, list[UvMapping]]:
        """A primitive's material, and what each of that material's UV sets must hold."""
        if "material" not in primitive:
            return self._plain, []
        entry = self._document.follow(primitive, "material", "materials")
        fields, attributes = self._fields[entry], primitive.child("attributes")
        wanted = {slot: fields[slot] for slot in TEXTURE_SLOTS if fields.get(slot)}
        usable = {
            slot: item for slot, item in wanted.items() if item.mapping.attribute in attributes
        }
        if len(usable) < len(wanted):
            self._document.skipped["textures without their UV set"] += len(wanted) - len(usable)
        key = (entry, *usable)
        if key not in self._variants:
            mappings = list(dict.fromkeys(item.mapping for item in usable.values()))
            textures: Fields = dict.fromkeys(wanted) | {
                slot: dataclasses.replace(item.texture, uv_set=mappings.index(item.mapping))
                for slot, item in usable.items()
            }
            with blaming(entry.place):
                solid: Fields = {"transmission": 0}
                material = Material(**(fields | textures | solid))
                # Without the alpha that says where it is clear, it is clear nowhere.
                if material.has_alpha_texture or material.opacity <= 1 - fields["transmission"]:
                    material = dataclasses.replace(material, transmission=fields["transmission"])
            self._variants[key] = material, mappings
        return self._variants[key]

    def _read(self, entry: Entry) -> Fields:
        extensions = entry.child("extensions")
        glow = extensions.child("KHR_materials_emissive_strength").number("emissiveStrength", 1)
        if _GLOSSINESS in extensions:
            fields = self._specular_glossiness(extensions.child(_GLOSSINESS))
        else:
            fields = self._metallic_roughness(entry.child("pbrMetallicRoughness"))
        fields |= {
            "emissive": [glow * value for value in entry.numbers("emissiveFactor", (0, 0, 0))],
            "normal_texture": self._textures.read(entry, "normalTexture"),
            "occlusion_texture": self._textures.read(entry, "occlusionTexture"),
            "emissive_texture": self._textures.read(entry, "emissiveTexture"),
            "normal_scale": entry.child("normalTexture").number("scale", 1),
            "occlusion_strength": _unit(entry.child("occlusionTexture").number("strength", 1)),
            "alpha_mode": entry.choice("alphaMode", ALPHA_MODES, "OPAQUE"),
            "alpha_cutoff": entry.number("alphaCutoff", 0.5),
            "unlit": "KHR_materials_unlit" in extensions,
        }
        fields["transmission"] = _unit(own_extra(entry).number("transmission", 0))
        fields |= self._dielectric(extensions)
        return fields | self._transmission(extensions.child(_TRANSMISSION), fields)

    def _dielectric(self, extensions: Entry) -> Fields:
        specular, volume = (extensions.child(f"KHR_materials_{x}") for x in ("specular", "volume"))
        ior = extensions.child("KHR_materials_ior").number("ior", 1.5)
        skipped = self._document.skipped
        skipped["specular textures"] += sum(
            f"specular{x}Texture" in specular for x in ("", "Color")
        )
        skipped["absorption in volumes"] += "attenuationDistance" in volume and (
            min(volume.numbers("attenuationColor", _WHITE[:3])) < 1
        )
        tint = specular.numbers("specularColorFactor", _WHITE[:3])
        return {
            "specular": _unit(specular.number("specularFactor", 1)),
            "specular_color": [min(max(value, 0), MAX_SPECULAR_COLOR) for value in tint],
            "ior": min(max(ior, 1), MAX_IOR) if ior else MAX_IOR,  # glTF's 0 is infinite
            "thin_walled": volume.number("thicknessFactor", 0) <= 0,
        }

    def _metallic_roughness(self, entry: Entry) -> Fields:
        *color, opacity = map(_unit, entry.numbers("baseColorFactor", _WHITE))
        return {
            "color": color,
            "opacity": opacity,
            "metallic": _unit(entry.number("metallicFactor", 1)),
            "roughness": _unit(entry.number("roughnessFactor", 1)),
            "color_texture": self._textures.read(entry, "baseColorTexture"),
            "metallic_roughness_texture": self._textures.read(entry, "metallicRoughnessTexture"),
        }

    def _specular_glossiness(self, entry: Entry) -> Fields:
        *diffuse, opacity = map(_unit, entry.numbers("diffuseFactor", _WHITE))
        specular = list(map(_unit, entry.numbers("specularFactor", _WHITE[:3])))
        glossiness = _unit(entry.number("glossinessFactor", 1))
        colors = self._textures.read(entry, "diffuseTexture")
        shines = self._textures.read(entry, "specularGlossinessTexture")
        if shines and _line_up(colors, shines):
            colors, surface = conversions.metallic_roughness_textures(
                self._document, colors, shines, diffuse, specular, glossiness
            )
            textures = {"color_texture": colors, "metallic_roughness_texture": surface}
            return {"color": _WHITE[:3], "opacity": opacity, "metallic": 1.0, **textures}
        if shines:
            self._document.skipped["specular textures with UVs of their own"] += 1
            specular = [0.0] * 3
        base, metallic = conversions.base_and_metallic(diffuse, specular)
        return {
            "color": diffuse if colors else base.tolist(),
            "opacity": opacity,
            "metallic": float(metallic),
            "roughness": 1 - glossiness,
            "color_texture": colors,
        }

    def _transmission(self, entry: Entry, fields: Fields) -> Fields:
        factor = _unit(entry.number("transmissionFactor", 0))
        if not factor:
            return {}
        if fields["alpha_mode"] == "mask":  # its holes are in the labels, so they matter more
            self._document.skipped["transmission of masked materials"] += 1
            return {}
        blended = {"alpha_mode": "blend", "transmission": factor}
        opacity = fields["opacity"] if fields["alpha_mode"] == "blend" else None
        colors, clear = fields["color_texture"], self._textures.read(entry, "transmissionTexture")
        if clear and _line_up(colors, clear):
            colors = conversions.see_through_texture(self._document, colors, clear, factor, opacity)
            return blended | {"opacity": 1.0, "color_texture": colors}
        if clear:
            factor *= float(clear.texture.image.pixels[..., 0].mean()) / 255
        return blended | {"transmission": factor, "opacity": min(fields["opacity"], 1 - factor)}


def _references(material: Entry) -> Iterator[Entry]:
    """The texture references that `Materials._read` may follow."""
    extensions = material.child("extensions")
    if _GLOSSINESS in extensions:
        surface = extensions.child(_GLOSSINESS), ("diffuseTexture", "specularGlossinessTexture")
    else:
        keys = ("baseColorTexture", "metallicRoughnessTexture")
        surface = material.child("pbrMetallicRoughness"), keys
    for holder, names in (
        surface,
        (material, ("normalTexture", "occlusionTexture", "emissiveTexture")),
        (extensions.child(_TRANSMISSION), ("transmissionTexture",)),
    ):
        yield from (holder.child(name) for name in names if name in holder)


def _line_up(colors: MappedTexture | None, other: MappedTexture) -> bool:
    return colors is None or colors.mapping == other.mapping


def _unit(value: float) -> float:
    """Real files hold factors above 1, which viewers clip."""
    return min(max(value, 0.0), 1.0)

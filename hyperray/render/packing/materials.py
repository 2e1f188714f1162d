"""Material records, and the vertex attributes that each one needs."""

from dataclasses import dataclass
from typing import get_args

import numpy as np
from numpy.typing import NDArray

from hyperray import _render
from hyperray.render.packing.images import NO_TEXTURE, NONE, ImageKind, ImageTable
from hyperray.scene.material import TEXTURE_SLOTS, AlphaMode, Material
from hyperray.scene.mesh import Mesh

_SRGB_SLOTS = ("color_texture", "emissive_texture")
_BLEND_THRESHOLD = 0.99
_PLAIN_FINISH = (1.0, (1.0, 1.0, 1.0), 1.5, 0.0)


@dataclass(frozen=True)
class Surface:
    """How one mesh's material reads its triangles."""

    material_digest: str
    alpha_mode: int
    uv_sets: tuple[int, ...]  # the first is stored in the triangle, the others in corner rows
    has_colors: bool  # stored in the last corner row

    @classmethod
    def of(cls, mesh: Mesh) -> "Surface":
        uv_sets = dict.fromkeys(texture.uv_set for texture in mesh.material.textures.values())
        alpha_mode = get_args(AlphaMode).index(_effective_alpha_mode(mesh))
        return cls(mesh.material.digest, alpha_mode, tuple(uv_sets), mesh.colors is not None)

    @property
    def rows_per_triangle(self) -> int:
        return len(self.uv_sets[1:]) + self.has_colors


def _effective_alpha_mode(mesh: Mesh) -> AlphaMode:
    """Exporters often mark solid surfaces as masked or blended, which would only cost time."""
    material = mesh.material
    if material.alpha_mode == "opaque":
        return "opaque"
    least = material.opacity
    if material.color_texture:
        least *= material.color_texture.image.least_alpha
    if mesh.colors is not None:
        least *= float(mesh.colors[:, 3].min(initial=1))
    solid_from = material.alpha_cutoff if material.alpha_mode == "mask" else _BLEND_THRESHOLD
    return "opaque" if least >= solid_from else material.alpha_mode


def pack_material(
    material: Material, surface: Surface, images: ImageTable, shading: bool
) -> NDArray[np.void]:
    """Without `shading`, the only texture kept is the alpha that cuts holes."""
    record = np.zeros((), _render.MATERIAL)
    for name in ("color", "opacity", "emissive", "metallic", "roughness", "unlit"):
        record[name] = getattr(material, name)
    record["alpha_cutoff"] = material.alpha_cutoff
    record["normal_scale"] = material.normal_scale
    record["occlusion_strength"] = material.occlusion_strength
    record["alpha_mode"] = surface.alpha_mode
    record["color_row"] = surface.rows_per_triangle - 1 if surface.has_colors else NONE
    record["flat_color"] = material.color
    _pack_finish(material, record)
    for slot in ("alpha_texture", *TEXTURE_SLOTS):
        record[slot] = NO_TEXTURE

    color_texture = material.color_texture
    has_alpha = False
    if color_texture and surface.alpha_mode and color_texture.image.least_alpha < 1:
        record["alpha_texture"] = images.use(color_texture, ImageKind.ALPHA)
        has_alpha = True
    if not shading:
        return record
    for slot, texture in material.textures.items():
        kind = ImageKind.SRGB if slot in _SRGB_SLOTS else ImageKind.DATA
        uv_row = surface.uv_sets.index(texture.uv_set) - 1
        record[slot] = images.use(texture, kind, uv_row, has_alpha and slot == "color_texture")
    if color_texture:
        record["flat_color"] *= images.images[record["color_texture"]["image"]].header["mean"][:3]
    return record


def _pack_finish(material: Material, record: NDArray[np.void]) -> None:
    finish = material.specular, material.specular_color, material.ior, material.transmission
    if finish == _PLAIN_FINISH:
        record["specular"], record["reflectance"] = 1, 0.04
        return
    head_on = np.multiply(material.specular_color, ((material.ior - 1) / (material.ior + 1)) ** 2)
    record["has_finish"], record["specular"] = True, material.specular
    record["reflectance"] = np.minimum(head_on, 1) * material.specular
    if material.transmission:
        record["refraction"] = 1 if material.thin_walled else material.ior

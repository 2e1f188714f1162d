"""Images, textures and glTF's metallic-roughness material."""

import functools
from dataclasses import KW_ONLY, dataclass
from typing import Literal, get_args

import numpy as np
from numpy.typing import NDArray

from hyperray.core.checks import numeric_array, one_of, real_number, whole_number
from hyperray.core.errors import InputError, LimitError
from hyperray.scene.fields import Record, Rgb, frozen, of_type, rgb, unpinned

MAX_TEXTURE_SIDE = 16_384
MAX_IOR = 1000.0
MAX_SPECULAR_COLOR = 1e6

Wrap = Literal["repeat", "clamp", "mirror"]
Filter = Literal["linear", "nearest"]
AlphaMode = Literal["opaque", "mask", "blend", "auto"]

TEXTURE_SLOTS = (
    "color_texture",
    "metallic_roughness_texture",
    "normal_texture",
    "occlusion_texture",
    "emissive_texture",
)


@dataclass(frozen=True, eq=False)
class Image(Record):
    """(H, W, 3) or (H, W, 4) uint8 pixels with row 0 on top, which several textures can share."""

    pixels: NDArray[np.uint8]

    def __post_init__(self) -> None:
        pixels = numeric_array("an image", self.pixels, (...,))
        if pixels.dtype != np.uint8 or pixels.shape[2:] not in ((3,), (4,)) or not pixels.size:
            raise InputError(
                f"an image must be uint8 of shape (H, W, 3) or (H, W, 4), "
                f"not {pixels.dtype} of shape {pixels.shape}"
            )
        if max(pixels.shape) > MAX_TEXTURE_SIDE:
            raise LimitError(
                f"an image of {pixels.shape[1]}×{pixels.shape[0]} pixels is past the limit "
                f"of {MAX_TEXTURE_SIDE} a side"
            )
        self._set(pixels=frozen(pixels))

    @functools.cached_property
    def least_alpha(self) -> float:
        return int(self.pixels[..., 3:].min(initial=255)) / 255


@dataclass(frozen=True, eq=False)
class Texture(Record):
    """An image, and how to sample it. UV (0, 0) is the top left corner.

    Args:
        image: (H, W, 3) or (H, W, 4) uint8 pixels.
        wrap_u: What lies beyond the left and right edges: "repeat", "clamp" or "mirror".
        wrap_v: The same for the top and bottom edges.
        filter: "linear" or "nearest".
        uv_set: Which of the mesh's sets of UVs to use, from 0.
    """

    image: Image
    _: KW_ONLY
    wrap_u: Wrap = "repeat"
    wrap_v: Wrap = "repeat"
    filter: Filter = "linear"
    uv_set: int = 0

    def __post_init__(self) -> None:
        one_of("wrap_u", self.wrap_u, get_args(Wrap))
        one_of("wrap_v", self.wrap_v, get_args(Wrap))
        one_of("filter", self.filter, get_args(Filter))
        self._set(
            image=self.image if isinstance(self.image, Image) else Image(self.image),
            uv_set=whole_number("uv_set", self.uv_set, 0),
        )


@dataclass(frozen=True, eq=False)
class Material(Record):
    """glTF's metallic-roughness material. Factors are linear, and multiply their texture.

    Args:
        color: (3,) base colour.
        opacity: From 0, which is clear, to 1.
        metallic: From 0 for a non-metal to 1 for a metal.
        roughness: From 0, which is polished, to 1.
        emissive: (3,) radiance that the surface gives off.
        color_texture: The base colour in sRGB, with the opacity as its alpha.
        metallic_roughness_texture: Roughness in green, and metalness in blue.
        normal_texture: Normals in tangent space.
        occlusion_texture: Ambient occlusion, in red.
        emissive_texture: The emitted colour in sRGB.
        normal_scale: A factor on the normal texture's tilt.
        occlusion_strength: How much of the occlusion texture applies, from 0 to 1.
        alpha_mode: "opaque", "mask" or "blend". "auto" blends if the opacity is below 1.
        alpha_cutoff: Under "mask", the alpha below which a texel is a hole.
        unlit: Whether it shows its base colour, whatever the light.
        specular: The strength of a non-metal's reflection, from 0, which is Lambertian, to 1.
        specular_color: (3,) tint of that reflection.
        ior: The index of refraction.
        transmission: The share that is glass. The material is then blended, at an opacity of at
            most 1 − transmission, unless its colour texture has alpha, which says where it is
            clear.
        thin_walled: False makes glass a solid that refracts.
    """

    color: Rgb = (0.8, 0.8, 0.8)
    _: KW_ONLY
    opacity: float = 1.0
    metallic: float = 0.0
    roughness: float = 1.0
    emissive: Rgb = (0.0, 0.0, 0.0)
    color_texture: Texture | None = None
    metallic_roughness_texture: Texture | None = None
    normal_texture: Texture | None = None
    occlusion_texture: Texture | None = None
    emissive_texture: Texture | None = None
    normal_scale: float = 1.0
    occlusion_strength: float = 1.0
    alpha_mode: AlphaMode = "auto"
    alpha_cutoff: float = 0.5
    unlit: bool = False
    specular: float = unpinned(1.0)
    specular_color: Rgb = unpinned((1.0, 1.0, 1.0))  # noqa: RUF009 (a tuple)
    ior: float = unpinned(1.5)
    transmission: float = unpinned(0.0)
    thin_walled: bool = unpinned(True)

    def __post_init__(self) -> None:
        for name in ("opacity", "metallic", "roughness", "occlusion_strength", "specular"):
            self._set(**{name: real_number(name, getattr(self, name), 0, 1)})
        for slot in TEXTURE_SLOTS:
            if getattr(self, slot) is not None:
                of_type(slot, getattr(self, slot), Texture)
        if one_of("alpha_mode", self.alpha_mode, get_args(AlphaMode)) == "auto":
            self._set(alpha_mode="blend" if self.opacity < 1 else "opaque")
        self._set(transmission=real_number("transmission", self.transmission, 0, 1))
        if self.transmission:
            opacity = self.opacity if self.has_alpha_texture else 1 - self.transmission
            self._set(alpha_mode="blend", opacity=min(self.opacity, opacity))
        self._set(
            color=rgb("color", self.color, high=1),
            emissive=rgb("emissive", self.emissive),
            normal_scale=real_number("normal_scale", self.normal_scale, -1e6, 1e6),
            alpha_cutoff=real_number("alpha_cutoff", self.alpha_cutoff, 0, 1e6),
            unlit=bool(self.unlit),
            specular_color=rgb("specular_color", self.specular_color, high=MAX_SPECULAR_COLOR),
            ior=real_number("ior", self.ior, 1, MAX_IOR),
            thin_walled=bool(self.thin_walled),
        )

    @property
    def has_alpha_texture(self) -> bool:
        return self.color_texture is not None and self.color_texture.image.least_alpha < 1

    @property
    def textures(self) -> dict[str, Texture]:
        """The textures in use, by field name."""
        return {slot: texture for slot in TEXTURE_SLOTS if (texture := getattr(self, slot))}

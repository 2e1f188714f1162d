"""Specular-glossiness and transmission, restated as metallic-roughness and opacity."""

import dataclasses

import numpy as np
from numpy.typing import ArrayLike, NDArray

from hyperray.core.poses import Floats
from hyperray.core.srgb import decode_srgb, encode_srgb
from hyperray.scene.gltf.document import Document
from hyperray.scene.gltf.textures import MappedTexture
from hyperray.scene.material import Image

_DIELECTRIC = 0.04  # the reflectance of a non-metal
_BRIGHTNESS = np.array([0.299, 0.587, 0.114])
_ROWS_AT_ONCE = 64


def base_and_metallic(diffuse: ArrayLike, specular: ArrayLike) -> tuple[Floats, Floats]:
    """(..., 3) colours to the base colour and (...) metallic that reflect as they do.

    Solves diffuse·(1 − max specular) = base·(1 − 0.04)·(1 − m) and specular = mix(0.04, base, m).
    """
    specular = np.asarray(specular, np.float64)
    matte = np.asarray(diffuse) * (1 - specular.max(axis=-1, keepdims=True)) / (1 - _DIELECTRIC)
    shine = np.sqrt(specular**2 @ _BRIGHTNESS)
    b = np.sqrt(matte**2 @ _BRIGHTNESS) + shine - 2 * _DIELECTRIC
    root = np.sqrt(np.maximum(b * b + 4 * _DIELECTRIC * (shine - _DIELECTRIC), 0))
    metallic = np.where(shine > _DIELECTRIC, (root - b) / (2 * _DIELECTRIC), 0).clip(0, 1)
    m = metallic[..., None]
    # The sum of the two equations, which is well conditioned at every m.
    base = matte + np.where(m > 0, specular - _DIELECTRIC * (1 - m), 0)
    return base.clip(0, 1), metallic


def metallic_roughness_textures(
    document: Document,
    diffuse: MappedTexture | None,
    specular: MappedTexture,
    diffuse_factor: list[float],
    specular_factor: list[float],
    glossiness: float,
) -> tuple[MappedTexture, MappedTexture]:
    """Colour and metallic-roughness textures, factors included, from two with one UV mapping."""
    colors, shines = _aligned(document, diffuse, specular)
    for start in range(0, len(colors), _ROWS_AT_ONCE):
        color, shine = colors[start : start + _ROWS_AT_ONCE], shines[start : start + _ROWS_AT_ONCE]
        base, metallic = base_and_metallic(
            decode_srgb(color[..., :3]) * diffuse_factor,
            decode_srgb(shine[..., :3]) * specular_factor,
        )
        color[..., :3] = encode_srgb(base)
        shine[..., 1] = np.rint(255 - glossiness * shine[..., 3])
        shine[..., 2] = np.rint(255 * metallic)
    return _with_pixels(diffuse or specular, colors), _with_pixels(specular, shines[..., :3])


def see_through_texture(
    document: Document,
    color: MappedTexture | None,
    transmission: MappedTexture,
    factor: float,
    opacity: float | None,
) -> MappedTexture:
    """The colour texture with min(alpha, 1 − transmission) as alpha; `opacity` None is opaque."""
    colors, clear = _aligned(document, color, transmission)
    alpha = np.float32(255) if opacity is None else np.float32(opacity) * colors[..., 3]
    colors[..., 3] = np.rint(np.minimum(alpha, 255 - np.float32(factor) * clear[..., 0]))
    return _with_pixels(color or transmission, colors)


def _aligned(document: Document, *textures: MappedTexture | None) -> list[NDArray[np.uint8]]:
    """New RGBA arrays of one size. An absent texture is white."""
    white = np.full((1, 1, 4), 255, np.uint8)
    images = [item.texture.image.pixels if item else white for item in textures]
    height, width = np.max([image.shape[:2] for image in images], axis=0).tolist()
    document.reserve(height * width, "converting a material's textures")
    aligned = []
    for image in images:
        rows = np.arange(height) * image.shape[0] // height
        columns = np.arange(width) * image.shape[1] // width
        aligned.append(np.full((height, width, 4), 255, np.uint8))
        aligned[-1][..., : image.shape[2]] = image[rows][:, columns]
    return aligned


def _with_pixels(like: MappedTexture, pixels: NDArray[np.uint8]) -> MappedTexture:
    return like._replace(texture=dataclasses.replace(like.texture, image=Image(pixels)))

"""A scene's lights and emissive triangles, as the records that paths sample."""

import math
from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from hyperray import _render
from hyperray.core.poses import Floats
from hyperray.render.packing.images import NONE, PackedImage
from hyperray.render.packing.scene import PackedScene
from hyperray.scene.light import Light
from hyperray.scene.mesh import NO_HIT

# Emissive meshes past these limits still give light, but only to the paths that happen to hit them.
MAX_SAMPLED_MESHES, MAX_SAMPLED_TRIANGLES = 1024, 2**18

_KINDS = {"directional": _render.EMITTER_DISTANT, "area": _render.EMITTER_RECTANGLE}
_TEXEL_PLACES = np.array([(i, j, 14 - i - j) for i in range(1, 13, 3) for j in range(1, 14 - i, 3)])


def light_emitters(lights: Sequence[Light], exposure: float) -> NDArray[np.void]:
    records = np.zeros(len(lights), _render.EMITTER)
    records["material"] = NO_HIT
    for record, light in zip(records, lights, strict=True):
        distant = light.kind == "directional"
        record["kind"] = _KINDS.get(light.kind, _render.EMITTER_BALL)
        record["group"] = _render.SUN_GROUP if distant else _render.LAMP_GROUP
        record["position"], record["axis"] = light.position, light.axes[2]
        record["size"] = math.tan(min(light.radius, 1.5)) if distant else light.radius
        record["radiance"] = np.multiply(light.color, light.intensity * exposure)
        record["casts_shadows"] = light.casts_shadows
        inner, outer = map(math.cos, light.cones) if light.cones else (-1.0, -2.0)
        record["outer_cone"], record["cone_scale"] = outer, 1 / max(inner - outer, 1e-6)
        if light.kind == "area":
            sides = light.axes[:2] * np.array(light.size)[:, None]
            record["side1"], record["side2"] = sides
            record["position"] = light.position - sides.sum(axis=0) / 2
    return records


def emissive_meshes(scene: PackedScene) -> Iterator[tuple[int, int, NDArray[np.void], Floats]]:
    """The brightest first: each one's part, its first triangle, its Emitters and their powers."""
    materials = scene.materials[scene.parts["material"]]
    solid = (materials["alpha_mode"] == _render.OPAQUE) & (materials["unlit"] == 0)
    glow = materials["emissive"].sum(axis=-1) * solid
    parts = np.argsort(-glow, kind="stable")[: min(np.count_nonzero(glow), MAX_SAMPLED_MESHES)]
    instances = scene.parts["instance"]
    placed = {int(instances[each["first_part"]]): each for each in scene.placements[1:]}
    owners: dict[int, NDArray[np.uint32]] = {}  # by geometry, each triangle's part
    room = MAX_SAMPLED_TRIANGLES
    for part in parts.tolist():
        placement = placed.get(int(instances[part]), scene.placements[0])
        number, own = int(placement["geometry"]), part - int(placement["first_part"])
        geometry = scene.geometries[number]
        if number not in owners:
            owners[number] = geometry.triangles["part"] & _render.PART_BITS
        first, end = owners[number].searchsorted(np.array([own, own + 1], np.uint32)).tolist()
        if not 0 < end - first <= room:
            continue
        room -= end - first
        records = _triangle_emitters(geometry.triangles[first:end], placement)
        records["radiance"] = materials[part]["emissive"]
        powers, texture = records["size"].astype(np.float64), materials[part]["emissive_texture"]
        if texture["image"] != NONE:
            records["material"] = scene.parts["material"][part]
            if texture["uv_row"] != NONE:
                rows = geometry.details["first_row"][first:end] + texture["uv_row"]
                records["uvs"] = geometry.rows["corners"][rows].view(np.float32)
            powers *= _rough_brightness(scene.images[texture["image"]], records["uvs"])
        yield part, first, records, powers


def _triangle_emitters(triangles: NDArray[np.void], placement: np.void) -> NDArray[np.void]:
    corners = triangles["vertices"].astype(np.float64) @ placement["linear"].T + placement["offset"]
    side1, side2 = corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0]
    normals = np.cross(side1, side2)
    sizes = np.linalg.norm(normals, axis=-1, keepdims=True)
    records = np.zeros(len(triangles), _render.EMITTER)
    records["position"], records["side1"], records["side2"] = corners[:, 0], side1, side2
    records["axis"], records["size"] = normals / sizes.clip(1e-300), sizes[:, 0] / 2
    records["kind"], records["group"] = _render.EMITTER_TRIANGLE, _render.LAMP_GROUP
    records["uvs"], records["material"], records["casts_shadows"] = triangles["uvs"], NO_HIT, True
    return records


def _rough_brightness(image: PackedImage, uvs: NDArray[np.float32]) -> Floats:
    """Of each triangle, from a few texels. It is never 0, since they may miss what is bright."""
    header = image.header
    sides = np.array([header["width"], header["height"]], np.int64)
    places = (_TEXEL_PLACES / 14 @ uvs % 1 * sides).astype(np.int64) % sides
    texels = image.words[header["level_start"][0] + places[..., 1] * sides[0] + places[..., 0]]
    levels = sum(((texels >> shift & 1023) / 1023) ** 2 for shift in (0, 10, 20))
    return np.asarray(np.mean(levels, axis=-1) + 0.1 * header["mean"][:3].sum())

"""A whole packed scene: what is flattened into one tree, and what stays instanced."""

import functools
import itertools
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from hyperray import _render
from hyperray.render.packing.geometry import PackedGeometry, Piece, pack_geometry
from hyperray.render.packing.images import ImageTable, PackedImage
from hyperray.render.packing.lighting import pack_environment, pack_lights
from hyperray.render.packing.materials import Surface, pack_material
from hyperray.render.packing.splats import PackedSplats, pack_splats
from hyperray.scene.mesh import Instance
from hyperray.scene.scene import Scene

# One flat tree traces fastest, so meshes are copied until the copies reach this many triangles.
MAX_COPIED_TRIANGLES = 1_000_000

_IDENTITY = np.eye(4)


@dataclass(frozen=True, eq=False)
class PackedScene:
    """Geometry 0 is all that is flattened, in world space, and placement 0 is its identity."""

    geometries: tuple[PackedGeometry, ...]
    placements: NDArray[np.void]
    parts: NDArray[np.void]
    materials: NDArray[np.void]
    images: tuple[PackedImage, ...]
    lights: NDArray[np.void]
    environment: NDArray[np.void]
    outline: NDArray[np.void]  # only a link's is filled in
    # hyperray/render/lighting adds these when a quality first needs them.
    light_table: NDArray[np.uint32] | None = None
    lightmap: NDArray[np.uint32] | None = None
    splats: PackedSplats | None = None


def pack_scene(
    scene: Scene, threads: int, shading: bool = True, flatten: bool = False
) -> PackedScene:
    """Without `shading` the result serves every output but `rgb`, and is far quicker to make. It
    then has the proxies of scans in place of their splats.

    With `flatten` it has just the one placement, as a moving link must.
    """
    scene = scene._drawn if shading else scene
    surface_of = functools.cache(Surface.of)
    images = ImageTable(threads)
    material_numbers: dict[Surface, int] = {}
    materials: list[NDArray[np.void]] = []
    parts = []
    for index, instance in enumerate(scene.instances):
        for mesh in instance.meshes:
            surface = surface_of(mesh)
            if surface not in material_numbers:
                material_numbers[surface] = len(materials)
                materials.append(pack_material(mesh.material, surface, images, shading))
            parts.append((index, instance.class_id, material_numbers[surface], 0))
    first_parts = [0, *itertools.accumulate(len(instance.meshes) for instance in scene.instances)]

    def pieces(index: int, transform: NDArray[np.float64], first_part: int) -> list[Piece]:
        meshes = enumerate(scene.instances[index].meshes, first_part)
        return [Piece(mesh, surface_of(mesh), transform, part) for part, mesh in meshes]

    groups = [] if flatten else _instanced_groups(scene.instances)
    instanced = {index: number for number, group in enumerate(groups, 1) for index in group}
    flattened = [
        piece
        for index, instance in enumerate(scene.instances)
        if index not in instanced
        for piece in pieces(index, instance.transform, first_parts[index])
    ]
    geometries = [flattened, *(pieces(group[0], _IDENTITY, 0) for group in groups)]
    placements = _pack_placements(
        [_IDENTITY, *(scene.instances[index].transform for index in instanced)],
        [0, *instanced.values()],
        [0, *(first_parts[index] for index in instanced)],
    )
    environment = pack_environment(scene, images, shading)
    packed = tuple(map(pack_geometry, geometries))
    return PackedScene(
        geometries=packed,
        placements=placements,
        parts=np.array(parts, _render.PART),
        materials=np.array(materials, _render.MATERIAL),
        images=tuple(images.images),
        lights=pack_lights(scene),
        environment=environment,
        outline=_outline(packed[0]) if flatten and shading else np.zeros(1, _render.OUTLINE),
        splats=pack_splats(scene, threads) if shading and scene.splats else None,
    )


def _outline(link: PackedGeometry) -> NDArray[np.void]:
    corners = link.triangles["vertices"].astype(np.float64)
    low, high = corners.min(axis=(0, 1)), corners.max(axis=(0, 1))
    normals = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])
    # Along each axis, a closed surface covers its shadow twice, and an open one at least once.
    shadows = (abs(normals).sum(axis=0) + abs(normals.sum(axis=0))) / 4
    faces = np.roll(high - low, 1) * np.roll(high - low, 2)
    fill = np.minimum(shadows, faces).sum() / max(faces.sum(), 1e-30)
    return np.array([((low + high) / 2, fill, (high - low) / 2, 0)], _render.OUTLINE)


def _instanced_groups(instances: Sequence[Instance]) -> list[list[int]]:
    """Instances of equal meshes that are too many to flatten, the largest meshes first."""
    by_meshes = defaultdict(list)
    for index, instance in enumerate(instances):
        by_meshes[tuple(mesh.digest for mesh in instance.meshes)].append(index)
    repeats = [(instances[g[0]].triangles, g) for g in by_meshes.values() if len(g) > 1]
    copied = sum(size * (len(group) - 1) for size, group in repeats)
    # Where most must stay instanced anyway, copies of the rest would only cost memory.
    allowed = MAX_COPIED_TRIANGLES // (1 if copied <= 8 * MAX_COPIED_TRIANGLES else 10)
    groups = []
    for size, group in sorted(repeats, reverse=True):
        if copied <= allowed:
            break
        # Rays go into object space, which a flattening or extreme scale would ruin.
        scales = np.linalg.svdvals([instances[index].transform[:3, :3] for index in group])
        most, least = scales[:, 0], scales[:, 2]
        sound = (least > 1e-5) & (most < 1e5) & (most < 1e3 * least)
        if sound.sum() > 1:
            groups.append(list(itertools.compress(group, sound)))
            copied -= size * (len(groups[-1]) - 1)
    return groups


def _pack_placements(
    transforms: Sequence[NDArray[np.float64]], geometries: Sequence[int], first_parts: Sequence[int]
) -> NDArray[np.void]:
    matrices = np.array(transforms)
    placements = np.zeros(len(matrices), _render.PLACEMENT)
    placements["linear"] = matrices[:, :3, :3]
    placements["inverse"] = np.linalg.inv(matrices[:, :3, :3])
    placements["offset"] = matrices[:, :3, 3]
    placements["geometry"] = geometries
    placements["first_part"] = first_parts
    placements["is_identity"] = (matrices == _IDENTITY).all(axis=(1, 2))
    return placements

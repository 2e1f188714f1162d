"""A default exposure for lights of any strength, from how much light reaches the surfaces."""

import dataclasses
import math

import numpy as np

from hyperray.core.poses import Floats
from hyperray.core.streams import random_stream
from hyperray.scene.bounds import placements_of
from hyperray.scene.light import Light
from hyperray.scene.scene import Scene

# Of all the light that lands, this share lands on surfaces no brighter than the key surface,
# which, if white, is shown at _KEY_LEVEL with the ambient light. Weighing by light, not by area,
# ignores a vast dark ground.
_KEY_SHARE = 0.75
_KEY_LEVEL = 0.7
_LEAST_DIRECT_LEVEL = 0.3
# A lamp's own shade and the ceiling above it, within this many metres, are allowed to glare.
_GLARE_RADIUS = 0.75
_SAMPLES = 16_384


def with_default_exposure(scene: Scene) -> Scene:
    if not scene.lights or not scene.triangles:
        return scene
    with np.errstate(all="ignore"):
        key = _key_irradiance(scene)
    if not 0 < key < math.inf:
        return scene
    level = max(_KEY_LEVEL - max(scene.ambient or [0.1]), _LEAST_DIRECT_LEVEL)
    # Three digits hide the rounding differences between machines from the scene's digest.
    exposure = float(f"{min(level * math.pi / key, 1e12):.3g}")
    return dataclasses.replace(scene, exposure=exposure)


def _key_irradiance(scene: Scene) -> float:
    points, normals, areas = surface_samples(scene)
    front, back = np.zeros((2, len(points)))
    glares = np.zeros(len(points), bool)
    for light in scene.lights:
        irradiance, distances = _irradiance(light, points, normals)
        front += irradiance.clip(min=0)
        back -= irradiance.clip(max=0)
        glares |= distances < _GLARE_RADIUS
    levels = np.nan_to_num(np.maximum(front, back), posinf=0)
    flux = np.nan_to_num(levels * areas)
    if areas[~glares & (flux > 0)].sum() > areas[glares].sum():
        flux[glares] = 0
    if not 0 < flux.sum() < math.inf:  # narrow beams that miss every sample: assume 2 m of throw
        return max(light.intensity * max(light.color) for light in scene.lights) / 4
    return float(np.quantile(levels, _KEY_SHARE, weights=flux, method="inverted_cdf"))


def _irradiance(light: Light, points: Floats, normals: Floats) -> tuple[Floats, Floats]:
    """Unshadowed irradiance, negative where it falls on the back; and distances to the light."""
    strength = light.intensity * max(light.color)
    axis = np.divide(light.direction, math.hypot(*light.direction))
    if light.kind == "directional":
        return -strength * (normals @ axis), np.full(len(points), np.inf)
    offsets = points - light.position
    distances = np.sqrt(np.einsum("ij,ij->i", offsets, offsets))
    irradiance = -strength * np.einsum("ij,ij->i", normals, offsets) / distances**3
    if light.cones:
        inner, outer = map(math.cos, light.cones)
        irradiance *= ((offsets @ axis / distances - outer) / max(inner - outer, 1e-6)).clip(0, 1)
    return irradiance, distances


def surface_samples(scene: Scene) -> tuple[Floats, Floats, Floats]:
    """Points on the surfaces, their unit normals, and the area that each stands for."""
    placements = placements_of(scene.instances)
    meshes = list(placements)
    matrices = np.array([matrix[:3] for mesh in meshes for matrix in placements[mesh]])
    owners = np.repeat(np.arange(len(meshes)), [len(placements[mesh]) for mesh in meshes])
    running_areas = [np.cumsum(_areas(mesh.vertices[mesh.faces])) for mesh in meshes]
    mesh_areas = np.array([areas[-1] for areas in running_areas])

    # Draw placements by an upper bound of their area; each sample's weight corrects for that.
    stretches = np.linalg.svd(matrices[..., :3], compute_uv=False)[:, :2].prod(axis=1)
    running = np.cumsum(mesh_areas[owners] * stretches)
    picks = np.searchsorted(running, (np.arange(_SAMPLES) + 0.5) / _SAMPLES * running[-1])
    stream = random_stream(0, "exposure")
    corners = np.empty((_SAMPLES, 3, 3))
    drawn, starts, counts = np.unique(owners[picks], return_index=True, return_counts=True)
    for index, start, count in zip(drawn, starts, counts, strict=True):
        faces = np.searchsorted(running_areas[index], stream.random(count) * mesh_areas[index])
        corners[start : start + count] = meshes[index].vertices[meshes[index].faces[faces]]

    placed = corners @ matrices[picks, :, :3].mT + matrices[picks, None, :, 3]
    points = np.einsum("nc,nci->ni", stream.dirichlet(np.ones(3), _SAMPLES), placed)
    normals = np.cross(placed[:, 1] - placed[:, 0], placed[:, 2] - placed[:, 0])
    areas = _areas(placed)
    weights = np.nan_to_num(areas / (_areas(corners) * stretches[picks]))
    return points, normals / (2 * areas[:, None]), weights


def _areas(corners: np.ndarray) -> Floats:
    edges = np.subtract(corners[:, 1:], corners[:, :1], dtype=np.float64)
    (ax, ay, az), (bx, by, bz) = edges.transpose(1, 2, 0)  # np.cross is slow on small meshes
    x, y, z = ay * bz - az * by, az * bx - ax * bz, ax * by - ay * bx
    return np.asarray(np.sqrt(x * x + y * y + z * z) / 2)

"""The shapes of drones and of tasks' objects."""

import dataclasses
import functools
import math

import numpy as np

from hyperray.core.files import PathLike
from hyperray.drone.airframes import Airframe
from hyperray.drone.model import drone_asset
from hyperray.envs.drones.now import length
from hyperray.scene.asset import Asset
from hyperray.scene.scene import Scene


def at_rest(asset: Asset) -> Scene:
    links = zip(asset.links, asset.link_transforms(asset.rest[None])[0], strict=True)
    parts = [
        dataclasses.replace(part, transform=matrix @ part.transform, class_id=0)
        for link, matrix in links
        for part in link.parts
    ]
    return Scene(parts)


def drone_model(airframe: Airframe, path: PathLike | None) -> tuple[Asset, float]:
    """With the radius about its origin that holds it, however far its propellers have turned."""
    return _bundled_model(airframe) if path is None else _bounded(drone_asset(airframe, path))


@functools.lru_cache(maxsize=16)
def _bundled_model(airframe: Airframe) -> tuple[Asset, float]:
    return _bounded(drone_asset(airframe))


def _bounded(asset: Asset) -> tuple[Asset, float]:
    angles = np.linspace(0, math.tau, 32, endpoint=False)[:, None] + asset.rest
    transforms, radius = asset.link_transforms(angles), 0.0
    for index, link in enumerate(asset.links):
        for part in link.parts:
            placed = transforms[:, index, :3] @ part.transform
            for mesh in part.meshes:
                points = mesh.vertices @ placed[..., :3].mT + placed[:, None, :, 3]
                radius = max(radius, float(length(points).max(initial=0)))
    return asset, radius

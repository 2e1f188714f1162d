"""The shapes of drones."""

import functools
import math

import numpy as np

from hyperray.drone.airframe_files import chosen_airframe
from hyperray.drone.airframes import Airframe
from hyperray.drone.model import drone_asset
from hyperray.drone.parameters import with_parameters
from hyperray.envs.drones.now import length
from hyperray.envs.drones.settings import Drone
from hyperray.scene.asset import Asset


def drone_model(drone: Drone) -> tuple[Asset, float]:
    """With the radius about its origin that holds it, however far its propellers have turned."""
    airframe = with_parameters(chosen_airframe(drone.airframe), drone.parameters or {}, 1)
    if drone.model is None:
        return _bundled_model(airframe)
    return _bounded(drone_asset(airframe, drone.model))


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

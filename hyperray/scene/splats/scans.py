"""What a scene's splats need once they are placed: cropping, and a proxy."""

import dataclasses
import functools

import numpy as np

from hyperray.core.checks import parsed_numbers
from hyperray.core.errors import InputError
from hyperray.core.poses import Floats
from hyperray.scene.mesh import Instance
from hyperray.scene.scene import Scene
from hyperray.scene.splats.proxy import proxy_of
from hyperray.scene.splats.record import main_box


def checked_crop(crop: object) -> Floats | None:
    if crop is None:
        return None
    corners = np.array(parsed_numbers("crop", crop))
    if len(corners) != 6 or not (corners[:3] < corners[3:]).all():
        raise InputError(
            f"crop must be six numbers, the lowest x, y and z and then the highest, not {crop!r}"
        )
    return corners.reshape(2, 3)


def scan_box(scene: Scene) -> Floats:
    """Where its first scan mostly lies, which needs no proxy."""
    splats, transform = next((it.splats, it.transform) for it in scene.instances if it.splats)
    return np.sort(main_box(splats.positions) @ transform[:3, :3].T + transform[:3, 3], axis=0)


def cropped(scene: Scene, box: Floats) -> Scene:
    """Without the splats whose centres lie outside the box."""
    if not scene.splats:
        raise InputError("crop is for splats and point clouds, and it has none")

    def crop(item: Instance) -> Instance:
        if item.splats is None:
            return item
        points = item.splats.positions @ item.transform[:3, :3].T + item.transform[:3, 3]
        inside = ((points >= box[0]) & (points <= box[1])).all(axis=1)
        return dataclasses.replace(item, splats=item.splats.only(inside) if inside.any() else None)

    left = dataclasses.replace(scene, instances=list(map(crop, scene.instances)))
    if not left.splats:
        raise InputError("the crop box holds none of its splats; `hyperray info` gives its bounds")
    outside = {"splats outside the crop box": scene.splats - left.splats}
    return dataclasses.replace(left, skipped={**scene.skipped, **outside})


def with_proxies(scene: Scene) -> Scene:
    shared = functools.cache(proxy_of)
    instances = [
        item if item.splats is None else dataclasses.replace(item, meshes=shared(item.splats))
        for item in scene.instances
    ]
    return dataclasses.replace(scene, instances=instances)

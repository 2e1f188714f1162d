"""Clearance, whose gradient is the direction away from the nearest surface."""

import math

from numpy.typing import ArrayLike
from torch import Tensor
from torch.utils.dlpack import from_dlpack

from hyperray.render.objects import Objects
from hyperray.render.renderer import Renderer
from hyperray.render.worlds import WorldArguments
from hyperray.scene.fields import of_type


def clearance(
    renderer: Renderer,
    points: Tensor,
    *,
    max_distance: ArrayLike = math.inf,
    world: ArrayLike | None = None,
    scene_index: ArrayLike | None = None,
    objects: Objects | None = None,
) -> Tensor:
    """`Renderer.clearance` with a gradient, which is 0 where the distance is `max_distance`.

    Args:
        renderer: The `Renderer` that holds the scenes.
        points: (..., 3) points in metres.
        max_distance: How far to look, in metres.
        world: Each point's world. By default the first axis is the world.
        scene_index: (W,) indices of each world's scene; by default 0.
        objects: Each world's moving objects.
    """
    places = of_type("points", points, Tensor).detach().cpu().numpy()
    worlds = WorldArguments(world, scene_index, objects)
    probe = of_type("renderer", renderer, Renderer)._probe_for(worlds, places)
    found = probe.nearest(places, max_distance, worlds)
    distances, away = (from_dlpack(found[name]).to(points) for name in ("range", "normal"))
    return distances + ((points - points.detach()) * away).sum(-1)

"""The best views of a scene: where the viewer starts, and what a notebook shows."""

import numpy as np

from hyperray.camera.camera import Camera
from hyperray.core.errors import InputError
from hyperray.core.poses import Floats, look_at
from hyperray.planning.viewpoints import scenic_poses
from hyperray.render.notebook import figure
from hyperray.render.pictures import distance_limits, tile
from hyperray.render.renderer import Renderer
from hyperray.scene.scene import Scene
from hyperray.scene.sky import with_sky

_CANDIDATES = 48
_WORTH_AGAIN = 0.1
_GLANCE = Camera(48, 27, 90)


def scene_facts(scene: Scene) -> dict[str, str]:
    """Those that the served page and the exported one both list."""
    facts = {"Objects": f"{len(scene.instances):,}", "Triangles": f"{scene._drawn.triangles:,}"}
    return facts | ({"Splats": f"{scene.splats:,}"} if scene.splats else {})


def best_views(renderer: Renderer, scene: Scene, count: int) -> Floats:
    """Poses that see many objects and have nothing close in front, the best first.

    An object counts for less each time that an earlier pose has shown it.
    """
    try:
        poses = scenic_poses(scene, _CANDIDATES, 0)
    except InputError:  # the scene has no free space
        centre, size = scene.bounds.mean(axis=0), np.ptp(scene.bounds, axis=0).max() or 1
        return look_at(centre + size * np.array([[-1.2, -0.6, 0.6]]), centre)
    frames = renderer.render(_GLANCE, poses, outputs=("instance", "range"))
    ids, ranges = map(np.asarray, frames.values())
    objects, numbers = np.unique(ids, return_inverse=True)
    sizes = np.sqrt([np.bincount(seen.ravel(), minlength=len(objects)) for seen in numbers])
    hits = (each[np.isfinite(each)] for each in ranges)
    room = np.sqrt([np.quantile(each, 0.1) if each.size else 0 for each in hits])
    worth, left, chosen = np.ones(len(objects)), list(range(len(poses))), []
    for _ in range(min(count, len(poses))):
        chosen.append(left.pop((room * (sizes @ worth))[left].argmax()))
        worth[sizes[chosen[-1]] > 0] *= _WORTH_AGAIN
    return poses[chosen]


def flight_scale(renderer: Renderer, viewpoints: Floats) -> tuple[tuple[float, float], float]:
    """Limits that give a colour one distance throughout a flight, and a speed that suits them."""
    seen = renderer.render(_GLANCE, viewpoints, outputs="range")
    near, far = distance_limits(np.asarray(seen["range"]))
    limits = min(near, far / 20), far * 1.25
    return limits, float(f"{limits[1] / 6:.2g}")


def scene_html(scene: Scene) -> str:
    with Renderer(with_sky(scene), "cpu") as renderer:
        poses = best_views(renderer, scene, 3)
        frames = renderer.render(Camera(320, 200), poses, quality="high", antialias=2)
    return figure(tile(frames["rgb"], len(poses), gutter=4), repr(scene))

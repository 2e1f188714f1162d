"""Objects rendered alone, to find all of each that a camera would see if nothing hid it."""

import functools
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from hyperray.camera.camera import Camera
from hyperray.camera.rig import RigCamera
from hyperray.core.errors import InputError
from hyperray.core.poses import Floats
from hyperray.datasets.samples import describe_camera, described_camera
from hyperray.planning.surroundings import Flags
from hyperray.render.objects import Objects
from hyperray.render.renderer import Renderer
from hyperray.scene.mesh import NO_HIT

_PIXELS_AT_ONCE = 2**22


class Silhouette(NamedTuple):
    area: int
    box: list[int]  # x, y, width and height, which may lie beyond the image
    mask: Flags  # of the image alone


def silhouettes(
    renderer: Renderer, camera: Camera, eyes: Floats, objects: dict[str, np.ndarray], is_cut: Flags
) -> list[Silhouette]:
    """One object for each eye. Those that may be cut off get an image's room on every side."""
    found: dict[int, Silhouette] = {}
    for canvas, rows in ((camera, ~is_cut), (_widened(camera), is_cut)):
        left, top = (canvas.width - camera.width) // 2, (canvas.height - camera.height) // 2
        for row, ids in _rendered(renderer, canvas, eyes, objects, np.flatnonzero(rows)):
            mask = ids != NO_HIT
            ys = np.flatnonzero(mask.any(axis=1)).tolist() or [top, top - 1]
            band = mask[ys[0] : ys[-1] + 1]
            xs = np.flatnonzero(band.any(axis=0)).tolist() or [left, left - 1]
            box = [xs[0] - left, ys[0] - top, xs[-1] + 1 - xs[0], ys[-1] + 1 - ys[0]]
            inside = mask[top : top + camera.height, left : left + camera.width]
            found[row] = Silhouette(int(np.count_nonzero(band)), box, inside.copy())
    return [found[row] for row in range(len(eyes))]


def _rendered(
    renderer: Renderer,
    camera: Camera,
    eyes: Floats,
    objects: dict[str, np.ndarray],
    rows: np.ndarray,
) -> Iterator[tuple[int, np.ndarray]]:
    step = max(1, _PIXELS_AT_ONCE // (camera.width * camera.height))
    for part in (rows[start : start + step] for start in range(0, len(rows), step)):
        alone = Objects(**{name: values[part] for name, values in objects.items()})
        frames = renderer.render(camera, eyes[part], objects=alone, outputs="instance")
        yield from zip(part.tolist(), frames["instance"], strict=True)


@functools.lru_cache(maxsize=16)
def _widened(camera: Camera) -> Camera:
    if camera.model in ("lidar", "equirectangular"):
        return camera
    entry, K = describe_camera(RigCamera(camera)), camera.K.copy()
    K[:2, 2] += camera.width, camera.height
    try:
        return described_camera(
            entry | {"width": 3 * camera.width, "height": 3 * camera.height, "K": K}
        )
    except InputError:  # it is past the limit of size, or its distortion does not reach so far
        return camera

"""A video of many cameras that turn about the vertical, each with its true and predicted angle."""

from collections.abc import Callable, Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from hyperray.camera.camera import Camera
from hyperray.core.checks import positive_number, real_number, whole_number
from hyperray.core.files import PathLike
from hyperray.core.poses import Floats, look_at
from hyperray.core.streams import random_stream
from hyperray.core.video import video_writer
from hyperray.planning.free_space import sample_free_space
from hyperray.render.pictures import tile
from hyperray.render.renderer import Renderer
from hyperray.scene.scene import Scene
from hyperray.yaw.labels import degrees_of_label
from hyperray.yaw.predictor import YawPredictor

MAX_GRID = 16
GREEN, RED = (0, 255, 0), (255, 0, 0)

_FPS = 30
_MARKER_WIDTH, _MARKER_HEIGHT = 5, 3


def write_sweep(
    scenes: Sequence[Scene],
    model: YawPredictor,
    path: PathLike,
    *,
    grid: int,
    frames: int,
    fov: float,
    max_angle: float,
    seed: int = 0,
    backend: str = "auto",
    gpu: int | None = None,
    threads: int | None = None,
    track: Callable[[range], Iterable[int]] = iter,
) -> Floats:
    """The scenes are dealt to the tiles in turn. Returns (frames, tiles) errors in degrees."""
    tiles, reach = (
        whole_number("grid", grid, 1, MAX_GRID) ** 2,
        positive_number("max_angle", max_angle, 90),
    )
    angles = np.linspace(-reach, reach, whole_number("frames", frames, 2, 100_000))
    camera = Camera(model.size, model.size, real_number("fov", fov, 1, 120))
    rounds, dealt = np.divmod(np.arange(tiles), len(scenes))
    points = np.stack(
        [sample_free_space(scene, int(rounds[-1]) + 1, seed=seed) for scene in scenes]
    )
    positions = points[dealt, rounds]
    headings = random_stream(seed, "yaw sweep").uniform(0, 360, tiles)
    errors = np.empty((frames, tiles))
    with (
        video_writer(path, grid * model.size, grid * model.size, _FPS) as write,
        Renderer(list(scenes), backend, device=gpu, threads=threads) as renderer,
    ):

        def views(rightward: float) -> NDArray[np.uint8]:
            heading = np.radians(headings - rightward)
            ahead = np.column_stack([np.cos(heading), np.sin(heading), np.zeros(tiles)])
            poses = look_at(positions, positions + ahead)
            return np.array(renderer.render(camera, poses, scene_index=dealt, antialias=2)["rgb"])

        reference = views(0)
        for frame in track(range(frames)):
            images = views(angles[frame])
            predicted = degrees_of_label(model(reference, images, fov), fov)[:, 0]
            errors[frame] = predicted - angles[frame]
            _mark(images, 0, np.full(tiles, angles[frame] / reach), GREEN)
            _mark(images, _MARKER_HEIGHT, predicted / reach, RED)
            write(tile(images, grid, gutter=0)[None])
    return errors


def _mark(images: NDArray[np.uint8], top: int, places: Floats, color: tuple[int, int, int]) -> None:
    """Places run from −1 at a tile's left edge to 1 at its right."""
    lefts = np.rint((places.clip(-1, 1) + 1) / 2 * (images.shape[2] - _MARKER_WIDTH)).astype(int)
    columns = lefts[:, None] + np.arange(_MARKER_WIDTH)
    images[np.arange(len(images))[:, None], top : top + _MARKER_HEIGHT, columns] = color

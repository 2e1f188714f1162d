"""A take is one camera's run of frames. Several make the panels of a video or a contact sheet."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, cast

import numpy as np

from hyperray.camera.camera import Camera
from hyperray.camera.rig import RigCamera, batches
from hyperray.core.poses import Floats
from hyperray.render.denoising import Guides, Images
from hyperray.render.objects import Objects
from hyperray.render.outputs import COLOR_OUTPUTS, Frames, output_arrays
from hyperray.render.pictures import Pixels, colorize, distance_limits, radiance_limits
from hyperray.render.renderer import Renderer, RenderOptions
from hyperray.render.stabilizing import Stabilizer

Effect = Callable[[Frames, slice], Frames]

_PREVIEW_FRAMES = 32
_PREVIEW_WIDTH = 48


@dataclass(frozen=True)
class Take:
    """`poses` and `previous` are the camera's. `objects` and `effect` get the frames' rows."""

    sensor: RigCamera
    poses: Floats
    previous: Floats
    objects: Callable[[slice], Objects] | None = None
    effect: Effect | None = None

    def render(
        self, renderer: Renderer, rows: slice, stabilizer: Stabilizer | None = None, **options: Any
    ) -> Frames:
        """With a `stabilizer` of its own, and rows in order, denoised frames do not flicker."""
        camera, poses, names = self.sensor.camera, self.poses[rows], self.sensor.outputs
        options |= {"previous": self.previous[rows], "outputs": names}
        options["shutter"] = self.sensor.shutter
        options["objects"] = self.objects(rows) if self.objects else None
        is_denoised = options.get("denoise") and not COLOR_OUTPUTS.isdisjoint(names)
        if stabilizer and is_denoised and camera.model != "lidar":  # which has no flow
            rendered = _stabilized(renderer, camera, poses, options, stabilizer)
        else:
            rendered = renderer.render(camera, poses, **options)
        frames = {name: np.asarray(rendered[name]) for name in names}
        return self.effect(frames, rows) if self.effect else frames


def _stabilized(
    renderer: Renderer,
    camera: Camera,
    poses: Floats,
    options: dict[str, Any],
    stabilizer: Stabilizer,
) -> Frames:
    motion = output_arrays(("flow", "flow_status"), (len(poses), camera.height, camera.width))

    def filter(noisy: Images, guides: Guides) -> Images:
        return stabilizer(noisy, renderer._denoised(noisy, guides), guides, *motion.values())

    options = options | {"outputs": (*options["outputs"], *motion), "out": motion}
    return renderer._render_filtered(camera, poses, cast("RenderOptions", options), filter)


def one_before(rows: Floats) -> Floats:
    """Each row's predecessor. The first has none, so it shows no motion."""
    return np.concatenate([rows[:1], rows[:-1]])


class Panels:
    """A grid with a cell for each output of each camera. Smaller images are centred in theirs."""

    def __init__(self, sensors: Sequence[RigCamera]) -> None:
        self.count = sum(len(sensor.outputs) for sensor in sensors)
        self._cell = max(s.camera.height for s in sensors), max(s.camera.width for s in sensors)
        self._columns = self.count if self.count <= 3 else math.ceil(self.count / 2)
        if self.count > 3 and 1 < len(sensors) < self.count:
            self._columns = len(sensors[0].outputs)  # a row for each camera
        self.width = self._columns * self._cell[1]
        self.height = math.ceil(self.count / self._columns) * self._cell[0]

    def join(self, pictures: Sequence[Pixels]) -> Pixels:
        """One (N, H, W, 3) batch for each cell, to one batch."""
        joined = np.zeros((len(pictures[0]), self.height, self.width, 3), np.uint8)
        for index, batch in enumerate(pictures):
            (row, column), (height, width) = divmod(index, self._columns), batch.shape[1:3]
            top = row * self._cell[0] + (self._cell[0] - height) // 2
            left = column * self._cell[1] + (self._cell[1] - width) // 2
            joined[:, top : top + height, left : left + width] = batch
        return joined


def film(renderer: Renderer, takes: Sequence[Take], **options: Any) -> Iterator[Pixels]:
    """Batches of a video's frames, laid out by `Panels`."""
    panels = Panels([take.sensor for take in takes])
    limits = _colour_limits(renderer, takes[0], options)
    stabilizers = [Stabilizer() for _ in takes]
    work = panels.width * panels.height // panels.count * options.get("samples", 1)
    for rows in batches(len(takes[0].poses), work):
        outputs = [
            item
            for take, stabilizer in zip(takes, stabilizers, strict=True)
            for item in take.render(renderer, rows, stabilizer, **options).items()
        ]
        yield panels.join([colorize(name, array, limits.get(name)) for name, array in outputs])


def _colour_limits(
    renderer: Renderer, take: Take, options: Mapping[str, Any]
) -> Mapping[str, tuple[float, float]]:
    """One colour scale for the whole take, or distances, flow and radiance would flicker."""
    camera, rows = take.sensor.camera, slice(None, None, 1 + len(take.poses) // _PREVIEW_FRAMES)
    small = camera
    if camera.model != "lidar" and camera.width > _PREVIEW_WIDTH:
        small = camera.resized(
            _PREVIEW_WIDTH, math.ceil(_PREVIEW_WIDTH * camera.height / camera.width)
        )
    flows = any(name.startswith("flow") for name in take.sensor.outputs)
    names = ("depth", "range", "flow") if flows else ("depth", "range")
    seen = renderer.render(small, take.poses[rows], previous=take.previous[rows], outputs=names)
    limits = {name: distance_limits(np.asarray(seen[name])) for name in names[:2]}
    if flows:
        speeds = np.linalg.norm(np.asarray(seen["flow"]), axis=-1) * camera.width / small.width
        limits["flow"] = limits["flow_forward"] = 0.0, max(float(np.quantile(speeds, 0.9)), 0.1)
    if "radiance" in take.sensor.outputs:
        lit = renderer.render(small, take.poses[rows], outputs="radiance", **options)
        limits["radiance"] = radiance_limits(np.asarray(lit["radiance"]))
    return limits

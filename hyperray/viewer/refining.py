"""`photo` in the viewer: coarse while the camera moves, and in passes that add up at rest."""

import math
import time
from dataclasses import dataclass

import numpy as np

from hyperray.camera.camera import Camera
from hyperray.core.poses import Floats
from hyperray.render.denoising import GUIDE_SAMPLES, Guides, Images
from hyperray.render.pictures import Pixels
from hyperray.render.renderer import Renderer, RenderOptions
from hyperray.render.response import Response

_MOVING_SECONDS, _PASS_SECONDS = 0.05, 0.25
_MOST_SHRINKING = 6
_FIRST_DENOISED = 4  # samples


class Pace:
    """How much the renderer can trace before the page must be answered."""

    def __init__(self) -> None:
        self._paths_per_second = 1e6

    def note(self, paths: int, began: float) -> None:
        rate = paths / max(time.perf_counter() - began, 1e-6)
        self._paths_per_second = math.sqrt(self._paths_per_second * rate)

    def moving_size(self, width: int, height: int) -> tuple[int, int]:
        shrink = math.sqrt(width * height / (_MOVING_SECONDS * self._paths_per_second))
        step = min(math.ceil(shrink), _MOST_SHRINKING)
        return math.ceil(width / step), math.ceil(height / step)

    def samples_in_a_pass(self, camera: Camera) -> int:
        return max(1, int(_PASS_SECONDS * self._paths_per_second / (camera.width * camera.height)))


@dataclass
class _Denoised:
    radiance: Images
    samples: int


class Refinement:
    """The mean of one view's passes, each of which has a seed of its own."""

    def __init__(self, renderer: Renderer, camera: Camera, pose: Floats, bounces: int) -> None:
        self._renderer, self.camera, self.pose, self._bounces = renderer, camera, pose, bounces
        self.samples = self._guide_samples = 0
        shape = 1, camera.height, camera.width
        self._radiance, albedo, normal = np.zeros((3, *shape, 3), np.float32)
        self._guides = Guides(albedo, normal, np.ones(shape, bool))
        self._denoised: _Denoised | None = None

    def add(self, samples: int) -> None:
        options = self._options(samples, self.samples)
        frames = self._renderer.render(self.camera, self.pose, **options)
        self.samples += samples
        self._radiance += (np.asarray(frames["radiance"]) - self._radiance) * samples / self.samples

    @property
    def is_guided(self) -> bool:
        return self._guide_samples >= GUIDE_SAMPLES

    def add_guides(self, samples: int) -> None:
        """They come in passes too, since the camera cannot move during one."""
        options = self._options(samples, self._guide_samples)
        more = self._renderer._guides(self.camera, self.pose, options)
        self._guide_samples += samples
        for mean, latest in zip(self._guides[:2], more[:2], strict=True):
            mean += (latest - mean) * samples / self._guide_samples
        self._guides.is_empty[~more.is_empty] = False

    def _options(self, samples: int, seed: int) -> RenderOptions:
        paths: RenderOptions = {"samples": samples, "bounces": self._bounces, "seed": seed}
        return paths | {"quality": "photo", "outputs": "radiance"}

    def picture(self, response: Response, denoise: bool, is_last: bool) -> Pixels:
        """Denoising takes as long as several passes, so it waits for the samples to double."""
        due = 2 * self._denoised.samples if self._denoised else _FIRST_DENOISED
        if denoise and (is_last or self.samples >= due):
            clean = self._renderer._denoised(self._radiance, self._guides)
            self._denoised = _Denoised(clean, self.samples)
        radiance = self._denoised.radiance if denoise and self._denoised else self._radiance
        slots = np.zeros(1, np.uint32)
        (pixels,) = self._renderer._lit.develop(radiance, self.pose[None, :3], slots, response)
        return np.asarray(pixels)

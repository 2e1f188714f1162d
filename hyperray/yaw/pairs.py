"""Pairs of images from one point, with the rotation between them: how they are drawn and rendered.

A batch is a pure function of its source, seed and number, so a resumed run sees the same pairs.
"""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Annotated, Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from hyperray.camera.axes import poses_of
from hyperray.camera.camera import Camera
from hyperray.core.checks import real_array, real_number, whole_number
from hyperray.core.errors import InputError
from hyperray.core.memory import require_memory
from hyperray.core.poses import Floats
from hyperray.core.settings import Checked, real, whole
from hyperray.core.streams import random_stream
from hyperray.planning.free_space import sample_free_space
from hyperray.render.light_options import light_options
from hyperray.render.renderer import Renderer
from hyperray.scene.listing import Sources, list_scenes
from hyperray.scene.outdoors import DomeLike, SunLike, checked_dome, checked_sun, under_sky
from hyperray.scene.scene import Scene
from hyperray.scene.sources import load_scene
from hyperray.yaw.augmentation import Augmentation, Images, augmented
from hyperray.yaw.labels import label_of_rotation, rotation_of_angles

_POINTS_PER_SCENE = 1024
# Its columns are right, up and forward on the body's axes.
_BODY_AXES = np.array([[0.0, 0, 1], [-1, 0, 0], [0, 1, 0]])

Track = Callable[[list[str | Scene]], Iterable[str | Scene]]
# Every A and then every B, the labels, and the fields of view.
Drawn = tuple[Images, NDArray[np.float32], NDArray[np.float32]]


class Pairs(NamedTuple):
    a: Images  # (N, S, S, 3) uint8
    b: Images
    labels: NDArray[np.float32]  # (N, 3): px, py and roll
    fov: NDArray[np.float32]  # (N,) degrees
    scene: NDArray[np.int64]  # (N,) indices into the source's `names`


@dataclass(frozen=True)
class Sampling(Checked):
    """How pairs are drawn. The defaults are the baseline recipe.

    Args:
        size: The side of the square images, in pixels.
        fov: The least and the greatest field of view, in degrees.
        max_angle: The most yaw, pitch and roll, in degrees. Half the field of view also bounds the
            first two.
        augmentation: Random changes to the images.
    """

    size: Annotated[int, whole(8, 2048)] = 64
    fov: tuple[float, float] = (math.degrees(0.3), math.degrees(1.2))
    max_angle: Annotated[float, real(0, 45)] = 30.0
    augmentation: Augmentation = field(default_factory=Augmentation)

    def __post_init__(self) -> None:
        super().__post_init__()
        least, greatest = real_array("fov", self.fov, (2,), np.float64)
        real_number("the greatest fov", greatest, real_number("fov", least, 1, 120), 120)


class Views(NamedTuple):
    """Where every A looks, and then every B."""

    scene: NDArray[np.int64]  # (2N,)
    rotations: Floats  # (2N, 3, 3), from (right, up, forward) to the world
    fov: Floats  # (2N,)


class PairSource:
    """Numbered batches of pairs from named scenes. Use it in a `with` block, or call `close`."""

    def __init__(
        self, names: list[str], sampling: Sampling | None, seed: int, scenes_per_batch: int = 8
    ) -> None:
        self.names, self.sampling = names, sampling or Sampling()
        self.seed = whole_number("seed", seed, 0)
        self._mixed = min(whole_number("scenes_per_batch", scenes_per_batch, 1), len(names))

    def batch(self, number: int, count: int, scene: int | None = None) -> Pairs:
        """A batch of pairs, which depends only on the source, its seed and these arguments.

        Args:
            number: The batch's number.
            count: The number of pairs, N.
            scene: The index of the one scene to use. By default the pairs are split evenly over
                some distinct random scenes.

        Returns:
            (N, size, size, 3) uint8 images `a` and `b`, (N, 3) labels, (N,) fields of view in
            degrees, and (N,) indices of the scenes.
        """
        whole_number("count", count, 1)
        require_memory(128 * count * self.sampling.size**2, f"a batch of {count:,} pairs")
        if scene is None:
            stream = random_stream(self.seed, "yaw pairs", number)
            chosen = stream.choice(len(self.names), self._mixed, replace=False)
        else:
            chosen = np.array([whole_number("scene", scene, 0, len(self.names) - 1)])
            stream = random_stream(self.seed, "yaw pairs", number, scene)
        scenes = chosen[np.arange(count) * len(chosen) // count]
        images, labels, fov = self._draw(scenes, stream)
        images = augmented(images, self.sampling.augmentation, stream)
        return Pairs(images[:count], images[count:], labels, fov, scenes)

    def _draw(self, scenes: NDArray[np.int64], stream: np.random.Generator) -> Drawn:
        fov = stream.uniform(*self.sampling.fov, len(scenes)).astype(np.float32)
        a, b = _orientations(fov, self.sampling.max_angle, stream)
        views = Views(np.tile(scenes, 2), np.concatenate([a, b]), np.tile(fov, 2).astype(float))
        return self._images(views, stream), label_of_rotation(a.mT @ b, fov).astype(np.float32), fov

    def _images(self, views: Views, stream: np.random.Generator) -> Images:
        raise NotImplementedError

    def close(self) -> None:
        """Free what the source holds."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


class ScenePairs(PairSource):
    """Pairs rendered afresh at points of free space.

    Args:
        scenes: A collection, as for `list_scenes`, or a list of `Scene`s.
        sampling: How pairs are drawn; by default `Sampling()`.
        seed: With a batch's number, it fixes that batch.
        scenes_per_batch: How many scenes a batch draws on.
        quality: As for `Renderer.render`.
        backend: The renderer's back end.
        gpu: The GPU's number.
        threads: The number of CPU threads; by default all cores.
        tensors: Whether images from `cuda` and `optix` are PyTorch tensors that never leave the
            GPU.
        track: Wraps the list of names while the scenes load, for a progress bar.
        dome: The sky of every scene, as for `load_scene`.
        sun: Its sun's (azimuth, elevation) in degrees.
        **light: `samples`, `bounces`, `denoise` and `response`, as for `Renderer.render`.
    """

    def __init__(
        self,
        scenes: Sources | list[Scene],
        sampling: Sampling | None = None,
        *,
        seed: int = 0,
        scenes_per_batch: int = 8,
        quality: str = "medium",
        backend: str = "auto",
        gpu: int | None = None,
        threads: int | None = None,
        tensors: bool = False,
        track: Track = iter,
        dome: DomeLike | None = None,
        sun: SunLike | None = None,
        **light: Any,
    ) -> None:
        listed = scenes if isinstance(scenes, list) else [scenes]
        if not listed:
            raise InputError("pairs need at least one scene")
        items: list[str | Scene] = []
        for item in listed:
            items += [item] if isinstance(item, Scene) else list_scenes(item)
        names = [item.name if isinstance(item, Scene) else item for item in items]
        super().__init__(names, sampling, seed, scenes_per_batch)
        self._quality, self._tensors = quality, tensors
        self._light, sky = light_options(quality, light), (checked_dome(dome), checked_sun(sun))
        loaded, points = [], []
        for item in track(items):
            scene = item if isinstance(item, Scene) else load_scene(item)
            loaded.append(under_sky(scene, *sky) if any(sky) else scene)
            points.append(sample_free_space(loaded[-1], _POINTS_PER_SCENE))
        self._points = np.stack(points).astype(np.float64)
        self._renderer = Renderer(loaded, backend, device=gpu, threads=threads)

    def _images(self, views: Views, stream: np.random.Generator) -> Images:
        count, changes = len(views.scene) // 2, self.sampling.augmentation
        first = self._points[views.scene[:count], stream.integers(_POINTS_PER_SCENE, size=count)]
        positions = np.concatenate([first, first + _shifts(count, changes.translation, stream)])
        poses = poses_of(np.dstack([views.rotations @ _BODY_AXES.T, positions]))
        frames = self._renderer.render(
            Camera(self.sampling.size, self.sampling.size),
            poses,
            fov=views.fov,
            scene_index=views.scene,
            quality=self._quality,
            antialias=changes.antialias,
            # Two views from one place would share their noise, which then shows no rotation.
            seed=stream.integers(2**32, size=len(poses)) if self._quality == "photo" else 0,
            **self._light,
        )
        if self._tensors and not isinstance(frames["rgb"], np.ndarray):
            import torch

            return torch.from_dlpack(frames["rgb"])
        return np.asarray(frames["rgb"])

    def close(self) -> None:
        """Free the renderer."""
        self._renderer.close()


def _orientations(
    fov: NDArray[np.float32], max_angle: float, stream: np.random.Generator
) -> tuple[Floats, Floats]:
    """A level camera and a turned one, in either order."""
    count, reach = len(fov), np.minimum(max_angle, fov / 2)
    headings = stream.uniform(0, 360, (count, 1)) * (1, 0, 0)
    level = _BODY_AXES @ rotation_of_angles(headings)
    limits = np.column_stack([reach, reach, np.full(count, max_angle)])
    turned = level @ rotation_of_angles(stream.uniform(-limits, limits))
    swapped = stream.random((count, 1, 1)) < 0.5
    return np.where(swapped, turned, level), np.where(swapped, level, turned)


def _shifts(count: int, reach: float, stream: np.random.Generator) -> Floats:
    directions = stream.normal(size=(count, 3))
    lengths = reach * stream.random((count, 1)) * (stream.random((count, 1)) < 0.5)
    return np.asarray(directions / np.linalg.norm(directions, axis=1, keepdims=True) * lengths)

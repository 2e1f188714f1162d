"""The Renderer: scenes on a device, and a pure function from cameras to frames."""

import math
import types
from collections.abc import Iterable, Mapping
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from hyperray.camera.camera import FOV_RANGE, Camera
from hyperray.core.checks import index_array, one_of, real_array, whole_number
from hyperray.core.errors import InputError
from hyperray.core.poses import checked_poses
from hyperray.core.threads import thread_count
from hyperray.render.backends.dlpack import device_poses, on_device, on_host
from hyperray.render.backends.protocol import Launch, Targets, Worlds
from hyperray.render.backends.registry import open_backend
from hyperray.render.outputs import (
    MAX_ANTIALIAS,
    QUALITIES,
    Frames,
    checked_outputs,
    output_targets,
)
from hyperray.render.packing.scene import pack_scene
from hyperray.render.pending import PendingFrames
from hyperray.render.pool import ScenePool, as_scenes, one_or_each
from hyperray.render.probe import Probe
from hyperray.scene.fields import of_type
from hyperray.scene.scene import Scene

_MAX_WORLDS = 2**24


class Renderer:
    """Holds one scene or several on a device. Use it in a `with` block, or call `close`.

    A back end that is asked for by name runs or raises. `threads` defaults to all cores.
    """

    def __init__(
        self, scenes: Scene | Iterable[Scene], backend: str = "auto", *, threads: int | None = None
    ) -> None:
        self._threads = thread_count(threads)
        self._pool = ScenePool()
        self._probe: Probe | None = None
        self._backend_name, self._backend = open_backend(backend, self._threads)
        self._closed = False
        try:
            for scene in as_scenes(scenes):
                self.add_scene(scene)
        except BaseException:
            self.close()
            raise

    @property
    def backend(self) -> str:
        """The name of the back end in use; never "auto"."""
        return self._backend_name

    @property
    def device(self) -> str:
        """What the back end runs on, for people to read."""
        return self._backend.device

    @property
    def scenes(self) -> Mapping[int, Scene]:
        """The pool, by scene index."""
        return types.MappingProxyType(self._pool.scenes)

    def add_scene(self, scene: Scene) -> int:
        """Put a scene at the lowest vacant index, and return that index."""
        self._require_open()
        index = self._pool.place_for(scene)
        self._backend.set_scene(index, pack_scene(scene, self._threads))
        self._pool.add(index, scene)
        if self._probe:
            self._probe.refresh(index)
        return index

    def remove_scene(self, index: int) -> None:
        """Free one scene. The others keep their indices."""
        self._require_open()
        self._pool.remove(index)
        self._backend.set_scene(index, None)
        if self._probe:
            self._probe.refresh(index)

    def render(
        self,
        camera: Camera,
        poses: ArrayLike,
        *,
        outputs: str | Iterable[str] | None = None,
        quality: str = "medium",
        antialias: int = 1,
        fov: ArrayLike | None = None,
        world: ArrayLike | None = None,
        scene_index: ArrayLike | None = None,
        out: Mapping[str, NDArray[Any]] | None = None,
    ) -> Frames:
        """One (N, H, W[, 3]) array per output, for (N, 7) poses. One pose (7,) is a batch of one.

        outputs: by default the keys of `out`, or else "rgb".
        antialias: `rgb` averages this many samples along each side of a pixel, 1 to 4.
        fov: per camera, in degrees, in place of the camera's own.
        world: per camera; by default each camera is a world of its own.
        scene_index: per world; by default 0.
        out: arrays to fill and return in place of new ones, such as an earlier call's result.

        On cuda and optix, `poses` and `out` may be device arrays, and new arrays are.
        """
        self._require_open()
        launch = self._launch(camera, poses, quality, antialias, fov, world, scene_index)
        frames, targets = self._outputs(launch, outputs, out)
        self._backend.render(launch, targets)
        return frames

    def submit(
        self,
        camera: Camera,
        poses: ArrayLike,
        *,
        outputs: str | Iterable[str] | None = None,
        quality: str = "medium",
        antialias: int = 1,
        fov: ArrayLike | None = None,
        world: ArrayLike | None = None,
        scene_index: ArrayLike | None = None,
        out: Mapping[str, NDArray[Any]] | None = None,
    ) -> PendingFrames:
        """Start a `render` and return; the result's `wait` gives the frames.

        Renders run in the order submitted. Arguments in host memory, but for `out`, may be changed
        at once.
        """
        self._require_open()
        launch = self._launch(camera, poses, quality, antialias, fov, world, scene_index)
        frames, targets = self._outputs(launch, outputs, out)
        return PendingFrames(frames, self._backend.submit(launch, targets))

    def _outputs(
        self,
        launch: Launch,
        outputs: str | Iterable[str] | None,
        out: Mapping[str, NDArray[Any]] | None,
    ) -> tuple[Frames, Targets]:
        if out is not None and not isinstance(out, Mapping):
            raise InputError(f"out must map output names to arrays, not be {type(out).__name__}")
        names = checked_outputs((out or "rgb") if outputs is None else outputs)
        shape = (len(launch.poses), launch.camera.height, launch.camera.width)
        return output_targets(names, shape, out, self._backend.device_arrays)

    def _launch(
        self,
        camera: Camera,
        poses: ArrayLike,
        quality: str,
        antialias: int,
        fov: ArrayLike | None,
        world: ArrayLike | None,
        scene_index: ArrayLike | None,
    ) -> Launch:
        of_type("camera", camera, Camera)
        checked = (
            device_poses(poses, self._backend.device_arrays)
            if on_device(poses)
            else checked_poses(on_host("poses", poses))
        )
        count = world_count = len(checked)
        if world is None:
            world_of_camera = np.arange(count, dtype=np.uint32)
        else:
            given = len(scene_index) if np.iterable(scene_index) else None
            limit = _MAX_WORLDS if given is None else given
            world_of_camera = index_array("world", one_or_each(world, count), (count,), limit)
            world_count = int(world_of_camera.max(initial=0)) + 1 if given is None else given
        return Launch(
            camera=camera,
            poses=checked,
            focals=_focal_lengths(camera, fov, count),
            world=world_of_camera,
            worlds=Worlds(self._pool.checked_indices(scene_index, world_count)),
            quality=QUALITIES.index(one_of("quality", quality, QUALITIES)),
            antialias=whole_number("antialias", antialias, 1, MAX_ANTIALIAS),
        )

    def raycast(
        self,
        origins: ArrayLike,
        directions: ArrayLike,
        *,
        max_distance: ArrayLike = math.inf,
        scene_index: ArrayLike | None = None,
    ) -> Frames:
        """`range`, `instance`, `semantic`, `normal` and `front` (which side) of each first hit.

        Origins and directions are (..., 3) and broadcast together; directions need not be unit.
        `max_distance` and `scene_index` broadcast to the rays.
        """
        return self._open_probe().raycast(origins, directions, max_distance, scene_index)

    def clearance(
        self,
        points: ArrayLike,
        *,
        max_distance: ArrayLike = math.inf,
        scene_index: ArrayLike | None = None,
    ) -> NDArray[np.float32]:
        """The distance from (..., 3) points to the nearest triangle, or else `max_distance`.

        Here alpha cuts no holes. A small `max_distance` is faster.
        """
        return self._open_probe().clearance(points, max_distance, scene_index)

    def _open_probe(self) -> Probe:
        self._require_open()
        if self._probe is None:
            self._probe = Probe(self._pool, self._threads)
        return self._probe

    def _require_open(self) -> None:
        if self._closed:
            raise InputError("this Renderer has been closed")

    def close(self) -> None:
        """Free the scenes and the device. Frames already returned stay valid."""
        if not self._closed:
            self._closed = True
            self._pool, self._probe = ScenePool(), None
            self._backend.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def _focal_lengths(camera: Camera, fov: ArrayLike | None, count: int) -> NDArray[np.float32]:
    if fov is None:
        return np.full(count, camera.K[0, 0], np.float32)
    degrees = real_array("fov", one_or_each(fov, count), (count,), np.float64)
    outside = (degrees < FOV_RANGE[0]) | (degrees > FOV_RANGE[1])
    if outside.any():
        raise InputError(
            f"fov[{outside.argmax()}] must be from {FOV_RANGE[0]:g} to {FOV_RANGE[1]:g} degrees, "
            f"not {degrees[outside.argmax()]:g}"
        )
    focals: NDArray[np.float64] = camera.width / 2 / np.tan(np.radians(degrees) / 2)
    return focals.astype(np.float32)

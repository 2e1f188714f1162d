"""Ray casts and clearance queries. They run on the CPU, whichever back end renders."""

import math

import numpy as np
from numpy.typing import ArrayLike, NDArray

from hyperray.core.checks import matched, real_array
from hyperray.core.errors import InputError
from hyperray.core.poses import MAX_COORDINATE
from hyperray.core.threads import thread_count
from hyperray.render.backends.cpu import CpuBackend
from hyperray.render.outputs import Frames, output_arrays
from hyperray.render.packing.scene import pack_scene
from hyperray.render.pool import ScenePool
from hyperray.scene.scene import Scene

_HIT_OUTPUTS = ("range", "instance", "semantic", "normal")


class Probe:
    """The geometry of one scene, or of a Renderer's pool. It shares a CPU Renderer's BVHs."""

    def __init__(self, scenes: Scene | ScenePool, threads: int | None = None) -> None:
        if isinstance(scenes, ScenePool):
            self._pool = scenes
        else:
            self._pool = ScenePool()
            self._pool.add(self._pool.place_for(scenes), scenes)
        self._threads = thread_count(threads)
        self._backend = CpuBackend(self._threads)
        for index in self._pool.scenes:
            self.refresh(index)

    def refresh(self, index: int) -> None:
        """Follow a change to one place in the pool."""
        scene = self._pool.scenes.get(index)
        packed = pack_scene(scene, self._threads, shading=False) if scene else None
        self._backend.set_scene(index, packed)

    def raycast(
        self,
        origins: ArrayLike,
        directions: ArrayLike,
        max_distance: ArrayLike = math.inf,
        scene_index: ArrayLike | None = None,
    ) -> Frames:
        starts = _points("origins", origins)
        ways = real_array("directions", directions, (..., 3), np.float64)
        largest = np.maximum(np.maximum(abs(ways[..., 0]), abs(ways[..., 1])), abs(ways[..., 2]))
        if not largest.all():
            raise InputError(f"directions{np.argwhere(largest == 0)[0].tolist() or ''} is zero")
        ways = ways / largest[..., None]
        ways /= np.sqrt(np.einsum("...i,...i", ways, ways))[..., None]
        starts, ways = matched("origins", starts, "directions", ways)
        shape = starts.shape[:-1]
        hits = output_arrays(_HIT_OUTPUTS, shape) | {"front": np.empty(shape, bool)}
        self._backend.raycast(
            np.ascontiguousarray(starts),
            np.ascontiguousarray(ways, np.float32),
            *self._per_query(max_distance, scene_index, shape),
            hits,
        )
        return hits

    def clearance(
        self,
        points: ArrayLike,
        max_distance: ArrayLike = math.inf,
        scene_index: ArrayLike | None = None,
    ) -> NDArray[np.float32]:
        positions = _points("points", points)
        shape = positions.shape[:-1]
        per_query = self._per_query(max_distance, scene_index, shape)
        return self._backend.clearance(positions, *per_query).reshape(shape)

    def _per_query(
        self, max_distance: ArrayLike, scene_index: ArrayLike | None, shape: tuple[int, ...]
    ) -> tuple[NDArray[np.float32], NDArray[np.uint32]]:
        limits = _spread("max_distance", max_distance, shape)
        if limits.dtype.kind not in "fiu" or not (limits >= 0).all():
            raise InputError(f"max_distance must be 0 or more, not {max_distance!r}")
        if scene_index is not None:
            scene_index = _spread("scene_index", scene_index, shape)
        with np.errstate(over="ignore"):
            return limits.astype(np.float32), self._pool.checked_indices(scene_index, len(limits))


def _spread(name: str, value: ArrayLike, shape: tuple[int, ...]) -> NDArray[np.float64]:
    try:
        return np.broadcast_to(value, shape).ravel()
    except ValueError:
        raise InputError(f"{name} must be one value, or broadcast to shape {shape}") from None


def _points(name: str, value: ArrayLike) -> NDArray[np.float32]:
    points: NDArray[np.float32] = real_array(name, value, (..., 3))
    if np.abs(points).max(initial=0) > MAX_COORDINATE:
        raise InputError(f"{name} must lie within {MAX_COORDINATE:g} m of the origin")
    return points

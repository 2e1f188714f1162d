"""Ray casts and clearance queries of host arrays, on the CPU whichever back end renders."""

import dataclasses
import math
from collections.abc import Iterable

import numpy as np
from numpy.typing import ArrayLike, NDArray

from hyperray.core.checks import broadcast, matched, real_array, whole_array
from hyperray.core.errors import InputError
from hyperray.core.memory import require_memory
from hyperray.core.poses import MAX_COORDINATE
from hyperray.core.threads import thread_count
from hyperray.render.backends.cpu import CpuBackend, Queries
from hyperray.render.outputs import Frames, output_arrays
from hyperray.render.pool import ScenePool
from hyperray.render.worlds import WorldArguments
from hyperray.scene.scene import Scene

HIT_OUTPUTS = ("range", "instance", "semantic", "normal")
_BYTES_PER_QUERY = 64  # its arguments, once broadcast, and its results
_STATIC = WorldArguments()


class Probe:
    """The geometry of one scene, or of a Renderer's pool. It shares a CPU Renderer's BVHs."""

    def __init__(self, scenes: Scene | ScenePool, threads: int | None = None) -> None:
        if isinstance(scenes, ScenePool):
            self._pool = scenes
        else:
            self._pool = ScenePool()
            self._pool.add_scene(scenes)
        self._threads = thread_count(threads)
        self._backend = CpuBackend(self._threads)
        self.refresh(self._pool.slots)

    def refresh(self, slots: Iterable[int]) -> None:
        """Follow a change to some of the pool's slots."""
        self._pool.upload(self._backend.set_scene, slots, self._threads, shading=False)

    def raycast(
        self,
        origins: ArrayLike,
        directions: ArrayLike,
        max_distance: ArrayLike = math.inf,
        worlds: WorldArguments = _STATIC,
    ) -> Frames:
        starts = checked_points("origins", origins)
        starts, ways = matched("origins", starts, "directions", checked_directions(directions))
        queries = self._queries(starts, max_distance, worlds)
        shape = starts.shape[:-1]
        hits = output_arrays(HIT_OUTPUTS, shape) | {"front": np.empty(shape, bool)}
        self._backend.raycast(queries, np.ascontiguousarray(ways), hits)
        return hits

    def clearance(
        self,
        points: ArrayLike,
        max_distance: ArrayLike = math.inf,
        worlds: WorldArguments = _STATIC,
    ) -> NDArray[np.float32]:
        positions = checked_points("points", points)
        queries = self._queries(positions, max_distance, worlds)
        return self._backend.clearance(queries).reshape(positions.shape[:-1])

    def nearest(self, points: ArrayLike, max_distance: ArrayLike, worlds: WorldArguments) -> Frames:
        """The clearance as `range`, and the unit `normal` from that triangle, or else 0."""
        positions = checked_points("points", points)
        ranges, normals = self._backend.nearest(self._queries(positions, max_distance, worlds))
        shape = positions.shape
        return {"range": ranges.reshape(shape[:-1]), "normal": normals.reshape(shape)}

    def sweep(
        self, points: ArrayLike, ways: ArrayLike, radii: ArrayLike, worlds: WorldArguments
    ) -> NDArray[np.float32]:
        """The share of its way, up to 1, that each sphere goes before it first touches."""
        positions = checked_points("points", points)
        moves: NDArray[np.float32] = real_array("ways", ways, positions.shape)
        shares = self._backend.sweep(self._queries(positions, radii, worlds), moves)
        return shares.reshape(positions.shape[:-1])

    def _queries(
        self, points: NDArray[np.float32], max_distance: ArrayLike, worlds: WorldArguments
    ) -> Queries:
        shape = points.shape[:-1]
        require_memory(math.prod(shape) * _BYTES_PER_QUERY, f"queries of shape {shape}")
        limits = checked_limits(max_distance)
        if worlds.world is not None:
            given = broadcast("world", whole_array("world", worlds.world, (...,)), shape).ravel()
            resolved = dataclasses.replace(worlds, world=given).resolve(self._pool, len(given))
        else:
            resolved = worlds.resolve(self._pool, shape[0] if shape else 1)
            if len(shape) > 1:
                resolved = resolved._replace(world=resolved.world.repeat(math.prod(shape[1:])))
        limits = broadcast("max_distance", limits, shape).ravel()
        return Queries(np.ascontiguousarray(points), limits, resolved)


def checked_limits(max_distance: ArrayLike) -> NDArray[np.float32]:
    limits: NDArray[np.float32] = real_array("max_distance", max_distance, (...,), finite=False)
    if not (limits >= 0).all():
        raise InputError(f"max_distance must be 0 or more, not {limits.min()}")
    return limits


def checked_points(name: str, value: ArrayLike) -> NDArray[np.float32]:
    points: NDArray[np.float32] = real_array(name, value, (..., 3))
    if max(points.max(initial=0), -points.min(initial=0)) > MAX_COORDINATE:
        raise InputError(f"{name} must lie within {MAX_COORDINATE:g} m of the origin")
    return points


def checked_directions(directions: ArrayLike) -> NDArray[np.float32]:
    """Of any length that the kernels can make unit, which is quicker there than here."""
    given: NDArray[np.float32] = real_array("directions", directions, (..., 3), finite=False)
    with np.errstate(over="ignore", invalid="ignore"):
        x, y, z = np.square(given.reshape(-1, 3)).T
        squares = x + y + z
    if squares.min(initial=1) > 1e-30 and squares.max(initial=1) < 1e30:
        return given
    return unit_directions(directions)


def unit_directions(directions: ArrayLike) -> NDArray[np.float32]:
    ways: NDArray[np.float64] = real_array("directions", directions, (..., 3), np.float64)
    largest = np.maximum(np.maximum(abs(ways[..., 0]), abs(ways[..., 1])), abs(ways[..., 2]))
    if not largest.all():
        raise InputError(f"directions{np.argwhere(largest == 0)[0].tolist() or ''} is zero")
    ways = ways / largest[..., None]
    ways /= np.sqrt(np.einsum("...i,...i", ways, ways))[..., None]
    return ways.astype(np.float32)

"""The SIMD raytracer in native/cpu."""

import functools
import os
import sys
import threading
import weakref
from collections.abc import Callable
from typing import NamedTuple, cast

import numpy as np
from numpy.typing import NDArray

from hyperray import _render
from hyperray.core.errors import BackendError
from hyperray.render.backends.protocol import HostCameras, HostWorlds, Launch, Targets
from hyperray.render.outputs import Frames
from hyperray.render.packing.geometry import PackedGeometry
from hyperray.render.packing.scene import PackedScene

# Per instruction set, for as long as some scene holds the geometry.
_trees: weakref.WeakKeyDictionary[PackedGeometry, dict[str, _render.CpuGeometry]]
_trees = weakref.WeakKeyDictionary()


def chosen_instruction_set() -> str:
    available = _render.instruction_sets()
    name = os.environ.get("HYPERRAY_ISA") or available[0]
    if name not in available:
        raise BackendError(
            f"HYPERRAY_ISA is {name!r}, but this machine runs only {', '.join(available)}"
        )
    return name


class Queries(NamedTuple):
    """Ray origins or points, each with its greatest distance and its world."""

    points: NDArray[np.float32]
    limits: NDArray[np.float32]
    worlds: HostWorlds


def _world_arrays(worlds: HostWorlds) -> "_render.WorldArrays":
    movers = worlds.movers
    arrays = (movers.starts, movers.records, movers.transforms) if movers else None
    return worlds.scene_index, arrays, worlds.appearances


class _Job:
    """Not an executor, whose thread a forked child would wait on for ever.

    A wait that is interrupted, as by Ctrl-C, ends all the jobs that share its `cancellation`.
    """

    def __init__(
        self, work: Callable[[], None], after: "_Job | None", cancellation: _render.Cancellation
    ) -> None:
        self._process = os.getpid()
        self._cancellation = cancellation
        self._done = False
        self._error: BaseException | None = None
        # Thread.join, once interrupted, takes a running thread for finished.
        self._ended = threading.Event()
        threading.Thread(target=self._run, args=(work, after), name="hyperray").start()

    def _run(self, work: Callable[[], None], after: "_Job | None") -> None:
        try:
            if after:
                after.join()
            if not self._cancellation.requested:
                work()
                self._done = True
        except BaseException as error:
            self._error = error
        finally:
            self._ended.set()

    def join(self) -> None:
        if self._process != os.getpid():
            return
        try:
            self._ended.wait()
        except BaseException:
            self._cancellation.requested = True
            raise

    def wait(self) -> None:
        self.join()
        if self._done:
            return
        if self._cancellation.requested:
            raise BackendError("this render was interrupted")
        raise self._error or BackendError("this render was submitted before the process forked")


class CpuBackend:
    device_arrays = None

    def __init__(self, threads: int) -> None:
        self._isa = chosen_instruction_set()
        self._threads = threads
        self._last_job: _Job | None = None
        self._packed: dict[int, PackedScene] = {}
        self._scenes: list[_render.CpuScene | None] = []
        self._built_pool: _render.CpuPool | None = None
        self._cancellation = _render.Cancellation()

    @property
    def _pool(self) -> _render.CpuPool:
        """Built when it is first needed, or adding many scenes would take quadratic time."""
        if self._built_pool is None:
            self._built_pool = _render.CpuPool(self._scenes, self._isa, self._threads)
        return self._built_pool

    @property
    def device(self) -> str:
        return f"CPU ({self._isa}, {self._threads} thread{'s' * (self._threads > 1)})"

    def set_scene(self, index: int, scene: PackedScene | None) -> None:
        self._scenes += [None] * (index + 1 - len(self._scenes))
        if scene is None:
            self._scenes[index] = None
            self._packed.pop(index, None)
        else:
            self._scenes[index] = self._build(scene)
            self._packed[index] = scene  # keeps its geometries and images open to sharing
        self._built_pool = None

    def _build(self, scene: PackedScene) -> _render.CpuScene:
        return _render.CpuScene(
            [self._tree(geometry) for geometry in scene.geometries],
            scene.placements,
            scene.parts,
            scene.materials,
            [image.words for image in scene.images],
            scene.lights,
            scene.environment,
            scene.outline,
            scene.light_table,
            scene.lightmap,
            scene.splats.words if scene.splats else None,
            self._threads,
        )

    def light_measurer(self, index: int) -> _render.LightMeasurer:
        scene = cast("_render.CpuScene", self._scenes[index])
        return _render.LightMeasurer(scene, self._isa, self._threads)

    def _tree(self, geometry: PackedGeometry) -> _render.CpuGeometry:
        trees = _trees.setdefault(geometry, {})
        if self._isa not in trees:
            trees[self._isa] = _render.CpuGeometry(
                geometry.triangles, geometry.details, geometry.rows, self._isa, self._threads
            )
        return trees[self._isa]

    def render(self, launch: Launch, targets: Targets) -> None:
        self._finish_submitted()
        self._job(launch, targets)()

    def submit(self, launch: Launch, targets: Targets) -> Callable[[], None]:
        if self._cancellation.requested:
            self._finish_submitted()
        job = self._job(launch, targets)
        self._last_job = _Job(job, self._last_job, self._cancellation)
        return self._last_job.wait

    def _finish_submitted(self) -> None:
        if self._last_job:
            self._last_job.join()
        if self._cancellation.requested:
            self._cancellation = _render.Cancellation()

    def _job(self, launch: Launch, targets: Targets) -> Callable[[], None]:
        """It keeps the pool as it is now, whatever scenes come and go."""
        (worlds, focals), shutter = cast("HostCameras", launch.cameras), launch.shutter
        return functools.partial(
            self._pool.render,
            _world_arrays(worlds),
            worlds.world,
            cast("NDArray[np.float64]", launch.poses),
            cast("NDArray[np.float64] | None", launch.previous),
            focals,
            launch.lens.record,
            launch.lens.rays,
            (launch.frame_end, shutter.exposure, shutter.readout, shutter.samples),
            launch.camera.width,
            launch.camera.height,
            launch.quality,
            launch.antialias,
            launch.paths.record,
            cast("NDArray[np.uint32] | None", launch.paths.seeds),
            launch.response._record,
            cast("Frames", targets),
            launch.far,
            self._cancellation,
        )

    def raycast(self, queries: Queries, directions: NDArray[np.float32], hits: Frames) -> None:
        points, limits, worlds = queries
        self._pool.raycast(
            _world_arrays(worlds), worlds.world, points, directions, limits, hits, hits["front"]
        )

    def clearance(self, queries: Queries) -> NDArray[np.float32]:
        points, limits, worlds = queries
        return self._pool.clearance(_world_arrays(worlds), worlds.world, points, limits)

    def nearest(self, queries: Queries) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
        points, limits, worlds = queries
        return self._pool.nearest(_world_arrays(worlds), worlds.world, points, limits)

    def sweep(self, queries: Queries, ways: NDArray[np.float32]) -> NDArray[np.float32]:
        points, radii, worlds = queries
        return self._pool.sweep(_world_arrays(worlds), worlds.world, points, ways, radii)

    def close(self) -> None:
        if isinstance(sys.exception(), KeyboardInterrupt | SystemExit):
            self._cancellation.requested = True
        self._finish_submitted()
        self._packed, self._scenes, self._built_pool = {}, [], None

"""What CUDA adds to a GPU back end: calls whose arguments never leave the device.

Kernels turn such arguments into the tables that the host would upload. Everything runs in the order
of one stream, so one block of memory serves every call, and the host never waits.
"""

import collections
import functools
import math
import weakref
from collections.abc import Callable, Mapping
from contextlib import ExitStack, suppress
from typing import Any

import numpy as np
from cuda.bindings import driver
from numpy.typing import NDArray

from hyperray import _render
from hyperray._render import (
    CAMERA_RECORD,
    GENERAL_RECORD,
    LAUNCH_RECORD,
    MOVER_RECORD,
    PHOTO_RECORD,
)
from hyperray.core.errors import BackendError, LimitError
from hyperray.render.backends.cuda import jobs
from hyperray.render.backends.cuda.arrays import known_elsewhere
from hyperray.render.backends.cuda.device import STREAM, allocate, call, framework, new_event
from hyperray.render.backends.cuda.session import CudaSession
from hyperray.render.backends.cuda.tables import asset_tables, scene_entries
from hyperray.render.backends.dlpack import DeviceView
from hyperray.render.backends.gpu.backend import GpuBackend
from hyperray.render.backends.gpu.inputs import (
    general_fields,
    launch_fields,
    photo_fields,
    record_of,
)
from hyperray.render.backends.gpu.passes import MAX_SUM_PIXELS, SUM_BYTES, split_launch
from hyperray.render.backends.gpu.process import drivers_inherited, require_own_drivers
from hyperray.render.backends.gpu.scenes import DeviceScenes
from hyperray.render.backends.gpu.session import round_up
from hyperray.render.backends.protocol import (
    HostCameras,
    Launch,
    ResidentCameras,
    ResidentWorlds,
    Targets,
)
from hyperray.render.packing.scene import PackedScene, pack_scene
from hyperray.scene.scene import Scene

MAX_TRANSFORMS = 2**27

Job = dict[str, Any]
_QUERY_TIME: Job = {"camera_count": 0, "sum_pixels": 0, "moments": 1, "rows": 1, "frame_end": 1}


class _Memory:
    """The block of tables, and the arguments of calls that may still be running."""

    def __init__(self, session: CudaSession) -> None:
        self.session, self.empty_scene = session, DeviceScenes(session, 1)
        self._block, self._address, self._size = ExitStack(), 0, 0
        self._events, self._idle_events = ExitStack(), list[driver.CUevent]()
        self._held: collections.deque[tuple[driver.CUevent, object]] = collections.deque()

    def laid_out(self, sizes: Mapping[str, int]) -> dict[str, int]:
        """An address for each table, which is null for an empty one."""
        total, lender = sum(round_up(size, 16) for size in sizes.values()), framework.get()
        if lender:
            self._lent = lender.empty((total,), np.dtype(np.uint8))
        elif total > self._size:
            self.wait()
            self._size = 0
            self._block.close()
            self._address, self._size = allocate(total, self._block), total
        places, end = {}, self._lent._address if lender else self._address
        for name, size in sizes.items():
            places[name], end = end if size else 0, end + round_up(size, 16)
        return places

    def hold(self, arguments: object) -> None:
        """Until what has been queued so far is done."""
        if framework.get():
            return
        done = driver.CUresult.CUDA_SUCCESS
        while self._held and driver.cuEventQuery(self._held[0][0])[0] == done:
            self._idle_events.append(self._held.popleft()[0])
        event = self._idle_events.pop() if self._idle_events else new_event(self._events)
        call(driver.cuEventRecord, event, STREAM)
        self._held.append((event, arguments))

    def wait(self) -> None:
        if self._held:
            call(driver.cuEventSynchronize, self._held[-1][0])
            self._idle_events += [event for event, _ in self._held]
            self._held.clear()

    def free(self) -> None:
        if drivers_inherited():
            return
        with self.session.active():
            with suppress(BackendError):  # a lost device has been reported already
                self.wait()
            self._held.clear()
            for part in (self._block, self._events, self.empty_scene):
                part.close()


class CudaBackend(GpuBackend):
    session: CudaSession

    def __init__(self, session: CudaSession, threads: int) -> None:
        super().__init__(session, threads)
        self._threads, self._memory = threads, _Memory(session)
        self._free_memory = weakref.finalize(self, self._memory.free)

    def with_own_bvh(self, apart: bool = False) -> "CudaBackend":
        if self.session.accelerator is None and not apart:
            return self
        return CudaBackend(CudaSession(self.session._device.ordinal), self._threads)

    def set_scene(self, index: int, scene: PackedScene | None) -> None:
        if index in self._scenes:
            self._wait_for_all()
        super().set_scene(index, scene)

    def render(self, launch: Launch, targets: Targets) -> None:
        wait = self.submit(launch, targets)
        # DLPack orders a stream after the render only when that stream takes a frame afresh.
        if isinstance(launch.cameras, HostCameras) or any(map(known_elsewhere, targets.values())):
            wait()

    def submit(self, launch: Launch, targets: Targets) -> Callable[[], None]:
        if isinstance(launch.cameras, HostCameras):
            return super().submit(launch, targets)
        require_own_drivers()
        with self.session.active():
            lens_rays = self._lenses.rays_address(launch.lens)
            job, held = self._staged(launch.cameras.worlds, _render_job(launch, launch.cameras))
            if isinstance(launch.paths.seeds, np.ndarray):
                seeds = self.session.device_arrays.constant(launch.paths.seeds)
                launch = launch._replace(paths=launch.paths._replace(seeds=seeds))
            demand = self._scenes.demand
            for work in split_launch(launch, lens_rays, job["sums"], targets, self.session, demand):
                cameras = job["cameras"] + work.first_camera * CAMERA_RECORD.itemsize
                own = launch_fields(launch, work.first_camera, {}) | work.fields({})
                own |= {"address": job["launch"], "cameras": cameras}
                own |= {"general": job["general"], "photo": job["photo"]}
                general = job | general_fields(launch, work.first_camera, {}, lens_rays)
                photo = photo_fields(launch, work.first_camera, work.run) if work.run else {}
                self._write_records(job, own, general, photo)
                self.session.kernels.launch(work.kernel, job["launch"], work.grid)
            self._memory.hold((launch, targets, held))
        return self._wait_for_all

    def query(
        self,
        kernel: str,
        fields: Mapping[str, DeviceView],
        worlds: ResidentWorlds,
        results: Mapping[str, Any],
    ) -> None:
        require_own_drivers()
        shape = fields["limits"].shape
        with self.session.active():
            staged, held = self._staged(worlds, _QUERY_TIME)
            self._write_records(staged, {}, staged, {})
            job = {name: jobs.field(view, len(shape)) for name, view in fields.items()}
            job |= {name: array._address for name, array in results.items()}
            job |= {"world": jobs.field(worlds.world, len(shape)), "shape": (*shape, 1, 1)[:3]}
            self._run(kernel, record_of(_render.QUERY_JOB, staged | job), math.prod(shape))
            self._memory.hold((fields, worlds, results, held))

    def _staged(self, worlds: ResidentWorlds, job: Job) -> tuple[Job, list[DeviceView]]:
        """Queues the making of the tables. Gives the whole job, and the constants that it reads."""
        objects, addresses = worlds.objects, self._scenes.addresses
        movers = worlds.count * objects.per_world * objects.links if objects else 0
        transforms = movers * job["moments"] * job["rows"]
        if transforms > MAX_TRANSFORMS:
            raise LimitError(
                f"posing {movers:,} links at {transforms // movers:,} times is past the limit of "
                f"{MAX_TRANSFORMS:,} in one call"
            )
        job = job | self._memory.laid_out(
            {
                "launch": LAUNCH_RECORD.itemsize,
                "general": GENERAL_RECORD.itemsize,
                "photo": PHOTO_RECORD.itemsize,
                "sums": SUM_BYTES * job["sum_pixels"],
                "cameras": CAMERA_RECORD.itemsize * job["camera_count"],
                "appearances": _render.APPEARANCE.itemsize * worlds.count * bool(worlds.appearance),
                "mover_starts": 4 * (worlds.count + 1) * bool(objects),
                "movers": MOVER_RECORD.itemsize * movers,
                "transforms": _render.MOVER_TRANSFORM.itemsize * transforms,
            }
        )
        constant = self.session.device_arrays.constant
        held = [constant(scene_entries(worlds, addresses, self._empty_scene))]
        job["scenes"] = held[0].address, jobs.field(worlds.scene_index, 1), len(worlds.slots), 0
        job["appearance"] = jobs.fields(_render.APPEARANCE_FIELDS, worlds.appearance, 1)
        job |= {"world_count": worlds.count, "mover_count": movers}
        if objects:
            held += map(constant, asset_tables(objects.assets, addresses))
            job |= {"assets": held[1].address, "links": held[2].address}
            job |= {"objects_per_world": objects.per_world, "links_per_object": objects.links}
            job["objects"] = jobs.fields(_render.OBJECT_FIELDS, objects.fields, 2)
            job["asset_count"] = len(held[1]) - 1
        if objects or job["camera_count"]:
            threads = max(job["camera_count"], worlds.count + 1, transforms)
            self._run("stage", record_of(_render.STAGING_JOB, job), threads)
        return job, held

    @functools.cached_property
    def _empty_scene(self) -> int:
        self._memory.empty_scene.add(0, pack_scene(Scene([], background=(0, 0, 0)), 1))
        return int(self._memory.empty_scene.addresses[0])

    def _write_records(self, job: Job, launch: Job, general: Job, photo: Job) -> None:
        records = {
            "launch_record": record_of(LAUNCH_RECORD, launch)[0],
            "general_record": record_of(GENERAL_RECORD, general)[0],
            "photo_record": record_of(PHOTO_RECORD, photo)[0],
        }
        self._run("records", record_of(_render.RECORDS_JOB, job | records), 1)

    def _run(self, kernel: str, job: NDArray[np.void], threads: int) -> None:
        jobs.launch(
            self.session._device, "resident.ptx", f"resident_{kernel}", job.tobytes(), threads
        )

    def _wait_for_all(self) -> None:
        require_own_drivers()
        with self.session.active():
            self._memory.wait()

    def close(self) -> None:
        self._free_memory()
        super().close()


def _render_job(launch: Launch, cameras: ResidentCameras) -> Job:
    worlds, fov, times = cameras
    moments, rows = times if worlds.objects and worlds.objects.moves else (1, 1)
    pixels = len(launch.poses) * launch.camera.width * launch.camera.height
    return {
        "world": jobs.field(worlds.world, 1),
        "fov": jobs.field(fov, 1),
        "camera_count": len(launch.poses),
        "sum_pixels": min(pixels, MAX_SUM_PIXELS) if launch.quality & _render.QUALITY_PATHS else 0,
        "moments": moments,
        "rows": rows,
        "samples": launch.shutter.samples,
        "frame_end": launch.frame_end,
        "exposure": launch.shutter.exposure,
        "readout": launch.shutter.readout,
        "focal": launch.lens.focal,
        "half_width": launch.camera.width / 2,
    }

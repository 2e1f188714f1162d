"""The back end protocol, on top of any GPU API's Session."""

import collections
import contextlib
import functools
import weakref
from collections.abc import Callable

from hyperray._render import QUALITY_PATHS
from hyperray.core.errors import BackendError
from hyperray.render.backends.gpu.passes import MAX_SUM_PIXELS, SUM_BYTES, Pass, split_launch
from hyperray.render.backends.gpu.process import drivers_inherited, require_own_drivers
from hyperray.render.backends.gpu.scenes import DeviceLenses, DeviceScenes
from hyperray.render.backends.gpu.session import Lane, Session
from hyperray.render.backends.protocol import Launch, Targets
from hyperray.render.packing.scene import PackedScene

# The host copies one pass out while the device works on the next. Past this many, submitting waits.
MAX_PASSES_IN_FLIGHT = 4


class _PassQueue:
    """Passes start and finish in order."""

    def __init__(self, session: Session) -> None:
        self.started = self.finished = 0
        self._session = session
        self._lanes: list[Lane] = []
        self._in_flight: collections.deque[tuple[Pass, Lane]] = collections.deque()

    def start(self, work: Pass, scenes: DeviceScenes) -> None:
        self.finish(self.started + 1 - MAX_PASSES_IN_FLIGHT)
        # The first idle lane, so that a repeated launch finds each buffer at the size it needs.
        busy = [lane for _, lane in self._in_flight]
        if len(busy) == len(self._lanes):
            self._lanes.append(self._session.open_lane())
        lane = next(lane for lane in self._lanes if lane not in busy)
        work.start(lane, scenes.addresses)
        self._in_flight.append((work, lane))
        self.started += 1

    def finish(self, count: int) -> None:
        """Until `count` passes have finished in all."""
        while self.finished < count:
            if not self._in_flight:
                raise BackendError("the device failed before this render was complete")
            work, lane = self._in_flight[0]
            with lane.finish() as output:
                work.deliver(output)
            self._in_flight.popleft()
            self.finished += 1

    def close(self) -> None:
        try:
            self.finish(self.started)
        finally:
            self._in_flight.clear()
            while self._lanes:
                self._lanes.pop().close()


def _free(
    session: Session, *parts: _PassQueue | DeviceScenes | DeviceLenses | contextlib.ExitStack
) -> None:
    if drivers_inherited():
        return
    for close in (*(part.close for part in parts), session.close):
        # A lost device has been reported already, and the rest is still to be freed.
        with contextlib.suppress(BackendError), session.active():
            close()


class GpuBackend:
    def __init__(self, session: Session, threads: int) -> None:
        self.device = session.device
        self.device_arrays = session.device_arrays
        self.session = session
        self._queue = _PassQueue(session)
        self._scenes = DeviceScenes(session, threads)
        self._lenses = DeviceLenses(session)
        self._sums_owner = contextlib.ExitStack()
        parts = self._queue, self._scenes, self._lenses, self._sums_owner
        self._free = weakref.finalize(self, _free, session, *parts)

    def set_scene(self, index: int, scene: PackedScene | None) -> None:
        require_own_drivers()
        with self.session.active():
            if index in self._scenes:
                self._queue.finish(self._queue.started)
            if scene is not None:
                self._scenes.add(index, scene)
            elif index in self._scenes:
                self._scenes.remove(index)

    def render(self, launch: Launch, targets: Targets) -> None:
        self.submit(launch, targets)()

    def submit(self, launch: Launch, targets: Targets) -> Callable[[], None]:
        require_own_drivers()
        with self.session.active():
            lens_rays = self._lenses.rays_address(launch.lens)
            sums, demand = self._sums if launch.quality & QUALITY_PATHS else 0, self._scenes.demand
            for work in split_launch(launch, lens_rays, sums, targets, self.session, demand):
                self._queue.start(work, self._scenes)
            return functools.partial(self._wait, self._queue.started)

    @functools.cached_property
    def _sums(self) -> int:
        return self.session.allocate_sums(MAX_SUM_PIXELS * SUM_BYTES, self._sums_owner)

    def _wait(self, count: int) -> None:
        if self._queue.finished < count:
            require_own_drivers()
            with self.session.active():
                self._queue.finish(count)

    def close(self) -> None:
        self._free()

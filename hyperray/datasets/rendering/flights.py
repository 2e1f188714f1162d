"""The motion of each sequence in one scene: a tour, a mission or a trace."""

import functools
import warnings
from collections.abc import Callable

import numpy as np

from hyperray.camera.choices import parse_start
from hyperray.camera.clock import SECOND, Stamps, tick_stamps
from hyperray.camera.traces import Trace
from hyperray.core.poses import Floats
from hyperray.core.rigid import compose
from hyperray.datasets.rendering.job import Job
from hyperray.datasets.rendering.motion import Flight, Motion, Replay, SplineReplay
from hyperray.datasets.rendering.sensors import MAX_TIME_SHIFT
from hyperray.drone.flight import Recording, record_tour, touring_drone
from hyperray.drone.take_off import record_take_off, with_drag_and_vibration
from hyperray.missions.flying import MissionFlight, tour_carrier_poses
from hyperray.missions.schedule import STEP
from hyperray.planning.free_space import FreeSpace
from hyperray.planning.placement import crosses_surface, in_scene_frame, placed_at, placed_inside
from hyperray.render.probe import Probe
from hyperray.scene.reading import SceneWarning
from hyperray.scene.scene import Scene

_FLIGHT_RATE = 200
_LOWEST_LENS = 0.08  # metres over the ground, before a take-off
_REST_SECONDS = 2.0


class Flights:
    """`space` is called only when a flight is planned, since a trace needs no survey."""

    def __init__(self, job: Job, name: str, scene: Scene, space: Callable[[], FreeSpace]) -> None:
        self._job, self._name, self._scene, self._space = job, name, scene, space

    def motion(self, frames: int, seed: int) -> tuple[Motion, Stamps]:
        """With the stamps of its frames, and one more at each end."""
        if self._job.trace:
            return self._replayed(frames, seed)
        return (self._on_mission if self._job.recipe.mission else self._flown)(frames, seed)

    @functools.cached_property
    def mission(self) -> tuple[MissionFlight, Stamps]:
        return self._job.mission_in(self._scene)

    def _flown(self, frames: int, seed: int) -> tuple[Motion, Stamps]:
        """The first frame is at one second. The flight covers every camera's time shift too."""
        stamps = SECOND + tick_stamps(self._job.sensors.fps, frames + 2, first=-1)
        step = SECOND // _FLIGHT_RATE
        start = (int(stamps[0]) - round(MAX_TIME_SHIFT * SECOND)) // step * step
        seconds = (int(stamps[-1]) - start) / SECOND + MAX_TIME_SHIFT
        recipe = self._job.recipe
        if recipe.motion == "vio":
            return self._taking_off(start, seconds, seed), stamps
        drone = touring_drone(recipe.airframe or "crazyflie", 1 / _FLIGHT_RATE, 1, recipe.air, seed)
        flown = record_tour(self._space(), drone, seconds, seed)
        carried = tour_carrier_poses(self._space(), recipe, flown.states[:, :7])
        return _motion(start + step * np.arange(len(flown.states)), flown, carried), stamps

    def _taking_off(self, start: int, seconds: float, seed: int) -> Motion:
        job = self._job
        airframe = with_drag_and_vibration(job.recipe.airframe or "crazyflie")
        mounts = compose(job.sensors.turn, [view.sensor.pose for view in job.views])
        foot = max(airframe.rest_height, _LOWEST_LENS - mounts[:, 2].min())
        drone, rest = touring_drone(airframe, 1 / _FLIGHT_RATE), 1 - start / SECOND + _REST_SECONDS
        flown = record_take_off(self._space(), drone, seconds, seed, foot, rest)
        return Flight(start + tick_stamps(_FLIGHT_RATE, len(flown.states)), flown, airframe)

    def _on_mission(self, frames: int, seed: int) -> tuple[Motion, Stamps]:
        flight, stamps = self.mission
        gap = round(SECOND / self._job.sensors.fps)
        stamps = np.concatenate([stamps[:1] - gap, stamps, stamps[-1:] + gap])[: frames + 2]
        flown = flight.flown(int(stamps[-1]) / SECOND - 1 + MAX_TIME_SHIFT, seed)
        ticks = SECOND + tick_stamps(1 / STEP, len(flown.states))
        return _motion(ticks, flown, flight.carrier_poses(flown.states[:, :7])), stamps

    def _replayed(self, frames: int, seed: int) -> tuple[Motion, Stamps]:
        trace, all_stamps, place = self._job.trace, self._job.trace_stamps, self._job.recipe.place
        assert trace is not None and trace.stamps is not None  # noqa: PT018
        ends = all_stamps[[0, -1]] + np.array([-1, 1]) * round(SECOND / self._job.sensors.fps)
        stamps = np.concatenate([ends[:1], all_stamps, ends[1:]])[: frames + 2]
        # Only what is filmed has to fit in the scene.
        end = int(np.searchsorted(trace.stamps, stamps[-1] + round(MAX_TIME_SHIFT * SECOND))) + 1
        if place and place.lower() in ("auto", "shrink"):
            trace, _ = placed_inside(trace, self._scene, seed, place.lower() == "shrink", end)
        elif place:
            trace = placed_at(trace, *parse_start(place))
        else:
            trace = in_scene_frame(trace, self._scene)
        motion: Motion = Replay(trace)
        if self._job.revision == 1 and trace.stamps is not None and trace.duration:
            motion = SplineReplay(Trace(trace.poses[:end], trace.stamps[:end]))
        if self._job.has_imu and crosses_surface(Probe(self._scene), motion.poses(stamps)[:, :3]):
            message = f"the trace passes through a surface of {self._name}; see place"
            warnings.warn(message, SceneWarning, stacklevel=2)
        return motion, stamps


def _motion(stamps: Stamps, flown: Recording, carried: Floats | None) -> Motion:
    """On a gimbal, the whole rig with its IMU moves apart from the drone."""
    return Flight(stamps, flown) if carried is None else Replay(Trace(carried, stamps))

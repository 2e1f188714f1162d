"""A loaded scene, and where the body is in each of its frames."""

import functools
import itertools
import warnings
from typing import NamedTuple

import numpy as np

from hyperray.camera.choices import parse_start
from hyperray.camera.clock import SECOND, Stamps, tick_stamps
from hyperray.camera.traces import Trace
from hyperray.core.errors import SceneError
from hyperray.core.poses import Floats
from hyperray.core.rigid import compose
from hyperray.core.streams import random_stream
from hyperray.datasets.objects import ObjectLabels
from hyperray.datasets.rendering.job import Job, Take
from hyperray.datasets.rendering.motion import Flight, ImuLog, Motion, Replay, SplineReplay, imu_log
from hyperray.datasets.rendering.sensors import MAX_TIME_SHIFT
from hyperray.datasets.rendering.views import moved, varied_views
from hyperray.datasets.storage.manifest import Json
from hyperray.drone.flight import Recording, record_tour, touring_drone
from hyperray.missions.flying import MissionFlight, tour_carrier_poses
from hyperray.missions.mission import Site
from hyperray.missions.schedule import STEP
from hyperray.planning.free_space import FreeSpace
from hyperray.planning.placement import crosses_surface, in_scene_frame, placed_at, placed_inside
from hyperray.render.probe import Probe
from hyperray.scene.fields import digest_of
from hyperray.scene.georeference import Georeference
from hyperray.scene.reading import SceneWarning
from hyperray.scene.scene import Scene

# Views are drawn in whole blocks, so that each depends on its number alone.
_BLOCK = 128
_USUAL_SHIFT, _USUAL_TURN = 0.25, 8.0
_FLIGHT_RATE = 200


class Bodies(NamedTuple):
    """Poses of the rig's body in some frames, and in the frames before and after each."""

    previous: Floats
    now: Floats
    next: Floats


class Sequence(NamedTuple):
    motion: Motion
    stamps: Stamps  # of its frames, with one more at each end
    imu: ImuLog | None


class LoadedScene:
    def __init__(self, job: Job, name: str, scene: Scene) -> None:
        if not scene.triangles:
            raise SceneError(f"{name} has no triangles, so there is nothing to render")
        self._job, self.name, self.scene = job, name, scene
        self.object_labels = ObjectLabels(scene)
        # Random draws follow the scene's content, wherever it lies and whatever is listed with it.
        self.key = int(scene.digest[:8], 16)
        self.table = f"{scene.taxonomy or 'classes'}-{digest_of(scene.classes)[:8]}"
        self._blocks: dict[int, tuple[Floats, Floats]] = {}
        self._sequences: dict[Take, Sequence] = {}

    def tables(self) -> dict[str, Json]:
        """Its rows in the manifest."""
        return {
            "scenes": {self.name: {"digest": self.scene.digest, "classes": self.table}},
            "classes": {self.table: {str(key): name for key, name in self.scene.classes.items()}},
        }

    def bodies(self, take: Take, rows: range, time_shift: float) -> Bodies:
        if self._job.in_time:
            motion, stamps, _ = self._sequence(take)
            poses = motion.poses(stamps[rows.start : rows.stop + 2] + round(time_shift * SECOND))
            carriers = poses[:-2], poses[1:-1], poses[2:]
        else:
            numbers = range(rows.start // _BLOCK, (rows.stop - 1) // _BLOCK + 1)
            self._blocks = {n: self._blocks.get(n) or self._block(n) for n in numbers}
            both = np.concatenate(list(self._blocks.values()), axis=1)
            now, other = both[:, rows.start % _BLOCK :][:, : len(rows)]
            carriers = other, now, other
        return Bodies(*(compose(poses, self._job.sensors.turn) for poses in carriers))

    def timeline(self, take: Take, rows: range) -> list[Json]:
        """For each frame of a sequence, its time, the drone, and the IMU up to the next frame."""
        motion, stamps, imu = self._sequence(take)
        stamps = stamps[rows.start + 1 : rows.stop + 2]
        drone, delay = motion.drone(stamps[:-1]), self._job.clock_delay
        labels: list[Json] = [
            {"sequence": take.number, "frame": frame, "stamp": int(stamps[row]) + delay}
            | {name: values[row].round(9).tolist() for name, values in drone.items()}
            for row, frame in enumerate(rows)
        ]
        if imu is not None:
            spans = itertools.pairwise(np.searchsorted(imu["stamps"], stamps))
            for label, (start, end) in zip(labels, spans, strict=True):
                label["imu"] = {name: values[start:end].tolist() for name, values in imu.items()}
                label["imu"]["stamps"] = (imu["stamps"][start:end] + delay).tolist()
        return labels

    @functools.cached_property
    def _space(self) -> FreeSpace:
        return FreeSpace(self.scene, self._job.recipe.altitude)

    @functools.cached_property
    def _mission(self) -> tuple[MissionFlight, Stamps]:
        return self._job.mission_in(self.scene)

    @functools.cached_property
    def _georeference(self) -> Georeference | None:
        if self._job.recipe.mission:
            return self._mission[0].mission.georeference
        if self._job.format.is_jpeg or self._job.recipe.jpeg:
            site = Site(self._space)
            return site.georeference or (site.pinned() if self._job.format.is_jpeg else None)
        return None

    def geodetic(self, places: Floats) -> Floats | None:
        """Latitudes, longitudes and heights, where the labels have them."""
        return self._georeference.to_geodetic(places) if self._georeference else None

    def _block(self, number: int) -> tuple[Floats, Floats]:
        recipe, sensor = self._job.recipe, self._job.views[0].sensor
        stream = random_stream(recipe.seed, "dataset views", self.key, number)
        mount = compose(self._job.sensors.turn, sensor.pose)
        poses = varied_views(self._space, sensor.camera, mount, _BLOCK, stream)
        shift = _USUAL_SHIFT if recipe.shift is None else recipe.shift
        turn = _USUAL_TURN if recipe.turn is None else recipe.turn
        return poses, moved(self._space, poses, shift, turn, stream)

    def _sequence(self, take: Take) -> Sequence:
        if take not in self._sequences:
            job = self._job
            stream = random_stream(job.recipe.seed, "dataset sequence", self.key, take.offset)
            seed = int(stream.integers(2**63))
            fly = self._on_mission if job.recipe.mission else self._flown
            motion, stamps = (self._replayed if job.trace else fly)(take.frames, seed)
            span, noise = (int(stamps[1]), int(stamps[-1])), stream if job.recipe.noise else None
            imu = None
            if job.has_imu:
                imu = imu_log(motion, job.sensors.imu, job.sensors.turn, span, noise)
            self._sequences = {take: Sequence(motion, stamps, imu)}
        return self._sequences[take]

    def _flown(self, frames: int, seed: int) -> tuple[Motion, Stamps]:
        """The first frame is at one second. The flight covers every camera's time shift too."""
        stamps = SECOND + tick_stamps(self._job.sensors.fps, frames + 2, first=-1)
        step = SECOND // _FLIGHT_RATE
        start = (int(stamps[0]) - round(MAX_TIME_SHIFT * SECOND)) // step * step
        seconds = (int(stamps[-1]) - start) / SECOND + MAX_TIME_SHIFT
        recipe = self._job.recipe
        drone = touring_drone(recipe.airframe or "crazyflie", 1 / _FLIGHT_RATE, 1, recipe.air, seed)
        flown = record_tour(self._space, drone, seconds, seed)
        carried = tour_carrier_poses(self._space, recipe, flown.states[:, :7])
        return _motion(start + step * np.arange(len(flown.states)), flown, carried), stamps

    def _on_mission(self, frames: int, seed: int) -> tuple[Motion, Stamps]:
        flight, stamps = self._mission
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
            trace, _ = placed_inside(trace, self.scene, seed, place.lower() == "shrink", end)
        elif place:
            trace = placed_at(trace, *parse_start(place))
        else:
            trace = in_scene_frame(trace, self.scene)
        motion: Motion = Replay(trace)
        if self._job.revision == 1 and trace.stamps is not None and trace.duration:
            motion = SplineReplay(Trace(trace.poses[:end], trace.stamps[:end]))
        if self._job.has_imu and crosses_surface(Probe(self.scene), motion.poses(stamps)[:, :3]):
            message = f"the trace passes through a surface of {self.name}; see place"
            warnings.warn(message, SceneWarning, stacklevel=2)
        return motion, stamps


def _motion(stamps: Stamps, flown: Recording, carried: Floats | None) -> Motion:
    """On a gimbal, the whole rig with its IMU moves apart from the drone."""
    return Flight(stamps, flown) if carried is None else Replay(Trace(carried, stamps))

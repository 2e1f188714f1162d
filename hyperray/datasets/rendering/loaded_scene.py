"""A loaded scene, and where the body is in each of its frames."""

import functools
import itertools
import math
from typing import NamedTuple

import numpy as np

from hyperray.camera.clock import SECOND, Stamps
from hyperray.core.errors import SceneError
from hyperray.core.poses import Floats
from hyperray.core.rigid import compose, invert
from hyperray.core.streams import random_stream
from hyperray.datasets.objects import ObjectLabels, is_structure
from hyperray.datasets.placing.aiming import PoseRanges
from hyperray.datasets.placing.balancing import Balancer
from hyperray.datasets.placing.placements import Placements, PosedObjects
from hyperray.datasets.placing.staging import Stage
from hyperray.datasets.rendering.categories import with_classes
from hyperray.datasets.rendering.flights import Flights
from hyperray.datasets.rendering.job import Job, Take
from hyperray.datasets.rendering.motion import ImuLog, Motion, imu_log
from hyperray.datasets.rendering.views import moved, varied_views
from hyperray.datasets.storage.manifest import Json
from hyperray.missions.mission import Site
from hyperray.planning.free_space import FreeSpace
from hyperray.scene import panorama
from hyperray.scene.fields import digest_of
from hyperray.scene.georeference import Georeference
from hyperray.scene.scene import Scene

# Views are drawn in whole blocks, so that each depends on its number alone.
_BLOCK = 128
_USUAL_SHIFT, _USUAL_TURN = 0.25, 8.0
_USUAL_EMPTY = 0.1
_SECONDS_PER_SET, _MOST_SETS = 5.0, 64  # of objects, in a sequence
_PATH_RATE, _MOST_PATH_POSES = 30, 20_000  # at which objects are kept clear of the camera


class Bodies(NamedTuple):
    """Poses of the rig's body in some frames, and in the frames before and after each."""

    previous: Floats
    now: Floats
    next: Floats


class Sequence(NamedTuple):
    motion: Motion
    stamps: Stamps  # of its frames, with one more at each end
    imu: ImuLog | None
    placements: Placements | None


class Block(NamedTuple):
    now: Floats
    other: Floats
    placements: Placements | None


class LoadedScene:
    def __init__(self, job: Job, name: str, scene: Scene) -> None:
        if not scene.triangles:
            raise SceneError(f"{name} has no triangles, so there is nothing to render")
        self._job, self.name, self.scene = job, name, scene
        self.object_labels = ObjectLabels(scene)
        # Random draws follow the scene's content, wherever it lies and whatever is listed with it.
        self.key = int(scene.digest[:8], 16)
        self.is_panorama = scene.taxonomy == panorama.TAXONOMY
        self.classes, self._class_ids = with_classes(
            scene.classes, [model.entry.label for model in job.models]
        )
        self.table = f"{scene.taxonomy or 'classes'}-{digest_of(self.classes)[:8]}"
        self._keeps_class = {number: job.keeps(name) for number, name in self.classes.items()}
        self._space = functools.cache(lambda: FreeSpace(scene, job.recipe.altitude))
        self._flights = Flights(job, name, scene, self._space)
        self._blocks: dict[int, Block] = {}
        self._sequences: dict[Take, Sequence] = {}

    def tables(self) -> dict[str, Json]:
        """Its rows in the manifest."""
        row: Json = {"digest": self.scene.digest, "classes": self.table}
        if self._job.models and (scaled := self.stage.scaled()):
            row["scaled"] = scaled
        return {
            "scenes": {self.name: row},
            "classes": {self.table: {str(key): name for key, name in self.classes.items()}},
        }

    def is_kept(self, instance: int) -> bool:
        item = self.scene.instances[instance]
        return self._keeps_class[item.class_id] and not item.splats

    def require_room(self) -> None:
        """Raise unless the camera and each of the recipe's objects find a place."""
        stream = random_stream(self._job.recipe.seed, "dataset room")
        for number in range(len(self._job.recipe.objects)):
            self.stage.aimed_at(number, 4, stream)
        if not self._job.models:
            self._block(0)

    def bodies(self, take: Take, rows: range, time_shift: float) -> Bodies:
        if self._job.in_time:
            motion, stamps, *_ = self._sequence(take)
            poses = motion.poses(stamps[rows.start : rows.stop + 2] + round(time_shift * SECOND))
            carriers = poses[:-2], poses[1:-1], poses[2:]
        else:
            both = np.concatenate([block[:2] for block in self._blocks_of(rows)], axis=1)
            now, other = both[:, rows.start % _BLOCK :][:, : len(rows)]
            carriers = other, now, other
        return Bodies(*(compose(poses, self._job.sensors.turn) for poses in carriers))

    def objects(self, take: Take, rows: range, time_shift: float) -> PosedObjects | None:
        """The recipe's own, if it has any."""
        seconds = np.zeros(len(rows) + 2)
        if self._job.in_time:
            _, stamps, _, placements = self._sequence(take)
            seconds = (stamps[rows.start : rows.stop + 2] - stamps[1]) / SECOND + time_shift
            parts, picked = [placements], np.zeros(len(rows), int)
        else:
            parts = [block.placements for block in self._blocks_of(rows)]
            picked = rows.start % _BLOCK + np.arange(len(rows))
        if not self._job.models:
            return None
        times = {"previous_pose": seconds[:-2], "pose": seconds[1:-1], "next_pose": seconds[2:]}
        placed = Placements.joined(list(filter(None, parts))).rows(picked)
        return PosedObjects(placed, times, self._job.models, self._class_ids)

    def timeline(self, take: Take, rows: range) -> list[Json]:
        """For each frame of a sequence, its time, the drone, and the IMU up to the next frame."""
        motion, stamps, imu, _ = self._sequence(take)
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

    @property
    def space(self) -> FreeSpace:
        return self._space()

    @functools.cached_property
    def _ranges(self) -> PoseRanges:
        ranges, job = PoseRanges.of(self._job.recipe), self._job
        is_aimed = job.models or job.recipe.balance
        if is_aimed and job.recipe.altitude and self.space.terrain:
            return ranges._replace(height=self.space.altitude)
        return ranges

    @functools.cached_property
    def stage(self) -> Stage:
        job = self._job
        setting = "outdoors" if self.space.terrain and not job.format.has_fixed_sizes else "indoors"
        return Stage(self.space, job.models, setting, job.views[0].sensor.camera, self._ranges)

    @functools.cached_property
    def _balancer(self) -> Balancer:
        job = self._job
        return Balancer(
            self.space, job.keeps if job.recipe.keep else lambda name: not is_structure(name)
        )

    @functools.cached_property
    def _georeference(self) -> Georeference | None:
        if self._job.recipe.mission:
            return self._flights.mission[0].mission.georeference
        if self._job.format.is_jpeg or self._job.recipe.jpeg:
            site = Site(self.space)
            return site.georeference or (site.pinned() if self._job.format.is_jpeg else None)
        return None

    def geodetic(self, places: Floats) -> Floats | None:
        """Latitudes, longitudes and heights, where the labels have them."""
        return self._georeference.to_geodetic(places) if self._georeference else None

    def _blocks_of(self, rows: range) -> list[Block]:
        numbers = range(rows.start // _BLOCK, (rows.stop - 1) // _BLOCK + 1)
        self._blocks = {n: self._blocks.get(n) or self._block(n) for n in numbers}
        return list(self._blocks.values())

    def _block(self, number: int) -> Block:
        recipe, sensor = self._job.recipe, self._job.views[0].sensor
        stream = random_stream(recipe.seed, "dataset views", self.key, number)
        mount, placements = compose(self._job.sensors.turn, sensor.pose), None
        shift = np.full((_BLOCK, 1), _USUAL_SHIFT if recipe.shift is None else recipe.shift)
        if self._job.models:
            empty = _USUAL_EMPTY if recipe.empty is None else recipe.empty
            cameras, placements = self.stage.views(_BLOCK, empty, stream)
            poses = compose(cameras, invert(mount))
            shift = np.minimum(shift, self.stage.gaps(cameras, placements)[:, None] / 2)
        else:
            poses = varied_views(self.space, sensor.camera, mount, self._ranges, _BLOCK, stream)
        if recipe.balance:
            cameras = self._balancer.cameras(sensor.camera, self._ranges, _BLOCK, stream)
            poses = np.where(np.isnan(cameras), poses, compose(cameras, invert(mount)))
        turn = _USUAL_TURN if recipe.turn is None else recipe.turn
        return Block(poses, moved(self.space, poses, shift, turn, stream), placements)

    def _sequence(self, take: Take) -> Sequence:
        if take not in self._sequences:
            job = self._job
            stream = random_stream(job.recipe.seed, "dataset sequence", self.key, take.offset)
            seed = int(stream.integers(2**63))
            motion, stamps = self._flights.motion(take.frames, seed)
            span, noise = (int(stamps[1]), int(stamps[-1])), stream if job.recipe.noise else None
            imu = None
            if job.has_imu:
                imu = imu_log(
                    motion,
                    job.sensors.imu,
                    job.sensors.turn,
                    span,
                    noise,
                    job.format.needs_true_rates,
                )
            self._sequences = {
                take: Sequence(motion, stamps, imu, self._placed_along(motion, stamps, seed))
            }
        return self._sequences[take]

    def _placed_along(self, motion: Motion, stamps: Stamps, seed: int) -> Placements | None:
        if not self._job.models:
            return None
        seconds = int(stamps[-1] - stamps[0]) / SECOND
        count = int(np.clip(seconds * _PATH_RATE, len(stamps), _MOST_PATH_POSES))
        bodies = motion.poses(
            stamps[0] + np.linspace(0, stamps[-1] - stamps[0], count).astype(np.int64)
        )
        path = compose(compose(bodies, self._job.sensors.turn), self._job.views[0].sensor.pose)
        sets = min(math.ceil(seconds / _SECONDS_PER_SET), _MOST_SETS, count)
        return self.stage.along(path, sets, random_stream(seed, "dataset objects"))

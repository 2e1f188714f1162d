"""A job: from a recipe to its scenes, takes and shards. Only a mission needs a scene loaded."""

import bisect
import dataclasses
import json
import math
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

import numpy as np

from hyperray.camera.choices import parse_start
from hyperray.camera.clock import MAX_FRAMES, SECOND, Stamps, checked_frame_count, tick_stamps
from hyperray.camera.rig import RigCamera
from hyperray.camera.traces import Trace, load_trace
from hyperray.core.errors import InputError, LimitError
from hyperray.core.memory import require_memory
from hyperray.datasets.formats import FORMATS
from hyperray.datasets.placing.models import PlacedModel, distractors
from hyperray.datasets.recipe import LATER_KEYS, Recipe, settled
from hyperray.datasets.rendering.categories import all_things, kept_classes
from hyperray.datasets.rendering.sensors import chosen_sensors
from hyperray.datasets.rendering.splits import Split, apportion, split_scenes
from hyperray.datasets.samples import describe_camera, describe_imu
from hyperray.datasets.storage.manifest import Json
from hyperray.missions.flying import MissionFlight
from hyperray.missions.options import is_pattern
from hyperray.planning.free_space import FreeSpace
from hyperray.render.light_options import LIGHT_OPTIONS, light_options_of, response_table
from hyperray.scene.fields import digest_of, of_type
from hyperray.scene.panorama import is_panorama, panorama_scene
from hyperray.scene.scene import Scene
from hyperray.scene.semantics import plain_name
from hyperray.scene.sources import load_scene

# Raise it with every change to what a recipe produces. A folder keeps the revision that began it,
# so that it never mixes two kinds. 1 had raw sensors, splines through traces, and none of
# nerfstudio's further files.
GENERATOR_REVISION = 2
MAX_SHARDS = 10**6

_USUAL_FRAMES = 1000
_USUAL_SECONDS = 20.0
_BATCH_PIXELS, _BATCH_FRAMES = 2**20, 128


class Take(NamedTuple):
    """A run of frames in one scene: a sequence, or else all of the scene's frames."""

    number: int
    split: str
    scene: str
    first: int  # in the dataset
    frames: int
    offset: int  # among the scene's frames


class Shard(NamedTuple):
    name: str
    split: str
    first: int
    frames: int


class View(NamedTuple):
    """One image of each sample. The first view has no name."""

    name: str
    camera: str
    sensor: RigCamera
    is_previous: bool
    outputs: tuple[str, ...]


def generator() -> Json:
    """The versions that decide a recipe's bytes here. deflate compresses the PNGs."""
    from importlib.metadata import version

    versions = {name: version(name) for name in ("hyperray", "deflate")}
    return versions | {"revision": GENERATOR_REVISION}


class Job:
    """`begun_with` is the generator of a dataset that is resumed. It keeps that one's layout."""

    def __init__(self, recipe: Recipe, begun_with: Json | None = None) -> None:
        self.generator = generator()
        self._begun_with = begun_with or self.generator
        self.revision: int = self._begun_with["revision"]
        recipe = self.recipe = settled(of_type("recipe", recipe, Recipe))
        self.format, self.light = FORMATS[recipe.format], light_options_of(recipe)
        raw = recipe.raw or self.revision == 1
        self.sensors = chosen_sensors(recipe, raw)
        self.views = list(self._views())
        self._adopt_splits(split_scenes(recipe))
        self.models = [*map(PlacedModel, recipe.objects), *distractors(recipe.distractors)]
        self._adopt_categories()
        self.named_load = dict(recipe.load)  # as the manifest gives it
        self.in_time = recipe.mode in ("sequences", "trace", "mission")
        if self.in_time and (panorama := next(filter(is_panorama, self.sources.values()), None)):
            raise InputError(f"{panorama} is a view from one place, so nothing can fly through it")
        self.has_imu, self.trace = self.in_time, None
        if recipe.trace is not None:
            self._adopt_trace()
        whole_trace = len(self.sources) * len(self.trace_stamps) if self.trace else None
        self.mission_frames = self._count_mission_frames() if recipe.mission else {}
        whole_mission = sum(self.mission_frames.values())
        self.frames = recipe.frames or whole_trace or whole_mission or _USUAL_FRAMES
        if 0 < whole_mission < self.frames:
            raise InputError(
                f"the mission gives {whole_mission:,} frames, fewer than the {self.frames:,} asked "
                "for; more overlap or a higher fps gives more"
            )
        if whole_trace and self.frames > whole_trace:
            raise InputError(
                f"the trace gives {len(self.trace_stamps):,} frames in each scene and "
                f"{whole_trace:,} in all, fewer than the {self.frames:,} asked for"
            )
        self.pixels = sum(v.sensor.camera.width * v.sensor.camera.height for v in self.views)
        require_memory(128 * self.pixels, f"a sample of {self.pixels:,} pixels")
        self._lay_out()
        self.clock_delay = self._delay() if self.in_time and not raw else 0

    def load(self, name: str) -> Scene:
        source = self.sources[name]
        if isinstance(source, Scene):
            return source
        return (
            panorama_scene(source)
            if is_panorama(source)
            else load_scene(source, **self.recipe.load)
        )

    @property
    def annotates(self) -> bool:
        """Whether labels take more than listing what each image shows."""
        return bool(self.models or self.recipe.keep or self.recipe.min_area)

    def keeps(self, class_name: str) -> bool:
        return not self.recipe.keep or plain_name(class_name) in self._kept

    def _adopt_categories(self) -> None:
        self.categories, placed = [], [model.entry.label for model in self.models]
        if self.recipe.keep:
            self.categories = kept_classes(self.recipe.keep, placed, self.sources, self.load)
        elif self.format.needs_categories:
            self.categories = all_things(self.sources, self.load)
        self._kept = set(map(plain_name, self.categories))

    def mission_in(self, scene: Scene) -> tuple[MissionFlight, Stamps]:
        """With the stamps of its frames. It starts at one second."""
        recipe, camera = self.recipe, self.views[0].sensor.camera
        flight = MissionFlight(FreeSpace(scene), recipe, camera, recipe.airframe)
        seconds, times = recipe.seconds or flight.schedule.seconds, flight.schedule.photo_times
        if self._films or len(times) < 2:
            fps = self.sensors.fps if self._films else 1.0
            count = checked_frame_count(max(round(seconds * fps), 1), fps)
            return flight, SECOND + tick_stamps(fps, count)
        return flight, SECOND + np.rint(times[times <= max(seconds, times[0])] * SECOND).astype(
            np.int64
        )

    @property
    def _films(self) -> bool:
        return bool(self.recipe.fps) or not self.format.takes_photos

    def _count_mission_frames(self) -> dict[str, int]:
        self.has_imu, counts = self._films, {}
        for name in self.sources:
            flight, stamps = self.mission_in(self.load(name))
            flight.warn_if_outside()
            counts[name] = len(stamps)
        return counts

    def _delay(self) -> int:
        last = max(take.frames for take in self.takes) - 1
        if self.trace:
            start, end = self.trace_stamps[[0, last]].tolist()
        else:
            start, end = SECOND, SECOND + int(tick_stamps(self.sensors.fps, 1, last)[0])
        return self.format.clock_delay(start, end)

    def rename(self, names: Mapping[str, str]) -> None:
        """Call some scenes by other names in the labels. They load as before."""
        splits = {
            split: Split({names.get(name, name): item for name, item in sources.items()}, weight)
            for split, (sources, weight) in self.splits.items()
        }
        self._adopt_splits(splits)
        self.mission_frames = {names.get(k, k): count for k, count in self.mission_frames.items()}
        self._lay_out()

    def _adopt_splits(self, splits: dict[str, Split]) -> None:
        self.splits = splits
        self.sources = {k: v for split in splits.values() for k, v in split.sources.items()}

    def _views(self) -> Iterator[View]:
        paired = self.recipe.mode == "pairs"
        now, before = self.format.view_outputs(tuple(self.recipe.outputs or ()), paired)
        for index, (name, sensor) in enumerate(self.sensors.cameras.items()):
            yield View(f"cam{index}" if index else "", name, sensor, False, now)
        for index, (name, sensor) in enumerate(self.sensors.cameras.items() if paired else ()):
            yield View(f"previous_cam{index}" if index else "previous", name, sensor, True, before)

    def _adopt_trace(self) -> None:
        recipe, trace = self.recipe, self.recipe.trace
        if not isinstance(trace, Trace):
            trace = load_trace(
                trace or "", recipe.trace_format, frame=recipe.trace_frame, world=recipe.trace_world
            )
        if recipe.place and recipe.place.lower() not in ("auto", "shrink"):
            parse_start(recipe.place)
        self.has_imu = len(trace) > 1 and bool(trace.duration or recipe.fps)
        if self.format.needs_imu and not self.has_imu:
            raise InputError(
                f"the trace has no rising times, so it has no IMU for {recipe.format}; give fps"
            )
        if trace.stamps is None or not trace.duration:
            trace = Trace(trace.poses, tick_stamps(self.sensors.fps, len(trace)))
        assert trace.stamps is not None
        # Kalibr's tools fail on stamps under a second.
        stamps = trace.stamps + max(0, SECOND - int(trace.stamps[0]))
        self.trace = Trace(trace.poses, stamps).smoothed(recipe.smooth or 0)
        if recipe.fps or recipe.rig is not None:
            stamps = np.asarray(self.trace.resampled(self.sensors.fps).stamps)
        self.trace_stamps = stamps[[True, *(stamps[1:] > stamps[:-1])]]

    def _lay_out(self) -> None:
        size, length = self.recipe.shard_size, self.frames
        if self.recipe.mode == "sequences":
            length = max(1, round((self.recipe.seconds or _USUAL_SECONDS) * self.sensors.fps))
            length = min(length, MAX_FRAMES)
        for what, each in (("shards", size), ("sequences", length)):
            if self.frames > each * MAX_SHARDS:
                raise LimitError(
                    f"{self.frames:,} frames in {what} of {each:,} are past the limit "
                    f"of {MAX_SHARDS:,} {what}"
                )
        shares = {name: self.mission_frames.get(name, 1) for name in self.sources}
        is_whole = self.trace or self.mission_frames
        weights = [
            sum(shares[name] for name in split.sources) if is_whole else split.weight
            for split in self.splits.values()
        ]
        self.split_frames = dict(zip(self.splits, apportion(self.frames, weights), strict=True))
        self.takes: list[Take] = []
        self.shards: list[Shard] = []
        first = 0
        for split, total in self.split_frames.items():
            for index, start in enumerate(range(0, total, size)):
                count = min(size, total - start)
                self.shards.append(Shard(f"{split}-{index:06d}", split, first + start, count))
            scenes = self.splits[split].sources
            counts = apportion(total, [shares[name] for name in scenes])
            for scene, frames in zip(scenes, counts, strict=True):
                for offset in range(0, frames, length):
                    count = min(length, frames - offset)
                    take = Take(len(self.takes), split, scene, first + offset, count, offset)
                    self.takes.append(take)
                first += frames

    def batches(self, shard: Shard) -> Iterator[tuple[Take, range]]:
        """The shard as runs of frames within takes, small enough to keep memory flat."""
        step = min(
            max(1, _BATCH_PIXELS // (self.pixels * (self.recipe.samples or 1))), _BATCH_FRAMES
        )
        at, end = shard.first, shard.first + shard.frames
        while at < end:
            take = self.takes[bisect.bisect(self.takes, at, key=lambda take: take.first) - 1]
            left = min(end, take.first + take.frames) - at
            count = math.ceil(left / math.ceil(left / step))
            yield take, range(at - take.first, at - take.first + count)
            at += count

    def description(self) -> Json:
        """The manifest's account of this job. Two that are equal give the same files."""
        keys = {
            item.name: getattr(self.recipe, item.name) for item in dataclasses.fields(self.recipe)
        }
        keys |= {"scenes": list(self.sources), "frames": self.frames, "load": self.named_load}
        keys["splits"] = {name: split.weight for name, split in self.splits.items()}
        if self.trace:
            keys["trace"] = digest_of([self.trace.poses, self.trace.stamps])
        # The cameras stand below, however they were named.
        for key in ("size", "fov", "lens", "camera", "rig", "upright"):
            del keys[key]
        if self.recipe.mission and not is_pattern(self.recipe.mission):
            keys["mission"] = digest_of(Path(self.recipe.mission).read_bytes().hex())
        keys["objects"] = [model.description() for model in self.models[: len(keys["objects"])]]
        keys |= {key: keys[key] or None for key in ("objects", "min_area")}
        for key in LATER_KEYS:
            if keys[key] is None or keys[key] is False:
                del keys[key]
        for key in LIGHT_OPTIONS.keys() - self.light.keys():  # the first manifests lack these too
            del keys[key]
        if "response" in keys:
            keys["response"] = response_table(keys["response"])
        description = {
            "kind": "frames",
            "generator": self._begun_with,
            "recipe": keys,
            "cameras": {name: describe_camera(item) for name, item in self.sensors.cameras.items()},
            "body_mount": self.sensors.turn.tolist(),
            "imu": describe_imu(self.sensors.imu) if self.has_imu else None,
            "fps": self._fps(),
            "views": {view.name: list(view.outputs) for view in self.views},
            "takes": len(self.takes),
            "splits": {
                name: {"frames": self.split_frames[name], "scenes": list(split.sources)}
                for name, split in self.splits.items()
            },
        }
        description |= {"clock_delay": self.clock_delay} if self.clock_delay else {}
        description |= {"categories": self.categories} if self.categories else {}
        return dict(json.loads(json.dumps(description, default=str)))

    def _fps(self) -> float | None:
        if self.trace and self.trace.duration and not self.recipe.fps and self.recipe.rig is None:
            return round((len(self.trace_stamps) - 1) / self.trace.duration, 6)
        return (
            self.sensors.fps if self.in_time and (self._films or not self.recipe.mission) else None
        )

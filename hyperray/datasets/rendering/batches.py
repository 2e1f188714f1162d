"""Renders a job's frames, keeping the scenes in use loaded."""

import dataclasses
from typing import NamedTuple, Unpack, cast

import numpy as np
from numpy.typing import NDArray

from hyperray.core.errors import SceneError
from hyperray.core.poses import Floats
from hyperray.core.rigid import compose, screw
from hyperray.core.srgb import decode_srgb, encode_srgb
from hyperray.core.streams import keyed_uniform
from hyperray.datasets.placing.placements import PosedObjects
from hyperray.datasets.rendering.annotations import Annotation, Annotator
from hyperray.datasets.rendering.job import Job, Take, View
from hyperray.datasets.rendering.loaded_scene import LoadedScene
from hyperray.datasets.samples import NEXT_FLOWS, SENSOR_DEPTH
from hyperray.datasets.storage.manifest import Json
from hyperray.render.appearance import Appearance
from hyperray.render.outputs import FLOW_OUTPUTS, OUTPUTS, Frames
from hyperray.render.renderer import Renderer, RenderOptions
from hyperray.scene.scene import Scene
from hyperray.scene.sky import with_sky

_UNLIT = ("low", "medium")
_SEEN, _OUTSIDE, _HIDDEN = 0, 3, 4
# At full strength, as natural logarithms: the range of brightness, and from warm to cool light.
_BRIGHTNESS, _WARMTH = (-1.2, 0.3), np.array([0.35, 0.0, -0.5])


class RenderedView(NamedTuple):
    """One view of a batch: its poses by their names in the labels, and its clean outputs."""

    view: View
    poses: dict[str, Floats]
    frames: Frames
    annotations: list[Annotation] | None = None


class Batch(NamedTuple):
    loaded: LoadedScene
    take: Take
    rows: range
    views: list[RenderedView]
    timeline: list[Json]


def load_source(job: Job, name: str, digest: str | None = None) -> Scene:
    """The scene, which must have this digest if there is one."""
    scene = job.load(name)
    if digest not in (None, scene.digest):
        raise SceneError(
            f"{name} has changed since this dataset was begun; restore it, or name a new folder"
        )
    return scene


def draws(
    job: Job, loaded: LoadedScene, take: Take, rows: range, purpose: str, size: int
) -> Floats:
    """(N, size) in (0, 1). They hold throughout a sequence, or a static format's scene."""
    numbers = np.array(rows) * (not job.in_time) + take.offset
    numbers *= not job.format.is_static
    return keyed_uniform(job.recipe.seed, f"dataset {purpose}", _counters(loaded, numbers), size)


def _counters(loaded: LoadedScene, numbers: NDArray[np.int64]) -> NDArray[np.uint32]:
    columns = np.full(len(numbers), loaded.key), numbers, numbers >> 32
    return np.column_stack(columns).astype(np.uint32)


class BatchRenderer:
    """`digests` are those of scenes that the dataset already uses."""

    def __init__(
        self,
        job: Job,
        backend: str,
        threads: int | None,
        capacity: int = 2,
        gpu: int | None = None,
    ) -> None:
        self.job, self._capacity = job, capacity
        self.digests: dict[str, str] = {}
        self._renderer = Renderer([], backend, device=gpu, threads=threads)
        self.backend, self.device = self._renderer.backend, self._renderer.device
        self._assets = np.array([self._renderer.add_asset(model.asset) for model in job.models])
        self._threads = threads
        self._loaded: dict[str, tuple[LoadedScene, int, Annotator | None]] = {}

    def close(self) -> None:
        while self._loaded:
            self._unload_oldest()
        self._renderer.close()

    def render(self, take: Take, rows: range) -> Batch:
        loaded, index, annotator = self._load(take.scene)
        indices, (appearance, gains) = (
            np.full(len(rows), index),
            self._appearance(loaded, take, rows),
        )
        views = []
        for view in self.job.views:
            previous, now, following = loaded.bodies(take, rows, view.sensor.time_shift)
            if view.is_previous:
                previous, now, following = screw(previous, now, -1.0), previous, now
            poses = {"pose": now}
            if _needs_motion(view) or not (self.job.recipe.mode == "views" or view.is_previous):
                poses["previous_pose"] = previous
            if NEXT_FLOWS[0] in view.outputs:
                poses["next_pose"] = following
            poses = {name: compose(body, view.sensor.pose) for name, body in poses.items()}
            colour = self._colour(loaded, take, rows, view) | {"appearance": appearance}
            posed, annotations = loaded.objects(take, rows, view.sensor.time_shift), None
            frames = self._frames(view, poses, indices, colour, posed)
            if gains is not None:
                frames |= _relit(frames, gains)
            if annotator:
                annotations = annotator.annotations(
                    view.sensor.camera, poses["pose"], frames["instance"], posed
                )
            views.append(RenderedView(view, poses, frames, annotations))
        timeline = loaded.timeline(take, rows) if self.job.in_time else [{}] * len(rows)
        return Batch(loaded, take, rows, views, timeline)

    def _unload_oldest(self) -> None:
        _, index, annotator = self._loaded.pop(next(iter(self._loaded)))
        self._renderer.remove_scene(index)
        if annotator:
            annotator.close()

    def _load(self, name: str) -> tuple[LoadedScene, int, Annotator | None]:
        if name not in self._loaded:
            if len(self._loaded) >= self._capacity:
                self._unload_oldest()
            loaded = LoadedScene(
                self.job, name, load_source(self.job, name, self.digests.get(name))
            )
            self.digests[name] = loaded.scene.digest
            # Each sample names its own class table, so taxonomies may mix here.
            shown = dataclasses.replace(loaded.scene, taxonomy="")
            index = self._renderer.add_scene(with_sky(shown) if self.job.recipe.sky else shown)
            annotator = Annotator(self.job, loaded, self._threads) if self.job.annotates else None
            self._loaded[name] = loaded, index, annotator
        self._loaded[name] = self._loaded.pop(name)
        return self._loaded[name]

    def _appearance(
        self, loaded: LoadedScene, take: Take, rows: range
    ) -> tuple[Appearance | None, Floats | None]:
        """With (N, 3) factors on the whole picture, where the lights cannot be varied."""
        lighting, materials = self.job.recipe.lighting, self.job.recipe.materials
        if not (lighting or materials):
            return None, None
        drawn = draws(self.job, loaded, take, rows, "appearance", 4)
        levels = np.interp(drawn[:, :2], (0, 1), _BRIGHTNESS)
        hue = _WARMTH * (2 * drawn[:, 2:3] - 1)
        ambient = np.exp(lighting * (levels.mean(axis=1, keepdims=True) + hue))
        if loaded.is_panorama:  # its ground must go on matching its picture
            return None, ambient
        appearance = Appearance(
            lights=np.exp(lighting * (levels[:, :1] + hue)),
            ambient=ambient,
            light_jitter=lighting,
            color_jitter=materials,
            seed=(drawn[:, 3] * 2**32).astype(np.uint32),
        )
        return appearance, ambient if lighting and self.job.recipe.quality in _UNLIT else None

    def _colour(self, loaded: LoadedScene, take: Take, rows: range, view: View) -> RenderOptions:
        recipe = self.job.recipe
        options = {"quality": recipe.quality, "antialias": recipe.antialias, **self.job.light}
        if loaded.is_panorama and recipe.quality == "high":
            options["quality"] = "very_high"  # for the shadow
        if recipe.quality == "photo":  # or views from one place would share their noise
            counters = _counters(loaded, np.array(rows) + take.offset)
            shares = keyed_uniform(recipe.seed, f"dataset paths {view.name}", counters, 1)
            options["seed"] = (shares[:, 0] * 2**32).astype(np.uint32)
        return cast("RenderOptions", options)

    def _frames(
        self,
        view: View,
        poses: dict[str, Floats],
        indices: NDArray[np.int64],
        colour: RenderOptions,
        posed: PosedObjects | None,
    ) -> Frames:
        def render(now: str, before: str | None, **options: Unpack[RenderOptions]) -> Frames:
            options |= {"shutter": view.sensor.shutter, "scene_index": indices}
            options["previous"] = poses[before] if before else None
            options["objects"] = posed.objects(self._assets, now, before) if posed else None
            frames = self._renderer.render(view.sensor.camera, poses[now], **options)
            return {name: np.asarray(array) for name, array in frames.items()}

        wanted = {*view.outputs, "instance", *["depth"] * (SENSOR_DEPTH in view.outputs)}
        wanted |= {*self.job.format.annotation_outputs}
        outputs = [name for name in OUTPUTS if name in wanted]
        before = "previous_pose" if _needs_motion(view) else None
        frames = render("pose", before, **colour | {"outputs": outputs})
        if "next_pose" in poses:
            names = ("flow_forward", "flow_forward_status")
            flow, status = render("next_pose", "pose", outputs=names).values()
            seen = status == _SEEN
            known = seen | (status == _HIDDEN) | ((status == _OUTSIDE) & flow.any(axis=-1))
            for name, mask in zip(NEXT_FLOWS, (known, seen), strict=True):
                frames[name] = np.where(mask[..., None], flow, np.float32(np.nan))
        return frames


def _relit(frames: Frames, gains: Floats) -> Frames:
    changed: Frames = {}
    if "radiance" in frames:
        changed["radiance"] = frames["radiance"] * gains[:, None, None].astype(np.float32)
    if "rgb" in frames:
        tables = encode_srgb(gains[..., None] * decode_srgb(np.arange(256, dtype=np.uint8)))
        starts = 256 * np.arange(gains.size, dtype=np.int32).reshape(-1, 1, 1, 3)
        changed["rgb"] = tables.take(starts + frames["rgb"])
    return changed


def _needs_motion(view: View) -> bool:
    return view.sensor.shutter is not None or not FLOW_OUTPUTS.isdisjoint(view.outputs)

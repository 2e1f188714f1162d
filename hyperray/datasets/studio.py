"""Renders a plan's frames, keeping the scenes in use loaded."""

import dataclasses
from typing import Any, NamedTuple

import numpy as np

from hyperray.core.errors import SceneError
from hyperray.core.poses import Floats
from hyperray.core.rigid import compose, screw
from hyperray.core.streams import keyed_uniform
from hyperray.datasets.manifest import Json
from hyperray.datasets.plan import NEXT_FLOWS, Plan, Take, View
from hyperray.datasets.recipe import SENSOR_DEPTH
from hyperray.datasets.stage import Stage
from hyperray.render.appearance import Appearance
from hyperray.render.outputs import FLOW_OUTPUTS, OUTPUTS, Frames
from hyperray.render.renderer import Renderer
from hyperray.scene.scene import Scene
from hyperray.scene.sky import with_sky
from hyperray.scene.sources import load_scene

_SEEN, _OUTSIDE, _HIDDEN = 0, 3, 4
# At full strength, as natural logarithms: the range of brightness, and from warm to cool light.
_BRIGHTNESS, _WARMTH = (-1.2, 0.3), np.array([0.35, 0.0, -0.5])


class Shot(NamedTuple):
    """One view of a batch: its poses by their names in the labels, and its clean outputs."""

    view: View
    poses: dict[str, Floats]
    frames: Frames


class Batch(NamedTuple):
    stage: Stage
    take: Take
    rows: range
    shots: list[Shot]
    timeline: list[Json]


def load_source(plan: Plan, name: str, digest: str | None = None) -> Scene:
    """The scene, which must have this digest if there is one."""
    source = plan.sources[name]
    scene = source if isinstance(source, Scene) else load_scene(source, **plan.recipe.load)
    if digest not in (None, scene.digest):
        raise SceneError(
            f"{name} has changed since this dataset was begun; restore it, or name a new folder"
        )
    return scene


def draws(plan: Plan, stage: Stage, take: Take, rows: range, purpose: str, size: int) -> Floats:
    """(N, size) in (0, 1). They hold throughout a sequence, and for nerfstudio a whole scene."""
    numbers = np.array(rows) * (not plan.in_time) + take.offset
    numbers *= plan.recipe.format != "nerfstudio"
    counters = np.column_stack([np.full(len(rows), stage.key), numbers, numbers >> 32])
    return keyed_uniform(plan.recipe.seed, f"dataset {purpose}", counters.astype(np.uint32), size)


class Studio:
    """`digests` are those of scenes that the dataset already uses."""

    def __init__(
        self,
        plan: Plan,
        backend: str,
        threads: int | None,
        capacity: int = 2,
        gpu: int | None = None,
    ) -> None:
        self.plan, self._capacity = plan, capacity
        self.digests: dict[str, str] = {}
        self.renderer = Renderer([], backend, device=gpu, threads=threads)
        self._loaded: dict[str, tuple[Stage, int]] = {}

    def close(self) -> None:
        self._loaded = {}
        self.renderer.close()

    def render(self, take: Take, rows: range) -> Batch:
        stage, index = self._load(take.scene)
        world = {"scene_index": np.full(len(rows), index)}
        colour = {
            "quality": self.plan.recipe.quality,
            "antialias": self.plan.recipe.antialias,
            "appearance": self._appearance(stage, take, rows),
        }
        shots = []
        for view in self.plan.views:
            previous, now, following = stage.bodies(take, rows, view.sensor.time_shift)
            if view.is_previous:
                previous, now, following = screw(previous, now, -1.0), previous, now
            poses = {"pose": now}
            if _needs_motion(view) or not (self.plan.recipe.mode == "views" or view.is_previous):
                poses["previous_pose"] = previous
            if NEXT_FLOWS[0] in view.outputs:
                poses["next_pose"] = following
            poses = {name: compose(body, view.sensor.pose) for name, body in poses.items()}
            shots.append(Shot(view, poses, self._frames(view, poses, world, colour)))
        timeline = stage.timeline(take, rows) if self.plan.in_time else [{}] * len(rows)
        return Batch(stage, take, rows, shots, timeline)

    def _load(self, name: str) -> tuple[Stage, int]:
        if name not in self._loaded:
            if len(self._loaded) >= self._capacity:
                self.renderer.remove_scene(self._loaded.pop(next(iter(self._loaded)))[1])
            stage = Stage(self.plan, name, load_source(self.plan, name, self.digests.get(name)))
            self.digests[name] = stage.scene.digest
            # Each sample names its own class table, so taxonomies may mix here.
            shown = dataclasses.replace(stage.scene, taxonomy="")
            index = self.renderer.add_scene(with_sky(shown) if self.plan.recipe.sky else shown)
            self._loaded[name] = stage, index
        self._loaded[name] = self._loaded.pop(name)
        return self._loaded[name]

    def _appearance(self, stage: Stage, take: Take, rows: range) -> Appearance | None:
        lighting, materials = self.plan.recipe.lighting, self.plan.recipe.materials
        if not (lighting or materials):
            return None
        drawn = draws(self.plan, stage, take, rows, "appearance", 4)
        levels = np.interp(drawn[:, :2], (0, 1), _BRIGHTNESS)
        hue = _WARMTH * (2 * drawn[:, 2:3] - 1)
        return Appearance(
            lights=np.exp(lighting * (levels[:, :1] + hue)),
            ambient=np.exp(lighting * (levels.mean(axis=1, keepdims=True) + hue)),
            light_jitter=lighting,
            color_jitter=materials,
            seed=(drawn[:, 3] * 2**32).astype(np.uint32),
        )

    def _frames(
        self, view: View, poses: dict[str, Floats], world: dict[str, Any], colour: dict[str, Any]
    ) -> Frames:
        def render(now: Floats, previous: Floats | None, **options: Any) -> Frames:
            camera, shutter = view.sensor.camera, view.sensor.shutter
            frames = self.renderer.render(
                camera, now, previous=previous, shutter=shutter, **world, **options
            )
            return {name: np.asarray(array) for name, array in frames.items()}

        wanted = {*view.outputs, "instance", *["depth"] * (SENSOR_DEPTH in view.outputs)}
        if self.plan.recipe.format == "nerfstudio":  # for its points, and its wide lenses' depth
            wanted.add("range")
        outputs = [name for name in OUTPUTS if name in wanted]
        previous = poses["previous_pose"] if _needs_motion(view) else None
        frames = render(poses["pose"], previous, outputs=outputs, **colour)
        if "next_pose" in poses:
            names = ("flow_forward", "flow_forward_status")
            flow, status = render(poses["next_pose"], poses["pose"], outputs=names).values()
            seen = status == _SEEN
            known = seen | (status == _HIDDEN) | ((status == _OUTSIDE) & flow.any(axis=-1))
            for name, mask in zip(NEXT_FLOWS, (known, seen), strict=True):
                frames[name] = np.where(mask[..., None], flow, np.float32(np.nan))
        return frames


def _needs_motion(view: View) -> bool:
    return view.sensor.shutter is not None or not FLOW_OUTPUTS.isdisjoint(view.outputs)

"""From a rendered batch to labelled samples."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from hyperray.camera import effects
from hyperray.datasets.manifest import Json
from hyperray.datasets.plan import Plan, member
from hyperray.datasets.recipe import SENSOR_DEPTH
from hyperray.datasets.sensors import lens_label
from hyperray.datasets.studio import Batch, Shot, draws
from hyperray.render.outputs import Frames

_EXPOSURE_STOPS = 0.4
_FULL_WELL = (800.0, 8000.0)  # electrons
_LUMA = np.array([299, 587, 114], np.uint32)  # thousandths, from BT.601
# The stereo camera that sensor_depth stands for has this many columns.
_STEREO_WIDTH = 640


class Sample(NamedTuple):
    """`arrays` are by member: an output's name, after its view's and a dot unless the first."""

    label: Json
    arrays: Frames


def views_of(label: Json) -> Iterator[tuple[str, Json]]:
    yield "", label
    yield from label.get("views", {}).items()


def labelled(plan: Plan, batch: Batch, objects: bool = True) -> list[Sample]:
    stage, take = batch.stage, batch.take
    common = {"split": take.split, "scene": take.scene, "take": take.number, "classes": stage.table}
    samples = [
        Sample({"key": f"{take.first + row:09d}", **common, **moment}, {})
        for row, moment in zip(batch.rows, batch.timeline, strict=True)
    ]
    for shot in batch.shots:
        view, frames = shot.view, _sensed(plan, batch, shot)
        lens = {"camera": view.camera, **lens_label(view.sensor.camera)}
        for row, (label, arrays) in enumerate(samples):
            own = label.setdefault("views", {}).setdefault(view.name, {}) if view.name else label
            own |= lens | {name: poses[row].tolist() for name, poses in shot.poses.items()}
            if objects:
                own["objects"] = stage.catalogue.objects(frames["instance"][row])
            arrays |= {member(view.name, name): frames[name][row] for name in view.outputs}
    return samples


def _sensed(plan: Plan, batch: Batch, shot: Shot) -> Frames:
    """The shot's frames with sensor effects. `depth` stays exact."""
    frames, camera = dict(shot.frames), shot.view.sensor.camera
    keys: dict[str, Any] = {
        "seed": plan.recipe.seed,
        "world": batch.stage.key,
        "frame": batch.take.offset + np.array(batch.rows),
        "sensor": shot.view.name,
    }
    if plan.recipe.noise and "rgb" in frames:
        stops, gain = draws(plan, batch.stage, batch.take, batch.rows, "sensor", 2).T
        frames["rgb"] = effects.noisy_rgb(
            frames["rgb"],
            exposure=2 ** (_EXPOSURE_STOPS * (2 * stops - 1)),
            full_well=np.exp(np.interp(gain, (0, 1), np.log(_FULL_WELL))),
            **keys,
        )
    if plan.recipe.grey:
        luma = (frames["rgb"] @ _LUMA + 500) // 1000
        frames["rgb"] = luma.astype(np.uint8)[..., None].repeat(3, axis=-1)
    if SENSOR_DEPTH in shot.view.outputs:
        scale = camera.width / _STEREO_WIDTH
        frames[SENSOR_DEPTH] = effects.stereo_depth(
            frames["depth"], camera, disparity_noise=0.08 * scale, disparity_step=scale / 32, **keys
        )
    return frames

"""From a rendered batch to labelled samples."""

import numpy as np

from hyperray.camera import effects
from hyperray.camera.effects.draws import NoiseKeys
from hyperray.datasets.rendering.batches import Batch, RenderedView, draws
from hyperray.datasets.rendering.job import Job
from hyperray.datasets.samples import SENSOR_DEPTH, Sample, lens_label, member
from hyperray.render.outputs import Frames

_EXPOSURE_STOPS = 0.4
_FULL_WELL = (800.0, 8000.0)  # electrons
_LUMA = np.array([299, 587, 114], np.uint32)  # thousandths, from BT.601
# The stereo camera that sensor_depth stands for has this many columns.
_STEREO_WIDTH = 640


def labelled(job: Job, batch: Batch, objects: bool = True) -> list[Sample]:
    loaded, take = batch.loaded, batch.take
    common = {
        "split": take.split,
        "scene": take.scene,
        "take": take.number,
        "classes": loaded.table,
    }
    samples = [
        Sample({"key": f"{take.first + row:09d}", **common, **moment}, {})
        for row, moment in zip(batch.rows, batch.timeline, strict=True)
    ]
    for rendered in batch.views:
        view, frames = rendered.view, _sensed(job, batch, rendered)
        lens = {"camera": view.camera, **lens_label(view.sensor.camera)}
        geodetic = loaded.geodetic(rendered.poses["pose"][:, :3])
        for row, (label, arrays) in enumerate(samples):
            own = label.setdefault("views", {}).setdefault(view.name, {}) if view.name else label
            own |= lens | {name: poses[row].tolist() for name, poses in rendered.poses.items()}
            if geodetic is not None:
                own["geodetic"] = geodetic[row].round(10).tolist()
            if rendered.annotations:
                own["objects"], own["missed"], _ = rendered.annotations[row]
            elif objects:
                own["objects"] = loaded.object_labels.objects(frames["instance"][row])
                if loaded.scene.splats:  # which tells readers that not every id is an object
                    own["missed"] = []
            arrays |= {member(view.name, name): frames[name][row] for name in view.outputs}
    return samples


def _sensed(job: Job, batch: Batch, rendered: RenderedView) -> Frames:
    """The view's frames with sensor effects. `depth` stays exact."""
    frames, camera = dict(rendered.frames), rendered.view.sensor.camera
    keys: NoiseKeys = {
        "seed": job.recipe.seed,
        "world": batch.loaded.key,
        "frame": batch.take.offset + np.array(batch.rows),
        "sensor": rendered.view.name,
    }
    if job.recipe.noise and "rgb" in frames:
        stops, gain = draws(job, batch.loaded, batch.take, batch.rows, "sensor", 2).T
        frames["rgb"] = effects.noisy_rgb(
            frames["rgb"],
            exposure=2 ** (_EXPOSURE_STOPS * (2 * stops - 1)),
            full_well=np.exp(np.interp(gain, (0, 1), np.log(_FULL_WELL))),
            **keys,
        )
    if job.recipe.grey:
        luma = (frames["rgb"] @ _LUMA + 500) // 1000
        frames["rgb"] = luma.astype(np.uint8)[..., None].repeat(3, axis=-1)
    if SENSOR_DEPTH in rendered.view.outputs:
        scale = camera.width / _STEREO_WIDTH
        frames[SENSOR_DEPTH] = effects.stereo_depth(
            frames["depth"], camera, disparity_noise=0.08 * scale, disparity_step=scale / 32, **keys
        )
    return frames

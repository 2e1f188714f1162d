"""How fast a dataset is written, beside its rendering alone and its encoding alone."""

import contextlib
import gc
import tempfile
import timeit
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from hyperray.core.stopping import disposable
from hyperray.core.threads import thread_count
from hyperray.datasets.formats import format_of
from hyperray.datasets.recipe import Recipe
from hyperray.datasets.rendering.batches import Batch, BatchRenderer
from hyperray.datasets.rendering.job import Job
from hyperray.datasets.storage.manifest import Json
from hyperray.datasets.storage.store import claimed
from hyperray.datasets.writing.writer import MOST_ENCODERS, encoded, write_shards

_ROUNDS = 3


def measure_rates(
    recipe: Recipe, backend: str, threads: int | None, seconds: float, gpu: int | None = None
) -> Json:
    """Frames a second, each with all the threads. Loading the scene is not timed.

    Rendering includes choosing the views; encoding, the boxes and the labels.
    """
    job, threads = Job(recipe), thread_count(threads)
    format = format_of(job.description())
    with (
        contextlib.closing(BatchRenderer(job, backend, threads, gpu=gpu)) as renderer,
        ThreadPoolExecutor(min(threads, MOST_ENCODERS)) as encoders,
        tempfile.TemporaryDirectory() as folder,
        disposable(Path(folder)),
        claimed(Path(folder), {}) as store,
    ):

        def render() -> list[Batch]:
            return [renderer.render(*run) for shard in job.shards for run in job.batches(shard)]

        batches = render()
        steps = {
            "rendering": render,
            "encoding": lambda: list(encoders.map(lambda b: len(encoded(job, format, b)), batches)),
            "writing": lambda: write_shards(store, renderer, format, job.shards, threads),
        }
        # The steps take turns, so that a change in the machine's speed touches them all.
        times: dict[str, list[float]] = {name: [] for name in steps}
        while len(times["writing"]) < _ROUNDS or sum(times["writing"]) < seconds:
            for name, step in steps.items():
                times[name].append(timeit.timeit(step, number=1, setup=gc.enable))
        rates = {name: job.frames / min(each) for name, each in times.items()}
        camera = job.views[0].sensor.camera
        return {
            "scene": batches[0].loaded.name,
            "outputs": list(job.views[0].outputs),
            "quality": recipe.quality,
            "antialias": recipe.antialias,
            "frames": job.frames,
            "size": [camera.width, camera.height],
            "backend": renderer.backend,
            "device": renderer.device,
            **{f"{name}_frames_per_s": round(rate, 1) for name, rate in rates.items()},
            "share": round(rates["writing"] / min(rates["rendering"], rates["encoding"]), 3),
        }

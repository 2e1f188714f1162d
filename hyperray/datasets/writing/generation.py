"""Generating a dataset, or what is missing of one."""

import contextlib
import dataclasses
import functools
import shutil
import warnings
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from hyperray.core.checks import whole_number
from hyperray.core.errors import InputError
from hyperray.core.files import PathLike, as_path
from hyperray.core.threads import thread_count
from hyperray.datasets.formats import format_of
from hyperray.datasets.formats.base import Format, Write
from hyperray.datasets.reader import LabelShard
from hyperray.datasets.recipe import Recipe, Scenes
from hyperray.datasets.rendering.batches import BatchRenderer
from hyperray.datasets.rendering.categories import representatives
from hyperray.datasets.rendering.job import Job, Shard
from hyperray.datasets.rendering.loaded_scene import LoadedScene
from hyperray.datasets.storage.manifest import Json, damage, read_manifest
from hyperray.datasets.storage.store import Store, claimed
from hyperray.datasets.writing.card import CARD, card
from hyperray.datasets.writing.cluster import WorkerPool
from hyperray.datasets.writing.ray_connection import connected
from hyperray.datasets.writing.resuming import begun_with, compared_digests, keep_names
from hyperray.datasets.writing.writer import write_shards
from hyperray.render.backends.registry import check_choice
from hyperray.render.outputs import OUTPUTS

Progress = Callable[[str, int, int], object]

_MAX_WORKERS = 100_000
_SMALL = 0.7  # metres


def as_recipe(recipe: Recipe | Scenes | None, keys: dict[str, Any]) -> Recipe:
    if isinstance(recipe, Recipe):
        return dataclasses.replace(recipe, **keys)
    return Recipe(**keys) if recipe is None else Recipe(recipe, **keys)


def generate(
    recipe: Recipe | Scenes | None,
    folder: PathLike,
    *,
    backend: str = "auto",
    gpu: int | None = None,
    threads: int | None = None,
    ray: str | None = None,
    workers: int | None = None,
    progress: Progress = lambda step, done, total: None,
    **keys: object,
) -> Json:
    """Write the shards that `folder` lacks, and return its manifest.

    Args:
        recipe: A `Recipe`, or just its scenes.
        folder: The dataset's folder.
        backend: The renderer's back end.
        gpu: The GPU's number. With Ray, every worker then uses that GPU of its node, not one from
            Ray.
        threads: CPU threads for each process; by default all cores, shared among Ray's workers.
        ray: "local" to start Ray here, or the address of a cluster whose nodes all see `folder`.
        workers: Ray's workers; by default one for each GPU, or else enough to fill the cores.
        progress: Is called with the step under way, and how many frames are done of how many.
        **keys: Keys of `Recipe`, which replace the recipe's own.
    """
    folder = as_path("the dataset", folder)
    generator = begun_with(folder)
    job, is_new = Job(as_recipe(recipe, keys), generator), generator is None
    keep_names(job, folder)
    description = job.description()
    format = format_of(description)
    check_choice(backend, gpu)
    cores, done = thread_count(threads), 0
    if workers is not None and ray is None:
        raise InputError("workers are Ray's, so give ray too, as in --ray local")

    def report(step: str, frames: int = 0) -> None:
        nonlocal done
        done += frames
        progress(step, done, job.frames)

    if is_new and (job.models or job.recipe.height):
        report("Looking for room in the scenes")
        _require_room(job)
    with contextlib.ExitStack() as stack:
        if ray is None:
            renderer = stack.enter_context(
                contextlib.closing(BatchRenderer(job, backend, cores, gpu=gpu))
            )
            backend = renderer.backend
        else:
            count = None if workers is None else whole_number("workers", workers, 1, _MAX_WORKERS)
            report("Starting Ray")
            stack.enter_context(connected(ray))
            pool = stack.enter_context(
                contextlib.closing(WorkerPool(job, backend, threads, count, gpu))
            )
            backend = pool.backend
        identity = description | {"backend": backend}
        store = stack.enter_context(
            claimed(folder, identity, lambda: report("Waiting for another run in this folder"))
        )
        report("Looking for finished shards")
        missing = _missing(store, job, format)
        digests = compared_digests(job, store.folder)
        report("Rendering", job.frames - sum(shard.frames for shard in missing))
        _warn_if_full(store.folder, job, format, job.frames - done)
        if ray is None:
            renderer.digests = digests
            write_shards(store, renderer, format, missing, cores, lambda n: report("Rendering", n))
        else:
            with contextlib.closing(pool):  # no worker may outlive the hold on the folder
                pool.write(store, missing, digests, lambda n: report("Rendering", n))
        report("Indexing")
        manifest = _finish(store, job)
    _warn_if_clipped(manifest, format)
    return manifest


def _require_room(job: Job) -> None:
    """What is no larger than a stool fits in all of a generator's scenes if it fits in one."""
    sizes = [model.sizes("indoors")[1] for model in job.models]
    names = job.sources if max(sizes, default=0) > _SMALL else representatives(job.sources)
    for name in names:
        LoadedScene(job, name, job.load(name)).require_room()


def _missing(store: Store, job: Job, format: Format) -> list[Shard]:
    def companions(path: str) -> Iterator[Json]:
        for label in () if format.is_tar else LabelShard(store.folder / path):
            yield from label["files"].values()

    shards = {format.shard_path(shard.name): shard for shard in job.shards}
    return [shards[path] for path in store.missing(list(shards), companions)]


def _warn_if_full(folder: Path, job: Job, format: Format, frames: int) -> None:
    needed = frames * sum(
        view.sensor.camera.width
        * view.sensor.camera.height
        * (
            OUTPUTS[name].pixel_bytes
            if name in OUTPUTS and format.codec(name).suffix not in ("png", "jpg")
            else 1
        )
        for view in job.views
        for name in view.outputs
    )
    if needed > (free := shutil.disk_usage(folder).free):
        message = f"this needs about {needed / 1e9:,.1f} GB, but {free / 1e9:,.1f} GB are free"
        warnings.warn(message, stacklevel=3)


def _warn_if_clipped(manifest: Json, format: Format) -> None:
    if count := sum(record.get("clipped", 0) for record in manifest["shards"]):
        warnings.warn(
            f"{count:,} of {manifest['recipe']['frames']:,} frames see past "
            f"{format.codec('depth').reach:.4g} m, where depth PNGs hold 0. {format.far_depth}",
            stacklevel=3,
        )


def _finish(store: Store, job: Job) -> Json:
    manifest = read_manifest(store.folder)
    # Shards finish in any order, which must not show.
    scenes = {name: manifest["scenes"][name] for name in job.sources if name in manifest["scenes"]}
    classes = {scene["classes"]: manifest["classes"][scene["classes"]] for scene in scenes.values()}
    manifest |= {"scenes": scenes, "classes": classes}
    format = format_of(manifest)
    paths = [format.shard_path(shard.name) for shard in job.shards]
    files = manifest["files"]

    def labels() -> Iterator[Json]:
        return (label for path in paths for label in LabelShard(store.folder / path))

    if not manifest["complete"] or any(damage(store.folder, record) for record in files):
        files = []

        @contextlib.contextmanager
        def create(path: str) -> Iterator[Write]:
            with store.draft(path) as draft:
                yield lambda text: draft.write(text.encode())
                draft.publish()
            files.append(draft.close())

        format.write_indexes(labels, create)
        files += store.adopt(
            functools.partial(format.write_bundles, labels, job.models, store.folder)
        )
    for link, target in format.links(labels):
        store.link(link, target)
    # The card is its owner's to edit, so it has no checksum.
    if not (store.folder / CARD).exists():
        store.put(CARD, card(manifest).encode())
    return store.finish(paths, scenes=scenes, classes=classes, files=files)
